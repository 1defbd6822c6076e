from pathlib import Path

import click

from ledger_lint import files
from ledger_lint.cli import console
from ledger_lint.cli.options import PATH
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count, some_of
from ledger_lint.workflows.share.links.private_copies import relink
from ledger_lint.workflows.share.links.resolve import Library

_SHORTFALLS = {
    "passage_not_found": "The passage is not in your PDF",
    "not_searchable": "There is no quote to look for",
    "source_not_found": "No PDF could be matched with the source",
    "not_in_map": "The source is not in the link map",
    "unreadable_files": "Could not be read",
}


@click.command("relink")
@click.argument("page", type=PATH, metavar="PAGE.html")
@click.argument("folder", required=False, type=PATH)
@click.option("--bibliography", type=PATH, metavar="FILE", help="Lets PDFs be found by title and author.")
@click.option("--link-map", type=PATH, metavar="FILE", help="Your own list of each source's file.")
def command(page: Path, folder: Path | None, bibliography: Path | None, link_map: Path | None) -> None:
    """Link a page's records to your own PDFs.

    PAGE.html comes from `summary` or `embed`, at any level, and FOLDER holds your PDFs. In the copy
    PAGE.private.html, each record opens your PDF at the page of its passage.
    """
    if not (folder or link_map):
        raise click.UsageError("Name the folder that holds your PDFs, or give --link-map.")
    library = Library(*(path and files.absolute(path) for path in (folder, link_map, bibliography)))
    done = relink(page, library, Options())
    name, found = files.display_name(Path(done["path"])), len(done["found"])
    console.say(f"Wrote {name}: {found:,} of {count(done['records'], 'passage')} found in your PDFs.")
    for status, said in _SHORTFALLS.items():
        if done[status]:
            console.say(f"{said}: {some_of(done[status], 20)}.")
    if done["source_not_found"]:
        console.say("If you have such a PDF, name it after its citation key, or pass --bibliography.")
    for line in filter(None, [done.get("time_limit"), done["notice"]]):
        console.say(line)
