"""Where a reference says that the work appeared, read from what follows its title."""

import re
from typing import NamedTuple

from ledger_lint.genres import Genre, genre_of, is_meeting
from ledger_lint.registries import special_cases, venue_names
from ledger_lint.registries.written.names import CAPITAL
from ledger_lint.text.words import MONTHS, YEAR, any_of

_MONTH = rf"""{any_of([*MONTHS, *(month[:3] for month in MONTHS), "Febr", "Sept"])}\b\.?"""
_VOLUME_LABEL = r"(?:[Vv]ol(?:ume)?|v)\.?\ ?"
_NAME_AND_NUMBERS = re.compile(
    rf"""(?x)
    (?P<name>
        (?:[0-9]\ )? [^\W\d_]                                       # 3 Biotech
        (?: [^\d;\["“”] | (?<=[A-Z])[0-9]{{1,4}}(?=[A-Z]) ){{1,160}}?   # F1000Research
    )
    (?:\ \[Internet\])? [ ,.;:]{{0,3}}
    (?P<numbers>
        (?: \(?{_MONTH}\ ?                                          # Nov 2017
          | \(                                                      # (2017)
          | (?<=\ ){_VOLUME_LABEL}                                  # vol. 12
          | (?<=\ )[A-Ze](?=[0-9]{{2}})                             # e1234
        )? [0-9].*
    )?"""
)
_DATE = rf"""(?x:
    \(? (?:{_MONTH}\ )? {YEAR}[a-z]? \)?                            # (Nov 2017)
    (?: ,?\ {_MONTH} (?:[ -]{{1,3}}(?:{_MONTH}|[0-9]{{1,2}}))? )?   # 2017 Nov 3 or 2017 Nov-Dec
    (?: \ \[cited[^\]]{{0,20}}\] )?                                 # 2017 [cited 2020 May 1]
)"""
_AFTER_A_VOLUME = rf"""(?x:
      \ ?\([^()]{{1,20}}\)                                          # 12(3)
    | ,?\ [Nn]o\.\ ?[0-9]                                           # 12, no. 3
    | \ Suppl                                                       # 12 Suppl 1
    | \ ?[:,]\ ? (?:pp?\.\ ?|Article\ )? [A-Za-z]{{0,5}}[0-9]       # 12:e45 or 12, pp. 45
    | ,\ \({YEAR}\)                                                 # 12, (2017)
)"""
_VOLUME = re.compile(
    rf"""(?x) (?:{_DATE}[;,:.]?\ ?)?
    (?: {_VOLUME_LABEL}[0-9]                                        # vol. 12
      | [A-Z]?[0-9]{{1,4}}[A-Z]? (?:[.–-][0-9]{{1,3}})? {_AFTER_A_VOLUME}   # 12A(3) or 12-13:45
    )"""
)
_ONLY_VOLUME = re.compile(rf"(?:{YEAR}[;,] ?[0-9]{{1,4}}|(?!{YEAR})[0-9]{{1,4}})\.?(?: |$)")  # 2017;12 or 12
_SMALL_WORDS = "of the and for in on de des du der und et la y e da do di del für fur zur".split()
_SERIAL = re.compile(
    r"""(?x)
      \b(?i: journal | j | transactions | trans | annals | letters )\b
    | \b(?i: proceedings\ of\ the\ (?:national|royal) )\b
    | \b[A-Z][a-z]{2,}\.\ [A-Z][a-z]{2,}(?:\.|$)                    # Wetl. Ecol.
    """
)
"""What marks a journal's name even with no volume: a word, or two abbreviations in a row."""
_JOURNAL_NAMES = [*venue_names.SHORT_JOURNAL_NAMES, *" ".join(venue_names.JOURNALS).split()]
_WELL_KNOWN_JOURNAL = re.compile(
    rf"""(?x) (?:The\ )?
    (?: {any_of(venue_names.JOURNAL_FAMILIES)} (?:\ in)? (?:\ [A-Z]\w+){{0,3}}  # Frontiers in Plant Science
      | {any_of(map(re.escape, _JOURNAL_NAMES))}
    )"""
)
_ACRONYMS = set(" ".join(venue_names.CONFERENCES).split()).difference(special_cases.AMBIGUOUS_ACRONYMS)
_WELL_KNOWN_MEETING = re.compile(rf"\b(?:{any_of(_ACRONYMS)}|(?i:NeurIPS)|SIG[A-Z]{{2,5}})\b")
_MEETING_NAMES = tuple(
    name.lower() for names in venue_names.CONFERENCES.values() for name in names.split(" | ")
)
_ACRONYM_AND_YEAR = re.compile(rf"[A-Z][A-Za-z]{{0,5}}[A-Z][A-Za-z]{{0,3}}[,.]? \(?{YEAR}")  # ITCS, 2020
_PROCEEDINGS = re.compile(r"(?i)\bproc(?:eedings|\.)|findings of the")
_WHOLE_WORD = re.compile(
    rf"""(?x) \b (?!{any_of(special_cases.ABBREVIATIONS_LIKE_WORDS)}\.)
    (?: \w{{2,}} (?:e|a|y|ion|ing|ew|[ei]s|[cdlmnrt]s) (?<![A-Z]..s)    # Nature, Letters, but not Sens
      | \w{{3,}} (?:ial|ment)                                       # Environment
      | [A-Z]{{2,}}                                                 # BMJ
      | [A-Z]\w* (?:[A-Z]{{2}}|[0-9])                               # NeurIPS, Sirt1
    ) \.(?=\ )"""
)
"""A word that is no abbreviation, so that the full stop after it ends something."""
_NO_JOURNAL_WORDS = """
    press verlag springer wiley elsevier routledge ed edn eds edition editor editors edited version package
    report manual patent standard rfc chapter page pages p pp no vol volume retrieved available accessed
    online abstract poster presented paper lncs ministry department
""".split()
_NO_JOURNAL = re.compile(
    rf"(?i)\b(?:{any_of(_NO_JOURNAL_WORDS)}|publish\w*|univ\w*|rep\. no|lecture notes|ph\.? ?d)\b"
)
_IN = re.compile(r"[Ii]n:? (?=\S)")
_EDITORS = re.compile(r".{0,400}?(?:\((?:[Ee]ds?\.?|[Ee]ditors?)\)|, (?:editors?\b|[Ee]ds?\.))[,.:]? ")
_END_OF_MEETING = re.compile(
    rf"""(?x)
      \ ?[(\[;]                                                     # Marsh Conference (MC)
    | [,.:]\ (?:
          pages?\b | pp?\. | [Vv]ol\b | [Vv]olume | LNCS | [0-9]    # Marsh Conference, pages 1-9
        | [Ee]ds?\b | edited                                        # Marsh Conference, edited by
        | {_MONTH}\ [0-9]                                           # Marsh Conference, May 3
        | IEEE[,.] | ACM[,.]                                        # Marsh Conference. IEEE, 2017
        | {any_of(map(re.escape, special_cases.PUBLISHERS_OF_PROCEEDINGS))}
      )
    | ,\ {CAPITAL}\.[ ]                                             # Marsh Conference, P. Berg
    | \ [0-9]+[–-]+[0-9] | \ vol\.[ ]                               # Marsh Conference 1-9
    | \.?$
    """
)
_BOOK_WORDS = "Press Verlag Springer Wiley Elsevier Routledge McGraw Prentice Addison Sage CRC Books Edn edn"
_BOOK = re.compile(
    rf"\b(?:{any_of(_BOOK_WORDS.split())}|Publish\w+|O['’]Reilly|[0-9](?:st|nd|rd|th) ed(?:ition)?)\b"
)
_NO_BOOK = re.compile(r"(?i)\b(?:thesis|dissertation|report|release|version)\b")
_PREPRINT = re.compile(
    r"(?i)(?:in:? |preprint (?:at|on) |available at )?(?:\w{0,8}rxiv|corr\b(?!\. )|preprint|ssrn)"
)


