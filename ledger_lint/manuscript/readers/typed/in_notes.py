"""Citations in footnotes: a full reference, a short title, or "Ibid." for the work of the note before."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger_lint.manuscript.readers.typed.by_name import SMALL_WORDS
from ledger_lint.manuscript.readers.typed.model import Mark
from ledger_lint.manuscript.readers.typed.works import WORD, Work, folded, words_of
from ledger_lint.text.printed_citations import IBID, LEAD_IN
from ledger_lint.text.words import MONTHS, YEAR

_OF_A_PLACE = frozenset(
    [
        *"p pp f ff n nn no nos vol vols ch chap chs chaps sec fig table at in op loc cit supra note".split(),
        *"ed eds edn edited by trans esp passim accessed doi https http org www".split(),
        *(name.lower() for month in MONTHS for name in (month, month[:3])),
    ]
)
"""Words that a note may add to those of the entry."""
_LIKE_A_CITATION = re.compile(
    rf"""(?x) \A \s* (?:{LEAD_IN})? [A-Z] [^,]{{1,40}} ,[ ] [“‘"]?[A-Z]     # Smit, Zeeland
    .* (?: {YEAR}\) | [,”’"][ ] (?:pp?\.[ ])? [0-9][0-9–-]* \.? \s*\Z )     # , 7."""
)
_LONGEST_CITATION = 600
_WORDS_OF_A_TITLE = 3
"""With no author, so many words tell a work."""


class _Fit(NamedTuple):
    """Of several, the greatest is meant."""

    end: int
    is_named: bool
    shared_words: int
    opens_the_title: bool


class NoteCitations:
    def __init__(self, text: str, notes: Mapping[int, int], works: Sequence[Work]) -> None:
        self._text, self._notes, self._works = text, notes, works
        self._by_word: dict[str, list[int]] = {}
        for at, work in enumerate(works):
            for word in {*work.words, *(name[0] for name in work.names)}:
                self._by_word.setdefault(word, []).append(at)

    def marks(self) -> Iterator[Mark]:
        earlier: list[Mark] = []
        for start, host in sorted(self._notes.items(), key=lambda note: note[::-1]):
            end = self._text.find("\n", start)
            earlier = list(self._in_note(start, end, host, earlier))
            earlier += list(self._unlisted(start, end, earlier))
            yield from earlier

    def _unlisted(self, start: int, end: int, marks: Sequence[Mark]) -> Iterator[Mark]:
        """The parts of a note that look like the citation of a work which no entry fits."""
        for part in re.compile("[^;]+").finditer(self._text, start, end):
            is_read = any(one.start < part.end() and part.start() < one.end for one in marks)
            if not is_read and _LIKE_A_CITATION.search(part[0][:_LONGEST_CITATION]):
                yield Mark(*part.span())

    def _in_note(self, start: int, end: int, host: int, earlier: Sequence[Mark]) -> Iterator[Mark]:
        words = list(WORD.finditer(self._text, start, end))
        named = words_of(self._text[max(host - 80, 0) : host])
        at, done = 0, start
        while at < len(words):
            if re.compile(IBID).match(self._text, words[at].start()):
                works = {entry for mark in earlier for entry in mark.entries or [-1]}
                entries = list(works - {-1}) if len(works) == 1 else []
                mark: Mark | None = Mark(words[at].start(), self._end(words, at + 1, end, None), entries)
            else:
                mark = self._work_at(words, at, done, end, named)
            if mark:
                yield mark
                earlier, done = [mark], mark.end
            at = next(
                (later for later in range(at + 1, len(words)) if words[later].start() >= done), len(words)
            )

    def _work_at(
        self, words: Sequence[re.Match[str]], at: int, done: int, end: int, named: Sequence[str]
    ) -> Mark | None:
        """The citation that starts here: with its first author, or with its title if nothing comes before."""
        word = folded(words[at][0])
        is_first = (
            re.fullmatch(rf"[;.]?\s*(?:{LEAD_IN})?\W*", self._text[done : words[at].start()]) is not None
        )
        fits: dict[int, _Fit] = {}
        for index in self._by_word.get(word, ()):
            work = self._works[index]
            has_author = any(name[0] == word for name in work.names)
            if not (has_author or is_first):
                continue
            stop = self._end(words, at, end, work)
            said = words_of(self._text[words[at].start() : stop])
            telling = [one for one in _telling(said, work) if one in work.words]
            is_whole = is_first and re.match(r"\W*(?:;|\Z)", self._text[stop : min(stop + 20, end)])
            is_bare_name = has_author and is_whole and said and not any(re.match(YEAR, one) for one in said)
            is_named = has_author or any(name[-1] in named for name in work.names)
            if is_bare_name or len(telling) >= (1 if is_named else _WORDS_OF_A_TITLE):
                title = _telling(words_of(work.entry.label or work.entry.title or ""), work)
                is_its_start = telling[:1] == title[:1]
                fits[index] = _Fit(stop, is_named, len(work.words.intersection(said)), is_its_start)
        if not fits:
            return None
        best = [index for index, fit in fits.items() if fit == max(fits.values())]
        is_one = len({self._works[index].entry.key for index in best}) == 1
        start = self._start(words, at, done, self._works[best[0]])
        return Mark(start, fits[best[0]].end, best[:1] if is_one else ())

    def _start(self, words: Sequence[re.Match[str]], at: int, done: int, work: Work) -> int:
        """With the given names before the family name."""
        while at and words[at - 1].start() >= done and _is_given_name(words[at - 1][0], work):
            at -= 1
        return words[at].start() - (self._text[words[at].start() - 1] in '“‘"')

    def _end(self, words: Sequence[re.Match[str]], at: int, end: int, work: Work | None) -> int:
        """Where the last phrase ends that has only words of the entry, and pages."""
        stop = (
            words[at].start()
            if work
            else words[at - 1].end() + self._text.startswith(".", words[at - 1].end())
        )
        for word, following in zip(words[at:], [*words[at + 1 :], None], strict=False):
            plain = folded(word[0])
            is_known = (
                plain in SMALL_WORDS or plain in _OF_A_PLACE or re.fullmatch(r"[0-9]+\w?|[ivx]+", plain)
            )
            if not (is_known or (work and plain in work.words)):
                break
            gap = self._text[word.end() : following.start() if following else end]
            if closing := re.match(
                r"[^\w\s]*?[,.:;?!)”’\"]+|\s*\Z" if not following else r"[,.:;?!)”’\"]+", gap
            ):
                stop = word.end() + len(closing[0].rstrip(",;: "))
            if ";" in gap and not (work and ";" in (work.entry.title or "")):
                break
        return stop


def _is_given_name(word: str, work: Work) -> bool:
    is_an_author = folded(word) in work.byline and folded(word) not in SMALL_WORDS
    return is_an_author or (len(word) == 1 and word.isupper())


def _telling(words: Sequence[str], work: Work) -> list[str]:
    """Those that may tell one of an author's works from another by its title."""
    untelling = {*SMALL_WORDS, *_OF_A_PLACE, *work.byline, "the", "of"}
    return [
        word for word in words if word not in untelling and word.isalpha() and not re.fullmatch("[a-z]", word)
    ]
