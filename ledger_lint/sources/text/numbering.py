"""The ways in which a source's pages are numbered: in print, by embedded labels, and by counting."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

_NEARBY = 6
_NUMBER = re.compile(r"(?<![\w.])([Se]?)([0-9]{1,6})(?![\w]|\.[0-9])|^\W*([ivxlc]+)\b|\b([ivxlc]+)\W*$")
_CITED = re.compile(r"\b([a-z]?[0-9]{1,7}|[ivxlc]+\b)(?:\s*(?:[-‐‑–—]+|to)\s*([a-z]?[0-9]{1,7})\b)?")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}


def cited_pages(written: str) -> set[str]:
    """The page names in `12`, `pp. 1383-4`, `xii` or `3, 7`."""
    names: set[str] = set()
    for first, last in _CITED.findall(re.sub(r"\bpp?\.?(?=\s*\d)", "", written.lower())):
        if first.isdigit() and last.isdigit():
            last = first[: max(0, len(first) - len(last))] + last
            names.update(map(str, range(int(first), min(int(last), int(first) + 1000) + 1)))
        names.update(name.lstrip("0") or "0" for name in (first, last) if name)
    return names


class PageNumbers:
    def __init__(self, pages: Sequence[str], labels: Sequence[str]) -> None:
        self._pages, self._labels = pages, labels

    def name(self, index: int) -> str:
        """The number most likely to be printed on a page."""
        return next(filter(None, [*self._printed[index][:1], self._label(index)]), str(index + 1))

    def names(self, index: int) -> set[str]:
        every = [*self._printed[index], self._label(index), str(index + 1)]
        return {name.lower() for name in every if name}

    def indexes(self, written: str | None) -> list[int]:
        """The pages that a locator may mean."""
        cited = cited_pages(written) | {written.strip().lower()} if written else set()
        return sorted({index for name in cited for index in self._by_name.get(name, ())})

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        by_name = defaultdict(list)
        for index in range(len(self._pages)):
            for name in self.names(index):
                by_name[name].append(index)
        return by_name

    @property
    def is_printed(self) -> bool:
        return any(self._printed)

    def _label(self, index: int) -> str:
        label = self._labels[index].strip() if index < len(self._labels) else ""
        # A label is text from the file, and findings print it.
        return (
            label
            if re.fullmatch(r"[A-Za-z]{0,3}[-.]?[0-9]{1,7}(?:-[0-9]{1,4})?|(?i:[ivxlc]{1,9})", label)
            else ""
        )

    @cached_property
    def _printed(self) -> list[list[str]]:
        """For each page, the numbers that go up with the pages around it, the best attested first."""
        series: dict[tuple[str, int], set[int]] = defaultdict(set)
        for index, page in enumerate(self._pages):
            for style, number in sorted(_edge_numbers(page)):
                series[style, number - index].add(index)
        count = len(self._pages)
        printed: list[list[str]] = [[] for _ in self._pages]
        support, shown = [0] * count, set[int]()
        for (style, offset), seen in sorted(series.items(), key=lambda item: -len(item[1])):
            if len(seen) < 2:
                break
            for index in range(max(0, 1 - offset, min(seen) - _NEARBY), min(count, max(seen) + _NEARBY + 1)):
                around = range(max(0, index - _NEARBY), min(count, index + _NEARBY + 1))
                # Numbers in tables and captions also go up now and then, but not on most pages.
                if style != "roman" and len(seen.intersection(around)) < max(2, 0.4 * len(around)):
                    continue
                name = _written(style, index + offset)
                if not printed[index] and (style != "roman" or index <= max(seen)):
                    printed[index].append(name)
                    support[index] = len(seen)
                elif index in seen and index not in shown and (style == "roman" or len(seen) > 5):
                    printed[index].insert(0, name)
                elif index in seen and len(seen) > 0.7 * support[index]:
                    printed[index].append(name)
            shown |= seen
        return printed if any(printed) else self._from_first_page()

    def _from_first_page(self) -> list[list[str]]:
        """A range such as `932-945` that is as long as the file, or the number of a single page."""
        count = len(self._pages)
        ranges = re.findall(r"\b([0-9]{1,6}) ?[-–] ?([0-9]{1,6})\b", self._pages[0]) if count > 2 else []
        firsts = [
            int(first) for first, last in ranges if int(last) - int(first) + 1 == count and int(first) > 9
        ]
        if count == 1:
            lines = self._pages[0].strip().split("\n")
            firsts = [int(line) for line in (lines[-1], lines[0]) if re.fullmatch(r" *[0-9]{1,6} *", line)]
        return [[str(first + index) for first in firsts] for index in range(count)]


def _edge_numbers(page: str) -> set[tuple[str, int]]:
    lines = page.strip().split("\n")
    # A running head may lie anywhere in the file's order, but a table is full of lines like it.
    others = [
        line for line in lines if len(line) < 70 and (line[:1].isdigit() or line[-2:].strip().isdigit())
    ]
    numbers = set()
    for line in {*lines[:3], *lines[-3:], *(others if len(others) <= 8 else ())}:
        for prefix, digits, *roman in _NUMBER.findall(line[:200] if len(line) < 400 else ""):
            numbers.add((prefix, int(digits)) if digits else ("roman", from_roman("".join(roman))))
    return numbers


def from_roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-one if one < after else one for one, after in zip(values, [*values[1:], 0], strict=True))


def _written(style: str, number: int) -> str:
    if style != "roman":
        return f"{style}{number}"
    tens = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
    ones = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
    return "c" * (number // 100) + tens[number // 10 % 10] + ones[number % 10]
