"""Puts schema violations into our own words, since the validators' messages repeat the record."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ledger_lint.findings import KeyPath
from ledger_lint.ledger.model import QUOTE_FIELDS, dotted
from ledger_lint.text.messages import closest, listing

if TYPE_CHECKING:
    from jsonschema import ValidationError

REASONS = ("withdrawn", "contestable_reason", "no_identifier_reason", "importance_reason", "justification")
SAY_WHY = "Say why, in words, or remove the key if it does not apply."
_SOURCE_TEXT = (*QUOTE_FIELDS, "exact_text", "surrounding_context", "selector_value")
_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "object": "an object",
    "array": "a list",
    "null": "null",
}
_FORMS = {
    "id": "`R-` and four or more digits, as in R-0001",
    "derived_from": "a record id, as in R-0001",
    "claim_id": "`C-` and four or more digits, as in C-0001",
    "doi": "a bare DOI with no spaces, as in 10.1234/abc",
    "isbn": "10 to 17 digits, hyphens and spaces, as in 978-0-306-40615-7",
    "url": "a web address with no spaces, as in https://example.org/page",
    "zotero_link": "a link that starts with zotero://",
    "quote_hash": "`sha256-n2:` and 64 lower-case hex digits",
    "sha256": "64 lower-case hex digits",
    "date": "a date, as in 2026-01-31",
    "created": "a date, as in 2026-01-31",
    "schema_version": "three numbers, as in 0.4.0",
}
_PARTS = {
    "locator": ("page", "section", "figure", "table"),
    "anchor": ("exact", "marker", "prefix", "suffix"),
    "provenance": ("by_type", "by", "date", "model"),
    "work": ("title", "type", "location"),
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "minLength": "must not be empty",
    "uniqueItems": "names the same record twice",
}


class Violation(NamedTuple):
    path: KeyPath
    kind: str
    """`missing`, `unknown`, `misspelt`, `needs`, or the schema keyword that failed."""
    message: str
    help: str
    meant: str | None = None
    """The key that a misspelt one stands for or belongs under, or that this one needs."""
    named: bool = True
    """False if the path's last key must not be printed."""
    wants_text: bool = False


def explain(
    errors: Iterable["ValidationError"], is_yaml: bool, forms: Mapping[str, str] = _FORMS
) -> list[Violation]:
    """One violation for each mistake. `forms` says, by field name, what a pattern asks for."""
    found = [violation for error in errors for violation in _violations(error, is_yaml, forms)]
    meant = {(*one.path[:-1], one.meant) for one in found if one.kind == "misspelt"}
    has_typo = {path[:-1] for path in meant}
    meant |= {(*one.path[:-1], one.meant, one.path[-1]) for one in found if one.kind == "misspelt"}
    forbidden = {one.path for one in found if one.kind == "not"}
    by_path: dict[KeyPath, Violation] = {}
    for one in sorted(found, key=lambda one: one.kind not in ("not", "type")):
        needs_misspelt = one.kind == "needs" and (*one.path[:-1], one.meant) in meant
        follows_from_typo = (
            needs_misspelt or one.path in meant or (one.kind == "anyOf" and one.path in has_typo)
        )
        if not follows_from_typo and forbidden.isdisjoint(one.path[:end] for end in range(len(one.path))):
            by_path.setdefault(one.path, one)
    return list(by_path.values())


def _violations(error: "ValidationError", is_yaml: bool, forms: Mapping[str, str]) -> Iterator[Violation]:
    path, keyword = tuple(error.absolute_path), str(error.validator)
    value, wanted, schema = (
        cast(Any, error.instance),
        cast(Any, error.validator_value),
        cast(Any, error.schema),
    )
    if keyword == "additionalProperties":
        yield from _unknown_keys(path, value, schema["properties"], is_yaml)
    elif keyword == "required":
        for key in (key for key in wanted if key not in value):
            help = _how_to_add(key, schema.get("properties", {}).get(key, {}), forms)
            yield Violation((*path, key), "missing", f"`{dotted((*path, key))}` is missing.", help)
    elif keyword == "dependentRequired":
        for key, (needed, *_) in wanted.items():
            if key in value and needed not in value:
                help = f"Add `{needed}`, or remove `{key}`."
                yield Violation((*path, key), "needs", f"`{key}` needs `{needed}`.", help, meant=needed)
    else:
        name = next((key for key in reversed(path) if isinstance(key, str)), "")
        complaint, help = _complaint(keyword, wanted, value, name, forms.get(name))
        message = f"{f'`{dotted(path)}`' if path else 'The entry'} {complaint}."
        yield Violation(path, keyword, message, help, wants_text=keyword == "type" and "string" in wanted)


