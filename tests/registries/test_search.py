"""References with no identifier, preprints, and what the offline lint makes of them."""

import json
from datetime import date

import pytest

from benchmarks import references_accuracy
from tests.checks.manuscript.papers import backing, paper
from tests.registries.http.test_outages import OUTAGES
from tests.registries.stand_in import (
    ARXIV,
    CROSSREF,
    EUROPE_PMC,
    LIBRARY,
    OPENALEX,
    SCHOLAR,
    Paper,
    Response,
)
from tests.support import corpus

TITLE = Paper().title
ARTICLE = {"title": TITLE, "author": "Okafor, N. and Lindqvist, P.", "year": 2020, "journal": "J Wetl Ecol"}
JOURNAL = "Journal of Wetland Ecology"
TALK = {"kind": "inproceedings", "journal": None, "booktitle": "ICLR"}


def entry(kind="article", **changes):
    fields = ", ".join(f"{name} = {{{value}}}" for name, value in (ARTICLE | changes).items() if value)
    return f"@{kind}{{ash, {fields}}}\n"


@pytest.fixture
def verify(folder, registries):
    def only_citation(**changes):
        folder.write("refs.bib", entry(**changes))
        (citation,) = folder.run("verify", "refs.bib", "--format", "json").json["citations"]
        return citation

    return only_citation


def hosts(registries):
    return list(dict.fromkeys(request.host for request in registries.requests))


def test_the_first_sure_match_ends_the_search_and_gives_the_identifier(verify, registries):
    registries.add(doi="10.1234/a", venue=JOURNAL)
    found = verify()
    assert (found["tier"], found["found_as"], hosts(registries)) == ("T1", "doi:10.1234/a", [CROSSREF])
    assert found["compared"] == ["title", "authors", "year", "venue"]


@pytest.mark.parametrize(
    ("host", "cited", "venue"),
    [
        (OPENALEX, {}, JOURNAL),
        (EUROPE_PMC, {}, JOURNAL),
        (SCHOLAR, TALK, "International Conference on Learning Representations"),
        (ARXIV, {"journal": "arXiv preprint"}, None),
        (LIBRARY, {"kind": "book", "journal": None}, None),
    ],
)
def test_each_kind_of_entry_is_sought_where_it_fits(verify, registries, host, cited, venue):
    registries.add(pmid="12", arxiv="2003.00001" * (host == ARXIV) or None, venue=venue, indexed_at=(host,))
    assert (verify(**cited)["tier"], hosts(registries)[-1]) == ("T1", host)


@pytest.mark.parametrize(
    ("changes", "right"),
    [
        ({"title": TITLE.replace("marsh", "alpine")}, TITLE),
        ({"author": "Brandt, K. and Sousa, M."}, "Okafor"),
        ({"author": "Okafor, N."}, "Lindqvist"),
        ({"year": 2016}, "2020"),
        ({"journal": "Nature"}, JOURNAL),
    ],
)
@pytest.mark.parametrize("doi", [None, "10.1234/a"])
def test_a_mismatch_names_the_right_value(verify, registries, changes, right, doi):
    registries.add(doi="10.1234/a", venue=JOURNAL)
    found = verify(doi=doi, **changes)
    assert (found["tier"], right in found["reason"], "at fault" in found["reason"]) == ("T3", True, False)


@pytest.mark.parametrize("author", ["Okafor, N. and others", "N. Okafor et al.", "{Okafor}, N. and et al"])
def test_et_al_ends_a_list(verify, registries, author):
    registries.add(doi="10.1234/a", venue=JOURNAL)
    assert verify(author=author)["tier"] == "T1"


def test_a_journals_version_does_not_accuse_the_conference_paper(verify, registries):
    registries.add(doi="10.1234/a", venue=JOURNAL, year=2023, indexed_at=(CROSSREF,))
    registries.add(venue="ICLR", indexed_at=(SCHOLAR,))
    registries.fail(SCHOLAR)
    assert verify(**TALK)["tier"] == "unresolved"
    registries.intercept = lambda request: None
    assert verify(**TALK)["tier"] == "T1"


