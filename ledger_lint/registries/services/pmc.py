"""PubMed Central's open copies: its id converter, and the files in its cloud service."""

import re
from collections.abc import Iterator
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.identifiers import kind_of, value_of
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.hosts import PMC_CLOUD, PMC_IDS, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import OpenCopy
from ledger_lint.registries.replies import json_in, plain, required_list, texts, xml_in

_BUCKET = "{http://s3.amazonaws.com/doc/2006-03-01/}"
_MOST_VERSIONS = 5


def copies(client: Client, identifier: str) -> Iterator[OpenCopy]:
    pmcid = value_of(identifier).upper() if kind_of(identifier) == "pmcid" else _pmcid(client, identifier)
    if not pmcid:
        return
    listing = url_of(PMC_CLOUD, "", **{"list-type": 2, "delimiter": "/", "prefix": f"{pmcid}."})
    for name in client.ask(listing, read_versions, "application/xml")[:_MOST_VERSIONS]:
        yield from client.ask(url_of(PMC_CLOUD, f"metadata/{name}.json"), read_metadata)


def _pmcid(client: Client, identifier: str) -> str | None:
    url = url_of(PMC_IDS, "tools/idconv/api/v1/articles/", ids=value_of(identifier), format="json")
    return client.ask(url, _read_pmcid)


def _read_pmcid(reply: Reply) -> str | None:
    pmcid = plain(dig(required_list(json_in(reply), "records"), 0, "pmcid"))
    return pmcid if re.fullmatch("PMC[0-9]+", pmcid) else None


def read_versions(reply: Reply) -> list[str]:
    """The names of the versions, such as `PMC123.2`, the latest first."""
    root = xml_in(reply, f"{_BUCKET}ListBucketResult", "ListBucketResult")
    paths = texts(root, "{*}CommonPrefixes/{*}Prefix", "{*}Contents/{*}Key")
    names = {found[1] for path in paths if (found := re.match(r"(PMC[0-9]+\.[0-9]{1,4})/", path))}
    return sorted(names, key=lambda name: -int(name.partition(".")[2]))


def read_metadata(reply: Reply) -> list[OpenCopy]:
    if reply.status == 404:
        return []
    record = json_in(reply)
    return [copy for field in ("pdf_url", "xml_url") if (copy := _copy(record, field))]


def _copy(record: Any, field: str) -> OpenCopy | None:
    link = re.fullmatch(r"s3://pmc-oa-opendata/([^?]+)(?:\?md5=([0-9a-f]{32}))?", plain(dig(record, field)))
    if not link:
        return None
    return OpenCopy(
        PMC_CLOUD.name,
        url_of(PMC_CLOUD, link[1]),
        "accepted" if dig(record, "is_manuscript") else "published",
        plain(dig(record, "license_code")) or None,
        plain(dig(record, "title")),
        is_xml=field == "xml_url",
        md5=link[2],
    )
