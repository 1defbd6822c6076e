"""The work list: a task for each open or disputed citation, and for each record that has lost its text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ledger_lint.checks.manuscript.rules.anchors import UNCOVERED_CITATION, check_cited
from ledger_lint.engine.states import CONTRARY, state_of_record
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims.rewording import ALIKE
from ledger_lint.memo import computed_once
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.workflows.sources.citations import CitationList, ListedCitation, citations_of
from ledger_lint.workflows.work.moves import ONLY_CLOSEST, ONLY_SAME_WORK, REWORDED, Move, moves_of
from ledger_lint.workflows.work.opening import Paper, open_paper
from ledger_lint.workflows.work.renewals import Renewal, renewals_of

Kind = Literal[
    "changed",
    "deleted",
    "returned",
    "outdated",
    "uncovered",
    "unconfirmed",
    "disputed",
    "unexported",
    "settled",
]
CUT_FROM_THE_PAPER = "Its sentence or citation was cut from the paper."
"""The reason for which the records of deleted text are withdrawn."""
_NO_PLACE = range(-1, 0)


class Task(NamedTuple):
    """One work in one sentence. Records that no citation has any more are a task without `cited`."""

    kind: Kind
    key: str
    sentence: str
    records: Sequence[Entry] = ()
    """For `returned`, the withdrawn ones that fit the sentence."""
    place: range = _NO_PLACE
    cited: ListedCitation | None = None
    moves: Sequence[Move] = ()
    is_excused: bool = False
    """By the baseline, so that it fails no lint."""
    numbers: Sequence[int] = ()
    """Those of all the citations that it is about."""
    renewal: Renewal | None = None

    @property
    def ids(self) -> list[str]:
        return [str(record.id) for record in self.records]

    @property
    def replaceable(self) -> list[Entry]:
        """The records that a new passage takes the place of. Contrary evidence stays."""
        return [one for one in self.records if not one.withdrawn and one.text("relation") != "contrasts"]

    @property
    def cautions(self) -> list[str]:
        """Why a change must not be accepted in passing, as clauses."""
        if self.renewal:
            return list(self.renewal.cautions)
        guesses = (move.caution for move in self.moves if move.caution in (ONLY_CLOSEST, ONLY_SAME_WORK))
        more = (text for move in self.moves for text in (*move.risks, move.objection))
        return [text for text in dict.fromkeys([*more, *guesses]) if text] if self.kind == "changed" else []

    @property
    def is_urgent(self) -> bool:
        """Whether the lint fails until it is done. Contrary evidence alone only warns."""
        return not (
            self.kind == "settled" or self.is_excused or (self.cited and self.cited.reason == CONTRARY)
        )


class WorkList(NamedTuple):
    paper: Paper
    citations: CitationList
    everything: list[Task]
    """In the order in which to do them, with a `settled` one for each citation that needs nothing."""

    @property
    def tasks(self) -> list[Task]:
        return [task for task in self.everything if task.kind != "settled"]


def open_work(ledger: Path, options: Options) -> WorkList:
    return work_list(open_paper(ledger, options)[0])


def work_list(paper: Paper) -> WorkList:
    if broken := [one for one in paper.report.counted if not one.is_whole]:
        name = paper.project.name(broken[0].file)
        raise Refused(f"{name} does not parse. Run `ledger-lint merge` after a merge, or else mend it.")
    listing = citations_of(paper.project, paper.coverage.manuscript.main)
    by_number = {one.number: one for one in listing.citations}
    changes, deleted = _sorted_moves(paper, listing)
    moved = list(_of_moves(paper, changes, by_number))
    taken = {number for move in changes if move.place for number in _covered_by(paper, move)}
    taken -= paper.report.unsupported.keys()
    claims = paper.coverage.claims(number for number in sorted(by_number) if number not in taken)
    returned = _returned(paper)
    cited = (_of_citation(paper, by_number[claim[0]], returned)._replace(numbers=claim) for claim in claims)
    outdated = list(_outdated(paper, deleted))
    explained = {record for task in outdated for record in task.records}
    cited = (
        task for task in cited if not (task.kind == "unconfirmed" and explained.issuperset(task.records))
    )
    return WorkList(paper, listing, sorted([*moved, *deleted, *outdated, *cited], key=_order))


def steps_of(tasks: Sequence[Task]) -> list[Sequence[Task]]:
    """Those that are decided together: one changed sentence or file, and what was cut or is back."""
    steps: dict[object, list[Task]] = {}
    for number, task in enumerate(tasks):
        shared = {"changed": task.place, "deleted": "deleted", "returned": "returned"}
        of_file = task.renewal and (task.renewal.files, task.renewal.cautions)
        steps.setdefault(of_file or shared.get(task.kind, number), []).append(task)
    return list(steps.values())


def _order(task: Task) -> tuple[bool, bool, bool, bool, int]:
    lacks_a_file = task.kind == "uncovered" and not (task.cited and task.cited.has_source)
    is_in_bulk = task.kind in ("deleted", "returned")
    return not task.cautions, not is_in_bulk, task.is_excused, lacks_a_file, task.place.start


def _outdated(paper: Paper, deleted: Sequence[Task]) -> Iterator[Task]:
    cut = {record for task in deleted for record in task.records}
    for renewal in (one for one in renewals_of(paper) if one.record not in cut):
        record = renewal.record
        place = next(iter(paper.coverage.link(record).places), _NO_PLACE)
        is_found = place != _NO_PLACE
        sentence = (
            " ".join(map(paper.coverage.sentences.with_keys, place)) if is_found else record.text("claim")
        )
        yield Task("outdated", record.text("key") or "", sentence or "", [record], place, renewal=renewal)


def _covered_by(paper: Paper, move: Move) -> list[int]:
    return paper.coverage.covered_from(move.record, move.place) if move.place else []


def _sorted_moves(paper: Paper, listing: CitationList) -> tuple[list[Move], list[Task]]:
    """The moves to a sentence that may be the record's own, and a task for each record that has none."""
    changes, deleted = [], []
    moves = {move.record: move for move in moves_of(paper) if move.caution}
    old_gaps = _unused_excuses(paper, listing)
    for record in paper.live:
        move, key = moves.get(record), record.text("key") or ""
        is_an_old_gap = move and move.caution == ONLY_SAME_WORK and old_gaps[key] > 0
        if move and _has_a_successor(paper, move) and not is_an_old_gap:
            changes.append(move)
        elif (move and not paper.coverage.manuscript.unread) or _has_lost_its_citation(paper, record):
            old = move.old if move else paper.coverage.sentence_backed_by(record)
            deleted.append(Task("deleted", key, old or "", [record], is_excused=_is_excused(paper, [record])))
    return changes, deleted


