import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from ledger_lint.cli import console, hook
from ledger_lint.cli.options import PATH, sources
from ledger_lint.engine import run
from ledger_lint.findings import Report
from ledger_lint.output import formats, text
from ledger_lint.project.options import Options
from ledger_lint.workflows.lint.check import check, fix_and_check


def _rule_names(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> frozenset[str]:
    return frozenset(" ".join(given).replace(",", " ").split())


@click.command("check")
@click.argument("paths", nargs=-1, type=PATH)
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
@click.option("--output", type=PATH, metavar="FILE", help="Write the report to this file.")
@click.option("--config", type=PATH, metavar="FILE", help="Read the settings from this file.")
@click.option("--show-quotes", is_flag=True, help="Let findings show source text.")
@click.option("--since", metavar="REF", help="Also compare each ledger with its version at this git ref.")
@click.option("--staged", is_flag=True, help="Lint what `git commit` would record, not the working copies.")
@click.option("--rev", metavar="REF", help="Lint this commit, not the working copies.")
@click.option(
    "--pre-push", metavar="REMOTE", help="As a plain pre-push hook: lint each ref that git names on stdin."
)
@click.option(
    "--require",
    multiple=True,
    metavar="RULES",
    callback=_rule_names,
    help="Fail on what these rules could not check.",
)
@sources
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
    pre_push: str | None,
    is_hook: bool = False,
    **engine_options: Any,
) -> int:
    """Check the ledgers against the paper and its sources. This is the default command.

    PATHS are ledgers, manuscripts or folders; without them, the current folder is checked. Exits with 0 if
    there are no errors, 1 if there are, and 2 if it could not run.
    """
    options = Options(**engine_options)
    fixes = fix or fix_hashes or diff
    _refuse_contradictions(options, fixes, update_baseline, pre_push, output)
    if update_baseline:
        from ledger_lint.store import baseline

        for project in run.open_projects(paths, options):
            baseline.update_baseline(project)
    if pre_push is not None:
        return _check_pushes(
            paths, options, pre_push, strict, lambda report: _show(report, format_, color, verbose)
        )
    projects = hook.open_projects(paths, options, is_hook)
    if fixes:
        from ledger_lint.store.records.fix import Fixing

        report = fix_and_check(
            projects, Fixing(safe=fix or not fix_hashes, hashes=fix_hashes or not fix, dry_run=diff)
        )
    else:
        report = check(projects)
    if output:
        formats.save(report, format_, output, verbose)
        console.warn(text.summary_line(report))
    else:
        _show(report, format_, color, verbose)
    stopped = fail_on_overwrite and not diff and _warn_of_overwrites(report)
    return int(report.failed(strict) or stopped or (diff and bool(report.changes)))


def _refuse_contradictions(
    options: Options, fixes: bool, update_baseline: bool, pre_push: str | None, output: Path | None
) -> None:
    is_push = pre_push is not None
    if options.staged + (options.rev is not None) + is_push > 1:
        raise click.UsageError("Give only one of --staged, --rev and --pre-push.")
    if options.rev == "":
        raise click.UsageError("--rev needs a branch, tag or commit.")
    if update_baseline and fixes:
        raise click.UsageError("Fix first, then run --update-baseline on its own.")
    if (update_baseline and options.staged) or ((update_baseline or fixes) and (options.rev or is_push)):
        raise click.UsageError(
            "Only the working copies can be changed; leave out --staged, --rev or --pre-push."
        )
    if is_push and output:
        raise click.UsageError("--pre-push makes one report for each ref, so it takes no --output.")


def _check_pushes(
    paths: Sequence[Path], options: Options, remote: str, strict: bool, show: Callable[[Report], None]
) -> int:
    failed = False
    for ref, pushed in hook.pushes(
        options, remote, os.fsdecode(sys.stdin.buffer.read()) if sys.stdin else ""
    ):
        console.warn(f"{ref}:")
        report = check(run.open_projects(paths, pushed))
        show(report)
        failed |= report.failed(strict)
    return int(failed)


def _show(report: Report, format_: str, color: str, verbose: bool) -> None:
    console.write(formats.render(report, format_, console.wants_colour(color), verbose))


def _warn_of_overwrites(report: Report) -> bool:
    overwrote = any(not change.fix.safe for change in report.changes)
    if overwrote:
        console.warn("A hash was overwritten. Compare those quotes with their sources, then commit again.")
    return overwrote
