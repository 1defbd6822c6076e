"""Quotes with an ellipsis or with words in square brackets."""

import pytest

from tests.pdfs import column, document
from tests.sources.support import ARTICLE, FILLER, framed, lint_quotes
from tests.support import record

LEDGER = "a.ledger.jsonl"
RULES = "quote-not-found,quote-altered,quote-unconfirmed,quote-clipped,quote-too-short,wrong-page"
SHEEP = "Grazing by sheep and cattle brought the flowering forward by 11 days."
NOT = "Grazing in the fens did not bring the flowering forward."
THEN = "Grazing began in March. It brought the flowering forward."


def found(folder, source, quote, **changes):
    folder.write("sources/orchids2020.txt", f"The sward was short. {source} Voles were rare in that year.\n")
    folder.ledger(LEDGER, [record(quote=quote, locator={"section": "Results"}, **changes)])
    return [f"{one['severity']} {one['rule']}" for one in folder.lint("--select", RULES)["findings"]]


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        *(
            (SHEEP, f"Grazing {dots} brought the flowering forward by 11 days.")
            for dots in ("…", "...", ". . .", "[…]", "[...]", "(...)")
        ),
        (SHEEP, "Grazing...brought the flowering forward"),
        (SHEEP, "… brought the flowering forward by 11 days …"),
        (SHEEP, "Grazing by … cattle brought the flowering forward … 11 days."),
        (SHEEP, "[G]razing … brought the flowering forward"),
        (SHEEP, "Grazing by sheep [Ovis aries] and cattle brought the flowering forward"),
        (SHEEP, "Grazing by sheep and cattle brought the flowering [sic] forward"),
        (SHEEP, "[Grazing] brought the flowering forward by 11 days."),
        (SHEEP, "brought the flowering forward by 11 days [emphasis added]"),
        (THEN, "[Grazing] brought the flowering forward."),
        ("We saw that they flowered early on the plots.", "We saw that [the orchids] flowered early"),
        ("We saw that WG brought the flowering forward.", "that [winter grazing] brought the flowering"),
        ("It spread quickly among the voles.", "[COVID-19] spread quickly among the voles."),
        ("Marsh orchids flowered early on the plots.", "Marsh orchids flower[s] early on the plots."),
        (NOT, "Grazing … did not bring the flowering forward."),
        (NOT, "Grazing in the fens [did not] bring the flowering forward."),
        ("It did not bring the flowering forward.", "[Grazing did not] bring the flowering forward."),
        ("Orchids (data not shown) flowered early on all plots.", "Orchids … flowered early on all plots."),
        ("Orchids not only flowered but also set seed on all plots.", "Orchids … set seed on all plots."),
        (
            "Orchids flowered early. Sheep did not matter. Seed set rose by half.",
            "Orchids flowered early. … Seed set rose by half.",
        ),
        (
            "Orchids flowered early. We also found that seed set rose by half.",
            "Orchids flowered early. . . . seed set rose by half.",
        ),
        ("Interleukin [IL] levels in the voles rose by half.", "Interleukin [IL] levels … rose by half."),
        (
            f"{NOT} Grazing in the fens did later bring the flowering forward.",
            "the fens did … bring the flowering",
        ),
    ],
)
def test_a_fair_omission_is_found(folder, source, quote):
    assert found(folder, source, quote) == []


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        (NOT, "Grazing in the fens did … bring the flowering forward."),
        (NOT, "Grazing … bring the flowering forward."),
        (NOT, "Grazing in the fens [did] bring the flowering forward."),
        (NOT, "Grazing in the fens [brought] the flowering forward."),
        (NOT, "[Grazing did] bring the flowering forward."),
        (NOT, "… bring the flowering forward."),
        (NOT.replace("did not", "didn’t"), "Grazing in the fens did … bring the flowering forward."),
        (NOT.replace("did not", "cannot"), "Grazing in the fens can … bring the flowering forward."),
        (NOT.replace("not", "not, in any year,"), "Grazing in the fens did … bring the flowering forward."),
        (NOT.replace("did not", "failed to"), "Grazing in the fens … bring the flowering forward."),
        ("We found no evidence that sheep harm the orchids.", "We found … that sheep harm the orchids."),
        ("We found no evidence that sheep in May harm the orchids.", "sheep … harm the orchids."),
        ("There was no significant change in height.", "There was [a] significant change in height."),
    ],
)
def test_a_hidden_negation_is_an_error(folder, source, quote):
    assert found(folder, source, quote) == ["error quote-clipped"]


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("Grazing may bring the flowering forward.", "Grazing … bring the flowering forward."),
        ("Grazing, if it is light, brings the flowering forward.", "Grazing … brings the flowering forward."),
        ("Orchids, which were not watered, flowered early there.", "Orchids … flowered early there."),
        ("Seed set fell by less than 5% on the plots.", "Seed set fell by … 5% on the plots."),
    ],
)
def test_a_hidden_condition_is_a_warning(folder, source, quote):
    assert found(folder, source, quote) == ["warning quote-clipped"]


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("Plots that were not grazed flowered late in May.", "Plots … flowered late in May."),
        (NOT.replace("not", "not, we now think,"), "Grazing in the fens did … bring the flowering forward."),
        ("Grazing cut seed set, whereas mowing raised the height.", "Grazing … raised the height."),
        ("Grazing cut seed set. Mowing raised the height of the sward.", "Grazing … raised the height"),
        ("Sheep did not matter, and cattle did harm the orchids.", "Sheep did not … harm the orchids."),
        (f"Orchids flowered early. {FILLER * 5} Seed set rose.", "Orchids flowered early. … Seed set rose."),
        (SHEEP, "brought the flowering forward … Grazing by sheep"),
        ("The change in height was insignificant in May.", "The change in height was … significant in May."),
        (
            "The change in height was non-significant in May.",
            "The change in height was … significant in May.",
        ),
        ("The change in height was significant in May.", "The change in height was [in]significant in May."),
        (
            "The change in height was significant in May.",
            "The change in height was [not] significant in May.",
        ),
        ("Grazing increased the seed set of orchids.", "Grazing [reduced] the seed set of orchids."),
        ("Grazing increased the seed set of orchids.", "[Mowing] increased the seed set of orchids."),
        ("Grazing increased the seed set of orchids.", "Grazing increased [by 50%] the seed set of orchids."),
        ("Sheep were harmless to the orchids there.", "Sheep were [harmful] to the orchids there."),
        ("Grazing increased its seed set in all years.", "Grazing [reduced] seed set in all years."),
        ("Sheep were harmless to the orchids there.", "Sheep were harm[ful] to the orchids there."),
    ],
)
def test_what_may_matter_is_left_to_a_person(folder, source, quote):
    assert found(folder, source, quote) == ["error quote-unconfirmed"]


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        (SHEEP, "Grazing … brought the flowering forward by 12 days."),
        (SHEEP, "Mowing … brought the flowering forward"),
        ("Height in May rose by 3 cm [95% CI 1-5] there.", "Height … rose by 3 cm [95% CI 2-5] there."),
    ],
)
def test_the_parts_must_be_exact(folder, source, quote):
    assert found(folder, source, quote) == ["error quote-not-found"]


