import io
import json
import zipfile

import pytest

from tests.checks.manuscript.papers import backing, paper
from tests.manuscript.readers.test_docx import control
from tests.manuscript.support import docx, field, keys, link, paragraph, read, run, zotero

BIB = "@book{a, author={Ash, Ann}, year=2020}\n@book{b, author={Birch, Bo}, year=2018}@book{cedar17}"
OPENINGS = {
    "tex": "\\bibliography{refs}Moss \\cite{a}.",
    "Rnw": "\\bibliography{refs}Moss \\cite{a}.",
    "qmd": "---\nbibliography: refs.bib\n---\n\nMoss [@a].",
    "typ": '#bibliography("refs.bib")\nMoss @a.',
    "html": '<p>Moss <span data-cites="a">(Ash 2020)</span>.</p>',
}


def unread(folder, suffix, text):
    """In a paper whose first paragraph has a citation that is read."""
    folder.write("refs.bib", BIB)
    folder.write("sites.csv", "site,source\nBog,[@b]\nFen,[@someone]")
    folder.write("rows.R", '# "[@a]"\nrows <- "[@b]"')
    folder.write("part.md", "Ferns [@b].")
    if suffix == "docx":
        rest = text if text.startswith("<") else run(text)
        content = docx(paragraph(run("Moss "), zotero({"title": "Moss"})) + paragraph(rest))
    else:
        content = f"{OPENINGS[suffix]}\n\n{text}"
    manuscript = read(folder, f"a.{suffix}", content)
    assert manuscript.citations and not manuscript.unread
    return len(manuscript.unread_citations)


FORMATS = ["tex", "qmd", "typ", "html", "docx"]
TYPED = [
    "Ferns do not (Berg, 2019).",
    "Ferns do not (see Berg et al. 2019a; Holm and Dahl 2001).",
    "Berg et al. (2019) saw none.",
    "Ferns do not (van der Berg, 2019, p. 3).",
    "Ferns do not (Berg 2019; Holm 2001).",
    "Ferns do not (see Berg et al. 2019 for a review).",
    "Ferns do not (do Carmo, 2019).",
    "Ferns do not [12].",
]
NOT_TYPED = [
    "We sampled twice (March 2019; June, 2020).",
    "It ran on a server (Windows 2000) in Norway (2019).",
    "We thank Ada Berg (Uppsala, 2019).",
    "The plots (n = 2019) lie in Norway and Sweden (2019).",
    "It is on the interval [1, 5], or in [0, 1], as x[1] is.",
    "The ratio was 3 (IQR [2], range [1-4]).",
    "We sampled twice (March 2019; June 2020), in Norway 2019 and Sweden 2020 for a week.",
    "We caught L. finchii (Inger, 1966) and the shark Carcharhinus acronotus (Poey, 1860).",
    "Ada Berg (1901-1999) agreed.",
]


@pytest.mark.parametrize("suffix", FORMATS)
def test_typed_citations_are_counted_in_every_format(folder, suffix):
    assert {text: unread(folder, suffix, text) for text in TYPED} == dict.fromkeys(TYPED, 1)
    assert {text: unread(folder, suffix, text) for text in NOT_TYPED} == dict.fromkeys(NOT_TYPED, 0)


def cell(code, options=""):
    return f"```{{r{options}}}\n{code}\n```"


