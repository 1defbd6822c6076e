"""From `verify` through the lock file to the offline lint."""

import json
import random
import re
import subprocess
import sys

import pytest

from ledger_lint.checks.registries import lock_status
from ledger_lint.checks.registries.rules import RULES
from ledger_lint.engine import run
from ledger_lint.own_files import Damaged
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.registries import lock
from ledger_lint.workflows.verify import verifying
from tests.docs.test_pages import blocks
from tests.registries.stand_in import CROSSREF, OPENALEX, PUBMED, SCHOLAR, Paper
from tests.server.client import connect
from tests.support import QUOTE, header, record

LEDGER, LOCK = "a.ledger.jsonl", "ledger-lint.lock"
OURS = {rule.name for rule in RULES}
ABSTRACT = "We fenced half of the plots."


def findings(folder):
    found = folder.lint()["findings"]
    return [(one["rule"], one["record"], one["field"]) for one in found if one["rule"] in OURS]


def unchecked(folder, *arguments):
    entries = folder.lint(*arguments)["not_checked"]
    return [one["records"] for one in entries if one["rule"] == "fabricated-citation"]


def write_bibliography(folder, **changes):
    fields = {"title": Paper().title, "author": r"Okafor, Nia and Lindqv{\"i}st, Per", "year": 2020} | changes
    body = ",\n".join(f"{name} = {{{value}}}" for name, value in fields.items())
    folder.write("refs.bib", f"@article{{orchids2020,\n{body}\n}}\n")


@pytest.fixture
def paper(folder, registries):
    registries.add(doi="10.1234/orchids", abstract=ABSTRACT, retracted_at=())
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nbibliography = ["refs.bib"]\n')
    write_bibliography(folder)
    folder.ledger(LEDGER, [record()], header())
    return folder


def test_the_lint_reports_what_verify_found_without_asking(paper, registries):
    registries.add(doi="10.1234/gone", retracted_at=(CROSSREF,))
    paper.ledger(
        LEDGER,
        [
            record(),
            record(2, key="b", doi="10.1234/fake"),
            record(3, key="c", doi=None, url="https://doi.org/10.1234/gone"),
            record(4, key="d", doi="10.1234/never", withdrawn="It does not exist."),
            record(5, key="e", doi=None, url="https://example.org/report"),
        ],
    )
    assert (findings(paper), unchecked(paper)) == ([], [["R-0001", "R-0002", "R-0003"]])
    result = paper.run("verify", "--format", "json")
    tiers = {one["record"]: one["tier"] for one in result.json["citations"]}
    assert (result.status, tiers) == (1, {"R-0001": "T1", "R-0002": "T4", "R-0003": "T1", "R-0005": "T2"})
    registries.requests.clear()
    assert findings(paper) == [
        ("fabricated-citation", "R-0002", "doi"),
        ("retracted-source", "R-0003", "url"),
    ]
    assert registries.requests == []


def test_the_lock_is_sorted_stable_and_holds_no_source_text(paper, registries):
    paper.ledger(LEDGER, [record(), record(2, key="b", doi="10.1234/fake")])
    paper.run("verify")
    text = paper.read(LOCK)
    assert list(json.loads(text)["identifiers"]) == ["doi:10.1234/fake", "doi:10.1234/orchids"]
    assert ABSTRACT not in text and QUOTE not in text and "POST" not in text
    assert "Updated" not in paper.run("verify").out
    assert paper.read(LOCK) == text
    project = Project.of(paper.path, Options())
    assert verifying.abstracts(project, project.ledgers[0]) == {"R-0001": ABSTRACT}


def test_the_lint_compares_the_lock_with_todays_files(paper):
    assert paper.run("verify").status == 0
    write_bibliography(paper, year=2012)
    assert findings(paper) == [("citation-mismatch", "R-0001", "doi")]
    write_bibliography(paper, title="A treatise on llamas", author="Sousa, M.")
    assert (findings(paper), unchecked(paper)) == ([], [["R-0001"]])
    paper.run("verify")
    assert findings(paper) == [("fabricated-citation", "R-0001", "doi")]
    write_bibliography(paper, pmid=99)
    assert (findings(paper), unchecked(paper)) == ([], [["R-0001"]])
    paper.run("verify")
    assert findings(paper) == [("citation-mismatch", "R-0001", "key")]


