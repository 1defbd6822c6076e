import os
import sys
from pathlib import Path

import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count, place_name
from ledger_lint.workflows.work import actions
from ledger_lint.workflows.work.moves import Move, moves_of
from ledger_lint.workflows.work.opening import Paper, open_paper


@click.command("reanchor")
@click.argument("ledger", required=False, type=options.PATH)
@click.option("-y", "--yes", is_flag=True, help="Do not ask, and follow only harmless changes.")
@click.option("--since", metavar="REF", help="Take sentences that are not remembered from this git ref.")
@options.signer
def command(ledger: Path | None, yes: bool, since: str | None, by: str | None, model: str | None) -> int:
    """Look at each backed sentence that has changed, and say whether its quote still backs it.

    At a terminal this is `repair` for just those sentences. Exits with 1 if one of them is left.
    """
    ledger, chosen = ledger_or_default(ledger, to_change=True), Options(since=since)
    for sentence in actions.prepare(ledger, chosen):
        console.say(sentence)
    name = by or given.git_name(ledger) or os.environ.get("USERNAME") or os.environ.get("USER")
    signature = given.signature(name, model)
    if given.at_terminal() and not yes:
        return _walk(ledger, chosen, signature)
    paper, opened = open_paper(ledger, chosen)
    moves = [
        one for one in moves_of(paper) if paper.home_of(one.record) == opened.file and (yes or one.caution)
    ]
    made: list[Move] = []
    for move in moves:
        _show(paper, move, yes)
        if move.changes and (not move.caution if yes else _agrees(move)):
            made.append(move)
    console.warn_of(actions.accept(paper, made, signature))
    console.say(_summary(moves, made, yes))
    if len(made) < len(moves):
        console.say("`ledger-lint repair` at a terminal offers every way to settle them.")
    return int(len(made) < len(moves))


def _walk(ledger: Path, options: Options, by: Signature) -> int:
    from ledger_lint.cli.walk.walk import Walk

    walk = Walk(ledger, options, lambda task: task.kind in ("changed", "deleted"))
    if walk.left:
        walk.run(by)
    else:
        console.say(_summary([], [], False))
    return int(bool(walk.left))


def _show(paper: Paper, move: Move, is_unasked: bool) -> None:
    position = move.place and paper.coverage.sentences.position(move.place.start)
    where = f" at {place_name(paper.project.name(position.file), position.line)}" if position else ""
    console.say(f"{move.record.id}{where}")
    is_asked, quote = move.changes and not is_unasked, paper.quote_of(move.record)
    cautions = [None if is_asked and move.changed else move.caution, *move.risks]
    lines = {
        "old": move.old,
        "new": move.new,
        "cited in": move.cited_in,
        "changed": move.changed,
        "objection": move.objection,
        "take care" if is_asked else "skipped": ", and ".join(filter(None, cautions)),
        "quote": " ".join(quote.split()) if is_asked and quote else None,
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
