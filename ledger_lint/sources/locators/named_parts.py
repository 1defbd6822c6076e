"""Holds a locator's section, table and figure against the source in which its quote was found."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ledger_lint.memo import computed_once
from ledger_lint.sources.locators.sections import section_fit
from ledger_lint.sources.model import Unreadable, plain
from ledger_lint.sources.text.legibility import why_illegible
from ledger_lint.sources.text.numbering import from_roman
from ledger_lint.sources.text.outline import markup_of
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Context, Fit, Question, Verdict
from ledger_lint.text.folding import fold

_WORDS = {
    "table": r"(?i:t ?a ?b(?: ?l ?e|[a-z]{0,5}))",
    "figure": r"(?i:f ?i ?g(?: ?u ?r ?e|[a-z]{0,4})|abb[a-z]*)",
}
_TAGS = {"table": r"(?i)<table[\s>]", "figure": r"(?i)<(?:figure|fig|img|svg)[\s>]"}
_LABEL = r"(?:[A-Z]\.?)?[0-9]{1,3}(?:\.[0-9]{1,2})?(?![0-9])|[IVX]{1,5}\b"
_LIST = rf"(?:{_LABEL})(?:[a-zA-Z]?\s*(?:[-–,&]|and|to)\s*(?:{_LABEL}))*"
_Label = tuple[str, tuple[int, ...]]
"""Its series, as in `S2`, and its number."""


def with_parts(
    source: Source, questions: Sequence[Question], examine: Callable[[list[Question]], Iterable[Verdict]]
) -> Iterator[Verdict]:
    """The verdicts that `examine` gives, with `parts_are` for each quote that is found."""
    asked = [one._replace(with_context=True) if one.parts and not one.quote else one for one in questions]
    for question, verdict in zip(questions, examine(asked), strict=True):
        if verdict.result == "found" and question.parts:
            letters = fold(question.quote or Context(*verdict.context).passage)
            fits = [_part_fit(source, question, part, letters) for part in question.parts]
            yield verdict._replace(parts_are=fits, context=verdict.context if question.with_context else ())
        else:
            yield verdict if question.with_context else verdict._replace(context=())


def _part_fit(source: Source, question: Question, cited: tuple[str, str], letters: str) -> Fit:
    part, written = cited
    try:
        fit = section_fit(source, written, letters) if part == "section" else _fit(source, part, written)
        # A table or figure may be printed far from its section.
        is_excused = part == "section" and len(question.parts) > 1
        return "unknown" if fit == "wrong" and (is_excused or _is_misread(source)) else fit
    except Unreadable:
        return "unknown"


def _is_misread(source: Source) -> bool:
    is_scan = source.is_pdf and source.sheet(len(source.pages) // 2).is_scanned
    return is_scan or why_illegible(source, (), "") is not None


def _fit(source: Source, part: str, written: str) -> Fit:
    """Wrong only for a number beyond all that the source names, since a caption may be a picture."""
    cited = re.fullmatch(rf"\s*(?:{_WORDS[part]}\.?\s*)?({_LABEL})\s*(?:\(?[a-zA-Z]\)?)?\s*", written)
    if cited is None:
        return "unknown"
    label, known = _label(cited[1]), _named(source, part)
    if label in known:
        return "right"
    series, number = label
    if series or len(number) > 1 or any(not other and number < later for other, later in known):
        return "unknown"
    # A style sheet may do the numbering.
    is_unnumbered = len(re.findall(_TAGS[part], markup_of(source))) >= number[0]
    return "unknown" if is_unnumbered or label in _captioned_otherwise(source) else "wrong"


@computed_once
def _named(source: Source, part: str) -> set[_Label]:
    lists = re.findall(rf"{_WORDS[part]}\.?\s*({_LIST})", _text(source))
    return {_label(one) for written in lists for one in re.findall(_LABEL, written)}


@computed_once
def _captioned_otherwise(source: Source) -> set[_Label]:
    return set(_other_captions(_text(source)))


def _other_captions(text: str) -> Iterator[_Label]:
    """The numbers after a line's first word, which may mean a table or figure in another language."""
    for word, label in re.findall(rf"(?m)^[ \t]*([^\W\d]+)\.?[^\S\n]*({_LABEL})", text):
        if not (word.islower() or re.fullmatch("|".join(_WORDS.values()), word)):
            yield _label(label)
    yield from map(_label, re.findall(r"(?m)^[ \t]*([0-9]{1,2})\. ?[^\W\d]+[.:]", text))


def _text(source: Source) -> str:
    return plain("\n".join(source.pages))


def _label(written: str) -> _Label:
    if numbers := re.findall("[0-9]+", written):
        return written[0] if written[0].isalpha() else "", tuple(map(int, numbers))
    return "", (from_roman(written.lower()),)
