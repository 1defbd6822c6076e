"""Writes the baseline, for `init` and `--update-baseline`."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.engine import run
from ledger_lint.engine.unverifiable_baseline import unverifiable
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.model import Project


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
    files.replace_atomically(project.root / baseline.FILE_NAME, baseline.to_bytes(counts))
    return counts.total()


def excuse_gaps(project: Project, main: Path) -> Counter[str]:
    """Add one work's Manuscript findings to the baseline, and count them by rule."""
    own = Project(project.root, project.options, [one.file for one in project.ledgers_of(main)])
    gaps = Counter(
        policy.baseline_key(own, one) for one in policy.unwaived(own, run.outcomes_of(own, ["manuscript"]))
    )
    file = project.root / baseline.FILE_NAME
    with files.locked(file):
        files.replace_atomically(file, baseline.to_bytes(allowance_of(own) | gaps))
    return Counter(rule for _, rule, _ in gaps.elements())
