"""The sentences that anchors stood in before they went missing, as git remembers them."""

import os
from collections.abc import Iterable
from pathlib import Path

from ledger_lint import git
from ledger_lint.git_objects import ObjectReader
from ledger_lint.git_tree import GitTree
from ledger_lint.manuscript.anchors import Anchor, Finder
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.read import read_manuscript

MOST_VERSIONS = 20


def earlier_sentences(manuscript: Manuscript, anchors: Iterable[Anchor]) -> dict[Anchor, str]:
    """For each anchor, its sentences in the newest committed version that has it once."""
    root = git.top_level(manuscript.main.parent)
    waiting, found = set(anchors), {}
    if not (waiting and root):
        return {}
    files = (*manuscript.files, *manuscript.bibliographies)
    names = [file.relative_to(root).as_posix() for file in files if file.is_relative_to(root)]
    objects = ObjectReader(root)
    for commit in _versions(root, names):
        finder = Finder(read_manuscript(GitTree(objects, commit), manuscript.main, [root]))
        for anchor in waiting:
            if len(places := finder.find(anchor).places) == 1:
                found[anchor] = finder.sentences.plain(places[0])
        if not (waiting := waiting - found.keys()):
            break
    return found


def _versions(root: Path, names: list[str]) -> list[str]:
    """The paths go through stdin, since a book's may not fit on a command line."""
    request = "\n".join(["HEAD", "--", *(f":(literal){name}" for name in names), ""])
    listed = git.run(root, "rev-list", f"--max-count={MOST_VERSIONS}", "--stdin", stdin=os.fsencode(request))
    return (listed or b"").decode().split()
