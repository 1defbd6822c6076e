"""A paper as it was submitted, from `init` to a copy with its evidence."""

import json
import os

import pytest

from tests.manuscript.readers.typed.papers import WORKS, as_pdf, as_word, numbered
from tests.support import QUOTE

FILLER = (
    "The plots lie on a wet meadow by the river, and have been grazed for many years by sheep and cattle."
)
CLAIM = "Grazing brings flowering forward"
TEXT = f"{FILLER} {CLAIM} [1]. Voles dig in the long grass [2–4]."


def paper(suffix, text=TEXT, works=WORKS):
    listed = numbered(works)
    return as_pdf(text, works=listed) if suffix == "pdf" else as_word(text, works=listed)


def citations(folder):
    return json.loads(folder.run("citations", "--format", "json").out)["citations"]


def start(folder, name):
    folder.write(name, paper(name.partition(".")[2]))
    folder.write("sources/ash2020.txt", f"{QUOTE}.\n")
    assert folder.run("init", name).status == 0
    fields = {
        "quote": QUOTE,
        "relation": "supports",
        "justification": "It says so.",
        "locator": {"section": "All"},
    }
    fields |= {"doi": "10.1234/orchids", "retrieved_via": "pdf", "claim": CLAIM, "claim_type": "empirical"}
    added = folder.run("add", "--by", "Ada", "-", stdin=json.dumps(citations(folder)[0]["draft"] | fields))
    assert added.status == 0, added


@pytest.fixture(params=["pdf", "docx"])
def suffix(request):
    return request.param


def test_citations_are_listed_as_printed_with_their_entries(folder, suffix):
    start(folder, f"paper.{suffix}")
    listed = {one["key"]: (one["state"], one["sentence"], one["reference"]) for one in citations(folder)}
    assert listed["ash2020"] == ("backed", f"{CLAIM} [1].", WORKS[0])
    assert listed["cole2018"] == ("open", "Voles dig in the long grass [2–4].", WORKS[2])


@pytest.mark.slow
def test_a_pdf_alone_is_found_but_not_beside_its_source(folder):
    folder.write("submission.pdf", paper("pdf"))
    folder.write("figures/map.pdf", paper("pdf"))
    assert "Manuscript: submission.pdf" in folder.run("init").out
    folder.write("other/draft.pdf", paper("pdf"))
    folder.write("other/draft.tex", r"\documentclass{article}\begin{document}So \cite{a}.\end{document}")
    assert "Manuscript: other/draft.tex" in folder.run("init", "other").out


@pytest.mark.slow
def test_findings_in_a_pdf_give_its_page(folder):
    start(folder, "paper.pdf")
    folder.write("paper.pdf", as_pdf(f"{FILLER} {CLAIM} [1].", "Voles dig [2, 3]. Moles dig too [9]."))
    out = folder.run().out
    assert "paper.pdf, page 2: error[unknown-key] The reference list has no entry for `[9]`." in out
    assert (
        "paper.pdf, page 3: warning[uncited-reference] The text never cites reference 4, `dyer2017`." in out
    )


@pytest.mark.slow
def test_a_new_version_is_noticed_and_is_one_command(folder, suffix):
    start(folder, f"paper.{suffix}")
    renumbered = f"{FILLER} {CLAIM} [4]. Voles dig in the long grass [1–3]. We thank the farmer."
    folder.write(f"paper-v2.{suffix}", paper(suffix, renumbered, WORKS[::-1]))
    assert folder.rules() == ["newer-version"]
    assert "now checks it" in folder.run("init", f"paper-v2.{suffix}").out
    report = folder.lint()
    assert (report["findings"], report["summary"]["ledgers"], report["summary"]["citations_backed"]) == (
        [],
        1,
        1,
    )


@pytest.mark.slow
def test_a_changed_sentence_in_the_next_version_is_reported_though_the_last_is_gone(folder, suffix):
    start(folder, f"paper.{suffix}")
    (folder.path / f"paper.{suffix}").unlink()
    folder.write(f"revised.{suffix}", paper(suffix, TEXT.replace("forward", "forward by weeks")))
    folder.run("init", f"revised.{suffix}")
    assert folder.rules() == ["sentence-changed"]


@pytest.mark.slow
def test_copies_earlier_versions_and_other_papers_are_not_newer(folder, suffix):
    start(folder, f"paper-v2.{suffix}")
    embedded = folder.run("embed", f"paper-v2.{suffix}", f"paper-v2-with-evidence-1.{suffix}")
    assert embedded.status == 0 and "1 of 1" in embedded.out, embedded
    for name in ("paper-v1", "paper-v2-blinded"):
        folder.write(f"{name}.{suffix}", paper(suffix, f"{TEXT} We thank nobody."))
    folder.write(
        f"other.{suffix}", paper(suffix, "Bogs heave in a hard frost, and lichens grow on posts [1–4].")
    )
    os.utime(folder.path / f"paper-v2.{suffix}", (0, 0))
    assert folder.rules() == []
    assert "Created other.ledger.jsonl" in folder.run("init", f"other.{suffix}").out


@pytest.mark.slow
def test_the_hook_judges_the_pdf_that_is_staged(repo):
    repo.write("paper.pdf", paper("pdf"))
    repo.run("init", "paper.pdf")
    repo.commit()
    repo.write("paper.pdf", paper("pdf", f"{TEXT} Moles dig too [2]."))
    repo.git("add", "paper.pdf")
    repo.write("paper.pdf", paper("pdf"))
    assert (repo.rules(), repo.rules("--staged")) == ([], ["uncovered-citation"])
