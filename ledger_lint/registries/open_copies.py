"""The legal open copies of a work, in the order in which they are worth trying."""

from collections.abc import Iterator, Sequence

from ledger_lint.identifiers import arxiv_id_of, kind_of
from ledger_lint.registries.http.client import Client, Unanswered
from ledger_lint.registries.http.hosts import ARXIV, EUROPE_PMC, OPENALEX, PMC_CLOUD
from ledger_lint.registries.model import OpenCopy
from ledger_lint.registries.services import arxiv, europe_pmc, openalex, pmc

_ASKED = (
    (PMC_CLOUD, pmc.copies, ("pmcid", "doi", "pmid")),
    (EUROPE_PMC, europe_pmc.copies, ("doi", "pmid", "pmcid")),
    (ARXIV, arxiv.copies, ("arxiv",)),
    (OPENALEX, openalex.copies, ("doi", "pmid")),
)
"""Each service, with the kinds of identifier that it takes, the best first."""
_LATER_VERSIONS = ("accepted", "unknown", "preprint")


def open_copies(client: Client, identifiers: Sequence[str], unanswered: list[str]) -> Iterator[OpenCopy]:
    """The copies, published texts first. A service is asked only when the caller wants more.

    The names of the services that did not answer are added to `unanswered`.
    """
    known = {kind_of(one): one for one in (arxiv_id_of(one) or one for one in identifiers)}
    later = []
    for service, copies, kinds in _ASKED:
        identifier = next((known[kind] for kind in kinds if kind in known), None)
        try:
            found = list(copies(client, identifier)) if identifier else []
        except Unanswered:
            unanswered.append(service.name)
            continue
        yield from (copy for copy in found if copy.version == "published")
        later += [copy for copy in found if copy.version != "published"]
    yield from sorted(later, key=lambda copy: _LATER_VERSIONS.index(copy.version))
