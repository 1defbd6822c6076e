"""What a record stands for in the manuscript, and how two versions of that differ."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ledger_lint.manuscript.claims import formulas
from ledger_lint.manuscript.claims.comparison import WordChange, changes_between, says_the_same
from ledger_lint.manuscript.model import Citation

_SHARE_OF_A_TITLE = 0.6
"""A corrected or lengthened title keeps at least this share of its words."""


class Statement(NamedTuple):
    sentence: str
    """Whole, as it reads without its citations. Several, if the record's anchor touches several."""
    citing: str = ""
    """The sentence that holds the citation, if that is another."""
    order: tuple[str, ...] = ()
    """The keys at each place where the sentence cites, if there are several such places."""
    remark: str = ""
    """What the citation's note says besides pointing to a place, as in "but see"."""
    doi: str = ""
    title: str = ""
    """With `doi`, the work that the bibliography has under the record's key."""
    notation: tuple[str, ...] = ()
    """What it says by markup alone, as with an exponent."""
    formulas: tuple[str, ...] = ()
    """As they are written."""


class Memory(NamedTuple):
    """What a record stood for when it was made or last accepted. A merge can leave several answers."""

    statements: Sequence[Statement] = ()
    has_this_anchor: bool = True
    """False if the record's anchor was edited by hand since."""


class Difference(NamedTuple):
    old: Statement
    new: Statement
    words: Sequence[WordChange]
    others: Sequence[str]
    """What else changed, as clauses."""


def is_unchanged(old: Statement, new: Statement) -> bool:
    is_cited_alike = not new.citing or says_the_same(old.citing, new.citing)
    is_worded_alike = says_the_same(old.sentence, new.sentence) and old.remark == new.remark
    return is_worded_alike and is_cited_alike and not any(_other_changes(old, new))


def difference_between(old: Statement, new: Statement) -> Difference:
    words, others = changes_between(old.sentence, new.sentence), list(_other_changes(old, new))
    if old.remark != new.remark:
        others.append("the note in its citation differs")
        words.append(WordChange(old.remark, new.remark))
    if old.citing and new.citing:
        words += changes_between(old.citing, new.citing)
    elif new.citing:
        others.append("it has lost its citation, and only another sentence cites the work")
    return Difference(old, new, words, others)


def _other_changes(old: Statement, new: Statement) -> Iterator[str]:
    if _have_swapped(old.order, new.order):
        yield "its citations changed places"
    yield from (f"{one} went" for one in old.notation if one not in new.notation)
    yield from (f"{one} came in" for one in new.notation if one not in old.notation)
    if not formulas.are_alike(old.formulas, new.formulas):
        yield "the signs in a formula differ"
    if _is_another_work(old, new):
        yield "its key now stands for another work"


def _have_swapped(old: Sequence[str], new: Sequence[str]) -> bool:
    if old == new:
        return False
    was, now = ({key: at for at, keys in enumerate(order) for key in keys.split()} for order in (old, new))
    return any((was[a] - was[b]) * (now[a] - now[b]) < 0 for a, b in combinations(was.keys() & now.keys(), 2))


def _is_another_work(old: Statement, new: Statement) -> bool:
    """A corrected DOI or title is the same work. With another title and no DOI in common, it is not."""
    if old.title == new.title or (old.doi and old.doi == new.doi):
        return False
    was, now = (set(re.findall(r"\w+", one.title.casefold())) for one in (old, new))
    return len(was & now) < _SHARE_OF_A_TITLE * min(len(was), len(now))


def order_of(citations: Sequence[Citation], prose: str) -> tuple[str, ...]:
    """For `Statement.order`. Citations with no word between them stand at one place."""
    places: list[str] = []
    for at, one in enumerate(citations):
        if at and not re.search(r"\w", prose[citations[at - 1].offset : one.offset]):
            places[-1] += f" {one.key}"
        else:
            places.append(one.key)
    return tuple(places) if len(places) > 1 else ()
