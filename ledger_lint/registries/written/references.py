"""Authors, title, year and venue from a reference written out in one of the common styles.

A sentence taken for a title would accuse a real paper, so whatever is not plainly a reference gives None.
"""

import re

from ledger_lint.genres import genre_of
from ledger_lint.registries.model import Cited
from ledger_lint.registries.written.names import CAPITAL, INITIALS, WORD, Byline, byline_of, starts_with_names
from ledger_lint.registries.written.national import national_reference
from ledger_lint.registries.written.outlets import Outlet, ends_in_whole_word, is_book, outlet_in
from ledger_lint.registries.written.title_ends import Title, quoted_title, title_to_a_comma, title_to_a_stop
from ledger_lint.text.words import MONTHS, YEAR, any_of

NOTICE_IN_BRACKETS = r"\[(?:published\ (?:correction|erratum)|retracted\ in|retraction\ of)[^\]]{0,300}"
_YEAR = rf"(?:(?<![\w./–-])|(?<=[a-z]\.))({YEAR})[a-z]?(?![\w/–-]|\.[0-9])"
"""One that is no part of a range of pages, a link or a decimal number."""
_AFTER_NAMES = re.compile(
    rf"""(?x)
    (?: [.,]?\ \(? {_YEAR} (?: ,\ \w+\.?(?:\ [0-9]+)? | ,(?=\)) )? \)? )?       # (2017, May 3)
    (?P<stop>[.:,]?) (?P<dash>\ [–—-])? [ ]
    """
)
"""The lead: what stands between the authors and the title. Its first group is the year."""
_JOURNAL = re.compile(
    rf"""(?ix) \ ?
    (?! (?:doi|see|vol|no|pp)\b | pmid | http | available | retrieved | epub
      | {any_of(month[:3] for month in MONTHS)}\w*\.?\ [0-9]        # Nov. 2017
    ) [^\W\d_]"""
)
"""The start of what could be a journal's name."""
_LINK_TEXT = re.compile(r"\[([^\[\]]{8,400})\]\($")  # [Title](
_LINK_LABEL = r"(?i)(?<![\w)])[(\[](?:(?:arxiv|doi|link|paper|pdf|pubmed)[^\[\]]{0,60}\]\()?$"  # [PDF](
_STARTS = re.compile(r"(?m)^|[(\[]|[.:;] |[Ss]ee ")
"""What a reference may follow within a paragraph."""
_AMID_NAMES = re.compile(r"(?:\b[A-Z]{1,3}[.:]|[,;&]|\band|\b[A-Z]\w*)\s*\Z")
"""The end of text that may be the first part of a list of authors."""
_MARKUP = r"\\newblock|\\(?:emph|textit|textbf|em|it)\b|</?(?:i|b|em|strong)>|[*{}]|(?<!\w)_|_(?!\w)"
_TITLE_FIRST = re.compile(
    r"""(?x)
    \s* (?P<marks>[*_"“]{1,4}) (?P<title>[^*"“”\n]{8,300}?) [.,]?[*_"”]{1,4}[.,]?   # **Title**
    \s{1,9} (?:by\ |[–—-]\ )?
    """
)
_SENTENCE_OPENERS = "This These That It They He She We Our His Her Their See Here Also".split()
_REPORTING_WORDS = """
    Show Shows Showed Found Introduces Introduced Proposes Proposed Present Presents Describe Describes
    Available Retrieved
""".split()
_OPENS_LIKE_PROSE = re.compile(
    rf"""(?x)
      [a-z]+\b(?![-:])                                              # showed that, but not "de-noising"
    | {any_of(_SENTENCE_OPENERS)}\ [a-z]                            # This shows
    | (?:{any_of(_REPORTING_WORDS)}|In:)[ ]                         # Found that
    """
)
_VENUE_WORDS = """
    and the for from with vol doi url available retrieved accessed preprint journal medicine pages edn eds
    und der des del les online cited suppl research review reviews science sciences international
    conference proceedings systems information processing neural ahead print https http org editors volume
""".split()
_ENDS_IN_COMMAS = rf", (?:{_YEAR}\.?|doi:?|arXiv)$|,$|, Preprint [0-9]{{4}}$"
_GARBLED = re.compile(r"\ufffd|https?:|www\.|^\W?e ")
"""A font may lack a mapping for the ligature in "The"."""
_MORE_THAN_A_TITLE = re.compile(
    rf"""(?x)
      [0-9][,;:(]\ ?[0-9]+[\W0-9]{{0,20}}$                          # Oikos 12(3), 45-67
    | [0-9]{{4}};                                                   # 2017;12
    | ,\ (?:pp\b|vol\b|in:|[0-9]{{1,3}}$)                           # Marshes, pp. 3-9
    | \bet\ al\b
    | \([12][0-9]{{3}}[a-z]?\)\.?\ [A-Z]                            # (2017). Grazing
    | ;\ .{{0,60}}:[ ]                                              # Marshes; Springer: Berlin
    | \bEds?\.?[;)]                                                 # (Eds.)
    | ,\ {INITIALS}\ {WORD}$                                        # Marshes, P. Berg
    """
)
_FIELD = re.compile(r"(?im)^[ \t•+-]*(title|authors?|journal|venue|year): *(\S.*)")
_SAME_AUTHORS = re.compile(r"\s*(?:[—–_-]{3,12}|[—⸺⸻]{1,2}(?=[.,:]| \(?[0-9]{4}))(?=[.,: ])")
"""A dash in place of the authors of the entry above."""
_LONGEST_VENUE = 300
_MOST_STOPS = 30
"""In a reference that starts within a paragraph. Trying every start would take minutes on odd text."""


