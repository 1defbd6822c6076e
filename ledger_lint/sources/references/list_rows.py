"""A PDF's lines in reading order, each with the number that a list has printed beside it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from ledger_lint.sources.model import Line, Sheet, plain
from ledger_lint.sources.text.layout import Block, blocks_of
from ledger_lint.sources.text.source import Source

_LABEL = r"""(?x:
      \[ [0-9]{1,4} \]                                  # [12]
    | \[ [^\W\d_][\w+ ]{0,9} [0-9]{2}[a-z]? \]          # [Oka17b]
    | \( [0-9]{1,3} \)                                  # (12)
    | [0-9]{1,3} [.)] (?![0-9])                         # 12.
    | [0-9]{1,3} (?![\w.,:;(–-])                        # 12 Okafor
    | [0-9]{1,3} (?=[A-Z][a-z.])                        # 12Okafor
)"""
_OPENING_LABEL = re.compile(rf"({_LABEL}) ?(?=\S)")


class ListRow(NamedTuple):
    page: int
    line: Line
    block: int
    """Its place among the blocks of the page."""
    is_aside: bool
    """Part of a running head, a caption or a table."""
    label: str = ""
    """A number that stands apart, to its left."""

    @property
    def text(self) -> str:
        return plain(self.line.text).strip()

    @property
    def marker(self) -> str:
        """What would be its number if it opened an entry."""
        return self.label or (found[1] if (found := _OPENING_LABEL.match(self.text)) else "")

    def is_under(self, above: "ListRow") -> bool:
        """Whether it lies further down in the same column."""
        line, upper = self.line, above.line
        is_near = line.left < upper.right + 4 * line.size and upper.left < line.right + 4 * line.size
        return self.page == above.page and line.baseline < upper.baseline and is_near


def rows_of(source: Source) -> list[ListRow]:
    source.lay_out(range(len(source.pages)))
    return [row for page in range(len(source.pages)) for row in _on_page(source, page)]


def _on_page(source: Source, page: int) -> list[ListRow]:
    sheet = source.sheet(page)
    if numbers := _line_numbers(sheet.lines):
        sheet = sheet._replace(lines=[line for line in sheet.lines if line not in numbers])
    own = [line for line in sheet.lines if source.recurrence(line.text) == 0]
    evenly_spaced = _double_spaced(sheet.lines)

    def recurrence(text: str) -> float:
        """As `Source.recurrence`, but 0 for a line such as "pages 3-9, 2021." that adjoins its entry."""
        lines = (line for line in sheet.lines if line.text == text)
        is_in_the_text = all(_adjoins(line, own, 1.35) or line in evenly_spaced for line in lines)
        return 0 if is_in_the_text else source.recurrence(text)

    rows = []
    for at, block in enumerate(blocks_of(page, sheet, recurrence)):
        is_in_the_text = block.is_furniture and block.lines[0] in evenly_spaced
        is_aside = (_is_aside(block, own, recurrence) and not is_in_the_text) or _is_page_number(block, sheet)
        rows += [ListRow(page, line, at, is_aside) for line in block.lines]
    return _mended(list(_labelled(rows)))


def _line_numbers(lines: Sequence[Line]) -> set[Line]:
    """The numbers in the margins of a submitted manuscript, which would pass for the numbers of entries."""
    numbers = sorted(
        (one for one in lines if re.fullmatch("[0-9]{1,5}", plain(one.text))), key=lambda one: -one.baseline
    )
    text = [one for one in lines if len(one.text) > 20]
    if len(numbers) < 3 or not text:
        return set()
    left = sorted(one.left for one in text)[len(text) // 10]
    right = sorted(one.right for one in text)[-1 - len(text) // 10]
    margins = ([one for one in numbers if one.right <= left], [one for one in numbers if one.left >= right])
    return {one for margin in margins if _counts_lines(margin, text) for one in margin}


def _counts_lines(numbers: Sequence[Line], text: Sequence[Line]) -> bool:
    """Whether every line has a number, or every fifth. In a numbered list, many lines have none."""
    steps = [int(plain(below.text)) - int(plain(above.text)) for above, below in pairwise(numbers)]
    if len(steps) < 2:
        return False
    if median_low(steps) != 1:
        return median_low(steps) in (5, 10)
    levels = {
        round(one.baseline) for one in text if numbers[-1].baseline < one.baseline < numbers[0].baseline
    }
    return len(numbers) > len(levels)


def _double_spaced(lines: Sequence[Line]) -> set[Line]:
    """If the lines stand far apart, those at that distance. A running head is not exactly at it."""
    levels = {round(line.baseline, 1): line.size for line in lines if line.size > 0}
    steps = Counter(round(above - below, 1) for below, above in pairwise(sorted(levels)))
    step, number = steps.most_common(1)[0] if steps else (0, 0)
    if 2 * number < len(levels) or step < 1.5 * median_low(levels.values() or [0]):
        return set()
    return {one for one in lines if any(abs(abs(one.baseline - level) - step) < 0.25 for level in levels)}


def _is_aside(block: Block, own: Sequence[Line], recurrence: Callable[[str], float]) -> bool:
    if not block.is_furniture:
        return block.is_caption or (len(block.lines) > 2 and block.is_cells)
    # A page's first or last entry may start or end with a number, as a running head does.
    line = block.lines[0]
    return recurrence(line.text) > 0 or not _adjoins(line, own, 1.35 if plain(line.text).isdigit() else 2.4)


def _is_page_number(block: Block, sheet: Sheet) -> bool:
    """Whether it is a number alone near the paper's edge, which may lie level with a longer foot."""
    line, edge = block.lines[0], 0.1 * (sheet.top - sheet.bottom)
    is_at_edge = not sheet.bottom + edge < line.baseline < sheet.top - edge
    return is_at_edge and len(block.lines) == 1 and re.fullmatch("[0-9]{1,3}", line.text) is not None


