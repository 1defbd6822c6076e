"""Sources that a caller hands over as text or by address. Nothing of them is kept."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger_lint.registries.http import content
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader, NotDownloaded, Resolver
from ledger_lint.registries.http.transport import Limits, Reply
from ledger_lint.sources.model import Unreadable, plain
from ledger_lint.sources.text import markup
from ledger_lint.sources.text.read import source_in
from ledger_lint.sources.text.source import Source

LIMITS = Limits(most_bytes=10_000_000, silence_seconds=15, total_seconds=15)
_MOST_REDIRECTS = 5
_MOST_PAGES = 2000
_PDF_FAULTS = {
    "is encrypted": "encrypted pdf",
    "is too large to read": "pdf too long",
    "hangs or crashes the PDF reader": "pdf too slow",
}


class NotFetched(Exception):
    """The message is the cause, in two or three fixed words."""


def of_text(text: str) -> Source:
    return Source([text], is_paged=False, has_lines=False)


class Fetcher:
    def __init__(self, resolve: Resolver | None = None) -> None:
        self._downloader = Downloader(Client(), resolve, LIMITS, _MOST_REDIRECTS)

    @contextmanager
    def source_at(self, url: str) -> Iterator[Source]:
        """The source at this address. Raises `NotFetched`, also for a PDF that fails inside the block."""
        try:
            reply = self._downloader.reply_to(url)
        except NotDownloaded as failure:
            raise NotFetched(failure.cause) from None
        if not content.is_pdf(reply):
            yield _page_of(reply)
            return
        try:
            with source_in(reply.body, ".pdf", _MOST_PAGES + 1) as source:
                if len(source.pages) > _MOST_PAGES:
                    raise NotFetched("pdf too long")
                if not any(plain(page).strip() for page in source.pages):
                    raise NotFetched("no text in pdf")
                yield source
        except Unreadable as cause:
            raise NotFetched(_PDF_FAULTS.get(str(cause), "unreadable pdf")) from None


def _page_of(reply: Reply) -> Source:
    if (page := content.text_of(reply)) is None:
        raise NotFetched("unsupported content type")
    return markup.source_of(page.text, False) if content.is_markup(reply, page.text) else of_text(page.text)
