"""OpenAlex: a second opinion on retractions, and the widest index of titles and of open copies."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.genres import is_preprint_server
from ledger_lint.identifiers import arxiv_id_of, in_url, normal, value_of
from ledger_lint.registries.compare.titles import search_words
from ledger_lint.registries.http.client import Client, OddReply
from ledger_lint.registries.http.hosts import ARXIV, OPENALEX, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, Kind, OpenCopy, TextVersion, Work
from ledger_lint.registries.replies import items, json_in, person_named, plain, required_list, work_of

BATCH, PREPRINT_BATCH = 100, 50
_SELECT = "doi,ids,title,publication_year,is_retracted,authorships,type,locations"
_KINDS: dict[str, Kind] = {"book": "collection", "dataset": "revised", "software": "revised"}
_ADDRESS = r"(?i)://|^www\.|^\S+\.(?:pdf|ps|gz|html?)$"
"""Where OpenAlex knows no venue, it may give the address of a copy as its name."""
_VERSIONS: dict[str, TextVersion] = {
    "publishedVersion": "published",
    "acceptedVersion": "accepted",
    "submittedVersion": "preprint",
}


def batch(client: Client, dois: Sequence[str]) -> list[Work]:
    wanted, select = f"doi:{'|'.join(map(value_of, dois))}", f"{_SELECT},abstract_inverted_index"
    return client.ask(url_of(OPENALEX, "works", filter=wanted, per_page=BATCH, select=select), read_list)


def with_preprints(client: Client, arxiv_ids: Sequence[str]) -> list[Work]:
    """The works that list one of these preprints among their copies."""
    pages = "|".join(f"http://arxiv.org/abs/{value_of(one)}" for one in arxiv_ids)
    wanted = f"locations.landing_page_url:{pages}"
    return client.ask(url_of(OPENALEX, "works", filter=wanted, per_page=BATCH, select=_SELECT), read_list)


def single(client: Client, doi: str) -> Work | None:
    """The record, if any. It costs nothing, so it still comes when the day's budget for lists is spent."""
    url = url_of(OPENALEX, f"works/{doi}", select=f"{_SELECT},abstract_inverted_index")
    return client.ask(url.replace("%3A", ":", 1), read_one)


def read_one(reply: Reply) -> Work | None:
    if reply.status == 404:
        return None
    work = record(json_in(reply))
    if not work.identifiers:
        raise OddReply
    return work


def search(client: Client, cited: Cited) -> list[Work]:
    # A comma would end the filter, so a number that has one is left out.
    wanted = "title.search:" + " ".join(word for word in search_words(cited.title).split() if "," not in word)
    # Without `corpus`, data sets and repository records are hidden.
    url = url_of(OPENALEX, "works", filter=wanted, corpus="all", per_page=10, select=_SELECT)
    return client.ask(url, read_list)


def copies(client: Client, identifier: str) -> Iterator[OpenCopy]:
    yield from client.ask(url_of(OPENALEX, f"works/{identifier}").replace("%3A", ":", 1), read_locations)


def read_locations(reply: Reply) -> list[OpenCopy]:
    """The open PDF of every location, since a repository often has one where the publisher has none."""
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
    places = [*items(item, "primary_location"), *items(item, "locations")]
    venues = [name for place in places for name in _venue_of(place) if not is_preprint_server(name)]
    hosts = (plain(dig(place, "source", "display_name")) for place in places)
    is_preprint = dig(item, "type") == "preprint" or any(map(is_preprint_server, hosts))
    return work_of(
        [doi, in_url(plain(dig(item, "ids", "pmid")))[0], doi and arxiv_id_of(doi)],
        [dig(item, "title")],
        [person_named(dig(one, "author", "display_name")) for one in items(item, "authorships")],
        [dig(item, "publication_year")],
        _abstract(dig(item, "abstract_inverted_index")),
        retracted=dig(item, "is_retracted") is True,
        venues=venues,
        has_all_authors=True,
        kind="preprint" if is_preprint and not venues else _KINDS.get(plain(dig(item, "type")), "article"),
        partial=True,
    )


def _venue_of(place: Any) -> list[str]:
    """The names of a location's venue. A repository, which only keeps a copy, has none."""
    names = [plain(dig(place, "source", "display_name")), plain(dig(place, "raw_source_name"))]
    if dig(place, "source", "type") == "repository":
        return []
    return [name for name in names if name and not re.search(_ADDRESS, name)]


def _abstract(index: Any) -> str:
    words = index if isinstance(index, dict) else {}
    placed = [(place, word) for word in words for place in items(words, word) if isinstance(place, int)]
    return " ".join(word for _, word in sorted(placed))
