"""What may stand between the halves of a sentence that crosses pages."""

import pytest

from tests.pdfs import column, document, line, sideways
from tests.sources.support import FILLER, lint_quotes

FIRST = column(f"{FILLER}\nThe fences that the farmers had built were\nnever", y=140)
SECOND = column(f"once\nmoved during the long years of the study. {FILLER}")
TRUE = "The fences that the farmers had built were never once moved during the long years of the study."
HEAD = "Annals of Meadow Ecology and the Management of Grassland"


def assert_followed(folder, pages):
    folder.write("sources/orchids2020.pdf", document(pages))
    outcomes = lint_quotes(folder, TRUE, TRUE.replace("never ", ""), TRUE.replace("once ", ""))
    assert outcomes == ["found", "quote-not-found", "quote-not-found"]


def table(caption):
    cells = (line(f"plot {x}.{y}", 40 * x, 400 - 22 * y, 8) for y in range(16) for x in range(12))
    return line(caption, 0, 420, 8) + "".join(cells)


@pytest.mark.slow
@pytest.mark.parametrize("count", [3, 7])
@pytest.mark.parametrize("is_sideways", [False, True])
def test_pages_of_tables(folder, count, is_sideways):
    tables = [table("Table 1 (continued)" if at else "Table 1 Counts by plot") for at in range(count)]
    placed = [sideways(one, 500, 100) if is_sideways else f"q 1 0 0 1 60 200 cm {one} Q" for one in tables]
    assert_followed(folder, [FIRST, *placed, SECOND])


def test_a_page_of_prose_is_no_table(folder):
    folder.write("sources/orchids2020.pdf", document([FIRST, *[column(FILLER.lower(), y=500)] * 6, SECOND]))
    assert lint_quotes(folder, TRUE) == ["unchecked quote-not-found"]


@pytest.mark.parametrize("number_first", [False, True])
@pytest.mark.parametrize("y", [44, 380])
def test_a_sideways_running_head_beside_the_page_number(folder, number_first, y):
    def framed(number, body):
        parts = [sideways(line(HEAD, 0, 0), 580, y + 8), line(str(number), 570, y)]
        return body + "".join(reversed(parts) if number_first else parts)

    assert_followed(folder, [framed(211, FIRST), framed(212, SECOND)])


@pytest.mark.slow
@pytest.mark.parametrize(
    "dots",
    [
        line("." * 150, 72, 732) + line("." * 150, 72, 80),
        line(". " * 75, 72, 732) + line(". " * 75, 72, 52),
        "".join(line(".", 60, 740 - 6 * at) for at in range(110)),
        sideways(line(". " * 120, 0, 0), 60, 60),
    ],
    ids=["rows", "spaced", "column", "sideways"],
)
def test_rows_of_dots(folder, dots):
    heads = [line("212 Okafor and Lind", 72, 744), line("Grazing and marsh orchids 213", 72, 744)]
    feet = [line("212", 300, 40), line("213", 300, 40)]
    assert_followed(folder, [heads[0] + dots + FIRST + feet[0], heads[1] + dots + SECOND + feet[1]])


def test_a_caption_that_is_stored_after_the_text_below_it(folder):
    caption = column(f"The plots as they look from the road. {FILLER}", y=400)
    assert_followed(folder, [FIRST + caption, SECOND])