class Outlet(NamedTuple):
    venue: str | None
    genre: Genre


def outlet_in(text: str) -> Outlet | None:
    """The journal, conference, preprint server or book with which `text` plainly starts, if any."""
    text = text.strip(" ,")[:700]
    if _PREPRINT.match(text):
        server = re.search(r"(?i)\b(?:\w{0,8}rxiv|corr|ssrn)\b", text)
        return Outlet(server[0], genre_of("preprint", server[0], text)) if server else Outlet(None, "other")
    if not (opening := _IN.match(text)):
        return _journal(text) or _meeting(text, is_announced=False)
    rest = text[opening.end() :]
    if text.startswith(special_cases.JOURNALS_NAMED_IN):
        return _journal(text) or _part_of(rest)
    # BibLaTeX announces journals too: "In: Oikos 12.3 (2017)".
    is_journal = opening[0].endswith(": ") and re.search(rf"[a-z.] [0-9.]+ \([^()]{{0,12}}{YEAR}\)", text)
    return (_journal(rest) if is_journal else None) or _part_of(rest)


def ends_in_whole_word(text: str) -> bool:
    return _WHOLE_WORD.search(f"{text.rpartition(' ')[2]}. ") is not None


def is_book(text: str) -> bool:
    return _BOOK.search(text) is not None and not _NO_BOOK.search(text)


