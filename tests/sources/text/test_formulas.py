"""A formula is read as it is shown, once, in whatever notation a page holds it."""

import pytest

from ledger_lint.sources.model import plain
from ledger_lint.sources.text.markup import Markup, source_of_markdown
from ledger_lint.sources.text.sentences import sentences_of
from ledger_lint.sources.text.tex import replaced, shown
from tests.sources.support import FILLER, lint_quotes

UNCHECKED = "unchecked quote-not-found"
SENTENCE = "The effect on the orchids was clear at {} in both of the years."
MATHML = "<math><mi>p</mi><mo>&lt;</mo><mn>0.01</mn></math>"
DRAWN = '<span class="katex-html" aria-hidden="true"><span>p</span><span>&lt;</span><span>0.01</span></span>'


def outcomes(folder, formula, *typed, suffix="html"):
    body = f"<p>{FILLER}</p><p>{SENTENCE}</p>" if suffix in ("html", "xml") else f"{FILLER}\n\n{SENTENCE}"
    folder.write(f"sources/orchids2020.{suffix}", body.format(formula))
    return lint_quotes(folder, *map(SENTENCE.format, typed))


@pytest.mark.parametrize(
    ("formula", "suffix"),
    [
        (MATHML, "html"),
        (f'<span class="katex"><span class="katex-mathml">{MATHML}</span>{DRAWN}</span>', "html"),
        (f'<mjx-container><svg aria-hidden="true"></svg><mjx-a>{MATHML}</mjx-a></mjx-container>', "html"),
        (
            '<span class="MathJax_Preview">p&lt;0.01</span><span class="MathJax"><nobr>p&lt;0.01</nobr>'
            '</span><script type="math/tex">p<0.01</script>',
            "html",
        ),
        (f'<script type="math/mml">{MATHML}</script>', "html"),
        (f'<span style="display: none">{MATHML}</span><img class="mwe-math-fallback" src="p.svg">', "html"),
        (r"\(p &lt; 0.01\)", "html"),
        (r"$p \lt 0.01$", "html"),
        ('<span class="math inline">p &lt; 0.01</span>', "html"),
        (
            r"<inline-formula><alternatives><tex-math>\usepackage{a}\begin{document}$$p&lt;0.01$$"
            rf"\end{{document}}</tex-math>{MATHML}<inline-graphic/></alternatives></inline-formula>",
            "xml",
        ),
        ("$p<0.01$", "md"),
        (r"\( p < 0.01 \)", "md"),
        ("\n$$\np < 0.01\n$$\n", "md"),
    ],
)
def test_a_true_quote_is_found_and_a_false_one_refuted(folder, formula, suffix):
    found = outcomes(folder, formula, "p < 0.01", "p > 0.01", "p < 0.05", suffix=suffix)
    assert found == ["found", "quote-altered", "quote-not-found"]


@pytest.mark.parametrize("suffix", ["html", "md"])
@pytest.mark.parametrize(
    ("formula", "true", "false"),
    [
        (r"$\alpha \le 5\%$", "α ≤ 5%", "α ≥ 5%"),
        ("$10^{5}$", "10⁵", "105"),
        ("<math><msup><mn>10</mn><mn>5</mn></msup></math>", "10^5", "105"),
        ("$2^n$", "2^n", "2"),
        (r"$x_i \not\in A_j$", "xi ∉ Aj", "xi ∈ Aj"),
        (r"$\frac{1}{2}$", "1/2", "12"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "½", "12"),
        ("<math><msqrt><mi>n</mi></msqrt></math>", "√n", "n"),
        (r"$25\,^\circ\mathrm{C}$", "25 °C", "−25 °C"),
        (r"$\beta_1 + \beta_2$", r"$\beta_1 + \beta_2$", r"$\beta_1 - \beta_2$"),
    ],
)
def test_no_false_formula_is_found(folder, formula, true, false, suffix):
    assert outcomes(folder, formula, true, false, suffix=suffix) == ["found", UNCHECKED]


@pytest.mark.parametrize(
    ("formula", "typed", "suffix"),
    [
        (r"\(\sum_{i=1}^n x_i\)", "Σ (i = 1 to n) xi", "html"),
        (r"\(\ownmacro\)", "R0", "html"),
        (r"\(\ownmacro\)", "", "html"),
        ('<img class="math" src="a.png">', "p < 0.01", "html"),
        ('<img class="math" src="a.png">', "", "html"),
        (MATHML + DRAWN, "p<0.01p<0.01", "html"),
        (r"$\alpha$", "α", "txt"),
    ],
)
def test_what_may_be_a_way_to_type_it_is_not_checked(folder, formula, typed, suffix):
    assert outcomes(folder, formula, typed, suffix=suffix) == [UNCHECKED]


def test_a_formula_excuses_no_other_passage(folder):
    folder.write("sources/orchids2020.html", f"<p>{FILLER}</p><p>{SENTENCE.format('$x^2$')}</p>")
    quotes = FILLER[:70].replace("spring", "winter"), "Orchids dislike tractors of any kind"
    assert lint_quotes(folder, *quotes) == ["quote-not-found"] * 2


def test_a_quote_cannot_start_after_a_command(folder):
    folder.write("sources/orchids2020.md", r"We know that $\neg p$ holds in all of the fenced plots.")
    assert lint_quotes(folder, "p holds in all of the fenced plots.") == [UNCHECKED]


def test_a_hidden_formula_stays_hidden(folder):
    assert outcomes(folder, f"<span hidden>{MATHML}</span>", "p < 0.01", "") == [UNCHECKED, "found"]


@pytest.mark.parametrize(
    "text",
    [
        "It cost $5 and $7.",
        "It cost $5-$7, or $5/$10.",
        "It cost 5$ and 7$, or 5$, 7$.",
        "It cost US$5 a day, in real terms ($).",
        "It cost $ 5 and $ 7.",
        "It cost $5 for item_a and $7 for item_b.",
        "价格为$5，而不是7$。",
        r"As others found \[3\].",
        "One $x\n\nand y$ two.",
    ],
)
def test_money_is_no_formula(text):
    assert replaced(text, shown) == text


def test_money_beside_a_formula():
    assert replaced(r"It cost $5 at $\alpha$ and $\sim$7.", shown) == "It cost $5 at α and ~7."


def test_code_is_shown_as_it_is_written():
    assert plain(Markup("<code>$a_b$</code> $a_b$").text()) == "$a_b$ ab"


def test_a_passage_shows_its_formulas():
    source = source_of_markdown(r"It held $a_1*b_1*c$ at $10^{-5}$, $e^{x+1}$ and $1\frac12$ too.", False)
    [sentence] = sentences_of(source, range(1))
    assert sentence.text == "It held a1*b1*c at 10⁻⁵, e^(x+1) and 1 1/2 too."


def test_the_layout_of_xml_does_not_part_a_sentence():
    mean = "<math>\n<mover><mi>x</mi><mo>¯</mo></mover>\n</math>"
    page = f"At <inline-formula>\n<tex-math>a</tex-math>\n{mean}\n</inline-formula>."
    assert Markup(page).text() == "At x\u0304."


@pytest.mark.parametrize("tex", ["{" * 5000, r"\sqrt[" * 500, r"\frac", "x^", "}", "\\"])
def test_broken_tex_is_read_to_its_end(tex):
    assert shown(f"a+{tex}").startswith("a+")
