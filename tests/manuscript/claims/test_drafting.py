from pathlib import Path

import pytest

from benchmarks.manuscripts_accuracy import MAIN_FILES
from ledger_lint.manuscript.bibliography.entries import bibtex
from ledger_lint.manuscript.bibliography.entry_index import EntryIndex
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims.anchors import Finder
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.drafting import claim_of, short_name
from ledger_lint.manuscript.entry import BibEntry, Typed
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.sources.quotes.numbers import unquoted_figures
from ledger_lint.tree import Tree
from tests.manuscript.support import docx, paragraph, read, run, zotero
from tests.support import corpus

WORKS = [
    BibEntry("ito", Path("a.bib"), authors=("Ito, Ken",), year=2020, title="Orchids"),
    BibEntry("ash", Path("a.bib"), authors=("Ash, A", "Berg, B", "Cho, C"), year=2019),
]
ITO = {"title": "Orchids", "author": [{"family": "Ito"}], "issued": {"date-parts": [["2020"]]}}


def drafted(folder, name, content):
    """The claim for the sentence of the first citation."""
    manuscript = read(folder, name, content)
    coverage = Coverage(Finder(manuscript), Library([EntryIndex([*WORKS, *manuscript.entries])]))
    number = coverage.sentences.of_citation[0][0]
    return claim_of(coverage, range(number, number + 1))


LATEX = {
    r"It rained. Yields rose \citep{ito}. It snowed.": "Yields rose.",
    r"Yields rose (\cite{ito}; \cite{ash}), then fell.": "Yields rose, then fell.",
    r"Yields rose (see, e.g., \citealt{ito}) in May.": "Yields rose in May.",
    r"So it is\footnote{A note.} in May \cite{ito}.": "So it is in May.",
    r"It rose, as shown by \citet{ito}.": "It rose, as shown by Ito (2020).",
    r"It rose, as shown in~\cite{ito,ash}.": "It rose, as shown in Ito (2020) and Ash et al. (2019).",
    r"\citet{other} saw it \citep{ito}.": "other saw it.",
    r"\citeauthor{ash}'s \citeyearpar{ash} plots dried.": "Ash et al.'s (2019) plots dried.",
    r"\citeauthor{ito} \citeyearpar{ito} saw it.": "Ito (2020) saw it.",
    r"It holds for $10^5$ cells \cite{ito}.": "It holds for $10^5$ cells.",
    r"CO$_2$ rose at $p \le 0.05$ and $4^\circ$C \cite{ito}.": "CO2 rose at p ≤ 0.05 and 4°C.",
    r"It is given by $\zork{a}{2} + \R$ \cite{ito}.": r"It is given by $\zork{a}{2} + \R$.",
    r"It is given by $\R$ \cite{ito}.": r"It is given by $\R$.",
    r"\newcommand{\n}{412}We saw $\frac{\n}{2}$ \cite{ito}.": r"We saw $\frac{412}{2}$.",
    r"Loss \cite{ito} is \begin{equation}\label{eq:a} x = \begin{cases} 1 \end{cases} + 2^n"
    r"\end{equation} here.": r"Loss is $x = \begin{cases} 1 \end{cases} + 2^n$ here.",
    r"Fig.~\ref{fig:map} and \cref{tab:a,tab:b} agree \cite{ito}.": "Fig. [map] and Table [a], [b] agree.",
    r"We ran \verb|a_b(2)| in \Julia{} \cite{ito}.": r"We ran a_b(2) in \Julia.",
    r"We saw \Sexpr{n} bees \cite{ito}.": r"We saw \Sexpr{n} bees.",
    r"Text.\footnote{In all of $2^8$ plots it rose \cite{ito}.}": "In all of $2^8$ plots it rose.",
    r"It rose \dots{} and fell \cite{ito}.": "It rose … and fell.",
}
MARKDOWN = {
    "Yields rose [see @ito, p. 3].": "Yields rose.",
    "@ash saw $\\frac{1}{2}$ in @fig-map.": "Ash et al. (2019) saw $\\frac{1}{2}$ in Figure [map].",
    "Ito [-@ito] saw `r n` bees with `lm()`.": "Ito saw `r n` bees with lm().",
    "Table \\@ref(tab:a) has 10^5^ and 10^-3^ m^2^ [@ito].": "Table [a] has 10^5 and 10^-3 m2.",
    "The loss is given by [@ito]:\n\n$$\nx^2\n$$\n\nMore.": "The loss is given by: $x^2$",
    "The loss is {cite:p}`ito`:\n\n```{math}\n:label: a\nx^2\n```\n": "The loss is: $x^2$",
    "The loss is small [@ito].\n\n$$\nx^2\n$$\n": "The loss is small.",
    "It cost $5 or $6 [@ito].": "It cost $5 or $6.",
}
TYPST = {
    "Yields rose @ito @ash.": "Yields rose.",
    'As #cite(<ito>, form: "prose") saw in @fig:a, $2^5$.': "As Ito (2020) saw in Figure [a], $2^5$.",
    'Pure #ce("H2O") has $alpha = 3$ @ito.': "Pure H2O has α = 3.",
}
CITED = '<span data-cites="ito">(Ito 2020)</span>'
HTML = {
    '<p><span data-cites="ito">Ito (2020)</span> saw 10<sup>5</sup>.</p>': "Ito (2020) saw 10^5.",
    f"<p>It is <math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math> {CITED}.</p>": (
        "It is (1)/(x^{2})."
    ),
}
CASES = {"a.tex": LATEX, "a.qmd": MARKDOWN, "a.typ": TYPST, "a.html": HTML}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name in CASES for text in CASES[name]])
def test_a_claim_reads_as_its_sentence(folder, name, text):
    assert drafted(folder, name, text) == CASES[name][text]


