import json
import os
import stat

import pytest
import yaml

from ledger_lint.errors import Refused
from ledger_lint.ledger.hashes import quote_hash
from ledger_lint.project.options import Options
from ledger_lint.store.records.adding import add_records
from ledger_lint.store.records.queries import RecordFilter, find_records
from ledger_lint.store.records.updates import update_header, update_record, withdraw_records
from tests.support import AGENT, QUOTE, SIGNED, SUFFIXES, draft, dump, header, record, symlink

WRITES = {
    "add": lambda file, options: add_records(file, [draft()], AGENT, options),
    "update": lambda file, options: update_record(file, "R-0001", {"note": "Checked."}, SIGNED, options),
    "withdraw": lambda file, options: withdraw_records(file, ["R-0001"], "Cut.", options),
    "header": lambda file, options: update_header(file, {"notes": "Draft."}, options),
}


def refusal(file, write, *arguments):
    before = file.read_bytes()
    with pytest.raises(Refused) as caught:
        write(file, *arguments, Options())
    assert file.read_bytes() == before
    return str(caught.value)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"page": 3}, "`locator.page`"),
        ({"anchor": "words"}, "`exact`"),
        ({"doi": "doi:10.1234/a"}, "bare DOI"),
    ],
)
def test_a_refusal_says_how_to_mend_the_draft(folder, changes, advice):
    text = refusal(folder.ledger("a.jsonl", []), add_records, [draft(**changes)], AGENT)
    assert advice in text and "--fix" not in text


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_writes_keep_encoding_line_ends_mode_and_symlink(folder, suffix, codec, is_linked):
    target = folder.write(f"real/a.{suffix}", dump(suffix, [record(1)]).replace("\n", "\r\n").encode(codec))
    target.chmod(0o640)
    mode, link = stat.S_IMODE(target.stat().st_mode), target
    if is_linked:
        symlink(link := folder.path / f"link.{suffix}", target)
    for write in WRITES.values():
        write(link, Options())
    text = target.read_bytes().decode(codec)
    assert text.encode(codec) == target.read_bytes()
    assert text.count("\n") == text.count("\r\n")
    assert link.is_symlink() == is_linked
    assert stat.S_IMODE(target.stat().st_mode) == mode
    assert os.listdir(target.parent) == [target.name]
    assert folder.rules("real") == []
    assert len(find_records(link, RecordFilter(include_withdrawn=True), Options())) == 2


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (dump("json", [record(1, quote=None)], header(level="locator")), "locator export"),
        (dump("json", [record(1)], header(schema_version="0.9.0")), "newer"),
        (dump("json", [record(1)])[:-20], "does not parse"),
        ('{"name": "a package", "records": []}', "not an evidence ledger"),
    ],
    ids=["export", "future", "broken", "foreign"],
)
def test_files_that_no_write_touches(folder, write, content, reason):
    assert reason in refusal(folder.write("a.json", content), write)


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_an_old_fault_in_another_record_blocks_nothing(folder, write):
    write(folder.ledger("a.yaml", [record(1), record(2, doi=None)]), Options())
    assert folder.rules() == ["missing-identifier"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"id": "R-0002"}, "Leave out `id`"),
        ({"withdrawn": "No"}, "Leave out `withdrawn`"),
        ({"quote_hash": quote_hash("Other")}, "does not match"),
        ({"quote_hash": quote_hash(QUOTE), "quote": None}, "no `quote`"),
        ({"claim_id": "C-0001", "claim": "Another claim."}, "claim-conflict"),
        ({"quote_focus": "not in it"}, "quote-focus"),
        ({"derived_from": "R-0001"}, "derived_from"),
        ({"note": float("nan")}, "NaN"),
        ({"quote": "half \ud800 a pair"}, "surrogate"),
    ],
)
def test_drafts_that_are_refused(folder, changes, reason):
    assert reason in refusal(folder.ledger("a.jsonl", [record(1)]), add_records, [draft(**changes)], AGENT)


def test_ids_follow_the_highest_even_if_it_is_withdrawn(folder):
    file = folder.ledger("a.jsonl", [record(9999, withdrawn="Cut."), record(3)])
    added = add_records(file, [draft(), draft(claim_id="C-20000")], AGENT, Options()).records
    assert [(one["id"], one["claim_id"]) for one in added] == [("R-10000", "C-20001"), ("R-10001", "C-20000")]


