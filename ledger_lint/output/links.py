"""Adds links to a reader's own PDFs to each record of a summary or an embedded page."""

from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from ledger_lint.output.web_page import WebPage
from ledger_lint.text.splices import Splice

_MARK = "el-own-copy"
_SAID = {
    "found": "",
    "passage_not_found": "The passage was not found in it.",
    "not_searchable": "The record has no quote to look for.",
    "source_not_found": "None of your PDFs could be matched with the source.",
    "not_in_map": "The source is not in your link map.",
}


class Link(NamedTuple):
    status: str
    file: Path | None = None
    open: str | None = None
    """Opens the source in the reader's library."""
    page: int | None = None
    """As a PDF viewer counts, from 1."""
    page_from: str | None = None
    across_pages: bool = False

    def to_json(self) -> dict[str, Any]:
        fields = {**self._asdict(), "file": self.file and str(self.file)}
        return {name: value for name, value in fields.items() if value}


def is_relinked(page: WebPage) -> bool:
    return _MARK in page.by_id


def with_links(page: WebPage, links: Mapping[str, Link], folder: Path) -> bytes:
    """The page with a link at each record, for a copy that will lie in `folder`."""
    splices = page.marked_private(
        f'<span id="{_MARK}">This copy links to files on your computer. Do not share it.</span>'
    )
    for element in page.elements:
        if link := links.get(element.attributes.get("data-record", "")):
            said = " ".join([*_anchors(link, folder), _SAID[link.status]]).strip()
            splices.append(Splice.at(element.content_end, f'<span style="display:block">{said}</span>'))
    return page.edited(splices)


def _anchors(link: Link, folder: Path) -> Iterator[str]:
    where = f" at its page {link.page}" if link.page else ""
    if link.file:
        if link.file.is_relative_to(folder):
            address = quote(bytes(link.file.relative_to(folder)).replace(b"\\", b"/"))
        else:
            address = link.file.as_uri()
        yield _anchor(address + (f"#page={link.page}" if link.page else ""), f"Open your PDF{where}.")
    if link.open:
        yield _anchor(_at_page(link.open, link.page), "Open it in your library.")


def _at_page(address: str, page: int | None) -> str:
    if page is None:
        return address
    before, hash, fragment = address.partition("#")
    place, _, query = before.partition("?")
    others = [part for part in query.split("&") if part and not part.startswith("page=")]
    return f"{place}?{'&'.join([*others, f'page={page}'])}{hash}{fragment}"


def _anchor(address: str, text: str) -> str:
    return f'<a href="{escape(address)}" target="_blank" rel="noopener">{text}</a>'
