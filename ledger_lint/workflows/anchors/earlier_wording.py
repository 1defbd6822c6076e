"""The sentences that anchors stood in earlier, as git remembers them."""

import os
from collections.abc import Iterable
from pathlib import Path

from ledger_lint import git
from ledger_lint.checks.history.sentences import EarlierVersion, Rewording
from ledger_lint.errors import LedgerLintError
from ledger_lint.git.objects import ObjectReader
from ledger_lint.git.tree import GitTree
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.project.change import bases_of
from ledger_lint.project.model import Project

MOST_VERSIONS = 20


def earlier_sentences(manuscript: Manuscript, anchors: Iterable[Anchor]) -> dict[Anchor, str]:
    """For each anchor, its sentences in the newest committed version that has it once."""
    root = git.top_level(manuscript.main.parent)
    waiting, found = set(anchors), {}
    if not (waiting and root):
        return {}
    objects = ObjectReader(root)
    for commit in _versions(root, (*manuscript.files, *manuscript.bibliographies)):
        finder = Finder(read_manuscript(GitTree(objects, commit), manuscript.main, [root]))
        for anchor in waiting:
            if len(places := finder.find(anchor).places) == 1:
                found[anchor] = finder.sentences.plain(places[0])
        if not (waiting := waiting - found.keys()):
            break
    return found


def reworded_since_written(project: Project, main: Path, records: Iterable[Entry]) -> dict[Entry, Rewording]:
    """The records whose sentence has changed since they last did, or since the commit that `since` names."""
    if not project.candidates.in_git:
        return {}
    if project.options.since:
        commits = [base.commit for base in bases_of(project).bases]
    else:
        ledgers = (ledger.file for ledger in project.ledgers_of(main))
        commits = _versions(project.root, (*project.works.manuscript_at(main).files, *ledgers))
    waiting = list(records)
    found: dict[Entry, Rewording | None] = {}
    for commit in commits:
        version = EarlierVersion(project, main, commit)
        try:
            if not (waiting := list(filter(version.has, waiting))):
                break
            found |= {record: version.rewording(record) for record in waiting}
        except LedgerLintError:  # a commit whose settings were broken ends the search
            break
    return {record: rewording for record, rewording in found.items() if rewording}


def _versions(root: Path, files: Iterable[Path]) -> list[str]:
    """The paths go through stdin, since a book's may not fit on a command line."""
    names = [file.relative_to(root).as_posix() for file in files if file.is_relative_to(root)]
    request = "\n".join(["HEAD", "--", *(f":(literal){name}" for name in names), ""])
    listed = git.run(root, "rev-list", f"--max-count={MOST_VERSIONS}", "--stdin", stdin=os.fsencode(request))
    return (listed or b"").decode().split()
