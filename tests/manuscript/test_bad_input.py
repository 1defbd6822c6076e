"""Whatever the bytes, a reader gives a result whose offsets and positions hold."""

import json
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger_lint.manuscript.bibliography import read_bibliography
from ledger_lint.tree import Tree
from tests.manuscript import test_bibliographies, test_latex, test_markdown, test_markdown_habits, test_typst
from tests.manuscript import test_docx as test_word
from tests.manuscript.support import docx, keys, paragraph, read, reasons, run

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


def pieces(text):
    return re.findall(r"(?s)\w+|.", text)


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


def mutant(chance, samples):
    parts = pieces("\n".join(chance.choices(samples, k=chance.choice((1, 1, 3)))))
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.choice((0, 1, 1, 5, 999))] = chance.choices(
            pieces(chance.choice(samples)), k=chance.randint(0, 2)
        )
    return "".join(parts)


@pytest.mark.parametrize("name", SAMPLES)
def test_mutants(folder, name):
    chance = random.Random(name)
    for _ in range(100):
        check(folder, name, mutant(chance, SAMPLES[name]))


@pytest.mark.fuzz
@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=300, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_fuzz(folder, name, data):
    piece = st.sampled_from(
        sorted({piece for sample in SAMPLES[name] for piece in (sample, *pieces(sample))})
    )
    check(folder, name, "".join(data.draw(st.lists(piece | st.text(max_size=3), max_size=40))))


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
