"""A manuscript's prose as numbered sentences, each with the citations that stand in it."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise

from ledger_lint.manuscript.model import EXPONENT, FORMULA, RAISED, Citation, Manuscript, Notation, Position
from ledger_lint.text.sentence_ends import CITATION, TEXTUAL_CITATION, sentence_starts
from ledger_lint.text.wording import HOLE, MARKS, without_controls
from ledger_lint.text.words import any_of

_CITATIONS = CITATION + TEXTUAL_CITATION
_WORDS_OF_A_POINTER = 5
"""A note as short as "See also [3]." states no claim of its own."""
_LETTER = re.compile(r"[^\W_]")
_WIDE_POINT = re.compile(rf"．[」』”）{CITATION}]*\Z")
_RUN_ON_LENGTH, _RUN_ON_CLAUSES = 2000, 10
"""Text of this length with no full stop, and so many clauses that cite, is a list and no one claim."""
_CITING_CLAUSE = re.compile(
    rf"[{_CITATIONS}](?:[^{_CITATIONS},;，；、]*[,;，；、])?[ ,;)\]{CITATION}]*+(?=.)"
)
_CLOSING = r"[.,;:)\]](?!\d)"
IN_BRACKETS = re.compile(rf"[(\[][\s;,]*[{_CITATIONS}][\s;,{_CITATIONS}]*[)\]]")
ADJACENT = re.compile(rf"[{_CITATIONS}](?:[ ,;–-]*[{_CITATIONS}])+")
_LEAD_TO_A_CITATION = """
    see also ref refs and or as by from in of to with following on is are after include includes including
    using like unlike than et ou de par dans voir und oder von siehe
