"""Puts the open work in the baseline, for `init` and `--update-baseline`, and takes closed gaps out."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ledger_lint import checks, files
from ledger_lint.checks.manuscript.coverage import excused_gaps
from ledger_lint.checks.manuscript.report import coverage_report
from ledger_lint.checks.manuscript.rules.anchors import UNCOVERED_CITATION
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of, withheld
from ledger_lint.project.model import Project
from ledger_lint.store.confirmations import confirm
from ledger_lint.store.excuses import drop, write_baseline
from ledger_lint.store.sentences import remember
from ledger_lint.tree import Tree


def update_baseline(project: Project) -> int:
    """Excuse today's open work in the whole project, and return how many that is."""
    if project.options.select or project.options.ignore:
        raise LedgerLintError("--update-baseline records all rules; leave out --select and --ignore.")
    whole = Project(project.root, project.options._replace(since=None), [project.root, *project.paths])
    if broken := [whole.name(ledger.file) for ledger in whole.ledgers if not ledger.is_whole]:
        raise Refused(f"{broken[0]} does not parse, so its findings cannot be counted; mend it first.")
    counts = _open_work(_taken_stock_of(whole), checks.FAMILY_FOLDERS)
    with suppress(LedgerLintError):  # a damaged baseline is simply replaced
        counts |= withheld(whole, allowance_of(whole))
    write_baseline(project, counts)
    return counts.total()


def excuse_gaps(project: Project, main: Path) -> Counter[str]:
    """Add one work's open citations and quotes to the baseline, and count them by rule."""
    own = Project(project.root, project.options, [one.file for one in project.ledgers_of(main)])
    gaps = _open_work(_taken_stock_of(own), ["manuscript", "sources"])
    with files.locked(project.root / baseline.FILE_NAME):
        write_baseline(project, allowance_of(own) | gaps)
    return Counter(rule for _, rule, _ in gaps.elements())


def _taken_stock_of(project: Project) -> Project:
    """Remembers sentences and confirms quotes where it can, so that only what is really open is left.

    Returns the project as it will be judged then, with a baseline.
    """
    for ledger in project.ledgers:
        if ledger.version and ledger.is_whole and not project.original_of(ledger):
            remember(project, ledger)
            if not ledger.is_redacted:
                confirm(project, ledger, ledger.live)
    tree, file = Tree(), project.root / baseline.FILE_NAME
    with_baseline = tree if tree.has(file) else tree.replacing({file: baseline.to_bytes({})})
    return Project(project.root, project.options, project.paths, with_baseline)


def _open_work(project: Project, families: Sequence[str]) -> Counter[baseline.Key]:
    problems = policy.unwaived(project, run.outcomes_of(project, families))
    return Counter(policy.baseline_key(project, one) for one in problems if one.rule.is_open_work)


def shrink(before: Project, after: Project, ledger: Ledger) -> None:
    """Takes out the gaps that a write has closed, so that their excuse cannot pass to a new one."""
    if (main := after.works.file_of(ledger)) is None:
        return
    report = coverage_report(after, main)
    settled = {*report.covered, *report.unsupported}
    gaps = excused_gaps(before, main)
    drop(
        after,
        Counter(
            key for claim, key in gaps if key[1] == UNCOVERED_CITATION.name and settled.issuperset(claim)
        ),
    )
