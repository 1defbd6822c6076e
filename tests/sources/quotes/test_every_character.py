"""Every character of a quote counts, unless honest copies are known to differ in it."""

import random
import sys
from unicodedata import category, normalize

import pytest

from ledger_lint.sources.quotes.examine import examine
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Question
from tests.pdfs import column, document, line
from tests.sources.support import FILLER, lint_quotes, reasons

ALTERED, UNSURE = "quote-altered", "unchecked quote-not-found"


def sentence(words):
    return f"We noted {words} for each plot in that year."


def in_text(folder, source, *quotes):
    folder.write("sources/orchids2020.txt", f"{FILLER} {source} {FILLER}")
    return lint_quotes(folder, *quotes)


def in_pdf(folder, page, *quotes):
    folder.write("sources/orchids2020.pdf", page if isinstance(page, bytes) else document([column(page)]))
    return lint_quotes(folder, *quotes)


@pytest.mark.parametrize(
    ("printed", "quoted", "outcome"),
    [
        ("x ∈ A", "x ∉ A", ALTERED),
        ("A ∩ B", "A ∪ B", ALTERED),
        ("a → b", "a ← b", ALTERED),
        ("€5", "$5", ALTERED),
        ("$5 and $7", "5 and 7", ALTERED),
        ("√2", "2", ALTERED),
        ("p", "¬p", ALTERED),
        ("x − y", "x y", ALTERED),
        ("f′ and g", "f and g", ALTERED),
        ("5′ of it", "5″ of it", ALTERED),
        ("C# code", "C code", ALTERED),
        ("mg/kg", "mg kg", ALTERED),
        ("(a + b)c", "a + bc", ALTERED),
        ("(0, 1]", "[0, 1]", ALTERED),
        ("2*3", "2 3", ALTERED),
        ("5 mM", "5 mm", ALTERED),
        ("20 mW", "20 MW", ALTERED),
        ("5 Mg", "5 mg", ALTERED),
        ("a rise Δ", "a rise δ", ALTERED),
        ("much CO", "much Co", ALTERED),
        ("काम", "कम", ALTERED),
        ("ไม่ดี", "ไม้ดี", ALTERED),
        ("10⁵", "105", UNSURE),
        ("105", "10^5", UNSURE),
        ("2⁻³", "2-3", UNSURE),
        ("x₂", "x²", UNSURE),
        ("x_i", "x^i", UNSURE),
        ("1, 5 and 7", "15 and 7", UNSURE),
        ("1½ days", "11/2 days", UNSURE),
        ("not able", "notable", UNSURE),
        ("atypical growth", "a typical growth", UNSURE),
    ],
)
def test_a_changed_character_is_never_found(folder, printed, quoted, outcome):
    assert in_text(folder, sentence(printed), sentence(printed), sentence(quoted)) == ["found", outcome]


@pytest.mark.parametrize(
    ("printed", "quoted"),
    [
        ("a → b", "a -> b"),
        ("x ≠ y", "x != y"),
        ("25 ℃", "25°C"),
        ("25 ºC", "25 °C"),
        ("the 5′ end", "the 5' end"),
        ("10⁵", "10^5"),
        ("2⁻³ and 10⁻⁵", "2^-3 and 10-5"),
        ("10⁵", "$10^{5}$"),
        ("5 m²", "5 m2"),
        ("CO₂", "CO2"),
        ("CO₂ and x²", "CO_2 and x^2"),
        ("voles (12 of them) and moles [3] (5 more)", "voles, 12 of them, and moles (5 more)"),
        ("1½ days", "1 1/2 days"),
        ("61 500", "61500"),
        ("5 mg", "5mg"),
        ("5 mL", "5 ml"),
        ("5 µM", "5 μM"),
        ("Tween® 20", "Tween 20"),
        ("a co-operative", "a cooperative"),
        ("a rise†, “so-called”", "a rise *so called*"),
        ("＄５（ｘ）", "$5 (x)"),
        ("3 Of Them", "3 of them"),
        ("D-glucose", "d-glucose"),
        ("these:\n● voles\n● moles", "these: voles moles"),
        ("花期 提前", "花期提前"),
    ],
)
def test_what_differs_between_honest_copies_is_found(folder, printed, quoted):
    assert in_text(folder, sentence(printed), sentence(quoted)) == ["found"]


def test_a_quote_may_be_all_of_one_case_but_its_units_stay(folder):
    source = "In 3 of the X plots we gave 5 mM."
    quotes = ["in 3 of the x plots", "IN 3 OF THE X PLOTS", source.lower()]
    assert in_text(folder, source, *quotes) == ["found", "found", ALTERED]


def test_a_symbol_or_a_vowel_sign_at_either_end_belongs_to_its_word(folder):
    source = "So ¬p holds for slopes of 25° and more. Did x=y hold there? यहाँ पानी की कमी है।"
    cut = ["p holds for slopes", "holds for slopes of 25", "यहाँ पानी की कम"]
    fair = ["¬p holds for slopes of 25°", "y hold there", "Did x", "यहाँ पानी की कमी"]
    assert in_text(folder, source, *cut, *fair) == [ALTERED] * 3 + ["found"] * 4


