"""A sentence as its words, numbers and signs, each in one spelling. Only known punctuation is left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.text.spelling import in_one_spelling
from ledger_lint.text.words import UNSPACED


class Term(NamedTuple):
    text: str
    """In its usual spelling, with the case that it was written in."""
    start: int
    end: int
    before: str = ""
    """The punctuation between it and the term before, without spaces."""

    @property
    def key(self) -> str:
        return self.text.lower()


_SAME_SIGNS = str.maketrans(
    {
        **dict.fromkeys("’ʼ", "'"),
        **dict.fromkeys("‐‑‒–", "-"),
        **dict.fromkeys("⩽≦", "≤"),
        **dict.fromkeys("⩾≧", "≥"),
        "µ": "μ",
        "％": "%",
        "º": "°",
    }
)
_PUNCTUATION = frozenset(",;:.!…-—―'‘\"“”„‚«»‹›()[]{}*_`\xad\u200b、。，；：！（）「」『』")
_TERM = re.compile(
    rf"""(?x)
    (?P<number>
        \d{{1,3}} (?: [,\xa0\u2009\u202f ] \d{{3}} )+ (?!\d) (?:\.\d+)?    # 12,500 or 12 500
      | \d+ (?: [.,] \d+ )*                                                # 3.5
      | (?<![\w.]) \. \d+                                                  # .05
    )
    | [{UNSPACED}]                                                         # a word of Chinese
    | (?P<word> [^\W\d_{UNSPACED}]+ (?: '[^\W\d_]+ )* )                    # don't
    | <= | >= | \+/- | \S
    """
)
_OPERATORS = frozenset("+−×·/^÷")
_MINUS = re.compile(r"\d[eE]\0\d|[=<>≈] ?\0|(?<![\w\0)-])\0[^\W\d_]\b")
"""With a null for the hyphen: 1e-3, r = - 0.5, and -x."""
_WRITTEN_OUT = {"<=": "≤", ">=": "≥", "+/-": "±", "&": "and"}
_CONTRACTED = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_IRREGULAR = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "it's": "it is",
    "that's": "that is",
    "there's": "there is",
}


def terms_of(sentence: str) -> list[Term]:
    """The offsets are those of the sentence with its accents composed (NFC)."""
    text = normalize("NFC", sentence).translate(_SAME_SIGNS)
    terms: list[Term] = []
    before = ""
    for match in _TERM.finditer(text):
        if texts := list(_texts_of(match)):
            terms += (Term(one, *match.span(), "" if n else before) for n, one in enumerate(texts))
            before = ""
        else:
            before += match[0]
    return terms


def _texts_of(match: re.Match[str]) -> Iterator[str]:
    written = match[0]
    if match["number"]:
        yield re.sub(
            r"^\.", "0.", re.sub(r"[,\s](?=\d{3}(?!\d))", "", written) if written[0] != "0" else written
        )
    elif match["word"]:
        yield from (_respelled(word) for word in _uncontracted(written).split())
    elif written not in _PUNCTUATION:
        yield _WRITTEN_OUT.get(written, written)
    elif sign := _as_sign(written, match.string[: match.start()][-30:], match.string[match.end() :][:30]):
        yield sign


def _as_sign(mark: str, before: str, after: str) -> str | None:
    """What a punctuation mark says where it is notation, as in `-5`, `5-10`, `1:2` or `2(a + b)`."""
    follows_number, precedes_number = bool(re.search(r"[\d%] ?\Z", before)), bool(re.match(r" ?\.?\d", after))
    if mark == "-":
        if follows_number and precedes_number and before.endswith(" ") == after.startswith(" "):
            return "to"
        is_minus = re.match(r"[$€£¥]?\.?\d", after) and not re.search(r"[\w)-]\Z", before)
        is_in_notation = _MINUS.search(f"{before}\0{after}")
        is_negative_marker = re.search(r"[A-Z]\w*\Z", before) and not re.match(r"[\w-]", after)  # CD4- cells
        return "−" if is_minus or is_in_notation or is_negative_marker else None
    if mark in ":*":
        return mark if before[-1:].isdigit() and after[:1].isdigit() else None
    if mark == "!":
        return mark if re.search(r"\b\w\Z", before) and re.match(r"\)| [a-z]", after) else None  # n! steps
    if mark == "(":
        return mark if before.rstrip()[-1:] in _OPERATORS or before[-1:].isdigit() else None
    if mark == ")":
        return mark if after.lstrip()[:1] in _OPERATORS else None
    return None


def _uncontracted(word: str) -> str:
    lower = word.lower()
    if lower in _IRREGULAR:
        return word[0] + _IRREGULAR[lower][1:]
    ending = next((one for one in _CONTRACTED if lower.endswith(one)), None)
    return f"{word[: -len(ending)]} {_CONTRACTED[ending]}" if ending else word


def _respelled(word: str) -> str:
    """Only a word in lower case, or with just its first letter raised, has regional spellings."""
    if not word[1:].islower():
        return word
    spelled = in_one_spelling(word.lower())
    return spelled if word[0].islower() else spelled.capitalize()
