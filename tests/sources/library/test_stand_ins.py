"""Files that stand in a work's place and cannot refute a quote: stubs, changed drafts and other formats."""

import io
from hashlib import sha256

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject

from ledger_lint.sources.library.origins import Origin
from tests.pdfs import column, document
from tests.sources.support import FILLER, FINDING, TITLE, article, citing, entry, lint_quotes, reasons

ABSENT, UNCHECKED = "quote-not-found", "unchecked quote-not-found"
PREVIEW = f"<h1>{TITLE}</h1><p>{FILLER}</p>"
MENU = "<li><a>A journal on another subject</a></li>" * 300
REFERENCES = (
    "<h2>References</h2>" + "<p>Ash A. Grazing of orchids in wet meadows. J Ecol. 2001;3:1-9.</p>" * 99
)
WHOLE = f"<p>{FILLER}</p>" * 30


@pytest.mark.parametrize(
    "page",
    [
        '<title>Fen Notes</title><div id="root"></div><script src="a.js"></script>',
        f"{MENU}<p>Wird geladen</p><script></script>",
        "<p>Please enable JavaScript to view this site.</p>",
        f"{PREVIEW}<p>Log in or buy this article to read the full text.</p>",
        f"{MENU}{PREVIEW}<p>This is a preview of subscription content.</p>{REFERENCES}",
        f"{PREVIEW}<p>Already a member? Sign in to keep reading</p>",
        f'{PREVIEW}<div class="c-paywall">Jetzt weiterlesen</div>',
        f'{PREVIEW}<form><input type="password"></form>',
        f'<meta name="citation_doi" content="10.1234/ash">{PREVIEW}',
        f"<h2>Abstract</h2>{PREVIEW}",
    ],
    ids=range(10),
)
def test_a_stub_refutes_nothing(folder, page):
    folder.write("sources/orchids2020.html", page)
    assert lint_quotes(folder, FINDING) == [UNCHECKED]
    assert "a paywall, preview or empty page" in reasons(folder)


@pytest.mark.parametrize(
    "page",
    [
        PREVIEW,
        f"{PREVIEW}<script></script>",
        f"{PREVIEW}<p>Farmers could log in to view the counts, and some chose to buy access to them.</p>",
        f'<h2>Abstract</h2>{WHOLE}<p>Sign in to access your library.</p><input type="password">',
    ],
    ids=range(4),
)
def test_a_short_work_or_a_whole_one_still_refutes(folder, page):
    folder.write("sources/orchids2020.html", page)
    assert lint_quotes(folder, FINDING) == [ABSENT]


def listed(folder):
    [source] = folder.run("source", "list", "--format", "json").json["sources"]
    return source


@pytest.mark.slow
def test_the_paper_is_sought_beyond_a_stub(folder):
    citing(folder, entry())
    folder.write("sources/ash.html", f"{PREVIEW}<p>Subscribe to read the rest.</p>")
    assert "paywall" in listed(folder)["note"]
    folder.write("sources/download.pdf", article())
    assert listed(folder)["file"] == "sources/download.pdf"


def highlighted(data):
    writer, out = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    corners = ArrayObject(map(FloatObject, (70, 730, 300, 730, 70, 715, 300, 715)))
    writer.add_annotation(0, Highlight(rect=(70, 715, 300, 730), quad_points=corners))
    writer.write(out)
    return out.getvalue()


def fetch(folder, data, version="accepted"):
    citing(folder, entry())
    origin = Origin(
        "ash.pdf", sha256(data).hexdigest(), "PMC", "https://a.example/", version, None, "2026-01-01"
    )
    folder.write("sources/fetched.jsonl", origin.to_line() + "\n")


@pytest.mark.slow
@pytest.mark.parametrize("draft", [article(), document([column(f"{TITLE}. {FILLER}")])], ids=["doi", "bare"])
def test_a_fetched_draft_stays_one_when_it_is_highlighted(folder, draft):
    fetch(folder, draft)
    folder.write("sources/ash.pdf", highlighted(draft))
    assert "was fetched as an accepted manuscript" in listed(folder)["note"]


@pytest.mark.slow
def test_the_published_text_may_take_a_drafts_place(folder):
    fetch(folder, b"a draft")
    folder.write("sources/ash.pdf", article())
    assert "note" not in listed(folder)


def test_a_highlight_makes_no_draft_of_the_published_text(folder):
    fetch(folder, article(), "published")
    folder.write("sources/ash.pdf", highlighted(article()))
    assert "note" not in listed(folder)


@pytest.mark.parametrize("name", ["ash.docx", "ASH.DJVU", "ash.azw3", "ash.fb2.zip", "books/ash.mobi"])
def test_a_file_in_another_format_is_named(folder, name):
    citing(folder, entry())
    folder.write(f"sources/{name}", "x")
    assert f"{name.split('/')[-1]} is in a format that is not read" in listed(folder)["why_none"]
    assert "format that is not read" in folder.run("source", "search", "ash", "orchids").err


def test_an_attachment_in_another_format_is_named(folder):
    citing(folder, entry(file="sources/Okafor 2020.odt"))
    folder.write("sources/Okafor 2020.odt", "x")
    assert "Okafor 2020.odt is in a format" in listed(folder)["why_none"]


@pytest.mark.slow
def test_another_format_hides_no_readable_file_and_serves_no_other_key(folder):
    citing(folder, entry())
    folder.write("sources/ash2.docx", "x")
    assert "there is no source file" in listed(folder)["why_none"]
    folder.write("sources/ash.docx", "x")
    folder.write("sources/download.pdf", article())
    assert listed(folder)["file"] == "sources/download.pdf"


def test_the_lint_names_a_file_in_another_format(folder):
    folder.write("sources/orchids2020.docx", "x")
    assert lint_quotes(folder, FINDING) == [UNCHECKED]
    assert "orchids2020.docx is in a format that is not read" in reasons(folder)
