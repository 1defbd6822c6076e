"""Lists the JSON and YAML files of a project that could be ours."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ledger_lint import config, files, git
from ledger_lint.document.model import FORMATS, format_of
from ledger_lint.ledger.recognise import NAMED_LEDGER
from ledger_lint.tree import Tree

_NEVER_WALKED = frozenset((".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages", ".tox"))


def is_declared(settings: config.Settings, name: str) -> bool:
    """Whether a file is a ledger by its name or by the settings, whatever it holds."""
    return (
        bool(NAMED_LEDGER.search(name)) or name in settings.ledgers or config.matches(settings.include, name)
    )


class Candidates:
    """Names are relative to the project root, with forward slashes."""

    def __init__(self, tree: Tree, root: Path, settings: config.Settings) -> None:
        self._tree, self._root, self._settings = tree, root, settings
        self._ignored: dict[str, bool] = {}
        self.in_git = git.top_level(root) == root

    @cached_property
    def listing(self) -> git.FileList | None:
        """None outside git, and where git is missing or will not answer."""
        return self._tree.git_files(self._root, list(FORMATS)) if self.in_git else None

    @cached_property
    def _listed(self) -> list[str]:
        assert self.listing is not None
        # A ledger's own table does not bring in an ignored file, but `private` and `include` do.
        wanted = (self._settings.private, self._settings.include)
        ignored = [
            name for patterns in wanted if patterns for name in git.untracked_matching(self._root, patterns)
        ]
        return sorted(self.listing.tracked.union(self.listing.untracked, filter(format_of, ignored)))

    def under(self, folder: Path) -> list[str]:
        prefix = "" if folder == self._root else f"{files.relative_name(folder, self._root)}/"
        if self.listing is None:
            names = sorted(self._walk(prefix, honour_gitignore=self.in_git))
        else:
            names = [name for name in self._listed if name.startswith(prefix)]
            if prefix and not names and git.is_ignored(self._root, prefix):
                names = sorted(self._walk(prefix, honour_gitignore=False))
        return [name for name in names if not config.matches(self._settings.exclude, name)]

    def directly_in(self, folder: Path) -> list[str]:
        """The files in the folder itself, whether or not git ignores them."""
        siblings = {*self._tree.names_in(folder), *Tree().names_in(folder)}
        names = (files.relative_name(folder / one, self._root) for one in sorted(filter(format_of, siblings)))
        return [name for name in names if not config.matches(self._settings.exclude, name)]

    def is_ignored(self, name: str) -> bool:
        if name not in self._ignored:
            self._ignored[name] = git.is_ignored(self._root, name)
        return self._ignored[name]

    def _walk(self, prefix: str, honour_gitignore: bool) -> Iterator[str]:
        """For files that git does not list, and so only the disk has."""
        wanted = (self._settings.private, self._settings.include)
        for folder, subfolders, filenames in Tree().walk(self._root / prefix):
            subfolders[:] = [] if "pyvenv.cfg" in filenames else sorted(set(subfolders) - _NEVER_WALKED)
            for filename in filter(format_of, filenames):
                name = files.relative_name(folder / filename, self._root)
                is_hidden = honour_gitignore and self._is_in_gitignore(name)
                if not is_hidden or any(config.matches(patterns, name) for patterns in wanted):
                    yield name

    def _is_in_gitignore(self, name: str) -> bool:
        """By the `.gitignore` files alone, for a repository that we read without git."""
        parts = name.split("/")
        for depth in range(len(parts)):
            ignore_file = self._root.joinpath(*parts[:depth], ".gitignore")
            if os.path.isfile(ignore_file):
                patterns = tuple(files.read_bytes(ignore_file).decode("utf-8-sig", "replace").splitlines())
                if config.matches(patterns, "/".join(parts[depth:])):
                    return True
        return False
