"""A quote that leaves out its negation, in languages other than English."""

import pytest

from ledger_lint.sources.quotes.surroundings import Surroundings


def clip(marked):
    """The quote stands between the bars."""
    return Surroundings(*marked.split("|")).clip


@pytest.mark.parametrize(
    "marked",
    [
        "两组之间的差异不|显著|。",
        "我们没有|观察到开花提前|。",
        "放牧は開花に|影響し|なかった。",
        "両区の間に|有意な差|はなかった。",
        "방목은 개화에 |영향을 주|지 않았다.",
        "Выпас не |ускоряет цветение|.",
        "|Die Beweidung fördert die Blüte| nicht.",
        "Le pâturage ne |favorise| pas.",
        "Il n’est pas démontré qu’|un pâturage favorise la floraison|.",
    ],
)
def test_a_negation_that_touches_the_quote_is_an_error(marked):
    assert clip(marked) == "negation"


@pytest.mark.parametrize(
    "marked",
    [
        "我们没有发现|放牧能够提高开花数量|。",
        "|放牧が開花を早める|という証拠は得られなかった。",
        "Нет данных о том, что |выпас ускоряет цветение|.",
        "Es gibt keinen Beleg dafür, dass |die Beweidung die Blüte fördert|.",
        "|Die Beweidung fördert| die Blüte der Orchideen nicht.",
        "Le pâturage n’|augmente| guère la floraison.",
    ],
)
def test_one_elsewhere_in_its_clause_is_a_warning(marked):
    assert clip(marked) == "near-negation"


@pytest.mark.parametrize(
    "marked",
    [
        "氮含量没有变化，但|开花显著提前|。",
        "不同样地的|开花时间显著提前|。",
        "放牧不仅|提前了花期|，还增加了数量。",
        "未来|放牧将会增加|。",
        "|放牧は開花を早めた|が、窒素には差がなかった。",
        "|放牧は開花を早める|だけでなく、数も増やす。",
        "Азот не изменился, но |выпас ускорил цветение|.",
        "Выпас не только |ускоряет цветение|, но и помогает.",
        "|Die Beweidung fördert die Blüte|, das Mähen aber nicht.",
        "|Die Beweidung fördert| nicht nur die Blüte.",
        "|Grazing helped the orchids| in plots with no fence.",
    ],
)
def test_one_that_denies_something_else_is_silent(marked):
    assert clip(marked) is None
