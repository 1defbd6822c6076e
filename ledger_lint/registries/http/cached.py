"""Answers kept in the user's cache: records for a week, denials for an hour, failures never."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ledger_lint import cache
from ledger_lint.registries import lock
from ledger_lint.registries.http.hosts import mirror_setting
from ledger_lint.registries.model import Answer, Search

Value = TypeVar("Value", Answer, Search)
_SECTION = "registries"
_FOUND_SECONDS, _MISSING_SECONDS = 7 * 24 * 3600, 3600


@dataclass(frozen=True)
class CacheSection(Generic[Value]):
    name: str
    dump: Callable[[Value], Any]
    parse: Callable[[Any], Value]
    is_found: Callable[[Value], bool]

    def get(self, key: str, at_any_age: bool = False) -> Value | None:
        if (stored := cache.load(_SECTION, self._key(key))) is None:
            return None
        value, age = self.parse(stored["value"]), time.time() - stored["time"]
        is_fresh = 0 <= age < (_FOUND_SECONDS if self.is_found(value) else _MISSING_SECONDS)
        return value if is_fresh or at_any_age else None

    def put(self, key: str, value: Value) -> None:
        cache.save(_SECTION, self._key(key), {"time": time.time(), "value": self.dump(value)})

    def _key(self, key: str) -> str:
        """The key with the mirror's address, so that a mirror's answer never passes for the registry's."""
        return f"{mirror_setting()} {self.name} {key}"


def _answers(name: str) -> CacheSection[Answer]:
    def dump(answer: Answer) -> Any:
        return lock.answer_to(answer, with_abstract=True)

    return CacheSection(name, dump, lock.answer_from, lambda answer: answer.work is not None)


FIRST_ANSWERS = _answers("first")
"""From the registry that holds the record."""
ANSWERS = _answers("whole")
"""With the second opinions on retraction too."""
SEARCHES: CacheSection[Search] = CacheSection(
    "search", lock.search_to, lock.search_from, lambda search: bool(search.works)
)


def abstract_of(identifier: str) -> str:
    answers = (section.get(identifier, at_any_age=True) for section in (ANSWERS, FIRST_ANSWERS))
    return next((one.work.abstract for one in answers if one and one.work and one.work.abstract), "")
