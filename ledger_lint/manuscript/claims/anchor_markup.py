"""Anchors that were copied from the manuscript's source, markup and all."""

import re
from collections.abc import Iterator

from ledger_lint.manuscript.model import FileText, Manuscript

_MARKUP = re.compile(r"[\\@$`{}#]|\]\(|\^\[|\[\^|<[a-z/!]|&#?\w+;|\(ref:")
_BRACES = r"\{(?:[^{}]|\{[^{}]*\})*(?:\}|\Z)"
_CITATION = rf"""(?x)
      \\[A-Za-z]*[Cc]ite[a-zA-Z]*\*?               # \citep
      (?: \s?\[[^\]]*(?:\]|\Z)                     #   [p. 3]
        | \([^()]*\)(?=[(\[{{])                    #   (see)
        | {_BRACES}                                #   {{ash}}
      )*
    | \[ [^\[\]@]{{0,80}} @ [^\[\]]* (?:\]|\Z)     # [see @ash, p. 3]
    | \{{cite[:\w]*\}} `[^`]*`?                    # {{cite:p}}`ash`
    | \#cite\([^()]*\)                             # #cite(<ash>)
    | (?<![\w\\]) -?@[\w{{][^\s,;\[\]()]*(?<![.:?!])  # @ash
      (?:[ ]?\[[^\[\]]*\](?!\())?                  #   [p. 3]
"""
_UNPRINTED = rf"""(?x)
      \\(?:[A-Za-z]*ref|label|index|footnote|textcolor|begin|end)\*?{_BRACES}  # \label{{a}}
    | (?m:(?<![\\\d])(?<!\d[ ])%.*$)                   # % a comment, but not 5 %
    | <!--.*?-->                                       # <!-- a comment -->
    | </?[a-zA-Z][\w:.-]*(?:[ ][\w-]+=[^<>]*)?/?>      # <span class="a">
    | \]\([^()\s]*\)                                   # ](https://example.org)
    | \{{[#.][^{{}}]*\}}                               # {{#sec-a}}
    | \^\[[^\]]*\]                                     # ^[a note]
    | \[\^[^\]]*\]                                     # [^1]
    | \((?:ref|\\?\#[a-z]+):[\w/-]+\)                  # (ref:caption) or (#tab:a)
    | \#footnote\[[^\]]*\]                             # #footnote[a note]
    | \#[a-z][\w.-]*(?:\([^()]*\))?(?=\[)              # #emph, before its [text]
    | \{{[a-z:]+\}}(?=`)                               # {{sub}}, before its `text`
    | \A[^\s{{}}]*(?:\{{[^\s{{}}]*)?\}}(?=\W)(?<=\d\}})  # ash2020}}, cut off at the start
"""


def has_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def has_citation(text: str) -> bool:
    return has_markup(text) and re.search(_CITATION, text) is not None


def rendered(text: str) -> str:
    """What a fragment of LaTeX, Markdown, Typst or HTML prints, near enough."""
    import html

    from ledger_lint.text.tex_symbols import plain

    text = html.unescape(re.sub(_UNPRINTED, "", re.sub(_CITATION, " ", text)))
    return plain(text)


def verbatim_spans(manuscript: Manuscript, text: str) -> Iterator[tuple[int, int]]:
    """The prose printed by each place where the source holds `text`. This sees through the user's macros."""
    pattern = re.compile(r"\s+".join(map(re.escape, text.split())) + r"(?!(?<=\w)\w)")
    sources: dict[FileText, None] = dict.fromkeys(source for source, _ in manuscript.run_origins)
    for source in sources:
        for match in list(pattern.finditer(source.text))[:2]:
            if span := _printed_by(manuscript, source, *match.span()):
                yield span


def _printed_by(manuscript: Manuscript, source: FileText, start: int, end: int) -> tuple[int, int] | None:
    ends = [*manuscript.run_offsets[1:], len(manuscript.prose)]
    spans = [
        (offset + max(start - origin, 0), min(stop, offset + end - origin))
        for offset, stop, (own, origin) in zip(
            manuscript.run_offsets, ends, manuscript.run_origins, strict=True
        )
        if own is source and origin < end and origin + stop - offset > start
    ]
    worded = [(first, last) for first, last in spans if re.search(r"\w", manuscript.prose[first:last])]
    return (worded[0][0], worded[-1][1]) if worded else None
