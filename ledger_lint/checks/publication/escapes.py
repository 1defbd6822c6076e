"""The ways in which a file may spell a quote."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

# Any number of backslashes, since JSON may hold JSON.
_BACKSLASHED = r"(?<!\\)\\++(?:u([0-9a-fA-F]{4})|U(00[01][0-9a-fA-F]{5})|[x']([0-9a-fA-F]{2})|[nrtfNLP])"
_TAG = r"</?[A-Za-z][^<>]*+>"
_TEX_COMMAND = r"\\[A-Za-z]+"
_VALUES = (
    r'"((?:[^"\\\n]|\\.)*+)"',
    r"(?m)^( *+)(?:- )?quote:((?:.*+)(?:\n\1 .*+)*+)",
    r"(?s)<blockquote[^<>]*+>((?:(?!</?blockquote).)*+)",
    r"(?m)^(.++)",
)


def readings(text: str) -> Iterator[str]:
    """The text as it is, and with its escapes or markup undone. Each has the same number of lines."""
    unescaped = _without_backslashes(text) if "\\" in text else text
    untagged = re.sub(_TAG, lambda tag: "\n" * tag[0].count("\n"), unescaped)
    plain = (_without_entities(one) for one in dict.fromkeys((unescaped, untagged)))
    yield from dict.fromkeys((text, *plain, re.sub(_TEX_COMMAND, "", text)))


def _without_backslashes(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = int(escape[1] or escape[2] or escape[3] or "20", 16)
        return chr(code) if 0x20 <= code <= 0x10FFFF else " "

    # JSON writes a rare character as two halves, which this joins.
    return re.sub(_BACKSLASHED, character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _without_entities(text: str) -> str:
    if "&" not in text and "%" not in text:
        return text
    lines = (unquote(html.unescape(html.unescape(line))) for line in text.split("\n"))
    return "\n".join(line.replace("\n", " ") for line in lines)


def whole_values(text: str, shortest: int) -> Iterator[tuple[str, int]]:
    """What stands by itself, each with its offset: a string, a YAML `quote`, a block quotation or a line."""
    for pattern in _VALUES:
        for found in re.finditer(pattern, text):
            if len(value := found.groups()[-1]) >= shortest:
                yield value, found.start()
