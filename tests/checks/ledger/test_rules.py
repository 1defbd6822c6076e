"""Each mistake gives exactly one finding, at the right place, in all three formats."""

import pytest

from ledger_lint.ledger.hashes import quote_hash
from tests.support import QUOTE, SUFFIXES, dump, header, record

V5 = header(schema_version="0.5.0")
WRONG_HASH = quote_hash("other words")
ARTIFACT = {"url": "https://example.org/out.txt", "sha256": "a" * 64, "locator": "row 2"}
COMMON = {"contestable": False, "contestable_reason": "Common ground."}
LONG = " ".join(f"w{number}" for number in range(30))


def analysis(number, *origins, **changes):
    own = {
        "evidence_type": "analysis_output",
        "analysis": {"report": ARTIFACT},
        "derived_from": list(origins),
    }
    return record(number, **{"doi": None, "locator": None, **own, **changes})


def misspelt(key, typo):
    return {typo if name == key else name: value for name, value in record().items()}


def by(**changes):
    return record(provenance=record()["provenance"] | changes)


# records, rule, field, what stands at the finding's position, words of the message or help
FAULTS = {
    "enum typo": ([record(relation="suports")], "schema", "relation", "suports", "Did you mean `supports`?"),
    "key typo": (
        [misspelt("justification", "justifcation")],
        "schema",
        "justifcation",
        "justifcation",
        "`justification`?",
    ),
    "required key typo": (
        [misspelt("relation", "Relation")],
        "schema",
        "Relation",
        "Relation",
        "`relation`?",
    ),
    "identifier typo": ([misspelt("doi", "DOI")], "schema", "DOI", "DOI", "`doi`?"),
    "nested key typo": ([record(locator={"pages": 3})], "schema", "locator.pages", "pages", "`page`?"),
    "unknown key": ([record(pmid="a1")], "schema", "pmid", "pmid", "Unknown key"),
    "0.5 key": ([record(evidence_type="reference")], "schema", "evidence_type", "evidence_type", "0.5.0"),
    "final newline": ([record(doi="10.1234/a\n")], "schema", "doi", "10.1234/a", "bare DOI"),
    "agent without model": ([by(by_type="agent")], "schema", "provenance.model", None, "model"),
    "text for boolean": ([record(contestable="true")], "schema", "contestable", "true", "quotation marks"),
    "contestable absent": ([record(contestable=None)], "schema", "contestable", None, "--fix"),
    "empty anchor": ([record(anchor={})], "schema", "anchor", "{}", "`marker` or `exact`"),
    "reason alone": (
        [record(importance_reason="Big")],
        "schema",
        "importance_reason",
        "Big",
        "needs `importance`",
    ),
    "no quote": (
        [record(quote=None, quote_prefix="So")],
        "missing-evidence",
        "quote",
        None,
        "`quote` and `quote_hash`",
    ),
    "hash alone": (
        [record(quote=None, quote_hash=WRONG_HASH)],
        "missing-evidence",
        "quote",
        None,
        "lacks `quote`.",
    ),
    "blank": ([record(justification=" ")], "missing-evidence", "justification", " ", "`justification`"),
    "no evidence": (
        [record(quote=None, locator=None, justification=None)],
        "missing-evidence",
        "locator",
        None,
        "`locator`, `quote`, `quote_hash` and `justification`",
    ),
    "placeholder": ([record(quote="...")], "missing-evidence", "quote", "...", "lacks `quote`"),
    "importance typo": (
        [record(importance="critical"), record(2, claim_id="C-0001", importance="critcal")],
        "schema",
        "importance",
        "critcal",
        "`critical`?",
    ),
    "no reason": ([record(contestable=False)], "missing-reason", "contestable_reason", None, "why"),
    "no identifier": ([record(doi=None)], "missing-identifier", None, None, "no_identifier_reason"),
    "same id": (
        [record(), record(claim_id="C-0002", withdrawn="Gone")],
        "duplicate-id",
        "id",
        "R-0001",
        "line",
    ),
    "two claims": (
        [record(), record(2, claim_id="C-0001", claim="Other")],
        "claim-conflict",
        "claim",
        "Other",
        "R-0001",
    ),
    "absent importance": (
        [record(), record(2, claim_id="C-0001", importance="critical")],
        "claim-conflict",
        "importance",
        "critical",
        "R-0001",
    ),
    "wrong hash": (
        [record(quote_hash=WRONG_HASH, withdrawn="Gone")],
        "hash-mismatch",
        "quote_hash",
        WRONG_HASH,
        "--fix-hashes",
    ),
    "stray hash": (
        [record(quote=None, quote_hash=WRONG_HASH, **COMMON)],
        "hash-mismatch",
        "quote_hash",
        WRONG_HASH,
        "no `quote`",
    ),
    "n3": ([record(quote_hash="sha256-n3:" + "a" * 64)], "hash-unsupported", "quote_hash", "sha256-n3", "n3"),
    "focus case": (
        [record(quote_focus="marsh orchids")],
        "quote-focus",
        "quote_focus",
        "marsh",
        "does not occur",
    ),
    "focus twice": ([record(quote_focus="on the")], "quote-focus", "quote_focus", "on the", "more than once"),
    "focus mid-word": ([record(quote_focus="flower")], "quote-focus", "quote_focus", "flower", "white space"),
    "focus long": ([record(quote=LONG, quote_focus=LONG)], "quote-focus", "quote_focus", "w0", "30 words"),
    "isbn 13": ([record(isbn="978-0-306-40615-8")], "bad-identifier", "isbn", "978", "check digit"),
    "isbn 10": ([record(isbn="0-306-40615-X")], "bad-identifier", "isbn", "0-306", "check digit"),
    "isbn 11": ([record(isbn="0-306-40615-22")], "bad-identifier", "isbn", "0-306", "neither"),
    "date": ([by(date="2025-02-29")], "bad-identifier", "provenance.date", "2025-02-29", "calendar"),
    "password": ([record(url="https://me:pw@example.org")], "bad-identifier", "url", "https", "credentials"),
    "memory": ([record(retrieved_via="memory")], "quote-from-memory", "retrieved_via", "memory", "not read"),
    "note": (
        [record(note="See: ORCHIDS flowered, eleven days")],
        "quote-in-notes",
        "note",
        "See",
        "own words",
    ),
    "section": (
        [record(locator={"section": QUOTE})],
        "quote-in-notes",
        "locator.section",
        "Marsh",
        "own words",
    ),
}
FAULTS_IN_V5 = {
    "no origin": ([analysis(1, "R-0009")], "derived-from", "derived_from.0", "R-0009", "no record R-0009"),
    "cycle": ([analysis(1, "R-0002"), analysis(2, "R-0001")], "derived-from", "derived_from", None, "cycle"),
    "itself": ([analysis(1, "R-0001")], "derived-from", "derived_from", None, "cycle"),
    "withdrawn origin": (
        [record(withdrawn="Gone"), analysis(2, "R-0001")],
        "derived-from",
        "derived_from.0",
        "R-0001",
        "withdrawn",
    ),
    "forbidden": ([analysis(1, locator={"page": 1})], "schema", "locator", None, "evidence_type"),
    "path and url": (
        [analysis(1, analysis={"report": ARTIFACT | {"path": "a"}})],
        "schema",
        "analysis.report",
        None,
        "either",
    ),
    "old key": ([record(evidence_kind="literature")], "schema", "evidence_kind", "evidence_kind", "replaced"),
}
NEAR_MISSES = {
    "n1": [record(quote="The ǰ index", quote_hash=quote_hash("The ǰ index", "1"))],
    "symbols only": [record(quote=f"“{QUOTE.upper()}!”", quote_hash=quote_hash(QUOTE))],
    "common ground from memory": [
        record(quote=None, locator=None, justification=None, retrieved_via="memory", **COMMON)
    ],
    "shared claim": [record(importance="critical"), record(2, claim_id="C-0001", importance="critical")],
    "withdrawn": [
        record(),
        record(2, claim_id="C-0001", claim="Old", quote_focus="x", note=QUOTE, withdrawn="Gone"),
    ],
    "isbns": [record(isbn="978-0-306-40615-7"), record(2, isbn="0 8044 2957 x")],
    "leap day": [by(date="2024-02-29")],
    "at sign in a path": [record(url="https://example.org/@lab/a?key=1")],
    "23 characters": [record(note="Marsh orchids flowered ele")],
    "claim repeats quote": [record(claim=QUOTE, anchor={"exact": QUOTE})],
    "another record's quote": [record(), record(2, quote="Reeds spread", note=QUOTE)],
    "reserved in 0.4": [record(derived_from=["anything"], evidence_kind="literature")],
    "roman page": [record(locator={"page": "xiv"}, quote_focus="eleven days")],
}


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("case", [*FAULTS, *FAULTS_IN_V5])
def test_fault(folder, case, suffix):
    records, rule, field, at, words = (FAULTS | FAULTS_IN_V5)[case]
    folder.ledger(f"a.{suffix}", records, V5 if case in FAULTS_IN_V5 else None)
    [finding] = folder.lint()["findings"]
    assert (finding["rule"], finding["field"], finding["record"]) == (rule, field, records[-1]["id"])
    assert words in f"{finding['message']} {finding['help']}"
    line = folder.read(f"a.{suffix}").split("\n")[finding["line"] - 1]
    assert line[finding["column"] - 1 :].lstrip("\"'").startswith(at or "")
    assert line[finding["column"] - 1] != " "


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("case", NEAR_MISSES)
def test_near_miss(folder, case, suffix):
    folder.ledger(f"a.{suffix}", NEAR_MISSES[case])
    report = folder.lint()
    assert (report["findings"], report["summary"]["ledgers"]) == ([], 1)


