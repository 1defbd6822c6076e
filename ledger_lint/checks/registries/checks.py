"""Runs the Registries rules, if there is a lock file to run them on."""

from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.registries import LOCK_NAME, has_facts, rules
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.genres import PAPERS
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.model import Project

_SIGNS_OF_AN_IDENTIFIER = ("/10.", "=10.", "arxiv.org/", "pubmed", "europepmc.org/", "clinicaltrials.gov/")


@check(*rules.RULES)
def check_cited_works(project: Project) -> Iterator[Outcome]:
    if has_facts(project):
        yield from _by_the_facts(project)
        return
    enabled = [rule for rule in rules.OF_IDENTIFIERS if policy.is_enabled(project, rule)]
    # All three rules go unchecked for one reason, so only the first is named unless they were asked for.
    named = enabled if project.options.select else enabled[:1]
    reason = f"{LOCK_NAME} is missing; run `ledger-lint verify`"
    for ledger in project.ledgers:
        if ids := _with_identifiers(project, ledger):
            yield from (Skipped(rule, ledger.file, reason, ids) for rule in named)
        if ids := _papers_without(project, ledger, set(ids)):
            yield Skipped(rules.REFERENCE_NOT_FOUND, ledger.file, reason, ids)


def _by_the_facts(project: Project) -> Iterator[Outcome]:
    from ledger_lint.checks.registries import lock_status

    facts, fault = lock_status.known(project)
    if fault:
        yield fault
        reason = f"{LOCK_NAME} cannot be read; run `ledger-lint verify`"
        yield from (Skipped(rule, one.file, reason) for one in project.ledgers for rule in rules.RULES)
        return
    for ledger in project.ledgers:
        for citation, standing in lock_status.judged(project, ledger, facts):
            if standing.tier != "T1" or standing.retracted:
                yield from rules.check_standing(citation.record, citation.field_of(standing), standing)


def _with_identifiers(project: Project, ledger: Ledger) -> list[str | None]:
    """The records that `verify` would look up, told at a glance so that no registry code is loaded."""
    bibliography = project.works.bibliography_of(ledger)

    def is_listed_with_one(key: str | None) -> bool:
        entry = bibliography.get(key or "")
        return bool(entry and (entry.doi or entry.pmid or entry.arxiv or _holds_identifier(entry.url)))

    return [
        record.id
        for record in ledger.live
        if record.cites_a_work
        and (
            "doi" in record.data
            or _holds_identifier(record.text("url"))
            or is_listed_with_one(record.text("key"))
        )
    ]


def _papers_without(project: Project, ledger: Ledger, identified: set[str | None]) -> list[str | None]:
    bibliography = project.works.bibliography_of(ledger)
    others = (record for record in ledger.live if record.cites_a_work and record.id not in identified)
    entries = ((record.id, bibliography.get(record.text("key") or "")) for record in others)
    return [id for id, entry in entries if entry and entry.genre in PAPERS]


def _holds_identifier(url: str | None) -> bool:
    return url is not None and any(map(url.lower().__contains__, _SIGNS_OF_AN_IDENTIFIER))
