import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ledger_lint.cli import console, options
from ledger_lint.cli.ledger_argument import split_off_ledger
from ledger_lint.ledger.model import Entry
from ledger_lint.output.json_text import to_json
from ledger_lint.project.options import Options
from ledger_lint.review.pair import marked
from ledger_lint.store.records import queries
from ledger_lint.text.messages import count
from ledger_lint.workflows.sources.find import with_passages


@click.command("find")
@click.argument("words", nargs=-1, metavar="[LEDGER] [TEXT]")
@click.option("--id", metavar="ID", help="Only this record, withdrawn or not.")
@click.option("--claim-id", metavar="ID", help="Only the records of this claim.")
@click.option("--key", metavar="KEY", help="Only the records with this citation key.")
@click.option("--missing-evidence", is_flag=True, help="Only contestable claims that lack evidence.")
@click.option("--include-withdrawn", is_flag=True, help="Also withdrawn records.")
@options.sources
@options.as_json
def command(words: tuple[str, ...], sources: tuple[Path, ...], as_json: bool, **filters: Any) -> None:
    """Search the records, and show them with their quotes.

    TEXT is looked for in the claims, unless it is the id of a record or a claim. Filters combine.
    For an export, or with --sources, each passage is also shown as the cited work has it.
    """
    ledger, text = split_off_ledger(words)
    search = _with_ids(queries.RecordFilter(text=" ".join(text) or None, **filters))
    chosen = Options(sources=sources)
    found = with_passages(ledger, search, chosen, only_in_exports=not sources)
    if as_json:
        passages = {record.id: context._asdict() for record, context in found.items() if context}
        console.write(to_json({"version": 1, "records": [one.data for one in found], "passages": passages}))
        return
    for record, context in found.items():
        for line in _lines(record):
            console.say(line)
        if context:
            console.say(f"  passage: {marked(*context)}")
        elif sources and record.text("quote_hash"):
            console.say("  passage: not found in the sources; `ledger-lint -v` says why")
        console.say("")
    console.say(f"{count(len(found), 'record')} found.")


def _with_ids(search: queries.RecordFilter) -> queries.RecordFilter:
    if id := re.fullmatch(r"([RC])-[0-9]{4,}", (search.text or "").upper()):
        if id[1] == "R" and not search.id:
            search = search._replace(text=None, id=id[0])
        elif id[1] == "C" and not search.claim_id:
            search = search._replace(text=None, claim_id=id[0])
    return search._replace(include_withdrawn=search.include_withdrawn or search.id is not None)


def _lines(record: Entry) -> Iterator[str]:
    places = (
        f"{name} {at}"
        for name in ("page", "section", "figure", "table")
        if (at := record.get("locator", name))
    )
    source = ", ".join([record.text("key") or "no key", *places])
    yield "  ".join([*(record.text(field) or "?" for field in ("id", "claim_id", "relation")), source])
    for field in ("claim", "quote", "withdrawn"):
        if text := record.text(field):
            yield f"  {field}: {' '.join(text.split())}"
