"""Compares what the hash cannot see: the signs between the letters and digits of two passages."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ledger_lint.sources.model import (
    LOWERED,
    MISDRAWN,
    NO_CHARACTER,
    RAISED,
    REDRAWN,
)
from ledger_lint.sources.quotes import spelling
from ledger_lint.sources.quotes.symbols import (
    canonical,
    counting,
    has_tex,
    is_mark,
    without_loose_accents,
    without_source_marks,
    without_tex,
)
from ledger_lint.text.folding import Folded

_SYMBOLS = re.compile("[<>≤≥≪≫=≠~±∓+%‰]")
_A_SYMBOL = "a symbol"
_COMPARISONS = set("<>≤≥≪≫=≠~")
_UNKNOWN = re.compile(f"(?!\f)[{NO_CHARACTER}{MISDRAWN}]")
_UNKNOWN_BEFORE_WORD = re.compile(rf"(?:{_UNKNOWN.pattern})\S*\Z")
_UNKNOWN_BEFORE_NUMBER = re.compile(rf"(?:{_UNKNOWN.pattern})\S* ?\Z")
_UNKNOWN_AFTER = re.compile(rf"[{RAISED}{LOWERED}]*{_UNKNOWN.pattern}")
_REDRAWN_SIGN = re.compile(f"{REDRAWN}(.)")
_LOOK_ALIKES = str.maketrans("−—’'º˚◦∘•", "--′′°°°°.")
# A lone brace is the en dash of TeX's old bitmap fonts.
_UNREADABLE = re.compile(rf"{_UNKNOWN.pattern}|[¡¢£¥§{REDRAWN}]|\A\{{\Z")
_SIGNS = re.compile(rf"{_SYMBOLS.pattern}|[-−]")
_CLOSING_MINUS = re.compile(r"\A(?:[-+−/]*−|[-+/]*-(?=[.,;)/]))(?=[\s.,;:)\]/]|\Z)|\([-−]\)")
"""As in `CD4−.` and `HIV (−)`, but not `pre- and post-`."""
_OWN_SIGNS = re.compile(r"[%‰]|[+−±][+−/]*(?=[\s.,;:)\]-]|\Z)|-(?=[.;)]|\Z)")
"""What belongs to the word or figure before it. An `x` stands for the next word."""
_OPENS_ASIDE = re.compile(f"[\n{RAISED}]")
_CLOSES_ASIDE = re.compile(f"[\n{LOWERED}]")


class Clash(NamedTuple):
    what: str
    """Such as `a sign` or `a decimal point`."""
    place: int
    """The index, among the source's letters, of one beside the sign."""
    is_certain: bool
    may_be_lost: bool = False
    """The quote may be as it is printed, if the text was extracted from a page. That loses such things."""


class _Gap(NamedTuple):
    text: str
    before: str
    after: str
    """The next letters, up to four."""

    @property
    def symbols(self) -> list[str]:
        return _SYMBOLS.findall(self.text)

    @property
    def dashes(self) -> int:
        return sum(map(self.text.count, "-−—"))

    @property
    def minus_signs(self) -> int:
        """Dashes that must be a minus or a range, as a hyphen in `COVID-19` need not be."""
        if not self.after[:1].isdigit() or not re.search(r"-\.?\Z|−\s*\.?\Z", self.text):
            return 0
        return 0 if self.text == "-" and self.before.isalpha() else self.dashes

    @property
    def signs(self) -> list[str]:
        """The symbols and dashes, in order."""
        return _SIGNS.findall(self.text.replace("−", "-"))

    @property
    def has_closing_minus(self) -> bool:
        is_hyphen = self.after and re.fullmatch(r"−\n?|-,\s+", self.text)
        return bool(_CLOSING_MINUS.search(self.text)) and not is_hyphen

    @property
    def separator(self) -> str:
        """What joins the digits of one number: a point, a comma, a colon or a slash."""
        if not self.after[:1].isdigit():
            return ""
        if self.before.isdigit() and self.text in (".", ",", ":", "/"):
            return self.text
        has_bare_point = re.search(r"[-−+±\s(<>≤≥=]\.\Z", self.text) or (self.text, self.before) == (".", "")
        return "." if has_bare_point else ""

    @property
    def groups_thousands(self) -> bool:
        return bool(re.match(r"\d{3}(?!\d)", self.after))


