"""Whether the page or PDF at an address that somebody named is the cited work.

Many pages mention a work, so its title or DOI counts only where the page gives them as its own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ledger_lint.identifiers import find_doi, is_preprint_doi
from ledger_lint.sources.library.downloaded import why_no_text
from ledger_lint.sources.library.first_page import SHORTEST_TELLING_TITLE, FirstPage, may_have_a_label
from ledger_lint.sources.library.identity import identify, is_headed_by
from ledger_lint.sources.model import CitedWork, plain
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import fold
from ledger_lint.text.html.parser import Element, tokens

_TITLE_TAGS = ("title", "h1", "article-title")
_TITLE_NAMES = ("citation_title", "dc.title", "og:title")
_DOI_NAMES = ("citation_doi", "dc.identifier", "prism.doi")
_BETWEEN_PARTS = r"(\s[-–—|·•»]+\s|[:?|]\s)"
"""As between a page's title and the name of its site, or a title and its subtitle."""
_MOST_PARTS, _MOST_HEADINGS, _LONGEST_HEADING = 8, 2, 500
_TOP_LINES = 6
_FEWEST_LETTERS = 30


class Judged(NamedTuple):
    fault: str | None = None
    """What was sent instead of the work, in a few words."""
    is_sure: bool = False
    """It is the very text that is cited, so a quote that it lacks is wrong."""


_OTHER = Judged("a page or paper that does not bear the cited work's title or DOI as its own")


def judge(source: Source, markup: str | None, work: CitedWork, is_cited_address: bool) -> Judged:
    """`markup` is the HTML or XML that `source` was read from, if any."""
    if fault := why_no_text(source):
        return Judged(fault)
    if source.is_pdf:
        return _judge_pdf(source, work, is_cited_address)
    titles, dois = _declared(markup) if markup else ([], [])
    titles = titles or _top_lines(source)
    if len(source.folded[0].letters) < len(fold(work.title or "")) + _FEWEST_LETTERS:
        return Judged("a page with next to no text, which may need a browser")
    if work.doi and work.doi in dois:
        return Judged()
    if work.doi and not all(map(is_preprint_doi, dois)):
        return _OTHER
    # The page of a work with a DOI may hold only its abstract.
    is_whole = is_cited_address and not work.doi
    if any(_is_the_title(one, work.title or "") for one in titles):
        return Judged(is_sure=is_whole)
    return _by_address(" ".join(titles), work, is_cited_address)


def _judge_pdf(source: Source, work: CitedWork, is_cited_address: bool) -> Judged:
    identity = identify(source, work)
    if identity.is_other_work or identity.is_by_others:
        return _OTHER
    if identity.companion:
        return Judged(f"{identity.companion}, and not the work itself")
    is_headed = FirstPage(source.sheet(0), work.title or "").has_heading
    # A heading is found even if a word differs, as it may in a sister paper's.
    is_exact = fold(_main_part(work.title or "")) in source.folded[0].letters
    is_headed &= is_exact or identity.has_identifier
    if is_headed or any(is_headed_by(page, work) for page in source.folded[1:3]):
        return Judged(is_sure=identity.is_the_text or is_cited_address)
    if identity.has_identifier and (identity.has_title or not work.title):
        return Judged()
    return _by_address(" ".join(_top_lines(source)), work, is_cited_address)


def _by_address(heading: str, work: CitedWork, is_cited_address: bool) -> Judged:
    """A bibliography often words a web page's title freely, but an address may also pass to another page."""
    if not (work.title or work.url or work.doi):
        return Judged("something that cannot be checked: the bibliography gives no title, DOI or address")
    words = [word for word in map(fold, (work.title or "").split()) if len(word) > 3] or [
        fold(work.title or "")
    ]
    shared = sum(word in fold(heading) for word in words)
    return Judged() if is_cited_address and 2 * shared >= len(words) else _OTHER


def _top_lines(source: Source) -> list[str]:
    """The first lines, each alone and with the next, since a title may run over two."""
    lines = [line for line in plain(source.pages[0][:2000]).splitlines() if line.strip()][:_TOP_LINES]
    return [*lines, *map(" ".join, pairwise(lines))]


def _declared(markup: str) -> tuple[list[str], list[str]]:
    """The titles and the DOIs that a page gives as its own."""
    titles: list[str] = []
    dois: list[str] = []
    headings: defaultdict[Element, str] = defaultdict(str)
    inside: Element | None = None
    for token in tokens(markup):
        element = token.element
        if token.kind == "start" and element.tag == "meta":
            name = (element.attributes.get("name") or element.attributes.get("property") or "").lower()
            content = element.attributes.get("content", "")
            if name in _TITLE_NAMES:
                titles.append(content)
            elif name in _DOI_NAMES and (doi := find_doi(content)):
                dois.append(doi.lower())
        elif token.kind == "start" and element.tag in _TITLE_TAGS and not inside:
            is_early = sum(one.tag == element.tag for one in headings) < _MOST_HEADINGS
            # Later titles in an article's XML are those of its references.
            is_own = element.tag == "h1" or all(one.tag != element.tag for one in headings)
            inside = element if is_early and is_own else None
        elif token.kind == "end" and element is inside:
            inside = None
        elif token.kind == "text" and inside:
            headings[inside] = (headings[inside] + token.text)[:_LONGEST_HEADING]
    return [*titles[:_MOST_HEADINGS], *headings.values()], dois


def _is_the_title(heading: str, title: str) -> bool:
    """Give or take a site's name or a subtitle. "Comment on: TITLE" is another work."""
    heading = " ".join(heading[:_LONGEST_HEADING].split())
    if not fold(title) or (may_have_a_label(heading) and not may_have_a_label(title)):
        return False
    # Parts of a series share a main title, and differ in their subtitles.
    wanted = {fold(title), fold(title if ":" in heading else _main_part(title))}
    return not wanted.isdisjoint(_runs(heading))


def _main_part(title: str) -> str:
    main = re.split(_BETWEEN_PARTS, title)[0]
    return main if len(fold(main)) >= SHORTEST_TELLING_TITLE else title


def _runs(heading: str) -> Iterator[str]:
    """The letters of each run of the heading's parts."""
    parts = [fold(part) for part in re.split(_BETWEEN_PARTS, heading)[::2][:_MOST_PARTS]]
    for start in range(len(parts)):
        yield from ("".join(parts[start:end]) for end in range(start + 1, len(parts) + 1))
