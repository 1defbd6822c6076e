"""A quote is held against what a reader of the page sees."""

import pytest

from tests.sources.support import FILLER, FINDING, lint_quotes

ABSENT, UNCHECKED = "quote-not-found", "unchecked quote-not-found"


def outcomes(folder, body, *quotes, suffix="html"):
    folder.write(f"sources/orchids2020.{suffix}", f"<p>{FILLER}</p>{body}")
    return lint_quotes(folder, *quotes)


def interrupted(markup):
    return f"<p>{FINDING.replace(' earlier', f'{markup} earlier')}</p>"


@pytest.mark.parametrize(
    "page",
    [
        "<p hidden>{}</p>",
        '<div style="display: none"><p>{}</p></div>',
        '<style>#a {{ visibility: hidden }}</style><p id="a">{}</p>',
        '<p class="sr-only">{}</p>',
        "<p><del>{}</del></p>",
    ],
)
def test_a_quote_that_stands_only_in_hidden_text_is_not_found(folder, page):
    assert outcomes(folder, page.format(FINDING), FINDING, "Orchids dislike tractors") == [UNCHECKED, ABSENT]


@pytest.mark.parametrize(
    "page",
    [
        "<details><summary>Results</summary><p>{}</p></details>",
        '<section hidden="until-found">{}</section>',
        '<div role="tabpanel" style="display: none">{}</div>',
        '<button aria-controls="more">More</button><p id="more" hidden>{}</p>',
        '<p aria-hidden="true">{}</p>',
        "<p hidden>Unseen<p>{}",
    ],
)
def test_a_quote_in_text_that_is_shown_or_can_be_unfolded_is_found(folder, page):
    assert outcomes(folder, page.format(FINDING), FINDING) == ["found"]


@pytest.mark.parametrize(
    "markup",
    [
        '<span class="visually-hidden">(opens in a new tab)</span>',
        '<span style="display:none"><span>Berg</span> 2019</span>',
        "<span hidden>Berg 2019</span>",
        " <s>or twelve</s>",
        "<svg><title>An arrow</title></svg>",
        '<style>.n { display: none }</style><span class="n">Berg 2019</span>',
    ],
)
def test_hidden_words_do_not_break_a_sentence(folder, markup):
    assert outcomes(folder, interrupted(markup), FINDING) == ["found"]


@pytest.mark.parametrize("markup", [' <span class="note">not</span>', " <ins>not</ins>", " <x-y>not</x-y>"])
def test_words_that_are_shown_may_not_be_left_out(folder, markup):
    assert outcomes(folder, interrupted(markup), FINDING) == [ABSENT]


@pytest.mark.parametrize(
    ("opening", "with_it", "without_it"),
    [
        ('span role="tooltip"', "found", "found"),
        ('span class="sr-only"', UNCHECKED, "found"),
        ('span aria-hidden="true"', "found", UNCHECKED),
    ],
)
def test_words_that_only_some_readers_meet_accuse_no_quote(folder, opening, with_it, without_it):
    body = interrupted(f" <{opening}>or so</span>")
    quotes = FINDING.replace("earlier", "or so earlier"), FINDING
    assert outcomes(folder, body, *quotes) == [with_it, without_it]


def test_a_corrected_figure_counts_and_the_struck_one_does_not(folder):
    body = f"<p>{FINDING.replace('eleven', '<del>twelve</del> <ins>eleven</ins>')}</p>"
    assert outcomes(folder, body, FINDING, FINDING.replace("eleven", "twelve")) == ["found", ABSENT]


def test_markdown_strikes_words_out_too(folder):
    body = f"\n\n{FINDING.replace('eleven', '~~twelve~~ eleven')}"
    assert outcomes(folder, body, FINDING, suffix="md") == ["found"]


@pytest.mark.parametrize("page", ["<sec><title>{}</title></sec>", "<TEI><head><s>{}</s></head></TEI>"])
def test_names_that_mean_something_else_in_xml(folder, page):
    body = page.format(FINDING.replace("orchids", "<italic>orchids</italic>"))
    assert outcomes(folder, body, FINDING, suffix="xml") == ["found"]
