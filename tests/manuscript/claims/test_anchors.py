import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.manuscript.claims.alignment import words_in
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.claims.token_index import TokenIndex
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.tree import Tree
from tests.checks.manuscript.papers import tex
from tests.fuzzing import bounded


def finder(folder, body, name="paper.tex"):
    file = folder.write(name, tex(body) if name.endswith(".tex") else body)
    return Finder(read_manuscript(Tree(), file, [folder.path]))


def sentences_at(finder, **anchor):
    return [finder.sentences.plain(place) for place in finder.find(Anchor.of(anchor)).places]


SAME = [
    (r"The rate was \num{1e-3} per day.", "rate was 1 × 10⁻³ per day"),
    (r"It held \SI{5 +- 1}{\metre\per\second} in all plots.", "held (5 ± 1) m s⁻¹ in all plots"),
    (r"Cover rose\footnote{By sheep.} in all plots.", "Cover rose¹ in all plots"),
    (r"Cover rose \citep{ash} in all plots.", "rose (Ash, in press) in all plots"),
    (r"\citet{ash} argue that it rose.", "Department of Health (2019) argue that it rose"),
    (r"M\"uller saw na\"ive plots.", "M¨uller saw na¨ıve plots"),
    (r"It is \begin{equation}x = 1\end{equation} in all plots.", "is x = 1 (3) in all plots"),
    ("Grazing brings\n   flowering forward.", "brings flowering forward"),
    (r"Grazing \emph{brings} \textbf{flowering} forward.", "Grazing brings flowering forward."),
    ("The ``marsh'' orchid's range---once wide---shrank.", "the “marsh” orchid’s range—once wide—shrank"),
    (r"Cover fell by 40\,\% in 3~years.", "fell by 40% in 3 years"),
    (r"M\"uller's caf\'e in Stra\ss{}burg closed.", "Müller's cafe\u0301 in Straßburg"),
    (r"It held at $p<0.05$ and $\alpha \leq -2$.", "held at p < 0.05 and α ≤ −2"),
    (r"We saw 10\,000 plants of $10^{3}$ kinds.", "saw 10,000 plants of 10³ kinds"),
    (r"Levels of CO$_2$ rose.", "levels of CO₂ rose"),
    ("A non-linear, well-known trend.", "nonlinear well known trend"),
    (r"Grazing~\cite{ash} brings flowering forward.", "Grazing brings flowering"),
    (r"Grazing~\cite{ash} brings flowering forward.", "Grazing [12, 14] brings flowering"),
    (r"Grazing~\citep[see][p.~3]{ash} brings it on.", "Grazing (see van Ash et al. 2020a, p. 3) brings it"),
    (r"As \citet{ash} found, it helps.", "As Ash and O'Birch (2020) found, it helps"),
    (r"\citet{ash} found that it helps \cite{birch}.", "Ash et al. [1] found that it helps [2]."),
    (r"It rose in 2020 \cite{ash} 40 times.", "rose in 2020 40 times"),
    (r"Grazing brings flowering forward \cite{ash}.", "Grazing (Ash 2020) brings flowering"),
    (r"Grazing\footnote{By sheep.} brings flowering forward.", "Grazing brings flowering"),
    (r"As Figure~\ref{a} shows, it helps.", "As Figure 3 shows, it helps"),
    (
        r"Grazing brings \emph{flowering} forward \cite{ash}.",
        r"\textbf{brings} flowering forward~\citep{birch}",
    ),
    (r"\newcommand{\plant}{marsh orchid}The \plant{} flowers early.", r"The \plant{} flowers early"),
    (r"\newcommand{\plant}{marsh orchid}The \plant{} flowers early.", "The marsh orchid flowers early"),
    (r"It helps.\cite{ash} Sheep\cite{birch} do it.", "It helps.¹² Sheep³,⁴"),
    (r"\cite{ash} found that it helps \cite{birch}.", "Ash et al. (2020) found that it helps (Birch and"),
    (r"Aspirin \cite{ash} eases pain.", "Aspirin (Ash 2020) eases pain"),
    ("It rose. Then it fell.", "It rose. Then it fell"),
    ("放牧使兰花提前开花。", "兰花提前"),
]
CHANGED = [
    ("Cover fell from 40 to 30.", "fell from 40 to 3"),
    ("Cover fell from 40 to 3.5.", "fell from 40 to 3"),
    ("Cover fell from 40 to 3,000.", "fell from 40 to 3"),
    ("Cover fell from 40 to 3,5.", "fell from 40 to 3"),
    ("It was 10.72 metres.", "was 107.2 metres"),
    ("It took 1--2 years.", "took 12 years"),
    ("It took 12 years.", "took 1–2 years"),
    ("It was $-80$ degrees.", "was 80 degrees"),
    ("It was $-80$ degrees.", "80 degrees"),
    ("It held at $p>0.05$.", "held at p < 0.05"),
    ("It held in 40 plots.", "held in 40% plots"),
    ("An insignificant effect remained.", "significant effect remained"),
    ("A non-significant effect remained.", "significant effect remained"),
    (r"Grazing \cite{ash} does help.", "Grazing does not help"),
    (r"Grazing does \cite{ash} help.", "Grazing does not [1] help"),
    (r"It rose by 50 \cite{ash}.", "It rose by 40 [1]"),
    (r"It rose in Norway \cite{ash}.", "It rose in Sweden (Ash 2020)"),
    (r"Ibuprofen \cite{ash} eases pain.", "Aspirin eases pain"),
    (r"Ibuprofen \cite{ash} eases pain.", "Aspirin [3] eases pain"),
    (r"Only 50 \cite{ash} plots remain.", "40 plots remain"),
    (r"It lies within [1, 2] \cite{ash}.", "It lies within [1, 3]"),
    (r"Figure~\ref{a} hides it.", "Figure 3 shows"),
    (r"Figure~\ref{a} show it.", "Figure 3 is unlikely to show it"),
    (r"Figure~\ref{a} show it.", "Figure 3 doesn't show it"),
    ("% Grazing brings flowering forward.\nNothing.", "brings flowering forward"),
    ("% Grazing \\emph{brings} flowering forward.\nNothing.", r"\emph{brings} flowering forward"),
    ("Grazing helps.", "..."),
]


