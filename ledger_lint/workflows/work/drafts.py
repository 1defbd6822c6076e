"""What a new record can start from: its sentence, and passages from the source or from other records."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.registries.found import as_verified
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry, Record
from ledger_lint.manuscript.bibliography.identification import best_identifier
from ledger_lint.manuscript.claims import rewording
from ledger_lint.manuscript.claims.cautions import NEGATION, NUMBER, cautions_between
from ledger_lint.manuscript.claims.drafting import claim_of, short_name
from ledger_lint.sources.quotes.numbers import unquoted_figures
from ledger_lint.sources.search.passages import USUAL_LIMIT, Passage
from ledger_lint.text.messages import listing
from ledger_lint.workflows.sources.browsing import Opened
from ledger_lint.workflows.sources.citations import draft_for
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.record_form import RecordForm
from ledger_lint.workflows.work.tasks import CUT_FROM_THE_PAPER, Task

MOST_RECORDED = 4
STOCK_REASONS = {
    "supports": ("It states this directly.", "Its results show this.", "It gives these figures."),
    "partially_supports": (
        "It backs one part of the claim.",
        "It finds this under narrower conditions.",
        "The claim is worked out from its figures.",
    ),
    "background": ("It introduces the topic.", "It is an example of such work."),
    "method": ("It describes the method that is used.", "It is where the data or the tool is from."),
    "contrasts": ("It finds the opposite.", "It finds no such effect.", "It gives other figures."),
}
"""By relation, the justifications that a person may choose in place of writing one."""
NO_HEADING = "Main text"
"""The locator of a passage in a source that has neither pages nor headings."""


class Recorded(NamedTuple):
    record: Entry
    quote: str


def draft_of(paper: Paper, task: Task, place: range) -> Record:
    """The key, identifier, anchor and claim of a record for the task's work in these sentences."""
    assert task.cited is not None
    citation = paper.coverage.manuscript.citations[task.cited.number]
    draft = {"claim": claim_of(paper.coverage, place), **draft_for(paper.coverage, citation, place)}
    entry = next(iter(paper.coverage.library.entries(citation.key)), None)
    return draft | best_identifier(entry and as_verified(paper.project, entry), citation)


def form_for(paper: Paper, task: Task, place: range, ledger: Path) -> tuple[RecordForm, list[Entry]]:
    """The form for a new record in that ledger, and the other records of these sentences."""
    beside = [one for one in _records_beside(paper, place) if one not in task.records]
    shared = next((one.data for one in beside if paper.home_of(one) == ledger), None)
    return RecordForm(draft_of(paper, task, place), shared), beside


def next_sentence(paper: Paper, place: range) -> range | None:
    """The place with its next sentence, if that cites nothing and so may go on about the same work."""
    sentences, following = paper.coverage.sentences, range(place.stop, place.stop + 1)
    is_prose = place.stop in sentences.paragraph(place.start) and sentences.has_words(place.stop)
    return (
        range(place.start, following.stop)
        if is_prose and not paper.coverage.citations_in(following)
        else None
    )


def recorded_quotes(paper: Paper, task: Task) -> list[Recorded]:
    """Those of the task's work that other sentences rest on, the most like its sentence first."""
    name = paper.coverage.name_of(task.key)
    cut = (one for one in paper.withdrawn if one.text("withdrawn") == CUT_FROM_THE_PAPER)
    of_work = (one for one in (*cut, *paper.live) if paper.coverage.name_of(one.text("key") or "") == name)
    own = {record.text("quote_hash") for record in task.records}
    by_hash = {one.text("quote_hash"): one for one in of_work if one.text("quote_hash") not in own}
    quoted = [Recorded(one, quote) for one in by_hash.values() if (quote := paper.quote_of(one))]
    return sorted(quoted, key=lambda one: -rewording.shared_words(task.sentence, one.quote))[:MOST_RECORDED]


def _records_beside(paper: Paper, place: range) -> Iterator[Entry]:
    """The records of any work that stand for just these sentences, as they now read."""
    links = ((record, paper.coverage.link(record)) for record in paper.live)
    return (record for record, link in links if list(link.places) == [place] and not link.is_changed)


def figures_not_quoted(paper: Paper, records: Sequence[Entry], claim: str, quote: str = "") -> list[str]:
    """The claim's figures that neither this quote nor those of the records hold, if all can be seen."""
    quotes = [paper.quote_of(record) for record in records]
    return unquoted_figures(claim, " ; ".join([*map(str, quotes), quote])) if all(quotes) else []


def cautions_of(paper: Paper, tasks: Sequence[Task]) -> list[str]:
    """Those of one changed sentence. Sentences that were joined are compared with it together."""
    cautions = list(dict.fromkeys(caution for task in tasks for caution in task.cautions))
    moves = [move for task in tasks for move in task.moves]
    olds = list(dict.fromkeys(move.old for move in moves))
    if len(olds) > 1:
        together = cautions_between(" ".join(olds), moves[0].new or "")
        cautions = [one for one in cautions if one in together or one not in (NEGATION, NUMBER)]
    records = [move.record for move in moves]
    if NUMBER in cautions and (missing := figures_not_quoted(paper, records, moves[0].new or "")):
        cautions.append(f"no quote holds {listing(missing)}")
    return cautions


def work_name(paper: Paper, key: str) -> str:
    """As in `Ito et al. (2020), “Grazing and orchids”`, or the key if the bibliography has no more."""
    entry = next(iter(paper.coverage.library.entries(key)), None)
    title = entry and entry.title and f"“{entry.title}”"
    return ", ".join(filter(None, [short_name(entry) or key, title]))


class Offer(NamedTuple):
    passage: Passage
    record: Entry | None = None
    """One that quotes it already."""

    @classmethod
    def of(cls, recorded: Recorded) -> "Offer":
        record, quote = recorded
        return cls(Passage(quote, record.page, "", "", record.text("locator", "section")), record)

    @property
    def placed(self) -> Passage:
        """The passage with a place for its locator, even if the source gives it none."""
        if self.passage.place:
            return self.passage
        if self.record is None:
            return self.passage._replace(section=NO_HEADING)
        return self.passage._replace(page=self.record.page, section=self.record.text("locator", "section"))


def offers_for(source: Opened | None, query: str, recorded: Sequence[Recorded]) -> list[Offer]:
    query = re.sub(r"\[[^\[\]]*\]", " ", query)
    found = source.search(query, USUAL_LIMIT) if source and any(map(str.isalnum, query)) else []
    left = {normal_form(one.quote): one for one in recorded}
    same = [left.pop(normal_form(one.text), None) for one in found]
    offers = [Offer(one, quoted.record if quoted else None) for one, quoted in zip(found, same, strict=True)]
    return [*offers, *map(Offer.of, left.values())]


def way_of_reading(file: Path | None) -> str:
    """The `retrieved_via` of a quote from this file."""
    return "human" if file is None else "pdf" if file.suffix.lower() == ".pdf" else "web"
