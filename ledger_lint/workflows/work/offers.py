"""The passages that a person is offered for a claim: from the source, and from its work's other records."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry
from ledger_lint.sources.search.passages import USUAL_LIMIT, Passage
from ledger_lint.workflows.sources.browsing import Opened
from ledger_lint.workflows.work.drafts import Recorded

NO_HEADING = "Main text"
"""The locator of a passage in a source that has neither pages nor headings."""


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
