import pytest

from tests.pdfs import column, document, line
from tests.sources.support import ARTICLE, FILLER, RULES, framed, lint_quotes, reasons
from tests.support import header, record

UNCHECKED = "unchecked quote-not-found"
TRUE = {
    "hyphenated": "Grazing did not delay the flowering of the orchids.",
    "footnote mark left out": "of the orchids. The effect held",
    "footnote mark kept": "of the orchids.12 The effect held",
    "citation left out": "as others found in wetter years",
    "powers": "5 m² plots, with 10^7 seeds in each",
    "other spellings of signs": "short (< 200 bp) and recovery was 107.2% at −80 degrees in 61 500 tubes",
    "footnote and running head between": "The fences that the farmers had built were never moved during",
    "one word before the page break": "never moved during the study",
    "column break and ligature": "Cattle came to the fields in May",
    "caption and a page of table between": "Sheep were kept out all year.",
    "minus drawn by a 2": "The ditch lay at (−2.629, 118.993)",
    "mu drawn by an m": "and held 50 µl of water",
    "equals drawn by a 5": "of water for n = 30 frogs",
}
ABSENT = {
    "invented": "Orchids dislike the sound of tractors",
    "dropped not": "Grazing did delay the flowering of the orchids.",
    "dropped line": "The counts of the first season were the same as those of the second season.",
    "dropped last line of a page": "The fences that the farmers had built were moved during the study.",
    "dropped first word of a page": "Sheep were out all year.",
    "dropped paragraph": "as they went along. A third paragraph ends the article",
    "changed number": "Fragments were short (<300 bp)",
    "part of a word": "significant in number",
    "negating prefix cut off": "significant overall",
    "part of a number": "00 bp) and recovery",
    "dropped power": "with 10 seeds in each",
    "power cut off": "plots, with 10",
    "dropped power of a unit": "The effect held in 5 m plots",
    "changed number beside a bad glyph": "The ditch lay at (−2.629, 118.994)",
}
ALTERED = {
    "comparison turned": "Fragments were short (>200 bp)",
    "comparison dropped": "Fragments were short (200 bp)",
    "comparison cut off": "200 bp) and recovery",
    "point moved": "recovery was 10.72 %",
    "point dropped": "recovery was 1072 %",
    "decimals cut off": "and recovery was 107",
    "minus dropped": "107.2 % at 80 degrees",
    "minus cut off": "80 degrees in 61,500 tubes",
    "minus added": "recovery was -107.2 %",
    "thousands made decimals": "degrees in 61.500 tubes",
    "point moved beside a bad glyph": "The ditch lay at (−2.629, 11.8993) and",
}
UNSURE = {
    "the 2 that is stored for a minus": "The ditch lay at (22.629, 118.993)",
    "the m that is stored for a mu": "and held 50 ml of water",
    "parts out of order": "delay the flowering … Grazing did not",
    "a replaced word": "Grazing did not [hasten] the flowering",
    "no letters": "?!",
}


@pytest.fixture
def article(folder):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cases", "expected"),
    [(TRUE, "found"), (ABSENT, "quote-not-found"), (ALTERED, "quote-altered"), (UNSURE, UNCHECKED)],
)
def test_quotes_in_a_pdf(article, cases, expected):
    assert dict(zip(cases, lint_quotes(article, *cases.values()), strict=True)) == dict.fromkeys(
        cases, expected
    )


@pytest.mark.slow
def test_source_text_is_shown_only_on_request(article):
    quotes = [ABSENT["dropped not"], ALTERED["point moved"]]
    article.ledger("a.ledger.jsonl", [record(at, quote=quote) for at, quote in enumerate(quotes, 1)])
    plain, shown = article.run("-v").out, article.run("--show-quotes").out
    assert "The quote is not in orchids2020.pdf. The closest passage is on page 211." in plain
    assert "differs from the passage on page 211 of orchids2020.pdf in a decimal point" in plain
    assert not any(word in plain for word in ("“", "Grazing", "107"))
    assert "The source also has “not”" in shown
    assert "107.2" in shown


def test_every_numbering_that_the_pdf_shows_is_accepted(article):
    right = [212, "212", 8, 2, "pp. 211-12", "p. 212", "210–213"]
    pages = [*right, 213, 99, "front"]
    records = [{"quote": "Cattle came to the fields", "locator": {"page": page}} for page in pages]
    assert lint_quotes(article, *records) == ["found"] * len(right) + ["wrong-page"] * 2 + [
        "unchecked wrong-page"
    ]
    assert "Set `locator.page` to 212." in article.run().out


@pytest.mark.slow
def test_a_quote_across_pages_may_cite_either_end(article):
    records = [
        {"quote": "Sheep were kept out all year", "locator": {"page": page}} for page in (212, 214, 211)
    ]
    assert lint_quotes(article, *records) == ["found", "found", "wrong-page"]


def test_a_copy_without_page_numbers_cannot_judge_a_printed_page(folder):
    folder.write("sources/orchids2020.pdf", document([column(FILLER), column("Nothing else was seen.")]))
    records = [{"quote": "The meadows were mapped", "locator": {"page": page}} for page in (1, 2, 1385)]
    assert lint_quotes(folder, *records) == ["found", "wrong-page", "unchecked wrong-page"]


