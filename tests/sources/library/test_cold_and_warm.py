"""No cache may change a result, whatever was asked before and whatever the cache has lost."""

import shutil

import pytest

from ledger_lint import cache
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.pdf.client import PdfReader
from tests.pdfs import column, document
from tests.sources.support import ARTICLE, FILLER, FINDING, lint_quotes

RECORDS = [
    {"quote": FILLER, "locator": {"page": 211}},
    {"quote": FILLER, "locator": {"page": 214}},
    {"quote": FILLER, "locator": {"page": 213}},
    {"quote": "Sheep were kept out all year", "locator": {"page": 212}},
    "held 50 µl of water",
    "held 50 ml of water",
    "recovery was 10.72 % at",
    "Cattle never came to the fields",
]


def whole_report(folder, level):
    lint_quotes(folder, *RECORDS, level=level)
    return folder.lint("--show-quotes")


@pytest.mark.slow
@pytest.mark.parametrize("level", [None, "locator"])
def test_a_report_is_the_same_cold_warm_and_filled_one_record_at_a_time(folder, level):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    cold = lint_quotes(folder, *RECORDS, level=level)
    assert lint_quotes(folder, *RECORDS, level=level) == cold
    assert "wrong-page" not in cold[0] + cold[1] and "wrong-page" in cold[2]
    report = whole_report(folder, level)
    shutil.rmtree(cache.folder())
    assert [lint_quotes(folder, one, level=level)[0] for one in reversed(RECORDS)] == cold[::-1]
    assert whole_report(folder, level) == report


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["swept", "cut short"])
def test_lost_entries_cost_only_time(folder, monkeypatch, mishap):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    report = whole_report(folder, None)
    if mishap == "swept":
        shutil.rmtree(cache.folder())
        monkeypatch.setattr(cache, "MOST_BYTES", 10_000)
    for file in cache.folder().glob("*/*.json"):
        file.write_bytes(file.read_bytes()[:-1])
    assert whole_report(folder, None) == report


def test_a_page_that_cannot_be_read_costs_only_the_quotes_that_need_it(folder, monkeypatch):
    def vetted(reader, file, index):
        if index == 0:
            raise Unreadable("hangs or crashes the PDF reader")
        return real(reader, file, index)

    real = PdfReader.vetted
    monkeypatch.setattr(PdfReader, "vetted", vetted)
    folder.write("sources/orchids2020.pdf", document([column(FILLER), column(FINDING)]))
    assert lint_quotes(folder, FILLER, FINDING) == ["unchecked quote-not-found", "found"]
