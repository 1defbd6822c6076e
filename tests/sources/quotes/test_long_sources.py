"""How far a passage is sought of which only the hash is known."""

import pytest

from ledger_lint.ledger.hashes import quote_hash
from tests.pdfs import column, document
from tests.sources.support import FILLER, FINDING, lint_quotes, reasons

CONFIRMED, UNCHECKED = "unchecked quote-altered", "unchecked quote-not-found"
MISPLACED = f"wrong-page {CONFIRMED}"
PART = "flowered eleven days earlier on the grazed plots"
SEQUEL = "Voles, e.g. those of the ditch, were given 10 `m|M of salt."


def write_book(folder, suffix, count):
    """The finding is on page 50. A hundred pages make a long source."""
    pages = [f"{FILLER} " * 13] * count
    pages[49] = f"{FILLER} {FINDING} {SEQUEL} {FILLER}"
    content = document(list(map(column, pages))) if suffix == "pdf" else "\f".join(pages)
    folder.write(f"sources/orchids2020.{suffix}", content)


def on_pages(quote, *pages):
    return [{"quote": quote, "locator": {"page": page}} for page in pages]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["txt", "pdf"])
def test_in_a_long_source_part_of_a_sentence_is_sought_only_near_its_page(folder, suffix):
    write_book(folder, suffix, 110)
    outcomes = lint_quotes(folder, *on_pages(PART, 50, 51, 60), PART, level="locator")
    assert outcomes == [CONFIRMED, MISPLACED, UNCHECKED, UNCHECKED]
    assert "too long to search all through" in reasons(folder)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["txt", "pdf"])
def test_whole_sentences_are_found_anywhere(folder, suffix):
    write_book(folder, suffix, 110)
    first_version = {"quote": FINDING, "quote_hash": quote_hash(FINDING, "1")}
    records = [*on_pages(FINDING, 7), f"{FILLER} {FINDING}", first_version, FINDING.replace("eleven", "ten")]
    assert lint_quotes(folder, *records, level="locator") == [MISPLACED, CONFIRMED, CONFIRMED, UNCHECKED]


@pytest.mark.slow
def test_a_whole_sentence_is_not_confirmed_by_an_untrusted_glyph(folder):
    write_book(folder, "pdf", 110)
    assert lint_quotes(folder, SEQUEL.replace("`m|", "m"), level="locator") == [UNCHECKED]


@pytest.mark.slow
def test_a_long_source_without_pages(folder):
    folder.write("sources/orchids2020.html", f"<p>{FILLER}</p>" * 1400 + f"<p>{FINDING}</p>")
    assert lint_quotes(folder, FINDING, PART, level="locator") == [CONFIRMED, UNCHECKED]


def test_a_shorter_source_is_searched_all_through(folder):
    folder.write("sources/orchids2020.txt", "\f".join([*[FILLER] * 60, FINDING]))
    assert lint_quotes(folder, *on_pages(PART, 2), level="locator") == [MISPLACED]
