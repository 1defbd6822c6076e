"""The Sources rules: quotes against cited works, artifacts against files, figures against quotes."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger_lint import files
from ledger_lint.checks.sources.rules import passages
from ledger_lint.checks.sources.rules.numbers import NUMBER_NOT_IN_QUOTE, check_numbers
from ledger_lint.findings import Outcome, Skipped, Tally
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import folders_of

if TYPE_CHECKING:
    from ledger_lint.sources.artifacts import Artifact


def check(project: Project) -> Iterator[Outcome]:
    for ledger in project.ledgers:
        if ledger.version is None:
            continue
        if not ledger.is_redacted and policy.is_enabled(project, NUMBER_NOT_IN_QUOTE):
            yield from check_numbers(ledger)
        if ledger.version == "0.5.0":
            yield from _check_artifacts(project, ledger)
        if (folders := folders_of(project, ledger)).usable:
            yield from _check_passages(project, ledger)
        elif ids := [one.id for one in ledger.live if "quote_hash" in one.data and one.cites_a_work]:
            yield Skipped(passages.QUOTE_NOT_FOUND, ledger.file, folders.why_missing, ids)


def _check_passages(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.checks.sources.quote_lookup import answers_of

    rules = (passages.QUOTE_NOT_FOUND, passages.QUOTE_ALTERED, passages.WRONG_PAGE)
    if not any(policy.is_enabled(project, rule) for rule in rules):
        return
    answers = answers_of(project, ledger)
    for record, answer in answers.items():
        yield from passages.check_passage(record, answer, project.options.show_quotes)
    if answers:
        found = sum(answer.verdict.result == "found" for answer in answers.values())
        values = {"quotes": len(answers), "quotes_found": found}
        yield Tally(values, "{quotes_found:,} of {quotes:,} quotes found in their sources")


def _check_artifacts(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.checks.sources.rules.artifacts import ARTIFACT_CHANGED, check_artifacts

    def load(written: str) -> "Artifact | str":
        from ledger_lint.sources.artifacts import Artifact

        allowed = [project.boundary, *folders_of(project, ledger).usable]
        if (file := files.confined(written, ledger.file.parent, allowed)) is None:
            return "lies outside the project and its sources folders"
        if not os.path.isfile(file):
            return "is missing"
        return project.once(("artifact", file), lambda: Artifact(file))

    if policy.is_enabled(project, ARTIFACT_CHANGED):
        for record in ledger.live:
            if "evidence_type" in record.data:
                yield from check_artifacts(record, not ledger.is_redacted, load)
