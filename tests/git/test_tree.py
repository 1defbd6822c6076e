"""The work tree, git's index and a commit give the same findings for the same files."""

import json
import shutil
import sys

import pytest

from ledger_lint.engine import run
from ledger_lint.files import CannotRead
from ledger_lint.git.objects import ObjectReader
from ledger_lint.git.tree import GitTree
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.tree import Tree
from tests.manuscript.support import docx, paragraph, zotero
from tests.manuscript.support import run as words
from tests.review import reviewing
from tests.support import Folder, header, record

CLAIM = "Grazing brings flowering forward"
BIB = "@book{orchids2020, doi={10.1234/orchids}}\n@book{old, title={A}}\n@book{new, title={B}}\n"
PANDOC = f"{CLAIM} [@orchids2020].\n\nKnown [@old]. Fresh [@new].\n"
FRONT = "---\nbibliography: refs.bib\n---\n"
PAPERS = {
    "latex": {
        "main.tex": r"\begin{document}\input{parts/../parts/a}\bibliography{refs}\end{document}",
        "parts/a.tex": rf"{CLAIM} \cite{{orchids2020}}. Known \cite{{old}}. Fresh \cite{{new}}.",
    },
    "markdown": {"paper.md": FRONT + PANDOC},
    "quarto": {
        "_quarto.yml": "project: {render: ['**/*.qmd']}\nbibliography: refs.bib\n",
        "parts/index.qmd": "{{< include _a.qmd >}}\n",
        "parts/_a.qmd": PANDOC,
    },
    "myst": {"myst.yml": "project: {toc: [{file: a.md}]}\n", "a.md": PANDOC},
    "manubot": {"content/01.a.md": PANDOC, "content/manual-references.bib": BIB},
    "notebook": {"paper.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": FRONT + PANDOC}]})},
    "typst": {
        "main.typ": '#include "parts/a.typ"\n#bibliography("refs.bib")\n',
        "parts/a.typ": f"{CLAIM} @orchids2020. Known @old. Fresh @new.\n",
    },
    "word": {"paper.docx": docx(paragraph(words(f"{CLAIM}. Fresh "), zotero({"citation-key": "new"})))},
    "html": {"paper.html": f'<p>{CLAIM}. Fresh <span class="citation" data-cites="new">(B)</span>.</p>'},
    "text": {"paper.txt": f"{CLAIM}.\n"},
}


def trees(repo):
    objects = ObjectReader(repo.path)
    return GitTree(objects), GitTree(objects, "HEAD")


def report(repo, tree):
    return run.report_on([Project(repo.path, Options(), [repo.path], tree)]).to_json()


def empty_the_work_tree(repo):
    for path in repo.path.iterdir():
        if path.name != ".git":
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


@pytest.mark.parametrize("format", PAPERS)
def test_each_manuscript_format(repo, format):
    for name, content in {"refs.bib": BIB, **PAPERS[format]}.items():
        repo.write(name, content)
    main = "content" if format == "manubot" else next(iter(PAPERS[format]))
    head = header(work={"title": "Orchids", "type": "manuscript", "location": main})
    repo.ledger(
        "a.jsonl",
        [record(), record(2, anchor={"exact": "words that are gone"}, key="x", doi="10.1234/x")],
        head,
    )
    repo.write("ledger-lint.toml", '[rules]\nfabricated-citation = "warning"\n')
    baseline = {"version": 1, "findings": {"a.jsonl": {"anchor-missing": {"R-0002": 1}}}}
    repo.write("ledger-lint.baseline.json", json.dumps(baseline))
    reviewing.looked_up(repo, retracted=["10.1234/orchids"], denied=["10.1234/x"])
    repo.write("a.jsonl.reviews", "not a review\n")
    repo.commit()
    on_disk = report(repo, Tree())
    found = {(finding["rule"], finding["severity"]) for finding in on_disk["findings"]}
    assert {("fabricated-citation", "warning"), ("retracted-source", "error"), ("syntax", "error")} <= found
    assert on_disk["summary"]["baselined"] == 1
    assert (("uncovered-citation", "error") in found) is (format != "text")
    empty_the_work_tree(repo)
    assert [report(repo, tree) for tree in trees(repo)] == [on_disk, on_disk]


