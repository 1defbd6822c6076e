import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ledger_lint.cli import console
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.cli.options import PATH
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count

if TYPE_CHECKING:
    from ledger_lint.workflows.anchors.reanchor import Move


@click.command("reanchor")
@click.argument("ledger", required=False, type=PATH)
@click.option("-y", "--yes", is_flag=True, help="Do not ask. Skips sentences whose sense may have changed.")
@click.option("--since", metavar="REF", help="Look for changed sentences since this git ref.")
def command(ledger: Path | None, yes: bool, since: str | None) -> int:
    """Tie records to their sentences again after you have reworded them.

    A record's anchor is the words by which it finds its sentence. Exits with 1 if an anchor is still
    missing afterwards.
    """
    from ledger_lint.cli.export_advice import advise_exporting
    from ledger_lint.store import write
    from ledger_lint.store.records.adding import as_ledger
    from ledger_lint.workflows.anchors import reanchor

    ledger = ledger_or_default(ledger)
    moves, moved = reanchor.propose(ledger, Options(since=since)), []
    try:
        for move in moves:
            _show(move, yes)
            if move.anchor and (not move.caution if yes else _agrees()):
                moved.append(move)
    finally:
        reanchor.apply(ledger, moved, Options())
    left = [move for move in moves if move not in moved]
    missing = sum(not move.changed for move in left)
    parts = [f"Moved {count(len(moved), 'anchor')}"]
    if missing:
        parts.append(f"{missing:,} still missing")
    if changed := len(left) - missing:
        parts.append(f"{count(changed, 'changed sentence')} still to look at")
    console.say(f"{'; '.join(parts)}." if moves else "No anchor is missing.")
    if moved:
        project, subject = write.read(ledger, Options())
        advise_exporting(project, as_ledger(subject))
    return int(missing > 0)


def _show(move: "Move", yes: bool) -> None:
    console.say(f"{move.record}{f' at {move.path}:{move.line}' if move.anchor else ''}")
    console.say(f"  old: {move.old}")
    if move.new:
        console.say(f"  new: {move.new}")
    if move.changed:
        console.say(f"  changed: {move.changed}")
    if move.caution:
        console.say(f"  {'skipped' if yes or not move.anchor else 'take care'}: {move.caution}")
    if move.quote and move.anchor and not yes:
        console.say(f"  quote: {' '.join(move.quote.split())}")


def _agrees() -> bool:
    """Whether the user says yes. The end of input is a no, so a script only sees the changes."""
    console.write("  Does the quote still back the new sentence? [y/N] ")
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        console.write("\n")
    return answer.strip().lstrip("\ufeff").lower() in ("y", "yes")
