"""Verdicts on quotes with formulas. People type one in many ways, so a difference there proves little."""

import re
from collections.abc import Sequence

from ledger_lint.sources.quotes.examine import examine
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.text.tex import CLOSES, OPENS
from ledger_lint.sources.verdict import Question, Verdict
from ledger_lint.text.folding import Folded, fold

TYPED_OTHERWISE = "differs from the quote in a passage with a formula, which can be typed in several ways"
_FORMULA = re.compile(f"{OPENS}([^{OPENS}{CLOSES}]*){CLOSES}")
_TERM = r"(?:[a-zA-Z]|[0-9]+(?:\.[0-9]+)?%?)"
_TYPED_ONE_WAY = re.compile(rf"{_TERM}(?: ?[<>=≤≥] ?{_TERM})*")
"""As `p < 0.01` is."""
_AS_IN_TEX = re.compile(r"[$\\^_{]")
_LEAST_SCORE, _MOST_LETTERS, _MARGIN = 60, 1500, 2


def verdicts_on(source: Source, questions: Sequence[Question]) -> list[Verdict]:
    r"""Only a quote in TeX is held against the TeX. Another could start after `\neg` there, unnoticed."""
    verdicts = dict(zip(questions, examine(source, questions), strict=True))
    unfound = [one for one, verdict in verdicts.items() if verdict.result != "found"]
    if source.with_tex:
        in_tex = [one for one in unfound if one.quote is None or _AS_IN_TEX.search(one.quote)]
        again = zip(in_tex, examine(source.with_tex, in_tex), strict=True)
        verdicts |= {one: verdict for one, verdict in again if verdict.result == "found"}
    for one in unfound if source.with_formulas_marked else ():
        if one.quote and verdicts[one].result != "found" and _reaches_a_formula(source, Folded(one.quote)):
            verdicts[one] = Verdict("unsure", reason=TYPED_OTHERWISE)
    return [verdicts[one] for one in questions]


def _reaches_a_formula(source: Source, quote: Folded) -> bool:
    """Whether the passage most like the quote has a formula that the quote may spell in another way."""
    from rapidfuzz.fuzz import partial_ratio_alignment

    if OPENS not in source.memo:
        source.memo[OPENS] = _letters_and_formulas(source.with_formulas_marked)
    letters, formulas = source.memo[OPENS]
    near = partial_ratio_alignment(quote.letters[:_MOST_LETTERS], letters, score_cutoff=_LEAST_SCORE)
    if near is None:
        return False
    first, last = (
        near.dest_start - _MARGIN,
        max(near.dest_end, near.dest_start + len(quote.letters)) + _MARGIN,
    )
    return any(_may_differ(text, quote) for start, end, text in formulas if start <= last and end >= first)


def _letters_and_formulas(marked: str) -> tuple[str, list[tuple[int, int, str]]]:
    """With where each formula starts and ends among those letters."""
    page = Folded(marked)
    found = _FORMULA.finditer(page.text)
    return page.letters, [(page.index_at(one.start()), page.index_at(one.end()), one[1]) for one in found]


def _may_differ(formula: str, quote: Folded) -> bool:
    """A browser may put both copies of a formula on the clipboard."""
    is_doubled = len(fold(formula)) > 1 and fold(formula) * 2 in quote.letters
    return is_doubled or bool(_AS_IN_TEX.search(quote.text)) or not _TYPED_ONE_WAY.fullmatch(formula.strip())
