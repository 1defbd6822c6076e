"""Prints how well typed citations in PDFs are tied: `python -m benchmarks.typed_accuracy FOLDER [-v]`.

The folder's `papers.jsonl` has the publishers' own tagging. A citation is right if it points to the tagged
reference and, in running text, its sentence holds the words around the tagged mark.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from ledger_lint.project.options import Options
from ledger_lint.text.folding import bare_letters
from ledger_lint.workflows.sources.citations import ListedCitation, list_citations

Row = dict[str, Any]


class Score(NamedTuple):
    counts: Counter[str]
    wrong: list[ListedCitation]
    missed: list[Row]


def letters(text: str) -> str:
    """Without figures, which a mark may have put between two words."""
    return "".join(filter(str.isalpha, bare_letters(text)))


def reference_for(entry: str | None, references: list[Row]) -> int | None:
    """The tagged reference whose title the printed entry holds, or else the one with the most like words."""
    if not entry:
        return None
    printed = letters(entry)
    titled = [at for at, one in enumerate(references) if letters(one.get("title") or "") in printed]
    titled = [at for at in titled if len(letters(references[at].get("title") or "")) > 15]
    choices = {at: references[at]["text"] for at in titled or range(len(references))}
    best = process.extractOne(entry, choices, scorer=fuzz.token_set_ratio, processor=_words)
    return best[2] if best else None


def _words(text: str) -> str:
    return " ".join(bare_letters(word) for word in text.replace(".", " ").replace(":", " ").split())


def first_listings(references: list[Row]) -> dict[int | None, int]:
    """For each reference, the first with its title. Some papers list a work twice."""
    titles = [letters(one.get("title") or "") for one in references]
    return {at: titles.index(title) if len(title) > 40 else at for at, title in enumerate(titles)}


def holds(sentence: str, tagged: Row) -> bool:
    """The tagged words run on past a sentence's ends, so those on one side will do, or all of a short one."""
    before, after = letters(tagged["before"]), letters(tagged["after"])
    return any(side and side in sentence for side in (before, after)) or sentence in before + after


def score(paper: Row, folder: Path) -> Score:
    found = list_citations(folder / paper["file"], Options()).citations
    works = first_listings(paper["references"])
    left = [row | {"reference": works[row["reference"]]} for row in paper["citations"]]
    tied = {one: reference_for(one, paper["references"]) for one in {one.reference for one in found}}
    references, wrong = {one: works.get(at) for one, at in tied.items()}, list[ListedCitation]()
    unplaced = []
    for one in found:
        sentence = letters(one.sentence)
        tagged = (row for row in left if row["reference"] == references[one.reference] and "before" in row)
        if row := next((row for row in tagged if holds(sentence, row)), None):
            left.remove(row)
        else:
            unplaced.append(one)
    for one in unplaced:
        if (row := {"reference": references[one.reference]}) in left:
            left.remove(row)
        else:
            wrong.append(one)
    missed = [row for row in left if "before" in row]
    running = sum("before" in row for row in paper["citations"])
    counts = Counter(found=len(found), wrong=len(wrong), running=running, missed=len(missed))
    return Score(counts, wrong, missed)


def figures(counts: Counter[str]) -> str:
    precision = 1 - counts["wrong"] / max(counts["found"], 1)
    recall = 1 - counts["missed"] / counts["running"]
    return f"precision {precision:.1%} of {counts['found']:,}, recall {recall:.1%} of {counts['running']:,}"


def papers_in(folder: Path) -> list[Row]:
    return list(map(json.loads, (folder / "papers.jsonl").read_bytes().splitlines()))


def main(folder: Path, is_verbose: bool) -> None:
    by_style: dict[str, Counter[str]] = {}
    for paper in papers_in(folder):
        counts, wrong, missed = score(paper, folder)
        for style in (paper["style"], "all"):
            by_style.setdefault(style, Counter()).update(counts)
        if is_verbose:
            print(f"{paper['file']}: {figures(counts)}")
            print(*(f"  wrong {one.key}, page {one.line}: {one.sentence}\n" for one in wrong), sep="", end="")
            print(*(f"  missed {row}\n" for row in missed), sep="", end="")
    for style, counts in sorted(by_style.items()):
        print(f"{style}: {figures(counts)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "-v" in sys.argv)
