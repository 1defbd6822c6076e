"""Where a reference's title ends. What follows it decides: a full stop alone may end an abbreviation."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger_lint.registries.written.names import CAPITAL
from ledger_lint.registries.written.outlets import Outlet, outlet_in

_QUOTED = re.compile(
    r"[\"“](.{8,400}?)[,.]?[\"”](?!\w)[,.]?|[‘'](.{8,400}?)(?:[,.][’']|(?<=[?!])[’']|[’'](?=[,.]))(?!\w)[,.]?"
)
_LOWER_CASE_OUTLET = r"\w{0,8}[Rr]?[Xx]iv|[eim][A-Z]|npj|doi|http|in:? |[a-z]{3,20},? [0-9]+ ?\([0-9]"
"""Google Scholar writes "cell, 100(1)"."""
_STOP = re.compile(rf"[.?!]\.?(?= (?:[^a-z]|{_LOWER_CASE_OUTLET}))|[.?!]$")
_ABBREVIATION = re.compile(r"(?:\b(?:vs|subsp|var|cv|St|Dr|Mrs?|Mt|[Nn]o|[Vv]ol|ca|cf|al)|\.[A-Za-z])\.\Z")
_REMARK = re.compile(
    r"(?i)(?: \[(?:internet|online"
    r"|[a-z ]{0,20}(?:software|data ?set|preprint|thesis|dissertation)[^\]]{0,80})\]"
    r"|(?:,| \() ?(?:[0-9]+(?:st|nd|rd|th) ed|vol(?:ume|\.)? [0-9]|version [0-9]).{0,80})$"
)
_JOURNAL_WORD = re.compile(
    r"(?i)\b(?:journal|proceedings|transactions|annals|acta|bulletin|series|reviews|advances|thesis|dissertation"
    r"|report|paper|presented|press|editors?|eds?|edited|version|in|available|retrieved|university)\b(?<! in)"
)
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
    """A quotation in a sentence has no comma or full stop at its end, or has no reference after it."""
    found = _QUOTED.match(text)
    if not found or not (rest := text[found.end() :]):
        return None
    if dash := re.match(rf" [–—-](?= {CAPITAL})", rest):
        return Title(found[1] or found[2], rest[dash.end() :], outlet_in(rest[dash.end() :]), is_quoted=True)
    outlet = outlet_in(rest)
    is_closed = re.search(r"[,.?!]\W?$", found[0]) and not re.match(
        r" (?!in\b|\w*Xiv|doi|http)[a-z]{3,} [a-z]", rest
    )
    if not (is_closed or outlet) or found[0].count("“") > found[0].count("”"):
        return None
    return Title(found[1] or found[2], rest, outlet, is_quoted=True)


def title_to_a_stop(text: str) -> Title | None:
    """The first sentence, with a second one only if that is plainly a subtitle."""
    readings = list(islice(_sentences(text), _MOST_SENTENCES))
    firm = [one for one in readings if not re.search(r"\b(?:[A-Z]|spp?|ssp)$", one.text)]
    for early in readings:
        if firm and early is firm[0]:
            break
        # "Vitamin D. Nature" and "E. Coli. Nature" look alike.
        if early.outlet and (not (firm and firm[0].outlet) or early.text.endswith(" L")):
            return early
        if early.outlet and len(firm[0].text[len(early.text) :].split()) <= 4:
            return None
    if not firm:
        return None
    first = firm[0]
    if first.outlet and not first.text.endswith(("?", "!")):
        return first
    for longer in firm[1:3]:
        if longer.outlet and _is_subtitle(longer.text[len(first.text) :], first):
            return longer
    runs_on = (
        first.text.endswith(("?", "!"))
        and not first.outlet
        and re.match(r" [^.]{0,200} [a-z]{4}", first.rest)
    )
    return firm[1] if runs_on and len(firm) > 1 else first


def _sentences(text: str) -> Iterator[Title]:
    for stop in _STOP.finditer(text[: _LONGEST + 20]):
        title, rest = text[: stop.start() + (stop[0][0] != ".")], text[stop.end() :]
        is_open = title.count("(") > title.count(")") and ")" in rest[:80]
        if not is_open and not _ABBREVIATION.search(text, max(0, stop.end() - 8), stop.end()):
            yield Title(_REMARK.sub("", title), rest, outlet_in(rest))


def _is_subtitle(more: str, first: Title) -> bool:
    if _JOURNAL_WORD.search(more) or re.search(r"[0-9]{4}|[0-9][,:(] ?[0-9]", more):
        return False
    is_after_question = first.text.endswith(("?", "!")) and not first.outlet
    return is_after_question or len(re.findall(r" [a-z]{4,}", more)) >= 2


def title_to_a_comma(text: str, is_usual: bool) -> Title | None:
    """As Elsevier, Copernicus and SIAM print it: Title, J. Name 7 (2012) 1-9.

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
