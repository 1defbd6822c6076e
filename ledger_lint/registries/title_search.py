"""Searches for one title at the services that fit its citations, until each of them is settled."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ledger_lint.genres import PAPERS
from ledger_lint.identifiers import kind_of
from ledger_lint.registries import by_title, tiers
from ledger_lint.registries.compare import comparison, titles
from ledger_lint.registries.http import cached
from ledger_lint.registries.http.client import Client, OutOfTime, Unanswered
from ledger_lint.registries.http.hosts import (
    ARXIV,
    CROSSREF,
    EUROPE_PMC,
    OPEN_LIBRARY,
    OPENALEX,
    PUBMED,
    SEMANTIC_SCHOLAR,
)
from ledger_lint.registries.model import Cited, Facts, Search, Work
from ledger_lint.registries.services import (
    arxiv,
    crossref,
    europe_pmc,
    open_library,
    openalex,
    pubmed,
    semantic_scholar,
)

INDEXES: dict[str, Callable[[Client, Cited], list[Work]]] = {
    CROSSREF.name: crossref.search,
    OPENALEX.name: openalex.search,
    PUBMED.name: pubmed.search,
    ARXIV.name: arxiv.search,
    EUROPE_PMC.name: europe_pmc.search,
    SEMANTIC_SCHOLAR.name: semantic_scholar.search,
    OPEN_LIBRARY.name: open_library.search,
}
_OWN_INDEX = {"pmid": PUBMED.name, "arxiv": ARXIV.name}
_MOST_HITS = 5


class Need(NamedTuple):
    """What one citation wants of a search."""

    cited: Cited
    services: Sequence[str]
    is_met: Callable[[Cited, Iterable[Work]], bool]
    decides_fabrication: bool = False


def need_of(cited: Cited, facts: Facts, has_time_for_notes: bool) -> Need | None:
    if not titles.title_key(cited.title or ""):
        return None
    if not cited.identifiers or tiers.lacks_its_publication(cited, facts):
        return Need(cited, by_title.FITTING[cited.genre], by_title.is_settled)
    if tiers.is_in_doubt(cited, facts):
        own = [name for kind, name in _OWN_INDEX.items() if kind in map(kind_of, cited.identifiers)]
        wider = [SEMANTIC_SCHOLAR.name] if by_title.needs_semantic_scholar(cited) else []
        return Need(cited, [CROSSREF.name, OPENALEX.name, *own, *wider], _has_right_identifiers, True)
    if has_time_for_notes and tiers.may_be_published_since(cited, facts):
        return Need(cited, [CROSSREF.name], lambda *_: False)
    return None


def _has_right_identifiers(cited: Cited, works: Iterable[Work]) -> bool:
    """Whether the work was found, with an identifier of each kind that the citation has."""
    kinds = set(map(kind_of, cited.identifiers)) & {"doi", *_OWN_INDEX}
    return any(
        comparison.is_the_work(cited, work) and kinds <= set(map(kind_of, work.identifiers)) for work in works
    )


def search(client: Client, needs: Sequence[Need], today: str, afresh: bool) -> Search:
    citations = [need.cited for need in needs]
    answered: dict[str, Search] = {}
    failures: dict[str, Unanswered] = {}

    def found() -> tuple[Work, ...]:
        return tuple(dict.fromkeys(work for one in answered.values() for work in one.works))

    def is_cut_short() -> bool:
        return any(isinstance(one, OutOfTime) for one in failures.values())

    def ask(name: str, need: Need) -> None:
        if name in answered or name in failures or need.is_met(need.cited, found()):
            return
        key = f"{name} {[(cited.title, cited.authors) for cited in citations]}"
        try:
            if not afresh and (known := cached.SEARCHES.get(key)):
                answered[name] = known
            elif not is_cut_short():
                answered[name] = Search(today, _hits_at(client, name, citations))
                cached.SEARCHES.put(key, answered[name])
        except Unanswered as failure:
            failures[name] = failure

    deciding: set[str] = set()
    for need in needs:
        services = set(need.services)
        for name in need.services:
            ask(name, need)
        if need.decides_fabrication and OPENALEX.name in failures and need.cited.genre in PAPERS:
            ask(SEMANTIC_SCHOLAR.name, need)
            services = services - {OPENALEX.name} | {SEMANTIC_SCHOLAR.name}
        deciding |= services if need.decides_fabrication else set()
    return Search(
        min((one.date for one in answered.values()), default=today),
        found(),
        thorough=bool(deciding) and deciding <= answered.keys(),
        # A service that is yet to be asked is not down, so the others' misses do not count yet.
        answered=() if is_cut_short() else tuple(answered),
        silent=tuple(failures),
    )


def _hits_at(client: Client, name: str, citations: Sequence[Cited]) -> tuple[Work, ...]:
    works = INDEXES[name](client, citations[0])
    hits = [work for work in works if any(comparison.could_be(cited, work) for cited in citations)]
    hits.sort(key=lambda work: len(comparison.agreement(citations[0], work, name).faults))
    return tuple(work._replace(abstract="", found_at=name) for work in hits[:_MOST_HITS])
