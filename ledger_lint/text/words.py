"""Word lists and small patterns that several readers share, so that they agree.

The patterns are plain strings without capturing groups, to be built into larger ones.
"""

from collections.abc import Iterable


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words, which are letters only. The longest that fits is taken."""
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


YEAR = r"(?:1[5-9]|20)[0-9]{2}"
"""A year in which something may have been published."""

MONTHS = "January February March April May June July August September October November December".split()

PARTICLES = """
    van von vom zu zur de del della delle den der da das di do dos du la las le les los ten ter el al bin
""".split()
"""The small words that may open a family name, as in "van der Berg"."""

UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
"""For a pattern's brackets: Thai, Lao, Burmese, Khmer, Chinese and Japanese put no space between words."""
