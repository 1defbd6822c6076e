"""DataCite. It hides some registered DOIs, so a miss here denies nothing."""

from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.identifiers import arxiv_id_of, normal, value_of
from ledger_lint.registries.http.client import Client, OddReply
from ledger_lint.registries.http.hosts import DATACITE, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Work
from ledger_lint.registries.replies import items, json_in, person, person_named, work_of


def single(client: Client, doi: str) -> Work | None:
    return client.ask(url_of(DATACITE, f"dois/{value_of(doi)}"), read_one, "application/vnd.api+json")


def read_one(reply: Reply) -> Work | None:
    value = json_in(reply, 200, 404)
    if reply.status == 404 and dig(value, "errors", 0, "status") == "404":
        return None
    record = dig(value, "data", "attributes")
    if not (doi := normal("doi", dig(record, "doi"))):
        raise OddReply
    arxiv_id = arxiv_id_of(doi)
    abstracts = [one for one in items(record, "descriptions") if dig(one, "descriptionType") == "Abstract"]
    submitted = [dig(one, "date") for one in items(record, "dates") if dig(one, "dateType") == "Submitted"]
    return work_of(
        [doi, arxiv_id],
        [dig(title, "title") for title in items(record, "titles")],
        map(_person, items(record, "creators")),
        [dig(record, "publicationYear"), *submitted],
        dig(abstracts, 0, "description"),
        has_all_authors=True,
        kind="preprint" if arxiv_id else "revised",
        partial=bool(arxiv_id),
    )


def _person(creator: Any) -> Any:
    if dig(creator, "nameType") == "Organizational":
        return None
    return person(dig(creator, "familyName"), dig(creator, "givenName")) or person_named(dig(creator, "name"))
