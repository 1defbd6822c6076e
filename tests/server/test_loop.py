"""The tools of an agent's daily work come first, and their replies are short."""

import json
import re

import pytest

from ledger_lint.review import guide
from ledger_lint.server.app import CORE_TOOLS
from tests.review.reviewing import LEDGER, ready
from tests.server.client import connect
from tests.sources.support import citing, entry
from tests.support import AGENT, draft, record

PAPER = "evidence.ledger.jsonl"


def test_the_instructions_are_the_skills_loop_and_name_the_core_tools(folder):
    with connect() as agent:
        names, instructions = [tool.name for tool in agent.ask("list_tools").tools], agent.client.instructions
    assert tuple(names[: len(CORE_TOOLS)]) == CORE_TOOLS
    assert guide.loop() in instructions
    assert " ".join(guide.loop().split()) in " ".join(guide.skill().split())
    assert set(CORE_TOOLS[:10]) <= set(re.findall(r"`(\w+)`", guide.loop())) & set(names) <= set(CORE_TOOLS)
    assert len(instructions) < 2048, "some clients cut them off there"


def test_a_batch_gets_its_warnings_first_and_once_and_then_only_ids(repo):
    citing(repo, entry())
    repo.write("sources/README.md", "Our papers.")
    anchor = {"exact": "brings the flowering"}
    drafts = [draft(key="ash", doi=None, anchor=anchor, claim=f"Claim {name}.") for name in "abcdefghij"]
    with connect() as agent:
        reply = agent.ask("call_tool", "add_records", {"path": PAPER, "records": drafts, "provenance": AGENT})
        warning, *receipts = [block.text for block in reply.content]
        assert warning.startswith("Warnings:\n- R-0001, R-0002, ") and warning.count("Nobody has") == 1
        assert json.loads(receipts[9]) == {
            "id": "R-0010",
            "claim_id": "C-0010",
            "locator": draft()["locator"],
        }
        assert list(reply.structured_content) == ["warnings", "result"]
        updates = [{"id": "R-0001", "changes": {"note": "Seen."}}]
        assert agent.call("update_records", path=PAPER, updates=updates)[0]["note"] == "Seen."
        assert agent.call("update_records", path=PAPER, updates=updates, brief=True) == [
            json.loads(receipts[0])
        ]


def test_records_are_withdrawn_together_and_brought_back(folder):
    folder.ledger("a.jsonl", [record(1), record(2), record(3)])
    before, both = folder.read("a.jsonl"), {"path": "a.jsonl", "ids": ["R-0001", "R-0003"]}
    with connect() as agent:
        assert "Give a reason" in agent.refusal("withdraw_records", **both)
        assert "R-0009" in agent.refusal(
            "withdraw_records", path="a.jsonl", ids=["R-0001", "R-0009"], reason="Cut."
        )
        assert folder.read("a.jsonl") == before
        assert agent.call("withdraw_records", **both, reason="Cut.") == {"withdrawn": both["ids"]}
        assert [one["id"] for one in agent.call("find_records", path="a.jsonl")] == ["R-0002"]
        assert agent.call("withdraw_records", **both, undo=True) == {"revived": both["ids"]}
    assert folder.read("a.jsonl") == before


def test_a_search_says_nothing_twice_and_every_neighbour_can_be_had(repo):
    citing(repo, entry())
    hits = [f"The orchids flowered early on plot {name} in that year." for name in "ABCDE"]
    others = [f"Voles were counted along ditch {name} by two observers." for name in "ABCDE"]
    repo.write("sources/ash.txt", " ".join(f"{hit} {other}" for hit, other in zip(hits, others, strict=True)))
    asked = {"path": PAPER, "key": "ash"}
    with connect() as agent:
        found = agent.call("search_source", **asked, query="orchids flowered")
        assert sorted(one["text"] for one in found) == hits
        assert [one.get("context") for one in found] == [None, None, *["left out"] * 3]
        assert all(one["after"] == others[hits.index(one["text"])] for one in found[:2])
        [last] = agent.call("search_source", **asked, query=found[4]["text"], limit=1)
        assert last["after"] == others[hits.index(found[4]["text"])]
        every = agent.call("search_source", **asked, query="orchids voles", limit=10)
        texts = [one["text"] for one in every]
        assert every[texts.index(hits[0])]["after"] == f"(passage {texts.index(others[0]) + 1})"


@pytest.mark.slow
def test_the_checks_of_the_format_say_what_they_leave_to_lint(repo):
    citing(repo, entry())
    with connect() as agent:
        assert (agent.call("validate_ledger", path=PAPER), agent.warnings) == ([], [])
        assert repo.run("init", "--public").status == 0
        for tool in ("validate_ledger", "check_ledger"):
            agent.call(tool, path=PAPER)
            assert "does not judge" in agent.warnings[0] and "`lint`" in agent.warnings[0]


def test_a_packet_has_its_warnings_first_and_only_the_guide_that_applies(folder):
    ready(folder, [record(1), record(2, quote="Nothing of the kind stands anywhere in the cited source.")])
    with connect() as agent:
        packet = agent.call("review_packet", path=LEDGER, records_only=True)
        whole = agent.call("review_packet", path=LEDGER)
    assert list(packet)[:2] == ["version", "warnings"] and "R-0002: look at `lint`" in packet["warnings"][-2]
    assert all(all(one.values()) for one in packet["data"]["records"])
    assert re.findall(r"## (\d)", packet["guide"]) == ["3", "6"]
    assert re.findall(r"## (\d)", whole["guide"]) == list("234567")
