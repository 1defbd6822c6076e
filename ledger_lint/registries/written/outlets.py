"""Where a reference says that the work appeared, read from what follows its title."""

import re
from typing import NamedTuple

from ledger_lint.genres import Genre, genre_of, is_meeting
from ledger_lint.registries.written.names import CAPITAL

_YEAR = r"(?:1[6-9]|20)[0-9]{2}"
_MONTH = (
    r"(?:(?:Jan|Febr?)(?:uary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|(?:Sept?|Oct|Nov|Dec)(?:[eo]m?ber)?)\b\.?"
)
_VOLUME_LABEL = r"(?:[Vv]ol(?:ume)?|v)\.? ?"
_NAME_AND_NUMBERS = re.compile(
    r"(?P<name>(?:[0-9] )?[^\W\d_](?:[^\d;\[\"“”]|(?<=[A-Z])[0-9]{1,4}(?=[A-Z])){1,160}?)"
    r"(?: \[Internet\])?[ ,.;:]{0,3}"
    rf"(?P<numbers>(?:\(?{_MONTH} ?|\(|(?<= ){_VOLUME_LABEL}|(?<= )[A-Ze](?=[0-9]{{2}}))?[0-9].*)?"
)
_DATE = (
    rf"\(?(?:{_MONTH} )?{_YEAR}[a-z]?\)?(?:,? {_MONTH}(?:[ -]{{1,3}}(?:{_MONTH}|[0-9]{{1,2}}))?)?"
    r"(?: \[cited[^\]]{0,20}\])?"
)
_ISSUE_OR_PAGE = r" ?\([^()]{1,20}\)|,? [Nn]o\. ?[0-9]| Suppl| ?[:,] ?(?:pp?\. ?|Article )?[A-Za-z]{0,5}[0-9]"
_VOLUME = re.compile(
    rf"(?:{_DATE}[;,:.]? ?)?(?:{_VOLUME_LABEL}[0-9]"
    rf"|[A-Z]?[0-9]{{1,4}}[A-Z]?(?:[.–-][0-9]{{1,3}})?(?:{_ISSUE_OR_PAGE}|, \({_YEAR}\)))"
)
_ONLY_VOLUME = re.compile(rf"(?:{_YEAR}[;,] ?[0-9]{{1,4}}|(?!{_YEAR})[0-9]{{1,4}})\.?(?: |$)")
_SMALL_WORDS = "of the and for in on de des du der und et la y e da do di del für fur zur"
_SERIAL = re.compile(
    r"\b(?i:journal|j|transactions|trans|annals|letters|proceedings of the (?:national|royal))\b"
    r"|\b[A-Z][a-z]{2,}\. [A-Z][a-z]{2,}(?:\.|$)"
)
"""What marks a journal's name even with no volume: a word, or two abbreviations in a row."""
_WELL_KNOWN = re.compile(
    r"(?:The )?(?:(?:Nature|Lancet|JAMA|PL[Oo]S|Cell|Frontiers|Communications)(?: in)?(?: [A-Z]\w+){0,3}"
    r"|Science|Scientific Reports|BMJ|NEJM|PNAS|eLife|JMLR|TACL)"
)
_MEETINGS = re.compile(
    r"\b(?:(?i:NeurIPS)|NIPS|ICML|ICLR|CVPR|ICCV|ECCV|WACV|BMVC|[EA]?ACL|EMNLP|NAACL|COLING|COLM|AAAI|IJCAI"
    r"|KDD|UAI|AISTATS|COLT|SIG[A-Z]{2,5}|CHI|ICASSP|ICRA|IROS|CoRL|MICCAI|ICSE|[ON]SDI|SOSP|STOC|FOCS|SODA"
    r"|PLDI|POPL)\b"
)
_ACRONYM_AND_YEAR = re.compile(rf"[A-Z][A-Za-z]{{0,5}}[A-Z][A-Za-z]{{0,3}}[,.]? \(?{_YEAR}")
_PROCEEDINGS = re.compile(r"(?i)\bproc(?:eedings|\.)|findings of the")
_WHOLE_WORD = re.compile(
    r"\b(?!Trans|Sens|Cogn|Complement)(?:\w{2,}(?:e|a|y|ion|ing|ew|[ei]s|[cdlmnrt]s)(?<![A-Z]..s)|\w{3,}(?:ial|ment)"
    r"|[A-Z]{2,}|[A-Z]\w*(?:[A-Z]{2}|[0-9]))\.(?= )"
)
"""A word that is no abbreviation, so that the full stop after it ends something."""
_NO_JOURNAL = re.compile(
    r"(?i)\b(?:press|publish\w*|verlag|springer|wiley|elsevier|routledge|univ\w*|edn?|eds|edition|editors?"
    r"|edited|version|package|report|rep\. no|manual|patent|standard|rfc|chapter|pages?|pp?|no|vol|volume"
    r"|retrieved|available|accessed|online|abstract|poster|presented|paper|lecture notes|lncs|ministry"
    r"|department|ph\.? ?d)\b"
)
_IN = re.compile(r"[Ii]n:? (?=\S)")
_EDITORS = re.compile(r".{0,400}?(?:\((?:[Ee]ds?\.?|[Ee]ditors?)\)|, (?:editors?\b|[Ee]ds?\.))[,.:]? ")
_END_OF_MEETING = re.compile(
    rf" ?[(\[;]|[,.:] (?:pages?\b|pp?\.|[Vv]ol\b|[Vv]olume|[Ee]ds?\b|edited|LNCS|{_MONTH} [0-9]|[0-9]"
    rf"|Springer|IEEE[,.]|ACM[,.]|PMLR|AAAI Press|Curran)|, {CAPITAL}\. | [0-9]+[–-]+[0-9]| vol\. |\.?$"
)
_BOOK = re.compile(
    r"\b(?:Press|Publish\w+|Verlag|Springer|Wiley|Elsevier|Routledge|McGraw|Prentice|Addison|Sage|CRC|Books"
    r"|O['’]Reilly|[Ee]dn|[0-9](?:st|nd|rd|th) ed(?:ition)?)\b"
)
_NO_BOOK = re.compile(r"(?i)\b(?:thesis|dissertation|report|release|version)\b")