def test_a_bibliography_is_verified_on_its_own(paper):
    write_bibliography(paper, doi="10.1234/orchid")
    (found,) = paper.run("verify", "refs.bib", "--format", "json").json["citations"]
    assert (found["tier"], found["key"], found["path"]) == ("T3", "orchids2020", "refs.bib")


def test_selecting_a_rule_without_a_lock_is_no_silent_pass(paper):
    entries = paper.lint("--select", "retracted-source")["not_checked"]
    assert [(one["rule"], one["records"]) for one in entries] == [("retracted-source", ["R-0001"])]


def test_without_a_lock_only_records_with_identifiers_are_not_checked(paper):
    paper.ledger(LEDGER, [record(doi=None, url="https://example.org/report")])
    assert unchecked(paper) == []
    write_bibliography(paper, pmid=99)
    entries = [one for one in paper.lint()["not_checked"] if one["rule"] in OURS]
    assert [(one["rule"], one["records"]) for one in entries] == [("fabricated-citation", ["R-0001"])]


def test_without_a_lock_no_registry_code_is_loaded(paper):
    script = "import sys, ledger_lint; ledger_lint.lint(['.']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "ledger_lint.checks.registries.checks" in loaded
    assert "ledger_lint.registries" not in loaded


def test_an_outage_takes_nothing_from_the_lock(paper, registries):
    registries.papers[0] = registries.papers[0]._replace(retracted_at=(OPENALEX,))
    paper.run("verify")
    before = paper.read(LOCK)
    for hosts, status in (((), 2), ((OPENALEX,), 1), ((CROSSREF,), 1)):
        registries.fail(*hosts)
        assert (paper.run("verify", "--refresh").status, paper.read(LOCK)) == (status, before)


def retraction_unchecked(folder):
    return [one["records"] for one in folder.lint()["not_checked"] if one["rule"] == "retracted-source"]


@pytest.mark.parametrize("down", [CROSSREF, OPENALEX, PUBMED])
def test_an_incomplete_retraction_check_is_remembered_until_one_is_complete(paper, registries, down):
    registries.papers[0] = registries.papers[0]._replace(pmid="12")
    registries.fail(down)
    result = paper.run("verify")
    assert (result.status, paper.run("verify", "--strict").status) == (0, 1)
    assert result.out.endswith("1 not fully checked for retraction.\n")
    assert (retraction_unchecked(paper), unchecked(paper)) == ([["R-0001"]], [])
    assert "retracted-source" in paper.rules("--require", "retracted-source")
    registries.intercept = lambda request: None
    paper.run("verify")
    complete = paper.read(LOCK)
    registries.fail(down)
    paper.run("verify", "--refresh")
    assert (retraction_unchecked(paper), paper.read(LOCK)) == ([], complete)


def test_a_denied_doi_is_wrong_but_not_fabricated_while_the_indexes_are_down(paper, registries):
    registries.papers.clear()
    registries.fail(OPENALEX, SCHOLAR)
    result = paper.run("verify")
    assert (result.status, "false identifier" in result.out.lower()) == (1, False)
    assert findings(paper) == [("citation-mismatch", "R-0001", "doi")]
    registries.intercept = lambda request: None
    paper.run("verify")
    assert findings(paper) == [("fabricated-citation", "R-0001", "doi")]


def test_only_a_run_on_the_whole_project_drops_entries(paper):
    other = paper.ledger("b.ledger.jsonl", [record(doi="10.1234/other")])
    paper.run("verify")
    other.unlink()
    paper.run("verify", LEDGER)
    assert "10.1234/other" in paper.read(LOCK)
    paper.run("verify")
    assert "10.1234/other" not in paper.read(LOCK)


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        ("", "syntax"),
        ('{"version": 1, "identifiers": {"doi:10.1234/orchids": 4}, "titles": {}}', "syntax"),
        ("{\n<<<<<<< ours\n=======\n>>>>>>> theirs\n}", "merge-conflict"),
    ],
)
def test_a_damaged_lock_is_a_finding_that_verify_mends(paper, content, rule):
    paper.write(LOCK, content)
    assert rule in paper.rules()
    paper.run("verify")
    assert rule not in paper.rules()


