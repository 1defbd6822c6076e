"""What the Action uses: fetching the base, and the report of the change."""

import json

import pytest

from ledger_lint.checks.history.rules import Waiver
from ledger_lint.output.change_report import ChangeReport, markdown
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.workflows.lint.changes import change_report_of
from ledger_lint.workflows.lint.fetch_base import fetch_base
from tests.checks.history.helpers import NAME, RULES, evidence, found, history
from tests.cli.support import replace_in
from tests.output import papers
from tests.support import Folder, header

ALL = [evidence(1), evidence(2), evidence(3, relation="contrasts")]
DELETED = [("record-deleted", "error", "R-0003", None)]


def changes(repo, since="HEAD"):
    return change_report_of(Project.of(repo.path, Options(since=since)))


@pytest.fixture
def origin(repo):
    """`side` deletes a record, and `refs/pull/1/merge` is its merge into a main that has moved on."""
    repo.ledger(NAME, ALL)
    repo.commit()
    repo.git("checkout", "-qb", "side")
    repo.ledger(NAME, ALL[:2])
    for _ in range(3):
        repo.commit()
    repo.git("checkout", "-q", "main")
    repo.commit("Move on")
    repo.git("checkout", "-q", "--detach")
    repo.git("merge", "--no-edit", "side")
    repo.git("update-ref", "refs/pull/1/merge", "HEAD")
    repo.git("checkout", "-q", "main")
    return repo


def shallow_checkout(origin, ref, monkeypatch):
    """As actions/checkout makes it."""
    clone = Folder(origin.path.parent / "clone")
    clone.git("init", "-q")
    clone.git("remote", "add", "origin", origin.path.as_uri())
    clone.git("fetch", "-q", "--depth=1", "origin", ref)
    clone.git("checkout", "-q", "FETCH_HEAD")
    monkeypatch.chdir(clone.path)
    return clone


@pytest.mark.parametrize(
    ("head", "base"),
    [
        ("refs/pull/1/merge", "@main"),
        ("side", "@side~3"),
        ("side", "main"),
        ("side", "origin/main"),
        ("side", "HEAD~3"),
    ],
)
def test_a_shallow_clone_fetches_its_base(origin, monkeypatch, head, base):
    ref = origin.git("rev-parse", base[1:]).stdout.strip() if base[0] == "@" else base
    clone = shallow_checkout(origin, head, monkeypatch)
    assert {one["rule"] for one in history(clone, since=ref)["not_checked"]} == set(RULES)
    assert found(clone, since=fetch_base(clone.path, ref)) == DELETED


@pytest.mark.slow
def test_a_base_that_cannot_be_fetched_is_not_checked(origin, monkeypatch):
    clone = shallow_checkout(origin, "side", monkeypatch)
    for ref in ("1" * 40, "0" * 40, "gone", "--upload-pack=x", "main:written"):
        assert fetch_base(clone.path, ref) == ref
        assert {one["rule"] for one in history(clone, since=ref)["not_checked"]} == set(RULES)
        assert "Not checked: " in markdown(changes(clone, ref))


def test_the_report_of_a_change(repo):
    repo.ledger(NAME, ALL)
    repo.write("ledger-lint.toml", f'[ledgers."{NAME}"]\nignore = {{ R-0001 = ["quote-focus"] }}\n')
    repo.commit()
    repo.ledger(
        NAME, [evidence(1, quote="Secret change"), evidence(2, withdrawn="Secret reason"), evidence(4)]
    )
    repo.write(
        "ledger-lint.toml",
        f'allow-phrases = ["Secret phrase"]\n[rules]\nduplicate-id = "off"\n[ledgers."{NAME}"]\n'
        'ignore = { R-0001 = ["quote-focus"], R-0003 = ["record-deleted"] }\n',
    )
    excused = {NAME: {"hash-mismatch": {"<b>|x": 1}}}
    repo.write("ledger-lint.baseline.json", json.dumps({"version": 1, "findings": excused}))
    assert markdown(changes(repo)) == (
        """### Changes since HEAD

Records: 1 added, 1 withdrawn, 1 rewritten, 1 deleted.

**4 new waivers**

| Waiver | File | For | Rule |
| --- | --- | --- | --- |
| rule lowered to off | ledger-lint.toml | all files | duplicate-id |
| allow-phrases | ledger-lint.toml | 1 more | copied-source-text |
| ignore | evidence.jsonl | R-0003 | record-deleted |
| baseline | evidence.jsonl | &#60;b&#62;&#124;x | hash-mismatch |

| Change | Ledger | Record | Relation | Detail |
| --- | --- | --- | --- | --- |
| deleted | evidence.jsonl | R-0003 | contrasts |  |
| rewritten | evidence.jsonl | R-0001 | supports | the quote was changed |
| withdrawn | evidence.jsonl | R-0002 | supports |  |
| added | evidence.jsonl | R-0004 | supports |  |

"""
    )


def test_a_record_that_left_an_export_is_listed_with_its_relation(repo):
    records, head = [{**one, "quote": "…"} for one in ALL], header(level="masked", max_words=None)
    repo.ledger("public.jsonl", records, head)
    repo.commit()
    repo.ledger("public.jsonl", records[:2], head)
    assert [one[:4] for one in changes(repo).records] == [("missing", "public.jsonl", "R-0003", "contrasts")]


def test_the_states_before_and_after(repo):
    head = header(work={"title": "Orchids", "type": "manuscript", "location": "main.tex"})
    repo.write("main.tex", "\\begin{document}\n\\input{body}\n\\end{document}\n")
    repo.write("body.tex", "Some words on t1 \\cite{t1}.\n\nSome words on t2 \\cite{t2}.\n")
    repo.ledger(NAME, ALL[:1], head)
    repo.commit()
    repo.write("body.tex", repo.read("body.tex") + "\nMore \\cite{t9}.\n")
    repo.ledger(NAME, ALL[:2], head)
    assert "| Disputed | 0 | 0 |\n| Open | 2 | 3 |" in markdown(changes(repo))


@pytest.mark.slow
def test_a_sentence_that_changed_moves_from_backed_to_open(repo):
    papers.started(repo).commit()
    replace_in(repo, "paper.md", "Winter grazing", "It is false that winter grazing")
    repo.run("unsupported", "cedar", "--note", "It is about hay.", "--by", "Ada")
    table = "| Backed | 3 | 1 |\n| Vouched for | 0 | 0 |\n| Disputed | 0 | 1 |\n| Open | 0 | 1 |\n"
    assert f"| Citations | Before | Now |\n| --- | --- | --- |\n{table}" in markdown(changes(repo))


def test_the_states_of_a_new_manuscript_were_not_known_before(repo):
    repo.commit()
    assert "| Backed | not known | 3 |" in markdown(changes(papers.started(repo)))


def test_there_is_no_report_without_a_commit_to_compare_with(repo):
    repo.ledger(NAME, ALL)
    assert markdown(changes(repo)) == markdown(changes(repo, None)) == ""


@pytest.mark.slow
def test_a_huge_report_is_cut_to_what_github_accepts():
    text = markdown(ChangeReport("main", waivers=(Waiver("ignore", "<" * 400, "<" * 400, "x"),) * 400))
    assert (len(text) < 300_000, "400 rows in all" in text) == (True, True)
