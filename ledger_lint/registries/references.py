"""Authors, title and year from a reference written out in one of the common styles.

A sentence taken for a title would accuse a real paper, so whatever is not plainly a reference gives None.
"""

import re
from typing import NamedTuple

from ledger_lint.registries.model import Cited

NOTICE_IN_BRACKETS = r"\[(?:published (?:correction|erratum)|retracted in|retraction of)[^\]]{0,300}"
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
_GROUP_WORDS = (
    "Group|Investigators|Collaborators|Collaboration|Consortium|Committee|Task Force|Organi[sz]ation|Society|"
    "Association|Institutes?|Centers|Centre|Agency|Administration|College|Council|Network|Team"
)
_GROUP = (
    rf"(?=[^.;:]{{0,150}}\b(?:{_GROUP_WORDS})\b)"
    rf"{_CAPITAL}[\w’'-]*(?:,? (?:[A-Z0-9(][\w’'()/-]*|of|for|and|the|on|in|&)){{1,16}}(?=\. | \([0-9]{{4}})"
)
_GROUP_ALONE = re.compile(_GROUP)
_GROUP_AFTER_PEOPLE = re.compile(rf"\.?(?:; |[,;]? (?:for|on behalf of) )(?:the )?{_GROUP}")
_END_OF_NAME = re.compile(rf"[.,;:]| \(| et | (?:and|&) {_CAPITAL}")
_ET_AL = re.compile(r",? et al\b")
_YEAR = r"(?<![\w./–-])((?:1[6-9]|20)[0-9]{2})[a-z]?(?![\w/–-]|\.[0-9])"
_AFTER_NAMES = re.compile(rf"(?:[.,]? \(?{_YEAR}(?:, \w+(?: [0-9]+)?)?\)?)?(?P<stop>[.:,]?) ")
_QUOTED = re.compile(r"[\"“‘'](.{8,400}?)(?:[,.]?[\"”]|[,.][’']|[’'](?=[,.]))(?!\w)[,.]?")
_SENTENCE = re.compile(
    r"(.{8,400}?)(?:(?<!\bvs)(?<!\bsp)(?<!\bspp)(?<!\b[A-Z])(?<!\bSt)\.|(?<=[?!])(?! [^.]{0,200} [a-z]{4}))"
    r"(?= [^a-z]| arXiv| \w+Rxiv| eLife| doi|$)"
)
_JOURNAL = re.compile(
    r"(?i) ?(?!doi\b|pmid|http|see\b|vol\b|no\b|pp\b|available|retrieved|epub"
    r"|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*\.? [0-9])"
    r"[^\W\d_]"
)
_BETWEEN_COMMAS = re.compile(
    rf"([^,]{{0,200}} [a-z]{{4}}.{{0,400}}?),"
    rf"(?=(?: {_CAPITAL}[\w.]*| of| and| the){{1,9}} [0-9]+ (?:\([0-9]+\) )?\({_YEAR}\))"
)
"""Elsevier's numbered style: A. Author, Title, J. Name 7 (2012) 1-9."""
_LINK_TEXT = re.compile(r"\[([^\[\]]{8,400})\]\($")
_STARTS = re.compile(r"(?m)^|[(\[]|[.:;] |[Ss]ee ")
_MARKUP = r"\\newblock|\\(?:emph|textit|textbf|em|it)\b|</?(?:i|b|em|strong)>|[*{}]|(?<!\w)_|_(?!\w)"
_VENUE_WORDS = (
    "and the for from with vol doi url available retrieved accessed preprint journal medicine pages edn eds "
    "und der des del les online cited suppl research review reviews science sciences international "
    "conference proceedings systems information processing neural ahead print https http org"
)
_MOST_AUTHORS, _LONGEST_VENUE = 100, 300


