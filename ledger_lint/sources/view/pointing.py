"""Turns the words that a reader points at into a quote that the lint accepts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger_lint.errors import Refused
from ledger_lint.ledger.hashes import MAX_SPAN_WORDS
from ledger_lint.sources.model import Part
from ledger_lint.sources.quotes.examine import examine
from ledger_lint.sources.search.passages import Passage
from ledger_lint.sources.verdict import MARKS, Question, Verdict
from ledger_lint.sources.view.pages import Pages, Spot, whole_words
from ledger_lint.text.folding import Folded, fold

_MOST_TRIED = 12
_MOST_PAGES_OF_A_SENTENCE = 4
_WIDENED = "It was widened to whole sentences, so that it cannot mislead."


class Chosen(NamedTuple):
    passage: Passage
    cautions: Sequence[str]


class _Sentence(NamedTuple):
    number: int
    spots: list[Spot]


class Pointer:
    def __init__(self, pages: Pages, parts: Sequence[Part]) -> None:
        self._pages, self._parts = pages, parts
        self._letters = [fold(part.text) for part in parts]

    def choose(self, first: Spot, last: Spot) -> Chosen:
        """These words, or their whole sentences if the words alone will not do. One word is its sentence."""
        first, last = self._with_letters(*sorted((first, last)))
        ends = self._sentence_at(first), self._sentence_at(last)
        section = self._parts[ends[0].number].section if ends[0] else None
        accepted = []
        for text, is_whole in self._readings(first, last, *ends):
            verdict = self._verdict(text, first.page)
            if not (verdict.speaks_against or len(text.split()) > MAX_SPAN_WORDS):
                accepted.append((text, is_whole and first != last, verdict))
                if not any(_faults(verdict)):
                    break
        if not accepted:
            raise Refused(
                f"These words are not one passage of up to {MAX_SPAN_WORDS} words. "
                "Click a sentence, or mark words that are read one after another."
            )
        text, is_widened, verdict = min(accepted, key=lambda one: _faults(one[2]))
        page = verdict.page or self._pages.names[first.page]
        cautions = [_WIDENED, *_cautions(verdict)] if is_widened else _cautions(verdict)
        return Chosen(Passage(text, page, "", "", None if page else section), cautions)

    def grown(self, spots: Sequence[Spot], step: int) -> Chosen:
        """A passage with the rest of its sentence, or else one more: after it for 1, and before it for -1."""
        end = -1 if step > 0 else 0
        sentence = self._sentence_at(spots[end]) if spots else None
        if sentence and sentence.spots[end] == spots[end]:
            sentence = self._sentence(sentence.number + step, spots[end].page)
        if not (sentence and sentence.spots):
            raise Refused("No sentence can be added there.")
        return self.choose(*((spots[0], sentence.spots[-1]) if step > 0 else (sentence.spots[0], spots[-1])))

    def _with_letters(self, first: Spot, last: Spot) -> tuple[Spot, Spot]:
        """A lone sign or bracket at either end belongs to no sentence."""
        head, tail = self._pages.words(first.page), self._pages.words(last.page)
        start = next((at for at in range(first.word, len(head)) if fold(head[at].text)), first.word)
        end = next((at for at in range(last.word, -1, -1) if fold(tail[at].text)), last.word)
        return (first := Spot(first.page, start)), max(first, Spot(last.page, end))

    def _readings(
        self, first: Spot, last: Spot, head: _Sentence | None, tail: _Sentence | None
    ) -> Iterator[tuple[str, bool]]:
        """Each with whether it is whole sentences. A table's row is read across, as the file holds it."""
        across = self._pages.between(first, last) if first.page == last.page else ""
        if not (head and tail and head.number <= tail.number):
            yield from [(across, False)] if across else ()
            return
        parts = self._parts[head.number : tail.number + 1]
        whole = Folded(" ".join(part.text for part in parts))
        if first != last:
            end = len(whole.letters) - tail.spots[::-1].index(last)
            exact = [whole_words(whole, head.spots.index(first), end), across]
            is_prose = parts[0].is_quotable and parts[-1].is_quotable
            yield from ((text, False) for text in (exact if is_prose else reversed(exact)) if text)
        yield whole.text, True

    def _sentence_at(self, spot: Spot) -> _Sentence | None:
        words = [fold(word.text) for word in self._pages.words(spot.page)]
        starts = range(max(0, spot.word - 3), spot.word + 1)
        runs = ["".join(words[start:end]) for start in starts for end in range(spot.word + 1, spot.word + 5)]
        holding = (at for at, letters in enumerate(self._letters) if words[spot.word] in letters)
        near = [at for at in holding if self._may_reach(self._parts[at], spot.page)]
        near.sort(key=lambda at: -max(len(run) for run in runs if run in self._letters[at]))
        sentences = (self._sentence(at, spot.page) for at in near[:_MOST_TRIED])
        return next((one for one in sentences if one and spot in one.spots), None)

    def _may_reach(self, part: Part, page: int) -> bool:
        return not self._pages.source.is_pdf or 0 <= page - part.sheet < _MOST_PAGES_OF_A_SENTENCE

    def _sentence(self, number: int, page: int) -> _Sentence | None:
        if not 0 <= number < len(self._parts):
            return None
        part = self._parts[number]
        near = [part.sheet] if self._pages.source.is_pdf else [page, max(0, page - 1)]
        repeat = sum((one.sheet, one.text) == (part.sheet, part.text) for one in self._parts[:number])
        return _Sentence(number, self._pages.spots(part.text, near, repeat))

    def _verdict(self, text: str, page: int) -> Verdict:
        question = Question(text, page=self._pages.names[page])
        return next(examine(self._pages.source, [question]))


def _faults(verdict: Verdict) -> tuple[bool, bool]:
    return "short" in verdict.marks, verdict.result != "found"


def _cautions(verdict: Verdict) -> list[str]:
    if verdict.result == "found":
        return [MARKS[mark] for mark in verdict.marks]
    return [f"The file {verdict.reason}, so it cannot confirm this quote. Compare the two, and vouch for it."]
