import pytest

from ledger_lint.identifiers import bare_doi, doi_link, find_doi, is_storable_doi
from ledger_lint.manuscript.keys import identifier_of
from ledger_lint.registries.identifiers import normal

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
