"""A chapter that names the main file of its document, as editors and the subfiles package let it."""

import re
from pathlib import Path

from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers.reading import Reading

_NAMED = re.compile(
    r"(?im)^[ \t]*(?:%+ *! *TeX +root *= *(.+)|%+ *TeX-master: *\"(.+)\""
    r"|\\documentclass\[([^\]\n]+)\]\{subfiles\})"
)
_OWN_CLASS = re.compile(r"(?m)^[ \t]*\\documentclass\s*(?:\[[^\]]*\]\s*)?\{(?!subfiles|standalone)")
_EDGE = 2000


def root_of(reading: Reading, source: FileText) -> Path | None:
    """Editors look for the comment only near the start or the end of a file."""
    named = _NAMED.search(f"{source.text[:_EDGE]}\n{source.text[-_EDGE:]}")
    if not named or _OWN_CLASS.search(source.text):
        return None
    name = (named[1] or named[2] or named[3]).strip().strip('"')
    root = reading.find([name, f"{name}.tex"], reading.folders_above(source.file.parent))
    return None if root == source.file else root
