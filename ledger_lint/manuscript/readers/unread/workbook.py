"""The text of an Excel workbook, from which code may make a table."""

import re
from pathlib import Path

from ledger_lint.manuscript.readers import office
from ledger_lint.tree import Tree

_TEXT_PARTS = r"xl/(?:sharedStrings|worksheets/sheet\d{1,2})\.xml"


def text_of(tree: Tree, file: Path, limit: int) -> str:
    """One cell a line, from the first `limit` bytes of each part. A damaged file has no text."""
    texts = []
    try:
        with office.archive_at(tree, file) as archive:
            for name in sorted(set(archive.namelist())):
                if re.fullmatch(_TEXT_PARTS, name):
                    texts += re.findall(rb"<t(?: [^<>]*)?>([^<]*)", office.read_part(archive, name, limit))
    except ValueError:
        return ""
    return b"\n".join(texts).decode("utf-8", "replace")
