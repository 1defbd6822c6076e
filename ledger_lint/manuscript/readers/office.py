"""Word and Excel files are zip archives of XML parts. A fault is a ValueError with a clause to show."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ledger_lint import limits
from ledger_lint.errors import LedgerLintError
from ledger_lint.tree import Tree

_WORKBOOK_TEXT = r"xl/(?:sharedStrings|worksheets/sheet\d{1,2})\.xml"
_DAMAGE = (LedgerLintError, OSError, EOFError, KeyError, RuntimeError, ValueError, BadZipFile, zlib.error)


class Unfit(ValueError):
    """Raise this inside `archive_at`, which takes any other ValueError for damage."""


@contextmanager
def archive_at(tree: Tree, file: Path) -> Iterator[ZipFile]:
    try:
        with tree.open(file) as stream, ZipFile(stream) as archive:
            yield archive
    except Unfit:
        raise
    except _DAMAGE:
        raise ValueError("it is not a Word file, or is damaged, encrypted or a Git LFS pointer") from None


def open_part(archive: ZipFile, name: str) -> IO[bytes]:
    """A stream of one part. Other compressions are refused: Python unpacks them without a limit."""
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unfit("it is compressed in a way that Word does not use")
    return archive.open(name)


def read_part(archive: ZipFile, name: str, limit: int = limits.WORD_XML) -> bytes:
    with open_part(archive, name) as part:
        return part.read(min(limit, archive.getinfo(name).file_size))


def workbook_text(tree: Tree, file: Path, limit: int) -> str:
    """A workbook's text, one cell a line, from the first `limit` bytes of each part. Empty if damaged."""
    texts = []
    try:
        with archive_at(tree, file) as archive:
            for name in sorted(set(archive.namelist())):
                if re.fullmatch(_WORKBOOK_TEXT, name):
                    texts += re.findall(rb"<t(?: [^<>]*)?>([^<]*)", read_part(archive, name, limit))
    except ValueError:
        return ""
    return b"\n".join(texts).decode("utf-8", "replace")
