"""Gathers the facts on a set of citations: batches first, the services side by side."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple
from zlib import crc32

from ledger_lint import progress
from ledger_lint.identifiers import ARXIV_DOI, arxiv_id_of, kind_of, likely_meant, value_of
from ledger_lint.registries import by_title, tiers, title_search
from ledger_lint.registries.compare.titles import title_key
from ledger_lint.registries.http import cached
from ledger_lint.registries.http.batches import Batch, ask_in_batches, groups_of
from ledger_lint.registries.http.cached import CacheSection
from ledger_lint.registries.http.client import Client, Unanswered
from ledger_lint.registries.http.hosts import ARXIV, CROSSREF, DATACITE, DOI_ORG, OPENALEX, PUBMED, TRIALS
from ledger_lint.registries.model import Answer, Cited, Facts, Search, Work
from ledger_lint.registries.second_opinions import Opinion, combined, opinions_on
from ledger_lint.registries.services import arxiv, crossref, datacite, doi_org, openalex, pubmed, trials

_THREADS = 8
_SEARCHES_AT_ONCE = 200
"""Each waits its turn at one service after another. There are many, so that a slow one holds up no other."""
_TELLING_SECONDS, _SHOWING_SECONDS = 0.5, 3.0
_MOST_SEARCHES_FOR_NOTES = 3
"""To see whether a preprint has been published since, Crossref takes a second. More are left to OpenAlex."""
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
    def __init__(
        self, afresh: bool = False, deadline: float = math.inf, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        self.client = Client(deadline, warn)
        self._afresh = afresh
        self._today = datetime.now(UTC).date().isoformat()
        self._answers: dict[str, Answer] = {}
        self._searches: dict[str, Search] = {}
        self._facts = Facts(self._answers, self._searches)
        self._has_time_for_notes = True
        self._crossref_is_free = threading.Event()
        """Set once the DOIs' batches are through, which would otherwise queue behind all the searches."""

    @property
    def is_all_silent(self) -> bool:
        """Whether something was asked, and neither a registry nor the cache had any answer."""
        known = (
            self.client.has_answer or self._answers or any(one.answered for one in self._searches.values())
        )
        return bool(self.client.outages) and not known

    def facts_on(
        self, citations: Sequence[Cited], show: Callable[[set[Cited], Facts], None] = lambda *_: None
    ) -> Facts:
        """Every few seconds, `show` is given the citations whose facts have come in since."""
        citations = list(dict.fromkeys(citations))
        named = {one for cited in citations for one in cited.identifiers if kind_of(one) in _REGISTRIES}
        self._has_time_for_notes = sum(map(_may_be_a_preprint, citations)) <= _MOST_SEARCHES_FOR_NOTES
        with self._pool(len(_REGISTRIES) + _SEARCHES_AT_ONCE) as pool:
            by_kind = {kind: pool.submit(self._look_up, kind, named, citations) for kind in _REGISTRIES}
            jobs = {pool.submit(self._search, group, by_kind): group for group in _by_title(citations)}
            self._watch(jobs, list(by_kind.values()), len(named), show)
        return self._facts

    def _watch(
        self,
        jobs: dict[Future[None], list[Cited]],
        look_ups: list[Future[None]],
        identifiers: int,
        show: Callable[[set[Cited], Facts], None],
    ) -> None:
        pending, ready, shown_at = {*jobs, *look_ups}, set[Cited](), time.monotonic()
        with progress.step("Looking up the references") as say:
            while pending:
                done, pending = wait(pending, _TELLING_SECONDS, FIRST_EXCEPTION)
                for job in done:
                    job.result()
                    ready.update(jobs.get(job, ()))
                if ready and pending and time.monotonic() - shown_at >= _SHOWING_SECONDS:
                    show(ready, Facts(dict(self._answers), dict(self._searches)))
                    ready, shown_at = set(), time.monotonic()
                doing = f"Searching by title: {len(jobs.keys() - pending):,} of {len(jobs):,} done"
                if not pending.isdisjoint(look_ups):
                    doing = (
                        f"Asking the registries: {len(self._answers):,} of {identifiers:,} identifiers done"
                    )
                waits = self.client.waits()
                say(f"{doing}; waiting for {', '.join(waits)}" if waits else doing)

    @contextmanager
    def _pool(self, threads: int) -> Iterator[ThreadPoolExecutor]:
        with ThreadPoolExecutor(threads) as pool:
            try:
                yield pool
            except BaseException:
                self.client.stopped.set()
                raise

    def _recall(self, section: CacheSection[Answer], identifiers: list[str]) -> list[str]:
        """Takes what the cache has, and gives the identifiers that are left."""
        if not self._afresh:
            self._answers.update({one: known for one in identifiers if (known := section.get(one))})
        return [one for one in identifiers if one not in self._answers]

    def _look_up(self, kind: str, named: set[str], citations: Sequence[Cited]) -> None:
        try:
            wanted = self._recall(cached.ANSWERS, sorted(one for one in named if kind_of(one) == kind))
            if kind == "doi":
                self._look_up_dois(wanted)
            else:
                self._ask_registry(kind, cached.ANSWERS, wanted)
        finally:
            if kind == "doi":
                self._crossref_is_free.set()
        if kind == "arxiv" and not self._has_time_for_notes:
            self._add_publications(wanted, citations)
        self._read_earlier_versions(kind, citations)

    def _look_up_dois(self, wanted: list[str]) -> None:
        unknown = self._recall(cached.FIRST_ANSWERS, wanted)
        undenied = [doi for doi in wanted if doi not in self._answers or self._answers[doi].work]
        with self._pool(2) as pool:
            opinions = pool.map(partial(opinions_on, self.client), groups_of(undenied, _DOIS_AT_A_TIME))
            self._ask_registry("doi", cached.FIRST_ANSWERS, unknown)
            for group in opinions:
                self._add_second_opinions(group)

    def _ask_registry(self, kind: str, section: CacheSection[Answer], wanted: list[str]) -> None:
        registry = _REGISTRIES[kind]
        for gathered in ask_in_batches(self.client, registry.batch, wanted, registry.batch_size):
            for identifier, work in gathered.works.items():
                self._keep(section, identifier, Answer(registry.name, self._today, work))
        if kind == "doi":
            self._crossref_is_free.set()
        with self._pool(_THREADS) as pool:
            list(
                pool.map(
                    partial(self._ask_singly, section), [one for one in wanted if one not in self._answers]
                )
            )

    def _keep(self, section: CacheSection[Answer], identifier: str, answer: Answer) -> None:
        self._answers[identifier] = answer
        section.put(identifier, answer)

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

    def _add_second_opinions(self, opinions: dict[str, Opinion]) -> None:
        """Adds what OpenAlex and PubMed say of these DOIs. OpenAlex also stands in for a silent registry."""
        for doi, opinion in opinions.items():
            first = self._answers.get(doi)
            answer = first or Answer(OPENALEX.name, self._today, opinion.at_openalex)
            if answer.work is None:
                continue
            work = combined(answer.work, [opinion.at_pubmed, opinion.at_openalex])
            is_complete = first is not None and opinion.is_complete
            is_unchecked = not (is_complete or work.retracted)
            self._answers[doi] = answer._replace(work=work, retraction_unchecked=is_unchecked)
            if is_complete:
                cached.ANSWERS.put(doi, self._answers[doi])

    def _add_publications(self, arxiv_ids: list[str], citations: Sequence[Cited]) -> None:
        """Adds where OpenAlex says that these preprints have been published since."""
        preprints = {
            identifier: cited
            for cited in citations
            for identifier in cited.identifiers
            if identifier in arxiv_ids
            and tiers.may_be_published_since(cited._replace(identifiers=(identifier,)), self._facts)
        }
        for group in groups_of(list(preprints), openalex.PREPRINT_BATCH):
            with suppress(Unanswered):
                works = [one for one in openalex.with_preprints(self.client, group) if one.kind == "article"]
                for identifier in group:
                    answer = self._answers[identifier]
                    if answer.work and (where := by_title.publication_among(preprints[identifier], works)):
                        work = answer.work._replace(published_as=where)
                        self._keep(cached.ANSWERS, identifier, answer._replace(work=work))

    def _read_earlier_versions(self, kind: str, citations: Sequence[Cited]) -> None:
        for cited in citations:
            for identifier in (one for one in cited.identifiers if kind_of(one) == kind):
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

    def _search(self, group: list[Cited], look_ups: dict[str, Future[None]]) -> None:
        """Searches for the title that these citations share, if their identifiers leave a need to."""
        self._crossref_is_free.wait()
        for kind in look_ups.keys() & {kind_of(one) for cited in group for one in cited.identifiers}:
            look_ups[kind].result()
        has_time = self._has_time_for_notes and any(map(_may_be_a_preprint, group))
        if needs := [need for cited in group if (need := title_search.need_of(cited, self._facts, has_time))]:
            key = title_key(group[0].title or "")
            self._searches[key] = title_search.search(self.client, needs, self._today, self._afresh)


def _by_title(citations: Sequence[Cited]) -> list[list[Cited]]:
    """The citations in groups that share a title, in the order that keeps the slowest service busiest.

    Those that are likely to need Semantic Scholar go first. The rest are mixed, so that a run of invented
    references at the end of a list does not come to it late and all at once.
    """
    groups: dict[str, list[Cited]] = {}
    for cited in citations:
        groups.setdefault(title_key(cited.title or "") or " ".join(cited.identifiers), []).append(cited)

    def turn(key: str) -> tuple[bool, bool, int]:
        first = groups[key][0]
        is_hard = not first.identifiers and by_title.needs_semantic_scholar(first)
        return bool(first.identifiers), not is_hard, crc32(key.encode(errors="replace"))

    return [groups[key] for key in sorted(groups, key=turn)]


def _may_be_a_preprint(cited: Cited) -> bool:
    return bool(cited.identifiers) and (cited.genre == "preprint" or any(map(arxiv_id_of, cited.identifiers)))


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
