"""Footnote and citation marks, which a true quote may leave out. Exponents are not among them."""

import re
from collections.abc import Iterator

from ledger_lint.sources.model import LOWERED, MISDRAWN, ODD_FONT, RAISED, plain
from ledger_lint.text.splices import Splice, spliced

_NUMBERS = r"[0-9]{1,3}[a-z]?(?:\s?[,;–‐-]\s?[0-9]{1,3}[a-z]?){0,30}"
_MARK = re.compile(rf"[\[(,]?(?:{_NUMBERS}|[a-z](?:,[a-z])*|[ivx]+|note \d+|T?M)[\]),]?[*†‡]*")
_RAISED = re.compile(
    rf"{RAISED}[^{LOWERED}]{{1,80}}{LOWERED}(?:[,–-]?{RAISED}[^{LOWERED}]{{1,80}}{LOWERED})*"
    r"|[⁰¹²³⁴-⁹]+(?:[,˒–⁻][⁰¹²³⁴-⁹]+)*"
)
_BRACKETED = re.compile(rf"(?<=[\s.,;:)\]”’a-z])\[{_NUMBERS}\]")
# Plain text has lost the raising, as in `effect.12 The`.
_FLATTENED = re.compile(
    rf"(?:(?<=[a-z]{{2}}[.,;)”])|(?<=[a-z]{{2}}[.,][”’\"])|(?<=[a-z]{{4}}))(?:{_NUMBERS})(?=[.,;:]?(?:\s|\Z))"
)
_TAKES_A_POWER = re.compile(r"(?:(?<![^\W\d_])(?:[^\W\d_]|[kcmμµnd]m|ft|mi|chi|eta|sin|cos|log)|\d\))\Z")


def marks_in(text: str, flattened: bool = False) -> Iterator[tuple[int, int]]:
    for match in _RAISED.finditer(text):
        content = plain(match[0]).strip().translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻", "0123456789,-"))
        before = plain(text[max(0, match.start() - 16) : match.start()])
        is_mark = _MARK.fullmatch(content.replace("][", ",")) and MISDRAWN not in match[0]
        if is_mark and not (content[0].isdigit() and _takes_a_power(before)):
            yield match.span()
    for match in _BRACKETED.finditer(text):
        before = text[max(0, match.start() - 12) : match.start()].replace(ODD_FONT, "")
        if not re.search(r"(?:\b(?:CI|IQR|range|interval|[A-Za-z])|[0-9%]) ?\Z", before) or _is_year(before):
            yield match.span()
    if flattened:
        yield from (match.span() for match in _FLATTENED.finditer(text))


def without_marks(text: str) -> str:
    """Takes out the raised marks; people mostly copy those in brackets."""
    return spliced(text, (Splice(start, end, "") for start, end in marks_in(text) if text[start] != "["))


def _takes_a_power(before: str) -> bool:
    if _is_year(before) or re.search(r"(?:19|20)\d\d[a-z]?\)\Z", before):
        return False
    return before[-1:].isdigit() or bool(_TAKES_A_POWER.search(before))


def _is_year(before: str) -> bool:
    return bool(re.search(r"\b(?:1[5-9]|20)\d\d ?\Z", before))
