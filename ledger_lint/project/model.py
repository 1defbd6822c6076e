"""One project: its root, its settings and its ledgers, each loaded once."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ledger_lint import files
from ledger_lint.document.model import format_of
from ledger_lint.ledger import copied, recognise
from ledger_lint.ledger.levels import Level
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.source_text import SourceText
from ledger_lint.memo import computed_once
from ledger_lint.project import discovery, journal, loading
from ledger_lint.project.loading import Subject
from ledger_lint.project.options import Options
from ledger_lint.project.works import Works
from ledger_lint.settings import config
from ledger_lint.tree import Tree

if TYPE_CHECKING:
    from ledger_lint.git.objects import ObjectReader
    from ledger_lint.registries.model import Facts

Trait = TypeVar("Trait")


def root_for(path: Path, options: Options) -> Path:
    root = config.find_root(files.absolute(path))
    # Outside git, a settings file given by hand marks the root of what lies below it.
    if options.config and not (root / ".git").exists():
        home = files.absolute(options.config).parent
        return home if root.is_relative_to(home) else root
    return root


class Project:
    """It never changes: `replacing`, `with_options`, `with_facts` and `at` each give another."""

    def __init__(
        self, root: Path, options: Options, paths: Sequence[Path] = (), tree: Tree | None = None
    ) -> None:
        self.root, self.options, self.tree = root, options, tree or Tree()
        self.paths = [files.absolute(path) for path in paths]
        limit = options.confine_to
        self.boundary = limit if limit and limit.is_relative_to(root) else root
        """The folder inside which paths found in files are followed."""
        self.settings = config.load_settings(self.tree, root, options.config)
        self.candidates = discovery.Candidates(self.tree, root, self.settings)
        self.works = Works(self.tree, root, self.boundary, self.settings, lambda: self.visible)
        self.unreadable: dict[Path, str] = {}
        """Files that could be ledgers but could not be opened, with the reason."""
        self.absent: set[Path] = set()
        """Files that were looked for and are not there."""
        self.misshapen: set[Path] = set()
        """Files that hold records, but not where a ledger has them."""
        self.sources_read: set[Path] = set()
        """Copies of cited works, which are read from disk and not through the tree."""
        self.fresh_facts: Facts | None = None
        """The registries' answers of a moment ago, to judge by in the lock file's place."""
        self.memo: dict[Hashable, Any] = {}
        self._disk = self.tree if self.tree.is_disk else Tree()
        self._loaded: dict[Path, Subject | None] = {}

    @classmethod
    def of(cls, path: Path, options: Options) -> "Project":
        """The project around one file or folder on disk, with that as its target."""
        return cls(root_for(path, options), options, [path])

    def replacing(self, subject: Subject) -> "Project":
        """The project as it will be once this content is written to its file."""
        other = self.with_options(self.options)
        other.tree = self.tree.replacing({subject.file: subject.document.to_bytes()})
        other._loaded = self._loaded | {subject.file: subject}
        return other

    def with_options(self, options: Options) -> "Project":
        """Shares what was read so far, so the options must name the same settings and limits."""
        from copy import copy

        other = copy(self)
        other.options, other.memo = options, {}
        return other

    def with_facts(self, facts: "Facts") -> "Project":
        other = self.afresh()
        other.fresh_facts = facts
        return other

    def afresh(self) -> "Project":
        """The project after a write to one of our other files, with the ledgers and manuscripts it read."""
        return self.with_options(self.options)

    @computed_once
    def at(self, commit: str) -> "Project":
        """The same paths as that commit has them, with the settings of its time."""
        tree, chosen = self.tree_at(commit), self.options.config and self.settings.file
        is_newer = chosen and not tree.has(chosen) and not self.candidates.is_ignored(self.name(chosen))
        options = Options(config=None if is_newer else chosen, confine_to=self.options.confine_to)
        return Project(self.root, options, self.paths, tree)

    def tree_at(self, commit: str) -> Tree:
        from ledger_lint.git.tree import GitTree

        return GitTree(self.objects, commit)

    @cached_property
    def objects(self) -> "ObjectReader":
        from ledger_lint.git.objects import ObjectReader
        from ledger_lint.git.tree import GitTree

        return self.tree.objects if isinstance(self.tree, GitTree) else ObjectReader(self.root)

    def tree_of(self, file: Path) -> Tree:
        """Where to read a file that may be kept out of git on purpose, so that only the disk has it."""
        if self.tree.is_disk or self.tree.has(file) or not os.path.lexists(file):
            return self.tree
        name = self.name(file)
        is_private = format_of(name) and name in self.candidates.private_anywhere
        return self._disk if is_private or self.candidates.is_ignored(name) else self.tree

    @computed_once
    def name(self, file: Path) -> str:
        return files.relative_name(file, self.root)

    def _name_of(self, subject: Subject) -> str:
        return self.name(subject.file)

    def settings_for(self, subject: Subject) -> config.LedgerSettings:
        return self.settings.for_ledger(self._name_of(subject))

    def is_declared(self, file: Path) -> bool:
        return discovery.is_declared(self.settings, self.name(file))

    @property
    @computed_once
    def subjects(self) -> list[Subject]:
        """What this run lints. A path that is not JSON or YAML stands for the ledgers that cover it."""
        found: list[Subject | None] = []
        for path in self.paths:
            is_folder = self.tree_of(path).is_dir(path)
            if is_folder:
                found += self._load_all(self.candidates.under(path))
            elif format_of(path):
                found.append(self.load(path, forced=True))
            may_be_a_work = self.works.is_manuscript_folder(path) if is_folder else not format_of(path)
            if may_be_a_work:
                found += (ledger for ledger in self.visible if self.works.covers(ledger, path))
        return _distinct(found)

    @property
    @computed_once
    def ledgers(self) -> list[Ledger]:
        return [subject for subject in self.subjects if isinstance(subject, Ledger)]

    @property
    @computed_once
    def visible(self) -> list[Ledger]:
        """Every ledger that we can see, linted or not. Git-ignored ones count beside a public ledger."""
        found = [self.load(path, forced=True) for path in self.paths if format_of(path)]
        # With neither git nor settings the root is merely a file's folder, which may be a whole home folder.
        if self.candidates.in_git or self.settings.file or self.root in self.paths:
            found += self._load_all(self.candidates.under(self.root))
        else:
            found += self._load_all(self._names_in(self.root))
        for subject in _distinct(found):
            if self.is_public(subject):
                found += self._near(subject)
        return [subject for subject in _distinct(found) if isinstance(subject, Ledger)]

    @property
    @computed_once
    def private_ledgers(self) -> list[Ledger]:
        """All that are guarded, wherever they lie and whether or not this run lints them."""
        found = _distinct([*self._load_all(self.candidates.all_private_anywhere()), *self.visible])
        return [
            one
            for one in found
            if isinstance(one, Ledger) and self.name(one.file) in self.candidates.private_anywhere
        ]

    @property
    def files_read(self) -> set[Path]:
        return {*self.tree.files_read, *self._disk.files_read, *filter(None, [self.settings.file])}

    def is_in_run(self, file: Path) -> bool:
        """Whether a file, which need not exist, lies where this run looks for ledgers."""
        if file in self.paths or any(file == subject.file for subject in self.subjects):
            return True
        return not self.candidates.is_excluded(self.name(file)) and any(map(file.is_relative_to, self.paths))

    def ledgers_of(self, main: Path) -> list[Ledger]:
        """The ledgers whose work is `main`, linted or not."""
        return self._by_work().get(main, [])

    @computed_once
    def _by_work(self) -> dict[Path | None, list[Ledger]]:
        seen = sorted(dict.fromkeys([*self.ledgers, *self.visible]), key=lambda one: one.file)
        return _grouped(seen, self.works.file_of)

    def _near(self, public: Subject) -> list[Subject | None]:
        named = self.settings_for(public).export_of
        is_inside = named and files.absolute(self.root / named).is_relative_to(self.root)
        beside = self._names_in(public.file.parent)
        return self._load_all([*beside, named] if named and is_inside else beside)

    @computed_once
    def _names_in(self, folder: Path) -> list[str]:
        return self.candidates.directly_in(folder)

    def _load_all(self, names: Iterable[str]) -> list[Subject | None]:
        return [self.load(self.root / name, discovery.is_declared(self.settings, name)) for name in names]

    def load(self, file: Path, forced: bool = False) -> Subject | None:
        if file in self._loaded and (self._loaded[file] or not forced):
            return self._loaded[file]
        tree, limit = self.tree_of(file), self.options.confine_to
        if not tree.is_file(file):
            self.absent.add(file)
            return None
        if limit and not tree.resolved(file).is_relative_to(limit):
            return None
        subject = loading.load(tree, file, forced=True) if forced else self._load_if_ours(tree, file)
        if subject and tree.is_disk and journal.settle(file):
            subject = loading.load(tree, file, forced=True)
        self._loaded[file] = subject
        return subject

    def _load_if_ours(self, tree: Tree, file: Path) -> Subject | None:
        was_read = file in tree.files_read
        try:
            subject = loading.examine(tree, file)
        except files.CannotRead as error:
            self.unreadable[file] = error.reason
            return None
        if subject and loading.is_confirmed(subject):
            return subject
        if subject and recognise.has_misplaced_records(subject.document.value):
            self.misshapen.add(file)
        elif not was_read:
            tree.files_read.discard(file)  # a glance at a file does not make it an input of the run
        return None

    def is_private(self, subject: Subject) -> bool:
        return self.name(subject.file) in self.candidates.private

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
        is_in_run = self.options.public and (subject.file in self.paths or self.is_shared(subject))
        return is_in_run and not self.is_private(subject)

    def level_of(self, ledger: Ledger) -> Level:
        """The level that a ledger is judged at: a public one that names no such level is `locator`."""
        return "locator" if not ledger.is_redacted and self.is_public(ledger) else ledger.own_level

    @computed_once
    def original_of(self, export: Ledger) -> Ledger | None:
        """The full ledger that an export was made from, if we can see it and tell which it is."""
        if export.level is None and not self.is_public(export):
            return None
        if named := self.settings_for(export).export_of:
            alike = self._originals_by(self._name_of, *self._unseen_originals(export)).get(named, ())
            return next((one for one in alike if one.file != export.file), None)
        title = _title_of(export)
        alike = self._originals_by(_title_of, *self._unseen_originals(export)).get(title, ())
        titled = [one for one in alike if title and one.level is None and one.file != export.file]
        claims = {(record.id, record.text("claim")) for record in export.records}
        scores = [
            sum((record.id, record.text("claim")) in claims for record in one.records) for one in titled
        ]
        return titled[scores.index(max(scores))] if titled and scores.count(max(scores)) == 1 else None

    @computed_once
    def _visible_originals(self) -> dict[Ledger, None]:
        return dict.fromkeys(one for one in self.visible if not one.is_redacted)

    def _unseen_originals(self, public: Subject) -> list[Ledger]:
        """The full ledgers around `public` that are not `visible`. Usually there are none."""
        near = (one for one in _distinct([*self._near(public), public]) if isinstance(one, Ledger))
        return [one for one in near if not one.is_redacted and one not in self._visible_originals()]

    @computed_once
    def _originals_by(
        self, trait: Callable[[Ledger], str | None], *unseen: Ledger
    ) -> dict[str | None, list[Ledger]]:
        return _grouped([*self._visible_originals(), *unseen], trait)

    @cached_property
    def allowed_phrases(self) -> list[str]:
        return copied.normal_phrases(self.settings.allow_phrases)

    def source_text(self, public: Subject) -> SourceText:
        """The quotes that `public` must not repeat."""
        return self._text_of(*self._unseen_originals(public))

    @computed_once
    def _text_of(self, *unseen: Ledger) -> SourceText:
        return SourceText([*self._visible_originals(), *unseen], self.allowed_phrases)


def _title_of(ledger: Ledger) -> str | None:
    return ledger.header_text("work", "title")


def _grouped(ledgers: Iterable[Ledger], trait: Callable[[Ledger], Trait]) -> dict[Trait, list[Ledger]]:
    groups: dict[Trait, list[Ledger]] = {}
    for ledger in ledgers:
        groups.setdefault(trait(ledger), []).append(ledger)
    return groups


def _distinct(subjects: Iterable[Subject | None]) -> list[Subject]:
    return list(dict.fromkeys(subject for subject in subjects if subject is not None))
