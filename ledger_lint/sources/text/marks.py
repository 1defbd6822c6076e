"""Footnote and citation marks, which a true quote may leave out. Exponents are not among them."""

import re
from collections.abc import Iterator

from ledger_lint.sources.model import LOWERED, MISDRAWN, ODD_FONT, RAISED, plain
from ledger_lint.text.printed_citations import FLATTENED, IN_SQUARE_BRACKETS, MARK_NUMBERS, takes_a_power
from ledger_lint.text.splices import Splice, spliced
from ledger_lint.text.words import YEAR

_MARK = re.compile(
    rf"""
    [\[(,]?
    (?: {MARK_NUMBERS}     # 12,13
      | [a-z](?:,[a-z])*   # a,b
      | [ivx]+             # iv
      | note[ ]\d+         # note 3
      | T?M                # TM
    ) [\]),]? [*†‡]*
    """,
    re.VERBOSE,
)
_ONE_RAISED = rf"{RAISED}[^{LOWERED}]{{1,80}}{LOWERED}"
_RAISED = re.compile(rf"{_ONE_RAISED}(?:[,–-]?{_ONE_RAISED})*|[⁰¹²³⁴-⁹]+(?:[,˒–⁻][⁰¹²³⁴-⁹]+)*")
_BEFORE_AN_INTERVAL = re.compile(r"(?:\b(?:CI|IQR|range|interval|[A-Za-z])|[0-9%]) ?\Z")
_MAY_BE_A_POWER = re.compile(r"[0-9]|[d-z]\Z")
"""The first few letters mostly mark the notes of a table."""


def marks_in(text: str, flattened: bool = False) -> Iterator[tuple[int, int]]:
    """The start and end of each mark. With `flattened`, the text may have lost the raising of some."""
    for match in _RAISED.finditer(text):
        content = plain(match[0]).strip().translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻", "0123456789,-"))
        before = plain(text[max(0, match.start() - 16) : match.start()])
        is_mark = _MARK.fullmatch(content.replace("][", ",")) and MISDRAWN not in match[0]
        if is_mark and not (_MAY_BE_A_POWER.match(content) and takes_a_power(before)):
            yield match.span()
    for match in re.finditer(IN_SQUARE_BRACKETS, text):
        before = text[max(0, match.start() - 12) : match.start()].replace(ODD_FONT, "")
        if not _BEFORE_AN_INTERVAL.search(before) or _is_year(before):
            yield match.span()
    if flattened:
        yield from (match.span() for match in re.finditer(FLATTENED, text))


def without_marks(text: str) -> str:
    """The text without its raised marks. Those in brackets stay, since people mostly copy them."""
    return spliced(text, (Splice(start, end, "") for start, end in marks_in(text) if text[start] != "["))


def _is_year(before: str) -> bool:
    return bool(re.search(rf"\b{YEAR} ?\Z", before))
