"""Tells which of a source's sentences can be handed out as quotes, by the test that a lint makes of them."""

import re
from collections.abc import Iterator

from ledger_lint.ledger.brevity import is_too_short
from ledger_lint.ledger.hashes import MAX_SPAN_WORDS
from ledger_lint.sources.model import UNREADABLE, Part
from ledger_lint.sources.quotes.locate import Sighting, is_in_references, locate, plain_sightings
from ledger_lint.sources.quotes.walk import exact_passages
from ledger_lint.sources.search.front_matter import asides_of
from ledger_lint.sources.text.layout import ends_a_sentence
from ledger_lint.sources.text.outline import Title
from ledger_lint.sources.text.sentences import Sentence, sentences_of
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded
from ledger_lint.text.sentence_ends import is_closed

_MOST_CHARACTERS = 1500
_MOST_HEADING_WORDS = 12


class Parts:
    """The sentences and headings of some pages. Each is tested only when it is asked for."""

    def __init__(self, source: Source, pages: range | None = None) -> None:
        pages = pages or range(len(source.pages))
        source.lay_out(pages)
        self.sentences = list(sentences_of(source, pages))
        self._front, self.declarations = asides_of(self.sentences, source)
        self._source, self._places = source, _Places(source)
        self._sections: list[str | None] = []
        section = None
        for at, (text, _, _) in enumerate(self.sentences):
            if self._is_heading(at) or (_is_like_a_heading(text) and Title.of(text).parts):
                section = text
            self._sections.append(section)

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Part]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, at: int) -> Part:
        source, sentence = self._source, self.sentences[at]
        page = source.numbering.name(sentence.page) if source.is_paged else None
        is_text = not self._is_heading(at) and at not in self._front
        is_quotable = is_text and _is_whole(sentence, source) and self._places.is_found(sentence)
        return Part(
            sentence.text, page, sentence.opens_paragraph, is_quotable, self._sections[at], sentence.page
        )

    def _is_heading(self, at: int) -> bool:
        is_alone = all(one.opens_paragraph for one in self.sentences[at : at + 2])
        return is_alone and _is_like_a_heading(self.sentences[at].text)


def _is_like_a_heading(text: str) -> bool:
    is_short = len(text.split()) <= _MOST_HEADING_WORDS and len(text) <= 10 * _MOST_HEADING_WORDS
    return is_short and not ends_a_sentence(text) and bool(re.match(r"[0-9. ]*[A-ZÀ-ÞА-Я][^\W\d]", text))


def _is_whole(sentence: Sentence, source: Source) -> bool:
    """Whether nothing is missing. Half a sentence may say the opposite, and a lost glyph may be a minus."""
    text = sentence.text
    is_too_long = len(text) > _MOST_CHARACTERS or len(text.split()) > MAX_SPAN_WORDS
    if UNREADABLE in text or is_too_long or is_too_short(text):
        return False
    if not source.is_pdf:
        return True
    lacks_head = sentence.opens_paragraph and re.match(r"[a-z]+\b", text)
    is_figures = sum(map(str.isalpha, text)) < len(text) / 4
    return is_closed(text) and not (lacks_head or is_figures)


class _Places:
    """Looks for each sentence where the last one ended, since a text without pages may be very long."""

    def __init__(self, source: Source) -> None:
        self._source, self._end = source, 0

    def is_found(self, sentence: Sentence) -> bool:
        source, quote, page = self._source, Folded(sentence.text), sentence.page
        if not source.is_pdf:
            text = source.folded[page]
            passage = next(exact_passages(quote, text, start=self._end), None)
            self._end = passage.end if passage else 0
            near = [Sighting(range(page, page + 1), passage, text)] if passage else []
            if any(not is_in_references(source, one) for one in _true_on(page, near)):
                return True
        exact = _true_on(page, plain_sightings(source, quote, page))
        exact = exact or _true_on(page, locate(source, quote, [page]))
        return any(not is_in_references(source, one) for one in exact)


def _true_on(page: int, sightings: list[Sighting]) -> list[Sighting]:
    return [one for one in sightings if one.is_true and one.pages[0] == page]
