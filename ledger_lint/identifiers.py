"""DOIs and the other identifiers of a work: how each is written, where it leads, and its normal form.

An identifier is a string such as `doi:10.1234/a` or `pmid:12`. Every lint imports this module, so its
patterns are strings, which are compiled on first use.
"""

import re
from typing import NamedTuple

DOI_PREFIX = r"10\.[0-9]{4,9}(?:\.[0-9]+)*"
DOI_START = rf"{DOI_PREFIX}/"
DOI = rf"{DOI_START}\S+"
DOI_LINK = r"(?i:(?:https?://)?(?:dx\.|www\.)?doi\.org/)"
ARXIV_DOI = "doi:10.48550/arxiv."


class Scheme(NamedTuple):
    """One kind of identifier. Its patterns match in any case."""

    shape: str
    link: str | None
    """The page of a work, with `{}` for the value."""
    label: str | None = None
    """What stands before the value in a note."""
    address: str | None = None
    """What stands before the value in a web address, from the site's name on."""
    noise: str = ""
    """What the normal form leaves out. That form is in lower case, and lock files hold it."""


SCHEMES = {
    "doi": Scheme(rf"{DOI_START}\S{{1,300}}", "https://doi.org/{}", noise=r"[\\{}\u00ad\u200b]"),
    "arxiv": Scheme(
        # 1706.03762v5, or from before 2007, cond-mat.stat-mech/0101001
        r"(?:(?<![0-9])[0-9]{4}\.[0-9]{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z-]{2,9})?/[0-9]{7})(?![0-9])(?:v[0-9]+)?",
        "https://arxiv.org/abs/{}",
        label=r"arxiv[:. ] ?|(?m:^)abs/",
        address=r"arxiv\.org/(?:abs|pdf|html)/\S{0,20}?",
        noise=r"^abs/|\.[a-z-]{2,9}(?=/[0-9]{7})|(?<=[0-9])v[0-9]+",
    ),
    "pmid": Scheme(
        r"0*[1-9][0-9]{0,9}(?!\w|\.[0-9])",
        "https://pubmed.ncbi.nlm.nih.gov/{}/",
        label=r"pmid:? ?",
        address=r"""(?x: pubmed\.(?:ncbi\.nlm\.nih\.)?gov/
                       | ncbi\.nlm\.nih\.gov/pubmed/
                       | europepmc\.org/(?:abstract|article)/med/ )""",
        noise=r"^(?:pmid:?\s*)?0*",
    ),
    "pmcid": Scheme(
        r"pmc[0-9]+",
        "https://pmc.ncbi.nlm.nih.gov/articles/{}/",
        address=r"ncbi\.nlm\.nih\.gov/(?:pmc/)?articles/",
    ),
    "nct": Scheme(
        r"nct(?!0{8})[0-9]{8}\b",
        "https://clinicaltrials.gov/study/{}",
        address=r"clinicaltrials\.gov/.*\b",
        noise=r"[ -]",
    ),
    "wikidata": Scheme(r"(?-i:Q)[0-9]+", "https://www.wikidata.org/wiki/{}"),
    "isbn": Scheme(r"(?:97[89][- ]?)?(?:[0-9][- ]?){9}[0-9x]", None, noise=r"[ -]"),
    "url": Scheme(r"https?://\S+", "{}"),
}
_OTHER_NAMES = {"pubmed": "pmid", "pmc": "pmcid", "shortdoi": "doi", "clinicaltrials": "nct"}
"""As Manubot also lets a citation key name its scheme."""
_PREPRINT_DOIS = (
    r"10\.1101/[0-9]",  # bioRxiv and medRxiv; their publisher's journals have a letter there
    r"10\.64898/",  # the same two, under openRxiv
    r"10\.48550/",  # arXiv
    r"10\.21203/rs",  # Research Square
    r"10\.3123[45]/",  # PsyArXiv and SocArXiv
    r"10\.31219/",  # OSF Preprints
    r"10\.20944/",  # Preprints.org
    r"10\.26434/",  # ChemRxiv
    r"10\.2139/ssrn",  # SSRN
    r"10\.36227/",  # TechRxiv
)
_PAGE_SUFFIX = (
    r"(?:/(?:full|abstract|e?pdf|html|meta|fulltext(?:\.html)?|summary)|\.(?:full|abstract|pdf))+/?$"
)
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}


