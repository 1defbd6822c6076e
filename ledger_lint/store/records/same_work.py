"""Whether two citation keys stand for different works, by their records and bibliography entries."""

from collections.abc import Iterator, Sequence

from ledger_lint import identifiers
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.registries.compare.titles import title_words

_KINDS = {"doi": "DOIs", "pmid": "PubMed ids", "arxiv": "arXiv ids", "isbn": "ISBNs", "url": "addresses"}


class KeyedWork:
    """What the project says of the work that one key stands for."""

    def __init__(self, records: Sequence[Entry], entries: Sequence[BibEntry]) -> None:
        self.has_records = bool(records)
        self.titled = [entry for entry in entries if entry.title]
        written = [(kind, record.text(kind)) for record in records for kind in _KINDS]
        written += [(kind, getattr(entry, kind)) for entry in entries for kind in _KINDS]
        self.identifiers = {one for kind, value in written if value for one in _comparable(kind, value)}

    def of_kind(self, kind: str) -> set[str]:
        return {one for one in self.identifiers if identifiers.kind_of(one) == kind}


def difference(old: KeyedWork, new: KeyedWork) -> str | None:
    """What tells the two apart, as a clause. The surest sign that both have decides."""
    for kind, plural in _KINDS.items():
        # The chapters of a book share its ISBN, and one work has many addresses.
        if kind == "isbn" and old.titled and new.titled:
            is_same = any(_is_one_work(one, other) for one in old.titled for other in new.titled)
            return None if is_same else "their titles, authors or years in the bibliography differ"
        ours, theirs = old.of_kind(kind), new.of_kind(kind)
        if ours & theirs:
            return None
        if ours and theirs and (kind != "url" or new.has_records):
            return f"their {plural} differ"
    return "they share no identifier" if new.has_records and old.identifiers and new.identifiers else None


def _comparable(kind: str, value: str) -> Iterator[str]:
    if kind == "url":
        address = value.strip().lower().partition("://")[2].removeprefix("www.").rstrip("/")
        yield identifiers.in_url(value)[0] or f"url:{address}"
    elif normal := identifiers.normal(kind, value):
        # The short and the long form of an ISBN share the nine digits before the last.
        yield f"isbn:{normal[-10:-1]}" if kind == "isbn" else normal


def _is_one_work(one: BibEntry, other: BibEntry) -> bool:
    """One of the two may leave out a subtitle, or give the year in which the work first went online."""
    if one.surname and other.surname and title_words(one.surname) != title_words(other.surname):
        return False
    if one.year and other.year and abs(one.year - other.year) > 1:
        return False
    short, long = sorted((one.title or "", other.title or ""), key=len)
    return title_words(short) in (title_words(long), title_words(long.partition(":")[0]))
