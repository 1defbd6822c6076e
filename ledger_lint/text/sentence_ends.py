"""Where one sentence ends and the next starts, in a manuscript or a source. A line is a paragraph."""

import re

CITATION = "\x01"
"""Stands in the text for a citation, which may follow the full stop of its sentence."""
TEXTUAL_CITATION = "\x02"
"""Stands for a citation that is printed as words of the sentence."""

_CITATIONS = CITATION + TEXTUAL_CITATION
_END = re.compile(
    rf"""[.!?…\n。！？](?:(?<=\n)|(?<=[。！？])[」』”）{CITATION}]*|"""
    rf"""[.!?"'”’)\]{_CITATIONS}]*+(?:[^\S\n]»)?(?=[^\S\n])(?P<gap>(?:[^\S\n]|{CITATION})*+))"""
)
_OPENING = re.compile(r"""[ "'“‘„«¿¡(\[]{0,4}(\w+|.?)""")
_ABBREVIATION = re.compile(
    r"(?i)(?<![^\W\d])(?:[^\W\d]|al|approx|bzw|ca|cf|ch|chap|co|dr|eds?|eg|eqn?s?|etc|ex|ff|figs?|ie|inc|jr|ltd"
    r"|mm?e|mrs?|nos?|nr|pp|prof|refs?|resp|sect?|spp?|ssp|st|subsp|suppl?|tab|thm|var"
    r"|vgl|viz|vol|vs)\Z"
)
_NEVER_LAST = re.compile(r"(?i)\b(?:e\. ?g|i\. ?e|cf|vs|viz|vgl|z\. ?b|p\. ?ex)\Z")
_FIRST_WORDS = re.compile(
    r"(?:A[nst]|A(?:ccording|fter|ll|lthough)|B(?:ecause|oth|ut|y)|Each|F(?:inally|or|rom|urthermore)|Given"
    r"|H(?:ence|ere|owever)|I[fnt]|Its|Mo(?:st|reover)|N(?:evertheless|ote)|O(?:n|ne|ther|ur)|S(?:ince|ome|uch)"
    r"|Th(?:e[ny]?|at|eir|ere|erefore|ese|is|us)|To|Using|We|Wh(?:en|ereas|ile)|With|Yet)\Z"
)


def sentence_starts(text: str) -> list[int]:
    starts = [0]
    for end in _END.finditer(text):
        start = end.end() if end["gap"] is None else _start_after(text, end)
        if start is not None and start < len(text):
            starts.append(start)
    return starts


def _start_after(text: str, end: re.Match[str]) -> int | None:
    """Where the next sentence starts, or None if this stop ends none."""
    opening = _OPENING.match(text, end.end())
    word = opening[1] if opening else ""
    if not word or word in ",;:.)":
        return None
    stop = end.start()
    if text[stop] == "." and _ABBREVIATION.search(text, max(stop - 6, 0), stop):
        is_last = _FIRST_WORDS.match(word) and not _NEVER_LAST.search(text, max(stop - 6, 0), stop)
        return end.end() if is_last else None
    if not word.islower():
        return end.end()
    # In "It rose. [3] found otherwise" the citation is the next sentence's subject.
    if CITATION in end["gap"]:
        return end.start("gap") + end["gap"].rindex(CITATION)
    return end.end() if CITATION in end[0] else None
