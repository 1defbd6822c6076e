"""`ledger-lint merge`: as git's merge driver, and for a merge that git has left in conflict."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files, git
from ledger_lint.document.model import FORMATS, format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.git import revisions
from ledger_lint.merge.renumbering import OURS, THEIRS, Renumbered, Sides
from ledger_lint.merge.text_merge import MARKER, MARKER_SIZE, merge_text
from ledger_lint.merge.versions import Merged, is_ledger, merge_versions
from ledger_lint.project import baseline
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.own_folder import FOLDER
from ledger_lint.settings import config
from ledger_lint.store.keep import keep
from ledger_lint.text.decoding import decode_exactly

_MOST_LINES = 5
Commits = Sides[str | None]


class MergedFile(NamedTuple):
    name: str
    is_clean: bool
    notes: tuple[str, ...]


def merge_files(
    paths: Sides[Path], marker_size: int = MARKER_SIZE, real_path: Path | None = None
) -> MergedFile:
    """Write the merge over our file. Git passes temporary files, so `real_path` tells the format."""
    file = Path(os.path.abspath(real_path or paths.ours))
    with files.locked(paths.ours):
        merged = _merge(file, Sides(*map(files.read_bytes, paths)), marker_size)
        # Called by hand, the file is the user's own ledger and not one of git's temporary copies.
        if real_path is None:
            _keep(file)
        files.replace_atomically(paths.ours, merged.data)
        if real_path is None:
            _keep(file)
    root = config.find_root(file)
    return _result(root, files.relative_name(files.resolved(file.parent) / file.name, root), merged)


def _keep(file: Path) -> None:
    with suppress(LedgerLintError):
        project = Project.of(file, Options())
        if format_of(file) and (subject := project.load(files.absolute(file))):
            keep(project, subject)


def _merge(
    file: Path, versions: Sides[bytes], marker_size: int = MARKER_SIZE, keeps_our_wording: bool = False
) -> Merged:
    if file.name == baseline.FILE_NAME:
        return merge_baselines(versions, marker_size)
    return merge_versions(file, versions, marker_size, keeps_our_wording)


def mend_conflicts(folder: Path, keeps_our_wording: bool = False) -> list[MergedFile]:
    """Merge each conflicted ledger again from the three versions in git's index, and stage the clean ones."""
    root = git.top_level(files.resolved(folder))
    if root is None:
        raise LedgerLintError("this folder is not in a git repository, so there is no merge to mend.")
    listing = git.list_files(root, list(FORMATS))
    if listing is None:
        raise LedgerLintError("git is missing or did not answer.")
    marked = {name for name in listing.tracked if has_markers(root / name)}
    # Someone may have run `git add` with the markers still in.
    stages = {name: ids for name, ids in git.conflict_stages(root, resolved=True).items() if name in marked}
    stages |= git.conflict_stages(root)
    conflicted = marked.union(filter(format_of, stages))
    results = (_mend(root, name, stages.get(name, {}), keeps_our_wording) for name in sorted(conflicted))
    return [*filter(None, results), *_mend_clean_merges(root, listing.tracked - conflicted)]


def _mend_clean_merges(root: Path, names: frozenset[str]) -> Iterator[MergedFile]:
    """Git sees no conflict where the two sides put one id in different places."""
    commits = _under_way(root)
    if commits.theirs is None:
        commits = _just_merged(root) or commits
    if commits.theirs is None:
        return
    base, ours, theirs = (_file_ids(root, commit) for commit in commits)
    for name in sorted(names.intersection(base, ours, theirs)):
        file, blobs = root / name, (base[name], ours[name], theirs[name])
        if len(set(blobs)) < len(blobs) or not file.is_file():
            continue
        versions = Sides(*(_checked_out(root, name, blob) for blob in blobs))
        current, merged = files.read_bytes(file), merge_versions(file, versions)
        is_as_git_left_it = current.splitlines() == merge_text(versions)[0].splitlines()
        if merged.renumbered and is_as_git_left_it:
            yield _replace(root, name, current, merged, commits)


