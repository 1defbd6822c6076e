"""JSON and JSON Lines. The standard library parses; positions are found only when asked for."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NoReturn

from ledger_lint.document import syntax
from ledger_lint.document.syntax import Fault, Member, Node, Parsed
from ledger_lint.findings import KeyPath

_GAP = re.compile(r"[ \t\r\n,:]*")
_SPACE = re.compile(r"[ \t\r\n]*")
_SIMPLE_MEMBER = re.compile(r'"([^"\\]*+)": ?("[^"\\]*+")[ \t\r\n,]*')
"""A key and a string with no escapes, as most of a record is."""
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_TOKENS = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[\[\]{}]|-?Infinity|NaN|-?[0-9][0-9.eE+-]*+'
_LONGEST_ESCAPED_STRING = len(r"\u0000") * syntax.MAX_STRING_BYTES + 2
_MOST_BAD_LINES = 100_000
_SKIPPER = json.JSONDecoder()
_EXPLANATIONS = {
    "Expecting ','": ("a comma or closing bracket is missing", 'Inside a string, write " as \\".'),
    "Expecting ':'": ("a colon is missing", "Write a colon between the key and its value."),
    "Expecting property": ("a key is expected", 'Put keys in straight double quotes (").'),
    "Invalid control": ("a string holds a raw line break or tab", "Close the string, or write \\n or \\t."),
    "Invalid \\": ("a backslash starts no known escape", "Write a backslash as \\\\."),
    "Extra data": ("more text follows a complete value", "One record a line needs the ending .jsonl."),
}


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _not_a_number(text)


def _not_a_number(_: str) -> NoReturn:
    raise ValueError


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.faults: list[Fault] = []
        self._saw_duplicate = False
        self._decode = json.JSONDecoder(
            object_pairs_hook=self._map, parse_constant=_not_a_number, parse_float=_finite
        ).decode

    def _map(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries = dict(pairs)
        if len(entries) != len(pairs):
            self._saw_duplicate = True
        return entries

    def read(self, start: int, end: int, path: KeyPath) -> Any:
        """The value in that part of the text. Raises `Fault` if there is none."""
        part = self.text[start:end]
        self._saw_duplicate = False
        try:
            value = self._decode(part)
        except json.JSONDecodeError as error:
            raise _explain(error, part, start) from None
        except (RecursionError, ValueError):
            raise _bad_token(part, start) or syntax.too_deep(start) from None
        if _may_break_limits(part) and _breaks_limits(value) and (fault := _bad_token(part, start)):
            raise fault
        if self._saw_duplicate:
            self.faults.extend(_duplicates(node_at(self.text, start, end), path))
        return value


def parse_json(text: str) -> Parsed:
    reader = _Reader(text)
    try:
        value = reader.read(0, len(text), ())
    except Fault as fault:
        return syntax.unreadable(fault)
    return Parsed(value, reader.faults, lambda: node_at(text, 0, len(text)))


def parse_lines(text: str, conflicts: Sequence[range]) -> Parsed:
    """Every line that parses, apart from those inside a merge conflict."""
    reader = _Reader(text)
    values: list[Any] = []
    spans: list[tuple[int, int]] = []
    pending = list(reversed(conflicts))
    for start, end in _filled_lines(text):
        while pending and pending[-1].stop <= start:
            pending.pop()
        if pending and start in pending[-1]:
            continue
        try:
            values.append(reader.read(start, end, (len(values),)))
            spans.append((start, end))
        except Fault as bad_line:
            reader.faults.append(Fault(bad_line.kind, bad_line.offset, bad_line.message, bad_line.help))
        if len(reader.faults) > _MOST_BAD_LINES:
            message = f"More than {_MOST_BAD_LINES:,} lines are not JSON."
            return syntax.unreadable(
                Fault("too-large", reader.faults[0].offset, message, "Is this a ledger?")
            )
    if (reader.faults or (len(values) == 1 and isinstance(values[0], list))) and (fault := _not_lines(text)):
        return syntax.unreadable(fault)

    def members() -> list[Member]:
        nodes = (node_at(text, start, end) for start, end in spans)
        return [Member(index, node.start, node.start, node) for index, node in enumerate(nodes)]

    return Parsed(values, reader.faults, lambda: Node("lines", 0, len(text), members=members))


def _filled_lines(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    while (start := _skip(_SPACE, text, end)) < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        yield start, end


def _not_lines(text: str) -> Fault | None:
    """Name the cause when a whole file has another layout, instead of faulting each line."""
    start = _skip(_SPACE, text, 0)
    if "\n" not in text and "}\r{" in text:
        message = "Lines end in a carriage return alone, which does not end a line in JSON Lines."
        return Fault("syntax", start, message, "Save the file with Windows (CRLF) or Unix (LF) line ends.")
    try:
        value, end = _SKIPPER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    if isinstance(value, list) and not text[end:].strip():
        layout = "a JSON array"
    elif "\n" in text[start:end]:
        layout = "JSON spread over several lines"
    else:
        return None
    message = f"This file holds {layout}, but its name promises JSON Lines."
    return Fault("syntax", start, message, "Rename it to end in .json, or put each record on one line.")


def _explain(error: json.JSONDecodeError, part: str, start: int) -> Fault:
    position, length = error.pos, len(part.rstrip())
    before = part[:position].rstrip()
    if position >= length or error.msg.startswith("Unterminated"):
        position = min(position, length)
        cause, help = "it is cut off before its end", "Restore the missing end, from git if need be."
    elif "trailing comma" in error.msg or (before.endswith(",") and part[position] in "]}"):
        position = position if part[position] == "," else len(before) - 1
        cause, help = "nothing follows this comma", "Remove the comma."
    elif part[position] in "“”‘’'":
        cause, help = "this is the wrong kind of quotation mark", 'Use straight double quotes (").'
    elif part.startswith(("//", "/*", "#"), position):
        cause, help = "JSON has no comments", "Move the comment into the record's `note`."
    elif error.msg.startswith("Extra data") and "\n" not in part:
        cause, help = "more text follows a complete value", "Put each record on its own line, with no comma."
    else:
        known = (texts for opening, texts in _EXPLANATIONS.items() if error.msg.startswith(opening))
        cause, help = next(known, ("a value is expected", 'Put text in straight double quotes (").'))
    return Fault("syntax", start + position, f"Not valid JSON: {cause}.", help)


def _may_break_limits(part: str) -> bool:
    return (
        len(part) * 4 > syntax.MAX_STRING_BYTES
        or part.count("{") + part.count("[") > syntax.MAX_DEPTH
        or ("\\u" in part and _SURROGATE_ESCAPE.search(part) is not None)
    )


def _breaks_limits(value: Any) -> bool:
    level = [value]
    for _ in range(syntax.MAX_DEPTH + 1):
        level = [item for item in level if type(item) is not str or len(item) > 2**18 or not item.isascii()]
        maps = [item for item in level if type(item) is dict]
        lists = [item for item in level if type(item) is list]
        if any(_string_fault(text, 0) for text in chain(level, set().union(*maps)) if type(text) is str):
            return True
        if not maps and not lists:
            return False
        level = [*chain.from_iterable(map(dict.values, maps)), *chain.from_iterable(lists)]
    return True


def _string_fault(text: str, offset: int) -> Fault | None:
    if syntax.string_is_too_long(text):
        return syntax.string_too_long(offset)
    try:
        text.encode()
    except UnicodeEncodeError:
        message = "A \\u escape in this string is half of a surrogate pair, which is no character."
        return Fault("syntax", offset, message, "Remove the escape or add its other half.")
    return None


def _bad_token(part: str, start: int) -> Fault | None:
    """Find what the decoder let through, or refused without saying where."""
    depth = 0
    for match in re.finditer(_TOKENS, part):
        offset = start + match.start()
        if match.end() - match.start() > _LONGEST_ESCAPED_STRING:  # spares two copies of it
            return syntax.string_too_long(offset)
        token = match[0]
        if token in "[{]}":
            depth += 1 if token in "[{" else -1
            if depth > syntax.MAX_DEPTH:
                return syntax.too_deep(offset)
        elif token[0] == '"':
            if fault := _string_fault(json.loads(token), offset):
                return fault
        elif len(token) > 4000 or not math.isfinite(float(token)):
            message = "Not valid JSON: a number is NaN, infinite or far too large."
            return Fault("syntax", offset, message, "Write an ordinary number, or put it in double quotes.")
    return None


def _duplicates(node: Node, path: KeyPath) -> Iterator[Fault]:
    seen = set()
    for member in node.members:
        if member.key in seen:
            yield syntax.duplicate_key(member.start, (*path, member.key))
        seen.add(member.key)
        yield from _duplicates(member.node, (*path, member.key))


def node_at(text: str, start: int, end: int) -> Node:
    """The node of the valid JSON value that fills this part of the text."""
    start = _skip(_SPACE, text, start)
    while text[end - 1] in " \t\r\n":
        end -= 1
    if text[start] in "[{":
        return Node("flow", start, end, text[start] == "{", lambda: _members(text, start))
    return Node('"' if text[start] == '"' else "plain", start, end)


def _members(text: str, opening: int) -> list[Member]:
    members: list[Member] = []
    start = _skip(_GAP, text, opening + 1)
    while text[start] not in "]}":
        if text[opening] == "{" and (simple := _SIMPLE_MEMBER.match(text, start)):
            members.append(Member(simple[1], start, simple.end(1) + 1, Node('"', *simple.span(2))))
            start = simple.end()
            continue
        key, key_end = _SKIPPER.raw_decode(text, start) if text[opening] == "{" else (len(members), start)
        value_start = _skip(_GAP, text, key_end)
        end = _SKIPPER.raw_decode(text, value_start)[1]
        members.append(Member(key, start, key_end, node_at(text, value_start, end)))
        start = _skip(_GAP, text, end)
    return members


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset
