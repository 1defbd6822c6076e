"""One project: its root, its settings and its files, each loaded once."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ledger_lint import config, files
from ledger_lint.checks.ledger.rules.publication import SourceText
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger import copied
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.recognise import NAMED_LEDGER
from ledger_lint.project import loading, works
from ledger_lint.project.discovery import Candidates
from ledger_lint.project.loading import Subject
from ledger_lint.project.options import Options

Value = TypeVar("Value")


def absolute(path: Path) -> Path:
    """Resolves the folders but not a file's own symlink: a linked ledger belongs where the link is."""
    if os.path.isdir(path):
        return files.resolved(path)
    return files.resolved(path.parent) / path.name


def root_for(path: Path, options: Options) -> Path:
    root = config.find_root(absolute(path))
    # Outside git, a settings file given by hand marks the root of what lies below it.
    if (
        options.config
        and not (root / ".git").exists()
        and root.is_relative_to(home := absolute(options.config).parent)
    ):
        return home
    return root


class Project:
    def __init__(self, root: Path, options: Options, paths: Sequence[Path] = ()) -> None:
        self.root, self.options = root, options
        self.paths = [absolute(path) for path in paths]
        self.settings = config.load_settings(root, options.config)
        self.candidates = Candidates(root, self.settings)
        self.unreadable: dict[Path, str] = {}
        """Files that could be ledgers but could not be opened, with the reason."""
        self._loaded: dict[Path, Subject | None] = {}
        self._memo: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, path: Path, options: Options | None = None) -> "Project":
        """The project around one file or folder, with that as its target."""
        options = options or Options()
        return cls(root_for(path, options), options, [path])

    def name(self, file: Path) -> str:
        return self.once(file, lambda: files.relative_name(file, self.root))

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Compute something once for this project, such as a parsed manuscript."""
        if key not in self._memo:
            self._memo[key] = compute()
        value: Value = self._memo[key]
        return value

    @property
    def boundary(self) -> Path:
        """The folder inside which paths found in files are followed."""
        limit = self.options.confine_to
        return limit if limit and limit.is_relative_to(self.root) else self.root

    def settings_for(self, subject: Subject) -> config.LedgerSettings:
        return self.settings.for_ledger(self.name(subject.file))

    @cached_property
    def subjects(self) -> list[Subject]:
        """What this run lints. A path that is not JSON or YAML stands for the ledgers that cover it."""
        found: list[Subject | None] = []
        for path in self.paths:
            is_folder = os.path.isdir(path)
            if is_folder:
                found += self._load_all(self.candidates.under(path))
            elif format_of(path):
                found.append(self.load(path, forced=True))
            if works.is_manuscript_folder(path) if is_folder else not format_of(path):
                found += works.ledgers_covering(self, path)
        return _distinct(found)

    @cached_property
    def ledgers(self) -> list[Ledger]:
        return [subject for subject in self.subjects if isinstance(subject, Ledger)]

    @cached_property
    def visible(self) -> list[Ledger]:
        """Every ledger that we can see, linted or not. Git-ignored ones count beside a public ledger."""
        named = [path for path in self.paths if format_of(path) and os.path.isfile(path)]
        found = [self.load(path, forced=True) for path in named]
        # With neither git nor settings the root is merely a file's folder, which may be a whole home folder.
        if self.candidates.in_git or self.settings.file or self.root in self.paths:
            found += self._load_all(self.candidates.under(self.root))
        else:
            found += self._load_all(self.candidates.beside(self.root / "any"))
        for subject in _distinct(found):
            if self.is_public(subject):
                found += self._near(subject)
        return [subject for subject in _distinct(found) if isinstance(subject, Ledger)]

    def _near(self, public: Subject) -> list[Subject | None]:
        named = self.settings_for(public).export_of
        beside = self.once(("beside", public.file.parent), lambda: self.candidates.beside(public.file))
        return self._load_all([*beside, *filter(None, [named and self._inside(named)])])

    def _inside(self, name: str) -> str | None:
        return name if absolute(self.root / name).is_relative_to(self.root) else None

    def _load_all(self, names: Iterable[str]) -> list[Subject | None]:
        return [self.load(self.root / name, self._is_forced(name)) for name in names]

    def _is_forced(self, name: str) -> bool:
        settings = self.settings
        return (
            bool(NAMED_LEDGER.search(name))
            or name in settings.ledgers
            or config.matches(settings.include, name)
        )

    def load(self, file: Path, forced: bool = False) -> Subject | None:
        if file in self._loaded and (self._loaded[file] or not forced):
            return self._loaded[file]
        limit = self.options.confine_to
        if not os.path.isfile(file) or (limit and not files.resolved(file).is_relative_to(limit)):
            return None
        try:
            self._loaded[file] = loading.load(file, forced)
        except LedgerLintError as error:
            if forced:
                raise
            self._loaded[file], self.unreadable[file] = None, str(error).rpartition(": ")[2]
        return self._loaded[file]

    def remember(self, subject: Subject) -> None:
        """Use this content for its file instead of what is on disk, as the write path does."""
        self._loaded[subject.file] = subject
        for name in ("subjects", "ledgers", "visible"):
            self.__dict__.pop(name, None)
        self._memo.clear()

    def is_private(self, subject: Subject) -> bool:
        return config.matches(self.settings.private, self.name(subject.file))

    def is_tracked(self, subject: Subject) -> bool:
        listing = self.candidates.listing
        return listing is not None and self.name(subject.file) in listing.tracked

    def is_shared(self, subject: Subject) -> bool:
        """Whether a fresh clone has the file, or would once it is added."""
        listing = self.candidates.listing
        if listing is None:
            return not self.is_private(subject)
        is_addable = self.name(subject.file) in listing.untracked and not self.is_private(subject)
        return is_addable or self.is_tracked(subject)

    def is_public(self, subject: Subject) -> bool:
        if isinstance(subject, Ledger) and subject.is_redacted:
            return True
        if config.matches(self.settings.public, self.name(subject.file)):
            return True
        is_in_run = subject.file in self.paths or self.is_shared(subject) if self.options.public else False
        return is_in_run and not self.is_private(subject)

    def level_of(self, ledger: Ledger) -> str:
        """The level that a ledger is judged at: a public one that names no such level is `locator`."""
        if ledger.is_redacted:
            return str(ledger.level)
        return "locator" if self.is_public(ledger) else "full"

    def original_of(self, export: Ledger) -> Ledger | None:
        """The full ledger that an export was made from, if we can see it and tell which it is."""
        if export.level is None and not self.is_public(export):
            return None
        full = [ledger for ledger in self._originals(export) if ledger.file != export.file]
        if named := self.settings_for(export).export_of:
            return next((ledger for ledger in full if self.name(ledger.file) == named), None)
        title = export.header_text("work", "title")
        titled = [
            one for one in full if title and one.level is None and one.header_text("work", "title") == title
        ]
        claims = {(record.id, record.text("claim")) for record in export.records}
        scores = [
            sum((record.id, record.text("claim")) in claims for record in one.records) for one in titled
        ]
        return titled[scores.index(max(scores))] if titled and scores.count(max(scores)) == 1 else None

    def _originals(self, public: Subject) -> list[Ledger]:
        seen = _distinct([*self.visible, *self._near(public), public])
        return [one for one in seen if isinstance(one, Ledger) and not one.is_redacted]

    @cached_property
    def allowed_phrases(self) -> list[str]:
        return copied.normal_phrases(self.settings.allow_phrases)

    def source_text(self, public: Subject) -> SourceText:
        """The quotes that `public` must not repeat."""
        originals = self._originals(public)
        return self.once(("source text", *originals), lambda: SourceText(originals, self.allowed_phrases))


def _distinct(subjects: Iterable[Subject | None]) -> list[Subject]:
    return list(dict.fromkeys(subject for subject in subjects if subject is not None))
