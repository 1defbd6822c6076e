"""Bytes to text and back."""

import codecs
import json
import re
from typing import NamedTuple

SAVE_AS_UTF8 = "Save it as UTF-8; in Notepad and most other editors that is an option of Save As."
_STRAY_BYTES = "[\udc80-\udcff]+"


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
