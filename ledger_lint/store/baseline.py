"""Writes the baseline, for `init` and `--update-baseline`."""

from collections import Counter

from ledger_lint import files
from ledger_lint.engine import baseline, judge, run
from ledger_lint.engine.project import Project
from ledger_lint.errors import LedgerLintError


def update_baseline(project: Project) -> int:
    """Excuse today's findings in the whole project, and return how many that is."""
    if project.options.select or project.options.ignore:
        raise LedgerLintError("--update-baseline records all rules; leave out --select and --ignore.")
    whole = Project(project.root, project.options._replace(since=None), [project.root, *project.paths])
    problems = filter(baseline.can_excuse, judge.standing(whole, run.outcomes_of(whole)))
    counts = Counter(judge.baseline_key(whole, problem) for problem in problems)
    files.replace_atomically(project.root / baseline.FILE_NAME, baseline.to_bytes(counts))
    return counts.total()
