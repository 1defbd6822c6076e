"""References with no identifier, preprints, and what the offline lint makes of them."""

import json
import threading
from datetime import date

import pytest

from benchmarks import references_accuracy
from ledger_lint.cli import console
from ledger_lint.registries import lookup
from tests.checks.manuscript.papers import backing, paper
from tests.registries.http.test_outages import OUTAGES
from tests.registries.stand_in import (
    ARXIV,
    CROSSREF,
    EUROPE_PMC,
    HANG_UP,
    LIBRARY,
    OPENALEX,
    PUBMED,
    SCHOLAR,
    Paper,
    Response,
    tokens_of,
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
    assert "not found: ash" in result.out and "1 citation: 1 not found." in result.out
    assert (result.status, folder.run("verify", "refs.bib", "--waive", "ash").status) == (1, 0)
    assert result.out.endswith("Outstanding: 1 not found.\n") and "fabricated" not in result.out


@pytest.mark.parametrize(
    "link", [{"url": "https://publisher.example/doi/10.1234/a/1"}, {"doi": "10.5555/12345"}]
)
def test_an_identifier_whose_denial_proves_nothing_does_not_hide_an_invented_paper(verify, registries, link):
    registries.fail(OPENALEX, SCHOLAR)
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "cited"),
    [
        (CROSSREF, {}),
        (ARXIV, {"journal": "arXiv preprint"}),
        (SCHOLAR, TALK),
        (SCHOLAR, TALK | {"doi": "10.1234/no"}),
    ],
)
def test_no_outage_of_a_needed_service_reads_as_not_found(verify, registries, host, cited):
    for outage in (*OUTAGES, Response(404, {"error": "Not Found"}), Response(200, {"data": None})):
        registries.fail(host, response=outage)
        found = verify(**cited)
        assert (found["tier"], found["not_found"]) == ("unresolved", False), outage


@pytest.mark.parametrize(
    ("host", "name", "cited"),
    [
        (SCHOLAR, "Semantic Scholar", {}),
        (SCHOLAR, "Semantic Scholar", {"journal": "PNAS"}),
        (SCHOLAR, "Semantic Scholar", {"journal": "arXiv preprint"}),
        (SCHOLAR, "Semantic Scholar", TALK | {"booktitle": "CVPR"}),
        (SCHOLAR, "Semantic Scholar", TALK | {"booktitle": "Proceedings of EMNLP"}),
        (SCHOLAR, "Semantic Scholar", TALK | {"booktitle": "IEEE Conference on Wetland Sensing"}),
        (OPENALEX, "OpenAlex", {}),
        (OPENALEX, "OpenAlex", TALK),
        (EUROPE_PMC, "Europe PMC", {}),
        (ARXIV, "arXiv", TALK),
    ],
)
def test_one_silent_index_hides_no_invented_paper(verify, registries, host, name, cited):
    registries.fail(host, response=Response(429))
    found = verify(**cited)
    answered, silent, _ = found["reason"].split("; ")
    assert (found["not_found"], silent) == (True, f"{name} did not answer")
    assert "Crossref" in answered and name not in answered


@pytest.mark.parametrize(
    "cited",
    [
        *(
            TALK | {"booktitle": name}
            for name in ("ICML", "Advances in Neural Information Processing Systems", "USENIX Security")
        ),
        TALK | {"booktitle": "CVPR Workshop on Meadows"},
        TALK | {"booktitle": "AAAI", "year": 1996},
        *(
            {"journal": name}
            for name in ("ICLR", "MLSys", "Trans. Mach. Learn. Res.", "J. Mach. Learn. Res.")
        ),
        {"journal": "Proceedings of Machine Learning and Systems"},
        {"journal": "Advances in neural information processing systems"},
    ],
    ids=str,
)
def test_a_paper_that_only_the_silent_index_may_know_is_not_accused(verify, registries, cited):
    registries.fail(SCHOLAR, response=Response(429))
    found = verify(**cited)
    assert (found["tier"], found["not_found"]) == ("unresolved", False)


