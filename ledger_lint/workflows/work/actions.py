"""What settles a task. Each action goes through the write path, and returns its warnings."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files, git
from ledger_lint.checks.sources.confirmed import confirmation_of
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Entry, Record
from ledger_lint.ledger.signature import Signature
from ledger_lint.merge import conflicts
from ledger_lint.project.options import Options
from ledger_lint.project.remembered import remembered_of
from ledger_lint.store import confirmations, sentences, write
from ledger_lint.store.records import adding, updates
from ledger_lint.workflows.work.moves import Move, moves_of
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.renewals import Renewal
from ledger_lint.workflows.work.tasks import CUT_FROM_THE_PAPER

REPLACED = "Another passage was recorded in its place."
NO_BACKING = "Its passage does not back the sentence."


class Writer(NamedTuple):
    """Who writes to which ledger."""

    ledger: Path
    by: Signature
    options: Options
    check_sources: bool = True


def finish_merge(folder: Path) -> Iterator[str]:
    """Merges the ledgers that git has left in conflict, and says what was done."""
    root = git.top_level(files.resolved(folder))
    if root is None or git.commit_of(root, "HEAD") is None:
        return
    for result in conflicts.mend_conflicts(root, keeps_our_wording=True):
        yield from (f"{result.name}: {note}" for note in result.notes)
    if left := [name for name in git.conflict_stages(root) if conflicts.has_markers(root / name)]:
        raise Refused(f"{left[0]} still has git's conflict markers. Choose between the two versions first.")


def prepare(file: Path, options: Options) -> list[str]:
    """Does all that needs no judgement: takes in co-authors' records, and notes what the sources confirm."""
    written, _ = write.edit(
        file, lambda _, old: write.Edit(adding.editable(old).document.value, None), options
    )
    project, subject = write.read(file, options)
    ledger = adding.as_ledger(subject)
    lines, name = remembered_of(project, ledger), project.name(ledger.file)
    if not all(any(one.ledger == name for one in lines.get(record, ())) for record in ledger.live):
        sentences.remember(project, ledger)
    if waiting := [one for one in ledger.live if not confirmation_of(project, one)]:
        confirmations.confirm(project, ledger, waiting)
    return list(written.notes)


def accept(paper: Paper, moves: Sequence[Move], by: Signature) -> list[str]:
    """Refuses if a sentence or quote is no longer the one that was shown."""
    now = paper.as_it_is_now()
    current = set(map(_as_shown, moves if now is paper else moves_of(now)))
    if gone := [move.record.id for move in moves if _as_shown(move) not in current]:
        raise Refused(f"{gone[0]} or its sentence was changed meanwhile, so nothing was written.")
    return _update(paper, {move.record: move.changes or {} for move in moves}, by, check_sources=False)


def renew(paper: Paper, renewals: Sequence[Renewal], by: Signature) -> list[str]:
    """The hashes are those of the files as they were shown, so a later change still fails the lint."""
    return _update(paper, {one.record: one.changes for one in renewals}, by, check_sources=True)


def _update(
    paper: Paper, changes: Mapping[Entry, updates.Changes], by: Signature, check_sources: bool
) -> list[str]:
    warnings: list[str] = []
    for file, records in _by_home(paper, list(changes)).items():
        own = [updates.Update(str(record.id), changes[record]) for record in records]
        warnings += updates.update_records(file, own, by, paper.project.options, check_sources).warnings
    return warnings


def _as_shown(move: Move) -> tuple[str | None, ...]:
    return move.record.id, move.new, move.cited_in


def withdraw(paper: Paper, records: Sequence[Entry], reason: str = CUT_FROM_THE_PAPER) -> list[str]:
    homes = _by_home(paper, records).items()
    done = [updates.withdraw_records(file, _ids(own), reason, paper.project.options) for file, own in homes]
    return [warning for one in done for warning in one.warnings]


def bring_back(paper: Paper, records: Sequence[Entry]) -> list[str]:
    homes = _by_home(paper, records).items()
    done = [updates.undo_withdrawals(file, _ids(own), paper.project.options) for file, own in homes]
    return [warning for one in done for warning in one.warnings]


def vouch_for(paper: Paper, records: Sequence[Entry], by: Signature) -> list[str]:
    homes = _by_home(paper, records).items()
    return [warning for file, own in homes for warning in _vouch(file, _ids(own), by, paper.project.options)]


def _vouch(ledger: Path, ids: Sequence[str], by: Signature, options: Options) -> list[str]:
    if by.by_type != "human":
        raise Refused("Only a person can vouch for a quote.")
    project, subject = write.read_in_step(ledger, options, ids)
    opened = adding.editable(subject)
    done = confirmations.confirm(project, opened, [adding.record_by_id(opened, id) for id in ids], by.by)
    return [f"{id} was not confirmed: {why}." for id, why in done.left.items()]


def record(writer: Writer, draft: Record, is_vouched: bool = False) -> tuple[Record, list[str]]:
    ledger, by, options, check_sources = writer
    [added], warnings = adding.add_records(ledger, [draft], dict(by.to_json()), options, check_sources)
    # The person has just been told of a missing figure, and vouching settles an unconfirmed quote.
    known = ("[number-not-in-quote]", *(["[quote-unconfirmed]"] if is_vouched else ()))
    news = [one for one in warnings if not any(rule in one for rule in known)]
    return added, news + (_vouch(ledger, [added["id"]], by, options) if is_vouched else [])


def _by_home(paper: Paper, records: Sequence[Entry]) -> dict[Path, list[Entry]]:
    """Refuses if one is no longer the record that was shown, as when a pull has given its id to another."""
    now = paper.as_it_is_now()
    current = set(map(_evidence, (*now.live, *now.withdrawn)))
    if gone := [one.id for one in records if _evidence(one) not in current]:
        raise Refused(f"{gone[0]} was changed meanwhile, so nothing was written.")
    homes: dict[Path, list[Entry]] = {}
    for one in records:
        homes.setdefault(paper.home_of(one), []).append(one)
    return homes


def _evidence(record: Entry) -> tuple[str | None, ...]:
    return record.id, *map(record.text, ("key", "quote_hash", "quote"))


def _ids(records: Sequence[Entry]) -> list[str]:
    return [str(one.id) for one in records]
