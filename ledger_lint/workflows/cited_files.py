"""The citations in whatever `verify` is given: a ledger, a bibliography or any text."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.engine import formats, verified, works
from ledger_lint.engine.project import Project
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.document import format_of
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.recognise import NAMED_LEDGER
from ledger_lint.manuscript.bibliography import read_bibliography
from ledger_lint.registries import prose
from ledger_lint.registries.model import Cited
from ledger_lint.text import decode_leniently

MOST_BYTES = 50_000_000
_BIBLIOGRAPHIES = (".bib", ".bibtex", ".biblatex", ".ris", ".json", ".yaml", ".yml")


class Item(NamedTuple):
    cited: Cited
    path: str
    file: Path | None
    line: int
    record: str | None = None
    key: str | None = None


class Reading(NamedTuple):
    items: list[Item]
    notes: list[str]
    ledgers: list[Ledger]


def read_project(project: Project) -> Reading:
    """A folder stands for the ledgers in it. Any other file must be named."""
    reading = Reading([], [], [])
    for path in dict.fromkeys(project.paths):
        if os.path.isdir(path):
            reading.ledgers.extend(Project(project.root, project.options, [path]).ledgers)
        elif ledger := _as_ledger(project, path):
            reading.ledgers.append(ledger)
        else:
            reading.items.extend(_in_other_file(project, path, reading.notes))
    for ledger in {ledger.file: ledger for ledger in reading.ledgers}.values():
        if not ledger.is_whole:
            name = files.display_name(ledger.file)
            raise LedgerLintError(f"{name} does not parse; `ledger-lint check` says where.")
        reading.items.extend(in_ledger(project, ledger))
        library = works.library_of(project, works.manuscript_of(project, ledger), [ledger])
        reading.notes.extend(
            f"{project.name(ledger.file)}: titles may go unchecked: {gap}." for gap in library.gaps
        )
    return reading


def _as_ledger(project: Project, file: Path) -> Ledger | None:
    subject = project.load(file, forced=True) if format_of(file) else None
    is_declared = NAMED_LEDGER.search(file.name) or project.name(file) in project.settings.ledgers
    return subject if isinstance(subject, Ledger) and (is_declared or formats.is_ours(subject)) else None


def in_ledger(project: Project, ledger: Ledger) -> Iterator[Item]:
    for record, cited in verified.citations(project, ledger):
        line = record.place().span().line
        yield Item(cited, project.name(ledger.file), ledger.file, line, record.id, record.text("key"))


def _in_other_file(project: Project, file: Path, notes: list[str]) -> list[Item]:
    name = project.name(file)
    data = files.read_bytes(file, MOST_BYTES + 1)
    if file.suffix.lower() in _BIBLIOGRAPHIES and (bibliography := read_bibliography(file)).entries:
        if bibliography.problem:
            notes.append(f"Some entries may be missing: {bibliography.problem}.")
        return [
            Item(verified.cited_in(one), name, file, one.line, key=one.key) for one in bibliography.entries
        ]
    return in_text(text_of(data, files.display_name(file)), name, file)


def text_of(data: bytes, name: str) -> str:
    if len(data) > MOST_BYTES:
        raise LedgerLintError(f"cannot read {name}: it is larger than {MOST_BYTES // 1_000_000} MB")
    text = decode_leniently(data)
    if text.startswith(("%PDF", "PK\x03\x04", "{\\rtf")) or "\0" in text[:4096]:
        raise LedgerLintError(f"cannot read {name}: it is not plain text. Save it as text (.txt) first.")
    return text


def in_text(text: str, path: str = "-", file: Path | None = None) -> list[Item]:
    return [Item(cited, path, file, line) for cited, line in prose.citations_in(text)]
