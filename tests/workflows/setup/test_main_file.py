import pytest

from ledger_lint.cli import given
from tests.checks.manuscript.papers import BIB, tex
from tests.manuscript.support import docx, paragraph, run, zotero

ONE, MANY = "Moss spreads \\cite{ash}.\n", "Ferns do not \\cite{birch}.\n" * 8
FRONT = "---\nbibliography: refs.bib\n---\n\n"
MARKDOWN, LONG_MARKDOWN = "Moss spreads [@ash].\n\n", "Ferns do not [@birch].\n\n" * 8
PAGE = '<p>Moss spreads <span class="citation" data-cites="ash">(Ash 2020)</span>.</p>'
WORD = docx(paragraph(run("Moss spreads "), zotero({"title": "Moss"})))
BOOK = {
    "_quarto.yml": "book:\n  chapters: [index.qmd, one.qmd]\nbibliography: refs.bib",
    "index.qmd": "Hello",
}

CLEAR = {
    "a leftover chapter": (
        "main.tex",
        {"main.tex": tex("\\input{one}\n%\\input{two}"), "one.tex": ONE, "two.tex": MANY},
    ),
    "nothing cited yet": ("draft.tex", {"draft.tex": tex("Moss."), "two.tex": MANY}),
    "a named root": ("z.tex", {"z.tex": tex(ONE), "two.tex": f"%!TEX root = z.tex\n{MANY}"}),
    "a subfile": ("z.tex", {"z.tex": tex(ONE), "two.tex": "\\documentclass[z]{subfiles}" + MANY}),
    "a figure": ("one.tex", {"one.tex": ONE, "figure.tex": "\\documentclass{standalone}Axis"}),
    "rendered HTML": ("manuscript.md", {"manuscript.md": MARKDOWN, "manuscript.html": PAGE}),
    "HTML by another name": ("moss.Rmd", {"moss.Rmd": MARKDOWN, "docs/index.html": PAGE}),
    "all that Quarto renders": (
        "moss.qmd",
        {"moss.qmd": FRONT + MARKDOWN, "moss.tex": tex(ONE), "moss.md": FRONT + MARKDOWN, "moss.html": PAGE},
    ),
    "Quarto's output": ("moss.qmd", {"moss.qmd": FRONT + MARKDOWN, "_manuscript/index.tex": tex(ONE)}),
    "a paper among its data": ("analysis/moss.tex", {"analysis/moss.tex": tex(ONE), "thesis.odt": "PK"}),
    "Sweave's LaTeX": ("paper.Rnw", {"paper.Rnw": tex(ONE), "paper.tex": tex(ONE)}),
    "a notebook of that name": ("paper.tex", {"paper.tex": tex(ONE), "paper.Rmd": "An analysis."}),
    "notes beside Word": ("paper.docx", {"paper.docx": WORD, "paper.md": "To do."}),
    "a letter": ("moss.tex", {"moss.tex": tex(MANY), "letter.tex": tex(ONE)}),
    "an old version": ("moss.tex", {"moss.tex": tex(MANY), "old/main.tex": tex(ONE)}),
    "data beside a draft": ("draft.md", {"draft.md": "Moss.", "counts.txt": "1 2", "index.html": "Report"}),
    "HTML alone": ("moss.html", {"moss.html": PAGE}),
    "plain text": ("paper.txt", {"paper.txt": "Moss spreads."}),
}
UNCLEAR = {
    "an old version cites more": {"main.tex": tex(ONE), "old/draft.tex": tex(MANY)},
    "another document cites more": {"main.tex": tex(ONE), "proposal.tex": tex(MANY)},
    "a backup has the usual name": {"moss.tex": tex(MANY), "backup/main.tex": tex(MANY)},
    "a Typst chapter": {"main.typ": '@ash #bibliography("refs.bib")', "two.typ": "Ferns @birch. " * 8},
    "a chapter outside the book": {**BOOK, "one.qmd": MARKDOWN, "two.qmd": LONG_MARKDOWN},
    "notes that mention people": {"notes.md": "Ask @ada.", "paper.docx": docx(paragraph(run("Moss.")))},
    "a supplement cites more": {"moss.tex": tex(ONE), "supplement.tex": tex(MANY)},
    "a chapter with its own list": {"moss.tex": tex(ONE), "two.tex": MANY + "\\bibliography{refs}"},
    "only notes": {"notes.md": "Buy milk."},
    "posts as data": {"data/posts.md": "Hello @ada."},
    "a script beside a thesis that is not read": {"thesis.odt": "PK", "main.Rmd": "Load the counts."},
    "a codebook": {"data/codebook.md": "Height is in metres."},
}


def init(repo, contents):
    for name, content in {"refs.bib": BIB, **contents}.items():
        repo.write(name, content)
    return repo.run("init")


@pytest.mark.parametrize("case", CLEAR)
def test_the_manuscript_is_told_from_what_lies_around_it(repo, case):
    main, contents = CLEAR[case]
    result = init(repo, contents)
    assert result.out.startswith(f"Manuscript: {main}\n"), result.err


@pytest.mark.parametrize("case", UNCLEAR)
def test_in_doubt_nothing_is_adopted(repo, case):
    result = init(repo, UNCLEAR[case])
    assert (result.status, list(repo.path.rglob("*.jsonl"))) == (2, [])
    assert "the manuscript could be" in result.err


@pytest.mark.parametrize(
    ("contents", "said"),
    [
        ({"data/run1.txt": "1\t0.2"}, "found no manuscript here"),
        ({"coverage/index.html": "<p>90%</p>"}, "found no manuscript here"),
        ({"data/run1.txt": "1\t0.2", "thesis.org": "* Moss"}, "cannot read `thesis.org`"),
        ({"thesis.html": "<p>Moss</p>", "thesis.org": "* Moss"}, "cannot read `thesis.org`"),
        ({"notes.md": "To do.", "thesis.odt": "PK"}, "cannot read `thesis.odt`"),
    ],
)
def test_data_is_never_offered(repo, contents, said):
    result = init(repo, contents)
    assert (result.status, said in result.err, "run1" in result.err) == (2, True, False)


@pytest.mark.slow
def test_a_chapters_folder_leads_to_its_root(repo):
    repo.write("z.tex", tex("\\input{parts/one}"))
    repo.write("parts/one.tex", f"%!TEX root = ../z.tex\n{ONE}")
    assert repo.run("init", "parts").out.startswith("Manuscript: z.tex\n")


@pytest.mark.parametrize(("answer", "status", "ledgers"), [("2", 0, 1), ("0", 2, 0)])
def test_at_a_terminal_the_user_is_asked(repo, monkeypatch, answer, status, ledgers):
    monkeypatch.setattr(given, "at_terminal", lambda: True)
    for name in ("one.tex", "two.tex"):
        repo.write(name, tex(ONE))
    result = repo.run("init", "--track-quotes", "--no-merge-driver", "--no-zotero", stdin=f"{answer}\n")
    assert (result.status, len(list(repo.path.glob("*.jsonl")))) == (status, ledgers)
    assert ("Manuscript: two.tex" in result.out) == bool(ledgers)
