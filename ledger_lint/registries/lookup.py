"""Gathers the facts on a set of citations: batches first, the services side by side."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from ledger_lint import progress
from ledger_lint.identifiers import ARXIV_DOI, arxiv_id_of, kind_of, likely_meant, value_of
from ledger_lint.registries import tiers, title_search
from ledger_lint.registries.compare.titles import title_key
from ledger_lint.registries.http import cached
from ledger_lint.registries.http.batches import Batch, ask_in_batches
from ledger_lint.registries.http.cached import CacheSection, Value
from ledger_lint.registries.http.client import (
    ARXIV,
    CROSSREF,
    DATACITE,
    DOI_ORG,
    OPENALEX,
    PUBMED,
    TRIALS,
    Client,
    Unanswered,
)
from ledger_lint.registries.model import Answer, Cited, Facts, Search, Work
from ledger_lint.registries.second_opinions import combined, opinions_on
from ledger_lint.registries.services import arxiv, crossref, datacite, doi_org, pubmed, trials
from ledger_lint.registries.title_search import Need

_THREADS = 4
_DOIS_AT_A_TIME = 100
"""Their second opinions are stored together, so that a call that runs out of time loses little."""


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
_AGENCIES: dict[str, Callable[[Client, str], Work | None]] = {
    CROSSREF.name: crossref.single,
    DATACITE.name: datacite.single,
}


class Lookup:
    def __init__(self, afresh: bool = False, deadline: float = math.inf) -> None:
        self.client = Client(deadline)
        self._afresh = afresh
        self._today = datetime.now(UTC).date().isoformat()
        self._answers: dict[str, Answer] = {}
        self._searches: dict[str, Search] = {}
        self._total = 0

    @property
    def is_all_silent(self) -> bool:
        """Whether something was asked, and neither a registry nor the cache had any answer."""
        known = (
            self.client.has_answer or self._answers or any(one.answered for one in self._searches.values())
        )
        return bool(self.client.outages) and not known

    def facts_on(self, citations: Sequence[Cited]) -> Facts:
        with progress.step("Looking up the references") as self._tell:
            return self._facts_on(citations)

    def _facts_on(self, citations: Sequence[Cited]) -> Facts:
        facts = Facts(self._answers, self._searches)
        named = {one for cited in citations for one in cited.identifiers if kind_of(one) in _REGISTRIES}
        self._total = len(named)
        self._answers |= {one: known for one in named if (known := self._recall(cached.ANSWERS, one))}
        wanted = sorted(named - self._answers.keys())
        by_kind = {kind: [one for one in wanted if kind_of(one) == kind] for kind in _REGISTRIES}
        self._side_by_side(partial(self._look_up, kind, group) for kind, group in by_kind.items())
        self._read_earlier_versions(citations)
        needs: dict[str, list[Need]] = {}
        for cited in dict.fromkeys(citations):
            if need := title_search.need_of(cited, facts):
                needs.setdefault(title_key(cited.title or ""), []).append(need)
        self._side_by_side(partial(self._search, key, needs) for key in needs)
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

    def _look_up(self, kind: str, wanted: list[str]) -> None:
        registry = _REGISTRIES[kind]
        section = cached.FIRST_ANSWERS if kind == "doi" else cached.ANSWERS
        self._answers |= {one: known for one in wanted if (known := self._recall(section, one))}
        unknown = [one for one in wanted if one not in self._answers]
        for gathered in ask_in_batches(self.client, registry.batch, unknown, registry.batch_size):
            for identifier, work in gathered.works.items():
                self._keep(section, identifier, Answer(registry.name, self._today, work))
        left_out = [one for one in wanted if one not in self._answers]
        self._side_by_side(partial(self._ask_singly, section, one) for one in left_out)
        if kind != "doi":
            return
        for start in range(0, len(wanted), _DOIS_AT_A_TIME):
            self._add_second_opinions(wanted[start : start + _DOIS_AT_A_TIME])

    def _keep(self, section: CacheSection[Answer], identifier: str, answer: Answer) -> None:
        self._answers[identifier] = answer
        section.put(identifier, answer)
        self._tell(f"Asking the registries: {len(self._answers):,} of {self._total:,} identifiers done")

    def _ask_singly(self, section: CacheSection[Answer], identifier: str) -> None:
        kind, client = kind_of(identifier), self.client
        with suppress(Unanswered):
            if kind == "doi":
                answer = _doi_answer(client, identifier, self._today)
            elif kind == "arxiv":
                answer = self._arxiv_answer(identifier)
            else:
                work = (pubmed if kind == "pmid" else trials).single(client, identifier)
                answer = Answer(_REGISTRIES[kind].name, self._today, work)
            self._keep(section, identifier, answer)

    def _arxiv_answer(self, identifier: str) -> Answer:
        """arXiv's answer, or else DataCite's record of the paper, since arXiv often throttles for hours."""
        try:
            return Answer(ARXIV.name, self._today, arxiv.single(self.client, identifier))
        except Unanswered:
            if work := datacite.single(self.client, f"{ARXIV_DOI}{value_of(identifier)}"):
                return Answer(DATACITE.name, self._today, work)
            raise

    def _add_second_opinions(self, wanted: list[str]) -> None:
        """Adds what OpenAlex and PubMed say of these DOIs. OpenAlex also stands in for a silent registry."""
        first = {doi: self._answers.get(doi) for doi in wanted}
        asked = [doi for doi, answer in first.items() if answer is None or answer.work]
        if not asked:
            return
        tell = partial(self._tell, "Asking the registries about retractions")
        for doi, opinion in opinions_on(self.client, asked, tell).items():
            answer = first[doi] or Answer(OPENALEX.name, self._today, opinion.at_openalex)
            if answer.work is None:
                continue
            work = combined(answer.work, [opinion.at_pubmed, opinion.at_openalex])
            is_complete = first[doi] is not None and opinion.is_complete
            is_unchecked = not (is_complete or work.retracted)
            self._answers[doi] = answer._replace(work=work, retraction_unchecked=is_unchecked)
            if is_complete:
                cached.ANSWERS.put(doi, self._answers[doi])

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
                        whole = Answer(ARXIV.name, self._today, combined(work, [answer.work]))
                        self._keep(cached.ANSWERS, identifier, whole)

    def _search(self, key: str, needs: dict[str, list[Need]]) -> None:
        self._searches[key] = title_search.search(self.client, needs[key], self._today, self._afresh)
        self._tell(f"Searching by title: {len(self._searches):,} of {len(needs):,} done")


def _doi_answer(client: Client, doi: str, today: str) -> Answer:
    """The record of a DOI that Crossref's batch left out, or doi.org's denial."""
    agency = None
    with suppress(Unanswered):
        agency = doi_org.agency(client, doi)
    # A prefix alone has an agency too, so only a record or the handle shows that the DOI exists.
    if agency and (answer := _at_agency(client, doi, [agency], today)):
        return answer
    unasked = [] if agency else list(_AGENCIES)
    try:
        exists = doi_org.exists(client, doi)
    except Unanswered:
        if answer := _at_agency(client, doi, unasked, today):
            return answer
        raise
    if exists:
        return _existing_doi(client, doi, unasked, today)
    meant = next((other for other in likely_meant(doi) if doi_org.exists(client, other)), "")
    return Answer(DOI_ORG.name, today, None, meant)


def _existing_doi(client: Client, doi: str, agencies: list[str], today: str) -> Answer:
    """The answer for a DOI that exists. Its record is empty if no agency offers one."""
    if answer := _at_agency(client, doi, agencies, today):
        return answer
    work = doi_org.negotiated(client, doi) or Work(())
    return Answer(DOI_ORG.name, today, work._replace(identifiers=work.identifiers or (doi,)))


def _at_agency(client: Client, doi: str, agencies: list[str], today: str) -> Answer | None:
    failure = None
    for name in filter(_AGENCIES.__contains__, agencies):
        try:
            if work := _AGENCIES[name](client, doi):
                return Answer(name, today, work)
        except Unanswered as error:
            failure = error
    if failure:
        raise failure
    return None