def reference_around(before: str, after: str, is_arxiv: bool = False, is_entry: bool = False) -> Cited | None:
    """The reference that an identifier belongs to, given the text before it and the rest of its line.

    `is_entry` says that `before` is known to start an entry of a reference list.
    """
    if link := _LINK_TEXT.search(before):
        lead, rest = before[: link.start()], after.removeprefix(")")
        linked = _reference_ending(lead + link[1] + rest) or _title_first(f"{lead}*{link[1]}*{rest}")
        if linked and linked.title and linked.title in link[1]:
            return linked
    before = re.sub(_LINK_LABEL, "", before)
    year_after = re.match(rf"(?: ?\[[\w.-]+\])?[,.]? \(?(?:\w{{3,9}}\.? )?{_YEAR}\)?\.?$", after)
    year = f" {year_after[1]}" if year_after else ""
    texts = [before, f"{before} Preprint{year}"] if year else [before]
    if is_arxiv:
        texts.insert(0, f"{re.sub(r'(?i)(?:url|doi|available at|link):? ?$', '', before)} arXiv{year}")
    for text in texts:
        if found := reference_at_start(text, is_entry=True) if is_entry else _reference_ending(text):
            is_out = genre_of("preprint", "", after[:80]) != "other"
            return found if is_out else found._replace(genre="other")
    return None


def _reference_ending(text: str) -> Cited | None:
    """The reference with which `text` ends."""
    starts = [found.end() for found in _STARTS.finditer(text)]
    for start in dict.fromkeys([*starts[:2], *starts[-_MOST_STOPS:]]):
        lead = text[:start]
        if found := reference_at_start(text[start:], is_midway=re.search(r"\w", lead) is not None):
            is_amid_names = _AMID_NAMES.search(lead[-40:]) and not lead.lower().endswith("see ")
            return found._replace(authors=(), has_all_authors=False) if is_amid_names else found
    return None


def reference_at_start(text: str, is_entry: bool = False, is_midway: bool = False) -> Cited | None:
    """The reference with which `text` starts, if any.

    An entry of a reference list need not prove that it is no sentence. `is_midway` says that other words of
    its paragraph come before `text`.
    """
    if not is_midway and (dash := _SAME_AUTHORS.match(text)):
        return _after_a_dash(text[dash.end() :])
    plain = _plain(text)
    found = _in_national_style(plain, is_entry) or _authors_first(plain, is_entry, is_midway)
    return found or (None if is_midway else _title_first(text))


