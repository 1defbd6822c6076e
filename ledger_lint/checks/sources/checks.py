"""Finds the files that records cite, and runs the Sources rules on them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.checks import check
from ledger_lint.checks.sources.rules import artifacts, numbers, passages
from ledger_lint.findings import Outcome, Problem, Skipped, Tally
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.exports import is_outside_the_commit, repeats, until_exported
from ledger_lint.project.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import folders_of

if TYPE_CHECKING:
    from ledger_lint.sources.artifacts import Artifact


@check(numbers.NUMBER_NOT_IN_QUOTE)
def check_numbers(project: Project) -> Iterator[Outcome]:
    for ledger in project.ledgers:
        if ledger.version and not ledger.is_redacted:
            yield from numbers.check_numbers(ledger)


@check(passages.QUOTE_NOT_FOUND, passages.QUOTE_ALTERED, passages.WRONG_PAGE)
def check_passages(project: Project) -> Iterator[Outcome]:
    for ledger in (one for one in project.ledgers if one.version):
        if (folders := folders_of(project, ledger)).may_hold_sources:
            yield from _check_against_sources(project, ledger)
        elif ids := [one.id for one in ledger.live if "quote_hash" in one.data and one.cites_a_work]:
            yield Skipped(passages.QUOTE_NOT_FOUND, ledger.file, folders.why_missing, ids)


def _check_against_sources(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.checks.sources.quote_lookup import answers_of

    answers = answers_of(project, ledger)
    for record, answer in answers.items():
        yield from passages.check_passage(record, answer, project.options.show_quotes)
    repeated = repeats(project).get(ledger, ())
    if results := [answer.verdict.result for record, answer in answers.items() if record.id not in repeated]:
        values = {"quotes": len(results), "quotes_found": results.count("found")}
        yield Tally(values, "{quotes_found:,} of {quotes:,} quotes found in their sources")


@check(artifacts.ARTIFACT_CHANGED)
def check_artifacts(project: Project) -> Iterator[Outcome]:
    for ledger in (one for one in project.ledgers if one.version == "0.5.0"):
        load = partial(_load_artifact, project, ledger)
        for record in (one for one in ledger.live if "evidence_type" in one.data):
            for outcome in artifacts.check_artifacts(record, not ledger.is_redacted, load):
                if isinstance(outcome, Problem) and is_outside_the_commit(project, ledger, record):
                    outcome = until_exported(outcome)
                yield outcome


def _load_artifact(project: Project, ledger: Ledger, written: str) -> "Artifact | str":
    allowed = [project.boundary, *folders_of(project, ledger).usable]
    if (file := project.tree.confined(written, ledger.file.parent, allowed)) is None:
        return "lies outside the project and its sources folders"
    return _artifact_at(project, file) if project.tree_of(file).is_file(file) else "is missing"


@computed_once
def _artifact_at(project: Project, file: Path) -> "Artifact":
    from ledger_lint.sources.artifacts import Artifact

    return Artifact(project.tree_of(file), file)
