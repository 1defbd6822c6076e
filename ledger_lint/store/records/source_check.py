"""Holds new quotes against their sources before they are written."""

from collections.abc import Iterator, Sequence

from ledger_lint.document import values
from ledger_lint.errors import Refused
from ledger_lint.findings import Problem
from ledger_lint.ledger import schema
from ledger_lint.ledger.copied import LONG_RUN, is_open
from ledger_lint.ledger.model import DEFAULT_VERSION, Entry, Ledger, Record, page_value
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import folders_of
from ledger_lint.sources.verdict import SourceAnswer
from ledger_lint.text.folding import bare_letters

NOTES = ("justification", "note", "contestable_reason", "importance_reason")
_SEARCH = "`ledger-lint source search KEY WORDS` (`search_source` over MCP) finds it."
_AS_IN_THE_FILE = "Copy the lines exactly as the file has them, and leave `sha256` out; it is filled in."
_WAY_OUT = "If the quote is right all the same, pass `--skip-source-check` (`skip_source_check` over MCP)."


class Misquoted(Refused):
    def __init__(self, ledger: Ledger, reasons: Sequence[str], records: list[Record]) -> None:
        is_of_artifacts = all(one.endswith("[artifact-changed]") for one in reasons)
        how = _AS_IN_THE_FILE if is_of_artifacts else f"Copy the whole sentence word for word; {_SEARCH}"
        advice = f"{how} {_WAY_OUT}"
        super().__init__(f"Nothing was written to {ledger.file.name}:", [*reasons, advice])
        self.records = records
        """With a page wherever a true quote would gain one, so that none is blamed for lacking it."""


def checked_against_sources(project: Project, ledger: Ledger, records: list[Record]) -> list[Record]:
    """The records with missing pages filled in. Raises `Misquoted` where a lint would report an error."""
    entries = [Entry(ledger.document, (), record) for record in records]
    answers, errors = misquotes(project, ledger, entries)
    errors += [(entry, one) for entry in entries for one in _artifact_errors(project, ledger, entry)]
    reasons = [f"{entry.id}: {problem.message} [{problem.rule.name}]" for entry, problem in errors]
    order = schema.field_order(ledger.version or DEFAULT_VERSION)
    if reasons:
        pages = {entry: _likely_page(answer) for entry, answer in answers.items()}
        raise Misquoted(ledger, reasons, [_with_page(one.data, pages.get(one), order) for one in entries])
    pages = {entry: one.verdict.page for entry, one in answers.items() if one.verdict.result == "found"}
    return [_with_page(entry.data, pages.get(entry), order) for entry in entries]


def copied_from_sources(project: Project, ledger: Ledger, records: list[Record]) -> Iterator[str]:
    """A reason for each note that repeats its source beyond the quote, which an export would publish."""
    if not folders_of(project, ledger).may_hold_sources:
        return
    from ledger_lint.checks.sources.quote_lookup import runs_from_source

    for entry in (Entry(ledger.document, (), record) for record in records):
        # Other rules guard the quote, and the claim is the author's to publish.
        known = " ".join(bare_letters(entry.text(field) or "") for field in ("quote", "claim"))
        for field in NOTES:
            runs = runs_from_source(project, ledger, entry, entry.text(field) or "", LONG_RUN)
            if not all(is_open(run, known) for run in runs):
                yield f"{entry.id}: `{field}` repeats the source. It may be published, so use your own words."


def misquotes(
    project: Project, ledger: Ledger, entries: list[Entry]
) -> tuple[dict[Entry, SourceAnswer], list[tuple[Entry, Problem]]]:
    """What the sources say of each quote, and the errors that a lint would make of that."""
    if not folders_of(project, ledger).may_hold_sources:
        return {}, []
    from ledger_lint.checks.sources.quote_lookup import ask, errors_in

    answers = ask(project, ledger, entries)
    return answers, [(entry, one) for entry in answers for one in errors_in(project, entry, answers[entry])]


def _artifact_errors(project: Project, ledger: Ledger, entry: Entry) -> list[Problem]:
    if "evidence_type" not in entry.data:
        return []
    from ledger_lint.checks.sources.checks import artifact_outcomes

    return policy.errors_among(project, artifact_outcomes(project, ledger, entry))


def _likely_page(answer: SourceAnswer) -> str | None:
    verdict = answer.verdict
    if verdict.result in ("unsure", "unreadable"):
        return None
    return verdict.page or ("1" if answer.name.lower().endswith(".pdf") else None)


def _with_page(record: Record, page: str | None, order: Sequence[str]) -> Record:
    locator = record.get("locator", {})
    if page is None or not isinstance(locator, dict) or locator.get("page") is not None:
        return record
    rest = {key: value for key, value in locator.items() if key != "page"}
    return values.with_key(record, "locator", {"page": page_value(page), **rest}, order)