LISTING = "\\begin{lstlisting}%s\nx = 1 (*@\\cite{b}@*)\n\\end{lstlisting}"
BOOKMARK = '<w:bookmarkStart w:name="%s"/>'
COUNTED = [
    ("qmd", cell('kable(data.frame(Source = "[@b]"))')),
    ("qmd", cell('sources <- c("@b")', ", include=FALSE")),
    ("qmd", cell('kable(x, caption = "Sites [@a]", col.names = "\\\\citep{b}")')),
    ("qmd", cell('paste0("[@", x, "]")')),
    ("qmd", cell('paste0("@", sites$bibkey)')),
    ("qmd", cell('read.csv(here("sites.csv"))')),
    ("qmd", '```{python}\nprint(f"[@{key}]")\n```'),
    ("qmd", cell("read.table(text = '\nBog [@b]\n')")),
    ("qmd", cell("glue('@{citekey}')")),
    ("qmd", cell("source('rows.R')")),
    ("qmd", cell("Ferns [@b].", ", engine='asis'")),
    ("qmd", "```{python}\nprint(f'[@{key}]')\n```"),
    ("qmd", '```{stata}\ndisplay "[@b]"\n```'),
    ("qmd", "As `r Citet(bib, 'b')` saw."),
    ("qmd", 'It is `r if (x) "so [see @zz]"`.'),
    ("qmd", "```{=html}\n<td>[@b]</td>\n```"),
    ("qmd", '::: {.callout-note title="After @b"}\nText\n:::'),
    ("qmd", "---\nauthor-note: After [@b].\n---"),
    ("qmd", "$$x \\text{ by \\cite{b}}$$"),
    (
        "qmd",
        "Ferns [(Berg, ](https://www.zotero.org/google-docs/?Ab12Cd)[2019)](https://www.zotero.org/google-docs/?Ab12Cd).",
    ),
    ("qmd", "Ferns {% cite b %}."),
    ("qmd", "Ferns do not (Birch 2018)."),
    ("tex", "Birch (2018) saw none."),
    ("tex", "Ferns [@b]."),
    ("tex", r"\foreach \k in {a,b} {\cite{\k}}"),
    ("tex", r"\def\src#1.{\cite{#1}} Ferns \src b."),
    ("tex", r"\newenvironment{from}[1]{\cite{#1}}{}\begin{from}{b}Ferns\end{from}"),
    ("tex", r"\newacronym{x}{X}{Xylem \cite{b}}"),
    ("tex", r"\DeclareAcronym{x}{short=X, cite=b}"),
    ("tex", r"\begin{longtblr}[caption={After \cite{b}}]{ll}Bog\end{longtblr}"),
    ("tex", r"Ferns \source{cedar17}."),
    ("tex", r"\csvautotabular{sites.csv}"),
    ("tex", r"Ferns \href{https://paperpile.com/c/Doc1/aaaa}{1}."),
    ("tex", LISTING % "[escapeinside={(*@}{@*)}]"),
    ("Rnw", '<<results="asis">>=\nxtable(data.frame("\\\\cite{b}"))\n@'),
    ("typ", "#for key in keys [#cite(label(key))]"),
    ("typ", '#eval("Bog @b", mode: "markup")'),
    ("typ", r"Ferns \cite{b}."),
    ("html", '<p>Ferns <a href="#ref-b">2</a>.</p>'),
    ("docx", "Ferns {Berg, 2019 #12}."),
    ("docx", "Ferns {{12 Berg,Ada 2019}}."),
    ("docx", "Ferns [@b]."),
    ("docx", field("ADDIN PAPERS2_CITATIONS <citation/>", "(Berg, 2019)")),
    ("docx", control("rw.citation.1", run("1"))),
    ("docx", control("1f:2a", run("1")).replace("<w:tag", '<w:alias w:val="SmartCite Citation"/><w:tag')),
    ("docx", BOOKMARK % "ZOTERO_BREF_a1" + run("(Berg, 2019)")),
    ("docx", f'<w:hyperlink w:anchor="_ENREF_3">{run("3")}</w:hyperlink>'),
]
SILENT = [
    ("qmd", cell('kable(x, caption = "Sites [@b]")')),
    ("qmd", cell('kable("[@b]")', ", eval=FALSE")),
    (
        "qmd",
        cell(
            '# after "[@b]"\nfit@b; find(x, "//*[@id]", "//a[@b]"); mail("a@b.org", "@someone", "[@fig-x]")'
        ),
    ),
    ("qmd", cell('paste0(user, "@", host); read.csv("absent.csv")')),
    ("qmd", '```r\nkable("[@b]")\n```'),
    ("qmd", "Write `(Berg, 2019)`, `\\cite{b}` or [\\@b]. <!-- (Berg, 2019) -->"),
    ("qmd", "---\nnocite: |\n  @b\nabstract: As in [@b].\ntwitter: '@someone'\n# note: '[@b]'\n---"),
    ("qmd", "Ash et al. (2020) saw it, and so did we [@a]."),
    ("qmd", "# References\n\nBerg et al. (2019). Mosses.\n\nHolm & Dahl (2001). Sedges."),
    (
        "tex",
        r"Berg et al. (2019)~\cite{b} saw it in $[3]$. \verb|(Berg, 2019)| \todo{\cite{b}} % (Berg, 2019)",
    ),
    ("tex", r"\def\src#1.{\cite{#1}}\def\key{b}\cite{\key}"),
    ("tex", LISTING % ""),
    ("tex", r"\package{b} \gene{abc12} \begin{tabular}{@{}l@{}}Bog\end{tabular}"),
    ("qmd", cell("knit_child('part.md'); recite(x) # Citet(bib, 'b')")),
    ("qmd", "```{julia}\ny = x' * z; @b f(y')\n```"),
    (
        "typ",
        '#let see(key) = cite(key, form: "prose")\n#see(<b>) #show cite: it => cite(it.key)\n#let x = "@b"',
    ),
    ("html", "<p>Write <code>[@b]</code>.</p>"),
    ("docx", field("REF _Ref1 \\h", "Table 1") + BOOKMARK % "_Ref1" + link("https://example.org", "a site")),
    ("docx", control("Citation", zotero({"title": "Ferns"})) + control("excitement", run("high"))),
]


