"""The authors with which a reference starts. One list keeps to one way of writing names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

CAPITAL = "[{}]".format("".join(filter(str.isupper, map(chr, [*range(0x250), *range(0x1E00, 0x1F00)]))))
WORD = rf"{CAPITAL}[^\W\d_]{{0,30}}(?:['’‐-][^\W\d_]{{1,30}}){{0,3}}"
_PARTICLE = r"van|von|vom|zur?|de[rnl]?|dell[ae]|d[aiuo]|d[ao]s|l[ae]s?|los|te[rn]|el|al|bin|[ye]"
_PARTICLES = rf"(?:(?:{_PARTICLE})[ -]|[dl]['’]){{0,2}}"
_PARTICLES_AFTER = rf"(?: (?!al\b)(?:{_PARTICLE})(?=[ ,.;:])){{0,2}}"
"""As in "Berg, P. van der"."""
_NAME = rf"{_PARTICLES}(?={CAPITAL}[\w'’]){WORD}(?![\w'’])"
_FAMILY = rf"{_NAME}(?: {_NAME}){{0,2}}"
INITIALS = rf"{CAPITAL}(?:-{CAPITAL})?\.(?:(?: ?-? ?{CAPITAL}|-[a-z])\.){{0,4}}(?:- ?[a-z]{{2,5}}\b)?"
_LETTERS = rf"{CAPITAL}(?:-?{CAPITAL}|-[a-z]){{0,4}}"
_JUNIOR = r"(?:,? (?:[JS]r\b|2nd|3rd|III\b|II\b(?!\.)))?"
_GIVEN = rf"{_NAME}(?: {_NAME}){{0,2}}(?: {INITIALS}| {CAPITAL}\b)?"
_AND = "and|&|y|e|et|und|en|og|och"
_NO_LETTERS = rf"(?!{CAPITAL}{{2,4}}\b)"

_INITIALS_LAST = re.compile(
    rf"(?P<family>{_FAMILY}){_JUNIOR}(?:\.?, ?| ){INITIALS}(?:{CAPITAL}(?=[,;]))?"
    rf"(?:,? [JS]r\.|,? III|{_PARTICLES_AFTER}(?=[,.;:]| \(| &| and ))?"
)
_BARE_INITIALS_LAST = re.compile(
    rf"(?P<family>{_FAMILY}),? {_LETTERS}(?: {CAPITAL})?{_JUNIOR}{_PARTICLES_AFTER}"
    rf"(?=[,.;:]| \(| (?:{_AND}) | [0-9]{{4}})"
)
_INITIALS_FIRST = re.compile(rf"{INITIALS} ?(?P<family>{_FAMILY}){_JUNIOR}")
_IN_FULL = re.compile(
    rf"(?:(?:(?>{INITIALS}) ?|{CAPITAL} |{_NAME} )){{1,4}}{_NO_LETTERS}(?P<family>{_NAME}){_JUNIOR}"
)
_INVERTED = re.compile(rf"(?P<family>{_FAMILY}), (?:{_NO_LETTERS}{_GIVEN}|{INITIALS})")
_FAMILY_ALONE = re.compile(rf"(?P<family>{_NAME})(?![\w'’]| {CAPITAL})")
_STYLES: tuple[tuple[re.Pattern[str], re.Pattern[str]], ...] = (
    (_INITIALS_LAST, _INITIALS_LAST),
    (_BARE_INITIALS_LAST, _BARE_INITIALS_LAST),
    (_INITIALS_FIRST, _INITIALS_FIRST),
    (_IN_FULL, _IN_FULL),
    (_INVERTED, _IN_FULL),
    (_INVERTED, _INVERTED),
    (_FAMILY_ALONE, _FAMILY_ALONE),
)
"""The form of the first name and that of the others."""
_BETWEEN_NAMES = re.compile(
    rf"[,;]? ?(?P<gap>(?:\. ?\. ?\.|…),? ?(?:& |and )?)|[,;]? (?P<last>{_AND}) |[,;] "
)
_GROUP_WORDS = (
    "Group|Investigators|Collaborators|Collaboration|Consortium|Committee|Task Force|Organi[sz]ation|Society|"
    "Association|Institutes?|Centers|Centre|Agency|Administration|College|Council|Network|Team|Department|"
    "Ministry|Commission|Foundation|Office|University|Project|Initiative"
)
_GROUP = (
    rf"(?=[^.;:]{{0,150}}\b(?:{_GROUP_WORDS})\b)"
    rf"{CAPITAL}[\w’'-]*(?:,? (?!\([0-9]{{4}})(?:[A-Z0-9(][\w’'()/-]*|of|for|and|the|on|in|&)){{1,16}}"
    rf"(?=\. | \([0-9]{{4}})"
)
_GROUP_ALONE = re.compile(_GROUP)
_GROUP_AFTER_PEOPLE = re.compile(rf"\.?(?:[,;]? (?:for|on behalf of) |[,;] (?:and |& )?)(?:the )?{_GROUP}")
_ET_AL = re.compile(r"[,;.]? et\.? al\b(?:\.(?=[,:]))?|(?:[,;]? (?:and|&)|[,;]) (?:[0-9]+ )?others\b")
_END = re.compile(r"(?<=\.) |[.,:]| \(?[0-9]{4}| [–—-] | [\"“‘(]|\)|$")
_NO_NAME = re.compile(
    r"(?i)\b(?:the|this|that|these|for|with|from|of|our|see|also|note|notes|new|key|main|more|further|related"
    r"|works?|papers?|study|studies|results?|methods?|models?|networks?|data|table|figure|section|chapter"
    r"|step|part|summary|overview|background|abstract|analysis|evidence|sources?|references?|example|deep"
    r"|neural|learning|training|reading|findings?|language|systems?|theory|review|journal|press|research"
    r"|science|health|report|trial|approach|ideas?|ai|labs?|inc|\w{3,}(?:tions?|ments?|ology|ities|ics))\b"
)
_EITHER_WAY = re.compile(rf"{WORD} {CAPITAL}\. {WORD}(?: {WORD}){{0,2}}(?P<stop>[.:,]) ")
"""Compare "Donald E. Knuth: Title" with "Knuth D. Title: subtitle"."""
_ANY_NAME = rf"(?:{WORD},? (?:{INITIALS}|[A-Z]{{1,3}}\b)|{INITIALS} {WORD})"
_MORE_NAMES = re.compile(
    rf"(?:\S+ ){{0,2}}{_ANY_NAME}(?:[,;] (?:{_ANY_NAME}|and |& )| and {_ANY_NAME}| & |$)"
    rf"|\S+(?:,| and) {INITIALS} {WORD}|[,;&(]|and |[0-9]{{4}}\."
)
_MOST_AUTHORS = 300


class Byline(NamedTuple):
    names: tuple[str, ...]
    """Family names where initials mark them out, and otherwise whole names."""
    end: int
    has_initials: bool = False
    has_et_al: bool = False
    is_group: bool = False
    is_whole: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it could only be a list of authors. "Vitamin D" could be something else."""
        return self.has_initials and (self.has_et_al or len(self.names) > 1)

    @property
    def is_named(self) -> bool:
        return self.is_group or self.has_initials or self.has_et_al or len(self.names) > 1

    @property
    def is_all(self) -> bool:
        """Whether it claims to name every author. In text, the first one alone often stands for all."""
        return self.is_whole and len(self.names) > 1

    @property
    def may_end_in_a_colon(self) -> bool:
        """Compare "Divide and Conquer: a subtitle"."""
        return self.has_initials or self.has_et_al or self.is_all

    @property
    def is_one_full_name(self) -> bool:
        return len(self.names) == 1 and 2 <= len(self.names[0].split()) <= 4 and self.is_whole


