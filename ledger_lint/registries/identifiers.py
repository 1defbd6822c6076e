"""Identifiers in their one spelling, from the many ways in which fields and URLs hold them."""

import re
from urllib.parse import unquote

from ledger_lint.identifiers import DOI_LINK, DOI_START

ARXIV_ID = r"[0-9]{4}\.[0-9]{4,5}(?![0-9])|[a-z]+(?:-[a-z]+)?(?:\.[a-z-]{2,9})?/[0-9]{7}(?![0-9])"
ARXIV_DOI = "doi:10.48550/arxiv."
_PAGE_SUFFIX = (
    r"(?:/(?:full|abstract|e?pdf|html|meta|fulltext(?:\.html)?|summary)|\.(?:full|abstract|pdf))+/?$"
)
_URL_FORMS = (
    ("arxiv", r"(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html)/(.+)"),
    ("pmid", r"(?:pubmed\.ncbi\.nlm\.nih\.gov|(?:www\.)?ncbi\.nlm\.nih\.gov/pubmed|pubmed\.gov)/([0-9]+)/?$"),
    ("pmid", r"(?:www\.)?europepmc\.org/(?:abstract|article)/med/([0-9]+)/?$"),
    ("nct", r"(?:\w+\.)?clinicaltrials\.gov/.*\b(nct[0-9]{8})\b"),
)
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}


def kind_of(identifier: str) -> str:
    return identifier.partition(":")[0]


def value_of(identifier: str) -> str:
    return identifier.partition(":")[2]


def normal(kind: str, written: object) -> str | None:
    """The identifier that a field of this kind holds, or None if it holds none."""
    if not written or not isinstance(written, str | int):
        return None
    text = str(written).strip().lower()
    if kind == "doi":
        text = unquote(text) if "doi.org/" in text or "%2f" in text else text
        text = re.sub(r"[\\{}\u00ad\u200b]", "", text.replace("\\textunderscore", "_"))
        found = re.search(rf"({DOI_START}\S{{1,300}})", text)
    elif kind == "pmid":
        found = re.fullmatch(r"(?:pmid:?\s*)?0*([1-9][0-9]{0,9})", text)
    elif kind == "arxiv":
        found = re.search(rf"(?<![0-9])({ARXIV_ID})", re.sub(r"^abs/|\.[a-z-]{2,9}(?=/[0-9]{7})", "", text))
    elif kind == "nct":
        found = re.fullmatch(r"(nct(?!0{8})[0-9]{8})", re.sub(r"[ -]", "", text))
    else:
        found = re.search(r"(97[89][0-9]{10}|[0-9]{9}[0-9x])", re.sub(r"[ -]", "", text))
    return f"{kind}:{found[1]}" if found and found[1].isprintable() else None


def in_url(url: str) -> tuple[str | None, bool]:
    """The identifier that a URL holds, and whether its end is a guess. The URL is never fetched."""
    address = re.sub(r"^https?://", "", url.strip().lower())
    path = re.split(r"\?|#(?!$)", address, maxsplit=1)[0]
    if re.match(DOI_LINK, path):
        return normal("doi", path), False
    for kind, form in _URL_FORMS:
        if found := re.match(form, path):
            return normal(kind, found[1]), False
    if found := re.search(rf"[/=:]({DOI_START}[^?#&\s]+)", unquote(address)):
        doi = re.sub(_PAGE_SUFFIX, "", found[1]).rstrip("/")
        return normal("doi", re.sub(r"v[0-9]+$", "", doi) if "rxiv.org/" in path else doi), True
    return None, False


def without_trailing_punctuation(text: str) -> str:
    """Brackets stay if they are balanced, because DOIs hold them."""
    while text and (
        text[-1] in ".,;:!?'\"*_`’”»"
        or (text[-1] in _CLOSERS and text.count(text[-1]) > text.count(_CLOSERS[text[-1]]))
    ):
        text = text[:-1]
    return text


def up_to_stray_bracket(text: str) -> str:
    """A bracket that closes what the text did not open belongs to the sentence or markup around it."""
    strays = (
        found.start()
        for found in re.finditer(r"[)\]}>]", text)
        if text.count(found[0], 0, found.end()) > text.count(_CLOSERS[found[0]], 0, found.end())
    )
    return text[: next(strays, None)]


def likely_meant(doi: str) -> list[str]:
    """What a denied DOI would be without the usual copying mistakes."""
    tidy = re.sub("[\u2010-\u2015\u2212]", "-", unquote(doi)).replace("&lt;", "<").replace("&gt;", ">")
    tidy = re.sub(_PAGE_SUFFIX, "", without_trailing_punctuation(re.split(r"\?|#(?!$)", tidy)[0])).rstrip("/")
    # A few DOIs do end in a full stop, which reads as the end of the sentence.
    spellings = (tidy, re.sub(r"(?<=[0-9])v[0-9]+$", "", tidy), f"{tidy}.")
    return [one for one in dict.fromkeys(normal("doi", one) for one in spellings) if one and one != doi]


def arxiv_id_of(identifier: str) -> str | None:
    if identifier.startswith(ARXIV_DOI):
        return normal("arxiv", identifier.removeprefix(ARXIV_DOI))
    return identifier if kind_of(identifier) == "arxiv" else None


def is_well_formed(identifier: str) -> bool:
    """False for an arXiv id with no such month, or with the wrong number of digits for its year."""
    if kind_of(identifier) != "arxiv":
        return True
    month = "(?:0[1-9]|1[0-2])"
    forms = rf"(?:0[7-9]|1[0-4]){month}\.[0-9]{{4}}|(?:1[5-9]|[2-9][0-9]){month}\.[0-9]{{5}}"
    old_form = rf"[a-z-]+/(?:9[1-9]|0[0-7]){month}[0-9]{{3}}"
    return re.fullmatch(rf"(?:{forms}|{old_form})(?:v[0-9]+)?", value_of(identifier)) is not None


def is_acm_number(identifier: str) -> bool:
    """ACM's catalogue numbers look like DOIs and name real works, but are not registered."""
    return re.fullmatch(r"doi:10\.5555/[0-9]{4,7}(?:\.[0-9]{4,7})?", identifier) is not None
