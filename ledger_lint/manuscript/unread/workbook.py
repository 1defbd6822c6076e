"""The text of an Excel workbook, from which code may make a table."""

import re
import zipfile
import zlib
from pathlib import Path

from ledger_lint.tree import Tree

_TEXT_PARTS = r"xl/(?:sharedStrings|worksheets/sheet\d{1,2})\.xml"


def text_of(tree: Tree, file: Path, limit: int) -> str:
    """One cell a line, from the first `limit` bytes of each part. A damaged file has no text."""
    texts = []
    try:
        with tree.open(file) as stream, zipfile.ZipFile(stream) as archive:
            for member in map(archive.getinfo, sorted(set(archive.namelist()))):
                is_usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if is_usual and re.fullmatch(_TEXT_PARTS, member.filename):
                    with archive.open(member) as part:
                        texts += re.findall(rb"<t(?: [^<>]*)?>([^<]*)", part.read(limit))
    except (EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        return ""
    return b"\n".join(texts).decode("utf-8", "replace")
