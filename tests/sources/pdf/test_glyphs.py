"""Glyphs that are stored as one character and drawn as another."""

from contextlib import closing
from hashlib import sha256

import pypdfium2
import pytest

from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.pdf.worker.glyphs import Glyphs
from ledger_lint.sources.search.passages import SourceText
from tests.pdfs import Glyph, column, document, drawn_font, line
from tests.sources.support import FILLER, lint_quotes
from tests.support import header, record

UNCHECKED, ABSENT, ALTERED = "unchecked quote-not-found", "quote-not-found", "quote-altered"
SERIF, SYMBOL, ITALIC, MISSING, LIGATURES, ODD = 1, 2, 3, 4, 5, 6
SCRIBBLE = "70 w 50 0 m 550 200 l 50 400 l 550 600 l 300 -200 l S"
FONTS = [
    "<</Type/Font/Subtype/Type1/BaseFont/Times-Italic/Encoding/WinAnsiEncoding>>",
    "<</Type/Font/Subtype/Type1/BaseFont/AdvPi1/Encoding/WinAnsiEncoding>>",
    # The map of the second font gives every code as ASCII, so the ligatures come as `W` and `X`.
    "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[87/fi/fl]>>/ToUnicode 3 0 R>>",
    *drawn_font(
        10,
        {
            "l": Glyph(line("m", 0, 0, 1000, font=SYMBOL)),
            "9": Glyph(line("×", 0, 0, 1000, font=SERIF)),
            "e": Glyph(line("–", 0, 0, 1000, font=SERIF), 500),
            "\\": Glyph(line("<", 0, 0, 1000, font=SERIF)),
            "þ": Glyph(line("+", 0, 0, 1000, font=SERIF)),
            "u": Glyph(line("°", 0, 0, 1000, font=SERIF), 400),
            "\x03": Glyph(line("2", 0, 0, 1000, font=SYMBOL)),
            "*": Glyph(line("T", 0, 0, 1000, font=SERIF) + line("h", 560, 0, 1000, font=SERIF), 1060),
            "P": Glyph("50 w 50 600 m 550 400 l 50 200 l S 550 230 m 50 30 l S"),
            "m": Glyph(SCRIBBLE),
            "\x04": Glyph(SCRIBBLE),
            "a": Glyph(f"1 0 0.22 1 0 0 cm {line('a', 0, 0, 1000, font=SYMBOL)}"),
            "n": Glyph(line("n", 0, 0, 1000, font=SERIF), 500),
        },
    ),
]


def shown(*parts, font=SERIF):
    """One line. A part is text, a font and its text, or how far to step back in thousandths of the size."""
    runs, last = [], font
    for part in parts:
        own, text = part if isinstance(part, tuple) else (font, part)
        runs += [f"] TJ /F{own} 10 Tf ["] * (own != last)
        runs.append(str(text) if isinstance(text, int) else f"<{text.encode('cp1252').hex()}>")
        last = own
    return f"BT 72 600 Td /F{font} 10 Tf [{' '.join(runs)}] TJ ET\n"


def cite(folder, *parts, font=SERIF, frame="{}"):
    page = column(FILLER, font=font) + frame.format(shown(*parts, font=font))
    folder.write("sources/orchids2020.pdf", data := document([page], fonts=FONTS))
    return data


def assert_outcomes(folder, expected, **options):
    assert dict(zip(expected, lint_quotes(folder, *expected, **options), strict=True)) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("micro", "true"),
    [((SYMBOL, "m"), "found"), ((ODD, "l"), "found"), ((ODD, "m"), UNCHECKED), ((MISSING, "m"), UNCHECKED)],
)
def test_a_micro_sign_never_confirms_milli(folder, micro, true):
    cite(folder, "Cells were given 10 ", micro, "M of the drug and 5 mM of salt.")
    expected = {
        "were given 10 µM of the drug": true,
        "were given 10 mM of the drug": UNCHECKED,
        "were given 10 M of the drug": UNCHECKED,
        "mM of the drug and": UNCHECKED,
        "were given 20 µM of the drug": ABSENT,
        "the drug and 5 mM of salt": "found",
        "the drug and 5 µM of salt": ABSENT,
    }
    assert_outcomes(folder, expected)


@pytest.mark.slow
@pytest.mark.parametrize("font", [SYMBOL, ODD, MISSING])
def test_nor_does_it_confirm_the_hash_of_milli(folder, font):
    cite(folder, "Cells were given 10 ", (font, "m"), "M of the drug and 5 mM of salt.")
    expected = {"given 10 mM of the drug": UNCHECKED, "drug and 5 mM of salt": "unchecked quote-altered"}
    assert_outcomes(folder, expected, level="locator")


