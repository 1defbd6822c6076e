"""Asks every real service, and fetches real papers. That happens only under exactly `pytest -m live`.

Set SEMANTIC_SCHOLAR_API_KEY and OPENALEX_API_KEY in the environment, or those services may refuse. The same
tests run against the stand-in under `-m slow`, so that a failure here is the service's and not the test's.
"""

import pytest

from ledger_lint.registries import title_search
from ledger_lint.registries.compare import titles
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader
from ledger_lint.registries.model import Cited
from ledger_lint.registries.services import arxiv, europe_pmc, openalex, pmc
from tests.registries.full_text import FullText
from tests.registries.stand_in import ARXIV, CROSSREF, LIBRARY, PUBMED, SCHOLAR, Paper, serving
from tests.sources.support import article, citing, entry

HISTOLOGY = Paper(
    "Automated quantitative histology reveals vascular morphodynamics during Arabidopsis hypocotyl "
    "secondary growth",
    ("Sankar, Martial", "Nieminen, Kaisa"),
    2014,
    doi="10.7554/elife.01567",
    pmid="24520159",
    venue="eLife",
)
ADAM = Paper(
    "Adam: A Method for Stochastic Optimization",
    ("Kingma, Diederik", "Ba, Jimmy"),
    2015,
    arxiv="1412.6980",
    venue="ICLR",
    indexed_at=(SCHOLAR,),
)
PRETRAINING = Paper(
    "Don't Stop Pretraining: Adapt Language Models to Domains and Tasks", ("Gururangan",), arxiv="2004.10964"
)
QWEN = Paper("Qwen2.5 Technical Report", ("Yang",), 2024, arxiv="2412.15115")
RESNET = Paper(
    "Deep Residual Learning for Image Recognition", ("He",), 2016, arxiv="1512.03385", venue="CVPR"
)
BOOK = Paper("The Selfish Gene", ("Dawkins, Richard",), 1976, indexed_at=(LIBRARY,))
OTHERS = (
    Paper("High spin axion insulator", ("Li, Shuai", "Gong, Ming"), 2024, arxiv="2404.12345"),
    Paper(doi="10.5281/zenodo.48440", agency="DataCite"),
    Paper(doi="10.19232/uv4pb.2018.2.00", agency="mEDRA"),
    Paper(doi="10.1016/S0140-6736(97)11096-0", pmid="9500320", retracted_at=(CROSSREF, PUBMED)),
    Paper(pmid="26468569"),
    Paper(nct="NCT06604689"),
)
INVENTED = "Quill A, Marsh B. Green tea reverses cognitive decline in elderly astronauts. Lancet. 2019;3:1-9."
CITATIONS = {
    f"Sankar M, Nieminen K, et al. {HISTOLOGY.title}. eLife. 2014. doi:{HISTOLOGY.doi}": ("T1", ()),
    "Li S, Gong M, et al. High spin axion insulator. arXiv preprint. 2024. arXiv:2404.12345": ("T1", ()),
    "doi:10.5281/zenodo.48440": ("T1", ()),
    "doi:10.19232/uv4pb.2018.2.00": ("T1", ()),
    "doi:10.1016/S0140-6736(97)11096-0": ("T1", ("retracted",)),
    "PMID: 9500320": ("T1", ("retracted",)),
    "PMID: 26468569": ("T1", ()),
    "NCT06604689": ("T1", ()),
    "doi:10.1371/notarealdoi": ("T4", ()),
    "PMID: 99999999": ("T4", ()),
    "arXiv:0808.05394": ("T4", ()),
    "NCT99999999": ("T4", ()),
    f"Sankar M, Nieminen K, et al. {HISTOLOGY.title}. eLife. 2014;3:e01567.": ("T1", ()),
    f"Kingma D, Ba J. {ADAM.title}. In: International Conference on Learning Representations; 2015.": (
        "T1",
        (),
    ),
    "Dawkins, R. (1976). The Selfish Gene. Oxford University Press.": ("T1", ()),
    INVENTED: ("T2", ("not_found",)),
    f"{INVENTED} doi:10.1371/notarealdoi": ("T4", ()),
}


