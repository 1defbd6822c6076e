"""The Manuscript rules about citation keys: each is in the bibliography, and names one work."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ledger_lint.checks.manuscript.rules.anchors import UNCOVERED_CITATION, Namer, place_of, shown
from ledger_lint.findings import Outcome, Point, Problem, Rule, Skipped
from ledger_lint.identifiers import identifier_of, is_doi
from ledger_lint.ledger.model import Entry
from ledger_lint.text.messages import place_name

if TYPE_CHECKING:
    from ledger_lint.manuscript.bibliography.library import Library
    from ledger_lint.manuscript.claims.coverage import Coverage
    from ledger_lint.manuscript.entry import BibEntry

UNKNOWN_KEY = Rule(
    "unknown-key",
    "Manuscript",
    "A key that is cited or recorded is not in the bibliography.",
    """It is a typing error or an invented source. Keys that are identifiers, such as `doi:10.1234/abc`,
need no entry. In a paper with a typed reference list, the key is a number or a name and year.
If the bibliography cannot be found or read whole, keys are not checked.

Correct the key or add the entry. If the manuscript does not name its bibliography, use the ledger's
`bibliography` setting.""",
    depends_on=UNCOVERED_CITATION.name,
    is_open_work=True,
)
IDENTIFIER_CONFLICT = Rule(
    "identifier-conflict",
    "Manuscript",
    "One key stands for two DOIs.",
    """The record's DOI differs from the bibliography's or from another record's with that key, or the
bibliography defines a cited key twice. Readers would be sent to another work than the one quoted.

Correct the wrong DOI. A preprint and its published version are two works, and need two keys.""",
)
UNCITED_REFERENCE = Rule(
    "uncited-reference",
    "Manuscript",
    "A typed reference list has an entry that the text never cites.",
    """Its citation was probably deleted or mistyped. This is said only if the list and all citations were
read surely, and the text has neither the entry's number nor its first author. Pictures are not read.

Cite the work, or take it off the list.""",
    severity="warning",
)
RULES = (UNKNOWN_KEY, UNCITED_REFERENCE, IDENTIFIER_CONFLICT)

_CONFLICT_HELP = "Correct the wrong DOI, or give each work its own key."


def check_cited_keys(coverage: "Coverage", name: Namer) -> Iterator[Outcome]:
    library, citations = coverage.library, coverage.manuscript.citations
    unknown = [number for number in range(len(citations)) if not coverage.is_known(citations[number])]
    if unchecked := coverage.manuscript.unchecked_keys:
        reason = f"`{min(unchecked)}` has no entry here, and Manubot needs none for it"
        yield Skipped(UNKNOWN_KEY, coverage.manuscript.main, reason)
        unknown = [number for number in unknown if citations[number].key not in unchecked]
    if unknown and library.gaps:
        yield Skipped(UNKNOWN_KEY, coverage.manuscript.main, library.gaps[0])
    for number, *_ in coverage.claims(() if library.gaps else unknown):
        key = citations[number].key
        said = _unlisted(key, library) if citations[number].printed else _unknown(key, library)
        yield Problem(UNKNOWN_KEY, place_of(citations[number]), *said, key=key)
    for key in dict.fromkeys(coverage.name_of(citation.key) for citation in citations):
        entries = [entry for entry in library.entries(key) if entry.doi and entry.key == key]
        for entry in (one for one in entries[1:] if _bare(one.doi) != _bare(entries[0].doi)):
            message = (
                f"`{key}` is also defined at {name(entries[0].file)}:{entries[0].line}, with another DOI."
            )
            yield Problem(
                IDENTIFIER_CONFLICT, Point(entry.file, entry.line), message, _CONFLICT_HELP, key=key
            )


def check_listed(entries: Iterable["BibEntry"]) -> Iterator[Problem]:
    for entry in entries:
        if entry.typed and entry.typed.is_uncited:
            number = f"reference {entry.typed.number}, " if entry.typed.number else ""
            message = f"The text never cites {number}`{entry.key}`."
            help = "Cite it, or take it off the reference list."
            yield Problem(UNCITED_REFERENCE, Point(entry.file, entry.line), message, help, key=entry.key)


def _unlisted(key: str, library: "Library") -> tuple[str, str]:
    meant = None if key.startswith("[") else library.key_like(key)
    help = f"It has `{meant}`; is the year wrong?" if meant else "Correct the citation, or add the entry."
    return f"The reference list has no entry for {shown(key)}.", help


def _unknown(key: str, library: "Library") -> tuple[str, str]:
    meant = library.key_like(key)
    help = f"Did you mean `{meant}`?" if meant else "Correct it, or add the entry if the source is real."
    return f"{shown(key)} is not in the bibliography.", help


def check_recorded_key(record: Entry, library: "Library", coverage: "Coverage | None") -> Iterator[Outcome]:
    """A key that is cited as well is reported where it is cited."""
    key = record.text("key")
    if not key or library.entries(key) or not record.cites_a_work or identifier_of(key):
        return
    if coverage and coverage.is_cited(record):
        return
    if library.gaps:
        yield Skipped(UNKNOWN_KEY, record.document.file, library.gaps[0], [record.id])
    elif coverage and coverage.has_keyless_citations:
        reason = "the manuscript's citations have no keys of their own"
        yield Skipped(UNKNOWN_KEY, record.document.file, reason, [record.id])
    else:
        yield record.problem(UNKNOWN_KEY, "key", *_unknown(key, library))


def _bare(doi: str | None) -> str:
    return (doi or "").strip().lower()


def check_dois(
    records: Iterable[Entry], library: "Library | None", name: Namer
) -> Iterator[tuple[Entry, Problem]]:
    """The bibliography decides. Where it has no DOI for a key, the first record does."""
    first_uses: dict[str, Entry] = {}
    for record in records:
        key, doi = record.data.get("key"), record.data.get("doi")
        if not (isinstance(key, str) and isinstance(doi, str) and is_doi(doi)):
            continue  # `schema` has it
        if library and (known := library.dois(key)):
            other, entry = known[0]
            if any(_bare(doi) == _bare(one) for one, _ in known):
                continue
            source = (
                f"the bibliography ({place_name(name(entry.file), entry.line)})"
                if entry
                else "the key itself"
            )
        else:
            first = first_uses.setdefault(key, record)
            if first is record or _bare(other := first.data["doi"]) == _bare(doi):
                continue
            elsewhere = "" if first.document is record.document else f" in {name(first.document.file)}"
            source = f"{first.id or 'another record'}{elsewhere}"
        message = (
            f"{shown(key)} has the DOI {doi.split()[0][:100]} here, but {other.split()[0][:100]} in {source}."
        )
        yield record, record.problem(IDENTIFIER_CONFLICT, "doi", message, _CONFLICT_HELP)
