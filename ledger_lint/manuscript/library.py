"""All the bibliography entries that one work can cite."""

from collections.abc import Iterable, Sequence

from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.keys import doi_of, identifier_of

_MOST_SUGGESTIONS = 200


class Library:
    """With `any_case`, keys are looked up as BibTeX does it."""

    def __init__(self, entries: Iterable[BibEntry], gaps: Sequence[str], any_case: bool) -> None:
        self.gaps = gaps
        """Why entries may be missing. While there is a gap, no key can be called unknown."""
        self._entries: dict[str, list[BibEntry]] = {}
        for entry in entries:
            for key in (entry.key, *entry.aliases):
                self._entries.setdefault(key, []).append(entry)
        self.by_key = {key: found[0] for key, found in self._entries.items()}
        self._by_folded = {key.casefold(): found for key, found in self._entries.items() if any_case}
        self._suggestions: dict[str, str | None] = {}

    def entries(self, key: str) -> Sequence[BibEntry]:
        """Usually one, but a key can be defined twice."""
        return self._entries.get(key) or self._by_folded.get(key.casefold(), ())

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
                key, list(self.by_key), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=85
            )
            self._suggestions[key] = best[0] if best else None
        return self._suggestions.get(key)
