"""Finds the sentence that a missing anchor has become, and tells whether its sense may have changed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from ledger_lint.manuscript.claims import anchor_markup
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.claims.word_changes import content_of, word_changes, words_in
from ledger_lint.text.spelling import is_respelling
from ledger_lint.text.wording import TOKEN, is_number
from ledger_lint.text.words import is_negation

ALIKE = 70
"""From this likeness on, a sentence is taken for a rewording and not for another sentence."""
_HEAD_START = 10
_WORTH_SHOWING = 55
_MOST_CHARACTERS = 1000
_NUMBER_WORD = re.compile(
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|(?:hundred|thousand|[mb]illion|dozen|third|quarter|fifth|tenth)s?|hal(?:f|ved?)|twice"
    r"|(?:doubl|tripl)e[sd]?|\w+fold|[<>≤≥≠]"
)
_DOUBT = r"fail(?:s|ed)?|lack(?:s|ed)?|false(?:ly)?|wrong(?:ly)?|myth|mistaken(?:ly)?|doubtful"
_HEARSAY = r"(?:suppos|alleg|purport)ed(?:ly)?"
_UP = (
    r"increas\w*|r[io]ses?|risen|rais\w*|higher|more|greater|larger|above|better|improv\w*|later|positive\w*"
)
_DOWN = r"decreas\w*|f[ae]lls?|reduc\w*|lower\w*|less|fewer|smaller|below|wors\w*|earlier|negative\w*"
_HEDGE = (
    r"may|might|can|could|would|perhaps|possibl[ey]|probabl[ey]|likely|suggest\w*|appear\w*|seem\w*"
    r"|some|sometimes|often|most(?:ly)?|many|few|usually|partly|only|if|unless"
)
_CERTAINTY = r"always|invariably|universally|certainly|definitely|conclusively|prove[dns]?"
_INFLECTION = re.compile(r"(?<=\w{3})(?:ies|ied|ing|e[sd]?|(?<!s)s|y)\Z")
_NEGATING_PREFIXES = ("un", "in", "im", "ir", "non", "dis")


class ClosestSentence(NamedTuple):
    place: range
    likeness: float


def old_wording(anchor: Anchor) -> str:
    text = " ".join(filter(None, (anchor.prefix, anchor.exact, anchor.suffix)))
    return anchor_markup.rendered(text) if anchor_markup.has_markup(text) else text


@lru_cache(maxsize=8)
def _tokens(text: str) -> list[str]:
    return words_in(text[:_MOST_CHARACTERS])


def ranked(finder: Finder, text: str, numbers: Iterable[int]) -> list[ClosestSentence]:
    """These sentences, the most like `text` first. Long wording is compared with neighbours joined."""
    old = _tokens(text)
    wording, folded = " ".join(old), finder.index.folded
    long_words = {token for token in old if len(token) > 3}
    several = re.search(r"[.!?]\s+[A-Z]", text) is not None
    places = [range(number, number + 1) for number in numbers]
    if several:
        pairs = [range(one.start + shift, one.stop + shift + 1) for one in places for shift in (-1, 0)]
        places += [pair for pair in pairs if pair.start >= 0 and pair.stop <= len(folded)]

    def likeness(place: range) -> float:
        new = TOKEN.findall(" ".join(folded[place.start : place.stop])[: 2 * _MOST_CHARACTERS])
        text = " ".join(new)
        in_order = (fuzz.partial_ratio if len(text) > len(wording) else fuzz.ratio)(wording, text)
        return max(in_order, 85 * len(long_words.intersection(new)) / max(len(long_words), 3))

    return sorted(
        (ClosestSentence(place, likeness(place)) for place in places), key=lambda one: -one.likeness
    )


def closest(finder: Finder, text: str, citing: Sequence[int]) -> ClosestSentence | None:
    """The sentence most like `text`. One that cites the record's key has a head start."""
    others = finder.index.sentences_like("".join(_tokens(text)), 8)
    own = set(citing)
    choices = ranked(finder, text, dict.fromkeys([*citing[:100], *others]))
    best = max(
        choices,
        key=lambda one: one.likeness + (0 if own.isdisjoint(one.place) else _HEAD_START),
        default=None,
    )
    return best if best and best.likeness >= _WORTH_SHOWING else None


