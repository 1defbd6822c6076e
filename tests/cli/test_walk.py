import json
import shlex
import sys

import pytest

from tests.cli.terminal import at_terminal
from tests.sources.support import FINDING, article, citing, entry
from tests.support import record

pytestmark = pytest.mark.slow

LEDGER = "evidence.ledger.jsonl"


@pytest.fixture(autouse=True)
def paper(repo):
    """`ash` is baselined and has a source; `birch` is new and has none."""
    repo.git("config", "user.name", "From Git")
    citing(repo, entry())
    repo.write("sources/ash.pdf", article())
    repo.run("--update-baseline")
    citing(repo, entry(), entry("birch", "10.1234/birch", "The winter diet of water voles"))


def excused(repo):
    return json.loads(repo.read("ledger-lint.baseline.json"))["findings"]


def test_four_keys_make_a_record_and_shrink_the_baseline(repo):
    with at_terminal("add") as terminal:
        assert "[1 of 2] paper.md:7: No record backs this citation." in terminal.screen
        assert "“The winter diet of water voles”" in terminal.screen
        assert f"1. {FINDING} (page 32)" in terminal.press("k")
        assert "bears on" in terminal.press("1")
        assert terminal.press("s", "1", "\n").endswith("Added R-0001. 1 record added; 1 task left.")
    [added] = repo.records(LEDGER)
    assert (added["quote"], added["locator"], added["doi"]) == (FINDING, {"page": 32}, "10.1234/ash")
    assert (added["relation"], added["justification"]) == ("supports", "It states this directly.")
    assert added["claim"] == added["anchor"]["exact"] and added["provenance"]["by"] == "From Git"
    assert (excused(repo), repo.rules()) == ({}, ["uncovered-citation"])


@pytest.mark.parametrize("slip", ["\n", "9", "\x1b[A", "no, pasted text\n", "é"])
def test_what_is_no_answer_picks_nothing(repo, slip):
    with at_terminal("add", "--key", "ash") as terminal:
        terminal.slip(slip)
        assert terminal.press("q").endswith("Nothing was changed; 1 task left.")


def test_searching_again_extending_and_changing_a_field(repo):
    with at_terminal("add", "--key", "ash") as terminal:
        terminal.press("s")
        assert "1. Voles were rare" in terminal.answer("voles")
        assert f"1. {FINDING} »Voles were rare in that year.«" in terminal.press("m")
        terminal.press("1", "-", "c")
        terminal.type("I")
        for answer in ("t differs.", "e", "claim", "Grazing matters.", ""):
            terminal.answer(answer)
    [added] = repo.records(LEDGER)
    assert (added["quote"], added["locator"]) == (f"{FINDING} Voles were rare in that year.", {"page": 32})
    assert (added["claim"], added["relation"]) == ("Grazing matters.", "contrasts")
    assert added["justification"] == "It differs."


def test_going_back_a_question_and_a_citation(repo):
    with at_terminal("add") as terminal:
        assert "[1 of 2] paper.md:7" in terminal.press("k", "b")
        assert f"1. {FINDING}" in terminal.press("k", "1", "b")
        terminal.press("1", "s", "1", "b", "g", "2", "y")
    assert [(one["relation"], one["key"]) for one in repo.records(LEDGER)] == [("background", "ash")]


def test_after_a_refusal_only_the_quote_is_asked_for_again(repo):
    with at_terminal("add", "--key", "ash") as terminal:
        terminal.press("p")
        terminal.answer("Marsh orchids flowered twelve days", "earlier on the grazed plots", "")
        for answer in ("", "It compares both treatments.", ""):
            terminal.answer(answer)
        assert "[quote-not-found]" in terminal.screen
        assert "Added R-0001." in terminal.press("1", "\n")
    assert repo.records(LEDGER)[0]["justification"] == "It compares both treatments."


