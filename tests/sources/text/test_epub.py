from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from ledger_lint import limits
from tests.sources.support import FILLER, FINDING, lint_quotes, reasons

UNCHECKED = "unchecked quote-not-found"
PACKAGE = """<package><manifest><item id="b" href="../text/b%202.xhtml"/><item id="a" href="a.xhtml"/>
<item id="c" href="c.xhtml"/></manifest><spine><itemref idref="a"/><itemref idref="b"/></spine></package>"""
PAGE_BREAK = ' <span epub:type="pagebreak">23</span> earlier'
BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>',
    "book/p.opf": PACKAGE,
    "book/a.xhtml": f"<html><body><p>{FILLER}</p></body></html>",
    "text/b 2.xhtml": f"<html><body><p>{FINDING.replace(' earlier', PAGE_BREAK)}</p></body></html>",
    "book/c.xhtml": "<p>This chapter was left out of the book by its editor.</p>",
}
LOCK = '<encryption><enc:CipherReference URI="{}"/></encryption>'


def save(folder, parts, compression=ZIP_DEFLATED):
    with ZipFile(folder.write("sources/orchids2020.epub", ""), "w", compression) as archive:
        for name, text in parts.items():
            if text is not None:
                archive.writestr(name, text)


def test_the_chapters_of_a_book_are_read(folder):
    save(folder, BOOK | {"META-INF/encryption.xml": LOCK.format("book/font.otf")})
    quotes = FINDING, FINDING.replace("eleven", "twelve"), "This chapter was left out of the book"
    assert lint_quotes(folder, *quotes) == ["found", "quote-not-found", "quote-not-found"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"text/b 2.xhtml": None}, "is damaged"),
        ({"META-INF/container.xml": "<container/>"}, "is damaged"),
        ({"META-INF/encryption.xml": LOCK.format("text/b%202.xhtml")}, "copy protection"),
        ({"book/a.xhtml": " " * 6000, "text/b 2.xhtml": " " * 6000}, "too large"),
    ],
)
def test_a_book_that_cannot_be_read_whole_accuses_nobody(folder, monkeypatch, changes, reason):
    monkeypatch.setattr(limits, "SOURCE_TEXT", 10_000)
    save(folder, BOOK | changes)
    assert lint_quotes(folder, FINDING) == [UNCHECKED]
    assert reason in reasons(folder)


def test_a_compression_without_bounds_is_refused(folder):
    save(folder, BOOK, ZIP_BZIP2)
    assert lint_quotes(folder, FINDING) == [UNCHECKED]
    assert "is compressed in a way" in reasons(folder)


def test_a_file_that_is_no_archive(folder):
    folder.write("sources/orchids2020.epub", FINDING)
    assert lint_quotes(folder, FINDING) == [UNCHECKED]
    assert "is not an EPUB book" in reasons(folder)
