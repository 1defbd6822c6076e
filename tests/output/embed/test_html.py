import re

import pytest

from tests.output.embed.papers import anchored, embedded

_OURS = re.compile(r'</?mark[^>]*>|<sup class="el-ref.*?</sup>|<style>\n\.el-good.*</script>\s*', re.DOTALL)


def copy_of(folder, page, *anchors):
    folder.ledger("a.jsonl", anchored(*anchors))
    return embedded(folder, "html", page, "--level", "masked").read_text("utf-8-sig")


def marks(copy):
    return re.findall(r"<mark class=\"el-claim[^>]*>(.*?)</mark>", copy, re.DOTALL)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>So wet <em>years</em> &amp; dry.</p>", ["wet ", "years", " &amp; dry"]),
        ("<P>wet years<BR>& dry<P>More", ["wet years", "& dry"]),
        (
            '<p>wet years <span class="citation" data-cites="a">Ito 1</span> &#38; dry</p>',
            ["wet years ", "Ito 1", " &#38; dry"],
        ),
        ('<script>"wet years & dry"</script><svg><text>wet years &amp; dry</text></svg>', []),
        ('<!-- wet years & dry --><img alt="wet years & dry"><math><mi>wet years &amp; dry</mi></math>', []),
        ("<nav>wet years & dry </nav><h2>Wet years & dry</h2>", ["Wet years & dry"]),
    ],
)
def test_visible_words_are_marked_and_the_rest_stays_as_written(folder, body, expected):
    page = f"<html><body><h1>Title</h1>{body}</body></html>"
    copy = copy_of(folder, page, "wet years & dry")
    assert marks(copy) == expected
    assert not expected or _OURS.sub("", copy) == page


def test_the_evidences_link_follows_an_enclosing_link_and_a_key_leads_to_its_reference(folder):
    page = '<p><a href="x.html">In wet years it rose</a>.</p><div id="ref-orchids2020">Okafor</div>'
    copy = copy_of(folder, page, "wet years")
    assert '</mark> it rose</a><sup class="el-ref' in copy
    assert 'href="#ref-orchids2020"' in copy


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_is_read_however_it_was_saved(folder, encoding):
    declared = '<meta charset="windows-1252">' if encoding == "cp1252" else ""
    page = f"{declared}<p>Die Größe\r\nwächst.</p>".encode(encoding)
    assert marks(copy_of(folder, page, "Größe wächst")) == ["Größe\nwächst"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rest",
    ["<a " * 100_000, "<b>" * 20_000 + "</i>" * 20_000, "<math>x</math>" * 5000],
    ids=["open", "stray", "math"],
)
def test_what_is_repeated_is_not_read_over_and_over(folder, rest):
    assert marks(copy_of(folder, f"<p>In wet years it rose.</p>{rest}", "wet years")) == ["wet years"]
