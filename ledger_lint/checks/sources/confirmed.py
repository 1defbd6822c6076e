"""Answers for a record from the project's confirmations, where its source cannot."""

from ledger_lint.checks.sources.rules.passages import QUOTE_ALTERED, QUOTE_NOT_FOUND
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.exports import is_waived
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import CONFIRMATIONS, own_lines
from ledger_lint.sources.quotes import confirmations
from ledger_lint.sources.quotes.confirmations import Confirmation, Place
from ledger_lint.sources.verdict import SourceAnswer, Verdict


@computed_once
def _by_quote(project: Project) -> dict[tuple[str, str], list[Confirmation]]:
    """By key and quote hash, those that a file gave first, and of these the newest."""
    known = confirmations.from_entries(own_lines(project, CONFIRMATIONS, confirmations.FORMAT).entries)
    found: dict[tuple[str, str], list[Confirmation]] = {}
    for one in sorted(known, key=lambda one: (not one.read_by, one.date), reverse=True):
        found.setdefault((one.key, one.quote_hash), []).append(one)
    return found


def confirmation_of(project: Project, record: Entry) -> Confirmation | None:
    place = Place.of(record)
    alike = _by_quote(project).get((place.key, place.quote_hash), ())
    fitting = [one for one in alike if one.page == place.page and one.is_for(record)]
    tied = [one for one in fitting if one.work is not None] or fitting
    found = next((one for one in tied if one.work in (None, confirmations.work_of(record))), None)
    return None if found and found.is_taken_back else found


def is_overruled(project: Project, ledger: Ledger, record: Entry, answer: SourceAnswer) -> bool:
    """Whether a waiver says that the file is wrong to lack the quote, as when its text is garbled."""
    rule = {"absent": QUOTE_NOT_FOUND, "altered": QUOTE_ALTERED}.get(answer.verdict.result)
    return rule is not None and is_waived(project, ledger, record, rule)


def or_confirmed(project: Project, ledger: Ledger, record: Entry, answer: SourceAnswer) -> SourceAnswer:
    """The answer, or a confirmation in its place. A source that can tell has the last word, unless waived."""
    verdict = answer.verdict
    is_in_doubt = answer.is_other_work or is_overruled(project, ledger, record, answer)
    if not (is_in_doubt or verdict.result in ("unreadable", "unsure")) or not _by_quote(project):
        return answer
    confirmed = confirmation_of(project, record)
    if is_in_doubt and not (confirmed and confirmed.read_by):
        return answer  # that very file may have given the confirmation, so only a person's counts
    if confirmed:
        verdict = Verdict("found", confirmed.page or None, marks=confirmed.marks)
        verdict = verdict._replace(page_is="unknown") if confirmed.is_page_unknown else verdict
        return SourceAnswer(
            verdict, draft=confirmed.draft, confirmed_on=confirmed.date, read_by=confirmed.read_by
        )
    if alike := _by_quote(project).get((record.text("key") or "", record.text("quote_hash") or "")):
        since = "the quote, its page or its work has changed since it was confirmed"
        if any(one.is_taken_back for one in alike):
            since = "the source lacked the quote when they were last compared"
        reason = f"{verdict.reason}, and {since}"
        return answer._replace(verdict=verdict._replace(reason=reason))
    return answer
