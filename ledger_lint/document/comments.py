"""YAML comments, which are no part of a value and so must be merged by themselves."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from ledger_lint.document.model import Document, parse_text
from ledger_lint.document.syntax import Node
from ledger_lint.document.values import same
from ledger_lint.document.yaml_nodes import comment_runs
from ledger_lint.findings import KeyPath
from ledger_lint.text.positions import line_end_of
from ledger_lint.text.splices import Splice, spliced

_REST_OF_LINE = re.compile(r"[^\r\n]*")


class _Comment(NamedTuple):
    text: str
    start: int
    path: KeyPath | None
    """The value that it stands beside or above; None at the end of the file."""
    is_beside: bool


def merge_comments(
    base: Document,
    ours: Document,
    theirs: Document,
    merged: Document,
    locate: Callable[[KeyPath], KeyPath | None],
) -> Document:
    """`merged`, spliced from ours, with the comments that theirs wrote and without those that it removed.

    `locate` turns a path of theirs into one of `merged`. Raises ValueError if a comment would be lost.
    """
    if merged.format != "yaml" or not ("#" in theirs.text or "#" in base.text):
        return merged
    incoming, present = _comments(theirs), _comments(merged)
    before, own, other = map(comment_texts, (base, ours, theirs))
    edits = [
        _removal(merged, one)
        for one in present
        if not other[one.text] and own[one.text] == before[one.text] > 0
    ]
    wanted, there = other - before, {(one.text, one.path) for one in present}
    placed = [one._replace(path=one.path and locate(one.path)) for one in incoming if wanted[one.text]]
    edits += [_insertion(merged, one) for one in placed if (one.text, one.path) not in there]
    return _edited(merged, edits) if edits else merged


def comment_texts(document: Document) -> Counter[str]:
    return Counter(one.text for one in _comments(document))


def _edited(document: Document, edits: list[Splice]) -> Document:
    edited = parse_text(document.file, spliced(document.text, edits), "yaml", document.encoding)
    if edited.faults or not same(edited.value, document.value):
        raise ValueError("an incoming comment has no place in the merged file")
    return edited


def _comments(document: Document) -> list[_Comment]:
    text = document.text
    if document.format != "yaml" or "#" not in text or document.value is None:
        return []
    members = list(_members(document.root, ()))
    comments: list[_Comment] = []
    for found in chain.from_iterable(comment_runs(text, document.root)):
        at = found.start()
        index = bisect_right(members, at, key=lambda member: member[0])
        is_beside = bool(text[_line_start(text, at) : at].strip()) and index > 0
        owner = index - 1 if is_beside else index
        path = members[owner][1] if owner < len(members) else None
        comments.append(_Comment(found[0].rstrip(), at, path, is_beside))
    return comments


def _members(node: Node, path: KeyPath) -> Iterator[tuple[int, KeyPath]]:
    """The start and path of every value, in the order of the text."""
    for member in node.members:
        yield member.start, (*path, member.key)
        if member.node.style in ("flow", "block"):
            yield from _members(member.node, (*path, member.key))


def _insertion(document: Document, comment: _Comment) -> Splice:
    text, newline = document.text, line_end_of(document.text)
    if comment.path is None:
        lead = "" if text.endswith(newline) else newline
        return Splice.at(len(text), lead + comment.text + newline)
    member, _ = document.find(comment.path)
    end = member.node.end
    is_simple = member.node.style in ("plain", '"', "'", "flow")
    if comment.is_beside and is_simple and not text[end : _line_end(text, end)].strip():
        return Splice.at(end, f"  {comment.text}")
    start = _line_start(text, member.start)
    line = text[start : member.start]
    return Splice.at(start, line[: len(line) - len(line.lstrip(" "))] + comment.text + newline)


def _removal(document: Document, comment: _Comment) -> Splice:
    text = document.text
    start, end = _line_start(text, comment.start), _line_end(text, comment.start)
    if kept := text[start : comment.start].rstrip():
        return Splice(start + len(kept), end, "")
    return Splice(start, end + len(line_end_of(text)), "")


def _line_start(text: str, offset: int) -> int:
    return text.rfind(line_end_of(text)[-1], 0, offset) + 1


def _line_end(text: str, offset: int) -> int:
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset
