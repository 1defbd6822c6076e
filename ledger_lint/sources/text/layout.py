"""Pages as blocks of lines, and the places where a sentence may go on in another block."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ledger_lint.sources.model import LINE_END_HYPHEN, LOWERED, RAISED, WALL, Line, Sheet, plain
from ledger_lint.text.folding import Folded, fold
from ledger_lint.text.sentence_ends import has_final_stop
from ledger_lint.text.words import HANGUL, UNSPACED, any_of

_FLOATS = """
    fig figure figura tab table tabla tabelle tableau abb abbildung box scheme chart algorithm listing exhibit
""".split()
_CAPTION = re.compile(
    rf"""
    (?:supplementary[ ]|extended[ ]data[ ])? {any_of(_FLOATS)} \.?[ ]?
    [A-Z]? [0-9IVX]+ (?:\.[0-9]+)? [a-z]?  # S2, IV, 3.1 or 4b
    (?: \s*[.:|—–]                         # Table 1: Plots
      | \s*$                               # Table 1
      | \s+(?-i:[A-Z])                     # Table 1 Plots, but not "Table 1 shows"
      | \s+\(?cont                         # Table 1 (continued)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_FOOTNOTE = re.compile(rf"{RAISED}|[*†‡§]|[0-9]{{1,3}}\.? ?[A-ZÀ-Þ]|(?:Notes?|Source)[.:]")
_LABEL = re.compile(r"(?:[^\w\s]|\[[^\]]+\]|\(?(?:[0-9.]+|[a-z]|[ivx]+)[.)]|[0-9]{1,4})\s")
"""Of an item in a list, or the number of a line."""
_LAST_MARK = re.compile(rf"{RAISED}[^{LOWERED}]*{LOWERED}\s*\Z")
_PHRASE = re.compile(rf"[^\W\d_]{{2}}\S* .*?\S \S*[^\W\d_]{{2}}|[{UNSPACED}{HANGUL}]{{6}}")
_MOST_BLOCKS_BETWEEN = 400
"""On later pages, only those count that may be text, so that a sentence is followed past long tables."""


class Block(NamedTuple):
    page: int
    lines: list[Line]
    is_furniture: bool = False
    """A running head or foot, a page number or a line number."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines).replace(f"{LINE_END_HYPHEN}\n", LINE_END_HYPHEN)

    @property
    def size(self) -> float:
        return self.lines[len(self.lines) // 2].size

    @property
    def width(self) -> float:
        return max(line.right for line in self.lines) - min(line.left for line in self.lines)

    @property
    def is_cells(self) -> bool:
        """A column of a table, or labels: no line has enough words to be part of a sentence."""
        return not any(_PHRASE.search(line.text) for line in self.lines)

    @property
    def is_table(self) -> bool:
        return len(self.lines) > 2 and self.is_cells

    def is_row(self, at: int) -> bool:
        """Whether its gap is in line with that of a line nearby, and follows no mere number or bullet."""
        line = self.lines[at]
        if not line.tab or _LABEL.match(plain(line.text)):
            return False
        near = (*self.lines[max(at - 3, 0) : at], *self.lines[at + 1 : at + 4])
        return any(other.tab and abs(other.tab - line.tab) < 1 for other in near)

    @property
    def is_caption(self) -> bool:
        return bool(_CAPTION.match(plain(self.lines[0].text)))


class Jump(NamedTuple):
    to: int
    is_certain: bool


class _Gap:
    """What lies between a block and a later one that may continue its text."""

    def __init__(self, last: Block, ends_sentence: bool, body_size: float) -> None:
        self._last, self._ends_sentence = last, ends_sentence
        self._text_sizes = [last.size, body_size] if ends_sentence else [last.size]
        self._may_hold_text = False
        self._starts_in_column = False
        self._notes_page: int | None = None
        self._float_page: int | None = None

    def surely_ends_at(self, block: Block) -> bool:
        """Whether the block is set like the last, and nothing before it can be the rest of the text."""
        if self._may_hold_text or block.is_table or not _is_alike(block.size, self._last.size):
            return False
        return self._is_after_break(block) or not self._starts_in_column

    def may_end_at(self, block: Block, has_geometry: bool) -> bool:
        is_placed_well = self._is_after_break(block) or not has_geometry
        return is_placed_well and (not self._ends_sentence or block.lines[0].text[:1].islower())

    def take_in(self, block: Block, page_has_caption: bool) -> None:
        if block.is_furniture:
            return
        is_below = _is_below(self._last, block)
        self._starts_in_column |= is_below
        if block.is_caption:
            self._float_page = block.page
        elif is_below and not self._ends_sentence and _FOOTNOTE.match(block.lines[0].text):
            self._notes_page = block.page
        elif any(_is_alike(block.size, size) for size in self._text_sizes):
            is_note = is_below and self._notes_page == block.page
            is_in_float = page_has_caption and not is_prose(block, self._last)
            self._may_hold_text |= not (is_note or is_in_float)

    def _is_after_break(self, block: Block) -> bool:
        """Whether a column ends before the block, or a captioned float interrupts it."""
        return not _is_below(self._last, block) or self._float_page == self._last.page


class PageRun:
    """The text of a few pages in a row."""

    def __init__(self, blocks: Sequence[Block], has_geometry: bool) -> None:
        self._has_geometry = has_geometry
        self.blocks = [block for block in blocks if fold(block.text)]
        sizes: Counter[float] = Counter()
        for block in self.blocks:
            sizes[block.size] += len(block.text)
        self._body_size = max(sizes, key=sizes.__getitem__, default=0)

    @cached_property
    def _texts(self) -> list[str]:
        return [block.text + WALL if block.is_table else block.text for block in self.blocks]

    @cached_property
    def folded(self) -> Folded:
        return Folded("\n".join(self._texts), keep=WALL)

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(len(Folded(text, keep=WALL).letters) for text in self._texts)]

    @cached_property
    def _ending_at(self) -> dict[int, int]:
        return {end: index for index, end in enumerate(self.starts[1:])}

    def jumps_from(self, letter: int) -> list[Jump]:
        """Where the text may go on, if a block ends just before this letter."""
        if (index := self._ending_at.get(letter)) is None:
            return []
        return [Jump(self.starts[to], is_certain) for to, is_certain in self.sequels(index)]

    def sequels(self, index: int) -> Iterator[tuple[int, bool]]:
        """The blocks that may continue one, and whether all that lies between is surely not its text."""
        last = self.blocks[index]
        if last.is_cells and (len(last.lines) > 1 or not last.text[:1].isalpha()):
            return
        ends_sentence = ends_a_sentence(last.lines[-1].text)
        gap = _Gap(last, ends_sentence, self._body_size)
        for at in self._following(index):
            block = self.blocks[at]
            if self._has_geometry and _is_read_before(block, last):
                if not ends_sentence:
                    yield at, False
                continue
            if gap.surely_ends_at(block):
                yield at, True
            elif gap.may_end_at(block, self._has_geometry):
                yield at, False
            gap.take_in(block, self._has_caption(block.page))
        if not ends_sentence:
            yield from ((at, False) for at in self._stored_too_early(index))

    def _stored_too_early(self, index: int) -> Iterator[int]:
        """The blocks of its page that the file holds before this one, but that may be read after it."""
        last = self.blocks[index]
        for at, block in enumerate(self.blocks[:index]):
            if block.page == last.page and not (self._has_geometry and _is_below(block, last)):
                yield at

    def _following(self, index: int) -> Iterator[int]:
        size, left = self.blocks[index].size, _MOST_BLOCKS_BETWEEN
        for at in range(index + 1, len(self.blocks)):
            block = self.blocks[at]
            if block.page == self.blocks[index].page or (_is_alike(block.size, size) and not block.is_cells):
                left -= 1
            if not left:
                return
            yield at

    def _has_caption(self, page: int) -> bool:
        return self._has_geometry and page in self._pages_with_captions

    @cached_property
    def _pages_with_captions(self) -> set[int]:
        return {block.page for block in self.blocks if block.is_caption}


def ends_a_sentence(text: str) -> bool:
    """Whether a line ends in a stop, which a footnote's mark may follow."""
    return has_final_stop(_LAST_MARK.sub("", text))


def _is_alike(size: float, other: float) -> bool:
    return abs(size - other) <= 0.025 * abs(other)


def _overlap(line: Line, other: Line) -> float:
    return min(line.right, other.right) - max(line.left, other.left)


def _is_below(upper: Block, lower: Block) -> bool:
    """Whether the second lies further down in the same column."""
    top = lower.lines[0]
    is_lower = upper.page == lower.page and top.baseline < upper.lines[-1].baseline
    return is_lower and any(_overlap(line, top) > 0 for line in upper.lines[-3:])


def _is_read_before(block: Block, last: Block) -> bool:
    """Whether it lies higher up on the page, in the same column or an earlier one."""
    line, end = block.lines[-1], last.lines[-1]
    is_upright = block.size > 0 and last.size > 0
    left = min(one.left for one in block.lines)
    return (
        is_upright
        and block.page == last.page
        and line.baseline > last.lines[0].baseline
        and left < end.left + 2 * last.size
    )


def is_prose(block: Block, beside: Block) -> bool:
    """Whether a block is running text, and not the cells of a table or the labels of a figure."""
    words = plain(block.text).split()
    lower_case = sum(word[0].islower() for word in words)
    if len(block.lines) == 1:
        return lower_case > 0.6 * len(words) and (len(words) > 5 or ends_a_sentence(block.text))
    return lower_case > 0.5 * len(words) and block.width > 0.7 * beside.width


def blocks_of(page: int, sheet: Sheet, recurrence: Callable[[str], float]) -> list[Block]:
    """A page's lines in blocks. `recurrence` gives the share of pages with a line, whatever its numbers."""
    margins = _Margins(sheet)
    # These are taken out first, since they may sit as close to the text as its own lines do.
    outer = (line for line in sheet.lines if margins.hold(line, 3) and not _opens_a_note(line))
    heads = [line for line in outer if recurrence(line.text) >= 0.4]
    lines = [line for line in sheet.lines if line not in heads]
    leading = _leading(lines)
    groups: list[list[Line]] = []
    for line in lines:
        above = (group for group in reversed(groups[-12:]) if _runs_on(group[-1], line, leading))
        if group := next(above, None):
            group.append(line)
        else:
            groups.append([line])
    blocks = [Block(page, group, _is_furniture(group, margins, recurrence)) for group in groups]
    return blocks + [Block(page, [line], True) for line in heads]


class _Margins:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._rows = sorted({round(line.baseline / 4) for line in sheet.lines if line.size > 0})
        text = [line for line in sheet.lines if line.size > 0 and not plain(line.text).isdigit()]
        self._left = min((line.left for line in text), default=0)
        self._right = max((line.right for line in text), default=0)
        self.is_upright = 2 * len(text) > sum(line.size < 0 for line in sheet.lines)

    def hold(self, line: Line, rows: int) -> bool:
        """Whether a line is among the first or last rows, and near the paper's edge."""
        sheet, row = self._sheet, round(line.baseline / 4)
        margin = 0.2 * (sheet.top - sheet.bottom)
        is_outer = row in self._rows[:rows] or row in self._rows[-rows:]
        return is_outer and not sheet.bottom + margin < line.baseline < sheet.top - margin

    def is_beside_text(self, line: Line) -> bool:
        return line.right < self._left or line.left > self._right


def _opens_a_note(line: Line) -> bool:
    """A short footnote such as "Ibid., 20." stands where a running foot does, and recurs like one."""
    return re.match(rf"{RAISED}[0-9]+ ?{LOWERED}.*[^\W\d]", line.text) is not None


def _is_furniture(group: list[Line], margins: _Margins, recurrence: Callable[[str], float]) -> bool:
    if group[0].size < 0:
        return margins.is_upright
    if all(plain(line.text).isdigit() and margins.is_beside_text(line) for line in group):
        return True
    if _opens_a_note(group[0]):
        return False
    if len(group) <= 2 and all(margins.hold(line, 3) and recurrence(line.text) for line in group):
        return True
    is_numbered = re.search(r"(?i)^\W*(?:\d+\b|[ivxl]+\W*$)|\d\s*$", plain(group[0].text))
    return len(group) == 1 and margins.hold(group[0], 1) and bool(is_numbered)


def _leading(lines: list[Line]) -> Mapping[float, float]:
    """The usual distance between lines of each size."""
    steps = Counter(
        (line.size, round(line.baseline - below.baseline))
        for distance in (1, 2)
        for line, below in zip(lines, lines[distance:], strict=False)
        if line.size == below.size and 0.8 < (line.baseline - below.baseline) / (line.size or 1) < 2.6
    )
    usual: dict[float, float] = {}
    for (size, step), number in sorted(steps.items(), reverse=True):
        if number >= 3 and number * 3 >= max(count for (one, _), count in steps.items() if one == size):
            usual[size] = step
    return usual


def _runs_on(above: Line, line: Line, leading: Mapping[float, float]) -> bool:
    step = above.baseline - line.baseline
    reach = 1.2 * leading.get(line.size, 1.25 * line.size)
    return _is_alike(above.size, line.size) and 0.5 * line.size < step <= reach and _overlap(above, line) > 0


def sheet_of_text(page: str) -> Sheet:
    """A page of a text file, as if every line were set in one type."""
    rows = page.strip("\n").split("\n")
    lines = [
        Line(row.strip(), 0, len(row), -12 * at, 10, _tab_in(row))
        for at, row in enumerate(rows)
        if row.strip()
    ]
    return Sheet(lines, -12 * len(rows) + 12, 0)


def _tab_in(row: str) -> int:
    """A cell that follows a tabulator stands in its column, however long the cell before is."""
    gap = re.search(r"\S(\t|   )\s*+(?=\S)", row)
    return 0 if not gap else 1 if gap[1] == "\t" else gap.end()