def test_scraps_identify_nothing(folder):
    assert found(folder, SHEEP, "Grazing … days.") == ["warning quote-too-short"]


@pytest.mark.slow
def test_the_page_and_the_words_around_it_are_checked(folder):
    quote = "by sheep … brought the flowering forward"
    assert found(folder, SHEEP, quote, quote_prefix="Grazing", quote_suffix="by 11 days") == []
    assert found(folder, SHEEP, quote, quote_prefix="Mowing") == ["warning wrong-page"]
    (folder.path / "sources" / "orchids2020.txt").unlink()
    folder.write("sources/orchids2020.pdf", ARTICLE)
    cited = [{"quote": "Seedlings were … in number", "locator": {"page": page}} for page in (211, 212)]
    assert lint_quotes(folder, *cited) == ["found", "wrong-page"]


def test_an_ellipsis_may_span_a_page_break(folder):
    pages = [
        f"{FILLER} Orchids flowered early on all plots.",
        f"Sheep were rare. Seed set rose by half. {FILLER}",
    ]
    folder.write(
        "sources/orchids2020.pdf", document([framed(at, column(one)) for at, one in enumerate(pages, 1)])
    )
    assert lint_quotes(folder, "Orchids flowered early on all plots. … Seed set rose by half.") == ["found"]
