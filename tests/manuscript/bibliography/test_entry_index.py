"""A long bibliography is kept in the cache, which must never change a result."""

import os

import pytest

from ledger_lint import cache
from ledger_lint.manuscript.bibliography import entry_index
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.tree import Tree
from tests.support import header, record

FILLER = "".join(f"@book{{filler{n}, author = {{Ash, A.}}, title = {{Book {n}}}}}\n" for n in range(120))
ODD = r"""
@article{Müller2020, author = {M{\"u}ller, Eva and van Berg, J.}, year = 2020, title = {A "line" \\ here},
  doi = {10.1234/one}, ids = {mueller, MÜLLER2020}, file = {a.pdf}, pages = {1--2}}
@article{müller2020, title = {Another case}}
@article{twice, doi = {10.1234/first}}
@article{twice, doi = {10.1234/second}}
@article{twice2, title = {Starts like another key}}
"""
ASKED = [
    "Müller2020",
    "müller2020",
    "MüLLer2020",
    "mueller",
    "twice",
    "twic",
    "filler0",
    "filler99",
    "zz",
    "",
]


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LEDGER_LINT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


def stored_files():
    return list(cache.folder().glob("bibliographies/*"))


def answers(file, any_case=False):
    index = entry_index.index_of(Tree(), file, None)
    library = Library([index], any_case=any_case)
    found = {key: library.entries(key) for key in ASKED}
    return index.problem, found, dict(library.by_key), library.has_work_by("Müller", 2020)


@pytest.mark.parametrize("any_case", [False, True])
@pytest.mark.parametrize("ending", ["", "@article{broken, title = {never closed"])
def test_the_stored_entries_equal_those_that_were_parsed(folder, monkeypatch, any_case, ending):
    file = folder.write("refs.bib", FILLER + ODD + ending)
    parsed = answers(file, any_case)
    monkeypatch.delattr(entry_index, "read_bibliography")
    assert answers(file, any_case) == parsed
    _, found, _, has_author = parsed
    assert [entry.doi for entry in found["twice"]] == ["10.1234/first", "10.1234/second"]
    assert (len(found["MüLLer2020"]), found["twic"], has_author) == (2 if any_case else 0, [], True)


def test_a_copy_in_another_folder_names_its_own_file(folder):
    answers(folder.write("refs.bib", FILLER))
    copy = folder.write("other/refs.bib", FILLER)
    assert answers(copy)[1]["filler0"][0].file == copy
    assert len(stored_files()) == 1


def test_an_edit_that_keeps_the_size_and_the_date_is_seen(folder):
    file = folder.write("refs.bib", FILLER)
    before = file.stat()
    assert answers(file)[1]["filler99"]
    folder.write("refs.bib", FILLER.replace("filler99,", "fillex99,"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not answers(file)[1]["filler99"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-900], lambda data: data.replace(b"Book 0", b"Book X")]
)
def test_a_damaged_cache_is_not_believed(folder, damage):
    file = folder.write("refs.bib", FILLER)
    parsed = answers(file)
    [stored] = stored_files()
    stored.write_bytes(damage(stored.read_bytes()))
    assert answers(file) == parsed


def test_a_short_bibliography_is_not_kept(folder):
    assert answers(folder.write("refs.bib", ODD))[1]["twice"]
    assert stored_files() == []


def test_the_staged_bibliography_is_judged_and_not_the_working_copy(repo):
    repo.write("paper.md", "---\nbibliography: refs.bib\n---\nIt holds [@filler99].\n")
    work = {"title": "A", "type": "manuscript", "location": "paper.md"}
    repo.ledger("e.jsonl", [record(key="filler99", anchor={"exact": "It holds"})], header(work=work))
    repo.write("refs.bib", FILLER)
    repo.git("add", "-A")
    assert repo.lint("--staged")["findings"] == []
    repo.write("refs.bib", FILLER.replace("filler99,", "other,"))
    assert repo.lint("--staged")["findings"] == []
    repo.git("add", "-A")
    repo.write("refs.bib", FILLER)
    assert {one["rule"] for one in repo.lint("--staged")["findings"]} == {"unknown-key"}