def _file_ids(root: Path, commit: str | None) -> dict[str, str]:
    items = revisions.items_at(root, commit) if commit else None
    return {name: item.id for name, item in (items or {}).items() if item.is_file}


def has_markers(file: Path) -> bool:
    try:
        data = files.read_bytes(file)
    except LedgerLintError:
        return False
    return (
        b"<" in data
        and "<" * MARKER_SIZE in (text := decode_exactly(data, "replace"))
        and bool(MARKER.search(text))
    )


def _mend(root: Path, name: str, stages: dict[int, str], keeps_our_wording: bool) -> MergedFile | None:
    file = root / name
    versions = Sides(*(_checked_out(root, name, stages.get(stage)) for stage in (1, 2, 3)))
    current = files.read_bytes(file) if file.is_file() else b""
    if not (name == baseline.FILE_NAME or is_ledger(file, versions if stages else [current])):
        return None
    if not stages:
        advice = "has conflict markers, but git no longer has the versions behind them; mend it by hand."
    elif not {2, 3} <= stages.keys():
        advice = "one side deleted or renamed it. Keep it with `git add`, or remove it with `git rm`."
    elif (merged := _merge(file, versions, MARKER_SIZE, keeps_our_wording)).failed and has_markers(file):
        return _result(root, name, merged)
    elif current != merged.data and _is_edited(current, versions, merged.data, _merge(file, versions).data):
        advice = (
            "was edited since the conflict, and is left alone. Finish it and run `git add`, "
            "or drop those edits with `git checkout --merge` on it and run this again."
        )
    else:
        return _replace(root, name, current, merged)
    return MergedFile(name, False, (advice,))


def _checked_out(root: Path, name: str, blob: str | None) -> bytes:
    """With the line ends and encoding that the work tree has."""
    data = git.run(root, "cat-file", "--filters", f"--path={name}", blob) if blob else b""
    if data is None:
        raise LedgerLintError(f"git could not give the versions of {name}; nothing was changed.")
    return data


def _is_edited(current: bytes, versions: Sides[bytes], *merged: bytes) -> bool:
    """Whether the file holds someone's work that merging again would overwrite."""
    text = decode_exactly(current, "replace")
    known = [decode_exactly(data, "replace").splitlines() for data in (*versions, *merged)]
    if not MARKER.search(text):
        return bool(text) and text.splitlines() not in known
    return not set().union(*known).issuperset(filter(None, MARKER.sub("", text).splitlines()))


def _replace(
    root: Path, name: str, current: bytes, merged: Merged, commits: Commits | None = None
) -> MergedFile:
    """Write the merge, and stage it if it is clean."""
    file = root / name
    if not files.replace_atomically(file, merged.data, if_still=current if file.exists() else None):
        return MergedFile(name, False, ("changed while it was being merged; run this again.",))
    result = _result(root, name, merged, commits)
    if not result.is_clean:
        return result
    is_staged = git.run(root, "add", "--force", "--", f":(literal){result.name}") is not None
    note = "merged and staged." if is_staged else "merged; run `git add` on it."
    return result._replace(notes=(*result.notes, note))


def _result(root: Path, name: str, merged: Merged, commits: Commits | None = None) -> MergedFile:
    def notes() -> Iterator[str]:
        for old, new, side in merged.renumbered:
            yield f"{'the incoming' if side == THEIRS else 'our'} {old} is now {new}."
        yield from merged.notes
        if merged.renumbered:
            yield from _uses_of_old_ids(root, name, merged.renumbered, commits or _under_way(root))

    return MergedFile(name, merged.is_clean, tuple(notes()))


