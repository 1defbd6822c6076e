"""YAML values, built from parser events without recursion and within limits."""

from collections.abc import Sequence
from sys import intern
from typing import Any, NamedTuple

from ledger_lint.document import syntax, yaml_events, yaml_nodes
from ledger_lint.document.syntax import Fault, Parsed
from ledger_lint.document.yaml_nodes import Record
from ledger_lint.document.yaml_scalars import AMBIGUOUS, resolve
from ledger_lint.findings import KeyPath

_CORE_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null", "map", "seq")}
_TEXT_TAGS = {"!", "tag:yaml.org,2002:str"}
_ALIAS_ALLOWANCE = 1_000_000
_ALIAS_GROWTH = 10
_MERGE = "\0merge"


class _Anchored(NamedTuple):
    value: Any
    size: int
    depth: int


def parse_yaml(text: str, known: Sequence[Record] = ()) -> Parsed:
    """`known` are records that an earlier parse found in the same place, which are not read again."""
    stand_ins = yaml_events.stand_ins(text)
    masked = text.translate(stand_ins) if stand_ins else text
    originals = {stand_in: original for original, stand_in in stand_ins.items()}
    rest = yaml_nodes.blanked(masked, known)[0]
    try:
        built = yaml_events.consume(rest, lambda events: _Builder(len(text), originals).build(events, known))
    except Fault as fault:
        return syntax.unreadable(fault)
    return Parsed(
        built.value,
        built.faults,
        lambda: yaml_nodes.tree(masked, built.records),
        tuple(built.ambiguous),
        lambda offset, edited: parse_yaml(edited, built.settled_before(offset)),
    )


class _Builder:
    def __init__(self, text_length: int, originals: dict[int, int]) -> None:
        self.value: Any = None
        self.faults: list[Fault] = []
        self.ambiguous: list[KeyPath] = []
        self.records: list[Record] = []
        self._originals = originals
        self._anchors: dict[str, _Anchored] = {}
        self._alias_budget = _ALIAS_ALLOWANCE + _ALIAS_GROWTH * text_length
        self._parents: list[tuple[Any, str | None, Any]] = []

    def settled_before(self, offset: int) -> list[Record]:
        """The records that no edit from `offset` on can change: the next one has begun by then."""
        if self._anchors or self.faults or self.ambiguous:
            return []
        return [record for record in self.records if record.opening.start_mark.index < offset][:-1]

    def build(self, events: yaml_events.Events, known: Sequence[Record]) -> "_Builder":
        """One flat loop, because it runs fifty times for each record."""
        by_start = {record.opening.start_mark.index: record for record in known}
        parents, originals = self._parents, self._originals
        documents: list[Any] = []
        container: Any = documents
        in_map, key, last = False, None, None
        for event in events:
            kind = type(event).__name__
            if kind == "ScalarEvent":
                last = event
                value = event.value.translate(originals) if originals else event.value
                if len(value) > 2**18 and syntax.string_is_too_long(value):
                    raise syntax.string_too_long(event.start_mark.index)
                if in_map and key is None:
                    key = _MERGE if value == "<<" and not event.style else intern(value)
                    if key in container:
                        path = self._path(container, value)
                        self.faults.append(syntax.duplicate_key(event.start_mark.index, path))
                    continue
                if _is_typed(event) if event.tag else not event.style:
                    if (resolved := resolve(value)) is AMBIGUOUS:
                        self.ambiguous.append(self._path(container, key))
                    else:
                        value = resolved
                elif not value.isascii():
                    value = _with_pairs_joined(value, event)
                if event.anchor:
                    self._anchors[event.anchor] = _measured(value)
            elif kind == "MappingStartEvent" or kind == "SequenceStartEvent":
                self._open(event, container, key, is_key=in_map and key is None)
                in_map, key = kind == "MappingStartEvent", None
                container = {} if in_map else []
                continue
            elif kind == "MappingEndEvent" or kind == "SequenceEndEvent":
                value = _merged(container, event) if in_map and _MERGE in container else container
                container, key, opening = parents.pop()
                last = event if opening.flow_style else last
                if in_map and 0 < len(parents) < 3 and type(container) is list:
                    record = by_start.get(opening.start_mark.index) or Record(opening, last, value)
                    self.records.append(record)
                    value = record.value
                in_map = type(container) is dict
                if opening.anchor:
                    self._anchors[opening.anchor] = _measured(value)
            elif kind == "AliasEvent":
                value, last = self._follow(event, is_key=in_map and key is None), event
            else:
                continue
            if in_map:
                container[key] = value
                key = None
            elif parents or not documents:
                container.append(value)
            elif value is not None:
                raise _second_document(event)
        self.value = documents[0] if documents else None
        return self

    def _open(self, event: Any, container: Any, key: str | None, is_key: bool) -> None:
        if len(self._parents) >= syntax.MAX_DEPTH:
            raise syntax.too_deep(event.start_mark.index)
        if is_key:
            raise _invalid(event, "a list or map stands where a key should")
        if not self._parents and container:
            raise _second_document(event)
        if event.tag:
            _is_typed(event)
        self._parents.append((container, key, event))

    def _follow(self, event: Any, is_key: bool) -> Any:
        anchored = self._anchors.get(event.anchor)
        if anchored is None or is_key:
            raise _invalid(event, "a leading * makes an alias, and this one names no earlier value")
        self._alias_budget -= anchored.size
        if self._alias_budget < 0:
            message = "Aliases expand this file to many times its size."
            raise Fault("too-large", event.start_mark.index, message, "Write the values out instead.")
        if len(self._parents) + anchored.depth > syntax.MAX_DEPTH:
            raise syntax.too_deep(event.start_mark.index)
        return anchored.value

    def _path(self, container: Any, key: str | None) -> KeyPath:
        steps = [*((parent, step) for parent, step, _ in self._parents), (container, key)]
        return tuple(len(parent) if step is None else step for parent, step in steps[1:])


def _is_typed(event: Any) -> bool:
    tag = str(event.tag)
    if tag not in _CORE_TAGS and tag not in _TEXT_TAGS:
        raise _invalid(event, "a leading ! makes a tag, which a ledger cannot use")
    return tag in _CORE_TAGS


def _with_pairs_joined(text: str, event: Any) -> str:
    """JSON-style escapes spell a character beyond U+FFFF as two surrogates."""
    try:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError:
        raise _invalid(event, "a \\u escape is half of a surrogate pair", "Remove the escape.") from None


def _merged(entries: dict[str, Any], event: Any) -> dict[str, Any]:
    given = entries.pop(_MERGE)
    for base in given if isinstance(given, list) else [given]:
        if not isinstance(base, dict):
            raise _invalid(event, "`<<` merges something that is not a map", "Give it a map or its alias.")
        entries.update({key: value for key, value in base.items() if key not in entries})
    return entries


def _measured(value: Any) -> _Anchored:
    level, size, depth = [value], 0, 0
    while True:
        size += sum(len(item) + 8 if isinstance(item, str) else 8 for item in level)
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return _Anchored(value, size, depth)
        level = [child for item in containers for child in (item.values() if type(item) is dict else item)]
        depth += 1


def _second_document(event: Any) -> Fault:
    return _invalid(event, "a second document starts here", "Keep all records in one list, with no `---`.")


def _invalid(event: Any, cause: str, help: str = 'If this is text, put it in double quotes (").') -> Fault:
    return Fault("syntax", event.start_mark.index, f"Not a valid ledger in YAML: {cause}.", help)
