"""The figures of a sentence and their units, as terms to search by. `quotes/numbers.py` judges figures."""

import re
from collections.abc import Iterator
from functools import cache

from ledger_lint.text.words import COUNTING, TENS, YEAR, any_of

VALUE, UNIT = "=", "#"
"""What each kind of term starts with. No word does."""
_SPELLED = {word: str(number) for number, word in enumerate(COUNTING["English"]) if number > 1} | {
    word: str(10 * number) for number, word in enumerate(TENS, 2)
}
"""Never "one", which is mostly a pronoun."""
_SPELLINGS = """
    % percent percentage pct; s sec second; min minute; h hr hour; d day; wk week; mo month; y yr year;
    mm millimetre millimeter; cm centimetre centimeter; m metre meter; km kilometre kilometer; ha hectare;
    mg milligram; g gram; kg kilogram; t tonne ton; ml millilitre milliliter; l litre liter;
    ° ◦ º ℃ degree; × fold time; $ usd dollar; € eur euro; £ gbp pound
"""
_UNITS = {one: row.split()[0] for row in _SPELLINGS.split(";") for one in row.split()}
_NO_UNITS = "a an and are as at but by for from in is of on or than that the to vs was were when with".split()


@cache
def _figure() -> re.Pattern[str]:
    number = rf"(?:[0-9]{{1,12}}(?:[.,·][0-9]{{1,9}}){{0,4}}|{any_of(_SPELLED)}\b)"
    return re.compile(
        rf"""(?ix) (?:\b|(?=[\[$€£])) (?:
          \b(?:fig|figure|table|section|chapter|eq)s?\.?\s?[0-9.]+         # Figure 2, which is no amount
        | \[[0-9,;\s–-]+\] | \b9[059]\s?%\s?(?:CI\b|confidence) | \b{YEAR}\b   # nor are [3], 95% CI or 2020
        | (?P<currency>[$€£])? (?<![\w.,·]) (?<![^\W\d][-‐‑])              # nor is COVID-19
          (?P<value>{number})
          (?= (?:\s?(?:[-–±]|to|and)\s?{number})? [\s-]?                   # 10 to 20 mm
              (?P<unit> [%°◦º℃×€] | per\s?cent | [^\W\d_]+ ) | )
        )"""
    )


def terms_of(text: str) -> Iterator[str]:
    """`=32` and `#%` for "32 per cent". A unit may also be what is counted, as in "32 plots"."""
    for figure in _figure().finditer(text):
        if not (value := figure["value"]):
            continue
        unit = (figure["currency"] or figure["unit"] or "").casefold().replace(" ", "")
        has_unit = unit and unit not in _NO_UNITS
        if has_unit:
            unit = unit.removesuffix("s") if len(unit) > 2 else unit
            yield UNIT + _UNITS.get(unit, unit)
        digits = _SPELLED.get(value.lower()) or re.sub("[,·]", ".", re.sub(r",(?=[0-9]{3}\b)", "", value))
        if len(digits) > 1:
            yield VALUE + digits
        elif has_unit:
            # A single digit is too common to tell anything without its unit.
            yield VALUE + digits + _UNITS.get(unit, unit)
