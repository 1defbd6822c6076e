import sys
from pathlib import Path

import click

from ledger_lint.cli import console
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.project.options import Options
from ledger_lint.text import count


@click.command("reanchor")
@click.argument("ledger", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("-y", "--yes", is_flag=True, help="Do not ask. Skips sentences whose sense may have changed.")
def command(ledger: Path | None, yes: bool) -> int:
    """Move missing anchors to their reworded sentences.

    Exits with 1 if an anchor is still missing afterwards.
    """
    from ledger_lint.workflows import reanchor

    ledger = ledger_or_default(ledger)
    moves, moved = reanchor.propose(ledger, Options()), []
    try:
        for move in moves:
            console.say(f"{move.record}{f' at {move.path}:{move.line}' if move.anchor else ''}")
            console.say(f"  old: {move.old}")
            if move.new:
                console.say(f"  new: {move.new}")
            if move.caution:
                console.say(f"  {'skipped' if yes or not move.anchor else 'take care'}: {move.caution}")
            if move.anchor and (not move.caution if yes else _agrees()):
                moved.append(move)
    finally:
        reanchor.apply(ledger, moved, Options())
    left = len(moves) - len(moved)
    rest = f"; {left:,} still missing" if left else ""
    console.say(f"Moved {count(len(moved), 'anchor')}{rest}." if moves else "No anchor is missing.")
    return int(left > 0)


def _agrees() -> bool:
    """The end of input is a no, so that a run without a terminal only shows the changes."""
    console.write("  Does the quote still back the new sentence? [y/N] ")
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        console.write("\n")
    return answer.strip().lstrip("\ufeff").lower() in ("y", "yes")