def test_a_claim_that_is_not_contestable_is_saved_even_if_the_walk_is_then_killed(repo):
    with at_terminal("add") as terminal:
        for answer in ("n", "It only names the method.", ""):
            terminal.answer(answer)
        assert "[2 of 2]" in terminal.screen
    [added] = repo.records(LEDGER)
    assert (added["contestable"], "quote" in added, repo.rules()) == (False, False, [])


def test_a_long_quote_from_paper_is_kept_whole_and_can_be_vouched_for(repo):
    long = " ".join(f"In winter {number} the voles ate mostly roots." for number in range(150))
    with at_terminal("add") as terminal:
        terminal.press("p")
        assert "Printed page" in terminal.answer("Voles:", long, "")
        terminal.answer("12")
        assert terminal.press("s", "1", "v", "q").endswith("1 record added; 1 task left.")
    [added] = repo.records(LEDGER)
    assert (added["quote"], added["locator"], added["retrieved_via"]) == (
        f"Voles: {long}",
        {"page": 12},
        "human",
    )
    assert repo.lint()["summary"]["citations_vouched"] == 1


def test_the_pdf_opens_at_the_page_of_a_passage(repo, monkeypatch, tmp_path):
    copy = tmp_path / "opened.html"
    script = (
        f"import sys, urllib.request as r; open({str(copy)!r}, 'wb').write(r.urlopen(sys.argv[1]).read())"
    )
    monkeypatch.setenv("BROWSER", f"{shlex.join([sys.executable, '-c', script])} %s")
    with at_terminal("add", "--key", "ash") as terminal:
        terminal.press("1", "o")
    assert f"{(repo.path / 'sources/ash.pdf').as_uri()}#page=2" in copy.read_text()


def test_a_blank_form_asks_for_everything_and_after_a_refusal_only_for_what_was_wrong(repo):
    repo.ledger("a.yaml", [record()])
    with at_terminal("add", "a.yaml", "--blank") as terminal:
        for answer in ("Orchids like sheep.", "sheep2021", "10.1/short", "web", "", "like sheep", "p"):
            terminal.answer(answer)
        terminal.answer("Two", "lines", "")
        for answer in ("7", "contrasts", "It says so.", ""):
            terminal.answer(answer)
        assert "`doi`" in terminal.screen
        terminal.answer("https://doi.org/10.1234/sheep")
        assert "Added R-0002." in terminal.answer("")
    added = repo.records("a.yaml")[1]
    assert (added["claim"], added["anchor"]) == ("Orchids like sheep.", {"exact": "like sheep"})
    assert (added["quote"], added["doi"], added["locator"]) == ("Two lines", "10.1234/sheep", {"page": 7})
    assert (added["relation"], added["retrieved_via"]) == ("contrasts", "web")
    assert added["provenance"]["by"] == "From Git"


def test_a_blank_form_adds_to_a_recorded_claim_and_offers_passages_as_the_walk_does(repo):
    first = record(key="ash", doi="10.1234/ash", anchor={"marker": "C-0001"}, importance="critical")
    repo.ledger("a.yaml", [first])
    with at_terminal("add", "a.yaml", "--blank") as terminal:
        assert "has no claim C-0009" in terminal.answer("C-0009")
        for answer in ("c-0001", "ash", "", "", "s"):
            terminal.answer(answer)
        assert "1. Voles were rare" in terminal.answer("voles")
        for answer in ("1", "", "It names another cause.", ""):
            terminal.answer(answer)
    added = repo.records("a.yaml")[1]
    shared = ("claim_id", "claim", "anchor", "importance", "doi")
    assert [added[field] for field in shared] == [first[field] for field in shared]
    assert (added["quote"], added["locator"]) == ("Voles were rare in that year.", {"page": 32})


@pytest.mark.parametrize("ledger", [LEDGER, "no-manuscript.yaml"])
def test_with_no_gap_nothing_is_asked(repo, ledger):
    repo.write("paper.md", "Nothing is cited.")
    repo.ledger("no-manuscript.yaml", [record()])
    with at_terminal("add", ledger) as terminal:
        assert terminal.screen.endswith("`ledger-lint add --blank` asks for a record field by field.")
