"""Citation keys that name a work by themselves, and identifiers hidden in other text."""

import re

from ledger_lint.identifiers import DOI, DOI_LINK, find_doi, is_doi

_SCHEMES = {
    **{name: name for name in ("doi", "pmid", "pmcid", "arxiv", "isbn", "wikidata", "url", "nct")},
    "pubmed": "pmid",
    "pmc": "pmcid",
    "shortdoi": "doi",
    "clinicaltrials": "nct",
}
_SHAPES = {
    "doi": rf"{DOI}|10/\S+",  # the second is a short DOI
    "pmid": r"\d{1,9}",
    "pmcid": r"(?i:PMC)\d+",
    "arxiv": r"(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?",
    "isbn": r"[\dXx-]{10,17}",
    "wikidata": r"Q\d+",
    "url": r"https?://\S+",
    "nct": r"(?i:NCT)\d{8}",
}


def identifier_of(key: str) -> str | None:
    """`doi:10.1234/x` for that key, `10.1234/x` or its link, and so on. None for an ordinary key."""
    if ":" not in key:
        return f"doi:{key}" if is_doi(key) else None
    if key.startswith(("http://", "https://")):
        doi = re.match(DOI_LINK, key) and find_doi(key)
        return f"doi:{doi}" if doi else f"url:{key}"
    prefix, _, value = key.partition(":")
    if prefix.startswith("10."):
        return f"doi:{key}" if is_doi(key) else None
    scheme = _SCHEMES.get(prefix.lower())
    return f"{scheme}:{value}" if scheme and re.fullmatch(_SHAPES[scheme], value) else None


def bare_identifier_of(key: str) -> str | None:
    """Manubot also infers the scheme of these keys."""
    schemes = ("pmcid", "arxiv", "wikidata", "pmid")
    return next((f"{scheme}:{key}" for scheme in schemes if re.fullmatch(_SHAPES[scheme], key)), None)


def doi_of(identifier: str | None) -> str | None:
    """A short DOI (`10/abc`) is left out: it cannot be compared with a full one."""
    return identifier[4:] if identifier and identifier.startswith("doi:10.") else None


def find_arxiv(text: str) -> str | None:
    if "arxiv" not in text.lower() and "abs/" not in text:
        return None
    found = re.search(rf"(?:(?i:arxiv)(?:\.org/(?:abs|pdf)/|[:. ] ?)|^abs/)({_SHAPES['arxiv']})", text)
    return found[1] if found else None


def find_pmid(text: str) -> str | None:
    if "PMID" not in text and "pubmed" not in text:
        return None
    found = re.search(r"(?:PMID:? ?|pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/)(\d{1,9})\b", text)
    return found[1] if found else None


def find_year(text: str) -> int | None:
    found = re.search(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", text)
    return int(found[0]) if found else None


def find_isbn(value: str) -> str | None:
    found = re.search(r"(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx]", value) if value else None
    return found[0] if found else None
