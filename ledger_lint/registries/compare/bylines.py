"""Whether a citation's authors are a record's. Names are `Family, Given`, or whatever a citation gave."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger_lint.registries.compare.words import FILLERS, is_latin, ratio, words
from ledger_lint.registries.model import Cited, Likeness, Work
from ledger_lint.registries.special_cases import DOIS_WITH_SORTED_AUTHORS
from ledger_lint.text.words import any_of

_GROUP_STEMS = """
    consorti collabor group committee organisation organization societ associat institut universit council
    network investigators project agency foundation commission initiative academ ministr department
    contributors developers community authors anonymous college
""".split()
_GROUP = re.compile(rf"(?i){any_of(_GROUP_STEMS)}|\bteam|\bcent(?:er|re)s?\b|panel\b|force\b|\bboard\b")
_SAME_NAME_RATIO, _SAME_BESIDE_GIVEN_NAME = 80, 70
_MOST_COMPARED, _MOST_NAMED = 100, 3
_LONG_LIST = 6
"""Many styles stop after six names, and registries do slip a name in lists longer than that."""


class _Person(NamedTuple):
    written: str
    family: tuple[str, ...]
    given: tuple[str, ...]
    """The words of the given names, without initials."""


class Pairing(NamedTuple):
    cited: Sequence[_Person]
    places: Sequence[int | None]
    """For each cited person, their place in the record's list."""
    listed: int

    @property
    def matched(self) -> int:
        return sum(place is not None for place in self.places)

    @property
    def is_mostly_shared(self) -> bool:
        return self.matched > 0 and 2 * self.matched >= min(len(self.cited), self.listed, 10)


def is_group(name: str) -> bool:
    is_acronym = " " not in name and name[-2:].isupper()
    return is_acronym or len(name.partition(",")[0].split()) > 4 or _GROUP.search(name) is not None


def family_of(name: str) -> str:
    return name.partition(",")[0]


def share_a_name(cited: Cited, work: Work) -> Likeness:
    """Gives "same" if the lists share even one name, and "unknown" for groups and for different scripts."""
    theirs = {word for name in work.authors for word in _person(name).family}
    ours = {word for name in cited.authors for word in _name_words(name)}
    if theirs & ours or theirs.intersection(words(cited.context)):
        return "same"
    if not (ours and theirs) or is_latin("".join(ours)) != is_latin("".join(theirs)):
        return "unknown"
    if any(_is_one_name(one, other) for one in ours for other in theirs):
        return "same"
    return "unknown" if any(map(is_group, cited.authors)) else "different"


def pairing(cited: Cited, work: Work) -> Pairing | None:
    """Each cited person matched to one in the record. None if the two lists cannot be compared."""
    ours = [_person(name) for name in cited.authors[:_MOST_COMPARED] if not is_group(name)]
    theirs = list(map(_person, work.authors))
    scripts = {is_latin("".join(one.family)) for one in (*ours, *theirs)}
    if not (ours and theirs) or len(scripts) > 1:
        return None
    places: list[int | None] = [None] * len(ours)
    # Exact names go first, so that Chen does not take the place of Cheng.
    for is_same in (_is_namesake, _may_be_one_person):
        for at, one in enumerate(ours):
            free = (place for place in range(len(theirs)) if place not in places)
            if places[at] is None:
                places[at] = next((place for place in free if is_same(one, theirs[place])), None)
    return Pairing(ours, places, len(theirs))


def difference(cited: Cited, work: Work, paired: Pairing) -> str | None:
    """How the cited list departs from the record's, as a clause."""
    if not paired.is_mostly_shared:
        is_misread = cited.context and not paired.matched and share_a_name(cited, work) == "same"
        return None if is_misread else "the authors differ"
    if not work.has_all_authors:
        return None
    strangers = _strangers(paired)
    strangers_allowed = 1 if cited.is_from_pdf else 0
    if len(strangers) > strangers_allowed:
        return f"the authors do not include {_some([one.written for one in strangers])}"
    if _have_other_given_names(paired, work):
        return "the authors' given names differ"
    if paired.places[0] and not (_may_be_sorted(work) or is_group(cited.authors[0])):
        return "the first author differs"
    return "the author list is cut short" if _is_cut_short(cited, paired) else None


