"""Crossref, and the CSL records that other agencies give in the same shape. A miss here denies nothing."""

import html
from collections.abc import Sequence
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.identifiers import normal, value_of
from ledger_lint.registries.http.client import Client, OddReply
from ledger_lint.registries.http.hosts import CROSSREF, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, Kind, Work
from ledger_lint.registries.replies import items, json_in, person, plain, required_list, work_of

BATCH = 50
_DATES = ("issued", "published-print", "published-online", "posted")
_FIELDS = "DOI,title,subtitle,original-title,short-title,author,editor,container-title,type,updated-by"
_SELECT = ",".join((_FIELDS, "relation", "published", *_DATES))
_FIRST_YEAR_OF_WHOLE_BYLINES = 2010
"""Older deposits often name only the first author."""
_RETRACTIONS = {"retraction", "withdrawal", "removal"}
_CONCERNS = {
    "partial_retraction": "it was partly retracted",
    "expression_of_concern": "it has an expression of concern",
}
_KINDS: dict[str, Kind] = {
    "posted-content": "preprint",
    **dict.fromkeys(("dataset", "software", "database", "reference-entry", "standard"), "revised"),
    **dict.fromkeys(("book", "edited-book", "reference-book", "monograph", "book-set"), "collection"),
    **dict.fromkeys(("proceedings", "journal", "journal-issue", "journal-volume"), "collection"),
}


def batch(client: Client, dois: Sequence[str]) -> list[Work]:
    wanted = ",".join(dois)
    url = url_of(CROSSREF, "works", filter=wanted, rows=len(dois), select=f"{_SELECT},abstract")
    return client.ask(url, read_list)


def single(client: Client, doi: str) -> Work | None:
    """The record, if Crossref has one. That of an alias has another DOI."""
    return client.ask(url_of(CROSSREF, f"works/{value_of(doi)}"), read_one)


def search(client: Client, cited: Cited) -> list[Work]:
    text = " ".join([html.unescape((cited.title or "")[:300]), *(name[:40] for name in cited.authors[:1])])
    query = {"query.bibliographic": text.encode("utf-8", "replace"), "rows": 10, "select": _SELECT}
    return client.ask(url_of(CROSSREF, "works", **query), read_list)


def read_list(reply: Reply) -> list[Work]:
    return [record(item) for item in required_list(json_in(reply), "message", "items")]


def read_one(reply: Reply) -> Work | None:
    if reply.status == 404 and reply.body.strip() == b"Resource not found.":
        return None
    work = record(dig(json_in(reply), "message"))
    if not work.identifiers:
        raise OddReply
    return work


def record(item: Any) -> Work:
    titles, kind = items(item, "title"), plain(dig(item, "type"))
    whole = [f"{title}: {rest}" for title, rest in zip(titles, items(item, "subtitle"), strict=False) if rest]
    others = items(item, "original-title") + items(item, "short-title")
    # A book is sometimes cited with the DOI of one of its chapters.
    book = items(item, "container-title") if kind == "book-chapter" and any(titles) else []
    updates = {plain(dig(update, "type")) for update in items(item, "updated-by")}
    years = [dig(item, date, "date-parts", 0, 0) for date in (*_DATES, "published")]
    people = items(item, "author")
    # A book is cited under its editors too. An article's editor only handled its review.
    editors = items(item, "editor") if "book" in kind or not people else []
    is_old = any(isinstance(year, int) and year < _FIRST_YEAR_OF_WHOLE_BYLINES for year in years)
    later = (one for one in items(item, "relation", "is-preprint-of") if dig(one, "id-type") == "doi")
    return work_of(
        [normal("doi", dig(item, "DOI"))],
        [*whole, *titles, *others, *book],
        [person(dig(one, "family"), dig(one, "given")) for one in people + editors],
        years,
        dig(item, "abstract"),
        retracted=bool(updates & _RETRACTIONS),
        venues=items(item, "container-title") + items(item, "short-container-title"),
        has_all_authors=not (editors or (is_old and len(people) == 1)),
        concern=next((words for name, words in _CONCERNS.items() if name in updates), ""),
        kind=_KINDS.get(kind, "article"),
        published_as=next(filter(None, (normal("doi", dig(one, "id")) for one in later)), ""),
    )
