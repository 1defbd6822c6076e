"""Where a passage is marked, and what pointing at words gives."""

import random
import shutil
import struct
import zlib
from collections import Counter
from contextlib import closing
from itertools import groupby

import pytest

from benchmarks import marks_accuracy
from benchmarks.sources_accuracy import outcomes
from ledger_lint.errors import Refused
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.search.passages import SourceText
from ledger_lint.sources.view.pages import Spot, pages_in
from ledger_lint.sources.view.pointing import Pointer
from tests.backed_papers import FILLING
from tests.pdfs import column, document, line
from tests.support import corpus, need

HEAD = "Journal of Wet Meadows, volume twelve"
ACROSS = "Grazed plots flowered eleven days earlier than the fenced ones in every year of the trial."
DENIAL = "We did not find that voles were more common on the fenced plots."


@pytest.fixture
def reader():
    with closing(PdfReader()) as opened:
        yield opened


@pytest.fixture
def article(folder):
    """A sentence runs over the page break, past a footnote and a running head."""
    head, tail = ACROSS.split(" than ")
    first = column(f"{FILLING}{DENIAL} {FILLING}{head}") + line("1 A note on the fenced plots.", 72, 90, 7)
    pages = first, column(f"than {tail} {FILLING}"), column(FILLING * 2)
    return folder.write("a.pdf", document([line(HEAD, 72, 760, 8) + page for page in pages]))


def marked(pages, quote):
    by_page = groupby(dict.fromkeys(pages.spots(quote)), lambda spot: spot.page)
    return {page: " ".join(pages.words(page)[one.word].text.strip() for one in own) for page, own in by_page}


def pointer_for(pages):
    return Pointer(pages, SourceText(pages.file).parts)


@pytest.mark.slow
def test_marks_follow_a_sentence_to_the_next_page_and_skip_what_lies_between(article, reader):
    pages = pages_in(article, reader)
    assert marked(pages, ACROSS) == {0: ACROSS[:41], 1: ACROSS[42:]}
    assert marked(pages, "Grazed plots never flowered at all.") == marked(pages, "…") == {}


@pytest.mark.slow
def test_the_cited_page_decides_between_two_places(article, reader):
    pages = pages_in(article, reader)
    assert [pages.spots(FILLING[:65], pages.named(name))[0].page for name in ("3", None)] == [2, 0]


@pytest.mark.parametrize("page", range(4))
def test_a_box_holds_its_words_ink_on_a_turned_and_cropped_page(folder, reader, page):
    pieces = line("Marsh", 100, 600) + line("orchids", 131, 600)
    plain = folder.write("plain.pdf", document([pieces] * 4))
    pages = pages_in(marks_accuracy.turned_and_cropped(plain, folder.path / "turned.pdf"), reader)
    assert marked(pages, "Marsh orchids") == {0: "Marsh orchids"}
    assert [word.text for word in pages.words(page)] == ["Marsh", "orchids"]
    picture = pages.picture(page, 600)
    width, height = struct.unpack(">II", picture[16:24])
    rows, stride = zlib.decompress(picture[41:-16]), 3 * width + 1
    dark = [(x, y) for y in range(height) for x in range(width) if rows[y * stride + 1 + 3 * x] < 128]
    boxes = [word.box for word in pages.words(page)]
    assert len(dark) > 30 and all(max(box[2:]) < 8 for box in boxes)
    for x, y in ((100 * (x + 0.5) / width, 100 * (y + 0.5) / height) for x, y in dark):
        assert any(
            -0.2 < x - left < wide + 0.2 and -0.2 < y - top < high + 0.2 for left, top, wide, high in boxes
        )


@pytest.mark.slow
def test_a_click_takes_the_sentence_and_a_drag_its_words(article, reader):
    pages = pages_in(article, reader)
    pointer, spots = pointer_for(pages), list(dict.fromkeys(pages.spots(ACROSS)))
    assert pointer.choose(spots[-2], spots[-2]).passage[:2] == (ACROSS, "1")
    part = pointer.choose(spots[9], spots[2])
    assert (part.passage.text, part.cautions) == ("flowered eleven days earlier than the fenced ones", [])
    assert pointer.grown(spots[2:10], 1).passage.text == ACROSS.removeprefix("Grazed plots ")
    assert pointer.grown(spots, -1).passage.text == FILLING[:66] + ACROSS


@pytest.mark.slow
@pytest.mark.parametrize("words", [slice(5, None), slice(5, 7)], ids=["cut from its negation", "too short"])
def test_words_that_would_mislead_are_widened_to_their_sentence(article, reader, words):
    pages = pages_in(article, reader)
    spots = list(dict.fromkeys(pages.spots(DENIAL)))[words]
    chosen = pointer_for(pages).choose(spots[0], spots[-1])
    assert chosen.passage.text == DENIAL and "widened" in chosen.cautions[0]


@pytest.mark.slow
def test_too_much_is_refused_at_once(article, reader):
    with pytest.raises(Refused, match="up to 150 words"):
        pointer_for(pages_in(article, reader)).choose(Spot(0, 10), Spot(2, 40))


def test_a_web_page_is_marked_and_pointed_at_as_text(folder, reader):
    html = f"<h2>Results</h2><p>{FILLING}{ACROSS.replace('earlier', 'earlier<sup>12</sup>')} {DENIAL}</p>"
    pages = pages_in(folder.write("a.html", html), reader)
    assert marked(pages, ACROSS)[0].startswith("Grazed plots") and marked(pages, ACROSS)[0].endswith("trial.")
    spot = pages.spots(DENIAL)[20]
    passage = pointer_for(pages).choose(spot, spot).passage
    assert (passage.text, passage.page, passage.section) == (DENIAL, None, "Results")


@pytest.mark.slow
def test_true_sentences_of_published_articles_are_marked_right(tmp_path):
    need(shutil.which("pdftotext"), "pdftotext")
    tally = Counter()
    # The articles whose every sentence is known. The benchmark has nineteen more.
    for file, quotes in marks_accuracy.true_sentences(corpus()).items():
        if file.parent.name != "pdfs":
            continue
        for copy in (file, marks_accuracy.turned_and_cropped(file, tmp_path / file.name)):
            tally.update(marks_accuracy.outcomes(copy, quotes))
    assert tally.total() > 500 and tally["right"] >= 0.98 * tally.total(), tally


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bmc-lions.pdf", "plos-frog.pdf"])
def test_whatever_is_pointed_at_in_a_published_article_passes_the_lint(name, reader, tmp_path):
    pages, chance, cases = pages_in(corpus("pdfs") / name, reader), random.Random(1), []
    pointer = pointer_for(pages)
    for _ in range(60):
        count = len(pages.words(page := chance.randrange(len(pages.names))))
        first = chance.randrange(count)
        last = min(count - 1, first + chance.choice([0, 3, 12, 40]))
        try:
            passage = pointer.choose(Spot(page, first), Spot(page, last)).passage
        except Refused:
            continue
        cases.append({"pdf": name, "quote": passage.text, "printed_page": passage.page})
    found = Counter(outcomes(cases, corpus("pdfs"), tmp_path))
    assert found.keys() <= {"found", "not checked"} and found["found"] >= 50, found
