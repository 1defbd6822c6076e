"""The fonts that a machine has must not change what a glyph is compared with."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.pdfs import document, line

SCRIPT = """
import ctypes, sys
import pypdfium2
from pypdfium2 import raw

folders = (ctypes.c_char_p * 2)(sys.argv[1].encode(), None)
config = raw.FPDF_LIBRARY_CONFIG(version=2)
config.m_pUserFontPaths = ctypes.cast(folders, type(config.m_pUserFontPaths))
raw.FPDF_DestroyLibrary()
raw.FPDF_InitLibraryWithConfig(config)

from ledger_lint.sources.pdf.worker.specimens import specimens

print(hash(tuple(map(specimens, ["m", "μ", "9", "fi"]))))
print(pypdfium2.PdfDocument(sys.argv[2])[0].get_textpage().get_charbox(0))
"""


def specimens_and_page(fonts, pdf):
    command = [sys.executable, "-c", SCRIPT, fonts, pdf]
    return subprocess.run(command, capture_output=True, check=True).stdout.splitlines()


def test_an_installed_font_draws_a_page_but_no_specimen(tmp_path):
    if not (sans := next(Path("/usr/share/fonts").rglob("LiberationSans-Regular.ttf"), None)):
        pytest.skip("needs Liberation Sans in /usr/share/fonts")
    impostor = sans.read_bytes()
    for encoding in ("ascii", "utf-16-be"):
        impostor = impostor.replace("Liberation Sans".encode(encoding), "Times New Roman".encode(encoding))
    (none := tmp_path / "none").mkdir()
    (some := tmp_path / "some").mkdir()
    (some / "times.ttf").write_bytes(impostor)
    (pdf := tmp_path / "page.pdf").write_bytes(document([line("meadow", 72, 700, font=1)]))
    without, installed = specimens_and_page(none, pdf), specimens_and_page(some, pdf)
    assert without[0] == installed[0]
    assert without[1] != installed[1]
