"""Fonts as TeX and Typst embed them."""

import re

import pytest

from tests.pdfs import Glyph, column, document, drawn_font, line, stream
from tests.sources.support import FILLER, lint_quotes

UNCHECKED = "unchecked quote-not-found"
WORDS, FORMULAS, STROKE, DRAWN = 3, 4, 5, 7


def bitmap_font(glyph, name=""):
    """Names no glyph, and draws each as the same box."""
    return (
        f"<</Type/Font{name}/Subtype/Type3/FontBBox[0 0 500 750]/FontMatrix[.001 0 0 .001 0 0]"
        f"/CharProcs<</a0 {glyph} 0 R>>/Encoding<</Differences[0{'/a0' * 128}]>>"
        f"/FirstChar 0/LastChar 127/Widths[{'400 ' * 128}]>>"
    )


FONTS = [
    bitmap_font(10),
    bitmap_font(10),
    bitmap_font(10, "/BaseFont/CMSY10"),
    stream("400 0 0 0 350 700 d1 0 0 350 700 re f"),
    *drawn_font(
        11,
        {
            "1": Glyph(line("1", 0, 360, 500), 300),
            "7": Glyph(line("7", 0, 360, 500), 300),
            "6": Glyph(line("/", 100, -100, 1100), 0),
            "¹": Glyph(line("q", 0, 0, 1000, font=2)),
            "\N{ACUTE ACCENT}": Glyph("60 w 50 -200 m 50 700 l 500 500 l 50 300 l 500 100 l 50 0 l S"),
        },
    ),
]


def cite(folder, *parts, font=WORDS):
    """One line under a paragraph. A part is text, or a font and its text."""
    runs = [part if isinstance(part, tuple) else (font, part) for part in parts]
    runs = [(own, re.sub(r"[()]", r"\\\g<0>", text)) for own, text in runs]
    shown = "".join(f"/F{own} 10 Tf ({text}) Tj " for own, text in runs)
    page = column(FILLER, font=font) + f"BT 72 600 Td {shown}ET\n" + line("The end.", 72, 500, font=font)
    folder.write("sources/orchids2020.pdf", document([page], fonts=FONTS))


@pytest.mark.slow
def test_ligatures_and_dashes_of_bitmap_fonts(folder):
    cite(folder, "A \x10signi\x1ccant\x11 e\x1bect of 5\x1510 days su\x1eces")
    true = "A “significant” effect of 5–10 days suffices"
    false = [true.replace("10", "20"), true.replace("–", ".")]
    assert lint_quotes(folder, true, *false) == ["found", "quote-not-found", "quote-altered"]
    assert lint_quotes(folder, true, level="locator") == ["unchecked quote-altered"]


@pytest.mark.slow
def test_the_same_codes_in_a_formula_are_not_ligatures(folder):
    cite(folder, "The \x1crst spread is ", (FORMULAS, "\x1bx"), " at most")
    quotes = ["The first spread is", "spread is \N{GREEK SMALL LETTER SIGMA}x at most"]
    assert lint_quotes(folder, *quotes) == ["found", UNCHECKED]


@pytest.mark.slow
def test_an_older_encoding_accuses_no_true_quote(folder):
    cite(folder, "Bj\x1crn \x0crst saw 5{10 birds")
    assert lint_quotes(folder, "Bjørn first saw", "saw 5–10 birds") == [UNCHECKED] * 2


def test_a_footnote_mark_in_superior_figures_may_be_left_out(folder):
    cite(folder, "The diagram", (DRAWN, "1"), " shows plot2 and 10", (DRAWN, "7"), " seeds", font=0)
    outcomes = lint_quotes(folder, "The diagram shows", "shows plot and", "and 10 seeds")
    assert outcomes == ["found", "quote-not-found", "quote-not-found"]


@pytest.mark.slow
@pytest.mark.parametrize("font", [STROKE, DRAWN])
def test_a_stroke_that_is_stored_as_a_digit_neither_passes_nor_fails(folder, font):
    cite(folder, "It follows that a ", (font, "6"), "= b in general", font=0)
    assert lint_quotes(folder, "that a ≠ b in general", "that a = b in general") == [UNCHECKED] * 2


@pytest.mark.slow
def test_greek_that_is_mapped_to_latin_1_accuses_no_true_quote(folder):
    cite(
        folder,
        "Both M(",
        (DRAWN, "¹"),
        ") and B(",
        (DRAWN, "\N{ACUTE ACCENT}"),
        ") are known to ",
        (1, "Zoë"),
        font=0,
    )
    outcomes = lint_quotes(folder, "Both M(θ) and B(β) are", "known to Zoë", "Both M(θ) and B(β) are not")
    assert outcomes == [UNCHECKED, "found", "quote-not-found"]


def test_a_stroke_before_its_equals_sign(folder):
    folder.write("sources/orchids2020.txt", "It follows that a \u0338= b in general")
    assert lint_quotes(folder, "that a ≠ b in general", "that a = b in general") == ["found", "quote-altered"]
