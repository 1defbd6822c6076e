"""Which files are manuscripts, and in which format."""

from pathlib import Path

from ledger_lint.tree import Tree

FORMATS = {
    **dict.fromkeys((".tex", ".ltx", ".latex", ".rnw", ".rtex"), "latex"),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd", ".myst", ".ipynb"), "markdown"),
    ".typ": "typst",
    **dict.fromkeys((".docx", ".docm"), "docx"),
    ".pdf": "pdf",
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".txt", ".text"), "text"),
}
UNREAD_FORMATS = (".doc", ".odt", ".rtf", ".lyx", ".pages")
"""People write papers in these too."""
PLAINLY_READ = (".rst", ".adoc", ".org")
"""And in these, whose text is read as that of any other file, without its citations."""
TEXT_FILES = "text files"
"""The format of a work that is no paper: code, any other text file, or a folder of them."""
BIBLIOGRAPHIES = (".bib", ".bibtex", ".biblatex", ".bbl", ".ris", ".json", ".yaml", ".yml")
PROJECT_FILES = ("myst.yml", "_quarto.yml", "_quarto.yaml", "_bookdown.yml", "_toc.yml")


def format_of(tree: Tree, main: Path) -> str | None:
    """The format that `main` would be read as. A folder or a project file stands for its Markdown files."""
    if main.name in PROJECT_FILES or tree.is_dir(main):
        return "markdown"
    return FORMATS.get(main.suffix.lower())
