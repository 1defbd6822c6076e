from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from ledger_lint import progress
from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledgers_with_a_manuscript
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.formats import PROJECT_FILES
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.text.messages import listing


@click.command("open")
@click.argument("path", required=False, type=options.PATH)
@click.option("--no-browser", is_flag=True, help="Only print the address, with its secret.")
@options.sources
def command(path: Path | None, no_browser: bool, sources: tuple[Path, ...]) -> None:
    """Work in your browser, with each sentence beside its source's own page.

    PATH is a manuscript, a ledger or a folder. If it has no ledger yet, the page offers to start one. The
    page is served to this computer alone, until you stop it there or press Ctrl+C.
    """
    from ledger_lint.workbench.app import serve
    from ledger_lint.workbench.desk import Desk
    from ledger_lint.workflows.sources.viewing import open_in_browser
    from ledger_lint.workflows.work.actions import prepare

    chosen, ledger = Options(sources=sources), _ledger_at(path)
    if ledger and not ledger.exists():
        for sentence in prepare(ledger, chosen):
            console.warn(sentence)

    def announce(address: str) -> None:
        console.say(address)
        console.say(
            "Keep this address to yourself. If no page appears, open it in your browser. Ctrl+C stops it."
        )
        if not no_browser:
            # Some browsers return only when they are closed.
            Thread(target=open_in_browser, args=[address], daemon=True).start()

    with suppress(KeyboardInterrupt), progress.told_to(None):
        serve(Desk(path, ledger, chosen, given.git_name(path or Path.cwd()) or ""), announce)


def _ledger_at(path: Path | None) -> Path | None:
    if path and not path.exists():
        raise LedgerLintError(f"cannot read {path}: there is no such file or folder")
    named = path.parent if path and path.name in PROJECT_FILES else path
    try:
        first, *others = ledgers_with_a_manuscript(named, to_change=True)
    except LedgerLintError:
        if Project.of(named or Path.cwd(), Options()).visible:
            raise
        return None
    if others:
        raise LedgerLintError(f"name the ledger: {listing(map(str, [first, *others][:8]), 'or')}.")
    return first if format_of(first) else None
