"""The files and highlights in a Zotero library. Only a copy of its database is ever opened."""

import json
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import cache
from ledger_lint.files import fingerprint
from ledger_lint.identifiers import find_doi
from ledger_lint.sources.library.index import SUFFIXES
from ledger_lint.sources.library.zotero_profile import DATABASE, linked_files_folder
from ledger_lint.sources.model import CitedWork, Highlight, Unreadable
from ledger_lint.text.folding import fold

_BETTER_BIBTEX, _READ_ONLY_KEYS = "better-bibtex.sqlite", "better-bibtex/read-only.json"
_COMPANIONS = ("", "-wal", "-journal")
"""A running Zotero holds its latest changes in a log beside the database."""
_ATTEMPTS = 3
_SHORTEST_TITLE, _ALIKE_TITLES = 12, 88
_TITLE_FIELDS = ("title", "caseName", "nameOfAct", "subject")
"""Cases, statutes and e-mails have their own names for it."""
_IN_EXTRA = re.compile(r"(?im)^ *(doi|citation[ _-]?key) *: *(\S+)")
_ATTACHMENTS = """
    SELECT itemID, parentItemID, key, path FROM itemAttachments JOIN items USING (itemID)
    WHERE path IS NOT NULL AND parentItemID IS NOT NULL
    AND itemID NOT IN (SELECT itemID FROM deletedItems)
    AND parentItemID NOT IN (SELECT itemID FROM deletedItems)
    ORDER BY itemID"""
_FIELDS = """
    SELECT itemID, fieldName, value FROM itemData
    JOIN fields USING (fieldID) JOIN itemDataValues USING (valueID)
    WHERE fieldName IN ('DOI', 'title', 'caseName', 'nameOfAct', 'subject', 'extra', 'citationKey')"""
_FIRST_AUTHORS = (
    "SELECT itemID, lastName FROM itemCreators JOIN creators USING (creatorID) WHERE orderIndex = 0"
)
_HIGHLIGHTS_AND_UNDERLINES = """
    SELECT parentItemID, text, position FROM itemAnnotations
    WHERE type IN (1, 5) AND text IS NOT NULL AND itemID NOT IN (SELECT itemID FROM deletedItems)"""


class Attachment(NamedTuple):
    """A file, with the fields of the item that it belongs to."""

    id: int
    folder: str
    path: str
    citation_key: str
    doi: str
    title: str
    author: str