@pytest.mark.parametrize(("suffix", "text"), COUNTED)
def test_what_may_cite_is_counted_once(folder, suffix, text):
    assert unread(folder, suffix, text) == 1


@pytest.mark.parametrize(("suffix", "text"), SILENT)
def test_what_was_read_or_cites_nothing_is_not(folder, suffix, text):
    assert unread(folder, suffix, text) == 0


def test_a_workbook_that_code_reads(folder):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "<sst><si><t>[@b]</t></si><si><t>@someone</t></si></sst>")
    folder.write("sites.xlsx", workbook.getvalue())
    folder.write("damaged.xlsx", "PK")
    assert unread(folder, "qmd", cell("read_excel('sites.xlsx'); read_excel('damaged.xlsx')")) == 1
    assert (
        "sites.xlsx: could not read 1 apparent citation in code or its data\n"
        in folder.run("citations", "a.qmd").out
    )


def test_a_notebooks_code(folder):
    cells = [{"cell_type": "code", "source": ["@cache\n", "rows = ['[@b]']"]}]
    manuscript = read(folder, "a.ipynb", json.dumps({"cells": cells}, indent=1))
    assert (keys(manuscript), [one.position.line for one in manuscript.unread_citations]) == ("", [7])


def test_the_lint_counts_them_and_shows_no_text(folder):
    body = "Moss spreads \\cite{ash}.\n\nFerns do not (Berg, 2019).\nNor do sedges (Holm, 2001)."
    paper(folder, body, backing(1, "Moss spreads"))
    result = folder.run("-v")
    assert "paper.tex: could not read 2 apparent citations typed as text (lines 5, 6)" in result.out
    assert "; not checked: 2 apparent citations" in result.out
    assert (result.status, "Berg" in result.out) == (0, False)
    assert folder.rules("--require", "uncovered-citation") == ["uncovered-citation"]
    assert len(folder.run("citations", "--format", "json").json["not_checked"]) == 1


def test_they_excuse_only_a_record_in_their_own_paragraph(folder):
    records = [backing(1, "Ferns do not", "birch"), backing(2, "Sedges vary", "cedar"), backing(3, "Gone")]
    paper(folder, "Ferns do not (Berg, 2019).\n\nSedges vary.", *records)
    found = [(one["rule"], one["record"]) for one in folder.lint()["findings"]]
    assert found == [("uncited-record", "R-0002"), ("anchor-missing", "R-0003")]
