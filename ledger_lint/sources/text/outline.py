"""A source's text in rows, and the rows that are headings. Markup says which; elsewhere their form does."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, zip_longest
from typing import NamedTuple

from ledger_lint.sources.model import Line, plain
from ledger_lint.sources.text.layout import ends_a_sentence
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import bare_letters, fold
from ledger_lint.text.html.elements import Sight
from ledger_lint.text.html.parser import Element, tokens

PARTS = {
    "abstract": "abstract|summary|resum(?:e|en|o)",
    "introduction": "introdu[a-z]{3,5}|background|einleitung",
    "methods": "meth?od[a-z]{0,7}|materia(?:ls?|is|les)|experimental(?:section|procedures)?",
    "results": "result[a-z]{0,4}|findings|ergebnisse",
    "discussion": "dis[ck]us[a-z]{3,5}",
    "conclusion": "conclus[a-z]{3,5}",
    "acknowledgements": "acknowledge?ments?",
    "references": "referenc[a-z]{2,3}",
}
"""The parts that most papers have, each with its names in bare letters."""
_NUMBERED = re.compile(
    r"""(?: (?P<number> [0-9]{1,2} (?:\.[0-9]{1,2})* ) (?: [\s.|:)]+ | \Z )  # 3.2
          | (?:[IVX]{1,4}|[A-Z]) [.)] \s+                                    # IV. or B)
        )? (?P<name>.*)""",
    re.VERBOSE | re.DOTALL,
)
_AND = r"(?i)\s(?:and|und|et|e|y)\s|[&/,]"
_SECTIONS = frozenset(("sec", "abstract", "app", "ack", "ref-list"))
_SET_APART = frozenset(
    "aside nav figure table fig table-wrap boxed-text fn note footnote blockquote details dialog".split()
)
_MOST_WORDS, _MOST_WORDS_OF_A_PART = 14, 6


class Row(NamedTuple):
    text: str
    level: int = 0
    """Of a heading that markup declares, from 1."""
    is_apart: bool = False
    """Part of a table, caption, note or box, which need not stand in the section that it belongs to."""
    page: int = 0
    line: Line | None = None


class Title(NamedTuple):
    """What a heading says, or a locator."""

    number: tuple[int, ...]
    name: str
    """In bare letters."""
    parts: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "Title":
        found = _NUMBERED.fullmatch(text.strip())
        assert found is not None
        number, name = tuple(map(int, re.findall("[0-9]+", found["number"] or ""))), found["name"]
        is_short = sum(len(word) > 1 for word in name.split()) <= _MOST_WORDS_OF_A_PART
        names = map(bare_letters, re.split(_AND, name) if is_short else ())
        return cls(number, bare_letters(name), frozenset(filter(None, map(part_named, names))))


class Heading(NamedTuple):
    at: int
    """The number of its row."""
    title: Title
    level: int
    style: tuple[object, ...]
    """Equal for headings that are set alike."""


class Outline:
    def __init__(self, source: Source) -> None:
        self.rows = list(_laid_out(source) if source.has_lines else _marked_up(markup_of(source)))
        folded = [fold(row.text) for row in self.rows]
        self.letters = "".join(folded)
        self.starts = [0, *accumulate(map(len, folded))]
        sizes: Counter[float] = Counter()
        for row in self.rows:
            sizes[row.line.size if row.line else 0] += len(row.text)
        self.text_size = max(sizes, key=sizes.__getitem__, default=0)
        found = (_heading(at, row, self.text_size) for at, row in enumerate(self.rows))
        self.headings = list(filter(None, found))
        """With every row that only looks like one."""
        self.sure = _sure(self.headings)

    def rows_with(self, letters: str) -> list[int]:
        """The rows in which these letters start."""
        return [bisect_right(self.starts, one.start()) - 1 for one in re.finditer(letters, self.letters)]


def part_named(name: str) -> str | None:
    return next((part for part, names in PARTS.items() if re.fullmatch(names, name)), None)


def markup_of(source: Source) -> str:
    if source.markup or source.has_lines:
        return source.markup
    from markdown_it import MarkdownIt

    return str(MarkdownIt("commonmark").enable("table").render(source.pages[-1]))


def is_like_a_heading(text: str) -> bool:
    first = next(filter(str.isalpha, text), "a")
    return not first.islower() and len(text.split()) <= _MOST_WORDS and not ends_a_sentence(text)


def _laid_out(source: Source) -> Iterator[Row]:
    source.lay_out(range(len(source.pages)))
    for block in source.flow(range(len(source.pages))).blocks:
        for line in block.lines:
            text = plain(line.text).strip()
            # A numbered heading at the top of a page looks like a running head with its page's number.
            if not (block.is_furniture and (source.recurrence(text) or not is_like_a_heading(text))):
                yield Row(text, 0, block.is_caption, block.page, line)


def _marked_up(markup: str) -> Iterator[Row]:
    for (_, level, is_apart), pieces in groupby(_pieces(markup), key=lambda piece: piece[0]):
        if text := " ".join("".join(text for _, text in pieces).split()):
            yield Row(text, level, is_apart)


def _pieces(markup: str) -> Iterator[tuple[tuple[int, int, bool], str]]:
    """Each piece of text, after the number of its row, its level, and whether it is set apart."""
    row, opened = 0, [_Within()]
    for token in tokens(markup):
        element, within = token.element, opened[-1]
        if token.kind == "start":
            opened.append(within.enter(element))
        elif token.kind == "end":
            opened.pop()
        elif token.kind == "text" and element.sight <= Sight.FOLDED:
            yield (row, within.level, within.is_apart), token.text
        if token.kind == "start" and element.tag == "abstract":
            yield (row := row + 1, opened[-1].depth, False), "Abstract"
        is_inside_a_heading = within.level and opened[-1].level
        if token.kind in ("start", "end") and not (element.is_inline or is_inside_a_heading):
            row += 1


class _Within(NamedTuple):
    tag: str = ""
    depth: int = 0
    level: int = 0
    is_apart: bool = False

    def enter(self, element: Element) -> "_Within":
        tag, level = element.tag, self.level
        is_apart = self.is_apart or tag in _SET_APART
        if re.fullmatch("h[1-6]", tag):
            level = int(tag[1])
        elif (tag == "title" and self.tag in _SECTIONS) or (tag, self.tag) == ("head", "div"):
            level = self.depth
        depth = self.depth + (tag in _SECTIONS or tag == "div")
        return _Within(tag, depth, 0 if is_apart else level, is_apart)


def _heading(at: int, row: Row, text_size: float) -> Heading | None:
    if row.level:
        return Heading(at, Title.of(row.text), row.level, (row.level,))
    if row.is_apart or not is_like_a_heading(row.text):
        return None
    title, size = Title.of(row.text), row.line.size if row.line else 0
    is_in_capitals = sum(map(str.isupper, row.text)) > max(4, 0.8 * len(title.name))
    stands_out = title.parts or title.number or is_in_capitals or size > 1.05 * text_size
    return Heading(at, title, 0, (round(size), len(title.number), is_in_capitals)) if stands_out else None


def _sure(headings: Sequence[Heading]) -> list[Heading]:
    """Those that markup declares, and those that make a series with others which are set alike."""
    sure = {one for one in headings if one.level}
    by_style: dict[object, list[Heading]] = {}
    for one in (one for one in headings if not one.level):
        by_style.setdefault(one.style, []).append(one)
    for alike in by_style.values():
        # A table's cell or an entry of the contents may look like a heading, but then two rows say the same.
        names = Counter(one.title.name for one in alike)
        parts = [one for one in alike if one.title.parts and names[one.title.name] == 1]
        sure.update(parts if len(parts) > 1 else ())
        if any(one.title.parts for one in alike) and _counts_up(alike, ()):
            sure.update(alike)
    top = sorted(one for one in sure if len(one.title.number) == 1 and not one.level)
    for one, after in zip_longest(top, top[1:]):
        below = (own for own in headings if one.at < own.at and not (after and after.at < own.at))
        own = [own for own in below if own.title.number[1:] and own.title.number[0] == one.title.number[0]]
        sure.update(own if _counts_up(own, one.title.number) else ())
    return sorted(sure)


def _counts_up(headings: Sequence[Heading], start: tuple[int, ...]) -> bool:
    """A numbered list among them would start again."""
    numbers = [start, *(one.title.number for one in headings)]
    return len(headings) > 1 and all(one < after for one, after in pairwise(numbers))
