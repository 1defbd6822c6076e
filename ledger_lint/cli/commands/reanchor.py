import os
import sys
from pathlib import Path

import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count
from ledger_lint.workflows.anchors import reanchor
from ledger_lint.workflows.anchors.reanchor import Move

_WAYS_ON = (
    "Where the quote no longer fits, restore the sentence, or run `ledger-lint withdraw ID --reason TEXT` "
    "and then `ledger-lint add`."
)


@click.command("reanchor")
@click.argument("ledger", required=False, type=options.PATH)
@click.option("-y", "--yes", is_flag=True, help="Do not ask, and follow only harmless changes.")
@click.option("--since", metavar="REF", help="Take sentences that are not remembered from this git ref.")
@options.signer
def command(ledger: Path | None, yes: bool, since: str | None, by: str | None, model: str | None) -> int:
    """Look at each backed sentence that has changed, and say whether its quote still backs it.

    Exits with 1 if a changed or missing sentence is left.
    """
    ledger, chosen = ledger_or_default(ledger, to_change=True), Options(since=since)
    reanchor.remember(ledger, chosen)
    moves = [one for one in reanchor.propose(ledger, chosen) if yes or one.caution]
    made: list[Move] = []
    try:
        for move in moves:
            _show(move, yes)
            if move.anchor and (not move.caution if yes else _agrees(move)):
                made.append(move)
    finally:
        name = by or given.git_name(ledger) or os.environ.get("USERNAME") or os.environ.get("USER")
        reanchor.apply(ledger, made, given.signature(name, model), chosen)
    console.say(_summary(moves, made, yes))
    if not yes and len(made) < len(moves):
        console.say(_WAYS_ON)
    return int(len(made) < len(moves))


def _show(move: Move, is_unasked: bool) -> None:
    console.say(f"{move.record}{f' at {move.path}:{move.line}' if move.anchor else ''}")
    is_asked = move.anchor and not is_unasked
    lines = {
        "old": move.old,
        "new": move.new,
        "cited in": move.cited_in,
        "changed": move.changed,
        "objection": move.objection,
        "take care" if is_asked else "skipped": None if is_asked and move.changed else move.caution,
        "quote": " ".join(move.quote.split()) if is_asked and move.quote else None,
    }
    for label, text in lines.items():
        if text:
            console.say(f"  {label}: {text}")


def _summary(moves: list[Move], made: list[Move], is_unasked: bool) -> str:
    if not moves:
        return "No backed sentence has changed."
    done = f"Moved {count(len(made), 'anchor')}" if is_unasked else f"Accepted {count(len(made), 'change')}"
    left = len(moves) - len(made)
    return f"{done}; {count(left, 'record')} still to look at." if left else f"{done}."


def _agrees(move: Move) -> bool:
    """The end of input is a no, so that a run without a terminal only shows the changes."""
    also = ", and the one that cites it" if move.cited_in else ""
    console.write(f"  Does the quote still back the new sentence{also}? [y/N] ")
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        console.write("\n")
    return answer.strip().lstrip("\ufeff").lower() in ("y", "yes")