def trust_mark(text: Folded, index: int) -> str:
    """`MISDRAWN` or `REDRAWN` if a letter is not trusted as it is stored, and otherwise nothing."""
    if not 0 <= index < len(text.letters):
        return ""
    before = text.text[text.offsets[index] - 1 : text.offsets[index]]
    return before if before in (MISDRAWN, REDRAWN) else ""


def first_clash(
    quote: Folded, source: Folded, places: Sequence[int], where_legible: bool = False
) -> Clash | None:
    """The first sign in which a quote and its source differ, a certain one before any other.

    `places` gives the index among the source's letters for each of the quote's. With `where_legible`, only
    the signs are compared that have two true letters on either side.
    """
    is_tex = has_tex(quote.text) or has_tex(source.text[source.offsets[places[0]] :][: 2 * len(quote.text)])
    gaps = [0, *_inner_gaps_to_compare(quote, source, places), len(places)]
    if where_legible:
        gaps = [at for at in gaps if 1 < at < len(places) - 1 and _is_legible(quote, source, places, at)]
    clashes = list(filter(None, (_clash_at(quote, source, places, at, is_tex) for at in gaps)))
    if not where_legible:
        capitals = spelling.capital_clashes(quote, source, places)
        clashes += (Clash(spelling.A_CAPITAL, place, True, may_be_lost=True) for place in capitals)
    return max(clashes, key=lambda clash: (clash.is_certain, not clash.may_be_lost), default=None)


def _inner_gaps_to_compare(quote: Folded, source: Folded, places: Sequence[int]) -> Iterator[int]:
    """All but those before a letter that is written alike in both, with at most a space before it."""
    own, other = quote.offsets, source.offsets
    for at in range(1, len(places)):
        before, place = places[at - 1], places[at]
        ours = quote.text[own[at - 1] + 1 : own[at] + 1]
        is_alike = place == before + 1 and ours == source.text[other[before] + 1 : other[place] + 1]
        if not (is_alike and ours.removeprefix(" ").isalpha()):
            yield at


def _clash_at(quote: Folded, source: Folded, places: Sequence[int], at: int, is_tex: bool) -> Clash | None:
    """In the gap before this letter of the quote, or after its last."""
    ours, theirs = _own_gap(quote, at), _source_gap(source, places, at)
    place, is_inner = places[min(at, len(places) - 1)], 0 < at < len(places)
    if _is_unknown(quote, source, places, at):
        return Clash("a sign", place, False)
    is_alike = is_inner and ours == theirs
    if not is_alike and (clash := _clash_of_signs(quote, source, places, at, is_tex)):
        return clash
    is_adjacent = is_inner and place == places[at - 1] + 1
    what = spelling.joint_clash(quote, at, source, place) if is_adjacent else None
    return Clash(what, place, True, may_be_lost=True) if what else None


def _clash_of_signs(
    quote: Folded, source: Folded, places: Sequence[int], at: int, is_tex: bool
) -> Clash | None:
    ours, theirs = _own_gap(quote, at), _source_gap(source, places, at)
    is_certain, theirs = not _UNREADABLE.search(theirs), without_source_marks(theirs)
    near = range(max(at - 2, 0), min(at + 2, len(places)))
    if any(quote.letters[one] != source.letters[places[one] : places[one] + 1] for one in near):
        theirs = without_loose_accents(theirs)
    if is_tex:
        ours, theirs = without_tex(ours), without_tex(theirs)
    gap = _Gap(canonical(ours), quote.letters[at - 1] if at else "", _run_at(quote, at))
    other = gap._replace(text=canonical(theirs))
    if at == 0:
        other = other._replace(before=source.letters[places[0] - 1 : places[0]] if places[0] else "")
        what = _at_start(gap, other)
    elif at == len(places):
        other = other._replace(after=_run_at(source, places[-1] + 1))
        what = _at_end(gap, other)
    else:
        what = _within(gap, other)
    is_blank = not counting(other.text.replace("/", ""))
    is_lost = is_blank and (what == _A_SYMBOL or (what == "a decimal point" and other.text.isspace()))
    return Clash(what, places[min(at, len(places) - 1)], is_certain, is_lost) if what else None


