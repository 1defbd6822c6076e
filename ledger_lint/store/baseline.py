"""Writes the baseline, for `init` and `--update-baseline`, and shrinks it as gaps are closed."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.manuscript.coverage import coverage_report, excused_gaps
from ledger_lint.checks.manuscript.rules.anchors import UNCOVERED_CITATION
from ledger_lint.engine import run
from ledger_lint.engine.unverifiable_baseline import unverifiable
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of, with_renames
from ledger_lint.project.model import Project
from ledger_lint.tree import Tree


def update_baseline(project: Project) -> int:
    """Excuse today's findings in the whole project, and return how many that is."""
    if project.options.select or project.options.ignore:
        raise LedgerLintError("--update-baseline records all rules; leave out --select and --ignore.")
    whole = Project(project.root, project.options._replace(since=None), [project.root, *project.paths])
    if broken := [whole.name(ledger.file) for ledger in whole.ledgers if not ledger.is_whole]:
        raise Refused(f"{broken[0]} does not parse, so its findings cannot be counted; mend it first.")
    outcomes = run.outcomes_of(whole)
    problems = filter(baseline.can_excuse, policy.unwaived(whole, outcomes))
    counts = Counter(policy.baseline_key(whole, problem) for problem in problems)
    with suppress(LedgerLintError):  # a damaged baseline is simply replaced
        counts |= unverifiable(whole, outcomes, allowance_of(whole))
    write_baseline(project, counts)
    return counts.total()


def excuse_gaps(project: Project, main: Path) -> Counter[str]:
    """Add one work's Manuscript findings to the baseline, and count them by rule."""
    own = Project(project.root, project.options, [one.file for one in project.ledgers_of(main)])
    gaps = Counter(
        policy.baseline_key(own, one) for one in policy.unwaived(own, run.outcomes_of(own, ["manuscript"]))
    )
    with files.locked(project.root / baseline.FILE_NAME):
        write_baseline(project, allowance_of(own) | gaps)
    return Counter(rule for _, rule, _ in gaps.elements())


def shrink(before: Project, after: Project, ledger: Ledger) -> None:
    """Takes out the gaps that a write has closed, so that their excuse cannot pass to a new one."""
    main, file = after.works.file_of(ledger), after.root / baseline.FILE_NAME
    if main is None or not file.is_relative_to(after.boundary):
        return
    covered = coverage_report(after, main).covered
    closed = Counter(
        key
        for claim, key in excused_gaps(before, main)
        if key[1] == UNCOVERED_CITATION.name and covered.issuperset(claim)
    )
    if closed:
        with files.locked(file):
            write_baseline(after, with_renames(after, baseline.read(Tree(), after.root)) - closed)


def write_baseline(project: Project, counts: Counter[baseline.Key]) -> None:
    file, data = project.root / baseline.FILE_NAME, baseline.to_bytes(counts)
    has_windows_line_ends = file.is_file() and b"\r\n" in files.read_bytes(file, 100)
    files.replace_atomically(file, data.replace(b"\n", b"\r\n") if has_windows_line_ends else data)
