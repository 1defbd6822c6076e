"""ClinicalTrials.gov, the authority on NCT numbers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.identifiers import normal, value_of
from ledger_lint.registries.http.client import Client, OddReply
from ledger_lint.registries.http.hosts import TRIALS, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Work
from ledger_lint.registries.replies import items, json_in, required_list, work_of

BATCH = 100
_FIELDS = "NCTId,NCTIdAlias,BriefTitle,OfficialTitle,BriefSummary"


def batch(client: Client, ids: Sequence[str]) -> list[Work]:
    query = {"filter.ids": ",".join(map(value_of, ids)).upper(), "pageSize": len(ids), "fields": _FIELDS}
    return client.ask(url_of(TRIALS, "api/v2/studies", **query), read_list)


def single(client: Client, identifier: str) -> Work | None:
    """The record, or None if the registry denies the number."""
    url = url_of(TRIALS, f"api/v2/studies/{value_of(identifier).upper()}", fields=_FIELDS)
    return client.ask(url, partial(read_one, identifier))


def read_list(reply: Reply) -> list[Work]:
    return [_study(study) for study in required_list(json_in(reply), "studies")]


def read_one(identifier: str, reply: Reply) -> Work | None:
    denial = f"nct number {value_of(identifier)} not found".encode()
    if reply.status == 404 and reply.body.strip().lower() == denial:
        return None
    work = _study(json_in(reply))
    if not work.identifiers:
        raise OddReply
    return work


def _study(study: Any) -> Work:
    names = dig(study, "protocolSection", "identificationModule")
    return work_of(
        [normal("nct", number) for number in (dig(names, "nctId"), *items(names, "nctIdAliases"))],
        [dig(names, "briefTitle"), dig(names, "officialTitle")],
        abstract=dig(study, "protocolSection", "descriptionModule", "briefSummary"),
        kind="trial",
    )
