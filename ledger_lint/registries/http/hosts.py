"""The services that we may ask, the pace that each allows, and the mirror that may stand in for them."""

import os
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from ledger_lint.errors import LedgerLintError


class Service(NamedTuple):
    name: str
    host: str
    seconds_apart: float
    """From the start of one request to the start of the next."""
    at_once: int = 1
    key: str = ""
    """The variable that holds a key to it."""


DOI_ORG = Service("doi.org", "doi.org", 0.1, at_once=4)
CROSSREF = Service("Crossref", "api.crossref.org", 0.2)
DATACITE = Service("DataCite", "api.datacite.org", 0.6)
CROSSCITE = Service("Crosscite", "data.crosscite.org", 0.6)
OPENALEX = Service("OpenAlex", "api.openalex.org", 0.1, at_once=4, key="OPENALEX_API_KEY")
PUBMED = Service("PubMed", "eutils.ncbi.nlm.nih.gov", 0.35, key="NCBI_API_KEY")
ARXIV = Service("arXiv", "export.arxiv.org", 3.0)
TRIALS = Service("ClinicalTrials.gov", "clinicaltrials.gov", 1.0)
SERVICES = (DOI_ORG, CROSSREF, DATACITE, CROSSCITE, OPENALEX, PUBMED, ARXIV, TRIALS)
PMC_IDS = Service("PMC's id converter", "pmc.ncbi.nlm.nih.gov", 0.35)
PMC_CLOUD = Service("PMC", "pmc-oa-opendata.s3.amazonaws.com", 0.1)
EUROPE_PMC = Service("Europe PMC", "www.ebi.ac.uk", 0.2)
SEMANTIC_SCHOLAR = Service("Semantic Scholar", "api.semanticscholar.org", 6.0, key="SEMANTIC_SCHOLAR_API_KEY")
OPEN_LIBRARY = Service("Open Library", "openlibrary.org", 1.0)
OTHER_SERVICES = (PMC_IDS, PMC_CLOUD, EUROPE_PMC, SEMANTIC_SCHOLAR, OPEN_LIBRARY)


def url_of(service: Service, path: str, **query: object) -> str:
    address = f"https://{service.host}/{quote(path).replace('/.', '/%2E')}"
    return f"{address}?{urlencode(query, safe=':,/')}" if query else address


def mirror_setting() -> str:
    return os.environ.get("LEDGER_LINT_REGISTRY_URL", "").strip().rstrip("/")


def mirror() -> str:
    base = mirror_setting()
    try:
        parts = urlsplit(base)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        base.encode("ascii"), (parts.hostname or "").encode("idna")
    except ValueError:
        is_usable = False
    if base and (not is_usable or any(char in base for char in " ?#@")):
        raise LedgerLintError(
            "LEDGER_LINT_REGISTRY_URL must be a plain http:// or https:// address, with no password or query."
        )
    return base
