"""Finds the ways in which a change checks less, and tells them from the adoption of a paper."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint.checks.history import waivers
from ledger_lint.checks.history.comparison import comparison_with
from ledger_lint.checks.history.rules import CHECK_WEAKENED, Waiver, weakened
from ledger_lint.checks.manuscript.checks import check_includes, check_works
from ledger_lint.checks.manuscript.rules.anchors import WORK_MISSING
from ledger_lint.checks.registries import LOCK_NAME
from ledger_lint.checks.review import log_path
from ledger_lint.checks.sources.rules.passages import QUOTE_UNCONFIRMED
from ledger_lint.findings import Point, Problem
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import with_renames
from ledger_lint.project.change import Base
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SENTENCES, UNSUPPORTED
from ledger_lint.review.location import log_file


def check_weakening(project: Project, bases: Sequence[Base]) -> Iterator[Problem]:
    """In a merge, what one parent had already is not this change's doing."""
    first, *others = ({one.row: one for one in _waivers(project, base)} for base in bases)
    if new := [waiver for row, waiver in first.items() if all(row in other for other in others)]:
        earlier = waivers.project_at(project, bases[0].commit)
        chosen = (
            one.settings.rules.get(CHECK_WEAKENED.name, "warning") for one in (project, earlier or project)
        )
        level = max(chosen, key=waivers.STRICTNESS.index)
        if level != "off" or CHECK_WEAKENED.name in project.options.select:
            yield from (
                weakened(one, bases[0].label, "error" if level == "error" else "warning") for one in new
            )


def _waivers(project: Project, base: Base) -> Iterator[Waiver]:
    listing = project.candidates.listing
    changed = {one.name for one in base.changed}.union(listing.untracked if listing else ())
    has_new_settings = any(name.endswith(".toml") for name in changed)
    yield from _in_ledgers(project, base, has_new_settings)
    yield from _deleted_results(project, base)
    if has_new_settings or baseline.FILE_NAME in changed:
        earlier = waivers.project_at(project, base.commit)
        growth = waivers.baseline_growth(project, earlier)
        found = list(waivers.in_settings(project, earlier))
        if earlier is None:
            yield from (*found, *waivers.in_baseline(project, growth))
        elif (found or growth) and _was_in_use(earlier):
            yield from (*found, *waivers.in_baseline(project, growth - _adopted(project, earlier, growth)))


def _was_in_use(earlier: Project) -> bool:
    return bool(earlier.settings.file) or any(map(earlier.is_shared, [*earlier.subjects, *earlier.visible]))


def _adopted(project: Project, earlier: Project, growth: Counter[baseline.Key]) -> Counter[baseline.Key]:
    """What `init` excuses: the gaps of a work that had no ledger, and in a first baseline those it had."""
    # A private ledger is read from disk whatever the commit, and so says nothing of the past.
    exported = {one.file for one in project.visible if tracked_exports(project, one)}
    committed = (one for one in earlier.visible if earlier.tree.has(one.file) or one.file not in exported)
    had_work = {one.file: main for one in committed if (main := earlier.works.file_of(one))}
    new_names: set[str] = set()
    for main in project.works.files_of(project.visible):
        own = [ledger.file for ledger in project.ledgers_of(main)]
        if main not in had_work.values() and had_work.keys().isdisjoint(own):
            new_names.update(map(project.name, (main, *own)))
    adopted = Counter({key: number for key, number in growth.items() if key[0] in new_names})
    if growth - adopted and not earlier.tree.has(project.root / baseline.FILE_NAME):
        problems = policy.unwaived(earlier, [*check_works.run(earlier), *check_includes.run(earlier)])
        adopted |= with_renames(project, Counter(policy.baseline_key(earlier, one) for one in problems))
        adopted |= Counter({key: n for key, n in growth.items() if key[1] == QUOTE_UNCONFIRMED.name})
    return adopted


def _in_ledgers(project: Project, base: Base, has_new_settings: bool) -> Iterator[Waiver]:
    versions = {one.new: one.old for one in comparison_with(project, base).lineages if one.new}
    for ledger in (one for one in project.ledgers if one.is_whole and project.is_shared(one)):
        old, name = versions.get(ledger, ledger), project.name(ledger.file)
        if old.header and not ledger.header:
            sentence = "this ledger has lost its header, and with it its manuscript, version and level"
            yield Waiver("header dropped", name, "all records", "all", sentence, Point(ledger.file))
            continue
        if old.file != ledger.file:
            yield from _log_left_behind(project, base, old, ledger)
        work = project.works.locate(ledger)
        was_named = (
            old.header_text("work", "location") or has_new_settings or project.settings_for(ledger).work
        )
        is_reported = work.missing and policy.is_enabled(project, WORK_MISSING)
        if was_named and not (work.file or is_reported) and _work_at(project, base, old):
            sentence = f"this ledger is no longer checked against its manuscript: {work.why_not}"
            place = ledger.header.place("work", "location") if ledger.header else Point(ledger.file)
            yield Waiver("no manuscript", name, "all records", "uncovered-citation", sentence, place)


def _log_left_behind(project: Project, base: Base, old: Ledger, renamed: Ledger) -> Iterator[Waiver]:
    log, wanted = log_file(old.file), log_path(project, renamed)
    if project.tree_at(base.commit).has(log) and not project.tree.has(wanted):
        name = project.name(renamed.file)
        sentence = f"this ledger has a new name, and its review log was not renamed to {wanted.name}"
        yield Waiver("log left behind", name, "all records", "review-failed", sentence, Point(renamed.file))


def _work_at(project: Project, base: Base, old: Ledger) -> Path | None:
    earlier = waivers.project_at(project, base.commit)
    return earlier.works.file_of(old) if earlier and earlier.tree.has(old.file) else None


def _deleted_results(project: Project, base: Base) -> Iterator[Waiver]:
    """Without its file, a fabricated source or a failed review is merely not checked."""
    rules = {project.name(log_path(project, one)): "review-failed" for one in project.ledgers}
    if project.ledgers:
        rules |= {
            LOCK_NAME: "fabricated-citation",
            SENTENCES: "sentence-changed",
            UNSUPPORTED: "unsupported-citation",
        }
    for name in (one.name for one in base.changed if one.name in rules and one.old.is_file):
        if not project.tree.has(file := project.root / name):
            sentence = f"this file was deleted, and `{rules[name]}` depends on it"
            yield Waiver("file deleted", name, "all records", rules[name], sentence, Point(file))
