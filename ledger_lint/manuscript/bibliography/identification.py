"""The identifier that a record should carry, from what the bibliography and the citation say."""

import re

from ledger_lint.identifiers import is_storable_doi, kind_of, link_to, value_of
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation

_LINKED = ("url", "arxiv", "pmid", "pmcid", "nct", "wikidata")
"""The kinds of identifier that a record holds as a `url`, the best first."""


def best_identifier(entry: BibEntry | None, citation: Citation | None) -> dict[str, str]:
    """One field that the schema would take, or none."""
    known = {kind: getattr(entry, kind, None) for kind in ("doi", "isbn", "url", "arxiv", "pmid")}
    if citation and citation.identifier:
        known[kind_of(citation.identifier)] = value_of(citation.identifier)
    if (doi := known["doi"] or (citation and citation.doi)) and is_storable_doi(doi):
        return {"doi": doi}
    if (isbn := known["isbn"]) and re.fullmatch(r"[0-9Xx -]{10,17}", isbn):
        return {"isbn": isbn}
    links = (link_to(kind, value) for kind in _LINKED if (value := known.get(kind)))
    return next(({"url": link} for link in links if link and re.fullmatch(r"https?://\S+", link)), {})
