"""Finds records, and the passages that they stand for in their sources."""

from pathlib import Path

from ledger_lint.checks.sources import quote_lookup
from ledger_lint.ledger.model import Entry
from ledger_lint.project.options import Options
from ledger_lint.sources.verdict import Context
from ledger_lint.store import write
from ledger_lint.store.records import adding, queries


def with_passages(
    file: Path, search: queries.RecordFilter, options: Options, only_in_exports: bool = False
) -> dict[Entry, Context | None]:
    """The matching records, each with its passage as the source has it, if that can be found."""
    project, subject = write.read(file, options)
    ledger = adding.as_ledger(subject)
    found = queries.matching(project, ledger, search)
    asked = [] if only_in_exports and not ledger.is_redacted else found
    answers = quote_lookup.ask(project, ledger, asked, with_context=True)
    contexts = {
        one: Context(*answer.verdict.context) for one, answer in answers.items() if answer.verdict.context
    }
    return {record: contexts.get(record) for record in found}
