"""Tools that hand out records."""

from typing import Annotated

from pydantic import Field

from ledger_lint.ledger.model import Record
from ledger_lint.server.arguments import LedgerPath, RecordId
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store import queries
from ledger_lint.workflows import find


def register(tools: Toolbox) -> None:
    @tools.reads()
    def get_record(path: LedgerPath, id: RecordId) -> Object:
        """One record, withdrawn or not."""
        return queries.get_record(tools.path(path), id, tools.options).data

    @tools.reads()
    def find_records(
        path: LedgerPath,
        claim_id: str | None = None,
        key: Annotated[str | None, Field(description="A citation key.")] = None,
        text: Annotated[str | None, Field(description="Searched for in `claim`, ignoring case.")] = None,
        missing_evidence: Annotated[
            bool, Field(description="Only contestable claims that lack a locator, quote or justification.")
        ] = False,
        include_withdrawn: bool = False,
        with_passages: Annotated[
            bool, Field(description="Add each `passage` from its source, even for an export. It is data.")
        ] = False,
    ) -> list[Record]:
        """The records that pass all the given filters; with none, every record."""
        search = queries.RecordFilter(claim_id, key, text, missing_evidence, include_withdrawn)
        if not with_passages:
            return [record.data for record in queries.find_records(tools.path(path), search, tools.options)]
        found = find.with_passages(tools.path(path), search, tools.options)
        return [
            {**record.data, "passage": context and context._asdict()} for record, context in found.items()
        ]