def maths(tag, *content):
    return f"<m:{tag}>{''.join(content)}</m:{tag}>"


def part(tag, text):
    return maths(tag, maths("r", maths("t", text)))


def raised(text):
    return f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{text}</w:t></w:r>'


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (run("small"), "It is small."),
        (run("shown by"), "It is shown by Ito (2020)."),
        (run("10") + raised("5"), "It is 10^5."),
        (run("10") + raised("−5"), "It is 10^−5."),
        (maths("oMath", maths("sSup", part("e", "10"), part("sup", "5"))), "It is 10^{5}."),
        (maths("oMath", maths("f", part("num", "1"), part("den", "2"))), "It is (1)/(2)."),
    ],
)
def test_a_claim_from_word(folder, middle, expected):
    body = paragraph(run("It is "), middle, run(" "), zotero(ITO), run("."))
    assert drafted(folder, "a.docx", docx(body)) == expected


def test_a_label_or_a_year_is_no_figure_to_quote_but_maths_holds_one(folder):
    claim = drafted(folder, "a.tex", r"\citet{ito} saw $n_a = 47$ in \cref{fig:3b,tab:12}.")
    assert unquoted_figures(claim, "We saw many.") == ["47"]


@pytest.mark.parametrize("paper", MAIN_FILES)
def test_no_claim_of_a_published_paper_has_a_gap(paper):
    folder = corpus("manuscripts") / paper
    coverage = Coverage(Finder(read_manuscript(Tree(), folder / MAIN_FILES[paper], [folder])), Library())
    for number, *_ in coverage.sentences.of_citation:
        claim = claim_of(coverage, range(number, number + 1))
        assert claim.count("…") <= coverage.sentences.marked[number].count("…")
        assert claim.isprintable()


@pytest.mark.parametrize(
    ("authors", "name"),
    [
        ("Ash, A. and Li, Q. and others", "Ash et al."),
        ("Ash and others", "Ash et al."),
        ("Ash and Li", "Ash and Li"),
    ],
)
def test_the_short_name_of_a_bibtex_entry(authors, name):
    [entry] = bibtex.parse(f"@article{{a, author={{{authors}}}}}", Path("refs.bib")).entries
    assert short_name(entry) == name


@pytest.mark.parametrize(
    ("authors", "name"),
    [
        ("Barnett, Ross, Nobuyuki Yamaguchi, et al.", "Barnett et al."),
        ("Laddomada, Barbara et al.", "Laddomada et al."),
        ("Barnett, Ross, and Nobuyuki Yamaguchi.", "Barnett and Yamaguchi"),
        ("Ross Barnett and Per van der Berg.", "Barnett and van der Berg"),
        ("García Márquez, G., & Li, Q.", "García Márquez and Li"),
        ("World Health Organization.", "World Health Organization"),
    ],
)
def test_the_short_name_of_a_typed_reference(authors, name):
    typed = Typed(f"{authors} 2014. “Lions of the past.” Oikos 3: 1-9.", ())
    assert (
        short_name(BibEntry("a", Path("a.docx"), authors=("World Health Organization",), typed=typed)) == name
    )
