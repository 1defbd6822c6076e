"""Gathers the facts on a set of citations: batches first, the services side by side."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from ledger_lint.registries import cached, compare, dois, tiers
from ledger_lint.registries.cached import CacheSection, Value
from ledger_lint.registries.client import (
    ARXIV,
    CROSSREF,
    DATACITE,
    OPENALEX,
    PUBMED,
    TRIALS,
    Client,
    Unanswered,
)
from ledger_lint.registries.identifiers import ARXIV_DOI, arxiv_id_of, kind_of, value_of
from ledger_lint.registries.model import Answer, Cited, Facts, Search, Work
from ledger_lint.registries.services import arxiv, crossref, datacite, openalex, pubmed, trials

Batch = Callable[[Client, Sequence[str]], list[Work]]
_THREADS = 4
_LONGEST_ID_LIST = 3500
"""In bytes of URL. OpenAlex takes 4,094 in all."""
_MOST_HITS = 5


class _Registry(NamedTuple):
    name: str
    batch: Batch
    batch_size: int


_REGISTRIES = {
    "doi": _Registry(CROSSREF.name, crossref.batch, crossref.BATCH),
    "pmid": _Registry(PUBMED.name, pubmed.batch, pubmed.BATCH),
    "arxiv": _Registry(ARXIV.name, arxiv.batch, arxiv.BATCH),
    "nct": _Registry(TRIALS.name, trials.batch, trials.BATCH),
}
_INDEXES = {"doi": openalex.search, "pmid": pubmed.search, "arxiv": arxiv.search}


class Lookup:
    def __init__(self, afresh: bool = False, progress: Callable[[str], None] | None = None) -> None:
        self.client = Client()
        self._afresh, self._progress = afresh, progress or (lambda _: None)
        self._today = datetime.now(UTC).date().isoformat()
        self._answers: dict[str, Answer] = {}
        self._searches: dict[str, Search] = {}
        self._total = 0
        self._telling = threading.Lock()

    @property
    def is_all_silent(self) -> bool:
        """Whether something was asked, and neither a registry nor the cache had any answer."""
        known = self.client.has_answer or self._answers or self._searches
        return bool(self.client.outages) and not known

    def facts_on(self, citations: Sequence[Cited]) -> Facts:
        facts = Facts(self._answers, self._searches)
        named = {one for cited in citations for one in cited.identifiers if kind_of(one) in _REGISTRIES}
        self._total = len(named)
        self._answers |= {one: known for one in named if (known := self._recall(cached.ANSWERS, one))}
        wanted = sorted(named - self._answers.keys())
        by_kind = {kind: [one for one in wanted if kind_of(one) == kind] for kind in _REGISTRIES}
        self._side_by_side(partial(self._look_up, kind, group) for kind, group in by_kind.items())
        self._read_earlier_versions(citations)
        by_title: dict[str, list[Cited]] = {}
        for cited in dict.fromkeys(citations):
            if tiers.needs_search(cited, facts):
                by_title.setdefault(compare.title_key(cited.title or ""), []).append(cited)
        self._side_by_side(partial(self._search, key, by_title) for key in by_title)
        return facts

    def _recall(self, section: CacheSection[Value], key: str) -> Value | None:
        return None if self._afresh else section.get(key)

    def _side_by_side(self, jobs: Iterable[Callable[[], None]]) -> None:
        with ThreadPoolExecutor(_THREADS) as pool:
            try:
                for future in [pool.submit(job) for job in jobs]:
                    future.result()
            except BaseException:
                self.client.stopped.set()
                raise

    def _tell(self, message: str) -> None:
        with self._telling:
            self._progress(message)

    def _look_up(self, kind: str, wanted: list[str]) -> None:
        registry = _REGISTRIES[kind]
        section = cached.FIRST_ANSWERS if kind == "doi" else cached.ANSWERS
        self._answers |= {one: known for one in wanted if (known := self._recall(section, one))}
        for group in _batches([one for one in wanted if one not in self._answers], registry.batch_size):
            for identifier, work in (self._ask_batch(registry.batch, group) or {}).items():
                self._keep(section, identifier, Answer(registry.name, self._today, work))
        left_out = [one for one in wanted if one not in self._answers]
        self._side_by_side(partial(self._ask_singly, section, one) for one in left_out)
        if kind == "doi":
            self._add_second_opinions(wanted)

    def _ask_batch(self, batch: Batch, group: list[str]) -> dict[str, Work] | None:
        """The records paired by identifier, never by position. None if there was no answer."""
        try:
            works = batch(self.client, group)
        except Unanswered:
            return None
        return {one: work for work in works for one in work.identifiers if one in group}

    def _keep(self, section: CacheSection[Answer], identifier: str, answer: Answer) -> None:
        self._answers[identifier] = answer
        section.put(identifier, answer)
        self._tell(f"Asking the registries: {len(self._answers):,} of {self._total:,} identifiers done")

    def _ask_singly(self, section: CacheSection[Answer], identifier: str) -> None:
        kind, client = kind_of(identifier), self.client
        with suppress(Unanswered):
            if kind == "doi":
                answer = dois.answer_for(client, identifier, self._today)
            elif kind == "arxiv":
                answer = self._arxiv_answer(identifier)
            else:
                work = (pubmed if kind == "pmid" else trials).single(client, identifier)
                answer = Answer(_REGISTRIES[kind].name, self._today, work)
            self._keep(section, identifier, answer)

    def _arxiv_answer(self, identifier: str) -> Answer:
        """arXiv often throttles for hours, and then a paper's DOI can still confirm it."""
        try:
            return Answer(ARXIV.name, self._today, arxiv.single(self.client, identifier))
        except Unanswered:
            if work := datacite.single(self.client, f"{ARXIV_DOI}{value_of(identifier)}"):
                return Answer(DATACITE.name, self._today, work)
            raise

    def _add_second_opinions(self, wanted: list[str]) -> None:
        """No one service knows every retraction. OpenAlex also stands in for a registry that is down."""
        first = {doi: self._answers.get(doi) for doi in wanted}
        asked = [doi for doi, answer in first.items() if answer is None or answer.work]
        at_openalex, unsure = self._ask_batches(openalex.batch, asked, openalex.BATCH)
        pmids = {
            doi: one
            for doi, work in at_openalex.items()
            for one in work.identifiers
            if kind_of(one) == "pmid"
        }
        at_pubmed, unsure_pmids = self._ask_batches(pubmed.batch, sorted({*pmids.values()}), pubmed.BATCH)
        for doi in asked:
            answer = first[doi] or Answer(OPENALEX.name, self._today, at_openalex.get(doi))
            if answer.work is None:
                continue
            pmid = pmids.get(doi, "")
            # OpenAlex pairs some DOIs with the wrong PMID, so PubMed must name the DOI too.
            others = [
                one for one in (at_pubmed.get(pmid), at_openalex.get(doi)) if one and doi in one.identifiers
            ]
            self._answers[doi] = answer = answer._replace(work=_combined(answer.work, others))
            if first[doi] and doi not in unsure and pmid not in unsure_pmids:
                cached.ANSWERS.put(doi, answer)

    def _ask_batches(self, batch: Batch, wanted: list[str], size: int) -> tuple[dict[str, Work], set[str]]:
        """The records, and the identifiers that got no answer."""
        works: dict[str, Work] = {}
        unsure: set[str] = set()
        for group in _batches(wanted, size):
            self._tell("Asking the registries about retractions")
            found = self._ask_batch(batch, group)
            works |= found or {}
            unsure.update(group if found is None else ())
        return works, unsure

    def _read_earlier_versions(self, citations: Sequence[Cited]) -> None:
        for cited in citations:
            for identifier in cited.identifiers:
                answer, arxiv_id = self._answers.get(identifier), arxiv_id_of(identifier)
                if not (arxiv_id and answer and answer.work and answer.work.partial):
                    continue
                alone = cited._replace(identifiers=(identifier,))
                if tiers.standings_of(alone, Facts(self._answers, {}))[0].tier == "T1":
                    continue
                with suppress(Unanswered):
                    if work := arxiv.with_all_versions(self.client, arxiv_id):
                        whole = Answer(ARXIV.name, self._today, _combined(work, [answer.work]))
                        self._keep(cached.ANSWERS, identifier, whole)

    def _search(self, key: str, by_title: dict[str, list[Cited]]) -> None:
        """A title alone is sought at Crossref only, since OpenAlex allows few searches a day."""
        citations = by_title[key]
        kinds = {kind_of(one) for cited in citations for one in cited.identifiers}
        indexes = {"first": crossref.search}
        indexes |= {kind: index for kind, index in _INDEXES.items() if kinds and kind in {*kinds, "doi"}}
        results: list[Search] = []
        for name, index in indexes.items():
            with suppress(Unanswered):
                results.append(self._search_index(name, index, citations))
            if results and _settles(results[-1], citations[0]):
                break
        if results:
            works = tuple(dict.fromkeys(work for result in results for work in result.works))
            thorough = bool(kinds) and len(results) == len(indexes)
            self._searches[key] = Search(results[0].date, works, thorough)
        self._tell(f"Searching by title: {len(self._searches):,} of {len(by_title):,} done")

    def _search_index(
        self, name: str, index: Callable[[Client, Cited], list[Work]], citations: list[Cited]
    ) -> Search:
        key = f"{name} {[(cited.title, cited.authors) for cited in citations]}"
        if search := self._recall(cached.SEARCHES, key):
            return search
        found = index(self.client, citations[0])
        hits = [work for work in found if any(compare.could_be(cited, work) for cited in citations)]
        search = Search(self._today, tuple(work._replace(abstract="") for work in hits[:_MOST_HITS]))
        cached.SEARCHES.put(key, search)
        return search


