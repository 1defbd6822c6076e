"""Whether a glyph is drawn as the character that it is stored as."""

import re
from functools import cached_property, lru_cache
from unicodedata import normalize

from ledger_lint.sources.model import LIGATURES
from ledger_lint.sources.pdf.worker.shapes import Shape
from ledger_lint.sources.pdf.worker.specimens import GREEK_FOR, SYMBOLS, specimens

_SAME_GLYPH, _CLEAR_MATCH, _LOOSE_MATCH = 0.35, 0.7, 1.5
"""Distances between shapes. Nine in ten letters of real fonts lie within the first of some specimen."""
_LEAD = 0.15
"""How much nearer one specimen must be than another for a glyph to be read as the first."""
_TIE = 0.1
"""Two distances that differ by less say nothing."""
_SAME = str.maketrans("µ-~'*·⩽⩾˂˃", "μ−∼′••≤≥<>")
"""Characters that are drawn like one of `SYMBOLS`, which therefore does not speak against them."""
_COMMONEST = {"fi": 0.15, "fl": 0.15, "ff": 0.1}
"""A head start, since these look much like the rarer ligatures."""
_CANNOT_FOLLOW = {"fl": "[^aeiouy]", "fi": "[aiouy]"}
"""`fl` and `fi` look alike, but the first comes only before a vowel, and the second hardly ever."""


class Likeness:
    """One glyph, against the character that it claims to be and against all else that it may be."""

    def __init__(self, claim: str, shape: Shape) -> None:
        self._claim, self._shape = claim, shape

    @property
    def is_as_claimed(self) -> bool:
        """Whether the glyph looks enough like its character, where nothing else vouches for it."""
        if not specimens(self._letter):
            return self._symbols[0][0] > _CLEAR_MATCH
        if self._may_be_greek:
            return False
        return self._own <= _SAME_GLYPH or self._own <= min(_LOOSE_MATCH, self._symbols[0][0] + _TIE)

    @property
    def is_another_symbol(self) -> bool:
        return self._own > _LOOSE_MATCH + _SAME_GLYPH and self._symbols[0][0] <= _SAME_GLYPH

    @property
    def is_ligature(self) -> bool:
        return self._own > 2 * _SAME_GLYPH and self._ligatures[0][0] <= min(
            _CLEAR_MATCH + _TIE, self._own / 3
        )

    @property
    def symbol(self) -> str:
        """The symbol that the glyph clearly is, or nothing."""
        (distance, symbol), (next_best, _) = self._symbols[:2]
        return symbol if distance <= _CLEAR_MATCH and distance + _LEAD <= min(next_best, self._own) else ""

    def ligature(self, following: str) -> str:
        """The ligature that the glyph most likely is before that character, or nothing."""
        fitting = [
            (distance - _COMMONEST.get(letters, 0), letters)
            for distance, letters in self._ligatures
            if distance <= _CLEAR_MATCH + _TIE
            and not re.match(_CANNOT_FOLLOW.get(letters[-2:], "(?!)"), following)
        ]
        return min(fitting, default=(0, ""))[1]

    @cached_property
    def _may_be_greek(self) -> bool:
        """Whether it may be a Greek letter, as an italic alpha that is stored as `a` may."""
        greek = GREEK_FOR.get(self._claim)
        return greek is not None and self._distance(greek) < min(_CLEAR_MATCH, self._own + _TIE)

    @property
    def _letter(self) -> str:
        """The claimed character, without its accent if the standard fonts lack it."""
        return self._claim if self._claim <= "ÿ" else normalize("NFD", self._claim)[0]

    @cached_property
    def _own(self) -> float:
        # Figures may be old-style or superior, and letters may be small capitals.
        own = self._distance(self._letter, anywhere=self._claim.isdigit())
        if own > _SAME_GLYPH and self._claim.isascii() and self._claim.islower():
            return min(own, self._distance(self._claim.upper()))
        return own

    @cached_property
    def _symbols(self) -> list[tuple[float, str]]:
        others = (symbol for symbol in SYMBOLS if symbol != self._claim.translate(_SAME))
        return sorted((self._distance(symbol), symbol) for symbol in others)

    @cached_property
    def _ligatures(self) -> list[tuple[float, str]]:
        return sorted((self._distance(letters), letters) for letters in LIGATURES)

    def _distance(self, text: str, anywhere: bool = False) -> float:
        known = specimens(text) if text.isprintable() else ()
        return min((self._shape.distance(one, anywhere) for one in known), default=float("inf"))


@lru_cache(maxsize=4096)
def likeness_of(claim: str, shape: Shape) -> Likeness:
    """A glyph's likeness. It is kept, since glyphs recur and comparing them is slow."""
    return Likeness(claim, shape)
