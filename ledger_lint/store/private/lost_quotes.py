"""Finds the quotes of an export's records again: in the ledger's kept versions, or else in the sources."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from ledger_lint.checks.sources.confirmed import confirmation_of
from ledger_lint.checks.sources.quote_lookup import ask
from ledger_lint.ledger import hashes
from ledger_lint.ledger.model import Entry, Ledger, Record, quote_fields_of
from ledger_lint.project import kept, loading
from ledger_lint.project.agreed import last_agreed
from ledger_lint.project.model import Project
from ledger_lint.sources.quotes.confirmations import digest
from ledger_lint.sources.verdict import Context

_EDGE = re.compile(r"\b|(?<=\W)|\Z")
_EDGE_CHARACTERS = 40
_TYPED = str.maketrans("‘’“”", "''\"\"")


def find_quotes(
    project: Project, ledger: Ledger, export: Ledger, records: Sequence[Entry]
) -> tuple[dict[Entry, Record], dict[Entry, str]]:
    """The quote fields of each record that has them again or needs none, and why not for the others."""
    wanted = {hash for record in records if (hash := record.text("quote_hash"))}
    had = _once_had(project, ledger, wanted) if wanted else {}
    found = {one: had.get(one.text("quote_hash"), {}) for one in records}
    sought = [one for one in records if one.text("quote_hash") and not found[one]]
    answers = ask(project, export, sought, with_context=True) if sought else {}
    left = {}
    for record in sought:
        answer = answers.get(record)
        passage = Context(*answer.verdict.context).passage if answer and answer.verdict.context else ""
        if quote := _as_it_was_quoted(project, record, passage):
            found[record] = {"quote": quote}
            continue
        del found[record]
        why = answer.why_unchecked_for(record.text("key")) if answer else "it quotes no published work"
        left[record] = why or "its quote was not found"
    return found, left


def _once_had(project: Project, ledger: Ledger, wanted: set[str]) -> dict[str | None, Record]:
    agreed, versions = last_agreed(project, ledger), (*_kept_versions(project, ledger, wanted), ledger)
    displaced = ({**fields, "quote_hash": hash} for hash, fields in agreed.quotes.items())
    noted = (Entry(ledger.document, (), data) for data in (*displaced, *agreed.records))
    found: dict[str | None, Record] = {}
    for record in (*noted, *(record for version in versions for record in version.records)):
        if (hash := record.text("quote_hash")) in wanted and _has_hash(record.text("quote") or "", hash):
            found[hash] = quote_fields_of(record.data)
    return found


def _kept_versions(project: Project, ledger: Ledger, hashes: set[str]) -> Iterator[Ledger]:
    """Oldest first, those that have one of the hashes."""
    store = kept.Kept(project.root, project.name(ledger.file))
    for version in store.versions():
        data = store.content_of(version) or b""
        if any(hash.encode() in data for hash in hashes):
            yield from filter(None, [loading.as_ledger(ledger.file, data, is_declared=True)])


def _as_it_was_quoted(project: Project, record: Entry, passage: str) -> str | None:
    """A hash does not show where a quote's punctuation ended, but its confirmation may."""
    passage = " ".join(passage.split())
    edges = [found.start() for found in _EDGE.finditer(passage)]
    starts = dict.fromkeys([0, *(edge for edge in edges if edge <= _EDGE_CHARACTERS)])
    ends = [edge for edge in reversed(edges) if edge >= len(passage) - _EDGE_CHARACTERS]
    cuts = (passage[start:end].strip() for start, end in product(starts, ends))
    fitting = [cut for cut in dict.fromkeys(cuts) if _has_hash(cut, record.text("quote_hash"))]
    confirmed = confirmation_of(project, Entry(record.document, (), {**record.data, "quote": None}))
    forms = (form for cut in fitting for form in (cut, cut.translate(_TYPED)))
    exact = (form for form in forms if confirmed and digest(form) == confirmed.quote_sha256)
    return next(exact, fitting[0] if fitting else None)


def _has_hash(quote: str, hash: str | None) -> bool:
    return bool(quote) and hashes.quote_hash(quote, hashes.hash_version(hash) or "2") == hash
