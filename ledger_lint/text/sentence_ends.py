"""Where one sentence ends and the next starts, in a manuscript or a source. A line is a paragraph."""

import re
from unicodedata import normalize

from ledger_lint.text.words import any_of

CITATION = "\x01"
"""Stands in the text for a citation, which may follow the full stop of its sentence."""
TEXTUAL_CITATION = "\x02"
"""Stands for a citation that is printed as words of the sentence."""

_CITATIONS = CITATION + TEXTUAL_CITATION
_CLOSERS = r"\"'”’)\]"
_WIDE_STOPS, _WIDE_CLOSERS = "。．！？", "」』”）"
_END = re.compile(
    rf"""
    [.!?…\n{_WIDE_STOPS}]
    (?: (?<=\n)                                   # a paragraph's end
      | (?<=[{_WIDE_STOPS}]) [{_WIDE_CLOSERS}{CITATION}]*  # 了。」, which needs no space after it
      | [.!?{_CLOSERS}{_CITATIONS}]*+ (?:[^\S\n]»)?  # rose?!” or fini. »
        (?=[^\S\n]) (?P<gap>(?:[^\S\n]|{CITATION})*+)
    )""",
    re.VERBOSE,
)
_OPENING = re.compile(r"""[ "'“‘„«¿¡(\[]{0,4}(\w+|.?)""")
_ABBREVIATIONS = """
    al approx bzw ca cf ch chap co dr ed eds eg eq eqn eqns eqs etc ex ff fig figs ie inc jr ltd me mme mr mrs
    no nos nr pp prof ref refs resp sec sect sp spp ssp st subsp supp suppl tab thm var vgl viz vol vs
""".split()
_ABBREVIATION = re.compile(rf"(?i)(?<![^\W\d])(?:[^\W\d]|{any_of(_ABBREVIATIONS)})\Z")
"""An initial, or one of those."""
_OFTEN_LAST = re.compile(
    r"""(?x) (?:
          \d \s? (?: [dghlms] | [°º]\s?[CF] )  # for 24 h.
        | \b (?i: appendix|figure|group|hepatitis|panel|table|type|vitamin ) \s [A-Z]  # vitamin D.
        | \b (?: etc | et\sal )
    ) \Z"""
)
"""Before a capital letter, these end their sentence."""
_NEVER_LAST = re.compile(r"(?i)\b(?:e\. ?g|i\. ?e|cf|vs|viz|vgl|z\. ?b|p\. ?ex)\Z")
_FIRST_WORDS = frozenset(
    """
    According After All Although An As At Because Both But By Each Finally For From Furthermore Given Hence
    Here However If In It Its Moreover Most Nevertheless Note On One Other Our Since Some Such That The Their
    Then There Therefore These They This Thus To Using We When Whereas While With Yet
    """.split()
)
"""Words that open a sentence even after an abbreviation."""
_FINAL_STOP = rf"[.?!{_WIDE_STOPS}][{_CLOSERS}{_WIDE_CLOSERS}]*\s*\Z"
_FINAL_STOP_AND_CITATION = rf"""(?x)
    (?: [?!:。！？] | (?<!\d)[.．] | [.．](?!\d) )  # a stop or colon, but not the point of 2.5
    [{_CLOSERS}{_WIDE_CLOSERS}]*
    \(? [\d⁰¹²³⁴-⁹⁻,–\[\] -]* \)? \Z                    # ¹², [3, 4] or (5)
"""
_INNER_POINT = rf"""(?x)
      \d \0 \d                                            # 3．5
    | \A [\s(]* \d{{1,2}} (?:\.\d+)* \0                    # 1．はじめに
    | [A-Za-z] \0 [a-z]                                    # www．example
    | (?<![A-Za-z\d]) [A-Za-z] \0 [ ]? [A-Za-z\d]           # J．Smith and p．12
    | (?<![A-Za-z\d]) [A-Z] \0 [ ]? [ァ-ヺ]                 # A．スミス
    | (?<![A-Za-z]) (?i:{any_of(_ABBREVIATIONS)}) \0        # Fig．3 and et al．
    | \0 [.,、;:]
"""
"""With a null for the point, and the rest in its narrow form."""
_POSSIBLE_END = r"[.?!:]\W*\s|[。．？！]|\n\n"


def has_final_stop(text: str) -> bool:
    """Whether a text ends in a stop, apart from closing quotation marks and brackets."""
    return re.search(_FINAL_STOP, text) is not None


def is_closed(sentence: str) -> bool:
    """Whether a sentence ends in a stop or a colon, which the numbers of citations may follow."""
    return re.search(_FINAL_STOP_AND_CITATION, sentence) is not None


def possible_ends(text: str) -> list[int]:
    """The offsets at which a sentence may end, even after an abbreviation. Lines may be wrapped here."""
    return [end.end() for end in re.finditer(_POSSIBLE_END, text)]


def sentence_starts(text: str) -> list[int]:
    """The offset of each sentence."""
    starts = [0]
    for end in _END.finditer(text):
        start = end.end() if end["gap"] is None else _start_after(text, end)
        is_inner = end[0][0] == "．" and _is_inner_point(text, starts[-1], end.start())
        if start is not None and start < len(text) and not is_inner:
            starts.append(start)
    return starts


def _is_inner_point(text: str, start: int, stop: int) -> bool:
    """Whether a `．` is part of a number, a name or an abbreviation, in the sentence that has this start."""
    before = normalize("NFKC", text[max(start, stop - 12) : stop])
    after = normalize("NFKC", text[stop + 1 : stop + 4])
    return re.search(_INNER_POINT, f"{before}\0{after}") is not None


def _start_after(text: str, end: re.Match[str]) -> int | None:
    """Where the next sentence starts, or None if this stop ends none."""
    opening = _OPENING.match(text, end.end())
    word = opening[1] if opening else ""
    if not word or word in ",;:.)":
        return None
    stop = end.start()
    if text[stop] == "." and _ABBREVIATION.search(text, max(stop - 6, 0), stop):
        is_last = word in _FIRST_WORDS and not _NEVER_LAST.search(text, max(stop - 6, 0), stop)
        is_before_capital = text[end.end()].isupper()
        is_last |= is_before_capital and bool(_OFTEN_LAST.search(text, max(stop - 12, 0), stop))
        return end.end() if is_last else None
    if not word.islower():
        return end.end()
    # In "It rose. [3] found otherwise" the citation is the next sentence's subject.
    if CITATION in end["gap"]:
        return end.start("gap") + end["gap"].rindex(CITATION)
    return end.end() if CITATION in end[0] else None
