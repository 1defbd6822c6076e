"""Whether a passage stands in the section that a locator names. In any doubt the answer is `unknown`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger_lint.memo import computed_once
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.text.outline import Heading, Outline, Row, Title, is_like_a_heading, part_named
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Fit
from ledger_lint.text.folding import bare_letters, fold

_WORD_FOR_SECTION = r"(?i)\A\s*(?:§+|sec(?:tion|t?\.)|chap(?:ter|\.))\s*(?=[0-9])"
_BETWEEN_NAMES = r"[,;:>/(|→›]|\s[-–—]\s"
_END = 24
_LONGEST_ABSTRACT = 3500
_MOST_PAGES = 300
"""Every page has to be laid out."""


def section_fit(source: Source, written: str, letters: str) -> Fit:
    """`letters` are the quote's. A page break or a mark may stand among them, so its ends are sought too."""
    if (outline := _outline_of(source)) is None:
        return "unknown"
    heads, tails = outline.rows_with(letters[:_END]), outline.rows_with(letters[-_END:])
    alike = {*heads, *tails}
    places = outline.rows_with(letters) or alike
    names = dict.fromkeys([written, *re.split(_BETWEEN_NAMES, written)])
    sections = [_section(source, name) for name in names if fold(name)]
    if any(section.holds(at) for section in sections for at in places):
        return "right"
    if not source.is_paged and _is_offered_under(source, written, letters):
        return "right"
    if not (heads and tails) or any(section.may_hold(at) for section in sections for at in alike):
        return "unknown"
    return "wrong" if any(all(map(one.excludes, alike)) for one in sections[:2]) else "unknown"


@computed_once
def _outline_of(source: Source) -> Outline | None:
    try:
        return Outline(source) if len(source.pages) <= _MOST_PAGES else None
    except Unreadable:
        return None


def _is_offered_under(source: Source, written: str, letters: str) -> bool:
    """Whether a search hands the passage out with this section, which `add` then writes."""
    offered = _offered(source).get(written.strip(), "") if fold(written) in source.folded[0].letters else ""
    return letters[:_END] in offered or letters[-_END:] in offered


@computed_once
def _offered(source: Source) -> dict[str, str]:
    from ledger_lint.sources.search.quotable import Parts

    texts: dict[str, list[str]] = {}
    for part in Parts(source):
        texts.setdefault(part.section or "", []).append(part.text)
    return {section: fold("".join(own)) for section, own in texts.items()}


@computed_once
def _section(source: Source, written: str) -> "_Section":
    outline = _outline_of(source)
    assert outline is not None
    return _Section(outline, Title.of(re.sub(_WORD_FOR_SECTION, "", written)))


