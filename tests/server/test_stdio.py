import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger_lint import quote_hash
from tests.registries.stand_in import serving
from tests.review.reviewing import filled
from tests.server.client import ERAS, connect
from tests.support import AGENT, COMMAND, QUOTE, ROOT, draft, header, record

pytestmark = pytest.mark.slow

LEDGER = "évidence notes/ledger.jsonl"


@pytest.mark.parametrize("era", ERAS)
def test_a_client_drives_every_tool(folder, era):
    with serving() as registries, connect(folder.path, era, stdio=True) as agent:
        registries.add(doi="10.1234/orchids", title="Orchids under grazing")
        assert (agent.client.protocol_version >= "2026-07-28") == (era == "auto")
        keep_a_ledger(agent, folder)
        check_a_paper(agent, folder)
        share_the_paper(agent, folder)
        assert agent.called | {"schema_info"} == {tool.name for tool in agent.ask("list_tools").tools}


def keep_a_ledger(agent, folder):
    def call(tool, **arguments):
        return agent.call(tool, path=LEDGER, **arguments)

    assert "add_record" in agent.client.instructions
    assert agent.ask("call_tool", "schema_info", {}).structured_content["schema_version"] == "0.4.0"
    assert call("create_ledger", work={"title": "Orchids", "type": "other"})["schema_version"] == "0.4.0"
    assert call("update_header", changes={"notes": "Größe"})["notes"] == "Größe"
    first = call("add_record", record=draft(), provenance=AGENT)
    more = call("add_records", records=[draft(claim_id="C-0001"), draft()], provenance=AGENT)
    assert [(one["id"], one["claim_id"]) for one in more] == [("R-0002", "C-0001"), ("R-0003", "C-0002")]
    assert call("get_record", id="R-0001") == first
    assert agent.call("validate_record", record=first) == []
    assert call("update_record", id="R-0001", changes={"quote": "New"})["quote_hash"] == quote_hash("New")
    assert call("withdraw_record", id="R-0003", reason="Cut")["withdrawn"] == "Cut"
    assert call("withdraw_records", ids=["R-0003"], undo=True) == {"revived": ["R-0003"]}
    call("withdraw_records", ids=["R-0003"], reason="Cut")
    assert [one["id"] for one in call("find_records", text="GRAZING")] == ["R-0001", "R-0002"]
    assert call("find_records", missing_evidence=True) == []
    assert "already withdrawn" in agent.refusal("withdraw_record", path=LEDGER, id="R-0003", reason="Cut")

    folder.write(LEDGER, folder.read(LEDGER).replace('"New"', '"Newer"'))
    assert [one["rule"] for one in call("lint")["findings"]] == ["hash-mismatch"]
    assert len(call("fix_hashes", dry_run=True)["changes"]) == len(call("validate_ledger")) == 1
    assert call("fix_hashes")["summary"]["fixed"] == 1
    assert call("validate_ledger") == []
    exported = call("export_ledger", out="public.jsonl", level="masked", max_words=4)
    out = str(folder.path / "public.jsonl")
    assert exported == {"path": out, "level": "masked", "format": "jsonl", "records": 2}

    with ThreadPoolExecutor(6) as pool:
        added = pool.map(lambda _: call("add_record", record=draft(), provenance=AGENT)["id"], range(12))
        assert len(set(added)) == 12
    assert len(folder.records(LEDGER)) == 15


def check_a_paper(agent, folder):
    def call(tool, **arguments):
        return agent.call(tool, path="paper/a.jsonl", **arguments)

    folder.write("paper/main.md", "Grazing brings flowering forward [@orchids2020].\n")
    work = {"title": "A paper", "type": "manuscript", "location": "main.md"}
    folder.ledger("paper/a.jsonl", [record(1)], header(work=work))
    assert len(agent.call("list_citations", path="paper/main.md", include_covered=True)["citations"]) == 1
    assert call("propose_anchors") == call("merge_ledgers")["done"] == []
    report = {"key": "orchids2020", "note": "It is about fens.", "provenance": AGENT}
    call("report_unsupported", **report)
    assert [one["state"] for one in call("list_citations")["citations"]] == ["disputed"]
    call("report_unsupported", **report, undo=True)
    folder.write("paper/sources/orchids2020.txt", f"{QUOTE}.")
    assert call("list_sources")[0]["file"] == call("fetch_sources")["sources"][0]["file"]
    assert call("confirm_quotes")["ledgers"]["a.jsonl"]["new"] == ["R-0001"]
    found = call("search_source", key="orchids2020", query="grazing")
    assert found[0]["text"] == call("read_source", key="orchids2020")["text"] == f"{QUOTE}."
    assert '"T1"' in json.dumps(call("verify_citations"))
    assert call("submit_review", review=filled(call("review_packet")["form"], reviewer=AGENT))["round"] == 1
    assert call("summarize_ledger", out="a.html", level="masked")["path"] == str(folder.path / "a.html")
    call("export_evidence", out="objects.json", level="full")
    more = {"file": "objects.json", "provenance": AGENT, "claim_type": "empirical", "retrieved_via": "pdf"}
    agent.call("import_evidence", path="b.jsonl", title="Imported", justification="It says so.", **more)
    assert folder.records("b.jsonl")[0]["quote_hash"] == record()["quote_hash"]


def share_the_paper(agent, folder):
    ledger, changes = "paper/a.jsonl", [{"id": "R-0001", "changes": {"note": "Seen."}}]
    folder.write("paper/main.html", "<p>Grazing brings flowering forward.</p>")
    assert agent.call("check_ledger", path=ledger, work="paper/main.html")["anchors"]["checked"] == 1
    assert agent.call("embed_ledger", path=ledger, work="paper/main.html", out="paper/e.html")["located"] == 1
    assert agent.call("relink_html", html="paper/e.html", folder=".")["source_not_found"] == ["R-0001"]
    assert agent.call("resolve_links", path=ledger, link_file="a.private.json", folder=".")["records"] == 1
    assert agent.call("import_ledger", source=ledger, path="new.jsonl")["from_version"] == "0.4.0"
    assert agent.call("update_records", path="new.jsonl", updates=changes)[0]["note"] == "Seen."
    folder.ledger("empty.jsonl", [])
    assert agent.call("move_record", path="new.jsonl", id="R-0001", to="empty.jsonl")["id"] == "R-0001"


def test_only_protocol_reaches_stdout_and_the_end_of_input_stops_the_server(repo):
    repo.ledger("a.jsonl", [record(1, doi=None)])
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "lint", "arguments": {}}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, "mcp"], env={**os.environ, "PYTHONPATH": str(ROOT)}, **pipes) as server:
        server.stdin.writelines(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        assert server.communicate(timeout=60)[0] == ""
    assert replies[1]["result"]["structuredContent"]["result"]["summary"]["errors"] == 1
    assert server.returncode == 0
