"""Tools that close the gaps between a ledger and its manuscript."""

from typing import Annotated

from pydantic import Field

from ledger_lint.server.arguments import LedgerPath, Limit, Offset, Provenance
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.workflows.anchors import reanchor
from ledger_lint.workflows.sources import citations, unsupported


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
        """List the citations whose `state` is `open` or `disputed`, new gaps before `baselined` ones.

        `path` is the manuscript or its ledger; `key` and `file` narrow the list. A gap comes with
        `has_source` and a `draft`: add the claim and its evidence, and pass it to `add_record`.
        """
        listing = citations.list_citations(
            tools.path(path), tools.options, key, tools.optional_path(file or None)
        )
        wanted = [one for one in listing.citations if include_covered or one.needs_work]
        return {
            **listing._replace(citations=list(tools.page_of(wanted, offset, limit))).to_json(),
            "total": len(listing.citations),
            "covered": sum(one.covered for one in listing.citations),
        }

    @tools.reads()
    def propose_anchors(path: str) -> list[Object]:
        """For each record of the ledger at `path` whose anchor is missing or whose sentence has `changed`,
        give the old and new sentence.

        If the `quote` still backs the new sentence, pass `anchor` to `update_record`, which accepts it in
        your name. Only where there is no `caution` is the change known to be harmless.
        """
        return [move.to_json() for move in reanchor.propose(tools.path(path), tools.options)]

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
