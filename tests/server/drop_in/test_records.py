import json

import pytest

from ledger_lint import __version__, quote_hash
from tests.support import AGENT, SUFFIXES, analysis, draft, header, record

WORK = {"title": "Orchids", "type": "manuscript"}
NEWEST = header(schema_version="0.5.2")


def analysis_draft(**changes):
    return analysis(id=None, claim_id=None, quote_hash=None, provenance=None, **changes)


@pytest.mark.slow
def test_schema_info_is_bare(agent):
    info = agent.agent.ask("call_tool", "schema_info", {}).structured_content
    assert info == {"server_version": __version__, "schema_version": "0.4.0"}


@pytest.mark.parametrize("version", ["0.4.0", "0.5.0", "0.5.1", "0.5.2"])
def test_a_ledger_of_each_version_is_created_and_kept(agent, version):
    def call(tool, **arguments):
        return agent.call(tool, path="a.jsonl", **arguments)

    assert call("create_ledger", work=WORK, schema_version=version)["schema_version"] == version
    added = call("add_record", record=draft(evidence_type="reference"), provenance=AGENT, related=None)
    assert call("get_record", id="R-0001") == added
    assert call("find_records", key="orchids2020") == [added]
    assert agent.call("validate_record", record=added) == call("validate_ledger", related=[]) == []
    assert call("update_record", id="R-0001", changes={"note": "Seen."}, related=[])["note"] == "Seen."
    assert call("withdraw_record", id="R-0001", reason="Cut.")["withdrawn"] == "Cut."
    assert call("find_records") == []


@pytest.mark.parametrize(
    ("tool", "arguments", "reason"),
    [
        ("create_ledger", {"work": WORK}, "already exists"),
        ("add_record", {"record": draft(quote=None), "provenance": AGENT}, "`quote`"),
        ("add_record", {"record": draft(claim_id="C-0001", claim="Else."), "provenance": AGENT}, "claim"),
        ("add_record", {"record": draft(), "provenance": AGENT, "related": ["gone.jsonl"]}, "no such file"),
        ("update_record", {"id": "R-0001", "changes": {"id": "R-0009"}}, "cannot be changed"),
        ("update_record", {"id": "R-0002", "changes": {"note": "A."}}, "withdrawn"),
        ("withdraw_record", {"id": "R-0002", "reason": "Again."}, "already withdrawn"),
        ("get_record", {"id": "R-0009"}, "no record R-0009"),
        ("find_records", {"limit": 0}, "`limit`"),
        ("validate_ledger", {"related": ["gone.jsonl"]}, "no such file"),
        ("export_ledger", {"out": "a.jsonl"}, "a.jsonl"),
        ("summarize_ledger", {"out": "a.html", "level": "all"}, "`level`"),
    ],
)
def test_refusals_name_their_cause_and_change_nothing(agent, folder, tool, arguments, reason):
    folder.ledger("a.jsonl", [record(1), record(2, withdrawn="Cut.")])
    assert reason in agent.refusal(tool, path="a.jsonl", **arguments)


def test_the_first_analysis_raises_the_version_and_says_so(agent, folder):
    folder.ledger("a.jsonl", [record(1)])
    agent.call("add_record", path="a.jsonl", record=analysis_draft(), provenance=AGENT)
    assert "from format 0.4.0 to 0.5.0" in agent.agent.warnings[0]
    assert json.loads(folder.read("a.jsonl").splitlines()[0])["ledger"]["schema_version"] == "0.5.0"
    assert folder.records("a.jsonl")[0] == record(1)
    agent.call("add_record", path="a.jsonl", record=analysis_draft(), provenance=AGENT)
    assert "format" not in "".join(agent.agent.warnings)


def test_the_version_stays_if_a_record_would_become_invalid(agent, folder):
    folder.ledger("a.jsonl", [record(1), record(2, evidence_kind="literature")])
    refusal = agent.refusal("add_record", path="a.jsonl", record=analysis_draft(), provenance=AGENT)
    assert "not valid: R-0002." in refusal and "import_ledger" in refusal