def test_front_matter_has_its_own_numbers(folder):
    texts = [f"This is part {name} of the book. {FILLER}" for name in "ABCDEF"]
    pages = [
        framed(number, column(text)) for number, text in zip(["vii", "viii", 1, 2, 3, 4], texts, strict=True)
    ]
    folder.write("sources/orchids2020.pdf", document(pages))
    cited = [("B", "viii"), ("D", 2), ("B", 77)]
    records = [{"quote": f"part {name} of the book", "locator": {"page": page}} for name, page in cited]
    assert lint_quotes(folder, *records) == ["found", "found", "wrong-page"]
    assert "is on page viii" in folder.run().out


@pytest.mark.slow
def test_prefix_and_suffix_must_agree(article):
    quote = {"quote": "moved during the study"}
    assert lint_quotes(
        article,
        {**quote, "quote_prefix": "rmers had built were never ", "quote_suffix": ". The meadows were map"},
        {**quote, "quote_prefix": "the farmers had built were"},
        {**quote, "quote_suffix": "of the bees"},
        {"quote": FILLER, "quote_prefix": "kept out all year.", "locator": {"page": 211}},
    ) == ["found", "wrong-page", "wrong-page", "wrong-page"]


@pytest.mark.slow
def test_line_numbers_and_columns_written_across_the_page(folder):
    words = FILLER.split()
    rows = [" ".join(words[at : at + 5]) for at in range(0, len(words), 5)]
    numbered = "".join(
        line(str(at + 1), 40, 700 - 24 * at) + line(row, 72, 700 - 24 * at) for at, row in enumerate(rows)
    )
    across = "".join(
        line(row[::-1], 72, 700 - 12 * at) + line(row, 320, 700 - 12 * at) for at, row in enumerate(rows)
    )
    for page in (numbered, across):
        folder.write("sources/orchids2020.pdf", document([page]))
        assert lint_quotes(folder, FILLER, " ".join(rows[:2] + rows[3:])) == ["found", "quote-not-found"]


def test_pieces_with_prose_between_neither_pass_nor_fail(folder):
    first = column(f"{FILLER} The herd was", width=45) + column(FILLER, 320, width=45)
    folder.write("sources/orchids2020.pdf", document([first, column(f"sold in the winter. {FILLER}")]))
    assert lint_quotes(folder, "The herd was sold in the winter.") == [UNCHECKED]
    assert "in pieces" in reasons(folder)


@pytest.mark.slow
def test_a_locator_export_is_confirmed_by_hash(article):
    from ledger_lint.ledger.hashes import quote_hash

    confirmed = "unchecked quote-altered"
    outcomes = lint_quotes(
        article,
        {"quote": TRUE["hyphenated"], "locator": {"page": 211}},
        {"quote": TRUE["hyphenated"], "quote_hash": quote_hash(TRUE["hyphenated"], "1")},
        {"quote": TRUE["footnote mark left out"], "locator": {"page": 211}},
        {"quote": TRUE["caption and a page of table between"], "locator": {"page": 212}},
        {"quote": TRUE["column break and ligature"], "locator": {"page": 214}},
        ABSENT["dropped not"],
        ABSENT["dropped last line of a page"],
        level="locator",
    )
    assert outcomes == [confirmed] * 4 + [f"wrong-page {confirmed}", UNCHECKED, UNCHECKED]
    assert "signs were not checked" in reasons(article)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shown", "rules"),
    [
        ("Grazing did … the orchids.", []),
        ("… not delay …", []),
        ("…", []),
        ("Mowing did … the orchids.", ["quote-altered"]),
        ("… did delay …", ["quote-altered"]),
        ("the orchids. … Grazing did", ["quote-altered"]),
    ],
)
def test_the_visible_words_of_a_masked_quote_must_be_in_the_hashed_passage(article, shown, rules):
    masked = {**record(quote=TRUE["hyphenated"], locator={"page": 211}), "quote": shown}
    article.ledger("a.ledger.jsonl", [masked], header(level="masked", max_words=6))
    assert article.rules("--select", ",".join(RULES)) == rules
    assert "flowering" not in article.run().out


def test_the_closest_passage_in_a_text_file_has_a_line(folder):
    folder.write("sources/orchids2020.txt", f"{FILLER}\r\n\r\nThe orchids flowered 11 days earlier.\r\n")
    folder.ledger("a.ledger.jsonl", [record(quote="orchids flowered 12 days earlier")])
    assert "The closest passage is on line 3." in folder.run().out


def test_withdrawn_records_are_left_alone(article):
    assert lint_quotes(article, {"quote": ABSENT["invented"], "withdrawn": "Invented."}) == ["found"]
    assert "quotes" not in article.lint()["summary"]


@pytest.mark.slow
def test_the_cells_of_a_table_cannot_be_spliced(folder):
    rows = [("Grazed", 11, 3), ("Mown", 12, 4), ("Burnt", 13, 5), ("Flooded", 14, 6), ("Fenced", 15, 7)]
    cells = [
        line(str(cell), 72 + 150 * x, 690 - 12 * y)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
    folder.write("sources/orchids2020.pdf", document([column("Table 1. Counts") + "".join(cells)]))
    outcomes = lint_quotes(folder, "Fenced 15 7", "Fenced 3", "Fenced 11")
    assert outcomes == ["found", "quote-not-found", "quote-not-found"]
