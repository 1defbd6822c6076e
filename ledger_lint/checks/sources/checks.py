"""Finds the files that records cite, and runs the Sources rules on them."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.checks import check
from ledger_lint.checks.sources.rules import artifacts, numbers, passages, surroundings
from ledger_lint.findings import Outcome, Problem, Skipped, Tally
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import policy
from ledger_lint.project.exports import (
    filed_under,
    is_outside_the_commit,
    repeats,
    until_exported,
)
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import is_bare
from ledger_lint.project.source_folders import folders_of
from ledger_lint.sources.verdict import SourceAnswer

if TYPE_CHECKING:
    from ledger_lint.sources.quotes.artifacts import Artifact


@check(numbers.NUMBER_NOT_IN_QUOTE)
def check_numbers(project: Project) -> Iterator[Outcome]:
    for ledger in project.ledgers:
        if ledger.version and not ledger.is_redacted:
            yield from numbers.check_numbers(ledger)


@check(
    passages.QUOTE_NOT_FOUND,
    passages.QUOTE_UNCONFIRMED,
    passages.QUOTE_ALTERED,
    passages.WRONG_PAGE,
    passages.WRONG_SOURCE,
    *surroundings.RULES,
)
def check_passages(project: Project) -> Iterator[Outcome]:
    for ledger in (one for one in project.ledgers if one.version):
        if (folders := folders_of(project, ledger)).may_hold_sources or not is_bare(project, ledger):
            yield from _check_against_sources(project, ledger)
        elif ids := [one.id for one in ledger.live if "quote_hash" in one.data and one.cites_a_work]:
            repeated = repeats(project).get(ledger, ())
            yield Skipped(passages.QUOTE_NOT_FOUND, ledger.file, folders.why_missing, ids)
            yield Tally({"quotes_unconfirmed": sum(id not in repeated for id in ids)})


def _check_against_sources(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.checks.sources.quote_lookup import answers_of

    answers = answers_of(project, ledger)
    show_quotes, repeated = project.options.show_quotes, repeats(project).get(ledger, ())
    for record, answer in answers.items():
        yield from passages.check_passage(record, answer, show_quotes)
    own = {record: answer for record, answer in answers.items() if record.id not in repeated}
    for problem in passages.check_files(own):
        yield problem._replace(severity="warning") if is_bare(project, ledger) else problem
    for record, answer in own.items():
        yield from surroundings.check_surroundings(record, answer.verdict, show_quotes)
    yield from _unconfirmed(project, ledger, own)
    if own:
        yield _tally(project, own)


def _unconfirmed(
    project: Project, ledger: Ledger, answers: Mapping[Entry, SourceAnswer]
) -> Iterator[Problem]:
    is_required = passages.QUOTE_NOT_FOUND.name in {*project.options.require, *project.settings.require}
    if is_bare(project, ledger) or is_required:  # `require` reports the same records, and heeds no baseline
        return
    filed = filed_under(project, ledger)
    explained = keys_with_a_wrong_file(project, answers)
    for record, answer in answers.items():
        if answer.verdict.result in ("unsure", "unreadable") and record.text("key") not in explained:
            problem = passages.quote_unconfirmed(record, answer)._replace(ledger=filed)
            # A quote that was waived where its source speaks against it cannot be confirmed either.
            refuted = (
                problem._replace(rule=rule) for rule in (passages.QUOTE_NOT_FOUND, passages.QUOTE_ALTERED)
            )
            yield next((one for one in refuted if policy.is_ignored(project, one)), problem)


def keys_with_a_wrong_file(project: Project, answers: Mapping[Entry, SourceAnswer]) -> set[str | None]:
    """The keys that fail as `wrong-source`. That their quotes are unconfirmed is the same mistake."""
    ids = {one.record for one in policy.errors_among(project, passages.check_files(answers))}
    return {record.text("key") for record in answers if record.id in ids}


def _tally(project: Project, answers: Mapping[Entry, SourceAnswer]) -> Tally:
    from ledger_lint.checks.sources.confirmed import confirmation_of

    confirmed = [answer for answer in answers.values() if answer.verdict.result == "found"]
    found = [one for one, answer in answers.items() if answer.verdict.result == "found" and answer.file]
    by_hand = sum(bool(answer.read_by) for answer in confirmed)
    values = {
        "quotes": len(answers),
        "quotes_found": len(found),
        "quotes_confirmed_earlier": len(confirmed) - len(found) - by_hand,
        "quotes_vouched": by_hand,
        "quotes_unconfirmed": len(answers) - len(confirmed),
        "quotes_to_confirm": sum(
            not (answers[one].by_hash or confirmation_of(project, one)) for one in found
        ),
    }
    return Tally(values)


@check(artifacts.ARTIFACT_CHANGED, passages.WRONG_PAGE)
def check_artifacts(project: Project) -> Iterator[Outcome]:
    for ledger in (one for one in project.ledgers if one.version == "0.5.0"):
        for record in (one for one in ledger.live if "evidence_type" in one.data):
            places = artifacts.check_places(record, not ledger.is_redacted, loader(project, ledger))
            for outcome in (*artifact_outcomes(project, ledger, record), *places):
                if isinstance(outcome, Problem) and is_outside_the_commit(project, ledger, record):
                    outcome = until_exported(outcome)
                yield outcome


def artifact_outcomes(project: Project, ledger: Ledger, record: Entry) -> Iterator[Outcome]:
    return artifacts.check_artifacts(record, not ledger.is_redacted, loader(project, ledger))


def loader(project: Project, ledger: Ledger) -> artifacts.Load:
    return partial(_load_artifact, project, ledger)


def _load_artifact(project: Project, ledger: Ledger, written: str) -> "Artifact | str":
    allowed = [project.boundary, *folders_of(project, ledger).usable]
    if (file := project.tree.confined(written, ledger.file.parent, allowed)) is None:
        return "lies outside the project and its sources folders"
    return _artifact_at(project, file) if project.tree_of(file).is_file(file) else "is missing"


@computed_once
def _artifact_at(project: Project, file: Path) -> "Artifact":
    from ledger_lint.sources.quotes.artifacts import Artifact

    return Artifact(project.tree_of(file), file)
