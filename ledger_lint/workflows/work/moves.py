"""What became of each backed sentence that changed, and the update that would accept the change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.rules.sentences import described
from ledger_lint.checks.review.review_status import judgements_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.ids import NEW_CLAIM
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims import rewording
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.cautions import NEGATION, STRENGTH, cautions_between
from ledger_lint.manuscript.claims.comparison import holds, says_the_same
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.drafting import claim_of
from ledger_lint.manuscript.claims.statements import difference_between
from ledger_lint.project.options import Options
from ledger_lint.project.unsupported import all_reports
from ledger_lint.workflows.work.opening import Paper, open_paper

REWORDED = "its sense may have changed"
ONLY_CLOSEST = "this is only the closest sentence"
ONLY_SAME_WORK = "this sentence only cites the same work"


class Move(NamedTuple):
    """A record whose anchor is missing or whose sentence has changed, and the sentences that it could get."""

    record: Entry
    old: str
    caution: str | None
    """Why the move must not be made unseen, as a clause. None only if the change is harmless."""
    place: range | None = None
    """None if no sentence is close enough to offer."""
    new: str | None = None
    changes: dict[str, Any] | None = None
    """What an update must set to accept it."""
    changed: str | None = None
    """The words that changed, if the old sentence is known."""
    risks: Sequence[str] = ()
    """What has changed besides the wording, as clauses."""
    cited_in: str | None = None
    """The sentence that holds the citation, if that is another. The record covers it too."""
    objection: str | None = None
    """What someone had against the old sentence. It does not hold for the new one."""


def propose(file: Path, options: Options) -> list[dict[str, Any]]:
    """The moves of one ledger's records, for a program."""
    paper, ledger = open_paper(file, options)
    return [_to_json(paper, move) for move in moves_of(paper) if paper.home_of(move.record) == ledger.file]


def _to_json(paper: Paper, move: Move) -> dict[str, Any]:
    position = paper.coverage.sentences.position(move.place.start) if move.place else None
    return {
        "record": move.record.id,
        **{name: getattr(move, name) for name in ("old", "new", "changed", "cited_in", "objection")},
        "path": position and paper.project.name(position.file),
        "line": position and position.line,
        "anchor": move.changes and move.changes["anchor"],
        "changes": move.changes,
        "caution": ", and ".join(move.risks) or move.caution,
        "quote": paper.quote_of(move.record),
    }


def moves_of(paper: Paper) -> list[Move]:
    moves = [move for record in paper.live for move in _moves(paper, record)]
    return [_with_own_claim(paper, move, moves) for move in moves]


def _moves(paper: Paper, record: Entry) -> Iterator[Move]:
    report, coverage = paper.report, paper.coverage
    link, change = coverage.link(record), report.changes.get(record)
    if link.anchor is None or (link.is_found and link.is_literal and not change):
        return
    remembered = coverage.memory_of(record).statements
    words = " ".join(filter(None, (link.anchor.prefix, link.anchor.exact, link.anchor.suffix)))
    old = remembered[0].sentence if remembered else words or record.text("claim") or ""
    move = Move(record, old, None, objection=_objection(paper, record))
    if change:
        move = move._replace(old=change.difference.old.sentence, caution=REWORDED)
        place = change.place if change.difference.old.citing else _with_citation(paper, record, change.place)
        place = _with_split_parts(coverage, record, move.old, place)
        difference = difference_between(change.difference.old, coverage.statement_at(record, place))
        yield _to(coverage, move._replace(changed=described(difference), risks=difference.others), place)
    elif link.is_found:
        yield _to(coverage, move, link.places[0])
    elif link.places:
        cited = max(link.places, key=lambda place: bool(coverage.covered_from(record, place)))
        yield _to(coverage, move._replace(caution="its anchor fits other sentences too"), cited)
    elif waiting := [number for number, one in report.pending_anchor.items() if one is record]:
        closest, first = coverage.closest(record), coverage.sentences.of_citation[waiting[0]][0]
        is_alike = closest and waiting[0] in coverage.covered_from(record, closest.place)
        place = closest.place if closest and is_alike else range(first, first + 1)
        yield _to(coverage, move._replace(caution=ONLY_CLOSEST if is_alike else ONLY_SAME_WORK), place)
    elif closest := coverage.closest(record):
        yield _to(coverage, move._replace(caution=ONLY_CLOSEST), closest.place)
    else:
        yield move._replace(caution="no sentence is close to it")


