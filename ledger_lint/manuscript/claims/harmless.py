"""Takes out of a sentence's terms what is known to be harmless, and nothing else.

Every rule here must be one that cannot change what a sentence claims. The word lists are English, so in
another language only punctuation and markup are harmless.
"""

from collections.abc import Iterator, Sequence

from ledger_lint.manuscript.claims.terms import Term
from ledger_lint.text.words import COUNTING, TENS


def _phrases(listed: str) -> list[tuple[str, ...]]:
    return [tuple(phrase.split()) for phrase in listed.split(",")]


_SYNONYMS = {
    phrase: usual
    for usual, listed in {
        "%": "per cent, percent",
        "while": "whereas",
        "although": "even though, though",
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
_PREFIXES = frozenset("anti bi co inter intra macro micro multi non over post pre semi sub under".split())
"""Those that mean the same with a hyphen and without. `re-cover` is not `recover`."""

_ANYWHERE = _phrases("also, moreover, furthermore")
_BETWEEN_COMMAS = _phrases("however, nevertheless, nonetheless, in addition, additionally, indeed, in fact")
"""Without the commas they say something, as in "however large" or "in addition to"."""
_OPENING_WITH_COMMA = _phrases(
    "accordingly, as a result, besides, by contrast, consequently, conversely, finally, first, for example,"
    "for instance, importantly, in contrast, in particular, interestingly, likewise, meanwhile, notably,"
    "on the other hand, second, similarly, specifically, still, third, thus"
)
_OPENING = _phrases("and, but, hence, therefore, yet")
"""At the start of a sentence, these only tie it to the one before. Further on they tie its own parts."""
_POINTERS = frozenset("see also cf e g for example instance".split())
"""The words of "(see, e.g., [3])"."""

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
        _without_optional_that,
    ):
        terms = list(step(terms))
    return list(terms)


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
    at, is_opening = 0, True
    while at < len(terms):
        if length := _connective_at(terms, at, is_opening):
            at += length
        else:
            yield terms[at]._replace(before=".") if is_opening else terms[at]
            at, is_opening = at + 1, False


def _connective_at(terms: Sequence[Term], at: int, is_opening: bool) -> int:
    def is_set_off(length: int) -> bool:
        is_last = at + length == len(terms)
        starts = is_opening or any(mark in terms[at].before for mark in ",;.")
        return length > 0 and starts and (is_last or any(mark in terms[at + length].before for mark in ",."))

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
        elif term.key in _PREFIXES and any(
            one.before == "-" and one.end > term.end for one in terms[at + 1 : at + 2]
        ):
            term, length = term._replace(text=term.text + terms[at + 1].text), 2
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