def kind_of(identifier: str) -> str:
    return identifier.partition(":")[0]


def value_of(identifier: str) -> str:
    return identifier.partition(":")[2]


def link_to(kind: str, value: str) -> str | None:
    """The address of the work's page, or None if this kind of identifier leads to none."""
    link = SCHEMES[kind].link
    return doi_link(value) if kind == "doi" else link and link.format(value)


def normal(kind: str, written: object) -> str | None:
    """The identifier that a field of this kind holds, in normal form. None if it holds none."""
    if not written or not isinstance(written, str | int):
        return None
    text, scheme = str(written).strip().lower(), SCHEMES[kind]
    if kind == "doi":
        text = _unquoted(text) if "doi.org/" in text or "%2f" in text else text
        text = text.replace("\\textunderscore", "_")
    # Any number has the shape of a PMID, so it must be all that the field holds.
    match = re.fullmatch if kind == "pmid" else re.search
    found = match(scheme.shape, re.sub(scheme.noise, "", text))
    return f"{kind}:{found[0]}" if found and found[0].isprintable() else None


def find(kind: str, text: str) -> str | None:
    """The first value of this kind, as written. It must follow its label or address, if it has any."""
    scheme = SCHEMES[kind]
    before = "|".join(filter(None, (scheme.label, scheme.address)))
    found = re.search(f"(?i)(?:{before})({scheme.shape})", text) if text.strip() else None
    return found[1] if found else None


def in_url(url: str) -> tuple[str | None, bool]:
    """The identifier in a URL that a registry can be asked about, and whether its end is a guess."""
    address = re.sub(r"^https?://", "", url.strip().lower())
    path = _without_query(address)
    if re.match(DOI_LINK, path):
        return normal("doi", path), False
    for kind in ("arxiv", "pmid", "nct"):
        if found := re.match(rf"(?:\w+\.)?{SCHEMES[kind].address}({SCHEMES[kind].shape})", path):
            return normal(kind, found[1]), False
    if found := re.search(rf"[/=:]({DOI_START}[^?#&\s]+)", _unquoted(address)):
        doi = _without_page_suffix(found[1])
        return normal("doi", re.sub(r"v[0-9]+$", "", doi) if "rxiv.org/" in path else doi), True
    return None, False


# Citation keys


def identifier_of(key: str) -> str | None:
    """The identifier that a key such as `doi:10.1234/x`, `10.1234/x` or a link spells, if any."""
    if is_doi(key):
        return f"doi:{key}"
    if key.startswith(("http://", "https://")):
        return f"doi:{doi}" if (doi := doi_in_link(key)) else f"url:{key}"
    name, _, value = key.partition(":")
    kind = _OTHER_NAMES.get(name.lower(), name.lower())
    is_short_doi = kind == "doi" and re.fullmatch(r"10/\S+", value)
    return f"{kind}:{value}" if is_short_doi or (kind in SCHEMES and _has_shape(kind, value)) else None


def bare_identifier_of(key: str) -> str | None:
    """The identifier that Manubot infers from a key with no scheme, such as `PMC123`."""
    kinds = ("pmcid", "arxiv", "wikidata", "pmid")
    return next((f"{kind}:{key}" for kind in kinds if _has_shape(kind, key)), None)


def _has_shape(kind: str, value: str) -> bool:
    return re.fullmatch(SCHEMES[kind].shape, value, re.IGNORECASE) is not None


# DOIs


def is_doi(text: str) -> bool:
    return text.startswith("10.") and re.fullmatch(DOI, text) is not None


def is_storable_doi(text: str) -> bool:
    """Whether the ledger's schema takes it. It refuses a prefix with subdivisions, as in `10.1000.10/x`."""
    return is_doi(text) and text.partition("/")[0].count(".") == 1


def is_preprint_doi(doi: str) -> bool:
    return re.match("|".join(_PREPRINT_DOIS), doi) is not None


def doi_of(identifier: str | None) -> str | None:
    """The bare DOI, if it is one. None for a short DOI (`10/abc`), which no full one can be compared with."""
    return value_of(identifier) if identifier and identifier.startswith("doi:10.") else None


