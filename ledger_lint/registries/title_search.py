"""Searches for one title at the services that fit its citations, until each of them is settled."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ledger_lint.identifiers import kind_of
from ledger_lint.registries import by_title, tiers
from ledger_lint.registries.compare import comparison, titles
from ledger_lint.registries.http import cached
from ledger_lint.registries.http.client import (
    ARXIV,
    CROSSREF,
    EUROPE_PMC,
    OPEN_LIBRARY,
    OPENALEX,
    PUBMED,
    SEMANTIC_SCHOLAR,
    Client,
    Unanswered,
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

_INDEXES: dict[str, Callable[[Client, Cited], list[Work]]] = {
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


def need_of(cited: Cited, facts: Facts) -> Need | None:
    if not titles.title_key(cited.title or ""):
        return None
    if not cited.identifiers or tiers.lacks_its_publication(cited, facts):
        return Need(cited, by_title.FITTING[cited.genre], by_title.is_settled)
    if tiers.is_in_doubt(cited, facts):
        own = [name for kind, name in _OWN_INDEX.items() if kind in map(kind_of, cited.identifiers)]
        wider = [SEMANTIC_SCHOLAR.name] if cited.genre == "conference" else []
        return Need(cited, [CROSSREF.name, OPENALEX.name, *own, *wider], _has_right_identifiers, True)
    preprint = tiers.lone_preprint(cited, facts)
    if preprint and not (preprint.published_as or comparison.is_cited_as_published(cited)):
        return Need(cited, [CROSSREF.name], lambda *_: False)  # it may have been published since
    return None


def _has_right_identifiers(cited: Cited, works: Iterable[Work]) -> bool:
    """Whether the work was found, with an identifier of each kind that the citation has."""
    kinds = set(map(kind_of, cited.identifiers)) & {"doi", *_OWN_INDEX}
    return any(
        comparison.is_the_work(cited, work) and kinds <= set(map(kind_of, work.identifiers)) for work in works
    )


def search(client: Client, needs: Sequence[Need], today: str, afresh: bool) -> Search:
    results: dict[str, Search | None] = {}

    def found() -> tuple[Work, ...]:
        return tuple(dict.fromkeys(work for one in results.values() if one for work in one.works))

    for need in needs:
        for name in need.services:
            if name not in results and not need.is_met(need.cited, found()):
                results[name] = _ask(client, name, [one.cited for one in needs], today, afresh)
    answered = {name: one for name, one in results.items() if one}
    deciding = {name for need in needs if need.decides_fabrication for name in need.services}
    return Search(
        min((one.date for one in answered.values()), default=today),
        found(),
        thorough=bool(deciding) and deciding <= answered.keys(),
        answered=tuple(answered),
        silent=tuple(name for name in results if name not in answered),
    )


def _ask(client: Client, name: str, citations: Sequence[Cited], today: str, afresh: bool) -> Search | None:
    key = f"{name} {[(cited.title, cited.authors) for cited in citations]}"
    if not afresh and (known := cached.SEARCHES.get(key)):
        return known
    try:
        works = _INDEXES[name](client, citations[0])
    except Unanswered:
        return None
    hits = [work for work in works if any(comparison.could_be(cited, work) for cited in citations)]
    hits.sort(key=lambda work: len(comparison.agreement(citations[0], work, name).faults))
    result = Search(today, tuple(work._replace(abstract="", found_at=name) for work in hits[:_MOST_HITS]))
    cached.SEARCHES.put(key, result)
    return result
