"""Looks up one DOI that Crossref's batch left out, and gets its record or doi.org's denial."""

from collections.abc import Callable
from contextlib import suppress

from ledger_lint.identifiers import likely_meant
from ledger_lint.registries.http.client import CROSSREF, DATACITE, DOI_ORG, Client, Unanswered
from ledger_lint.registries.model import Answer, Work
from ledger_lint.registries.services import crossref, datacite, doi_org

_AGENCIES: dict[str, Callable[[Client, str], Work | None]] = {
    CROSSREF.name: crossref.single,
    DATACITE.name: datacite.single,
}


def answer_for(client: Client, doi: str, today: str) -> Answer:
    agency = None
    with suppress(Unanswered):
        agency = doi_org.agency(client, doi)
    # A prefix alone has an agency too, so only a record or the handle shows that the DOI exists.
    if agency and (answer := _at_agency(client, doi, [agency], today)):
        return answer
    unasked = [] if agency else list(_AGENCIES)
    try:
        exists = doi_org.exists(client, doi)
    except Unanswered:
        if answer := _at_agency(client, doi, unasked, today):
            return answer
        raise
    if exists:
        return _record(client, doi, unasked, today)
    meant = next((other for other in likely_meant(doi) if doi_org.exists(client, other)), "")
    return Answer(DOI_ORG.name, today, None, meant)


def _record(client: Client, doi: str, agencies: list[str], today: str) -> Answer:
    """For a DOI that exists, although no record of it may be on offer."""
    if answer := _at_agency(client, doi, agencies, today):
        return answer
    work = doi_org.negotiated(client, doi) or Work(())
    return Answer(DOI_ORG.name, today, work._replace(identifiers=work.identifiers or (doi,)))


def _at_agency(client: Client, doi: str, agencies: list[str], today: str) -> Answer | None:
    failure = None
    for name in filter(_AGENCIES.__contains__, agencies):
        try:
            if work := _AGENCIES[name](client, doi):
                return Answer(name, today, work)
        except Unanswered as error:
            failure = error
    if failure:
        raise failure
    return None
