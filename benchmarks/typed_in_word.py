"""Prints how well typed citations in Word are tied: `python -m benchmarks.typed_in_word FOLDER STYLE.csl...`.

Pandoc, which must be on the PATH, renders the papers of `manuscripts_accuracy` to Word in each style. That
leaves only text, and Pandoc knows what it cited.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.tree import Tree

PAPERS = {
    "jupyter-quarto": "ipynb+citations",
    "latex-biblatex-multicite": "latex",
    "latex-custom-macro": "latex",
    "latex-french": "latex",
    "myst": "markdown",
    "quarto-includes": "markdown",
}
"""Manubot's paper has no bibliography, and Typst's needs a later Pandoc."""
_FILES = {
    "jupyter-quarto": "index.ipynb",
    "latex-biblatex-multicite": "chapters/04*.tex",
    "latex-custom-macro": "paper.tex",
    "latex-french": "chapters/*.tex",
    "myst": "[01]*.md",
    "quarto-includes": "paper/sections/**/*.qmd paper/preprint/body.qmd",
}


def nodes(tree: Any, kind: str) -> Iterator[Any]:
    """The content of each node of this kind in Pandoc's document, but for those inside another."""
    if isinstance(tree, dict) and tree.get("t") == kind:
        yield tree["c"]
    elif isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child, kind)


def pandoc(folder: Path, *options: str) -> bytes:
    sources = (file for pattern in _FILES[folder.name].split() for file in sorted(folder.glob(pattern)))
    # The pictures are not in the corpus, and Pandoc stops at a missing one whose path is absolute.
    text = b"\n\n".join(file.read_bytes() for file in sources).replace(b"](/", b"](")
    bibliographies = [f"--bibliography={file}" for file in folder.rglob("*.bib")]
    command = ["pandoc", "--quiet", "-f", PAPERS[folder.name], "--citeproc", *bibliographies, *options]
    return subprocess.run(command, input=text, cwd=folder, check=True, capture_output=True).stdout


def known_citations(folder: Path, style: Path) -> tuple[Counter[str], dict[str, str]]:
    """How often each work is cited, and its printed entry."""
    blocks = json.loads(pandoc(folder, f"--csl={style}", "-t", "json"))["blocks"]
    listed = [inner for (name, *_), content in nodes(blocks, "Div") if name == "refs" for inner in content]
    entries = {one["c"][0][0].removeprefix("ref-"): _letters("".join(nodes(one, "Str"))) for one in listed}
    keys = (one["citationId"] for cited, _ in nodes(blocks, "Cite") for one in cited)
    return Counter(key for key in keys if key in entries), entries


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def found_citations(paper: Path, entries: dict[str, str]) -> Counter[str]:
    manuscript = read_manuscript(Tree(), paper, [paper.parent])
    printed = {one.key: _letters(one.typed.text) for one in manuscript.entries if one.typed}
    keys = {key: process.extractOne(text, entries, scorer=fuzz.ratio)[2] for key, text in printed.items()}
    return Counter(keys.get(one.key, one.key) for one in manuscript.citations)


def main(corpus: Path, styles: list[Path]) -> None:
    for style in styles:
        totals: Counter[str] = Counter()
        for name in PAPERS:
            known, entries = known_citations(corpus / name, style)
            with tempfile.TemporaryDirectory() as scratch:
                paper = Path(scratch, "paper.docx").resolve()
                pandoc(corpus / name, f"--csl={style}", "-o", str(paper))
                found = found_citations(paper, entries)
            counts = {"known": known.total(), "found": (found & known).total()}
            totals.update(counts := counts | {"surplus": (found - known).total()})
            print(f"  {name}: {counts}")
        share = totals["found"] / totals["known"]
        print(f"{style.stem}: {share:.1%} of {totals['known']:,} found, and {totals['surplus']} surplus")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), [Path(style).resolve() for style in sys.argv[2:]])
