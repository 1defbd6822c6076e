import json
import re
from datetime import date

import jsonschema
import pytest
from mcp.shared.exceptions import MCPError

from tests.server.client import connect
from tests.support import AGENT, QUOTE, draft, header, record, symlink

WORK = {"title": "Orchids", "type": "manuscript"}
LEDGER = "evidence.jsonl"
REFERENCE_ARGUMENTS = {
    "schema_info": ([], []),
    "validate_record": (["record"], []),
    "create_ledger": (["path", "work"], ["description", "notes"]),
    "add_record": (["path", "record", "provenance"], ["related"]),
    "get_record": (["path", "id"], []),
    "find_records": (["path"], ["claim_id", "key", "text", "missing_evidence", "include_withdrawn"]),
    "validate_ledger": (["path"], ["related"]),
    "withdraw_record": (["path", "id", "reason"], []),
    "export_ledger": (["path", "out"], ["level", "format", "include_withdrawn", "max_words"]),
    "summarize_ledger": (["path", "out"], ["level", "include_withdrawn"]),
    "update_record": (["path", "id", "changes"], ["related"]),
    "update_records": (["path", "updates"], ["related"]),
    "move_record": (["path", "id", "to"], ["related"]),
    "import_ledger": (["source", "path"], ["work"]),
    "check_ledger": (
        ["path"],
        ["work", "revision", "bibliography", "sources", "include_withdrawn", "source_urls"],
    ),
    "embed_ledger": (["path", "work", "out"], ["level", "layout", "include_withdrawn"]),
    "resolve_links": (["path", "link_file"], ["folder", "bibliography", "include_withdrawn", "link_map"]),
    "relink_html": (["html"], ["folder", "bibliography", "link_map"]),
}


@pytest.fixture
def agent(folder):
    folder.ledger(LEDGER, [record(1)])
    with connect(folder.path) as connected:
        yield connected


@pytest.fixture
def tools(agent):
    return {tool.name: tool for tool in agent.ask("list_tools").tools}


def test_the_reference_servers_tools_take_the_same_arguments(tools):
    for name, (required, optional) in REFERENCE_ARGUMENTS.items():
        assert tools[name].input_schema.get("required", []) == required
        assert set(optional) <= set(tools[name].input_schema["properties"])


def test_every_tool_is_described_hinted_and_wraps_its_result(tools):
    for name, tool in tools.items():
        hints = tool.annotations
        assert tool.description
        assert None not in (hints.read_only_hint, hints.destructive_hint, hints.open_world_hint)
        assert name == "schema_info" or tool.output_schema["required"] == ["result"]
    assert tools["lint"].annotations.read_only_hint
    assert tools["fix_hashes"].annotations.destructive_hint
    assert not tools["add_record"].annotations.destructive_hint


def test_the_input_schema_spells_out_a_record(tools):
    schema = tools["add_record"].input_schema
    fields = schema["properties"]["record"]["properties"]
    assert "contrasts" in fields["relation"]["enum"]
    assert "id" not in fields
    assert "$ref" not in json.dumps(schema)
    jsonschema.validate({"path": LEDGER, "record": draft(contestable=None), "provenance": AGENT}, schema)


def test_add_assigns_ids_hash_and_date(agent, folder):
    added = agent.call("add_record", path=LEDGER, record=draft(contestable=None, key="b"), provenance=AGENT)
    assert added == record(2, key="b", provenance={**AGENT, "date": date.today().isoformat()})
    assert folder.records(LEDGER)[1] == added
    assert agent.warnings == []


def test_one_refusal_gives_every_reason_and_no_source_text(agent, folder):
    before = folder.read(LEDGER)
    faulty = draft(id="R-0009", relation="support", doi=None, justification=None)
    text = agent.refusal("add_record", path=LEDGER, record=faulty, provenance={"by_type": "agent", "by": "A"})
    for part in ("Leave out `id`", "`supports`", "missing-identifier", "`justification`", "model"):
        assert part in text
    assert "Marsh" not in text
    assert folder.read(LEDGER) == before


