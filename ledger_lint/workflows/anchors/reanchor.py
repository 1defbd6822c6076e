"""Moves anchors to their reworded sentences."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.history.sentences import Rewording
from ledger_lint.checks.manuscript.coverage import coverage_of
from ledger_lint.document import values
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims import rewording
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.records import adding
from ledger_lint.workflows.anchors.earlier_wording import earlier_sentences, reworded_since_written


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
    """Why the move must not be made unseen, as a clause."""
    quote: str | None = None
    changed: str | None = None
    """The words that changed around an anchor that is still found."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "old_anchor"}


def propose(file: Path, options: Options) -> list[Move]:
    project, subject = write.read(file, options)
    ledger = adding.editable(subject)
    work = project.works.locate(ledger)
    if work.file is None:
        raise LedgerLintError(f"cannot read the manuscript: {work.why_not}.")
    coverage = coverage_of(project, work.file)
    links = ((record, coverage.link(record)) for record in ledger.live if record.id)
    missing = {record: link.anchor for record, link in links if link.anchor and not link.places}
    earlier = earlier_sentences(coverage.manuscript, missing.values())
    found = [record for record in ledger.live if record.id and coverage.link(record).is_found]
    reworded = reworded_since_written(project, work.file, found)
    return [
        *(_move(project, coverage, one, anchor, earlier.get(anchor)) for one, anchor in missing.items()),
        *(_widening(project, coverage, one, rewording) for one, rewording in reworded.items()),
    ]


def _widening(project: Project, coverage: Coverage, record: Entry, reworded: Rewording) -> Move:
    """Anchors the whole new sentence. That changes the record, and so shows that someone has looked."""
    link = coverage.link(record)
    position, anchor = (
        coverage.sentences.position(link.places[0].start),
        coverage.finder.anchor_for(link.places[0]),
    )
    if anchor and link.anchor:
        anchor = anchor._replace(marker=link.anchor.marker)
        if anchor == link.anchor:  # words were only taken away, so the last stop must make the difference
            anchor = anchor._replace(
                exact=anchor.exact[:-1] if anchor.exact.endswith(".") else f"{anchor.exact}."
            )
    is_slight = all(change.is_slight for change in reworded.changes)
    caution = None if is_slight else "its sense may have changed"
    return Move(
        str(record.id),
        record.get("anchor"),
        reworded.old,
        reworded.new,
        project.name(position.file),
        position.line,
        anchor and anchor.to_json(),
        caution if anchor else "the new sentence stands in the manuscript more than once",
        record.text("quote"),
        reworded.described(),
    )


def _move(project: Project, coverage: Coverage, record: Entry, old: Anchor, sentence: str | None) -> Move:
    claim = record.text("claim") or ""
    wording = " ".join(filter(None, (old.prefix, old.exact, old.suffix))) if old.exact else claim
    move = Move(str(record.id), record.get("anchor"), sentence or wording, quote=record.text("quote"))
    closest = coverage.closest(record)
    if not (closest and (anchor := coverage.finder.anchor_for(closest.place))):
        return move._replace(caution="no sentence is close to it")
    known = old if old.exact else Anchor(sentence or claim)
    position = coverage.sentences.position(closest.place.start)
    return move._replace(
        new=anchor.exact,
        path=project.name(position.file),
        line=position.line,
        anchor=anchor._replace(marker=old.marker).to_json(),
        caution=rewording.change_of_sense(known, claim, anchor.exact, sentence)
        or _doubt(coverage, record, closest),
    )


def _doubt(coverage: Coverage, record: Entry, closest: rewording.ClosestSentence) -> str | None:
    if coverage.manuscript.unread:
        return "the old sentence may be in a part that was not read"
    if closest.likeness < rewording.ALIKE:
        return "much of the wording changed"
    is_expected = coverage.manuscript.marks_citations and record.cites_a_work
    return (
        "its key is not cited there"
        if is_expected and not coverage.covered_from(record, closest.place)
        else None
    )


def apply(file: Path, moves: Sequence[Move], options: Options) -> None:
    """Make all the moves or none. Nothing but the anchors changes."""

    def change(_: Project, subject: Subject) -> write.Edit[None]:
        ledger = adding.editable(subject)
        edits = []
        for move in moves:
            record = adding.record_by_id(ledger, move.record)
            if record.withdrawn or record.get("anchor") != move.old_anchor:
                raise Refused(f"{move.record} was changed meanwhile, so nothing was written. Try again.")
            edits.append(((*record.path, "anchor"), move.anchor))
        return write.Edit(values.with_values(ledger.document.value, edits), None)

    if moves:
        write.edit(file, change, options)
