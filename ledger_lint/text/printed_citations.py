"""What a citation looks like in print: `[3]`, a raised number, `(Berg 2019)` or `Berg et al. (2019)`.

The patterns are plain strings, since most runs need few of them. The public ones have no capturing group
and no bare space, so that a reader can build them into its own patterns, verbose or not.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledger_lint.text.words import MONTHS, PARTICLES, YEAR, any_of

Certainty = Literal["citation", "citation-like", "name"]
"""How surely some words belong to a citation. A `name` does so only if one is known to stand there."""


class Cited(NamedTuple):
    start: int
    end: int
    certainty: Certainty


def list_of(number: str) -> str:
    """A pattern for some numbers and ranges, such as `3, 5–7`."""
    return rf"{number}(?:\s?[,;–−‐-]\s?{number}){{0,30}}"


NUMBERS = list_of("[0-9]{1,3}")
MARK_NUMBERS = list_of("[0-9]{1,3}[a-z]?")
"""Chemists' journals also cite `12a`."""
SUPERSCRIPTS = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
UNDATED = r"n\.\s?d\.|in[ ]press|forthcoming"
LEAD_IN = r"(?i:(?:but|see|also|cf\.|e\.g\.|refs?\.?|compare|vgl\.|siehe|voir),?[ ]){1,3}"
IBID = r"(?i:ibid(?:em)?|ib\.|ebd|ebenda|idem|id\.|ivi|там[ ]же|同上)(?![^\W\d])"
DATE = rf"(?:{YEAR}[a-z]?\b|{UNDATED})"
SURNAME = rf"(?:{any_of(PARTICLES)}[ ]){{0,2}}[^\W\d_a-z](?:[-'’]?[^\W\d_]){{1,40}}"
KEY_PARTICLES = "van von de del den der da di du dos la le ten ter".split()
"""The particles that stored keys and digests depend on. None may be added or taken away."""

_NO_AUTHORS = frozenset(
    [
        *(name.lower() for month in MONTHS for name in (month, month[:3])),
        *"sept spring summer autumn fall winter version release wave year".split(),
        *"interview participant respondent survey census".split(),
    ]
)

# Review logs hold digests of a sentence's words as these next patterns part them, so they may not change.
_SURE = rf"""(?x)
      \[ \d{{1,4}} (?:\s?[-–,;]\s?\d{{1,4}})* (?:,[ ]pp?\.\s?[\d–-]+)? \]  # [3, 5–7] or [3, p. 12]
    | \( (?:(?:see|also|cf\.|e\.g\.|van|von|de),?[ ]){{0,3}}               # (see van
         [^\W\da-z][^()]{{0,80}}? [ ]{DATE} [^()]{{0,400}} \)              # Berg et al. 2019a, p. 3)
"""
_CAPITALISED = r"""(?<![^\s(\[“‘"—–-])(?:[^\W\da-z][^\s(\[—\d]{0,40}|[a-z]{1,3}['’][A-Z]\w+)"""
_SMALL_WORDS = "et al and und of see also cf p pp f ff ch ibid".split()
_NAME = rf"{_CAPITALISED}|\b(?:{any_of(_SMALL_WORDS + KEY_PARTICLES)}|u\.[ ]?a|e\.g)\b"
_AUTHOR = rf"(?:{_CAPITALISED}|\b(?:{any_of(_SMALL_WORDS + PARTICLES)}|u\.[ ]?a|e\.g)\b\.?,?|&)"
_DATED = rf"\((?=[^()]{{0,400}}(?:{DATE}|\?))(?:[^()]|\([^()]*\)){{0,600}}"
"""From a bracket on, if it holds a date or the question mark of a citation that was not resolved."""
_UNSURE = rf"""(?x)
    (?P<likely>
        (?:{_AUTHOR}\s){{0,6}} \( {DATE} [^()]{{0,80}} (?:\)|\Z)  # Berg et al. (2019, p. 3)
      | {_DATED} (?:\)|\Z)                                        # (as shown in 2019)
      | \[ [^\[\]]{{0,200}} \]                                    # [Ber19]
      | \A [^()]{{0,200}} {DATE} [^()]{{0,40}} \)                 # and Holm 2019), cut off at the start
      | \A [\d\s,–-]+ \]                                          # 5, 7], likewise
      | [(\[] (?:{_NAME}|[\d\s.,;&–-])+ \Z                        # (Berg and, cut off at the end
      | (?:(?<=[^\W\d])|(?<=[^\W\d][.,]))                         # rose.12,13, which were raised
        \d{{1,3}} (?:[,–−-]\d{{1,3}})* (?![\d.,]?\d)
    )
    | {_NAME}
"""

