"""What a DOI is. Every reader builds its patterns from these, so that they agree."""

import re

DOI_PREFIX = r"10\.[0-9]{4,9}(?:\.[0-9]+)*"
DOI_START = rf"{DOI_PREFIX}/"
DOI = rf"{DOI_START}\S+"
DOI_LINK = r"(?i:(?:https?://)?(?:dx\.|www\.)?doi\.org/)"
_DOI_LABEL = r"(?i:(?:urn:)?doi:\s*)"


def is_doi(text: str) -> bool:
    return text.startswith("10.") and re.fullmatch(DOI, text) is not None


def is_storable_doi(text: str) -> bool:
    """The ledger's schema has no room for the rare prefix with subdivisions, as in `10.1000.10/x`."""
    return is_doi(text) and text.partition("/")[0].count(".") == 1


def bare_doi(written: str) -> str | None:
    """The DOI in a value that is nothing but a DOI, with or without `doi:`, or its doi.org link."""
    written = written.strip()
    if link := re.match(DOI_LINK, written):
        from urllib.parse import unquote

        # `#` starts a link's fragment, but is also a check character, as in Wiley's DOIs that end in `;2-#`.
        doi = unquote(re.split(r"\?|(?<!;2-)#", written[link.end() :])[0])
    else:
        doi = re.sub(f"^{_DOI_LABEL}", "", written)
    return doi if is_doi(doi) else None


def find_doi(text: str) -> str | None:
    """The first DOI in a field, link or reference, without the punctuation that follows it."""
    if "%" in text:
        from urllib.parse import unquote

        text = unquote(text)
    found = re.search(rf'(?<![\d.]){DOI_START}[^\s"{{}}]{{1,300}}', text)
    if not found:
        return None
    doi = found[0].rstrip(".,;:")
    for opening, closing in ("()", "[]", "<>"):
        while doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;:")
    return None if doi.endswith("/") and doi.count("/") == 1 else doi


def doi_in_link(url: str) -> str | None:
    """Only a doi.org link counts: a publisher's link may go on after the DOI."""
    return find_doi(url.partition("?")[0]) if "doi.org/" in url and re.match(DOI_LINK, url) else None


def doi_link(doi: str) -> str:
    from urllib.parse import quote

    return "https://doi.org/" + quote(doi, safe="/:;()@+,=")
