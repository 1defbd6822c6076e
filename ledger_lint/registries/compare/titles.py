"""Whether a cited title is a record's, word for word. Spelling and markup make no difference."""

import html
import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from ledger_lint.registries.compare.words import FILLERS, GREEK, is_latin, key_words, ratio, words
from ledger_lint.registries.model import Cited, Likeness, Work
from ledger_lint.registries.special_cases import FOOTNOTES_IN_TITLES
from ledger_lint.text.spelling import in_american_spelling, is_respelling

RETRACTED_PREFIX = r"(?i)^\W*(?:retracted|withdrawn)(?: article| chapter)?\s*[:\]]\s*"
_CLOSE_RATIO, _GARBLED_RATIO = 65, 75
_CLOSE_SHARE_OF_WORDS = 0.5
_LANGUAGE = r"(?:Russ|German|French|Dutch|Czech|Korean|Greek|(?!English)[A-Z][a-z]+(?:ish|ese|ian))"
_TRANSLATED = rf"^\[|[(\[](?:[Aa]rticle )?[Ii]n {_LANGUAGE}\b|[0-9]\. {_LANGUAGE}\."
_BREAK = re.compile("|".join([r"[:.?!;] | [-–—]+ |—| [(\[]|[*†‡☆]", *FOOTNOTES_IN_TITLES]))
"""Where a subtitle, a remark or a footnote may start."""
_SUBTITLE_BREAK = re.compile(r"[:?!] | [-–—]+ |—")
_SEARCH_WORD = re.compile(
    r"""(?x) (?: [^\s"“”„«»()\[\]{}<>?*|~^!+&\\$=/:;,‐‑–—-] | (?<=[0-9]),(?=[0-9]) )+"""
)
"""A run of anything but spaces and the services' operators. A comma between digits belongs to its number."""
_LONGEST_QUERY = 300
_TEX_COMMAND = re.compile(rf"\\(?:var)?({'|'.join(GREEK.values())})(?![a-z])|\\[a-zA-Z]+", re.IGNORECASE)
_NUMBERS = ("one two three four five six seven eight nine ten", "i ii iii iv v vi vii viii ix x")
_AS_DIGITS = {word: str(number) for row in _NUMBERS for number, word in enumerate(row.split(), 1)}
_SAME_WORDS = _AS_DIGITS | {"versus": "vs", "toward": "towards", "percent": "", "a": "", "an": "", "the": ""}
_LIGATURE = re.compile("ff[il]?|f[il]|^th")
_LETTER_NAMES = re.compile("|".join(GREEK.values()))


def title_key(title: str) -> str:
    """The name under which a search for this title is stored."""
    return " ".join(key_words(_bare(title)))


def title_words(title: str | None) -> str:
    """The title as the plain words that are compared."""
    return " ".join(words(_bare(title or "")))


def search_words(title: str | None) -> str:
    """The title for a service to search for, in lower case because AND, OR and NOT are operators too.

    Words stay as they are written: the services keep "Pandora's" and "Qwen2.5" whole, and tell ö from o.
    """
    text = html.unescape(re.sub(r"&#[0-9]{9,}|[®™\ud800-\udfff]", "", _bare(title or "")))
    text = re.sub("[ﬀ-ﬆ]", lambda ligature: ligature[0].casefold(), unicodedata.normalize("NFC", text))
    found = (word.strip(".'‘’`") for word in _SEARCH_WORD.findall(text.replace("İ", "i").lower()))
    query = " ".join(word for word in found if any(map(str.isalnum, word)))
    return query if len(query) <= _LONGEST_QUERY else query[:_LONGEST_QUERY].rsplit(" ", 1)[0]


def _bare(title: str) -> str:
    return re.sub(RETRACTED_PREFIX, "", re.sub(r"</?[a-z]{1,6}>", "", title[:1000]))


def likeness(cited: Cited, work: Work) -> Likeness:
    found = _best_likeness(cited, work)
    return "close" if found == "same" and of_subtitle(cited, work) == "different" else found


def of_subtitle(cited: Cited, work: Work) -> Likeness | None:
    """Where only the main title is the record's: "different" if that has another subtitle, else "unknown"."""
    title = (cited.title or "")[:1000]

    def has(one: str, registered: str) -> bool:
        return _has_same_words(one, registered, cited.is_from_pdf)

    mains = _main_titles(title)
    if not mains or title in work.titles or any(has(title, one) for one in work.titles):
        return None
    if not (
        main := next((one for one in reversed(mains) if any(has(one, its) for its in work.titles)), None)
    ):
        return None
    longer = tuple(one for one in work.titles if any(has(main, its) for its in _main_titles(one)))
    if not longer:
        return "unknown"
    return None if _best_likeness(cited, work._replace(titles=longer)) == "same" else "different"