def bare_doi(written: str) -> str | None:
    """The DOI in a value that is nothing but a DOI, with or without `doi:`, or its doi.org link."""
    written = written.strip()
    if link := re.match(DOI_LINK, written):
        doi = _unquoted(_without_query(written[link.end() :]))
    else:
        doi = re.sub(r"(?i)^(?:urn:)?doi:\s*", "", written)
    return doi if is_doi(doi) else None


def find_doi(text: str) -> str | None:
    """The first DOI in a field, link or reference, without the punctuation that follows it."""
    found = re.search(rf'(?<![\d.]){DOI_START}[^\s"{{}}]{{1,300}}', _unquoted(text))
    return doi if found and is_doi(doi := without_trailing_punctuation(found[0])) else None


def doi_in_link(url: str) -> str | None:
    """The DOI in a doi.org link. A publisher's link gives None, since it may go on after the DOI."""
    return find_doi(_without_query(url)) if "doi.org/" in url.lower() and re.match(DOI_LINK, url) else None


def doi_link(doi: str) -> str:
    from urllib.parse import quote

    return "https://doi.org/" + quote(doi, safe="/:;()@+,=")


def likely_meant(doi: str) -> list[str]:
    """The identifiers that a denied DOI would be without the usual copying mistakes."""
    tidy = re.sub("[\u2010-\u2015\u2212]", "-", _unquoted(doi)).replace("&lt;", "<").replace("&gt;", ">")
    tidy = _without_page_suffix(without_trailing_punctuation(_without_query(tidy)))
    # A few DOIs do end in a full stop, which reads as the end of the sentence.
    spellings = (tidy, re.sub(r"(?<=[0-9])v[0-9]+$", "", tidy), f"{tidy}.")
    return [one for one in dict.fromkeys(normal("doi", one) for one in spellings) if one and one != doi]


# arXiv


def arxiv_id_of(identifier: str) -> str | None:
    """The identifier as `arxiv:…`, if it is that or arXiv's DOI for a paper."""
    if identifier.startswith(ARXIV_DOI):
        return normal("arxiv", identifier.removeprefix(ARXIV_DOI))
    return identifier if kind_of(identifier) == "arxiv" else None


def is_well_formed(identifier: str) -> bool:
    """False only for an arXiv id with no such month, or with the wrong number of digits for its year."""
    month = "(?:0[1-9]|1[0-2])"
    forms = rf"""(?x) (?:
          [a-z-]+/ (?:9[1-9]|0[0-7]) {month} [0-9]{{3}}     # hep-th/9901001, until 2007
        | (?:0[7-9]|1[0-4]) {month} \.[0-9]{{4}}            # 0704.0001, until 2014
        | (?:1[5-9]|[2-9][0-9]) {month} \.[0-9]{{5}}        # 1501.00001
    ) (?:v[0-9]+)?"""
    return kind_of(identifier) != "arxiv" or re.fullmatch(forms, value_of(identifier)) is not None


# Where a DOI or a URL ends


def without_trailing_punctuation(text: str) -> str:
    """The text less the sentence's punctuation at its end. Balanced brackets stay, because DOIs hold them."""
    while text and (text[-1] in ".,;:!?'\"*_`’”»" or _ends_in_stray_bracket(text)):
        text = text[:-1]
    return text


def up_to_stray_bracket(text: str) -> str:
    """The text before the first bracket that closes what it did not open."""
    closers = re.finditer(r"[)\]}>]", text)
    return text[: next((one.start() for one in closers if _ends_in_stray_bracket(text[: one.end()])), None)]


def _ends_in_stray_bracket(text: str) -> bool:
    return text[-1] in _OPENERS and text.count(text[-1]) > text.count(_OPENERS[text[-1]])


def _without_query(url: str) -> str:
    """The URL less its query and fragment. A `#` is also a check character, in DOIs that end in `;2-#`."""
    return re.split(r"\?|(?<!2-)#", url, maxsplit=1)[0]


def _without_page_suffix(doi: str) -> str:
    return re.sub(_PAGE_SUFFIX, "", doi).rstrip("/")


def _unquoted(text: str) -> str:
    if "%" not in text:
        return text
    from urllib.parse import unquote

    return unquote(text)
