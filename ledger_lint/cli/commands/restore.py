from pathlib import Path

import click

from ledger_lint import files
from ledger_lint.cli import console
from ledger_lint.cli.options import PATH, sources
from ledger_lint.project.options import Options
from ledger_lint.store.records import restore
from ledger_lint.text.messages import count, listing


@click.command("restore")
@click.argument("ledger", required=False, type=PATH)
@click.option("--list", "list_", is_flag=True, help="Show the kept versions, newest first.")
@click.option("--to", type=click.IntRange(1), metavar="NUMBER", help="Replace the ledger with this version.")
@click.option("--forget", is_flag=True, help="Accept that the ledger, or records of it, are gone.")
@sources
def command(ledger: Path | None, list_: bool, to: int | None, forget: bool, sources: tuple[Path, ...]) -> int:
    """Bring back a ledger, or the records that it lacks.

    Lost records come from the versions that are kept in git's own folder. On a new computer, and for the
    records of co-authors, a private ledger is rebuilt from its export and the sources. Records that were
    added here stay. Exits with 1 if a record's quote could not be found.
    """
    if sum(map(bool, (list_, to, forget))) > 1:
        raise click.UsageError("Give only one of --list, --to and --forget.")
    targets = restore.targets(ledger)
    if (to or forget) and len(targets) > 1:
        raise click.UsageError(
            f"Name the ledger: {listing((files.display_name(one.file) for one in targets), 'or')}."
        )
    if list_:
        for target in targets:
            _list(target)
    elif to:
        console.say(restore.restore_version(targets[0], to))
    elif forget:
        restore.accept_losses(targets[0])
        console.say(f"{files.display_name(targets[0].file)} is accepted as it is.")
    else:
        return _restore(targets, Options(sources=sources))
    return 0


def _restore(targets: list[restore.Target], options: Options) -> int:
    results = [restore.restore(target, options) for target in targets]
    done, left = ([line for lines in column for line in lines] for column in zip(*results, strict=True))
    for sentence in done:
        console.say(sentence)
    if left:
        console.say(f"{count(len(left), 'record')} could not be rebuilt, and the export keeps them:")
        for sentence in left:
            console.say(f"  {sentence}")
        console.say("Get their sources, as with `ledger-lint source fetch`, and run this again.")
    elif not done:
        console.say("Nothing is missing. `--list` shows the kept versions, and `--to` restores one.")
    return int(bool(left))


def _list(target: restore.Target) -> None:
    console.say(f"{files.display_name(target.file)}:")
    for number, version in enumerate(reversed(target.store.versions()), 1):
        place = f"the worktree {version.worktree}" if version.worktree else "the main worktree"
        remarks = [count(version.records, "record")]
        if version.lost:
            remarks.append(f"{len(version.lost):,} lost since")
        if version.worktree != target.store.worktree:
            remarks.append(f"from {place}")
        console.say(f"{number:>4}  {version.time}  {', '.join(remarks)}")
