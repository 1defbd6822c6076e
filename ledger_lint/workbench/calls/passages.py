"""A source's pages, and the passages on them. A source is named by its key, and never by a path."""

from collections.abc import Sequence
from contextlib import suppress

from ledger_lint.errors import Refused
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.search.passages import Passage, SourceText
from ledger_lint.sources.view.pages import Pages, PdfPages, Spot
from ledger_lint.sources.view.pointing import Chosen
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.sources.browsing import list_sources
from ledger_lint.workflows.sources.showing import Shown
from ledger_lint.workflows.work.drafts import Offer, offers_for

_WIDTHS = range(100, 4001)


def lay_out(desk: Desk, asked: Asked) -> Json:
    """Fills the cache for a source that will be wanted soon. Other requests need not wait for that."""
    with desk.lock:
        [(_, source, _)] = list_sources(desk.now().works, [asked.text("key")])
    if source:
        with suppress(Unreadable):
            _ = SourceText(source.file).parts
    return {}


def words(desk: Desk, asked: Asked) -> Json:
    pages = desk.source(asked).pages
    return {"words": pages.words(_page(pages, asked))}


def picture(desk: Desk, asked: Asked) -> bytes:
    if not isinstance(pages := desk.source(asked).pages, PdfPages):
        raise Refused("Only a PDF has pictures of its pages.")
    return pages.picture(_page(pages, asked), asked.number("width", _WIDTHS))


def search(desk: Desk, asked: Asked) -> Json:
    shown = desk.source(asked)
    return {"offers": offered(shown, offers_for(shown.opened, asked.text("query"), ()))}


def find(desk: Desk, asked: Asked) -> Json:
    return _place(desk.source(asked).pages, Passage(asked.text("text"), asked.text("page") or None, "", ""))


def choose(desk: Desk, asked: Asked) -> Json:
    shown = desk.source(asked)
    first, last = (_spot(shown.pages, asked.part(end)) for end in ("first", "last"))
    return _chosen(shown, shown.pointer.choose(first, last))


def grow(desk: Desk, asked: Asked) -> Json:
    shown = desk.source(asked)
    spots = shown.pages.spots(asked.text("text"), shown.pages.named(asked.text("page")))
    return _chosen(shown, shown.pointer.grown(spots, asked.number("step", range(-1, 2, 2))))


def offered(shown: Shown | None, offers: Sequence[Offer]) -> list[Json]:
    """Each passage once. The page asks for the place of any but the first when it comes to it."""
    distinct: dict[str, Offer] = {}
    for offer in offers:
        distinct.setdefault(normal_form(offer.passage.text), offer)
    return [
        {
            "text": offer.passage.text,
            "page": offer.placed.page,
            "section": offer.placed.section,
            "isHighlighted": offer.passage.is_highlighted,
            "record": offer.record.id if offer.record else None,
            "cautions": [],
            "place": _place(shown.pages, offer.passage) if shown and not at else None,
        }
        for at, offer in enumerate(distinct.values())
    ]


def _chosen(shown: Shown, chosen: Chosen) -> Json:
    return offered(shown, [Offer(chosen.passage)])[0] | {"cautions": chosen.cautions}


def _place(pages: Pages, passage: Passage) -> Json:
    """Its words, and the page to show even if it has none."""
    near = pages.named(passage.page)
    spots = list(dict.fromkeys(pages.spots(passage.text, near)))
    return {
        "spots": [one._asdict() for one in spots],
        "page": spots[0].page if spots else next(iter(near), 0),
    }


def _page(pages: Pages, asked: Asked) -> int:
    return asked.number("page", range(len(pages.names)))


def _spot(pages: Pages, asked: Asked) -> Spot:
    page = _page(pages, asked)
    return Spot(page, asked.number("word", range(len(pages.words(page)))))
