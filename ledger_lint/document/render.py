"""Writes values as JSON or YAML, imitating a model node from the same file where there is one."""

import json
import re
from typing import Any

from ledger_lint.document.model import Format
from ledger_lint.document.syntax import Node
from ledger_lint.document.yaml_scalars import resolve
from ledger_lint.text.positions import line_end_of

_NEEDS_ESCAPE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_PLAIN = re.compile(r"[^\W_](?:[^:#]|:(?=\S)|(?<=\S)#)*(?<! )\Z")


def new_text(value: Any, format: Format) -> str:
    """A whole new file. For JSON Lines, `value` is the list of lines."""
    renderer = Renderer("", format)
    if format == "jsonl":
        return "".join(f"{renderer.inline(line, None)}\n" for line in value)
    if format == "json":
        return f"{renderer.spread(value, None, '')}\n"
    return f"{renderer.block(value, None, '') if value else renderer.inline(value, None)}\n"


def model_for(model: Node | None, key: str | int) -> Node | None:
    if model is None or not model.members:
        return None
    member = model.member(key) if model.is_map else model.members[-1]
    return member.node if member else None


class Renderer:
    def __init__(self, text: str, format: Format) -> None:
        self.text, self.is_yaml = text, format == "yaml"
        self.newline = line_end_of(text)
        head = text[:4096]
        self.colon = ":" if not self.is_yaml and re.match(r'[^:]*":\S', head) else ": "
        self.comma = "," if self.colon == ":" else ", "
        indent = re.search(r"\n([ \t]+)\S", head) if format == "json" else None
        self.step = indent[1] if indent else "  "
        self._ascii_only = not self.is_yaml and text.isascii() and bool(re.search(r"\\u(?!00[01])", text))

    def line_start(self, offset: int) -> int:
        return self.text.rfind(self.newline[-1], 0, offset) + 1

    def column_of(self, offset: int) -> str:
        return " " * (offset - self.line_start(offset))

    def is_spread(self, node: Node) -> bool:
        """Whether a bracketed container has its members on lines of their own."""
        return bool(node.members) and self.newline[-1] in self.text[node.start : node.members[0].start]

    def scalar(self, value: Any, model: Node | None = None, in_flow: bool = True) -> str:
        if self.is_yaml and isinstance(value, str) and not _NEEDS_ESCAPE.search(value):
            usual = '"' if " " in value else "plain"
            style = model.style if model else usual
            if style == "'":
                return "'" + value.replace("'", "''") + "'"
            breaks_flow = in_flow and re.search(r"[,\[\]{}?:]", value)
            if style == "plain" and _PLAIN.match(value) and resolve(value) is value and not breaks_flow:
                return str(value)
        written = json.dumps(value, ensure_ascii=self._ascii_only, allow_nan=False)
        return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", written)

    def label(self, key: str | int) -> str:
        """What stands before a member's value between brackets."""
        return self.scalar(key) + self.colon if isinstance(key, str) else ""

    def flow(self, value: Any, model: Node | None, indent: str | None, spread: bool = False) -> str:
        """Between brackets: spread over lines from `indent` if the model is, or with none if `spread`."""
        if model and model.members:
            spread = model.style == "flow" and self.is_spread(model)
        return (
            self.spread(value, model, indent) if spread and indent is not None else self.inline(value, model)
        )

    def inline(self, value: Any, model: Node | None) -> str:
        if not isinstance(value, dict | list):
            return self.scalar(value, model)
        parts = [self.label(key) + self.inline(item, model_for(model, key)) for key, item in _items(value)]
        return _bracketed(value, self.comma.join(parts))

    def spread(self, value: Any, model: Node | None, indent: str) -> str:
        if not isinstance(value, dict | list) or not value:
            return self.inline(value, model)
        inner = indent + self.step
        parts = [
            self.newline + inner + self.label(key) + self.flow(item, model_for(model, key), inner, True)
            for key, item in _items(value)
        ]
        return _bracketed(value, ",".join(parts) + self.newline + indent)

    def block(self, value: Any, model: Node | None, indent: str) -> str:
        """A filled map or list in YAML's block style, without its first line's indentation."""
        parts = [self.block_member(key, item, model_for(model, key), indent) for key, item in _items(value)]
        return (self.newline + indent).join(parts)

    def block_member(self, key: str | int, value: Any, model: Node | None, indent: str) -> str:
        if isinstance(key, str):
            return f"{self.scalar(key)}:{self.after_colon(value, model, indent)}"
        if self._is_block(value, model):
            return f"- {self.block(value, model, indent + '  ')}"
        return f"- {self._unblocked(value, model, indent + '  ')}"

    def after_colon(self, value: Any, model: Node | None, indent: str) -> str:
        if not self._is_block(value, model):
            return f" {self._unblocked(value, model, indent + '  ')}"
        inner = indent + "  "
        if model and model.style == "block" and len(column := self.column_of(model.start)) > len(indent):
            inner = column
        return self.newline + inner + self.block(value, model, inner)

    def _is_block(self, value: Any, model: Node | None) -> bool:
        is_filled = isinstance(value, dict | list) and bool(value)
        return is_filled and not (model and model.style == "flow" and model.members)

    def _unblocked(self, value: Any, model: Node | None, indent: str) -> str:
        if isinstance(value, dict | list):
            return self.flow(value, model, indent)
        return self.scalar(value, model, in_flow=False)


def _items(value: dict[str, Any] | list[Any]) -> list[tuple[Any, Any]]:
    return list(value.items() if isinstance(value, dict) else enumerate(value))


def _bracketed(value: Any, inside: str) -> str:
    return f"{{{inside}}}" if isinstance(value, dict) else f"[{inside}]"
