"""Merges three versions of the baseline, count by count."""

from collections import Counter

from ledger_lint.errors import LedgerLintError
from ledger_lint.merge.renumbering import Sides
from ledger_lint.merge.text_merge import merge_text
from ledger_lint.merge.versions import Merged
from ledger_lint.project import baseline


def merge_baselines(versions: Sides[bytes], marker_size: int) -> Merged:
    """Both sides may have closed or opened the same gap, so like changes to a count do not add up."""
    try:
        base, ours, theirs = (baseline.parse(data) if data else Counter() for data in versions)
    except LedgerLintError:
        note = "a version of it is damaged. Git merged it as text; check it."
        return Merged(merge_text(versions, marker_size)[0], False, (note,), failed=True)
    opened, closed = (ours - base) | (theirs - base), (base - ours) | (base - theirs)
    return Merged(baseline.to_bytes(base + opened - closed), True)
