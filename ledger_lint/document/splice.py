"""Gives a document a new value by changing only the text that must change."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ledger_lint import limits
from ledger_lint.document.model import Document
from ledger_lint.document.render import Renderer, model_for
from ledger_lint.document.syntax import Member, Node
from ledger_lint.document.values import aligned, same
from ledger_lint.errors import Refused
from ledger_lint.findings import KeyPath
from ledger_lint.text.splices import Splice, spliced

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_UP_TO_COMMA = re.compile(r"(?:\s|#[^\r\n]*)*,[ \t]*")
_BLOCK_INDICATOR = re.compile(r"[|>][-+0-9]*")
_BLANK_LINES = re.compile(r"(?:\r?\n *(?=\r?\n))*")
_COMMENT = re.compile(r"[ \t]+#[^\r\n]*")


class _Addition(NamedTuple):
    after: Member | None
    """The surviving member that it follows; None to come first."""
    key: str | int
    value: Any


def rewrite(document: Document, value: Any, requote: Collection[KeyPath] = ()) -> Document:
    """The document with `value`, parsed again to prove it. Strings at `requote` are written anew."""
    if len(document.text) > limits.LEDGER_TO_CHANGE:
        excess = limits.exceeded(limits.LEDGER_TO_CHANGE)
        raise Refused(f"{document.file.name} {excess}, too large to change. Split it into several ledgers.")
    try:
        found = _Splicer(document, requote).edits(document.find(())[0], None, document.value, value, ())
        edits = sorted(found, key=lambda edit: edit[:2])
        text = spliced(document.text, edits)
        if text != document.text:
            document.encoding.encode(text)
            document = document.edited(text, edits[0].start)
    except (ValueError, TypeError, RecursionError):
        raise Refused("The new values hold NaN, half a surrogate pair or something else not JSON.") from None
    if document.faults or not same(document.value, value):
        excesses = [fault.message for fault in document.faults if fault.kind == "too-large"]
        reason = "A YAML anchor, alias or merge key (&, *, <<) ties this value to others; edit it by hand."
        raise Refused("The change cannot be written, so the file is untouched.", excesses or [reason])
    return document


def _wraps(new: Any, old: Any) -> bool:
    """Whether a filled list has become the last member of a map. Its items may have changed."""
    last = [*new.values()][-1] if isinstance(new, dict) and new else None
    return isinstance(old, list) and isinstance(last, list) and len(old) == len(last) > 0


class _Splicer:
    def __init__(self, document: Document, requote: Collection[KeyPath]) -> None:
        self.text, self.format = document.text, document.format
        self.render = Renderer(document.text, document.format)
        self.forced = {path[:length] for path in requote for length in range(len(path) + 1)}

    def edits(
        self, member: Member, parent: Node | None, old: Any, new: Any, path: KeyPath
    ) -> Iterator[Splice]:
        if path not in self.forced and same(old, new):
            return
        node = member.node
        if parent is None and _wraps(new, old):
            yield from self._wrap(node, new)
            yield from self.edits(member, None, old, [*new.values()][-1], path)
            return
        pairs = self._pairs(node, old, new)
        if node.style != "lines" and not any(origin for _, origin in pairs):
            yield from self._replace(member, parent, new)
            return
        additions: list[_Addition] = []
        kept: list[Member] = []
        for key, origin in pairs:
            if origin is None:
                additions.append(_Addition(kept[-1] if kept else None, key, new[key]))
            else:
                kept.append(origin)
                if self.forced or old[origin.key] is not new[key]:
                    yield from self.edits(origin, node, old[origin.key], new[key], (*path, origin.key))
        starts = {survivor.start for survivor in kept}
        # `<<` is not among a map's values, and stays.
        gone = [at for at, one in enumerate(node.members) if one.start not in starts and one.key != "<<"]
        if node.style == "flow":
            yield from self._edit_flow(node, kept, gone, additions)
        else:
            yield from self._edit_lines(node, kept, gone, additions)

    def _pairs(self, node: Node, old: Any, new: Any) -> list[tuple[Any, Member | None]]:
        """Each key of the new container with the member that holds it now."""
        if type(old) is not type(new) or node.style not in ("flow", "block", "lines"):
            return []
        if isinstance(new, list):
            return [
                (key, None if at is None else node.members[at]) for key, at in enumerate(aligned(old, new))
            ]
        written = {member.key: member for member in node.members}
        inherited = {key for key in old if key not in written}
        if not inherited <= new.keys():
            return []
        return [
            (key, written.get(key)) for key in new if key not in inherited or not same(old[key], new[key])
        ]

    def _wrap(self, node: Node, new: dict[str, Any]) -> Iterator[Splice]:
        """The list keeps its text, with its indentation and comments."""
        render, newline = self.render, self.render.newline
        *first, (last, _) = new.items()
        if node.style == "flow":
            members = [render.label(key) + render.inline(value, None) for key, value in first]
            yield Splice(node.start, node.start, "{" + render.comma.join([*members, render.label(last)]))
            yield Splice(node.end, node.end, "}")
        else:
            members = [render.block_member(key, value, None, "") for key, value in first]
            start = render.line_start(node.start)
            yield Splice(start, start, newline.join([*members, f"{render.scalar(last)}:", ""]))

    def _replace(self, member: Member, parent: Node | None, new: Any) -> Iterator[Splice]:
        node, render = member.node, self.render
        model = node if node.style != "alias" else None
        is_filled = isinstance(new, dict | list) and bool(new)
        if parent is None and self.format == "yaml" and is_filled:
            yield Splice(node.start, node.end, render.block(new, model, render.column_of(node.start)))
        elif parent is None or parent.style != "block":
            spread = self.format == "json" and (parent is None or render.is_spread(parent))
            written = render.flow(new, model, self._indent_at(member.start), spread)
            if node.start == node.end:  # a key without a value may lack its colon too
                yield Splice(member.start, node.end, render.label(member.key) + written)
            else:
                yield Splice(node.start, node.end, written)
        elif node.style in ("plain", '"', "'") and node.start < node.end and not is_filled:
            yield Splice(node.start, node.end, render.scalar(new, model, in_flow=False))
        else:
            written = render.block_member(member.key, new, model, render.column_of(member.start))
            indicator = _BLOCK_INDICATOR.match(self.text, node.start)
            comment = _COMMENT.match(self.text, indicator.end() if indicator else node.end)
            first_line, line_end, rest = written.partition(render.newline)
            written = first_line + (comment[0] if comment else "") + line_end + rest
            yield Splice(member.start, max(node.end, comment.end() if comment else 0), written)

    def _edit_flow(
        self, node: Node, kept: list[Member], gone: list[int], additions: list[_Addition]
    ) -> Iterator[Splice]:
        members, render = node.members, self.render
        last = max(member.start for member in kept)
        for index in gone:
            member = members[index]
            if member.start < last:
                comma = _UP_TO_COMMA.match(self.text, member.node.end)
                end = members[index + 1].start
                keeps_comment = comma and "#" in self.text[comma.end() : end]
                yield Splice(member.start, comma.end() if comma and keeps_comment else end, "")
            else:
                previous_end = members[index - 1].node.end
                gap = self.text[previous_end : member.start]
                yield Splice(previous_end, member.node.end, gap.replace(",", "", 1) if "#" in gap else "")
        spread = render.is_spread(node)
        indent = self._indent_at(members[0].start)
        gap = f",{render.newline}{indent}" if spread else render.comma
        for after, key, value in additions:
            written = render.label(key) + render.flow(value, model_for(node, key), indent, spread)
            if after:
                yield Splice(after.node.end, after.node.end, gap + written)
            else:
                yield Splice(members[0].start, members[0].start, written + gap)

    def _edit_lines(
        self, node: Node, kept: list[Member], gone: list[int], additions: list[_Addition]
    ) -> Iterator[Splice]:
        """YAML's block style and JSON Lines: each member has lines of its own."""
        members, render, newline = node.members, self.render, self.render.newline
        first = min((member.start for member in kept), default=len(self.text))
        for index in gone:
            member = members[index]
            end = self._line_end(member.node.end)
            if member.start > first:
                start = render.line_start(member.start) - 1
                yield Splice(start - (self.text[start - 1 : start + 1] == "\r\n"), end, "")
            else:  # it may share its line with a dash, which must stay
                following = re.compile(r"\s*").match(self.text, end)
                yield Splice(member.start, following.end() if following else end, "")
        indent = render.column_of(members[0].start) if members and node.style == "block" else ""
        gap = newline * (2 if self._has_blank_lines(node) else 1) + indent
        for after, key, value in additions:
            if node.style == "lines":
                written = render.inline(value, None)
            else:
                written = render.block_member(key, value, model_for(node, key), indent)
            if after:
                yield from self._insert_below(after.node, gap + written)
            else:
                start = members[0].start if members else 0
                yield Splice(start, start, written + gap)

    def _insert_below(self, node: Node, lines: str) -> Iterator[Splice]:
        """The line ends after a YAML block scalar can be part of its value, which must not change."""
        end = self._line_end(node.end)
        while node.style == "block":
            node = node.members[-1].node
        if indicator := _BLOCK_INDICATOR.match(self.text, node.start, node.end):
            if end == len(self.text):
                yield Splice(*indicator.span(), re.sub("[-+]", "", indicator[0]) + "-")
            elif "+" in indicator[0] and (blank := _BLANK_LINES.match(self.text, end)):
                end, lines = blank.end(), self.render.newline + lines.lstrip("\r\n")
        yield Splice(end, end, lines)

    def _has_blank_lines(self, node: Node) -> bool:
        if node.is_map or node.style == "lines" or len(node.members) < 2:
            return False
        return bool(re.search(r"\n[ \t\r]*\n", self.text[node.members[-2].node.end : node.members[-1].start]))

    def _line_end(self, offset: int) -> int:
        rest = _REST_OF_LINE.match(self.text, offset)
        return rest.end() if rest else offset

    def _indent_at(self, offset: int) -> str:
        # A minified file is one long line; looking back without a bound would be quadratic.
        line = self.text[max(offset - 200, 0) : offset].rpartition(self.render.newline[-1])[2]
        return line[: len(line) - len(line.lstrip(" \t"))]