def _main_titles(title: str) -> list[str]:
    return [title[: found.start()] for found in _SUBTITLE_BREAK.finditer(title)][:10]


def _best_likeness(cited: Cited, work: Work) -> Likeness:
    if cited.title in work.titles or _is_in_context(cited, work):
        return "same"
    found = (
        {_likeness(cited.title, title, cited.is_from_pdf) for title in work.titles} if cited.title else set()
    )
    order: tuple[Likeness, ...] = ("same", "close", "unknown", "different")
    return next((one for one in order if one in found), "unknown")


def nearness(cited: Cited, work: Work) -> float:
    """How alike the letters of the whole titles are, from 0 to 100."""
    key = title_words(cited.title)
    return max((ratio(key, title_words(title)) for title in work.titles if key), default=0)


def is_translated(cited: Cited, work: Work) -> bool:
    """Whether either title is marked as a translation, by brackets or by a note on the language."""
    return work.translated or re.search(_TRANSLATED, f"{cited.title} {cited.context}") is not None


def _is_in_context(cited: Cited, work: Work) -> bool:
    """Whether the running text has the record's title, other than as part of a longer cited one."""
    running = "".join(words(cited.context))
    read = "" if cited.is_from_pdf else "".join(words(cited.title or ""))
    whole = ("".join(words(title)) for title in work.titles if running and len(words(title)) >= 3)
    return any(title in running and title not in read for title in whole)


def _likeness(cited: str, registered: str, is_from_pdf: bool) -> Likeness:
    ours, theirs = title_words(cited), title_words(registered)
    if not (ours and theirs):
        return "unknown"
    if ours == theirs:
        return "same"
    pairs = [(cited, part) for part in _parts(registered)] + [(part, registered) for part in _parts(cited)]
    if any(_has_same_words(one, other, is_from_pdf) for one, other in [(cited, registered), *pairs]):
        return "same"
    if is_latin(ours) != is_latin(theirs):
        return "unknown"
    stems = [{word[:6] for word in key.split() if word not in FILLERS} for key in (ours, theirs)]
    share = len(stems[0] & stems[1]) / max(1, min(map(len, stems)))
    return "close" if ratio(ours, theirs) >= _CLOSE_RATIO or share >= _CLOSE_SHARE_OF_WORDS else "different"


def _parts(title: str) -> list[str]:
    """The title less a subtitle or a remark, or less a label such as `Brief report:`."""
    breaks = list(_BREAK.finditer(title[:1000]))[:10]
    heads = [title[: found.start()] for found in breaks]
    tails = [title[found.end() :] for found in breaks[:1] if len(words(title[: found.start()])) <= 4]
    return [*heads, *(tail for tail in tails if len(words(tail)) >= 4)]


def _has_same_words(cited: str, registered: str, is_from_pdf: bool) -> bool:
    ours, theirs = _spoken(cited), _spoken(registered)
    if not (ours and theirs) or abs(len(ours) - len(theirs)) > len(ours):
        return False
    has_formula = "$" in registered or "\\" in registered
    steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    changes = [(ours[a:b], theirs[c:d]) for kind, a, b, c, d in steps if kind != "equal"]
    return all(
        _is_respelled(*change)
        or (has_formula and _is_notation(*change))
        or (is_from_pdf and len(changes) <= 2 and _is_garbled(*change))
        for change in changes
    ) or "".join(words(cited)) == "".join(words(registered))


def _spoken(title: str) -> list[str]:
    """The words, with TeX, numbers and synonyms in one form, and without articles."""
    plain = title_words(_TEX_COMMAND.sub(lambda command: f" {command[1] or ''} ", title[:1000]))
    return [said for word in plain.split() if (said := _SAME_WORDS.get(word, word))]


def _is_respelled(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether they differ only in spelling, in spaces, or by a Greek letter that an old record lost."""
    one, other = ("".join(map(in_american_spelling, side)) for side in (ours, theirs))
    if one == other or _LETTER_NAMES.sub("", one) == other:
        return True
    return len(ours) == len(theirs) and all(map(is_respelling, ours, theirs))


def _is_notation(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    return all(len(word) <= 3 and word not in ("no", "not", "non") for word in (*ours, *theirs))


def _is_garbled(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether a PDF could cause the change: by a lost ligature or symbol, or a stray page number."""
    one, other = "".join(ours), "".join(theirs)
    if _is_notation(ours, theirs) or (one.isdigit() and not other) or one == _LIGATURE.sub("", other):
        return True
    # The starts must agree, since no PDF turns "supervised" into "unsupervised".
    return one[:2] == other[:2] and ratio(one, other) >= _GARBLED_RATIO
