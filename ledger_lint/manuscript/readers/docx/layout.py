"""The signs that Word shows by layout alone. Without them, ten to the fifth reads 105, and a half 12."""

import re
from collections.abc import Iterator

from ledger_lint.manuscript.readers.docx.walk import Event, Origin
from ledger_lint.manuscript.readers.docx.xml_part import Node

_AROUND = {
    "sup": ("^{", "}"),
    "sub": ("_{", "}"),
    "num": ("(", ")"),
    "den": ("/(", ")"),
    "rad": ("√(", ")"),
    "deg": ("[", "]"),
    "d": ("(", ")"),
}
"""By the element of a formula, what stands before and after it in one line of text."""
_DEEPEST = 50


class Layout:
    def __init__(self) -> None:
        self._open: list[Node] = []
        self._follows_figure = False

    def signs_before(self, event: Event, origin: Origin) -> Iterator[Event]:
        if origin.formula or self._open:
            around = list(_parts_around(origin))[::-1]
            closed = [_AROUND[one.name][1] for one in reversed(self._open) if one not in around]
            opened = [_AROUND[one.name][0] for one in around if one not in self._open]
            self._open = around
            yield Event("sign", "".join(closed + opened))
        if event.kind == "text" and (run := origin.node.parent):
            is_raised = run.setting("vertAlign") == "superscript"
            # An exponent without a sign is known as `Notation`.
            if is_raised and self._follows_figure and not event.data and re.match(r"[-−–]\d*\Z", event.value):
                yield Event("sign", "^")
            self._follows_figure = not is_raised and event.value[-1].isdigit()


def _parts_around(origin: Origin) -> Iterator[Node]:
    """From the innermost outwards."""
    node = origin.node.parent if origin.formula else None
    for _ in range(_DEEPEST):
        if node is None or node is origin.formula:
            return
        if node.name in _AROUND:
            yield node
        node = node.parent
