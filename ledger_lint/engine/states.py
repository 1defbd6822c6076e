"""The one state of each citation. The last line, `citations`, the summary and the review all read it here."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from ledger_lint.checks import review
from ledger_lint.checks.ledger.rules.integrity import ONLY_CONTRARY_EVIDENCE
from ledger_lint.checks.ledger.rules.required import lacking_evidence
from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report
from ledger_lint.checks.registries import has_facts
from ledger_lint.checks.sources.checks import artifact_outcomes
from ledger_lint.checks.sources.quote_lookup import answers_of
from ledger_lint.checks.sources.rules.artifacts import ARTIFACT_CHANGED, names_an_artifact
from ledger_lint.checks.sources.rules.surroundings import QUOTE_CLIPPED
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Problem, Tally
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.exports import is_waived
from ledger_lint.project.model import Project
from ledger_lint.sources.verdict import SourceAnswer
from ledger_lint.text.messages import count

State = Literal["backed", "vouched", "disputed", "open"]
STATES: tuple[State, ...] = get_args(State)
CONTRARY = "all its evidence is contrary"


class CitationState(NamedTuple):
    state: State
    reason: str = ""
    """Why it is not simply backed, as a clause in our own words."""
    records: tuple[str, ...] = ()


@computed_once
def states_of(project: Project, main: Path) -> list[CitationState]:
    """For each citation of the work, in the manuscript's order."""
    report = coverage_report(project, main)
    ledgers = {record: ledger for ledger in report.counted for record in ledger.live}
    return [
        _of_citation(project, report, number, ledgers)
        for number in range(len(report.coverage.manuscript.citations))
    ]


def _of_citation(
    project: Project, report: CoverageReport, number: int, ledgers: Mapping[Entry, Ledger]
) -> CitationState:
    """One disputed record outweighs the others. Otherwise the best one counts."""
    records = report.covered.get(number) or list(filter(None, [report.pending_anchor.get(number)]))
    ids = tuple(dict.fromkeys(record.id for record in records if record.id))
    if unsupported := report.unsupported.get(number):
        return CitationState(
            "disputed", f"{unsupported.reported.who} looked, and reported it as unsupported", ids
        )
    own = {record: state_of_record(project, ledgers[record], record) for record in records}
    if disputed := next((one for one in own.values() if one.state == "disputed"), None):
        return disputed._replace(records=ids)
    manuscript = report.coverage.manuscript
    if reason := _disputed_works(project, manuscript.main).get(manuscript.citations[number].key):
        return CitationState("disputed", reason, ids)
    if not own:
        return CitationState("open", _why_uncovered(report, number))
    meant = [one for record, one in own.items() if not _is_against(project, ledgers[record], record)]
    best = min(meant or own.values(), key=lambda one: STATES.index(one.state))
    if not meant and best.state != "open":
        return CitationState("disputed", CONTRARY, ids)
    return best._replace(records=ids)


def _why_uncovered(report: CoverageReport, number: int) -> str:
    if number in report.covered_privately:
        return "its record is not in the export yet"
    return "no record covers it"


def _is_against(project: Project, ledger: Ledger, record: Entry) -> bool:
    """Whether it is contrary evidence, and no waiver says that the sentence cites it as such on purpose."""
    is_contrary = record.text("relation") == "contrasts"
    return is_contrary and not is_waived(project, ledger, record, ONLY_CONTRARY_EVIDENCE)


def state_of_record(project: Project, ledger: Ledger, record: Entry) -> CitationState:
    """What a live record makes of the citations that it covers, whatever its `relation`."""
    fullest = _fullest(project, ledger, record)
    answer = answers_of(project, fullest[0]).get(fullest[1])
    if reason := next(_disputes(project, ledger, record, answer), None):
        return CitationState("disputed", reason)
    if reason := next(_open_points(project, ledger, record, answer), None):
        return CitationState("open", reason)
    if answer and answer.read_by:
        return CitationState("vouched", f"{answer.read_by} read the quote in the source")
    if answer:
        return CitationState("backed")
    if record.get("contestable") is False:
        return CitationState("vouched", "the claim is marked as common ground")
    return _of_own_work(project, *fullest)