def test_a_batch_is_all_or_nothing_and_says_which_record_failed(agent, folder):
    text = agent.refusal("add_records", path=LEDGER, records=[draft(), draft(key=None)], provenance=AGENT)
    assert "R-0002 to R-0003" in text
    assert "- R-0003:" in text
    assert "- R-0002:" not in text
    assert len(folder.records(LEDGER)) == 1


def test_warnings_follow_the_result_without_changing_it(agent):
    arguments = {"path": LEDGER, "record": draft(retrieved_via="memory"), "provenance": AGENT}
    reply = agent.ask("call_tool", "add_record", arguments)
    assert reply.structured_content["result"] == json.loads(reply.content[0].text)
    assert "quote-from-memory" in reply.structured_content["warnings"][0]
    assert "quote-from-memory" in reply.content[-1].text
    agent.call("get_record", path=LEDGER, id="R-0002")
    assert agent.warnings == []


def test_a_misspelt_argument_is_refused_not_dropped(agent, folder):
    assert "`level`" in agent.refusal("export_ledger", path=LEDGER, out="out.jsonl", levl="masked")
    assert not (folder.path / "out.jsonl").exists()


def test_an_unknown_tool_is_a_protocol_error(agent):
    with pytest.raises(MCPError, match="add_record"):
        agent.ask("call_tool", "add_recrod", {})


def test_validation_lists_errors_and_sends_warnings_aside(agent, folder):
    assert agent.call("validate_record", record=record(retrieved_via="memory")) == []
    assert len(agent.warnings) == 1
    [error] = agent.call("validate_record", record=record(quote_hash="sha256-n2:" + "0" * 64))
    assert "hash-mismatch" in error
    assert agent.call("validate_record", record={})
    folder.write(LEDGER, folder.read(LEDGER) + "{broken\n")
    [error] = agent.call("validate_ledger", path=LEDGER)
    assert error.startswith("line 3")


@pytest.mark.slow
def test_lint_gives_what_the_command_gives(agent, folder):
    folder.ledger(LEDGER, [record(1, doi=None), record(1)])
    worded = json.dumps(folder.lint()).replace("run `ledger-lint verify`", "call `verify_citations`")
    assert agent.call("lint") == json.loads(
        worded.replace("`ledger-lint merge`", "`merge_ledgers`").replace(
            "`ledger-lint repair`", "`list_citations`"
        )
    )


def test_create_never_overwrites_and_gives_the_version_asked_for(agent):
    assert "already exists" in agent.refusal("create_ledger", path=LEDGER, work=WORK)
    assert "`work.type`" in agent.refusal("create_ledger", path="a.json", work={"title": "T", "type": "poem"})
    created = agent.call("create_ledger", path="new/a.yaml", work=WORK, schema_version="0.5.0")
    assert created == header(schema_version="0.5.0", created=date.today().isoformat())


def test_an_exports_format_must_fit_its_name(agent):
    assert agent.call("export_ledger", path=LEDGER, out="a.json")["format"] == "json"
    assert agent.call("export_ledger", path=LEDGER, out="a.txt")["format"] == "jsonl"
    assert "does not fit" in agent.refusal("export_ledger", path=LEDGER, out="b.json", format="jsonl")
    assert "already exists" in agent.refusal("export_ledger", path=LEDGER, out="a.json")


def test_fix_hashes_leaves_other_files_alone(agent, folder):
    folder.write("data.json", json.dumps([{"quote": QUOTE}]))
    assert "not an evidence ledger" in agent.refusal("fix_hashes", path="data.json")


@pytest.mark.slow
def test_resources_serve_the_schema_and_the_rules(agent):
    def read(uri):
        return agent.ask("read_resource", uri).contents[0].text

    jsonschema.validate(record(), json.loads(read("ledger-lint://schema/0.4.0")))
    assert "### stale-export" in read("ledger-lint://rules")
    assert read("ledger-lint://rules/syntax").startswith("syntax")
    with pytest.raises(MCPError):
        read("ledger-lint://rules/nothing")


