"""Europe PMC: the life sciences' index, and open copies as JATS XML or, of a preprint, as a PDF."""

import re
from collections.abc import Iterator
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.identifiers import kind_of, normal, value_of
from ledger_lint.registries.compare.titles import search_words
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.hosts import EUROPE_PMC, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, OpenCopy, TextVersion, Work
from ledger_lint.registries.replies import items, json_in, person, plain, required_list, work_of

_REST = "europepmc/webservices/rest"
_QUERIES = {"doi": 'DOI:"{}"', "pmid": "EXT_ID:{} AND SRC:MED", "pmcid": "PMCID:{}"}


def search(client: Client, cited: Cited) -> list[Work]:
    query = f'TITLE:"{search_words(cited.title)}"'
    url = url_of(EUROPE_PMC, f"{_REST}/search", query=query, format="json", resultType="core", pageSize=10)
    return client.ask(url, read_works)


def read_works(reply: Reply) -> list[Work]:
    return list(map(_work, required_list(json_in(reply), "resultList", "result")))


def _work(result: Any) -> Work:
    journal = dig(result, "journalInfo", "journal")
    return work_of(
        [normal("doi", dig(result, "doi")), normal("pmid", dig(result, "pmid"))],
        [dig(result, "title")],
        [
            person(dig(one, "lastName"), dig(one, "firstName"))
            for one in items(result, "authorList", "author")
        ],
        [dig(result, "pubYear"), dig(result, "firstPublicationDate")],
        retracted="Retracted Publication" in items(result, "pubTypeList", "pubType"),
        venues=[dig(journal, "title"), dig(journal, "medlineAbbreviation")],
        has_all_authors=True,
        translated=plain(dig(result, "title")).startswith("["),
        kind="preprint" if dig(result, "source") == "PPR" else "article",
        partial=True,
    )


def copies(client: Client, identifier: str) -> Iterator[OpenCopy]:
    query = _QUERIES[kind_of(identifier)].format(value_of(identifier).replace('"', ""))
    url = url_of(EUROPE_PMC, f"{_REST}/search", query=query, format="json", resultType="core")
    yield from client.ask(url, _read_results)


def _read_results(reply: Reply) -> list[OpenCopy]:
    return [
        copy
        for result in required_list(json_in(reply), "resultList", "result")[:3]
        for copy in _copies(result)
    ]


def _copies(result: Any) -> Iterator[OpenCopy]:
    licence, title, pmcid = (plain(dig(result, field)) for field in ("license", "title", "pmcid"))
    if dig(result, "source") == "PPR":
        links = (plain(dig(one, "url")) for one in items(result, "fullTextUrlList", "fullTextUrl"))
        for link in (one for one in links if "fulltextRepo" in one):
            yield OpenCopy(EUROPE_PMC.name, link, "preprint", licence or None, title)
    elif dig(result, "isOpenAccess") == "Y" and re.fullmatch("PMC[0-9]+", pmcid):
        version: TextVersion = "accepted" if dig(result, "authMan") == "Y" else "published"
        url = url_of(EUROPE_PMC, f"{_REST}/{pmcid}/fullTextXML")
        yield OpenCopy(EUROPE_PMC.name, url, version, licence or None, title, is_xml=True)
