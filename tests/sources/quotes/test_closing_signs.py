"""Signs that belong to the word before them, and signs at either end of a quote."""

import pytest

from tests.pdfs import column, document
from tests.sources.support import lint_quotes

TEXT = (
    "All the cells were CD4+. None of the others was CD8–. The mice stayed HIV (+). Yields rose by 50%. "
    "Both pre- and post-tests were run - twice. We gave (+)-catechin to CD25– cells and B+ cells "
    "of 5±2 mice. The rest—all of it—was lost. Staining was graded ++. Then 2-, 3- and 4-fold doses followed."
)
ALTERED = [
    "the cells were CD4−.",
    "the cells were CD4-.",
    "the cells were CD4–",
    "the cells were CD4.",
    "the cells were CD4",
    "the others was CD8+.",
    "the others was CD8.",
    "The mice stayed HIV (−).",
    "The mice stayed HIV (-)",
    "Yields rose by 50.",
    "Staining was graded ++−.",
    "Staining was graded +.",
    "(−)-catechin to CD25",
    "We gave− (+)-catechin",
    "of 5±2 mice−.",
    "cells and B",
]
FOUND = [
    "the cells were CD4+.",
    "the cells were CD4⁺",
    "the others was CD8−.",
    "the others was CD8-",
    "The mice stayed HIV (+).",
    "The mice stayed HIV",
    "Yields rose by 50 %",
    "Both pre",
    "Both pre-",
    "post-tests were run",
    "post-tests were run –",
    "(+)-catechin to CD25− cells",
    "B+ cells of 5",
    "The rest—",
    "The rest-",
    "The rest",
    "Then 2, 3 and 4-fold doses",
]


@pytest.mark.parametrize("suffix", ["txt", "html", "pdf"])
def test_signs_at_the_ends_of_words_and_quotes(folder, suffix):
    folder.write(f"sources/orchids2020.{suffix}", document([column(TEXT)]) if suffix == "pdf" else TEXT)
    expected = dict.fromkeys(ALTERED, "quote-altered") | dict.fromkeys(FOUND, "found")
    assert dict(zip(expected, lint_quotes(folder, *expected), strict=True)) == expected


def test_a_minus_after_a_word_may_not_be_dropped(folder):
    folder.write("sources/orchids2020.txt", "We sorted CD25− cells from Apoe−/− mice that were Rh−.")
    false = ["sorted CD25 cells from", "We sorted CD25", "from Apoe mice that", "from Apoe−", "that were Rh"]
    assert lint_quotes(folder, *false) == ["quote-altered"] * len(false)
    assert lint_quotes(folder, "CD25- cells from Apoe-/- mice that were Rh-") == ["found"]


def test_a_raised_sign_ends_a_quote(folder):
    folder.write("sources/orchids2020.pdf", document([column("All the cells were CD4^+|. Some were not.")]))
    quotes = [f"the cells were CD4{sign}." for sign in ("+", "−", "")]
    assert lint_quotes(folder, *quotes) == ["found", "quote-altered", "quote-altered"]
