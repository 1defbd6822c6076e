"""Citations by number: `[3, 5–7]`, `(3)` and raised ones. Much else is written in the same way."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from ledger_lint.manuscript.readers.typed.model import Mark, PrintedList
from ledger_lint.manuscript.readers.typed.printed import DASH, LOCATOR, numbers_in
from ledger_lint.text.printed_citations import LEAD_IN, takes_a_power
from ledger_lint.text.words import YEAR

Verdict = Literal["citation", "doubtful", "other"]

_NUMBER = rf"(?:{LEAD_IN})?[0-9]{{1,4}}[a-z]?"
_NUMBERS = rf"{_NUMBER}(?:(?: ?[,;，{DASH}]+ ?|,? (?:and|&) ){_NUMBER}){{0,60}}"
_ONE_SQUARE = rf"\[ ?{_NUMBERS},?(?:{LOCATOR})? ?\]"
_SQUARE = rf"{_ONE_SQUARE}(?: ?[,{DASH}]* ?{_ONE_SQUARE}){{0,60}}"
_ROUND = rf"\( ?{_NUMBERS}(?:{LOCATOR})? ?\)(?:[{DASH}]\([0-9]{{1,3}}\))?"
_FIGURES = "⁰¹²³⁴-⁹"
_RAISED = rf"⁽?[{_FIGURES}]+(?: ?[,⁻{DASH}]+ ?[{_FIGURES}]+){{0,60}}(?![{_FIGURES}]|\.[{_FIGURES}])⁾?"
_IN_ANY_STYLE = rf"""(?x)
      (?: (?<=\b[Rr]ef[.s][ ]) | (?<=\b[Rr]efs\.[ ]) ) (?-x:{_NUMBERS}) \b (?![./]\d)     # refs. 3, 4
    | (?=⁽) (?-x:{_RAISED}) (?<=⁾)
"""
_LETTERED = r"[^\W\d_][\w+]{0,9}[0-9]{2}[a-z]?"
_VALUE_BEFORE = r"(?<![\w.-])([0-9]+(?:\.[0-9]+)?) ?(%|[a-z]{1,6})? ?\Z"
_INTERVAL_BEFORE = r"(?:\b(?:CI|IQR|interval|(?:the|a) range(?: of)?|of (?:shape|size)|array)|[=∈×<>±]) ?\Z"
_LABEL_BEFORE = r"(?i)(?:\b(?:eqn?s?|equations?|formulae?|fig\w*|tables?|steps?|schemes?|n|no)\.?|[=±]) ?\Z"
_MAYBE_A_LABEL = r"(?i)\b(?:reaction|condition|case|example|problem|compound) ?\Z"
_INDEXED = r"(?<![^\W\d])(?:(?!al)[a-z]{2}|[^\W\d])\Z|(?:\w[(\[]|_|\]\)|\.\w+!)\S*\Z"
"""As in `x[1]` or `size(x)[1]`."""
_UNIT = r"(?:[0-9°] ?|[a-z]{3} (?=[A-Z]\Z))\w{1,2}\Z"
"""As in `5 mg` or `vitamin D`, after which a number in brackets is no index."""
_MOST_BEYOND_THE_LIST = 5
_LOOK_BACK = 40
_FIRST_YEAR = 1500
_FRONT_MATTER = 8000
"""In characters, with room for a journal's cover page."""


class Numbering:
    """Which entry has which number. A thesis may have a list for each chapter, each counted from 1."""

    def __init__(self, listed: PrintedList) -> None:
        self.listed = listed
        self._lists: list[dict[str, int]] = []
        self._offsets: list[int] = []
        for at, (typed, _, offset) in enumerate(listed.entries):
            number = typed.number
            if not self._lists or (number == "1" and number in self._lists[-1]):
                self._lists.append({})
                self._offsets.append(offset)
            if number:
                self._lists[-1].setdefault(number, at)

    def for_text_at(self, offset: int) -> dict[str, int]:
        """The next list, or after the last one the longest."""
        following = bisect_right(self._offsets, offset)
        return self._lists[following] if following < len(self._lists) else max(self._lists, key=len)


