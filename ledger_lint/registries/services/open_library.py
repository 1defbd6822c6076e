"""Open Library, a catalogue of books. One entry stands for all the editions of a work."""

from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.registries.compare.titles import search_words
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.hosts import OPEN_LIBRARY, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, Work
from ledger_lint.registries.replies import items, json_in, person_named, required_list, work_of

_FIELDS = "title,author_name,first_publish_year,publish_year"


def search(client: Client, cited: Cited) -> list[Work]:
    """The books with the main title, since the catalogue keeps a subtitle apart."""
    title = search_words((cited.title or "").partition(": ")[0])
    return client.ask(url_of(OPEN_LIBRARY, "search.json", title=title, fields=_FIELDS, limit=20), read_books)


def read_books(reply: Reply) -> list[Work]:
    return list(map(_book, required_list(json_in(reply), "docs")))


def _book(entry: Any) -> Work:
    years = items(entry, "first_publish_year") + items(entry, "publish_year")
    authors = map(person_named, items(entry, "author_name"))
    return work_of([], [dig(entry, "title")], authors, years, kind="revised", partial=True)
