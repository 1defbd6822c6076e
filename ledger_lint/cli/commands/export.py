from pathlib import Path

import click

from ledger_lint.cli import console, options
from ledger_lint.cli.ledger_argument import ledger_and_out
from ledger_lint.document.model import keep_parsed
from ledger_lint.ledger.levels import LEVELS, MAX_FOCUS_WORDS, Level
from ledger_lint.ledger.projection import budget_of
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.exchange import export
from ledger_lint.store.exchange.sharing import Sharing, sharing
from ledger_lint.store.records.adding import as_ledger
from ledger_lint.text.messages import count


@click.command("export")
@click.argument("first", type=click.Path(path_type=Path), metavar="[LEDGER] OUT")
@click.argument("second", required=False, type=click.Path(path_type=Path), metavar="")
@click.option("--level", type=click.Choice(LEVELS), help="How much of each quote to keep.")
@click.option("--max-words", type=click.IntRange(1, MAX_FOCUS_WORDS), help="With `masked`: words a quote.")
@click.option("--include-withdrawn", is_flag=True, help="Also export withdrawn records.")
@click.option("--to", type=click.Choice(["ledger", "ai-evidence"]), default="ledger", help="What to write.")
@options.work_of_a_bare_ledger
@click.option("--force", is_flag=True, help="Replace OUT if it is an earlier export.")
def command(
    first: Path,
    second: Path | None,
    level: Level | None,
    max_words: int | None,
    include_withdrawn: bool,
    to: str,
    title: str | None,
    type_: str | None,
    force: bool,
) -> int:
    """Write a copy of a ledger for others, with or without its quotes.

    OUT's extension names the format.

    Without --level it is `masked`, which keeps a few words of each quote, or `locator`, which keeps none,
    if the ledger or the export being replaced is that. `full` keeps whole quotes and is private.
    """
    ledger, out = ledger_and_out(first, second)
    if to == "ai-evidence" and (max_words or title or type_):
        raise click.UsageError("--max-words, --title and --type have no meaning for AI Evidence.")
    if to == "ai-evidence" and include_withdrawn:
        raise click.UsageError(
            "AI Evidence cannot mark an object as withdrawn, so withdrawn records stay out."
        )
    project, subject = write.read(ledger, Options())
    keep_parsed(subject.document)
    earlier = export.earlier_export(out) if force and not level else None
    chosen, note = sharing(project, as_ledger(subject), level, earlier.level if earlier else None)
    if to == "ai-evidence":
        return _to_evidence(ledger, out, Sharing(chosen, note), force)
    if earlier and chosen == "masked":
        max_words = max_words or budget_of(earlier)
    work = {"title": title, "type": type_} if title or type_ else None
    done = export.export_ledger(
        ledger, out, export.Extent(chosen, max_words, include_withdrawn, work), Options(), force=force
    )
    kept = f", with up to {count(max_words, 'word')} a quote" if max_words and not level else ""
    console.say(f"Exported {count(done.records, 'record')} to {out} at level {chosen}{kept}.")
    if note:
        console.say(note)
    if done.dropped:
        console.say(f"Dropped from the earlier export: {', '.join(done.dropped)}.")
    console.warn_of(done.warnings)
    return 0


def _to_evidence(ledger: Path, out: Path, shared: Sharing, force: bool) -> int:
    from ledger_lint.store.exchange.evidence_export import export_evidence

    conversion = export_evidence(ledger, out, shared.level, Options(), force)
    for line in filter(None, [*conversion.lines(), shared.note]):
        console.say(line)
    return int(bool(conversion.refused))
