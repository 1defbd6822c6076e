"""Anchors that were copied from the manuscript's source, markup and all."""

import re
from collections.abc import Iterator

from ledger_lint.manuscript.model import FileText, Manuscript

_MARKUP = re.compile(r"[\\@$`{}#]|\]\(|\^\[|\[\^|<[a-z/!]|&#?\w+;|\(ref:")
_BRACES = r"\{(?:[^{}]|\{[^{}]*\})*(?:\}|\Z)"
_CITATION = (
    rf"\\[A-Za-z]*[Cc]ite[a-zA-Z]*\*?(?:\s?\[[^\]]*(?:\]|\Z)|\([^()]*\)(?=[(\[{{])|{_BRACES})*"
    r"|\[[^\[\]@]{0,80}@[^\[\]]*(?:\]|\Z)|\{cite[:\w]*\}`[^`]*`?|#cite\([^()]*\)"
    r"|(?<![\w\\])-?@[\w{][^\s,;\[\]()]*(?<![.:?!])(?: ?\[[^\[\]]*\](?!\())?"
)
_UNPRINTED = (
    rf"\\(?:[A-Za-z]*ref|label|index|footnote|textcolor|begin|end)\*?{_BRACES}|(?m:(?<![\\\d])(?<!\d )%.*$)"
    r"|<!--.*?-->|</?[a-zA-Z][\w:.-]*(?: [\w-]+=[^<>]*)?/?>|\]\([^()\s]*\)|\{[#.][^{}]*\}"
    r"|\^\[[^\]]*\]|\[\^[^\]]*\]|\((?:ref|\\?#[a-z]+):[\w/-]+\)"
    r"|#footnote\[[^\]]*\]|#[a-z][\w.-]*(?:\([^()]*\))?(?=\[)|\{[a-z:]+\}(?=`)|\A[^\s{}]*(?:\{[^\s{}]*)?\}(?=\W)(?<=\d\})"
)


def has_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def has_citation(text: str) -> bool:
    return has_markup(text) and re.search(_CITATION, text) is not None


def rendered(text: str) -> str:
    """What a fragment of LaTeX, Markdown, Typst or HTML prints, near enough."""
    import html

    from ledger_lint.manuscript.bibliography.tex.symbols import plain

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
