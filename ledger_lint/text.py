"""Bytes to text and back, positions in text, and text that is safe to show."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class Encoding(NamedTuple):
    codec: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.codec)

    def decode(self, data: bytes, errors: str = "strict") -> str:
        return str(memoryview(data)[len(self.bom) :], self.codec, errors)


def detect_encoding(data: bytes) -> Encoding:
    for bom, codec in _BOMS:
        if data.startswith(bom):
            return Encoding(codec, bom)
    even, odd = data[0:64:2], data[1:64:2]
    if 0 not in even and odd.count(0) * 2 > len(odd):
        return Encoding("utf-16-le")
    if 0 not in odd and even.count(0) * 2 > len(even):
        return Encoding("utf-16-be")
    return Encoding()


def decode_leniently(data: bytes) -> str:
    """Text of a file that we only read. Bytes that are not UTF-8 are taken as Windows-1252."""
    encoding = detect_encoding(data)
    return encoding.decode(data, "ledger-lint-cp1252" if encoding.codec == "utf-8" else "replace")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("ledger-lint-cp1252", _as_cp1252)


def line_end_of(text: str) -> str:
    first = text.find("\n")
    if first < 0:
        return "\r" if "\r" in text else "\n"
    return "\r\n" if text[first - 1 : first] == "\r" else "\n"


class LineIndex:
    """Turns character offsets into lines and columns, both counted from 1."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer(line_end_of(text)[-1], text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1


def printable(text: str) -> str:
    """One line that cannot drive a terminal or fire a CI workflow command, wherever it is printed."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, lambda match: match[0].encode("unicode_escape").decode(), text)
    text = text.replace("##[", "## [")
    return text.replace("::", ": :", 1) if text.lstrip().startswith("::") else text


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word[:100].strip().casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a sentence, or nothing."""
    match = closest(word, choices)
    return f" Did you mean `{match}`?" if match else ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listing(names: Iterable[str], last: str = "and") -> str:
    """Names in backticks, joined as in a sentence."""
    quoted = [f"`{name}`" for name in names]
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)
