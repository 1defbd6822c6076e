"""Word lists and small patterns that several readers share, so that they agree.

The patterns are plain strings without capturing groups, to be built into larger ones.
"""

import re
from collections.abc import Iterable


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words, which are not escaped. The longest that fits is taken."""
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


YEAR = r"(?:1[5-9]|20)[0-9]{2}"
"""A year in which something may have been published."""

MONTHS = "January February March April May June July August September October November December".split()

PARTICLES = """
    van von vom zu zur de del della delle den der da das di do dos du la las le les los ten ter el al bin
""".split()
"""The small words that may open a family name, as in "van der Berg"."""

IDEOGRAPHS = "\u2e80-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
"""For a pattern's brackets: Chinese and Japanese, with their punctuation."""
UNSPACED = f"\u0e00-\u109f\u1780-\u17ff{IDEOGRAPHS}"
"""Likewise, all that put no space between words: those two, Thai, Lao, Tibetan, Burmese and Khmer."""
HANGUL = "\u1100-\u11ff\uac00-\ud7ff"
"""Korean has spaces. But a character is a syllable, and a word's endings are written as part of it."""


def is_written_in(scripts: str, character: str) -> bool:
    """Whether a character is in some of the scripts above. Others are spared the slow compiling of these."""
    return character >= "\u0e00" and re.match(f"[{scripts}]", character) is not None


COUNTING = {
    "English": """
        zero one two three four five six seven eight nine ten
        eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
    """.split(),
    "German": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf".split(),
    "French": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze".split(),
    "Spanish": "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce".split(),
}
"""Each word stands at the index that it names."""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
FRACTIONS = "half third quarter fifth sixth seventh eighth ninth tenth".split()
SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}

NEGATIONS = (
    *"no not never neither nor none nobody nothing nowhere cannot without".split(),
    *"hardly scarcely rarely seldom unable unlikely untrue".split(),
    *"ain't aren't isn't wasn't weren't don't doesn't didn't hasn't haven't hadn't".split(),
    *"can't couldn't won't wouldn't shan't shouldn't mightn't mustn't needn't".split(),
    *("fail to", "fails to", "failed to", "failing to", "failure to", "false that"),
    *("lack of", "lacks of", "lacked of", "lacking of", "absence of"),
    *"nicht nie niemals kein keine keinem keinen keiner keines keinerlei keineswegs keinesfalls".split(),
    *"pas jamais aucun aucune sans".split(),
    *"nunca ningún ninguna ninguno".split(),
    *"não nenhum nenhuma".split(),
    *"не нет ни никогда нельзя невозможно никакой никаких никакого без".split(),
)
"""In English, German, French, Spanish, Portuguese and Russian. None has more than two runs of letters."""
_FOLDED_NEGATIONS = frozenset(
    spelling.replace("'", " ")
    for negation in NEGATIONS
    for spelling in (negation, negation.replace("ú", "u").replace("ã", "a"))
)


def is_negation(word: str, before: str = "") -> bool:
    """Whether a folded word is a negation, or makes one with the word before it: "fails to", "don t"."""
    return word in _FOLDED_NEGATIONS or f"{before} {word}" in _FOLDED_NEGATIONS
