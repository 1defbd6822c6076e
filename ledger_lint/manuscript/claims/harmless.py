"""Takes out of a sentence's terms what is known to be harmless, and nothing else.

Every rule here must be one that cannot change what a sentence claims. The word lists are English, so in
another language only punctuation and markup are harmless.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from ledger_lint.manuscript.claims.terms import Term
from ledger_lint.text.spelling import in_one_spelling
from ledger_lint.text.words import COUNTING, TENS


def _phrases(listed: str) -> list[tuple[str, ...]]:
    return [tuple(map(in_one_spelling, phrase.split())) for phrase in listed.split(",")]


_SYNONYMS = {
    phrase: usual
    for usual, listed in {
        "%": "per cent, percent",
        "while": "whereas",
        "therefore": "thus, hence",
        "to": "in order to",
        "versus": "vs",
        "a": "an",
        "dataset": "data set",
        "datasets": "data sets",
        "healthcare": "health care",
        "wastewater": "waste water",
        "groundwater": "ground water",
        "lifespan": "life span",
        "website": "web site",
    }.items()
    for phrase in _phrases(listed)
}

_ANYWHERE = _phrases("also, moreover, furthermore")
_CONCEDING = _phrases("but, although, though, even though")
_NEEDS_CONCEDING = frozenset("all anything as everything none nothing".split())
"""After these they say something else, as in "all but one" or "as though"."""
_BETWEEN_COMMAS = _phrases("however, nevertheless, nonetheless, in addition, additionally, indeed, in fact")
"""Without the commas they say something, as in "however large" or "in addition to"."""
_OPENING_WITH_COMMA = _phrases(
    "accordingly, as a result, besides, by contrast, consequently, conversely, finally, first, for example,"
    "for instance, importantly, in contrast, in particular, interestingly, likewise, meanwhile, notably,"
    "in conclusion, in short, in sum, in summary,"
    "on the other hand, second, similarly, specifically, third, thus"
)
OPTIONAL_COMMA = ",,"
"""The punctuation that a connective leaves behind, as in "voles, however, fled"."""
_ORDINALS = frozenset("first second third fourth".split())
_OPENING = _phrases("and, hence, therefore, yet")
"""At the start of a sentence, these only tie it to the one before. Further on they tie its own parts."""
_POINTERS = frozenset("see also cf e g for example instance".split())
"""The words of "(see, e.g., [3])"."""
_POINTING = _POINTERS | frozenset(
    """
    a among an and app appendix art article at bk book box ch chap chaps chapter chapters col column compare
    details eg eq eqs equation esp especially f ff fig figs figure figures fn footnote in l lemma line
    lines ll n note notes others overview p page pages para paragraph paras part passim pp pt ref references
    refs review reviewed reviews s sec secs sect section sections supplement supplementary tab table tables
    theorem therein thm to vol vols volume kap siehe vgl voir
    """.split()
)
"""The words of a citation's note that only say where to look."""

_REPORTING = frozenset(
    """
    argue argued argues assume assumed assumes believe believed believes claim claimed claims conclude
    concluded concludes confirm confirmed confirms demonstrate demonstrated demonstrates estimate estimated
    estimates find finds found implied implies imply indicate indicated indicates note noted notes observe
    observed observes propose proposed proposes report reported reports reveal revealed reveals said say says
    show showed showing shown shows suggest suggested suggesting suggests think thought
    """.split()
)
_OPENS_A_CLAUSE = frozenset(
    "a few he it many most no our she some the their there these they this we".split()
)
_NEEDS_THAT = frozenset(
    """
    about after at before by except for from given in not now of on provided so such than through to
    under with
    """.split()
)
"""After these, "that" or "which" is part of what is said."""

_ROMAN = re.compile("c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_NUMBERS = {
    **{word: value for value, word in enumerate(COUNTING["English"])},
    **{word: 10 * tens for tens, word in enumerate(TENS, 2)},
}


def essentials(terms: Sequence[Term]) -> list[Term]:
    """The terms that carry the sentence's sense, with one form for those that mean the same."""
    for step in (
        _without_pointers,
        _without_connectives,
        _in_usual_words,
        _in_digits,
        _multiplied_out,
        _without_optional_that,
    ):
        terms = list(step(terms))
    return list(terms)


def remark_in(notes: Iterable[str]) -> str:
    """The words of citations' notes that do more than point to a place, such as the "but" of "but see"."""
    words = re.findall(r"(?<![\w\\])[^\W\d_]{2,}\b", " ".join(notes).lower())
    said = (word for word in words if word not in _POINTING and not _ROMAN.fullmatch(word))
    return " ".join(dict.fromkeys(said))


def _length_at(terms: Sequence[Term], at: int, phrases: Sequence[tuple[str, ...]]) -> int:
    """How many terms from `at` on are one of the phrases; 0 if none stands there."""
    fitting = (one for one in phrases if tuple(term.key for term in terms[at : at + len(one)]) == one)
    return max(map(len, fitting), default=0)


