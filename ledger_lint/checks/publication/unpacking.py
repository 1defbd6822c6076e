"""The text in a file, be that a Word file, a PDF or an archive. Nothing is unpacked to disk by its name."""

import io
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from ledger_lint.text.decoding import decode, decode_exactly, is_binary

if TYPE_CHECKING:
    from ledger_lint.sources.pdf.client import PdfReader

MOST_BYTES = 50_000_000
"""Of a file, and again of all that is unpacked from it."""
MOST_MEMBERS = 5000
MOST_LAYERS = 5
MOST_PAGES = 1000
NO_TEXT = "pictures and other binary files are not searched"
TOO_LARGE = f"it is larger than {MOST_BYTES // 1_000_000} MB"
_OVER_A_LIMIT = (
    f"it unpacks to more than {MOST_BYTES // 1_000_000} MB, {MOST_MEMBERS:,} files or {MOST_LAYERS} layers"
)
_DAMAGED = "it is damaged, encrypted or compressed in an unusual way"
_PDF, _ZIP, _GZIP = b"%PDF-", b"PK\3\4", b"\x1f\x8b"
_PARAGRAPH_END = r"</(?:w:p|a:p|text:p|text:h|si)>"
# A citation field's code holds the work's abstract, which is left alone in a bibliography too.
_MARKUP = r"<w:instrText[^<>]*+>[^<]*+|<[^<>]*+>"


class Part(NamedTuple):
    """A file, or one inside it."""

    name: str
    data: bytes = b""
    text: str = ""
    gap: str = ""
    """Why some or all of it was not read."""
    note_authors: Sequence[str] = ()
    """Who signed the comments of a Word file or PDF."""


class _OverALimit(Exception):
    pass


def may_hold_text(start: bytes) -> bool:
    return start.startswith((_PDF, _ZIP, _GZIP)) or _is_tar(start) or not is_binary(start)


def _is_tar(data: bytes) -> bool:
    return data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]


class Unpacker:
    """For one file. The limits hold for all its layers together."""

    def __init__(self, pdfs: "PdfReader") -> None:
        self._pdfs, self._bytes_left, self._members_left = pdfs, MOST_BYTES, MOST_MEMBERS

    def parts(self, name: str, data: bytes, layer: int = 0) -> Iterator[Part]:
        if data.startswith((_ZIP, _GZIP)) or _is_tar(data):
            yield from self._archive(name, data, layer + 1)
        elif data.startswith(_PDF):
            yield self._pdf(name, data)
        elif is_binary(data):
            yield Part(name, data, gap=NO_TEXT)
        else:
            yield Part(name, data, decode(data).text)

    def _archive(self, name: str, data: bytes, layer: int) -> Iterator[Part]:
        from tarfile import TarError
        from zipfile import BadZipFile

        unpack = self._zip if data.startswith(_ZIP) else self._gzip if data.startswith(_GZIP) else self._tar
        try:
            if layer > MOST_LAYERS:
                raise _OverALimit
            yield from unpack(name, io.BytesIO(data), layer)
            gap = _OVER_A_LIMIT if self._bytes_left < 0 else ""
        except _OverALimit:
            gap = _OVER_A_LIMIT
        except (OSError, EOFError, RuntimeError, ValueError, BadZipFile, TarError, zlib.error):
            gap = _DAMAGED
        yield Part(name, data, gap=gap)

    def _read(self, member: IO[bytes] | io.BufferedIOBase) -> bytes:
        """The member that crosses the limit is cut there, so that its start is still searched."""
        self._members_left -= 1
        if min(self._members_left, self._bytes_left) < 0:
            raise _OverALimit
        with member:
            data = member.read(self._bytes_left + 1)
        self._bytes_left -= len(data)
        return data

    def _gzip(self, name: str, stream: IO[bytes], layer: int) -> Iterator[Part]:
        from gzip import GzipFile

        data = self._read(GzipFile(fileobj=stream))
        is_cut = self._bytes_left < 0
        if _is_tar(data):
            self._bytes_left += len(data)  # its members are counted in its place
        yield from self.parts(name.removesuffix(".gz"), data, layer)
        if is_cut:
            raise _OverALimit

    def _tar(self, _name: str, stream: IO[bytes], layer: int) -> Iterator[Part]:
        import tarfile

        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for member in archive:
                if member.isfile() and (opened := archive.extractfile(member)):
                    yield from self.parts(member.name, self._read(opened), layer)

    def _zip(self, name: str, stream: IO[bytes], layer: int) -> Iterator[Part]:
        from zipfile import ZipFile

        from ledger_lint.manuscript.readers.office import open_part

        with ZipFile(stream) as archive:
            members = dict.fromkeys(archive.namelist())
            is_a_document = "[Content_Types].xml" in members or "mimetype" in members
            for member in (one for one in members if not one.endswith("/")):
                data = self._read(open_part(archive, member))
                if not is_a_document:
                    yield from self.parts(member, data, layer)
                elif member.endswith(".xml"):
                    yield _document_part(name, data)
                else:
                    yield from (one for one in self.parts(name, data, layer) if one.gap != NO_TEXT)

    def _pdf(self, name: str, data: bytes) -> Part:
        import tempfile

        from ledger_lint.sources.model import Unreadable

        try:
            with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
                (file := Path(scratch, "copy.pdf")).write_bytes(data)
                if os.name == "nt":
                    stack.callback(self._pdfs.close)  # Windows deletes no file that the reader has open
                pages = self._pdfs.text(file, MOST_PAGES + 1)[0]
                is_whole = len(pages) <= MOST_PAGES
                may_have_notes = is_whole and (b"/Annots" in data or b"/ObjStm" in data)
                authors = self._pdfs.printed(file)[1] if may_have_notes else []
        except Unreadable as reason:
            return Part(name, data, gap=f"it {reason}")
        text = "\n".join(pages)
        gap = NO_TEXT if not text.strip() else "" if is_whole else f"it has more than {MOST_PAGES:,} pages"
        return Part(name, data, text, gap, authors)


def _document_part(name: str, data: bytes) -> Part:
    """A paragraph a line. Comments, footnotes and deleted text count, since they travel with the file."""
    xml = decode_exactly(data, "replace")
    text = re.sub(_MARKUP, "", re.sub(_PARAGRAPH_END, "\n", xml))
    return Part(name, text=text, note_authors=re.findall(r':comment\s[^<>]*:author="([^"]*)"', xml))
