"""A pull request, reviewed from the summary that the Action writes."""

import json
import os
import re
import subprocess
import sys
from html import unescape

import pytest

from ledger_lint.output.change_report import ChangeReport, Row, markdown
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.workflows.lint.changes import change_report_of
from tests.backed_papers import FILLING, LEDGER, edit, succeed, write_paper
from tests.checks.manuscript.papers import backing, head, paper
from tests.manuscript.support import docx, paragraph, run, zotero
from tests.support import Folder, draft

SENTENCES = {
    "ash": "Winter grazing brings flowering forward by 11 days",
    "birch": "Voles avoid swards that cattle keep short",
    "cedar": "Late mowing increases the cover of sedges",
    "dale": "Drainage may harm the rarer mosses",
    "elm": "Snipe nest in the wettest fields",
    "fir": "Hay was cut by hand until the war",
    "gorse": "Ditches are cleared in autumn",
    "holly": "Otters have come back to the river",
}
PAGES = {key: page for page, key in enumerate(SENTENCES, 31)}
IDS = {key: f"R-{number:04}" for number, key in enumerate([*SENTENCES, "ivy"], 1)}
AGENT = {"by_type": "agent", "by": "Bot", "model": "m-1", "date": "2026-01-02"}


def quote(key):
    return f"The zqxsecret notebooks of the {key} survey give 11 reasons, and each was checked twice."


def commit(repo, author):
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Change", f"--author={author} <a@example.org>")


def back(repo, backed):
    drafts = [
        draft(claim=f"{words}.", anchor={"exact": words}, key=key, doi=f"10.1234/{key}", quote=quote(key))
        | {"locator": {"page": PAGES.get(key, 7)}}
        for key, words in backed.items()
    ]
    succeed(repo, "add", "--by", "Ada", stdin=json.dumps(drafts))


def accept(repo, key, words, *more):
    succeed(repo, "update", IDS[key], f"anchor.exact={words}", *more, "--by", "Bo")


def set_up(repo, is_private):
    entry = "@article{{{0}, author={{{1}, A}}, year=2020, title={{On {0}}}, doi={{10.1234/{0}}}}}\n"
    repo.write("refs.bib", "".join(entry.format(key, key.title()) for key in IDS))
    repo.write(".gitignore", "sources/\n")
    for key in IDS:
        repo.write(f"sources/{key}.txt", f"{FILLING}\n\n{quote(key)}\n\n{FILLING}")
    write_paper(repo, "Orchids are rare.")
    if is_private:
        succeed(repo, "init", "--public", "paper.md")
    else:
        repo.ledger(LEDGER, [], head("paper.md"))
    write_paper(repo, *(f"{words} [@{key}]." for key, words in SENTENCES.items()))
    edit(repo, "[@ash]", "[@ash; @ivy]")
    back(repo, SENTENCES | {"ivy": SENTENCES["ash"]})
    export(repo)
    commit(repo, "Ada")
    repo.git("checkout", "-qb", "side")


def export(repo, *options):
    for file in repo.path.glob("*.jsonl"):
        if file.name != LEDGER:
            succeed(repo, "export", LEDGER, file.name, "--level", "locator", "--force", *options)


def summary_of_the_action(repo, tmp_path):
    """In a shallow clone of the merge commit, with no sources and no private ledger."""
    repo.git("checkout", "-q", "--detach", "main")
    repo.git("merge", "--no-ff", "--no-edit", "side")
    clone = Folder(tmp_path / "clone")
    clone.git("init", "-q")
    clone.git("remote", "add", "origin", repo.path.as_uri())
    clone.git("fetch", "-q", "--depth=1", "origin", "HEAD")
    clone.git("checkout", "-q", "FETCH_HEAD")
    event, summary = tmp_path / "event.json", tmp_path / "summary.md"
    event.write_text(json.dumps({"pull_request": {"base": {"ref": "main"}}}))
    runner = {"GITHUB_EVENT_PATH": str(event), "GITHUB_STEP_SUMMARY": str(summary)}
    command = [sys.executable, "-X", "utf8", "-m", "ledger_lint.cli.action"]
    done = subprocess.run(command, cwd=clone.path, env=os.environ | runner, capture_output=True)
    assert done.returncode == 1, done
    return summary.read_text("utf-8")


