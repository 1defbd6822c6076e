from pathlib import Path

import click

from ledger_lint.cli import console, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.cli.options import PATH
from ledger_lint.project.options import Options
from ledger_lint.store.exchange import upgrade
from ledger_lint.text.messages import count, some_of

_MOST_NAMED = 50


@click.command("upgrade")
@click.argument("ledger", required=False, type=PATH)
@click.argument("out", required=False, type=PATH)
@options.work_of_a_bare_ledger
def command(ledger: Path | None, out: Path | None, title: str | None, type_: str | None) -> int:
    """Bring a ledger up to the latest format version.

    With OUT, LEDGER stays as it is, and the result is a new file in the format that its extension names.
    YAML keeps its comments. Missing ids and hashes are filled in.
    Records that are not valid are kept and listed, and the exit status is then 1.
    """
    file, work = ledger_or_default(ledger), {"title": title, "type": type_} if title or type_ else None
    notes: list[str] = []
    if out:
        done = upgrade.import_ledger(file, out, work, Options(), notes.extend)
    else:
        done = upgrade.upgrade_in_place(file, work, Options())
    was = f"; it was {done.from_version}" if done.steps and done.from_version else ""
    console.say(f"{out or file} has {count(done.records, 'record')} in format {upgrade.LATEST}{was}.")
    if done.review:
        console.say(
            "`contrasts` now means that a passage conflicts with the claim. If it only qualifies the claim, "
            f"make it `partially_supports`. Look at: {some_of(done.review, _MOST_NAMED)}."
        )
    for note in notes:
        console.say(note)
    for problem in done.problems:
        console.warn(f"error: {problem}")
    return int(bool(done.problems))