def _complaint(keyword: str, wanted: Any, value: Any, name: str, form: str | None) -> tuple[str, str]:
    if keyword == "enum":
        meant = closest(value, wanted, cutoff=0.6) if isinstance(value, str) else None
        help = f"Did you mean `{meant}`?" if meant else "Choose the one that fits."
        return f"must be {listing(wanted, 'or')}", help
    if keyword == "type":
        return _wrong_type(wanted, value, name, form)
    if keyword == "pattern" and wanted == r"\S":
        return "is blank", "Fill it in, or remove the key."
    if keyword in ("pattern", "format"):
        return "is not in the expected form", f"Write {form or f'it to match {wanted}'}."
    if keyword in ("anyOf", "oneOf"):
        keys = listing([choice["required"][0] for choice in wanted], "or")
        return (
            (f"needs {keys}", "Add one.")
            if keyword == "anyOf"
            else (f"needs either {keys}", "Give just one.")
        )
    if keyword == "not" and wanted:
        return "is a web address, not a file's path", "Move it to `url`."
    if keyword == "not":
        return "does not belong with this `evidence_type`", "Remove it, or correct `evidence_type`."
    if keyword == "const" and form:
        return f"must be `{wanted}`", f"Write {form}."
    if keyword == "const":
        return f"must be `{wanted}` here", "Change it, or remove the key that depends on it."
    return _BOUNDS.get(keyword, "is not valid").format(wanted), "Correct the value."


def _wrong_type(wanted: Any, value: Any, name: str, form: str | None) -> tuple[str, str]:
    types = " or ".join(_TYPES[name] for name in ([wanted] if isinstance(wanted, str) else wanted))
    if value is None:
        return f"is empty, and must be {types}", "Fill it in, or remove the key."
    if isinstance(value, str) and re.fullmatch("(?i)true|false|[0-9.]+", value):
        return f"must be {types}", "Remove the quotation marks."
    if wanted == "object" and name in _PARTS:
        return f"must be {types}", f"Give it fields such as {listing(_PARTS[name][:2])}."
    if name in REASONS:
        return f"must be {types}", SAY_WHY
    is_bare = "string" in wanted and isinstance(value, int | float)
    return f"must be {types}", "Put it in quotation marks." if is_bare else f"Write {form or types}."


def _how_to_add(key: str, schema: dict[str, Any], forms: Mapping[str, str]) -> str:
    if "enum" in schema:
        return f"Add it, as {listing(schema['enum'], 'or')}."
    if key == "contestable":
        return "Add it, as true unless the claim is common ground."
    if key == "model":
        return "An agent must name its model."
    if parts := schema.get("required") or [choice["required"][0] for choice in schema.get("anyOf", ())]:
        return f"Add it, as an object with {listing(parts, 'and' if 'required' in schema else 'or')}."
    return f"Add it: {forms[key]}." if key in forms else f"Add it. {schema.get('description', '')}".strip()


def _unknown_keys(
    path: KeyPath, value: dict[str, Any], known: dict[str, Any], is_yaml: bool
) -> Iterator[Violation]:
    after_quote = False
    where = f" in `{dotted(path)}`" if path else ""
    for key, item in value.items():
        if key in known:
            after_quote = is_yaml and key in _SOURCE_TEXT
            continue
        is_word = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,23}", key) is not None
        meant = closest(key, [name for name in known if name not in value], 0.75) if is_word else None
        # Unquoted, the rest of a quote after a comma or colon is read as keys.
        is_split = is_yaml and item is None
        if meant and not is_split:
            after_quote = is_yaml and meant in _SOURCE_TEXT
            yield Violation(
                (*path, key), "misspelt", f"Unknown key `{key}`{where}.", f"Did you mean `{meant}`?", meant
            )
        elif is_word and not after_quote and not is_split:
            move = f"Move what it says into `{'notes' if 'notes' in known else 'note'}`."
            help = f"Remove it. Allowed{where}: {listing(known)}." if path else move
            if home := next((name for name in known if key in _PARTS.get(name, ())), None):
                help = f"It belongs in `{home}`, as `{home}.{key}`."
            kind = "misspelt" if home else "unknown"
            yield Violation((*path, key), kind, f"Unknown key `{key}`{where}.", help, home)
        else:
            help = "Put the text before it in double quotes; YAML splits text at a comma or colon."
            message = f"Unknown key{where} (not shown, as it could be source text)."
            yield Violation((*path, key), "unknown", message, help if is_yaml else "Remove it.", named=False)
