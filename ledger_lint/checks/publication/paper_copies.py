"""Recognises a PDF or Word file into which `embed` has put whole quotes."""

from contextlib import suppress
from pathlib import Path

from ledger_lint.ledger.levels import author_of_notes
from ledger_lint.manuscript.readers import office
from ledger_lint.tree import Tree

_AUTHOR = author_of_notes("full").encode()


def has_whole_quotes(file: Path, data: bytes) -> bool:
    """By the author of its notes. A PDF that another program has saved again may hide that."""
    if data.startswith(b"%PDF-"):
        return _AUTHOR.replace(b"(", rb"\(").replace(b")", rb"\)") in data
    with suppress(ValueError), office.archive_at(Tree().replacing({file: data}), file) as archive:
        comments = (name for name in archive.namelist() if "comments" in name)
        return any(b'author="%s"' % _AUTHOR in office.read_part(archive, name) for name in comments)
    return False
