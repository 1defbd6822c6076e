"""Citations in footnotes: a full reference, a short title, or "Ibid." for the work of the note before."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ledger_lint.manuscript.readers.typed.by_name import SMALL_WORDS
from ledger_lint.manuscript.readers.typed.model import Mark
from ledger_lint.manuscript.readers.typed.works import WORD, Work, folded, words_of
from ledger_lint.text.printed_citations import IBID
from ledger_lint.text.words import MONTHS

_OF_A_PLACE = frozenset(
    [
        *"p pp f ff n nn no nos vol vols ch chap chs chaps sec fig table at in op loc cit supra note".split(),
        *"ed eds edn edited by trans esp passim accessed doi https http org www".split(),
        *(name.lower() for month in MONTHS for name in (month, month[:3])),
    ]
)
"""Words that a note may add to those of the entry."""
_LEAD_IN = r"\s*(?i:(?:but |and )?(?:see|cf\.|compare|also|e\.g\.|vgl\.|siehe|voir)[, ]*)*"
_WORDS_OF_A_TITLE = 3
"""With no author, so many words tell a work."""


class NoteCitations:
    def __init__(self, text: str, notes: Mapping[int, int], works: Sequence[Work]) -> None:
        self._text, self._notes, self._works = text, notes, works
        self._by_word: dict[str, list[int]] = {}
        for at, work in enumerate(works):
            title = words_of(work.entry.title or "")[:2]
            for word in {*(name[0] for name in work.names), *title}:
                self._by_word.setdefault(word, []).append(at)

    def marks(self) -> Iterator[Mark]:
        earlier: list[Mark] = []
        for start, host in sorted(self._notes.items(), key=lambda note: note[::-1]):
            end = self._text.find("\n", start)
            earlier = list(self._in_note(start, end, host, earlier))
            yield from earlier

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
        """The citation whose first author, or whose title if the sentence names that author, starts here."""
        is_first = re.fullmatch(rf"[;.]?{_LEAD_IN}\W*", self._text[done : words[at].start()]) is not None
        scores: dict[int, tuple[int, int]] = {}
        marks: dict[int, Mark] = {}
        for index in self._by_word.get(folded(words[at][0]), ()):
            work = self._works[index]
            stop = self._end(words, at, end, work)
            said = words_of(self._text[words[at].start() : stop])
            has_author = any(said[: len(name)] == name or name[0] == said[0] for name in work.names if said)
            telling = {one for one in said if one in work.words and one not in _told_by_authors(work)}
            is_whole = is_first and re.match(r"\W*(?:;|\Z)", self._text[stop:end][:20])
            is_named = is_first and any(name[-1] in named for name in work.names)
            if (has_author and (telling or is_whole)) or (
                is_first and len(telling) >= (1 if is_named else _WORDS_OF_A_TITLE)
            ):
                scores[index] = stop, has_author or is_named
                marks[index] = Mark(self._start(words, at, done, work), stop, [index])
        if not scores:
            return None
        best = [marks[index] for index, score in scores.items() if score == max(scores.values())]
        is_one = len({self._works[mark.entries[0]].entry.key for mark in best}) == 1
        return best[0] if is_one else best[0]._replace(entries=())

    def _start(self, words: Sequence[re.Match[str]], at: int, done: int, work: Work) -> int:
        """With the given names before the family name."""
        while at and words[at - 1].start() >= done and _is_given_name(words[at - 1][0], work):
            at -= 1
        return words[at].start() - (self._text[words[at].start() - 1] in '“‘"')

    def _end(self, words: Sequence[re.Match[str]], at: int, end: int, work: Work | None) -> int:
        """Where the last phrase ends that has only words of the entry, and pages."""
        stop = words[at - 1].end() if work is None else words[at].start()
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
    return folded(word) in _told_by_authors(work) - SMALL_WORDS or (len(word) == 1 and word.isupper())


def _told_by_authors(work: Work) -> frozenset[str]:
    return SMALL_WORDS | _OF_A_PLACE | set(words_of(" ".join(work.entry.authors))) | {"the", "of"}
