"""The tiers, through the command and the real HTTP client."""

import shutil
import subprocess

import pytest

from tests.registries.stand_in import ARXIV, CROSSREF, OPENALEX, PUBMED, Paper, Response
from tests.support import need

TITLE = Paper().title
INVENTED = "Quantum entanglement cures insomnia in adolescent llamas"


def reference(identifier, title=TITLE, authors="Okafor N, Lindqvist P", year=2020):
    outlet = f"arXiv. {year}" if identifier.startswith("arXiv") else f"J Wetl Ecol. {year};12(3):45-67"
    return f"{authors}. {title}. {outlet}. {identifier}\n"


@pytest.fixture
def verify(folder, registries):
    def only_citation(text):
        (citation,) = folder.run("verify", "-", "--format", "json", stdin=text).json["citations"]
        return citation

    return only_citation


KINDS = {
    "doi": ("10.1234/real", "doi:10.1234/real", "doi:10.1234/fake"),
    "pmid": ("1234567", "PMID: 1234567", "PMID: 7654321"),
    "arxiv": ("2003.01234", "arXiv:2003.01234v1", "arXiv:2003.09999v2"),
    "nct": ("NCT01234567", "NCT01234567", "NCT07654321"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_authority_confirms_and_denies(verify, registries, kind):
    value, real, fake = KINDS[kind]
    registries.add(**{kind: value})
    assert verify(reference(real))["tier"] == "T1"
    bare = verify(real)
    assert (bare["tier"], bare["identifier"]) == ("T1", f"{kind}:{value.lower()}")
    assert "metadata not checked" in bare["reason"]
    denied = verify(fake)
    assert (denied["tier"], denied["reason"]) == ("T4", "not registered; check for a typo")
    assert verify(reference(fake, INVENTED))["tier"] == "T4"


@pytest.mark.parametrize("kind", ["doi", "pmid", "arxiv"])
def test_a_real_work_under_a_wrong_identifier_is_a_mismatch_that_names_the_right_one(
    verify, registries, kind
):
    value, _, fake = KINDS[kind]
    registries.add(**{kind: value})
    found = verify(reference(fake))
    assert found["tier"] == "T3"
    assert f"the cited work is {kind}:{value}" in found["reason"]


@pytest.mark.parametrize(
    ("changes", "tier", "words"),
    [
        ({"year": 2016}, "T3", "Crossref has 2020"),
        ({"authors": "Brandt K, Sousa M"}, "T3", "A. Okafor, A. Lindqvist"),
        ({"title": INVENTED}, "T3", TITLE),
        ({"title": "Flowering time of orchids under grazing", "authors": "Brandt K"}, "T3", TITLE),
        ({"title": INVENTED, "authors": "Brandt K, Sousa M"}, "T4", "another work"),
        ({"title": "Beetles of the upper Rhine valley", "authors": "Brandt K"}, "T3", "doi:10.1234/beetles"),
        ({"title": TITLE.upper(), "authors": "Okafor N, Lindquist P"}, "T1", "agrees in title"),
        ({"title": f"{TITLE}: a field study"}, "T1", "agrees in main title"),
    ],
)
def test_a_registered_doi_is_compared_with_the_citation(verify, registries, changes, tier, words):
    registries.add(doi="10.1234/real")
    registries.add(doi="10.1234/beetles", title="Beetles of the upper Rhine valley", authors=("Brandt",))
    found = verify(reference("doi:10.1234/real", **changes))
    assert (found["tier"], words in found["reason"]) == (tier, True), found


@pytest.mark.parametrize(
    "fields",
    [
        {"title": ["Grazing and the flowering time"], "subtitle": ["of marsh orchids"]},
        {"title": ["Beweidung und Blütezeit", TITLE]},
        {"title": [""], "original-title": [TITLE]},
        {"title": ["Grazing and the\n    <i>flowering</i> time of &amp;lt;b&amp;gt;marsh orchids"]},
        {"author": None, "issued": {"date-parts": [[None]]}},
        {"issued": {"date-parts": [[2019]]}, "published-print": {"date-parts": [[2020]]}},
        {"author": [{"name": "The Orchid Consortium"}]},
        {
            "updated-by": [{"type": "new_version"}, {"type": "correction"}],
            "update-to": [{"type": "retraction"}],
        },
    ],
)
def test_odd_metadata_still_matches(verify, registries, fields):
    registries.add(doi="10.1234/real", crossref=fields)
    registries.fail(OPENALEX)
    found = verify(reference("doi:10.1234/real"))
    assert (found["tier"], found["retracted"]) == ("T1", False)
    assert found["reason"].startswith("the record at Crossref agrees in title")


@pytest.mark.parametrize(
    "paper",
    [
        {"doi": "10.1234/real", "crossref": {"title": []}},
        {"doi": "10.1234/real", "title": "湿地のランの開花時期"},
        {"doi": "10.1234/real", "crossref": {"type": "edited-book"}},
        {"doi": "10.1234/real", "agency": "JaLC"},
    ],
)
def test_a_record_that_cannot_be_compared_accuses_nobody(verify, registries, paper):
    registries.add(**paper)
    assert verify(reference("doi:10.1234/real", INVENTED, "Brandt K"))["tier"] == "T2"


def test_a_translated_title_accuses_nobody(verify, registries):
    registries.add(pmid="1234567", title=f"[{TITLE}]")
    assert verify(reference("PMID: 01234567", "Pastoreo y floración en humedales"))["tier"] == "T2"


@pytest.mark.parametrize(
    "title", ["[Beetles of the Rhine valley]", "Beetles of the Rhine valley (in German)"]
)
def test_a_title_cited_in_translation_accuses_nobody(verify, registries, title):
    registries.add(doi="10.1234/real", title="Die Käfer des Rheintals")
    assert verify(reference("doi:10.1234/real", title))["tier"] == "T2"


def test_an_agency_for_the_prefix_does_not_show_that_a_doi_exists(verify, registries):
    agency = Response(200, [{"DOI": "10.1234", "RA": "Crossref"}])
    registries.intercept = lambda request: agency if request.path.startswith("ra/") else None
    assert verify("doi:10.1234/fake")["tier"] == "T4"


def test_the_title_search_covers_data_sets(verify, registries):
    verify(reference("doi:10.1234/fake"))
    assert registries.asked(OPENALEX)[-1].query["corpus"] == "all"


@pytest.mark.parametrize(("start", "is_retracted"), [("Retraction—", False), ("Retraction of lids: ", True)])
def test_a_notice_is_not_itself_retracted(verify, registries, start, is_retracted):
    registries.add(doi="10.1234/real", title=start + TITLE, retracted_at=(OPENALEX,))
    assert verify("doi:10.1234/real")["retracted"] == is_retracted


def test_the_totals_say_how_many_were_only_looked_up(folder, registries):
    registries.add(doi="10.1234/real")
    result = folder.run("verify", "-", stdin=reference("doi:10.1234/real") + "See doi:10.1234/real")
    assert "1 matches, 1 exists (metadata not checked)" in result.out


def test_a_trial_need_not_bear_the_title_of_its_paper(verify, registries):
    registries.add(nct="NCT01234567", aliases=("NCT00000001",))
    assert verify(reference("NCT01234567", INVENTED, "Brandt K"))["tier"] == "T1"
    assert verify("See NCT00000001.")["tier"] == "T1"


@pytest.mark.parametrize(
    "paper",
    [
        {"doi": "10.1234/asked", "agency": "DataCite"},
        {"doi": "10.1234/asked", "agency": "mEDRA"},
        {"doi": "10.1234/primary", "aliases": ("10.1234/asked",)},
    ],
)
def test_a_doi_that_crossrefs_batch_leaves_out_is_still_found(verify, registries, paper):
    registries.add(**paper)
    found = verify(reference("https://doi.org/10.1234/ASKED"))
    assert (found["tier"], "agrees in title" in found["reason"]) == ("T1", True)


@pytest.mark.parametrize(
    "doi",
    [
        "10.1016/S0140-6736(97)11096-0",
        "10.1002/(SICI)1097-4679(199911)55:11<1401::AID-JCLP4>3.0.CO;2-#",
        "10.1890/0012-9658(2002)083[1421:SDEOLC]2.0.CO;2",
        "10.1037//0033-2909.117.3.497",
        "10.1234/with,comma",
    ],
)
@pytest.mark.parametrize("agency", ["Crossref", "DataCite"])
def test_dois_keep_their_punctuation(verify, registries, doi, agency):
    registries.add(doi=doi, agency=agency)
    found = verify(f"It was shown before (doi:{doi}).")
    assert (found["identifier"], found["tier"]) == (f"doi:{doi.lower()}", "T1")


@pytest.mark.parametrize(
    "mistyped", ["10.1234/re–al", "10.1234/re-al/full", "10.1234/re-al.pdf", "10.1234/re-al?via=feed"]
)
def test_a_copying_mistake_is_a_mismatch(verify, registries, mistyped):
    registries.add(doi="10.1234/re-al")
    found = verify(f"doi:{mistyped}")
    assert (found["tier"], "doi:10.1234/re-al is" in found["reason"]) == ("T3", True)


@pytest.mark.parametrize(
    "text",
    [
        "doi:10.5555/3295222.3295349",
        "https://publisher.example/doi/10.1234/real/2605731",
        "doi:10.1234/s41586-02\n0-2649-2",
        "doi:10.1234/real,2014",
        "ISBN 978-0-306-40615-7",
        reference("", INVENTED),
    ],
)
def test_what_no_registry_could_settle_needs_review(verify, text):
    assert verify(text)["tier"] == "T2"


def test_a_title_alone_can_be_verified(verify, registries):
    registries.add(doi="10.1234/real", retracted_at=(CROSSREF,))
    found = verify(reference(""))
    assert (found["identifier"], found["tier"], found["retracted"]) == (None, "T1", True)


def test_arxiv_ids_and_titles_of_earlier_versions(verify, registries):
    registries.add(arxiv="math/0611800", title=INVENTED, earlier_titles=(TITLE,), year=2019)
    assert verify(reference("arXiv:math.CA/0611800v7"))["tier"] == "T1"
    assert registries.asked(ARXIV)[0].query["id_list"] == "math/0611800"
    assert verify(reference("arXiv:math/0611800", year=2012))["tier"] == "T3"


@pytest.mark.parametrize("host", [CROSSREF, OPENALEX, PUBMED])
def test_a_retraction_that_any_one_service_knows_fails_the_run(folder, registries, host):
    registries.add(doi="10.1234/real", pmid="1234567", retracted_at=(host,))
    result = folder.run("verify", "-", stdin=reference("doi:10.1234/real"))
    assert (result.status, "RETRACTED: doi:10.1234/real" in result.out) == (1, True)


def test_the_retraction_of_another_work_is_not_the_cited_ones(verify, registries):
    registries.add(doi="10.1234/real", retracted_at=(CROSSREF,))
    assert not verify(reference("doi:10.1234/real", INVENTED, "Brandt K"))["retracted"]


def test_a_manuscript_stands_for_the_entries_that_it_cites(folder, registries):
    folder.write("refs.bib", "@book{used, doi={10.1234/fake}}\n@book{unused, doi={10.1234/other}}")
    folder.write("main.tex", r"As shown \cite{used}, and in NCT07654321. \bibliography{refs}")
    found = folder.run("verify", "main.tex", "--format", "json").json["citations"]
    assert [(one["path"], one["identifier"]) for one in found] == [
        ("main.tex", "nct:nct07654321"),
        ("refs.bib", "doi:10.1234/fake"),
    ]


@pytest.mark.parametrize("delimiter", ",;")
def test_a_doi_in_a_table_ends_with_its_cell(folder, registries, delimiter):
    registries.add(doi="10.1234/real")
    table = 'Title,DOI,Year\r\n"A, b",10.1234/real,2020\r\nC,10.1234/fake1,2020\r\n'
    folder.write("refs.csv", table.replace(",", delimiter))
    found = folder.run("verify", "refs.csv", "--format", "json").json["citations"]
    assert [(one["line"], one["tier"]) for one in found] == [(2, "T1"), (3, "T4")]


def test_ris_entries_need_no_id(folder, registries):
    registries.add(doi="10.1234/real")
    entry = "TY  - JOUR\r\nAU  - Brandt, K\r\nTI  - {}\r\nDO  - 10.1234/real\r\n{}ER  - \r\n"
    folder.write("zotero.ris", entry.format(INVENTED, "") + entry.format(TITLE, "ID  - b\r\n"))
    found = folder.run("verify", "zotero.ris", "--format", "json").json["citations"]
    assert [(one["line"], one["key"], one["tier"]) for one in found] == [(1, None, "T4"), (6, "b", "T3")]


def test_a_word_file_is_read(folder, registries):
    need(shutil.which("pandoc"), "pandoc")
    registries.add(doi="10.1234/real")
    folder.write("a.md", f"References\n\n{reference('doi:10.1234/real', year=2011)}")
    subprocess.run(["pandoc", "a.md", "-o", "a.docx"], check=True)
    assert "a.docx:2: does not match: doi:10.1234/real: cited as 2011" in folder.run("verify", "a.docx").out


def test_the_whole_report(folder, registries):
    registries.add(doi="10.1234/real", venue="Journal of Wetland Ecology")
    lines = [
        reference("doi:10.1234/real"),
        reference("doi:10.1234/real", year=2011),
        "PMID: 99\n",
        "ISBN 0306406152",
    ]
    folder.write("notes é.md", "".join(f"- {line}" for line in lines).replace("\n", "\r\n").encode("utf-16"))
    assert folder.run("verify", "notes é.md") == (
        1,
        """\
notes é.md:1: matches: doi:10.1234/real: the record at Crossref agrees in title, authors, year and venue
notes é.md:2: does not match: doi:10.1234/real: cited as 2011, but Crossref has 2020
notes é.md:3: not found: pmid:99: not registered; check for a typo
notes é.md:4: could not be fully compared: isbn:0306406152: \
ISBNs are not looked up; check it in a library catalogue
help: False identifier: copy it again from the source, or take the citation out. \
If you have checked it yourself, add `--waive pmid:99`.
help: Cited wrongly: correct the reference as its line says. \
If you have checked it yourself, add `--waive doi:10.1234/real`.
4 citations: 1 matches, 1 could not be fully compared, 1 does not match, 1 not found; \
fabrication rate 50.0%.
Outstanding: 1 with a false identifier, 1 cited wrongly. \
Also 1 that no registry can settle, to check by hand.
""",
        "",
    )
    assert not (folder.path / "ledger-lint.lock").exists()


@pytest.mark.slow
def test_300_dois_take_few_requests_and_then_none(folder, registries):
    for number in range(300):
        registries.add(doi=f"10.1234/journal.of.wetland.ecology.2020.{number:06}", pmid=str(1000 + number))
    folder.write("refs.txt", "\n".join(reference(f"doi:{paper.doi}") for paper in registries.papers))
    first = folder.run("verify", "refs.txt", "--format", "json")
    assert (first.status, first.json["summary"]["T1"]) == (0, 300)
    assert len(registries.requests) <= 20
    assert max(len(request.target) for request in registries.requests) < 4094
    registries.requests.clear()
    assert folder.run("verify", "refs.txt", "--format", "json").out == first.out
    assert registries.requests == []
    folder.run("verify", "refs.txt", "--refresh")
    assert registries.requests


def test_batches_are_not_cut_at_a_services_default_size(folder, registries):
    papers = [registries.add(arxiv=f"2003.{n:05}", nct=f"NCT{n:08}", pmid=str(n)) for n in range(1, 26)]
    text = "\n".join(f"arXiv:{one.arxiv} {one.nct} PMID: {one.pmid}" for one in papers)
    assert folder.run("verify", "-", "--format", "json", stdin=text).json["summary"]["T1"] == 75
    assert len(registries.requests) == 3


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("paper.docx", b"PK\x03\x04\0\0", "Word"),
        ("paper.pdf", b"%PDF-1.7", "damaged"),
    ],
)
def test_unreadable_input_is_named(folder, registries, name, content, cause):
    folder.write(name, content)
    result = folder.run("verify", name)
    assert (result.status, name in result.err, cause in result.err) == (2, True, True)


def test_a_folder_without_a_ledger_is_no_pass(folder, registries):
    result = folder.run("verify")
    assert (result.status, "no ledger found" in result.err) == (2, True)
