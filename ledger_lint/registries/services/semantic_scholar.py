"""Semantic Scholar, which knows the conference papers in computing that have no DOI."""

from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.genres import is_preprint_server
from ledger_lint.identifiers import arxiv_id_of, normal
from ledger_lint.registries.compare.titles import search_words
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.hosts import SEMANTIC_SCHOLAR, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, Work
from ledger_lint.registries.replies import items, json_in, person_named, plain, required_list, work_of

_FIELDS = "title,authors,year,venue,publicationVenue,journal,externalIds"
_IDENTIFIERS = {"doi": "DOI", "arxiv": "ArXiv", "pmid": "PubMed"}


def search(client: Client, cited: Cited) -> list[Work]:
    """The one best match for the title, if there is any."""
    query = search_words(cited.title)
    return client.ask(
        url_of(SEMANTIC_SCHOLAR, "graph/v1/paper/search/match", query=query, fields=_FIELDS), read_match
    )


def read_match(reply: Reply) -> list[Work]:
    if reply.status == 404 and dig(json_in(reply, 404), "error") == "Title match not found":
        return []
    return list(map(record, required_list(json_in(reply), "data")))


def record(item: Any) -> Work:
    identifiers = [normal(kind, dig(item, "externalIds", name)) for kind, name in _IDENTIFIERS.items()]
    written = [dig(item, "venue"), dig(item, "journal", "name"), dig(item, "publicationVenue", "name")]
    names = list(filter(None, map(plain, [*written, *items(item, "publicationVenue", "alternate_names")])))
    venues = [name for name in names if not is_preprint_server(name)]
    is_only_at_arxiv = any(identifiers) and all(map(arxiv_id_of, filter(None, identifiers)))
    return work_of(
        identifiers,
        [dig(item, "title")],
        [person_named(dig(one, "name")) for one in items(item, "authors")],
        [dig(item, "year")],
        venues=venues,
        has_all_authors=True,
        kind="preprint" if (names or is_only_at_arxiv) and not venues else "article",
        partial=True,
    )
