"""The Shape family: do the header and each record have the fields that the format asks for?"""

from collections.abc import Collection, Iterator
from typing import Any

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules import LedgerInput, required
from ledger_lint.checks.ledger.rules.schema_errors import REASONS, SAY_WHY, Violation, explain
from ledger_lint.document import values
from ledger_lint.document.model import ValuePlace
from ledger_lint.findings import Fix, KeyPath, Outcome, Problem, Rule, Skipped
from ledger_lint.identifiers import bare_doi, is_storable_doi
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger, dotted

SCHEMA = Rule(
    "schema",
    "Shape",
    "A record, header or AI Evidence object breaks its schema.",
    """The schema is the format's list of fields and their values. A field is missing, unknown or of the
wrong kind, or the file is not laid out as a ledger. Other tools that read the format would reject it.
This rule reports whatever no sharper rule names.

The finding says what is accepted. `--fix` adds a missing `contestable: true` and strips
`https://doi.org/` from a DOI.""",
)
SCHEMA_VERSION = Rule(
    "schema-version",
    "Shape",
    "The ledger's format version is newer than this ledger-lint knows.",
    """ledger-lint knows the versions up to 0.5.x. It does not guess at a later one, so the records' shape
and integrity are not checked. The publication check still runs.

Upgrade ledger-lint, or correct `schema_version` if it is a typo.""",
    blocks_other_rules=True,
)
UNQUOTED_VALUE = Rule(
    "unquoted-value",
    "Shape",
    "A bare YAML value is not read as text by every reader.",
    """YAML readers turn `date: 2026-01-31` into a date object, `page: 010` into 8, `section: 3.10` into 3.1
and `key: no` into false, and they do not agree with each other.

Put the value in quotation marks; `--fix` does so and keeps the text as you typed it. Write
`contestable` as `true` or `false`, not `yes` or `no`.""",
)

_SHAPES = 'A ledger is {"ledger": HEADER, "records": [...]}, or a list of records.'
_UNWRAPPED = "The header must stand under the key `ledger`."
_NEVER_TEXT = {
    "contestable": "`true` or `false`",
    "max_words": "a number with no leading zero",
    "index": "a number with no leading zero",
}


@check(SCHEMA, SCHEMA_VERSION, UNQUOTED_VALUE, *required.RULES)
def check_shape(given: LedgerInput) -> Iterator[Outcome]:
    ledger, level = given.ledger, given.level
    yield from _check_layout(ledger)
    if ledger.version is None:
        assert ledger.header is not None
        message = "`schema_version` is newer than 0.5.x, the latest that this ledger-lint knows."
        yield ledger.header.problem(SCHEMA_VERSION, "schema_version", message, "Upgrade ledger-lint.")
        yield Skipped(
            SCHEMA, ledger.file, "the format version is unknown", [one.id for one in ledger.records]
        )
        return
    bare: dict[KeyPath, list[KeyPath]] = {}
    for path in ledger.document.ambiguous:
        if entry := ledger.entry_at(path):
            bare.setdefault(entry.path, []).append(path[len(entry.path) :])
    if header := ledger.header:
        validator = schema.validator(ledger.version, "header")
        yield from _report(header, validator, _violations(header, validator), bare.get(header.path, ()))
    validator = schema.validator(ledger.version, "record")
    for record in ledger.records:
        violations = _violations(record, validator)
        misspelt = [one.meant for one in violations if one.kind == "misspelt"] if violations else ()
        gaps = required.check_required(record, level, misspelt)
        yield from gaps
        if violations or record.path in bare:
            lacking = {field for gap in gaps for field in gap.lacks}
            own = [one for one in violations if not _has_sharper_rule(one, lacking, level)]
            yield from _report(record, validator, own, bare.get(record.path, ()))


def _violations(entry: Entry, validator: schema.Validator) -> list[Violation]:
    errors = validator.errors(entry.data)
    return explain(errors, entry.document.format == "yaml") if errors else []


def _has_sharper_rule(violation: Violation, lacking: set[str], level: str) -> bool:
    field = violation.path[0] if violation.path else None
    if field in lacking or (violation.kind == "needs" and violation.meant in lacking):
        return True
    return violation.kind == "needs" and field in QUOTE_FIELDS and level != "full"  # `public-quote` has it


def _report(
    entry: Entry, validator: schema.Validator, violations: list[Violation], bare: Collection[KeyPath]
) -> Iterator[Problem]:
    unknown = [one.path for one in violations if one.kind in ("unknown", "misspelt")]
    # A bare value is only this rule's business where the schema has a place for it.
    misplaced = {one.path for one in violations if one.kind == "type"}.union(unknown)
    texts = {
        path: entry.get(*path)
        for path in bare
        if misplaced.isdisjoint(path[:end] for end in range(len(path))) and path not in unknown
    }
    typed = {one.path: text for one in violations if one.wants_text and (text := _as_typed(entry, one.path))}
    once_quoted = violations
    if typed:
        once_quoted = explain(validator.errors(values.with_values(entry.data, typed.items())), is_yaml=True)
    remaining = {one.path: one for one in once_quoted}
    choices = {one.path for one in violations if one.kind == "enum"}
    texts = {path: text for path, text in (texts | typed).items() if path not in choices}
    for path, text in texts.items():
        yield _unquoted(entry, path, text, remaining.get(path))
    for violation in violations:
        if violation.path not in texts:
            yield schema_problem(entry, _with_version_hint(violation), _fix(entry, violation))


