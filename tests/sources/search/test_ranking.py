import pytest

from ledger_lint.sources.search import figures, ranking


def best(query, *sentences):
    return [sentences[at] for at in ranking.ranked(ranking.index_of(sentences, range(0)), query, ())]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("It rose by 32 per cent.", {"=32", "#%"}),
        ("It took eleven days, or 1,500 h.", {"=11", "#d", "=1500", "#h"}),
        ("They were 10–20 millimetres long.", {"=10", "=20", "#mm"}),
        ("It cost $4.5 in 3 plots.", {"=4.5", "#$", "=3plot", "#plot"}),
        ("The ratio was 0·75 in all.", {"=0.75"}),
        ("In 2020, COVID-19 and CD40 rose (95% CI; Fig. 12, Table 31) [14, 15].", set()),
    ],
)
def test_figures_and_units_are_read_in_any_spelling(text, terms):
    assert set(figures.terms_of(text)) == terms


@pytest.mark.parametrize(
    ("claimed", "right", "other"),
    [
        ("15 days", "eleven days", "eleven weeks"),
        ("40%", "32 per cent", "32 per plot"),
        ("20 mm", "22 millimetres", "22 milligrams"),
        ("11 days", "eleven days", "twelve days"),
    ],
)
def test_the_claims_figure_or_one_of_its_unit_is_preferred(claimed, right, other):
    sentences = [f"Grazing moved the flowering by {amount}." for amount in (other, right)]
    assert best(f"Grazing moved the flowering by {claimed}", *sentences)[0] == sentences[1]


def test_a_unit_alone_offers_no_sentence():
    assert best("Orchids flowered 40% more", "Voles ate 12% of the hay.") == []


@pytest.mark.parametrize(
    "denial",
    [
        "Grazing did not increase the flowering of orchids.",
        "Grazing didn’t increase the flowering of orchids.",
        "Grazing never increased the flowering of orchids.",
        "Grazing failed to increase the flowering of orchids.",
        "Grazing increased no flowering of orchids.",
        "Grazing reduced the flowering of orchids.",
    ],
)
def test_a_denial_scores_as_the_claim_itself_does(denial):
    claim = "Grazing increased the flowering of orchids."
    index = ranking.index_of([claim, denial], range(0))
    for query in (claim, denial):
        one, other = (found.score(ranking.WEIGHTS.values()) for found in ranking.candidates(index, query))
        assert one == pytest.approx(other)


def test_a_sentence_with_all_of_a_few_words_beats_the_abstract():
    sentences = [
        *["Grazing moved the flowering of the orchids in the wet meadows."] * 12,
        "Voles fled grazing.",
    ]
    assert ranking.ranked(ranking.index_of(sentences, range(12)), "voles grazing", ())[0] == 12


@pytest.mark.parametrize(
    ("query", "last", "is_offered"),
    [
        ("Winter grazing moved the flowering of orchids by 20 days", "Flowering moved by 11 days.", True),
        ("Winter grazing moved the flowering of orchids by 20 days", "Flowering moved by 11 plots.", False),
        ("Winter grazing moved the flowering of orchids", "Flowering did not move with grazing.", True),
        ("Winter grazing moved the flowering of orchids", "Flowering did move with grazing.", False),
        ("Winter grazing moved the flowering of orchids", "The orchids had no voles.", False),
    ],
)
def test_the_abstract_does_not_crowd_out_a_correction_or_a_denial(query, last, is_offered):
    abstract = ["Winter grazing moved the flowering of the orchids in the wet meadows."] * 6
    index = ranking.index_of([*abstract, *["Voles were rare."] * 60, last], range(6))
    assert (66 in ranking.ranked(index, query, ())[:5]) == is_offered


def test_nitric_oxide_is_no_denial():
    assert best("NO", "No vole was seen.", "The cells gave off NO.") == ["The cells gave off NO."]
