"""Tells what a source says about itself, such as its title, authors and licence, from what it says.

Such text backs no claim, so a search leaves it out. Leaving out a real sentence is the worse mistake, so
a word that may also be a source's subject, such as "funding" or "copyright", never decides alone.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ledger_lint.sources.model import plain
from ledger_lint.sources.search import front_phrases as phrases
from ledger_lint.sources.text.layout import ends_a_sentence
from ledger_lint.sources.text.markup import front_and_body
from ledger_lint.sources.text.sentences import Sentence
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import fold
from ledger_lint.text.words import YEAR

_OPENING_PAGES, _OPENING_CHARACTERS = 2, 5000
"""A cover may come before the first page. The characters are for a source without pages."""
_LONGEST_NOTICE, _LONGEST_SECTION = 1500, 4000
_TITLE_WORDS, _MOST_HEADING_WORDS = range(3, 46), 12
_TITLE_SIZE = 1.15
"""How much larger than the body's type a title's is at least."""
_MOST_PARAGRAPHS_ABOVE_AUTHORS = 8


class Asides(NamedTuple):
    """Indexes of sentences."""

    front_matter: set[int]
    """Wherever it is printed."""
    declarations: set[int]
    """The closing sections on who did the work, paid for it or helped."""


def asides_of(sentences: Sequence[Sentence], source: Source) -> Asides:
    text = _Text(sentences, source)
    front = {*text.notices(), *text.statements(), *text.names_and_addresses(), *text.titles()}
    asides = Asides(front.union(_tagged(text.sentences, source)), set())
    for section in text.sections():
        is_closing = text.is_late(section.start) and phrases.heads_declaration(text.sentences[section.start])
        (asides.declarations if is_closing else asides.front_matter).update(section)
    return asides


class _Text:
    def __init__(self, sentences: Sequence[Sentence], source: Source) -> None:
        self._source = source
        self.sentences = [one.text for one in sentences]
        self._offsets = [0, *accumulate(map(len, self.sentences))]
        starts = [at for at, one in enumerate(sentences) if one.opens_paragraph or not at]
        self._paragraphs = [range(*ends) for ends in pairwise([*starts, len(sentences)])]
        self._opening = [
            one
            for one in self._paragraphs
            if (
                sentences[one.start].page < _OPENING_PAGES
                if source.is_paged
                else self._offsets[one.start] < _OPENING_CHARACTERS
            )
        ]

    def notices(self) -> Iterator[int]:
        """Each notice, and what follows it in its paragraph until the text itself goes on."""
        for paragraph in self._paragraphs:
            is_in = False
            for at in paragraph:
                text = self.sentences[at]
                if is_in := phrases.is_notice(text) or (is_in and phrases.continues_notice(text)):
                    yield at

    def statements(self) -> Iterator[int]:
        """A short paragraph from a label such as `Funding:` on, or one that is all about a work."""
        for paragraph in self._paragraphs:
            for at in paragraph:
                rest = range(at, paragraph.stop)
                rest = rest if self._length(rest) <= _LONGEST_NOTICE else rest[:1]
                if phrases.opens_statement(self.sentences[at], self._joined(rest)):
                    yield from self._before_abstract(rest)
            if self._length(paragraph) <= _LONGEST_NOTICE and phrases.is_about_work(self._joined(paragraph)):
                yield from self._before_abstract(paragraph)

    def sections(self) -> Iterator[range]:
        """What stands under a heading such as `Acknowledgements`, up to the next heading."""
        for number, (heading, first) in enumerate(pairwise(self._paragraphs)):
            if len(heading) > 1 or not phrases.is_heading(self.sentences[heading.start], self._joined(first)):
                continue
            stop = first.stop
            # On the first pages or after keywords, the text itself may come next without any heading.
            goes_on = self.is_late(heading.start) and phrases.heads_section(self.sentences[heading.start])
            for later in self._paragraphs[number + 2 : number + 40] if goes_on else ():
                if self._is_heading(later) or self._length(range(first.start, later.stop)) > _LONGEST_SECTION:
                    break
                stop = later.stop
            if self._length(first) <= _LONGEST_SECTION:
                yield self._before_abstract(range(heading.start, stop))

    def names_and_addresses(self) -> Iterator[int]:
        opening = {at for paragraph in self._opening for at in paragraph}
        for paragraph in self._paragraphs:
            is_after_prose = False
            for at in paragraph:
                text = self.sentences[at]
                is_byline = at in opening and (
                    phrases.is_contact(text) or (not is_after_prose and phrases.is_names(text))
                )
                if is_byline or phrases.is_address(text):
                    yield at
                is_after_prose = is_after_prose or phrases.has_verb(text)

    def titles(self) -> Iterator[int]:
        """The title, and each paragraph that repeats it with no more than names and numbers."""
        titles = [fold(title) for title in self._titles() if len(title.split()) in _TITLE_WORDS]
        for paragraph in self._paragraphs if titles else ():
            if self._length(paragraph) <= _LONGEST_NOTICE and any(
                self._is_title(paragraph, one) for one in titles
            ):
                yield from paragraph

    def _is_title(self, paragraph: range, title: str) -> bool:
        """Whether a paragraph is a folded title, a large piece of it, or a citation of it."""
        text = self._joined(paragraph)
        if (letters := fold(text)) in title:
            return len(letters) > len(title) / 3 and (paragraph in self._opening or not ends_a_sentence(text))
        others = (self.sentences[at] for at in paragraph if fold(self.sentences[at]) not in title)
        is_placed = title in letters and (re.search(YEAR, text) or not ends_a_sentence(text))
        return bool(is_placed) and not any(phrases.has_prose_beside(one, title) for one in others)

    def _titles(self) -> Iterator[str]:
        """What is in large type, stands above the authors, or opens a file of text without a stop."""
        top = [self._joined(one) for one in self._paragraphs[:_MOST_PARAGRAPHS_ABOVE_AUTHORS]]
        if self._source.is_pdf:
            yield from _in_large_type(self._source)
        elif any(map(ends_a_sentence, top[1:])) and len(self._paragraphs[0]) == 1:
            yield from filter(phrases.is_unstopped, top[:1])
        for text, below in pairwise(top):
            if phrases.is_byline(below):
                yield text
            if phrases.has_prose_beside(text, "") and not (
                phrases.is_notice(text) or phrases.is_contact(text)
            ):
                return

    def _before_abstract(self, sentences: range) -> range:
        ends = (at for at in sentences[1:] if phrases.opens_abstract(self.sentences[at]))
        return range(sentences.start, next(ends, sentences.stop))

    def _is_heading(self, paragraph: range) -> bool:
        text = self._joined(paragraph)
        return len(text.split()) <= _MOST_HEADING_WORDS and not ends_a_sentence(text)

    def is_late(self, at: int) -> bool:
        return self._offsets[at] > self._offsets[-1] / 2

    def _length(self, sentences: range) -> int:
        return self._offsets[sentences.stop] - self._offsets[sentences.start]

    def _joined(self, sentences: range) -> str:
        return " ".join(self.sentences[sentences.start : sentences.stop])


def _in_large_type(source: Source) -> Iterator[str]:
    """The first page's text in each large type. A sentence in less than the largest is a summary."""
    pages = range(min(_OPENING_PAGES, len(source.pages)))
    sizes = sorted(
        line.size for index in pages for line in source.sheet(index).lines for _ in line.text[::10]
    )
    lines = source.sheet(0).lines if sizes else []
    large = {line.size for line in lines if line.size >= _TITLE_SIZE * sizes[len(sizes) // 2]}
    texts = (" ".join(plain(one.text) for one in lines if one.size == size) for size in sorted(large)[::-1])
    for rank, text in enumerate(one for one in texts if len(one.split()) >= _TITLE_WORDS.start):
        if not (rank and ends_a_sentence(text)):
            yield text


def _tagged(sentences: Sequence[str], source: Source) -> Iterator[int]:
    """The sentences that a web page or an article in XML has only in elements for front matter."""
    if source.markup:
        front, body = map(fold, front_and_body(source.markup))
        for at, letters in enumerate(map(fold, sentences)):
            if letters in front and letters not in body:
                yield at
