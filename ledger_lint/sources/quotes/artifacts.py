"""Reports and code that 0.5 records cite: their hashes, and whether and where they hold an excerpt."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from ledger_lint.document.values import dig
from ledger_lint.ledger.model import strings_in
from ledger_lint.sources.model import Unreadable, opening, plain
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.positions import LineIndex
from ledger_lint.tree import Tree

_MOST_BYTES = 100_000_000
_PAGES = (".html", ".htm", ".xhtml", ".xml")
_MOST_PLACES = 1000


class Artifact:
    """Its properties raise `Unreadable`."""

    def __init__(self, tree: Tree, file: Path) -> None:
        self._tree, self.file = tree, file

    @cached_property
    def sha256(self) -> str:
        with opening(), self._tree.open(self.file) as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()

    def has_hash_but_for_line_ends(self, sha256: str) -> bool:
        with suppress(Unreadable):
            unix = self._data.replace(b"\r\n", b"\n")
            return any(
                hashlib.sha256(data).hexdigest() == sha256 for data in (unix, unix.replace(b"\n", b"\r\n"))
            )
        return False

    def holds(self, excerpt: str, prefix: str = "", suffix: str = "") -> bool:
        """Whether the file has an excerpt, to its signs and case. Spacing counts unless it is laid out."""
        return any(
            next(_places(text, *(spelled(_unwrapped(one)) for one in (excerpt, prefix, suffix))), None)
            for text, spelled in self._readings()
        )

    def has_word(self, word: str) -> bool:
        pattern = rf"(?<!\w){re.escape(word)}(?!\w)"
        return any(word in text and re.search(pattern, text) for text, _ in self._readings())

    def lines_of(self, excerpt: str) -> list[range]:
        """Those of each place where a plain file has the excerpt."""
        places = islice(_places(self._text, _unwrapped(excerpt)), _MOST_PLACES) if self.is_plain else ()
        line = self._line_at
        return [range(line(one.start()), line(one.end() - 1) + 1) for one in places]

    @property
    def is_plain(self) -> bool:
        """Whether a reader sees the lines that it stores."""
        return self.file.suffix.lower() not in (".pdf", ".ipynb", *_PAGES)

    @property
    def line_count(self) -> int:
        return self._line_at(len(self._text.removesuffix("\n")))

    @cached_property
    def cell_numbers(self) -> set[object] | None:
        """Of a notebook: by counting from 0 or 1, and as its last run has numbered them."""
        if not isinstance(cells := dig(self._notebook, "cells"), list):
            return None
        counts = (dig(cell, "execution_count") for cell in cells)
        return {*range(len(cells) + 1), *(one for one in counts if isinstance(one, int))}

    def _line_at(self, offset: int) -> int:
        return self._lines.position(offset)[0]

    @cached_property
    def _lines(self) -> LineIndex:
        return LineIndex(self._text)

    def _readings(self) -> Iterator[tuple[str, Callable[[str], str]]]:
        """Each text that may be quoted, with how an excerpt is spaced in it."""
        suffix = self.file.suffix.lower()
        yield (self._pdf_text, _single_spaced) if suffix == ".pdf" else (self._text, str)
        if suffix in _PAGES:
            yield self._page_text, _single_spaced
        elif suffix == ".ipynb":
            yield self._notebook_text, str

    @cached_property
    def _data(self) -> bytes:
        with opening():
            if self._tree.size(self.file) > _MOST_BYTES:
                raise Unreadable("is too large to search")
            return self._tree.read_bytes(self.file)

    @cached_property
    def _text(self) -> str:
        text = decode(self._data).text
        if is_binary(self._data):
            raise Unreadable("is not a text file, so the excerpt cannot be looked for")
        return text.replace("\r\n", "\n")

    @cached_property
    def _pdf_text(self) -> str:
        from ledger_lint.sources.text.read import printed_pages

        if not self._tree.is_disk and Artifact(Tree(), self.file).sha256 != self.sha256:
            raise Unreadable("has the right hash, but its text can be read only from an equal working copy")
        return _single_spaced(" ".join(printed_pages(self.file)))

    @cached_property
    def _page_text(self) -> str:
        from ledger_lint.sources.text.markup import Markup
        from ledger_lint.text.html.elements import Sight

        return _single_spaced(plain(Markup(self._text).text(Sight.HIDDEN)))

    @cached_property
    def _notebook(self) -> object:
        try:
            return json.loads(self._text) if self.file.suffix.lower() == ".ipynb" else None
        except (ValueError, RecursionError):
            return None

    @cached_property
    def _notebook_text(self) -> str:
        with suppress(RecursionError):
            return "".join(text for _, text in strings_in(self._notebook))
        return ""


def _unwrapped(excerpt: str) -> str:
    return excerpt.replace("\r\n", "\n").strip("\n")


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _places(text: str, excerpt: str, prefix: str = "", suffix: str = "") -> Iterator[re.Match[str]]:
    """Where a text has an excerpt that cuts no number, as `0.4` would in `-0.42`.

    White space between the excerpt and its prefix or suffix may be left out.
    """
    before = r"(?<![0-9])(?<![0-9][.])(?<![\s=(:][-−])" if excerpt[:1].isdigit() else ""
    after = r"(?![0-9]|[.][0-9])" if excerpt[-1:].isdigit() else ""
    before = rf"{re.escape(prefix.strip())}\s*{before}" if prefix.strip() else before
    after += rf"\s*{re.escape(suffix.strip())}" if suffix.strip() else ""
    return re.finditer(before + re.escape(excerpt) + after, text if excerpt in text else "")
