"""Titles, names and venues as plain words, so that case, accents and punctuation never differ."""

import html
import re
import unicodedata
from functools import lru_cache

_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "&": " and "}
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau "
    "upsilon phi chi psi omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES.split(), strict=True))
_FOLDS = str.maketrans(_LETTERS | {letter: GREEK[letter] for letter in "αβγδεκμ"})
_SYMBOLS = str.maketrans(GREEK)
_FILLERS = "a an and as at by for from in of on or the to with de der van von la le et al others jr"
FILLERS = frozenset(_FILLERS.split())


def words(text: str) -> tuple[str, ...]:
    """Lower-case words, without accents, entities or punctuation, and with Greek symbols spelled out."""
    if "&" in text:
        text = html.unescape(html.unescape(re.sub(r"&#[0-9]{9,}", "", text)))
    if not text.isascii() and is_latin(text):
        text = unicodedata.normalize("NFKC", re.sub("[®™]", "", text)).casefold().translate(_SYMBOLS)
    return key_words(text)


@lru_cache(maxsize=4096)
def key_words(text: str) -> tuple[str, ...]:
    """Lower-case words without accents. Lock files hold searches under them, so they may never change."""
    text = text.casefold()
    if not text.isascii() or "&" in text:
        decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_FOLDS)
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    return tuple(re.findall(r"[^\W_]+", text))


def is_latin(text: str) -> bool:
    """Not so a Chinese or Russian title, even if the Latin terms in it have more letters."""
    if not text.isascii() and re.search("[\u3040-\u9fff]{2}|[а-яА-Я]{4}", text):
        return False
    letters = [char for char in text if char.isalpha()]
    return sum(map(str.isascii, letters)) * 2 >= len(letters)


def ratio(first: str, second: str) -> float:
    from rapidfuzz import fuzz

    return fuzz.ratio(first, second)