def _without_pointers(terms: Sequence[Term]) -> Iterator[Term]:
    """Drops "see" and a page that are typed around a citation, which stands in the text as `…`."""
    at = 0
    while at < len(terms):
        end = at
        while end < len(terms) and terms[end].key in _POINTERS and "…" not in terms[end].before:
            end += 1
        is_bracketed = "(" in terms[at].before and (end == len(terms) or "…" in terms[end].before)
        if end > at and is_bracketed:
            at = end
        elif terms[at].key in ("p", "pp") and "…" in terms[at].before and _is_page(terms[at + 1 : at + 2]):
            at += 4 if [term.key for term in terms[at + 2 : at + 3]] == ["to"] else 2
        else:
            yield terms[at]
            at += 1


def _is_page(terms: Sequence[Term]) -> bool:
    return any(term.text.isdigit() and term.before == "." for term in terms)


def _without_connectives(terms: Sequence[Term]) -> Iterator[Term]:
    at, is_opening, follows_one = 0, True, False
    while at < len(terms):
        if length := _connective_at(terms, at, is_opening):
            at, follows_one = at + length, True
            continue
        term = terms[at]
        if is_opening:
            term = term._replace(before=f".{term.before}")
        elif follows_one and term.before == ",":
            term = term._replace(before=OPTIONAL_COMMA)
        yield term
        at, is_opening, follows_one = at + 1, False, False


def _connective_at(terms: Sequence[Term], at: int, is_opening: bool) -> int:
    def is_set_off(length: int) -> bool:
        is_last = at + length == len(terms)
        starts = is_opening or any(mark in terms[at].before for mark in ",;.")
        return length > 0 and starts and (is_last or any(mark in terms[at + length].before for mark in ",."))

    if terms[at].key == "yet" and {",", ";"} & set(terms[at].before):
        return 1
    if length := _length_at(terms, at, _CONCEDING):
        return 0 if at and terms[at - 1].key in _NEEDS_CONCEDING and not terms[at].before else length
    if terms[at].key in _ORDINALS and any(one.key in _ORDINALS for one in terms[at + 1 : at + 2]):
        return 0  # First, second and third doses
    set_off = [*_BETWEEN_COMMAS, *_OPENING_WITH_COMMA] if is_opening else _BETWEEN_COMMAS
    if is_set_off(length := _length_at(terms, at, set_off)):
        return length
    return _length_at(terms, at, [*_ANYWHERE, *_OPENING] if is_opening else _ANYWHERE)


def _in_usual_words(terms: Sequence[Term]) -> Iterator[Term]:
    at, phrases = 0, list(_SYNONYMS)
    while at < len(terms):
        term, length = terms[at], _length_at(terms, at, phrases)
        if length:
            usual = _SYNONYMS[tuple(one.key for one in terms[at : at + length])]
            term = term._replace(text=usual.capitalize() if term.text[0].isupper() else usual)
        at += length or 1
        yield term._replace(end=terms[at - 1].end)


def _in_digits(terms: Sequence[Term]) -> Iterator[Term]:
    at = 0
    while at < len(terms):
        term, following = terms[at], terms[at + 1 : at + 2]
        value = _NUMBERS.get(term.key.removesuffix("fold"))
        units = next((_NUMBERS.get(one.key, 0) for one in following if one.before == "-"), 0)
        if value is None:
            yield term
        elif value >= 20 and 0 < units < 10:
            at += 1
            yield term._replace(text=str(value + units), end=terms[at].end)
        else:
            yield term._replace(text=str(value))
            if term.key.endswith("fold"):
                yield term._replace(text="fold", before="")
        at += 1


def _multiplied_out(terms: Sequence[Term]) -> list[Term]:
    """Makes "2 million" into 2000000."""
    found: list[Term] = []
    for term in terms:
        if term.key in _SCALES and found and re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,3})?", found[-1].text):
            value = (Decimal(found[-1].text) * _SCALES[term.key]).normalize()
            found[-1] = found[-1]._replace(text=f"{value:f}", end=term.end)
        else:
            found.append(term)
    return found


def _without_optional_that(terms: Sequence[Term]) -> Iterator[Term]:
    """Also makes "which" into "that". After a comma, "which" and "who" say more, so they keep the comma."""
    for at, term in enumerate(terms):
        previous = terms[at - 1].key if at else ""
        following = terms[at + 1].key if at + 1 < len(terms) else ""
        if term.key in ("which", "who") and term.before.strip("…"):
            yield term._replace(text=f", {term.key}")
        elif term.key not in ("that", "which") or previous in _NEEDS_THAT or not (previous and following):
            yield term
        elif previous in _REPORTING:
            yield from [term] if term.key == "which" else []
        elif following not in _OPENS_A_CLAUSE:
            yield term._replace(text="that")
