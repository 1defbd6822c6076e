"""Regional spellings of English words."""

import re
from functools import cache
from unicodedata import normalize

_REGIONAL = (
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3})([iy])s(?=e|ing|ation)", r"\1z"),
    (r"(?<=\w\w[bt])re(?=s?\Z)", "er"),
    (r"(?<=\w\w[bt])red\Z", "ered"),
    (r"[ao]e(?=\w{3})", "e"),
    (r"(?<=\w{3})ence(?=s?\Z)", "ense"),
    (r"ogue(?=s?\Z)", "og"),
    (r"mme(?=s?\Z)", "m"),
    (r"(?<=\w{3})(ward|mong|mid)st?\Z", r"\1"),
    (r"\Aamongst\Z", "among"),
    ("sulph", "sulf"),
    ("grey", "gray"),
    ("whilst", "while"),
    ("ageing", "aging"),
    ("artefact", "artifact"),
    ("sceptic", "skeptic"),
    ("mould", "mold"),
    ("odour", "odor"),
    ("judgement", "judgment"),
    ("aluminium", "aluminum"),
    ("learnt", "learned"),
    ("plough", "plow"),
    ("practis", "practic"),
)


_VOWELS = set("aeiouy")
_SHORTEST_MISTYPED = 7
"""Below this length, a letter more or less mostly makes another word."""
_MORE_REGIONAL = (
    (r"(?<=\w{2}[aeiou])ll(?=ed|ing|ers?\Z|ors?\Z|ous)", "l"),  # modelled, counsellor
    (r"\A(fulfi|enro|disti|insti|ski|wi)ll?(?=s?\Z|ment|ful)", r"\1l"),  # fulfil, enrolment, skilful
    (r"(?<=\w{4})is(?=abl)", "iz"),  # recognisable
    (r"\Amoult", "molt"),
    (r"(?<=\w{3})oea", "ea"),  # diarrhoea
    (r"(?<=focu)ss|(?<=bia)ss", "s"),  # focussed
    (r"(?<=\w\w[bt])ring\Z", "ering"),  # centring
)
_NO_VARIANTS = frozenset("pyramids refilled refilling stalled stalling stewards timbre timbres".split())
"""The rules would make each of these into another word."""
_RESPELLED = {
    "aeroplane": "airplane",
    "meagre": "meager",
    "woollen": "woolen",
    "burnt": "burned",
    "café": "cafe",
    "draught": "draft",
    "maneuvre": "maneuver",
    "naïve": "naive",
    "rôle": "role",
    "spelt": "spelled",
    "tyre": "tire",
    "tyres": "tires",
}


@cache
def in_american_spelling(word: str) -> str:
    """Review logs hold digests of what this gives, so new rules go in `in_one_spelling`."""
    for pattern, replacement in _REGIONAL:
        word = re.sub(pattern, replacement, word)
    return word


@cache
def in_one_spelling(word: str) -> str:
    """One form for the regional spellings of a word in lower case. It need not be a word itself."""
    if word in _NO_VARIANTS:
        return word
    word = in_american_spelling(word)
    for pattern, replacement in _MORE_REGIONAL:
        word = re.sub(pattern, replacement, word)
    return _RESPELLED.get(word, word)


def is_respelling(one: str, other: str) -> bool:
    """Both are in lower case."""
    one, other = map(_without_accents, (one, other))
    if not all(word.isascii() and word.isalpha() for word in (one, other)):
        return one == other
    return in_american_spelling(one) == in_american_spelling(other) or _is_typing_slip(one, other)


def _without_accents(word: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFD", word))
    return bare if bare.isascii() else word


def _is_typing_slip(one: str, other: str) -> bool:
    """A word's first and last letters carry sense: `atypical`, `afferent`, `nitrite`, `seals`."""
    short, long = sorted((one, other), key=len)
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if at == 0:
        return False
    if len(long) == len(short) + 1 and long[:at] + long[at + 1 :] == short:
        is_doubled = long[at] == long[at - 1] and len(long) > 5
        return is_doubled or (len(long) >= _SHORTEST_MISTYPED and 1 < at < len(short))
    if len(long) != len(short):
        return False
    if short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]:
        return True
    is_inner = 1 < at < len(long) - 3 or long[at + 1 :] in ("nt", "nts")
    is_vowel = {short[at], long[at]} <= _VOWELS and short[at + 1 :] == long[at + 1 :]
    return len(long) >= _SHORTEST_MISTYPED and is_inner and is_vowel
