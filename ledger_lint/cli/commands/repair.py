from pathlib import Path

import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledgers_with_a_manuscript
from ledger_lint.cli.walk.walk import Walk, heading
from ledger_lint.output.json_text import to_json
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count
from ledger_lint.workflows.work import actions
from ledger_lint.workflows.work.listing import tasks_to_json
from ledger_lint.workflows.work.tasks import WorkList, open_work, steps_of


@click.command("repair")
@click.argument("ledger", required=False, type=options.PATH)
@options.signer
@options.sources
@options.as_json
def command(
    ledger: Path | None, by: str | None, model: str | None, sources: tuple[Path, ...], as_json: bool
) -> int:
    """Go through all that is open or disputed, and settle each with a key or two.

    That is changed sentences, records of deleted text, citations without a record and unconfirmed quotes. It
    also finishes a merge of ledgers. Without a terminal it only lists them. Exits with 1 if something is left
    that fails the check.
    """
    chosen = Options(sources=sources)
    if as_json or not given.at_terminal():
        lists = [open_work(file, chosen) for file in ledgers_with_a_manuscript(ledger)]
        if as_json:
            console.write(to_json(tasks_to_json(lists)))
        else:
            _list(lists)
        return int(any(task.is_urgent for work in lists for task in work.tasks))
    for sentence in actions.finish_merge(ledger.parent if ledger else Path.cwd()):
        console.say(sentence)
    is_left = False
    for file in ledgers_with_a_manuscript(ledger, to_change=True):
        for sentence in actions.prepare(file, chosen):
            console.say(sentence)
        walk = Walk(file, chosen, lambda _: True)
        if not walk.left:
            console.say("Nothing is open.")
            continue
        walk.run(given.signature(by or given.own_name(file), model))
        is_left |= any(task.is_urgent for task in walk.left)
        if walk.was_quit:
            break
    return int(is_left)


def _list(lists: list[WorkList]) -> None:
    for work in lists:
        for step in steps_of(work.tasks):
            console.say(heading(work.paper, step))
            for task in step:
                console.say(f"  {' '.join([task.key, *task.ids])}: {task.sentence}")
                is_in_doubt = task.cited and task.kind in ("unconfirmed", "disputed")
                for remark in [task.cited.reason] if task.cited and is_in_doubt else task.cautions:
                    console.say(f"    {remark}")
        for reason in work.citations.not_checked:
            console.say(f"not checked: {reason}")
    left = sum(len(work.tasks) for work in lists)
    console.say(
        f"{count(left, 'task')}. Run this at a terminal to settle them." if left else "Nothing is open."
    )
