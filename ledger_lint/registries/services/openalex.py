"""OpenAlex: a second opinion on retractions, and the widest index of titles and of open copies."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.registries.client import ARXIV, OPENALEX, Client, url_of
from ledger_lint.registries.compare import title_key
from ledger_lint.registries.identifiers import arxiv_id_of, in_url, normal, value_of
from ledger_lint.registries.model import Cited, OpenCopy, TextVersion, Work
from ledger_lint.registries.replies import items, json_in, last_word, plain, required_list, work_of
from ledger_lint.registries.transport import Reply

BATCH = 100
_SELECT = "doi,ids,title,publication_year,is_retracted,authorships"
_VERSIONS: dict[str, TextVersion] = {
    "publishedVersion": "published",
    "acceptedVersion": "accepted",
    "submittedVersion": "preprint",
}


def batch(client: Client, dois: Sequence[str]) -> list[Work]:
    wanted, select = f"doi:{'|'.join(map(value_of, dois))}", f"{_SELECT},abstract_inverted_index"
    return client.ask(url_of(OPENALEX, "works", filter=wanted, per_page=BATCH, select=select), read_list)


def search(client: Client, cited: Cited) -> list[Work]:
    # Lower-case words only: punctuation and upper-case AND, OR and NOT are operators.
    wanted = f"title.search:{title_key(cited.title or '')[:300]}"
    # Without `corpus`, data sets and repository records are hidden.
    url = url_of(OPENALEX, "works", filter=wanted, corpus="all", per_page=10, select=_SELECT)
    return client.ask(url, read_list)


def copies(client: Client, identifier: str) -> Iterator[OpenCopy]:
    yield from client.ask(url_of(OPENALEX, f"works/{identifier}").replace("%3A", ":", 1), read_locations)


def read_locations(reply: Reply) -> list[OpenCopy]:
    """A publisher's location often has no PDF where a repository's has, so all of them count."""
    if reply.status == 404:
        return []
    work = json_in(reply)
    return [
        OpenCopy(
            OPENALEX.name,
            # arXiv asks programs to use this host.
            re.sub(r"^https?://(?:www\.)?arxiv\.org/", f"https://{ARXIV.host}/", link),
            _VERSIONS.get(plain(dig(place, "version")), "unknown"),
            plain(dig(place, "license")) or None,
            plain(dig(work, "title")),
        )
        for place in required_list(work, "locations")
        if dig(place, "is_oa") is True and isinstance(link := dig(place, "pdf_url"), str)
    ]


def read_list(reply: Reply) -> list[Work]:
    return [record(item) for item in required_list(json_in(reply), "results")]


def record(item: Any) -> Work:
    doi = normal("doi", dig(item, "doi"))
    return work_of(
        [doi, in_url(plain(dig(item, "ids", "pmid")))[0], doi and arxiv_id_of(doi)],
        [dig(item, "title")],
        [last_word(dig(one, "author", "display_name")) for one in items(item, "authorships")],
        [dig(item, "publication_year")],
        _abstract(dig(item, "abstract_inverted_index")),
        retracted=dig(item, "is_retracted") is True,
        partial=True,
    )


def _abstract(index: Any) -> str:
    words = index if isinstance(index, dict) else {}
    placed = [(place, word) for word in words for place in items(words, word) if isinstance(place, int)]
    return " ".join(word for _, word in sorted(placed))
