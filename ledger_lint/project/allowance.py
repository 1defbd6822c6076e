"""What the baseline excuses today. Its entries follow a manuscript or ledger that was renamed."""

import os
from collections import Counter
from pathlib import PurePosixPath

from ledger_lint.document.model import format_of
from ledger_lint.memo import computed_once
from ledger_lint.project import baseline
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project

_OF_CITATIONS = ("uncovered-citation", "unknown-key", "identifier-conflict", "include-missing")


@computed_once
def allowance_of(project: Project) -> Counter[baseline.Key]:
    return with_renames(project, baseline.read(project.tree, project.root))


def withheld(project: Project, entries: Counter[baseline.Key]) -> Counter[baseline.Key]:
    """The entries of a private ledger that is not here. Another clone may still need them."""
    absent = {
        path
        for path, _, _ in entries
        if path in project.candidates.private and not os.path.exists(project.root / path)
    }
    return Counter({key: number for key, number in entries.items() if key[0] in absent})


def with_renames(project: Project, entries: Counter[baseline.Key]) -> Counter[baseline.Key]:
    """The entries of a file that is no longer in use go to a file like it that has none of its own.

    This asks nothing of git, so that a shallow clone and a folder without git agree with the hook.
    """
    paths = {path for path, _, _ in entries}
    if paths <= _names_in_use(project, is_whole_project=False):
        return entries
    in_use = _names_in_use(project, is_whole_project=True)
    heirs: dict[str, list[str]] = {}
    for path in sorted(one for one in paths - in_use if one not in project.candidates.private):
        taken = paths.union(*heirs.values())
        own = [key for key in entries if key[0] == path]
        is_work = all(rule in _OF_CITATIONS for _, rule, _ in own)
        heirs[path] = (is_work and _work_citing(project, own, taken)) or _ledgers_holding(project, own, taken)
    renamed: Counter[baseline.Key] = Counter()
    for (path, rule, subject), number in entries.items():
        renamed.update({(name, rule, subject): number for name in heirs.get(path) or [path]})
    return renamed


def _names_in_use(project: Project, is_whole_project: bool) -> set[str]:
    ledgers = [*project.ledgers, *(project.visible if is_whole_project else ())]
    works = project.works.files_of(ledgers)
    return {*map(project.name, works), *(project.name(one.file) for one in (*project.subjects, *ledgers))}


def _work_citing(project: Project, entries: list[baseline.Key], taken: set[str]) -> list[str]:
    """The work that cites the most of these keys, if that is more than half of them."""
    keys = {subject for _, rule, subject in entries if rule != "include-missing"}
    scores = {
        name: len(keys.intersection(one.key for one in project.works.manuscript_at(main).citations))
        for main in sorted(project.works.files_of(project.visible))
        if (name := project.name(main)) not in taken
    }
    best = [name for name, score in scores.items() if score == max(scores.values()) and 2 * score > len(keys)]
    return best if len(best) == 1 else []


def _ledgers_holding(project: Project, entries: list[baseline.Key], taken: set[str]) -> list[str]:
    """The one ledger, with its exports, that has the old folder or name and all of these records."""
    old = PurePosixPath(entries[0][0])
    ids = set(filter(None, map(baseline.id_in, entries)))
    if not format_of(old.name) or project.tree.has(project.root / old):
        return []
    found: dict[str, list[str]] = {}
    for ledger in project.visible:
        new = PurePosixPath(name := project.name(ledger.file))
        if (
            name not in taken
            and (new.parent == old.parent or new.name == old.name)
            and ids <= ledger.by_id.keys()
        ):
            found.setdefault(original_name(project, ledger), []).append(name)
    return next(iter(found.values())) if len(found) == 1 else []
