"""Whether a cited journal or conference is a record's. Names vary so much that doubt is a usual answer."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ledger_lint.genres import is_meeting
from ledger_lint.registries.compare.words import is_latin, words
from ledger_lint.registries.model import Cited, Likeness
from ledger_lint.registries.venue_names import CONFERENCES, JOURNALS, SERIES, WITH_DOIS
from ledger_lint.text.words import any_of

_NOISE_WORDS = """
    of the on and for in at to de des du la der und fur proceedings proc annual annu vol volume part series
    ser ieee acm cvf rsj usa first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    twenty thirty forty fifty sixty seventy twentieth thirtieth fortieth fiftieth sixtieth seventieth
""".split()
_NOISE = re.compile(rf"{any_of(_NOISE_WORDS)}|\w+teenth|[0-9]+(?:st|nd|rd|th)?")
_OF_ANY_MEETING = frozenset(
    "int intl international conf conference symp symposium workshop workshops meeting joint".split()
)
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]?|\bU\.? ?S\.? ?A\b\.?| of the United States of America")
_SUBTITLE = re.compile(r"\s*(?::| [-–—=]+ |,(?= [^,]*[0-9]))")
_WORKSHOP = re.compile(r"(?i)\bworkshop|\bwksp|\bshared task|\btutorial")
_PROCEEDINGS = re.compile(r"(?i)\bproc(?:eedings)?\b")
_JOURNAL = re.compile(r"(?i)\b(?:journal|transactions)\b")
_SAME_STEM = 6


class _Name(NamedTuple):
    words: tuple[str, ...]
    """The telling words of the name proper, without a subtitle or a remark in brackets."""
    all_words: tuple[str, ...]
    known: frozenset[str]
    """The well-known venues that it names, by their keys."""
    acronyms: frozenset[str]
    is_meeting: bool
    is_series: bool
    initials: str

    @property
    def is_acronym(self) -> bool:
        return bool(self.acronyms) and self.acronyms.issuperset(self.subject)

    @property
    def subject(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in _OF_ANY_MEETING)


def likeness(cited: str, registered: Sequence[str]) -> Likeness:
    ours, theirs = _name(cited), list(map(_name, registered))
    found = [_likeness(ours, one) for one in theirs]
    if "same" in found:
        return "same"
    if ours.known and any(one.known for one in theirs) and not ours.is_series:
        return "different"
    return "different" if set(found) == {"different"} else "unknown"


def is_named_in(cited: str, remark: str) -> bool:
    """Whether free text, such as `Accepted at ICML 2021`, names the cited venue."""
    ours, theirs = _name(cited), _name(remark)
    is_spelled_out = len(ours.subject) > 1 and _matched(ours.subject, theirs.all_words) == len(ours.subject)
    return is_spelled_out or bool(ours.acronyms & theirs.acronyms) or _likeness(ours, theirs) == "same"


def registers_dois(cited: Cited) -> bool:
    """Whether the cited venue's papers have DOIs. Nearly all journals' do, but many conferences' do not."""
    name = _name(cited.venue or "")
    if not name.subject or _WORKSHOP.search(cited.venue or ""):
        return False
    if name.known:
        return all(key in WITH_DOIS and (cited.year or 0) >= WITH_DOIS[key] for key in name.known)
    if re.search(r"\b(?:IEEE|ACM)\b", cited.venue or ""):
        return True
    may_be_a_meeting = name.is_meeting or name.is_acronym or name.is_series or ":" in (cited.venue or "")
    return cited.genre == "article" and not (may_be_a_meeting or _PROCEEDINGS.search(cited.venue or ""))


def may_be_filed_elsewhere(cited: Cited) -> bool:
    """Whether it may be a workshop, which indexes file under the conference that it was held at."""
    venue = cited.venue or ""
    says_its_kind = _name(venue).is_meeting or _name(venue).known or _JOURNAL.search(venue)
    return (cited.genre == "conference" and not says_its_kind) or _WORKSHOP.search(venue) is not None


def _likeness(ours: _Name, theirs: _Name) -> Likeness:
    is_one_script = is_latin("".join(ours.words)) == is_latin("".join(theirs.words))
    if not (ours.subject and theirs.subject and is_one_script):
        return "unknown"
    if _is_same(ours, theirs):
        return "same"
    if ours.is_series or theirs.is_series or any(one.is_acronym and not one.known for one in (ours, theirs)):
        return "unknown"
    pairs = [(one, other) for one in _spelled_out(ours) for other in _spelled_out(theirs)]
    if any(_is_same(one, other) for one, other in pairs):
        return "same"
    return "different" if all(_is_another(one, other) for one, other in pairs) else "unknown"


