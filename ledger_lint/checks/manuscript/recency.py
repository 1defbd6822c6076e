"""How new a place in a manuscript is, by what git remembers."""

from pathlib import Path

from ledger_lint.findings import Point
from ledger_lint.memo import computed_once
from ledger_lint.project.change import bases_of, tips_of
from ledger_lint.project.model import Project
from ledger_lint.text.decoding import decode

_CONTEXT = 40


def recency(project: Project, place: Point) -> tuple[bool, ...]:
    """Sorts higher the more recently the words around `place` were written."""
    lines = _lines(project, place.file)
    line = lines[place.line - 1] if place.line <= len(lines) else ""
    words = " ".join(line[max(place.column - _CONTEXT, 0) : place.column + _CONTEXT // 2].split())
    tip, bases = tips_of(project)[0], bases_of(project).bases if project.options.since else ()
    refs = (tip, *(base.commit for base in bases), f"{tip}~1")
    return tuple(words not in _text_at(project, ref, place.file) for ref in refs)


@computed_once
def _lines(project: Project, file: Path) -> list[str]:
    return decode(project.tree.read_bytes(file)).text.replace("\r\n", "\n").split("\n")


@computed_once
def _text_at(project: Project, ref: str, file: Path) -> str:
    data = project.objects.data(f"{ref}:{project.name(file)}") if project.candidates.in_git else None
    return " ".join(decode(data or b"").text.split())
