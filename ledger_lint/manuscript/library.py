"""All the bibliography entries that one work can cite."""

from collections.abc import Iterable, Sequence

from ledger_lint.manuscript.bibliography import BibEntry


class Library:
    def __init__(self, entries: Iterable[BibEntry], gaps: Sequence[str] = ()) -> None:
        self.gaps = gaps
        """Why entries may be missing. While there is a gap, no key can be called unknown."""
        self._entries: dict[str, list[BibEntry]] = {}
        for entry in entries:
            for key in (entry.key, *entry.aliases):
                self._entries.setdefault(key, []).append(entry)
        self.by_key = {key: found[0] for key, found in self._entries.items()}
        self._by_folded = {key.casefold(): found for key, found in reversed(self._entries.items())}

    def entries(self, key: str, any_case: bool = False) -> Sequence[BibEntry]:
        """Usually one, but a key can be defined twice."""
        return self._entries.get(key) or (self._by_folded.get(key.casefold(), ()) if any_case else ())