_AUTHORS_BEFORE = rf"(?<!\S)(?:{_AUTHOR}\s*+){{1,8}}+(?=\((?:{DATE}|{NUMBERS}\))|\[[0-9])"
_RAISED = rf"""(?x)
    (?: (?<=[^\W\d])        # rose12
      | (?<=\D[.,;:)”’])    # rose.12
      | (?<=\d[.)])         # in 2019.12
    ) {list_of("[0-9⁰¹²³⁴-⁹]{1,3}")} (?!\d)
"""
_BRACKETED = rf"""(?x)
      {_DATED} \)                                           # (see Berg 2019)
    | \( [^()]{{0,400}}+ {_DATED} \) [^()]{{0,400}} \)      # (see Berg (2019) for more)
    | \( \s* {NUMBERS} \s* \)                               # (3, 5–7)
    | \[ (?=[^\[\]]{{0,400}}[\d@?]) [^\[\]]{{1,400}} \]     # [3, 5–7], [Ber19] or [@berg]
"""

IN_SQUARE_BRACKETS = rf"(?<=[\s.,;:)\]”’a-z])\[{MARK_NUMBERS}\]"
"""As in `rose [3]`, which may also be an interval."""
IN_ROUND_BRACKETS = rf"(?<=[^\W\d][\s.,])\({MARK_NUMBERS}\)"
"""As in `rose (3)`, which may also be a count."""
FLATTENED = rf"""(?x)
    (?: (?<=[a-z]{{2}}[.,;)”])    # effect.12 The
      | (?<=[a-z]{{2}}[.,][”’"])  # effect.”12 The
      | (?<=[a-z]{{4}})           # effect12 was
    ) {MARK_NUMBERS} (?=[.,;:]?(?:\s|\Z))
"""
"""Numbers that were raised, in plain text that has lost the raising."""


def takes_a_power(before: str) -> bool:
    """Whether a raised number after this text may be an exponent: after a figure, a letter or a unit."""
    unit = r"(?<![^\W\d_])(?:[^\W\d_]|[kcmμµnd]m|ft|mi|[Cc]hi|eta|sin|cos|log|Hz|ms)"
    is_year = re.search(rf"(?<![0-9]){YEAR}[a-z]?\)?\Z", before)
    return not is_year and bool(re.search(rf"(?:{unit}|\d\)?)\Z", before))


def in_anchor(text: str) -> Iterator[Cited]:
    """In order, the parts of some wording that may belong to a citation. Its ends may cut through one."""
    done = 0
    for sure in re.finditer(_SURE, text):
        yield from _unsure(text[done : sure.start()], done)
        yield Cited(*sure.span(), "citation")
        done = sure.end()
    yield from _unsure(text[done:], done)


def _unsure(text: str, offset: int) -> Iterator[Cited]:
    for found in re.finditer(_UNSURE, text):
        yield Cited(
            offset + found.start(), offset + found.end(), "citation-like" if found["likely"] else "name"
        )


def in_paper(text: str) -> Iterator[Cited]:
    """All that may be a citation in a rendered paper. This errs towards yes, and the parts may overlap."""
    text = text.replace("\n", " ")
    for pattern in (_AUTHORS_BEFORE, _RAISED):
        yield from (Cited(*found.span(), "citation-like") for found in re.finditer(pattern, text))
    yield from (Cited(*found.span(), "citation") for found in re.finditer(_BRACKETED, text))


def may_be_an_author(name: str) -> bool:
    """Whether the word before a year may be a name, unlike that in `(Spring 2019)`."""
    return name[0].isupper() and name.lower() not in _NO_AUTHORS


def cites_a_work(sentence: str) -> bool:
    """Whether a sentence cites by author and year, or by numbers in round brackets."""
    for found in re.finditer(rf"\b({SURNAME}),? ([(\[]?){YEAR}[a-z]?\b", sentence):
        has_bracket = found[2] or re.search(r"[(\[][^()\[\]]*\Z", sentence[: found.start()])
        if has_bracket and may_be_an_author(found[1].split()[-1]):
            return True
    return re.search(rf"\bet al\b|(?<=[a-z]{{3}} )\({NUMBERS}\)(?=[.,;])", sentence) is not None