def test_both_wide_indexes_must_not_be_silent(verify, registries):
    registries.fail(OPENALEX, SCHOLAR)
    assert verify()["tier"] == verify(doi="10.1234/no")["tier"] == "unresolved"


@pytest.mark.parametrize("host", [OPENALEX, SCHOLAR])
def test_either_wide_index_can_show_that_a_denied_doi_has_no_paper(verify, registries, host):
    registries.fail(host)
    assert verify(doi="10.1234/no")["tier"] == "T4"


@pytest.mark.parametrize("key", ["mistyped", ""])
def test_pubmed_calls_a_wrong_key_a_bad_request(folder, registries, monkeypatch, key):
    monkeypatch.setenv("NCBI_API_KEY", key)
    registries.fail(PUBMED, response=Response(400))
    folder.write("refs.bib", entry(pmid="31452104"))
    shown = folder.run("verify", "refs.bib").out
    assert "PubMed did not always answer (HTTP 400)" in shown
    assert ("NCBI_API_KEY" in shown) is bool(key) and "mistyped" not in shown


def test_the_note_on_a_refusal_names_the_key(folder, verify, registries, monkeypatch):
    verify()
    registries.fail(SCHOLAR, response=Response(403))
    assert (
        "`ledger-lint verify --set SEMANTIC_SCHOLAR_API_KEY`"
        in folder.run("verify", "refs.bib", "--refresh").out
    )
    monkeypatch.setenv("SEMANTIC_SCHOLAR_API_KEY", "old")
    assert "Check your key, SEMANTIC_SCHOLAR_API_KEY" in folder.run("verify", "refs.bib", "--refresh").out


@pytest.mark.parametrize(
    "title",
    [
        "Pandora's box for marsh orchids",
        "Pandora’s box for marsh orchids",
        "Qwen2.5 counts marsh orchids",
        "Orchids & sedges in U.S. marshes: why not?",
        "The αI domain of Schrödinger's orchid",
        "Counting 10,000 marsh orchids (OR NOT) with C++ and A*",
        "Self-pollination of orchids " + "in very wet marshlands " * 14,
    ],
)
@pytest.mark.parametrize("host", [ARXIV, OPENALEX, EUROPE_PMC])
def test_a_title_finds_itself(verify, registries, host, title):
    registries.add(title=title, arxiv="2003.00001", pmid="12", indexed_at=(host,))
    journal = None if host == EUROPE_PMC else "arXiv preprint"
    assert verify(title=title.replace("&", r"\&"), journal=journal)["tier"] == "T1"


@pytest.mark.parametrize(
    ("cited", "typed"),
    [("Pandora’s orchids", "Pandora's orchids"), ("λ-Net for orchids", r"$\lambda$-Net for orchids")],
)
def test_a_title_is_also_sought_as_it_is_typed_at_arxiv(verify, registries, cited, typed):
    registries.add(title=typed, arxiv="2003.00001", indexed_at=(ARXIV,))
    assert verify(title=cited, journal="arXiv preprint")["tier"] == "T1"


def test_the_stand_in_splits_words_as_lucene_does():
    title = "Pandora's Qwen2.5-VL, U.S. & 1,000 αI_x"
    assert tokens_of(title) == ("pandora's", "qwen2.5", "vl", "u.s", "1,000", "αi_x")


@pytest.mark.parametrize("doi", [None, "10.52202/079017-0001"])
def test_the_order_of_a_neurips_papers_authors_is_not_judged(verify, registries, doi):
    registries.add(doi="10.52202/079017-0001", authors=("Lindqvist", "Okafor"), venue=JOURNAL)
    assert verify(doi=doi)["tier"] == "T1"
    assert verify(doi=doi, author="Okafor, N. and Lindqvist, P. and Sousa, M.")["tier"] == "T3"


def test_a_list_that_is_sorted_by_family_name_alone_is_not_judged_by_order(verify, registries):
    authors = ("Ash, Ada", "Okafor, Ngozi", "Wang, Zhi", "Wang, Bo")
    registries.add(doi="10.1234/a", authors=authors)
    registries.add(doi="10.1234/b", authors=authors[:2])
    assert verify(doi="10.1234/a", author=" and ".join(reversed(authors)))["tier"] == "T1"
    assert verify(doi="10.1234/b", author="Okafor, N. and Ash, A.")["tier"] == "T3"