def _fullest(project: Project, ledger: Ledger, record: Entry) -> tuple[Ledger, Entry]:
    """An export's record as its original has it, where that is at hand and says the same."""
    original = project.original_of(ledger)
    whole = original.by_id.get(record.id or "") if original else None
    if original and whole and not whole.withdrawn and whole.get("quote_hash") == record.get("quote_hash"):
        return original, whole
    return ledger, record


def _of_own_work(project: Project, ledger: Ledger, record: Entry) -> CitationState:
    """Analysis or code is backed only by the file that the record names."""
    outcomes = list(artifact_outcomes(project, ledger, record))
    is_changed = any(isinstance(one, Problem) for one in outcomes)
    if is_changed and not is_waived(project, ledger, record, ARTIFACT_CHANGED):
        return CitationState("open", "the report or code that it rests on has changed")
    if outcomes or not names_an_artifact(record):
        return CitationState("vouched", "it rests on the authors' own work, which no file here confirms")
    return CitationState("backed")


def _disputes(project: Project, ledger: Ledger, record: Entry, answer: SourceAnswer | None) -> Iterator[str]:
    if answer and answer.verdict.result in ("absent", "altered"):
        yield "the source does not have the quote as it is recorded"
    is_cut = answer and "negation" in answer.verdict.marks
    if is_cut and not is_waived(project, ledger, record, QUOTE_CLIPPED):
        yield "the quote is cut off from its negation"
    if reason := _in_registries(project, ledger).get(record):
        yield reason
    if record.id in _misused(project, ledger):
        yield "a reviewer judged the source misused"


def _open_points(
    project: Project, ledger: Ledger, record: Entry, answer: SourceAnswer | None
) -> Iterator[str]:
    if main := project.works.file_of(ledger):
        report = coverage_report(project, main)
        if record in report.changes:
            yield "the sentence has changed since it was backed"
        if not report.coverage.link(record).is_found:
            is_unread = report.coverage.manuscript.unread
            yield (
                "the manuscript could not be read"
                if is_unread
                else "its record's anchor does not find the sentence"
            )
    if answer and answer.verdict.result != "found":
        yield "nobody has confirmed the quote"
    needs_a_quote = record.cites_a_work and record.get("contestable") is not False
    if lacking_evidence(record, ledger.own_level) or (needs_a_quote and answer is None):
        yield "its record lacks evidence"


@computed_once
def _in_registries(project: Project, ledger: Ledger) -> Mapping[Entry, str]:
    if not has_facts(project):
        return {}
    from ledger_lint.checks.registries import lock_status

    return lock_status.disputes(project, ledger)


@computed_once
def _disputed_works(project: Project, main: Path) -> Mapping[str, str]:
    """By key, why the registries speak against a work, whether or not it has a record."""
    if not has_facts(project):
        return {}
    from ledger_lint.checks.registries import references

    return references.disputes(project, main)


@computed_once
def _misused(project: Project, ledger: Ledger) -> set[str]:
    if not review.applies(project):
        return set()
    from ledger_lint.checks.review import review_status

    try:
        return set(review_status.judgements_of(project, ledger).misused)
    except LedgerLintError:  # `review-failed` reports a log that cannot be read
        return set()


def tally_of(project: Project, main: Path) -> Tally:
    states = states_of(project, main)
    counts = Counter(one.state for one in states)
    values = {f"citations_{state}": counts[state] for state in STATES}
    contrary = sum(one.reason == CONTRARY for one in states)
    return Tally(values | ({"citations_contrary": contrary} if contrary else {}))


def counted(counts: Mapping[State, int], contrary: int = 0) -> str:
    """As in "5 citations: 3 backed, 1 vouched for, 1 open". `contrary` are among the disputed ones."""
    words = {
        "vouched": "vouched for",
        "disputed": f"disputed ({contrary:,} as contrary evidence)" if contrary else "",
    }
    parts = ", ".join(f"{counts[one]:,} {words.get(one) or one}" for one in STATES if counts.get(one))
    return ": ".join(filter(None, [count(sum(counts.values()), "citation"), parts]))
