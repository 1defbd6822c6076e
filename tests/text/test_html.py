"""The one HTML parser, and the readers that walk it."""

import time
import tracemalloc

import pytest
from hypothesis import given

from ledger_lint.ai_evidence.selectors import page_of
from ledger_lint.output.embed.html_text import PageText
from ledger_lint.output.web_page import WebPage
from ledger_lint.sources.model import plain
from ledger_lint.sources.text.markup import Markup
from ledger_lint.text.html.elements import Sight
from ledger_lint.text.html.parser import tokens
from tests.fuzzing import bounded, chances, mutant
from tests.manuscript.support import read

PAGE = """<!DOCTYPE html><style>.tip { display: none }</style><script>if (a<b) x("<p>")</script>
<h1>Or<wbr>chids</h1><p hidden>Unseen<p title="a > b">Sheep gra<bdo>zed</bdo> <del>480</del><ins>408</ins>
plots<span class="tip">Berg 2019</span> &amp; 1 < 2<br>fens<!-- <p>A remark --><template>Later</template>
<ul><li>One<li style="display:none">Two<li>Three</ul><table><tr><td>a<td>b</table>
<details><summary>More</summary><ruby>蘭<rt>らん</ruby></details><noscript>Turn it on</noscript>caf&eacute;"""


def test_every_reader_gives_the_same_words(folder):
    texts = {
        "source": plain(Markup(PAGE).text()),
        "manuscript": read(folder, "a.html", PAGE).prose,
        "embed": PageText(WebPage(PAGE.encode(), "a.html")).printed.text,
        "AI Evidence": page_of(PAGE, Sight.FOLDED).text,
    }
    words = "Orchids Sheep grazed 408 plots & 1 < 2 fens One Three a b More 蘭 café"
    assert {name: " ".join(text.split()) for name, text in texts.items()} == dict.fromkeys(texts, words)


def sight_of_x(page):
    return next(one.element.sight for one in tokens(page) if one.kind == "text" and one.text == "x")


def styled(rules, attributes='class="a"'):
    return f"<p><span {attributes}>x</span></p><style>{rules}</style>"


SIGHTS = {
    Sight.SEEN: [
        "<p hidden>a<p>x",
        "<p hidden><b>a<div>x",
        "<ul><li hidden><p>a<li>x",
        "<table><tr hidden><td>a<tr><td>x",
        "<dl><dt hidden>a<dd>x",
        "<img hidden>x",
        "<span hidden/>x",
        "<ruby>a<rp>(<rt>b<rb>x",
        "<details open>x",
        "<TEI><p><s>x</s></p></TEI>",
        "<sec><title>x</title></sec>",
        '<p data-hidden="1" title="hidden" aria-hidden="false">x',
        '<p class="overflow-hidden hidden-print not-sr-only">x',
        '<p class="hidden md:block">x',
        '<p style="opacity:0.9; font-size:0.8em; margin-left:-1000px; backface-visibility:hidden">x',
        styled("@media print { .b { color: red } .a { display: none } }"),
        styled(".a::after, .a:before, .ab, .a b, p:not(.b, .a, .c) { display: none }"),
        styled("/* .a { display: none } */"),
        styled(".a { display: none }", 'class="a" style="display: inline"'),
        '<style media="print">.a { display: none }</style><p class="a">x',
        '<!-- <style>.a { display: none }</style> --><p class="a">x',
    ],
    Sight.LIKELY: ['<p aria-hidden="true">x', "<button>x", styled(".b .a { display: none }")],
    Sight.FOLDED: [
        "<details><summary>a</summary><p>x",
        '<p hidden="until-found">x',
        '<div role="tabpanel" hidden>x',
        '<button aria-controls="a b">More</button><div id="b" style="display:none">x',
        '<a href="#n">1</a><p id="n" class="hidden">x',
        '<span role="tooltip">x',
        '<span class="tooltip-text">x',
        "<div popover>x",
        styled("p .a { visibility: hidden } p:hover .a { visibility: visible }"),
        styled(".a { display: none } .on { display: block }", 'class="a on"'),
    ],
    Sight.HIDDEN: [
        "<P HIDDEN>x",
        "<div hidden><div>a</div><details open>x",
        "<ul><li hidden><ul><li>a<li>x",
        "<p hidden><fn><p>x",
        '<p style="color: red; DISPLAY : none !important">x',
        '<p style="visibility:hidden">x',
        '<p style="font-size:0">x',
        '<p style="position:absolute;left:-9999px">x',
        '<p class="a u-visually-hidden">x',
        '<p class="screen-reader-text">x',
        '<i class="material-icons" aria-hidden="true">x',
        "<del>x",
        "<s>x",
        "<noscript>x",
        styled('@charset "utf-8"; .b, span.a { clip: rect(1px, 1px, 1px, 1px) }'),
        styled("@media print { .b { color: red } } #a { display: none }", 'id="a"'),
        styled(".a { display: block }", 'class="a" style="display: none"'),
    ],
    Sight.NEVER: ["<iframe>x", "<template><p>x", "<svg><g><title>x", "<m:math><m:annotation>x"],
}


@pytest.mark.parametrize(("page", "sight"), [(page, sight) for sight in SIGHTS for page in SIGHTS[sight]])
def test_how_far_text_is_from_the_reader(page, sight):
    assert sight_of_x(page) is sight


def test_elements_know_their_offsets():
    page = '<p id=a ID="b">1 <b>2<p>3</P >'
    elements = WebPage(page.encode(), "a.html").elements
    assert [page[one.start : one.end] for one in elements] == ['<p id=a ID="b">1 <b>2', "<b>2", "<p>3</P >"]
    assert [page[one.content_start : one.content_end] for one in elements] == ["1 <b>2", "2", "3"]
    assert elements[0].attributes == {"id": "a"}


HOSTILE = [
    *("<", "<a ", '<a ="<a " ', "<a ='", "</", "<!", "<!--", "<![CDATA[", "&", "&#", "<b>", "<div>", "</p>"),
    *("<b><p></i>", "<script>", "<style>", "<style ", "aria-controls=", "=#", '<p style="display ">'),
]
HOSTILE_STYLES = ["{", "}", "a", "/*", "(", "[", ".a,", ".a{display:none}", "display", " ", ":"]


@pytest.mark.parametrize(
    ("opening", "unit"),
    [("", unit) for unit in HOSTILE]
    + [("<style>", unit) for unit in HOSTILE_STYLES]
    + [('<p style="clip:rect(0', " "), ('<p class="', "material-icons-"), ("<p ", "a "), ("<p a", " ")],
)
def test_a_hostile_page_is_read_in_one_pass(opening, unit):
    page = opening + unit * (200_000 // len(unit)) + ('">' if opening.startswith("<p") else "{display:none}")
    started = time.process_time()
    Markup(page).text()
    assert time.process_time() - started < 3


@pytest.mark.slow
def test_endless_nesting_takes_little_memory():
    page = "<b>" * 50_000
    tracemalloc.start()
    Markup(page).text()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000


@pytest.mark.fuzz
@bounded
@given(chances)
def test_any_page_gives_nested_tokens_in_order(chance):
    page, open, done = mutant(chance, [PAGE, *SIGHTS[Sight.SEEN], *HOSTILE]), [], 0
    for kind, element, start, end, text in tokens(page):
        assert done <= start <= end <= len(page)
        done = end
        if kind == "start":
            open.append(element)
        elif kind == "end":
            assert open.pop() is element
        else:
            assert text == page[start:end] or page[start] == "&"
    assert not open
