"""A JSON, JSON Lines or YAML file, parsed, that can turn a key path into a position."""

import os
import re
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ledger_lint import limits
from ledger_lint.document import json_reader, syntax
from ledger_lint.document.syntax import Fault, Member, Node, Parsed
from ledger_lint.findings import KeyPath, Span
from ledger_lint.text.decoding import SAVE_AS_UTF8, Encoding
from ledger_lint.text.positions import LineIndex
from ledger_lint.tree import Tree

Format = Literal["json", "jsonl", "yaml"]
FORMATS: dict[str, Format] = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".yaml": "yaml",
    ".yml": "yaml",
}
_Parser = Callable[[str], Parsed]
_kept: list["Document"] = []
_CAUSES = (
    (r"\A```", "The text is wrapped in a Markdown code fence.", "Delete the lines of backticks."),
    (r"\A\ufeff", "A byte order mark stands inside the file, as when two files are joined.", "Delete it."),
    (
        r"\A.?\x00",
        "This line is UTF-16 in a UTF-8 file, as PowerShell's `>>` writes it, or the file is damaged.",
        "Delete the line, and add the record with `ledger-lint add`.",
    ),
    (r"\A:?\xa0", "A no-break space stands here, as in text from a web page.", "Type an ordinary space."),
)


def format_of(name: str | Path) -> Format | None:
    return FORMATS.get(os.path.splitext(name)[1].lower())


class Document:
    """Treat `value` as read-only: YAML aliases share their objects."""

    def __init__(self, file: Path, format: Format, text: str, encoding: Encoding, parsed: Parsed) -> None:
        self.file, self.format, self.text, self.encoding = file, format, text, encoding
        self.value: Any = parsed.value
        self.faults = parsed.faults
        self.ambiguous = parsed.ambiguous
        self._tree, self._reparse = parsed.tree, parsed.reparse

    @cached_property
    def root(self) -> Node:
        return self._tree()

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text)

    @property
    def is_whole(self) -> bool:
        return all(fault.kind == "duplicate-key" for fault in self.faults)

    def to_bytes(self) -> bytes:
        return self.encoding.encode(self.text)

    def edited(self, text: str, first_change: int) -> "Document":
        """This document with another text, which is the same up to `first_change`."""
        shortcut = partial(self._reparse, first_change) if self._reparse else None
        return _document(self.file, self.format, text, self.encoding, None, shortcut)

    def find(self, path: KeyPath) -> tuple[Member, bool]:
        """The member at `path` and True, or else its nearest ancestor and False."""
        member = Member("", self.root.start, self.root.start, self.root)
        for key in path:
            if (child := member.node.member(key)) is None:
                return member, False
            member = child
        return member, True

    def comment_after(self, path: KeyPath) -> str:
        """The first characters of a comment that ends this bare YAML value, and may be meant as its rest."""
        if not self._may_have_comments:
            return ""
        node = self.find(path)[0].node
        is_cut = node.style == "plain" and self.text.startswith(" #", node.end)
        return self.text[node.end + 1 : node.end + 3].rstrip() if is_cut else ""

    @cached_property
    def _may_have_comments(self) -> bool:
        return self.format == "yaml" and re.search(r" #(?<=\S #)", self.text) is not None

    def span(self, start: int, end: int) -> Span:
        return Span(*self.lines.position(start), *self.lines.position(max(end, start + 1)))


class ValuePlace(NamedTuple):
    """A value, or with `on_key` its key. For a missing value, the object that lacks it."""

    document: Document
    path: KeyPath
    on_key: bool = False

    @property
    def file(self) -> Path:
        return self.document.file

    def span(self) -> Span:
        member, _ = self.document.find(self.path)
        node, has_key = member.node, member.key_end > member.start
        if has_key and (self.on_key or node.style == "block" or node.start == node.end):
            return self.document.span(member.start, member.key_end)
        line_end = re.compile(r"[\r\n]").search(self.document.text, node.start, node.end)
        return self.document.span(node.start, line_end.start() if line_end else node.end)


class OffsetPlace(NamedTuple):
    document: Document
    offset: int

    @property
    def file(self) -> Path:
        return self.document.file

    def span(self) -> Span:
        return self.document.span(self.offset, self.offset)


