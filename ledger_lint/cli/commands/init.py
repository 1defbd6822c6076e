from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from ledger_lint import files, git
from ledger_lint.cli import console, given
from ledger_lint.cli.options import PATH
from ledger_lint.errors import LedgerLintError
from ledger_lint.output import setup, text
from ledger_lint.project.baseline import FILE_NAME
from ledger_lint.settings import user_settings
from ledger_lint.text.messages import printable

if TYPE_CHECKING:
    from ledger_lint.workflows.setup.init import Adopted

_WHO_SEES_IT = "Can anyone but the authors ever see this repository?"


@click.command("init")
@click.argument("manuscript", required=False, type=PATH)
@click.option("--public", is_flag=True, help="Keep the ledger out of git, even one that git tracks already.")
@click.option(
    "--track-quotes", is_flag=True, help="Let git hold the whole ledger. Only the authors may ever see it."
)
@click.option(
    "--merge-driver/--no-merge-driver",
    default=None,
    help="Let git merge the ledger record by record. By default it does, if you run this at a terminal.",
)
@click.option(
    "--zotero/--no-zotero",
    default=None,
    help="Find sources in your Zotero library too. By default you are asked, if there is one.",
)
@click.option("--recipes", is_flag=True, help="Only print the files that set up the hook and the Action.")
def command(
    manuscript: Path | None,
    public: bool,
    track_quotes: bool,
    merge_driver: bool | None,
    zotero: bool | None,
    recipes: bool,
) -> None:
    """Start a ledger for a manuscript, and excuse today's gaps so that only new ones fail.

    In git, the ledger stays on your computer, and git gets a copy without the quotes. Without MANUSCRIPT, the
    main file is looked for under the current folder. Nothing is overwritten.
    """
    if recipes:
        console.write("\n".join(f"{lead}\n\n{indent(snippet, '    ')}" for lead, snippet in setup.recipes()))
        return
    if public and track_quotes:
        raise click.UsageError("Give only one of --public and --track-quotes.")

    def others_may_see() -> bool:
        may_ask = given.at_terminal() and git.top_level(files.resolved(manuscript or Path.cwd()))
        return not track_quotes and (not may_ask or click.confirm(_WHO_SEES_IT, default=True))

    adopted = _adopt(manuscript, public, others_may_see)
    for line in (f"Manuscript: {adopted.manuscript}", *adopted.done, *_baseline_line(adopted)):
        console.say(line)
    console.write(text.render(adopted.report, console.wants_colour()))
    for line in _who_sees_quotes(adopted):
        console.say(line)
    _set_up_merging(adopted, merge_driver)
    _offer_zotero(zotero)
    for line in _next_steps(adopted):
        console.say(line)


def _adopt(manuscript: Path | None, public: bool, others_may_see: Callable[[], bool]) -> "Adopted":
    from ledger_lint.workflows.setup.init import adopt
    from ledger_lint.workflows.setup.main_file import UnclearMain

    try:
        return adopt(manuscript, public, others_may_see)
    except UnclearMain as unclear:
        if not given.at_terminal():
            raise
        choices = unclear.choices
    for number, file in enumerate(choices, 1):
        console.say(f"  {number}. {files.display_name(file)}")
    chosen = click.prompt("Which is the manuscript? (0 for none)", type=click.IntRange(0, len(choices)))
    if not chosen:
        raise LedgerLintError("nothing was written. Name the manuscript: `ledger-lint init FILE`.")
    return adopt(choices[chosen - 1], public, others_may_see)


def _baseline_line(adopted: "Adopted") -> Iterator[str]:
    if adopted.excused is None:
        yield "The baseline was left alone; `ledger-lint --update-baseline` writes it anew."
    elif gaps := ", ".join(f"{number:,} {rule}" for rule, number in adopted.excused.most_common()):
        yield f"Wrote today's gaps to {FILE_NAME}: {gaps}. Only new gaps fail."


def _who_sees_quotes(adopted: "Adopted") -> Iterator[str]:
    if adopted.export == adopted.ledger:
        yield f"{adopted.ledger} is an export. `ledger-lint restore` rebuilds its private original."
    elif not git.top_level(adopted.root):
        return
    elif not adopted.is_tracked_whole:
        yield f"The quotes stay on this computer: git ignores {adopted.ledger}, so back it up."
    else:
        yield (
            f"The quotes in {adopted.ledger} will be as public as the repository. "
            "`ledger-lint init --public` keeps them out of it."
        )


def _next_steps(adopted: "Adopted") -> Iterator[str]:
    if adopted.settings_to_add:
        yield "Your settings file was left alone. Put these in it, then run `ledger-lint init` again:"
        yield from (f"    {line}" for line in adopted.settings_to_add.splitlines())
        if not adopted.settings_to_add.lstrip().startswith("["):
            yield "The first lines must stand above any line in square brackets, such as [rules]."
        return
    if git.top_level(adopted.root) and not setup.has_hook(adopted.root):
        yield "To check every commit, see `ledger-lint init --recipes`."
    yield f"For an agent's MCP settings: {setup.mcp_client(adopted.root)}"
    yield "Next: `ledger-lint source fetch` gets the open sources, and `ledger-lint repair` closes the gaps."


def _set_up_merging(adopted: "Adopted", wanted: bool | None) -> None:
    if not (wanted or (wanted is None and given.at_terminal() and git.top_level(adopted.root))):
        return
    from ledger_lint.merge.driver import install_driver

    if install_driver(adopted.root, [adopted.export or adopted.ledger]):
        console.say("Git now merges the ledger record by record.")


def _offer_zotero(wanted: bool | None) -> None:
    from ledger_lint.sources.library.zotero_profile import chosen_library, find_library

    has_chosen = "zotero" in user_settings.stored()
    if wanted is False or (wanted is None and (has_chosen or not find_library())):
        return
    library = chosen_library(None)
    if wanted is None and not given.at_terminal():
        console.say(f"To find sources in your Zotero library at {library}, run `ledger-lint source zotero`.")
        return
    wanted = wanted or click.confirm(
        f"Find sources in your Zotero library at {printable(str(library))}? It is only read"
    )
    user_settings.set_zotero_library(library if wanted else None)
    if wanted:
        console.say("Sources are now looked for in Zotero too; `ledger-lint source zotero --off` ends that.")
