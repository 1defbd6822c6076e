"""Lists the JSON and YAML files of a project that could be ours."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.document.model import FORMATS, format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.recognise import NAMED_LEDGER
from ledger_lint.project.private_names import PrivateNames, patterns_in
from ledger_lint.settings import config
from ledger_lint.text.decoding import decode_exactly
from ledger_lint.tree import FileList, Tree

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
    def listing(self) -> FileList | None:
        """None outside git, and where git is missing or will not answer."""
        if not self.in_git:
            return None
        suffixes = [*FORMATS, ".toml"]
        return self._tree.git_files(suffixes) or git.list_files(self._root, suffixes)

    @cached_property
    def nested_settings(self) -> list[str]:
        """The folders below the root that have a settings file. Only its `private` patterns are read."""
        names = (*self.listing.tracked, *self.listing.untracked) if self.listing else ()
        parts = (name.rpartition("/") for name in names if name.endswith(".toml"))
        folders = {
            folder for folder, _, file in parts if folder and file in (config.SETTINGS_FILE, "pyproject.toml")
        }
        return sorted(folder for folder in folders if config.settings_file(self._tree, self._root / folder))

    @cached_property
    def private(self) -> PrivateNames:
        patterns = [
            one for folder in self.nested_settings for one in patterns_in(self._tree, self._root, folder)
        ]
        return PrivateNames(self._root, [*patterns, *self._settings.private])

    @cached_property
    def private_anywhere(self) -> PrivateNames:
        """What is private anywhere in this clone, so that a branch without the settings cannot leak it."""
        on_disk = [one for one in self._patterns_on_disk() if one not in self.private.patterns]
        known = [
            name for name, is_private in self._names_kept().items() if is_private and name not in self.private
        ]
        if not (on_disk or known):
            return self.private
        return PrivateNames(self._root, [*on_disk, *self.private.patterns, *map(config.pattern_for, known)])

    def _patterns_on_disk(self) -> Iterator[str]:
        if self._tree.is_disk or self.listing is None:
            return
        folders = {name.rpartition("/")[0] for name in self.listing.tracked}
        above = {"/".join(one.split("/")[:depth]) for one in folders for depth in range(one.count("/") + 2)}
        for folder in sorted(above | {""}, reverse=True):
            with suppress(LedgerLintError):  # a working copy that is half edited stops no commit
                yield from patterns_in(Tree(), self._root, folder)

    def _names_kept(self) -> dict[str, bool]:
        if not (self.in_git and os.path.isdir(git.store_folder(self._root))):
            return {}
        from ledger_lint.project import kept

        return kept.names_kept(self._root)

    @cached_property
    def _listed(self) -> list[str]:
        assert self.listing is not None
        names = {*self.listing.tracked, *self.listing.untracked}
        # A ledger's own table does not bring in an ignored file, but `private` and `include` do.
        for patterns in filter(None, (self.private.for_git(), self._settings.include)):
            names.update(git.untracked_matching(self._root, patterns))
        return sorted(filter(format_of, names))

    def under(self, folder: Path) -> list[str]:
        prefix = "" if folder == self._root else f"{files.relative_name(folder, self._root)}/"
        if self.listing is None:
            names = sorted(self._walk(prefix, honour_gitignore=self.in_git))
        else:
            names = [name for name in self._listed if name.startswith(prefix)]
            if prefix and not names and git.is_ignored(self._root, prefix):
                names = sorted(self._walk(prefix, honour_gitignore=False))
        return [name for name in names if not self.is_excluded(name)]

    def is_excluded(self, name: str) -> bool:
        return config.matches(self._settings.exclude, name)

    def all_private_anywhere(self) -> list[str]:
        """Excluded or not: their quotes are guarded either way."""
        if not (self.listing and self.private_anywhere):
            return []
        more = (
            []
            if self.private_anywhere is self.private
            else git.untracked_matching(self._root, self.private_anywhere.for_git())
        )
        return [
            name
            for name in dict.fromkeys([*self._listed, *filter(format_of, more)])
            if name in self.private_anywhere
        ]

    def directly_in(self, folder: Path) -> list[str]:
        """The files in the folder itself, whether or not git ignores them."""
        siblings = {*self._tree.names_in(folder), *Tree().names_in(folder)}
        names = (files.relative_name(folder / one, self._root) for one in sorted(filter(format_of, siblings)))
        return [name for name in names if not self.is_excluded(name)]

    def is_ignored(self, name: str) -> bool:
        if name not in self._ignored:
            self._ignored[name] = git.is_ignored(self._root, name)
        return self._ignored[name]

    def _walk(self, prefix: str, honour_gitignore: bool) -> Iterator[str]:
        """For files that git does not list, and so only the disk has."""
        for folder, subfolders, filenames in Tree().walk(self._root / prefix):
            subfolders[:] = [] if "pyvenv.cfg" in filenames else sorted(set(subfolders) - _NEVER_WALKED)
            for filename in filter(format_of, filenames):
                name = files.relative_name(folder / filename, self._root)
                is_hidden = honour_gitignore and self.is_in_gitignore(name)
                if not is_hidden or name in self.private or config.matches(self._settings.include, name):
                    yield name

    def is_in_gitignore(self, name: str) -> bool:
        """By the tree's `.gitignore` files alone, which every clone has and which need no git."""
        parts = name.split("/")
        for depth in range(len(parts)):
            ignore_file = self._root.joinpath(*parts[:depth], ".gitignore")
            if self._tree.is_file(ignore_file):
                lines = decode_exactly(self._tree.read_bytes(ignore_file), "replace").splitlines()
                # Git passes over a line that is no pattern.
                patterns = tuple(line for line in lines if line.strip() != "!" and not line.endswith("\\"))
                if config.matches(patterns, "/".join(parts[depth:])):
                    return True
        return False