@pytest.mark.parametrize(("body", "exact"), SAME)
def test_markup_and_citations_change_nothing(folder, body, exact):
    assert len(sentences_at(finder(folder, body), exact=exact)) == 1


@pytest.mark.parametrize(("body", "exact"), CHANGED)
def test_a_changed_word_number_or_sign_does(folder, body, exact):
    assert sentences_at(finder(folder, body), exact=exact) == []


@pytest.mark.parametrize(
    "exact",
    [
        "Grazing brings flowering forward in marshes",
        "Grazing [@ash, p. 3] brings *flowering* forward",
        "brings **flowering** [forward](https://example.org/x) in",
        "Grazing (Ash 2020, 3) brings",
    ],
)
def test_markdown(folder, exact):
    body = "Grazing [@ash, p. 3] brings _flowering_\n[forward](https://example.org/a) in marshes.\n"
    assert len(sentences_at(finder(folder, body, "paper.md"), exact=exact)) == 1


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ({}, 2),
        ({"prefix": "In marshes "}, 1),
        ({"prefix": "rshes"}, 1),
        ({"suffix": " a little (Ash 2020). On"}, 1),
        ({"suffix": r" a little \cite{ash}. On"}, 1),
        ({"prefix": "A sentence that is gone. In marshes"}, 1),
        ({"prefix": "In woods"}, 0),
        ({"prefix": "In marshes", "suffix": "a lot"}, 0),
    ],
)
def test_prefix_and_suffix(folder, context, expected):
    paper = finder(
        folder, r"We looked. In marshes grazing helps a little \cite{ash}. On heaths grazing helps a lot."
    )
    assert (
        sentences_at(paper, exact="grazing helps", **context)
        == [
            "In marshes grazing helps a little.",
            "On heaths grazing helps a lot.",
        ][:expected]
    )


@pytest.mark.parametrize(
    ("body", "marker", "expected"),
    [
        ("One. % C-0001\nTwo.", "C-0001", ["One."]),
        ("One.\n% claim: C-0001\nTwo.", "C-0001", ["Two."]),
        ("One.\n\n% C-0001\n\nTwo.", "% C-0001", ["Two."]),
        ("One. Two\\label{claim:two}. Three.", "claim:two", ["Two."]),
        ("One. Two\\label{claim:two}. Three.", "\\label{claim:two}", ["Two."]),
        ("One. Two [claim 7]. Three.", "claim 7", ["Two [claim 7]."]),
        ("One. % C-00012\nTwo.", "C-0001", []),
        ("One. % C-0001\nTwo. % C-0001", "C-0001", ["One.", "Two."]),
    ],
)
def test_markers(folder, body, marker, expected):
    assert sentences_at(finder(folder, body), marker=marker) == expected


