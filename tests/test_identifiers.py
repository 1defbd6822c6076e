import subprocess
import sys

import pytest

from ledger_lint.identifiers import (
    bare_doi,
    doi_in_link,
    doi_link,
    find,
    find_doi,
    identifier_of,
    in_url,
    is_storable_doi,
    link_to,
    normal,
)
from ledger_lint.sources.library.identity import dois_in

SPELLINGS = ["{}", "doi:{}", "https://doi.org/{}", "http://dx.doi.org/{}", "https://www.doi.org/{}"]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("doi", ["10.1234/abc", "10.1016/s0140-6736(20)30183-5", "10.1000.10/123"])
def test_all_readers_agree(spelling, doi):
    written = spelling.format(doi)
    assert bare_doi(written) == find_doi(written) == doi
    assert identifier_of(written) == normal("doi", written) == f"doi:{doi}"


@pytest.mark.parametrize(
    "text", ["10.12/abc", "10.1234/", "10.1234", "see 10.1234/abc", "https://example.org/10.1234/a"]
)
def test_near_misses_are_no_dois(text):
    assert bare_doi(text) is None


def test_a_link_leads_back_to_its_doi():
    doi = "10.1002/(SICI)1097-4571(199806)49:8<693::AID-ASI4>3.0.CO;2-#"
    assert bare_doi(doi_link(doi)) == doi


def test_only_what_the_schema_takes_is_storable():
    assert (is_storable_doi("10.1000/1.2"), is_storable_doi("10.1000.10/123")) == (True, False)


@pytest.mark.parametrize("end", ["#section2", "#", "?via=a", "?via=a#b"])
def test_a_doi_ends_where_the_query_or_fragment_of_its_link_starts(end):
    link = f"https://doi.org/10.1234/abc{end}"
    assert bare_doi(link) == doi_in_link(link) == "10.1234/abc"
    assert identifier_of(link) == in_url(link)[0] == "doi:10.1234/abc"


@pytest.mark.parametrize("sentence", ["({}).", "[({})]", "“{}”,", "*{}*"])
def test_a_doi_keeps_its_own_bracket_and_no_other_punctuation(sentence):
    text = sentence.format("10.1234/a(1)")
    assert find_doi(text) == "10.1234/a(1)" and "10.1234/a(1)" in dois_in(text)


@pytest.mark.parametrize(
    ("kind", "value", "normal_form"),
    [
        ("arxiv", "1706.03762v5", "1706.03762"),
        ("arxiv", "math.GT/0309136", "math/0309136"),
        ("arxiv", "cond-mat.stat-mech/0101001", "cond-mat/0101001"),
        ("arxiv", "solv-int/9901001v2", "solv-int/9901001"),
        ("pmid", "12345678", "12345678"),
        ("pmcid", "PMC123", "pmc123"),
        ("nct", "NCT01234567", "nct01234567"),
    ],
)
def test_a_key_a_link_and_a_field_hold_the_same_values(kind, value, normal_form):
    link = link_to(kind, value)
    assert (identifier_of(f"{kind}:{value}"), find(kind, f"See {link}.")) == (f"{kind}:{value}", value)
    assert normal(kind, value) == f"{kind}:{normal_form}"
    assert in_url(link)[0] == (None if kind == "pmcid" else normal(kind, value))


@pytest.mark.parametrize(
    ("url", "identifier"),
    [
        ("https://arxiv.org/html/2401.00001v2", "arxiv:2401.00001"),
        ("https://www.ncbi.nlm.nih.gov/pubmed/123", "pmid:123"),
        ("https://pubmed.gov/123", "pmid:123"),
        ("https://europepmc.org/article/MED/123", "pmid:123"),
    ],
)
def test_a_bibliography_and_a_record_know_the_same_addresses(url, identifier):
    kind = identifier.partition(":")[0]
    assert normal(kind, find(kind, url)) == in_url(url)[0] == identifier


@pytest.mark.parametrize(
    "text",
    [
        "https://pubmed.ncbi.nlm.nih.gov/?term=2020",
        "https://pubmed.ncbi.nlm.nih.gov/123XXXXX/",
        "https://pubmed.ncbi.nlm.nih.gov/10.1234/a",
        "https://publisher.example/article/abs/pii/0006291X9290001",
        "Volume 1706.03762, 12345678",
    ],
)
def test_near_misses_hold_no_pmid_or_arxiv_id(text):
    assert find("pmid", text) is find("arxiv", text) is normal("pmid", text) is None


def test_importing_compiles_no_pattern():
    """Every lint imports these two."""
    script = "import re, ledger_lint; re._compile = None; import ledger_lint.identifiers, ledger_lint.genres"
    subprocess.run([sys.executable, "-c", script], check=True)
