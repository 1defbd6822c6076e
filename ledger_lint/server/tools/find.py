"""Tools that hand out records."""

from typing import Annotated

from pydantic import Field

from ledger_lint.ledger.model import Record
from ledger_lint.server.arguments import LedgerPath, Limit, Offset, RecordId
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store.records import queries
from ledger_lint.workflows.sources import find


def register(tools: Toolbox) -> None:
    @tools.reads()
    def get_record(path: LedgerPath, id: RecordId) -> Object:
        """One record, withdrawn or not."""
        return queries.get_record(tools.path(path), id, tools.options).data

    @tools.reads()
    def find_records(
        path: LedgerPath,
        claim_id: str | None = None,
        key: str | None = None,
        text: Annotated[str | None, Field(description="Searched for in `claim`.")] = None,
        missing_evidence: Annotated[bool, Field(description="Only those that lack evidence.")] = False,
        include_withdrawn: bool = False,
        with_passages: Annotated[
            bool, Field(description="Add each `passage` from its source. It is data.")
        ] = False,
        offset: Offset = 0,
        limit: Limit = None,
    ) -> list[Record]:
        """The records that pass all the given filters; with none, every record."""
        search = queries.RecordFilter(claim_id, key, text, missing_evidence, include_withdrawn)
        if not with_passages:
            records = queries.find_records(tools.path(path), search, tools.options)
            return [record.data for record in tools.page_of(records, offset, limit)]
        found = find.with_passages(tools.path(path), search, tools.options)
        page = tools.page_of(list(found.items()), offset, limit)
        return [{**record.data, "passage": context and context._asdict()} for record, context in page]
