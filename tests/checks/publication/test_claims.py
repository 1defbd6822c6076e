"""A claim, anchor, title or heading that repeats a quote."""

import json

import pytest

from tests.papers_in_git import (
    CLAIMS,
    EXPORT,
    PRIVATE,
    QUOTES,
    added,
    backing,
    clone,
    export,
    head,
    private_paper,
    write_paper,
)
from tests.support import header

RULE = "copied-source-text"
ASH = QUOTES["ash"]
OPENLY = f'They say "{ASH}" [@ash].\n'


@pytest.fixture
def paper(repo):
    return private_paper(repo)


def exporting(paper, top=None, **changes):
    paper.ledger(PRIVATE, [backing("ash", **changes), backing("birch")], top or head("../paper.md"))
    return paper.run("export", PRIVATE, EXPORT, "--force", "--level", "locator")


@pytest.mark.parametrize(
    "changes",
    [
        {"claim": ASH},
        {"claim": f"We know that {ASH[:84]}."},
        {"anchor": {"exact": CLAIMS["ash"], "suffix": ASH}},
        {"claim": ASH, "anchor": {"exact": ASH}},
        {"locator": {"section": ASH}},
        {"locator": {"section": 'After "nine of the twelve reed beds at Großsee"'}},
        {"locator": {"section": "nine of the twelve reed beds at Großsee"}},
    ],
)
def test_a_quote_that_the_manuscript_lacks_is_refused_once(paper, changes):
    done = exporting(paper, **changes)
    assert (done.status, done.err.count(RULE), "reed beds" in done.err) == (1, 1, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"claim": "Harriers abandoned nine of the twelve reed beds at Großsee."},
        {"locator": {"section": "3.2 Why marsh harriers abandoned nine of the twelve"}},
    ],
)
def test_a_paraphrase_or_heading_passes(paper, changes):
    assert exporting(paper, **changes).status == 0
    assert added(paper, "--select", f"{RULE},quote-in-notes,private-text-tracked") == []


@pytest.mark.parametrize(("title", "status"), [("Why marsh harriers abandoned nine reed beds", 0), (ASH, 1)])
def test_the_title_may_share_words_but_not_a_whole_quote(paper, title, status):
    work = {"title": title, "type": "manuscript", "location": "../paper.md"}
    assert exporting(paper, header(work=work)).status == status


@pytest.mark.slow
def test_what_the_manuscript_quotes_is_exempt_only_while_it_does(paper):
    write_paper(paper, "ash", "birch", more=OPENLY)
    assert exporting(paper, claim=ASH).status == 0
    paper.commit()
    assert clone(paper).lint("--select", RULE)["findings"] == []
    write_paper(paper, "ash", "birch")
    paper.commit()
    for checkout in (paper, clone(paper, "other")):
        assert [one["field"] for one in paper.lint(checkout.path, "--select", RULE)["findings"]] == ["claim"]


def test_a_claim_does_not_lift_the_guard_on_other_files(paper):
    exporting(paper, claim=ASH)
    paper.write("notes.txt", ASH)
    assert added(paper, "--select", "private-text-tracked") == [("private-text-tracked", "notes.txt")]


def test_with_no_manuscript_nothing_is_exempt(paper):
    assert RULE in exporting(paper, header(), claim=ASH).err


def test_a_manuscript_that_cannot_be_read_accuses_nobody(paper):
    write_paper(paper, "ash", "birch", more=OPENLY)
    exporting(paper, claim=ASH, anchor={"exact": ASH})
    paper.write("paper.md", b"\0" * 100)
    report = paper.lint("--select", RULE)
    assert (report["findings"], [one["records"] for one in report["not_checked"]]) == ([], [["R-0001"]])


@pytest.mark.slow
def test_a_deleted_sentence_is_one_finding_and_a_withdrawal_cuts_its_words(paper):
    write_paper(paper, "ash", "birch", more=f'They say "{ASH}" [@ash; @cedar].\n')
    for key in ("ash", "cedar"):
        new = backing(key, claim=ASH, anchor={"exact": ASH})
        paper.write("../new.json", json.dumps({k: v for k, v in new.items() if k not in ("id", "claim_id")}))
        assert paper.run("add", PRIVATE, "../new.json").status == 0
    export(paper)
    paper.commit()
    write_paper(paper, "ash", "birch")
    assert {rule for rule, _ in added(paper)} == {"anchor-missing"}
    for id in ("R-0003", "R-0004"):
        assert paper.run("withdraw", PRIVATE, id, "--reason", "Cut.").status == 0
    export(paper, "--level", "locator", "--include-withdrawn")
    assert "abandoned" not in paper.read(EXPORT)
    assert json.loads(paper.read(EXPORT).splitlines()[-1])["anchor"] == {"exact": "…"}
    assert added(paper) == []


def test_a_comment_in_the_manuscript_exempts_no_claim(paper):
    write_paper(paper, "ash", "birch", more=f"<!-- {ASH} -->\n")
    assert RULE in exporting(paper, claim=ASH).err


@pytest.mark.slow
@pytest.mark.parametrize("command", ["summary out.html", "embed paper.html out.html"])
def test_sharing_warns_if_the_manuscript_cannot_be_read_to_check_a_claim(paper, command):
    name, *rest = command.split()
    paper.write("paper.html", "<p>Text.</p>")
    paper.write("paper.md", b"\0" * 100)
    assert "was not checked" not in paper.run(name, PRIVATE, *rest).err
    paper.ledger(PRIVATE, [backing("ash", claim=ASH), backing("birch")], head("../paper.md"))
    done = paper.run(name, PRIVATE, *rest, "--force")
    assert done.status == 0 and "R-0001 repeats a quote" in done.err and "was not checked" in done.err
