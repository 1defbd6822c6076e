"""No export holds an access token or a local path, and ordinary text is left as it is."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.ledger import addresses
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review.basis import record_digest
from ledger_lint.sources.quotes.confirmations import work_of
from tests.papers_in_git import EXPORT, PRIVATE, added, backing, clone, export, head, private_paper

LONG = "a1b2c3d4e5f6a7b8c9d0e1f2"


def clean(text):
    return dict(addresses.cleaned({"note": text})).get(("note",), text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://ann:p@ss@example.org/a", "https://example.org/a"),
        ("https://example.org/a?access_token=x", "https://example.org/a"),
        ("https://example.org/a?token=x&apiKey=y&id=7#p2", "https://example.org/a?id=7#p2"),
        ("https://example.org/a?id=7&X-Amz-Date=1&X-Amz-Signature=x", "https://example.org/a?id=7"),
        ("https://example.org/a#access_token=x&page=3", "https://example.org/a#page=3"),
        ("https://example.org/a;jsessionid=x?id=7", "https://example.org/a?id=7"),
        (f"https://example.org/a?key={LONG}", "https://example.org/a"),
        ("See (example.org/a?casa_token=x:y), too.", "See (example.org/a), too."),
        (
            "https://example.org/?url=https://example.com/?sig=x",
            "https://example.org/?url=https://example.com/",
        ),
        (
            "https://example.org/?u=https%3A%2F%2Fa.test%3Fsig%3Dx",
            "https://example.org/?u=https%3A%2F%2Fa.test",
        ),
        ("Read in /home/ann/papers/ash.pdf, and/or b.pdf.", "Read in ash.pdf, and/or b.pdf."),
        ("In /Users/ann/My papers/Ash 2020.pdf.", "In Ash 2020.pdf."),
        (r"In C:\Users\Ann Lee\OneDrive - Uni\ash.pdf now", "In ash.pdf now"),
        (r"In D:/data/a.csv and \\server\share\b.csv", "In a.csv and b.csv"),
        ("At file:///C:/Users/ann/Ash%202020.pdf", "At Ash 2020.pdf"),
        ("In ~/Zotero/storage.", "In storage."),
    ],
)
def test_what_is_taken_out(text, expected):
    assert clean(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/a?id=7&session=2019&key=smith2020&author=Ash&keywords=token#page=3",
        "https://example.org/@ann/home/tmp/a.html?path=/home/a.txt",
        "https://doi.org/10.1002/(SICI)1097-0258(19980815)17:15<1661::AID>3.0.CO;2-#",
        "ssh://git@example.org/a.git, or write to ann@example.org",
        "Either/or, 3 mg/kg/day, p=0.05/n, /api/v1/users.json, /etc/hosts and ~/.bashrc",
        r"For $X:\Omega\to\mathbb{R}$, A:/B and~\cite{ash}",
        "results/home/fit.txt and ../tmp/fit.txt",
    ],
)
def test_what_stays(text):
    assert clean(text) == text


PIECES = [*"/\\?&#;=@. a)", "https://", "token=", "id=", "/home/", "C:\\", "file:", "x.pdf", "~"]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_an_export_passes_the_check_of_exports(text):
    assert clean(clean(text)) == clean(text)


def analysis(path):
    report = {"path": path, "sha256": "0" * 64, "locator": "line 1"}
    kinds = dict.fromkeys(("evidence_type", "retrieved_via"), "analysis_output")
    return backing("birch", locator=None, analysis={"report": report}, **kinds)


def write(paper, *records):
    paper.ledger(PRIVATE, records, head(str(paper.path / "paper.md")) | {"schema_version": "0.5.0"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("{root}/my results/fit.txt", "my results/fit.txt"),
        ("{root}/ignored/fit.txt", "ignored/fit.txt"),
        (r"C:\Users\ann\paper\my results\fit.txt", "my results/fit.txt"),
        ("/elsewhere/other.txt", "other.txt"),
    ],
)
def test_a_full_path_is_shortened_and_no_clone_finds_the_export_stale(repo, path, expected):
    paper = private_paper(repo)
    paper.write("my results/fit.txt", "Fit")
    write(paper, backing("ash"), analysis(path.format(root=paper.path)))
    export(paper)
    top, _, last = map(json.loads, paper.read(EXPORT).splitlines())
    assert (top["ledger"]["work"]["location"], last["analysis"]["report"]["path"]) == ("paper.md", expected)
    paper.commit()
    other = clone(paper)
    shutil.copytree(paper.path / "ledger", other.path / "ledger")
    assert paper.lint(other.path, "--select", "stale-export,public-quote")["findings"] == []


@pytest.mark.parametrize("level", ["full", "locator"])
@pytest.mark.parametrize(
    "command",
    [("export", "out.jsonl"), ("export", "out.json", "--to", "ai-evidence"), ("summary", "out.html")],
)
def test_no_copy_holds_them(repo, tmp_path_factory, command, level):
    paper = private_paper(repo)
    secret = {"url": "https://example.org/a?id=7&token=hush", "note": f"From {paper.path}/a.pdf"}
    write(paper, backing("ash", no_identifier_reason=None, **secret), analysis(f"{paper.path}/fit.txt"))
    out = tmp_path_factory.mktemp("far") / command[1]
    paper.run(command[0], PRIVATE, out, *command[2:], "--level", level)
    text = out.read_text("utf-8")
    assert "example.org/a?id=7" in text and "hush" not in text and paper.path.parent.name not in text


def test_a_tracked_export_that_holds_one_is_a_finding(repo):
    paper = private_paper(repo)
    paper.write(EXPORT, paper.read(EXPORT).replace("Invented.", "See https://example.org/?token=hush", 1))
    assert ("public-quote", EXPORT) in added(paper)
    assert "hush" not in paper.run().out


def test_a_confirmation_and_a_review_hold_for_the_export(repo):
    paper = private_paper(repo)
    write(paper, backing("ash", url="https://example.org/a?token=hush", justification="See /home/ann/a.pdf"))
    export(paper)
    ours, theirs = (
        Project.of(paper.path / name, Options()).ledgers[0].records[0] for name in (PRIVATE, EXPORT)
    )
    assert ours.data["url"] != theirs.data["url"]
    assert (work_of(ours), record_digest(ours)) == (work_of(theirs), record_digest(theirs))
