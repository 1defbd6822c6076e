"""Where each value of a valid YAML text stands."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ledger_lint.document import yaml_events
from ledger_lint.document.syntax import Member, Node
from ledger_lint.text.splices import Splice, spliced

_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*(?:\s+(?:#[^\r\n]*\s*)*)?)*")
_UP_TO_DASH = re.compile(r"(?:\s|#[^\r\n]*)*")


class Record(NamedTuple):
    """A map in an outer list, with its first and last parser event."""

    opening: Any
    last: Any
    value: dict[str, Any]


def tree(text: str, records: Iterable[Record] = ()) -> Node:
    """Most records are never looked into, so they are blanked out here, and each is parsed on demand."""
    rest, deferred = blanked(text, records)
    return yaml_events.consume(rest, lambda events: _build(events, text, deferred))


def blanked(text: str, records: Iterable[Record]) -> tuple[str, dict[int, Node]]:
    """The text with a padded `{}` for each record that can be read alone, and their nodes by offset."""
    if "%TAG" in text:
        return text, {}
    nodes = [_deferred(first, last, text) for first, last, _ in records if _stands_alone(first, last, text)]
    blanks = (Splice(node.start, node.end, "{}".ljust(node.end - node.start)) for node in nodes)
    return spliced(text, blanks), {node.start: node for node in nodes}


def _build(events: yaml_events.Events, text: str, deferred: dict[int, Node]) -> Node:
    parents: list[tuple[Node, list[Member], Any]] = []
    members: list[Member] = []
    container, key = Node("lines", 0, 0), None
    for event in events:
        kind = type(event).__name__
        if kind == "ScalarEvent":
            if container.is_map and key is None:
                key = event
                continue
            node = _scalar(event, text)
        elif kind == "MappingStartEvent" or kind == "SequenceStartEvent":
            parents.append((container, members, key))
            members, key, start = [], None, _content_start(event, text)
            container = Node("flow" if event.flow_style else "block", start, start, kind[0] == "M", members)
            continue
        elif kind == "MappingEndEvent" or kind == "SequenceEndEvent":
            node = container
            # A block's own end mark lies past any comments that follow it.
            node.end = event.end_mark.index if node.style == "flow" else members[-1].node.end
            node = deferred.get(node.start, node) if node.is_map else node
            container, members, key = parents.pop()
        elif kind == "AliasEvent":
            node = Node("alias", event.start_mark.index, event.end_mark.index)
        else:
            continue
        if not parents:
            return node
        if key is not None:
            members.append(Member(key.value, key.start_mark.index, key.end_mark.index, node))
            key = None
        else:
            start = _item_start(text, container, members)
            members.append(Member(len(members), start, start, node))
    return container


def _stands_alone(opening: Any, last: Any, text: str) -> bool:
    """False if it ends in an empty value, which has no sure place, or is the bare pair in `[a: 1]`."""
    if last.start_mark.index == last.end_mark.index:
        return False
    return not opening.flow_style or text.startswith("{", _content_start(opening, text))


def _deferred(opening: Any, last: Any, text: str) -> Node:
    start = _content_start(opening, text)
    end = _scalar(last, text).end if type(last).__name__ == "ScalarEvent" else last.end_mark.index
    return Node(
        "flow" if opening.flow_style else "block",
        start,
        end,
        True,
        lambda: _members(text, start, end, not opening.flow_style),
    )


def _members(text: str, start: int, end: int, is_block: bool) -> list[Member]:
    column = 0
    while is_block and column < start and text[start - column - 1] not in "\r\n":
        column += 1
    return _shifted(tree(" " * column + text[start:end]), start - column).members


def _shifted(node: Node, by: int) -> Node:
    members = [
        Member(one.key, one.start + by, one.key_end + by, _shifted(one.node, by)) for one in node.members
    ]
    return Node(node.style, node.start + by, node.end + by, node.is_map, members)


def _item_start(text: str, container: Node, earlier: list[Member]) -> int:
    """A block list's item starts at its dash."""
    offset = earlier[-1].node.end if earlier else container.start + (container.style == "flow")
    start = _skip(_UP_TO_DASH, text, offset)
    return _skip(_UP_TO_DASH, text, start + 1) if text[start : start + 1] == "," else start


def _scalar(event: Any, text: str) -> Node:
    end = event.end_mark.index
    start = min(_content_start(event, text), end)
    if event.style in ("|", ">"):  # its end mark lies past any blank lines that follow it
        end = start + len(text[start:end].rstrip(" \t\r\n"))
        end = _skip(re.compile(r"[^\r\n]*"), text, end)
    return Node(event.style or "plain", start, end)


def _content_start(event: Any, text: str) -> int:
    start: int = event.start_mark.index
    return _skip(_PROPERTIES, text, start) if event.anchor or event.tag else start


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


def comment_runs(text: str, root: Node) -> Iterator[list[re.Match[str]]]:
    """The comments, each from its `#` to the end of its line, in groups with no value between them."""
    offset, comment = 0, re.compile(r"#([^\r\n]*)")
    for start, end in (*_scalar_spans(root, text), (len(text), len(text))):
        if run := list(comment.finditer(text, offset, start)):
            yield run
        offset = end


def comments(text: str, root: Node) -> Iterator[tuple[int, str]]:
    """The offset and text of each run of comment lines."""
    return ((run[0].start(), " ".join(one[1] for one in run)) for run in comment_runs(text, root))


def _scalar_spans(node: Node, text: str) -> Iterator[tuple[int, int]]:
    if node.style in ("|", ">"):  # a comment may follow the indicator on its line
        yield _skip(re.compile(r"[^\r\n]*"), text, node.start), node.end
    elif node.style not in ("flow", "block"):
        yield node.start, node.end
    for member in node.members:
        if node.is_map:
            yield member.start, member.key_end
        yield from _scalar_spans(member.node, text)
