"""A copy of this project to install from, and a paper to lint."""

import shutil
import subprocess

from tests.support import ROOT

INSTALLED = (
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "action.yml",
    ".pre-commit-hooks.yaml",
    "schema",
    "ledger_lint",
)


def copy_project(target):
    """The working tree's files, so that uncommitted changes are tested too."""
    target.mkdir(parents=True, exist_ok=True)
    for name in INSTALLED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, target / name)
    return target


def publish_project(target):
    """A git repository of the project, and its commit."""
    copy_project(target)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Release"]):
        subprocess.run([*git, *arguments], cwd=target, check=True)
    return target, subprocess.check_output([*git, "rev-parse", "HEAD"], cwd=target, text=True).strip()


def copy_example(folder):
    """The example paper with its full ledger, without the export."""
    shutil.copytree(
        ROOT / "examples", folder.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.jsonl")
    )


def replace_in(folder, name, old, new):
    text = folder.read(name)
    assert old in text
    folder.write(name, text.replace(old, new))
