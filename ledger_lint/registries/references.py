"""Authors, title and year from a reference written out in one of the common styles.

A sentence taken for a title would accuse a real paper, so whatever is not plainly a reference gives None.
"""

import re

from ledger_lint.registries.model import Cited

_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ſ]"
_WORD = rf"{_CAPITAL}[^\W\d_]*(?:['’-][^\W\d_]+){{0,3}}"
_PARTICLES = r"(?:(?:van|von|de[rnl]?|d[aiu]|dos|la|le|te[rn]|el|al)[ -]){0,2}"
_FAMILY = rf"{_PARTICLES}{_WORD}(?: {_PARTICLES}{_WORD}){{0,2}}"
_INITIALS = rf"{_CAPITAL}\.(?:[ -]?{_CAPITAL}\.){{0,3}}"
_NAME_FORMS = (
    rf"(?P<family>{_FAMILY}),? {_INITIALS}(?:,? Jr\.)?",
    rf"(?P<family>{_FAMILY}) {_CAPITAL}(?:-?{_CAPITAL}){{0,3}}(?: Jr| 2nd| 3rd)?(?=[,.;:]| \(| et | and | &)",
    rf"{_INITIALS} ?(?P<family>{_FAMILY})",
    rf"(?:{_WORD} (?:{_INITIALS} )?)?(?P<family>{_FAMILY})",
)
_NAMES = [re.compile(form) for form in _NAME_FORMS]
_BETWEEN_NAMES = re.compile(r"[,;]? (?:(?:\.\.\.|…) ?(?:& )?|and |& )|[,;] ")
_ET_AL = re.compile(r",? et al\b")
_YEAR = r"(?<![\w./–-])((?:1[6-9]|20)[0-9]{2})[a-z]?(?![\w/–-]|\.[0-9])"
_AFTER_NAMES = re.compile(rf"(?:[.,]? \(?{_YEAR}(?:, \w+(?: [0-9]+)?)?\)?)?(?P<stop>[.:,]?) ")
_QUOTED = re.compile(r"[\"“‘](.{8,400}?)[,.]?[\"”’](?!\w)[,.]?")
_SENTENCE = re.compile(
    r"(.{8,400}?)(?:(?<!\bvs)(?<!\bsp)(?<!\bspp)(?<!\b[A-Z])(?<!\bSt)\.|(?<=[?!]))"
    r"(?= [^a-z]| arXiv| \w+Rxiv| eLife| doi|$)"
)
_STARTS = re.compile(r"(?m)^|[(\[]|[.:;] |[Ss]ee ")
_MARKUP = r"\\newblock|\\(?:emph|textit|textbf|em|it)\b|</?(?:i|b|em|strong)>|[*{}]|(?<!\w)_|_(?!\w)"
_VENUE_WORDS = (
    "and the for from with vol doi url available retrieved accessed preprint journal medicine pages edn eds "
    "und der des del les online cited suppl research review reviews science sciences international "
    "conference proceedings systems information processing neural ahead print https http org"
)
_MOST_AUTHORS, _LONGEST_VENUE = 100, 300


def reference_before(text: str) -> Cited | None:
    """The reference with which `text` ends."""
    if not re.search(_YEAR, text):
        return None
    starts = (found.end() for found in _STARTS.finditer(text))
    return next(filter(None, (reference_at_start(text[start:]) for start in starts)), None)


def reference_at_start(text: str) -> Cited | None:
    text = " ".join(re.sub(_MARKUP, "", text).replace("~", " ").split())
    authors, end, is_sure = _authors(text)
    lead = _AFTER_NAMES.match(text, end) if authors else None
    if not lead:
        return None
    title = _QUOTED.match(text, lead.end())
    if not title:
        has_stop = lead["stop"] in (".", ":") or text[end - 1] == "." or (lead[1] and not lead["stop"])
        title = _SENTENCE.match(text, lead.end()) if has_stop else None
    if not title or not _is_title(title[1]):
        return None
    venue = text[title.end() :]
    years = [lead[1]] if lead[1] else re.findall(_YEAR, venue)
    if not years or not _is_venue(venue, is_sure and len(authors) > 1):
        return None
    has_journal = re.match(r" ?[^\W\d_]{2}", venue) and not re.match(r"(?i) ?(?:doi|pmid|arxiv:)", venue)
    is_in_sentence_case = len(re.findall(r" [a-z]{4,}", title[1])) >= 2
    # Styles without titles put the journal where the title would be.
    if not (is_in_sentence_case or title.re is _QUOTED or re.match(r" ?[^\W\d_]+ ", venue) or has_journal):
        return None
    if not (is_sure or (has_journal and (len(authors) > 1 or lead[1] or re.search(rf"[.,] {_YEAR}", venue)))):
        return None
    is_named = is_sure or len(authors) > 1
    return Cited((), title[1], tuple(authors) if is_named else (), int(years[0]), text)


def _authors(text: str) -> tuple[list[str], int, bool]:
    """The family names that open the text, their end, and whether initials or "et al." vouch for them."""
    names: list[str] = []
    end = position = 0
    is_sure = False
    while len(names) < _MOST_AUTHORS and (
        name := next(filter(None, (f.match(text, position) for f in _NAMES)), None)
    ):
        names.append(name["family"] if name.re is not _NAMES[-1] else name[0])
        end, is_sure = name.end(), is_sure or name.re is not _NAMES[-1]
        if et_al := _ET_AL.match(text, end):
            return names, et_al.end(), True
        if not (between := _BETWEEN_NAMES.match(text, end)):
            break
        position = between.end()
    return names, end, is_sure


def _is_title(text: str) -> bool:
    is_journal_and_pages = re.search(r"[0-9][,;:(] ?[0-9]+\W*[0-9]*\W*$", text) or re.search(
        r"[0-9]{4};", text
    )
    opens_like_prose = re.match(r"[a-z]+\b(?!-)", text)
    return len(text.split()) >= 3 and not is_journal_and_pages and not opens_like_prose


def _is_venue(text: str, is_lenient: bool) -> bool:
    """Whether what follows the title is journal, volume and pages, not more sentences."""
    words = re.findall(r"(?<![\w./-])[a-z]{3,}(?![\w/-])", text)
    prose = [word for word in words if word not in _VENUE_WORDS.split()]
    return len(text) <= _LONGEST_VENUE and len(prose) <= (3 if is_lenient else 0)
