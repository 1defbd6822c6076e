from pathlib import Path
from typing import Any

import click

from ledger_lint.cli import console
from ledger_lint.engine import run
from ledger_lint.findings import Report
from ledger_lint.output import formats
from ledger_lint.project.options import Options

_PATH = click.Path(path_type=Path, readable=False)


def _rule_names(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> frozenset[str]:
    return frozenset(" ".join(given).replace(",", " ").split())


@click.command("check")
@click.argument("paths", nargs=-1, type=_PATH)
@click.option("--fix", is_flag=True, help="Make the fixes that cannot hide a fault.")
@click.option("--fix-hashes", is_flag=True, help="Recompute wrong hashes and add missing ones.")
@click.option("--diff", is_flag=True, help="Show what the fixes would change, and write nothing.")
@click.option("--fail-on-overwrite", is_flag=True, help="Exit with 1 if a hash was overwritten.")
@click.option("--public", is_flag=True, help="Treat every ledger as public, except `private` ones.")
@click.option("--strict", is_flag=True, help="Fail on warnings, and when no ledger is found.")
@click.option("--select", multiple=True, metavar="RULES", callback=_rule_names, help="Run only these rules.")
@click.option("--ignore", multiple=True, metavar="RULES", callback=_rule_names, help="Leave these rules out.")
@click.option(
    "--format", "format_", type=click.Choice(formats.NAMES), default="text", help="The report's form."
)
@click.option("--output", type=_PATH, metavar="FILE", help="Write the report to this file.")
@click.option("--config", type=_PATH, metavar="FILE", help="Read the settings from this file.")
@click.option("--show-quotes", is_flag=True, help="Let findings show source text.")
@click.option("--since", metavar="REF", help="Also compare each ledger with its version at this git ref.")
@click.option("--sources", multiple=True, type=_PATH, metavar="DIR", help="A folder that holds cited works.")
@click.option("--update-baseline", is_flag=True, help="Excuse today's findings, so that only new ones fail.")
@click.option(
    "--color", type=click.Choice(["auto", "always", "never"]), default="auto", help="When to colour."
)
@click.option("-v", "--verbose", is_flag=True, help="Say why something was not checked.")
def command(
    paths: tuple[Path, ...],
    fix: bool,
    fix_hashes: bool,
    diff: bool,
    fail_on_overwrite: bool,
    strict: bool,
    format_: str,
    output: Path | None,
    update_baseline: bool,
    color: str,
    verbose: bool,
    **engine_options: Any,
) -> int:
    """Lint the ledgers at or under PATHS (the default command).

    Exits with 0 if there are no errors, 1 if there are, and 2 if it could not run.
    """
    options = Options(**engine_options, progress=console.progress())
    if update_baseline:
        if fix or fix_hashes or diff:
            raise click.UsageError("Fix first, then run --update-baseline on its own.")
        from ledger_lint.store import baseline

        for project in run.open_projects(paths, options):
            baseline.update_baseline(project)
    if fix or fix_hashes or diff:
        from ledger_lint.store.fix import Fixing, fix_and_lint

        report = fix_and_lint(
            paths, options, Fixing(safe=fix or not fix_hashes, hashes=fix_hashes or not fix, dry_run=diff)
        )
    else:
        report = run.lint(paths, options)
    if output:
        formats.save(formats.render(report, format_, verbose=verbose), output)
        console.warn(formats.summary_line(report))
    else:
        console.write(formats.render(report, format_, console.wants_colour(color), verbose))
    stopped = fail_on_overwrite and not diff and _warn_of_overwrites(report)
    return int(report.failed(strict) or stopped or (diff and bool(report.changes)))


def _warn_of_overwrites(report: Report) -> bool:
    overwrote = any(not change.fix.safe for change in report.changes)
    if overwrote:
        console.warn("A hash was overwritten. Compare those quotes with their sources, then commit again.")
    return overwrote
