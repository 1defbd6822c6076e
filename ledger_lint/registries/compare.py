"""Whether a citation and a record name the same work. In doubt, they are taken to agree."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from ledger_lint.registries.model import Cited, Work

Likeness = Literal["same", "close", "different", "unknown"]
RETRACTED_PREFIX = r"(?i)^\W*(?:retracted|withdrawn)(?: article| chapter)?\s*[:\]]\s*"
_SAME_RATIO, _CLOSE_RATIO, _SAME_NAME_RATIO = 92, 65, 80
_CLOSE_SHARE_OF_WORDS = 0.5
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "&": " and "}
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa", "μ": "mu"}
_FOLDS = str.maketrans(_LETTERS | _GREEK)
_FILLERS = "a an and as at by for from in of on or the to with de der van von la le et al others jr"
_FILLER_WORDS = frozenset(_FILLERS.split())
_LANGUAGE = r"(?:German|French|Dutch|Czech|Korean|Greek|(?!English)[A-Z][a-z]+(?:ish|ese|ian))"
_TRANSLATED = rf"^\[|[(\[](?:[Aa]rticle )?[Ii]n {_LANGUAGE}\b|[0-9]\. {_LANGUAGE}\."
_GROUP = (
    r"(?i)consorti|collabor|group|team|committee|organi[sz]ation|societ|associat|institut|universit|council|"
    r"network|investigators|project|agency|cent(?:er|re)|foundation|commission|initiative|panel|force|"
    r"academ|ministr|department|contributors|developers|community|authors|anonymous|college|board"
)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """Lower-case words, without accents or punctuation."""
    text = text.casefold()
    if not text.isascii() or "&" in text:
        decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_FOLDS)
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    return tuple(re.findall(r"[^\W_]+", text))


def title_key(title: str) -> str:
    return " ".join(words(re.sub(RETRACTED_PREFIX, "", re.sub(r"</?[a-z]{1,6}>", "", title[:1000]))))


def titles(cited: Cited, work: Work) -> Likeness:
    if cited.title in work.titles or _quotes_title(cited.context, work):
        return "same"
    found = {_title_likeness(cited.title, title) for title in work.titles} if cited.title else set()
    order: tuple[Likeness, ...] = ("same", "close", "unknown", "different")
    return next((likeness for likeness in order if likeness in found), "unknown")


def is_translated(cited: Cited, work: Work) -> bool:
    """Whether either title is marked as a translation, by brackets or by a note on the language."""
    return work.translated or re.search(_TRANSLATED, f"{cited.title} {cited.context}") is not None


def is_the_work(cited: Cited, work: Work) -> bool:
    return titles(cited, work) == "same" == authors(cited, work)


def could_be(cited: Cited, work: Work) -> bool:
    """Whether a search hit may be the cited work. Nearly any text draws hits, so a part is not enough."""
    key = title_key(cited.title or "")
    if key and any(_ratio(key, title_key(title)) >= _SAME_RATIO for title in work.titles):
        return True
    return titles(cited, work) in ("same", "close") and authors(cited, work) == "same"


def _quotes_title(context: str, work: Work) -> bool:
    running = "".join(words(context))
    return bool(running) and any(
        len(words(title)) >= 3 and "".join(words(title)) in running for title in work.titles
    )


def _title_likeness(cited: str, registered: str) -> Likeness:
    ours, theirs = title_key(cited), title_key(registered)
    if not (ours and theirs):
        return "unknown"
    if _squashed(ours) == _squashed(theirs):
        return "same"
    if _squashed(ours) in _main_titles(registered) or _squashed(theirs) in _main_titles(cited):
        return "same"
    if _is_latin(ours) != _is_latin(theirs):
        return "unknown"
    ratio = _ratio(ours, theirs)
    if ratio >= _SAME_RATIO:
        return "same"
    stems = [{word[:6] for word in key.split() if word not in _FILLER_WORDS} for key in (ours, theirs)]
    share = len(stems[0] & stems[1]) / max(1, min(map(len, stems)))
    return "close" if ratio >= _CLOSE_RATIO or share >= _CLOSE_SHARE_OF_WORDS else "different"


def _main_titles(title: str) -> set[str]:
    """The title up to each place where a subtitle or a remark could begin."""
    breaks = re.finditer(r"[:.?!;] | [-–—]+ |—| [(\[]", title[:1000])
    return {_squashed(title_key(title[: found.start()])) for found in breaks}


def _squashed(key: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", key).replace(" ", "")


def _is_latin(key: str) -> bool:
    letters = [char for char in key if char.isalpha()]
    return sum(map(str.isascii, letters)) * 2 >= len(letters)


def _ratio(first: str, second: str) -> float:
    from rapidfuzz.fuzz import ratio

    return ratio(first, second)


def authors(cited: Cited, work: Work) -> Likeness:
    """One shared name makes them the same. Groups and other scripts cannot be compared."""
    theirs = _name_words(work.authors)
    ours = _name_words(cited.authors)
    if theirs & ours or theirs.intersection(words(cited.context)):
        return "same"
    if not (ours and theirs) or _is_latin("".join(ours)) != _is_latin("".join(theirs)):
        return "unknown"
    if any(_is_one_name(one, other) for one in ours for other in theirs):
        return "same"
    return "unknown" if any(map(_is_group, cited.authors)) else "different"


def _name_words(names: Iterable[str]) -> set[str]:
    return {word for word in words(" ".join(names)) if len(word) > 1 or not word.isascii()} - _FILLER_WORDS


def _is_one_name(one: str, other: str) -> bool:
    is_part = min(len(one), len(other)) >= 4 and (one in other or other in one)
    return is_part or _ratio(one, other) >= _SAME_NAME_RATIO


def _is_group(name: str) -> bool:
    is_acronym = " " not in name and name[-2:].isupper()
    return is_acronym or len(name.split()) > 4 or re.search(_GROUP, name) is not None


def year_fits(cited: Cited, work: Work) -> bool:
    if cited.year is None or not work.years or cited.year in work.years:
        return True
    if any(str(year) in cited.context for year in work.years):
        return True
    # A preprint is often cited under the year in which it later appeared in print.
    return work.kind == "preprint" and min(work.years) <= cited.year <= max(work.years) + 2