def _is_unknown(quote: Folded, source: Folded, places: Sequence[int], at: int) -> bool:
    """Whether an untrusted glyph stands in the passage here, or so close that it may be part of it."""
    theirs = _source_gap(source, places, at)
    if at == len(places):
        return bool(
            _UNKNOWN_AFTER.match(theirs) or (_has_signs(quote.gap_before(at)) and _UNKNOWN.search(theirs))
        )
    if at == 0:
        theirs = theirs.replace(f"{LOWERED}\n", "")
        if trust_mark(source, places[0] - 1) == MISDRAWN:
            theirs = MISDRAWN + theirs
        is_reached = quote.letters[0].isdigit() or _has_signs(quote.gap_before(0))
        return bool((_UNKNOWN_BEFORE_NUMBER if is_reached else _UNKNOWN_BEFORE_WORD).search(theirs))
    ours = canonical(quote.gap_before(at)).translate(_LOOK_ALIKES)
    redrawn = (canonical(sign).translate(_LOOK_ALIKES) for sign in _REDRAWN_SIGN.findall(theirs))
    return bool(_UNKNOWN.search(theirs)) or any(sign not in ours for sign in redrawn)


def _has_signs(gap: str) -> bool:
    return bool(_SIGNS.search(canonical(gap)))


def _is_legible(quote: Folded, source: Folded, places: Sequence[int], at: int) -> bool:
    start = places[at - 2]
    return places[at + 1] == start + 3 and source.letters.startswith(quote.letters[at - 2 : at + 2], start)


def _own_gap(text: Folded, index: int) -> str:
    """With the signs that are part of a character beside it, such as the degree of `℃`."""
    gap = text.gap_before(index)
    following = text.character(index) if index < len(text.letters) else ""
    return gap + "°" if following in ("℃", "℉") else gap


def _source_gap(source: Folded, places: Sequence[int], at: int) -> str:
    if at == len(places):
        return source.gap_before(places[-1] + 1)
    if at == 0 or places[at] == places[at - 1] + 1:
        return _own_gap(source, places[at])
    # A mark or a running head lies between, and its own punctuation does not count.
    head = _OPENS_ASIDE.split(source.gap_before(places[at - 1] + 1))[0]
    tail = _CLOSES_ASIDE.split(source.gap_before(places[at]))[-1]
    return f"{head} {tail}"


def _run_at(text: Folded, at: int) -> str:
    end = at + 1
    while end < min(at + 4, len(text.letters)) and not text.gap_before(end):
        end += 1
    return text.letters[at:end]


def _within(ours: _Gap, theirs: _Gap) -> str | None:
    if what := _symbol_clash(ours.symbols, theirs.symbols):
        return what
    for one, other in ((ours, theirs), (theirs, ours)):
        if one.minus_signs > other.dashes or (one.has_closing_minus and one.dashes > other.dashes):
            return "a sign"
        if one.separator and not _separates_alike(one, other):
            return "a decimal point"
        if re.search(r"−(?!\n)", one.text) and not other.dashes and other.text:
            return "a sign"
    is_alike = counting(ours.text, theirs.text) == counting(theirs.text, ours.text)
    return None if is_alike and not _formulas_differ(ours, theirs) else _A_SYMBOL


def _formulas_differ(ours: _Gap, theirs: _Gap) -> bool:
    """In prose, brackets and stars are punctuation. In `(a + b)c`, `(0, 1]` and `2*3` they are not."""
    gaps = {ours.text, theirs.text}
    has_digits = ours.before.isdigit(), ours.after[:1].isdigit()
    if gaps in ({"", "("}, {"", ")"}) or (all(has_digits) and {gap.strip() for gap in gaps} == {"", "*"}):
        return True
    own, other = (re.findall(r"[\[\]()]", gap.text) for gap in (ours, theirs))
    return any(has_digits) and len(own) == len(other) == 1 and own != other


