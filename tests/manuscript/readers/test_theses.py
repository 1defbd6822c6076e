"""Habits of long documents: listings, chapters in files of their own, and several reference lists."""

import pytest

from tests.checks.manuscript.papers import BIB, found, head, tex, unchecked
from tests.manuscript.support import keys, read, reasons, wording


def environment(name, arguments, code="int n = 0;"):
    return f"\\begin{{{name}}}{arguments}\n{code}\n\\end{{{name}}}"


CAPTIONS = [
    ("a.tex", environment("lstlisting", "[language=C,\ncaption={Sorting \\cite{a}.}]")),
    ("a.tex", environment("lstlisting", r"[caption=Sorting \cite{a}., label=lst:x]")),
    ("a.tex", environment("lstlisting", r" [caption={[Short \cite{a}]Sorting \cite{a}.}]")),
    ("a.tex", environment("lstlisting", "[%caption={Old \\cite{b}},\ntitle={Sorting \\cite{a}.}]")),
    ("a.tex", environment("minted", r"[label={Sorting \cite{a}.}]{c}")),
    ("a.tex", environment("tcblisting", r"{listing only, title={Sorting \cite{a}.}}")),
    ("a.tex", r"\lstnewenvironment{code}[1]{}{}" + environment("code", r"{Sorting \cite{a}.}")),
    ("a.tex", r"\lstinputlisting[caption={Sorting \cite{a}.}]{sort.c}"),
    ("a.tex", r"\lstset{language=C, caption={Sorting \cite{a}.}}"),
    ("a.qmd", '```{#lst-sort .c lst-cap="Sorting [@a]."}\nint n;\n```'),
    ("a.md", '```{.c caption="Sorting [@a]."}\nint n;\n```'),
    ("a.md", "```{code-block} c\n:caption: Sorting {cite:p}`a`.\nint n;\n```"),
    ("a.typ", "#figure(```c\nint n;\n```, caption: [Sorting #cite(<a>).])"),
]


@pytest.mark.parametrize(("name", "text"), CAPTIONS)
def test_a_listings_caption_is_read(folder, name, text):
    manuscript = read(folder, name, text)
    assert (keys(manuscript), wording(manuscript).removeprefix("? | ")) == ("a", "Sorting ^.")


@pytest.mark.parametrize(
    "text",
    [
        environment("lstlisting", "", r"[caption={\cite{a}}]"),
        environment("lstlisting", "[language=TeX]", r"caption={\cite{a}}"),
        environment("verbatim", r"[caption={\cite{a}}]"),
        r"\lstset{morekeywords={cite}}\inputminted[linenos]{c}{sort.c}",
    ],
)
def test_a_listings_code_and_settings_are_not(folder, text):
    assert wording(read(folder, "a.tex", text)) == ""


def chunk(options, code=""):
    return f"```{{r{options}}}\n{code}\n```\n\n"


@pytest.mark.parametrize("root", ["'../'", "here::here()", 'normalizePath("..")'])
@pytest.mark.parametrize(
    "child",
    [
        chunk(", child = 'thesis/ferns.Rmd'"),
        chunk(', child = here::here("thesis", "ferns.Rmd"), eval = TRUE'),
        chunk(', child = c(file.path("thesis", "ferns.Rmd"))'),
        chunk("", "#| child: thesis/ferns.Rmd"),
        chunk("", "cat(knitr::knit_child(input = 'thesis/ferns.Rmd', quiet = TRUE))"),
        "`r knit_child(here('thesis/ferns.Rmd'))`",
    ],
)
def test_children_are_found_from_the_working_folder(folder, root, child):
    folder.write("thesis/ferns.Rmd", "Ferns do not [@b].")
    setup = chunk(" setup", f"knitr::opts_knit$set(root.dir = {root})")
    manuscript = read(folder, "thesis/core.Rmd", f"{setup}Moss spreads [@a].\n\n{child}")
    assert (keys(manuscript), reasons(manuscript.unread)) == ("a b", [])


@pytest.mark.parametrize(("comment", "key"), [("", "there"), ("# ", "here")])
def test_the_working_folder_comes_first(folder, comment, key):
    folder.write("text/part.Rmd", "@there")
    folder.write("part.Rmd", "@here")
    setup = chunk("", f'{comment}opts_knit$set(root.dir = "text")')
    assert keys(read(folder, "a.Rmd", setup + chunk(", child='part.Rmd'"))) == key


@pytest.mark.parametrize("value", ["parts", "file.path(folder, 'a.Rmd')", "c(paste0(x, '.Rmd'))"])
def test_a_child_that_code_names_is_not_guessed_at(folder, value):
    manuscript = read(folder, "a.Rmd", chunk(f", child = {value}"))
    assert reasons(manuscript.unread) == ["a child document is named by code"]