def _has_a_successor(paper: Paper, move: Move) -> bool:
    if move.place is None or move.caution != ONLY_CLOSEST:
        return move.place is not None
    if paper.coverage.manuscript.marks_citations and move.record.cites_a_work:
        return move.record in paper.report.pending_anchor.values()
    closest = paper.coverage.closest(move.record)
    return bool(closest and closest.likeness >= ALIKE)


def _has_lost_its_citation(paper: Paper, record: Entry) -> bool:
    return bool(policy.unwaived(paper.project, check_cited(record, paper.coverage, paper.project.name)))


def _unused_excuses(paper: Paper, listing: CitationList) -> Counter[str]:
    """By key, the baseline's old gaps that seem gone, because a record without a sentence would take them."""
    main = paper.project.name(paper.coverage.manuscript.main)
    excuses = allowance_of(paper.project).items()
    granted = {key: n for (path, rule, key), n in excuses if (path, rule) == (main, UNCOVERED_CITATION.name)}
    return Counter(granted) - Counter(one.key for one in listing.citations if one.baselined and one.draft)


def _is_excused(paper: Paper, records: Sequence[Entry]) -> bool:
    return bool(records) and _excused_ids(paper.project).issuperset(str(record.id) for record in records)


@computed_once
def _excused_ids(project: Project) -> set[str]:
    return {baseline.id_in(key) for key in allowance_of(project)}


def _of_moves(paper: Paper, moves: Sequence[Move], cited: dict[int, ListedCitation]) -> Iterator[Task]:
    groups: dict[tuple[str, range], list[Move]] = {}
    for move in moves:
        # Someone has looked at a sentence that is reported, and its citation has a task for that.
        if move.place and paper.report.unsupported.keys().isdisjoint(_covered_by(paper, move)):
            groups.setdefault((move.record.text("key") or "", move.place), []).append(move)
    for (key, place), own in groups.items():
        records = [move.record for move in own]
        numbers = _covered_by(paper, own[0])
        first = cited[numbers[0]] if numbers else None
        sentence = " ".join(map(paper.coverage.sentences.with_keys, place))
        is_excused = all(move.caution != REWORDED for move in own) and _is_excused(paper, records)
        yield Task("changed", key, sentence, records, place, first, own, is_excused, numbers)


def _returned(paper: Paper) -> dict[int, list[Entry]]:
    """By citation, the withdrawn records whose sentence it stands in, even if that has changed a little."""
    coverage = paper.coverage
    returned = coverage.covering(paper.withdrawn)
    gaps = {one.key for at, one in enumerate(coverage.manuscript.citations) if at not in paper.report.covered}
    for record in (
        one for one in paper.withdrawn if one.text("key") in gaps and not coverage.link(one).is_found
    ):
        if (closest := coverage.closest(record)) and closest.likeness >= ALIKE:
            own = coverage.covered_from(record, closest.place)
            for number in (one for one in own if coverage.sentences.of_citation[one][0] in closest.place):
                returned.setdefault(number, []).append(record)
    return returned


def _of_citation(paper: Paper, cited: ListedCitation, returned: dict[int, list[Entry]]) -> Task:
    first = paper.coverage.sentences.of_citation[cited.number][0]
    records = [one for one in paper.report.covered.get(cited.number, ()) if one in paper.live]
    task = Task("settled", cited.key, cited.sentence, records, range(first, first + 1), cited)
    if cited.state == "disputed":
        return task._replace(kind="disputed")
    if cited.state != "open":
        return task
    if records:
        states = (state_of_record(paper.project, paper.live[one], one) for one in records)
        unsettled = [one for one, own in zip(records, states, strict=True) if own.state == "open"]
        return task._replace(kind="unconfirmed", records=unsettled, is_excused=_is_excused(paper, unsettled))
    if cited.number in paper.report.covered_privately:
        return task._replace(kind="unexported")
    task = task._replace(kind="uncovered", is_excused=bool(cited.baselined))
    withdrawn = returned.get(cited.number, ())
    cut = [one for one in withdrawn if one.text("withdrawn") == CUT_FROM_THE_PAPER]
    return task._replace(kind="returned", records=cut) if cut else task._replace(records=withdrawn)