def test_a_paper_that_nobody_knows_is_set_apart(folder, verify):
    found = verify()
    assert (found["tier"], found["not_found"]) == ("T2", True)
    result = folder.run("verify", "refs.bib")
    assert "T2 NOT FOUND ash" in result.out and "1 review needed (T2; 1 not found)" in result.out
    assert (result.status, folder.run("verify", "refs.bib", "--waive", "ash").status) == (1, 0)
    assert result.out.endswith("Outstanding: 1 not found.\n") and "fabricated" not in result.out


@pytest.mark.parametrize(
    "link", [{"url": "https://publisher.example/doi/10.1234/a/1"}, {"doi": "10.5555/12345"}]
)
def test_an_identifier_whose_denial_proves_nothing_does_not_hide_an_invented_paper(verify, registries, link):
    registries.fail(OPENALEX)
    assert verify(**link, pages="1--9")["tier"] == "unresolved"
    registries.intercept = lambda request: None
    found = verify(**link, pages="1--9")
    assert (found["tier"], found["not_found"]) == ("T2", True)
    assert not verify(**link, kind="techreport", journal=None)["not_found"]
    registries.add(doi="10.1234/real", title="Beetles of the upper Rhine valley")
    assert not verify(**link, pages="1--9", title="Beetles of the upper Rhine valley")["not_found"]


@pytest.mark.parametrize(
    "changes",
    [
        *(
            {"kind": kind, "journal": None}
            for kind in ("misc", "online", "techreport", "phdthesis", "software", "book")
        ),
        {"note": "In press"},
        {"year": "forthcoming"},
        {"journal": "OpenAI blog"},
        {"journal": "Notes", "url": "https://notes.example/orchids"},
        {"year": 1911},
    ],
)
def test_what_no_index_need_know_is_left_to_a_person(folder, verify, changes):
    found = verify(**changes)
    assert (found["tier"], found["not_found"], folder.run("verify", "refs.bib", "--strict").status) == (
        "T2",
        False,
        0,
    )


def test_a_review_of_a_book_or_a_namesake_is_not_the_work(verify, registries):
    registries.add(doi="10.1234/review", authors=("Brandt",), venue=JOURNAL)
    registries.add(doi="10.1234/other", title="Marsh orchids", authors=("Brandt",), venue=JOURNAL)
    assert verify(kind="book", journal=None)["tier"] == verify(title="Marsh orchids")["tier"] == "T2"


def test_a_year_in_the_future_is_wrong_without_any_record(verify):
    assert "lies in the future" in verify(kind="misc", year=date.today().year + 3)["reason"]


@pytest.mark.parametrize(
    ("host", "cited"),
    [
        (CROSSREF, {}),
        (OPENALEX, {}),
        (EUROPE_PMC, {}),
        (SCHOLAR, {}),
        (ARXIV, TALK),
        (SCHOLAR, TALK | {"doi": "10.1234/no"}),
    ],
)
def test_no_outage_reads_as_not_found(verify, registries, host, cited):
    for outage in (*OUTAGES, Response(404, {"error": "Not Found"}), Response(200, {"data": None})):
        registries.fail(host, response=outage)
        found = verify(**cited)
        assert (found["tier"], found["not_found"]) == ("unresolved", False), outage


def test_a_preprint_cited_as_published(verify, registries):
    registries.add(arxiv="2003.00001")
    for cited in (TALK, TALK | {"eprint": "2003.00001"}):
        found = verify(**cited)
        assert (found["tier"], "only a preprint is known" in found["reason"]) == ("T3", True)
    assert verify(**TALK, eprint="2003.00001", note="To appear")["tier"] == "T1"
    assert verify(journal="arXiv preprint arXiv:2003.00001")["tier"] == "T1"