def test_sweave_children_are_read_in_their_place(folder):
    folder.write("parts/ferns.Rnw", "Ferns \\cite{b}.")
    text = "\\cite{a}\n<<x, child='parts/ferns.Rnw'>>=\n@\n<<child='no.Rnw', eval=FALSE>>=\n@\n\\cite{c}"
    manuscript = read(folder, "a.Rnw", text)
    assert (keys(manuscript), reasons(manuscript.unread)) == ("a b c", [])


def markdown(settings):
    return f"---\n{settings}\n---\n\nMoss [@ash; @web; @zz]."


ALEXANDRIA = (
    '#show: alexandria(prefix: "w-", read: p => read(p))\n#bibliography("refs.bib")\n@ash @w-web @w-ash\n'
)
LABELLED = r"\addbibresource[label=one]{refs.bib}\addbibresource[datatype=bibtex, label={two}]{web.bib}"
SEVERAL_LISTS = [
    ("a.qmd", markdown("bibliography:\n  main: refs.bib\n  soft: [web.bib]")),
    ("a.qmd", markdown("format:\n  pdf:\n    bibliography: {main: refs.bib, soft: web.bib}")),
    ("a.md", markdown("bibliography_main: refs.bib\nbibliography_web: web.bib\nbibliography-title: Works")),
    ("a.tex", LABELLED + r"\begin{refsection}[one, two]\cite{ash,web,zz}\end{refsection}"),
    ("a.tex", LABELLED + r"\newrefsection[two,refs.bib]\cite{ash,web,zz}"),
    ("a.tex", r"\addbibresource[glob]{*.bib}\cite{ash,web,zz}"),
    ("a.typ", ALEXANDRIA + '#bibliographyx("web.bib", title: "Web", prefix: "w-")'),
    ("a.typ", ALEXANDRIA + '#bibliographyx("web.bib")'),
    ("a.typ", ALEXANDRIA + '#let web = "w-"\n#load-bibliography("web.bib", prefix: web)'),
]


@pytest.mark.parametrize(("name", "text"), SEVERAL_LISTS)
def test_with_several_lists_only_the_invented_key_is_unknown(folder, name, text):
    folder.write("refs.bib", BIB)
    folder.write("web.bib", "@misc{web, title={Web}}")
    folder.write(name, text)
    folder.ledger("evidence.ledger.jsonl", [], head(name))
    (finding,) = folder.lint("--ignore", "uncovered-citation")["findings"]
    invented = "w-ash" if name == "a.typ" else "zz"
    assert finding["message"] == f"`{invented}` is not in the bibliography."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"\addbibresource[label=one]{refs.bib}\newrefsection[other]\cite{zz}"),
        ("a.typ", '#bibliographyx("refs.bib", prefix: config.prefix)\n@w-ash'),
    ],
)
def test_a_list_that_cannot_be_told_accuses_no_key(folder, name, text):
    folder.write("refs.bib", BIB)
    folder.write(name, text)
    folder.ledger("evidence.ledger.jsonl", [], head(name))
    assert (folder.rules(), unchecked(folder)) == (["uncovered-citation"], {"unknown-key"})


@pytest.mark.parametrize(
    "line",
    [
        "%!TEX root = ../main.tex",
        "% !TeX root=../main",
        '%%% TeX-master: "../main"',
        r"\documentclass[../main.tex]{subfiles}",
    ],
)
def test_a_chapter_has_the_macros_files_and_bibliography_of_its_root(folder, line):
    folder.write("book/refs.bib", BIB)
    body = r"\newcommand{\see}[1]{\cite{#1}}\cite{cedar}\input{gone}\input{table}\input{chapters/one}"
    folder.write("book/main.tex", tex(body))
    folder.write("book/table.tex", r"Rows \cite{birch}.")
    manuscript = read(folder, "book/chapters/one.tex", f"{line}\nMoss \\see{{zz}}. \\input{{table}}")
    assert (keys(manuscript), reasons(manuscript.unread)) == ("zz birch", [])
    folder.ledger("evidence.ledger.jsonl", [], head("book/chapters/one.tex"))
    assert found(folder, "--ignore", "uncovered-citation") == [("unknown-key", "book/chapters/one.tex", 2)]


@pytest.mark.parametrize("root", ["a.tex", "gone.tex", "../../outside.tex"])
def test_a_root_that_leads_nowhere_changes_nothing(folder, root):
    manuscript = read(folder, "a.tex", f"%!TEX root = {root}\nMoss \\cite{{a}}.")
    assert (wording(manuscript), manuscript.root, reasons(manuscript.unread)) == ("Moss ^.", None, [])


def test_a_whole_document_has_no_root(folder):
    folder.write("main.tex", tex(""))
    assert read(folder, "a.tex", "%!TEX root = main.tex\n" + tex("Moss")).root is None
