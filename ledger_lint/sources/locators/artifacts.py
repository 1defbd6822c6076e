"""Holds an artifact's locator against its file. It is free text, so only lines, cells and names are read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger_lint.sources.quotes.artifacts import Artifact
from ledger_lint.sources.verdict import Fit

_LINES = re.compile(
    r"""(?: (?i: \blines? | \bll?\. ) [\s:]* | \bL | \.[A-Za-z]{1,5}: )  # line 3, L3 or fit.py:3
        (?P<first>[0-9]{1,9}) \b (?: (?P<to>\s*(?:[-–—]|to)\s*L?) (?P<last>[0-9]{1,9}) )?""",
    re.VERBOSE,
)
_CELL = re.compile(r"(?i)\bcell\s*[#\[]?([0-9]{1,9})\b")
_KIND = r"(?i:function|func|def|class|method|symbol|variable|constant|macro|chunk|cell)"
_NO_NAME = "body|definition|declaration|docstring|signature|header|call|output"
_NAME = r"[^\W\d][\w.:$-]*"
_NAMED = (
    rf"`({_NAME})(?:\(\))?`",  # `fit`
    rf"({_NAME})\(\)",  # fit()
    rf"\A(?:{_KIND})[\s:]+(?!(?:{_NO_NAME})\Z)['\"]?({_NAME})['\"]?\Z",  # function fit
    rf"\A(?=\S*(?:_|::|[a-z][A-Z]|[a-z]{{2}}\.[a-z]{{5}}))({_NAME})\Z",  # fit_model, but no plain word
)


class Finding(NamedTuple):
    fit: Fit
    fault: str = ""
    """What is wrong, as a clause that follows the locator's name. Never holds the locator's own text."""


def artifact_fit(artifact: Artifact, written: str, quote: str | None, is_code: bool) -> Finding:
    """A report need not show the names of the code that made it. Raises `Unreadable`."""
    found = [
        *_cells(artifact, written),
        *_lines(artifact, written, quote),
        *_names(artifact, written, is_code),
    ]
    by_weight = sorted(found, key=lambda one: ("wrong", "unknown", "right").index(one.fit))
    return by_weight[0] if found else Finding("right" if artifact.has_word(written.strip()) else "unknown")


def with_lines_moved(artifact: Artifact, written: str, quote: str) -> str:
    """The locator with the lines where the quote now stands, if it names others."""
    places = artifact.lines_of(quote)
    if len(places) != 1 or Finding("right") in _lines(artifact, written, quote):
        return written
    if len(cited := list(_LINES.finditer(written))) != 1 or not _counts_from_the_top(artifact, written):
        return written
    [lines], [old] = places, cited
    new = f"{lines[0]}{old['to'] or '-'}{lines[-1]}" if len(lines) > 1 else str(lines[0])
    return written[: old.start("first")] + new + written[old.end() :]


def _counts_from_the_top(artifact: Artifact, written: str) -> bool:
    """Not where the lines may be those of a page as it is shown, or of some part of the file."""
    return artifact.is_plain and not re.search(r"(?i)\b(?:cell|chunk|table|page|section|output)\b", written)


def _lines(artifact: Artifact, written: str, quote: str | None) -> Iterator[Finding]:
    if not (cited := list(_LINES.finditer(written))):
        return
    if not _counts_from_the_top(artifact, written):
        yield Finding("unknown")
        return
    spans = [sorted((int(one["first"]), int(one["last"] or one["first"]))) for one in cited]
    places = artifact.lines_of(quote) if quote else []
    if max(last for _, last in spans) > artifact.line_count:
        yield Finding("wrong", f"names a line beyond the file's last, which is {artifact.line_count}")
    elif not places or any(first <= own[-1] and own[0] <= last for first, last in spans for own in places):
        yield Finding("right")
    elif re.search(r"(?i)\bof\b|[0-9]\s*(?:,|and|&|ff)\s*(?:[0-9]|\.|\Z)", written):
        yield Finding("unknown")
    else:
        yield Finding("wrong", f"names other lines than the quote's, which starts on line {places[0][0]}")


def _cells(artifact: Artifact, written: str) -> Iterator[Finding]:
    for number in map(int, _CELL.findall(written)):
        if artifact.cell_numbers is None:
            yield Finding("unknown")
        else:
            is_there = number in artifact.cell_numbers
            yield Finding("right") if is_there else Finding("wrong", "names a cell that the notebook lacks")


def _names(artifact: Artifact, written: str, is_code: bool) -> Iterator[Finding]:
    clauses = re.split(r"[,;]|\s\(|(?<!\()\)|\s(?:in|at|of)\s", _LINES.sub(",", written))
    names = (name for clause in clauses for form in _NAMED for name in re.findall(form, clause.strip(" :")))
    for name in names:
        # What comes before the last part may be a package, which its own files never spell out.
        own = re.split(r"[.:$]+", name.rstrip(".:$"))[-1]
        if artifact.has_word(own) or own in (artifact.file.stem, artifact.file.suffix[1:]):
            yield Finding("right")
        else:
            yield Finding("wrong", "has a name that the file lacks") if is_code else Finding("unknown")