class _Byline(NamedTuple):
    names: tuple[str, ...]
    end: int
    has_initials: bool
    has_et_al: bool
    is_group: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it could only be a list of authors. "Vitamin D" could be something else."""
        return self.has_initials and (self.has_et_al or len(self.names) > 1)


def reference_around(before: str, after: str) -> Cited | None:
    """The reference that an identifier belongs to, given the text before it and the rest of its line."""
    if link := _LINK_TEXT.search(before):
        linked = _reference_ending(before[: link.start()] + link[1] + after.removeprefix(")"))
        if linked and linked.title and linked.title in link[1]:
            return linked
    year_after = re.match(rf"(?: ?\[[\w.-]+\])?,? \(?{_YEAR}\)?\.?$", after)
    return _reference_ending(before) or (
        year_after and _reference_ending(f"{before} Preprint {year_after[1]}")
    )


def _reference_ending(text: str) -> Cited | None:
    """The reference with which `text` ends."""
    starts = (found.end() for found in _STARTS.finditer(text))
    return next(filter(None, (reference_at_start(text[start:]) for start in starts)), None)


def reference_at_start(text: str) -> Cited | None:
    text = re.sub(rf" ?{NOTICE_IN_BRACKETS}\]", "", text)
    text = " ".join(re.sub(_MARKUP, "", text).replace("~", " ").split())
    byline = _byline(text)
    lead = _AFTER_NAMES.match(text, byline.end) if byline.names else None
    if not (lead and (title := _title(text, lead))):
        return None
    venue = text[title.end() :]
    year = lead[1] or next(iter(re.findall(_YEAR, venue)), None)
    if title.re is _QUOTED and lead[1] and lead[0].startswith((". ", " 1", " 2")) and lead["stop"] == ".":
        # Nothing but a reference runs: Author. 2017. "Title."
        return Cited((), title[1], byline.names, int(lead[1]), text) if _is_last(venue) else None
    if not (year or byline.is_plain) or not _is_venue(venue, byline.is_plain):
        return None
    has_journal = _JOURNAL.match(venue) is not None
    lower_case_words = len(re.findall(r" [a-z]{4,}", title[1]))
    # Styles without titles put the journal where the title would be.
    if not (
        has_journal
        or (byline.has_initials and (lower_case_words >= 2 or (title.re is _QUOTED and not lead[1])))
    ):
        return None
    if len(title[1].split()) < 3 and not (has_journal and lower_case_words):
        return None
    is_named = byline.is_group or byline.has_initials or byline.has_et_al or len(byline.names) > 1
    if not (is_named or lead[1] or (lead["stop"] == "." and re.search(rf"\. {_YEAR}", venue))):
        return None
    return Cited((), title[1], byline.names if is_named else (), int(year) if year else None, text)


def _byline(text: str) -> _Byline:
    people = _people(text)
    if people.has_initials and (group := _GROUP_AFTER_PEOPLE.match(text, people.end)):
        return people._replace(end=group.end())
    if not people.has_initials and (group := _GROUP_ALONE.match(text)):
        return _Byline((group[0],), group.end(), False, False, is_group=True)
    return people


def _people(text: str) -> _Byline:
    byline, position = _Byline((), 0, False, False), 0
    for _ in range(_MOST_AUTHORS):
        if not (name := next(filter(None, (form.match(text, position) for form in _NAMES)), None)):
            break
        has_initials = name.re is not _NAMES[-1]
        if byline.has_initials and _GROUP_AFTER_PEOPLE.match(text, byline.end):
            break
        # After people with initials, a word that runs on begins the title.
        if byline.has_initials and not has_initials and not _END_OF_NAME.match(text, name.end()):
            break
        names = (*byline.names, name["family"] if has_initials else name[0])
        byline = _Byline(names, name.end(), byline.has_initials or has_initials, False)
        if et_al := _ET_AL.match(text, name.end()):
            return byline._replace(end=et_al.end(), has_et_al=True)
        if not (between := _BETWEEN_NAMES.match(text, name.end())):
            break
        position = between.end()
    return byline


def _title(text: str, lead: re.Match[str]) -> re.Match[str] | None:
    has_stop = lead["stop"] in (".", ":") or text[lead.start() - 1] == "." or (lead[1] and not lead["stop"])
    title = _QUOTED.match(text, lead.end()) or (_SENTENCE.match(text, lead.end()) if has_stop else None)
    if not title and lead["stop"] == "," and re.match(_INITIALS, text):
        title = _BETWEEN_COMMAS.match(text, lead.end())
    if not title:
        return None
    if title.re is _QUOTED:
        # A quotation in a sentence has no comma or full stop at its end, or has no reference after it.
        return title if re.search(r"[,.?!]\W?$", title[0]) and title.end() < len(text) else None
    is_journal_and_pages = re.search(r"[0-9][,;:(] ?[0-9]+[\W0-9]{0,20}$|[0-9]{4};", title[1])
    opens_like_prose = re.match(r"[a-z]+\b(?!-)", title[1])
    return None if is_journal_and_pages or opens_like_prose else title


def _is_last(venue: str) -> bool:
    """Whether no other reference follows in the same text."""
    return len(venue) <= _LONGEST_VENUE and not re.search(rf"{_YEAR}\)?\. [\"“A-Z]", venue)


def _is_venue(text: str, is_lenient: bool) -> bool:
    """Whether what follows the title is journal, volume and pages, not more sentences."""
    words = re.findall(r"(?<![\w./-])[a-z]{3,}(?![\w/-])", text)
    prose = [word for word in words if word not in _VENUE_WORDS.split()]
    if is_lenient:
        return len(text) <= _LONGEST_VENUE and len(prose) <= 3
    is_author_and_year = re.match(rf" ?\(?{_WORD}(?: et al\.,?)? {_YEAR}[,)]", text)
    return len(text) <= _LONGEST_VENUE and not prose and not is_author_and_year
