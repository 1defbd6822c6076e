"""The citations in a PDF: the entries of its reference list, and the identifiers printed elsewhere."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.registries.model import Cited
from ledger_lint.registries.results import Unread
from ledger_lint.registries.written import printed
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.references.cited_text import CitedText, Passage, read_cited_text
from ledger_lint.text.messages import some_of


class OnPage(NamedTuple):
    cited: Cited
    page: int


class PdfCitations(NamedTuple):
    found: list[OnPage]
    notes: list[str]
    unread: list[Unread]


def read_pdf(file: Path, name: str) -> PdfCitations:
    try:
        text = read_cited_text(file)
    except Unreadable as error:
        raise LedgerLintError(f"cannot read {files.display_name(file)}: it {error}") from None
    entries = [
        [OnPage(one, page) for one in printed.citations_in_entry(entry)] for entry, page in text.entries
    ]
    listed = [one for entry in entries for one in entry]
    found = sorted([*_elsewhere(text.rest, listed), *listed], key=lambda one: one.page)
    if text.why_lost and not found:
        raise LedgerLintError(f"cannot read {files.display_name(file)}: it {text.why_lost}")
    if text.is_scanned or text.why_lost:
        found = [OnPage(printed.as_misspelled(cited), page) for cited, page in found]
    citations = PdfCitations(found, [], [])
    if text.why_lost:
        citations.unread.append(
            Unread(f"{name} {text.why_lost}, so citations may be missing or misread.", name)
        )
    elif text.is_scanned:
        so = "so its citations can be confirmed but not refuted"
        citations.notes.append(f"{name} is a scan whose text may be misspelled, {so}.")
    note, unread = f"{name}: {_on_the_list(text, entries)}.", entries.count([])
    if unread or not entries:
        citations.unread.append(Unread(note, name, unread))
    else:
        citations.notes.append(note)
    return citations


def _elsewhere(passages: Sequence[Passage], listed: Sequence[OnPage]) -> Iterator[OnPage]:
    """Each identifier once, however many pages print it. One whole printing vouches for a broken one."""
    seen = {identifier for one in listed for identifier in one.cited.identifiers}
    found = [OnPage(cited, page) for text, page in passages for cited in printed.identifiers_in(text)]
    sure = {one for cited, _ in found for one in cited.identifiers if one not in cited.guessed}
    if listed and listed[0].page > 1:
        # The first page has the paper's own DOI, which is not registered before it is published.
        sure -= {one for cited, page in found if page == 1 for one in cited.identifiers}
    for cited, page in found:
        if new := tuple(one for one in cited.identifiers if one not in seen):
            seen.update(new)
            yield OnPage(cited._replace(identifiers=new, guessed=frozenset(new) - sure), page)


def _on_the_list(text: CitedText, entries: Sequence[Sequence[OnPage]]) -> str:
    """How much of the reference list was read, as a clause."""
    if not entries:
        return "no reference list was found, so only the identifiers printed in it were checked"
    unread = [passage.page for passage, entry in zip(text.entries, entries, strict=True) if not entry]
    untitled = sum(bool(entry) and not any(one.cited.title for one in entry) for entry in entries)
    size = "1 entry" if len(entries) == 1 else f"{len(entries):,} entries"
    pages = [str(page) for page in dict.fromkeys(unread)]
    where = f"{'page' if len(pages) == 1 else 'pages'} {some_of(pages)}"
    outcome = f"{len(unread):,} could not be read and went unchecked ({where})" if unread else "all were read"
    bare = f"; of {untitled:,} only the identifier was read" if untitled else ""
    return f"the reference list has {size}, of which {outcome}{bare}"
