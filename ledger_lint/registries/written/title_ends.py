"""Where a reference's title ends. What follows it decides: a full stop alone may end an abbreviation."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from ledger_lint.registries.special_cases import SPECIES_AUTHORS
from ledger_lint.registries.written.names import CAPITAL
from ledger_lint.registries.written.outlets import Outlet, outlet_in
from ledger_lint.text.words import any_of

_QUOTED = re.compile(
    r"""(?x)
      ["“] (.{8,400}?) [,.]?["”] (?!\w)[,.]?                                    # “Title,”
    | [‘'] (.{8,400}?) (?:[,.][’']|(?<=[?!])[’']|[’'](?=[,.])) (?!\w)[,.]?      # ‘Title’, but no apostrophe
    """
)
_LOWER_CASE_OUTLET = r"""(?x:
      \w{0,8}[Rr]?[Xx]iv                    # arXiv
    | [eim][A-Z] | npj                      # eLife, mBio, npj Vaccines
    | doi | http | in:?[ ]
    | [a-z]{3,20},?\ [0-9]+\ ?\([0-9]       # cell, 100(1), as Google Scholar writes it
)"""
_STOP = re.compile(rf"[.?!]\.?(?= (?:[^a-z]|{_LOWER_CASE_OUTLET}))|[.?!]$")
_ABBREVIATIONS = "vs subsp var cv St Dr Mr Mrs Mt No no Vol vol ca cf al".split()
_ABBREVIATION = re.compile(rf"(?:\b{any_of(_ABBREVIATIONS)}|\.[A-Za-z])\.\Z")
_REMARK = re.compile(
    r"""(?ix) (?:
          \ \[ (?:internet|online) \]
        | \ \[ [a-z ]{0,20} (?:software|data\ ?set|preprint|thesis|dissertation) [^\]]{0,80} \]   # [Data set]
        | (?:,|\ \()\ ? (?:
              [0-9]+(?:st|nd|rd|th)\ ed     # , 2nd edition
            | vol(?:ume|\.)?\ [0-9]         # (Vol. 3)
            | version\ [0-9]                # (Version 1.2)
          ) .{0,80}
    )$"""
)
"""What a style adds to the end of a title."""
_OUTLET_WORDS = """
    journal proceedings transactions annals acta bulletin series reviews advances thesis dissertation report
    paper presented press editor editors ed eds edited version in available retrieved university
""".split()
_OUTLET_WORD = re.compile(rf"(?i)\b{any_of(_OUTLET_WORDS)}\b(?<! in)")
_NO_PAPER = re.compile(r"(?i), [^,]{0,30}\b(?:thesis|dissertation|report|rep\.|university|edited by)")
_LONGEST = 400
_MOST_SENTENCES = 8


class Title(NamedTuple):
    text: str
    rest: str
    outlet: Outlet | None
    """What `rest` starts with."""
    is_quoted: bool = False


def quoted_title(text: str) -> Title | None:
    """The title in quotation marks with which `text` starts. It must end in a stop, or precede an outlet."""
    found = _QUOTED.match(text)
    if not found or not (rest := text[found.end() :]):
        return None
    if dash := re.match(rf" [–—-](?= {CAPITAL})", rest):
        return Title(found[1] or found[2], rest[dash.end() :], outlet_in(rest[dash.end() :]), is_quoted=True)
    outlet = outlet_in(rest)
    is_sentence_next = re.match(r" (?!in\b|\w*Xiv|doi|http)[a-z]{3,} [a-z]", rest)
    is_closed = re.search(r"[,.?!]\W?$", found[0]) and not is_sentence_next
    if not (is_closed or outlet) or found[0].count("“") > found[0].count("”"):
        return None
    return Title(found[1] or found[2], rest, outlet, is_quoted=True)


def title_to_a_stop(text: str) -> Title | None:
    """The first sentence, with a second one only if that is plainly a subtitle."""
    readings = list(islice(_sentences(text), _MOST_SENTENCES))
    firm = [one for one in readings if not _may_end_in_abbreviation(one)]
    first = firm[0] if firm else None
    for early in takewhile(_may_end_in_abbreviation, readings):
        if not early.outlet:
            continue
        if not (first and first.outlet) or early.text.rpartition(" ")[2] in SPECIES_AUTHORS:
            return early
        # "Vitamin D. Nature" and "E. Coli. Nature" look alike.
        if len(first.text[len(early.text) :].split()) <= 4:
            return None
    return _with_subtitle(first, firm[1:3]) if first else None


def _may_end_in_abbreviation(title: Title) -> bool:
    return re.search(r"\b(?:[A-Z]|spp?|ssp)$", title.text) is not None


def _with_subtitle(first: Title, longer: Sequence[Title]) -> Title:
    """One of the longer readings, if what it adds is a subtitle, and otherwise the first sentence."""
    is_question = first.text.endswith(("?", "!"))
    if first.outlet and not is_question:
        return first
    for one in longer:
        if one.outlet and _is_subtitle(one.text[len(first.text) :], first):
            return one
    runs_on = is_question and not first.outlet and re.match(r" [^.]{0,200} [a-z]{4}", first.rest)
    return longer[0] if runs_on and longer else first


def _sentences(text: str) -> Iterator[Title]:
    """The text up to each mark that could end the title."""
    for stop in _STOP.finditer(text[: _LONGEST + 20]):
        end = stop.start() if stop[0].startswith(".") else stop.start() + 1
        title, rest = text[:end], text[stop.end() :]
        is_open = title.count("(") > title.count(")") and ")" in rest[:80]
        if not is_open and not _ABBREVIATION.search(text, max(0, stop.end() - 8), stop.end()):
            yield Title(_REMARK.sub("", title), rest, outlet_in(rest))


def _is_subtitle(more: str, first: Title) -> bool:
    if _OUTLET_WORD.search(more) or re.search(r"[0-9]{4}|[0-9][,:(] ?[0-9]", more):
        return False
    is_after_question = first.text.endswith(("?", "!")) and not first.outlet
    return is_after_question or len(re.findall(r" [a-z]{4,}", more)) >= 2


def title_to_a_comma(text: str, is_usual: bool) -> Title | None:
    """The title that a comma ends, as Elsevier, Copernicus and SIAM print it: Title, J. Name 7 (2012) 1-9.

    Where that is not usual, only ", in: Proceedings" ends a title.
    """
    for comma in re.finditer(rf", (?={CAPITAL}|in:? |arXiv)" if is_usual else ", (?=in: )", text[:_LONGEST]):
        title, rest = text[: comma.start()], text[comma.end() - 1 :]
        if re.search(r"[a-z]{3}\. [A-Z]", title) or not (outlet := outlet_in(rest)):
            continue
        if (rest.startswith(" in ") and outlet.genre == "other") or _NO_PAPER.search(title):
            return None
        # The last words may be the start of the journal's name, as in "Agriculture, Ecosystems and …".
        is_doubtful = re.search(rf", {CAPITAL}\w+\.?$", title) and "." not in (outlet.venue or ".")
        has_no_title = not re.search(r" [a-z]{4}", title) and len(title.split()) < 6
        return None if is_doubtful or has_no_title else Title(title, rest, outlet)
    return None