@pytest.mark.parametrize(
    ("listed", "cited", "said"),
    [
        ({"authors": ("Okafor", "Lindqvist", "Sousa")}, {}, "differs slightly"),
        ({"authors": ("Lindqvist", "Okafor")}, {}, "differs slightly"),
        ({"authors": ("Okafor",)}, {}, "differs slightly"),
        ({"venue": "ACL"}, {"booktitle": "Text Summarization Branches Out"}, "differs slightly"),
        ({}, {"booktitle": "Workshop on Wet Meadows"}, "differs slightly"),
        ({"venue": "http://www.example.org/~okafor/orchids.pdf"}, {}, None),
        ({"authors": ("Brandt", "Sousa")}, {}, "not found"),
        ({"authors": ("Okafor", "Lindqvist", "Sousa", "Brandt", "Ito")}, {}, "not found"),
        ({}, {"booktitle": "ICML"}, "not found"),
        ({"year": 2024}, {"booktitle": "ICML"}, "not found"),
        ({"year": 2016, "authors": ("Brandt", "Sousa")}, {}, "not found"),
    ],
)
def test_an_indexs_venue_or_authors_prove_no_mistake(folder, verify, registries, listed, cited, said):
    registries.add(**{"venue": "ICLR", "indexed_at": (OPENALEX, SCHOLAR) if said else (OPENALEX,)} | listed)
    assert verify(**TALK | cited)["tier"] == ("T2" if said else "T1")
    result = folder.run("verify", "refs.bib")
    assert result.out.startswith(f"refs.bib:1: {said or 'matches'}: ash")
    assert result.status == (said == "not found")


def test_the_next_index_can_confirm_what_the_first_has_otherwise(verify, registries):
    registries.add(venue="ICLR", authors=("Okafor", "Lindqvist", "Sousa"), indexed_at=(OPENALEX,))
    registries.add(venue="ICLR", indexed_at=(SCHOLAR,))
    assert verify(**TALK)["tier"] == "T1"


@pytest.mark.parametrize("doi", [None, "10.1234/a"])
def test_a_subtitle_is_wrong_only_where_the_record_has_another(verify, registries, doi):
    registries.add(doi="10.1234/a", venue=JOURNAL, crossref={"subtitle": ["a field study"]})
    invented = "a randomised trial that proves a cure for cancer"
    found = verify(doi=doi, title=f"{TITLE}: {invented}")
    assert (found["tier"], "a field study" in found["reason"], "at fault" in found["reason"]) == (
        "T3",
        True,
        False,
    )
    for right in (TITLE, f"{TITLE} - A Field Study", f"{TITLE}: a field study (extended abstract)"):
        assert "agrees in title" in verify(doi=doi, title=right)["reason"]
    registries.add(doi="10.1234/b", title="Beetles of the upper Rhine", venue=JOURNAL)
    found = verify(doi=doi and "10.1234/b", title=f"Beetles of the upper Rhine: {invented}")
    assert found["tier"] == "T1"
    assert found["reason"].endswith("in main title, authors, year and venue; subtitle not compared")


@pytest.mark.parametrize("eprint", [None, "2003.00001"])
def test_a_new_conference_paper_may_be_known_only_as_a_preprint(folder, verify, registries, eprint):
    year = date.today().year - 1
    registries.add(arxiv="2003.00001", year=year)
    assert "only a preprint is known" in verify(**TALK, year=year, eprint=eprint)["reason"]
    result = folder.run("verify", "refs.bib")
    assert (result.status, "could not be fully compared: ash" in result.out) == (0, True)
    assert verify(year=year, eprint=eprint)["not_found"], "a journal's paper would be in Crossref by now"