def rows_in(summary):
    table = summary.partition("the riskiest first\n\n")[2].partition("\n\n")[0]
    return [[unescape(cell.strip()) for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]


def rows(repo, since="main"):
    return rows_in(markdown(change_report_of(Project.of(repo.path, Options(since=since)))))


def signed_by_an_agent(repo, id):
    lines = [json.loads(line) for line in repo.read(".ledger-lint/sentences").splitlines()]
    signed = (line | {"accepted": AGENT} if line.get("record") == id else line for line in lines)
    repo.write(".ledger-lint/sentences", "".join(json.dumps(line) + "\n" for line in signed))


@pytest.mark.slow
@pytest.mark.parametrize("is_private", [False, True])
def test_six_sentences_and_eight_records_change_and_five_become_false(repo, tmp_path, is_private):
    set_up(repo, is_private)
    edit(repo, "11 days", "21 days")
    edit(repo, "Voles avoid", "Voles do not avoid")
    edit(repo, "increases", "reduces")
    edit(repo, "may harm", "harms")
    edit(repo, "was cut by hand", "was scythed")
    for key in ("ash", "ivy"):
        accept(repo, key, "forward by 21 days")
    accept(repo, "birch", "Voles do not avoid", "claim=Voles do not avoid swards that cattle keep short.")
    accept(repo, "cedar", "Late mowing reduces")
    signed_by_an_agent(repo, IDS["cedar"])
    accept(repo, "dale", "Drainage harms")
    accept(repo, "fir", "Hay was scythed")
    export(repo)
    commit(repo, "Bo")
    edit(repo, "wettest", "driest")
    commit(repo, "Cy")
    succeed(repo, "update", IDS["gorse"], "relation=background")
    succeed(repo, "update", IDS["holly"], "claim=Otters have never come back to the river.")
    export(repo)
    commit(repo, "Di")

    summary = summary_of_the_action(repo, tmp_path)
    found = rows_in(summary)
    assert [(row[1].partition(": ")[2] or row[1], *row[5:]) for row in found] == [
        ("“do not” came in", "accepted by Bo", "a negation changed"),
        ("“never” came in", "Di (git)", "a negation changed"),
        (
            "“11” became “21”",
            "accepted by Bo",
            "a number changed; the record's claim still has the old words",
        ),
        (
            "“increases” became “reduces”",
            "accepted by Bot (AI agent, m-1)",
            "a direction changed; the record's claim still has the old words; accepted by an agent",
        ),
        (
            "“may harm” became “harms”",
            "accepted by Bo",
            "its certainty or reach changed; the record's claim still has the old words",
        ),
        ("“wettest” became “driest”", "Cy (git)", "open: the sentence has changed since it was backed"),
        (
            "Relation changed, for “Ditches are cleared in autumn.”",
            "Di (git)",
            "it no longer counts as it did",
        ),
        ("“cut by hand” became “scythed”", "accepted by Bo", ""),
    ]
    assert found[2][2:5] == [
        "Winter grazing brings flowering forward by 11 days.",
        "Winter grazing brings flowering forward by 21 days.",
        "Ash (2020), p. 31 (R-0001): backed; Ivy (2020), p. 7 (R-0009): backed",
    ]
    assert found[5][4] == "Elm (2020), p. 35 (R-0005): backed → open"
    assert "Records: 8 edited." in summary
    assert "zqxsecret" not in summary


@pytest.mark.slow
@pytest.mark.parametrize("is_private", [False, True])
def test_sentences_and_citations_that_come_and_go(repo, is_private):
    set_up(repo, is_private)
    edit(repo, f"{SENTENCES['birch']} [@birch].", "")
    succeed(repo, "withdraw", IDS["birch"], "--reason", "Cut.")
    edit(repo, " [@cedar]", "")
    edit(repo, "[@dale].", "[@dale]. Peat shrinks when it dries [@fir].")
    succeed(repo, "unsupported", "elm", "--note", quote("elm")[:15], "--by", "Eve")
    succeed(repo, "update", IDS["gorse"], "locator.page=99")
    export(repo, "--include-withdrawn")
    commit(repo, "Bo")
    assert [(row[1], *row[4:6]) for row in rows(repo)] == [
        ("State changed", "Elm (2020), p. 35 (R-0005): backed → disputed", "reported by Eve"),
        ("Citation removed", "Cedar (2020), p. 33 (R-0003): backed → not cited", "Bo (git)"),
        ("New sentence", "Fir (2020): not cited → open", "Bo (git)"),
        ("Evidence changed", "Gorse (2020), p. 37 → p. 99 (R-0007): backed", "Bo (git)"),
        ("Sentence deleted", "Birch (2020), p. 32 (R-0002): backed → not cited", "Bo (git)"),
    ]


@pytest.mark.slow
def test_harmless_edits_and_an_earlier_acceptance_make_no_row(repo):
    set_up(repo, False)
    edit(repo, "wettest", "driest")
    accept(repo, "elm", "Snipe nest in the driest")
    commit(repo, "Bo")
    edit(repo, "Otters have", "However, *otters* have")
    moved = f"{SENTENCES['fir']} [@fir]."
    edit(repo, moved, "A sentence without a source.")
    edit(repo, "Winter grazing", f"{moved}\n\nWinter\ngrazing")
    assert rows(repo, "HEAD") == []
    edit(repo, "driest", "driest upland")
    commit(repo, "Cy")
    assert [row[5] for row in rows(repo, "HEAD~1")] == ["Cy (git)"]


def test_a_change_that_was_left_open_shows_its_old_words_when_it_is_accepted(repo):
    set_up(repo, False)
    edit(repo, "Snipe nest", "Snipe never nest")
    commit(repo, "Cy")
    accept(repo, "elm", "Snipe never nest")
    (row,) = rows(repo, "HEAD")
    assert (row[2], *row[5:]) == (f"{SENTENCES['elm']}.", "accepted by Bo", "a negation changed")


def test_an_export_beside_its_ledger_makes_no_row(repo):
    set_up(repo, False)
    succeed(repo, "export", LEDGER, "public.jsonl", "--level", "locator")
    commit(repo, "Bo")
    assert rows(repo) == []


def test_each_sentence_has_the_author_of_its_own_commit(repo):
    paper(
        repo,
        "Voles like grass [@ash]. Sedges like fens [@birch]. Owls hunt at dusk [@cedar].",
        name="paper.md",
    )
    commit(repo, "Ada")
    for author, old, new in (
        ("Bo", "Voles", "Mice"),
        ("Cy", "fens", "bogs"),
        ("Di", " Owls hunt at dusk [@cedar].", ""),
    ):
        edit(repo, old, new)
        commit(repo, author)
    assert [row[5] for row in rows(repo, "HEAD~3")] == ["Bo (git)", "Cy (git)", "Di (git)"]


def test_a_split_sentence_is_one_row(repo):
    body = "Voles like long grass in the meadows [@ash], and sedges spread through the fens [@birch]."
    paper(repo, body, backing(1, "Voles like"), backing(2, "sedges spread", "birch"), name="paper.md")
    repo.commit()
    edit(repo, ", and sedges spread", ". No sedges spread")
    (row,) = rows(repo, "HEAD")
    assert row[3] == "Voles like long grass in the meadows. No sedges spread through the fens."


@pytest.mark.slow
@pytest.mark.parametrize("is_private", [False, True])
def test_a_claim_or_a_sentence_that_repeats_a_quote_does_not_show_it(repo, tmp_path, is_private):
    set_up(repo, is_private)
    edit(repo, SENTENCES["elm"], f"{SENTENCES['elm']}: “{quote('elm')}”")
    succeed(repo, "update", IDS["birch"], f"claim=As they say: {quote('elm' if is_private else 'birch')}")
    if not is_private:
        succeed(repo, "update", IDS["cedar"], f"claim=See {quote('dale')[:34]} too", "relation=method")
    export(repo)
    commit(repo, "Bo")
    summary = summary_of_the_action(repo, tmp_path)
    assert "As they say: (words of a quote)" in [row[3] for row in rows_in(summary)]
    assert "zqxsecret" not in summary.partition("### Findings")[0]


def test_the_authors_words_stay_text(repo):
    paper(repo, "Voles like grass [@ash].", name="paper.md")
    repo.commit()
    edit(repo, "grass", r"`a | <img src=x> [b](http://c.org) @team #1` grass")
    commit(repo, "*Bo* | x")
    text = markdown(change_report_of(Project.of(repo.path, Options(since="HEAD~1"))))
    (row,) = rows_in(text)
    assert (row[3], row[5]) == (
        "Voles like a | <img src=x> [b](http://c.org) @team #1 grass.",
        "*Bo* | x (git)",
    )
    assert not re.search(r"<img|\[b|http:|@team|\*Bo", text)


def test_a_part_that_cannot_be_read_is_not_called_deleted(repo):
    repo.write("part.tex", "Voles like grass \\cite{ash}.")
    paper(repo, "\\input{part}")
    repo.commit()
    (repo.path / "part.tex").unlink()
    report = change_report_of(Project.of(repo.path, Options(since="HEAD")))
    assert (report.rows, "cannot be read in full" in report.not_checked[0]) == ((), True)


def test_a_word_file(repo):
    work = {"title": "Voles", "author": [{"family": "Ito"}], "issued": {"date-parts": [[2020]]}}
    for number in (3, 4):
        repo.write(
            "paper.docx", docx(paragraph(run(f"Voles live for {number} years "), zotero(work), run(".")))
        )
        if number == 3:
            succeed(repo, "init", "--public", "paper.docx")
        commit(repo, "Bo")
    (row,) = rows(repo, "HEAD~1")
    assert row[2:5] == ["Voles live for 3 years.", "Voles live for 4 years.", "Ito (2020): open"]


@pytest.mark.slow
def test_a_long_table_keeps_its_riskiest_rows_and_the_words_that_differ():
    dull = Row("a.md:1", "Sentence changed", "<" * 400, ">" * 400)
    grave = Row(
        "a.md:2", "", "word " * 200 + "is", "word " * 200 + "is not", cautions=("a negation changed",)
    )
    text = markdown(ChangeReport("main", rows=(*[dull] * 2000, grave)))
    assert rows_in(text)[0][3].endswith("word is not")
    assert (len(text.encode()) < 160_000, "2,001 rows in all" in text) == (True, True)