def marks_by_number(text: str, listed: PrintedList) -> list[Mark]:
    """Those in the style that cites the most entries. Square brackets mean the same in any style."""
    numbering = Numbering(listed)
    square = [*_marks(text, _SQUARE, _judge_square, numbering), *_lettered(text, numbering)]
    others = (_marks(text, _ROUND, _judge_round, numbering), _marks(text, _RAISED, _judge_raised, numbering))
    is_plain = 2 * entries_cited(square) > len(listed.entries)
    best = square if is_plain else max(square, *map(list, others), key=entries_cited)
    needed = 0 if best is square else len(listed.entries) / 4
    if entries_cited(best) <= needed:
        return []
    named = _marks(text, _IN_ANY_STYLE, lambda *_: "citation", numbering)
    return [*best, *(() if best is square else square), *named]


def entries_cited(marks: Sequence[Mark]) -> int:
    return len({entry for mark in marks for entry in mark.entries})


def _marks(
    text: str, pattern: str, judge: Callable[[str, re.Match[str]], Verdict], numbering: Numbering
) -> Iterator[Mark]:
    for found in re.finditer(pattern, text):
        start, end = found.span()
        before = text[max(start - _LOOK_BACK, 0) : start].rpartition("\n")[2]
        known, numbers = numbering.for_text_at(start), numbers_in(found[0])
        entries = [known[str(one)] for one in numbers if str(one) in known]
        missing = [one for one in numbers if str(one) not in known]
        verdict = judge(before, found) if numbers and max(numbers) < _FIRST_YEAR else "other"
        if entries and entries[0] in numbering.listed.linked_from(start, end, str(numbers[0])):
            verdict = "citation"
        if verdict == "citation" and missing:
            verdict = _judge_missing(missing, len(known), before, found[0], numbering.listed.is_sure)
        if verdict == "citation":
            yield Mark(start, end, entries, [f"[{one}]" for one in missing])
        elif verdict == "doubtful":
            yield Mark(start, end)


def _judge_missing(missing: Sequence[int], size: int, before: str, mark: str, is_sure: bool) -> Verdict:
    """A number far beyond the list's last is more often a value than a slip."""
    is_near = max(missing) <= size + _MOST_BEYOND_THE_LIST
    is_plain = mark.strip("[]").isdecimal() and mark[0] == "["
    if not (is_near or mark[0] == "["):
        return "other"
    follows_a_claim = re.search(r"[^\W\d]{2}[.,)”]? ?\Z", before)
    is_in_a_row = mark[0] == "(" and re.search(r"\([0-9]+\)", before)  # as counts are
    return (
        "citation"
        if is_sure and not is_in_a_row and follows_a_claim and (is_near or is_plain)
        else "doubtful"
    )


def _lettered(text: str, numbering: Numbering) -> Iterator[Mark]:
    for found in re.finditer(rf"\[({_LETTERED}(?:[,;] ?{_LETTERED})*)(?:{LOCATOR})?\]", text):
        entries = [numbering.for_text_at(found.start()).get(one) for one in re.split("[,;] ?", found[1])]
        if any(one is not None for one in entries):
            yield Mark(*found.span(), () if None in entries else [one or 0 for one in entries])


def _judge_interval(before: str, mark: str) -> Verdict | None:
    """If it may give the bounds of the value before it, as in `12 [10–14]` and `5 trials [1–5]`."""
    bounds, value = [int(one) for one in re.findall("[0-9]+", mark)], re.search(_VALUE_BEFORE, before)
    if len(bounds) == 2 and value and bounds[0] <= float(value[1]) <= bounds[1]:
        return "doubtful" if value[2] else "other"
    return None


def _judge_square(before: str, found: re.Match[str]) -> Verdict:
    if re.search(_INDEXED, before) and not re.search(_UNIT, before):
        return "doubtful" if re.search(r"[a-z] [a-z]{2}\Z", before) else "other"
    if verdict := _judge_interval(before, found[0]):
        return verdict
    if re.match(r"-?[a-z]{4}", found.string[found.end() : found.end() + 5]):
        return "doubtful" if before.endswith(" ") else "other"  # as in benzo[1,2]dioxole
    is_pair = len(re.findall("[0-9]+", found[0])) == 2 and found[0].count("[") == 1
    return "doubtful" if is_pair and re.search(_INTERVAL_BEFORE, before) else "citation"