def _after_a_dash(rest: str) -> Cited | None:
    """It is read as if a name stood there. The dash may mean only some of those above, so none is given."""
    readings = (_authors_first(_plain(name + rest), True, False) for name in ("N. Nemo", "Nemo, Nia"))
    found = next(filter(None, readings), None)
    return found and found._replace(authors=(), has_all_authors=False, context=_plain(rest))


def _in_national_style(text: str, is_entry: bool) -> Cited | None:
    if not (found := national_reference(text)):
        return None
    names, title, year = found
    year = year or _year_in(title.rest)
    has_numbers = re.search(r"[0-9]\W+(?:\w{1,3}\W+)?[0-9]", title.rest) and len(title.rest) <= _LONGEST_VENUE
    is_reference = year and (is_entry or title.outlet or has_numbers) and not _holds_another(title.rest)
    is_title = not (_GARBLED.search(title.text) or starts_with_names(title.text))
    return _cited(title, names, year, text) if is_reference and is_title else None


def reference_in_fields(text: str) -> Cited | None:
    """The reference in lines that start with `Title:`, `Authors:`, `Journal:` and `Year:`."""
    found = _FIELD.findall(re.sub(_MARKUP, "", text))
    fields = {label.lower().rstrip("s"): value.strip() for label, value in found}
    byline = byline_of(f"{fields.get('author', '')}.")
    if not (byline and (title := fields.get("title", "").strip('"“”.'))) or len(fields) < len(found):
        return None
    place = fields.get("journal") or fields.get("venue") or ""
    written = _year_in(f"{fields.get('year', '')} {place}")
    venue = re.split(r"[,(]| [0-9]", place)[0].strip(" .")
    genre = genre_of("article", venue, place) if "journal" in fields else "other"
    year = int(written) if written else None
    return Cited((), title, byline.names, year, _plain(text), venue=venue or None, genre=genre)


def opens_like_an_entry(text: str) -> bool:
    """Whether it has the start of a reference, even if the rest cannot be made out."""
    if _SAME_AUTHORS.match(text):
        return re.search(_YEAR, text[:600]) is not None
    text = _plain(text[:600])
    byline = byline_of(text)
    lead = _AFTER_NAMES.match(text, byline.end) if byline else None
    has_title = lead and re.match(rf"[\"“‘]?{CAPITAL}", text[lead.end() :])
    if not (byline and lead and has_title and re.search(_YEAR, text)):
        return False
    return byline.is_plain or (byline.is_named and bool(lead[1]) and lead["stop"] == ".")


def _plain(text: str) -> str:
    text = re.sub(rf" ?{NOTICE_IN_BRACKETS}\]", "", text)
    text = " ".join(re.sub(_MARKUP, "", text).replace("~", " ").split())
    return re.sub(r"(?<=\w) (?=[,.] )", "", text)


def _authors_first(text: str, is_entry: bool, is_midway: bool) -> Cited | None:
    byline = byline_of(text)
    lead = _AFTER_NAMES.match(text, byline.end) if byline else None
    if not (byline and lead and (title := _title(text, lead)) and _is_a_title(title)):
        return None
    if _holds_another(title.rest) or (lead[0] == ": " and not byline.may_end_in_a_colon):
        return None
    year = lead[1] or _year_in(title.rest)
    is_placed = is_entry or (title.outlet is not None and (title.is_quoted or not is_midway))
    is_person = byline.is_one_full_name and is_placed
    if not (_is_listed(title, year) if is_entry else _is_no_prose(byline, lead, title, year, is_person)):
        return None
    names = byline.names if byline.is_named or is_person or title.is_quoted else ()
    return _cited(title, names, year, text)._replace(has_all_authors=bool(names) and byline.is_all)


def _year_in(text: str) -> str | None:
    """The first year. One before 1800 gives way to a later one, since it may be a volume or a page."""
    years = re.findall(_YEAR, text)
    return next((year for year in years if int(year) >= 1800), years[0] if years else None)


