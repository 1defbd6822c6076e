"""The identifier that a record should carry, from what the bibliography and the citation say."""

import re
from collections.abc import Callable

from ledger_lint.identifiers import is_storable_doi
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation

_LINKS = {
    "url": "{}",
    "arxiv": "https://arxiv.org/abs/{}",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "pmcid": "https://pmc.ncbi.nlm.nih.gov/articles/{}/",
    "nct": "https://clinicaltrials.gov/study/{}",
    "wikidata": "https://www.wikidata.org/wiki/{}",
}
_FITS_THE_SCHEMA: dict[str, Callable[[str], object]] = {
    "doi": is_storable_doi,
    "isbn": re.compile(r"[0-9Xx -]{10,17}").fullmatch,
    "url": re.compile(r"https?://\S+").fullmatch,
}


def best_identifier(entry: BibEntry | None, citation: Citation | None) -> dict[str, str]:
    """One field that the schema would take, or none."""
    known = {scheme: getattr(entry, scheme, None) for scheme in ("doi", "isbn", "url", "arxiv", "pmid")}
    if citation and citation.identifier:
        scheme, _, value = citation.identifier.partition(":")
        known[scheme] = value
    choices = [("doi", known["doi"] or (citation.doi if citation else None)), ("isbn", known["isbn"])]
    choices += [("url", link.format(known[scheme])) for scheme, link in _LINKS.items() if known.get(scheme)]
    return next(({field: text} for field, text in choices if text and _FITS_THE_SCHEMA[field](text)), {})