class Outlet(NamedTuple):
    venue: str | None
    genre: Genre


def outlet_in(text: str) -> Outlet | None:
    """None unless `text` plainly starts with a journal, a conference, a preprint server or a book."""
    text = text.strip(" ,")[:700]
    if re.match(
        r"(?i)(?:in:? |preprint (?:at|on) |available at )?(?:\w{0,8}rxiv|corr\b(?!\. )|preprint|ssrn)", text
    ):
        server = re.search(r"(?i)\b(?:\w{0,8}rxiv|corr|ssrn)\b", text)
        name = server[0] if server else None
        return Outlet(name, genre_of("preprint", name or "", text) if name else "other")
    if opening := _IN.match(text):
        is_journal = opening[0].endswith(": ") and re.search(
            rf"[a-z.] [0-9.]+ \([^()]{{0,12}}{_YEAR}\)", text
        )
        rest = text[opening.end() :]
        return (
            (is_journal and _journal(rest))
            or (_journal(text) if rest[:2] == "Vi" else None)
            or _part_of(rest)
        )
    return _journal(text) or _meeting(text, is_announced=False)


def ends_in_whole_word(text: str) -> bool:
    return _WHOLE_WORD.search(f"{text.rpartition(' ')[2]}. ") is not None


def is_book(text: str) -> bool:
    return _BOOK.search(text) is not None and not _NO_BOOK.search(text)


