"""Changes to a text by offset, for files that must otherwise stay as they are."""

from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    text: str

    @classmethod
    def at(cls, offset: int, text: str) -> "Splice":
        return cls(offset, offset, text)


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with the splices made. Those at one offset keep their order."""
    parts, done = [], 0
    for splice in sorted(splices, key=lambda one: (one.start, one.end)):
        parts += [text[done : splice.start], splice.text]
        done = max(done, splice.end)
    return "".join([*parts, text[done:]])
