"""Tells a report that we wrote, in any format, from a file of the user's."""

import json
import re
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.checks import all_rules
from ledger_lint.document.values import dig
from ledger_lint.text.decoding import decode_exactly

_HEAD_BYTES = 8192
_MOST_BYTES = 200_000_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_JSON_START = re.compile(r'\s*(?:\[\s*\]|[\[{][\s\S]*"(?:findings|driver|check_name)")')
_SUMMARY = re.compile(
    r"(?:No ledger (?:found|was read)|(?:No|[\d,]+) \w[\w, ]* in [\d,]+ ledgers?\b[\w, ]*\([\d,]+ records?\))"
    r"(?:; .*)?\."
)
_LINE = re.compile(
    r"""(?x) .+:\d+:\d+:\ (?:error|warning)\[[a-z-]+\]\ .*
    | (?: \ \ help: | ::error | ::warning | not\ checked\ \[[a-z-]+\] | (?:fixed|would\ fix)\ .+?: )\ .*
    | (?=.*(?:`|ledger|[Gg]it\b|\w\.[a-z]{2})) .*\.  # a note, which names a command or a file
    """
)


def is_report(file: Path) -> bool:
    """Also true of an empty file. A report that someone has written into is no longer one."""
    head = _text(file, _HEAD_BYTES)
    if _JSON_START.match(head):
        try:
            return _is_for_programs(json.loads(_text(file, _MOST_BYTES)))
        except (ValueError, RecursionError):
            pass  # the path that starts a line of text may itself start with a bracket
    lines = _text(file, _MOST_BYTES).strip().splitlines()
    return not lines or (bool(_SUMMARY.fullmatch(lines[-1])) and all(map(_LINE.fullmatch, lines[:-1])))


def _text(file: Path, size: int) -> str:
    return _COLOUR.sub("", decode_exactly(files.read_bytes(file, size), "replace"))


def _is_for_programs(value: Any) -> bool:
    if isinstance(value, list):  # GitLab's format
        names = all_rules().keys()
        return all(str(dig(one, "check_name")) in names and dig(one, "fingerprint") for one in value)
    if runs := value.get("runs"):  # SARIF
        return isinstance(runs, list) and all(
            dig(run, "tool", "driver", "name") == "ledger-lint" for run in runs
        )
    return bool(value.keys() >= {"version", "findings", "not_checked", "summary"})
