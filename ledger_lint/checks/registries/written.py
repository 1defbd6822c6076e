"""References that are written out as text: in a manuscript itself, or in an entry that has no fields."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ledger_lint.manuscript.bibliography.read import load_text
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import FileText, Manuscript, Position
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.registries.model import Cited
from ledger_lint.registries.written import printed, prose
from ledger_lint.text.positions import LineIndex

_KEY = re.compile(r"[^\s;\]]+")
_LINK_DEFINITION = r" {0,3}\[[^\]]+\]:\s+<?https?://"
_BIBITEM = r"""(?xs)
    \\bibitem \s* (?:\[.*?\])? \s* \{[^{}]*\}                   # \bibitem[Ash(2020)]{ash}
    (.*?) (?= \\bibitem | \\end\{ | \Z )                        # its text, up to the next one
"""
_MOST_LINES_OF_AN_ITEM = 40


class Written(NamedTuple):
    found: list[tuple[Cited, Position]]
    unread: list[Position]
    """Where a reference starts that gave neither a title nor an identifier."""


def in_manuscript(manuscript: Manuscript) -> Written:
    """The identifiers and references in the text that a reader sees, the targets of its links included."""
    if manuscript.format == "pdf":
        return Written(list(_identifiers_in_pdf(manuscript)), [])
    if manuscript.format == "docx":
        # Each line of Word's text is a whole paragraph, which the reader of plain text tells by a gap.
        mentions, unread = prose.read(manuscript.prose.replace("\n", "\n\n"))
        starts = _line_starts(manuscript.prose)
        found = [(cited, manuscript.position(starts[(line - 1) // 2])) for cited, line in mentions]
        return Written(found, [manuscript.position(starts[(line - 1) // 2]) for line in unread])
    written = Written([], [])
    for source, runs in _runs_by_source(manuscript).items():
        mentions, unread = prose.read("\n".join(_printed_lines(manuscript, source, runs)))
        starts = _line_starts(source.text)
        written.found.extend((cited, source.position(starts[line - 1])) for cited, line in mentions)
        written.unread.extend(source.position(starts[line - 1]) for line in unread)
    return written


def in_typed_list(manuscript: Manuscript) -> Written:
    """Where an entry that cannot be read is cited, that is said at its citation."""
    listed, cited = Written([], []), {one.key for one in manuscript.citations}
    for entry in manuscript.entries:
        if entry.typed:
            position = Position(entry.file, entry.line, 1)
            listed.found.extend((one, position) for one in entry.typed.cited)
            listed.unread.extend([] if entry.typed.cited or entry.key in cited else [position])
    return listed


def _identifiers_in_pdf(manuscript: Manuscript) -> Iterator[tuple[Cited, Position]]:
    """The end of a line may have cut any of them short, so they can be confirmed but not refuted."""
    for paragraph in re.finditer(".+", manuscript.prose):
        for cited in printed.identifiers_in(paragraph[0]):
            yield printed.as_misspelled(cited), manuscript.position(paragraph.start())


def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _runs_by_source(manuscript: Manuscript) -> dict[FileText, list[range]]:
    """Where in each file the printed text stands."""
    runs: dict[FileText, list[range]] = {}
    ends = [*manuscript.run_offsets[1:], len(manuscript.prose)]
    for (source, start), offset, end in zip(
        manuscript.run_origins, manuscript.run_offsets, ends, strict=False
    ):
        if length := len(manuscript.prose[offset:end].rstrip()):
            runs.setdefault(source, []).append(range(start, start + length))
    return runs


def _unprinted(manuscript: Manuscript, source: FileText) -> Iterator[tuple[int, str]]:
    """The start and text of each comment, each key that is an identifier, and a LaTeX preamble."""
    yield from ((one.start, one.text) for one in manuscript.asides if one.source is source)
    for citation in (one for one in manuscript.citations if one.identifier and one.source is source):
        if key := _KEY.match(source.text, citation.start):
            yield citation.start, key[0]
    if manuscript.has_preamble and (body := re.search(r"(?m)^\s*\\begin\{document\}", source.text)):
        yield 0, source.text[: body.start()]


def _printed_lines(manuscript: Manuscript, source: FileText, runs: Sequence[range]) -> Iterator[str]:
    """Each line of the file less what is not printed, or an empty line if nothing of it is."""
    index, text = LineIndex(source.text), list(source.text)
    for start, hidden in _unprinted(manuscript, source):
        if source.text.startswith(hidden, start):
            text[start : start + len(hidden)] = re.sub(".", " ", hidden)
    shown = {
        line for run in runs for line in range(index.position(run[0])[0], index.position(run[-1])[0] + 1)
    }
    for number, line in enumerate("".join(text).split("\n"), 1):
        yield line.replace("\r", " ") if number in shown or re.match(_LINK_DEFINITION, line) else ""


def in_entry(project: Project, entry: BibEntry) -> Cited | None:
    """What can be read from an entry that is only text: a `\\bibitem`, or a line of a Word file's list."""
    text = entry.label
    if entry.file.suffix.lower() in (".tex", ".bbl"):
        lines = _lines_of(project, entry.file)[entry.line - 1 :][:_MOST_LINES_OF_AN_ITEM]
        items = re.finditer(_BIBITEM, re.sub(r"(?<!\\)%.*", "", "\n".join(lines)))
        text = next((item[1] for item in items if f"{{{entry.key}}}" in item[0]), "")
    return next(iter(prose.citations_in_entry(" ".join(text.split()))), None)


@computed_once
def _lines_of(project: Project, file: Path) -> list[str]:
    return load_text(project.tree, file).split("\n")
