"""Prints what `source search` finds. It needs no click, so the usual search can start without that."""

from pathlib import Path

from ledger_lint.cli import console
from ledger_lint.output.json_text import to_json
from ledger_lint.project.options import Options
from ledger_lint.sources.search.passages import USUAL_LIMIT
from ledger_lint.workflows.sources import browsing as workflow


def open_source(path: Path, key: str, sources: tuple[Path, ...]) -> workflow.Opened:
    options = Options(sources=sources, progress=console.progress())
    opened = workflow.open_source(workflow.shelf_for(path, key, options), key)
    for caution in opened.cautions:
        console.warn(f"warning: {caution}")
    return opened


def search(
    key: str,
    query: str,
    as_json: bool,
    limit: int = USUAL_LIMIT,
    path: Path = Path(),
    sources: tuple[Path, ...] = (),
) -> int:
    opened = open_source(path, key, sources)
    passages = opened.search(query, limit)
    if as_json:
        console.write(to_json({"version": 1, "passages": list(map(workflow.passage_to_json, passages))}))
        return 0
    for number, passage in enumerate(passages, 1):
        mark = ", highlighted" if passage.is_highlighted else ""
        console.say(f"{number}. {passage.place or opened.source.file.name}{mark}")
        parts = {"before": passage.before, "passage": passage.text, "after": passage.after}
        for label, text in parts.items():
            if text:
                console.say(f"  {label + ':':<8} {text}")
    if not passages:
        console.say(f"No passage has these words. Try others, or `ledger-lint source read {key}`.")
    return 0
