"""The notes at the end of a report: settings that do nothing, and files of ours that need care."""

import os
from collections import Counter
from collections.abc import Collection, Iterator

from ledger_lint.findings import Outcome, Tally
from ledger_lint.project import baseline, own_folder
from ledger_lint.project.allowance import withheld
from ledger_lint.project.model import Project
from ledger_lint.settings import config
from ledger_lint.text.messages import count


def on_untracked_baseline(project: Project) -> Iterator[str]:
    listing = project.candidates.listing if project.options.since else None
    if listing and baseline.FILE_NAME in listing.untracked:
        yield f"Git does not track {baseline.FILE_NAME} yet; without it, CI reports what it excuses."


def on_unused_baseline(
    project: Project, unused: Counter[baseline.Key], unchecked_rules: Collection[str]
) -> Iterator[str]:
    options = project.options
    if not unused or project.root not in project.paths or options.select or options.ignore:
        return
    spare = unused - withheld(project, unused)
    if total := sum(number for (_, rule, _), number in spare.items() if rule not in unchecked_rules):
        yield f"The baseline could shrink by {count(total, 'finding')}: run `ledger-lint --update-baseline`."


def on_own_folder(project: Project, outcomes: list[Outcome]) -> Iterator[str]:
    """What passes here, and would fail or go unchecked in CI."""
    if project.options.staged:
        on_disk = (name for name in own_folder.FILES if os.path.isfile(project.root / name))
        if any(not project.tree.has(project.root / name) for name in on_disk):
            yield f"Git lacks files in {own_folder.FOLDER} that CI needs: run `git add {own_folder.FOLDER}`."
    tallies = (one.values for one in outcomes if isinstance(one, Tally))
    total = sum(values.get("quotes_to_confirm", 0) for values in tallies)
    if total and project.candidates.in_git and own_folder.is_set_up(project):
        yield f"CI has no confirmation of {count(total, 'quote')}: run `ledger-lint source confirm`."


def on_settings(project: Project) -> Iterator[str]:
    for name, own in project.settings.ledgers.items():
        # A private ledger is absent from a fresh clone, and a deleted one may still have waivers.
        is_expected, file = own.ignore or name in project.candidates.private, project.root / name
        if not (is_expected or project.tree_of(file).exists(file)):
            yield f"The settings have a table for {name}, but there is no such file."
    folders = {folder for subject in project.subjects for folder in subject.file.parents}
    for folder in () if project.options.config else sorted(folders):
        if project.root in folder.parents and project.tree.is_file(file := folder / config.SETTINGS_FILE):
            yield f"{project.name(file)} is not read, but for `private`: settings belong at the project root."


def on_private_ledgers(project: Project) -> Iterator[str]:
    if not (project.candidates.in_git and project.candidates.private_anywhere) or project.options.rev:
        return
    for ledger in project.private_ledgers:
        name = project.name(ledger.file)
        if not project.is_private(ledger):
            yield f"{name} is private in this clone, but the settings here do not list it under `private`."
        elif not ledger.is_whole:
            yield f"Git does not have {name}, but `ledger-lint restore --list` shows its kept versions."