def test_the_index_the_commit_and_the_disk_each_have_their_own_version(repo):
    file = repo.write("a.txt", "committed")
    repo.commit()
    repo.write("a.txt", "staged")
    repo.git("add", "-A")
    repo.write("a.txt", "on disk")
    assert [tree.read_bytes(file) for tree in (Tree(), *trees(repo))] == [b"on disk", b"staged", b"committed"]


def test_any_tree_can_have_files_replaced(repo):
    old, new = repo.write("a.txt", "old"), repo.path / "b.txt"
    repo.commit()
    for tree in (Tree(), *trees(repo)):
        changed = tree.replacing({old: b"changed"}).replacing({new: b"new"})
        assert [changed.read_bytes(file) for file in changed.glob(repo.path, "*.txt")] == [b"changed", b"new"]
        assert (tree.read_bytes(old), tree.is_file(new)) == (b"old", False)


def test_a_file_that_is_only_announced_is_not_in_the_index(repo):
    announced, empty = repo.write("a.txt", "text"), repo.write("empty.txt", "")
    repo.git("add", "-N", "a.txt")
    repo.git("add", "empty.txt")
    index, _ = trees(repo)
    assert (index.has(announced), index.read_bytes(empty)) == (False, b"")
    with pytest.raises(CannotRead):
        index.read_bytes(announced)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_links_lead_where_they_do_on_disk(repo, tmp_path):
    repo.write("real/deep/a.txt", "text")
    (tmp_path / "outside.txt").write_text("outside")
    links = {
        "folder": "real/deep",
        "file": "folder/../deep/a.txt",
        "out": "../outside.txt",
        "loop": "loop",
        "gone": "x",
    }
    for name, target in links.items():
        (repo.path / name).symlink_to(target)
    repo.commit()

    def view(tree):
        paths = [repo.path / name for name in (*links, "folder/a.txt", "../project/real")]
        texts = [tree.read_bytes(path) for path in paths if tree.is_file(path)]
        inside = [tree.confined(name, repo.path, [repo.path]) for name in ("file", "out")]
        return texts, inside, [(tree.has(path), tree.is_dir(path)) for path in paths]

    on_disk = view(Tree())
    empty_the_work_tree(repo)
    assert [view(tree) for tree in trees(repo)] == [on_disk, on_disk]


def test_a_submodule_is_read_at_the_commit_that_is_recorded(repo, tmp_path):
    shared = Folder(tmp_path / "shared")
    shared.git("init", "-q")
    shared.write("refs.bib", "recorded")
    shared.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", str(shared.path), "bib")
    repo.commit()
    file = repo.write("bib/refs.bib", "edited")
    assert [tree.read_bytes(file) for tree in trees(repo)] == [b"recorded", b"recorded"]


def test_a_placeholder_stands_for_the_working_copy_only_while_that_is_unchanged(repo):
    repo.git("config", "filter.lfs.clean", "echo version https://git-lfs $(git hash-object --stdin)")
    repo.write(".gitattributes", "*.md filter=lfs\n")
    file = repo.write("paper.md", "The real text")
    repo.commit()
    assert trees(repo)[0].read_bytes(file) == b"The real text"
    repo.write("paper.md", "Edited since")
    assert trees(repo)[0].read_bytes(file).startswith(b"version https://git-lfs")


def test_reading_goes_on_after_the_start_of_a_large_file(repo):
    large, small = repo.write("large.json", b"x" * 2**23), repo.write("small.json", "small")
    repo.commit()
    index, _ = trees(repo)
    assert (index.read_bytes(large, 3), index.size(large), index.read_bytes(small)) == (
        b"xxx",
        2**23,
        b"small",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_the_other_spelling_of_a_link_does_not_lead_outside(folder, tmp_path):
    (outside := tmp_path / "outside.tex").write_text("Text")
    (folder.path / "e\u0301.tex").symlink_to(outside)
    assert Tree().confined("\u00e9.tex", folder.path, [folder.path]) is None
