"""Europe PMC's open copies: an article as JATS XML, or a preprint as a PDF."""

import re
from collections.abc import Iterator
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.registries.client import EUROPE_PMC, Client, url_of
from ledger_lint.registries.identifiers import kind_of, value_of
from ledger_lint.registries.model import OpenCopy, TextVersion
from ledger_lint.registries.replies import items, json_in, plain, required_list
from ledger_lint.registries.transport import Reply

_REST = "europepmc/webservices/rest"
_QUERIES = {"doi": 'DOI:"{}"', "pmid": "EXT_ID:{} AND SRC:MED", "pmcid": "PMCID:{}"}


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