def _cited(title: Title, names: tuple[str, ...], year: str | None, text: str) -> Cited:
    genre = genre_of("book", "", title.rest) if is_book(title.rest) else "other"
    venue, genre = title.outlet or Outlet(None, genre)
    return Cited((), title.text, names, int(year) if year else None, text, venue=venue, genre=genre)


def _title(text: str, lead: re.Match[str]) -> Title | None:
    """The title after the lead, which quotation marks, a comma or a full stop ends."""
    rest, stop = text[lead.end() :], lead["stop"]
    if quoted := quoted_title(rest):
        return quoted
    is_after_initial = text[lead.start() - 1] == "."
    has_commas = (stop == "," and not lead[1] and re.match(INITIALS, text) is not None) or (
        stop == ":" and is_after_initial and re.search(_ENDS_IN_COMMAS, text) is not None
    )
    has_stop = stop in (".", ":") or (not stop and (lead[1] or is_after_initial))
    stopped = title_to_a_stop(rest) if has_stop else None
    between = title_to_a_comma(rest, has_commas)
    if between and not (stopped and stopped.outlet and len(stopped.text) <= len(between.text)):
        return between
    return None if has_commas and stopped and ", " in stopped.text[-60:] else stopped


def _is_a_title(title: Title) -> bool:
    """Whether it is a title, and not prose or the journal that a style without titles puts in its place."""
    text, words = title.text, len(title.text.split())
    if len(text) < 8 or _GARBLED.search(text):
        return False
    if title.is_quoted:
        return True
    if _MORE_THAN_A_TITLE.search(text) or _OPENS_LIKE_PROSE.match(text) or starts_with_names(text):
        return False
    if re.search(r" [a-z]{4,}", text):
        return words >= 3 or _JOURNAL.match(title.rest) is not None
    is_whole = ends_in_whole_word(text)
    if words >= 5 or not title.outlet:
        return words >= 5 or (words >= 2 and (is_book(title.rest) or (words >= 3 and is_whole)))
    is_sure = title.outlet.genre != "article" or is_whole
    return words >= 2 and is_sure and not re.match(r" (?:Sect|Ser|Part|[A-Z]\b[^.])", title.rest)


def _holds_another(rest: str) -> bool:
    """Whether a second reference follows, to which an identifier at the end would belong."""
    for start in re.finditer(r"(?:[0-9)]\.?|[a-z]\.) (?=[^\W\d_a-z])", rest[:1000]):
        more = rest[start.end() :]
        byline = byline_of(more)
        lead = _AFTER_NAMES.match(more, byline.end) if byline and byline.is_named else None
        title = _title(more, lead) if lead and re.search(_YEAR, more) else None
        if lead and title and len(title.text.split()) > 2 and (title.outlet or lead[1]):
            return True
    return False


def _is_listed(title: Title, year: str | None) -> bool:
    """Whether an entry of a list has a title here. With no outlet after it, it must read like one."""
    if title.outlet or title.is_quoted:
        return True
    has_numbers_next = re.match(r" ?\(?[0-9]+\)?[,;:( ] ?\(?[0-9]", title.rest)
    has_words = len(re.findall(r" [a-z]{4,}", title.text)) >= 2 or _JOURNAL.match(title.rest)
    return bool(year and has_words and not has_numbers_next)


def _is_no_prose(
    byline: Byline, lead: re.Match[str], title: Title, year: str | None, is_person: bool
) -> bool:
    """Whether running text that could be split into names and a title is really a reference."""
    if title.is_quoted and _is_year_between_stops(lead):
        return len(title.rest) <= _LONGEST_VENUE and not re.search(rf"{_YEAR}\)?\. [\"“A-Z]", title.rest)
    is_named = byline.is_named or is_person
    if _may_be_a_remark(byline, lead, title) or not _has_only_a_venue_after(title, byline, is_named):
        return False
    has_sure_start = is_named or bool(lead[1])
    if lead["stop"] in (".", "") and title.outlet and title.rest.lower().lstrip().startswith("arxiv"):
        # One word alone may be a heading, and the sentence after it a remark.
        return has_sure_start or _is_in_title_case(title.text)
    has_sure_end = lead["stop"] == "." and re.search(rf"\. {_YEAR}", title.rest) is not None
    is_dated_or_signed = bool(year) or byline.is_plain
    return (
        is_dated_or_signed and _reads_as_published(byline, lead, title) and (has_sure_start or has_sure_end)
    )