def change_of_sense(anchor: Anchor, claim: str, sentence: str, old_sentence: str | None) -> str | None:
    """What changed that a quote may no longer back, as a clause; None if nothing of the kind did."""
    old, new = _tokens(old_wording(anchor)), _tokens(sentence)
    if anchor.prefix or anchor.suffix:
        old = _within(old, _tokens(old_wording(Anchor(anchor.exact))), new)
    if change := _change(old, _counterpart(old, new)):
        return change
    if old_sentence:
        whole = _tokens(old_sentence)
        return _change(whole, new) or _change_of_content(whole, new)
    # The anchor may be a part of its sentence. A negation elsewhere in it is new unless the claim has one.
    is_negated_anew = _negations(new) > max(_negations(old), _negations(_tokens(claim)))
    return "a negation changed" if is_negated_anew else _change_of_content(old, new)


def _change(old: list[str], new: list[str]) -> str | None:
    if _numbers(old) != _numbers(new):
        return "a number changed"
    if _negations(old) != _negations(new) or _has_opposite(old, new):
        return "a negation changed"
    if any(_count(pattern, old) != _count(pattern, new) for pattern in (_UP, _DOWN)):
        return "a word of direction changed"
    return None


def _change_of_content(old: list[str], new: list[str]) -> str | None:
    """Words may be added, dropped or inflected, and one phrase may move."""
    if _count(_HEDGE, old) > _count(_HEDGE, new):
        return "a word of caution was dropped"
    if _count(_CERTAINTY, old) < _count(_CERTAINTY, new):
        return "a word of certainty came in"
    was, now = content_of(old), content_of(new)
    was = [word if word in now else _as_spelled_in(now, word) for word in was]
    was, now = ([_INFLECTION.sub("", word) for word in words] for words in (was, now))
    lost, gained = Counter(was) - Counter(now), Counter(now) - Counter(was)
    if lost and gained:
        return "a word was replaced by another"
    kept = set(was) & set(now)
    changes = word_changes([word for word in was if word in kept], [word for word in now if word in kept])
    is_reordered = any(one.old for one in changes) and any(one.new for one in changes)
    return "some words changed places" if is_reordered else None


def _as_spelled_in(words: list[str], word: str) -> str:
    return next((other for other in words if is_respelling(word, other)), word)


def _within(context: list[str], exact: list[str], sentence: list[str]) -> list[str]:
    """The anchor with its context, less what of that lies in neighbouring sentences."""
    core = SequenceMatcher(None, context, exact, autojunk=False).find_longest_match()
    blocks = [
        one for one in SequenceMatcher(None, context, sentence, False).get_matching_blocks() if one.size
    ]
    if not blocks:
        return context
    start = min(core.a, max(blocks[0].a - blocks[0].b, 0))
    end = max(core.a + core.size, blocks[-1].a + len(sentence) - blocks[-1].b)
    return context[start:end]


def _counterpart(old: list[str], new: list[str]) -> list[str]:
    """The stretch of the new sentence that took the old words' place."""
    blocks = [
        one for one in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks() if one.size
    ]
    if not blocks:
        return new
    first, last = blocks[0], blocks[-1]
    if 3 * sum(block.size for block in blocks) < 2 * len(old):
        return new
    lost_after = len(old) - last.a - last.size
    start = first.b - (first.a + 2 if first.a else 0)
    return new[max(start, 0) : last.b + last.size + (lost_after + 2 if lost_after else 0)]


def _numbers(tokens: list[str]) -> list[str]:
    return [token for token in tokens if is_number(token) or _NUMBER_WORD.fullmatch(token)]


def _negations(tokens: list[str]) -> int:
    denials = sum(is_negation(token, before) for before, token in pairwise(["", *tokens]))
    return denials + _count(_DOUBT, tokens) + _count(_HEARSAY, tokens)


def _count(pattern: str, tokens: list[str]) -> int:
    return sum(bool(re.fullmatch(pattern, token)) for token in tokens)


def _has_opposite(old: list[str], new: list[str]) -> bool:
    changed = set(old) ^ set(new)
    return any(prefix + word in changed for word in changed for prefix in _NEGATING_PREFIXES)
