import pytest

from tests.ai_evidence.objects import HASH, digest, evidence, not_checked, save, selecting
from tests.pdfs import document, line
from tests.support import QUOTE, corpus, symlink

SOURCE = f"Orchidées\n\n{QUOTE}\n\nA last paragraph\nof two lines\n"
START = SOURCE.encode().index(QUOTE.encode())
LAST = "A last paragraph\nof two lines"
MARKED_UP = QUOTE.replace("eleven days", "<b>eleven</b>&#32;\n  days")
PAGE = f'<!doctype html><title>T</title><script>var p = "<p>";</script><p>First<p>{MARKED_UP}</p>'
SELECTORS = [
    ("byte_range", f"{START}-{START + len(QUOTE)}", QUOTE),
    ("byte_range", f"{START}-{START + len(QUOTE) - 1}", QUOTE),
    ("line_range", "3", QUOTE),
    ("line_range", "L5-L6", LAST),
    ("paragraph_index", "1", QUOTE),
    ("paragraph_index", "3", LAST),
    ("text_quote", LAST, LAST),
]


def outcome(folder, value, *arguments):
    save(folder, value)
    report = folder.lint(*arguments)
    if report["findings"]:
        assert [(one["rule"], one["severity"]) for one in report["findings"]] == [("source-drift", "warning")]
        return "drift"
    is_shown = not not_checked(report, "source-drift")
    assert report["summary"]["conformance"]["answer.json"] == 1 + is_shown
    return "same" if is_shown else "unknown"


@pytest.mark.parametrize(("kind", "value", "text"), SELECTORS)
def test_each_selector_resolves_however_the_copy_was_saved(folder, kind, value, text):
    data = selecting(kind, value, text, span__exact_text=None)
    assert outcome(folder, data) == "unknown"
    for copy in (
        SOURCE,
        SOURCE.replace("\n", "\r\n"),
        *map(SOURCE.encode, ("utf-8-sig", "utf-16", "cp1252")),
    ):
        folder.write("sources/orchids.txt", copy)
        assert outcome(folder, data) == "same"
    for copy in (SOURCE.replace("eleven", "twelve").replace("two", "six"), "Gone"):
        folder.write("sources/orchids.txt", copy)
        assert outcome(folder, data) == "drift"


def test_a_span_that_moved_by_a_line_has_drifted(folder):
    folder.write("sources/orchids.txt", "New\n" + SOURCE)
    assert outcome(folder, evidence()) == "drift"


def test_a_text_quote_may_be_a_part_of_the_span(folder):
    folder.write("sources/orchids.txt", SOURCE)
    assert outcome(folder, selecting("text_quote", "eleven days")) == "same"
    assert outcome(folder, selecting("text_quote", "eleven days", QUOTE + " ever")) == "drift"


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("xpath", "//p[2]"),
        ("css", "p"),
        ("none", None),
        ("byte_range", "9-1"),
        ("line_range", "the top"),
        ("text_quote", " "),
        ("text_quote", "A last paragraph of two lines"),
    ],
)
def test_what_cannot_be_resolved_is_not_checked(folder, kind, value):
    folder.write("sources/orchids.txt", SOURCE)
    assert outcome(folder, selecting(kind, value, value or QUOTE)) == "unknown"


def test_a_web_page_is_read_as_it_is_shown(folder):
    def on_page(kind, value, text=QUOTE):
        return outcome(folder, selecting(kind, value, text, source__uri="https://example.org/orchids/#top"))

    folder.write("sources/orchids.html", PAGE)
    assert on_page("text_quote", QUOTE) == on_page("paragraph_index", "2") == "same"
    assert on_page("paragraph_index", "7") == "unknown"
    assert on_page("text_quote", "Not here", "Not here") == on_page("paragraph_index", "1", "No") == "drift"


def test_an_engine_may_have_read_a_pages_hidden_words_or_not(folder):
    folder.write("sources/orchids.html", PAGE.replace("</b>", "</b><span hidden> (11)</span>"))
    for text in (QUOTE, QUOTE.replace("eleven", "eleven (11)")):
        for kind, value in (("text_quote", text), ("paragraph_index", "2")):
            assert (
                outcome(folder, selecting(kind, value, text, source__uri="https://a.org/orchids")) == "same"
            )


@pytest.mark.slow
def test_a_pdf_confirms_a_quote_and_accuses_none(folder):
    folder.write("sources/orchids.pdf", corpus("pdfs/bmc-lions.pdf").read_bytes())
    for text, expected in (("population history", "same"), (QUOTE, "unknown")):
        assert outcome(folder, selecting("text_quote", text, text)) == expected


@pytest.mark.slow
def test_a_micro_sign_that_is_stored_as_m_confirms_no_quote_with_milli(folder):
    folder.write("sources/orchids.pdf", document([line("Cells were given 10 `m|M of the drug.", 72, 700)]))
    for text, expected in (("given 10 μM", "same"), ("given 10 mM", "unknown")):
        assert outcome(folder, selecting("text_quote", text, text)) == expected


def test_a_damaged_pdf_is_not_checked(folder):
    folder.write("sources/orchids.pdf", b"%PDF-1.7\n\xff\xfe")
    assert outcome(folder, selecting("text_quote", QUOTE)) == "unknown"


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("https://example.org/a/Orchid%C3%A9es%20II.txt", "orchide\u0301es II.txt"),
        ("https://example.org/a/b/", "example.org/a/b/index.html"),
        ("https://doi.org/10.1234/j.orchids.7", "j.orchids.7.md"),
        ("https://example.org/view?id=7", "ev-1.txt"),
    ],
)
def test_how_a_copy_may_be_named(folder, uri, name):
    folder.write(f"copies/{name}", SOURCE)
    assert outcome(folder, evidence(source__uri=uri), "--sources", "copies") == "same"


def test_a_name_that_two_sources_share_confirms_but_does_not_accuse(folder):
    folder.write("sources/orchids.txt", SOURCE)
    save(folder, [evidence(1), evidence(2, "Other words", source__uri="https://example.com/orchids.txt")])
    report = folder.lint()
    assert not report["findings"]
    assert [one["records"] for one in report["not_checked"]] == [["ev-2"]]


def test_no_uri_or_link_leads_out_of_the_sources_folder(folder):
    outside = folder.path.parent / "orchids.txt"
    outside.write_text(SOURCE, "utf-8")
    folder.write("sources/other.txt", "")
    for uri in (outside.as_uri(), "file:../../orchids.txt", "https://example.org/..%2F..%2Forchids.txt"):
        assert outcome(folder, evidence(source__uri=uri)) == "unknown"
    symlink(folder.path / "sources/orchids.txt", outside)
    assert outcome(folder, evidence()) == "unknown"


def test_a_wrong_hash_is_not_also_drift(folder):
    folder.write("sources/orchids.txt", SOURCE)
    save(folder, evidence(**{HASH: digest("x")}))
    assert folder.rules() == ["hash-mismatch"]
