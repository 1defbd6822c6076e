"""Prints how many claims `embed` places: `python -m benchmarks.embed_accuracy FOLDER`. It needs pandoc.

The folder holds `manuscripts/`, and `pdfs-wide/` with PDFs and `cases.jsonl` (`pdf`, `kind`, `quote`).
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.sources_accuracy import read_cases
from ledger_lint.project.options import Options
from ledger_lint.workflows.share.embed import Embedded, EmbedOptions, embed
from ledger_lint.workflows.sources.citations import list_citations

PAPERS = {
    "latex-custom-macro": ("paper.tex", "paper.tex", "references.bib"),
    "manubot": ("content", "content/[0-9]*.md", None),
    "jupyter-quarto": ("index.ipynb", "index.ipynb", "ref.bib"),
}
"""The main file, what pandoc is given, and the bibliography."""
_KINDS = {"true": "their own sentences", "not dropped": "sentences without their “not”"}
_PRINTED_CITATION = re.compile(r" ?\[[\d\s,–-]+\]| ?\([^()]*[a-z.],? (?:19|20)\d\d[a-z]?\)")


def write_ledger(file: Path, anchors: Sequence[dict[str, Any]]) -> Path:
    """One claim for each anchor."""
    lines: list[dict[str, Any]] = [
        {"ledger": {"schema_version": "0.4.0", "work": {"title": "A", "type": "other"}}}
    ]
    for number, anchor in enumerate(anchors, 1):
        ids = {"id": f"R-{number:04}", "claim_id": f"C-{number:04}"}
        claim = {
            "claim": anchor["exact"],
            "claim_type": "background",
            "anchor": anchor,
            "relation": "background",
        }
        source = {"key": "work", "no_identifier_reason": "None.", "retrieved_via": "human"}
        provenance = {"by_type": "human", "by": "A", "date": "2026-01-31"}
        lines.append(
            ids
            | claim
            | source
            | {"contestable": False, "contestable_reason": "A test.", "provenance": provenance}
        )
    file.write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")
    return file


def embed_in_rendered(corpus: Path, paper: str, suffix: str, scratch: Path) -> Embedded:
    """The anchors are those that `ledger-lint citations` drafts."""
    main, inputs, bibliography = PAPERS[paper]
    folder = shutil.copytree(corpus / "manuscripts" / paper, scratch / f"{paper}{suffix}")
    citations = list_citations(folder / main, Options()).citations
    anchors = [one.draft["anchor"] for one in citations if one.draft and "anchor" in one.draft]
    citing = ["--citeproc", f"--bibliography={bibliography}"] if bibliography else ["--citeproc"]
    rendered = folder / f"rendered{suffix}"
    command = ["pandoc", "-s", "--quiet", *citing, *sorted(folder.glob(inputs)), "-o", rendered]
    subprocess.run(command, cwd=folder, check=True)
    return embed(
        write_ledger(folder / "a.jsonl", anchors),
        rendered,
        folder / f"copy{suffix}",
        EmbedOptions(),
        Options(),
    )


def embed_in_pdf(pdf: Path, sentences: Sequence[str], scratch: Path) -> Embedded:
    """The sentences lose their printed citations, as those of a manuscript do."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    ledger = write_ledger(
        folder / "a.jsonl", [{"exact": _PRINTED_CITATION.sub("", one)} for one in sentences]
    )
    return embed(ledger, pdf, folder / "copy.pdf", EmbedOptions(), Options())


def _row(name: str, results: Sequence[Embedded]) -> str:
    claims = sum(one.claims for one in results)
    placed = claims - sum(len(one.not_located) for one in results)
    return f"| {name} | {claims:,} | {placed:,} | {placed / claims:.1%} |"


def main(corpus: Path, scratch: Path) -> None:
    print("| Paper | Claims | Placed | Share |\n|---|---|---|---|")
    for paper in PAPERS:
        for suffix in (".html", ".docx"):
            print(_row(f"{paper}, as {suffix}", [embed_in_rendered(corpus, paper, suffix, scratch)]))
    by_kind: dict[str, dict[str, list[str]]] = {}
    for case in read_cases(corpus / "pdfs-wide" / "cases.jsonl"):
        by_kind.setdefault(case["kind"], {}).setdefault(case["pdf"], []).append(case["quote"])
    for kind, name in _KINDS.items():
        pdfs = by_kind[kind].items()
        results = [embed_in_pdf(corpus / "pdfs-wide" / pdf, own, scratch) for pdf, own in pdfs]
        print(_row(f"{len(results)} PDFs, {name}", results))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LEDGER_LINT_CACHE_DIR"] = f"{scratch}/cache"
        main(Path(sys.argv[1]).resolve(), Path(scratch))
