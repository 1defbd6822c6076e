"""The settings and baseline entries that excuse more than those of an earlier commit did."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger_lint import config
from ledger_lint.engine import catalog
from ledger_lint.errors import LedgerLintError
from ledger_lint.output.change_report import Waiver
from ledger_lint.project import baseline
from ledger_lint.project.model import Project

_STRICTNESS = ("off", "warning", "error")


def new_waivers(project: Project, earlier: Project | None) -> Iterator[Waiver]:
    """`earlier` is the project as it was. What cannot be read there excused nothing."""
    before, now = earlier.settings if earlier else config.Settings(), project.settings
    yield from _loosened(before, now, (now.file or before.file or Path(config.SETTINGS_FILE)).name)
    for path, ledger in now.ledgers.items():
        known = before.for_ledger(path).ignore
        for subject, rules in ledger.ignore.items():
            yield from (
                Waiver("ignore", path, subject, rule) for rule in rules if rule not in known.get(subject, ())
            )
    try:
        allowed = baseline.read(earlier.tree, project.root) if earlier else Counter()
    except LedgerLintError:
        allowed = Counter()
    for (path, rule, subject), number in sorted(
        (baseline.read(project.tree, project.root) - allowed).items()
    ):
        yield Waiver("baseline" if number == 1 else f"baseline, {number:,} more", path, subject, rule)


def _loosened(before: config.Settings, now: config.Settings, file: str) -> Iterator[Waiver]:
    for name, rule in catalog.all_rules().items():
        old, new = (settings.rules.get(name, rule.severity) for settings in (before, now))
        if _STRICTNESS.index(new) < _STRICTNESS.index(old):
            yield Waiver(f"rule lowered to {new}", file, "all files", name)
    if before.require_review and not now.require_review:
        yield Waiver("require-review turned off", file, "all files", "review-failed")
    for kind, more, fewer, rules in (
        ("exclude", now.exclude, before.exclude, "all"),
        ("no longer in include", before.include, now.include, "all"),
        ("no longer public", before.public, now.public, "public-quote"),
        ("no longer private", before.private, now.private, "private-tracked"),
        ("no longer in sources", before.sources, now.sources, "quote-not-found"),
    ):
        yield from (Waiver(kind, file, entry, rules) for entry in more if entry not in fewer)
    # An allowed phrase is source text by definition, so it is counted and not shown.
    if phrases := len(set(now.allow_phrases) - set(before.allow_phrases)):
        yield Waiver("allow-phrases", file, f"{phrases:,} more", "copied-source-text")
