"""Failures, limits, redirects and credentials, all against the stand-in."""

import logging
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from functools import partial

import pytest

from ledger_lint.registries import tiers
from ledger_lint.registries.http import cached, client
from ledger_lint.registries.lookup import Lookup
from ledger_lint.registries.model import Cited
from ledger_lint.registries.services import openalex, semantic_scholar
from tests.registries.stand_in import (
    ARXIV,
    CROSSREF,
    DATACITE,
    DOI_ORG,
    HANG_UP,
    HOSTS,
    OPENALEX,
    PUBMED,
    SCHOLAR,
    TRIALS,
    Paper,
    Response,
)
from tests.support import record

ATOM = '<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>'
OUTAGES = [
    HANG_UP,
    *(Response(status, "No.") for status in (400, 401, 403, 404, 406, 429, 500, 503)),
    Response(504, "<html><body>Gateway Time-out</body></html>"),
    Response(404, {"message": "no such route"}),
    Response(404, "NCT number NCT00000009 not found"),
    Response(500, {"responseCode": 2}),
    Response(200, {"responseCode": 100}),
    Response(429, {"error": "Rate limit exceeded"}, {"Retry-After": 40000}),
    Response(200, ""),
    Response(200, "Rate exceeded."),
    Response(200, "<html><body>Down for maintenance</body></html>"),
    Response(200, {"error": "API rate limit exceeded", "api-key": "192.0.2.1"}),
    Response(200, [{"DOI": "10.1234/x", "status": "Unknown"}]),
    Response(200, {"esearchresult": {"ERROR": "Search Backend failed", "idlist": []}}),
    Response(200, "<eFetchResult><ERROR>Backend failed</ERROR></eFetchResult>"),
    Response(200, "<PubmedArticleSet><ERROR>Backend failed</ERROR></PubmedArticleSet>"),
    Response(200, "<PubmedArticleSet><PubmedArticle>"),
    Response(200, "<PubmedArticleSet></PubmedArticleSet>", {"Content-Length": 9000}),
    Response(200, ATOM.format("")),
    Response(200, ATOM.format("<entry><id>https://arxiv.org/api/errors#x</id><title>Error</title></entry>")),
    Response(302, "", {"Location": "https://portal.example/login"}),
]
IDENTIFIERS = ("doi:10.1234/a", "pmid:12", "arxiv:2003.00001", "nct:nct00000001")


def tiers_of(*citations, afresh=True):
    facts = Lookup(afresh).facts_on(citations)
    return [standing.tier for cited in citations for standing in tiers.standings_of(cited, facts)]


@pytest.mark.parametrize("outage", OUTAGES, ids=lambda outage: f"{outage.status} {str(outage.body)[:24]}")
def test_no_failure_reads_as_a_denial_or_is_cached(registries, outage):
    registries.fail(response=outage)
    assert tiers_of(Cited(IDENTIFIERS)) == ["unresolved"] * 4
    assert not any(cached.ANSWERS.get(one) or cached.FIRST_ANSWERS.get(one) for one in IDENTIFIERS)


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(n, marks=pytest.mark.fuzz) for n in range(12, 60))]
)
def test_no_mix_of_outages_makes_a_real_work_a_fabrication(registries, seed):
    title, authors = Paper().title, Paper().authors
    registries.add(doi="10.1234/a", pmid="12", nct="NCT00000001", aliases=("10.1234/alias",))
    registries.add(doi="10.1234/data", agency="DataCite", title="Counts of wading birds on the salt flats")
    registries.add(arxiv="2003.00001", title="Renamed", authors=("Other",), earlier_titles=("Sparse codes",))
    registries.add(pmid="13", title="Rehydration therapy in rural clinics")
    citations = [
        *(
            Cited((one,), title, authors)
            for one in ("doi:10.1234/a", "doi:10.1234/alias", "doi:10.1234/typo")
        ),
        *(Cited((one,)) for one in (*IDENTIFIERS, "doi:10.1234/data", "doi:10.1234/a)")),
        Cited(("doi:10.1234/typo",), "Counts of wading birds on the salt flats", authors),
        Cited(("arxiv:2003.00001",), "Sparse codes", authors),
        Cited(("pmid:12",), "Rehydration therapy in rural clinics", ("Sousa",)),
    ]
    chance = random.Random(seed)
    rates = {host: chance.choice((0, 0.3, 0.7, 1)) for host in HOSTS}
    registries.intercept = lambda ask: chance.choice(OUTAGES) if chance.random() < rates[ask.host] else None
    assert "T4" not in tiers_of(*citations)
    registries.intercept = lambda ask: None
    assert set(tiers_of(*citations, afresh=False)) == {"T1", "T3"}


