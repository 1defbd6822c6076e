"""Conflict markers, and git's text merge for when records cannot be merged."""

import re
import tempfile
from difflib import SequenceMatcher
from pathlib import Path

from ledger_lint import git
from ledger_lint.merge.renumbering import Sides
from ledger_lint.text.decoding import Encoding, decode_exactly
from ledger_lint.text.positions import line_end_of

MARKER_SIZE = 7
MARKER = re.compile(r"(?m)^([<=>|])\1{6,}(?: [^\n]*|\r)?$")


def with_markers(ours: str, theirs: str, size: int = MARKER_SIZE) -> str:
    """One text that shows both wherever they differ."""
    newline = line_end_of(ours)
    left, right = (_lines(text, newline) for text in (ours, theirs))
    parts: list[str] = []
    for kind, start, end, other_start, other_end in SequenceMatcher(None, left, right).get_opcodes():
        if kind == "equal":
            parts += left[start:end]
        else:
            parts += [f"{'<' * size} ours{newline}", *left[start:end], f"{'=' * size}{newline}"]
            parts += [*right[other_start:other_end], f"{'>' * size} theirs{newline}"]
    return "".join(parts)


def _lines(text: str, newline: str) -> list[str]:
    ended = text if not text or text.endswith(newline[-1]) else text + newline
    return [line + newline[-1] for line in ended.split(newline[-1])[:-1]]


def merge_text(versions: Sides[bytes], size: int = MARKER_SIZE) -> tuple[bytes, bool]:
    """Git's merge by lines, and whether it is clean. Where git cannot, all that differs is marked."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for name, data in zip(Sides._fields, versions, strict=True):
                Path(scratch, name).write_bytes(data)
            status, merged = git.run_with_status(
                Path(scratch), "merge-file", "-p", f"--marker-size={size}", *labels, "ours", "base", "theirs"
            )
    except OSError:
        status, merged = -1, b""
    if 0 <= status < 128:
        return merged, status == 0
    encoding = Encoding.of(versions.ours)
    ours, theirs = decode_exactly(versions.ours, "replace"), decode_exactly(versions.theirs, "replace")
    return encoding.encode(with_markers(ours, theirs, size)), False