def schema_problem(entry: Entry, violation: Violation, fix: Fix | None = None) -> Problem:
    path = violation.path
    place = entry.place(*path, on_key=violation.kind in ("unknown", "misspelt"))
    return Problem(
        SCHEMA,
        place,
        violation.message,
        violation.help,
        entry.id,
        dotted(path if violation.named else path[:-1]),
        fix,
    )


def _with_version_hint(violation: Violation) -> Violation:
    if violation.path in (("evidence_type",), ("analysis",), ("source_code",)) and violation.kind in (
        "unknown",
        "misspelt",
    ):
        return violation._replace(help="It needs `schema_version` 0.5.0 in the header.")
    if violation.path == ("evidence_kind",) and violation.kind in ("unknown", "misspelt"):
        return violation._replace(help="Version 0.5.0 replaced it with `evidence_type`.")
    return violation


def _as_typed(entry: Entry, path: KeyPath) -> str | None:
    """The text behind a number or boolean in YAML."""
    document = entry.document
    if document.format != "yaml" or not isinstance(entry.get(*path), int | float):
        return None
    member, found = document.find((*entry.path, *path))
    return (
        document.text[member.node.start : member.node.end] if found and member.node.style == "plain" else None
    )


def _unquoted(entry: Entry, path: KeyPath, text: str, once_quoted: Violation | None) -> Problem:
    """There is a fix only where quotation marks make the value right."""
    from ledger_lint.document.yaml_scalars import DATE

    if instead := _NEVER_TEXT.get(str(path[-1])):
        message = f"YAML readers disagree about this value of `{dotted(path)}`."
        return entry.problem(UNQUOTED_VALUE, path, message, f"Write {instead}.")
    if DATE.match(text):
        kind = "a date object"
    elif text.isalpha():
        kind = "true or false"
    else:
        kind = "a number"
    message = f"`{dotted(path)}` has no quotation marks, so YAML readers take it for {kind}, not text."
    help = "Put it in quotation marks."
    # In quotation marks, `withdrawn: false` would withdraw the record.
    if path[-1] in REASONS and kind != "a date object":
        message = f"`{dotted(path)}` must be a reason, but YAML readers take this value for {kind}."
        return entry.problem(UNQUOTED_VALUE, path, message, SAY_WHY)
    if once_quoted:
        return entry.problem(UNQUOTED_VALUE, path, message, f"{once_quoted.help} {help}")
    return entry.problem(UNQUOTED_VALUE, path, message, help, fix=entry.fix(path, text, only_quotes=True))


def _fix(record: Entry, violation: Violation) -> Fix | None:
    if violation.path == ("contestable",) and violation.kind == "missing":
        return record.fix("contestable", True)
    if violation.path == ("doi",) and (bare := bare_doi(record.text("doi") or "")) and is_storable_doi(bare):
        return record.fix("doi", bare, old=record.text("doi"))
    return None


def _check_layout(ledger: Ledger) -> Iterator[Problem]:
    if ledger.document.faults and ledger.document.value is None:
        return
    yield from _check_top_level(ledger)
    for path, item in ledger.strays:
        message, help = _why_stray(item, is_line=ledger.document.format == "jsonl")
        yield Problem(SCHEMA, ValuePlace(ledger.document, path), message, help)


def _check_top_level(ledger: Ledger) -> Iterator[Problem]:
    def problem(path: KeyPath, message: str, help: str = _SHAPES, on_key: bool = False) -> Problem:
        return Problem(SCHEMA, ValuePlace(ledger.document, path, on_key), message, help)

    value: Any = ledger.document.value
    if isinstance(value, list):
        if ledger.header and len(value[int(ledger.header.path[0])]) > 1:
            help = "Put each record on a line of its own, or rename a JSON file to end in .json."
            yield problem(ledger.header.path[:1], "The header's line holds more than `ledger`.", help)
    elif not (isinstance(value, dict) and {"ledger", "records"} & set(value)):
        yield problem((), "The file is not laid out as a ledger.")
    elif "ledger" not in value and "schema_version" in value:
        yield problem(("schema_version",), _UNWRAPPED, on_key=True)
    else:
        missing = [key for key in ("ledger", "records") if key not in value]
        for key in [key for key in value if key not in ("ledger", "records")]:
            help = f"Did you mean `{missing.pop()}`?" if missing else _SHAPES
            yield problem((key,), "Only `ledger` and `records` may stand at the top.", help, on_key=True)
        if "ledger" in missing or not isinstance(value.get("ledger", {}), dict):
            yield problem(("ledger",), "The header, `ledger`, is missing or not an object.")
        if "records" in missing or not isinstance(value.get("records", []), list):
            yield problem(("records",), "`records` is missing or not a list.", "With no records, write [].")


def _why_stray(item: Any, is_line: bool) -> tuple[str, str]:
    """The message and the help for something that stands among the records and is none."""
    if not isinstance(item, dict):
        return "This is not a record.", "A record is an object with `id`, `claim` and so on."
    if "ledger" not in item:
        return _UNWRAPPED, 'Make the first line {"ledger": HEADER}.' if is_line else _SHAPES
    if not isinstance(item["ledger"], dict):
        return "The header, `ledger`, is not an object.", "Give it `schema_version` and `work`."
    if is_line:
        return "A header must be the first line.", "Move it to the top, and keep only one."
    return "A header stands among the records.", _SHAPES
