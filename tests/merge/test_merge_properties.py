"""Random edits on two branches. A record's `note` and a claim's first word say which it truly is."""

import random

import pytest

from tests.checks.history.helpers import choose, diverge, drive, evidence, found
from tests.fuzzing import BUDGET
from tests.support import SUFFIXES, dump, header

HEAD = header(schema_version="0.5.0")
REPORT = {"url": "https://example.org/report", "sha256": "0" * 64, "locator": "Table 1"}


def add(chance, records, name):
    """A record on one of few sources, for an old claim or a new one."""
    last_claim = max((int(one["claim_id"][2:]) for one in records), default=0)
    fields = {"claim_id": f"C-{last_claim + 1:04}", "claim": f"{name} holds."}
    if records and chance.random() < 0.4:
        sibling = chance.choice(records)
        fields = {key: sibling[key] for key in ("claim_id", "claim", "anchor")}
    if records and chance.random() < 0.3:
        fields |= {"evidence_type": "analysis_output", "analysis": {"report": REPORT}, "locator": None}
        fields["derived_from"] = [chance.choice(records)["id"]]
    source = f"s{chance.randrange(3)}"
    return [
        *records,
        evidence(len(records) + 1, name, note=name, key=source, doi=f"10.1234/{source}", **fields),
    ]


def edit(chance, records, name):
    target = chance.choice(records)
    if chance.random() < 0.2:
        claim = f"{target['claim'].split()[0]} holds, says {name}."
        return [{**one, "claim": claim} if one["claim_id"] == target["claim_id"] else one for one in records]
    quote = {key: evidence(1, name)[key] for key in ("quote", "quote_hash")}
    change = chance.choice(
        [quote, {"justification": f"By {name}."}, {"withdrawn": name}, {"relation": "contrasts"}]
    )
    return [{**one, **change} if one is target else one for one in records]


def branches(seed):
    chance, base = random.Random(seed), []
    for step in range(chance.randint(1, 6)):
        base = add(chance, base, f"base{step}")
    sides = []
    for side in ("ours", "theirs"):
        records = base
        for step in range(chance.randint(1, 6)):
            records = chance.choice([add, edit])(chance, records, f"{side}{step}")
        sides.append(records)
    return base, *sides


def by_name(records):
    """Each record with names for its numbers."""
    names = {one["id"]: one["note"] for one in records}
    plain = ({**one, "derived_from": [names[id] for id in one.get("derived_from", [])]} for one in records)
    return {one["note"]: {key: one[key] for key in one if key not in ("id", "claim_id")} for one in plain}


def check(project, name, status, base, ours, theirs):
    marked = project.read(name)
    assert ("<<<<<<<" in marked) == bool(status)
    old, sides = by_name(base), [by_name(ours), by_name(theirs)]
    edits = [
        {
            (note, key): value
            for note, one in side.items()
            for key, value in one.items()
            if old.get(note, {}).get(key) != value
        }
        for side in sides
    ]
    clashes = {place for place in edits[0].keys() & edits[1].keys() if edits[0][place] != edits[1][place]}
    reworded = any(key == "claim" and note in old for side in edits for note, key in side)
    assert bool(status) == bool(clashes) or (status and reworded)
    for side in ("ours", "theirs")[: 1 + status]:
        project.write(name, choose(marked, side))
        records = project.records(name)
        assert sorted(one["note"] for one in records) == sorted({*sides[0], *sides[1]})
        claims = {(one["claim_id"], one["claim"].split()[0]) for one in records}
        assert len(claims) == len(dict(claims)) == len({claim for _, claim in claims})
        assert {one["note"]: one["id"] for one in ours}.items() <= {
            one["note"]: one["id"] for one in records
        }.items()
        merged = by_name(records)
        for (note, key), value in (edits[0] | edits[1]).items():
            assert merged[note][key] == value or (note, key) in clashes or (status and key == "claim")
        assert [one for one in project.lint()["findings"] if one["severity"] == "error"] == []


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 40 + BUDGET), marks=pytest.mark.fuzz)])
def test_no_record_is_lost_no_claims_fuse_and_the_result_lints(folder, seeds):
    for seed in seeds:
        name, versions = f"evidence.{SUFFIXES[seed % 3]}", branches(seed)
        print(seed)
        check(folder, name, drive(folder, *versions, name, HEAD).status, *versions)
        (folder.path / name).unlink()


@pytest.mark.parametrize("seed", range(2000, 2003))
def test_the_same_holds_between_real_branches(repo, seed):
    name, versions = f"evidence.{SUFFIXES[seed % 3]}", branches(seed)
    diverge(repo, *versions, name, HEAD)
    repo.run("merge", "--install")
    check(repo, name, repo.git("merge", "--no-commit", "side", check=False).returncode, *versions)
    assert [one for one in found(repo) if one[0] == "record-deleted"] == []


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(45), pytest.param(range(45, 45 + BUDGET), marks=pytest.mark.fuzz)])
def test_a_damaged_side_never_costs_the_other_its_records(folder, seeds):
    for seed in seeds:
        chance, suffix = random.Random(seed), SUFFIXES[seed % 3]
        versions = branches(seed)
        texts = [dump(suffix, records, HEAD) for records in versions]
        damaged = chance.randrange(3)
        at = chance.randrange(len(texts[damaged]))
        junk = chance.choice(["", "\n", '"', "#", " # ", "[]", "null", "}", "- ", "\0", "é"])
        texts[damaged] = texts[damaged][:at] + junk + texts[damaged][at + chance.choice([0, 1, 9]) :]
        print(seed)
        assert drive(folder, *texts, f"evidence.{suffix}").status in (0, 1)
        added = [one["note"] for side in {1, 2} - {damaged} for one in versions[side][len(versions[0]) :]]
        assert all(note in folder.read(f"evidence.{suffix}") for note in added)
