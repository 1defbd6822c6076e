"""Whether a download is the whole text of the cited work, and not a page or another paper in its place."""

import re
from collections.abc import Iterable
from functools import partial

from ledger_lint.sources.library.identity import identify
from ledger_lint.sources.model import CitedWork, Unreadable
from ledger_lint.sources.text.legibility import why_illegible
from ledger_lint.sources.text.read import source_in
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.text.stubs import has_notice

_WEB_PAGE = "a web page in place of the paper: a landing page, a paywall or a bot wall"
_STUB = "a stub without the paper's text"
_SHORT_PAGE = 600


def fault_of(data: bytes, is_xml: bool, works: Iterable[CitedWork]) -> str | None:
    """What was sent instead, in a few words. `works` is the cited one, under each of its titles."""
    if not (is_xml or b"%PDF-" in data[:1024]) or (
        is_xml and re.match(rb"(?is)[^>]{0,99}html|.{0,300}<html", data)
    ):
        return _WEB_PAGE if b"<" in data[:200] else "something that is no PDF"
    if is_xml and not re.search(rb"<p[\s>]", _body_of(data)):
        return _STUB
    try:
        with source_in(data, ".xml" if is_xml else ".pdf") as source:
            return _fault_of_text(source, works)
    except Unreadable as cause:
        return f"a file that {cause}"


def _body_of(article: bytes) -> bytes:
    """The article's own body, without those of the reviews and replies that follow as `sub-article`."""
    own = article.partition(b"<sub-article")[0]
    return own.partition(b"<body")[2].partition(b"</body>")[0] if b"<article" in own else b""


def why_no_text(source: Source) -> str | None:
    """What a download is, if it cannot be read or only stands in for the text."""
    if reason := why_illegible(source, (), ""):
        return f"a file that {reason}"
    is_short = len(source.pages) <= 2 if source.is_pdf else len(source.pages[0]) < _SHORT_PAGE
    return _STUB if is_short and has_notice(source) else None


def _fault_of_text(source: Source, works: Iterable[CitedWork]) -> str | None:
    if fault := why_no_text(source):
        return fault
    if not any(one.has_identifier or one.has_title for one in map(partial(identify, source), works)):
        return "a paper that carries neither the cited DOI nor the title"
    return None