def _judge_round(before: str, found: re.Match[str]) -> Verdict:
    after = found.string[found.end() : found.end() + 3]
    is_in_a_formula = re.search(_INDEXED, before) or after[:1].isalnum()
    if is_in_a_formula or re.search(_LABEL_BEFORE, before) or _is_among_authors(before, found):
        return "other"
    if verdict := _judge_interval(before, found[0]):
        return verdict
    if found[0][1:-1].isdecimal() and (_is_an_item(before, found) or _numbers_an_equation(found)):
        return "other"
    if re.search(r"(?<![\w.-])[0-9.]*[0-9]%? ?\Z", before) and not re.search(rf"{YEAR} ?\Z", before):
        # In a table, `12 (34)` is a count and its share.
        return "citation" if re.search(r"[a-z]{2} \S+ ?\Z", before) and after[:1] in tuple(".,;") else "other"
    return "doubtful" if re.search(_MAYBE_A_LABEL, before) or "e.g." in found[0] else "citation"


def _is_an_item(before: str, found: re.Match[str]) -> bool:
    """Whether it numbers what follows it, as in "two causes: (1) frost and (2) drought"."""
    if not re.match(r" [^\W\d]", found.string[found.end() : found.end() + 2]):
        return False
    if re.search(r"(?:\A|[:;]|[,;] (?:and|or)) ?\Z", before):
        return True
    number, text = int(found[0][1:-1]), found.string
    around = text[max(found.start() - 400, 0) : found.end() + 400]
    neighbour = rf"(?:[:;,.]|\b(?:and|or)) \((?:{number - 1}|{number + 1})\) [^\W\d]"
    return number < 10 and re.search(neighbour, around) is not None


def _numbers_an_equation(found: re.Match[str]) -> bool:
    line = found.string[max(found.start() - 60, 0) : found.start()].rpartition("\n")[2]
    is_last = found.string[found.end() : found.end() + 1] not in tuple(".,;")
    return is_last and not re.search(r"[a-z]{3}\W*\Z", line) and (not line.strip() or "=" in line)


def _judge_raised(before: str, found: re.Match[str]) -> Verdict:
    after = found.string[found.end() : found.end() + 2]
    if not before.strip():  # as the subject of a sentence, and not as the number of a note or an address
        return "citation" if re.match(" [a-z]|, ", after) else "other"
    is_isotope = after[:1].isalpha() and before[-1] in " ([/-"
    is_signed = re.search(rf"(?:[⁺⁻]|[{_FIGURES}][./])\Z", before) or after[:1] in ("⁺", "⁻")
    if is_isotope or is_signed or _is_among_authors(before, found):
        return "other"
    if takes_a_power(before):
        return _judge_power(before, found[0], after)
    may_be_squared = found[0] == "²" and re.search(r"\b[^\W\d]{2,4}\Z", before) and after[:1] in " )"
    return "doubtful" if may_be_squared else "citation"


def _judge_power(before: str, mark: str, after: str) -> Verdict:
    """After a figure, a letter or a unit. Those also end names, such as `IL-6` and `vitamin D`."""
    ends_a_name = re.search(r"[^\W\d]-?[0-9]+\Z|\w[-‐ ][A-HK-P]\Z", before)
    if mark in ("²", "³"):
        return "doubtful" if ends_a_name else "other"
    if re.search(r"(?<![\w.-])(?:10|[0-9])\Z", before):
        return "other"
    ends_a_phrase = ends_a_name or re.search(r"\)\Z|[0-9°] ?[^\W\d]+\Z", before)
    return "citation" if ends_a_phrase and not after[:1].isalpha() else "doubtful"


def _is_among_authors(before: str, found: re.Match[str]) -> bool:
    """Whether it points to an address: it stands in a row of names or addresses near the start."""
    text = found.string
    if found.start() > _FRONT_MATTER:
        return False
    paragraph = text[text.rfind("\n", 0, found.start()) + 1 : text.find("\n", found.end())]
    words = re.findall(r"[^\W\d_]{2,}", paragraph)
    is_all_names = len(words) > 1 and 3 * sum(word.islower() for word in words) <= len(words)
    ends_a_statement = re.search(rf"(?:[a-z]\.|\b[a-z]+|{YEAR}\)?) ?\Z", before)
    return re.match(f"[{_FIGURES}]", paragraph) is not None or (is_all_names and not ends_a_statement)
