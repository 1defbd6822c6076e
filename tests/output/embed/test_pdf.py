import subprocess

import pypdf
import pytest

from tests.output.embed.papers import anchored, annotations, embedded
from tests.pdfs import column, document, line
from tests.support import COMMAND

SENTENCE = "Grazing in winter brings the flowering of marsh orchids forward by many days"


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


def test_a_sentence_across_pages_has_its_note_on_both_and_the_text_is_unchanged(folder):
    first = line("Grazing in winter brings the flow-", 72, 100) + line("12", 300, 40)
    second = line("Okafor and Lind", 72, 760) + line("ering of marsh orchids forward by many days.", 72, 720)
    folder.ledger("a.jsonl", anchored(SENTENCE))
    copy = embedded(folder, "pdf", document([first, second]))
    assert [(page, len(note["/QuadPoints"])) for page, note in annotations(copy)[1:]] == [(1, 8), (2, 8)]
    before, after = (pypdf.PdfReader(file).pages for file in (folder.path / "paper.pdf", copy))
    assert [page.extract_text() for page in before] == [page.extract_text() for page in after]


def test_a_scan_is_refused(folder):
    folder.ledger("a.jsonl", anchored(SENTENCE))
    folder.write("paper.pdf", document([""]))
    assert "only pictures" in folder.run("embed", "paper.pdf", "copy.pdf").err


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