def test_a_ledger_that_does_not_parse_fails_but_stops_nothing_and_keeps_its_entries(paper):
    paper.ledger("b.ledger.yaml", [record(doi="10.1234/other")])
    paper.run("verify")
    paper.write("b.ledger.yaml", paper.read("b.ledger.yaml") + "x: [")
    result = paper.run("verify")
    assert (result.status, ": R-0001 doi:" in result.out) == (1, True)
    assert "b.ledger.yaml does not parse" in result.out
    assert "10.1234/other" in paper.read(LOCK)
    assert paper.run("verify", "b.ledger.yaml", "--format", "json").json["summary"]["unparsed"] == 1


def test_the_report_on_a_ledger(folder, registries):
    shown = blocks("docs/references.md", "console")[0].partition("\n")[2]
    entry = "@article{%s, title={%s}, author={Okafor, N and others}, year={%d}}\n"
    folder.write("refs.bib", entry % ("orchids", Paper().title, 2020) + entry % ("beetles", "Beetles", 2011))
    folder.write("ledger-lint.toml", '[ledgers."evidence.ledger.jsonl"]\nbibliography = ["refs.bib"]\n')
    registries.add(doi="10.1234/orchids")
    registries.add(doi="10.1234/beetles", title="Beetles")
    keys = enumerate(("orchids", "beetles", "llamas"), 1)
    folder.ledger("evidence.ledger.jsonl", [record(n, key=key, doi=f"10.1234/{key}") for n, key in keys])
    assert re.sub(r"If you have checked it.*", "...", folder.run("verify").out) == shown


def test_a_newer_lock_is_left_alone(paper):
    paper.write(LOCK, '{"version": 4}')
    assert (paper.run("verify").status, paper.read(LOCK)) == (2, '{"version": 4}')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lock_saved_on_windows_is_read(paper, encoding):
    paper.run("verify")
    paper.write(LOCK, paper.read(LOCK).replace("\n", "\r\n").encode(encoding))
    assert (unchecked(paper), "syntax" in paper.rules()) == ([], False)


def test_asking_afresh_trusts_neither_the_lock_nor_the_cache(paper, registries):
    paper.run("verify")
    before = paper.read(LOCK)
    registries.papers.clear()
    project, verification = verifying.verify_afresh(Project.of(paper.path, Options()))
    assert verification.failed()
    assert lock_status.standings(project, project.ledgers[0])["R-0001"].tier == "T4"
    assert "fabricated-citation" in [finding.rule for finding in run.report_on([project]).findings]
    assert paper.read(LOCK) == before


def test_a_mutated_lock_is_read_or_called_damaged(paper):
    paper.run("verify")
    data, chance, outcomes = paper.read(LOCK).encode(), random.Random(5), set()
    for _ in range(500):
        at = chance.randrange(len(data))
        try:
            lock.parse(data[:at] + chance.choice((b"", b"0", b'"', b"[]", b"\xff")) + data[at + 1 :])
            outcomes.add("read")
        except Damaged:
            outcomes.add("damaged")
    assert outcomes == {"read", "damaged"}


@pytest.mark.slow
def test_the_mcp_tool_takes_text_or_a_path(paper, registries):
    with connect(root=paper.path) as agent:
        assert agent.call("verify_citations", text="doi:10.1234/fake")["citations"][0]["tier"] == "T4"
        assert agent.call("verify_citations", path=LEDGER)["summary"]["T1"] == 1
        assert "either" in agent.refusal("verify_citations")
        assert "outside" in agent.refusal("verify_citations", path="../notes.md")
        registries.fail()
        assert "no registry answered" in agent.refusal("verify_citations", text="PMID: 12")
    assert (paper.path / LOCK).exists()
