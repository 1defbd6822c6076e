"""A source's sentences, in the spelling that a person would copy from the page."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.memo import computed_once
from ledger_lint.sources.model import LINE_END_HYPHEN, LOWERED, ODD_FONT, RAISED, REDRAWN, shown
from ledger_lint.sources.text.reading_order import NOTE_MARK, Paragraph, paragraphs
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.text.source import Source
from ledger_lint.text.printed_citations import SUPERSCRIPTS
from ledger_lint.text.spacing import closed_up, joins_closely

_BROKEN_WORD = re.compile(rf"(\w*){LINE_END_HYPHEN}(?=(\w*))")
_RAISED_NUMBER = re.compile(rf"{RAISED}\^?([-−–+0-9, ]+){LOWERED}")
_AFTER_A_SUSPENDED_HYPHEN = ("and", "or", "to")
"""As in `pre- and post-war`."""
_LIGATURE = re.compile("[ﬀ-ﬆ]")


class Sentence(NamedTuple):
    text: str
    page: int
    """The index of the page on which it starts."""
    opens_paragraph: bool


def sentences_by_page(source: Source) -> Iterator[list[Sentence]]:
    """Each page read by itself, so that it holds nothing of another. A sentence may be cut at its ends."""
    for index in range(len(source.pages) if source.has_lines else 1):
        yield list(sentences_of(source, range(index, index + 1)))


def sentences_of(source: Source, pages: range) -> Iterator[Sentence]:
    """The sentences of some pages, each whole even if it runs from one of them to another."""
    for paragraph in paragraphs(source, pages):
        rows = joinable(paragraph, source.is_pdf)
        text, row_starts = "".join(rows), [0, *accumulate(map(len, rows))]
        mark = NOTE_MARK.match(text)
        for start, end in pairwise(sorted({*starts_in(text), mark.end() if mark else 0, len(text)})):
            if sentence := spelling_of(source).as_printed(text[start:end]):
                yield Sentence(
                    closed_up(sentence), paragraph[bisect_right(row_starts, start) - 1].page, start == 0
                )


def with_break_marked(line: str, below: str) -> str:
    """The line with `LINE_END_HYPHEN` at its end if a hyphen stands there, and another line follows.

    Such lines are joined without a space. `Spelling` then decides what becomes of the hyphen.
    """
    if below and re.search(r"\w[-‐\xad]\Z", line):
        return line[:-1] + LINE_END_HYPHEN
    return line


def joinable(paragraph: Paragraph, is_pdf: bool) -> list[str]:
    """Each row with what joins it to the next: a space, nothing, or a hyphen that may be part of the word."""
    rows = [normalize("NFC", row.text) for row in paragraph]
    joined = []
    for line, below in pairwise([*rows, ""]):
        row = with_break_marked(line, below)
        is_joined = row.endswith(LINE_END_HYPHEN) or (is_pdf and re.search(r"\S[–/]\Z", row))
        joined.append(row if is_joined or joins_closely(row, below) else f"{row} ")
    return joined


class Spelling:
    def __init__(self, source: Source) -> None:
        self._source = source

    def as_printed(self, text: str) -> str:
        """The text on one line, without hints, and with its broken words mended."""
        return self.with_spaces_kept(text).strip()

    def with_spaces_kept(self, text: str) -> str:
        """The same, but with one space at each end that had any."""
        text = _without_ligatures(text).replace(ODD_FONT, "").replace(REDRAWN, "")
        text = _BROKEN_WORD.sub(self._mended, text)
        text = _RAISED_NUMBER.sub(lambda raised: raised[1].translate(SUPERSCRIPTS), text)
        return re.sub(r"\s+", " ", shown(text))

    def _mended(self, broken: re.Match[str]) -> str:
        """The first half of a broken word, with its hyphen if the source's other words suggest one."""
        head, tail = broken[1].lower(), broken[2].lower()
        is_before_word = broken.string.startswith(" ", broken.end(2))
        if broken[2] in _AFTER_A_SUSPENDED_HYPHEN and is_before_word and head + tail not in self._words:
            return f"{broken[1]}- "
        if not (head[-1:].isalpha() and broken[2][:1].islower()):
            is_kept = not (broken[1] + broken[2]).isupper() or head + tail not in self._words
        elif head + tail in self._words:
            is_kept = False
        else:
            are_words = all(len(part) > 2 and part in self._words for part in (head, tail))
            is_kept = are_words or f"{head}-{tail}" in self._words
        return f"{broken[1]}-" if is_kept else broken[1]

    @cached_property
    def _words(self) -> set[str]:
        # Each word is taken once, since a book repeats most of them many times.
        distinct = set("\n".join(self._source.pages).replace("-\n", LINE_END_HYPHEN).split())
        text = _without_ligatures(" ".join(distinct)).lower()
        unbroken = re.sub(rf"(?<!\w)\w+{LINE_END_HYPHEN}\w+", " ", text)
        return {*re.findall(r"\w+", unbroken), *re.findall(r"(?<!\w)(?=(\w+-\w+))", unbroken)}


@computed_once
def spelling_of(source: Source) -> Spelling:
    return Spelling(source)


def _without_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda ligature: normalize("NFKC", ligature[0]), text)
