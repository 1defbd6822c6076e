"""Warnings about records that were just written, from the manuscript and the sources. They stop no write."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger_lint.checks.sources.rules.numbers import check_numbers
from ledger_lint.document.values import dig
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import is_bare
from ledger_lint.project.source_folders import folders_of
from ledger_lint.sources.quotes.numbers import may_state_a_figure
from ledger_lint.sources.verdict import SourceAnswer

_SAME_EVIDENCE = ("claim", "anchor", "key", "locator", "quote_hash", "analysis", "source_code")


def notices(
    project: Project, ledger: Ledger, records: list[dict[str, Any]], check_sources: bool
) -> list[str]:
    if not records:
        return []
    try:
        answers = _answers(project, ledger, records) if check_sources else {}
        outcomes = [*_number_problems(ledger, records), *_source_outcomes(project, answers)]
        outcomes += _artifact_places(project, ledger, records) if check_sources else ()
        sentences = [policy.to_finding(project, one).sentence() for one in policy.unwaived(project, outcomes)]
        return [
            *sentences,
            *_unconfirmed(project, ledger, answers),
            *_anchor_warnings(project, ledger, records),
        ]
    except LedgerLintError as error:  # the write is done, and must not look as if it failed
        return [f"The manuscript and sources were not checked: {error}"]


def repeats(ledger: Ledger, added: list[dict[str, Any]]) -> Iterator[str]:
    """A call that timed out may have been written all the same, and its retry adds the record twice."""
    new = {record["id"] for record in added}
    claims = {str(record.get("claim")) for record in added}
    first: dict[str, Entry] = {}
    for record in (one for one in ledger.live if one.text("claim") in claims):
        earlier = first.setdefault(repr([record.get(field) for field in _SAME_EVIDENCE]), record)
        if earlier is not record and record.id in new:
            yield f"{record.id} repeats the claim, anchor and evidence of {earlier.id}. Withdraw one of them."


def _number_problems(ledger: Ledger, records: list[dict[str, Any]]) -> Iterator[Outcome]:
    ids = {record["id"] for record in records}
    if any(
        may_state_a_figure(f"{record.get('claim')} {dig(record, 'anchor', 'exact')}") for record in records
    ):
        yield from (problem for problem in check_numbers(ledger) if problem.record in ids)


def _artifact_places(project: Project, ledger: Ledger, records: list[dict[str, Any]]) -> Iterator[Outcome]:
    for record in (ledger.by_id.get(one["id"]) for one in records if "evidence_type" in one):
        from ledger_lint.checks.sources.checks import loader
        from ledger_lint.checks.sources.rules.artifacts import check_places

        yield from check_places(record, True, loader(project, ledger)) if record else ()


def _answers(project: Project, ledger: Ledger, records: list[dict[str, Any]]) -> dict[Entry, SourceAnswer]:
    if is_bare(project, ledger) and not folders_of(project, ledger).may_hold_sources:
        return {}
    from ledger_lint.checks.sources.quote_lookup import ask

    ids = {record["id"] for record in records}
    return ask(project, ledger, [one for one in ledger.live if one.id in ids])


def _source_outcomes(project: Project, answers: Mapping[Entry, SourceAnswer]) -> Iterator[Outcome]:
    if not answers:
        return
    from ledger_lint.checks.sources.rules.passages import check_files, check_passage
    from ledger_lint.checks.sources.rules.surroundings import check_surroundings

    yield from check_files(answers)
    for record, answer in answers.items():
        yield from check_passage(record, answer, project.options.show_quotes)
        yield from check_surroundings(record, answer.verdict, project.options.show_quotes)


def _unconfirmed(project: Project, ledger: Ledger, answers: Mapping[Entry, SourceAnswer]) -> Iterator[str]:
    """A writer who hears nothing would take the quote to have been found in its source."""
    if not answers:
        return
    from ledger_lint.checks.sources.checks import keys_with_a_wrong_file
    from ledger_lint.checks.sources.confirmed import or_confirmed
    from ledger_lint.checks.sources.rules.passages import quote_unconfirmed

    explained = keys_with_a_wrong_file(project, answers)
    for record, answer in answers.items():
        if record.text("key") in explained:
            continue
        result = or_confirmed(project, ledger, record, answer).verdict.result
        if result in ("unsure", "unreadable") and (answer.file or not is_bare(project, ledger)):
            yield policy.to_finding(project, quote_unconfirmed(record, answer)).sentence()


def _anchor_warnings(project: Project, ledger: Ledger, records: list[dict[str, Any]]) -> list[str]:
    if not (project.settings_for(ledger).work or ledger.header_text("work", "location")):
        return []
    from ledger_lint.checks.manuscript.coverage import anchor_warnings

    return anchor_warnings(project, ledger, records)