def test_a_published_paper_may_be_cited_with_its_preprints_id(verify, registries):
    registries.add(arxiv="2003.00001", venue="ICLR")
    assert verify(**TALK, eprint="2003.00001")["tier"] == "T1"
    found = verify(**TALK | {"booktitle": "ICML"}, eprint="2003.00001")
    assert (found["tier"], 'has "ICLR"' in found["reason"]) == ("T3", True)


@pytest.mark.parametrize("known_at", ["arXiv", "search", "Crossref"])
def test_a_preprint_that_has_since_been_published_says_so(verify, registries, known_at):
    relation = {"is-preprint-of": [{"id-type": "doi", "id": "10.1234/a"}]}
    registries.add(doi="10.1101/1", crossref={"type": "posted-content", "relation": relation}, indexed_at=())
    registries.add(arxiv="2003.00001", published_as="10.1234/a" * (known_at == "arXiv"), indexed_at=())
    registries.add(doi="10.1234/a", venue=JOURNAL, year=2021, indexed_at=(CROSSREF,) * (known_at == "search"))
    found = verify(
        journal="preprint", **{"doi": "10.1101/1"} if known_at == "Crossref" else {"eprint": "2003.00001"}
    )
    assert (
        found["tier"] == "T1" and "since been published" in found["reason"] and "10.1234/a" in found["reason"]
    )


@pytest.fixture
def cited_by_title(folder):
    paper(
        folder, "It helps \\cite{ash}.", backing(1, "It helps", doi=None, no_identifier_reason="It has none.")
    )
    folder.write("refs.bib", entry())
    return folder


def unchecked(folder):
    return [one["rule"] for one in folder.lint()["not_checked"]]


def test_the_offline_lint_knows_what_was_not_found(cited_by_title, registries):
    folder = cited_by_title
    assert "reference-not-found" in unchecked(folder)
    registries.fail(SCHOLAR)
    folder.run("verify")
    assert "reference-not-found" in set(unchecked(folder)) - set(folder.rules())
    registries.intercept = lambda request: None
    folder.run("verify")
    assert "reference-not-found" in set(folder.rules()) - set(unchecked(folder))
    registries.fail(SCHOLAR)
    folder.run("verify", "--refresh")
    assert "reference-not-found" in folder.rules()
    folder.write("refs.bib", entry(note="In press"))
    assert "reference-not-found" not in [*folder.rules(), *unchecked(folder)]


def test_what_a_lock_file_of_version_1_lacks_is_not_compared(cited_by_title, registries):
    folder, key = cited_by_title, TITLE.lower()
    work = {
        "identifiers": ["doi:10.1234/a"],
        "titles": [TITLE],
        "authors": ["Okafor", "Lindqvist"],
        "years": [2020],
    }
    answers = {"doi:10.1234/a": {"registry": "Crossref", "date": "2026-01-01", "work": work}}
    searches = {key: {"date": "2026-01-01", "thorough": True, "works": []}}
    folder.write("ledger-lint.lock", json.dumps({"version": 1, "identifiers": answers, "titles": searches}))
    assert "reference-not-found" in set(unchecked(folder)) - set(folder.rules())
    folder.write("refs.bib", entry(doi="10.1234/a", journal="Nature", author="Okafor, N."))
    assert "citation-mismatch" not in folder.rules()
    registries.add(doi="10.1234/a", venue=JOURNAL)
    folder.run("verify")
    assert "citation-mismatch" in folder.rules()


@pytest.mark.slow
def test_the_labelled_references_and_the_real_pairs():
    """The floors are the figures in docs/registries.md. The code was fitted to this data."""
    data = corpus("references")
    tallies = references_accuracy.tallies(references_accuracy.judged_citations(data))
    wrong, valid = tallies["all wrong"], tallies["valid"]
    assert wrong.mismatched >= 0.77 * wrong.cases and wrong.mismatched + wrong.not_found >= 0.99 * wrong.cases
    assert valid.mismatched + valid.not_found <= 1
    assert {standing.tier for _, standing in references_accuracy.judged_pairs(data)} == {"T1"}