def _settles(search: Search, cited: Cited) -> bool:
    """Whether it found the work, with an identifier of each kind that the citation has."""
    kinds = set(map(kind_of, cited.identifiers)) & _INDEXES.keys()
    return any(
        compare.is_the_work(cited, work) and kinds <= set(map(kind_of, work.identifiers))
        for work in search.works
    )


def _combined(work: Work, others: list[Work]) -> Work:
    """What the others add can widen what matches, but never give grounds for a mismatch."""
    every = [work, *others]
    titles: dict[str, str] = {}
    for title in (title for one in every for title in one.titles):
        titles.setdefault(compare.title_key(title), title)
    return work._replace(
        titles=tuple(titles.values()) if work.titles else (),
        years=tuple(sorted({year for one in every for year in one.years})) if work.years else (),
        retracted=any(one.retracted for one in every),
        concern=next((one.concern for one in every if one.concern), ""),
        abstract=next((one.abstract for one in every if one.abstract), ""),
    )


def _batches(identifiers: list[str], size: int) -> Iterator[list[str]]:
    """A comma or bar would split a service's filter, so a DOI that holds one joins no batch."""
    group: list[str] = []
    length = 0
    for identifier in (one for one in identifiers if "," not in one and "|" not in one):
        added = len(quote(identifier, safe=":/")) + 1
        if len(group) == size or (group and length + added > _LONGEST_ID_LIST):
            yield group
            group, length = [], 0
        group.append(identifier)
        length += added
    if group:
        yield group
