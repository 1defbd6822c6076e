from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger_lint import files
from ledger_lint.cli import console, given, options
from ledger_lint.cli.listing import Listing
from ledger_lint.cli.options import PATH
from ledger_lint.errors import LedgerLintError
from ledger_lint.output.json_text import to_json
from ledger_lint.project.options import Options
from ledger_lint.settings import user_settings
from ledger_lint.sources.search.passages import USUAL_LIMIT
from ledger_lint.text.messages import count
from ledger_lint.workflows.sources import browsing as workflow
from ledger_lint.workflows.sources.cited_works import CitedWorks

if TYPE_CHECKING:
    from ledger_lint.workflows.sources.fetch_sources import Fetched

_where = click.option(
    "--ledger",
    "path",
    type=PATH,
    default=".",
    metavar="FILE",
    help="The ledger or manuscript that is meant, if the project has several.",
)


def _options(sources: tuple[Path, ...]) -> Options:
    return Options(sources=sources)


def _open(path: Path, key: str, sources: tuple[Path, ...]) -> workflow.Opened:
    opened = workflow.open_source(workflow.works_for(path, key, _options(sources)), key)
    console.warn_of(opened.cautions)
    return opened


def _print_json(**fields: Any) -> None:
    console.write(to_json({"version": 1, **fields}))


@click.group("source", cls=Listing)
def command() -> None:
    """Find, fetch, search and read the cited works, and confirm quotes."""


@command.command("list")
@_where
@options.sources
@options.as_json
def list_(path: Path, sources: tuple[Path, ...], as_json: bool) -> None:
    """Show each cited work's file, or why it has none."""
    works = CitedWorks(path, _options(sources))
    listed = workflow.list_sources(works)
    if as_json:
        _print_json(sources=[one.to_json(works.project.root) for one in listed])
        return
    for key, source, why_none in listed:
        if source:
            remarks = [
                f"by {source.how}",
                *([source.origin.summary] if source.origin else filter(None, [source.draft])),
                *(["not surely the cited text"] if source.is_weak_match else []),
            ]
            console.say(f"{key}: {files.display_name(source.file)} ({'; '.join(remarks)})")
        else:
            console.say(f"{key}: none; {why_none}")
    found = sum(one.source is not None for one in listed)
    advice = " `ledger-lint source fetch` looks for open copies of the others." if found < len(listed) else ""
    console.say(f"You have a copy of {found:,} of {count(len(listed), 'cited work')}.{advice}")


@command.command("fetch")
@click.argument("keys", nargs=-1, metavar="[KEY]...")
@click.option("--url", metavar="URL", help="Save this web page or PDF as the source of one KEY.")
@_where
@options.sources
@options.as_json
def fetch(
    keys: tuple[str, ...], url: str | None, path: Path, sources: tuple[Path, ...], as_json: bool
) -> None:
    """Download legal open copies of the works that have no file, or the page at --url.

    Nothing is overwritten, and git is told to ignore the copies. Run it again to go on where it stopped.
    """
    from ledger_lint.workflows.sources.fetch_sources import ALL_SILENT, Fetcher, fetch_named

    works = CitedWorks(path, _options(sources))
    if url is not None:
        saved = fetch_named(works, keys, url).to_json(works.project.root)
        if as_json:
            _print_json(sources=[saved])
        else:
            console.say(f"Saved {saved['file']}, from {saved['origin']['service']}.")
        return
    fetcher, results = Fetcher(works, keys), []
    total = len(fetcher.waiting)
    for number, result in enumerate(fetcher.fetch(), 1):
        results.append(result)
        if result.status != "present":
            what = result.origin.summary if result.origin else "not fetched"
            console.warn(f"[{number}/{total}] {result.key}: {what}")
    if as_json:
        _print_json(sources=[one.to_json(works.project.root) for one in results])
    else:
        _say_what_is_left(results)
    if fetcher.is_all_silent:
        raise LedgerLintError(ALL_SILENT)


def _say_what_is_left(results: "list[Fetched]") -> None:
    statuses: list[str] = [one.status for one in results]
    fetched, present, missing = map(statuses.count, ("fetched", "present", "missing"))
    console.say(f"Fetched {count(fetched, 'work')}; you had {present:,} already; {missing:,} left.")
    if missing:
        console.say("Fetch these by hand, and save each as sources/KEY.pdf:")
    for one in (one for one in results if one.status == "missing"):
        console.say(f"  {one.key}: {one.link or 'no link is known'} ({'; '.join(one.reasons)})")


