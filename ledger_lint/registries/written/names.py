"""The authors with which a reference starts. One list keeps to one way of writing names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger_lint.text.words import PARTICLES, any_of

# The pieces escape their spaces, so that they also fit into verbose patterns.
_LATIN_LETTERS = map(chr, [*range(0x250), *range(0x1E00, 0x1F00)])
CAPITAL = f"[{''.join(filter(str.isupper, _LATIN_LETTERS))}]"
WORD = rf"{CAPITAL}[^\W\d_]{{0,30}}(?:['’‐-][^\W\d_]{{1,30}}){{0,3}}"  # Berg, O'Neil-Smith
INITIALS = rf"""(?x:
    {CAPITAL} (?:-{CAPITAL})? \.                        # P. or J-P.
    (?: (?:\ ?-?\ ?{CAPITAL}|-[a-z]) \. ){{0,4}}        # P. J. or J.-P. or W.-t.
    (?: -\ ?[a-z]{{2,5}}\b )?                           # W.-tau
)"""
_BARE_INITIALS = rf"{CAPITAL}(?:-?{CAPITAL}|-[a-z]){{0,4}}"  # PJ, J-P
_PARTICLE = any_of([*PARTICLES, "y", "e"])
_PARTICLES_BEFORE = rf"(?:{_PARTICLE}[ -]|[dl]['’]){{0,2}}"  # van der Berg, d'Arcy
_PARTICLES_AFTER = rf"(?:\ (?!al\b){_PARTICLE}(?=[ ,.;:])){{0,2}}"  # Berg, P. van der
_NAME = rf"{_PARTICLES_BEFORE}(?={CAPITAL}[\w'’]){WORD}(?![\w'’])"
_FAMILY = rf"{_NAME}(?:\ {_NAME}){{0,2}}"  # García Márquez
_GIVEN = rf"{_FAMILY}(?:\ {INITIALS}|\ {CAPITAL}\b)?"  # Per Olof J.
_JUNIOR = r"(?:,?\ (?:[JS]r\b|2nd|3rd|III\b|II\b(?!\.)))?"
_AND = any_of("and & y e et und en og och".split())
_NO_BARE_INITIALS = rf"(?!{CAPITAL}{{2,4}}\b)"

_INITIALS_LAST = re.compile(
    rf"""(?x)
    (?P<family>{_FAMILY}) {_JUNIOR} (?:\.?,\ ?|\ ) {INITIALS}       # Berg, P. J.
    (?: {CAPITAL}(?=[,;]) )?                                        # Berg, P.J,
    (?: ,?\ [JS]r\. | ,?\ III                                       # Berg, P., Jr.
      | {_PARTICLES_AFTER} (?=[,.;:]|\ \(|\ &|\ and\ )              # Berg, P. van der
    )?"""
)
_BARE_INITIALS_LAST = re.compile(
    rf"""(?x)
    (?P<family>{_FAMILY}) ,?\ {_BARE_INITIALS} (?:\ {CAPITAL})?     # Berg PJ or Berg P J
    {_JUNIOR} {_PARTICLES_AFTER}
    (?= [,.;:] | \ \( | \ {_AND}\ | \ [0-9]{{4}} )"""
)
_INITIALS_FIRST = re.compile(rf"{INITIALS} ?(?P<family>{_FAMILY}){_JUNIOR}")  # P. J. Berg
_IN_FULL = re.compile(
    rf"""(?x)
    (?: (?>{INITIALS})\ ? | {CAPITAL}\  | {_NAME}\  ){{1,4}}        # Per J.
    {_NO_BARE_INITIALS} (?P<family>{_NAME}) {_JUNIOR}               # Berg
    """
)
_INVERTED = re.compile(rf"(?P<family>{_FAMILY}), (?:{_NO_BARE_INITIALS}{_GIVEN}|{INITIALS})")  # Berg, Per
_FAMILY_ALONE = re.compile(rf"(?P<family>{_NAME})(?![\w'’]| {CAPITAL})")  # Berg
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
    rf"""(?x)
      [,;]?\ ? (?P<gap> (?:\.\ ?\.\ ?\.|…) ,?\ ? (?:&\ |and\ )? )   # Berg, P., … Li, Q.
    | [,;]?\ (?P<last>{_AND})[ ]                                    # Berg, P., & Li, Q.
    | [,;][ ]                                                       # Berg P, Li Q
    """
)
_GROUP_WORDS = """
    Group Investigators Collaborators Collaboration Consortium Committee Organisation Organization Society
    Association Institute Institutes Centers Centre Agency Administration College Council Network Team
    Department Ministry Commission Foundation Office University Project Initiative
""".split()
_GROUP_WORD = rf"\b(?:{any_of(_GROUP_WORDS)}|Task\ Force)\b"
_GROUP = rf"""(?x:
    (?=[^.;:]{{0,150}}{_GROUP_WORD})
    {CAPITAL}[\w’'-]*                                               # Centers
    (?: ,?\ (?!\([0-9]{{4}})
        (?: [A-Z0-9(][\w’'()/-]* |of|for|and|the|on|in|& )          # for Disease Control (CDC)
    ){{1,16}}
    (?= \.\  | \ \([0-9]{{4}} )                                     # the title or the year follows
)"""
_GROUP_ALONE = re.compile(_GROUP)
_GROUP_AFTER_PEOPLE = re.compile(
    rf"""(?x) \.?
    (?: [,;]?\ (?:for|on\ behalf\ of)[ ]                            # Berg P, for the MARSH Investigators
      | [,;]\ (?:and\ |&\ )?                                        # Berg P; MARSH Study Group
    ) (?:the\ )? {_GROUP}"""
)
_ET_AL = re.compile(
    r"""(?x)
      [,;.]?\ et\.?\ al\b (?:\.(?=[,:]))?                           # Berg P, et al
    | (?:[,;]?\ (?:and|&)|[,;]) \ (?:[0-9]+\ )? others\b            # Berg, P. and 12 others
    """
)
_END = re.compile(r"(?<=\.) |[.,:]| \(?[0-9]{4}| [–—-] | [\"“‘(]|\)|$")
"""What may follow the last name."""
_COMMON_WORDS = """
    the this that these for with from of our see also note notes new key main more further related work works
    paper papers study studies result results method methods model models network networks data table figure
    section chapter step part summary overview background abstract analysis evidence source sources reference
    references example deep neural learning training reading finding findings language system systems theory
    review journal press research science health report trial approach idea ideas ai lab labs inc
""".split()
_NO_NAME = re.compile(rf"(?i)\b(?:{any_of(_COMMON_WORDS)}|\w{{3,}}(?:tions?|ments?|ology|ities|ics))\b")
"""A word that is capitalised in a heading or a title, and is hardly ever a name."""
_EITHER_WAY = re.compile(rf"{WORD} {CAPITAL}\. {WORD}(?: {WORD}){{0,2}}(?P<stop>[.:,]) ")
"""Compare "Donald E. Knuth: Title" with "Knuth D. Title: subtitle"."""
_ANY_NAME = (
    rf"(?:{WORD},?\ (?:{INITIALS}|[A-Z]{{1,3}}\b)|{INITIALS}\ {WORD})"  # Berg, P. or Berg PJ or P. Berg
)
_MORE_NAMES = re.compile(
    rf"""(?x)
      (?:\S+\ ){{0,2}} {_ANY_NAME}
      (?: [,;]\ (?:{_ANY_NAME}|and\ |&\ ) | \ and\ {_ANY_NAME} | \ &[ ] | $ )   # ja Berg, P., Li, Q.
    | \S+ (?:,|\ and) \ {INITIALS}\ {WORD}                          # Inoue, T. Saito
    | [,;&(] | and[ ]                                               # & Li, Q.
    | [0-9]{{4}}\.                                                  # 2017.
    """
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
    """It gives whole names of people, and marks none as left out."""

    @property
    def family_names(self) -> list[str]:
        """Those of people. Of a whole name that is not inverted, it is the last word with its particles."""
        are_whole = not self.has_initials or any(re.search(rf",|{INITIALS}", one) for one in self.names)
        last = (
            are_whole and "," not in one and re.search(rf"\b{_NAME}(?={_JUNIOR}\Z)", one)
            for one in self.names
        )
        return [
            found[0] if found else one.partition(",")[0] for one, found in zip(self.names, last, strict=True)
        ]

    @property
    def is_plain(self) -> bool:
        """Whether it could only be a list of authors. "Vitamin D" could be something else."""
        return self.has_initials and (self.has_et_al or len(self.names) > 1)

    @property
    def is_named(self) -> bool:
        """Whether it is more than one name without initials, which any capitalised word could be."""
        return self.is_group or self.has_initials or self.has_et_al or len(self.names) > 1

    @property
    def is_all(self) -> bool:
        """Whether it claims to name every author. In text, the first one alone often stands for all."""
        return self.is_whole and len(self.names) > 1

    @property
    def may_end_in_a_colon(self) -> bool:
        """Whether a colon after it can end a list of authors, unlike in "Divide and Conquer: a subtitle"."""
        return self.has_initials or self.has_et_al or self.is_all

    @property
    def is_one_full_name(self) -> bool:
        return len(self.names) == 1 and 2 <= len(self.names[0].split()) <= 4 and self.is_whole


def byline_of(text: str) -> Byline | None:
    """The authors with which the text starts, read in the style that gets furthest."""
    styles = _STYLES
    if unclear := _EITHER_WAY.match(text):
        if re.search(r"\. [0-9]{4}[^.;]{0,10};", text):
            styles = ((_BARE_INITIALS_LAST, _BARE_INITIALS_LAST),)
        elif unclear["stop"] == ":":
            return None
    readings = (one for first, others in styles for one in _readings(text, first, others))
    people = max(readings, key=lambda one: _reach(one, text), default=None)
    if people and (people.has_initials or people.has_et_al):
        group = _GROUP_AFTER_PEOPLE.match(text, people.end)
        return people._replace(end=group.end(), is_whole=False) if group else people
    group = _GROUP_ALONE.match(text)
    if group and not (people and len(people.names) > 1 and people.end >= group.end()):
        return Byline((group[0],), group.end(), is_group=True)
    return people


def _reach(byline: Byline, text: str) -> int:
    """Its end, with a full stop that follows it. Only some styles count that as an initial's."""
    return byline.end + 1 if text.startswith(".", byline.end) else byline.end


def starts_with_names(title: str) -> bool:
    """Whether what would be the title is the rest of a list of authors that could not be followed."""
    is_all_names = not re.search(r"[:?]| (?!and |van |von |de[rl]? )[a-z]", title)
    is_list = title.count(", ") >= 2 or (", " in title and len(title.split()) <= 6)
    return (is_all_names and is_list) or _MORE_NAMES.match(title) is not None


def _readings(text: str, first: re.Pattern[str], others: re.Pattern[str]) -> Iterator[Byline]:
    """A byline for each place where the list could end."""
    names: list[str] = []
    position, common_words, has_initials, is_last = 0, 0, False, False
    is_whole = first is not _FAMILY_ALONE
    while len(names) < _MOST_AUTHORS and (name := (others if names else first).match(text, position)):
        is_initialled = name.re in (_INITIALS_LAST, _BARE_INITIALS_LAST) or re.search(INITIALS, name[0])
        if is_initialled:
            has_initials = True
        elif _NO_NAME.search(name[0]):
            common_words += 1
        names.append(name[0] if name.re in (_IN_FULL, _INVERTED) else name["family"])
        is_whole &= not re.search(_GROUP_WORD, name[0])
        if et_al := _ET_AL.match(text, name.end()):
            yield Byline(tuple(names), et_al.end(), has_initials, has_et_al=True)
            return
        between = _BETWEEN_NAMES.match(text, name.end())
        is_closed = _END.match(text, name.end()) or _GROUP_AFTER_PEOPLE.match(text, name.end())
        are_names = 2 * common_words < len(names)
        if is_closed and are_names and (is_last or _may_end_open(names, first, others, text)):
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