@pytest.fixture(
    autouse=True,
    params=[pytest.param("live", marks=pytest.mark.live), pytest.param("stand-in", marks=pytest.mark.slow)],
)
def services(request, monkeypatch, pytestconfig):
    if request.param == "live":
        if pytestconfig.getoption("markexpr").strip() != "live":
            pytest.skip("asks the real services only under `-m live`")
        monkeypatch.delenv("LEDGER_LINT_REGISTRY_URL")
        yield
        return
    with serving() as registries:
        registries.papers += (HISTOLOGY, ADAM, PRETRAINING, QWEN, RESNET, BOOK, *OTHERS)
        web, pdf = FullText(registries), article(HISTOLOGY.doi, HISTOLOGY.title[:60])
        web.in_pmc(HISTOLOGY.doi, pdf)
        web.in_europe_pmc(HISTOLOGY.doi, "<article/>")
        web.at(HISTOLOGY.doi, "publisher.example/a.pdf", pdf)
        web.files[f"{ARXIV}/pdf/{ADAM.arxiv}v1"] = article(None, ADAM.title)
        registries.intercept = lambda ask: None if "TITLE:" in ask.query.get("query", "") else web.answer(ask)
        yield


@pytest.mark.parametrize("text", CITATIONS, ids=lambda text: f"{text[:12]}...{text[-24:]}")
def test_a_reference(folder, text):
    report = folder.run("verify", "-", "--format", "json", stdin=text).json
    (found,) = report["citations"]
    flags = tuple(flag for flag in ("retracted", "not_found") if found[flag])
    assert ((found["tier"], flags), report["notes"]) == (CITATIONS[text], []), found["reason"]


@pytest.mark.parametrize(
    ("service", "paper"),
    [
        *((name, HISTOLOGY) for name in ("Crossref", "OpenAlex", "PubMed", "Europe PMC")),
        *((name, paper) for name in ("arXiv", "OpenAlex") for paper in (PRETRAINING, QWEN)),
        ("Semantic Scholar", ADAM),
        ("Open Library", BOOK),
    ],
    ids=lambda value: value if isinstance(value, str) else value.title[:12],
)
def test_a_search_by_title(service, paper):
    cited = Cited(title=paper.title, authors=paper.authors)
    assert "same" in [titles.likeness(cited, work) for work in title_search.INDEXES[service](Client(), cited)]


def test_openalex_knows_where_a_preprint_was_published():
    works = openalex.with_preprints(Client(), [f"arxiv:{one.arxiv}" for one in (RESNET, QWEN)])
    assert any(work.venues and titles.likeness(Cited(title=RESNET.title), work) == "same" for work in works)


@pytest.mark.parametrize(
    "service", [pmc, europe_pmc, arxiv], ids=lambda module: module.__name__.split(".")[-1]
)
def test_an_open_copy_can_be_downloaded(service):
    client = Client()
    copy = next(service.copies(client, f"arxiv:{ADAM.arxiv}" if service is arxiv else f"doi:{HISTOLOGY.doi}"))
    assert (b"<article" if copy.is_xml else b"%PDF-") in Downloader(client).get(copy.url)[:2000]


def test_openalex_lists_an_open_copy():
    """It is not downloaded, since its publisher may turn programs away."""
    assert "published" in [copy.version for copy in openalex.copies(Client(), f"doi:{HISTOLOGY.doi}")]


@pytest.mark.parametrize(
    ("paper", "arguments"),
    [(HISTOLOGY, ()), (ADAM, ()), (ADAM, ("a", "--url", f"https://{ARXIV}/pdf/{ADAM.arxiv}v1"))],
    ids=["by its DOI", "by its arXiv id", "at an address"],
)
def test_source_fetch(folder, paper, arguments):
    citing(folder, entry("a", paper.doi, paper.title, author=" and ".join(paper.authors), eprint=paper.arxiv))
    result = folder.run("source", "fetch", "--format", "json", *arguments)
    assert result.status == 0, result.err
    (source,) = result.json["sources"]
    assert source["status"] == "fetched" and (folder.path / source["file"]).stat().st_size, source
