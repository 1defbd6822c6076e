"""The AI Evidence rules: are the objects well formed, signed and true to their sources?"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.checks.ledger.rules.integrity import DUPLICATE_ID, duplicate_ids
from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT, PUBLIC_QUOTE
from ledger_lint.checks.ledger.rules.quotes import HASH_MISMATCH
from ledger_lint.checks.ledger.rules.schema_errors import explain
from ledger_lint.checks.ledger.rules.shape import SCHEMA, schema_problem
from ledger_lint.findings import Fix, KeyPath, Outcome, Problem, Rule, Skipped
from ledger_lint.ledger import copied, schema
from ledger_lint.ledger.evidence import (
    CONTENT_HASH,
    SCHEMA_NAME,
    SIGNATURE,
    EvidenceFile,
    EvidenceObject,
    content_hash,
    validator,
)
from ledger_lint.ledger.model import Ledger, dotted, strings_in
from ledger_lint.ledger.source_text import SourceText

if TYPE_CHECKING:
    from ledger_lint.ai_evidence.selectors import Resolution
    from ledger_lint.ai_evidence.signatures import Key

RULES = (SCHEMA, DUPLICATE_ID, HASH_MISMATCH, PUBLIC_QUOTE, COPIED_SOURCE_TEXT)

_URI = "a whole URI, as in https://example.org/a%20page, with spaces and accents percent-encoded"
_MOMENT = "a real date and time with its zone, as in 2026-01-31T09:30:00Z"
_FORMS = {
    "evidence_version": '"0.1", the one version that this ledger-lint knows',
    "uri": _URI,
    "signing_key_uri": _URI,
    "fetched_at": _MOMENT,
    "published_at": _MOMENT,
    "content_hash": "`sha256:` and 64 lower-case hex digits",
    "selector_value": "text that picks out the span, such as 1024-2048 for a byte range",
}
_SIGNED = "The object is signed and a new hash would break the signature, so no fix touches it."
BAD_SIGNATURE = Rule(
    "bad-signature",
    "AI Evidence",
    "An AI Evidence object's signature is wrong.",
    """The object changed after it was signed, or the signature is no detached JWS, or its algorithm is
`none` or symmetric. Only the keys in the file that `signing-keys` names are trusted, never one that
the object carries or links to. With no trusted key, a signature is not checked.

Restore the object, or have the signer issue it again. If the signer has a new key, add that to the
key set. To keep the object without anyone vouching for it, remove `verification.signature`.""",
)
SOURCE_DRIFT = Rule(
    "source-drift",
    "AI Evidence",
    "The local copy of a source no longer holds an object's span.",
    """The span that the selector picks out of the copy in a sources folder does not have the object's
`content_hash`. The source may have changed since it was fetched; that does not make the evidence false.
Selectors other than `byte_range`, `line_range`, `paragraph_index` and `text_quote` are not checked.

