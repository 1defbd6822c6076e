"""The words in which two versions of a sentence differ, leaving out all that cannot change its sense."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from ledger_lint.manuscript.claims import alignment
from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.text.spelling import is_respelling
from ledger_lint.text.wording import MINUS, POINT
from ledger_lint.text.words import is_negation

_MOST_WORDS = 2000
_FUNCTION_WORD = re.compile(
    "a|an|the|this|that|these|those|it|its|they|their|them|which|who|whose|there|here|s"
    "|is|are|was|were|be|been|being|has|have|had|do|does|did"
    "|of|in|on|at|to|for|from|by|with|as|into|within|across|among|during|per"
    "|and|also|thus|hence|therefore|so|then|moreover|furthermore|indeed"
    "|but|though|although|however|yet|while|whereas"
)


class Change(NamedTuple):
    old: Sequence[str]
    new: Sequence[str]

    @property
    def is_slight(self) -> bool:
        return not content_of([*self.old, *self.new])


class Wording(NamedTuple):
    """Some sentences in a row, with their neighbours in the paragraph."""

    text: str
    before: str = ""
    after: str = ""

    @classmethod
    def at(cls, sentences: Sentences, place: range) -> "Wording":
        start, stop = sentences.paragraph(place[0]).start, sentences.paragraph(place[-1]).stop
        before = sentences.plain(range(max(start, place.start - 2), place.start))
        after = sentences.plain(range(place.stop, min(stop, place.stop + 2)))
        return cls(sentences.plain(place), before, after)


def words_in(text: str) -> list[str]:
    """Folded, and without printed citations, whose years are no numbers of the claim."""
    text = re.sub(r"\((?:1[5-9]|20)\d\d[a-z]?\)", " ", text)
    return [word.text for word in alignment.words_of(text) if word.kind != "citation"][:_MOST_WORDS]


def content_of(words: Sequence[str]) -> list[str]:
    return [word for word in words if not _FUNCTION_WORD.fullmatch(word)]


def changes_between(old: Wording, new: Wording) -> list[Change]:
    """None if the sentence was only split from a neighbour, or joined to one."""
    was, now = words_in(old.text), words_in(new.text)
    for inner, outer, wording in ((was, now, old), (now, was, new)):
        if _is_cut_from(outer, words_in(wording.before), inner, words_in(wording.after)):
            return []
    return word_changes(was, now)


def _is_cut_from(whole: list[str], before: list[str], part: list[str], after: list[str]) -> bool:
    spare, joined = len(whole) - len(part), [*before, *part, *after]
    starts = range(max(0, len(before) - spare), len(before) + 1)
    return spare >= 0 and any(joined[start : start + len(whole)] == whole for start in starts)


def word_changes(old: Sequence[str], new: Sequence[str]) -> list[Change]:
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    found = [Change(old[a:b], new[c:d]) for kind, a, b, c, d in steps if kind != "equal"]
    changes = [change for change in found if not _is_respelled(change)]
    return [] if _is_one_move(changes) else changes


def _is_respelled(change: Change) -> bool:
    old, new = change
    if len(old) == len(new):
        return all(map(is_respelling, old, new))
    # "data set" and "dataset", but not "1 2" and "12".
    return "".join(old) == "".join(new) and not "".join(old).isdigit()


def _is_one_move(changes: list[Change]) -> bool:
    """A phrase that went from one end of the sentence to the other. Two that swap places are a change."""
    if len(changes) != 2:
        return False
    first, second = changes
    is_moved = first == (second.new, second.old) and not (first.old and first.new)
    moved = pairwise(["", *first.old, *first.new])
    return is_moved and not any(word == "only" or is_negation(word, before) for before, word in moved)


def as_written(words: Sequence[str], text: str) -> str:
    """Folded words, in the spelling that `text` gives them."""
    plain = [word.replace(POINT, ".").replace(MINUS, "-") for word in words]
    match = re.search(r"(?<!\w)" + r"\W*".join(map(re.escape, plain)), text, re.IGNORECASE)
    return match[0] if match else " ".join(plain)
