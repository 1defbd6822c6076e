"""Which branches and tags the running `git push` may send. pre-commit and prek tell a hook of only one."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ledger_lint import git

_MOST_ANCESTORS = 12
_BRANCHES, _TAGS = "refs/heads", "refs/tags"
_WIDENING = {"--all": _BRANCHES, "--branches": _BRANCHES, "--tags": _TAGS, "--mirror": "refs"}
# Any option that is not here could widen the push, or take the next word for its value.
_HARMLESS = frozenset(
    "--set-upstream --quiet --verbose --force --force-with-lease --force-if-includes --porcelain --progress "
    "--no-progress --atomic --dry-run --verify --prune --thin --signed --recurse-submodules --push-option "
    "--follow-tags --no-follow-tags".split()
)


def refs_under_way(root: Path, remote: str) -> tuple[list[str], bool]:
    """Those besides a lone branch, and whether that is certain. In doubt, every branch and tag."""
    arguments = _arguments_of_the_push()
    if arguments is not None and (refs := refs_sent_by(root, remote, arguments)) is not None:
        return refs, True
    if _is_on(root, "ledger-lint.one-branch"):
        return [], True
    return _refs(root, _BRANCHES, _TAGS), False


def refs_sent_by(root: Path, remote: str, arguments: Sequence[str]) -> list[str] | None:
    """For the words after `git push`. None if they, or the settings, leave it open."""
    options = [word for word in arguments if word.startswith("-")]
    refspecs = [word for word in arguments if not word.startswith("-")][1:]
    if not all(map(_is_understood, options)) or _is_on(root, f"remote.{remote}.mirror"):
        return None
    kinds = [_WIDENING[word] for word in options if word in _WIDENING]
    is_matching = git.answer(root, "config", "push.default") == "matching"
    if not (refspecs or kinds) and (is_matching or git.answer(root, "config", f"remote.{remote}.push")):
        return None
    named = [spec.removeprefix("+").partition(":")[0] for spec in refspecs]
    if {":", "+:"} & set(refspecs) or not all(git.commit_of(root, name) for name in named if name):
        return None
    refs = [*filter(None, named), *(_refs(root, *kinds) if kinds else ())]
    if "--follow-tags" in options or _is_on(root, "push.followTags"):
        refs += _refs(root, *(f"--merged={ref}" for ref in refs or ["HEAD"]), _TAGS)
    return refs


def _is_understood(option: str) -> bool:
    return option in _WIDENING or option.partition("=")[0] in _HARMLESS or not option[1:].strip("uqvfn")


def _is_on(root: Path, setting: str) -> bool:
    return git.answer(root, "config", "--bool", setting) == "true"


def _refs(root: Path, *which: str) -> list[str]:
    return os.fsdecode(git.run(root, "for-each-ref", "--format=%(refname)", *which) or b"").split()


def _arguments_of_the_push() -> list[str] | None:
    """Read from the git process that started this hook. Windows does not show them."""
    process = os.getppid()
    for _ in range(_MOST_ANCESTORS if os.name == "posix" else 0):
        try:
            process, words = _parent_and_words(process)
        except (OSError, ValueError, subprocess.SubprocessError):
            break
        if words and os.path.basename(words[0]) == "git":
            return words[words.index("push") + 1 :] if words.count("push") == 1 else None
    return None


def _parent_and_words(process: int) -> tuple[int, list[str]]:
    if os.path.isdir("/proc/self"):
        status, command = (Path(f"/proc/{process}/{name}").read_bytes() for name in ("stat", "cmdline"))
        return int(status.rpartition(b")")[2].split()[1]), git.nul_separated(command)
    listed = subprocess.check_output(["ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", str(process)])
    parent, *words = os.fsdecode(listed).split()
    return int(parent), words
