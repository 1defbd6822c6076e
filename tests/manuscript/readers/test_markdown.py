import json

import pytest

from tests.manuscript.support import keys, place, read, reasons, wording

CITING = {
    "[see @a, p. 3; -@b] @c [p. 4] and @d's @{e.f.} (@g), _@h_": "a b c d e.f. g h",
    "[@a;\n@b:2020/x-y].": "a b:2020/x-y",
    "[@doi:10.1016/S0140-6736(20)30183-5] (@10.1234/x)": "doi:10.1016/S0140-6736(20)30183-5 10.1234/x",
    "[@a][@b] [@c] (aside) @d/@e": "a b c d e",
    "![Caption [@a].](x.png){fig-alt='By @no'} [link @b](http://x.org/@no)": "a b",
    "- item\n\n    indented [@a]\n\n> quoted @b\n\n| cell @c |\n|---|\n": "a b c",
    "     Study   Size\n  -------   ----\n       @a      1\n\n       @b      2\n": "a b",
    '<cite data-cite="a"></cite>': "a",
    "Costs $5 [@a] or $6 [@b]": "a b",
    "{cite:p}`a, b` {cite:t}`{see}c{p. 3}`": "a b c",
    "```{note}\nSee [@a]\n```\n:::{figure} x.png\n:name: f\nBy @b, in @f\n:::": "a b",
    '```{r}\n#| fig-cap: "From @a"\n#| tbl-cap: >\n#|   From\n#|   @b\nx@slot\n```': "a b",
    '```{r plot, fig.cap="From @a"}\n@no\n```': "a",
    "Raw \\citep[p.~2]{a} and\n\n```{=latex}\n\\cite{b} @no\n```": "a b",
    "---\ntitle: T\nabstract: |\n  As @a says.\n\n  And @b.\nauthor: '@no'\nnocite: '@no'\n---\n@c": "a b c",
    "::: {.callout-note}\n@a\n:::\n<div>\n\n    @b\n</div>": "a b",
    "A `stray tick [@a]\n\nand ` another @b": "a b",
    "Text\n\n---\nAfter a rule [@a]\n\n---\n": "a",
}
SILENT = [
    "Mail ito@example.org, <a.b@example.org> or [me](mailto:a@b.org), at \\@home, 5 @ 3",
    "{ito,ash}@example.org",
    "`@a` ``x ` @b`` <code>@c</code>",
    "````md\n```\n@a\n```\n@b\n````\n~~~\n@c\n~~~",
    "Text\n\n    @decorator\n    code",
    "1. item\n\n   ```python\n   @a\n\n   @b\n   ```",
    "<!-- @a\n\n@b -->",
    "@fig-a [@tbl-b; @Sec-c] @eq:d \\@ref(fig:e) @algo-x\n\n# H {#algo-x}",
    "(@good) An example.\n\nAs (@good) shows.",
    "https://medium.com/@a and [@handle](https://example.org/handle)",
    "$a@b$ and $$\n@c\n$$",
    "\\begin{tabular}{@{}l@{x}}\n\n@a\\end{tabular}",
    "<style>\n@media print {}\n\n@page {}\n</style>",
    "[@tag:x]: doi:10.1234/x\n[site]: https://example.org/@a",
    "(my_label)=\n# H\n\n@my_label\n\n:::{math}\n:label: e\n@x\n:::\n@e",
]
WORDING = {
    "A *very* **bold**\n_claim_ of snake_case, 2 * 3 [see @a].": "A very bold claim of snake_case, 2 * 3 ^.",
    "5\\% &amp; 1--2, H~2~O, m^2^, ~5, `code`, $\\alpha \\le 1$": "5% & 1–2, H2O, m2, ~5, code, α ≤ 1",
    "A [link](http://x.org/a_(b) 'T'), [span]{.mark}, [ref][1]": "A link, span, ref",
    "<b>tag</b> [sic]": "tag [sic]",
    "# Head {#sec-a}\nText\n\nOther\n=====": "Head | Text | Other",
    "- one\n- two\n\n> a\n> b": "one | two | a b",
    "Host^[Note @a.] goes[^n] on.\n\n[^n]: Second.": "Host goes on. | Note ^. | Second.",
    "It is `r x` in @fig-a, {{< var b >}}.": "It is ? in ?, ?.",
    "One <!-- a\n\nb --> sentence, wrapped before\n2020. Yes": "One sentence, wrapped before 2020. Yes",
}


