"""A PDF page as lines with positions and sizes."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ledger_lint.sources.model import (
    FEW_CHARACTERS,
    LINE_END_HYPHEN,
    LOWERED,
    ODD_FONT,
    RAISED,
    Line,
    Sheet,
)
from ledger_lint.sources.pdf.worker.glyphs import Glyphs, with_pairs_joined
from ledger_lint.sources.pdf.worker.links import links_on
from ledger_lint.sources.pdf.worker.turning import textpage_of

_WORD = re.compile(rf"[^ \r\n\xa0{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_PLAIN_WORD = re.compile(rf"[^\W\d_]{{3,}}[,.;:{LINE_END_HYPHEN}]?|[ai][fnst]|o[fnr]|to|b[ey]|we")
_DOTTED_RULE = re.compile(r"(?<![\w)\]])(?:[.·…_][ \r\n]*){8,}")
_LINES_THAT_MAKE_A_GUTTER = 5


class _Word(NamedTuple):
    start: int
    end: int
    left: float
    right: float
    bottom: float
    height: float
    ends_higher: bool
    is_sideways: bool


def read_sheet(page: Any) -> Sheet:
    glyphs = Glyphs(textpage := textpage_of(page))
    rows = _rows(glyphs)
    lines = [_line(glyphs, words) for words in _split_at_gutters(rows)]
    left, bottom, right, top = page.get_bbox()
    area = (right - left) * (top - bottom)
    is_scanned = _has_invisible_text(glyphs) or _is_picture(page, area, len(glyphs.text) < FEW_CHARACTERS)
    links = list(links_on(page, textpage))
    page.close()
    return Sheet(lines, bottom, top, is_scanned, links)


def _is_picture(page: Any, area: float, has_little_text: bool) -> bool:
    """Whether a page is one picture: with only a stamp on it, or drawn over the recognised text."""
    count = pdfium.FPDFPage_CountObjects(page)
    kinds = [pdfium.FPDF_PAGEOBJ_IMAGE]
    if has_little_text:
        kinds.append(pdfium.FPDF_PAGEOBJ_FORM)
    left, bottom, right, top = bounds = [ctypes.c_float() for _ in range(4)]
    for index in range(min(count, 50)) if has_little_text else [count - 1]:
        drawn = pdfium.FPDFPage_GetObject(page, index)
        if pdfium.FPDFPageObj_GetType(drawn) in kinds and pdfium.FPDFPageObj_GetBounds(drawn, *bounds):
            covered = (right.value - left.value) * (top.value - bottom.value)
            if covered >= area * (0.5 if has_little_text else 0.8):
                return True
    return False


def _has_invisible_text(glyphs: Glyphs) -> bool:
    middle = _WORD.search(glyphs.text, len(glyphs.text) // 2)
    return bool(middle and glyphs.is_invisible(middle.start()))


def words_of(glyphs: Glyphs) -> Iterator[_Word]:
    """A page's words, without rows of dots. Sideways text is parted from what is drawn next."""
    text = _DOTTED_RULE.sub(lambda dots: " " * len(dots[0]), glyphs.text)
    for match in _WORD.finditer(text):
        start, end = match.span()
        is_sideways = glyphs.is_sideways(start)
        if end - start > 1 and glyphs.is_sideways(end - 1) != is_sideways:
            turn = next(index for index in range(start, end) if glyphs.is_sideways(index) != is_sideways)
            yield _word(glyphs, start, turn, is_sideways)
            start, is_sideways = turn, not is_sideways
        word = _word(glyphs, start, end, is_sideways)
        if word.ends_higher and not is_sideways:
            # PDFium misses some line ends where a font is far taller than its letters, as Cambria Math is.
            for index in range(start + 1, end):
                if _is_next_line(glyphs, index - 1, index):
                    yield _word(glyphs, word.start, index, False)
                    word = _word(glyphs, index, end, False)
        yield word


def _is_next_line(glyphs: Glyphs, before: int, index: int) -> bool:
    drop = glyphs.baseline(before) - glyphs.baseline(index)
    return drop > 0 and drop > glyphs.size(index) and glyphs.box(index)[0] < glyphs.box(before)[0] - drop / 2


def _word(glyphs: Glyphs, start: int, end: int, is_sideways: bool) -> _Word:
    left, right, bottom, top = glyphs.box(start)
    last_left, last_right, last_bottom, _ = glyphs.box(end - 1)
    ends_higher = abs(last_bottom - bottom) > 0.15 * (top - bottom)
    left, right = min(left, last_left), max(right, last_right)
    return _Word(start, end, left, right, bottom, top - bottom, ends_higher, is_sideways)