Read the source again and renew the evidence, or keep the copy that the engine fetched.""",
    "warning",
)


def known_keys() -> frozenset[str]:
    return schema.known_keys(SCHEMA_NAME)


def check_objects(evidence: EvidenceFile) -> Iterator[Outcome]:
    valid = set(evidence.valid)
    textless = []
    for record in evidence.records:
        if record not in valid:
            yield from _check_shape(record)
        if record.exact_text is None:
            textless.append(record.id)
        elif record.contradicts_its_hash and _has_well_formed_hash(record):
            yield _hash_mismatch(record)
    yield from duplicate_ids(evidence.records, "evidence_id")
    if textless:
        yield Skipped(HASH_MISMATCH, evidence.file, "the object has no `exact_text` to hash", textless)


def _check_shape(record: EvidenceObject) -> Iterator[Problem]:
    for violation in explain(validator().errors(record.data), record.document.format == "yaml", _FORMS):
        lacks_all = violation.path == CONTENT_HASH[:1] and violation.kind == "missing"
        if violation.path != CONTENT_HASH and not lacks_all:
            yield schema_problem(record, violation)
        elif record.is_signed:
            yield schema_problem(record, violation._replace(help=f"{violation.help} {_SIGNED}"))
        else:
            yield schema_problem(record, violation, _new_hash(record))


def _has_well_formed_hash(record: EvidenceObject) -> bool:
    return re.fullmatch(r"sha256:[0-9a-f]{64}", record.text(*CONTENT_HASH) or "") is not None


def _new_hash(record: EvidenceObject) -> Fix | None:
    if record.exact_text is None or record.is_signed:
        return None
    stored = record.get(*CONTENT_HASH)
    is_absent = stored in (None, "")
    old = None
    if not is_absent:
        old = stored if _has_well_formed_hash(record) else "a malformed value"
    return record.fix(CONTENT_HASH, content_hash(record.exact_text), old=old, is_hash=True, safe=is_absent)


def _hash_mismatch(record: EvidenceObject) -> Problem:
    help = (
        f"{_SIGNED} Restore the text, or have the signer issue the object again."
        if record.is_signed
        else "Compare the text with the source; if it is right, run `ledger-lint --fix-hashes`."
    )
    message = "`verification.content_hash` does not match `span.exact_text`."
    return record.problem(HASH_MISMATCH, CONTENT_HASH, message, help, fix=_new_hash(record))


def check_public(evidence: EvidenceFile, source_text: SourceText) -> Iterator[Outcome]:
    # Read as a ledger the file has no quote hashes, which leaves the quotes of the ledgers in sight.
    quoted_record = source_text.finder(Ledger(evidence.document))
    for record in evidence.records:
        quoting = record.source_text_paths()
        yield from (_public_quote(record, path) for path in quoting)
        for path, text in strings_in(record.data):
            if path in quoting or path == ("claim_text",):
                continue
            if origin := quoted_record(text):
                what = f"the quote of {origin.id or 'a record'} in {origin.document.file.name}"
                yield _copied(record, path, what)
            elif copied.own_parts(text, ()) and content_hash(text) == record.get(*CONTENT_HASH):
                yield _copied(record, path, "the span")
    reason = "its other fields were compared only with the span's hash and the quotes of ledgers in sight"
    yield Skipped(COPIED_SOURCE_TEXT, evidence.file, reason, [record.id for record in evidence.records])


def _public_quote(record: EvidenceObject, path: KeyPath) -> Problem:
    help = "Use a selector of another type." if path[-1] == "selector_value" else "Remove it; keep the hash."
    if record.is_signed:
        help = "Removing it would break the signature: keep the file private, or have it signed without."
    message = f"`{dotted(path)}` is source text, which a public file may not hold."
    return record.problem(PUBLIC_QUOTE, path, message, help)


def _copied(record: EvidenceObject, path: KeyPath, what: str) -> Problem:
    # An unknown key can itself be a piece of a quote.
    field = dotted(path) if known_keys().issuperset(path) else None
    message = f"{f'`{field}`' if field else 'This text'} repeats {what}."
    help = "Say it in your own words, or list stock wording under `allow-phrases`."
    id = None if path == ("evidence_id",) else record.id
    return Problem(COPIED_SOURCE_TEXT, record.place(*path), message, help, id, field)


class CopyResult(NamedTuple):
    """What one local copy says about a span."""

    name: str
    resolution: "Resolution"
    is_certain: bool
    """False if the file could be a copy of another source, so that it can confirm but not accuse."""


def check_signature(record: EvidenceObject, keys: "Sequence[Key] | None") -> Problem | Skipped | None:
    """None for a valid signature. `keys` is None if the settings name no key set."""
    from ledger_lint.ai_evidence.signatures import verify

    verdict = verify(record.data, keys or ())
    if verdict.status == "bad":
        help = "Restore the object, have it signed again, or add the signer's key to the `signing-keys`."
        return record.problem(BAD_SIGNATURE, SIGNATURE, f"The signature {verdict.reason}.", help)
    if verdict.status == "unknown":
        reason = "no `signing-keys` setting says which keys to trust" if keys is None else verdict.reason
        return Skipped(BAD_SIGNATURE, _file(record), reason, [record.id])
    return None


def check_drift(record: EvidenceObject, readings: Sequence[CopyResult]) -> Problem | Skipped | None:
    """None if a copy reproduces the hash."""
    if any(reading.resolution.status == "same" for reading in readings):
        return None
    for name, (status, reason), is_certain in readings:
        if status == "changed" and is_certain:
            message = f"{name} differs from the source as it was fetched: {reason}."
            help = "Read the source again and renew the evidence, or keep the copy that was fetched."
            return record.problem(SOURCE_DRIFT, CONTENT_HASH, message, help)
    if not readings:
        return drift_not_checked(record, "no sources folder has a copy of the source")
    status, reason = readings[0].resolution
    unsure = "the span is not in the file named like the source, which may be a copy of another"
    return drift_not_checked(record, reason if status == "unknown" else unsure)


def drift_not_checked(record: EvidenceObject, reason: str) -> Skipped:
    return Skipped(SOURCE_DRIFT, _file(record), reason, [record.id])


def _file(record: EvidenceObject) -> Path:
    return record.document.file
