"""A person's review of one record at a time, and the records that no person has looked at."""

from ledger_lint.checks.review import review_status
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review import basis
from ledger_lint.workflows.review import answers, authors
from ledger_lint.workflows.review.turns import fingerprint_of


def writer_of(record: Entry) -> Signature:
    return Signature(*(record.text("provenance", field) or "" for field in Signature._fields))


def is_unseen(project: Project, ledger: Ledger, record: Entry) -> bool:
    """Whether an agent had the last hand in it, and no person has judged it since."""
    editors = filter(None, authors.editors_of(project, ledger, record))
    last = max([*editors, writer_of(record)], key=lambda one: one.date)
    if last.by_type == "human":
        return False
    judged = review_status.judgements_of(project, ledger).standing.get(record.id or "")
    return not (judged and judged.reviewer["by_type"] == "human")


def stamps_of(project: Project, ledger: Ledger) -> dict[str | None, str]:
    """By id, a digest of what a judgement of the record is about, and of the judgement that stands."""
    standing = review_status.judgements_of(project, ledger).standing
    judged = {id: (one.support, one.note, one.reviewer["by"]) for id, one in standing.items()}
    records = review_status.current_basis(project, ledger).records
    return {one.id: basis.digest([one.tie, one.quote, judged.get(one.id or "")]) for one in records}


def judge(
    project: Project, ledger: Ledger, id: str, support: str, note: str, name: str, options: Options
) -> None:
    """Logs the answer, if the ledger's records are still those of `project`."""
    review = {
        "fingerprint": fingerprint_of(review_status.current_basis(project, ledger), records_only=True),
        "reviewer": {"by_type": "human", "by": name},
        "records": [{"id": id, "support": support, "note": note}],
    }
    answers.submit(ledger.file, review, options)