def _journal(text: str) -> Outlet | None:
    if not (found := _NAME_AND_NUMBERS.fullmatch(text)):
        return None
    name, numbers = found["name"].strip(" ,.:("), found["numbers"] or ""
    is_serial = _SERIAL.search(name) or _WELL_KNOWN.fullmatch(name)
    has_volume = _VOLUME.match(numbers) or _ONLY_VOLUME.match(numbers)
    if not (
        _is_a_name(name) and (has_volume or (is_serial and re.match(rf"\(?(?:{_MONTH} )?{_YEAR}", numbers)))
    ):
        return None
    if _NO_JOURNAL.search(name) and not (is_serial and not re.search(r"[,:]", name)):
        return None
    if _MEETINGS.fullmatch(name):
        return Outlet(name, genre_of("inproceedings", name, text))
    # A book's series has a volume too, but no issue and no pages.
    if not is_serial and is_book(numbers):
        return None
    return Outlet(name, genre_of("article", name, numbers))


def _is_a_name(name: str) -> bool:
    words = name.split()
    lower = [word for word in words if word.islower() and word not in _SMALL_WORDS.split()]
    if len(words) > 14 or name.count("(") != name.count(")") or re.search(r"[?!/]\s|\b[a-z]+\. [A-Z]", name):
        return False
    if (
        _WHOLE_WORD.search(name)
        or re.match(rf"An? {CAPITAL}|{_MONTH}$", name)
        or words[-1] in _SMALL_WORDS.split()
    ):
        return False
    if "," in name and not re.search(r"\b(?:and|Series|Part|Sect\w*)\b|&", name.partition(",")[2]):
        return False
    if ". " in name:
        return not lower and not re.search(r"\. (?:J |Journal )|^Part | L\. ", name)
    return not words[0].islower() or len(lower) == 1


def _part_of(text: str) -> Outlet | None:
    editors = _EDITORS.match(text)
    named = text[editors.end() :] if editors else text
    found = _meeting(named, is_announced=True) or (editors and _meeting(text, is_announced=True))
    if found:
        return found
    if editors or is_book(text) or re.search(r"\b(?:[Ee]dited by|[Ee]ds?\b|editors?)", text):
        return Outlet(None, "book")
    return Outlet(None, "other") if re.search(r"\b(?:pages|pp\.) ?[0-9]", text) else None


def _meeting(text: str, is_announced: bool) -> Outlet | None:
    """`is_announced` by an "In"."""
    end = _END_OF_MEETING.search(text)
    name = text[: end.start() if end else None]
    if stop := _WHOLE_WORD.search(f"{name} "):
        name = name[: stop.end() - 1]
    first, *more = name.split(", ")
    is_proceedings = _PROCEEDINGS.search(first) and (
        is_announced or is_meeting(name) or _MEETINGS.search(name)
    )
    is_acronym = _MEETINGS.search(first) or (is_announced and _ACRONYM_AND_YEAR.match(text))
    if not (is_proceedings or is_acronym or is_meeting(first)):
        return None
    if not (is_announced or is_proceedings or (_is_bare_meeting(first) and not is_book(text))):
        return None
    # A place follows a comma, but so does the rest of "Conference on Acoustics, Speech and Signals".
    is_list = re.search(r"\band\b|&", ", ".join(more[:2]))
    venue = _without_year(name if is_list else first)
    is_unsure = is_list and (len(more) > 2 or not re.search(r" on \w+$", first))
    is_sure = not (is_unsure or len(venue.split()) > 30 or re.search(r"[\"“”]|^(.+): \1$", venue))
    return Outlet(venue if is_sure else None, genre_of("inproceedings", venue, text))


def _is_bare_meeting(name: str) -> bool:
    lower = [
        word
        for word in name.split()
        if word.islower() and word[0].isalpha() and word not in _SMALL_WORDS.split()
    ]
    return not _NO_JOURNAL.search(name) and (not lower or name.startswith("Advances in neural"))


def _without_year(name: str) -> str:
    return " ".join(re.sub(rf"[ -]?\b{_YEAR}\b| ?['’][0-9]{{2}}\b", " ", name).split()).strip(" ,.:-")
