import json

import pytest

from ledger_lint.project.options import Options
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.services import openalex, pmc
from ledger_lint.sources.library import origins
from ledger_lint.workflows.sources.cited_works import CitedWorks
from ledger_lint.workflows.sources.fetch_sources import Fetcher
from tests.registries.full_text import PMC_CLOUD, FullText
from tests.registries.stand_in import Response, serving
from tests.sources.support import FILLER, FINDING, TITLE, article, citing, entry
from tests.support import corpus, draft

DOI = "10.1234/ash"
FRONT = f"<front><article-title>{TITLE}</article-title></front>"
JATS = f"<article>{FRONT}<body><p>{FINDING} {FILLER}</p></body></article>"


@pytest.fixture
def web(repo):
    citing(repo, entry())
    with serving() as registries:
        yield FullText(registries)


def fetched(repo, *keys):
    return repo.run("source", "fetch", "--format", "json", *keys).json["sources"]


def add(repo, quote):
    new = draft(key="ash", doi=None, locator=None, quote=quote, anchor={"exact": "brings the flowering"})
    return repo.run("add", "--by", "Me", stdin=json.dumps(new))


@pytest.mark.slow
def test_a_copy_is_saved_with_its_origin_and_out_of_git(repo, web):
    web.in_pmc(DOI, article())
    repo.commit()
    result = repo.run("source", "fetch")
    assert (result.status, result.out) == (0, "Fetched 1 work; you had 0 already; 0 left.\n")
    assert result.err.startswith("[1/1] ash: ")
    assert (repo.path / "sources/ash.pdf").read_bytes() == article()
    assert repo.git("status", "--porcelain").stdout == ""
    origin = repo.run("source", "list", "--format", "json").json["sources"][0]["origin"]
    assert (origin["service"], origin["version"], origin["licence"]) == ("PMC", "published", "CC BY")


@pytest.mark.slow
@pytest.mark.parametrize("own_download", ["succeeds", "fails"])
def test_a_file_that_another_run_saves_meanwhile_is_present(repo, web, own_download):
    address, others = web.in_pmc(DOI, article()), []

    def answer(request):
        if f"{request.host}/{request.path}" != address:
            return web.answer(request)
        web.registries.intercept = web.answer
        others.extend(Fetcher(CitedWorks(repo.path, Options())).fetch())
        return web.answer(request) if own_download == "succeeds" else Response(403)

    web.registries.intercept = answer
    assert fetched(repo) == [{"key": "ash", "status": "present", "file": "sources/ash.pdf"}]
    assert [one.status for one in others] == ["fetched"]
    assert len(repo.read(f"sources/{origins.FILE_NAME}").splitlines()) == 1


@pytest.mark.slow
def test_a_work_that_verify_found_by_its_title_is_fetched_and_backs_a_quote(repo, web, monkeypatch, tmp_path):
    citing(repo, entry(doi=None, journal="Oikos"))
    web.registries.add(doi=DOI, authors=("Okafor, Ada", "Lind, Per"))
    web.in_pmc(DOI, article())
    assert "`verify` has found none" in fetched(repo)[0]["reasons"][0]
    assert web.registries.requests == []
    repo.run("verify")
    monkeypatch.setenv("LEDGER_LINT_CACHE_DIR", str(tmp_path / "a co-author's cache"))
    assert fetched(repo)[0]["file"] == "sources/ash.pdf"
    assert add(repo, FINDING).status == 0
    assert repo.records("evidence.ledger.jsonl")[0]["doi"] == DOI
    assert repo.lint()["summary"]["citations_backed"] == 1


@pytest.mark.parametrize("other", [{"title": TITLE.replace("flowering", "fruiting")}, {"authors": ("Vogt",)}])
def test_a_hit_that_verify_doubts_is_not_fetched(repo, web, other):
    citing(repo, entry(doi=None, journal="Oikos"))
    web.registries.add(**{"doi": DOI, "authors": ("Okafor, Ada", "Lind, Per")} | other)
    web.in_pmc(DOI, article())
    assert f"found by its title as doi:{DOI}" in repo.run("verify").out
    assert fetched(repo)[0]["status"] == "missing"


