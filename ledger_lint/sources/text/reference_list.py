"""Where a source's reference list lies. Its titles are other people's words, and no evidence."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

_NUMBERING = r"^[ \t]*(?:[0-9IVX]{1,4}\.?[ \t|]+)?"
_HEADING = re.compile(
    rf"(?im){_NUMBERING}(?:references?(?: cited| list| and notes)?|r e f e r e n c e s|bibliograph(?:y|ie)"
    r"|(?:literature|works) cited|literatur(?:verzeichnis)?|literatura citada|bibliograf[ií]a"
    r"|r[eé]f[eéê]r[eê]nc(?:es|ias)(?: bibliogr\w+)?|参考文献)[ \t:.]*$"
)
_LATER_SECTION = re.compile(
    rf"(?im){_NUMBERING}(?:[A-Z][. ]+)?(?:appendi(?:x|ces)|acknowledge?ments?|supplementary|figure legends"
    r"|supporting information|(?:online |materials and )?methods$|open peer review|author contributions"
    r"|conflicts? of interest|chapter [0-9]+)\b"
)
_YEAR = r"(?<![0-9])(?:1[89]|20)[0-9]{2}(?![0-9])"
_AUTHOR = r"[a-zà-ÿ],? [A-Z]{1,3}[,.]|\b[A-Z]\.[ -]?[A-Z]\w+,"
_VOLUME = r"[0-9)] ?[:,] ?[0-9]+ ?[-–] ?[0-9]|\bpp\. ?[0-9]+ ?[-–]"
_VOLUME_PAGES = re.compile(r"[:,] ?[0-9]+ ?[-–] ?[0-9]")
_CUE = re.compile(rf"(?P<volume>{_VOLUME})|(?P<author>{_AUTHOR})|{_YEAR}|\bdoi\b|https?:")
_WIDEST_GAP = 420
"""Characters between two signs of a reference: enough for a long title and a running head."""
_FEWEST_ENTRIES = 5


class ReferenceList:
    """Read from the plain text, so that it costs no look at the layout."""

    def __init__(self, pages: Sequence[str]) -> None:
        self._text = "\n".join(pages)
        self._page_starts = [0, *accumulate(len(page) + 1 for page in pages)]
        self._spans = list(self._headed()) or list(self._headless())

    def holds(self, page: int, offset: int) -> bool:
        place = self._page_starts[page] + offset
        return any(place in span for span in self._spans)

    def _headed(self) -> Iterator[range]:
        for heading in _HEADING.finditer(self._text):
            later = _LATER_SECTION.search(self._text, heading.end())
            runs = self._runs(heading.end(), later.start() if later else len(self._text))
            first = next(runs, [])
            if first and first[0].start() - heading.end() <= _WIDEST_GAP / 2:
                yield range(heading.start(), self._line_end(first[-1]))
                # A table or figure may stand between two parts of the list.
                yield from map(self._span_of, filter(_is_a_list, runs))

    def _headless(self) -> Iterator[range]:
        # Scanning is slow next to reading the file, so it starts only where a page is full of entries.
        starts = self._page_starts
        for page in range(len(starts) - 1):
            if len(_VOLUME_PAGES.findall(self._text, starts[page], starts[page + 1])) >= _FEWEST_ENTRIES / 2:
                runs = self._runs(starts[max(0, page - 1)], len(self._text))
                return map(self._span_of, filter(_is_a_list, runs))
        return iter(())

    def _runs(self, start: int, end: int) -> Iterator[list[re.Match[str]]]:
        run: list[re.Match[str]] = []
        for cue in _CUE.finditer(self._text, start, end):
            if run and cue.start() - run[-1].end() > _WIDEST_GAP:
                yield run
                run = []
            run.append(cue)
        yield run

    def _span_of(self, run: list[re.Match[str]]) -> range:
        volumes = [cue for cue in run if cue["volume"]]
        starts = [cue.start() for cue in run]
        near = run[bisect_left(starts, volumes[0].start() - _WIDEST_GAP) :]
        first = next((cue for cue in near if cue["author"]), volumes[0])
        return range(self._text.rfind("\n", 0, first.start()) + 1, self._line_end(run[-1]))

    def _line_end(self, cue: re.Match[str]) -> int:
        end = self._text.find("\n", cue.end())
        return len(self._text) if end < 0 else end


def is_heading(line: str) -> bool:
    return _HEADING.match(line) is not None


def opens_later_section(line: str) -> bool:
    return _LATER_SECTION.match(line) is not None


def has_year(text: str) -> bool:
    return re.search(_YEAR, text) is not None


def _is_a_list(run: list[re.Match[str]]) -> bool:
    return all(sum(bool(cue[kind]) for cue in run) >= _FEWEST_ENTRIES for kind in ("volume", "author"))
