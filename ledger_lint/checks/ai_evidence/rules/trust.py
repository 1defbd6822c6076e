"""The AI Evidence family: who vouches for an object, and whether its source still says the same."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.findings import Problem, Rule, Skipped
from ledger_lint.ledger.evidence import CONTENT_HASH, SIGNATURE, EvidenceObject

if TYPE_CHECKING:
    from ledger_lint.ai_evidence.selectors import Resolution
    from ledger_lint.ai_evidence.signatures import Key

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