@pytest.mark.slow
def test_a_folder_with_tracked_notes_keeps_them_visible_to_git(repo, web):
    repo.write("sources/README.md", "Our papers.\n")
    web.in_pmc(DOI, article())
    fetched(repo)
    repo.commit()
    assert repo.git("ls-files", "sources").stdout.split() == ["sources/.gitignore", "sources/README.md"]


@pytest.mark.slow
def test_each_service_serves_and_a_second_run_asks_only_for_the_rest(repo, web):
    titles = {key: f"{TITLE} on {key} meadows" for key in ("xml", "eprint", "repository", "closed")}
    entries = [entry(key, None if key == "eprint" else f"10.1234/{key}", titles[key]) for key in titles]
    entries[1] = entry("eprint", None, titles["eprint"], eprint="2101.00001", archiveprefix="arXiv")
    citing(repo, *entries)
    web.in_europe_pmc("10.1234/xml", JATS.replace(TITLE, titles["xml"]))
    web.in_arxiv("2101.00001", titles["eprint"], article(None, titles["eprint"]))
    web.at("10.1234/repository", "press.example/a.pdf", Response(403))
    web.at("10.1234/repository", "uni.example/a.pdf", Response(302, "", {"Location": "/b.pdf"}))
    web.files["uni.example/b.pdf"] = article("10.1234/repository", titles["repository"])
    web.at("10.1234/closed", "press.example/c.pdf", article("10.1234/closed"), is_oa=False)
    names = ["sources/xml.xml", "sources/eprint.pdf", "sources/repository.pdf", None]
    assert [one.get("file") for one in fetched(repo)] == names
    web.registries.requests.clear()
    assert repo.run("source", "fetch").out.splitlines() == [
        "Fetched 0 works; you had 3 already; 1 left.",
        "Fetch these by hand, and save each as sources/KEY.pdf:",
        "  closed: https://doi.org/10.1234/closed (no open copy is known)",
    ]
    assert all("closed" in one.target for one in web.registries.requests)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Response(403, "No robots"), "HTTP 403, as a paywall or a bot wall does"),
        (Response(429), "a bot wall"),
        (f"<html><h1>{TITLE}</h1><p>{FILLER}</p></html>".encode(), "a web page in place of the paper"),
        (b"", "no PDF"),
        (article()[:300], "a file that"),
        (article("10.9999/voles", "The winter diet of water voles"), "neither the cited DOI nor the title"),
        (Response(302, "", {"Location": "/a.pdf"}), "redirects without end"),
        (Response(200, article(), {"Content-Length": 10**9}), "more than 100 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_the_paper_is_named_and_not_saved(repo, web, answer, reason):
    web.at(DOI, "press.example/a.pdf", answer)
    [result] = fetched(repo)
    assert (result["status"], result["link"]) == ("missing", f"https://doi.org/{DOI}")
    assert reason in result["reasons"][0]
    assert not (repo.path / "sources").exists()


def test_a_wall_is_asked_once_under_our_own_name(repo, web):
    web.at(DOI, "press.example/a.pdf", Response(403))
    fetched(repo)
    [request] = web.registries.asked("press.example")
    assert request.headers["User-Agent"].startswith("ledger-lint/")


@pytest.mark.slow
def test_an_article_without_a_body_and_a_damaged_file_give_way_to_the_next_copy(repo, web):
    web.files[web.in_pmc(DOI, article())] = article(body="Another text than the checksum was made of.")
    web.in_europe_pmc(DOI, JATS.partition("<body>")[0] + "</article>")
    assert fetched(repo)[0]["reasons"] == [
        f"{PMC_CLOUD} sent a file that does not match its checksum",
        "www.ebi.ac.uk sent a stub without the paper's text",
    ]
    web.at(DOI, "uni.example/a.pdf", article())
    assert fetched(repo)[0]["origin"]["service"] == "OpenAlex"


def test_a_doi_that_belongs_to_another_title_fetches_nothing(repo, web):
    web.in_pmc(DOI, article(title="The winter diet of water voles"), title="The winter diet of water voles")
    assert fetched(repo)[0]["reasons"] == ["its identifier belongs to a work with another title"]


@pytest.mark.slow
def test_the_published_text_is_preferred_to_a_manuscript(repo, web):
    web.in_pmc(DOI, article(), is_manuscript=True)
    web.at(DOI, "press.example/a.pdf", article())
    assert fetched(repo)[0]["origin"]["version"] == "published"


@pytest.mark.slow
@pytest.mark.parametrize("version", ["submittedVersion", "acceptedVersion", None, "publishedVersion"])
def test_only_the_published_text_accuses_a_quote(repo, web, version):
    web.at(DOI, "uni.example/a.pdf", article(), version)
    fetched(repo)
    assert add(repo, FINDING).status == 0
    assert repo.lint()["summary"]["quotes_found"] == 1
    reworded = FINDING.replace("eleven", "twelve")
    assert ("[quote-not-found]" in add(repo, reworded).err) == (version == "publishedVersion")


@pytest.mark.parametrize("own", [b"", article("10.9999/voles", "The winter diet of water voles")])
def test_no_file_is_overwritten(repo, web, own):
    web.in_pmc(DOI, article())
    file = repo.write("sources/ash.pdf", own)
    assert fetched(repo)[0]["status"] != "fetched"
    assert file.read_bytes() == own


@pytest.mark.slow
def test_a_key_cannot_name_a_file_outside_the_folder(repo, web):
    repo.write("refs.bib", entry("../doe:2020"))
    web.in_pmc(DOI, article())
    assert fetched(repo, "../doe:2020")[0]["file"] == "sources/_.._doe_2020.pdf"
    assert fetched(repo, "../doe:2020")[0]["status"] == "present"


@pytest.mark.slow
def test_keys_and_the_contact_address_reach_no_file_host(repo, web, monkeypatch):
    secrets = {"OPENALEX_API_KEY": "key-1", "NCBI_API_KEY": "key-2", "LEDGER_LINT_CONTACT": "me@example.org"}
    for name, value in secrets.items():
        monkeypatch.setenv(name, value)
    web.at(DOI, "uni.example/a.pdf", article())
    assert fetched(repo)[0]["status"] == "fetched"
    told = {one.host for one in web.registries.requests if any(s in str(one) for s in secrets.values())}
    assert told == {"api.openalex.org"}


def test_an_address_in_the_bibliography_is_never_opened(repo, web):
    citing(repo, entry(doi=None, url="https://blog.example/a.pdf"))
    assert fetched(repo)[0]["link"] == "https://blog.example/a.pdf"
    assert web.registries.requests == []


def test_an_outage_is_not_taken_for_a_closed_work(repo, web):
    web.registries.intercept = lambda request: Response(503)
    result = repo.run("source", "fetch")
    assert (result.status, "did not answer; try again" in result.out) == (2, True)


def test_an_unknown_key_is_refused_with_the_one_meant(repo, web):
    assert "Did you mean `ash`?" in repo.run("source", "fetch", "ashh").err


def test_recorded_replies_are_understood():
    def reply(name):
        return Reply(200, corpus(f"replies-fulltext/{name}").read_bytes())

    assert pmc.read_versions(reply("pmc-cloud/listing.xml")) == ["PMC1817752.1"]
    pdf, xml = pmc.read_metadata(reply("pmc-cloud/metadata.json"))
    assert pdf.url == f"https://{PMC_CLOUD}/PMC1817752.1/PMC1817752.1.pdf"
    assert (pdf.version, len(pdf.md5), xml.is_xml) == ("published", 32, True)
    links = [openalex.read_locations(reply(f"openalex/{name}.json")) for name in ("gold_0", "bronze_4")]
    assert sorted(map(len, links)) == [0, 2]


@pytest.mark.slow
def test_a_saved_paywall_page_is_no_reason_not_to_fetch(repo, web):
    repo.write("sources/ash.html", "<p>Subscribe to read this article.</p>")
    web.in_pmc(DOI, article())
    assert fetched(repo)[0]["file"] == "sources/ash.pdf"
