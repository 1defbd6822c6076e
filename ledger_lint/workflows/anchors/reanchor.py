"""Shows what became of each backed sentence that changed, and accepts the changes that someone agrees to."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules.sentences import described
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import sentences, write
from ledger_lint.store.records import adding, updates


class Move(NamedTuple):
    """A record whose anchor is missing or whose sentence has changed, and the anchor that it could get."""

    record: str
    old_anchor: dict[str, Any]
    old: str
    new: str | None = None
    path: str | None = None
    line: int | None = None
    anchor: dict[str, str] | None = None
    """None if no sentence is close enough to offer."""
    caution: str | None = None
    """Why the move must not be made unseen, as a clause. None only if the change is harmless."""
    quote: str | None = None
    changed: str | None = None
    """The words that changed, if the old sentence is known."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "old_anchor"}


def _open(file: Path, options: Options) -> tuple[Project, Ledger, Path]:
    project, subject = write.read(file, options)
    ledger = adding.editable(subject)
    if (work := project.works.locate(ledger)).file is None:
        raise LedgerLintError(f"cannot read the manuscript: {work.why_not}.")
    return project, ledger, work.file


def remember(file: Path, options: Options) -> None:
    """Remember the sentences of the records that have none yet."""
    project, ledger, _ = _open(file, options)
    sentences.remember(project, ledger)


def propose(file: Path, options: Options) -> list[Move]:
    """Where no sentence is remembered, the last commit supplies it."""
    project, ledger, main = _open(file, options._replace(since=options.since or "HEAD"))
    report = coverage_report(project, main)
    return [move for record in ledger.live if record.id for move in _moves(project, report, record)]


def _moves(project: Project, report: CoverageReport, record: Entry) -> Iterator[Move]:
    coverage, link = report.coverage, report.coverage.link(record)
    change = report.changes.get(record)
    if link.anchor is None or (link.places and not change and (link.is_literal or not link.is_found)):
        return
    remembered = coverage.memory_of(record).statements
    words = " ".join(filter(None, (link.anchor.prefix, link.anchor.exact, link.anchor.suffix)))
    old = remembered[0].sentence if remembered else words or record.text("claim") or ""
    move = Move(str(record.id), record.get("anchor"), old, quote=record.text("quote"))
    if change:
        move = move._replace(caution="its sense may have changed", changed=described(change.difference))
        yield _to(project, coverage, record, move, change.place)
    elif link.is_found:
        yield _to(project, coverage, record, move, link.places[0])
    elif closest := coverage.closest(record):
        move = move._replace(caution="this is only the closest sentence")
        yield _to(project, coverage, record, move, closest.place)
    else:
        yield move._replace(caution="no sentence is close to it")


def _to(project: Project, coverage: Coverage, record: Entry, move: Move, place: range) -> Move:
    """An anchor that still finds these sentences stays as it is, so that the ledger need not change."""
    link, sentence = coverage.link_by_anchor(record), coverage.sentences.plain(place)
    assert link.anchor is not None
    if link.is_literal and list(link.places) == [place]:
        anchor = move.old_anchor
    else:
        anchor = (
            (coverage.finder.anchor_for(place) or Anchor(sentence))
            ._replace(marker=link.anchor.marker)
            .to_json()
        )
    position = coverage.sentences.position(place.start)
    return move._replace(new=sentence, path=project.name(position.file), line=position.line, anchor=anchor)


def apply(file: Path, moves: Sequence[Move], by: Signature, options: Options) -> None:
    """Make all the moves or none. In the ledger, nothing but anchors changes."""
    if not moves:
        return
    current = {(one.record, one.new, one.quote) for one in propose(file, options)}
    if gone := [one.record for one in moves if (one.record, one.new, one.quote) not in current]:
        raise Refused(f"{gone[0]} or its sentence was changed meanwhile, so nothing was written. Try again.")
    changes = [updates.Update(one.record, {"anchor": one.anchor}) for one in moves]
    updates.update_records(file, changes, by, options, check_sources=False)
