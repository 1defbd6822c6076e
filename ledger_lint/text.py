"""Bytes to text and back, positions in text, and text that is safe to show."""

import codecs
import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

SAVE_AS_UTF8 = "Save it as UTF-8; in Notepad and most other editors that is an option of Save As."
_STRAY_BYTES = "[\udc80-\udcff]+"
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class Encoding(NamedTuple):
    """One of the Unicode forms, exact enough to write a file back as it was."""

    codec: str = "utf-8"
    bom: bytes = b""

    @classmethod
    def of(cls, data: bytes) -> "Encoding":
        # Python's "utf-16" reads both byte orders, but writes only one.
        if data.startswith(codecs.BOM_UTF16_BE):
            return cls("utf-16-be", codecs.BOM_UTF16_BE)
        return cls(json.detect_encoding(data))

    @property
    def is_utf8(self) -> bool:
        return self.codec.startswith("utf-8")

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.codec)

    def decode(self, data: bytes, errors: str = "strict") -> str:
        return str(memoryview(data)[len(self.bom) :], self.codec, errors)


def decode_exactly(data: bytes) -> str:
    """For text that we store, which is never guessed at. Raises UnicodeDecodeError unless it is Unicode."""
    return data.decode(json.detect_encoding(data))


def decode_leniently(data: bytes, code_page: str | None = None) -> str:
    """For text that we only read. A byte that is no UTF-8 means what it does in Windows-1252.

    Bibliographies mix the two, entry by entry, and libraries that pick one encoding for a file garble those.
    `code_page` is the one that a document declares. That line often stays when the file is saved as Unicode.
    """
    codec = json.detect_encoding(data)
    text = data.decode(codec, "surrogateescape" if codec.startswith("utf-8") else "replace")
    if code_page and re.search(_STRAY_BYTES, text):
        return data.decode(code_page, "replace")
    return text if text.isascii() else re.sub(_STRAY_BYTES, _as_windows_1252, text)


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode("ascii", "surrogateescape").decode("cp1252", "replace")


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
    return _closest(word[:100].strip().casefold(), tuple(choices), cutoff)


@lru_cache(maxsize=64)
def _closest(word: str, choices: tuple[str, ...], cutoff: float) -> str | None:
    """A program that writes a ledger makes the same slip in every record."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word, by_folded, n=1, cutoff=cutoff)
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


def some_of(names: Sequence[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
