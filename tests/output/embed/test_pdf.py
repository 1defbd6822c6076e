import io
import subprocess
import zipfile

import pypdf
import pytest
from pypdf.constants import UserAccessPermissions

from tests.output.embed.papers import anchored, annotations, embedded, paper, printed_in
from tests.pdfs import column, document, line
from tests.support import COMMAND

SENTENCE = "Grazing in winter brings the flowering of marsh orchids forward by many days"


@pytest.mark.slow
def test_a_highlight_covers_its_own_lines_in_both_columns(folder):
    left = column("Other words come first here.\nGrazing in winter brings the\nflowering of marsh", 72, 124)
    right = column("orchids forward by many days\nand then other words follow.", 320, 720)
    folder.ledger("a.jsonl", anchored(SENTENCE))
    copy = embedded(folder, "pdf", document([left + line("Journal of Meadows 7", 72, 40) + right]))
    _, (page, note) = annotations(copy)
    assert (page, note["/Subtype"], note["/T"]) == (1, "/Highlight", "ledger-lint (masked)")
    corners = note["/QuadPoints"]
    starts = [(corners[at], corners[at + 5]) for at in range(0, len(corners), 8)]
    expected = [(72, 112), (72, 100), (320, 720)]
    assert all(abs(x - a) < 2 and abs(y - b) < 4 for (x, y), (a, b) in zip(starts, expected, strict=True))


@pytest.mark.slow
def test_a_sentence_across_pages_has_its_note_on_both_and_the_text_is_unchanged(folder):
    first = line("Grazing in winter brings the flow-", 72, 100) + line("12", 300, 40)
    second = line("Okafor and Lind", 72, 760) + line("ering of marsh orchids forward by many days.", 72, 720)
    folder.ledger("a.jsonl", anchored(SENTENCE))
    copy = embedded(folder, "pdf", document([first, second]))
    assert [(page, len(note["/QuadPoints"])) for page, note in annotations(copy)[1:]] == [(1, 8), (2, 8)]
    before, after = (pypdf.PdfReader(file).pages for file in (folder.path / "paper.pdf", copy))
    assert [page.extract_text() for page in before] == [page.extract_text() for page in after[:2]]


@pytest.mark.slow
@pytest.mark.parametrize("turn", [(1, 0, 0, 1), (0, 1, -1, 0), (-1, 0, 0, -1), (0, -1, 1, 0)])
def test_a_highlights_corners_follow_the_text(folder, turn):
    """Viewers take the first two corners for the top edge, from the start of the line to its end."""
    folder.ledger("a.jsonl", anchored("the flowering of marsh"))
    page = f"{' '.join(map(str, turn))} 300 400 cm {line('the flowering of marsh', 0, 0)}"
    _, (_, note) = annotations(embedded(folder, "pdf", document([page])))
    x, y = [one - 300 for one in note["/QuadPoints"][::2]], [one - 400 for one in note["/QuadPoints"][1::2]]
    along = [a * turn[0] + b * turn[1] for a, b in zip(x, y, strict=True)]
    up = [a * turn[2] + b * turn[3] for a, b in zip(x, y, strict=True)]
    assert along == pytest.approx([0, 99, 0, 99], abs=2) and up == pytest.approx([9, 9, -2, -2], abs=2)


@pytest.mark.slow
def test_each_note_has_its_look_stored(folder):
    folder.ledger("a.jsonl", anchored(SENTENCE))
    corner, highlight = (
        one["/AP"]["/N"] for _, one in annotations(embedded(folder, "pdf", paper("pdf", SENTENCE)))
    )
    assert corner.get_data() and highlight["/Resources"]["/ExtGState"]["/GS"]["/BM"] == "/Multiply"


def warnings_for(folder, format, content):
    folder.ledger("a.jsonl", anchored(SENTENCE))
    folder.write(f"paper.{format}", content)
    done = folder.run("embed", f"paper.{format}", f"copy.{format}")
    assert done.status == 0
    return done.err


@pytest.mark.slow
@pytest.mark.parametrize("value", ["", "/V<</Type/Sig/ByteRange[0 9 99 9]/Contents<3082>>>"])
def test_it_says_when_a_copy_breaks_a_signature_and_an_empty_field_is_none(folder, value):
    form = f"/Type/Catalog/AcroForm<</Fields[<</FT/Sig/T(a){value}>>]>>"
    signed = paper("pdf", SENTENCE).replace(b"/Type/Catalog", form.encode())
    assert ("signature is not valid in the copy" in warnings_for(folder, "pdf", signed)) == bool(value)


def test_it_says_so_for_a_signed_word_file_too(folder):
    with zipfile.ZipFile(data := io.BytesIO(paper("docx", SENTENCE)), "a") as archive:
        archive.writestr("_xmlsignatures/sig1.xml", "<Signature/>")
    assert "signature is not valid in the copy" in warnings_for(folder, "docx", data.getvalue())


@pytest.mark.slow
@pytest.mark.parametrize("denied", [UserAccessPermissions.ADD_OR_MODIFY, UserAccessPermissions.PRINT])
def test_it_says_when_the_paper_allows_no_comments(folder, denied):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(paper("pdf", SENTENCE)))
    writer.encrypt("", "owner", permissions_flag=UserAccessPermissions.all() & ~denied, algorithm="AES-128")
    writer.write(data := io.BytesIO())
    said = warnings_for(folder, "pdf", data.getvalue())
    assert ("allow no comments" in said) == (denied == UserAccessPermissions.ADD_OR_MODIFY)
    assert "C-0001" in printed_in(folder.path / "copy.pdf")[1]


def test_a_scan_is_refused(folder):
    folder.ledger("a.jsonl", anchored(SENTENCE))
    folder.write("paper.pdf", document([""]))
    assert "only pictures" in folder.run("embed", "paper.pdf", "copy.pdf").err


@pytest.mark.slow
def test_a_copy_that_does_not_fit_is_never_left_cut_short(folder):
    resource = pytest.importorskip("resource")
    folder.ledger("a.jsonl", anchored(SENTENCE))
    size = folder.write("paper.pdf", document([column(SENTENCE)] * 100)).stat().st_size
    done = subprocess.run(
        [*COMMAND, "embed", "paper.pdf", "copy.pdf"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size // 2, size // 2)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "cannot write copy.pdf" in done.stderr) == (2, True)
    assert not list(folder.path.glob("*copy*"))
