"""Whether the words that an ellipsis hides, or that square brackets replace, may matter."""

import re
from typing import NamedTuple

from ledger_lint.sources.model import shown
from ledger_lint.sources.quotes import negation
from ledger_lint.sources.quotes.surroundings import Surroundings, on_one_line
from ledger_lint.sources.quotes.walk import Passage
from ledger_lint.sources.verdict import Mark
from ledger_lint.text.folding import Folded
from ledger_lint.text.words import any_of

REWORDED = "has the quote's other words, but cannot show that those in square brackets are fair"
_NEGATION = "has a negation among the words that the quote leaves out, which may matter"
_SPLICED = "holds the parts of the quote in different statements"
_MOST_WORDS_ADDED = 6

_QUALIFIERS = [
    *"but only if unless except provided may might could possibly perhaps probably almost nearly".split(),
    *("few", "little", "less than", "more than", "up to", "at most"),
]
_QUALIFIER = re.compile(rf"\b{any_of(_QUALIFIERS)}\b")
_HARMLESS = re.compile(r"(?i)\bnot (?:shown|only\b(?:.*?\bbut\b)?)")
_NEW_STATEMENT = re.compile(rf"(?i)[;:] |, and\b|\b{any_of(negation.TURNS)}\b")
_WORD = re.compile(r"\w[\w-]*")
_PRONOUNS = "it its they them their he she him his her we us our i my which who".split()
_STAND_IN = re.compile(
    rf"""(?x)
      (?i: {any_of(_PRONOUNS)} )                     # they
    | (?i: (?:this|these|those) (?:[ ]\S+)? )        # these plots
    | [A-Z][A-Z0-9-]+s?                              # WG
    """
)
"""Stands for something that was named earlier."""
_SMALL_WORDS = "a an the and of in to that is are was were has have had sic emphasis italics added".split()
_ENDINGS = "s es ies d ed ing e y ly".split()


class Gap(NamedTuple):
    """What a source has between two parts of a quote."""

    joint: str
    """What the quote has there."""
    words: str
    left: Surroundings
    right: Surroundings
    is_in_one_sentence: bool

    @classmethod
    def between(cls, text: Folded, left: Passage, right: Passage, joint: str) -> "Gap":
        words = text.text[text.offsets[left.end - 1] + 1 : text.offsets[right.start]]
        first, second = (Surroundings.of(text, one.start, one.end) for one in (left, right))
        return cls(joint, shown(words), first, second, is_in_one_sentence=len(first.after) > len(words))

    @property
    def mark(self) -> Mark | None:
        """What may mislead. Sentences that are left out whole do not count."""
        if self._negation == "negation":
            return "negation"
        own = _HARMLESS.sub("", " ".join(self._own_words))
        if negation.has_negation(own) and not negation.has_negation(self.joint):
            return "near-negation"
        is_qualified = _QUALIFIER.search(negation.without_asides(own))
        return "qualifier" if is_qualified and is_qualified[0] not in self.joint else None

    @property
    def doubt(self) -> str:
        """Why a person must look, as a clause that follows the file's name; or nothing."""
        ending, opening = self._own_words[0], self._own_words[-1]
        left = on_one_line(self.left.quote)
        is_denied = negation.is_negated_at_once(ending) and not negation.has_negation(self.joint)
        if self._negation or is_denied:
            return _NEGATION
        if negation.ends_in_negation(left) and re.search(r"[,;.]|\band\b", negation.without_asides(ending)):
            return _NEGATION
        statements = _NEW_STATEMENT.split(negation.without_asides(opening))
        if self.is_in_one_sentence and len(statements) == 1:
            return ""
        # Half of one statement and half of another make a third, which the source never made.
        is_left_whole = not re.match(r"[^,;:.!?]*\w", negation.without_asides(ending)) and (
            not self.is_in_one_sentence
        )
        is_right_whole = re.search(r"(?:\A|,|\bthat|\balso)\W*\Z", statements[-1])
        return "" if is_left_whole or is_right_whole else _SPLICED

    @property
    def _own_words(self) -> list[str]:
        """The hidden words of each sentence that the parts stand in."""
        own = [self.words] if self.is_in_one_sentence else [self.left.after, self.right.before]
        return [re.sub(r"\s+", " ", shown(one)) for one in own]

    @property
    def _negation(self) -> Mark | None:
        if negation.has_negation(self.joint):
            return None
        left = on_one_line(self.left.before + self.left.quote) if self.is_in_one_sentence else ""
        return negation.negation_within(left, self._own_words[-1], on_one_line(self.right.quote))


def is_fairly_replaced(joint: str, replaced: str) -> bool:
    """Whether a joint's bracketed words only mend the grammar, explain, or name what a pronoun stands for."""
    added, old = _WORD.findall(joint), _WORD.findall(shown(replaced))
    if negation.has_negation(joint) and not negation.has_negation(shown(replaced)):
        return False
    known = {*map(_stem, old), *map(_stem, _SMALL_WORDS)}
    new = [word for word in added if _stem(word) not in known and word.lower() not in _ENDINGS]
    if not new:
        return True
    if len(added) > _MOST_WORDS_ADDED or any(word[0].isdigit() for word in new):
        return False
    kept = set(map(_stem, added))
    lost = " ".join(word for word in old if _stem(word) not in kept)
    return not lost or bool(_STAND_IN.fullmatch(lost))


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:e?s|ed|ing|e)\Z", "", word.lower())
