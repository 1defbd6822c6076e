"""Quote hashes, and the normal form that they are taken of."""

import re
from collections.abc import Collection, Iterator
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

KNOWN_VERSIONS = ("1", "2")
HASH = re.compile(r"sha256-n([0-9]+):([0-9a-f]{64})\Z")
MAX_SPAN_WORDS = 150

ASCII_LOWER = bytes(range(256)).lower()
ASCII_OTHERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
"""The bytes of ASCII that are neither a letter nor a digit."""
_PIECES = re.compile(r"[^\W_]+")


def normal_form(text: str, version: str = "2") -> str:
    """The letters and numbers of `text`, folded: all that a quote hash can see."""
    if text.isascii():
        return text.encode().translate(ASCII_LOWER, ASCII_OTHERS).decode()
    # Spaces and stops are most of what has to go, and bytes lose them far sooner than a pattern finds them.
    rest = _fold(text, version).encode("utf-8", "ignore").translate(None, ASCII_OTHERS).decode()
    return rest if rest.isalnum() else "".join(_PIECES.findall(rest))


def _fold(text: str, version: str) -> str:
    folded = normalize("NFKC", text).casefold()
    return folded if version == "1" else normalize("NFKC", folded)


def quote_hash(text: str, version: str = "2") -> str:
    return hash_of_normal_form(normal_form(text, version), version)


def hash_of_normal_form(normal: str, version: str = "2") -> str:
    return f"sha256-n{version}:{sha256(normal.encode()).hexdigest()}"


def hash_version(value: object) -> str | None:
    """The version that a well-formed `quote_hash` names."""
    match = HASH.match(value) if isinstance(value, str) else None
    return match[1] if match else None


class HashedSpan(NamedTuple):
    quote_hash: str
    start: int
    end: int
    """Offsets of the first and past the last word that the span touches."""


class HashSearch:
    """Finds the passages of a text that have one of the given quote hashes."""

    def __init__(self, quote_hashes: Collection[str]) -> None:
        self._wanted: dict[str, dict[bytes, str]] = {}
        for value in quote_hashes:
            if (version := hash_version(value)) in KNOWN_VERSIONS:
                self._wanted.setdefault(str(version), {})[bytes.fromhex(value[-64:])] = value

    def spans(self, text: str, shortest: int = 1) -> Iterator[HashedSpan]:
        """Spans of `shortest` normal characters to 150 words, cut at white space or punctuation."""
        words = list(re.finditer(r"\S+", text))
        for version, wanted in self._wanted.items():
            pieces = [
                (piece.encode(), len(piece), index)
                for index, word in enumerate(words)
                for piece in _PIECES.findall(_fold(word[0], version))
            ]
            for first, (_, _, first_word) in enumerate(pieces):
                digest, length = sha256(), 0
                for piece, size, word in pieces[first : first + 3 * MAX_SPAN_WORDS]:
                    if word - first_word >= MAX_SPAN_WORDS:
                        break
                    digest.update(piece)
                    length += size
                    if length >= shortest and (found := wanted.get(digest.digest())):
                        yield HashedSpan(found, words[first_word].start(), words[word].end())
