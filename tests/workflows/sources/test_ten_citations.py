"""From ten uncovered citations of real articles to a clean lint, as an agent and as a person."""

import json

import pytest

from benchmarks.agent_replies import back_all
from benchmarks.sources_accuracy import read_cases
from tests.cli.terminal import at_terminal
from tests.registries.full_text import FullText
from tests.registries.stand_in import serving
from tests.server.client import connect
from tests.sources.support import citing, entry
from tests.support import AGENT, corpus

LEDGER = "evidence.ledger.jsonl"
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def paper(repo):
    """Each sentence of the paper is made of words from a sentence of the article that it cites."""
    works = json.loads(corpus("pdfs-wide/index.json").read_text("utf-8"))[:10]
    true = [one for one in read_cases(corpus("pdfs-wide/cases.jsonl")) if one["kind"] == "true"]
    sentences = {one["pdf"]: one["quote"] for one in true if one["quote"][:-1].replace(" ", "").isalpha()}
    claims = [sentences.get(one["file"], one["title"]).rstrip(".") for one in works]
    entries = [entry(f"work{at}", one["doi"], one["title"], author=None) for at, one in enumerate(works)]
    citing(repo, *entries, claims=claims)
    repo.git("config", "user.name", "From Git")
    assert repo.run("--update-baseline").status == 0
    with serving() as registries:
        web = FullText(registries)
        for one in works:
            web.in_pmc(one["doi"], corpus(f"pdfs-wide/{one['file']}").read_bytes())
        yield


def assert_all_are_checked(repo, report):
    summary = report["summary"]
    assert (summary["errors"], summary["citations_covered"], summary["quotes_found"]) == (0, 10, 10)
    assert json.loads(repo.read("ledger-lint.baseline.json"))["findings"] == {}


def test_an_agent_needs_only_the_server(repo):
    with connect(repo.path, stdio=True) as agent:
        remaining = agent.call("fetch_sources", path=LEDGER)["remaining"]
        while remaining:
            remaining = agent.call("fetch_sources", path=LEDGER, keys=remaining)["remaining"]
        assert all(one["file"] for one in agent.call("list_sources", path=LEDGER))
        for gap in agent.call("list_citations", path=LEDGER)["citations"]:
            assert gap["has_source"] and gap["baselined"]
            passage = agent.call("search_source", path=LEDGER, key=gap["key"], query=gap["sentence"])[0]
            page = agent.call("read_source", path=LEDGER, key=gap["key"], page=passage["page"])
            assert page["page"] == passage["page"]
            new = gap["draft"] | {"claim": gap["draft"]["anchor"]["exact"], "claim_type": "empirical"}
            new |= {"quote": passage["text"], "relation": "supports", "retrieved_via": "pdf"}
            new |= {"justification": "It says so."}
            stored = agent.call("add_record", path=LEDGER, record=new, provenance=AGENT)
            assert stored["locator"] == {"page": passage["page"]}
        report = agent.call("lint")
    assert report["findings"] == []
    assert_all_are_checked(repo, report)


def test_backing_a_citation_costs_an_agent_at_most_3000_characters(repo):
    with connect(repo.path) as agent:
        assert agent.call("fetch_sources", path=LEDGER)["remaining"] == []
        report = back_all(agent, LEDGER)
    assert_all_are_checked(repo, report)
    assert agent.characters.total() / 10 <= 3000, agent.characters


def test_a_person_gives_four_answers_a_citation(repo):
    assert repo.run("source", "fetch").out.startswith("Fetched 10 works")
    with at_terminal("add") as terminal:
        for number in range(1, 11):
            assert f"[{number} of 10]" in terminal.screen
            for answer in ("1", "supports", "It says so.", ""):
                terminal.answer(answer)
        assert terminal.screen.endswith("10 records added; 0 tasks left.")
    assert terminal.answers == 40
    assert_all_are_checked(repo, repo.lint())
