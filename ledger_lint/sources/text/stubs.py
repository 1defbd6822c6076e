"""Whether a file only stands in for a work: a paywall, an abstract's page, or one that scripts would fill."""

import re

from ledger_lint.sources.model import plain
from ledger_lint.sources.text.source import Source

_GAIN = r"log[ -]?in|sign[ -]?(?:in|up)|subscribe|register|purchase|buy|rent|pay|upgrade|join|become|create"
_NOTICE = re.compile(
    rf"""(?imx)
      (?: (?:^|[.!?:|][ ]) (?=(?-i:[A-Z])) | \b(?:please|you[ ]must|you[ ]need[ ]to)[ ] )  # an order:
      (?: (?:{_GAIN}) \b [^.!?\n]{{0,60}}? \b
          (?: to[ ](?:read|access|view|download|continue|keep|unlock|see) | access | article | full[ ]text )
        | (?:get|request|check|unlock) [ ](?:\w+[ ])? access                 # Get full access
        | (?:enable|turn[ ]on|activate) [ ] (?:javascript|js|cookies) ) \b   # Please enable JavaScript
    | to[ ](?:continue|keep)[ ]reading | to[ ]read[ ]the[ ](?:full|rest[ ]of[ ]this)
    | preview[ ]of[ ]subscription | (?:subscribers|members)[ ]only | only[ ](?:\w+[ ]){{0,2}}subscribers
    | full[- ]text[ ](?:\w+[ ]){{0,3}}(?:not[ ]available|unavailable|embargoed) | under[ ]embargo
    | access[ ]denied | you[ ]do(?:[ ]not|n.t)[ ](?:\w+[ ])?have[ ](?:\w+[ ])?access
    | you[ ]are[ ](?:a[ ])?(?:human|not[ ]a[ ]robot) | checking[ ]your[ ]browser
    """
)
_BARRIER = re.compile(
    r"""(?ix) type=["']?password | (?:class|id)=["'][^"'<>]{0,200}?(?:paywall|regwall|captcha)
    | isAccessibleForFree\W{1,20}false | name=["']?citation_(?:doi|pdf_url|abstract_html_url)"""
)
"""In the markup of any language: a log-in, a paywall, or a publisher's page about an article."""
_ABSTRACT = re.compile(r"(?im)^\s*abstract\s*$")
_SENTENCE = re.compile(r"[^.!?。．！？।؟]{15}[.!?。．！？।؟]")
_PREVIEW = 4000
"""The bytes of running text below which a page may hold no more than an abstract."""
_SHELLS = {
    r"<script": 1,
    r"<script[^<>]*\ssrc=|<noscript|<i?frame": 150,
    r"<div[^<>]*\sid=[^<>]*>\s*</div>": 600,
}
"""Ever surer signs that scripts fill a page, each with the running text below which it counts."""
_MOST_PDF_PAGES, _MOST_CHARACTERS = 2, 200_000


def has_notice(source: Source) -> bool:
    """Whether it tells its reader that the text is withheld, or how to get it."""
    return _NOTICE.search(_lines(source, "\n".join(source.pages))) is not None


def is_stub(source: Source) -> bool:
    """It takes both little running text and a sign that there is more, since a work may be short."""
    text = "\n".join(source.pages) if source.is_paged else "".join(source.pages[:1])
    if len(text) > _MOST_CHARACTERS or (source.is_paged and len(source.pages) > _MOST_PDF_PAGES):
        return False
    running = _running_text(source, text)
    if running >= _PREVIEW:
        return False
    is_shell = any(running < most and re.search(sign, source.markup, re.I) for sign, most in _SHELLS.items())
    has_sections = "<sec>" in source.markup or len(re.findall(r"(?i)<(?:h[2-6]\b|sec\s)", source.markup)) > 1
    is_abstract = source.markup and _ABSTRACT.search(text) and not has_sections
    return bool(is_shell or is_abstract or _BARRIER.search(source.markup) or has_notice(source))


def _running_text(source: Source, text: str) -> int:
    """The bytes in paragraphs that have a sentence, as menus do not, apart from a reference list."""
    headings = source.reference_list.headings()
    before_list = text[: headings[-1].start] if headings and headings[-1].start < len(text) else text
    lines = " ".join(before_list.split()) if source.has_lines else _lines(source, before_list)
    return sum(len(line.encode(errors="replace")) for line in lines.split("\n") if _SENTENCE.search(line))


def _lines(source: Source, text: str) -> str:
    """A paragraph a line. Where lines are the page's own, they stay."""
    parts = text.split("\n") if source.has_lines else re.split(r"\n\s*\n", text)
    return "\n".join(" ".join(plain(part).split()) for part in parts)