def test_a_marker_picks_among_equal_words_but_does_not_vouch_for_changed_ones(folder):
    paper = finder(folder, "Here it helps.\n\nThere it helps. % C-0001")
    assert sentences_at(paper, exact="it helps", marker="C-0001") == ["There it helps."]
    assert sentences_at(paper, exact="it harms", marker="C-0001") == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"Ash et al. \cite{a} saw it, e.g. In Fig. 3. It was 2.5 m.", [0]),
        (r"It rose.\cite{a} It fell. \cite{b} It rose \cite{c}.", [0, 1, 2]),
        (r"It rose. \citet{a} saw it. \cite{b} saw more.", [1, 2]),
        (r"J. R. Ash saw it \cite{a}. He took vitamin D. The rest \cite{b} did not.", [0, 2]),
        (r"``It rose.'' Did it \cite{a}? Yes \cite{b}!", [1, 2]),
        ("\\begin{quote}It rose.\\end{quote}\n\n\\cite{a}\n\nIt fell.", [0]),
    ],
)
def test_which_sentence_a_citation_stands_in(folder, body, expected):
    sentences = finder(folder, body).sentences
    worded = [number for number in range(len(sentences.marked)) if sentences.has_words(number)]
    assert [worded.index(own[0]) for own in sentences.of_citation] == expected


@pytest.mark.slow
def test_the_index_finds_what_a_scan_finds():
    chance = random.Random(1)
    index = TokenIndex(["".join(chance.choices("ab", k=40)) for _ in range(50)])
    for _ in range(1500):
        start, size = chance.randrange(len(index.letters)), chance.randint(8, 30)
        wording = index.letters[start : start + size]
        if len(wording) >= 8:
            expected = [at for at in range(len(index.letters)) if index.letters.startswith(wording, at)]
            assert index.places_of(wording) == expected


def test_the_words_that_review_logs_hold_digests_of_stay_the_same():
    text = "Non-linear di-2-ethyl rose by −2.5% [3, p. 4] in 10,000 (dos Santos 2019) bin-1 (van Ash 2020a)"
    words = "nonlinear di \x052 ethyl rose by \x052\x045 % in 10000 dos santos 2019 bin 1"
    assert words_in(text) == words.split()


PIECES = [
    *",.?()[]{}%$é花\\^a1",
    *("The", "2.5", "-3", r"\cite{k}", r"\citet{k}", r"\ref{x}", "@k"),
    " ",
    " ",
    "\n\n",
    "\0",
]


def check_drafts_find_their_sentence(paper, stray):
    for number in range(len(paper.sentences.marked)):
        place = range(number, number + 1)
        anchor = paper.anchor_for(place)
        assert anchor is None or paper.find(Anchor.of(anchor.to_json())).places == [place]
    for fields in ({"exact": stray}, {"marker": stray}, {"exact": "a", "prefix": stray, "suffix": stray}):
        if anchor := Anchor.of(fields):
            assert all(place.stop <= len(paper.sentences.marked) for place in paper.find(anchor).places)


@pytest.mark.slow
def test_random_text(folder):
    chance = random.Random(2)
    for _ in range(150):
        body, stray = ("".join(chance.choices(PIECES, k=chance.randrange(most))) for most in (40, 8))
        check_drafts_find_their_sentence(finder(folder, body), stray)


@pytest.mark.fuzz
def test_any_text(folder):
    texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)

    @bounded
    @given(texts, texts)
    def check(body, stray):
        check_drafts_find_their_sentence(finder(folder, body), stray)

    check()


@pytest.mark.parametrize(
    ("exact", "stands"),
    [
        ("cover rose by 2.5", True),
        ("Cover rose by 2", False),
        ("over rose", False),
        ("Sheep grazed", False),
        ("grazed. Cover rose", False),
        ("…", False),
    ],
)
def test_the_look_at_one_citing_sentence_agrees_with_the_search_of_all(folder, exact, stands):
    found = finder(folder, r"Sheep grazed. Cover rose by 2.5 \cite{ash}. It fell \cite{birch}.")
    [[citing], _] = found.sentences.of_citation
    assert found.stands_in(Anchor(exact), citing) == stands
    assert (range(citing, citing + 1) in found.find(Anchor(exact)).places) == stands
    assert not found.stands_in(Anchor(exact, prefix="Goats grazed."), citing)