@pytest.mark.slow
@pytest.mark.parametrize(
    "frame",
    ["q 0 1 -1 0 700 100 cm {} Q", "0 g 60 590 400 30 re f 1 g {}", "0.9 g 60 590 400 30 re f 0 0 0.6 rg {}"],
    ids=["sideways", "white on black", "blue on grey"],
)
def test_a_glyph_is_seen_however_it_is_set(folder, frame):
    cite(folder, "Cells were given 10 ", (SYMBOL, "m"), "M of the drug", frame=frame)
    assert_outcomes(folder, {"given 10 µM of the drug": "found", "given 10 mM of the drug": UNCHECKED})


@pytest.mark.slow
def test_an_italic_alpha_never_confirms_the_italic_a_that_it_resembles(folder):
    cite(folder, "Levels of PGC1", (ODD, "a"), " rose in group ", (ITALIC, "a"), " alone.")
    false, true, italic = lint_quotes(folder, "Levels of PGC1a rose", "Levels of PGC1α rose", "group a alone")
    assert (false, italic) == (UNCHECKED, "found")
    assert true in ("found", UNCHECKED)


@pytest.mark.slow
def test_a_glyph_that_is_hidden_on_one_page_is_judged_anew_on_the_next(folder):
    pages = [shown(f"The {name} were given 10 ", (SYMBOL, "m"), "M of it.") for name in ("cells", "mice")]
    pages[0] += "1 g 60 590 400 30 re f"
    folder.write("sources/orchids2020.pdf", document([column(FILLER) + one for one in pages], fonts=FONTS))
    assert_outcomes(folder, {"cells were given 10 µM of it": UNCHECKED, "mice were given 10 µM": "found"})


def test_a_letter_in_a_font_of_its_own_is_trusted_if_it_looks_right(folder):
    cite(
        folder, "A mass of 10 ", (ITALIC, "m"), " gave ", (ITALIC, "P"), " < 0.05 for ", (ODD, "n"), " = 30."
    )
    expected = {
        "A mass of 10 m gave P < 0.05 for n = 30.": "found",
        "A mass of 10 m gave P > 0.05": ALTERED,
        "10 m gave Q < 0.05 for n": ABSENT,
    }
    assert_outcomes(folder, expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "stored", "after", "printed", "false"),
    [
        ("washed in 1", "9", " buffer", "×", ["9", ""]),
        ("kept for 5", "e", "10 days", "–", ["e", "."]),
        ("with odds of ", "\\", "0.05 each", "<", [">", ""]),
        ("cooled to ", "\x03", "80 degrees", "−", ["+", ""]),
        ("warmed to 37", "u", "C overnight", "°", ["u"]),
        ("all cells were CD4", "þ", ".", "+", ["−", ""]),
    ],
)
def test_a_sign_is_read_from_its_drawing(folder, before, stored, after, printed, false):
    cite(folder, before, (ODD, stored), after)
    true, *others = lint_quotes(folder, *(before + sign + after for sign in [printed, *false]))
    assert true == "found"
    assert others == [UNCHECKED] * len(false)


@pytest.mark.slow
@pytest.mark.parametrize("stored", ["P", "m", "\x04"])
def test_a_glyph_that_cannot_be_read_neither_confirms_nor_accuses(folder, stored):
    cite(folder, "Only those aged ", (ODD, stored), "65 years were asked to come.")
    signs = ["⩾", "≤", "−", "", stored.strip("\x04")]
    assert lint_quotes(folder, *(f"those aged {sign}65 years" for sign in signs)) == [UNCHECKED] * 5
    expected = {
        "65 years were asked": UNCHECKED,
        "Only those aged": "found",
        "years were asked to come": "found",
        "those aged ⩾66 years": ABSENT,
        "those not aged ⩾65 years": ABSENT,
    }
    assert_outcomes(folder, expected)


@pytest.mark.slow
def test_ligatures_that_are_stored_as_other_characters(folder):
    cite(folder, (ODD, "*"), "e Wrst signiWcant Xow was seen by Quinn.", font=LIGATURES)
    true = "The first significant flow was seen by Quinn."
    assert_outcomes(
        folder, {true: "found", true.replace("was", "was not"): ABSENT, "She first significant": UNCHECKED}
    )
    assert_outcomes(folder, {true: "unchecked quote-altered"}, level="locator")


