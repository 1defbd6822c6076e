from pathlib import Path
from typing import get_args

import click

from ledger_lint.cli import console, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.cli.options import PATH
from ledger_lint.ledger.levels import LEVELS, Level
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count, some_of
from ledger_lint.workflows.share.embed import EmbedOptions, Layout, embed

_MOST_NAMED = 50


@click.command("embed")
@click.argument("paths", nargs=-1, type=PATH, metavar="[LEDGER] WORK OUT")
@click.option("--level", type=click.Choice(LEVELS), help="How much of each quote to show.")
@click.option(
    "--layout", type=click.Choice(get_args(Layout)), default="endnotes", help="A page's first view."
)
@click.option("--include-withdrawn", is_flag=True, help="Also show withdrawn records.")
@options.sources
@click.option("--force", is_flag=True, help="Replace OUT if it is an earlier copy with evidence.")
def command(
    paths: tuple[Path, ...],
    level: Level | None,
    layout: Layout,
    include_withdrawn: bool,
    sources: tuple[Path, ...],
    force: bool,
) -> None:
    """Copy a rendered paper with the evidence at each claim.

    WORK is HTML, PDF or Word, and is never changed. The copy OUT has endnotes and a side panel, highlights
    with notes and added pages, or comments. Without --level it is `masked`, or `locator` if the ledger or the
    copy being replaced is that. Both may be shared. `full` shows whole quotes and is private.
    """
    if len(paths) not in (2, 3):
        raise click.UsageError("Name the rendered paper and the copy to write, such as: paper.pdf copy.pdf")
    *ledger, work, out = paths
    asked, chosen = EmbedOptions(level, layout, include_withdrawn, force), Options(sources=sources)
    file = ledger_or_default(ledger[0] if ledger else None)
    done = embed(file, work, out, asked, chosen)
    placed = done.claims - len(done.not_located)
    console.say(f"Wrote {out} at level {done.level}: {placed:,} of {count(done.claims, 'claim')} placed.")
    console.say(done.counted)
    if done.not_located:
        console.say(f"Not found in {work.name}, and listed apart: {some_of(done.not_located, _MOST_NAMED)}.")
    if done.unmarked:
        places = some_of(done.unmarked, _MOST_NAMED)
        console.say(f"Open or disputed, but not found in {work.name}, and so only listed: {places}.")
    if done.not_located or done.unmarked:
        console.say(
            "Render the paper again if it is out of date; `ledger-lint` reports anchors that are lost."
        )
    if done.note:
        console.say(done.note)
    for warning in done.warnings:
        console.warn(f"warning: {warning}")