def _journal(text: str) -> Outlet | None:
    if not (found := _NAME_AND_NUMBERS.fullmatch(text)):
        return None
    name, numbers = found["name"].strip(" ,.:("), found["numbers"] or ""
    is_serial = _SERIAL.search(name) or _WELL_KNOWN_JOURNAL.fullmatch(name)
    has_volume = _VOLUME.match(numbers) or _ONLY_VOLUME.match(numbers)
    has_date = re.match(rf"\(?(?:{_MONTH} )?{YEAR}", numbers)
    if not (_is_a_name(name) and (has_volume or (is_serial and has_date))):
        return None
    if _NO_JOURNAL.search(name) and not (is_serial and not re.search(r"[,:]", name)):
        return None
    if _WELL_KNOWN_MEETING.fullmatch(name):
        return Outlet(name, genre_of("inproceedings", name, text))
    # A book's series has a volume too, but no issue and no pages.
    if not is_serial and is_book(numbers):
        return None
    return Outlet(name, genre_of("article", name, numbers))


def _is_a_name(name: str) -> bool:
    """Whether it could be a journal's name, and is no sentence or piece of a title."""
    words = name.split()
    lower = [word for word in words if word.islower() and word not in _SMALL_WORDS]
    if len(words) > 14 or name.count("(") != name.count(")") or re.search(r"[?!/]\s|\b[a-z]+\. [A-Z]", name):
        return False
    if _WHOLE_WORD.search(name) or re.match(rf"An? {CAPITAL}|{_MONTH}$", name) or words[-1] in _SMALL_WORDS:
        return False
    if "," in name and not re.search(r"\b(?:and|Series|Part|Sect\w*)\b|&", name.partition(",")[2]):
        return False
    if ". " in name:
        has_species = any(f" {initial}. " in name for initial in special_cases.SPECIES_AUTHORS)
        return not (lower or has_species or re.search(r"\. (?:J |Journal )|^Part ", name))
    return not words[0].islower() or len(lower) == 1


def _part_of(text: str) -> Outlet | None:
    """The proceedings or the book that follows an "In"."""
    editors = _EDITORS.match(text)
    named = text[editors.end() :] if editors else text
    found = _meeting(named, is_announced=True) or (editors and _meeting(text, is_announced=True))
    if found:
        return found
    if editors or is_book(text) or re.search(r"\b(?:[Ee]dited by|[Ee]ds?\b|editors?)", text):
        return Outlet(None, "book")
    return Outlet(None, "other") if re.search(r"\b(?:pages|pp\.) ?[0-9]", text) else None


def _meeting(text: str, is_announced: bool) -> Outlet | None:
    """The conference with which `text` starts, if any. `is_announced` says that an "In" came before it."""
    end = _END_OF_MEETING.search(text)
    name = text[: end.start() if end else None]
    if stop := _WHOLE_WORD.search(f"{name} "):
        name = name[: stop.end() - 1]
    first = name.partition(", ")[0]
    is_proceedings = _PROCEEDINGS.search(first) and (
        is_announced or is_meeting(name) or _WELL_KNOWN_MEETING.search(name)
    )
    is_acronym = _WELL_KNOWN_MEETING.search(first) or (is_announced and _ACRONYM_AND_YEAR.match(text))
    if not (is_proceedings or is_acronym or is_meeting(first)):
        return None
    if not (is_announced or is_proceedings or (_is_bare_meeting(first) and not is_book(text))):
        return None
    return _named_meeting(name, text)


def _named_meeting(name: str, text: str) -> Outlet:
    """The conference without its place and year. It has no venue if the end of its name is in doubt."""
    first, *more = name.split(", ")
    # A place follows a comma, but so does the rest of "Conference on Acoustics, Speech and Signals".
    is_list = re.search(r"\band\b|&", ", ".join(more[:2]))
    venue = _without_year(name if is_list else first)
    is_unsure = is_list and (len(more) > 2 or not re.search(r" on \w+$", first))
    is_sure = not (is_unsure or len(venue.split()) > 30 or re.search(r"[\"“”]|^(.+): \1$", venue))
    return Outlet(venue if is_sure else None, genre_of("inproceedings", venue, text))


def _is_bare_meeting(name: str) -> bool:
    """Whether it is a name and no sentence: it is in title case, or well known."""
    words = (word for word in name.split() if word[0].isalpha() and word not in _SMALL_WORDS)
    is_known = name.lower().removeprefix("advances in ").startswith(_MEETING_NAMES)
    return not _NO_JOURNAL.search(name) and (is_known or not any(map(str.islower, words)))


def _without_year(name: str) -> str:
    return " ".join(re.sub(rf"[ -]?\b{YEAR}\b| ?['’][0-9]{{2}}\b", " ", name).split()).strip(" ,.:-")
