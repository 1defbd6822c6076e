"""Adds lines to `.gitignore` and `.gitattributes`."""

from collections.abc import Iterable
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import Refused
from ledger_lint.text import Encoding, decode_leniently, line_end_of


def add_lines(file: Path, lines: Iterable[str]) -> list[str]:
    """Append those that the file lacks, in its own line ends, and return them."""
    if file.is_symlink():
        raise Refused(f"{file.name} is a symbolic link, which git does not follow. Make it a file.")
    with files.locked(file):
        data = files.read_bytes(file) if file.exists() else b""
        if not Encoding.of(data).is_utf8:
            raise Refused(f"{file.name} is saved as UTF-16, which git cannot read. Save it as UTF-8.")
        text = decode_leniently(data)
        present = {line.rstrip().strip("/") for line in text.splitlines()}
        missing = [line for line in dict.fromkeys(lines) if line.strip("/") not in present]
        if missing:
            end = line_end_of(text)
            lead = end if text and not text.endswith("\n") else ""
            added = lead + end.join(missing) + end
            files.replace_atomically(file, data + added.encode("utf-8", "surrogateescape"))
    return missing
