from pathlib import Path

import click

from ledger_lint.cli import console, options
from ledger_lint.cli.ledger_argument import ledger_and_out
from ledger_lint.cli.options import PATH
from ledger_lint.ledger.levels import LEVELS, Level
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count
from ledger_lint.workflows.share.summary import summarize


@click.command("summary")
@click.argument("first", type=PATH, metavar="[LEDGER|PAPER.pdf] OUT.html")
@click.argument("second", required=False, type=PATH, metavar="")
@click.option("--level", type=click.Choice(LEVELS), help="How much of each quote to show.")
@click.option("--include-withdrawn", is_flag=True, help="Also show withdrawn records.")
@options.sources
@click.option("--force", is_flag=True, help="Replace OUT.html if it is an earlier summary.")
def command(
    first: Path,
    second: Path | None,
    level: Level | None,
    include_withdrawn: bool,
    sources: tuple[Path, ...],
    force: bool,
) -> int:
    """Write one web page that shows each citation's state, and the evidence.

    Without --level it is `masked`, or `locator` if the ledger or the summary being replaced is that. Both
    may be shared. `full` shows whole quotes and is private; from an export, it shows the passages that the
    hashes find in your own --sources.

    For a PDF the page is a reviewer's report: run `verify` on it first. It needs no ledger, and OUT.html is
    PAPER-report.html unless you name it.
    """
    if second is None and first.suffix.lower() == ".pdf" and first.is_file():
        second = first.with_name(f"{first.stem}-report.html")
    ledger, out = ledger_and_out(first, second)
    chosen = Options(sources=sources)
    done = summarize(ledger, out, level, include_withdrawn, chosen, force)
    held = f" at level {done.level}: {count(done.claims, 'claim')}, {count(done.records, 'record')}"
    console.say(f"Wrote {out}{held if done.records or ledger.suffix.lower() != '.pdf' else ''}.")
    console.say(done.counted)
    if done.note:
        console.say(done.note)
    for warning in done.warnings:
        console.warn(f"warning: {warning}")
    return 0
