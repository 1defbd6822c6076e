"""A source's paragraphs as a reader meets them: whole across columns and pages, without running heads."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from ledger_lint.sources.model import LINE_END_HYPHEN, LOWERED, ODD_FONT, RAISED, Line, plain
from ledger_lint.sources.text.layout import Block, PageRun, ends_a_sentence, is_prose
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.text.source import Source

_LEADS_ON = re.compile(r"(?:[,;(=–]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with))\s*\Z")
_OPENING_WORD = rf"{ODD_FONT}?(?:[A-Z][a-z]{{2}}|(?:A|I[nt]|A[nst]|We) )"
NOTE_MARK = re.compile(rf"(?:{RAISED}[^{LOWERED}]{{1,4}}{LOWERED}|[*†‡]+) ?(?={_OPENING_WORD})")
"""At the start of a note under a table or page. The `13` of `¹³C` is none."""
_FULL_LINE = 0.85
_MOST_CHOICES = 6
_FEWEST_NAMES = 5


class Row(NamedTuple):
    page: int
    text: str


Paragraph = list[Row]


def paragraphs(source: Source, pages: range) -> Iterator[Paragraph]:
    if not source.has_lines:
        yield from _of_markup(source.pages[0])
        return
    flow = source.flow(pages)
    taken: set[int] = set()
    for start, block in enumerate(flow.blocks):
        if start not in taken and not block.is_furniture:
            chain = list(_chain(flow, start, taken))
            taken.update(chain)
            yield from _split([flow.blocks[at] for at in chain])


def _of_markup(text: str) -> Iterator[Paragraph]:
    """The paragraphs of markup's text. Blank lines part them, and other line ends are only wrapping."""
    for part in re.split(r"\n\s*\n", text):
        if rows := [Row(0, line.strip()) for line in part.split("\n") if line.strip()]:
            yield rows


def _chain(flow: PageRun, start: int, taken: set[int]) -> Iterator[int]:
    """A block, and those in which its text goes on."""
    at: int | None = start
    while at is not None:
        yield at
        at = _sequel(flow, at, taken)


def _sequel(flow: PageRun, at: int, taken: set[int]) -> int | None:
    last = flow.blocks[at]
    if last.is_row(len(last.lines) - 1):
        return None
    is_open = not ends_a_sentence(last.lines[-1].text)
    if is_open and _is_a_list(last) and not _breaks_off(last.lines[-1]):
        return None
    offered = (
        (to, is_certain)
        for to, is_certain in flow.sequels(at)
        if to > at and to not in taken and _is_text_like(flow.blocks[to], last)
    )
    choices = list(islice(offered, _MOST_CHOICES if is_open else 1))
    lower = [one for one in choices if _starts_in_lower_case(flow.blocks[one[0]].lines[0])]
    if to := next((to for to, is_certain in lower if is_certain), None):
        return to
    if last.lines[-1].text.endswith(LINE_END_HYPHEN):
        return lower[0][0] if lower else None
    if to := next((to for to, is_certain in choices if is_certain), None):
        sequel = flow.blocks[to]
        goes_on = (
            _is_unfinished(last, sequel) if is_open else _is_abbreviated(last.lines[-1], sequel.lines[0])
        )
        return to if goes_on else None
    # Halves that are joined on a guess will not pass as a quote, but neither will one pass for a sentence.
    guesses = (to for to, _ in choices[:1] if is_open and is_prose(last, last))
    return next((to for to in guesses if _is_unfinished(last, flow.blocks[to])), None)


def _is_text_like(block: Block, last: Block) -> bool:
    is_aside = block.is_furniture or block.is_caption or abs(block.size - last.size) > 0.05 * abs(last.size)
    is_cells = block.is_cells or block.is_row(0) or (_is_figures(block) and not _breaks_off(last.lines[-1]))
    return not is_aside and (not is_cells or ends_a_sentence(block.text))


def _is_figures(block: Block) -> bool:
    """Whether it is a table's row, such as `0 mm 22 mm`, whose units look like words."""
    text = plain(block.text)
    return len(re.findall(r"(?<!\S)[-−<>(]?[0-9]", text)) > 2 * len(re.findall(r"[^\W\d_]{4,}", text)) + 1


def _is_a_list(block: Block) -> bool:
    """Whether it is a line of authors or keywords, an address or a table's row. Those end without a stop."""
    if len(block.lines) < 4 and re.match("(?i)key ?words:", block.text):
        return True
    words = re.findall(r"\w[\w@.-]*", plain(block.text))
    others = sum(not (word[0].isupper() or word[0].isdigit()) for word in words)
    return len(words) >= _FEWEST_NAMES and others < 0.25 * len(words)


def _breaks_off(line: Line) -> bool:
    return line.text.endswith((LINE_END_HYPHEN, "-")) or bool(_LEADS_ON.search(plain(line.text)))


def _is_unfinished(last: Block, sequel: Block) -> bool:
    """Whether a block without a last stop goes on. A heading does not, and does not fill its line."""
    line = last.lines[-1]
    is_full = line.right - line.left >= _FULL_LINE * max(last.width, sequel.width)
    return bool(_LEADS_ON.search(plain(line.text))) or (is_full and len(last.lines) > 1)


def _is_abbreviated(line: Line, below: Line) -> bool:
    """Whether the full stop at a line's end, as in `et al.`, ends no sentence."""
    return below.text[:1].isdigit() and len(line.text) + 1 not in starts_in(f"{line.text} {below.text}")


def _starts_in_lower_case(line: Line) -> bool:
    return plain(line.text).lstrip("(")[:1].islower()


def _split(blocks: Sequence[Block]) -> Iterator[Paragraph]:
    rows: Paragraph = []
    for block in blocks:
        right = max(line.right for line in block.lines)
        for at, (line, below) in enumerate(zip_longest(block.lines, block.lines[1:])):
            rows.append(Row(block.page, line.text))
            if below and (_parts_a_row(block, at) or _ends_paragraph(line, below, right)):
                yield rows
                rows = []
    yield rows


def _parts_a_row(block: Block, at: int) -> bool:
    """Whether a table's row starts or ends below this line. A long cell may go on there."""
    line, below = block.lines[at : at + 2]
    goes_on = below.left > line.tab - 1 > 0 or _starts_in_lower_case(below)
    return block.is_row(at + 1) or (block.is_row(at) and not goes_on)


def _ends_paragraph(line: Line, below: Line, right: float) -> bool:
    """Whether the line stops although the next word, which starts afresh, would have had room on it."""
    following = plain(below.text).strip()
    if _breaks_off(line) or not following:
        return False
    if NOTE_MARK.match(below.text):
        return True
    letter_width = (below.right - below.left) / len(following)
    has_room = right - line.right > letter_width * (1.3 * len(following.split()[0]) + 4)
    return has_room and not _starts_in_lower_case(below) and not following.startswith("(")
