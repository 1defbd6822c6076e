from pathlib import Path

import click

from ledger_lint.cli import console
from ledger_lint.merge import conflicts
from ledger_lint.merge.driver import install_driver
from ledger_lint.merge.renumbering import Sides
from ledger_lint.merge.text_merge import MARKER_SIZE
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count

_LONGEST_MARKER = 1000


@click.command("merge")
@click.argument("arguments", nargs=-1, metavar="[BASE OURS THEIRS [MARKER_SIZE] [PATH]]")
@click.option("--install", is_flag=True, help="Make this git's merge driver for the ledgers of this clone.")
def command(arguments: tuple[str, ...], install: bool) -> int:
    """Merge ledgers record by record.

    With no arguments, mends the conflicted ledgers of the merge or rebase that is under way, and ids
    that a clean merge has just doubled. As git's merge driver (%O %A %B %L %P), writes the result over
    OURS; PATH tells the format.

    Exits with 0 if all is merged, and 1 if conflicts are left.
    """
    if install:
        if arguments:
            raise click.UsageError("--install takes no arguments.")
        return _install()
    results = [_drive(arguments)] if arguments else conflicts.mend_conflicts(Path.cwd())
    for result in results:
        for note in result.notes:
            console.say(f"{result.name}: {note}")
    left = sum(not result.is_clean for result in results)
    if not results:
        console.say("No ledger is in conflict.")
    elif left and not arguments:
        console.say(f"{count(left, 'file')} left to finish by hand; then run `git add` and carry on.")
    return int(left > 0)


def _drive(arguments: tuple[str, ...]) -> conflicts.MergedFile:
    rest = list(arguments[3:])
    size = int(rest.pop(0)[:9]) if rest and rest[0].isascii() and rest[0].isdigit() else MARKER_SIZE
    if len(arguments) < 3 or len(rest) > 1:
        raise click.UsageError("Give no arguments, or BASE OURS THEIRS [MARKER_SIZE] [PATH].")
    size = min(max(size, MARKER_SIZE), _LONGEST_MARKER)
    return conflicts.merge_files(Sides(*map(Path, arguments[:3])), size, Path(rest[0]) if rest else None)


def _install() -> int:
    project = Project.of(Project.of(Path.cwd(), Options()).root, Options())
    names = [project.name(ledger.file) for ledger in project.ledgers if project.is_shared(ledger)]
    state = "now merges" if install_driver(project.root, names) else "already merges"
    console.say(f"Git {state} {count(len(names), 'ledger')} by record; keep .gitattributes committed.")
    return 0
