"""Whatever the bytes, a reader gives a result whose offsets and positions hold."""

import json
import random
import zlib
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.manuscript.bibliography.read import read_bibliography
from ledger_lint.tree import Tree
from tests.fuzzing import bounded, briefly, chances, mutant, pieces, with_odd_bytes, with_odd_values
from tests.manuscript.bibliography import test_bibliographies
from tests.manuscript.readers import test_docx as test_word
from tests.manuscript.readers import test_latex, test_markdown, test_markdown_habits, test_typst
from tests.manuscript.support import docx, field, keys, link, paragraph, read, reasons, run

SAMPLES = {
    "a.tex": [
        *test_latex.CITING,
        *test_latex.SILENT,
        *test_latex.WORDING,
        r"\input{a}\import{.}{b}\bibliography{r}",
    ],
    "a.qmd": [*test_markdown.CITING, *test_markdown.SILENT, *test_markdown.WORDING, "{{< include a.qmd >}}"],
    "a.Rmd": [*test_markdown_habits.WORDING, "`r knit_child('a.Rmd')`", "---\nappendix: a.Rmd\n---"],
    "a.typ": [*test_typst.CITING, *test_typst.SILENT, *test_typst.WORDING, '#include "a.typ" \\u{1F338}'],
    "a.ipynb": [json.dumps({"cells": [{"cell_type": "markdown", "source": ["é [@a]\n", "$x$ @b"]}]})],
    "a.html": ['<p id="a">x &amp; <span data-cites="a">y</span><!-- c --><script>z</script>'],
    "a.txt": ["One\n\nTwo"],
    "a.docx": [paragraph(run("Claim"), each) for each in test_word.FIELDS.values()],
    "myst.yml": [
        "project:\n  bibliography: [r.bib]\n  toc:\n  - file: a.md\n  - children: [{pattern: '**/*.md'}]"
    ],
    "_quarto.yml": ["metadata-files: [x.yml]\nbook:\n  chapters: [a.qmd, {part: b.qmd}, '!c', d/]"],
    "r.bib": [
        '@string{s="x"}\n@book{a, author={A B and {C}, D and family=E}, title=s#"{\\"u}", file={:a\\:b:c}}'
    ],
    "r.bbl": [r"\bibitem[A]{a} \doi{10.1234/a} \entry{b}{book}{}"],
    **{name: [text] for name, text in test_bibliographies.LISTS.items()},
}


def check(folder, name, text):
    if name.startswith(("r.", "hayagriva")):
        assert all(entry.line >= 1 for entry in read_bibliography(Tree(), folder.write(name, text)).entries)
        return
    manuscript = read(folder, name, docx(text) if name.endswith(".docx") else text)
    offsets = [citation.offset for citation in manuscript.citations]
    assert offsets == sorted(offsets)
    assert all(0 <= at <= len(manuscript.prose) for at in (*offsets, *manuscript.holes))
    positions = [each.position for each in (*manuscript.citations, *manuscript.asides)]
    positions += map(manuscript.position, range(0, len(manuscript.prose), 7))
    assert all(line >= 1 and column >= 1 for _, line, column in positions)


@pytest.mark.parametrize("name", SAMPLES)
def test_mutants(folder, name):
    chance = random.Random(name)
    for _ in range(100):
        check(folder, name, mutant(chance, SAMPLES[name]))


@pytest.mark.fuzz
@pytest.mark.parametrize("name", SAMPLES)
@briefly
@given(data=st.data())
def test_fuzz(folder, name, data):
    piece = st.sampled_from(
        sorted({piece for sample in SAMPLES[name] for piece in (sample, *pieces(sample))})
    )
    check(folder, name, "".join(data.draw(st.lists(piece | st.text(max_size=3), max_size=40))))


LINKS = [
    "https://www.zotero.org/google-docs/?Ab12Cd",
    "https://paperpile.com/c/Doc1/aaaa+bbbb",
    "http://paperpile.com/b/Doc1/aaaa",
]
PRINTED = [
    "(see van Berg et al., 1867/2019a, b, pp. 3–4; A. B. Čapek & Ash, n.d.; “Moss Report,” in press)",
    "Berg (2019)",
    "[1]–[3], ¹⁻³",
    "[1] Berg, A. (2019a). Mosses of the north. https://doi.org/10.1234/a",
    "2. ———. Sedges. Flora. 2001;3:1–9.",
]
REFWORKS_FIELD = "ADDIN RW.CITE{{12 Ito,Ken 2020; doc:5f3a Ash,Ann 2019/f, p. 3}}"


def managers_citation(chance):
    shown = chance.choice([mutant(chance, PRINTED), *PRINTED])
    packed = zlib.compress(json.dumps(with_odd_values(chance, [test_word.PAPERPILE])).encode())
    data = b64encode(chance.choice([packed, with_odd_bytes(chance, packed)])).decode()
    return chance.choice(
        [
            run(shown),
            link(chance.choice(LINKS), shown[:3], shown[3:]),
            field(f'HYPERLINK "{mutant(chance, LINKS)}"', shown),
            test_word.control("{&quot;referencesIds&quot;:[&quot;doc:5f3a&quot;]}", run(shown)),
            field(f"ADDIN RW.CITE{mutant(chance, [REFWORKS_FIELD])}"),
            field(f"ADDIN paperpile_citation <data>{data}</data>"),
        ]
    )


@pytest.mark.fuzz
@bounded
@given(chances)
def test_citations_of_google_docs_paperpile_and_refworks(folder, chance):
    paragraphs = ([managers_citation(chance) for _ in range(chance.randint(1, 3))] for _ in range(5))
    check(folder, "a.docx", "".join(paragraph(*content) for content in paragraphs))


@pytest.mark.fuzz
@bounded
@given(chances)
def test_a_word_file_with_damaged_bytes_is_read_or_named(folder, chance):
    manuscript = read(folder, "a.docx", with_odd_bytes(chance, docx(paragraph(run("Claim")))))
    assert manuscript.prose.strip() == "Claim" or "cannot read a.docx: it" in reasons(manuscript.unread)[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", "\\footnote{" * 2000 + "}" * 2000),
        ("a.tex", r"\def\a{\b\b}\def\b{\a\a}\a"),
        ("a.typ", "#f([" * 2000),
        ("a.docx", "<w:txbxContent>" * 2000 + "</w:txbxContent>" * 2000),
    ],
    ids=["notes", "macros", "calls", "boxes"],
)
def test_endless_nesting_is_cut_off_and_named(folder, name, text):
    manuscript = read(folder, name, docx(text) if name.endswith(".docx") else text)
    assert "nested more than 60 levels" in reasons(manuscript.unread)[0]


def test_a_long_chain_of_includes(folder):
    for number in range(200):
        folder.write(f"{number}.tex", rf"\cite{{k}}\input{{{number + 1}}}")
    manuscript = read(folder, "0.tex")
    assert keys(manuscript).count("k") == 60
    assert reasons(manuscript.unread) == ["text is nested more than 60 levels deep"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "unit", "last"), [("a.md", "+--+\n", "@k"), ("a.typ", '#yaml("a.typ")', "#cite(<k>)")]
)
def test_what_is_repeated_is_not_read_over_and_over(folder, name, unit, last):
    assert keys(read(folder, name, f"{unit * 50_000}\n\n{last}")) == "k"
