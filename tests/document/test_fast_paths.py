"""Each fast path must agree with the library that decides, apart from the differences listed here."""

import json
import random

import jsonschema
import pytest

from ledger_lint.document import yaml_events, yaml_nodes
from ledger_lint.document.yaml_reader import parse_yaml
from ledger_lint.ledger import schema
from tests.document.samples import HANDWRITTEN_YAML, damaged, odd_value
from tests.support import corpus, dump, header, record


def verdicts():
    return [json.loads(line) for line in corpus("verdicts.jsonl").read_bytes().splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("version", ["0.4.0", "0.5.0"])
def test_schemas_agree_with_every_upstream_verdict_under_a_stock_validator(version):
    whole = schema.load(f"ledger-{version}")
    jsonschema.Draft202012Validator.check_schema(whole)
    parts = {"record": whole, "header": {"$defs": whole["$defs"], "$ref": "#/$defs/header"}}
    validators = {kind: jsonschema.Draft202012Validator(part) for kind, part in parts.items()}
    cases = [case for case in verdicts() if case["version"] == version]
    assert cases
    assert [
        one["change"] for one in cases if validators[one["kind"]].is_valid(one["value"]) != one["valid"]
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("version", ["0.4.0", "0.5.0"])
def test_shape_rules_agree_with_every_upstream_verdict(folder, version):
    cases = [case for case in verdicts() if (case["version"], case["kind"]) == (version, "record")]
    folder.ledger("a.ledger.jsonl", [case["value"] for case in cases], header(schema_version=version))
    findings = folder.lint("--select", "schema,missing-evidence,missing-reason,missing-identifier")[
        "findings"
    ]
    assert {one["line"] for one in findings} == {
        line for line, case in enumerate(cases, 2) if not case["valid"]
    }


def test_the_upstream_example_is_clean(folder):
    folder.write("example.yaml", corpus("upstream-example.yaml").read_bytes())
    report = folder.lint()
    assert (report["findings"], report["summary"]["records"]) == ([], 1)


def places(errors):
    return [(list(error.absolute_path), list(error.absolute_schema_path)) for error in errors]


@pytest.mark.slow
@pytest.mark.parametrize("version", ["0.4.0", "0.5.0"])
def test_jsonschema_rs_agrees_with_jsonschema(version):
    validator, chance, seen = schema.validator(version, "record"), random.Random(3), set()
    for _ in range(500):
        mutant = record()
        holder = chance.choice([mutant, mutant, mutant["locator"], mutant["anchor"], mutant["provenance"]])
        key = chance.choice([*holder, *schema.field_order(version)[:: 1 if holder is mutant else 9]])
        holder[key] = chance.choice([odd_value(chance), f"{holder.get(key)}\n", holder.get(key)])
        decided = not any(validator.decider(mutant))
        assert validator.fast_path(mutant) is decided, mutant
        assert places(validator.errors(mutant)) == places(validator.decider(mutant))
        seen.add(decided)
    assert seen == {True, False}


def test_listed_difference_which_characters_are_white_space():
    validator = schema.validator("0.4.0", "record")
    blanks = [chr(code) for code in range(0x10000) if chr(code).isspace() or code in (0x180E, 0x200B, 0xFEFF)]
    waved_through = {
        char
        for char in blanks
        if validator.fast_path(record(note=char)) and any(validator.decider(record(note=char)))
    }
    assert waved_through <= set("\x1c\x1d\x1e\x1f\x85")


def read_with(events, text, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(yaml_events, "fast_events", events)
        patch.setattr(yaml_events, "consume", lambda text, build: build(events(text)))
        try:
            parsed = parse_yaml(text)
            return None if parsed.faults else (parsed.value, parsed.ambiguous, spans(parsed.tree()))
        except Exception:
            return None


def spans(node):
    filled = [(one.start, spans(one.node)) for one in node.members if one.node.start < one.node.end]
    return filled if node.members else (node.style, node.start, node.end)


@pytest.mark.slow
def test_libyaml_agrees_with_ruamel_on_values_and_positions(monkeypatch):
    chance, compared = random.Random(4), 0
    clean = [*HANDWRITTEN_YAML.values(), dump("yaml", [record(quote="😀 é\nb")])]
    for text in clean + [damaged(chance, chance.choice(clean)) for _ in range(150)]:
        fast, decided = (
            read_with(events, text, monkeypatch)
            for events in (yaml_events.fast_events, yaml_events.deciding_events)
        )
        assert decided or text not in clean
        if fast and "\t" not in text:
            compared += 1
            assert fast == decided, text
    assert compared > 50


@pytest.mark.slow
def test_records_parsed_on_demand_stand_where_a_whole_parse_puts_them():
    chance, compared = random.Random(5), 0
    clean = [*HANDWRITTEN_YAML.values(), "- &a\n  b: [c: 1]\n  d:\n- *a\n- [e: 1, {f: *a}]\n- ? g\n"]
    for text in clean + [damaged(chance, chance.choice(clean)) for _ in range(400)]:
        if isinstance((parsed := parse_yaml(text)).value, dict | list):
            compared += 1
            assert spans(parsed.tree()) == spans(yaml_nodes.tree(text)), text
    assert compared > 100


def test_listed_difference_libyaml_accepts_a_tab_after_a_colon(monkeypatch):
    assert read_with(yaml_events.deciding_events, "a:\tb\n", monkeypatch) is None
    assert parse_yaml("a:\tb\n").value == {"a": "b"}


def test_ruamel_takes_over_where_libyaml_objects(monkeypatch):
    text = 'a: "\\ud83d\\ude00"\n'
    assert read_with(yaml_events.fast_events, text, monkeypatch) is None
    assert parse_yaml(text).value == {"a": "😀"}