class ZoteroLibrary:
    """Its methods raise `Unreadable`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files_of(self, work: CitedWork, are_read: bool = True) -> list[tuple[Path, str, int]]:
        """Each file, what it was matched by, and its id. Without `are_read`, the files in other formats."""
        for way, attachments in self._matches(work):
            found = [
                (file, way, one.id)
                for one in attachments
                if not (one.doi and work.doi and one.doi != work.doi)
                and (file := self._file(one))
                and (file.suffix.lower() in SUFFIXES) == are_read
            ]
            if found:
                return sorted(found, key=lambda one: SUFFIXES.index(one[0].suffix.lower()) if are_read else 0)
        return []

    def _matches(self, work: CitedWork) -> Iterator[tuple[str, list[Attachment]]]:
        """The surest way first. A key is unique only within one library, so it may be another work's too."""
        title, author = fold(work.title or ""), fold(work.author or "")
        keyed = self._by_way.get(("citation key", work.key), [])
        yield "citation key", [one for one in keyed if one.doi == work.doi or (title and one.title == title)]
        yield "DOI", self._by_way.get(("DOI", work.doi or ""), [])
        titled = self._by_way.get(("title", title), []) if len(title) >= _SHORTEST_TITLE else []
        yield "title", [one for one in titled if one.author in author or author in one.author]
        yield "citation key", [one for one in keyed if _may_be_one_title(one.title, title)]

    def highlights(self, attachment: int) -> list[Highlight]:
        stored = self._remembered("highlights", _read_highlights)
        return [Highlight(sheet, text) for parent, sheet, text in stored if parent == attachment]

    @cached_property
    def _by_way(self) -> dict[tuple[str, str], list[Attachment]]:
        by_way: dict[tuple[str, str], list[Attachment]] = {}
        for one in map(Attachment._make, self._remembered("attachments", self._read_attachments)):
            for way, value in (("citation key", one.citation_key), ("DOI", one.doi), ("title", one.title)):
                if value:
                    by_way.setdefault((way, value), []).append(one)
        return by_way

    def _file(self, attachment: Attachment) -> Path | None:
        kind, _, rest = attachment.path.partition(":")
        if kind == "storage":
            file: Path | None = self._folder / "storage" / attachment.folder / rest
        elif kind == "attachments":
            base = linked_files_folder(self._folder)
            file = base and base / rest.replace("\\", "/")
        else:
            file = Path(attachment.path)
        is_usable = file and file.is_absolute() and os.path.isfile(file)
        return file if is_usable else None

    def _remembered(self, part: str, read: Callable[[sqlite3.Connection], list[Any]]) -> list[Any]:
        """The rows that `read` gives. They are read again whenever Zotero has written."""

        def rows() -> list[Any]:
            with _copy_of(self._folder / DATABASE) as database:
                return read(database)

        version = repr([_version(self._folder / one) for one in (DATABASE, _BETTER_BIBTEX, _READ_ONLY_KEYS)])
        return list(cache.get("zotero", f"{self._folder} {part}", rows, version))

    def _read_attachments(self, database: sqlite3.Connection) -> list[Attachment]:
        fields = {(item, name): str(value) for item, name, value in database.execute(_FIELDS)}
        authors, added_keys = dict(database.execute(_FIRST_AUTHORS)), self._better_bibtex_keys()
        attachments = []
        for id, item, folder, path in database.execute(_ATTACHMENTS):
            extra = {fold(name): value for name, value in _IN_EXTRA.findall(fields.get((item, "extra"), ""))}
            key = fields.get((item, "citationKey")) or added_keys.get(item) or extra.get("citationkey", "")
            doi = find_doi(fields.get((item, "DOI")) or extra.get("doi", "")) or ""
            title = fold(_without_tags("".join(fields.get((item, name), "") for name in _TITLE_FIELDS)))
            attachments.append(
                Attachment(id, folder, path, key, doi.lower(), title, fold(authors.get(item) or ""))
            )
        return attachments

    def _better_bibtex_keys(self) -> dict[int, str]:
        """The keys, by item, that this add-on keeps: all before Zotero 8, then those of read-only groups."""
        keys: dict[int, str] = {}
        with suppress(Unreadable), _copy_of(self._folder / _BETTER_BIBTEX) as database:
            keys |= database.execute("SELECT itemID, citationKey FROM citationkey")
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            stored = json.loads((self._folder / _READ_ONLY_KEYS).read_bytes())
            keys |= {one["itemID"]: str(one["citationKey"]) for one in stored if one.get("citationKey")}
        return keys


def _may_be_one_title(one: str, other: str) -> bool:
    """Either may be missing, lack its subtitle or be spelt a little differently."""
    from rapidfuzz import fuzz

    return not (one and other) or fuzz.partial_ratio(one, other) >= _ALIKE_TITLES


def _read_highlights(database: sqlite3.Connection) -> list[tuple[int, int | None, str]]:
    rows = database.execute(_HIGHLIGHTS_AND_UNDERLINES)
    return [(parent, _page_index(position), _without_tags(text)) for parent, text, position in rows]


def _page_index(position: str) -> int | None:
    with suppress(ValueError, KeyError, TypeError):
        return int(json.loads(position)["pageIndex"])
    return None


def _without_tags(text: str) -> str:
    return re.sub(r"</?(?:[bi]|su[bp]|span[^<>]*)>", "", text)


def _version(database: Path) -> list[str]:
    return [fingerprint(Path(f"{database}{ending}")) for ending in _COMPANIONS]


@contextmanager
def _copy_of(database: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a copy of the database, since Zotero locks the real one while it runs."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with closing(sqlite3.connect(_copied(database, Path(scratch)))) as connection:
                yield connection
        except OSError as error:
            raise Unreadable(f"cannot be opened ({error.strerror})", lasting=False) from None
        except sqlite3.Error:
            raise Unreadable("is damaged, or of a version that is not understood", lasting=False) from None


def _copied(database: Path, scratch: Path) -> Path:
    for attempt in range(_ATTEMPTS):
        before, copy = _version(database), scratch / f"{attempt}.sqlite"
        for ending in _COMPANIONS:
            if not ending or os.path.isfile(f"{database}{ending}"):
                shutil.copyfile(f"{database}{ending}", f"{copy}{ending}")
        if _version(database) == before:
            return copy
    raise Unreadable("keeps changing while it is read; try again", lasting=False)
