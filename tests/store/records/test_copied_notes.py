"""A note may not repeat its source, even a passage that no record quotes."""

import json

import pytest

from tests.support import QUOTE, draft

LEDGER = "evidence.ledger.jsonl"
TITLE = "Winter grazing and the flowering of marsh orchids on twelve wet meadows of the northern coast"
NEXT = "This model was first proposed for salt marshes, where cattle are kept on the sward all winter"


@pytest.fixture
def paper(folder):
    folder.ledger(LEDGER, [])
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nbibliography = ["refs.bib"]\n')
    folder.write("refs.bib", f"@article{{orchids2020, title={{{TITLE}}}}}")
    folder.write("sources/orchids2020.txt", f"{TITLE}\n\n{QUOTE}. {NEXT}.\n")
    return folder


def add(paper, *options, **changes):
    return paper.run("add", "--by", "Me", *options, stdin=json.dumps(draft(**changes)))


@pytest.mark.parametrize("field", ["justification", "note"])
def test_it_is_refused_without_being_shown(paper, field):
    result = add(paper, **{field: f"They go on: {NEXT.upper()}."})
    assert (result.status, paper.records(LEDGER)) == (1, [])
    assert f"`{field}` repeats the source" in result.err and "marshes" not in result.err.lower()


@pytest.mark.parametrize(
    "note",
    [
        "The model was first proposed for salt marshes, and they apply it to meadows that cattle graze.",
        f"The paper “{TITLE}” tests just this.",
    ],
)
def test_own_words_and_the_title_pass(paper, note):
    assert add(paper, note=note).status == 0


def test_an_update_answers_only_for_the_note_that_it_changes(paper):
    assert add(paper, "--skip-source-check", note=NEXT).status == 0
    assert paper.run("update", "R-0001", "relation=background").status == 0
    assert paper.run("update", "R-0001", f"justification={NEXT}").status == 1