@pytest.mark.slow
@pytest.mark.parametrize(
    "way", ["../outside/a.jsonl", "..\\outside\\a.jsonl", "folder/a.jsonl", "file.jsonl", ""]
)
def test_root_confines_every_path_of_every_tool_with_symlinks_resolved(agent, tools, folder, way):
    outside = folder.ledger("../outside/a.jsonl", [record(1)]).resolve()
    symlink(folder.path / "folder", outside.parent)
    symlink(folder.path / "file.jsonl", outside)
    before, path = outside.read_bytes(), way or str(outside)
    inputs = ("path", "file", "to", "source", "html", "folder", "bibliography", "link_map")
    inside = dict.fromkeys(inputs, LEDGER) | {"out": "new.json", "link_file": "new.private.json"}
    others = {"id": "R-0001", "reason": "Cut.", "records": [draft()], "key": "a", "query": "a"}
    others |= {"updates": [{"id": "R-0001", "changes": {}}], "note": "a", "ids": ["R-0001"]}
    for name, tool in tools.items():
        schema = tool.input_schema
        given = {key: (inside | others).get(key, {}) for key in schema.get("required", [])}
        works = {"work": "paper.html"} if name in ("embed_ledger", "check_ledger") else {}
        for key in {*inside, *works, "related"} & schema["properties"].keys():
            for place in {path, path.replace("a.json", "new.json")}:
                arguments = given | works | {key: [place] if key == "related" else place}
                assert "is confined to" in agent.refusal(name, **arguments), (name, key)
    assert agent.call("lint")["summary"]["ledgers"] == 1
    assert [file.read_bytes() for file in outside.parent.iterdir()] == [before]


@pytest.mark.slow
def test_paths_start_at_the_root_when_the_working_folder_is_outside_it(folder):
    folder.ledger("paper/a.jsonl", [record(1)])
    with connect(folder.path / "paper") as agent:
        assert agent.call("get_record", path="a.jsonl", id="R-0001") == record(1)


@pytest.mark.parametrize("path", ["", "a\0.jsonl", "missing.jsonl", ".", "x" * 5000 + ".jsonl"])
def test_a_bad_path_gets_a_reason(agent, path):
    for tool in ("find_records", "validate_ledger"):
        assert agent.refusal(tool, path=path).startswith(f"Error executing tool {tool}: ")


def test_no_input_schema_has_what_model_providers_reject(tools):
    for tool in tools.values():
        assert not re.search(r'"(\$ref|if|then|oneOf|allOf)":', json.dumps(tool.input_schema)), tool.name


def test_the_instructions_name_only_real_tools_and_fit_a_clients_limit(agent, tools):
    named = set(re.findall(r"`((?:[a-z]+_(?:ledger|records?|citations|packet)))`", agent.client.instructions))
    assert {"list_citations", "verify_citations", "review_packet"} <= named <= set(tools)
    assert len(agent.client.instructions) < 2000


def test_wrong_arguments_are_all_named_without_their_values(agent):
    assert agent.refusal("add_record", path=LEDGER, record=QUOTE).splitlines() == [
        "`add_record` was not run:",
        "- `record` should be an object.",
        "- `provenance` is missing.",
    ]


def test_a_manuscript_that_does_not_exist_is_a_warning(agent, folder):
    agent.call("create_ledger", path="notes/a.json", work={**WORK, "location": "paper.md"})
    assert "from the ledger's folder" in agent.warnings[0]
    folder.write("paper.md", "Text.\n")
    agent.call("update_header", path="notes/a.json", changes={"work.location": "../paper.md"})
    assert agent.warnings == []


def test_a_retried_call_is_told_that_it_added_the_record_twice(agent):
    agent.call("add_record", path=LEDGER, record=draft(), provenance=AGENT)
    assert ["R-0002 repeats" in warning and "R-0001" in warning for warning in agent.warnings] == [True]
    agent.call("add_record", path=LEDGER, record=draft(anchor={"exact": "elsewhere"}), provenance=AGENT)
    assert agent.warnings == []
