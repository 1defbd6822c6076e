"""What OpenAlex and PubMed say of DOIs. No one service knows every retraction."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger_lint.identifiers import kind_of
from ledger_lint.registries.compare.titles import title_key
from ledger_lint.registries.http.batches import Gathered, ask_in_batches
from ledger_lint.registries.http.client import Client, Unanswered
from ledger_lint.registries.model import Work
from ledger_lint.registries.services import openalex, pubmed


class Opinion(NamedTuple):
    at_pubmed: Work | None
    at_openalex: Work | None
    is_complete: bool
    """Whether both answered."""


def opinions_on(client: Client, dois: Sequence[str]) -> dict[str, Opinion]:
    def gathered(parts: Iterable[Gathered]) -> Gathered:
        whole = Gathered({}, set())
        for part in parts:
            whole.works.update(part.works)
            whole.unanswered.update(part.unanswered)
        return whole

    listed = gathered(ask_in_batches(client, openalex.batch, dois, openalex.BATCH))
    singly = gathered(_ask_singly(client, doi) for doi in sorted(listed.unanswered))
    at_openalex = listed.works | singly.works
    pmids = {
        doi: one for doi, work in at_openalex.items() for one in work.identifiers if kind_of(one) == "pmid"
    }
    by_pmid = gathered(ask_in_batches(client, pubmed.batch, sorted({*pmids.values()}), pubmed.BATCH))
    # OpenAlex is only the quicker way from a DOI to its PMID.
    by_doi = gathered(ask_in_batches(client, pubmed.by_dois, sorted(singly.unanswered), pubmed.DOI_BATCH))

    def opinion(doi: str) -> Opinion:
        work = by_pmid.works.get(pmids.get(doi, "")) or by_doi.works.get(doi)
        # OpenAlex pairs some DOIs with the wrong PMID, so PubMed must name the DOI too.
        at_pubmed = work if work and doi in work.identifiers else None
        is_complete = doi not in singly.unanswered and pmids.get(doi) not in by_pmid.unanswered
        return Opinion(at_pubmed, at_openalex.get(doi), is_complete)

    return {doi: opinion(doi) for doi in dois}


def _ask_singly(client: Client, doi: str) -> Gathered:
    try:
        work = openalex.single(client, doi)
    except Unanswered:
        return Gathered({}, {doi})
    return Gathered({doi: work} if work and doi in work.identifiers else {}, set())


def combined(work: Work, others: Iterable[Work | None]) -> Work:
    """The record with what the others add, which can widen what matches but never cause a mismatch."""
    every = [work, *filter(None, others)]
    titles: dict[str, str] = {}
    for title in (title for one in every for title in one.titles):
        titles.setdefault(title_key(title), title)
    venues = tuple(dict.fromkeys(venue for one in every for venue in one.venues))
    # An author list counts as whole only if no other service has a longer one.
    is_whole = work.has_all_authors and all(len(one.authors) <= len(work.authors) for one in every)
    return work._replace(
        titles=tuple(titles.values()) if work.titles else (),
        years=tuple(sorted({year for one in every for year in one.years})) if work.years else (),
        venues=venues if work.venues or work.kind == "preprint" else (),
        has_all_authors=is_whole,
        published_as=next((one.published_as for one in every if one.published_as), ""),
        retracted=any(one.retracted for one in every),
        concern=next((one.concern for one in every if one.concern), ""),
        abstract=next((one.abstract for one in every if one.abstract), ""),
    )
