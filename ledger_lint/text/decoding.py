"""Bytes to text and back."""

import codecs
import json
from typing import NamedTuple

SAVE_AS_UTF8 = "Save it as UTF-8; in Notepad and most other editors that is an option of Save As."
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DECLARED = 0.95
"""chardet's confidence in an encoding that the file itself names."""
_BINARY_STARTS = (b"%PDF-", b"PK\3\4", b"version https://git-lfs")
_BYTES_JUDGED = 8192
_MOST_NULS = 8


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


class Decoded(NamedTuple):
    text: str
    is_guessed: bool
    """The bytes are not Unicode and declare no encoding that fits, so some letters may be wrong."""


def decode_exactly(data: bytes, errors: str = "strict") -> str:
    """The text of a file that must be Unicode, as all that we write are. Raises UnicodeDecodeError."""
    return data.decode(json.detect_encoding(data), errors)


def decode(data: bytes, declared: str | None = None) -> Decoded:
    """The text of a file that we only read, however it was saved. A web page's own `charset` is honoured.

    Unicode outranks `declared`, because a declaration often stays when its file is saved anew.
    """
    import chardet
    from chardet.registry import lookup_encoding

    named: str | None = lookup_encoding(declared or "")
    if named == "iso8859-1":  # Windows saves curly quotes and dashes under this name too
        named = "cp1252"
    era = chardet.EncodingEra
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        # Offered the code pages of DOS as well, chardet often takes a Western bibliography for one of them.
        encoding_era=era.ALL if named else era.MODERN_WEB | era.LEGACY_ISO | era.LEGACY_MAC,
        include_encodings=[*_UNICODE, named] if named else None,
        no_match_encoding=named or "cp1252",
    )
    encoding = (found["encoding"] or "").lower()
    is_sure = encoding and (named or encoding.startswith("utf") or found["confidence"] >= _DECLARED)
    return Decoded(data.decode(encoding or "utf-8", "replace"), not (is_sure or data.isascii()))


def is_binary(data: bytes) -> bool:
    """Whether a file, or its start, is no text: a PDF, an archive, a Git LFS pointer or a picture."""
    start = decode_exactly(data[:_BYTES_JUDGED], "replace")
    return data.startswith(_BINARY_STARTS) or start.count("\0") > min(_MOST_NULS, len(start) / 100)
