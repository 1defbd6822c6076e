import json
import random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.ledger import schema
from ledger_lint.ledger.evidence import content_hash, validator
from tests.ai_evidence.objects import (
    HASH,
    changed,
    digest,
    evidence,
    key,
    not_checked,
    save,
    selecting,
    signed,
    trust,
)
from tests.fuzzing import briefly
from tests.support import QUOTE, record

WRONG = digest("something else")
TWO = [evidence(1), evidence(2)]
LAYOUTS = {
    "one object": ("a.json", json.dumps(evidence()), 1),
    "a list": ("a.json", json.dumps(TWO), 2),
    "lines": ("a.jsonl", "\r\n\r\n".join(map(json.dumps, TWO)), 2),
    "embedded": ("a.json", json.dumps({"turns": [{"cites": TWO[:1]}, {"deep": {"one": TWO[1]}}]}), 2),
    "embedded in lines": ("a.ndjson", '{"turn": 1}\n' + json.dumps({"records": TWO}), 2),
    "after a long answer": ("a.json", json.dumps({"answer": "word " * 100_000, "evidence": TWO}), 2),
    "UTF-16": ("ré sumé.json", json.dumps(TWO).encode("utf-16"), 2),
    "byte order mark": ("a.json", "\ufeff" + json.dumps(TWO), 2),
    "YAML": ("a.yaml", yaml.safe_dump(TWO), 2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_objects_are_found_in_every_layout(folder, layout):
    name, content, number = LAYOUTS[layout]
    folder.write(name, content)
    report = folder.lint()
    assert (report["findings"], report["summary"]["records"]) == ([], number)
    assert report["summary"]["conformance"] == {name: 1}


@pytest.mark.parametrize(
    "value",
    [
        {"evidence_version": "0.1", "artifacts": []},
        {"evidence_version": "2", "claim_text": "An insurance claim", "evidence_id": "e1"},
        {"text": "Objects have evidence_version, claim_text and synthesis_role."},
        {"required": ["evidence_version", "claim_text", "synthesis_role"]},
        schema.load("ai-evidence-0.1"),
    ],
)
def test_other_files_are_left_alone(folder, value):
    save(folder, value)
    assert folder.lint()["summary"]["ledgers"] == 0


def test_an_object_without_a_role_is_faulted_beside_others_or_when_named(folder):
    save(folder, [evidence(1), evidence(2, synthesis_role=None)])
    save(folder, evidence(synthesis_role=None), "lone.json")
    for path in ("answer.json", "lone.json"):
        assert [one["field"] for one in folder.lint(path)["findings"]] == ["synthesis_role"]


@pytest.mark.parametrize(
    ("name", "text", "rules"),
    [
        ("a.json", json.dumps(evidence())[:-40], ["syntax"]),
        ("a.json", f"<<<<<<< ours\n{json.dumps(evidence())}\n=======\n>>>>>>> theirs\n", ["merge-conflict"]),
        ("a.jsonl", '{"cut\n' + json.dumps(evidence(**{HASH: WRONG})), ["syntax", "hash-mismatch"]),
        ("a.json", json.dumps(evidence()).replace('"rank": 1', '"rank": 1, "rank": 2'), ["duplicate-key"]),
    ],
)
def test_a_broken_file_is_still_found(folder, name, text, rules):
    folder.write(name, text)
    assert folder.rules() == rules
    assert folder.lint()["summary"]["conformance"] == {name: 0}


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("evidence_version", "0.2", '"0.1"'),
        ("evidence_version", 0.1, "quotation marks"),
        ("claim_text", "", "empty"),
        ("source__uri", "example.org/page", "whole URI"),
        ("source__uri", "https://example.org/a page", "percent-encoded"),
        ("source__uri", "https://example.org/\n", "whole URI"),
        ("source__fetched_at", "2026-01-31", "its zone"),
        ("source__fetched_at", "2026-01-31T09:30:00", "its zone"),
        ("source__published_at", "2026-02-30T09:30:00Z", "real date"),
        ("span__selector_value", None, "1024-2048"),
        ("span__selector_type", "line-range", "Did you mean `line_range`?"),
        ("retrieval__confidence", 1.5, "at most 1"),
        ("retrieval__rank", 0, "at least 1"),
        (HASH, WRONG.upper(), "lower-case"),
        ("verification__signing_key_uri", "my key", "whole URI"),
        ("synthesis_role", "supports", "Did you mean `supporting`?"),
        ("score", 3, "`notes`"),
    ],
)
def test_one_mistake_gives_one_schema_finding(folder, name, value, advice):
    save(folder, {"evidence": [evidence(**{name: value})]})
    (finding,) = folder.lint()["findings"]
    field = name.replace("__", ".")
    assert (finding["rule"], finding["record"], finding["field"]) == ("schema", "ev-1", field)
    assert advice in finding["message"] + finding["help"]
    line = folder.read("answer.json").splitlines()[finding["line"] - 1]
    assert f'"{field.split(".")[0 if value is None else -1]}"' in line


@pytest.mark.parametrize(
    "changes",
    [
        {"source__uri": "urn:isbn:9780306406157"},
        {"source__uri": "kb://graph/node/7?x=1#y"},
        {"source__fetched_at": "2024-02-29t09:30:00.123456789+05:30"},
        {"span__selector_type": "none", "span__selector_value": None},
        {"retrieval__confidence": 1, "notes": ""},
    ],
)
def test_unusual_but_valid_objects_pass(folder, changes):
    save(folder, evidence(**changes))
    assert folder.rules() == []


def test_duplicate_ids(folder):
    save(folder, {"a": [evidence()], "b": [evidence()]})
    assert folder.rules() == ["duplicate-id"]