@pytest.mark.parametrize(("source", "expected"), CITING.items())
def test_citations(folder, source, expected):
    assert keys(read(folder, "paper.qmd", source)) == expected


@pytest.mark.parametrize("source", SILENT)
def test_near_misses(folder, source):
    manuscript = read(folder, "paper.qmd", source)
    assert (keys(manuscript), manuscript.unread) == ("", [])


@pytest.mark.parametrize(("source", "expected"), WORDING.items())
def test_wording(folder, source, expected):
    assert wording(read(folder, "paper.md", source)) == expected


def test_a_key_of_the_bibliography_is_never_a_cross_reference(folder):
    folder.write("r.bib", "@misc{sec-2020, title={Filing}}")
    assert keys(read(folder, "a.md", "---\nbibliography: [r.bib]\n---\n@sec-2020 @sec-intro")) == "sec-2020"


def test_a_footnote_knows_its_host(folder):
    manuscript = read(folder, "a.md", "Claim[^n] end.\n\n[^n]: See @a.\n\n    And @b.\n\nThen @c.")
    assert [citation.host for citation in manuscript.citations] == [5, 5, None]


def test_markers(folder):
    source = "A <!-- one --> [b]{#two} <a id='three'></a>"
    assert [aside.text for aside in read(folder, "a.md", source).asides] == [" one ", "two", "three"]


def test_quarto_includes_and_inherited_bibliographies(folder):
    folder.write("_quarto.yml", "bibliography: top.bib")
    folder.write("p/_metadata.yml", "bibliography:\n  - near.bib\n  - gone.bib")
    folder.write("p/parts/_a.qmd", "@a\n\n{{< include parts/_b.qmd >}}\n{{< include /p/main.qmd >}}")
    folder.write("p/parts/_b.qmd", "\n @b")
    bibliographies = [folder.write(name, "") for name in ("top.bib", "p/near.bib")]
    manuscript = read(folder, "p/main.qmd", "{{< include /p/parts/_a.qmd >}}\n\n{{< include lost.qmd >}}")
    assert (keys(manuscript), manuscript.bibliographies) == ("a b", bibliographies)
    assert place(manuscript.citations[1].position) == "_b.qmd:2:2"
    assert reasons(manuscript.unread) == ["the included file `lost.qmd` was not found"]
    assert reasons(manuscript.unread_bibliographies) == ["the bibliography `gone.bib` was not found"]


@pytest.mark.parametrize(
    ("main", "expected"), [("_quarto.yml", "i a z"), ("index.qmd", "i a z"), (".", "i a z"), ("a.qmd", "a")]
)
def test_a_quarto_book(folder, main, expected):
    book = (
        "book:\n  chapters:\n    - index.qmd\n    - part: One\n      chapters: [a.qmd]\n  appendices: [z.qmd]"
    )
    folder.write("_quarto.yml", book)
    for name in ("index", "a", "z", "unlisted"):
        folder.write(f"{name}.qmd", f"@{name[0]}")
    manuscript = read(folder, main)
    assert (keys(manuscript), manuscript.unread) == (expected, [])


def test_bookdown_and_child_documents(folder):
    folder.write("_bookdown.yml", "book_filename: thesis")
    folder.write("01-a.Rmd", "@a\n\n```{r, child=c('_b.Rmd')}\n```\n```{r child=pick()}\n```")
    folder.write("_b.Rmd", "@b")
    bib = folder.write("r.bib", "")
    manuscript = read(folder, "index.Rmd", "---\ndate: !r Sys.Date()\nbibliography: r.bib\n---\n@i")
    assert (keys(manuscript), manuscript.bibliographies) == ("i a b", [bib])
    assert reasons(manuscript.unread) == ["a child document is named by code"]


