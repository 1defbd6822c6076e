"""Moving a record to another ledger."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.review import review_status
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.ledger.projection import Projection
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review.judgements import RecordJudgement
from ledger_lint.store import write
from ledger_lint.store.content import with_changes
from ledger_lint.store.git_files import require_untracked
from ledger_lint.store.records import numbering, related, reviews, versions
from ledger_lint.store.records.adding import Stored, as_ledger, editable, record_by_id


def move_record(file: Path, id: str, to: Path, options: Options) -> Stored:
    """The record keeps its ids, its provenance and a "misused". Both ledgers change, or neither."""
    if files.resolved(file) == files.resolved(to):
        raise Refused(f"{to.name} is the ledger that the record is in already.")
    are_related = {files.resolved(file), files.resolved(to)} <= set(map(files.resolved, options.related))
    misused: RecordJudgement | None = None

    def change(opened: Sequence[write.Opened]) -> dict[Path, write.Edit[Record]]:
        nonlocal misused
        source, target = editable(opened[0].subject), editable(opened[1].subject)
        others = [as_ledger(one.subject) for one in opened[2:]]
        record = record_by_id(source, id)
        projection = Projection("full", None, source.file.parent, target.file.parent)
        moved = versions.fitted(target, projection.rebased(record))
        reasons = list(_objections(record, source, target, others, are_related))
        if reasons:
            raise Refused(f"{id} was not moved:", reasons)
        if opened[0].project.is_private(source) and record.text("quote"):
            require_untracked(opened[1].project, target.file, "a whole quote of a private ledger")
        misused = _judged_misused(opened[0].project, source, id)
        grown = versions.raised(opened[1].project, target, with_changes(target, {}, [moved]), [moved])
        # The target comes first, so that the record is in at least one of them at every moment.
        return {
            target.file: write.Edit(grown, moved),
            source.file: write.Edit(with_changes(source, {record: None}), moved),
        }

    results = write.edit_together(related.with_related([file, to], options), change, options, ids=[id])
    left, moved = results[1]
    warnings = [finding.sentence() for written, _ in results for finding in written.warnings]
    try:
        numbering.note_as_used(left.project, as_ledger(left.subject), moved)
    except LedgerLintError as error:  # the move is done, and must not look as if it failed
        warnings.append(f"{file.name} may give the id {id} again: {error}")
    if misused:
        try:
            reviews.log_as_misused(to, id, misused, options)
        except LedgerLintError as error:
            warnings.append(f"{id} was judged misused, and the log of {to.name} does not say so: {error}")
    return Stored([results[0][1]], (*versions.notice_of_raising(results[0][0]), *warnings))


def _judged_misused(project: Project, ledger: Ledger, id: str) -> RecordJudgement | None:
    """The other ledger may have another manuscript or project, where a lint would not find this judgement."""
    judged = review_status.judgements_of(project, ledger)
    return judged.standing[id] if id in judged.misused else None


def _objections(
    record: Entry, source: Ledger, target: Ledger, others: Sequence[Ledger], are_related: bool
) -> Iterator[str]:
    if any(one.get("id") == record.get("id") for one in target.records):
        yield f"{target.file.name} has a record {record.id} already."
        return
    needed = [id for id in record.dependencies.values() if id in source.by_id]
    needing = [one.id or "a record" for one in source.live if record.id in one.dependencies.values()]
    if (needed or needing) and not are_related:
        yield (
            f"`derived_from` ties it to {', '.join([*needed, *needing])} in {source.file.name}. "
            "List both ledgers under `related` to let that link cross between them."
        )
    yield from related.ambiguities([source, target, *others], [record.data])
    if record.withdrawn:
        return
    for other in others:
        yield from related.disagreements([record.data], [one.data for one in other.live], other.file.name)