def _is_same(ours: _Name, theirs: _Name) -> bool:
    if ours.known and theirs.known and (ours.is_meeting or theirs.is_meeting):
        return bool(ours.known & theirs.known)
    if _align(ours.words, theirs.words) or _align(ours.all_words, theirs.all_words):
        return True
    if any(one.is_acronym and _stands_for(one, other) for one, other in ((ours, theirs), (theirs, ours))):
        return True
    return ours.is_meeting and theirs.is_meeting and _align(ours.subject, theirs.subject)


def _is_another(ours: _Name, theirs: _Name) -> bool:
    shorter, longer = sorted((ours, theirs), key=lambda name: len(name.subject))
    shared = _matched(shorter.subject, longer.all_words)
    if ours.is_meeting or theirs.is_meeting:
        return 2 * shared <= len(shorter.subject) and not ours.acronyms & theirs.acronyms
    if shared < len(shorter.subject):
        return _matched(longer.subject, shorter.all_words) < len(longer.subject)
    # `Nature` is not `Nature Communications`, but `Proc Biol Sci` does stand for a much longer name.
    return len(shorter.all_words) == 1 and len(shorter.words[0]) > 3 and len(longer.words) == 2


def _stands_for(acronym: _Name, other: _Name) -> bool:
    if set(acronym.subject) <= other.acronyms and (other.is_meeting or other.is_acronym):
        return True
    letters = "".join(acronym.subject)
    return not acronym.known and len(letters) > 1 and _is_subsequence(letters, other.initials)


def _align(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if "".join(ours) == "".join(theirs):
        return True
    return len(ours) == len(theirs) and all(map(_is_one_word, ours, theirs))


def _matched(some: Sequence[str], others: Sequence[str]) -> int:
    return sum(any(_is_one_word(word, other) for other in others) for word in some)


def _is_one_word(one: str, other: str) -> bool:
    """Whether one is the other or shortens it, as `Ecol` does `Ecology`, and `Natl` does `National`."""
    short, long = sorted((one, other), key=len)
    if len(short) >= _SAME_STEM and short[:_SAME_STEM] == long[:_SAME_STEM] and len(long) - len(short) <= 1:
        return short[:-1] == long[: len(short) - 1]
    is_contracted = short[0] == long[0] and short[-1] in long[-2:] and _is_subsequence(short, long)
    return long.startswith(short) or (is_contracted and len(short) <= _SAME_STEM)


def _is_subsequence(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _spelled_out(name: _Name) -> list[_Name]:
    names = [full for key in name.known for full in _known_names()[key]]
    return names if name.is_acronym else [name, *names]


@lru_cache(maxsize=2048)
def _name(written: str) -> _Name:
    name = _parsed(written[:300])
    known = {key for key, names in _known_names().items() if _is_known_as(name, key, names)}
    meets = name.is_meeting or any(one.is_meeting for key in known for one in _known_names()[key])
    return name._replace(known=frozenset(known), is_meeting=meets)


def _is_known_as(name: _Name, key: str, names: Sequence[_Name]) -> bool:
    acronyms = set(key.lower().split())
    # `BMJ Open` is a journal of its own, where `ICML Workshops` belong to the conference.
    if acronyms & name.acronyms and (name.is_acronym or names[0].is_meeting):
        return True
    proper = name.words[1:] if name.words[:1] in (("advances",), ("adv",)) else name.words
    return any(
        _align(proper, one.words) or (len(one.subject) > 2 and one.is_meeting and _holds(name, one))
        for one in names
    )


def _holds(name: _Name, known: _Name) -> bool:
    """Whether a meeting's name has the known one's subject in it, word after word."""
    size, subject = len(known.subject), name.subject
    runs = (subject[start : start + size] for start in range(len(subject) - size + 1))
    return name.is_meeting and any(_align(run, known.subject) for run in runs)


@cache
def _known_names() -> dict[str, list[_Name]]:
    return {
        key: [_parsed(name)._replace(is_meeting=key in CONFERENCES) for name in names.split("|")]
        for key, names in (CONFERENCES | JOURNALS).items()
    }


def _parsed(written: str) -> _Name:
    proper = _SUBTITLE.split(_ASIDE.sub(" ", written).removeprefix("In: "), maxsplit=1)[0]
    capitalised = (one for one in re.findall(r"[^\W\d_]+", written) if sum(map(str.isupper, one)) > 1)
    return _Name(
        _telling(proper),
        _telling(written),
        frozenset(),
        frozenset(_telling(" ".join(capitalised))),
        is_meeting(written),
        re.search(SERIES, written) is not None,
        "".join(word[0] for word in words(written)),
    )


def _telling(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if not _NOISE.fullmatch(word))
