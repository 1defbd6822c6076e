"""Writes the baseline, for `init`, `--update-baseline` and `merge`."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.manuscript import checks as manuscripts
from ledger_lint.engine import run
from ledger_lint.engine.unverifiable_baseline import out_of_reach
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.merge.renumbering import Sides
from ledger_lint.merge.text_merge import merge_text
from ledger_lint.merge.versions import Merged
from ledger_lint.project import baseline, policy, works
from ledger_lint.project.model import Project


def update_baseline(project: Project) -> int:
    """Excuse today's findings in the whole project, and return how many that is."""
    if project.options.select or project.options.ignore:
        raise LedgerLintError("--update-baseline records all rules; leave out --select and --ignore.")
    whole = Project(project.root, project.options._replace(since=None), [project.root, *project.paths])
    if broken := [whole.name(ledger.file) for ledger in whole.ledgers if not ledger.is_whole]:
        raise Refused(f"{broken[0]} does not parse, so its findings cannot be counted; mend it first.")
    outcomes = run.outcomes_of(whole)
    problems = filter(baseline.can_excuse, policy.standing(whole, outcomes))
    counts = Counter(policy.baseline_key(whole, problem) for problem in problems)
    with suppress(LedgerLintError):  # a damaged baseline is simply replaced
        counts |= out_of_reach(whole, outcomes, baseline.read(project.root))
    files.replace_atomically(project.root / baseline.FILE_NAME, baseline.to_bytes(counts))
    return counts.total()


def excuse_gaps(project: Project, main: Path) -> Counter[str]:
    """Add one work's Manuscript findings to the baseline, and count them by rule."""
    own = Project(project.root, project.options, [one.file for one in works.ledgers_of(project, main)])
    gaps = Counter(policy.baseline_key(own, one) for one in policy.standing(own, manuscripts.check(own)))
    file = project.root / baseline.FILE_NAME
    with files.locked(file):
        files.replace_atomically(file, baseline.to_bytes(baseline.read(project.root) | gaps))
    return Counter(rule for _, rule, _ in gaps.elements())


def merge_baselines(versions: Sides[bytes], marker_size: int) -> Merged:
    """Both sides may have closed or opened the same gap, so like changes to a count do not add up."""
    try:
        base, ours, theirs = (baseline.parse(data) if data else Counter() for data in versions)
    except LedgerLintError:
        note = "a version of it is damaged. Git merged it as text; check it."
        return Merged(merge_text(versions, marker_size)[0], False, (note,), failed=True)
    opened, closed = (ours - base) | (theirs - base), (base - ours) | (base - theirs)
    return Merged(baseline.to_bytes(base + opened - closed), True)
