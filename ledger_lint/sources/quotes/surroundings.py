"""What stands around a quote in its source, and whether leaving that out may mislead."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger_lint.ledger.brevity import is_too_short
from ledger_lint.sources.model import shown
from ledger_lint.sources.text.marks import marks_in
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.verdict import Mark
from ledger_lint.text import printed_citations
from ledger_lint.text.folding import Folded
from ledger_lint.text.words import NEGATIONS, any_of

_REACH = 400
"""Characters on either side of a quote in which the ends of its sentences are looked for."""
_MOST_WORDS_GOVERNED = 12

_WITHOUT = ("without", "sans")
"""These deny no more than the next word or two."""
_NEGATORS = any_of(word for word in NEGATIONS if word not in _WITHOUT).replace("'", "['’]")
_NEGATION = re.compile(rf"(?i)(?<![\w-]){_NEGATORS}(?![\w-])|\b{any_of(_WITHOUT)}(?=(?: \S+)? ?\Z)")
_NO_NEGATION = re.compile(
    r"""
      \bNOT?\b (?![ ][A-Z]{2,}\b)  # NO, the gas, but not "NO EFFECT"
    | \b[Nn]o\.                    # No. 5
    | (?i: \bnot[ ](?:only|just|merely|least|surprisingly|unexpectedly)\b
         | \bno[ ](?:doubt|matter|wonder)\b
         | \bor[ ]not\b
         | \bnicht[ ]nur\b
         | \bpas[ ]seulement\b
      )""",
    re.VERBOSE,
)
_TURNS = (
    "but whereas while although though yet however instead rather aber sondern mais pero sino mas".split()
)
_LINKS = "and because since so which when where until unless if und".split()
_NEW_CLAUSE = re.compile(rf"(?i)[,;:.!?—()]| [-–] |\b{any_of(_TURNS + _LINKS)}\b|\bet\b(?! al\b)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?i:, (?:however|therefore|in fact|for example|as yet),)")
_INNER_STOP = re.compile(r"(?<=\b[A-Z])\.|(?<=\bal|\bsp|\bvs)\.|(?<=\bspp)\.|\.(?=[0-9])")
_THAT_CLAUSE = re.compile(rf"(?i)\b(?:that|dass|que)\b(?!.*(?:[;:]|\b{any_of(_TURNS)}\b))")
_AUXILIARIES = (
    "am is are was were has have had do does did can could may might must should will would".split()
)
_NEGATED_AFTER = re.compile(
    rf"""
    \W?\s* (?: (?:{any_of(_AUXILIARIES)}[ ])+ (?:\w+ly[ ]|also[ ]|still[ ])? )?  # has clearly
    (?: not (?![ ]only|[ ]just|[ ]merely)
      | never
      | no[ ]longer
      | cannot
      | \w*n?['’]t  # isn't, or the end of it
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_HANGS = re.compile(r"(?<!\bor )\b(?:[Nn]o|[Nn]ot|never|neither|nor|cannot|\w+n['’]t)\Z")
"""Those negations that cannot end a statement, as "none" and "unlikely" can."""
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
        return _words("".join(self))

    @property
    def is_whole_sentence(self) -> bool:
        is_alone = not any(map(str.isalpha, self.before + self.after))
        return is_alone and len(self.quote.split()) > 1 and bool(re.search("[.?!]", self.after))


def _own_start(before: str, quote: str) -> str:
    """The part of `before` that is in the quote's sentence.

    A heading or a running head has no stop, so a capital at a line's start may open a sentence too.
    """
    if quote[0].islower():
        return before
    if re.search(r"[.?!]\S*\s+\W*\Z", before):
        return re.split(r"\s", before)[-1]
    is_at_line_start = re.search(r"\n\W*\Z", before) and not _HANGS.search(_words(before))
    return before.rpartition("\n")[2] if is_at_line_start else before


def _own_end(after: str) -> str:
    """The rest of the sentence: only a stop if one comes first, even before a running foot in lower case."""
    stop = re.match(r"[^\w\s,;]*[.?!]\S*(?=\s|\Z)", after)
    return stop[0] if stop else after


def _words(text: str) -> str:
    return " ".join(shown(text).split())


def common_marks(places: Sequence[Surroundings]) -> list[Mark]:
    """What may mislead in every one of a quote's places. The same cure serves all but the last mark."""
    marks: list[Mark] = []
    if all(clips := [_clip(place) for place in places]):
        marks.append("negation" if "negation" in clips else "qualifier")
    elif is_too_short(_words(places[0].quote)) and not any(place.is_whole_sentence for place in places):
        marks.append("short")
    return [*marks, "second-hand"] if all(map(_cites_a_work, places)) else marks


def _clip(around: Surroundings) -> Mark | None:
    before, quote, after = map(_words, around)
    if _is_negated(before, quote) or _stops_at_negation(quote, after):
        return "negation"
    return "qualifier" if _is_qualified(before, quote, after) else None


def _is_negated(before: str, quote: str) -> bool:
    """Whether a negation stands before the quote in its clause, or in one that the quote's depends on."""
    before = _NO_NEGATION.sub("", _ASIDE.sub(" ", before))
    before = _INNER_STOP.sub("", before)
    for negation in _NEGATION.finditer(before):
        between = before[negation.end() :]
        if not re.search(r"[\w,;:.)]", between):
            return True
        reach = f"{between} {quote.partition(' ')[0]}"
        that = _THAT_CLAUSE.search(reach)
        clause = reach[: that.start()] if that else reach
        # In "plots with no fence flowered", only the fence is denied.
        if not that and before[: negation.end()].lower().endswith(" with no"):
            continue
        if len(clause.split()) <= _MOST_WORDS_GOVERNED and not _NEW_CLAUSE.search(clause):
            return True
    return False


def _stops_at_negation(quote: str, after: str) -> bool:
    goes_on = bool(re.match(r"[^.,;:?!]*\w", after))
    return goes_on and bool(_HANGS.search(quote) or _NEGATED_AFTER.match(after))


def _is_qualified(before: str, quote: str, after: str) -> bool:
    if not any(map(str.isalpha, after)):
        return False
    last_word = quote.rpartition(" ")[2]
    found = (match[0].lower() for match in _QUALIFIER.finditer(f"{last_word} {after}"))
    # After "not only", a "but" adds to the statement and takes nothing back.
    return any(word != "but" or not _BOTH.search(f"{before} {quote} {after}") for word in found)


def _cites_a_work(around: Surroundings) -> bool:
    text = "".join(around)
    marks = ((text[start - 1], text[start:end]) for start, end in marks_in(text, flattened=True))
    # Digits glued to a word, with nothing to show that they are raised, are as likely a gene's name.
    is_numbered = any(
        re.search("[0-9⁰¹²³⁴-⁹]", mark) and not (previous.isalpha() and mark[0] in "0123456789")
        for previous, mark in marks
    )
    return is_numbered or printed_citations.cites_a_work(around.sentence)
