"""What the JSON and YAML readers have in common: limits, faults and nodes with positions."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ledger_lint import limits
from ledger_lint.findings import KeyPath

MAX_FILE_BYTES = limits.YAML_LEDGER
"""A file within this is parsed whatever its format."""
MAX_STRING_BYTES = 2**20
MAX_DEPTH = 64

FaultKind = Literal["syntax", "merge-conflict", "duplicate-key", "too-large"]
Style = Literal["plain", '"', "'", "|", ">", "alias", "flow", "block", "lines"]


class Fault(Exception):
    """Why a file, or one line of it, could not be read. The message never repeats the file's text."""

    def __init__(self, kind: FaultKind, offset: int, message: str, help: str, path: KeyPath = ()) -> None:
        super().__init__(message)
        self.kind, self.offset, self.message, self.help, self.path = kind, offset, message, help, path


def too_deep(offset: int) -> Fault:
    message = f"Values are nested more than {MAX_DEPTH} levels deep."
    return Fault("too-large", offset, message, "A ledger needs five levels at most; look for stray brackets.")


def string_is_too_long(text: str) -> bool:
    if len(text) * 4 <= MAX_STRING_BYTES:
        return False
    return len(text) > MAX_STRING_BYTES or len(text.encode("utf-8", "replace")) > MAX_STRING_BYTES


def string_too_long(offset: int) -> Fault:
    return Fault("too-large", offset, "A string is longer than 1 MB.", "Keep a short quote, not the source.")


def duplicate_key(offset: int, path: KeyPath) -> Fault:
    help = "Keep one; readers disagree about which value counts."
    return Fault("duplicate-key", offset, "is given twice.", help, path)


class Node:
    """Where a value stands in the text. A container's members may be read on first use."""

    __slots__ = ("_members", "end", "is_map", "start", "style")

    def __init__(
        self,
        style: Style,
        start: int,
        end: int,
        is_map: bool = False,
        members: "list[Member] | Callable[[], list[Member]] | None" = None,
    ) -> None:
        self.style, self.start, self.end, self.is_map, self._members = style, start, end, is_map, members

    @property
    def members(self) -> "list[Member]":
        if callable(self._members):
            self._members = self._members()
        return self._members or []

    def member(self, key: str | int) -> "Member | None":
        members = self.members
        if self.is_map:
            return next((member for member in reversed(members) if member.key == key), None)
        return members[key] if isinstance(key, int) and 0 <= key < len(members) else None


class Member(NamedTuple):
    """A map's entry, which starts at its key, or a list's item."""

    key: str | int
    start: int
    key_end: int
    node: Node


class Parsed(NamedTuple):
    value: Any
    """None if nothing could be read. For JSON Lines, a list of the lines that could."""
    faults: list[Fault]
    tree: Callable[[], Node]
    ambiguous: tuple[KeyPath, ...] = ()
    """Unquoted YAML values that readers disagree about. They are kept as text."""
    reparse: Callable[[int, str], "Parsed"] | None = None
    """A quicker way to parse a text that equals this one up to the given offset."""


def unreadable(*faults: Fault) -> Parsed:
    return Parsed(None, list(faults), lambda: Node("plain", 0, 0))
