"""The citations in whatever `verify` is given: a ledger, a manuscript, a bibliography, a PDF or any text."""

import os
import re
from pathlib import Path

from ledger_lint import files, limits
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript import formats
from ledger_lint.manuscript.bibliography.entries import ris
from ledger_lint.manuscript.bibliography.read import load_text, read_bibliography
from ledger_lint.manuscript.entry import Bibliography
from ledger_lint.project import loading
from ledger_lint.project.model import Project
from ledger_lint.registries.results import Unread
from ledger_lint.registries.written import prose
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.workflows.verify import cited_in_project
from ledger_lint.workflows.verify.reading import Item, Reading, unread_lines

MOST_BYTES = limits.MANUSCRIPT


def read_project(project: Project) -> Reading:
    """The citations in the project's paths. A ledger or its manuscript stands for the whole work."""
    reading, ledgers = Reading(), list[Ledger]()
    for path in dict.fromkeys(project.paths):
        if os.path.isdir(path):
            part = Project(project.root, project.options, [path])
            ledgers += filter(None, (_loaded(project, one.file) for one in part.ledgers))
            for file, reason in part.unreadable.items():
                note = f"{files.display_name(file)} could be a ledger, but cannot be opened ({reason})."
                reading.notes.append(note)
        elif (ledger := _loaded(project, path)) and (project.is_declared(path) or loading.is_ours(ledger)):
            ledgers.append(ledger)
        elif (covering := _covering(project, path)) and formats.format_of(project.tree, path):
            ledgers += covering
        else:
            reading.extend(_in_other_file(project, path, covering))
    reading.extend(cited_in_project.in_ledgers(project, ledgers))
    return reading


def _loaded(project: Project, file: Path) -> Ledger | None:
    subject = project.load(file, forced=True) if format_of(file) else None
    return subject if isinstance(subject, Ledger) else None


def _covering(project: Project, file: Path) -> list[Ledger]:
    """The ledgers whose manuscript or bibliography the file is, or is a part of."""
    return [ledger for ledger in project.visible if project.works.covers(ledger, file)]


def _in_other_file(project: Project, file: Path, covering: list[Ledger]) -> Reading:
    data = files.read_bytes(file, MOST_BYTES + 1)
    if file.suffix.lower() == ".pdf" or data.startswith(b"%PDF-"):
        return _in_pdf(file, project.name(file))
    if file.suffix.lower() in formats.BIBLIOGRAPHIES and file.stat().st_size > limits.BIBLIOGRAPHY:
        raise LedgerLintError(
            f"cannot read {files.display_name(file)}: it {limits.exceeded(limits.BIBLIOGRAPHY)}"
        )
    if (
        file.suffix.lower() in formats.BIBLIOGRAPHIES
        and (bibliography := _bibliography(project, file)).entries
    ):
        return _in_bibliography(project, file, bibliography, covering)
    real = files.resolved(file)
    is_manuscript = formats.format_of(project.tree, file) and real.is_relative_to(project.boundary)
    manuscript = project.works.manuscript_at(real) if is_manuscript else None
    if manuscript and (manuscript.citations or (manuscript.format == "docx" and manuscript.prose.strip())):
        return cited_in_project.in_manuscript(project, real)
    if manuscript and manuscript.format == "docx" and manuscript.unread:
        raise LedgerLintError(f"{manuscript.unread[0].reason}.")
    text = text_of(data, files.display_name(file))
    reading = in_text(_cells_apart(text) if file.suffix.lower() == ".csv" else text, project.name(file), file)
    if manuscript:
        reading.unread += cited_in_project.unread_parts(
            project, manuscript, [one.cited for one in reading.items]
        )
    return reading


def _in_pdf(file: Path, name: str) -> Reading:
    from ledger_lint.workflows.verify.cited_in_pdf import read_pdf

    found, notes, unread = read_pdf(file, name)
    return Reading([Item(cited, name, file, page) for cited, page in found], notes, unread)


def _bibliography(project: Project, file: Path) -> Bibliography:
    if file.suffix.lower() != ".ris":
        return read_bibliography(project.tree, file)
    # Reference managers export no ID. A manuscript cannot cite such an entry, but it can be verified.
    return ris.parse(
        re.sub(r"(?m)^ER {1,2}-.*", "ID  - ", load_text(project.tree, file, None, limits.BIBLIOGRAPHY)), file
    )


def _in_bibliography(project: Project, file: Path, read: Bibliography, covering: list[Ledger]) -> Reading:
    """Every entry. If it is a project's bibliography, the lock file is brought up to date as well."""
    reading = cited_in_project.in_entries(project, read.entries, covering)
    if read.problem:
        unread = Unread(f"Some entries may be missing: {read.problem}.", project.name(file))
        reading.unread.append(cited_in_project.with_waiver(project, covering, unread))
    reading.kept = cited_in_project.in_ledgers(project, covering).kept
    return reading


def _cells_apart(table: str) -> str:
    """The CSV table with bars between its cells, since a DOI would run on past a comma or a semicolon."""
    delimiter = max(",;", key=table.partition("\n")[0].count)
    return re.sub(rf'("[^"]*")|{delimiter}', lambda found: found[1] or " | ", table)


def text_of(data: bytes, name: str) -> str:
    if len(data) > MOST_BYTES:
        raise LedgerLintError(f"cannot read {name}: it {limits.exceeded(MOST_BYTES)}")
    text = decode(data).text
    if is_binary(data) or text.startswith("{\\rtf"):
        raise LedgerLintError(f"cannot read {name}: it is not plain text. Save it as text first.")
    return text


def in_text(text: str, path: str = "-", file: Path | None = None) -> Reading:
    mentions, unread = prose.read(text)
    items = [Item(cited, path, file, line) for cited, line in mentions]
    return Reading(items, unread=[unread_lines(path, unread)] if unread else [])