def test_evidence_is_needed_when_contestable_is_absent(folder):
    folder.ledger("a.json", [record(contestable=None, justification=None)])
    assert folder.rules() == ["missing-evidence", "schema"]


def test_a_diamond_of_derivations_is_no_cycle(folder):
    records = [analysis(1, "R-0002", "R-0003"), analysis(2, "R-0004"), analysis(3, "R-0004"), record(4)]
    folder.ledger("a.json", records, V5)
    assert folder.rules() == []


@pytest.mark.parametrize(
    ("head", "rules"),
    [
        (False, []),
        (header(schema_version="0.5.2"), []),
        (header(schema_version="0.3.0"), ["schema"]),
        (header(schema_version="0.10.0"), ["schema-version"]),
        (header(schema_version="1.0.0"), ["schema-version"]),
    ],
)
def test_the_header_picks_the_version(folder, head, rules):
    folder.ledger("a.jsonl", [record(evidence_type="reference")], head)
    assert folder.rules() == rules


@pytest.mark.slow
def test_header_notes_may_repeat_no_quote(folder):
    folder.ledger("a.json", [record()], header(notes=QUOTE[6:50]))
    assert [(one["rule"], one["field"]) for one in folder.lint()["findings"]] == [("quote-in-notes", "notes")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("date: '2026-01-31'", "date: 2026-01-31"),
        ("doi: 10.1234/orchids", "isbn: 0306406152"),
        ("doi: 10.1234/orchids", "isbn: 9780306406157"),
        ("page: 4", "page: 010"),
        ("page: 4", "page: 12:30"),
        ("page: 4", "page: 1e3"),
        ("page: 4", "section: 3.10"),
        ("key: orchids2020", "key: no"),
        ("key: orchids2020", "key: 2020"),
        ("key: orchids2020", "key: true"),
    ],
)
def test_bare_yaml_values_are_found_and_quoted_as_typed(folder, old, new):
    text = dump("yaml", [record()]).replace(old, new)
    folder.write("a.yaml", text)
    assert folder.rules() == ["unquoted-value"]
    assert folder.rules("--fix") == []
    assert folder.read("a.yaml") == text.replace(new, '{}: "{}"'.format(*new.split(": ")))


@pytest.mark.parametrize("value", ["12-14", "S4", "1.2.3", "!!str 010", "'010'", "iv", "0", "nope"])
def test_bare_values_that_every_reader_keeps(folder, value):
    folder.write("a.yaml", dump("yaml", [record()]).replace("page: 4", f"page: {value}"))
    assert folder.rules() == []


def test_yes_is_not_a_boolean_and_quoting_would_not_help(folder):
    folder.write("a.yaml", dump("yaml", [record()]).replace("contestable: true", "contestable: yes"))
    [finding] = folder.lint()["findings"]
    assert (finding["rule"], finding["fixable"]) == ("unquoted-value", False)
