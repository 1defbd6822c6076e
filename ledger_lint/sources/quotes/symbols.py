"""Which characters between two letters count. All do, unless honest copies are known to differ there."""

import re
from functools import cache
from unicodedata import category, name, normalize

from ledger_lint.sources.model import (
    LINE_END_HYPHEN,
    LOOSE_ACCENTS,
    LOWERED,
    MISDRAWN,
    ODD_FONT,
    RAISED,
    REDRAWN,
)

_SPELLINGS = {
    "<=>": "⇔",
    "<->": "↔",
    "-->": "→",
    "->": "→",
    "=>": "⇒",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "+/-": "±",
    "+-": "±",
    "+/−": "±",
    "--": "-",
    "<<": "≪",
    ">>": "≫",
}
_ALIKE = str.maketrans(
    {
        **dict.fromkeys(f"‐‑‒–﹣－{LINE_END_HYPHEN}", "-"),
        **dict.fromkeys("∼≈≃≅˜～〜", "~"),
        **dict.fromkeys("º˚◦∘", "°"),
        **dict.fromkeys((RAISED, LOWERED, ODD_FONT, MISDRAWN, REDRAWN, "\xad", "\u200b", "\u2060", "^"), ""),
        **dict(zip("˂˃⟨⟩⩽≦⩾≧⁻₋·∙⋅⁄∕∣∶ʹ⟶⟵⟹", "<><>≤≤≥≥−−...//|:′→←⇒", strict=True)),
    }
)
_PUNCTUATION = re.compile(
    "FULL STOP|COMMA|COLON|DANDA|ELLIPSIS|APOSTROPHE|QUOTATION MARK$|MIDDLE DOT|TSHEG|WORDSPACE|INVERTED"
)
"""In the Unicode names of what editors, typesetters and each script put between words as they see fit."""
_DECORATION = frozenset("()[]{}`´ʼ−*∗⋆☆★†‡¶•‣⁃™®©✉")
"""Brackets, marks of notes and lists, and trade marks. A minus is judged with the dashes."""
_RAISED_SIGN = re.compile(rf"(?<={RAISED})[§#‖|&$,]+")
_BULLET = re.compile(r"(?<=\n)[^\S\n]*[■-◿✓-➿]")
_AS_PRIMES = str.maketrans({**dict.fromkeys("'’´`ʼ", "′"), **dict.fromkeys('"”', "′′")})
_TEX = re.compile(r"\$(?=\S)[^$]{1,300}(?<=\S)\$(?![0-9])|\\[(\[a-zA-Z%]")
_LOOSE_ACCENTS = dict.fromkeys([*map(ord, f"{LOOSE_ACCENTS}~°"), *range(0x300, 0x329)])


def canonical(gap: str) -> str:
    """The gap with one spelling for each sign."""
    gap = re.sub(r"-\n\s*", "-", gap.translate(_ALIKE))
    if not gap.isascii():
        # TeX draws the stroke of `≠` before the equals sign.
        gap = "".join(map(_in_usual_form, normalize("NFC", re.sub("\u0338 ?([=∈≡])", "\\1\u0338", gap))))
    for spelling, sign in _SPELLINGS.items():
        gap = gap.replace(spelling, sign)
    return gap


def _in_usual_form(character: str) -> str:
    """An accent that stands alone is kept, since its other form is a space with a mark on it."""
    usual = normalize("NFKC", character)
    return character if usual.startswith(" ") and category(character)[0] == "S" else usual


def without_source_marks(gap: str) -> str:
    """A source's gap without the signs of footnotes and the bullets of lists, which a reader passes over."""
    return _BULLET.sub("", _RAISED_SIGN.sub("", gap))


def without_loose_accents(gap: str) -> str:
    return gap.translate(_LOOSE_ACCENTS)


def has_tex(text: str) -> bool:
    """Then its dollar signs and backslashes are markup. `$5 and $7` is money."""
    return _TEX.search(text) is not None


def without_tex(gap: str) -> str:
    return re.sub(r"[$\\{}]", "", gap)


def counting(gap: str, other: str = "") -> list[str]:
    """Of a canonical gap. An apostrophe counts as a prime if the `other` copy has one there."""
    return list(filter(_counts, gap.translate(_AS_PRIMES) if "′" in gap + other else gap))


@cache
def _counts(character: str) -> bool:
    kind, called = category(character), name(character, "")
    if kind[0] in "ZC" or kind in ("Pd", "Pc", "Pi", "Pf") or character in _DECORATION:
        return False
    is_east_asian_bracket = kind in ("Ps", "Pe") and character >= "\u3000"
    is_punctuation = kind[0] == "P" and _PUNCTUATION.search(called)
    return not (is_east_asian_bracket or is_punctuation or "VARIATION SELECTOR" in called)


def is_mark(character: str) -> bool:
    """Whether it is a part of the letter before it, as a vowel sign or a tone mark is."""
    return category(character)[0] == "M" and _counts(character)
