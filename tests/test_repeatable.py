"""The same files give the same answer on every run.

Python orders a set of texts differently in each process, so these tests start several.
"""

import json
import os
import subprocess
import sys

import pytest

from tests.papers_in_git import CLAIMS, LEDGER, QUOTES, backing, head, write_ledger


def findings_of_each_run(folder, *arguments):
    command = [sys.executable, "-m", "ledger_lint", "--format", "json", *arguments]
    for seed in "1234":
        done = subprocess.run(
            command, cwd=folder.path, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True
        )
        yield json.loads(done.stdout)["findings"]


def test_findings_with_one_place_and_message_keep_the_order_of_their_records(repo):
    write_ledger(repo, *CLAIMS)
    repo.commit()
    write_ledger(repo)
    for findings in findings_of_each_run(repo, "--since", "HEAD", "--select", "record-deleted"):
        assert [finding["record"] for finding in findings] == ["R-0001", "R-0002", "R-0003", "R-0004"]


@pytest.mark.slow
def test_a_page_with_two_printed_numbers_is_always_called_by_the_same_one(repo):
    texts = [f"{quote}.\n" + "The text of the page goes on here.\n" * 20 for quote in QUOTES.values()]
    pages = [f"{number + 11}\n{text}S{number + 501}\n" for number, text in enumerate(texts)]
    repo.write("sources/cedar.txt", "\f".join(pages))
    repo.ledger(LEDGER, [backing("cedar", locator={"page": "90"})], head())
    for [finding] in findings_of_each_run(repo, "--select", "wrong-page"):
        assert "page 13" in finding["message"]
