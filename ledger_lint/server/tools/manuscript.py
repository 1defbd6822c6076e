"""Tools that close the gaps between a ledger and its manuscript."""

from ledger_lint.server.arguments import Limit, Offset
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.workflows.anchors import reanchor
from ledger_lint.workflows.sources import citations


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
        """List the citations that no record covers, new ones before `baselined` ones.

        `path` is the manuscript or its ledger; `key` and `file` narrow the list. Each citation comes with
        its sentence, `has_source` and a `draft` (key, identifier, a unique anchor). Find the evidence with
        `search_source`, add it and the claim to the draft, and pass that to `add_record`. Never write a
        quote from memory.
        """
        listing = citations.list_citations(
            tools.path(path), tools.options, key, tools.optional_path(file or None)
        )
        wanted = [one for one in listing.citations if include_covered or not one.covered]
        return {
            **listing._replace(citations=list(tools.page_of(wanted, offset, limit))).to_json(),
            "total": len(listing.citations),
            "covered": sum(one.covered for one in listing.citations),
        }

    @tools.reads()
    def propose_anchors(path: str) -> list[Object]:
        """For each record of the ledger at `path` whose anchor is missing or whose sentence has `changed`,
        give the old and new sentence.

        If the `quote` still backs the new sentence, pass `anchor` to `update_record`. Where there is a
        `caution`, take care: the claim may have changed.
        """
        return [move.to_json() for move in reanchor.propose(tools.path(path), tools.options)]