@pytest.mark.parametrize(
    ("main", "expected"), [("myst.yml", "10.1234/a invented c"), ("b1.md", "invented c")]
)
def test_myst(folder, main, expected):
    folder.write("myst.yml", "project:\n  toc:\n    - file: a.md\n    - children:\n      - pattern: 'b*.md'")
    folder.write("a.md", "---\nlabel: first_page\n---\n% @no\n[@10.1234/a]")
    folder.write("b1.md", "@first_page @invented\n\n```{include} _c.md\n```")
    folder.write("_c.md", "{cite}`c`")
    bib = folder.write("refs/r.bib", "")
    manuscript = read(folder, main)
    assert (keys(manuscript), manuscript.bibliographies) == (expected, [bib])


@pytest.mark.parametrize("main", ["content", "content/02.body.md"])
def test_manubot(folder, main):
    folder.write("content/01.abstract.md", "[@tag:x; @pmid:12; @PMC34; @raw:here; @raw:elsewhere]")
    folder.write(
        "content/02.body.md", "{{ total }} [@y]\n\n[@tag:x]: doi:10.1234/X\n[@y]: https://example.org"
    )
    folder.write("content/manual-references.json", '[{"id": "here"}]')
    manuscript = read(folder, main)
    identifiers = ["doi:10.1234/X", "pmid:12", "pmcid:PMC34", None, None, "url:https://example.org"]
    assert [citation.identifier for citation in manuscript.citations] == identifiers
    assert {entry.key: entry.doi for entry in manuscript.entries} == {
        "tag:x": "10.1234/X",
        "y": None,
        "raw:here": None,
    }
    assert manuscript.unchecked_keys == {"raw:elsewhere"}


def test_an_empty_line_of_the_contents_is_passed_over(folder):
    folder.write("a.md", "@a")
    assert keys(read(folder, "myst.yml", "project:\n  toc:\n  -\n  - file: a.md")) == "a"


def test_jupyter_book(folder):
    folder.write("_toc.yml", "root: intro\nchapters:\n- file: one")
    folder.write("_config.yml", "bibtex_bibfiles: [r.bib]")
    folder.write("one.md", "{cite}`b`, with thanks to @someone")
    bib = folder.write("r.bib", "")
    manuscript = read(folder, "intro.md", "{cite:p}`a`")
    assert (keys(manuscript), manuscript.bibliographies) == ("a b", [bib])


def test_references_in_the_front_matter(folder):
    source = "@a\n\n---\nreferences:\n- id: a\n  DOI: 10.1234/a\n...\n"
    assert [(entry.key, entry.line, entry.doi) for entry in read(folder, "a.md", source).entries] == [
        ("a", 5, "10.1234/a")
    ]


def test_broken_front_matter_costs_only_the_bibliography(folder):
    manuscript = read(folder, "a.md", "---\ntitle: a: b\nbibliography: r.bib\n---\n@a")
    assert keys(manuscript) == "a"
    assert "not valid YAML" in manuscript.unread_bibliographies[0].reason


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_is_placed_by_its_own_lines(folder, indent):
    cells = [
        {"cell_type": "code", "outputs": [{"source": "@no"}], "source": ["@decorator"]},
        {"cell_type": "markdown", "source": ["# Über 🌸\n", 'A "claim" é🌸 [@a].']},
        {"cell_type": "markdown", "source": "Then\n@b"},
    ]
    text = json.dumps({"cells": cells}, indent=indent)
    manuscript = read(folder, "n.ipynb", text)
    positions = [citation.position for citation in manuscript.citations]
    assert [text.split("\n")[at.line - 1][at.column - 1 :][:2] for at in positions] == ["@a", "@b"]


def test_a_damaged_notebook_is_not_checked(folder):
    assert reasons(read(folder, "n.ipynb", '{"cells": [').unread) == [
        "cannot read n.ipynb: it is not valid JSON (line 1)"
    ]