def merge_baselines(versions: Sides[bytes], marker_size: int) -> Merged:
    """Both sides may have closed or opened the same gap, so like changes to a count do not add up."""
    try:
        base, ours, theirs = (baseline.parse(data) if data else Counter() for data in versions)
    except LedgerLintError:
        note = "a version of it is damaged. Git merged it as text; check it."
        return Merged(merge_text(versions, marker_size)[0], False, (note,), failed=True)
    opened, closed = (ours - base) | (theirs - base), (base - ours) | (base - theirs)
    return Merged(baseline.to_bytes(base + opened - closed), True)


def _uses_of_old_ids(
    root: Path, name: str, renumbered: Sequence[Renumbered], commits: Commits
) -> Iterator[str]:
    """An id means the renumbered record only on that record's own side, so that side is searched."""
    for side in (THEIRS, OURS):
        new_ids = {one.old: one.new for one in renumbered if one.side == side}
        if not new_ids:
            continue
        commit = commits[side]
        version = ""
        if commit is not None:
            version = " of the incoming version" if side == THEIRS else " of our version"
        for path, uses in _search(root, commit, new_ids).items():
            if path == name or path.startswith(f"{FOLDER}/") or _holds_a_ledger(root, commit, path):
                continue
            for old, numbers in uses.items():
                lines = ", ".join(numbers[:_MOST_LINES]) + (" and more" if len(numbers) > _MOST_LINES else "")
                place = f"{'lines' if len(numbers) > 1 else 'line'} {lines}{version}"
                yield f"{path} still uses {old} ({place}), which this merge made {new_ids[old]}."


def _search(root: Path, commit: str | None, ids: dict[str, str]) -> dict[str, dict[str, list[str]]]:
    """The line numbers of each id in each file."""
    if commit:
        where = [commit]
    else:
        where = ["--untracked"] if git.top_level(root) else ["--no-index", "--max-depth=2"]
    options = ("-z", "-n", "-o", "-I", "-F", "--no-color", "--no-column", "-f", "-")
    output = git.run(root, "grep", *options, "-w", *where, stdin="\n".join(ids).encode()) or b""
    uses: dict[str, dict[str, list[str]]] = {}
    for path, line, id in re.findall(r"([^\0]+)\0([0-9]+)\0([^\n]+)\n", os.fsdecode(output)):
        lines = uses.setdefault(path.removeprefix(f"{commit}:"), {}).setdefault(id, [])
        if line not in lines[-1:]:
            lines.append(line)
    return uses


def _holds_a_ledger(root: Path, commit: str | None, path: str) -> bool:
    """Other ledgers have ids of their own, and exports are merged by themselves."""
    file = root / path
    if file.suffix and not format_of(file):
        return False
    data = git.run(root, "cat-file", "blob", f"{commit}:{path}") if commit else files.read_bytes(file)
    return is_ledger(file, [data or b""])


def _under_way(root: Path) -> Commits:
    """Of the merge, rebase or cherry-pick that git is in. What cannot be told is None."""
    # While a driver runs, git has not yet written REBASE_HEAD.
    last_step = git.state(root, "rebase-merge/done").strip().rpartition("\n")[2]
    ours = git.commit_of(root, "HEAD")
    if theirs := _first_commit(*git.incoming_commits(root)):
        return Sides(git.answer(root, "merge-base", "HEAD", theirs), ours, theirs)
    theirs = _first_commit(git.state(root, "CHERRY_PICK_HEAD"), last_step)
    return Sides(theirs and git.commit_of(root, f"{theirs}^"), ours, theirs)


def _just_merged(root: Path) -> Commits | None:
    """If the last commit is a merge."""
    if (theirs := git.commit_of(root, "HEAD^2")) is None:
        return None
    return Sides(git.answer(root, "merge-base", "HEAD^1", theirs), git.commit_of(root, "HEAD^1"), theirs)


def _first_commit(*texts: str) -> str | None:
    found = re.search(r"\b[0-9a-f]{40,64}\b", " ".join(texts))
    return found[0] if found else None
