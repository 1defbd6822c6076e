"""Shows what became of each backed sentence that changed, and accepts the changes that someone agrees to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules.sentences import described
from ledger_lint.checks.review.review_status import judgements_of
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.comparison import says_the_same
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.unsupported import all_reports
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
    cited_in: str | None = None
    """The sentence that holds the citation, if that is another. The record covers it too."""
    objection: str | None = None
    """What someone had against the old sentence. It does not hold for the new one."""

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
    moves = (
        (record, move) for record in ledger.live if record.id for move in _moves(project, report, record)
    )
    return [move._replace(objection=_objection(project, ledger, report, record)) for record, move in moves]


def _objection(project: Project, ledger: Ledger, report: CoverageReport, record: Entry) -> str | None:
    coverage = report.coverage
    olds = [text for old in coverage.memory_of(record).statements for text in (old.sentence, old.citing)]
    for one in all_reports(project):
        is_same_work = coverage.name_of(one.key) == coverage.name_of(record.text("key") or "")
        if is_same_work and any(says_the_same(one.sentence, old) for old in olds):
            return f"{one.reported.who} reported it as unsupported: {one.note}"
    with suppress(LedgerLintError):  # the lint reports a review log that cannot be read
        if (judged := judgements_of(project, ledger).lapsed.get(str(record.id), "")).startswith("misused"):
            return f"a reviewer judged the source {judged}"
    return None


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
    elif waiting := [number for number, one in report.pending_anchor.items() if one is record]:
        move = move._replace(caution="this sentence only cites the same work")
        sentence = coverage.sentences.of_citation[waiting[0]][0]
        yield _to(project, coverage, record, move, range(sentence, sentence + 1))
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
    move = move._replace(
        cited_in=next(map(coverage.sentences.with_keys, coverage.citing_sentences(record, place)), None)
    )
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
