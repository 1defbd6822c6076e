"""Tools that close the gaps between a ledger and its manuscript."""

from typing import Annotated

from pydantic import Field

from ledger_lint.server.arguments import LedgerPath, Limit, Offset, Provenance
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.workflows.sources import citations, unsupported
from ledger_lint.workflows.work import actions, listing, moves


def register(tools: Toolbox) -> None:
    @tools.reads()
    def list_citations(
        path: str,
        include_covered: bool = False,
        offset: Offset = 0,
        limit: Limit = 50,
        key: str | None = None,
        file: str | None = None,
    ) -> Object:
        """The work list: the citations that are `open` or `disputed`, the most urgent first.

        `path` is the manuscript or its ledger; `key` and `file` narrow the list. Each entry has a `kind`, and
        `todo` says what settles each kind. Records that no citation has are under `strays`.
        """
        asked = citations.asked_for(tools.path(path), tools.options, key, tools.optional_path(file or None))
        return listing.for_agent(
            asked, include_covered, lambda entries: tools.page_of(entries, offset, limit)
        )

    @tools.reads()
    def propose_anchors(path: str) -> list[Object]:
        """For each record of the ledger at `path` whose anchor is missing or whose sentence has `changed`,
        give the old and new sentence.

        If the `quote` still backs the new sentence, pass `changes` to `update_record`, which accepts it in
        your name. Only where there is no `caution` is the change known to be harmless.
        """
        return [*moves.propose(tools.path(path), tools.options)]

    @tools.writes(idempotent=True)
    def merge_ledgers(path: str) -> Object:
        """After git has stopped a merge at a ledger or its export: merge those by record, and stage them."""
        target = tools.path(path)
        return {"done": list(actions.finish_merge(target if target.is_dir() else target.parent))}

    @tools.writes(idempotent=True)
    def report_unsupported(
        path: LedgerPath,
        key: str,
        note: Annotated[str, Field(description="What the source says instead, in your own words.")],
        provenance: Provenance,
        sentence: Annotated[str | None, Field(description="Its words, if several cite the key.")] = None,
        undo: bool = False,
    ) -> Object:
        """Record that you read the cited source, and it does not back the sentence. Then tell the user."""
        cited, by = unsupported.Cited(tools.path(path), key, sentence), tools.signature(provenance)
        if undo:
            unsupported.take_back(cited, by, tools.options)
            return {"key": key, "taken_back": True}
        return unsupported.report(cited, note, by, tools.options).to_json()