def test_a_star_that_is_a_star_is_no_ligature(folder):
    cite(folder, "Marked plots (*ese) were mown.")
    assert_outcomes(folder, {"Marked plots (*ese) were mown.": "found", "plots (These) were mown": ABSENT})


ACUTE = "\N{ACUTE ACCENT}"
ACCENTS = ("As M", "¨", 400, "uller and Ostojic said", 2230, ACUTE, -1897, ", it", ACUTE, "s true.")


def test_accents_that_are_stored_apart(folder):
    cite(folder, *ACCENTS)
    expected = {
        "As Müller and Ostojić said, it's true.": "found",
        "As M¨uller and Ostojic said": "found",
        "As Müller and Ostójic said": ABSENT,
        "As Möller and Ostojić said": ABSENT,
    }
    assert_outcomes(folder, expected)


def test_a_sentence_full_of_loose_accents(folder):
    true = "L'été a été révélé."
    first, *rest = true.split("é")
    cite(folder, first, *(part for text in rest for part in (ACUTE, 380, f"e{text}")))
    assert_outcomes(folder, {true: "found", "L'été a été relevé.": ABSENT})


@pytest.mark.slow
def test_a_quote_that_starts_with_a_stored_stand_in_is_followed_to_the_next_page(folder):
    first = column(FILLER) + shown("The dose was high. ", (SYMBOL, "m"), "M doses")
    second = column(f"of the drug were given to all of the cells for a week. {FILLER}")
    folder.write("sources/orchids2020.pdf", document([first, second], fonts=FONTS))
    assert lint_quotes(folder, "µM doses of the drug were given to all of the cells for a week.") == ["found"]


@pytest.mark.slow
def test_the_repaired_text_keeps_its_places(folder):
    data = cite(folder, (ODD, "*"), "en ", *ACCENTS)
    with closing(PdfReader()) as reader:
        (printed,), _ = reader.printed(folder.path / "sources/orchids2020.pdf")
    assert printed.endswith(f"Then As Müller and Ostojić said, it{ACUTE}s true.")
    with closing(pypdfium2.PdfDocument(data)) as opened:
        glyphs = Glyphs(opened[0].get_textpage())
        lefts = [glyphs.box(at)[0] for at in range(printed.index("Then"), len(printed))]
    assert glyphs.text == printed
    assert lefts[0] == lefts[1] == pytest.approx(72, abs=1)
    assert lefts == sorted(lefts)


@pytest.mark.slow
def test_a_search_hands_out_what_is_printed_and_nothing_that_is_hidden(folder):
    first = (ODD, "*"), "e cells were given 10 ", (SYMBOL, "m"), "M of the drug. "
    cite(folder, *first, "Other cells were given 20 ", (ODD, "m"), "M of the drug.")
    found = SourceText(folder.path / "sources/orchids2020.pdf").search("cells given drug", 5)
    assert [one.text for one in found if "drug" in one.text] == ["The cells were given 10 μM of the drug."]


@pytest.mark.slow
@pytest.mark.parametrize(("font", "printed"), [(SYMBOL, "10 μM"), (ODD, "10 \ufffdM")])
def test_no_command_shows_a_micro_sign_as_milli(folder, font, printed):
    cite(folder, "Half of all the cells were given 10 ", (font, "m"), "M of the drug for a week.")
    folder.ledger("a.ledger.jsonl", [record(quote="Half of all the cells were given no drug for a week.")])
    for command in (["source", "read", "orchids2020"], ["--show-quotes"]):
        assert printed in folder.run(*command).out
    assert "mM" not in folder.run("source", "search", "orchids2020", "cells given drug").out


@pytest.mark.slow
def test_a_micro_sign_in_a_report_confirms_no_excerpt_with_milli(folder):
    data = cite(folder, "Cells were given 10 ", (SYMBOL, "m"), "M of the drug.")
    report = {"path": "sources/orchids2020.pdf", "sha256": sha256(data).hexdigest(), "locator": "doses"}
    evidence = {"evidence_type": "analysis_output", "analysis": {"report": report}, "locator": None}
    records = [record(at, quote=f"given 10 {unit}M", **evidence) for at, unit in enumerate("μm", 1)]
    folder.ledger("a.ledger.jsonl", records, header(schema_version="0.5.0"))
    result = folder.lint("--select", "artifact-changed")
    assert (result["findings"], [one["records"] for one in result["not_checked"]]) == ([], [["R-0002"]])
