"""The fields of one request, each checked as it is taken."""

import json
from typing import Any, TypeVar

from ledger_lint.errors import LedgerLintError, Refused

Json = dict[str, Any]
Value = TypeVar("Value")


class Asked:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise LedgerLintError("The request must be a JSON object.")
        self._fields = fields

    @classmethod
    def parse(cls, body: bytes) -> "Asked":
        try:
            return cls(json.loads(body))
        except (ValueError, RecursionError):
            raise LedgerLintError("The request is not JSON.") from None

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def text(self, name: str) -> str:
        """Empty if it was not given."""
        text = self._take(name, str, "text") if self.has(name) else ""
        if text.encode(errors="replace").decode() != text:
            raise Refused(f"`{name}` holds half a surrogate pair, which is no character.")
        return text.strip()

    def number(self, name: str, within: range) -> int:
        if (number := self._take(name, int, "a whole number")) not in within:
            raise LedgerLintError(f"`{name}` is out of range.")
        return number

    def flag(self, name: str) -> bool:
        return self.has(name) and self._take(name, bool, "true or false")

    def part(self, name: str) -> "Asked":
        return Asked(self._fields.get(name))

    def parts(self, name: str) -> list["Asked"]:
        return list(map(Asked, self._take(name, list, "a list")))

    def _take(self, name: str, kind: type[Value], what: str) -> Value:
        if not isinstance(value := self._fields.get(name), kind):
            raise LedgerLintError(f"`{name}` must be {what}.")
        return value
