"""The citations in whatever `verify` is given: a ledger, a bibliography, a PDF or any text."""

import os
import re
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.checks.registries import lock_status
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript import formats
from ledger_lint.manuscript.bibliography.entries import ris
from ledger_lint.manuscript.bibliography.read import load_text, read_bibliography
from ledger_lint.manuscript.entry import BibEntry, Bibliography
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.project import loading
from ledger_lint.project.model import Project
from ledger_lint.registries.model import Cited
from ledger_lint.registries.written import prose
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.messages import count, some_of
from ledger_lint.tree import Tree

MOST_BYTES = 50_000_000
_BIBLIOGRAPHIES = (".bib", ".bibtex", ".biblatex", ".bbl", ".ris", ".json", ".yaml", ".yml")


class Item(NamedTuple):
    cited: Cited
    path: str
    file: Path | None
    line: int
    """In a PDF, the page."""
    record: str | None = None
    key: str | None = None


class CitedItems(NamedTuple):
    items: list[Item]
    notes: list[str]
    ledgers: list[Ledger]

    @property
    def broken(self) -> list[Ledger]:
        """The ledgers that do not parse. Those of their records that do are among the items."""
        return [ledger for ledger in self.ledgers if not ledger.is_whole]


def read_project(project: Project) -> CitedItems:
    """The citations in the project's paths. A folder stands for the ledgers in it, and for nothing else."""
    reading = CitedItems([], [], [])
    ledgers: dict[Path, Ledger] = {}
    for path in dict.fromkeys(project.paths):
        if os.path.isdir(path):
            part = Project(project.root, project.options, [path])
            ledgers |= {ledger.file: ledger for ledger in part.ledgers}
            reading.notes.extend(
                f"{files.display_name(file)} could be a ledger, but cannot be opened ({reason})."
                for file, reason in part.unreadable.items()
            )
        elif ledger := _as_ledger(project, path):
            ledgers[ledger.file] = ledger
        else:
            reading.items.extend(_in_other_file(project, path, reading.notes))
    for ledger in ledgers.values():
        reading.ledgers.append(ledger)
        reading.items.extend(in_ledger(project, ledger))
        library = project.works.library_of(project.works.file_of(ledger), [ledger])
        reading.notes.extend(
            f"{project.name(ledger.file)}: titles may go unchecked: {gap}." for gap in library.gaps
        )
    return reading


def _as_ledger(project: Project, file: Path) -> Ledger | None:
    subject = project.load(file, forced=True) if format_of(file) else None
    if isinstance(subject, Ledger) and (project.is_declared(file) or loading.is_ours(subject)):
        return subject
    return None


def in_ledger(project: Project, ledger: Ledger) -> Iterator[Item]:
    for record, cited in lock_status.citations(project, ledger):
        line = record.place().span().line
        yield Item(cited, project.name(ledger.file), ledger.file, line, record.id, record.text("key"))


def _in_other_file(project: Project, file: Path, notes: list[str]) -> list[Item]:
    data = files.read_bytes(file, MOST_BYTES + 1)
    if file.suffix.lower() == ".pdf" or data.startswith(b"%PDF-"):
        return _in_pdf(file, project.name(file), notes)
    if file.suffix.lower() in _BIBLIOGRAPHIES and (bibliography := _bibliography(project.tree, file)).entries:
        if bibliography.problem:
            notes.append(f"Some entries may be missing: {bibliography.problem}.")
        return [_of_entry(project, entry) for entry in bibliography.entries]
    real = files.resolved(file)
    is_manuscript = formats.format_of(project.tree, file) and real.is_relative_to(project.boundary)
    manuscript = project.works.manuscript_at(real) if is_manuscript else None
    if manuscript and manuscript.format == "docx" and manuscript.prose.strip():
        written = in_text(manuscript.prose, notes, project.name(file), file, has_wrapped_lines=False)
    else:
        text = text_of(data, files.display_name(file))
        text = _cells_apart(text) if file.suffix.lower() == ".csv" else text
        written = in_text(text, notes, project.name(file), file)
    listed = _cited_entries(project, manuscript, notes) if manuscript else []
    covered = {identifier for item in listed for identifier in item.cited.identifiers}
    unlisted = [one for one in written if not one.cited.identifiers or set(one.cited.identifiers) - covered]
    return unlisted + listed


def _in_pdf(file: Path, name: str, notes: list[str]) -> list[Item]:
    from ledger_lint.workflows.verify.cited_in_pdf import read_pdf

    citations = read_pdf(file, name)
    notes += citations.notes
    return [Item(cited, name, file, page) for cited, page in citations.found]


def _bibliography(tree: Tree, file: Path) -> Bibliography:
    if file.suffix.lower() != ".ris":
        return read_bibliography(tree, file)
    # Reference managers export no ID. A manuscript cannot cite such an entry, but it can be verified.
    return ris.parse(re.sub(r"(?m)^ER {1,2}-.*", "ID  - ", load_text(tree, file)), file)


def _cells_apart(table: str) -> str:
    """The CSV table with bars between its cells, since a DOI would run on past a comma or a semicolon."""
    delimiter = max(",;", key=table.partition("\n")[0].count)
    return re.sub(rf'("[^"]*")|{delimiter}', lambda found: found[1] or " | ", table)


def _cited_entries(project: Project, manuscript: Manuscript, notes: list[str]) -> list[Item]:
    if not manuscript.citations:
        return []
    entries = project.works.library_of(manuscript.main, []).by_key
    keys = dict.fromkeys(one.key for one in manuscript.citations if one.key in entries or not one.identifier)
    if unknown := sum(key not in entries for key in keys):
        name = project.name(manuscript.main)
        notes.append(f"{name}: {count(unknown, 'citation key')} with no bibliography entry went unchecked.")
    return [_of_entry(project, entries[key]) for key in keys if key in entries]


def _of_entry(project: Project, entry: BibEntry) -> Item:
    name = project.name(entry.file)
    return Item(lock_status.cited_in(entry), name, entry.file, entry.line, key=entry.key or None)


def text_of(data: bytes, name: str) -> str:
    if len(data) > MOST_BYTES:
        raise LedgerLintError(f"cannot read {name}: it is larger than {MOST_BYTES // 1_000_000} MB")
    text = decode(data).text
    if is_binary(data) or text.startswith("{\\rtf"):
        raise LedgerLintError(f"cannot read {name}: it is not plain text. Save it as text first.")
    return text


def in_text(
    text: str, notes: list[str], path: str = "-", file: Path | None = None, has_wrapped_lines: bool = True
) -> list[Item]:
    """The citations in the text. Without `has_wrapped_lines`, as in Word, each line is a whole paragraph."""
    spacing = 1 if has_wrapped_lines else 2
    mentions, unread = prose.read(text.replace("\n", "\n" * spacing))
    if lines := [str(ceil(line / spacing)) for line in unread]:
        where = f"{'line' if len(lines) == 1 else 'lines'} {some_of(lines)}"
        notes.append(
            f"{path}: {count(len(lines), 'reference')} could not be read and went unchecked ({where})."
        )
    return [Item(cited, path, file, ceil(line / spacing)) for cited, line in mentions]