def _rows(glyphs: Glyphs) -> list[list[_Word]]:
    """A page's words by row. PDFium's own rows will not do: they end after most superscripts."""
    rows: list[list[_Word]] = []
    for word in words_of(glyphs):
        if rows and _continues(glyphs, rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _continues(glyphs: Glyphs, last: _Word, word: _Word) -> bool:
    if last.is_sideways or word.is_sideways:
        return last.is_sideways == word.is_sideways and word.left < last.right and last.left < word.right
    height = min(last.height, word.height)
    overlap = min(last.bottom + last.height, word.bottom + word.height) - max(last.bottom, word.bottom)
    has_line_end = glyphs.text[last.end : word.start] != " "
    if overlap <= 0.25 * height or (has_line_end and word.left < last.left - height):
        return False
    return word.left >= last.right or not _is_next_line(glyphs, last.end - 1, word.start)


def _split_at_gutters(rows: list[list[_Word]]) -> Iterator[list[_Word]]:
    """The rows, with line numbers and the columns that were written across the page parted."""
    gaps = [
        [at for at in range(1, len(row)) if row[at].left - row[at - 1].right > 0.8 * row[at - 1].height]
        for row in rows
    ]
    starts = Counter(round(row[at].left) for row, wide in zip(rows, gaps, strict=True) for at in wide)
    ends = Counter(round(row[at - 1].right) for row, wide in zip(rows, gaps, strict=True) for at in wide)
    for row, wide in zip(rows, gaps, strict=True):
        first = 0
        for at in wide:
            if max(starts[round(row[at].left)], ends[round(row[at - 1].right)]) >= _LINES_THAT_MAKE_A_GUTTER:
                yield row[first:at]
                first = at
        yield row[first:]


def _line(glyphs: Glyphs, words: list[_Word]) -> Line:
    letters = [word for word in words if glyphs.text[word.start].isalpha()] or words
    samples = [word.start for word in sorted(letters, key=lambda word: word.start - word.end)[:3]]
    size, sample = max((glyphs.size(index), index) for index in samples)
    baseline, font = glyphs.baseline(sample), glyphs.font(sample)
    usual_bottom = median(word.bottom for word in words)
    parts = []
    for before, word in zip([None, *words], words, strict=False):
        text = glyphs.text[word.start : word.end]
        if before and (
            glyphs.text[before.end] == " " or word.is_sideways or word.left - before.right > 0.15 * size
        ):
            parts.append(" ")
        is_plain = (
            _PLAIN_WORD.fullmatch(text) and not word.ends_higher and word.bottom < usual_bottom + 0.2 * size
        )
        if is_plain or size <= 0:
            parts.append(_marked(glyphs, word) if glyphs.marks else text)
        else:
            parts.append(_annotated(glyphs, word, baseline, size, font))
    text = "".join(parts).replace(LOWERED + RAISED, "").replace(f"{LOWERED} {RAISED}", " ")
    left, right = min(word.left for word in words), max(word.right for word in words)
    tab = next((word.left for before, word in pairwise(words) if word.left - before.right > 2 * size > 0), 0)
    left, right, baseline, tab = (round(one, 1) for one in (left, right, baseline, tab))
    return Line(with_pairs_joined(text), left, right, baseline, round(size, 2), tab)


def _marked(glyphs: Glyphs, word: _Word) -> str:
    return "".join(glyphs.marks.get(index, "") + glyphs.text[index] for index in range(word.start, word.end))


def _annotated(glyphs: Glyphs, word: _Word, baseline: float, size: float, font: bytes) -> str:
    parts = []
    is_short = sum(map(str.isalpha, glyphs.text[word.start : word.end])) <= 4
    for index in range(word.start, word.end):
        text = character = glyphs.text[index]
        is_raised = glyphs.baseline(index) > baseline + 0.15 * size
        if index in glyphs.marks:
            text = glyphs.marks[index] + text
        elif character in "0123456789":
            # A font's own superior figures stand on the baseline, with their ink above it.
            ink = glyphs.ink(index)
            is_raised |= ink.top > ink.bottom > baseline + 0.22 * size
        elif is_short and character.isascii() and character.isalpha() and glyphs.font(index) != font:
            text = ODD_FONT + text
        parts.append(RAISED + text + LOWERED if is_raised else text)
    return "".join(parts)
