"""Reference lists written in LaTeX: `\\bibitem`, and the `.bbl` files of BibTeX and biber."""

import re
from pathlib import Path

from ledger_lint.identifiers import find, find_doi
from ledger_lint.manuscript.bibliography.tex.syntax import Tex
from ledger_lint.manuscript.entry import BibEntry, Bibliography
from ledger_lint.manuscript.model import FileText

_ITEM = re.compile(r"%[^\n]*|\\(?:(bibitem|bib|entry|harvarditem)(?![a-zA-Z])|.)")


def parse(text: str, file: Path) -> Bibliography:
    return Bibliography(tuple(entries_in(Tex(FileText(file, text)), 0, len(text))))


def entries_in(tex: Tex, start: int, end: int) -> list[BibEntry]:
    """The entries with their identifiers. Styles set titles and authors too freely for those to be read."""
    source = tex.source
    items = [item for item in _ITEM.finditer(tex.text, start, end) if item[1]]
    entries = []
    for item, stop in zip(items, [*(item.start() for item in items[1:]), end], strict=False):
        at = tex.after_groups(item.end(), 2) if item[1] == "harvarditem" else tex.after_options(item.end())
        if key := tex.group(at):
            text = re.sub(r"(?m)^[ \t]*%.*|\\(?=[_%&#])", "", tex.text[key.after : stop])
            link = re.search(r"https?://[^\s{}]*[^\s{}.,]", text)
            entries.append(
                BibEntry(
                    tex[key].strip(),
                    source.file,
                    source.position(item.start()).line,
                    doi=find_doi(text.replace("\\", " ")) if "doi" in text.lower() else None,
                    url=link[0] if link else None,
                    pmid=find("pmid", text),
                    arxiv=find("arxiv", text),
                )
            )
    return entries