def _is_year_between_stops(lead: re.Match[str]) -> bool:
    """Whether the text runs: Author. 2017. "Title." Nothing but a reference does."""
    return bool(lead[1]) and lead[0].startswith((". ", " 1", " 2")) and lead["stop"] == "."


def _may_be_a_remark(byline: Byline, lead: re.Match[str], title: Title) -> bool:
    """Whether it follows a dash or a colon, and neither capitals nor quotation marks show it as a title."""
    is_introduced = bool(lead["dash"]) or (lead["stop"] == ":" and not byline.has_initials)
    is_quoted_from = title.is_quoted and bool(title.outlet or _JOURNAL.match(title.rest))
    return is_introduced and not (is_quoted_from or _is_in_title_case(title.text))


def _reads_as_published(byline: Byline, lead: re.Match[str], title: Title) -> bool:
    """Whether a venue follows the title, or else initials precede it and it is worded like a title."""
    if _JOURNAL.match(title.rest) or (title.outlet and title.outlet.venue):
        return True
    lower_case_words = len(re.findall(r" [a-z]{4,}", title.text))
    return byline.has_initials and (lower_case_words >= 2 or (title.is_quoted and not lead[1]))


def _has_only_a_venue_after(title: Title, byline: Byline, is_named: bool) -> bool:
    known = (title.outlet.venue or "").split() if title.outlet and is_named else []
    others = (word for word in title.rest.split() if word.strip(",.") not in known)
    return _is_venue(" ".join(others), byline.is_plain)


def _is_in_title_case(text: str) -> bool:
    long_words = re.findall(r"(?<![\w-])[^\W\d_]{5,}", text)
    return len(text.split()) >= 4 and len(long_words) >= 1 and all(word[0].isupper() for word in long_words)


def _is_venue(text: str, is_lenient: bool) -> bool:
    """Whether what follows the title is journal, volume and pages, not more sentences."""
    words = re.findall(r"(?<![\w./-])[a-z]{3,}(?![\w/-])", text)
    prose = [word for word in words if word not in _VENUE_WORDS]
    if is_lenient:
        return len(text) <= _LONGEST_VENUE and len(prose) <= 3
    is_author_and_year = re.match(rf" ?\(?{WORD}(?: et al\.,?)? {_YEAR}[,)]", text)
    return len(text) <= _LONGEST_VENUE and not prose and not is_author_and_year


def _title_first(text: str) -> Cited | None:
    """The reference in a chatbot's layout: **Title** by Okafor et al. (2017).

    Authors in brackets are an in-text citation, so they do not match.
    """
    if not (opening := _TITLE_FIRST.match(text)):
        return None
    more = _plain(text[opening.end() :])
    byline = byline_of(more)
    if not (byline and (byline.is_named or byline.is_one_full_name) and re.search(_YEAR, more)):
        return None
    lead = _AFTER_NAMES.match(f"{more} ", byline.end)
    rest = more[lead.end() :].lstrip("(") if lead else more[byline.end :].lstrip(" .(")
    outlet = outlet_in(
        re.sub(r"\)(?=\.?(?: arXiv)?$)", "", rest) if rest.count(")") > rest.count("(") else rest
    )
    title = Title(opening["title"].strip(), rest, outlet, is_quoted=opening["marks"].strip("*_") != "")
    is_label = re.search(r"(?i)\bpapers?\b|:$|\)$", title.text)
    has_outlet = outlet or (" by " in opening[0] and _JOURNAL.match(rest))
    is_title = _is_in_title_case(title.text) or (
        title.is_quoted and has_outlet and len(title.text.split()) > 2
    )
    if is_label or not is_title or not _is_venue(rest, is_lenient=False):
        return None
    cited = _cited(title, byline.names, _year_in(more), _plain(text))
    return cited._replace(has_all_authors=byline.is_all)
