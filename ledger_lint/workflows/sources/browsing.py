"""`source list`, `source search` and `source read`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files, progress
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import page_value
from ledger_lint.project.options import Options
from ledger_lint.project.source_files import SourceFile
from ledger_lint.sources.library.index import how_to_settle
from ledger_lint.sources.model import CitedWork, Highlight, Unreadable
from ledger_lint.sources.search.pages import Page
from ledger_lint.sources.search.passages import Passage, SourceText
from ledger_lint.sources.verdict import OTHER_WORK
from ledger_lint.text.messages import did_you_mean
from ledger_lint.workflows.sources.cited_works import CitedWorks


class Listed(NamedTuple):
    key: str
    source: SourceFile | None
    why_none: str | None

    def to_json(self, root: Path) -> dict[str, Any]:
        if (source := self.source) is None:
            return {"key": self.key, "file": None, "why_none": self.why_none}
        name = files.name_within(source.file, root)
        advice = f" {how_to_settle(self.key, source.file)}" if source.is_weak_match else ""
        note = {"note": f"It {source.doubt}.{advice}"} if source.doubt else {}
        origin = {"origin": source.origin.to_json()} if source.origin else {}
        return {"key": self.key, "file": name, "matched_by": source.how, **note, **origin}


class Opened(NamedTuple):
    source: SourceFile
    text: SourceText
    highlights: Sequence[Highlight]

    @property
    def cautions(self) -> list[str]:
        source = self.source
        return [f"{source.file.name} {source.doubt}."] if source.draft else []

    def search(self, query: str, limit: int) -> list[Passage]:
        if not any(map(str.isalnum, query)):
            raise Refused("Give some words to search for, such as the sentence that cites the work.")
        try:
            return self.text.search(query, limit, self.highlights)
        except Unreadable as cause:
            raise Refused(f"{self.source.file.name} {cause}.") from None


def list_sources(works: CitedWorks, keys: Sequence[str] | None = None) -> list[Listed]:
    """The best file, or why there is none, for these keys or for every cited work."""
    listed = []
    with works.finder() as finder:
        wanted = works.cited() if keys is None else list(map(works.wanted, keys))
        finder.read_ahead(dict.fromkeys(wanted, ()))
        for work in progress.each(wanted, "Finding source"):
            source = next(iter(finder.files_of(work)), None)
            if source and source.is_other_work:
                listed.append(Listed(work.key, None, f"{source.file.name} {OTHER_WORK}"))
            else:
                listed.append(Listed(work.key, source, None if source else finder.why_none(work)))
    return listed


def works_for(path: Path, key: str, options: Options) -> CitedWorks:
    """The cited works at `path`. With no ledger, the manuscript is sought only if no file has the key."""
    works = CitedWorks(path, options, may_guess=False)
    with works.finder() as finder:
        return works if works.ledgers or finder.by_name(CitedWork(key)) else CitedWorks(path, options)


def open_source(works: CitedWorks, key: str) -> Opened:
    """The first of the work's files that can be read."""
    reasons = []
    with works.finder() as finder:
        for source in finder.files_of(works.wanted(key)):
            try:
                if source.is_other_work:
                    raise Unreadable(OTHER_WORK)
                text = SourceText(source.file)
                return Opened(source, text, finder.highlights(source))
            except Unreadable as cause:
                reasons.append(f"{source.file.name} {cause}")
        why = "; ".join(reasons) or finder.why_none(works.wanted(key))
    advice = (
        "" if reasons else " `ledger-lint source fetch` (`fetch_sources` over MCP) looks for an open copy."
    )
    if not (reasons or works.knows(key)):
        advice = did_you_mean(key, (one.key for one in works.cited()))
    raise Refused(f"`{key}` cannot be read: {why}.{advice}")


def passage_to_json(passage: Passage) -> dict[str, Any]:
    fields = {
        "text": passage.text,
        "page": passage.page and page_value(passage.page),
        "before": passage.before,
        "after": passage.after,
    }
    extras = {"section": passage.section, "highlighted": passage.is_highlighted}
    return fields | {name: value for name, value in extras.items() if value}


def page_to_json(page: Page) -> dict[str, Any]:
    """Its text and printed number. The number is null for a part of a source without pages."""
    return {"page": page_value(page.name) if page.is_printed else None, "text": page.text}


def pages_named(pages: Sequence[Page], written: str) -> list[int]:
    """The indexes of the parts of the page with this printed number, or else with this place in the file."""
    names = list(dict.fromkeys(page.name for page in pages))
    name = next((one for one in names if one.lower() == written.strip().lower()), None)
    if name is None and written.isdecimal() and 0 < int(written[:9]) <= len(names) and "1" not in names:
        name = names[int(written) - 1]
    if name is None:
        known = f"run from {names[0]} to {names[-1]}" if names else "are empty"
        raise Refused(f"The source has no text on page {written[:20]}. Its pages {known}.")
    return [at for at, page in enumerate(pages) if page.name == name]
