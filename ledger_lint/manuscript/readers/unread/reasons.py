"""Says which citations were not read. It names places and never text, since a paper may quote its sources."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint.manuscript.model import Manuscript
from ledger_lint.text.messages import count, some_of


class Reason(NamedTuple):
    file: Path
    clause: str
    citations: int


def reasons_of(manuscript: Manuscript) -> Iterator[Reason]:
    groups: dict[tuple[Path, str], list[int]] = {}
    for one in manuscript.unread_citations:
        groups.setdefault((one.position.file, one.kind), []).append(one.position.line)
    for (file, kind), lines in groups.items():
        numbers = [str(line) for line in sorted(set(lines))]
        unit = manuscript.unit + "s" * (len(numbers) > 1)
        what = f"{count(len(lines), 'apparent citation')} {kind}"
        where = "" if file.suffix.lower() == ".xlsx" else f" ({unit} {some_of(numbers, 10)})"
        yield Reason(file, f"could not read {what}{where}", len(lines))