def read_document(tree: Tree, file: Path) -> Document:
    format = format_of(file) or "json"
    limit = limits.YAML_LEDGER if format == "yaml" else limits.LEDGER
    cause = f"The file {limits.exceeded(limit)}."
    if not tree.is_file(file) or tree.size(file) <= limit:
        try:
            return _read(tree, file, format)
        except MemoryError:
            cause = "The file does not fit into the memory that is available."
    fault = Fault("too-large", 0, cause, "Split it into several ledgers, with short quotes.")
    return Document(file, format, "", Encoding(), syntax.unreadable(fault))


def _read(tree: Tree, file: Path, format: Format) -> Document:
    text, encoding, undecodable = _decode(tree.read_bytes(file))
    for known in () if undecodable else _kept.copy():
        if (known.file, known.format, known.encoding, known.text) == (file, format, encoding, text):
            return known
    return _document(file, format, text, encoding, undecodable)


def keep_parsed(document: Document) -> None:
    """Spares the next write one parse, if the file then still holds the same text."""
    _kept[:] = [document]


def parse_bytes(file: Path, data: bytes, format: Format | None = None) -> Document:
    """Parse `data` as if it were the content of `file`."""
    return _document(file, format or format_of(file) or "json", *_decode(data))


def parse_text(file: Path, text: str, format: Format, encoding: Encoding | None = None) -> Document:
    return _document(file, format, text, encoding or Encoding(), None)


def _document(
    file: Path,
    format: Format,
    text: str,
    encoding: Encoding,
    fault: Fault | None,
    shortcut: _Parser | None = None,
) -> Document:
    if not fault and (not text or text.isspace()):
        fault = Fault("syntax", 0, "The file is empty.", "Restore it from git, or delete it.")
    if fault:
        return Document(file, format, text, encoding, syntax.unreadable(fault))
    parsed = _parse(text, format, shortcut)
    faults = [with_true_cause(fault, text) if fault.kind == "syntax" else fault for fault in parsed.faults]
    return Document(file, format, text, encoding, parsed._replace(faults=faults))


def _decode(data: bytes) -> tuple[str, Encoding, Fault | None]:
    encoding = Encoding.of(data)
    if encoding.codec.startswith("utf-32"):
        return "", encoding, Fault("syntax", 0, "The file's encoding is UTF-32.", SAVE_AS_UTF8)
    try:
        return encoding.decode(data), encoding, None
    except UnicodeDecodeError as error:
        offset = len(str(error.object[: error.start], encoding.codec, "replace"))
        if not encoding.is_utf8 or "end of data" in error.reason:
            message = (
                f"The file is not valid {encoding.codec[:6].strip('-').upper()}: a character is cut off."
            )
        else:
            message = "The file is not valid UTF-8; its encoding may be Windows-1252 (ANSI) or Latin-1."
        return encoding.decode(data, "replace"), encoding, Fault("syntax", offset, message, SAVE_AS_UTF8)


def _parse(text: str, format: Format, shortcut: _Parser | None) -> Parsed:
    conflicts = _conflicts(text)
    help = "Run `ledger-lint repair` or `ledger-lint merge`, or keep both sides' records by hand."
    faults = [
        Fault("merge-conflict", conflict.start, "Git's merge conflict markers are still here.", help)
        for conflict in conflicts
    ]
    if format == "jsonl":
        parsed = json_reader.parse_lines(text, conflicts)
        return parsed._replace(faults=faults + parsed.faults)
    if faults:
        return syntax.unreadable(*faults)
    if format == "json":
        return json_reader.parse_json(text)
    from ledger_lint.document.yaml_reader import parse_yaml

    return (shortcut or parse_yaml)(text)


def _conflicts(text: str) -> list[range]:
    """From each opening marker to its closing one. A marker left on its own is a conflict of one line."""
    if not any(char in text and char * 7 in text for char in "<=>"):
        return []
    conflicts: list[range] = []
    is_open = False
    for marker in re.finditer(r"(?m)^([<=>|])\1{6,}(?: [^\n]*|\r)?$", text):
        start = conflicts.pop().start if is_open else marker.start()
        conflicts.append(range(start, marker.end()))
        is_open = marker[1] != ">" and (is_open or marker[1] == "<")
    return conflicts


def with_true_cause(fault: Fault, text: str) -> Fault:
    """The fault with its true cause, if that is one of the known ones."""
    here = text[fault.offset : fault.offset + 3]
    for pattern, message, help in _CAUSES:
        if re.search(pattern, here):
            return Fault("syntax", fault.offset, message, help)
    return fault