def test_a_legacy_hash_stays_legacy(folder):
    file = folder.ledger("a.jsonl", [])
    add_records(file, [draft(quote_hash=quote_hash(QUOTE, "1"))], AGENT, Options())
    assert update_record(file, "R-0001", {"quote": "New"}, SIGNED, Options()).records[0][
        "quote_hash"
    ] == quote_hash("New", "1")


def test_claim_and_importance_spread_but_not_to_a_claim_that_a_record_joins(folder):
    file = folder.ledger("a.yaml", [record(1), record(2, claim_id="C-0001"), record(3)])
    update_record(file, "R-0002", {"claim": "New.", "importance": "critical"}, SIGNED, Options())
    assert [one.get("importance") for one in folder.records("a.yaml")] == ["critical", "critical", None]
    assert "claim-conflict" in refusal(
        file, update_record, "R-0003", {"claim_id": "C-0001", "claim": "Mine."}, SIGNED
    )


def test_a_dotted_key_changes_one_part_and_null_removes(folder):
    file = folder.ledger("a.json", [record(1, note="Old.")])
    update_record(file, "R-0001", {"locator.section": "2.1", "note": None, "isbn": None}, SIGNED, Options())
    assert folder.records("a.json") == [record(1, locator={"page": 4, "section": "2.1"})]


@pytest.mark.parametrize(
    ("id", "changes", "reason"),
    [
        ("R-0001", {"quote_hash": None}, "cannot be changed"),
        ("R-0001", {"provenance.by": "Someone"}, "cannot be changed"),
        ("R-0001", {"quote": None}, "missing-evidence"),
        ("R-0001", {"ntoe": None}, "`note`"),
        ("R-0002", {"note": "Late."}, "is withdrawn"),
        ("R-0007", {"note": "None."}, "no record"),
    ],
)
def test_updates_that_are_refused(folder, id, changes, reason):
    file = folder.ledger("a.jsonl", [record(1), record(2, withdrawn="Cut.")])
    assert reason in refusal(file, update_record, id, changes, SIGNED)


def test_a_withdrawal_needs_a_reason(folder):
    assert "reason" in refusal(folder.ledger("a.jsonl", [record(1)]), withdraw_records, ["R-0001"], " ")


def test_a_header_cannot_turn_a_ledger_into_an_export(folder):
    assert "export" in refusal(folder.ledger("a.jsonl", [record(1)]), update_header, {"level": "masked"})


def test_json_lines_gain_a_header(folder):
    file = folder.ledger("a.jsonl", [record(1)], head=False)
    before = folder.read("a.jsonl")
    update_header(file, {"work.title": "Orchids", "work.type": "manuscript"}, Options())
    assert folder.read("a.jsonl") == json.dumps({"ledger": header()}) + "\n" + before


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "top", "body"),
    [
        ("a.json", "", dump("json", [record(1), record(2)], False)),
        ("a.yaml", "# Mine\n---\n", dump("yaml", [record(1), record(2)], False) + "# Later\n"),
        ("a.yaml", "", f"  - {json.dumps(record(1))}  # first\n  - {json.dumps(record(2))}"),
        ("a.yaml", "# Mine\n", dump("json", [record(1), record(2)], False)),
    ],
    ids=["json", "yaml", "indented yaml", "yaml in brackets"],
)
def test_a_bare_list_gains_a_header_and_keeps_its_text(folder, name, top, body, end):
    top, body = top.replace("\n", end), body.replace("\n", end)
    update_header(folder.write(name, top + body), header(), Options())
    assert folder.read(name).startswith(top) and body.rstrip() in folder.read(name)
    assert yaml.safe_load(folder.read(name)) == {"ledger": header(), "records": [record(1), record(2)]}


@pytest.mark.parametrize(
    ("search", "numbers"),
    [
        (RecordFilter(), [1, 2]),
        (RecordFilter(include_withdrawn=True), [1, 2, 3]),
        (RecordFilter(text="STRASSE"), [2]),
        (RecordFilter(text="strasse", key="orchids2020"), []),
        (RecordFilter(claim_id="C-0001"), [1]),
        (RecordFilter(missing_evidence=True), [2]),
    ],
)
def test_filters_combine(folder, search, numbers):
    second = record(2, claim="Die Straße.", key="b", quote=None)
    file = folder.ledger("a.jsonl", [record(1), second, record(3, withdrawn="Cut.")])
    assert [one.id for one in find_records(file, search, Options())] == [
        f"R-{number:04}" for number in numbers
    ]
