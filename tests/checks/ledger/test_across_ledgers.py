"""`derived_from` may name a record in another ledger of the project."""

import pytest

from tests.support import analysis, header, record

NEWEST = header(schema_version="0.5.2")


def outcomes(folder, *arguments):
    report = folder.lint(*arguments)
    found = [one["severity"] for one in report["findings"] if one["rule"] == "derived-from"]
    return found + ["not checked" for one in report["not_checked"] if one["rule"] == "derived-from"]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([record(1)], []),
        ([record(3)], ["error"]),
        ([record(1, withdrawn="Cut.")], ["warning"]),
        ([record(1), record(1)], ["not checked"]),
        ([analysis(1, ["R-0002"])], ["error"]),
    ],
    ids=["there", "nowhere", "withdrawn", "in two ledgers", "a cycle"],
)
def test_a_record_in_another_ledger(repo, others, expected):
    repo.ledger("a.jsonl", [analysis(2, ["R-0001"])], NEWEST)
    for number, other in enumerate(others):
        repo.ledger(f"part{number}/b.jsonl", [other], NEWEST)
    repo.commit()
    assert outcomes(repo, "a.jsonl") == outcomes(repo, "--staged", "a.jsonl") == expected


def test_a_ledger_and_its_export_count_as_one(repo):
    repo.ledger("a.jsonl", [analysis(2, ["R-0001"])], NEWEST)
    repo.ledger("b.jsonl", [record(1)], header(work={"title": "Another", "type": "other"}))
    assert repo.run("export", "b.jsonl", "b.public.jsonl", "--level", "locator").status == 0
    assert outcomes(repo) == []
