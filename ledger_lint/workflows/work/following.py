"""The work list of a ledger that stays open for hours, read again whenever one of its files is saved."""

import gc
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.checks.registries import LOCK_NAME
from ledger_lint.checks.review import log_path
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline, own_folder
from ledger_lint.project.options import Options
from ledger_lint.workflows.sources.cited_works import CitedWorks
from ledger_lint.workflows.work.opening import open_paper
from ledger_lint.workflows.work.tasks import WorkList, work_list


class Snapshot(NamedTuple):
    work: WorkList
    ledger: Ledger
    works: CitedWorks
    version: str


class Follower:
    def __init__(self, ledger: Path, options: Options) -> None:
        self.ledger, self.options = files.absolute(ledger), options
        self._watched = {self.ledger, *filter(Path.is_file, self.ledger.parent.iterdir())}
        self._latest: Snapshot | None = None

    def version(self) -> str:
        """Differs from a snapshot's once that is out of date. Any thread may ask."""
        return _digest(_stamps(self._watched))

    def now(self) -> Snapshot:
        before, started = _stamps(self._watched), time.time()
        if self._latest and self._latest.version == _digest(before):
            return self._latest
        if self._latest:
            gc.collect()  # each earlier reading keeps a git process until it is collected
        paper, ledger = open_paper(self.ledger, self.options)
        work, works = work_list(paper), CitedWorks(self.ledger, self.options, project=paper.project)
        self._watched = _inputs(work, ledger, works)
        # A file that was saved during the reading must not pass for one that has been read.
        stamps = {
            file: before.get(file) or ("" if _is_saved_since(file, started) else files.fingerprint(file))
            for file in self._watched
        }
        self._latest = Snapshot(work, ledger, works, _digest(stamps))
        return self._latest


def _inputs(work: WorkList, ledger: Ledger, works: CitedWorks) -> set[Path]:
    """The files that were read, and those that would be if they came to exist."""
    project, manuscript = work.paper.project, work.paper.coverage.manuscript
    own = (project.root / name for name in (*own_folder.FILES, baseline.FILE_NAME, LOCK_NAME))
    folders = (*works.folders.usable, *(home / "sources" for home in works.homes))
    missing = (file for one in manuscript.unread for file in one.wanted)
    read = (*project.files_read, *project.sources_read, *work.paper.stamps, *manuscript.bibliographies)
    return {ledger.file, log_path(project, ledger), *read, *own, *folders, *missing}


def _is_saved_since(file: Path, moment: float) -> bool:
    with suppress(OSError):
        return moment <= os.path.getmtime(file) <= time.time()
    return False


def _stamps(paths: Iterable[Path]) -> dict[Path, str]:
    return {file: files.fingerprint(file) for file in paths}


def _digest(stamps: Mapping[Path, str]) -> str:
    return sha256(ascii(sorted(stamps.values())).encode()).hexdigest()[:16]
