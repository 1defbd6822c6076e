"""What R Markdown, Quarto and Sphinx users write besides plain Pandoc."""

import pytest

from tests.manuscript.support import keys, read, reasons, wording

WORDING = {
    r"In $\frac{1}{2}$ of them": "In 1/2 of them",
    "As @a\u00a0[p. 3] says and @b\n[p. 4] too.": "As ^ says and ^ too.",
    "**Recall**@10 of Fe~3~O~4~@C, see @ref(fig:x) and **@a**.": "Recall? of Fe3O4?, see ? and ^.",
    "If x <y [@a] z> w": "If x <y ^ z> w",
    "A\n\n---\n\nNote: this @a\n\n---\n": "A | Note: this ^",
    "Term\n:   One\n\n    Two @a": "Term | One | Two ^",
    "+-----+-----+\n| One | Two |\n| a   | @b  |\n+-----+-----+\nEnd": "One a | Two ^ | End",
    r"\newcommand{\src}[1]{\cite{#1}}" + "\n\n" + r"It rose \src{a}.": "It rose ^.",
    "---\nheader-includes:\n  - \\newcommand{\\sys}{Orchis}\n---\n\\sys works": "Orchis works",
    "```{r, fig.cap='It\\'s \\\\emph{from} @a'}\n```": "It's from ^",
    '```{r}\n# caption = "@old"\nkable(x, caption = "From @a")\n```': "From ^",
    '```{r}\nplot + labs(caption = "By @someone")\n```': "",
    "```{r wide-a}\n```\n@wide-a, @suppfig-b, @apx-c": "?, ?, ?",
    "---\ncrossref:\n  custom:\n    - key: map\n---\nSee @map-a": "See ?",
    "{abbr}`ML (machine learning)`{cite:empty}`a`\n\n```{own-box}\nSo {cite}`b`\n```": "ML | So ^",
}


@pytest.mark.parametrize(("source", "expected"), WORDING.items())
def test_wording(folder, source, expected):
    assert wording(read(folder, "paper.Rmd", source)) == expected


@pytest.mark.parametrize(
    "source",
    [
        '---\nappendix: "more.Rmd"\n---\n',
        '```{r}\ncat(knitr::knit_child("more.Rmd"))\n# knit_child("gone.Rmd")\n```',
        "`r knitr::knit_child('more.Rmd')`",
    ],
)
def test_documents_that_r_adds(folder, source):
    folder.write("more.Rmd", "@a")
    manuscript = read(folder, "paper.Rmd", source)
    assert (keys(manuscript), manuscript.unread) == ("a", [])


def test_a_key_may_end_in_an_underscore_and_an_unused_footnote_cites_nothing(folder):
    source = "@ash_orchids_ and _see @b_ too[^used]\n\n[^used]: @c\n\n[^left-over]: @d"
    assert keys(read(folder, "paper.md", source)) == "ash_orchids_ b c"


def test_what_is_not_read_is_named(folder):
    manuscript = read(folder, "paper.Rmd", "`r knit_child(name)`\n\n```{eval-rst}\n:cite:`a`\n```")
    assert reasons(manuscript.unread) == ["a child document is named by code", "reStructuredText is not read"]


def test_a_bookdown_book_without_settings_or_with_a_merged_copy(folder):
    folder.write("01-one.Rmd", "@b")
    assert keys(read(folder, "index.Rmd", "---\nsite: bookdown::bookdown_site\n---\n@a")) == "a b"
    folder.write("_bookdown.yml", "book_filename: thesis")
    folder.write("thesis.Rmd", "@a @b")
    assert keys(read(folder, "index.Rmd")) == "a b"


def test_the_default_quarto_profile(folder):
    folder.write("_quarto.yml", "profile:\n  default: print")
    folder.write("_quarto-print.yml", "bibliography: r.bib\nbook:\n  chapters: [index.qmd, one.qmd]")
    folder.write("one.qmd", "@b")
    file = folder.write("r.bib", "")
    manuscript = read(folder, "index.qmd", "@a")
    assert (keys(manuscript), manuscript.bibliographies) == ("a b", [file])


def test_a_sphinx_key_prefix(folder):
    folder.write("r.bib", "@misc{a,}")
    manuscript = read(folder, "page.md", "{cite}`x-a`\n\n```{bibliography} r.bib\n:keyprefix: x-\n```")
    assert [entry.key for entry in manuscript.entries] == ["x-a"]
