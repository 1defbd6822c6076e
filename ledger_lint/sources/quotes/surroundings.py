"""What stands around a quote in its source, and whether leaving that out may mislead."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger_lint.ledger.brevity import is_too_short
from ledger_lint.sources.model import shown
from ledger_lint.sources.quotes import negation
from ledger_lint.sources.text.marks import marks_in
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.verdict import Mark
from ledger_lint.text import printed_citations
from ledger_lint.text.folding import Folded

_REACH = 400
"""Characters on either side of a quote in which the ends of its sentences are looked for."""
_QUALIFIER = re.compile(
    r"""
      (?<!\ball[ ]) (?<!\bnothing[ ]) (?<!\banything[ ]) \bbut\b        # but, though not in "all but"
      (?![ ]also | [ ](?:is[ ]|are[ ])?not[ ]limited | [ ]not[ ]least)  # nor in "but not least"
    | \bonly[ ](?:if|when)\b
    | \bunless\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BOTH = re.compile(r"(?i)\bnot (?:only|just|merely)\b")


class Surroundings(NamedTuple):
    """The sentences that a quote touches, in three parts. They keep the source's typographic hints."""

    before: str
    quote: str
    after: str
    kept: str = ""
    """The words that are quoted, if an ellipsis or brackets hide some of `quote`."""
    hidden: Mark | None = None
    """What may mislead about the hidden ones."""

    @classmethod
    def of(cls, text: Folded, start: int, end: int) -> "Surroundings":
        """The surroundings of the passage between these two indexes of the text's letters."""
        first, last = text.offsets[start], text.offsets[end - 1] + 1
        left = max(0, first - _REACH)
        window, first, last = text.text[left : last + _REACH], first - left, last - left
        starts = starts_in(window)
        opening = max(at for at in starts if at <= first)
        closing = min((at for at in starts if at >= last), default=len(window))
        before, quote, after = window[opening:first], window[first:last], window[last:closing]
        return cls(_own_start(before, quote), quote, _own_end(after))

    @property
    def sentence(self) -> str:
        return on_one_line(self.before + self.quote + self.after)

    @property
    def clip(self) -> Mark | None:
        """The gravest thing that the quote leaves out of its sentences."""
        before, quote, after = map(on_one_line, (self.before, self.quote, self.after))
        negations = negation.negation_before(before, quote), negation.negation_after(before, quote, after)
        qualifier: Mark | None = "qualifier" if _is_qualified(before, quote, after) else None
        return negation.worst([*negations, self.hidden, qualifier])

    @property
    def is_whole_sentence(self) -> bool:
        is_alone = not self.kept and not any(map(str.isalpha, self.before + self.after))
        return is_alone and len(self.quote.split()) > 1 and bool(re.search("[.?!]", self.after))


def _own_start(before: str, quote: str) -> str:
    """The part of `before` that is in the quote's sentence.

    A heading or a running head has no stop, so a capital at a line's start may open a sentence too.
    """
    if quote[0].islower():
        return before
    if re.search(r"[.?!]\S*\s+\W*\Z", before):
        return re.split(r"\s", before)[-1]
    is_at_line_start = re.search(r"\n\W*\Z", before) and not negation.is_unfinished(on_one_line(before))
    return before.rpartition("\n")[2] if is_at_line_start else before


def _own_end(after: str) -> str:
    """The rest of the sentence: only a stop if one comes first, even before a running foot in lower case."""
    stop = re.match(r"[^\w\s,;]*[.?!]\S*(?=\s|\Z)", after)
    return stop[0] if stop else after


def on_one_line(text: str) -> str:
    return " ".join(shown(text).split())


def common_marks(places: Sequence[Surroundings]) -> list[Mark]:
    """What may mislead in every one of a quote's places. The same cure serves all but the last mark."""
    marks: list[Mark] = []
    clips = [clip for place in places if (clip := place.clip)]
    if len(clips) == len(places):
        marks.append(next((clip for clip in clips if clip != "negation"), "negation"))
    elif is_too_short(on_one_line(places[0].kept or places[0].quote)) and not any(
        place.is_whole_sentence for place in places
    ):
        marks.append("short")
    return [*marks, "second-hand"] if all(map(_cites_a_work, places)) else marks


def _is_qualified(before: str, quote: str, after: str) -> bool:
    if not any(map(str.isalpha, after)):
        return False
    last_word = quote.rpartition(" ")[2]
    found = (match[0].lower() for match in _QUALIFIER.finditer(f"{last_word} {after}"))
    # After "not only", a "but" adds to the statement and takes nothing back.
    return any(word != "but" or not _BOTH.search(f"{before} {quote} {after}") for word in found)


def _cites_a_work(around: Surroundings) -> bool:
    text = around.before + around.quote + around.after
    marks = ((text[start - 1], text[start:end]) for start, end in marks_in(text, flattened=True))
    # Digits glued to a word, with nothing to show that they are raised, are as likely a gene's name.
    is_numbered = any(
        re.search("[0-9⁰¹²³⁴-⁹]", mark) and not (previous.isalpha() and mark[0] in "0123456789")
        for previous, mark in marks
    )
    return is_numbered or printed_citations.cites_a_work(around.sentence)
