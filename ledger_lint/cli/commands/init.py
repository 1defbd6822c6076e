from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from ledger_lint import files, git
from ledger_lint.checks.publication.exports import export_command
from ledger_lint.cli import console, given
from ledger_lint.cli.options import PATH
from ledger_lint.errors import LedgerLintError
from ledger_lint.output import setup, text
from ledger_lint.project.baseline import FILE_NAME
from ledger_lint.project.private_names import HOW_TO_GET_IT
from ledger_lint.settings import user_settings
from ledger_lint.store.exchange.export import earlier_export
from ledger_lint.text.messages import printable

if TYPE_CHECKING:
    from ledger_lint.workflows.setup.init import Adopted


@click.command("init")
@click.argument("manuscript", required=False, type=PATH)
@click.option(
    "--public", is_flag=True, help="Keep the ledger out of git, and track an export without quotes."
)
@click.option(
    "--merge-driver/--no-merge-driver",
    default=None,
    help="Let git merge the ledger record by record. By default you are asked, in a terminal.",
)
@click.option(
    "--zotero/--no-zotero",
    default=None,
    help="Find sources in your Zotero library too. By default you are asked, if there is one.",
)
def command(manuscript: Path | None, public: bool, merge_driver: bool | None, zotero: bool | None) -> None:
    """Start a ledger for a manuscript, and excuse today's gaps so that only new ones fail.

    Without MANUSCRIPT, the main file is looked for under the current folder. Nothing is overwritten.
    """
    adopted = _adopt(manuscript, public)
    for line in (f"Manuscript: {adopted.manuscript}", *adopted.done, _baseline_line(adopted)):
        console.say(line)
    console.write(text.render(adopted.report, console.wants_colour(), verbose=True) + "\n")
    _say_who_sees_quotes(adopted)
    if not git.top_level(adopted.root):
        console.say("This folder is not in git. Without git, skip what is said of commits and GitHub.")
    for lead, snippet in setup.STEPS:
        console.write(f"\n{lead}\n\n{indent(snippet, '    ')}")
    console.write("\n")
    _offer_merge_driver(adopted, merge_driver)
    _offer_zotero(zotero)
    if adopted.settings_to_add:
        console.say("Your settings file was left alone. Put these in it, then run `ledger-lint init` again:")
        for line in adopted.settings_to_add.splitlines():
            console.say(f"    {line}")
        if not adopted.settings_to_add.lstrip().startswith("["):
            console.say("The first lines must stand above any line in square brackets, such as [rules].")
        return
    console.say(
        "Next: `ledger-lint source fetch` gets the open sources, and `ledger-lint add` closes the gaps."
    )


def _adopt(manuscript: Path | None, public: bool) -> "Adopted":
    from ledger_lint.workflows.setup.init import adopt
    from ledger_lint.workflows.setup.main_file import UnclearMain

    try:
        return adopt(manuscript, public)
    except UnclearMain as unclear:
        if not given.at_terminal():
            raise
        choices = unclear.choices
    for number, file in enumerate(choices, 1):
        console.say(f"  {number}. {files.display_name(file)}")
    chosen = click.prompt("Which is the manuscript? (0 for none)", type=click.IntRange(0, len(choices)))
    if not chosen:
        raise LedgerLintError("nothing was written. Name the manuscript: `ledger-lint init FILE`.")
    return adopt(choices[chosen - 1], public)


def _baseline_line(adopted: "Adopted") -> str:
    if adopted.excused is None:
        return "The baseline was left alone; `ledger-lint --update-baseline` writes it anew."
    gaps = ", ".join(f"{number:,} {rule}" for rule, number in adopted.excused.most_common())
    return f"Wrote today's gaps to {FILE_NAME}: {gaps or 'none'}. Only new gaps fail."


def _say_who_sees_quotes(adopted: "Adopted") -> None:
    if adopted.is_tracked_whole:
        console.say(f"The quotes in {adopted.ledger} will be as public as the repository.")
        console.say(
            "If it is public, or may become so, run `ledger-lint init --public` before you commit quotes."
        )
    elif adopted.export == adopted.ledger:
        console.say(f"{adopted.ledger} is an export. Records are added to its private original.")
        console.say(f"If that is not here, {HOW_TO_GET_IT}")
    else:
        console.say(
            f"A tracked ledger's quotes are as public as the repository, so git ignores {adopted.ledger}."
        )
        console.say("`ledger-lint restore` can bring it back, but back it up elsewhere too.")
        if adopted.export and (export := earlier_export(adopted.root / adopted.export)):
            names = files.display_name(adopted.root / adopted.ledger), files.display_name(export.file)
            console.say(f"After each change, run `{export_command(export, names)}`.")


def _offer_merge_driver(adopted: "Adopted", wanted: bool | None) -> None:
    if wanted is False or not (wanted or git.top_level(adopted.root)):
        return
    if wanted is None and given.at_terminal():
        wanted = click.confirm(
            "Let git merge the ledger record by record (changes .gitattributes and git's config)?"
        )
    if not wanted:
        console.say("To let git merge the ledger record by record, run `ledger-lint init --merge-driver`.")
        return
    from ledger_lint.merge.driver import install_driver

    install_driver(adopted.root, [adopted.export or adopted.ledger])
    console.say(
        "Git now merges the ledger record by record. Each co-author runs `ledger-lint merge --install`."
    )


def _offer_zotero(wanted: bool | None) -> None:
    from ledger_lint.sources.library.zotero_profile import chosen_library, find_library

    has_chosen = user_settings.settings_file().exists()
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