def test_related_ledgers_share_ids_claims_and_dependencies(agent, folder):
    folder.ledger("a.jsonl", [record(1)], NEWEST)
    folder.ledger("other/b.yaml", [record(7, claim="Fences delay it.", importance="critical")])
    related = ["other/b.yaml", "other/../other/b.yaml", "a.jsonl"]
    arguments = {"path": "a.jsonl", "provenance": AGENT, "related": related}
    added = agent.call("add_record", record=analysis_draft(derived_from=["R-0007"]), **arguments)
    assert (added["id"], added["claim_id"]) == ("R-0008", "C-0008")
    assert "b.yaml" in agent.refusal("add_record", record=draft(claim_id="C-0007"), **arguments)
    assert "derived" in agent.refusal(
        "add_record", record=analysis_draft(derived_from=["R-0070"]), **arguments
    )

    agent.call(
        "add_record",
        record=draft(claim_id="C-0007", claim="Fences delay it.", importance="critical"),
        **arguments,
    )
    agent.call("update_record", path="a.jsonl", id="R-0009", changes={"claim": "Later."}, related=related)
    assert folder.records("other/b.yaml")[0]["claim"] == "Later."
    assert agent.call("validate_ledger", path="a.jsonl", related=related) == []


def test_validation_names_what_related_ledgers_disagree_on(agent, folder):
    folder.ledger("a.jsonl", [record(1), record(2)], NEWEST)
    other = folder.ledger("b.jsonl", [record(1), record(3, claim_id="C-0002", claim="Another.")])
    assert agent.call("validate_ledger", path="a.jsonl") == []
    assert agent.call("validate_ledger", path="a.jsonl", related=["b.jsonl"]) == [
        f"R-0001: This id is also used in {other}.",
        f"C-0002: `claim` differs from that of the same claim in {other}.",
    ]
    more = {"record": analysis_draft(derived_from=["R-0001"]), "provenance": AGENT, "related": ["b.jsonl"]}
    assert "use an id twice: R-0001" in agent.refusal("add_record", path="a.jsonl", **more)


def test_updates_apply_in_order_and_return_final_states(agent, folder):
    folder.ledger("a.jsonl", [record(1), record(2)])
    changes = [("R-0001", {"note": "First."}), ("R-0002", {"quote": "New"}), ("R-0001", {"note": "Last."})]
    done = agent.call(
        "update_records", path="a.jsonl", updates=[{"id": id, "changes": own} for id, own in changes]
    )
    assert [(one["id"], one.get("note")) for one in done] == [
        ("R-0001", "Last."),
        ("R-0002", None),
        ("R-0001", "Last."),
    ]
    assert folder.records("a.jsonl") == done[:2]
    assert done[1]["quote_hash"] == quote_hash("New")


