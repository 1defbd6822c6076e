"""Real clients drop long schemas, spend the agent's room on the tool list, and cut long results."""

import json
import re

import pytest

from ledger_lint.output import setup
from tests.server.client import connect
from tests.support import AGENT, analysis, header, record

WORK = {"title": "Orchids", "type": "manuscript"}


def listed(agent):
    return [tool.model_dump(by_alias=True, exclude_none=True) for tool in agent.ask("list_tools").tools]


def test_the_tool_list_and_each_schema_fit(folder):
    with connect() as agent:
        tools = listed(agent)
    assert len(json.dumps({"tools": tools})) < 45_000
    assert [tool["name"] for tool in tools if len(json.dumps(tool["inputSchema"])) >= 4_500] == []


@pytest.mark.slow
def test_the_server_that_init_suggests_is_small_and_names_only_its_own_tools(folder):
    flags = json.loads(setup.mcp_client(folder.path))["mcpServers"]["ledger-lint"]["args"]
    with connect(stdio=True, flags=[*flags, "--schema-version", "0.5.2"]) as agent, connect() as whole:
        tools = listed(agent)
        assert len(json.dumps({"tools": tools})) < 22_000
        absent = {tool["name"] for tool in listed(whole)} - {tool["name"] for tool in tools}
        assert absent & set(re.findall(r"\w+", json.dumps([agent.client.instructions, tools]))) == set()
        assert agent.call("create_ledger", path="a.jsonl", work=WORK)["schema_version"] == "0.5.2"


@pytest.mark.slow
def test_the_setting_chooses_the_version_of_new_and_raised_ledgers(folder):
    folder.write("ledger-lint.toml", 'schema-version = "0.5.1"\n')
    folder.ledger("old.jsonl", [record()])
    own = analysis(id=None, claim_id=None, provenance=None)
    with connect() as agent:
        assert agent.ask("call_tool", "schema_info", {}).structured_content["schema_version"] == "0.5.1"
        assert agent.call("create_ledger", path="a.jsonl", work=WORK)["schema_version"] == "0.5.1"
        agent.call("add_record", path="old.jsonl", record=own, provenance=AGENT)
        assert "0.4.0 to 0.5.1" in agent.warnings[0]
    folder.write("ledger-lint.toml", "schema-version = 0.5\n")
    assert "`schema-version` must be" in folder.run().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tool", "arguments", "items"),
    [
        ("find_records", {"limit": 25}, list),
        ("lint", {}, lambda report: report["findings"] + report["not_checked"]),
        ("list_citations", {}, lambda listing: listing["citations"]),
    ],
)
def test_pages_add_up_to_the_whole_result(folder, tool, arguments, items):
    folder.write("paper.md", "".join(f"Plot {number} was wet [@key{number}].\n\n" for number in range(200)))
    records = [record(number, doi=None, justification=None) for number in range(1, 201)]
    folder.ledger("a.jsonl", records, header(work=WORK | {"location": "paper.md"}))
    with connect() as agent:
        whole = items(agent.call(tool, path="a.jsonl", limit=None))
        assert len(whole) >= 200 and agent.page is None
        paged, offset = [], 0
        while offset is not None:
            page = agent.call(tool, path="a.jsonl", offset=offset, **arguments)
            assert len(json.dumps(page)) < 25_000 and agent.page["total"] == len(whole)
            paged, offset = paged + items(page), agent.page["next_offset"]
        assert paged == whole
        assert items(agent.call(tool, path="a.jsonl", offset=10_000)) == []


def test_find_records_is_whole_unless_asked_as_in_the_reference_server(folder):
    folder.ledger("a.jsonl", [record(number) for number in range(1, 61)])
    with connect() as agent:
        assert (len(agent.call("find_records", path="a.jsonl")), agent.page) == (60, None)


def test_the_argument_that_gemini_cli_adds_is_ignored_and_no_other(folder):
    with connect() as agent:
        agent.call("create_ledger", path="a.jsonl", work=WORK, wait_for_previous=True)
        assert agent.call("lint", wait_for_previous=False)["summary"]["ledgers"] == 1
        assert "has no argument `wait_for`" in agent.refusal("lint", wait_for=True)


@pytest.mark.slow
def test_a_server_in_the_wrong_folder_names_it(folder, tmp_path_factory):
    paper = tmp_path_factory.mktemp("paper")
    with connect() as agent:
        assert agent.client.instructions.startswith(f"Paths start from {folder.path}.")
        agent.call("lint")
        [warning] = agent.warnings
        assert f"in {folder.path}." in warning and "full path" in warning and "create" not in warning
        agent.call("create_ledger", path=str(paper / "a.jsonl"), work=WORK)
        agent.call("lint", path=str(paper))
        assert agent.warnings == []
    (empty := paper / "empty").mkdir()
    with connect(empty) as agent:
        agent.call("lint")
        assert str(empty) in agent.client.instructions and "`--root`" in agent.warnings[0]
