"""The slow jobs. Each reads the project for itself, so that the page stays usable meanwhile."""

from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.levels import LEVELS
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count, some_of
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.sources.cited_works import CitedWorks


def verify(desk: Desk, _: Asked) -> Json:
    from ledger_lint.output import verification
    from ledger_lint.workflows.verify import verifying

    found = verifying.verify([desk.ledger], desk.options)
    if found.is_all_silent:
        raise LedgerLintError(verifying.ALL_SILENT)
    said = f"{verification.summary_line(found)} {verification.last_line(found)}"
    return {"said": said, "warnings": [*found.notes, *verification.ways_out(found)]}


def fetch(desk: Desk, asked: Asked) -> Json:
    """One work a request, so that the page can show progress and stop. One fetcher paces them all."""
    from ledger_lint.workflows.sources.fetch_sources import ALL_SILENT, Fetcher

    if asked.flag("isFirst") or desk.fetcher is None:
        desk.fetcher = Fetcher(CitedWorks(desk.ledger, desk.options))
    result = next((one for one in desk.fetcher.fetch() if one.status != "present"), None)
    if desk.fetcher.is_all_silent:
        raise LedgerLintError(ALL_SILENT)
    return {"work": result and {"key": result.key, "isFetched": bool(result.file), "reasons": result.reasons}}


def fetch_page(desk: Desk, asked: Asked) -> Json:
    from ledger_lint.workflows.sources.fetch_sources import fetch_named

    works = CitedWorks(desk.ledger, desk.options)
    saved = fetch_named(works, [asked.text("key")], asked.text("url")).to_json(works.project.root)
    return {"said": f"Saved {saved['file']}.", "warnings": []}


def summary(desk: Desk, asked: Asked) -> Json:
    from ledger_lint.workflows.share.summary import summarize

    level = _level(asked)
    out = _named(desk.ledger.with_name("summary.html"), level)
    done = summarize(desk.ledger, out, level, False, desk.options, force=True)
    return _made(desk, out, done.counted, [done.note, *done.warnings])


def embed(desk: Desk, asked: Asked) -> Json:
    from ledger_lint.workflows.share import embed

    papers, level = rendered_papers(CitedWorks(desk.ledger, Options())), _level(asked)
    if (paper := papers.get(asked.text("paper"))) is None:
        raise Refused("Put the paper as a PDF, Word file or web page beside the manuscript, under its name.")
    out = _named(paper.with_stem(f"{paper.stem}-with-evidence"), level)
    done = embed.embed(desk.ledger, paper, out, embed.EmbedOptions(level, force=True), desk.options)
    placed = f"{done.claims - len(done.not_located):,} of {count(done.claims, 'claim')} placed."
    lost = [*done.not_located, *done.unmarked]
    only_listed = f"Not found in {paper.name}, and so only listed: {some_of(lost)}." if lost else None
    return _made(desk, out, placed, [only_listed, done.note, *done.warnings])


def download(desk: Desk, asked: Asked) -> bytes:
    if desk.made is None or desk.made.name != asked.text("name"):
        raise Refused("Another file was made since. This one is still in the paper's folder.")
    return files.read_bytes(desk.made)


def rendered_papers(works: CitedWorks) -> dict[str, Path]:
    """By name, the files beside the manuscript that evidence can be put into."""
    beside = (main.with_suffix(suffix) for main in works.mains for suffix in (".pdf", ".docx", ".html"))
    inside = (file for file in beside if files.confined(file.name, file.parent, [works.project.boundary]))
    return {file.name: file for file in inside if file.is_file()}


def _level(asked: Asked) -> str:
    if (level := asked.text("level")) not in LEVELS:
        raise LedgerLintError("There is no such level.")
    return level


def _named(file: Path, level: str) -> Path:
    """Whole quotes never take the place of a file that may be shared."""
    return file.with_suffix(f".private{file.suffix}") if level == "full" else file


def _made(desk: Desk, out: Path, said: str, warnings: list[str | None]) -> Json:
    desk.made = out
    return {
        "said": f"Wrote {files.display_name(out)}. {said}",
        "warnings": list(filter(None, warnings)),
        "file": out.name,
    }