@command.command("search")
@click.argument("key")
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--limit", type=click.IntRange(1), default=USUAL_LIMIT, show_default=True, help="How many passages."
)
@_where
@options.sources
@options.as_json
def search(
    key: str, query: tuple[str, ...], limit: int, path: Path, sources: tuple[Path, ...], as_json: bool
) -> None:
    """Show the sentences of a source that best fit QUERY.

    Each can be quoted exactly as it is shown. Whether it backs your claim is for you to judge.
    """
    opened = _open(path, key, sources)
    passages = opened.search(" ".join(query), limit)
    if as_json:
        _print_json(passages=list(map(workflow.passage_to_json, passages)))
        return
    for number, passage in enumerate(passages, 1):
        mark = ", highlighted" if passage.is_highlighted else ""
        console.say(f"{number}. {passage.place or opened.source.file.name}{mark}")
        parts = {"before": passage.before, "passage": passage.text, "after": passage.after}
        for label, text in parts.items():
            if text:
                console.say(f"  {label + ':':<8} {text}")
    if not passages:
        console.say(f"No passage has these words. Try others, or `ledger-lint source read {key}`.")


@command.command("read")
@click.argument("key")
@click.option("--page", metavar="PAGE", help="Only the page with this printed number.")
@_where
@options.sources
@options.as_json
def read(key: str, page: str | None, path: Path, sources: tuple[Path, ...], as_json: bool) -> None:
    """Print a source's text, in reading order."""
    pages = _open(path, key, sources).text.pages()
    if page is not None:
        pages = [pages[at] for at in workflow.pages_named(pages, page)]
    if as_json:
        _print_json(pages=[workflow.page_to_json(one) for one in pages])
        return
    for one in pages:
        for line in (f"--- {'page' if one.is_printed else 'part'} {one.name} ---", *one.text.split("\n")):
            console.say(line)


@command.command("confirm")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--by-hand", is_flag=True, help="Vouch that you compared these records' quotes with the source."
)
@click.option("--by", metavar="NAME", help="With --by-hand: your name, if git does not know it.")
@_where
@options.sources
@options.as_json
def confirm(
    ids: tuple[str, ...], by_hand: bool, by: str | None, path: Path, sources: tuple[Path, ...], as_json: bool
) -> int:
    """Note which quotes are in their sources, for CI and co-authors who lack the files.

    --by-hand is for a person who has read a source that no file can show, such as a printed book or a scan.
    Commit the folder .ledger-lint afterwards. Exits with 1 if a source speaks against a quote.
    """
    from ledger_lint.cli.weak_matches import settled
    from ledger_lint.workflows.sources.confirm import confirm_ledgers
    from ledger_lint.workflows.sources.weak_matches import keys_in_doubt

    if by_hand and not ids:
        raise click.UsageError("Name the records whose quotes you have compared, such as R-0001.")
    reader = ((by or "").strip() or given.own_name(path)) if by_hand else ""
    works = CitedWorks(path, _options(sources))
    if given.at_terminal() and not (as_json or by_hand):
        works = settled(works, keys_in_doubt(works, ids))
    results = confirm_ledgers(works, ids, reader)
    if as_json:
        _print_json(ledgers={name: done._asdict() for name, done in results.items()})
    else:
        for name, done in results.items():
            for id, reason in done.left.items():
                console.say(f"{id}: not confirmed; {reason}")
            advice = " Commit the folder .ledger-lint." if done.new or done.refuted else ""
            console.say(
                f"{name}: confirmed {count(len(done.new), 'quote')}; "
                f"{len(done.earlier):,} confirmed earlier; {len(done.left):,} left.{advice}"
            )
    return int(any(done.refuted or (ids and done.left) for done in results.values()))


@command.command("zotero")
@click.argument("folder", required=False, type=PATH)
@click.option("--off", is_flag=True, help="Stop reading the library.")
def zotero(folder: Path | None, off: bool) -> None:
    """Find sources in your Zotero library too.

    FOLDER is Zotero's data folder, if it is not found by itself. The choice is yours alone and holds for
    all your projects. The library is only ever read.
    """
    from ledger_lint.sources.library.zotero_profile import chosen_library

    library = None if off else chosen_library(folder)
    user_settings.set_zotero_library(library)
    console.say(f"Sources are now looked for in {library} too." if library else "Zotero is no longer read.")
