"""The private default holds however the project was begun, and whatever else is committed."""

import json

import pytest

from tests.papers_in_git import BIBLIOGRAPHY, CLAIMS, QUOTES, backing, clone, tracked_paper, write_paper
from tests.server.client import connect
from tests.support import AGENT, analysis

LEDGER, EXPORT = "evidence.ledger.jsonl", "evidence.public.jsonl"
WORK = {"title": "A paper", "type": "manuscript", "location": "paper.md"}


@pytest.fixture
def paper(repo):
    write_paper(repo, "ash", "birch")
    repo.write("refs.bib", BIBLIOGRAPHY)
    for key in ("ash", "birch"):
        repo.write(f"sources/{key}.txt", f"{QUOTES[key]}.")
    return repo


def as_draft(record):
    return {key: value for key, value in record.items() if key not in ("id", "claim_id", "provenance")}


def add(paper, *records):
    paper.write("../new.json", json.dumps([as_draft(one) for one in records]))
    assert (done := paper.run("add", "../new.json", "--by", "Ann")).status == 0, done.err


def tracked(paper):
    paper.git("add", "-A")
    return paper.git("ls-files").stdout.split()


@pytest.mark.slow
def test_a_ledger_that_an_agent_starts_is_private(paper):
    with connect(paper.path) as agent:
        agent.call("create_ledger", path=LEDGER, work=WORK)
        assert EXPORT in agent.warnings[-1]
        agent.call("add_records", path=LEDGER, records=[as_draft(backing("ash"))], provenance=AGENT)
        assert [one["rule"] for one in agent.call("lint")["findings"]] == ["uncovered-citation"]
    assert not any("reed beds" in paper.read(name) for name in tracked(paper))
    assert EXPORT in tracked(paper) and CLAIMS["ash"] in paper.read(EXPORT)


def test_an_agent_follows_authors_who_track_their_quotes(repo):
    write_paper(tracked_paper(repo), "elm", name="letter.md")
    with connect() as agent:
        agent.call("create_ledger", private=True, path="letter.jsonl", work={**WORK, "location": "letter.md"})
    assert "letter.jsonl" in tracked(repo) and agent.warnings == []


def test_an_agent_is_warned_of_a_ledger_that_cannot_be_made_private(paper):
    with connect() as agent:
        agent.call("create_ledger", private=True, path=LEDGER, work={"title": "Code", "type": "software"})
    assert "Git would publish the quotes" in agent.warnings[-1]


def test_the_export_is_tracked_though_git_ignores_its_kind(paper):
    paper.write(".gitignore", "*.jsonl\n")
    assert paper.run("init").status == 0
    assert [name for name in tracked(paper) if name.endswith(".jsonl")] == [EXPORT]


def test_a_ledger_with_a_slip_stops_init_before_it_writes(paper):
    paper.write("notes.ledger.yaml", "header: {}\nrecords: []\n")
    before = paper.git("status", "--short").stdout
    assert paper.run("init").status == 1
    assert paper.git("status", "--short").stdout == before


@pytest.mark.slow
@pytest.mark.parametrize("level", ["masked", "locator"])
def test_an_outdated_export_for_a_journal_fails_nothing_in_a_clone(paper, level):
    paper.run("init")
    add(paper, backing("ash"), backing("birch"))
    assert paper.run("export", "journal.jsonl", "--level", level).status == 0
    paper.write("paper.md", paper.read("paper.md").replace(CLAIMS["ash"], "Raptors quit parched marshes"))
    paper.write("paper.md", paper.read("paper.md").replace(f"{CLAIMS['birch']} [@birch].", ""))
    paper.commit()
    assert paper.lint(clone(paper, "unmended").path)["summary"]["errors"]
    assert paper.run("update", "R-0001", "anchor.exact=Raptors quit parched marshes").status == 0
    assert paper.run("withdraw", "R-0002", "--reason", "Cut.").status == 0
    paper.commit()
    report = paper.lint(clone(paper).path)
    assert (report["summary"]["errors"], report["summary"]["citations_backed"]) == (0, 1)


def test_a_full_path_into_the_project_is_stored_as_a_relative_one(paper):
    paper.run("init")
    own = analysis(anchor={"exact": CLAIMS["ash"]})
    own["analysis"]["report"]["path"] = str(paper.path / "results" / "fit.txt")
    add(paper, own)
    assert json.loads(paper.read(LEDGER).splitlines()[-1])["analysis"]["report"]["path"] == "results/fit.txt"


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "is_private"), [(["--tools", "core"], True), ([], False)])
def test_only_the_stand_in_for_the_reference_server_leaves_a_new_ledger_to_git(repo, flags, is_private):
    repo.write("paper.md", "Orchids are rare.")
    with connect(stdio=True, flags=flags) as agent:
        agent.call("create_ledger", path=LEDGER, work=WORK)
    assert (repo.git("check-ignore", LEDGER, check=False).returncode == 0) == is_private
