"""Adds what `init` needs to the project's settings, and keeps all that they say already."""

import json
import os
import re
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.model import Project
from ledger_lint.settings import config
from ledger_lint.store import write
from ledger_lint.text.decoding import Encoding
from ledger_lint.text.positions import line_end_of


class Wanted(NamedTuple):
    patterns: dict[str, str]
    """A pattern to add to each of these lists."""
    tables: dict[str, dict[str, str]]
    """By ledger, the settings that it lacks."""

    @property
    def is_empty(self) -> bool:
        return not (self.patterns or self.tables)


def as_toml(settings: config.Settings, wanted: Wanted) -> str:
    """For a person to put in by hand."""
    lines = [_list_line(settings, key, pattern) for key, pattern in wanted.patterns.items()]
    return "".join(f"{line}\n" for line in (*lines, *_table_lines(wanted, _prefix(settings))))


def add_settings(project: Project, wanted: Wanted) -> bool:
    """False if the file is laid out in a way that we cannot safely add to. It then stays as it is."""
    settings, file = project.settings, project.settings.file
    if file is None:
        write.write_new(
            project.root / config.SETTINGS_FILE, f"version = 1\n{as_toml(settings, wanted)}".encode()
        )
        return True
    before = files.read_bytes(file)
    try:
        encoding = Encoding.of(before)
        text = encoding.decode(before)
        line_end = line_end_of(text)
        after = encoding.encode(
            _edited(text.replace(line_end, "\n"), settings, wanted).replace("\n", line_end)
        )
        is_right = config.parse_settings(after, file) == _expected(settings, wanted)
    except (LedgerLintError, UnicodeError):
        return False
    return is_right and os.access(file, os.W_OK) and files.replace_atomically(file, after, if_still=before)


def _edited(text: str, settings: config.Settings, wanted: Wanted) -> str:
    own_table = re.search(r"(?m)^\[tool\.ledger-lint\].*\n", text)
    opening_comment = re.match(r"(?:#.*\n)*", text)
    start = found.end() if (found := own_table or opening_comment) else 0
    head, rest = text[:start], text[start:]
    for key, pattern in wanted.patterns.items():
        line = _list_line(settings, key, pattern)
        listed = re.search(rf'(?m)^{key} *= *(?:\[(?:"[^"\n]*"|[^\]"#])*\]|"[^"\n]*")', rest)
        rest = f"{rest[: listed.start()]}{line}{rest[listed.end() :]}" if listed else f"{line}\n{rest}"
    lines = [f"{head}{rest}".rstrip("\n"), *_table_lines(wanted, _prefix(settings))]
    return "\n".join(lines) + "\n"


def _expected(settings: config.Settings, wanted: Wanted) -> config.Settings:
    ledgers = {
        name: config.LedgerSettings(work=table.get("work"), export_of=table.get("export-of"))
        for name, table in wanted.tables.items()
    }
    private, public = (_with(settings, key, wanted.patterns.get(key)) for key in ("private", "public"))
    return settings._replace(private=private, public=public, ledgers={**settings.ledgers, **ledgers})


def _with(settings: config.Settings, key: str, pattern: str | None) -> tuple[str, ...]:
    return (*getattr(settings, key), *filter(None, [pattern]))


def _list_line(settings: config.Settings, key: str, pattern: str) -> str:
    return f"{key} = [{', '.join(map(quoted, _with(settings, key, pattern)))}]"


def _table_lines(wanted: Wanted, prefix: str) -> list[str]:
    lines = []
    for name, table in wanted.tables.items():
        lines += ["", f"[{prefix}ledgers.{quoted(name)}]"]
        lines += (f"{key} = {quoted(value)}" for key, value in table.items())
    return lines


def _prefix(settings: config.Settings) -> str:
    return "tool.ledger-lint." if settings.file and settings.file.name == "pyproject.toml" else ""


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
