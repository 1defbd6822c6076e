import json

import pytest

from tests.cli.terminal import at_terminal
from tests.sources.support import FINDING, article, citing, entry
from tests.support import record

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


def test_a_pick_fills_in_the_record_and_shrinks_the_baseline(repo):
    with at_terminal("add") as terminal:
        assert "[1 of 2] birch at paper.md:7 (new)" in terminal.screen
        assert f"1. {FINDING} (page 32)" in terminal.answer("k")
        terminal.answer("")
        assert "relation" not in terminal.answer("9"), "nothing is picked for the user"
        for answer in ("1", "", "It compares both treatments."):
            terminal.answer(answer)
        assert terminal.answer("").endswith("Added R-0001. Added 1 record; 1 gap left.")
    [added] = repo.records(LEDGER)
    assert (added["quote"], added["locator"], added["doi"]) == (FINDING, {"page": 32}, "10.1234/ash")
    assert added["claim"] == added["anchor"]["exact"] and added["provenance"]["by"] == "From Git"
    assert (excused(repo), repo.rules()) == ({}, ["uncovered-citation"])


def test_searching_again_extending_and_changing_a_field(repo):
    with at_terminal("add", "--key", "ash") as terminal:
        terminal.answer("s")
        assert "1. Voles were rare" in terminal.answer("voles")
        for answer in ("+1", "contrasts", "It differs.", "claim", "Grazing matters.", ""):
            terminal.answer(answer)
    [added] = repo.records(LEDGER)
    assert (added["quote"], added["locator"]) == (f"{FINDING} Voles were rare in that year.", {"page": 32})
    assert (added["claim"], added["relation"]) == ("Grazing matters.", "contrasts")


def test_after_a_refusal_only_the_quote_is_asked_for_again(repo):
    with at_terminal("add", "--key", "ash") as terminal:
        terminal.answer("p")
        terminal.answer("Marsh orchids flowered twelve days", "earlier on the grazed plots", "")
        for answer in ("", "It compares both treatments.", ""):
            terminal.answer(answer)
        assert "[quote-not-found]" in terminal.screen and "`ledger-lint source search" in terminal.screen
        assert "Added R-0001." in terminal.answer("1")
    assert repo.records(LEDGER)[0]["justification"] == "It compares both treatments."


def test_a_claim_that_is_not_contestable_is_saved_even_if_the_walk_is_then_killed(repo):
    with at_terminal("add") as terminal:
        for answer in ("n", "It only names the method.", ""):
            terminal.answer(answer)
        assert "[2 of 2]" in terminal.screen
    [added] = repo.records(LEDGER)
    assert (added["contestable"], "quote" in added, repo.rules()) == (False, False, [])


def test_without_a_source_a_pasted_quote_needs_its_page(repo):
    with at_terminal("add") as terminal:
        terminal.answer("p")
        assert "Printed page" in terminal.answer("Voles ate mostly roots in winter.", "")
        for answer in ("12", "", "It says so.", ""):
            terminal.answer(answer)
        assert terminal.answer("q").endswith("Added 1 record; 1 gap left.")
    assert repo.records(LEDGER)[0]["locator"] == {"page": 12}


def test_a_blank_form_asks_for_everything_and_after_a_refusal_only_for_what_was_wrong(repo):
    repo.ledger("a.yaml", [record()])
    with at_terminal("add", "a.yaml", "--blank") as terminal:
        for answer in ("Orchids like sheep.", "sheep2021", "10.1/short", "web", "", "like sheep", "p"):
            terminal.answer(answer)
        terminal.answer("Two", "lines", "")
        for answer in ("7", "contrasts", "It says so.", ""):
            terminal.answer(answer)
        assert "`doi`" in terminal.screen
        assert "Added R-0002." in terminal.answer("https://doi.org/10.1234/sheep")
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