@pytest.mark.parametrize("host", [CROSSREF, OPENALEX, PUBMED])
def test_a_denial_needs_every_title_search_to_answer(registries, host):
    registries.intercept = lambda ask: Response(503) if ask.host == host and "fetch" not in ask.path else None
    assert tiers_of(Cited(("pmid:12",), "A title that nobody wrote")) == ["unresolved"]


def test_one_failure_is_retried_after_the_wait_that_was_asked_for(registries):
    registries.add(pmid="12")
    failures = [Response(429, "", {"Retry-After": 7})]
    registries.intercept = lambda ask: failures.pop() if failures else None
    assert tiers_of(Cited(("pmid:12",))) == ["T1"]
    assert (len(registries.requests), round(max(registries.pauses))) == (2, 7)


def test_each_pause_after_a_failure_is_twice_the_last(registries, monkeypatch):
    monkeypatch.setattr(client.time, "monotonic", lambda: 100.0)
    registries.fail(SCHOLAR, response=Response(429))
    asker = client.Client()
    for _ in range(5):
        with pytest.raises(client.Unanswered):
            semantic_scholar.search(asker, Cited(title="Orchids"))
    assert [round(seconds) for seconds in registries.pauses] == [0, 6, 12, 24]


def test_requests_that_fail_together_are_one_failure(registries):
    together, asker = threading.Barrier(4, timeout=15), client.Client()

    def refuse_the_first_four(ask):
        if len(registries.requests) <= 4:
            together.wait()
            return Response(429)
        return None

    registries.intercept = refuse_the_first_four
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(partial(openalex.search, asker), [Cited(title="Orchids")] * 4)) == [[]] * 4


def test_a_long_pause_is_announced_and_sat_out_once(folder, registries):
    registries.fail(OPENALEX, response=Response(503, "", {"Retry-After": 60}))
    result = folder.run(
        "verify", "-", stdin="Okafor N. Beetles of the upper Rhine valley. J Ecol. 2020;1:1-9."
    )
    assert result.err == "Waiting 60 s, as OpenAlex has asked (HTTP 503).\n"
    assert (len(registries.asked(OPENALEX)), result.out.endswith("Outstanding: 1 not found.\n")) == (2, True)


