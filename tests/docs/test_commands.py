"""The commands and tables of the pages on writing, the server, the review and the summary are true."""

import json
import re
import shlex

import pytest
import yaml

from tests.docs.test_pages import blocks, text_of
from tests.registries.stand_in import serving
from tests.review.reviewing import LEDGER, filled, ready
from tests.server.client import connect
from tests.support import draft, record


def commands(page):
    lines = (line for block in blocks(f"docs/{page}", "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("ledger-lint ")]


def test_the_commands_for_writing_run_in_order(folder):
    folder.ledger("evidence.ledger.yaml", [record(1), record(2)])
    folder.write("new.yaml", json.dumps(draft(claim="Grazing helps.", note="To be checked.")))
    results = [folder.run(*words) for words in commands("ledgers.md")]
    assert [result.status for result in results] == [0] * 6
    added = folder.records("evidence.ledger.yaml")[2]
    assert (added["relation"], added["locator"], bool(added["withdrawn"])) == (
        "contrasts",
        {"page": 12},
        True,
    )
    assert results[-2].out.endswith("2 records found.\n")


@pytest.mark.slow
def test_the_review_by_hand_prints_what_the_page_shows_and_reaches_the_summary(folder):
    *_, verify, form, submit = commands("review.md")
    ready(folder)
    with serving() as registries:
        registries.add(doi="10.1234/orchids", title="Orchids under grazing")
        assert folder.run(*verify).status == 0
    blank = yaml.safe_load(folder.run(*form[:-2]).out)
    misused = [{"id": "R-0001", "support": "misused", "note": "It studied sedges."}]
    folder.write(form[-1], json.dumps(filled(blank, records=misused)))
    shown = re.sub(r"\d{4}-\d\d-\d\d", "2026-03-05", folder.run(*submit).out)
    assert shown == blocks("docs/review.md", "text")[-1] and LEDGER in shown
    _, summary, *_ = commands("sharing.md")
    assert folder.run(*summary).status == 0
    assert "MAJOR, grade B" in folder.read("summary.html")


def test_the_servers_page_names_every_tool_with_its_real_arguments(folder):
    page = text_of("docs/agents.md")
    with connect() as agent:
        tools = {tool.name: tool.input_schema for tool in agent.ask("list_tools").tools}
    assert [name for name in tools if f"`{name}`" not in page] == []
    rows = re.findall(r"(?m)^\| `(\w+)` \|([^|]*)\|[^|]*\|$", page)
    assert len(rows) == 23
    for name, arguments in rows:
        assert re.findall(r"\w+", arguments) == list(tools[name]["properties"])
