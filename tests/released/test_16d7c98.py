"""What release 16d7c98 wrote still opens whole."""

import json

import pytest

from tests.released.stored import unpack
from tests.support import draft

LEDGER = "evidence.ledger.yaml"


@pytest.fixture(autouse=True)
def project(repo):
    unpack("16d7c98", repo)


@pytest.mark.slow
def test_its_ledgers_exports_settings_and_baseline_pass(repo):
    """One of its quotes has no source, so the changelog's step must put that in the baseline."""
    assert repo.rules() == ["quote-unconfirmed"]
    assert repo.run("--update-baseline").status == 0
    report = repo.lint("--strict")
    assert report["findings"] == [] and report["notes"] == []
    expected = {"ledgers": 4, "ignored": 1, "baselined": 2, "citations_covered": 5}
    assert report["summary"].items() >= expected.items()


@pytest.mark.parametrize("name", [LEDGER, "second.ledger.json", "evidence.public.jsonl", "masked.json"])
def test_every_record_is_read(repo, name):
    found = repo.run("find", name, "--include-withdrawn", "--format", "json").json
    assert found["records"] == repo.records(name) != []


def test_its_lock_file_is_believed(repo):
    assert "fabricated-citation" not in str(repo.lint()["not_checked"])
    repo.write("references.bib", repo.read("references.bib").replace("year = {2023}", "year = {1990}"))
    assert "citation-mismatch" in repo.rules()


def test_its_review_still_applies(repo):
    review = repo.run("review", LEDGER, "--format", "json").json
    assert (review["verdict"], review["current"]) == ("PASS", True)


def test_its_ledger_takes_a_new_record(repo):
    before = repo.read(LEDGER)
    assert repo.run("add", LEDGER, "--by", "A", stdin=json.dumps(draft())).status == 0
    assert repo.read(LEDGER).startswith(before)