@pytest.mark.slow
def test_a_time_out_is_retried_once_and_then_unresolved(folder, registries, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    released = threading.Event()
    registries.intercept = lambda ask: released.wait(30) and HANG_UP
    result = folder.run("verify", "-", stdin="NCT00000001")
    released.set()
    assert (result.status, "unresolved" in result.out, "timed out" in result.out) == (2, True, True)


def test_a_service_that_is_down_is_left_alone(folder, registries):
    registries.add(pmid="12")
    registries.fail(TRIALS)
    text = "PMID: 12\n" + "\n".join(f"NCT{number:08}" for number in range(1, 40))
    result = folder.run("verify", "-", stdin=text)
    assert (result.status, len(registries.asked(TRIALS))) == (1, 4)
    assert "ClinicalTrials.gov did not always answer (HTTP 503)" in result.out
    assert result.out.endswith("Outstanding: 39 unresolved.\n")


def test_other_services_confirm_a_work_whose_own_is_down(registries):
    paper = registries.add(doi="10.1234/a", arxiv="2003.00001")
    registries.fail(CROSSREF, ARXIV, response=Response(406))
    names = ("doi:10.1234/a", "arxiv:2003.00001")
    assert tiers_of(Cited(names, paper.title)) == ["T1", "T1"]
    assert tiers_of(Cited(names, "Something else entirely", ("Sousa",))) == ["unresolved"] * 2


def test_a_handle_without_values_exists(registries):
    handle = Response(200, {"responseCode": 200})
    registries.intercept = lambda ask: handle if ask.path.startswith("api/handles") else None
    assert tiers_of(Cited(("doi:10.1234/a",))) == ["T1"]


def test_denials_expire_long_before_records(registries, monkeypatch):
    registries.add(pmid="12")
    cited, now = Cited(("pmid:12", "pmid:13")), cached.time.time()
    assert tiers_of(cited) == ["T1", "T4"]
    registries.add(pmid="13")
    assert tiers_of(cited, afresh=False) == ["T1", "T4"]
    monkeypatch.setattr(cached.time, "time", lambda: now + 7200)
    assert tiers_of(cited, afresh=False) == ["T1", "T1"]
    assert registries.requests[-1].query["id"] == "13"


@pytest.mark.parametrize(
    ("identifier", "headers", "seconds"),
    [
        ("arxiv:2003.00001", {}, 3),
        ("nct:nct00000001", {}, 1),
        ("pmid:12", {}, 0.35),
        ("doi:10.1234/a", {}, 1),
        ("doi:10.1234/a", {"X-Rate-Limit-Limit": 2, "X-Rate-Limit-Interval": "5s"}, 2.5),
    ],
)
def test_requests_to_one_service_keep_their_distance(registries, monkeypatch, identifier, headers, seconds):
    monkeypatch.setattr(client.time, "monotonic", lambda: 100.0)
    empty = Response(200, {"message": {"items": []}}, headers)
    registries.intercept = lambda ask: empty if ask.host == CROSSREF else None
    tiers_of(Cited((identifier,), "A title that nobody wrote"))
    assert seconds <= max(registries.pauses) <= 1.05 * seconds


def test_services_are_asked_side_by_side(registries):
    registries.add(doi="10.1234/a", pmid="12", arxiv="2003.00001", nct="NCT00000001")
    together = threading.Barrier(4, timeout=15)
    waiting = {CROSSREF, PUBMED, ARXIV, TRIALS}

    def meet(ask):
        if ask.host in waiting:
            waiting.remove(ask.host)
            together.wait()

    registries.intercept = meet
    assert (tiers_of(Cited(IDENTIFIERS)), together.broken) == (["T1"] * 4, False)


@pytest.mark.parametrize(
    ("location", "is_followed"),
    [
        ("https://api.datacite.org/moved", True),
        ("{base}/api.datacite.org/moved", True),
        ("/api.datacite.org/moved", True),
        ("{base}/elsewhere", False),
        ("https://publisher.example/moved", False),
        ("https://api.datacite.org.example/moved", False),
        ("https://api.datacite.org@publisher.example/moved", False),
        ("ftp://api.datacite.org/moved", False),
        ("http://[", False),
    ],
)
def test_redirects_go_through_the_base_and_only_to_registries(registries, location, is_followed):
    paper = registries.add(doi="10.1234/a", agency="JaLC")
    replies = {
        (DOI_ORG, "10.1234/a"): Response(302, "", {"Location": location.format(base=registries.url)}),
        (DATACITE, "moved"): Response(200, {"title": paper.title}),
    }
    registries.intercept = lambda ask: replies.get((ask.host, ask.path))
    assert tiers_of(Cited(("doi:10.1234/a",), paper.title)) == ["T1" if is_followed else "T2"]
    assert {ask.host for ask in registries.requests} <= set(HOSTS)


def test_credentials_reach_their_own_service_and_are_written_nowhere(folder, registries, monkeypatch):
    secrets = {
        "LEDGER_LINT_CONTACT": "secret1@example.org",
        "NCBI_API_KEY": "secret2",
        "OPENALEX_API_KEY": "secret3",
    }
    for name, value in secrets.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("LEDGER_LINT_CACHE_DIR", str(folder.path / "cache"))
    registries.add(doi="10.1234/orchids", pmid="12")
    registries.fail(PUBMED, response=Response(429, {"api-key": "secret2"}))
    folder.ledger("a.ledger.jsonl", [record(), record(2, doi="10.1234/none", key="other")])
    result = folder.run("verify")
    reached = {
        key: {ask.host for ask in registries.requests if key[:7] in str(ask)} for key in secrets.values()
    }
    assert list(reached.values()) == [{CROSSREF, PUBMED}, {PUBMED}, {OPENALEX}]
    written = [file.read_text() for file in folder.path.rglob("*") if file.is_file()]
    assert "secret" not in "".join([result.out, result.err, *written])


def test_a_key_follows_no_redirect_to_another_service_and_is_not_logged(registries, monkeypatch, caplog):
    monkeypatch.setenv("NCBI_API_KEY", "secret1")
    monkeypatch.setenv("OPENALEX_API_KEY", "secret2")
    caplog.set_level(logging.DEBUG)
    registries.add(doi="10.1234/a")
    moved = Response(302, "", {"Location": f"https://{DATACITE}/moved", "Set-Cookie": "id=secret3"})
    registries.fail(PUBMED, OPENALEX, response=moved)
    tiers_of(Cited(IDENTIFIERS))
    assert "moved" in {ask.path for ask in registries.asked(DATACITE)}
    assert {ask.host for ask in registries.requests if "secret" in str(ask)} == {PUBMED, OPENALEX}
    assert "secret1" not in caplog.text and "secret2" not in caplog.text


def test_one_connection_serves_all_requests_to_a_service(registries):
    assert tiers_of(Cited(tuple(f"nct:nct{number:08}" for number in range(1, 9)))) == ["T4"] * 8
    assert (len(registries.requests), registries.connections) == (9, 1)


def test_dots_in_a_doi_do_not_change_the_path_that_is_asked(registries):
    tiers_of(Cited(("doi:10.1234/a/../../../b",)))
    assert "api/handles/10.1234/a/../../../b" in {ask.path for ask in registries.asked(DOI_ORG)}


def test_a_key_that_cannot_be_sent_is_named_but_not_shown(folder, registries, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "secret\nkey")
    result = folder.run("verify", "-", stdin="PMID: 12")
    assert (result.status, "OPENALEX_API_KEY" in result.err, "secret" in result.err) == (2, True, False)


def test_a_base_that_is_no_address_is_refused(folder, registries, monkeypatch):
    monkeypatch.setenv("LEDGER_LINT_REGISTRY_URL", registries.url.removeprefix("http://"))
    result = folder.run("verify", "-", stdin="PMID: 12")
    assert (result.status, "LEDGER_LINT_REGISTRY_URL" in result.err, registries.requests) == (2, True, [])


@pytest.mark.parametrize("outage", [Response(400, "Blocked."), OUTAGES[-1]], ids=["refusal", "login page"])
@pytest.mark.parametrize("identifier", ["doi:10.1234/a", "PMID: 12"])
def test_a_filter_on_the_network_is_no_pass(folder, registries, outage, identifier):
    registries.fail(response=outage)
    result = folder.run("verify", "-", stdin=identifier)
    assert (result.status, "no registry answered" in result.err) == (2, True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": 20},
        {
            "Retry-After": formatdate(time.time() + 3600, usegmt=True),
            "Date": formatdate(time.time() + 3580, usegmt=True),
        },
    ],
    ids=["seconds", "date"],
)
def test_a_wait_of_twenty_seconds_is_sat_out(registries, headers):
    registries.add(pmid="12")
    failures = [Response(429, "", headers)]
    registries.intercept = lambda ask: failures.pop() if failures else None
    assert tiers_of(Cited(("pmid:12",))) == ["T1"]
    assert round(max(registries.pauses)) in (19, 20)