def test_an_exponent_in_a_pdf(folder):
    quotes = ["We sowed 10⁵ seeds", "We sowed 105 seeds", "5 seeds in 105 plots", "seeds in 10⁵ plots"]
    outcomes = ["found", UNSURE, "quote-not-found", UNSURE]
    assert in_pdf(folder, f"{FILLER} We sowed 10^5| seeds in 105 plots.", *quotes) == outcomes


def test_a_raised_letter_after_a_symbol_is_no_note(folder):
    page = f"<p>{FILLER} It holds in R<sup>d</sup> for all plots<sup>d</sup> with 3.4<sup>a</sup> seeds.</p>"
    folder.write("sources/orchids2020.html", page)
    quotes = ["It holds in R for all plots", "It holds in R^d for all plots with 3.4 seeds"]
    assert lint_quotes(folder, *quotes) == ["quote-not-found", "found"]


def test_a_point_that_is_drawn_but_not_stored_accuses_nobody(folder):
    quotes = ["It was clear at P < 0.05 in all.", "It was clear at P > 0.05 in all."]
    assert in_pdf(folder, f"{FILLER} It was clear at P < 0 05 in all.", *quotes) == [UNSURE, ALTERED]


def test_a_subscript_under_a_superscript_may_come_in_either_order(folder):
    page = f"{FILLER}\nIt grows as V^2|f at first, and as Wk^3| later."
    quotes = [
        "It grows as Vf² at first",
        "and as W³k later",
        "It grows as Vf³ at first",
        "It grows as V²f at",
    ]
    assert in_pdf(folder, page, *quotes) == [UNSURE, UNSURE, "quote-not-found", "found"]


def test_a_number_in_round_brackets_that_is_left_out_accuses_nobody(folder):
    page = f"{FILLER} Some call it grazing (8) or stocking (9, 10) in the north (twice)."
    quotes = ["Some call it grazing or stocking in the north", "Some call it grazing (7) or stocking"]
    assert in_pdf(folder, page, *quotes) == [UNSURE, "quote-not-found"]
    assert "may or may not be a citation" in reasons(folder)


def test_text_outside_the_crop_box_confirms_nothing(folder):
    shown, cropped = "Grazed plots held few orchids.", "A draft said that grazing doubled them."
    page = document([column(f"{FILLER} {shown}") + line(cropped, 72, 100)])
    box = b"/MediaBox[0 0 612 792]"
    assert in_pdf(folder, page.replace(box, box + b"/CropBox[0 400 612 792]"), shown, cropped) == [
        "found",
        UNSURE,
    ]
    assert "outside the part of a page that is shown" in reasons(folder)


_KNOWN_TO_DIFFER = "^`´ʼʹ˚ºˆˇ−∗⋆☆★™®©✉∙⋅\u034f\u1fef\u1ffd"
"""Accents that stand for apostrophes, marks of notes, trade marks, and what is invisible."""


def meaningful_characters():
    by_kind = {}
    for character in map(chr, range(sys.maxunicode + 1)):
        is_selector = (
            "\ufe00" <= character <= "\ufe0f" or character > "\U000e0000" or "\u180b" <= character <= "\u180f"
        )
        if category(character)[0] in "LMNS" and not (is_selector or character in f"{_KNOWN_TO_DIFFER}\ufffd"):
            by_kind.setdefault(category(character), []).append(character)
    return list(by_kind.values())


def result_of(source, quote):
    return next(examine(Source([source], is_paged=False), [Question(quote, None, None)])).result


@pytest.mark.slow
def test_no_change_of_one_meaningful_character_is_found():
    """Each general category is as likely as any other, so that ideographs do not crowd out the rest."""
    chance, kinds, passed = random.Random(30), meaningful_characters(), []
    for _ in range(2000):
        old, new = (chance.choice(chance.choice(kinds)) for _ in range(2))
        new = chance.choice([new, new, "", chr(ord(old) + 1)])
        around = chance.choice(["the {} of", "the x{}y of", "in 1{}2 of", "the plots{} of", "the {}plots of"])
        true, false = sentence(around.format(old)), sentence(around.format(new))
        is_a_mark_left_out = not new and around == "the plots{} of" and category(old)[0] == "N"
        if is_a_mark_left_out or looks_alike(true, false) or category(new or "a")[0] not in "LMNS":
            continue
        assert result_of(f"{FILLER} {true}", true) == "found", ascii(true)
        if result_of(f"{FILLER} {true}", false) == "found":
            passed.append(ascii((true, false)))
    assert passed == []


def looks_alike(one, other):
    return normalize("NFKC", one).casefold() == normalize("NFKC", other).casefold()
