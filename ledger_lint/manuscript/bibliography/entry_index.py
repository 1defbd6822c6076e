"""A bibliography's entries by key. A long one is kept in the cache, and read from there as needed."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from ledger_lint import cache, limits
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.bibliography.read import read_bibliography
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.tree import Tree

_SECTION = "bibliographies"
_FEWEST_WORTH_KEEPING = 100
_opened: "WeakKeyDictionary[Tree, dict[tuple[Path, str | None], EntryIndex]]" = WeakKeyDictionary()


class EntryIndex:
    def __init__(self, entries: Sequence[BibEntry], problem: str | None = None) -> None:
        self._entries, self.problem = entries, problem

    @cached_property
    def keys(self) -> list[str]:
        """With the aliases, in the file's order."""
        return [key for entry in self._entries for key in entry.all_keys]

    @cached_property
    def authors_and_years(self) -> list[str]:
        return [author_and_year(entry.surname, entry.year) for entry in self._entries]

    def in_any_case(self, key: str) -> Sequence[BibEntry]:
        """The entries that have this key or alias, in the file's order."""
        return self._by_folded_key.get(key.casefold(), ())

    @cached_property
    def _by_folded_key(self) -> dict[str, list[BibEntry]]:
        found: dict[str, list[BibEntry]] = {}
        for entry in self._entries:
            for folded in {key.casefold() for key in entry.all_keys}:
                found.setdefault(folded, []).append(entry)
        return found

    def to_bytes(self) -> bytes:
        """JSON Lines: three lines for the whole, then one for each key, sorted so that it can be found."""
        whole = map(_encoded, (self.problem, self.keys, self.authors_and_years))
        by_key = (
            _encoded([folded, [(entry.key, *entry[2:]) for entry in entries]])
            for folded, entries in self._by_folded_key.items()
        )
        return b"\n".join([*whole, *sorted(by_key)])


class _StoredIndex(EntryIndex):
    def __init__(self, data: bytes, file: Path) -> None:
        problem, self._keys, self._authors_and_years, *self._lines = data.split(b"\n")
        self.problem, self._file = json.loads(problem), file

    @cached_property
    def keys(self) -> list[str]:
        return list(json.loads(self._keys))

    @cached_property
    def authors_and_years(self) -> list[str]:
        return list(json.loads(self._authors_and_years))

    def in_any_case(self, key: str) -> Sequence[BibEntry]:
        start = b"[%s," % _encoded(key.casefold())
        at = bisect_left(self._lines, start)
        if at == len(self._lines) or not self._lines[at].startswith(start):
            return ()
        return [self._entry(*fields) for fields in json.loads(self._lines[at])[1]]

    def _entry(self, key: str, *rest: object) -> BibEntry:
        fields = (tuple(one) if isinstance(one, list) else one for one in rest)
        return BibEntry._make([key, self._file, *fields])


def author_and_year(surname: str, year: int | None) -> str:
    return f"{surname} {year}"


def index_of(tree: Tree, file: Path, code_page: str | None) -> EntryIndex:
    """Never raises: a file that cannot be read gives a `problem`."""
    opened = _opened.setdefault(tree, {})
    if (file, code_page) not in opened:
        opened[file, code_page] = _open(tree, file, code_page)
    return opened[file, code_page]


def _open(tree: Tree, file: Path, code_page: str | None) -> EntryIndex:
    try:
        key = _cache_key(tree, file, code_page)
    except LedgerLintError as error:
        return EntryIndex((), str(error))
    if stored := cache.load_bytes(_SECTION, key):
        return _StoredIndex(stored, file)
    bibliography = read_bibliography(tree, file, code_page)
    index = EntryIndex(bibliography.entries, bibliography.problem)
    # An editor may have saved the file between the two readings.
    if len(bibliography.entries) >= _FEWEST_WORTH_KEEPING and key == _cache_key(tree, file, code_page):
        cache.save_bytes(_SECTION, key, index.to_bytes())
    return index


def _cache_key(tree: Tree, file: Path, code_page: str | None) -> str:
    return f"{tree.digest(file, limits.BIBLIOGRAPHY + 1)} {file.name} {code_page}"


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