class _Section:
    """All that may go by a locator's name. Any sign of a start counts, but only a sure end does."""

    def __init__(self, outline: Outline, cited: Title) -> None:
        self._outline, self._cited = outline, cited
        self._named = [one for one in outline.headings if self._is_named(one.title)]
        self._spans = [self._span(one) for one in self._named]
        self._held = [range(one.at, self._first_doubt(one)) for one in self._named]
        self._hinted = [range(at, self._next_part(at)) for at in self._hints()]

    def holds(self, at: int) -> bool:
        return any(at in span for span in self._held)

    def may_hold(self, at: int) -> bool:
        return any(at in span for span in (*self._spans, *self._hinted))

    def excludes(self, at: int) -> bool:
        """For a row that it cannot hold: whether its headings and that row are all read beyond doubt."""
        outline, row = self._outline, self._outline.rows[at]
        is_small = row.line is not None and row.line.size < 0.95 * outline.text_size
        edges = sorted({at, *(edge for span in self._spans for edge in (span.start, span.stop))})
        in_order = pairwise(outline.rows[edge] for edge in edges if edge < len(outline.rows))
        return (
            any(map(self._is_the_one, self._named))
            and not (row.is_apart or is_small)
            and all(_is_read_before(*pair) for pair in in_order)
        )

    def _is_named(self, title: Title) -> bool:
        cited = self._cited
        if cited.number and title.number == cited.number:
            return True
        is_part_of_it = len(cited.name) > 3 and cited.name in title.name
        return bool(cited.parts & title.parts) or is_part_of_it or cited.name == title.name != ""

    def _is_the_one(self, heading: Heading) -> bool:
        cited, title = self._cited, heading.title
        is_alike = cited.parts and title.parts and (cited.name in title.name or title.name in cited.name)
        is_it = (is_alike or cited.name == title.name) if cited.name else cited.number == title.number
        return bool(is_it) and heading in self._outline.sure and not self._is_in_abstract(heading)

    def _is_in_abstract(self, heading: Heading) -> bool:
        last = max(one for one in self._outline.sure if one.style == heading.style)
        return "abstract" not in heading.title.parts and any(
            one.at < heading.at
            and one.style != heading.style
            and self._may_be_within(one, heading if heading.level else last)
            for one in self._outline.headings
            if "abstract" in one.title.parts
        )

    def _may_be_within(self, abstract: Heading, later: Heading) -> bool:
        """An abstract may have headings of its own, named like the paper's."""
        if abstract.level and later.level:
            between = (one for one in self._outline.sure if abstract.at < one.at <= later.at and one.level)
            if len({one.level for one in self._outline.sure if one.title.parts}) > 1:
                return all(one.level > abstract.level for one in between)
        distance = self._outline.starts[later.at] - self._outline.starts[abstract.at]
        return distance < _LONGEST_ABSTRACT and not later.title.number

    def _hints(self) -> Iterator[int]:
        """The rows where the name may be a heading that runs into its text, or that we did not recognise."""
        cited = self._cited
        number = re.escape(".".join(map(str, cited.number))) + r"(?![0-9])\W*[^\W\d]"
        known = {one.at for one in self._named}
        for at, row in enumerate(self._outline.rows):
            openings = [one for one in re.split(r"[.:!?]\s*", row.text) if one and not one[0].islower()]
            words = re.findall(r"\w+", row.text) if is_like_a_heading(row.text) else []
            words += [one.split()[0] for one in openings if one.strip()]
            if at not in known and (
                (cited.number and re.match(number, row.text))
                or (cited.parts and any(part_named(bare_letters(word)) in cited.parts for word in words))
                or (cited.name and any(Title.of(one).name.startswith(cited.name) for one in openings))
            ):
                yield at

    def _next_part(self, at: int) -> int:
        later = (one.at for one in self._outline.sure if one.at > at and one.title.parts)
        return next(later, len(self._outline.rows))

    def _span(self, heading: Heading) -> range:
        ends = (one.at for one in self._outline.sure if one.at > heading.at and self._ends(heading, one))
        return range(heading.at, next(ends, len(self._outline.rows)))

    def _first_doubt(self, heading: Heading) -> int:
        outline = self._outline
        later = (one for one in outline.headings if one.at > heading.at)
        likely = (
            one for one in later if one.title.parts or one.style == heading.style or one in outline.sure
        )
        return next((one.at for one in likely if self._may_end(heading, one)), len(outline.rows))

    def _may_end(self, heading: Heading, later: Heading) -> bool:
        own, other = heading.title, later.title
        if own.number and other.number:
            return other.number[: len(own.number)] != own.number
        if heading.level and later.level:
            return later.level <= heading.level
        return bool(other.parts - own.parts) or (later.style == heading.style and not other.parts)

    def _ends(self, heading: Heading, later: Heading) -> bool:
        own, other = heading.title, later.title
        if not self._may_end(heading, later):
            return False
        if "abstract" in own.parts:
            return bool(later.level or other.parts) and not self._may_be_within(heading, later)
        if own.number and other.number:
            return other.number > own.number
        # A section may close with a summary, and the discussion with conclusions.
        others = other.parts - {"abstract", "conclusion" if "discussion" in own.parts else ""}
        if heading.level and later.level:
            # Converters often give a subsection the level of its section.
            is_peer = bool(others) if own.parts else not _is_flattened(self._outline.sure)
            return later.level < heading.level or is_peer
        return bool(own.parts and others) and later.style == heading.style


def _is_flattened(headings: Sequence[Heading]) -> bool:
    """Whether some heading has no text before the next of its level, which is then its subheading."""
    return any(one.level == after.level and one.at + 1 == after.at for one, after in pairwise(headings))


def _is_read_before(row: Row, later: Row) -> bool:
    """A PDF may store the parts of a page in any order."""
    if row.page != later.page or row.line is None or later.line is None:
        return True
    is_in_one_column = min(row.line.right, later.line.right) > max(row.line.left, later.line.left)
    return row.line.baseline > later.line.baseline if is_in_one_column else row.line.left < later.line.left