def _adjoins(line: Line, others: Sequence[Line], reach: float) -> bool:
    """Whether a line in the same type stands above or below it, within `reach` times its size."""
    return any(
        other.size == line.size
        and 1 < abs(other.baseline - line.baseline) < reach * line.size
        and other.left < line.right + 2 * line.size
        and line.left < other.right
        for other in others
    )


def _labelled(rows: Sequence[ListRow]) -> Iterator[ListRow]:
    """The rows, with each number that stands alone moved into the `label` of the row beside it."""
    levels = defaultdict(list)
    for row in rows:
        levels[round(row.line.baseline / 3)].append(row)
    labels = {}
    for row in rows:
        if re.fullmatch(_LABEL, row.text):
            level = round(row.line.baseline / 3)
            near = (one for step in (-1, 0, 1) for one in levels[level + step] if _is_beside(row, one))
            if owner := min(near, key=lambda one: one.line.left, default=None):
                labels[owner] = row
    used = set(labels.values())
    for row in rows:
        if row not in used:
            yield row._replace(label=labels[row].text) if row in labels else row


def _is_beside(label: ListRow, row: ListRow) -> bool:
    gap, size = row.line.left - label.line.right, row.line.size
    is_level = abs(row.line.baseline - label.line.baseline) < 0.45 * size
    is_page_number = label.text.isdigit() and label.line.size > 1.05 * size and gap > 2 * size
    return 0 <= gap < 4 * size and is_level and not is_page_number


def _mended(rows: Sequence[ListRow]) -> list[ListRow]:
    """The rows, with the pieces of a justified line joined again where a wide space passed for a gutter."""
    mended: list[ListRow] = []
    levels: dict[int, list[int]] = defaultdict(list)
    for row in rows:
        level = round(row.line.baseline)
        near = sorted((at for step in (-1, 0, 1) for at in levels[level + step]), reverse=True)
        at = next((at for at in near if _is_rest_of(row, mended[at], mended[max(0, at - 3) : at + 4])), None)
        if at is None:
            levels[level].append(len(mended))
            mended.append(row)
        else:
            start = mended[at].line
            line = start._replace(text=f"{start.text} {row.line.text}", right=row.line.right)
            mended[at] = mended[at]._replace(line=line)
    return mended


def _is_rest_of(row: ListRow, start: ListRow, around: Sequence[ListRow]) -> bool:
    if row.label or abs(row.line.baseline - start.line.baseline) > 1 or row.line.left < start.line.right:
        return False
    adjacent = (
        one.line for one in around if abs(one.line.baseline - row.line.baseline) < 2.5 * row.line.size
    )
    return any(line.left < start.line.right and line.right > row.line.left for line in adjacent)
