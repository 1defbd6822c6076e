"""Reports and code that 0.5 records cite: their hashes, and whether they hold an excerpt exactly."""

import hashlib
import json
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ledger_lint.files import CannotRead
from ledger_lint.ledger.model import strings_in
from ledger_lint.sources.model import Unreadable, plain
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.tree import Tree

_MOST_BYTES = 100_000_000


class Artifact:
    """Its properties raise `Unreadable`."""

    def __init__(self, tree: Tree, file: Path) -> None:
        self._tree, self.file = tree, file

    @cached_property
    def sha256(self) -> str:
        try:
            with self._tree.open(self.file) as opened:
                return hashlib.file_digest(opened, "sha256").hexdigest()
        except OSError as error:
            raise Unreadable(f"cannot be opened ({error.strerror})") from None
        except CannotRead as error:
            raise Unreadable(f"cannot be opened ({error.reason})") from None

    def has_hash_but_for_line_ends(self, sha256: str) -> bool:
        with suppress(Unreadable):
            unix = self._data.replace(b"\r\n", b"\n")
            return any(
                hashlib.sha256(data).hexdigest() == sha256 for data in (unix, unix.replace(b"\n", b"\r\n"))
            )
        return False

    def holds(self, excerpt: str) -> bool:
        """Whether the file has an excerpt, to its signs and case. Spacing counts unless it is laid out."""
        excerpt = excerpt.replace("\r\n", "\n").strip("\n")
        suffix = self.file.suffix.lower()
        if suffix == ".pdf":
            return _holds(self._pdf_text, _single_spaced(excerpt))
        if _holds(self._text, excerpt):
            return True
        if suffix in (".html", ".htm", ".xhtml", ".xml"):
            return _holds(self._page_text, _single_spaced(excerpt))
        return suffix == ".ipynb" and _holds(self._notebook_text, excerpt)

    @cached_property
    def _data(self) -> bytes:
        try:
            if self._tree.size(self.file) > _MOST_BYTES:
                raise Unreadable("is too large to search")
            return self._tree.read_bytes(self.file)
        except OSError as error:
            raise Unreadable(f"cannot be opened ({error.strerror})") from None
        except CannotRead as error:
            raise Unreadable(f"cannot be opened ({error.reason})") from None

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
    def _notebook_text(self) -> str:
        try:
            return "".join(text for _, text in strings_in(json.loads(self._text)))
        except (ValueError, RecursionError):
            return ""


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _holds(text: str, excerpt: str) -> bool:
    """Whether a text has an excerpt that cuts no number, as `0.4` would in `-0.42`."""
    before = r"(?<![0-9])(?<![0-9][.])(?<![\s=(:][-−])" if excerpt[:1].isdigit() else ""
    after = r"(?![0-9]|[.][0-9])" if excerpt[-1:].isdigit() else ""
    return excerpt in text and bool(re.search(before + re.escape(excerpt) + after, text))
