import json

import pytest

from tests.cli.terminal import at_terminal
from tests.sources.support import FINDING, article, citing, entry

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