def _with_citation(paper: Paper, record: Entry, place: range) -> range:
    """A split may leave the citation to the next sentence, which then is the record's, or a part of it."""
    coverage, covered = paper.coverage, paper.report.covered
    others = (one for number in coverage.covered_from(record, place) for one in covered.get(number, ()))
    is_taken = any(one.id != record.id and not coverage.link(one).is_changed for one in others)
    citing = next(iter(coverage.citing_sentences(record, place)), None)
    if is_taken or citing is None or citing not in (place.start - 1, place.stop):
        return place
    if coverage.citations_in(place):
        return range(citing, citing + 1)
    return range(min(place.start, citing), max(place.stop, citing + 1))


def _with_split_parts(coverage: Coverage, record: Entry, old: str, place: range) -> range:
    """The sentence with the neighbours that it was split into, unless those cite other works instead."""

    def belongs(number: int) -> bool:
        alone = range(number, number + 1)
        own = (coverage.manuscript.citations[one] for one in coverage.covered_from(record, alone))
        cited = coverage.citations_in(alone)
        return number in place or not cited or any(one in cited for one in own)

    runs = (
        run for run in coverage.overlapping(place, old) if set(place) <= set(run) and all(map(belongs, run))
    )
    return rewording.best_whole(coverage.finder, old, [place, *runs])


def _to(coverage: Coverage, move: Move, place: range) -> Move:
    """An anchor that still finds these sentences stays as it is, so that the ledger need not change."""
    record, sentence = move.record, coverage.sentences.plain(place)
    link = coverage.link_by_anchor(record)
    assert link.anchor is not None
    anchor = (coverage.finder.anchor_for(place) or Anchor(sentence))._replace(marker=link.anchor.marker)
    is_in_place = link.is_literal and list(link.places) == [place]
    changes = {"anchor": record.get("anchor") if is_in_place else anchor.to_json()}
    cited_in = next(map(coverage.sentences.with_keys, coverage.citing_sentences(record, place)), None)
    move = move._replace(place=place, new=sentence, changes=changes, cited_in=cited_in)
    if move.caution is None:
        return move
    citing = "".join(one.citing for one in coverage.memory_of(record).statements[:1])
    now_citing = coverage.statement_at(record, place).citing if citing else ""
    cautions = cautions_between(f"{move.old} {citing if now_citing else ''}", f"{sentence} {now_citing}")
    if not _claim_still_holds(record, move.old, sentence, cautions):
        changes["claim"] = claim_of(coverage, place)
    return move._replace(risks=[*(one for one in cautions if one != STRENGTH), *move.risks])


def _claim_still_holds(record: Entry, old: str, new: str, cautions: list[str]) -> bool:
    """True of a claim that is just one part of its sentence, if the change is in another part."""
    claim = (record.text("claim") or "").rstrip(".")
    is_a_part = holds(old, claim) and not says_the_same(old.rstrip("."), claim)
    return is_a_part and holds(new, claim) and NEGATION not in cautions


def _with_own_claim(paper: Paper, move: Move, moves: Sequence[Move]) -> Move:
    """Records that a split parts need claims of their own, and those that a join unites share one."""
    if not (move.changes and "claim" in move.changes):
        return move
    claim_id, home = move.record.get("claim_id"), paper.home_of(move.record)
    siblings = {one for one in paper.live if one.get("claim_id") == claim_id and paper.home_of(one) == home}
    alike = {one.record for one in moves if one.changes and one.changes.get("claim") == move.changes["claim"]}
    return move if siblings == alike else move._replace(changes={**move.changes, "claim_id": NEW_CLAIM})


def _objection(paper: Paper, record: Entry) -> str | None:
    coverage = paper.coverage
    olds = [text for old in coverage.memory_of(record).statements for text in (old.sentence, old.citing)]
    for one in all_reports(paper.project):
        is_same_work = coverage.name_of(one.key) == coverage.name_of(record.text("key") or "")
        if is_same_work and any(says_the_same(one.sentence, old) for old in olds):
            return f"{one.reported.who} reported it as unsupported: {one.note}"
    with suppress(LedgerLintError):  # the lint reports a review log that cannot be read
        lapsed = judgements_of(paper.project, paper.ledger_of(record)).lapsed
        if (judged := lapsed.get(str(record.id), "")).startswith("misused"):
            return f"a reviewer judged the source {judged}"
    return None
