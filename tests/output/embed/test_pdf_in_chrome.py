"""Chrome's viewer is PDFium. These tests let it open a note, as it does under the mouse."""

import ctypes
import random
import re
from contextlib import closing
from pathlib import Path

import pypdf
import pypdfium2
import pypdfium2.raw as pdfium
import pytest

from ledger_lint.checks.publication.leaks import private_kind
from ledger_lint.checks.publication.unpacking import Part
from ledger_lint.output.embed.pdf_box import note_text
from ledger_lint.output.embed.typesetting import WESTERN
from tests.cli.support import replace_in
from tests.output.embed.papers import anchored, annotations, embedded, evidence_in, paper, printed_in
from tests.output.papers import started
from tests.output.test_states import copy_of
from tests.pdfs import document
from tests.registries.stand_in import serving
from tests.support import QUOTE, need, record

TEXT = "Grazing brings flowering forward in wet years."
SIGNS = "It fell (β = −0.31, p ≤ 0.05) on all plots"
GAP = "[text that cannot be drawn here"


def in_the_box(text):
    """The rows of pixels inside the frame of an open note, with a 1 for ink."""
    note = f"/Subtype/Text/Rect[0 400 20 420]/T(a)/Contents<FEFF{text.encode('utf-16-be').hex()}>"
    file = document([""]).replace(b"/Type/Page/", f"/Annots[<<{note}>>]/Type/Page/".encode())
    with closing(pypdfium2.PdfDocument(file)) as pdf:
        page, settings = pdf[0], pdfium.FPDF_FORMFILLINFO(version=1)
        viewer = pdfium.FPDFDOC_InitFormFillEnvironment(pdf, ctypes.byref(settings))
        pdfium.FORM_OnAfterLoadPage(page, viewer)
        pdfium.FORM_OnMouseMove(viewer, page, 0, 10, 410)
        picture = pypdfium2.PdfBitmap.new_native(200, 200, pdfium.FPDFBitmap_BGRx)
        pdfium.FPDF_FFLDraw(viewer, picture, page, 0, -392, 612, 792, 0, pdfium.FPDF_ANNOT)
        pdfium.FORM_OnBeforeClosePage(page, viewer)
        pdfium.FPDFDOC_ExitFormFillEnvironment(viewer)
    green = bytes(picture.buffer)[1::4].translate(b"1" * 200 + b"0" * 56)
    return [green[200 * row + 1 : 200 * row + 199] for row in range(1, 199)]


def short_version(note):
    """What Chrome shows, having made sure that it shows all of that and no more."""
    short = note.partition("\n\n")[0]
    rows = in_the_box(note)
    assert rows == in_the_box(short) != in_the_box(short[:-1])
    assert b"1" not in rows[-1] + bytes(row[-1] for row in rows) and WESTERN.issuperset(
        short.replace("\n", "")
    )
    return " ".join(short.split())


@pytest.mark.slow
def test_chrome_drops_what_helvetica_lacks_and_draws_the_rest():
    assert in_the_box("β−≤μЖ花✓") == in_the_box(" ")
    assert [one for one in sorted(WESTERN) if in_the_box(one) == in_the_box(" ")] == [" "]


@pytest.mark.slow
def test_no_short_version_outgrows_the_box():
    chance = random.Random(1)
    for letter in sorted(WESTERN - {" "}):
        lines = [" ".join(letter * chance.randint(1, 12) for _ in range(8)) for _ in range(20)]
        assert short_version(note_text(([one, "-"] for one in lines), "End.", [SIGNS])).endswith("End.")


def full_copy(folder, records):
    folder.ledger("a.jsonl", records)
    return embedded(folder, "pdf", paper("pdf", TEXT), "--level", "full")


