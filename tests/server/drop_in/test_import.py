import json
from datetime import date

import pytest

from ledger_lint.ledger.hashes import quote_hash
from tests.support import QUOTE, analysis, dump, header, record

WORK = {"title": "Orchids", "type": "manuscript"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["old.jsonl", "old.json", "old.yaml"])
def test_an_older_ledger_is_copied_to_the_latest_version(agent, folder, name):
    legacy_hash = quote_hash(QUOTE, "1")
    records = [
        record(1, evidence_kind="literature", quote_hash=legacy_hash),
        record(id=None, claim_id=None, quote_hash=None, claim="Another.", relation="contrasts"),
    ]
    before = folder.ledger(name, records).read_bytes()
    assert agent.call("import_ledger", source=name, path="new/a.jsonl") == {
        "path": str(folder.path / "new/a.jsonl"),
        "records": 2,
        "from_version": "0.4.0",
        "steps": ["0.4.0→0.5.0", "0.5.0→0.5.1", "0.5.1→0.5.2"],
        "problems": [],
        "review": ["R-0002"],
    }
    assert folder.records("new/a.jsonl") == [
        record(1, evidence_type="reference", quote_hash=legacy_hash),
        record(2, claim="Another.", relation="contrasts"),
    ]
    head = json.loads(folder.read("new/a.jsonl").splitlines()[0])["ledger"]
    assert head == header(schema_version="0.5.2", created=date.today().isoformat())
    assert (folder.path / name).read_bytes() == before


def test_a_bare_list_needs_its_work_and_takes_every_step(agent, folder):
    folder.write("old.yaml", dump("yaml", [record()], False).replace("'2026-01-31'", "2026-01-31 10:30:00"))
    assert "`work`" in agent.refusal("import_ledger", source="old.yaml", path="a.jsonl")
    done = agent.call("import_ledger", source="old.yaml", path="a.jsonl", work=WORK)
    assert (done["from_version"], done["steps"][0], len(done["steps"])) == (None, "0.2.0→0.3.0", 5)
    assert folder.records("a.jsonl") == [record()]


@pytest.mark.parametrize(("name", "suffix"), [("old", "jsonl"), ("old.json", "jsonl"), ("old.txt", "json")])
def test_json_lines_are_known_by_their_header(agent, folder, name, suffix):
    folder.write(name, dump(suffix, [record()]))
    assert agent.call("import_ledger", source=name, path="a.jsonl")["records"] == 1


def test_invalid_records_are_written_and_reported(agent, folder):
    records = [record(1, relation="loves"), record(2, evidence_kind="analysis_output"), record(3)]
    folder.ledger("old.jsonl", records)
    problems = agent.call("import_ledger", source="old.jsonl", path="a.jsonl")["problems"]
    assert {problem.partition(":")[0] for problem in problems} == {"R-0001", "R-0002"}
    assert folder.records("a.jsonl") == records


def test_artifact_paths_follow_the_new_place(agent, folder):
    folder.ledger("old.jsonl", [analysis(relation="contrasts")], header(schema_version="0.5.2"))
    done = agent.call("import_ledger", source="old.jsonl", path="new/a.jsonl")
    assert done["steps"] == done["review"] == []
    assert folder.records("new/a.jsonl")[0]["analysis"]["report"]["path"] == "../results/fit.txt"


@pytest.mark.parametrize(
    ("text", "arguments", "reason"),
    [
        (dump("jsonl", [record()]), {"path": "old.jsonl"}, "already exists"),
        (dump("jsonl", [record()]), {"work": WORK}, "has a header"),
        (dump("jsonl", [record()]) + "{broken\n", {}, "line 3"),
        (dump("jsonl", [], header(schema_version="0.5.3")), {}, "newer or unknown"),
        (dump("jsonl", [], header(schema_version="0.0.1")), {}, "newer or unknown"),
        (dump("jsonl", [], header(work={"title": "A"})), {}, "header"),
    ],
    ids=["exists", "two works", "broken", "newer", "unknown", "bad header"],
)
def test_an_import_is_refused(agent, folder, text, arguments, reason):
    folder.write("old.jsonl", text)
    assert reason in agent.refusal("import_ledger", **{"source": "old.jsonl", "path": "a.jsonl", **arguments})
