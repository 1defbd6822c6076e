"""Where a source's reference list lies. Its titles are other people's words, and no evidence."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from ledger_lint.text.list_headings import is_list_heading

_NUMBERING = r"^[ \t]*(?:[0-9IVX]{1,4}\.?[ \t|]+)?"
_LATER_SECTION = re.compile(
    rf"""(?imx) {_NUMBERING} (?:[A-Z][. ]+)? (?:
          appendix | appendices | supplementary | supporting\ information | figure\ legends
        | acknowledge?ments? | author\ contributions | conflicts?\ of\ interest | open\ peer\ review
        | (?:online\ |materials\ and\ )? methods$
        | chapter\ [0-9]+
    )\b"""
)
_NAME = r"[^\W\d_a-z][\w'’´¨`-]{1,30}"
_FIRST_AUTHOR = rf"""(?x:
      (?:[a-z]{{2,3}}\ ){{0,2}} {_NAME} (?:\ {_NAME})? ,?\ [A-Z]{{1,3}}
      (?:[,.:;-]|\ \(|\ et\ al|\ and\ |$)                                           # van der Berg PJ,
    | (?:[A-Z]\.[ -]?){{1,3}} {_NAME}                                               # P. J. Berg
    | {_NAME} (?:,|\ [A-Z]\.?|\ {_NAME})? \ {_NAME} (?:[,.;]\ |\ and\ |\ et\ al)    # Per J. Berg and
    | [А-ЯЁІЇЄ][\w-]{{1,30}} ,?\ [А-ЯЁІЇЄ]\.                                        # Берг П.
    | [\u4e00-\u9fff]{{2,4}} [,，、.．]                                             # 王小明，
)"""
_YEAR = r"(?<![0-9])(?:1[89]|20)[0-9]{2}(?![0-9])"
"""Later than in `text.words`, since a count or a page between 1500 and 1799 is likelier than such a year."""
_NUMBERED = rf"[\[(]?[0-9]{{1,3}}[\]).]?\s?(?={_FIRST_AUTHOR})"
_CUE = re.compile(
    rf"""(?mx)
      (?P<numbered> ^{_NUMBERED} )                      # [12] P. Berg
    | (?P<volume>
          [0-9)]\ ?[:,]\ ?[0-9]+\ ?[-–]\ ?[0-9]         # 12(3):45-67
        | \bpp\.\ ?[0-9]+\ ?[-–] )                      # pp. 45-67
    | (?P<author>
          [a-zà-ÿ],?\ [A-Z]{{1,3}}[,.]                  # Berg PJ,
        | \b[A-Z]\.[ -]?[A-Z]\w+, )                     # P. Berg,
    | (?P<year> {_YEAR} )
    | \bdoi\b | https?:
    """
)
"""A sign of a reference."""
_QUICK_CUES = (r"[:,] ?[0-9]+ ?[-–] ?[0-9]", rf"(?m)\n{_NUMBERED}")
_WIDEST_GAP = 420
"""Characters between two signs of a reference: enough for a long title and a running head."""
_FEWEST_ENTRIES = 5


class ReferenceList:
    """The lists in a text, found with no look at the layout. Offsets count a line feed between pages."""

    def __init__(self, pages: Sequence[str]) -> None:
        self._text = "\n".join(pages)
        self._page_starts = [0, *accumulate(len(page) + 1 for page in pages)]

    def holds(self, page: int, offset: int) -> bool:
        place = self._page_starts[page] + offset
        return any(place in span for span in self._spans)

    def headings(self) -> list[range]:
        """Each line that announces a list. One in a table or a table of contents has none under it."""
        lines = re.finditer(r"(?m)^.+$", self._text)
        return [range(*line.span()) for line in lines if is_list_heading(line[0])]

    def headless(self) -> list[range]:
        """The stretches that are plainly lists even with no heading, as Science and physics print them."""
        # Scanning is slow next to reading the file, so it starts only where a page is full of entries.
        starts = self._page_starts
        for page, (start, end) in enumerate(pairwise(starts)):
            text = "\n" + self._text[start:end]
            if any(len(re.findall(cue, text)) >= _FEWEST_ENTRIES / 2 for cue in _QUICK_CUES):
                runs = self._runs(starts[max(0, page - 1)], len(self._text))
                return [self._span_of(run) for run in runs if _is_a_list(run)]
        return []

    @cached_property
    def _spans(self) -> list[range]:
        return [span for heading in self.headings() for span in self._under(heading)] or self.headless()

    def _under(self, heading: range) -> Iterator[range]:
        later = _LATER_SECTION.search(self._text, heading.stop)
        runs = self._runs(heading.stop, later.start() if later else len(self._text))
        first = next(runs, [])
        if first and first[0].start() - heading.stop <= _WIDEST_GAP / 2:
            yield range(heading.start, self._line_end(first[-1]))
            # A table or figure may stand between two parts of the list.
            yield from map(self._span_of, filter(_is_a_list, runs))

    def _runs(self, start: int, end: int) -> Iterator[list[re.Match[str]]]:
        """The cues, in groups that no wide gap divides."""
        run: list[re.Match[str]] = []
        for cue in _CUE.finditer(self._text, start, end):
            if run and cue.start() - run[-1].end() > _WIDEST_GAP:
                yield run
                run = []
            run.append(cue)
        yield run

    def _span_of(self, run: list[re.Match[str]]) -> range:
        """From the line of the first entry to that of the last cue. Running text has cues too."""
        if _has_enough(run, "numbered"):
            # The authors' addresses may come just before, and be numbered too.
            numbered = [cue for cue in run if cue["numbered"]]
            ones = [cue for cue in numbered[: 1 - _FEWEST_ENTRIES] if cue[0].strip("[]().\t\n ") == "1"]
            first = ones[-1] if ones else numbered[0]
        else:
            volume = next(cue for cue in run if cue["volume"])
            authors = (cue for cue in run if cue["author"] and cue.start() >= volume.start() - _WIDEST_GAP)
            first = next(authors, volume)
        return range(self._text.rfind("\n", 0, first.start()) + 1, self._line_end(run[-1]))

    def _line_end(self, cue: re.Match[str]) -> int:
        end = self._text.find("\n", cue.end())
        return len(self._text) if end < 0 else end


def opens_with_author(line: str) -> bool:
    return re.match(_FIRST_AUTHOR, line) is not None


def opens_later_section(line: str) -> bool:
    return _LATER_SECTION.match(line) is not None


def has_year(text: str) -> bool:
    return re.search(_YEAR, text) is not None


def _is_a_list(run: list[re.Match[str]]) -> bool:
    return _has_enough(run, "volume", "author") or _has_enough(run, "numbered", "year")


def _has_enough(run: list[re.Match[str]], *kinds: str) -> bool:
    return all(sum(cue.lastgroup == kind for cue in run) >= _FEWEST_ENTRIES for kind in kinds)
