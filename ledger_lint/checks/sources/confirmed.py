"""Answers for a record from the project's confirmations, where its source cannot."""

from ledger_lint.ledger.model import Entry
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import confirmations_file
from ledger_lint.sources.quotes import confirmations
from ledger_lint.sources.quotes.confirmations import Confirmation, Place
from ledger_lint.sources.verdict import SourceAnswer, Verdict


@computed_once
def _by_quote(project: Project) -> dict[tuple[str, str], list[Confirmation]]:
    """By key and quote hash, the newest first."""
    file = confirmations_file(project)
    known = confirmations.parse(project.tree.read_bytes(file)).known if file else []
    found: dict[tuple[str, str], list[Confirmation]] = {}
    for one in sorted(known, key=lambda one: one.date, reverse=True):
        found.setdefault((one.key, one.quote_hash), []).append(one)
    return found


def confirmation_of(project: Project, record: Entry) -> Confirmation | None:
    place = Place.of(record)
    alike = _by_quote(project).get((place.key, place.quote_hash), ())
    return next((one for one in alike if one.page == place.page and one.is_for(record)), None)


def or_confirmed(project: Project, record: Entry, answer: SourceAnswer) -> SourceAnswer:
    """A source that can be read always has the last word."""
    verdict = answer.verdict
    if verdict.result != "unreadable" or answer.is_other_work or not _by_quote(project):
        return answer
    if confirmed := confirmation_of(project, record):
        verdict = Verdict("found", confirmed.page or None, marks=confirmed.marks)
        verdict = verdict._replace(page_is="unknown") if confirmed.is_page_unknown else verdict
        return SourceAnswer(verdict, draft=confirmed.draft, confirmed_on=confirmed.date)
    if (record.text("key"), record.text("quote_hash")) in _by_quote(project):
        reason = f"{verdict.reason}, and the quote or its page has changed since it was confirmed"
        return answer._replace(verdict=verdict._replace(reason=reason))
    return answer
