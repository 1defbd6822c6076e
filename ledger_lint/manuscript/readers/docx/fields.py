"""The works that a field cites: Zotero, Mendeley, EndNote, Citavi, Paperpile, RefWorks and Word's own."""

import base64
import re
import zlib
from html import unescape
from pathlib import Path
from typing import Any

from ledger_lint.document.values import as_list, dig
from ledger_lint.identifiers import find_doi
from ledger_lint.manuscript.bibliography.data import as_text, load_json
from ledger_lint.manuscript.bibliography.entries.csl import entry_of
from ledger_lint.manuscript.entry import BibEntry, find_year

_MAX_FIELD_BYTES = 5_000_000


def cited_by(code: str, data: str, file: Path, sources: dict[str, BibEntry]) -> list[BibEntry]:
    """The works that a field cites, with empty keys where it gives none. Raises ValueError."""
    if code.lstrip().startswith("CITATION"):
        tags = re.findall(r"(?:CITATION|\\m)\s+(\S+)", code)
        return [sources.get(tag, BibEntry("", file, title=tag)) for tag in tags]
    if entries := _of_an_add_in(code, data, file):
        return entries
    raise ValueError("it names no work")


def note_of(code: str) -> str:
    """What Zotero, Mendeley Desktop or EndNote prints before and after the field's citations."""
    return " ".join(re.findall(r'(?:"(?:pre|suf)fix": ?"|<(?:Pre|Suf)fix>)([^"<]{1,500})', code))


def _of_an_add_in(code: str, data: str, file: Path) -> list[BibEntry]:
    if code.startswith("MENDELEY_CITATION"):
        code = _decoded(code.rpartition("_v3_")[2])
    elif "EN.CITE" in code[:40]:
        return _endnote(code if "<Cite" in code else _decoded(data), file)
    elif "CitaviPlaceholder" in code[:40]:
        return _citavi(load_json(_decoded(code.partition("{")[2].rstrip("} "))), file)
    elif "RW.CITE" in code[:40]:
        return _refworks(code, file)
    elif "paperpile_citation" in code[:40].lower() and "<data>" in code:
        return _paperpile(load_json(_inflated(_first(code, "data"))), file)
    items = as_list(dig(load_json(code[code.find("{") : code.rfind("}") + 1]), "citationItems"))
    return [_csl(dig(item, "itemData") or {"title": as_text(dig(item, "id"))}, file) for item in items]


def _decoded(text: str) -> str:
    return base64.b64decode(text + "==", altchars=b"-_").decode("utf-8", "replace")


def _inflated(text: str) -> str:
    data = base64.b64decode(text + "==")
    try:
        return zlib.decompressobj().decompress(data, _MAX_FIELD_BYTES).decode("utf-8", "replace")
    except zlib.error:
        raise ValueError("its data is damaged") from None


def _paperpile(items: Any, file: Path) -> list[BibEntry]:
    return [
        BibEntry(
            as_text(dig(item, "citekey")),
            file,
            title=as_text(dig(item, "title")) or None,
            authors=tuple(filter(None, map(_paperpile_name, as_list(dig(item, "author"))))),
            year=find_year(as_text(dig(item, "published", "year"))),
            doi=find_doi(as_text(dig(item, "doi"))),
            pmid=as_text(dig(item, "pmid")) or None,
        )
        for item in as_list(items)
        if isinstance(item, dict)
    ]


def _paperpile_name(author: Any) -> str:
    parts = (as_text(dig(author, part)) for part in ("collective", "last", "first"))
    return ", ".join(filter(None, parts))


def _refworks(code: str, file: Path) -> list[BibEntry]:
    """`{{12 Ito,Ken 2020; doc:5f3a Ash,Ann 2019/f, p. 3}}` gives each work's id, first author and year."""
    works = re.findall(r"(?:\{\{|;)\s*((?:doc:|RefWorks:)\w+|\d+) +([^;{}/]*)", code)
    return [_refworks_entry(id, written, file) for id, written in works]


def _refworks_entry(id: str, written: str, file: Path) -> BibEntry:
    author = re.split(r"\d", written, maxsplit=1)[0].strip()
    return BibEntry("", file, authors=(author,) if author else (), year=find_year(written), label=id)


def _csl(item: Any, file: Path) -> BibEntry:
    """The work of a CSL item. Its `id` is a row in the writer's own library, not a citation key."""
    return entry_of({**item, "id": ""} if isinstance(item, dict) else {}, file)


def _citavi(placeholder: Any, file: Path) -> list[BibEntry]:
    """The works of a Citavi field. One that comes twice is written out once, and then referred to."""
    works = (dig(entry, "Reference") for entry in as_list(dig(placeholder, "Entries")))
    return [
        BibEntry(
            "",
            file,
            title=as_text(dig(work, "Title")) or None,
            authors=tuple(
                filter(None, (as_text(dig(one, "LastName")) for one in as_list(dig(work, "Authors"))))
            ),
            year=find_year(as_text(dig(work, "Year"))),
            doi=find_doi(as_text(dig(work, "Doi"))),
        )
        for work in works
        if work and not dig(work, "$ref")
    ]


def _contents(xml: str, tag: str) -> list[str]:
    parts = [part.partition(f"</{tag}>")[0] for part in re.split(rf"<{tag}(?: [^<>]*)?>", xml)[1:]]
    return [unescape(re.sub(r"<[^<>]*>", "", part)).strip() for part in parts]


def _first(xml: str, tag: str) -> str:
    return next(iter(_contents(xml, tag)), "")


def _endnote(code: str, file: Path) -> list[BibEntry]:
    return [
        BibEntry(
            "",
            file,
            title=_first(cite, "title") or None,
            authors=tuple(_contents(cite.partition("</authors>")[0], "author") or _contents(cite, "Author")),
            year=find_year(_first(cite, "Year")),
            doi=find_doi(_first(cite, "electronic-resource-num")),
        )
        for cite in re.split(r"<Cite\b", code)[1:]
    ]


def word_sources(xml: str, file: Path) -> dict[str, BibEntry]:
    """The list that Word's own source manager keeps, by tag."""
    entries = (
        BibEntry(
            _first(source, "b:Tag"),
            file,
            title=_first(source, "b:Title") or None,
            authors=tuple(_contents(source, "b:Last") or _contents(source, "b:Corporate")),
            year=find_year(_first(source, "b:Year")),
            doi=find_doi(_first(source, "b:DOI")),
            url=_first(source, "b:URL") or None,
        )
        for source in xml.split("<b:Source>")[1:]
    )
    return {entry.key: entry for entry in entries}