def byline_of(text: str) -> Byline | None:
    """The reading that gets furthest."""
    styles = _STYLES
    if unclear := _EITHER_WAY.match(text):
        if re.search(r"\. [0-9]{4}[^.;]{0,10};", text):
            styles = ((_BARE_INITIALS_LAST, _BARE_INITIALS_LAST),)
        elif unclear["stop"] == ":":
            return None
    readings = (one for first, others in styles for one in _readings(text, first, others))
    people = max(readings, key=lambda one: one.end + (text[one.end : one.end + 1] == "."), default=None)
    if people and (people.has_initials or people.has_et_al):
        group = _GROUP_AFTER_PEOPLE.match(text, people.end)
        return people._replace(end=group.end(), is_whole=False) if group else people
    group = _GROUP_ALONE.match(text)
    if group and not (people and len(people.names) > 1 and people.end >= group.end()):
        return Byline((group[0],), group.end(), is_group=True)
    return people


def starts_with_names(title: str) -> bool:
    """Whether what would be the title is the rest of a list of authors that could not be followed."""
    is_all_names = not re.search(r"[:?]| (?!and |van |von |de[rl]? )[a-z]", title)
    is_list = title.count(", ") >= 2 or (", " in title and len(title.split()) <= 6)
    return (is_all_names and is_list) or _MORE_NAMES.match(title) is not None


def _readings(text: str, first: re.Pattern[str], others: re.Pattern[str]) -> Iterator[Byline]:
    """Each place where the list could end."""
    names: list[str] = []
    position, common_words, has_initials, is_last = 0, 0, False, False
    is_whole = first is not _FAMILY_ALONE
    while len(names) < _MOST_AUTHORS and (name := (others if names else first).match(text, position)):
        is_initialled = name.re in (_INITIALS_LAST, _BARE_INITIALS_LAST) or re.search(INITIALS, name[0])
        common_words += not is_initialled and _NO_NAME.search(name[0]) is not None
        names.append(name[0] if name.re in (_IN_FULL, _INVERTED) else name["family"])
        has_initials |= bool(is_initialled)
        is_whole &= not re.search(rf"\b(?:{_GROUP_WORDS})\b", name[0])
        if et_al := _ET_AL.match(text, name.end()):
            yield Byline(tuple(names), et_al.end(), has_initials, has_et_al=True)
            return
        between = _BETWEEN_NAMES.match(text, name.end())
        is_closed = _END.match(text, name.end()) or _GROUP_AFTER_PEOPLE.match(text, name.end())
        if (
            is_closed
            and 2 * common_words < len(names)
            and (is_last or _may_end_open(names, first, others, text))
        ):
            yield Byline(tuple(names), name.end(), has_initials, is_whole=is_whole)
        if not between or (is_last and not between["last"]):
            return
        position, is_last = between.end(), bool(between["last"])
        is_whole &= not between["gap"]


def _may_end_open(names: list[str], first: re.Pattern[str], others: re.Pattern[str], text: str) -> bool:
    """Whether it is a list even with no "and". After initials, a title in capitals would pass for a name."""
    if len(names) == 1 or others is not _IN_FULL:
        return True
    return first is _IN_FULL and not (re.match(INITIALS, text) and not re.match(INITIALS, names[-1]))
