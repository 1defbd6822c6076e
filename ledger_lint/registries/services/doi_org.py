"""doi.org, the one authority on whether a DOI exists, whichever agency registered it."""

from ledger_lint.document.values import dig
from ledger_lint.identifiers import value_of
from ledger_lint.registries.http.client import Client, LeftTheRegistries, OddReply
from ledger_lint.registries.http.hosts import DOI_ORG, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Work
from ledger_lint.registries.replies import json_in, plain
from ledger_lint.registries.services import crossref

_FOUND, _NOT_FOUND, _FOUND_WITHOUT_VALUES = 1, 100, 200


def exists(client: Client, doi: str) -> bool:
    return client.ask(url_of(DOI_ORG, f"api/handles/{value_of(doi)}"), read_handle)


def agency(client: Client, doi: str) -> str | None:
    """The name of the agency that registered the DOI, or None if it is said not to exist."""
    return client.ask(url_of(DOI_ORG, f"ra/{value_of(doi)}"), read_agency)


def negotiated(client: Client, doi: str) -> Work | None:
    """The record of any agency that offers one."""
    try:
        return client.ask(url_of(DOI_ORG, value_of(doi)), read_csl, "application/vnd.citationstyles.csl+json")
    except LeftTheRegistries:
        return None


def read_handle(reply: Reply) -> bool:
    code = dig(json_in(reply, 200, 404), "responseCode")
    if (reply.status, code) == (404, _NOT_FOUND):
        return False
    if code not in (_FOUND, _FOUND_WITHOUT_VALUES):
        raise OddReply
    return True


def read_agency(reply: Reply) -> str | None:
    entry = dig(json_in(reply), 0)
    if dig(entry, "status") == "DOI does not exist":
        return None
    if not (name := plain(dig(entry, "RA"))):
        raise OddReply
    return name


def read_csl(reply: Reply) -> Work | None:
    if reply.status in (204, 404, 406):
        return None
    return crossref.record(json_in(reply))