@pytest.mark.parametrize("eprint", [None, "2003.00001"])
def test_a_preprint_that_names_its_publication_is_not_missed(verify, registries, eprint):
    registries.add(arxiv="2003.00001", published_as="10.1234/a", indexed_at=(ARXIV,))
    found = verify(**TALK, eprint=eprint)
    assert (found["tier"], found["not_found"]) == ("T2", False)


def test_a_preprint_cited_as_published(verify, registries):
    registries.add(arxiv="2003.00001")
    for cited in (TALK, TALK | {"eprint": "2003.00001"}):
        found = verify(**cited)
        assert (found["tier"], found["not_found"]) == ("T2", True)
        assert "only a preprint is known" in found["reason"]
    assert verify(**TALK, eprint="2003.00001", note="To appear")["tier"] == "T1"
    assert verify(journal="arXiv preprint arXiv:2003.00001")["tier"] == "T1"


def test_a_published_paper_may_be_cited_with_its_preprints_id(verify, registries):
    registries.add(arxiv="2003.00001", venue="ICLR")
    assert verify(**TALK, eprint="2003.00001")["tier"] == "T1"
    found = verify(**TALK | {"booktitle": "ICML"}, eprint="2003.00001")
    assert (found["not_found"], 'has "ICLR"' in found["reason"]) == (True, True)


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


def test_many_preprints_cost_no_search_each(folder, registries):
    for number in range(60):
        published = {"doi": "10.1234/a", "venue": JOURNAL} if number == 55 else {}
        registries.add(arxiv=f"2003.{number:05}", title=f"Orchids of meadow {number}", **published)
    entries = (entry(title=one.title, journal="arXiv", eprint=one.arxiv) for one in registries.papers)
    folder.write("refs.bib", "".join(one.replace("{ash", f"{{a{n}") for n, one in enumerate(entries)))
    for _ in range(2):
        (noted,) = (
            line for line in folder.run("verify", "refs.bib").out.splitlines() if "since been" in line
        )
        assert "a55" in noted and noted.endswith(f"{JOURNAL}, doi:10.1234/a")
        assert [request.host for request in registries.requests] == [ARXIV, OPENALEX, OPENALEX]


def test_a_slow_service_holds_up_no_other_result(folder, registries, monkeypatch):
    monkeypatch.setattr(lookup, "_TELLING_SECONDS", 0.01)
    monkeypatch.setattr(lookup, "_SHOWING_SECONDS", 0)
    registries.add(doi="10.1234/a", venue=JOURNAL)
    invented = (
        entry(**TALK, title=f"Llamas of the {n}th valley").replace("{ash", f"{{a{n}") for n in range(9)
    )
    folder.write("refs.bib", "".join(invented) + entry())
    shown, write = threading.Event(), console.write

    def note(text, **more):
        write(text, **more)
        if "matches: ash" in text:
            shown.set()

    monkeypatch.setattr(console, "write", note)
    registries.intercept = lambda ask: HANG_UP if ask.host == SCHOLAR and not shown.wait(15) else None
    lines = folder.run("verify", "refs.bib").out.splitlines()
    assert lines[0].startswith("refs.bib:10: matches: ash") and lines[-1] == "Outstanding: 9 not found."
    assert sum(line.startswith("refs.bib") for line in lines) == 10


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
    registries.fail(OPENALEX, SCHOLAR)
    folder.run("verify")
    assert "reference-not-found" in set(unchecked(folder)) - set(folder.rules())
    registries.fail(SCHOLAR)
    folder.run("verify")
    assert "reference-not-found" in set(folder.rules()) - set(unchecked(folder))
    registries.fail(OPENALEX, SCHOLAR)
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
    """The floors are the figures that are published. The code was fitted to this data."""
    data = corpus("references")
    tallies = references_accuracy.tallies(references_accuracy.judged_citations(data))
    wrong, valid = tallies["all wrong"], tallies["valid"]
    assert wrong.mismatched >= 0.48 * wrong.cases and wrong.failing >= 0.93 * wrong.cases
    assert wrong.failing + wrong.remarked >= 0.99 * wrong.cases
    assert valid.failing + valid.remarked <= 1
    assert {standing.tier for _, standing in references_accuracy.judged_pairs(data)} == {"T1"}
