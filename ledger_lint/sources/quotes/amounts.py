"""What goes with a figure: its sign, its comparison and its unit. The same digits say little without them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger_lint.text.words import any_of

_COMPARISONS = {
    **dict.fromkeys(("<", "≤", "<=", "less than", "fewer than", "at most", "up to", "below"), "less"),
    **dict.fromkeys((">", "≥", ">=", "more than", "greater than", "at least", "over", "above"), "more"),
    **dict.fromkeys(("no more than", "not more than"), "less"),
    **dict.fromkeys(("no less than", "not less than", "no fewer than"), "more"),
}
_TIMES = {
    "second": "sec secs second seconds s",
    "minute": "min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "d day days",
    "week": "wk wks week weeks",
    "month": "mo month months",
    "year": "y yr yrs year years",
}
_PREFIXES = {"nano": "n", "micro": "µ", "milli": "m", "centi": "c", "kilo": "k", "mega": "M", "": ""}
_MEASURES = {"gram": "g", "metre": "m", "meter": "m", "litre": "l", "liter": "l", "watt": "W", "volt": "V"}
_UNITS = {
    **{spelling: unit for unit, spellings in _TIMES.items() for spelling in spellings.split()},
    **{
        f"{prefix}{measure}{plural}": short + symbol
        for prefix, short in _PREFIXES.items()
        for measure, symbol in _MEASURES.items()
        for plural in ("", "s")
    },
    **dict.fromkeys(("%", "percent", "per cent"), "%"),
    **dict.fromkeys(("percentage point", "percentage points"), "points"),
    **{one: one for one in ("‰", "°C", "°F")},
}
_SYMBOL = r"[pnµμumcdkMG]?(?:mol|Hz|Pa|Da|eV|Gy|Sv|bp|[glLmMWVJ])|[nµμum]s"
_AMOUNT = re.compile(
    rf"""(?x)
    (?: (?<![a-z]) (?P<comparison> (?i-x:{any_of(_COMPARISONS)}) ) \s? )?
    (?<![\w.,)%\]–−-]) (?P<sign> [-−+] )?  (?P<figure> \.?[0-9]+ (?:[.,][0-9]+)* ) (?![0-9])
    (?: [\s~-]? \\? (?P<unit> (?-x:{any_of(_UNITS)}) | {_SYMBOL} ) (?![^\W\d]) )?
    """
)
_SAYS_LESS = re.compile(
    r"(?i)\b(?:de(?:cr|cl|fic)|reduc|low|less|f[ae]ll|drop|los[st]|negativ|invers|minus|below|short|small|earl|slow)"
)
"""As in "fell by 4"."""


class Amount(NamedTuple):
    written: str
    figure: str
    sign: str
    comparison: str
    unit: str

    def conflicts_with(self, other: "Amount", signs_count: bool = True) -> bool:
        """A comparison or a unit that only one of them has is no conflict."""
        has_other_sign = signs_count and (self.sign == "-") != (other.sign == "-")
        pairs = (self.comparison, other.comparison), (self.unit, other.unit)
        return has_other_sign or any(one and two and one != two for one, two in pairs)


def amounts_in(text: str) -> Iterator[Amount]:
    for found in _AMOUNT.finditer(text):
        # The dash in "3 -5" is no minus.
        is_range = re.search(r"[0-9%] ?\Z", text[max(found.start() - 2, 0) : found.start()])
        sign = "" if is_range else (found["sign"] or "").replace("−", "-")
        unit = _UNITS.get(found["unit"]) or re.sub("[μu](?=.)", "µ", found["unit"] or "").replace("L", "l")
        comparison = _COMPARISONS.get((found["comparison"] or "").lower(), "")
        if comparison and found["comparison"].lower() == "over" and unit in _TIMES:
            comparison = ""  # "over 3 years" is how long it took
        yield Amount(found[0].strip(), found["figure"].lstrip("0") or "0", sign, comparison, unit)


def stated_otherwise(claim: str, quotes: str, may_be_reworded: bool = True) -> Iterator[str]:
    """The claim's amounts whose digits the quotes hold only with another sign, comparison or unit."""
    held: dict[str, list[Amount]] = {}
    for amount in amounts_in(quotes):
        held.setdefault(amount.figure, []).append(amount)
    for amount in amounts_in(claim):
        # Whichever of the two lacks the minus may have put it into words.
        signs_count = not (may_be_reworded and _SAYS_LESS.search(quotes if amount.sign == "-" else claim))
        others = held.get(amount.figure, ())
        if others and all(amount.conflicts_with(one, signs_count) for one in others):
            yield amount.written
