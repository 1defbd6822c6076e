"""Runs the Registries rules on the records and on what their manuscripts cite, if there is a lock file."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.checks import check
from ledger_lint.checks.registries import LOCK_NAME, has_facts, rules
from ledger_lint.findings import Outcome, Problem, Rule, Skipped
from ledger_lint.genres import PAPERS
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.text.messages import some_of

if TYPE_CHECKING:
    from ledger_lint.checks.registries.cited_works import Waiver
    from ledger_lint.manuscript.entry import BibEntry

_Unchecked = tuple[Rule, str, str]
"""A rule, why it cannot tell, and the name of the work."""
_SIGNS_OF_AN_IDENTIFIER = ("/10.", "=10.", "arxiv.org/", "pubmed", "europepmc.org/", "clinicaltrials.gov/")


@check(*rules.RULES)
def check_cited_works(project: Project) -> Iterator[Outcome]:
    yield from _by_the_facts(project) if has_facts(project) else _without_facts(project)


def _by_the_facts(project: Project) -> Iterator[Outcome]:
    from ledger_lint.checks.registries import lock_status

    if fault := lock_status.known(project)[1]:
        yield fault
        reason = f"{LOCK_NAME} cannot be read; run `ledger-lint verify`"
        yield from (Skipped(rule, one.file, reason) for one in project.ledgers for rule in rules.RULES)
        return
    for ledger in project.ledgers:
        yield from _in_records(project, ledger)
    for main in project.works.files_of(project.ledgers):
        yield from _in_manuscript(project, main)


def _in_records(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.checks.registries import cited_works, lock_status

    for citing, standing in lock_status.judged(project, ledger):
        record = citing.record
        for rule in rules.broken_by(standing):
            problem = rules.in_record(rule, record, citing.field_of(standing), standing)
            yield _filed(problem, cited_works.waivers_of_record(project, ledger, record))
        for rule, reason in rules.unchecked_by(standing):
            yield Skipped(rule, ledger.file, reason, [record.id])


def _in_manuscript(project: Project, main: Path) -> Iterator[Outcome]:
    """One finding for each work, at its first citation, unless a record has the same finding."""
    from ledger_lint.checks.manuscript.linking import counted_ledgers
    from ledger_lint.checks.registries import lock_status, references

    ledger = project.name(counted_ledgers(project, main)[0].file)
    problems: dict[tuple[Rule, str | None, str], list[Problem]] = {}
    unchecked: list[_Unchecked] = []
    for reference, standing in references.judged(project, main):
        name, waivers = reference.names[0], references.waivers_of(project, main, reference)
        like = references.records_like(project, main, reference.cited)
        of_records = [lock_status.standing_of(project, citing.cited) for _, citing in like]
        said = {one for other in of_records for one in (*rules.broken_by(other), *rules.unchecked_by(other))}
        for rule in (one for one in rules.broken_by(standing) if one not in said):
            work = standing.identifier or standing.found_as or reference.cited.title
            # Two entries for one work can each be wrong in its own way.
            how = standing.reason if rule is rules.CITATION_MISMATCH else ""
            problem = rules.in_manuscript(rule, reference.place, name, ledger, standing)
            problems.setdefault((rule, work, how), []).append(_filed(problem, waivers))
        unchecked += [
            (rule, reason, name)
            for rule, reason in rules.unchecked_by(standing)
            if rule.name not in waivers and (rule, reason) not in said
        ]
    for alike in problems.values():
        yield next((one for one in alike if not policy.is_ignored(project, one)), alike[0])
    yield from _skipped_in(main, unchecked)


def _skipped_in(main: Path, unchecked: Iterable[_Unchecked]) -> Iterator[Skipped]:
    """One for each rule and reason, which names the works."""
    names: dict[tuple[Rule, str], list[str]] = {}
    for rule, reason, name in unchecked:
        names.setdefault((rule, reason), []).append(name)
    return (Skipped(rule, main, f"{reason} ({some_of(some)})") for (rule, reason), some in names.items())


def _filed(problem: Problem, waivers: "Mapping[str, Waiver]") -> Problem:
    """The problem under the ledger and the name that waive it, if any do."""
    waiver = waivers.get(problem.rule.name)
    return problem._replace(ledger=waiver.ledger, key=waiver.name) if waiver else problem


def _without_facts(project: Project) -> Iterator[Skipped]:
    enabled = [rule for rule in rules.OF_IDENTIFIERS if policy.is_enabled(project, rule)]
    # All three rules go unchecked for one reason, so only the first is named unless they were asked for.
    named = enabled if project.options.select else enabled[:1]
    reason = f"{LOCK_NAME} is missing; run `ledger-lint verify`"
    for ledger in project.ledgers:
        if ids := _with_identifiers(project, ledger):
            yield from (Skipped(rule, ledger.file, reason, ids) for rule in named)
        if ids := _papers_without(project, ledger, set(ids)):
            yield Skipped(rules.REFERENCE_NOT_FOUND, ledger.file, reason, ids)
    for main in project.works.files_of(project.ledgers):
        unchecked = _unrecorded(project, main, named)
        yield from _skipped_in(main, ((rule, reason, key) for rule, key in unchecked))


def _unrecorded(project: Project, main: Path, of_identifiers: list[Rule]) -> Iterator[tuple[Rule, str]]:
    """The key of each work without a record that `verify` would look up, with a rule that waits for that."""
    from ledger_lint.checks.registries.cited_works import keyed_works, waivers_by_name

    ledgers = project.ledgers_of(main)
    recorded = {record.text("key") for ledger in ledgers for record in ledger.live}
    for work in (one for one in keyed_works(project, main) if recorded.isdisjoint(one.keys)):
        waiting = [rules.REFERENCE_NOT_FOUND] if work.entry and work.entry.genre in PAPERS else []
        if work.citation.identifier or _has_identifier(work.entry):
            waiting = of_identifiers
        waivers = waivers_by_name(project, ledgers, work.keys)
        yield from ((rule, work.citation.key) for rule in waiting if rule.name not in waivers)


def _with_identifiers(project: Project, ledger: Ledger) -> list[str | None]:
    """The records that `verify` would look up, told at a glance so that no registry code is loaded."""
    bibliography = project.works.bibliography_of(ledger)
    return [
        record.id
        for record in ledger.live
        if record.cites_a_work
        and (
            "doi" in record.data
            or _holds_identifier(record.text("url"))
            or _has_identifier(bibliography.get(record.text("key") or ""))
        )
    ]


def _papers_without(project: Project, ledger: Ledger, identified: set[str | None]) -> list[str | None]:
    bibliography = project.works.bibliography_of(ledger)
    others = (record for record in ledger.live if record.cites_a_work and record.id not in identified)
    entries = ((record.id, bibliography.get(record.text("key") or "")) for record in others)
    return [id for id, entry in entries if entry and entry.genre in PAPERS]


def _has_identifier(entry: "BibEntry | None") -> bool:
    return bool(entry and (entry.doi or entry.pmid or entry.arxiv or _holds_identifier(entry.url)))


def _holds_identifier(url: str | None) -> bool:
    return url is not None and any(map(url.lower().__contains__, _SIGNS_OF_AN_IDENTIFIER))
