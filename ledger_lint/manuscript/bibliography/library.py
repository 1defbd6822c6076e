"""All the bibliography entries that one work can cite."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ledger_lint.identifiers import doi_of, identifier_of
from ledger_lint.manuscript.bibliography.entry_index import EntryIndex, author_and_year
from ledger_lint.manuscript.entry import BibEntry

_MOST_SUGGESTIONS = 200


class Library:
    """With `any_case`, keys are looked up as BibTeX does it."""

    def __init__(
        self, indexes: Sequence[EntryIndex] = (), gaps: Sequence[str] = (), any_case: bool = False
    ) -> None:
        self.gaps = gaps
        """Why entries may be missing. While there is a gap, no key can be called unknown."""
        self.by_key: Mapping[str, BibEntry] = _FirstEntries(self)
        self._indexes, self._any_case = indexes, any_case
        self._found: dict[str, list[BibEntry]] = {}
        self._suggestions: dict[str, str | None] = {}

    @cached_property
    def keys(self) -> list[str]:
        """With the aliases, each once."""
        return list(dict.fromkeys(key for index in self._indexes for key in index.keys))

    def entries(self, key: str) -> Sequence[BibEntry]:
        """Usually one, but a key can be defined twice."""
        if key not in self._found:
            alike = [entry for index in self._indexes for entry in index.in_any_case(key)]
            exact = [entry for entry in alike if key in entry.all_keys]
            self._found[key] = alike if self._any_case and not exact else exact
        return self._found[key]

    def has_work_by(self, surname: str, year: int) -> bool:
        return author_and_year(surname, year) in self._authors_and_years

    @cached_property
    def _authors_and_years(self) -> set[str]:
        return set().union(*(index.authors_and_years for index in self._indexes))

    def dois(self, key: str) -> list[tuple[str, BibEntry | None]]:
        """Each with its entry, or with None where the key is itself a DOI."""
        found: list[tuple[str, BibEntry | None]] = [(one.doi, one) for one in self.entries(key) if one.doi]
        if not self.entries(key) and (own := doi_of(identifier_of(key))):
            found.append((own, None))
        return found

    def key_like(self, key: str) -> str | None:
        from rapidfuzz import fuzz, process

        if key not in self._suggestions and len(self._suggestions) < _MOST_SUGGESTIONS:
            best = process.extractOne(
                key, self.keys, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=85
            )
            self._suggestions[key] = best[0] if best else None
        return self._suggestions.get(key)


class _FirstEntries(Mapping[str, BibEntry]):
    """By the exact key or alias."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def __getitem__(self, key: str) -> BibEntry:
        for entry in self._library.entries(key):
            if key in entry.all_keys:
                return entry
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._library.keys)

    def __len__(self) -> int:
        return len(self._library.keys)
