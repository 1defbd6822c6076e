"""The citations of Zotero and Paperpile in Google Docs, and of RefWorks Citation Manager.

Each is only a mark around its printed text, so its works are known from that text and the reference list.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.readers.docx.walk import REFWORKS, Event
from ledger_lint.manuscript.readers.typed import printed

_PAPERPILE = re.compile(r"paperpile\.com/([bc])/\w+/([\w+]+)")
"""`b` is a reference and `c` a citation. The last part is the id of each work."""
_ZOTERO = "zotero.org/google-docs"
_SHORTEST_REFERENCE = 20


def joined(events: Sequence[Event]) -> list[Event]:
    """The events with each link as one `link` event, however fonts, bookmarks and comments divide it."""
    whole: list[Event] = []
    pieces: dict[int, list[str]] = {}
    last: int | None = None
    for event in events:
        if event.kind != "text" or not event.data:
            if event.kind not in ("bookmark", "comment"):
                last = None
            whole.append(event)
            continue
        if last is None or whole[last].data != event.data:
            last = len(whole)
            whole.append(event)
        pieces.setdefault(last, []).append(event.value)
    for number, texts in pieces.items():
        whole[number] = Event("link", "".join(texts), whole[number].data)
    return whole


def _paragraphs(events: Sequence[Event]) -> Iterator[list[Event]]:
    start = 0
    for end, event in enumerate(events, 1):
        if event.kind == "paragraph" or end == len(events):
            yield list(events[start:end])
            start = end


class ReferenceList:
    def __init__(self, file: Path) -> None:
        self._file, self._last_author = file, "work"
        self._by_author_and_year: dict[tuple[str, int | None], list[printed.Reference]] = {}
        self._by_number: dict[int | None, BibEntry] = {}
        self._by_id: dict[str, BibEntry] = {}

    def take_from(self, body: Sequence[Event]) -> Iterator[Event]:
        """The same events, with the text of each reference as `reference`."""
        for paragraph in _paragraphs(body):
            is_reference = self._take(paragraph)
            for event in paragraph:
                is_its_text = is_reference and event.kind in ("text", "link")
                yield Event("reference", event.value) if is_its_text else event

    def _take(self, paragraph: list[Event]) -> bool:
        if not (links := [event for event in paragraph if event.kind == "link"]):
            return False
        text = "".join(event.value for event in paragraph if event.kind in ("text", "link"))
        paperpile = _PAPERPILE.search(links[0].data)
        is_reference = paperpile[1] == "b" if paperpile else _is_zotero_reference(text, links)
        if not is_reference:
            return False
        reference = printed.reference_in(text, self._file, self._last_author)
        self._last_author = reference.entry.authors[0]
        self._by_number[reference.number] = reference.entry
        author_and_year = self._last_author.casefold(), reference.entry.year
        self._by_author_and_year.setdefault(author_and_year, []).append(reference)
        if paperpile:
            self._by_id[paperpile[2]] = reference.entry
        return True

    def cited_by(self, link: Event, text_before: str) -> list[BibEntry]:
        """The works that a link cites. Empty unless every one of them can be told."""
        paperpile = _PAPERPILE.search(link.data)
        ids = paperpile[2].split("+") if paperpile else []
        if ids and all(id in self._by_id for id in ids):
            return [self._by_id[id] for id in ids]
        if not (paperpile or _ZOTERO in link.data or link.data.startswith(REFWORKS)):
            return []
        if numbers := printed.only_numbers_in(link.value):
            is_listed = all(number in self._by_number for number in numbers)
            return [self._by_number[number] for number in numbers] if is_listed else []
        named = printed.authors_before(text_before)
        mentions = [one._replace(authors=one.authors or named) for one in printed.mentions_in(link.value)]
        is_whole = all(one.authors for one in mentions) and len(ids) in (0, len(mentions))
        return list(map(self._work, mentions)) if is_whole else []

    def _work(self, mention: printed.Mention) -> BibEntry:
        author_and_year = printed.first_author(mention.authors).casefold(), mention.year
        fitting = [
            one.entry for one in self._by_author_and_year.get(author_and_year, ()) if one.fits(mention)
        ]
        return fitting[0] if len(fitting) == 1 else mention.entry(self._file)


def _is_zotero_reference(text: str, links: list[Event]) -> bool:
    """Whether a paragraph is a reference. Zotero links those like citations, but they fill the paragraph."""
    target, linked = links[0].data, "".join(link.value for link in links)
    if _ZOTERO not in target or any(link.data != target for link in links) or text.lstrip()[:1] == "(":
        return False
    opens = re.fullmatch(r"[\s\d.\[\]]*", text.partition(links[0].value)[0])
    return bool(opens) and len(linked) >= _SHORTEST_REFERENCE and not printed.is_citation(linked)