""".split()
_LONGEST_LEAD = max(map(len, _LEAD_TO_A_CITATION)) + 2
NEEDED = re.compile(
    rf"""
    (?=[^{CITATION}]{{0,{_LONGEST_LEAD}}}+{CITATION})  # only for speed
    (?P<before>
        ^                                             # [3] found it
      | \b (?i:{any_of(_LEAD_TO_A_CITATION)}) [ ]?    # as shown by [3]
      | \b (?i:cf|e\.g|i\.e|refs?|vgl) \. [ ]?        # cf. [3]
      | [,;:(] [ ]? (?=.[ ]?{_CLOSING})               # one study, [3], found it
      | \(                                            # ([3] and others)
      | (?=[ ]?.,?[ ](?:and|or)[ ]?[{_CITATIONS}])    # studies [3] and [4]
    ) [ ]?{CITATION}
    """,
    re.VERBOSE,
)
"""A citation that is a word of its sentence."""


class Sentences:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        citations = manuscript.citations
        marks = {(one.offset, TEXTUAL_CITATION if one.textual else CITATION) for one in citations}
        marks |= {(offset, CITATION) for offset in manuscript.note_marks}
        marks |= {(offset, HOLE) for offset in manuscript.holes}
        ordered = sorted(marks)
        self._mark_offsets = [offset for offset, _ in ordered]
        self._mark_places = {mark: mark[0] + number for number, mark in enumerate(ordered)}
        prose = without_controls(manuscript.prose)
        cuts = [0, *self._mark_offsets]
        pieces = [prose[start:offset] + mark for start, (offset, mark) in zip(cuts, ordered, strict=False)]
        self._marked = "".join([*pieces, prose[cuts[-1] :]])
        whole = sentence_starts(self._marked)
        self._clause_starts = {
            start for span in pairwise([*whole, len(self._marked)]) for start in _clauses(self._marked, *span)
        }
        self._starts = sorted([*whole, *self._clause_starts])
        ends = [*self._starts[1:], len(self._marked)]
        self.marked = [self._marked[start:end] for start, end in zip(self._starts, ends, strict=True)]
        """Each sentence, with a mark where a citation or a hole is."""

    def at(self, offset: int) -> int:
        """The sentence that holds the prose character at `offset`."""
        return self._around(offset + bisect_right(self._mark_offsets, offset))

    def _around(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    @cached_property
    def of_citation(self) -> list[tuple[int, ...]]:
        """For each citation its sentence. In a footnote also the one that bears it, the claim first."""
        found: list[tuple[int, ...]] = []
        for one in self.manuscript.citations:
            own = self._with_mark(one.offset, TEXTUAL_CITATION if one.textual else CITATION)
            host = None if one.host is None else self._with_mark(one.host, CITATION)
            if host is None:
                found.append((self._worded(own),))
            else:
                is_claim = len(self.marked[own].split()) > _WORDS_OF_A_POINTER
                found.append((own, self._worded(host)) if is_claim else (self._worded(host), own))
        return found

    def _with_mark(self, offset: int, mark: str) -> int:
        return self._around(self._mark_places[offset, mark])

    def has_words(self, number: int) -> bool:
        return _LETTER.search(self.marked[number]) is not None

    def _worded(self, number: int) -> int:
        """This sentence, or the last with words before it if it has none, as after a block quotation."""
        if self.has_words(number):
            return number
        index = max(bisect_left(self._all_worded, number) - 1, 0)
        return self._all_worded[index] if self._all_worded else number

    @cached_property
    def _all_worded(self) -> list[int]:
        return list(filter(self.has_words, range(len(self.marked))))

    @cached_property
    def _paragraph_starts(self) -> list[int]:
        return [0, *(number + 1 for number, text in enumerate(self.marked) if text.endswith("\n"))]

    def paragraph(self, number: int) -> range:
        """The sentences of the paragraph that this one is in."""
        starts = self._paragraph_starts
        following = bisect_right(starts, number)
        return range(
            starts[following - 1], starts[following] if following < len(starts) else len(self.marked)
        )

    def as_once_read(self, place: range) -> range:
        """With those that no full stop parts from these. Stored sentences and digests take them as one."""
        starts = self._starts_once_read
        following = min(bisect_left(starts, place.stop), len(starts) - 1)
        return range(starts[bisect_right(starts, place.start) - 1], starts[following])

    @cached_property
    def _starts_once_read(self) -> list[int]:
        later = (
            number
            for number, start in enumerate(self._starts[1:], 1)
            if start not in self._clause_starts and not _WIDE_POINT.search(self.marked[number - 1])
        )
        return [0, *later, len(self.marked)]

    @cached_property
    def _places(self) -> list[int]:
        return list(self._mark_places.values())

    def offset(self, number: int, index: int = 0) -> int:
        """Where in the prose this character of a marked sentence stands."""
        place = self._starts[number] + index
        return place - bisect_left(self._places, place)

    def position(self, number: int) -> Position:
        text = self.marked[number]
        return self.manuscript.position(self.offset(number, len(text) - len(text.lstrip(f" {MARKS}"))))

    @cached_property
    def _cited_at(self) -> dict[int, list[Citation]]:
        cited: dict[int, list[Citation]] = {}
        for one in self.manuscript.citations:
            place = self._mark_places[one.offset, TEXTUAL_CITATION if one.textual else CITATION]
            cited.setdefault(place, []).append(one)
        return cited

    def with_keys(self, number: int) -> str:
        """The sentence as it reads, with `[key]` for each citation, or the mark that was typed."""

        def shown(mark: re.Match[str]) -> str:
            if cited := self._cited_at.get(self._starts[number] + mark.start()):
                keys = "; ".join(one.key for one in cited if not one.printed)
                return "".join(dict.fromkeys(one.printed for one in cited)) + (keys and f"[{keys}]")
            return "…" if mark[0] == HOLE else ""

        return " ".join(re.sub(f"[{MARKS}]", shown, self.marked[number]).split())

    def notation(self, numbers: range) -> tuple[str, ...]:
        """What these sentences say by their markup alone."""
        kinds = {one.kind for number in numbers for one in self._notation.get(number, ())}
        return tuple(sorted(kinds - {FORMULA}))

    def formulas(self, numbers: range) -> tuple[str, ...]:
        found = (one for number in numbers for one in self._notation.get(number, ()))
        return tuple(one.formula for one in found if one.kind == FORMULA)

    @cached_property
    def _notation(self) -> dict[int, list[Notation]]:
        """Raising counts only between digits: `10^5` is not `105`, but `m^2` is `m2`."""
        prose = self.manuscript.prose
        found: dict[int, list[Notation]] = {}
        for one in self.manuscript.notation:
            if one.kind != RAISED:
                found.setdefault(self.at(one.offset), []).append(one)
            elif (
                prose[one.offset - 1 : one.offset].isdigit() and prose[one.offset : one.offset + 1].isdigit()
            ):
                found.setdefault(self.at(one.offset), []).append(one._replace(kind=EXPONENT))
        return found

    def plain(self, numbers: range) -> str:
        """The sentences as they read without their citations. `…` stands for one that they cannot spare."""
        text = " ".join(" ".join(self.marked[number] for number in numbers).split())
        text = ADJACENT.sub(as_one, IN_BRACKETS.sub(CITATION, text))
        text = re.sub(f"[{TEXTUAL_CITATION}{HOLE}]", " … ", NEEDED.sub(rf"\g<before>{HOLE}", text))
        return re.sub(rf"(?<=…) (?={_CLOSING}|['’]s\b)|(?<=[(\[]) (?=…)", "", without_citations(text))


def _clauses(marked: str, start: int, end: int) -> list[int]:
    """Where to cut a run-on sentence, which would else be drafted and shown whole for every citation."""
    if end - start < _RUN_ON_LENGTH:
        return []
    cuts = [clause.end() for clause in _CITING_CLAUSE.finditer(marked, start, end)]
    return [cut for cut in cuts if _LETTER.search(marked, cut, end)] if len(cuts) >= _RUN_ON_CLAUSES else []


def without_citations(text: str) -> str:
    return " ".join(re.sub(rf" ?{CITATION} ?(?={_CLOSING})", "", text).replace(CITATION, " ").split())


def as_one(citations: re.Match[str]) -> str:
    return TEXTUAL_CITATION if TEXTUAL_CITATION in citations[0] else CITATION
