"""A PDF's reference lists, split into entries by their numbers, their indents or the space between them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile, zip_longest
from statistics import median_low

from ledger_lint.sources.references.list_rows import ListRow
from ledger_lint.sources.text.reference_list import (
    ReferenceList,
    has_year,
    opens_later_section,
    opens_with_author,
)
from ledger_lint.text.folding import bare_letters
from ledger_lint.text.list_headings import is_list_heading

Entry = list[ListRow]

_TRAILER = re.compile(
    r"""(?ix)
      (?:how\ to\ )?cite\ this\ (?:article|paper)
    | (?:received|submitted|accepted) (?:\ on)? :?\ \w+\W\w+,?\W[0-9]{4}    # Received: 3 May 2020
    | publisher['’]s\ note | copyright | © | open\ access
    | conflicts?\ of\ interest | competing\ interests
    | (?: (?:figure|table)\ (?:captions|legends) | figures | tables | funding | about\ the\ authors? ) :?$
    """
)
"""What a journal or a manuscript prints after the last entry."""
_LINK_OR_LABEL = re.compile(r"(?i)doi\b|https?:|www\.|pm(?:id|c)|epub|url\b|arxiv|available|\[|10\.[0-9]{4}")
_NAME_AND_INITIALS = re.compile(r"[^\W\d_a-z][\w'’-]+(?:, [A-Z]\.| [A-Z]{1,3}(?:,| \())")
_FEWEST_WITHOUT_HEADING = 5
_MOST_ROWS = 60
"""Enough to tell whether a list starts at a row."""
_MOST_PAGES_BETWEEN = 4
_LONGEST_ENTRY = 120
"""In lines, which is room for a few hundred authors."""


def entries_in(rows: Sequence[ListRow]) -> list[Entry]:
    """The entries of every list. A heading or its words say where it starts, and the layout the rest."""
    rows = [row for row in rows if not row.is_aside and row.line.size > 0]
    headings = [at for at, row in enumerate(rows) if is_list_heading(row.text)]
    parts = (rows[start + 1 : end] for start, end in pairwise([*headings, len(rows)]))
    entries = [entry for part in parts for entry in _under_heading(part)]
    return entries or _without_heading(rows) or _alphabetical(rows)


def _as_printed(row: ListRow) -> str:
    return f"{row.label} {row.text}".lstrip()


def _under_heading(rows: Sequence[ListRow]) -> list[Entry]:
    """The entries with which the rows start, perhaps after a remark or a subheading."""
    for start, row in enumerate(rows[:4]):
        if row.marker or opens_with_author(row.text):
            is_remark = any(one.line.size != row.line.size for one in rows[:start]) or row.marker
            return _list_at(rows[start:] if is_remark else rows) or _list_at(rows[start + 1 :])
    return _list_at(rows)


def _without_heading(rows: Sequence[ListRow]) -> list[Entry]:
    """The entries of each stretch that is plainly a list, unless an earlier list already reaches past it."""
    pages = groupby(rows, lambda row: row.page)
    lists = ReferenceList(["\n".join(map(_as_printed, page)) for _, page in pages])
    row_ends = list(accumulate(len(_as_printed(row)) + 1 for row in rows))
    entries: list[Entry] = []
    end = 0
    for start in (bisect_right(row_ends, span.start) for span in lists.headless()):
        found = _list_around(rows[end:], start - end) if start >= end else []
        if sum(map(_is_reference, found)) >= _FEWEST_WITHOUT_HEADING:
            entries += found
            end = rows.index(found[-1][-1], start) + 1
    return entries


def _alphabetical(rows: Sequence[ListRow]) -> list[Entry]:
    """The first list whose entries open with a name and initials, and stand in the order of those names."""
    for start, row in enumerate(rows):
        if _NAME_AND_INITIALS.match(row.text):
            found = _list_at(rows[start : start + _MOST_ROWS])
            in_order = [
                _sorts_before(one[0], other[0]) for one, other in pairwise(filter(_is_reference, found))
            ]
            if sum(in_order) >= max(2, 0.8 * len(in_order)):
                return _list_around(rows, start)
    return []


def _list_around(rows: Sequence[ListRow], start: int) -> list[Entry]:
    """The list that has an entry at this row, with any references that lead up to it."""
    for at in reversed(range(start)):
        if start - at > _MOST_ROWS / 3:
            break
        if _has_author([rows[at]]) and _sorts_before(rows[at], rows[start]):
            found = _list_at(rows[at : start + _MOST_ROWS])
            before = [entry for entry in found if entry[0] in rows[at:start]]
            if rows[start] in (entry[0] for entry in found) and all(map(_could_be_reference, before)):
                start = at
    return _list_at(rows[start:])


def _sorts_before(row: ListRow, other: ListRow) -> bool:
    if other.marker:
        return 0 < _number(row.marker) < _number(other.marker)
    return bare_letters(row.text) <= bare_letters(other.text)


def _list_at(rows: Sequence[ListRow]) -> list[Entry]:
    """The first run of entries, and later ones, beyond a table or a figure, that plainly go on with it."""
    entries: list[Entry] = []
    for run in _Splitter(rows).runs() if rows else ():
        if entries and not rows[0].marker and run[0][0].page > entries[-1][-1].page + _MOST_PAGES_BETWEEN:
            break
        while run and not _could_be_reference(run[-1]) and not (run[-1][0].marker and not entries):
            run.pop()
        if not entries and not _is_a_list(run):
            break
        if not entries or _goes_on(entries, run):
            entries += run
    return [*entries[:-1], _without_sequel(entries[-1])] if entries else []


def _is_a_list(run: Sequence[Entry]) -> bool:
    """Whether it is mostly references, unlike a table's column that is headed "References"."""
    return 2 * sum(map(_could_be_reference, run)) > len(run) and any(map(_is_reference, run))


def _goes_on(entries: Sequence[Entry], run: Sequence[Entry]) -> bool:
    is_next = (
        bool(run and run[0][0].marker) and _number(run[0][0].marker) == _number(entries[-1][0].marker) + 1
    )
    references = sum(map(_could_be_reference if is_next else _is_reference, run))
    is_close = bool(run) and run[0][0].page <= entries[-1][-1].page + 1
    return 2 * references > len(run) and (is_next or is_close or references >= 3)


def _without_sequel(entry: Entry) -> Entry:
    """The last entry, less any text after a heading or in the next column that was taken for its rest."""
    for at, (above, row) in enumerate(pairwise(entry), 1):
        is_whole = has_year(_text(entry[:at])) and re.search(r"[0-9)]\.?$", above.text)
        if (is_whole and not row.is_under(above) and " " in row.text) or _has_heading_at(entry, at):
            return entry[:at]
    return entry


def _has_heading_at(entry: Entry, at: int) -> bool:
    """Whether a few bare words follow a whole reference, and end their line far short of the next."""
    row, rest = entry[at], entry[at + 1 :]
    is_short = bool(rest) and row.line.right < rest[0].line.right - 8 * row.line.size
    is_bare = row.text[:1].isupper() and re.fullmatch(r"[^\d.,:;/|]{3,40}", row.text) is not None
    return is_short and is_bare and has_year(_text(entry[:at]))


class _Splitter:
    """Cuts rows into entries, by the size, spacing and indent that it measures on the first of them."""

    def __init__(self, rows: Sequence[ListRow]) -> None:
        self._rows = rows
        self._size = median_low(row.line.size for row in rows[:3])
        self._form = _form(rows[0].marker)
        self._number = _number(rows[0].marker) - 1
        sample = list(takewhile(self._is_in_type, rows[:80]))
        pairs = [(above.line, row.line) for above, row in pairwise(sample) if row.is_under(above)]
        steps = sorted(above.baseline - line.baseline for above, line in pairs[:30]) or [1.2 * self._size]
        self._leading = steps[len(steps) // 5]
        self._is_spaced = sum(step > 1.15 * self._leading for step in steps) > len(steps) / 8
        self._widest_step = max(1.7 * self._leading, 1.25 * steps[len(steps) * 6 // 7])
        shifts = [round(line.left - above.left) for above, line in pairs]
        wide = [shift for shift in shifts if 0.4 * self._size < abs(shift) < 6 * self._size]
        is_indented = wide and len(wide) >= len(shifts[:30]) / 5
        # It is negative where the first line is the indented one.
        self._indent = median_low(map(abs, wide)) * (1 if wide[0] > 0 else -1) if is_indented else 0
        self._margins: Counter[int] = Counter()

    def runs(self) -> Iterator[list[Entry]]:
        """The entries between two interruptions."""
        run: list[Entry] = []
        for column in self._columns():
            self._note_margins(column)
            for above, row in zip([None, *column], column, strict=False):
                if run and self._interrupts(row, above, run[-1]):
                    yield run
                    run = []
                if not self._is_in_type(row) or _is_trailer(row):
                    continue
                if self._opens(row, above, run[-1] if run else [], column):
                    self._number = _number(row.marker)
                    run.append([row])
                elif run and (above is run[-1][-1] or self._is_in_type(row, exactly=True)):
                    run[-1].append(row)
        if run:
            yield run

    def _columns(self) -> Iterator[list[ListRow]]:
        """The rows of each column that has a line in the list's type, unlike the labels of a figure."""
        column: list[ListRow] = []
        for row, below in zip_longest(self._rows, self._rows[1:]):
            column.append(row)
            if not (below and below.is_under(row)):
                if any(map(self._is_in_type, column)):
                    yield self._without_head_and_foot(column)
                column = []

    def _without_head_and_foot(self, column: list[ListRow]) -> list[ListRow]:
        """The column, less a header or footer that a wide gap separates from it."""
        if len(column) > 2 and self._stands_apart(column[-1], column[-2]):
            column = column[:-1]
        return column[1:] if len(column) > 2 and self._stands_apart(column[0], column[1]) else column

    def _stands_apart(self, row: ListRow, nearest: ListRow) -> bool:
        is_own = row is self._rows[0] or _has_author([row]) or _is_trailer(row) or row.label
        is_far = abs(row.line.baseline - nearest.line.baseline) > self._widest_step
        return (
            is_far and not is_own and self._is_in_type(row) and not re.search(r"[0-9/]\S*\.$|^\S+$", row.text)
        )

    def _is_in_type(self, row: ListRow, exactly: bool = False) -> bool:
        """Whether it has the list's font size. A link, often in another font, may differ more."""
        difference = abs(row.line.size - self._size) / self._size
        if difference <= 0.06 or exactly:
            return difference <= 0.06
        return difference <= 0.16 and re.search(r"://|10\.[0-9]{4,5}/|^\S*[0-9/]\S*$", row.text) is not None

    def _interrupts(self, row: ListRow, above: ListRow | None, entry: Entry) -> bool:
        if not self._is_in_type(row):
            return row.line.size > self._size
        is_apart = above is entry[-1] and above.line.baseline - row.line.baseline > self._widest_step
        return is_apart or _is_trailer(row) or len(entry) >= _LONGEST_ENTRY

    def _note_margins(self, column: Sequence[ListRow]) -> None:
        lefts = {row.line.left for row in column if self._is_in_type(row)}
        for left in lefts:
            if any(abs(other - left - self._indent) <= 1.5 for other in lefts):
                self._margins[round(left)] += 1

    def _opens(self, row: ListRow, above: ListRow | None, entry: Entry, column: Sequence[ListRow]) -> bool:
        """Whether the row starts an entry: by its number, its indent, the space above, or else its words."""
        if row is self._rows[0]:
            return True
        if self._form:
            return self._has_next_label(row, entry)
        if not re.search(r"[^\W\d]{2}|—|__", row.text) or not self._is_in_type(row, exactly=True):
            return False
        if self._indent:
            for offset, is_start in ((self._indent, False), (0, True)):
                if any(abs(row.line.left - offset - margin) <= 2 for margin in self._margins):
                    return is_start
        if not entry:
            return _has_author([row])
        if self._is_spaced and above is entry[-1]:
            return above.line.baseline - row.line.baseline > 1.12 * self._leading
        last = entry[-1]
        is_short = last.line.right < max(one.line.right for one in [*entry, *column]) - 2 * self._size
        has_ended = re.search(r"[0-9)]\.?$", last.text) or (is_short and re.search(r"[^,;&-]$", last.text))
        return bool(has_ended) and has_year(_text(entry)) and _has_author([row])

    def _has_next_label(self, row: ListRow, entry: Entry) -> bool:
        if not row.marker or _LINK_OR_LABEL.match(_body(row)):
            return False
        step = _number(row.marker) - self._number
        if _form(row.marker) != self._form:
            # A typesetter's slip, such as "40" between "39." and "41."
            return step == 1 and _has_author([row])
        if self._form == "[a]" or (step == 1 and (row.label or not _body(row)[:1].isdigit())):
            return True
        return bool(entry or 0 < step <= 3) and (bool(row.label) or _has_author([row]))


def opening_text(row: ListRow) -> str:
    """The first line of an entry, with its typographic hints but without its number."""
    if row.label or not row.marker:
        return row.line.text
    return re.sub(r"[\ufdd0-\ufdd4]*".join(["^", *map(re.escape, row.marker), r"\s*"]), "", row.line.text)


def _is_trailer(row: ListRow) -> bool:
    is_section = opens_later_section(row.text) and row.text[:1].isupper() and len(row.text.split()) <= 4
    return is_section or (_TRAILER.match(row.text) is not None and not row.text[:1].islower())


def _form(marker: str) -> str:
    return "[a]" if re.search(r"[^\W\d]", marker) else re.sub("[0-9]+", "1", marker)


def _number(marker: str) -> int:
    return int(re.sub("[^0-9]", "", marker) or 0)


def _body(row: ListRow) -> str:
    return row.text if row.label else row.text.removeprefix(row.marker).lstrip()


def _text(entry: Entry) -> str:
    return " ".join(row.text for row in entry)


def _has_author(entry: Entry) -> bool:
    return opens_with_author(body := _body(entry[0])) or re.match("[—_–-]{3}|—[—.,]", body) is not None


def _could_be_reference(entry: Entry) -> bool:
    text = _text(entry)
    return has_year(text) or re.search(r"(?i)https?:|www\.|arxiv|\bdoi\b|in press", text) is not None


def _is_reference(entry: Entry) -> bool:
    return _has_author(entry) and _could_be_reference(entry)
