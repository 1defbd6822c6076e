"""How new a place in a manuscript is, by what git remembers."""

from pathlib import Path

from ledger_lint import files, git
from ledger_lint.findings import Point
from ledger_lint.project.model import Project
from ledger_lint.text import decode_leniently

_CONTEXT = 40


def novelty(project: Project, place: Point) -> tuple[bool, ...]:
    """Sorts higher the more recently the words around `place` were written."""
    lines = project.once(("lines", place.file), lambda: _lines(place.file))
    line = lines[place.line - 1] if place.line <= len(lines) else ""
    words = " ".join(line[max(place.column - _CONTEXT, 0) : place.column + _CONTEXT // 2].split())
    refs = filter(None, ("HEAD", project.options.since, "HEAD~1"))
    return tuple(words not in _text_at(project, ref, place.file) for ref in refs)


def _lines(file: Path) -> list[str]:
    return decode_leniently(files.read_bytes(file)).replace("\r\n", "\n").split("\n")


def _text_at(project: Project, ref: str, file: Path) -> str:
    def ask() -> str:
        name = f"{ref}:{project.name(file)}"
        data = git.run(project.root, "cat-file", "blob", "--end-of-options", name)
        return " ".join(decode_leniently(data or b"").split())

    return project.once(("text at", ref, file), ask) if project.candidates.in_git else ""