def _may_be_sorted(work: Work) -> bool:
    """Some publishers deposit the names in alphabetical order. A short list is often so by chance."""
    if any(one.startswith(DOIS_WITH_SORTED_AUTHORS) for one in work.identifiers):
        return True
    families = [words(family_of(name)) for name in work.authors]
    return len(families) > 3 and families == sorted(families)


def may_be_of_a_version(work: Work, paired: Pairing) -> bool:
    """Whether the lists differ no more than a paper's versions do: in order, or by a few names."""
    changed = max(len(_strangers(paired)), paired.listed - paired.matched)
    is_few = changed <= max(1, paired.listed // 3)
    return paired.is_mostly_shared and is_few and not _have_other_given_names(paired, work)


def _strangers(paired: Pairing) -> list[_Person]:
    """The cited people whom the record lacks. A name that is cited twice is a slip, and no stranger."""
    pairs = list(zip(paired.cited, paired.places, strict=True))
    matched = [one for one, place in pairs if place is not None]
    unmatched = (one for one, place in pairs if place is None)
    return [one for one in unmatched if not any(_is_namesake(one, other) for other in matched)]


def described(work: Work) -> str:
    shown = [" ".join(reversed(name.split(", ", 1))) for name in work.authors[: 2 * _LONG_LIST]]
    return ", ".join(shown) + (" and others" if len(work.authors) > len(shown) else "")


def _some(names: Sequence[str]) -> str:
    return ", ".join(map(family_of, names[:_MOST_NAMED])) + (" and others" if names[_MOST_NAMED:] else "")


def _is_cut_short(cited: Cited, paired: Pairing) -> bool:
    if not cited.has_all_authors or cited.is_from_pdf or any(map(is_group, cited.authors)):
        return False
    missing = paired.listed - paired.matched
    is_start = list(paired.places) == list(range(len(paired.places)))
    return missing > 0 and not (paired.matched >= _LONG_LIST and (is_start or missing == 1))


def _have_other_given_names(paired: Pairing, work: Work) -> bool:
    """Whether most given names differ, so that the family names met by chance. One may be a nickname."""
    pairs = zip(paired.cited, paired.places, strict=True)
    given = [(one.given, _person(work.authors[place])) for one, place in pairs if place is not None]
    others = sum(
        {word[0] for word in ours}.isdisjoint(word[0] for word in theirs.given)
        and set(ours).isdisjoint(theirs.family)
        for ours, theirs in given
        if ours and theirs.given
    )
    return others >= 2 and 2 * others > len(given)


@lru_cache(maxsize=4096)
def _person(name: str) -> _Person:
    family, given = map(_name_words, name.partition(",")[::2])
    if not family:  # such as `Le`, `B. R.` or DBLP's `0003`
        family = tuple(word for word in words(name) if len(word) > 1 and not word.isdigit())
    return _Person(name, family, given)


def _name_words(name: str) -> tuple[str, ...]:
    """A Chinese name gives its characters, since nothing in it shows where the family name ends."""
    parts = words(re.sub("[\u4e00-\u9fff]", r" \g<0> ", name))
    spelled = (word for word in parts if (len(word) > 1 or not word.isascii()) and not word.isdigit())
    return tuple(word for word in spelled if word not in FILLERS)


def _is_namesake(one: _Person, other: _Person) -> bool:
    has_same_given_name = not (one.given and other.given) or one.given[0][0] == other.given[0][0]
    return one.family == other.family and has_same_given_name


def _may_be_one_person(one: _Person, other: _Person) -> bool:
    ours, theirs = "".join(one.family), "".join(other.family)
    if set(one.family) & set(other.family) or _is_one_name(ours, theirs):
        return True
    if one.given and one.given == other.given and ratio(ours, theirs) >= _SAME_BESIDE_GIVEN_NAME:
        return True
    # Services split names in other places, and mistake the order of East Asian ones.
    is_among_theirs = bool(set(one.family) & set(other.given))
    is_among_ours = bool(set(other.family) & set(one.given))
    if is_among_theirs and (is_among_ours or not one.given or set(one.given) & set(other.given)):
        return True
    return is_among_ours and (not other.given or bool(set(one.given) & set(other.given)))


def _is_one_name(one: str, other: str) -> bool:
    is_part = min(len(one), len(other)) >= 4 and (one in other or other in one)
    return is_part or ratio(one, other) >= _SAME_NAME_RATIO