def _separates_alike(one: _Gap, other: _Gap) -> bool:
    if one.separator in other.text:
        return True
    if {one.separator, other.separator} == {".", ","}:
        return not one.groups_thousands
    return one.separator == "," and one.groups_thousands and not other.text.strip().strip("'’")


def _symbol_clash(ours: list[str], theirs: list[str]) -> str | None:
    if ours == theirs:
        return None
    return "a comparison" if _COMPARISONS.intersection(ours + theirs) else "a sign"


def _at_start(ours: _Gap, theirs: _Gap) -> str | None:
    """What differs at a quote's start, which may lie anywhere but after a number's sign or within it."""
    if ours.symbols and (what := _symbol_clash(ours.symbols, theirs.symbols[-len(ours.symbols) :])):
        return what
    if re.search(r"−|-[)/]", ours.text) and ours.signs != theirs.signs[-len(ours.signs) :]:
        return "a sign"
    # What is glued to the first word and to nothing before it belongs to that word, as in `¬p` and `$5`.
    own = re.search(r"(?:\s|\A(?=.))(\S*)\Z" if not theirs.before else r"\s(\S*)\Z", theirs.text)
    if _ends_differ(counting(ours.text)[::-1], counting(theirs.text)[::-1], own[1] if own else ""):
        return _A_SYMBOL
    if not ours.after[:1].isdigit():
        return None
    if not ours.symbols and re.search(r"[<>≤≥] ?\Z", theirs.text) and not theirs.text.startswith("\n"):
        return "a comparison"
    if ours.minus_signs > theirs.dashes or (theirs.minus_signs and not ours.dashes):
        return "a sign"
    cuts_number = theirs.separator == "." or (theirs.separator == "," and theirs.groups_thousands)
    is_alike = theirs.text.endswith(".") if ours.separator else not cuts_number
    return None if is_alike else "a decimal point"


def _at_end(ours: _Gap, theirs: _Gap) -> str | None:
    if what := _symbol_clash(ours.symbols, theirs.symbols[: len(ours.symbols)]):
        return what
    if _closing_signs_differ(ours, theirs):
        return "a sign"
    glued = re.match(r"[^\s?!]*(?=[\s?!]|\Z)" if not theirs.after else r"[^\s?!]*(?=[\s?!])", theirs.text)
    own = glued[0].split("/")[0] if glued else "".join(takewhile(is_mark, theirs.text))
    if _ends_differ(counting(ours.text.rstrip('?! ”"')), counting(theirs.text, ours.text), own):
        return _A_SYMBOL
    cuts_number = theirs.text == "." or (theirs.text == "," and theirs.groups_thousands)
    return "a decimal point" if cuts_number and theirs.separator else None


def _ends_differ(ours: list[str], theirs: list[str], own: str) -> bool:
    """Whether a quote has a symbol that the source lacks there, or cuts off one of its word's `own`.

    The symbols are in order from the quote's first or last letter outwards.
    """
    return ours != theirs[: len(ours)] or len(ours) < len(counting(own))


def _closing_signs_differ(ours: _Gap, theirs: _Gap) -> bool:
    """Whether a quote adds a minus to its last word, or changes or cuts off the sign that this has."""
    has_minus = ours.has_closing_minus or re.search(r"\A-(?!-)|−|[+/]-", ours.text)
    is_dash = theirs.text.lstrip().startswith("—")
    if has_minus and not is_dash and ours.signs != theirs.signs[: len(ours.signs)]:
        return True
    attached = theirs.text.lstrip() if ours.symbols else theirs.text
    own = _OWN_SIGNS.match(f"{attached}x" if theirs.after else attached)
    return own is not None and len(ours.signs) < len(_SIGNS.findall(own[0]))
