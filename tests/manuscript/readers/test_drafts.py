import pytest

from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from tests.manuscript.support import read

FIGURE = '```{r n, fig.cap="(ref:n)"}\nplot(2)\n```\n\n'
DRAFTS = [
    ("a.tex", r"We used Open{\small GL} here \cite{a}.", "We used OpenGL here."),
    ("a.tex", r"It is un{\em  known} ({\it in vivo}) \cite{a}.", "It is unknown (in vivo)."),
    ("a.tex", r"It is {\small very} {\bf old} \cite{a}.", "It is very old."),
    ("a.tex", r"See \cite{a}, \cite{b}, and \cite{c}.", "See …, and …."),
    ("a.tex", r"It rose \cite{a}, \cite{b}--\cite{c}, then fell.", "It rose, then fell."),
    ("a.tex", r"As \citet{a} showed, it rose.", "As … showed, it rose."),
    ("a.tex", r"\citeauthor{a}'s moss spreads (\citeyear{a}).", "…'s moss spreads."),
    ("a.tex", r"It rose (see, e.g., \cite{a}) in Fig.~\ref{x}.", "It rose (see, e.g., …) in Fig. …."),
    ("a.tex", "\\listoffigures\n\nIt rose \\cite{a}.", "It rose."),
    ("a.tex", r"We used Open{\color{red} GL} here \cite{a}.", "We used OpenGL here."),
    ("a.tex", r"Read \cite{a}, \cite{b}, and \cite{c}.", "Read …, and …."),
    ("a.tex", r"This builds on \cite{a}.", "This builds on …."),
    ("a.tex", r"Moss \cite{a} and ferns \cite{b} grow.", "Moss and ferns grow."),
    ("a.Rmd", r"Rows: (\#tab:x) Cover fell [@a].", "Rows: … Cover fell."),
    ("a.md", "See @a, @b, and @c.", "See …, and …."),
    ("a.md", "It rose [@a], and fell [@b].", "It rose, and fell."),
    ("a.typ", "See @a and @b.", "See … and …."),
    ("a.typ", "It rose @a @b.", "It rose."),
    ("a.html", 'It rose <span data-cites="a">(Ash 2020)</span>.', "It rose."),
    ("a.html", 'As <span data-cites="a">Ash (2020)</span> saw, it rose.', "As … saw, it rose."),
    ("a.Rmd", f"(ref:n) Fern cover fell [@a].\n\n{FIGURE}", "Fern cover fell."),
    ("a.Rmd", f"{FIGURE}Cover of (ref:fern) fell [@a].", "Cover of … fell."),
    ("a.Rmd", "It fell (ref: the map) here [@a].", "It fell (ref: the map) here."),
]


@pytest.mark.parametrize(("name", "text", "draft"), DRAFTS)
def test_a_draft_reads_as_printed_and_finds_its_sentence(folder, name, text, draft):
    finder = Finder(read(folder, name, text))
    sentence = finder.sentences.of_citation[0][0]
    assert finder.anchor_for(range(sentence, sentence + 1)) == Anchor(draft)


@pytest.mark.parametrize(
    ("name", "text", "anchor"),
    [
        ("a.Rmd", "(ref:n) Fern cover fell [@a].", "(ref:n) Fern cover fell."),
        ("a.Rmd", "Cover of (ref:fern) fell [@a].", "Cover of (ref:fern) fell."),
        ("a.Rmd", r"Rows: (\#tab:x) Cover fell [@a].", "Rows: (#tab:x) Cover fell."),
        ("a.tex", r"We used Open{\small GL} here \cite{a}.", "We used Open GL here."),
        ("a.tex", r"See \cite{a}, \cite{b}, and \cite{c}.", "See,, and."),
    ],
)
def test_anchors_from_earlier_drafts_are_still_found(folder, name, text, anchor):
    assert len(Finder(read(folder, name, text)).find(Anchor(anchor)).places) == 1
