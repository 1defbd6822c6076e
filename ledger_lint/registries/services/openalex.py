"""OpenAlex: a second opinion on retractions, and the widest index of titles. A miss denies nothing."""

from collections.abc import Sequence
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.registries.client import OPENALEX, Client, Reply, url_of
from ledger_lint.registries.compare import title_key
from ledger_lint.registries.identifiers import arxiv_id_of, in_url, normal, value_of
from ledger_lint.registries.model import Cited, Work
from ledger_lint.registries.replies import items, json_in, last_word, plain, required_list, work_of

BATCH = 100
_SELECT = "doi,ids,title,publication_year,is_retracted,authorships"


def batch(client: Client, dois: Sequence[str]) -> list[Work]:
    wanted, select = f"doi:{'|'.join(map(value_of, dois))}", f"{_SELECT},abstract_inverted_index"
    return client.ask(url_of(OPENALEX, "works", filter=wanted, per_page=BATCH, select=select), read_list)


def search(client: Client, cited: Cited) -> list[Work]:
    # Lower-case words only: punctuation and upper-case AND, OR and NOT are operators.
    wanted = f"title.search:{title_key(cited.title or '')[:300]}"
    # Without `corpus`, data sets and repository records are hidden.
    url = url_of(OPENALEX, "works", filter=wanted, corpus="all", per_page=10, select=_SELECT)
    return client.ask(url, read_list)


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