@pytest.mark.parametrize(("bad", "most_requests"), [("2013.00001", 2), ("xx/0611800", 16)])
def test_one_malformed_arxiv_id_does_not_break_up_its_batch(registries, bad, most_requests):
    good = [registries.add(arxiv=f"2003.{number:05}").arxiv for number in range(99)]
    assert tiers_of(*(Cited((f"arxiv:{one}",)) for one in (bad, *good))) == ["unresolved", *["T1"] * 99]
    assert len(registries.asked(ARXIV)) <= most_requests


@pytest.mark.parametrize("refused", ["lists", "everything"])
def test_pubmed_is_asked_about_retractions_whatever_openalex_does(folder, registries, refused):
    registries.add(doi="10.1234/a", pmid="12", retracted_at=(PUBMED,))
    registries.add(doi="10.1234/b", pmid="13")
    spent = Response(429, {"error": "Rate limit exceeded"}, {"Retry-After": 40000})
    registries.intercept = lambda ask: (
        spent if ask.host == OPENALEX and (refused == "everything" or ask.path == "works") else None
    )
    assert "RETRACTED" in folder.run("verify", "-", stdin="doi:10.1234/a").out
    result = folder.run("verify", "-", "--strict", stdin="doi:10.1234/b")
    assert (
        bool(result.status)
        == ("1 not fully checked for retraction" in result.out)
        == (refused == "everything")
    )
