"""What the Action needs of history: the base commit, and an account of the change since."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.checks.history.base_commits import bases_of
from ledger_lint.checks.history.comparison import Comparison, comparison_with
from ledger_lint.checks.history.deletions import Fate, absences
from ledger_lint.checks.history.rules.records import relation_of
from ledger_lint.document.model import FORMATS
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Tally
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript import read
from ledger_lint.output.change_report import Account, Coverage, RecordChange
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.workflows.waivers import new_waivers

_FETCH = (
    "-c",
    "http.lowSpeedLimit=1",
    "-c",
    "http.lowSpeedTime=60",
    "fetch",
    "--no-tags",
    "--no-recurse-submodules",
)
_DEEPER = ("--deepen=20", "--deepen=500", "--unshallow")
_NEEDED_FOR_COVERAGE = frozenset((*FORMATS, *read.FORMATS, "", ".toml", ".bib", ".bbl", ".sty", ".cls"))
_BLOBS_AT_ONCE = 100
_ABSENT: dict[Fate, tuple[str, str]] = {
    "deleted": ("deleted", ""),
    "ledger deleted": ("deleted", "with its whole ledger"),
    "dropped": ("deleted", "not withdrawn in the original"),
    "withdrawn": ("withdrawn", "left out of the export"),
    "no original": ("missing", "left the export; not checked whether it was withdrawn"),
    "unreadable": ("missing", "not checked: the file cannot be read in full"),
}


def fetch_base(root: Path, ref: str) -> str:
    """Fetch from `origin` until the merge base with `ref` is known, and return what to compare with.

    If that fails, `ref` comes back as it is, and the run says why it was not checked.
    """
    head = git.commit_of(root, "HEAD")
    if not head or not ref.strip("0") or ref[0] in "-+" or ":" in ref or _has_merge_base(root, ref):
        return ref
    known = git.commit_of(root, ref)
    wanted = [known or ref.removeprefix("origin/")] if "~" not in ref and "^" not in ref else []
    for depth in _DEEPER:
        is_shallow = git.is_shallow(root)
        fetch = [*_FETCH, *[depth] * is_shallow, "origin", *wanted]
        # A pull request's merge commit is on no branch, so its own history must be asked for.
        if git.run(root, *fetch, head) is None and git.run(root, *fetch) is None:
            break
        commit = git.commit_of(root, ref) or (git.commit_of(root, "FETCH_HEAD") if wanted else None)
        if commit and _has_merge_base(root, commit):
            return ref if git.commit_of(root, ref) else commit
        if not is_shallow:
            break
    return ref


def _has_merge_base(root: Path, ref: str) -> bool:
    return git.answer(root, "merge-base", ref, "HEAD") is not None


def account_of(project: Project) -> Account:
    """What changed since `project.options.since`. During a merge, since the first parent."""
    if project.options.since is None:
        return Account()
    found = bases_of(project)
    if not found.bases:
        return Account(not_checked=(found.failure,) if found.failure else ())
    base = found.bases[0]
    comparison = comparison_with(project, base)
    unread = [f"the earlier version of {project.name(file)} cannot be read" for file in comparison.unreadable]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        earlier = _check_out(project, base.commit, files.resolved(Path(scratch)))
        before = _coverage(project, earlier)
        waivers = tuple(new_waivers(project, earlier))
    records = tuple(_record_changes(project, comparison))
    return Account(base.label, records, waivers, before, _coverage(project, project.root), tuple(unread))


def _record_changes(project: Project, comparison: Comparison) -> Iterator[RecordChange]:
    def change(kind: str, record: Entry, detail: str = "", file: Path | None = None) -> RecordChange:
        name = project.name(file or record.document.file)
        return RecordChange(kind, name, record.id or "no id", relation_of(record), detail.replace("`", ""))

    for lineage in comparison.lineages:
        for record, fate in absences(project, lineage):
            kind, detail = _ABSENT[fate]
            yield change(kind, record, detail, lineage.file)
        for old, new in lineage.matches.items():
            if new.withdrawn and not old.withdrawn:
                yield change("withdrawn", new)
    yield from (change("rewritten", record, detail) for record, _, detail in comparison.rewrites())
    yield from (change("added", one, "already withdrawn" * one.withdrawn) for one in comparison.added())


def _check_out(project: Project, commit: str, folder: Path) -> Path:
    """Copy the commit's ledgers, manuscripts and settings into `folder`, leaving the repository alone."""
    listed = git.files_at(project.root, commit)
    blobs = [blob for blob in listed if os.path.splitext(blob.name)[1].lower() in _NEEDED_FOR_COVERAGE]
    for start in range(0, len(blobs), _BLOBS_AT_ONCE):
        batch = blobs[start : start + _BLOBS_AT_ONCE]
        for blob, data in zip(batch, git.read_blobs(project.root, [blob.id for blob in batch]), strict=True):
            file = files.confined(blob.name, folder, [folder])
            if (
                file
                and data is not None
                and ".git" not in file.relative_to(folder).as_posix().lower().split("/")
            ):
                with suppress(OSError):  # a name that this system cannot hold
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(data)
    return folder


def _coverage(project: Project, root: Path) -> Coverage | None:
    """Of the paths that `project` lints, as they are under `root`."""

    def moved(path: Path) -> Path:
        path = files.resolved(path.parent) / path.name
        return root / path.relative_to(project.root) if path.is_relative_to(project.root) else path

    chosen = project.options.config and moved(project.options.config)
    options = Options(
        select=frozenset(["uncovered-citation"]), config=chosen if chosen and chosen.exists() else None
    )
    try:
        outcomes = run.outcomes_of(Project(root, options, [moved(path) for path in project.paths]))
    except LedgerLintError:
        return None
    tallies = [one.values for one in outcomes if isinstance(one, Tally) and "citations" in one.values]
    totals = (sum(values.get(name, 0) for values in tallies) for name in ("citations_covered", "citations"))
    return Coverage(*totals) if tallies else None