def test_the_hash_ignores_line_ends_and_one_final_newline_only():
    assert content_hash("a\r\nb\rc\r\n") == digest("a\nb\nc")
    assert content_hash(" é \n\n") == digest(" é \n")


def test_a_hash_without_text_is_not_checked(folder):
    save(folder, evidence(span__exact_text=None))
    report = folder.lint()
    assert not report["findings"]
    assert not_checked(report, "hash-mismatch")


def test_fix_hashes_changes_only_the_hash(folder):
    save(folder, {"answer": "Yes.", "evidence": [evidence(**{HASH: WRONG})]})
    before = "\ufeff" + folder.read("answer.json").replace("\n", "\r\n")
    folder.write("answer.json", before)
    assert folder.rules("--fix") == ["hash-mismatch"]
    assert folder.rules("--fix-hashes") == []
    assert folder.read("answer.json") == before.replace(WRONG, digest(QUOTE))


@pytest.mark.parametrize("missing", [HASH, "verification"])
def test_fix_adds_a_missing_hash(folder, missing):
    save(folder, evidence(**{missing: None}))
    assert folder.rules("--fix") == []
    assert json.loads(folder.read("answer.json")) == evidence()


@pytest.mark.parametrize("stored", [WRONG, "sha256:abc"])
def test_a_signed_object_is_not_fixed_and_says_why(folder, stored):
    kept = signed(evidence(1, **{HASH: stored}))
    save(folder, [kept, evidence(2, **{HASH: WRONG})])
    (finding,) = folder.lint("--fix-hashes")["findings"]
    assert "break the signature" in finding["help"]
    assert not finding["fixable"]
    assert json.loads(folder.read("answer.json")) == [kept, evidence(2)]


def test_a_public_file_holds_no_source_text(folder):
    quoting = selecting("text_quote", QUOTE, span__surrounding_context=f"So. {QUOTE}.")
    save(folder, [quoting, evidence(2, span__exact_text=None)])
    assert folder.rules() == []
    folder.write("ledger-lint.toml", 'public = ["answer.json"]')
    assert [(one["rule"], one["field"]) for one in folder.lint()["findings"]] == [
        ("public-quote", f"span.{field}") for field in ("selector_value", "exact_text", "surrounding_context")
    ]


def test_a_public_file_does_not_repeat_a_quote_in_its_notes(folder):
    save(folder, evidence(span__exact_text=None, notes=QUOTE))
    assert folder.rules("--public") == ["copied-source-text"]
    save(folder, evidence(span__exact_text=None, notes=f"See {QUOTE[:40]}", claim_text=QUOTE))
    assert folder.rules("--public") == []
    folder.ledger("private.jsonl", [record()])
    assert folder.rules("--public", "answer.json") == ["copied-source-text"]


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif", "gitlab"])
def test_source_text_is_never_printed(folder, format):
    secret = "ZEBRA words of the source that stay private"
    base = selecting("text_quote", secret, secret, span__surrounding_context=secret)
    objects = [
        changed(base, evidence_id=secret, **{HASH: WRONG}),
        changed(base, span__exact_text=[secret], **{secret: 1}),
        changed(signed(base), notes=secret),
    ]
    save(folder, {secret: objects})
    trust(folder, key("ES256"))
    folder.write("sources/orchids.txt", "ZEBRA says something else now")
    out = folder.run("--public", "--diff", "-v", "--format", format).out
    for rule in ("schema", "hash-mismatch", "duplicate-id", "bad-signature", "source-drift", "public-quote"):
        assert rule in out
    assert "ZEBRA" not in out


FIELDS = [
    f"{part}__{name}" if name else part
    for part, inner in schema.load("ai-evidence-0.1")["properties"].items()
    for name in ("", *inner.get("properties", ()))
]
VALUES = [
    None,
    True,
    0,
    -1,
    2.0,
    10**30,
    "",
    " ",
    "none",
    "text_quote",
    "9-1",
    "a..b",
    "x:y",
    [],
    [1],
    {},
    QUOTE,
]


def survives(folder, changes):
    """Lint, fix and import give findings or refusals, and what is imported is valid."""
    data = signed(evidence()) if len(changes) % 2 else evidence()
    for name, value in changes:
        holder = data.get(name.partition("__")[0]) if "__" in name else data
        data = changed(data, **{name: value}) if isinstance(holder, dict) else data
    assert validator().fast_path(data) == (not list(validator().decider(data)))
    save(folder, [data, evidence(2)])
    folder.write("sources/orchids.txt", f"Title\n\n{QUOTE}\n")
    folder.ledger("ledger.jsonl", [])
    trust(folder, key("ES256"))
    assert folder.run("--public", "--fix-hashes", "answer.json").status in (0, 1)
    options = ("--by", "A", "--claim-type", "method", "--justification", "J", "--contestable-reason", "R")
    assert folder.run("import", "answer.json", "ledger.jsonl", *options).status in (0, 1)
    assert folder.records("ledger.jsonl")
    assert folder.lint("ledger.jsonl")["summary"]["errors"] == 0


@pytest.mark.slow
def test_mutated_objects(folder):
    survives(folder, [("span__selector_value", ""), ("span__exact_text", "none")])
    chance = random.Random(1)
    for _ in range(60):
        survives(
            folder, [(chance.choice(FIELDS), chance.choice(VALUES)) for _ in range(chance.randint(1, 2))]
        )


@pytest.mark.fuzz
@briefly
@given(st.lists(st.tuples(st.sampled_from(FIELDS), st.sampled_from(VALUES) | st.text()), max_size=3))
def test_fuzzed_objects(folder, changes):
    survives(folder, changes)
