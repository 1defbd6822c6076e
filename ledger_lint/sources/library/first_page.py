"""What the top of a PDF says that it is: the work itself, or an erratum, comment or supplement."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ledger_lint.sources.model import Line, Sheet, plain
from ledger_lint.text.folding import fold

CITING = "a paper that cites the work"
_ERRATUM, _SUPPLEMENT, _COMMENT = "an erratum or notice", "a supplement", "a comment, reply or review"
BY_OTHERS = (CITING, _COMMENT)

SHORTEST_TELLING_TITLE = 20
_MOST_LETTERS_ABOVE = 450
"""A title has no more above it than a journal's masthead."""
_LINES_BELOW = 4
_MOST_PAGES_OF_AN_ERRATUM = 4
_ALIKE = 92
_LABELS = {
    _ERRATUM: r"""
          (?:(?:author|publisher)\S*[ ])? corrections?                        # Author Correction
        | errat(?:um|a) | corrigend(?:um|a) | addendum                        # Erratum
        | (?:notice[ ]of[ ])? retraction (?:[ ]note|[ ]notice)?               # Retraction Note
        | (?:editorial[ ])? expression[ ]of[ ]concern                         # Expression of Concern
    """,
    _SUPPLEMENT: r"""
          (?:electronic[ ]|online[ ])? supp(?:lementary|lemental|orting)[ ](?:online[ ])?
          (?:information|materials?|data|appendix|methods|content|files?|figures?|tables?)  # Supporting Data
        | (?:online[ ]|data[ ])? supplement                                   # Supplement of
        | (?:online[ ]|web[ ])? appendix                                      # Online Appendix
        | additional[ ]file (?:[ ][0-9]+)?                                    # Additional file 1
    """,
    _COMMENT: r"""
          (?:technical[ ]|interactive[ ]|a[ ])? comment(?:s|ary)? (?=[ ]on\b|:)  # Comment on
        | (?:author\S*[ ]|in[ ]|a[ ])? (?:reply|rejoinder)                    # Authors' reply
        | (?:author\S*[ ]|a[ ])? response (?=[ ]to\b|:)                       # Response to
        | re (?=:) | matters[ ]arising                                        # Re:
        | peer[ ]review[ ](?:file|report|history) | referee[ ]report          # Peer Review File
        | decision[ ]letter                                                   # Decision letter
    """,
}
_ODD_LABEL = re.compile(
    r"(?i)\b(?:comment|commentary|correspondence|editorial|discussion|response|abstracts?|poster|highlights?)\b"
)
"""Above a title, one of these may name the work's section of the journal, or a piece about the work."""


class FirstPage:
    def __init__(self, sheet: Sheet, title: str) -> None:
        self._title = fold(title)
        rows = sorted(sheet.lines, key=lambda line: -line.baseline)
        above = accumulate((len(fold(row.text)) for row in rows), initial=0)
        top = [row for row, letters in zip(rows, above, strict=False) if letters <= _MOST_LETTERS_ABOVE]
        headings = [one for one in _headings(sheet.lines, title) if one[0] in top]
        heading = max(headings, key=lambda lines: lines[0].size, default=[])
        self.has_heading = bool(heading)
        """The title stands near the top, on lines of its own."""
        self.mentions_title = bool(title) and self._title in fold("".join(one.text for one in sheet.lines))
        end = max(map(rows.index, heading)) + 1 if heading else len(top)
        self._above = [_text(row.text) for row in rows[:end]]
        self._below = [_text(row.text) for row in rows[end : end + _LINES_BELOW]] if heading else []
        self._labels_above = [_text(row.text) for row in rows[:end] if row not in heading]

    def companion(self, pages: int) -> str:
        """What a label near the title calls the file, if that is not the work itself."""
        # A corrected article may have a banner that names its correction.
        kinds = (kind for kind in self._kinds() if kind != _ERRATUM or pages <= _MOST_PAGES_OF_AN_ERRATUM)
        return next(kinds, "")

    @property
    def has_odd_label(self) -> bool:
        is_short = (row for row in self._labels_above if len(row.split()) <= 4)
        return any(self._kinds()) or any(map(_ODD_LABEL.search, is_short))

    def _kinds(self) -> Iterator[str]:
        for kind, label in _LABELS.items():
            alone = rf"(?ix) \A\W* ({label}) (?:[ ](?:to|for|of|on))? \W*\Z"
            leading = rf"(?ix) \A\W* (?=(?-i:[A-Z])) ({label}) (?: [ ]?[:–—] | [ ](?:to|for|of|on)\b )"
            trailing = rf"(?ix) [:–—-][ ]? ({label}) \W*\Z"
            found = [re.search(one, row) for row in self._above for one in (alone, leading, trailing)]
            found += [re.search(alone, row) for row in self._below]
            # The cited work may be a comment or a correction itself.
            if any(match and fold(match[1]) not in self._title for match in found):
                yield kind


def may_have_a_label(page: str) -> bool:
    """Whether a line starts or ends like a label. This is quick, and `FirstPage` then decides."""
    label = "|".join(_LABELS.values())
    pattern = re.compile(rf"(?ix) \A\W* (?:{label}) | [:–—-][ ]? (?:{label}) \W*\Z")
    return any(pattern.search(_text(line)) for line in page.splitlines())


def main_title(title: str, least: int = SHORTEST_TELLING_TITLE) -> str:
    """Its letters without the subtitle, unless fewer than `least` would be left."""
    main = fold(re.split(r"[:?] | [-–—]+ ", title)[0])
    return main if len(main) >= least else fold(title)


def _text(line: str) -> str:
    """A line's words. A label in spaced capitals, such as "E R R AT U M", is closed up."""
    words = plain(line).removesuffix("Open Access").split()
    is_spaced = len(words) > 2 and all(word.isupper() and len(word) <= 3 for word in words)
    return ("" if is_spaced else " ").join(words)


def _headings(lines: Sequence[Line], title: str) -> Iterator[Sequence[Line]]:
    """Each run of whole lines that reads as the title, give or take a misspelling or a subtitle."""
    from rapidfuzz.fuzz import ratio

    wanted = {fold(title), main_title(title)} - {""}
    letters = [fold(line.text) for line in lines]
    for start in range(len(lines)):
        for end in range(start + 1, min(start + 8, len(lines)) + 1):
            whole = "".join(letters[start:end])
            to_subtitle = "".join(letters[start : end - 1]) + fold(
                re.split(r"[:–—\[]", lines[end - 1].text)[0]
            )
            if letters[start] and any(ratio(a, b) >= _ALIKE for a in wanted for b in (whole, to_subtitle)):
                yield lines[start:end]