def test_every_refused_update_is_listed(agent, folder):
    folder.ledger("a.jsonl", [record(1), record(2)])
    changes = [
        ("R-0001", {"note": "Fine."}),
        ("R-0009", {}),
        ("R-0002", {"relation": "loves"}),
        ("R-0001", {"id": "R-0005"}),
    ]
    refusal = agent.refusal(
        "update_records", path="a.jsonl", updates=[{"id": id, "changes": own} for id, own in changes]
    )
    listed = [line.lstrip("- ").partition(":")[0] for line in refusal.splitlines()[1:]]
    assert sorted(listed) == ["updates[1] (R-0009)", "updates[2] (R-0002)", "updates[3] (R-0001)"]
    assert "updates[0] (R-0001)" in agent.refusal(
        "update_records", path="a.jsonl", updates=[{"id": "R-0001"}]
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_records_move_whole_down_to_the_last(agent, folder, suffix):
    source, target = f"a.{suffix}", f"part/b.{suffix}"
    records = [record(1), record(2, withdrawn="Cut."), analysis(3)]
    folder.ledger(source, records, NEWEST)
    folder.ledger(target, [])
    moved = [
        agent.call("move_record", path=source, id=id, to=target) for id in ("R-0002", "R-0001", "R-0003")
    ]
    assert moved[:2] == [records[1], records[0]]
    assert moved[2]["analysis"]["report"]["path"] == "../results/fit.txt"
    assert (folder.records(source), folder.records(target)) == ([], moved)
    assert agent.call("validate_ledger", path=source) == agent.call("validate_ledger", path=target) == []


@pytest.mark.parametrize(
    ("id", "to", "reason"),
    [
        ("R-0001", "sub/../a.jsonl", "in already"),
        ("R-0009", "b.jsonl", "no record R-0009"),
        ("R-0004", "b.jsonl", "has a record R-0004 already"),
        ("R-0005", "b.jsonl", "claim-conflict"),
        ("R-0001", "b.jsonl", "ties it to R-0002"),
        ("R-0002", "b.jsonl", "ties it to R-0001"),
        ("R-0005", "gone.jsonl", "no such file"),
    ],
)
def test_a_move_is_refused(agent, folder, id, to, reason):
    folder.ledger("a.jsonl", [record(1), analysis(2, ["R-0001"]), record(4), record(5)], NEWEST)
    folder.ledger("b.jsonl", [record(4), record(6, claim_id="C-0005", claim="Another.")], NEWEST)
    assert reason in agent.refusal("move_record", path="a.jsonl", id=id, to=to)


def test_a_dependency_may_cross_between_related_ledgers(agent, folder):
    folder.ledger("a.jsonl", [record(1), analysis(2, ["R-0001"])], NEWEST)
    folder.ledger("b.jsonl", [])
    agent.call("move_record", path="a.jsonl", id="R-0001", to="b.jsonl", related=["a.jsonl", "b.jsonl"])
    assert "derived-from" not in folder.rules()
    agent.call("export_ledger", path="a.jsonl", out="public.jsonl", level="locator")
    assert "R-0002 builds on R-0001" in agent.agent.warnings[0]


def test_an_export_does_not_strand_a_dependency(agent, folder):
    folder.ledger("a.jsonl", [record(1, withdrawn="Cut."), analysis(2, ["R-0001"])], NEWEST)
    assert "include_withdrawn" in agent.refusal("export_ledger", path="a.jsonl", out="b.jsonl")
    assert agent.call("export_ledger", path="a.jsonl", out="b.jsonl", include_withdrawn=True)["records"] == 2


def test_a_moved_records_ids_are_not_given_again(agent, folder):
    folder.ledger("a.jsonl", [record(1), record(2), record(3)])
    folder.ledger("b.jsonl", [])
    agent.call("move_record", path="a.jsonl", id="R-0002", to="b.jsonl")
    assert agent.agent.warnings == []
    agent.call("move_record", path="a.jsonl", id="R-0003", to="b.jsonl")
    added = agent.call("add_record", path="a.jsonl", record=draft(), provenance=AGENT)
    assert (added["id"], added["claim_id"]) == ("R-0004", "C-0004")


def test_an_id_that_an_analysis_builds_on_is_not_given_again(agent, folder):
    folder.ledger("a.jsonl", [analysis(1, ["R-0002"])], NEWEST)
    folder.ledger("b.jsonl", [record(2)])
    assert agent.call("add_record", path="a.jsonl", record=draft(), provenance=AGENT)["id"] == "R-0003"


@pytest.mark.slow
def test_an_export_is_replaced_only_by_force_and_at_its_own_level(agent, folder):
    files = {"path": "a.jsonl", "out": "public.jsonl"}
    folder.ledger("a.jsonl", [record(1)])
    agent.call("export_ledger", **files, level="locator")
    folder.ledger("a.jsonl", [record(1), record(2)])
    assert "with `force`" in agent.refusal("export_ledger", **files, level="locator")
    assert "its level, `locator`" in agent.refusal("export_ledger", **files, force=True)
    assert agent.call("export_ledger", **files, level="locator", force=True)["records"] == 2
