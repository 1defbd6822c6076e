"""With a private ledger, git has only the export, and copies of the paper must keep its quotes out too."""

import pytest

from tests.output.embed.papers import paper
from tests.papers_in_git import (
    CLAIMS,
    PRIVATE,
    added,
    export,
    private_paper,
    write_ledger,
    write_paper,
)


@pytest.mark.slow
def test_exporting_a_record_takes_its_gap_out_of_the_baseline(repo):
    write_paper(private_paper(repo), "ash", "birch", "cedar", "elm")
    repo.run("--update-baseline")
    repo.commit()
    write_ledger(repo, "ash", "birch", "cedar", name=PRIVATE)
    export(repo)
    assert added(repo) == []
    write_paper(repo, "ash", "birch", "cedar", "elm", more="Copper sings [@cedar].\n")
    assert added(repo) == [("uncovered-citation", "paper.md")]


@pytest.mark.slow
def test_accepting_a_change_needs_no_export(repo):
    private_paper(repo).write("paper.md", repo.read("paper.md").replace("leave dry", "leave the dry"))
    assert (repo.run("reanchor", stdin="y\n").status, added(repo)) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize("format", ["docx", "pdf"])
@pytest.mark.parametrize("level", ["full", "masked"])
def test_only_a_full_copy_of_the_paper_is_kept_out_of_git(repo, format, level):
    private_paper(repo).write(f"rendered.{format}", paper(format, CLAIMS["ash"]))
    outside = repo.path.parent / f"copy.{format}"
    assert repo.run("embed", f"rendered.{format}", str(outside), "--level", level).status == 0
    repo.write(outside.name, outside.read_bytes())
    assert added(repo) == ([("private-text-tracked", outside.name)] if level == "full" else [])


def test_a_damaged_word_file_is_no_copy(repo):
    private_paper(repo).write("notes.docx", b"PK\3\4\0\0 cut short")
    assert added(repo) == []


def test_the_way_out_for_a_full_page_works(repo):
    private_paper(repo).write("rendered.html", paper("html", CLAIMS["ash"]))
    assert (
        "Add its name to .gitignore" in repo.run("embed", "rendered.html", "full.html", "--level", "full").err
    )
    repo.write(".gitignore", "/ledger/\nfull.html\n")
    assert repo.run("embed", "rendered.html", "full.html", "--level", "full").status == 0