def test_a_plain_short_quote_is_in_the_box(folder):
    assert f"“{QUOTE}”" in short_version(annotations(full_copy(folder, [record()]))[1][1]["/Contents"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "quote", [SIGNS, "At 5 μg", "Орхидеи зацвели раньше", "兰花开得更早", "نما أسرع", QUOTE * 6]
)
def test_any_other_quote_is_whole_on_the_page_that_the_box_names_or_is_said_not_to_be(folder, quote):
    folder.ledger("a.jsonl", [record(quote=quote)])
    folder.write("paper.pdf", paper("pdf", TEXT))
    warned = folder.run("embed", "paper.pdf", "copy.pdf", "--level", "full").err
    shown = short_version(annotations(copy := folder.path / "copy.pdf")[1][1]["/Contents"])
    assert "“" not in shown and "quote is not shown here" in shown and quote in evidence_in(copy)
    page = printed_in(copy)[int(re.search(r"Note 1, on page (\d+)", shown)[1]) - 1]
    is_drawn = quote.replace(" ", "") in page.replace(" ", "")
    assert is_drawn != (GAP in page) == ("could not be drawn" in warned)
    # The signs need no font of this computer's, and Arabic would be wrong with any.
    assert is_drawn == {SIGNS: True, "نما أسرع": False}.get(quote, is_drawn)


@pytest.mark.slow
def test_letters_are_drawn_from_a_font_of_this_computer(folder):
    need(any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")), "DejaVu Sans")

    def picture(quote):
        folder.ledger("a.jsonl", [record(quote=quote)])
        copy = embedded(folder, "pdf", paper("pdf", TEXT), "--level", "full", "--force")
        assert quote.replace("𝛽", "β") in printed_in(copy)[1]
        with closing(pypdfium2.PdfDocument(copy)) as pdf:
            return bytes(pdf[1].render().buffer)

    assert len(set(map(picture, ["Ж", "Щ", "μ", "𝛽"]))) == 4


@pytest.mark.slow
def test_the_worst_is_seen_first_however_many_records_there_are(folder):
    records = [record(number, claim_id="C-0001", quote=f"{QUOTE} {number}") for number in range(1, 9)]
    records[6] |= {"relation": "contrasts"}
    records[7] |= {"key": "王2020", "doi": "10.1234/fences"}
    folder.ledger("a.jsonl", [*records, record(9, anchor={"exact": "words that are gone"})])
    with serving() as registries:
        registries.add(doi="10.1234/orchids")
        registries.add(doi="10.1234/fences", retracted_at=("api.crossref.org",))
        folder.run("verify")
    copy = embedded(folder, "pdf", paper("pdf", TEXT), "--level", "full")
    overview, note = (short_version(one["/Contents"]) for _, one in annotations(copy))
    assert note.startswith("Disputed Source retracted Contrary evidence Private: do not publish")
    assert "R-0008" in note and "2020, p." not in note.partition("R-0008")[0]
    for words in ("1 disputed", "1 claim were not found", "retracted: 1", "Contrary evidence: 1", "Private"):
        assert words in overview


@pytest.mark.slow
def test_a_citation_without_a_record_keeps_its_reason_whatever_its_authors_script(folder):
    replace_in(started(folder, recorded=[]), "refs.bib", "Ash,", "Жуков,")
    note = annotations(copy_of(folder, "pdf"))[1][1]["/Contents"]
    assert short_version(note).startswith("Open A citation is open: no record covers it.")


@pytest.mark.slow
def test_each_note_names_its_page_and_no_row_leaves_the_pages(folder):
    sentences = [f"Plot {letter * 5} was grazed." for letter in "abcdefghijklmnop"]
    records = anchored(*sentences)
    records[3] |= {"justification": f"{'W' * 300} {'It compares both. ' * 400}"}
    folder.ledger("a.jsonl", records)
    copy = embedded(folder, "pdf", paper("pdf", " ".join(sentences)))
    pages = printed_in(copy)
    for number, (_, note) in enumerate(annotations(copy)[1:], 1):
        page = re.search(rf"Note {number}, on page (\d+)", " ".join(note["/Contents"].split()))[1]
        assert f"Note {number}, for page 1 Open · C-{number:04}" in pages[int(page) - 1]
    with closing(pypdfium2.PdfDocument(copy)) as pdf:
        bounds = [one.get_bounds() for page in list(pdf)[1:] for one in page.get_objects()]
    assert all(right < 545 and bottom > 50 for _, bottom, right, _ in bounds)


@pytest.mark.slow
def test_the_pages_of_a_full_copy_are_known_for_private_without_the_notes(folder):
    copy = full_copy(folder, [record()])
    assert private_kind(Part("printed.pdf", text=pypdf.PdfReader(copy).pages[1].extract_text()))
    (stripped := pypdf.PdfWriter(clone_from=copy)).remove_annotations(None)
    stripped.write(folder.path / "stripped.pdf")
    assert "holds evidence already" in folder.run("embed", "stripped.pdf", "again.pdf").err
    masked = embedded(folder, "pdf", paper("pdf", TEXT), "--level", "masked", "--force")
    assert not private_kind(Part("printed.pdf", text=pypdf.PdfReader(masked).pages[1].extract_text()))
