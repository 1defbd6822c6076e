import copy
import random
from pathlib import Path

import pytest
import yaml

from ledger_lint.document.model import parse_bytes
from ledger_lint.document.splice import rewrite
from ledger_lint.document.values import same, with_values
from ledger_lint.errors import Refused
from tests.document.samples import SAMPLES, odd_value


def parse(name, text):
    document = parse_bytes(Path(name), text.encode())
    assert not document.faults
    return document


def containers(value, path=()):
    if isinstance(value, dict | list):
        yield path, value
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from containers(child, (*path, key))


def places(node):
    return node.style, node.start, node.end, [(*member[:3], places(member.node)) for member in node.members]


def edit_at_random(chance, value):
    """Change `value` in place; return the container's path, and the key if one value was replaced."""
    path, holder = chance.choice(list(containers(value)))
    keys = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
    action = chance.choice(["add", "replace", "remove"] if len(keys) > (not path) else ["add"])
    new = (
        {"id": f"R-{chance.randrange(10, 9999):04}", "x": odd_value(chance)}
        if not path
        else odd_value(chance)
    )
    if action == "add" and isinstance(holder, list):
        holder.insert(chance.randint(0, len(holder)), new)
    elif action == "add":
        pairs = list(holder.items())
        pairs.insert(chance.randint(0, len(pairs)), (f"new{chance.randrange(10**6)}", new))
        holder.clear()
        holder.update(pairs)
    elif action == "remove":
        del holder[chance.choice(keys)]
    else:
        holder[key := chance.choice(keys)] = new
        return (*path, key)
    return path


def check_random_edits(chance, name, newline):
    document = parse(name, SAMPLES[name].replace("\n", newline))
    for _ in range(3):
        value = copy.deepcopy(document.value)
        paths = [edit_at_random(chance, value) for _ in range(chance.choice([1, 1, 4]))]
        result = rewrite(document, value)
        afresh = parse(name, result.text)
        assert same(result.value, value) and same(afresh.value, value)
        assert (places(result.root), result.ambiguous) == (places(afresh.root), afresh.ambiguous)
        if len(paths) == 1 and paths[0]:
            member = document.find(paths[0])[0]
            rest = document.text[member.node.end :]
            assert result.text.startswith(document.text[: member.start])
            assert result.text.endswith(
                rest[rest.find(newline) :]
                if newline in rest and "yaml" in name
                else rest * ("yaml" not in name)
            )
        if newline in document.text and newline == "\r\n":
            assert "\n" not in result.text.replace("\r\n", "")
        if "yaml" in name and "\u2028" not in document.text:
            assert yaml.safe_load(result.text) == value
        document = result


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_random_edit_changes_only_its_own_bytes(name, newline):
    for seed in range(25):
        check_random_edits(random.Random(seed), name, newline)


@pytest.mark.parametrize(
    ("name", "before", "path", "value", "after"),
    [
        ("a.yaml", "a: 'x'  # why\nb: 1\n", ("a",), "it's", "a: 'it''s'  # why\nb: 1\n"),
        ("a.yaml", "a: x\n", ("a",), "no", 'a: "no"\n'),
        ("a.yaml", "a: >\n  x\n  y\n\n# next\nb: 1\n", ("a",), "z", 'a: "z"\n\n# next\nb: 1\n'),
        ("a.yaml", "a: >  # why\n  x\nb: 1\n", ("a",), "z", 'a: "z"  # why\nb: 1\n'),
        ("a.yaml", "a: 1  # one\n# end", ("b",), True, "a: 1  # one\nb: true\n# end"),
        ("a.yaml", "a: |\n  x", ("b",), 1, "a: |-\n  x\nb: 1"),
        ("a.yaml", "a: |+\n  x\n\n", ("b",), 1, "a: |+\n  x\n\nb: 1\n"),
        ("a.yaml", "a: []  # none\n", ("a",), [{"b": 1}], "a:  # none\n  - b: 1\n"),
        ("a.yaml", "a: &p {b: 1}\nc: *p\n", ("c", "b"), 2, "a: &p {b: 1}\nc:\n  b: 2\n"),
        (
            "a.yaml",
            "a: &p {b: 1}\nc:\n  <<: *p\n  d: 1\n",
            ("c", "b"),
            2,
            "a: &p {b: 1}\nc:\n  <<: *p\n  d: 1\n  b: 2\n",
        ),
        (
            "a.yaml",
            "- a: 1\n\n- a: {b: 'x'}\n",
            (),
            [{"a": 1}, {"a": {"b": "x"}}, {"a": {"b": "y"}}],
            "- a: 1\n\n- a: {b: 'x'}\n\n- a: {b: 'y'}\n",
        ),
        ("a.json", '{"a":"\\u00e9"}', ("b",), "ü", '{"a":"\\u00e9","b":"\\u00fc"}'),
        ("a.json", '{\n\t"a": []\n}', ("a",), [{"b": 1}], '{\n\t"a": [\n\t\t{\n\t\t\t"b": 1\n\t\t}\n\t]\n}'),
        ("a.jsonl", '{"a": 1}', (), [{"a": 1}, {"a": 2}], '{"a": 1}\n{"a": 2}'),
    ],
)
def test_edits_follow_the_file(name, before, path, value, after):
    document = parse(name, before)
    assert rewrite(document, with_values(document.value, [(path, value)])).text == after


def test_an_edit_that_an_alias_would_spread_is_refused():
    document = parse("a.yaml", "a: &p {b: 1}\nc: *p\n")
    with pytest.raises(Refused, match="alias"):
        rewrite(document, with_values(document.value, [(("a", "b"), 2)]))


@pytest.mark.parametrize("value", [float("nan"), "\ud800", {1, 2}])
def test_values_that_are_not_json_are_refused(value):
    with pytest.raises(Refused, match="not JSON"):
        rewrite(parse("a.json", '{"a": 1}'), {"a": value})


def appended(text):
    document = parse("a.yaml", text)
    return document, rewrite(document, [*document.value, {"id": "c"}])


def test_yaml_records_before_an_edit_are_not_parsed_again():
    before, after = appended("- id: a\n- id: b\n")
    assert after.value[0] is before.value[0]
    assert after.value == [{"id": "a"}, {"id": "b"}, {"id": "c"}]


def test_an_earlier_record_keeps_its_anchors_and_doubtful_values():
    assert appended("- id: &name a\n- id: *name\n")[1].value == [{"id": "a"}, {"id": "a"}, {"id": "c"}]
    assert appended("- id: no\n- id: b\n")[1].ambiguous == ((0, "id"),)
