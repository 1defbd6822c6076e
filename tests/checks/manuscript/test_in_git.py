"""What git adds to the Manuscript rules: removed parts, renames, and private records of other branches."""

import pytest

from tests.checks.manuscript.papers import tex
from tests.papers_in_git import (
    BASELINE,
    BIBLIOGRAPHY,
    EXPORT,
    LEDGER,
    PRIVATE,
    SETTINGS,
    added,
    backing,
    clone,
    export,
    head,
    private_paper,
    staged,
    tracked_paper,
    write_ledger,
    write_paper,
)

NAMING = {
    "latex": ("main.tex", tex("\\input{parts/a}"), "parts/a.tex"),
    "preamble": (
        "main.tex",
        "\\documentclass{x}\n\\input{macros}\\begin{document}\\end{document}",
        "macros.tex",
    ),
    "latex bibliography": ("main.tex", "Text.\n\\bibliography{works}", "works.bib"),
    "markdown": ("paper.md", "Text.\n\n{{< include _a.md >}}\n", "_a.md"),
    "markdown bibliography": ("paper.md", "---\nbibliography: works.json\n---\n", "works.json"),
    "quarto": ("_quarto.yml", "book:\n  chapters: [a.qmd]\n", "a.qmd"),
    "typst": ("main.typ", 'Text.\n#include "a.typ"\n', "a.typ"),
}


def name_a_part(repo, case):
    main, text, part = NAMING[case]
    repo.write(main, text)
    repo.write(part, "[]")
    repo.ledger(LEDGER, [], head(main))
    return main, part


@pytest.mark.parametrize("case", NAMING)
def test_a_removed_part_is_an_error_for_the_hook_and_ever_after(repo, case):
    main, part = name_a_part(repo, case)
    repo.commit()
    (repo.path / part).unlink()
    (finding,) = repo.lint()["findings"]
    assert (finding["rule"], finding["path"], finding["line"] > 1) == ("include-missing", main, True)
    assert staged(repo) == [] and added(repo) == [("include-missing", main)]
    repo.commit()
    repo.commit()
    assert repo.rules(clone(repo).path) == ["include-missing"]


def test_a_bibliography_that_the_settings_name(repo):
    tracked_paper(repo).write(SETTINGS, f'[ledgers."{LEDGER}"]\nbibliography = ["more.bib"]')
    repo.write("more.bib", "")
    repo.commit()
    repo.git("rm", "-q", "more.bib")
    assert added(repo) == [("include-missing", SETTINGS)]


@pytest.mark.parametrize("why", ["never tracked", "ignored now", "outside a sparse checkout"])
def test_a_part_that_is_only_not_here_is_not_checked(repo, why):
    _, part = name_a_part(repo, "latex")
    if why != "never tracked":
        repo.commit()
    if why == "outside a sparse checkout":
        repo.git("sparse-checkout", "set", "elsewhere")
    else:
        (repo.path / part).unlink()
        repo.write(".gitignore", "parts/" if why == "ignored now" else "")
        assert added(repo) == []
    report = repo.lint()
    assert (report["findings"], "parts/a" in str(report["not_checked"])) == ([], True)


@pytest.fixture
def adopted(repo):
    write_paper(repo, "ash", "birch", "cedar")
    repo.write("refs.bib", BIBLIOGRAPHY)
    write_ledger(repo, "elm")
    repo.run("init", "paper.md", "--track-quotes")
    repo.commit()
    return repo


@pytest.mark.slow
@pytest.mark.parametrize("old_file_stays", [False, True])
def test_a_renamed_manuscript_keeps_its_baseline(adopted, old_file_stays):
    adopted.write("main.md", adopted.read("paper.md"))
    if not old_file_stays:
        adopted.git("rm", "-q", "paper.md")
    adopted.run("update", LEDGER, "--header", "work.location=main.md")
    assert added(adopted) == [] and adopted.lint()["notes"] == []
    adopted.commit()
    assert adopted.rules(clone(adopted, "shallow", "--depth=1").path) == []
    adopted.run("--update-baseline")
    assert "paper.md" not in adopted.read(BASELINE) and added(adopted) == []
    write_paper(adopted, "ash", "birch", "cedar", name="main.md", more="New [@ash].")
    assert adopted.rules() == ["uncovered-citation"]


def test_a_renamed_ledger_keeps_its_baseline(adopted):
    adopted.git("mv", LEDGER, "renamed.jsonl")
    assert added(adopted) == []


def test_another_paper_does_not_inherit_it(adopted):
    write_paper(adopted, "ash", "birch", "cedar", name="second.md")
    adopted.ledger("second.jsonl", [], head("second.md"))
    assert adopted.rules() == ["uncovered-citation"] * 3
    adopted.git("rm", "-q", "paper.md", LEDGER)
    write_paper(adopted, "ash", name="second.md")
    assert adopted.rules() == ["uncovered-citation"]


@pytest.mark.slow
@pytest.mark.parametrize("has_export", [True, False])
def test_a_private_record_for_another_branch_is_not_checked_here(repo, has_export):
    private_paper(repo)
    if not has_export:
        repo.git("rm", "-q", EXPORT)
        repo.commit()
    repo.git("checkout", "-qb", "revision")
    write_paper(repo, "ash", "birch", "cedar")
    write_ledger(repo, "ash", "birch", "cedar", name=PRIVATE)
    repo.commit()
    repo.git("checkout", "-q", "main")
    for options in ([], ["--staged"]):
        report = repo.lint(*options)
        assert (report["summary"]["errors"], "the branch revision" in str(report["not_checked"])) == (0, True)
    # The other branch merely still has the old wording of this one.
    repo.write("paper.md", repo.read("paper.md").replace("freshens", "dilutes"))
    repo.commit()
    assert [one["record"] for one in staged(repo) if one["rule"] == "anchor-missing"] == ["R-0002"]


@pytest.mark.slow
def test_a_private_record_that_is_not_exported_yet_only_warns_the_commit(repo):
    write_ledger(private_paper(repo), "ash", "birch", "cedar", name=PRIVATE)
    assert repo.lint()["summary"]["errors"] == 1
    assert {one["rule"]: one["severity"] for one in staged(repo)}["anchor-missing"] == "warning"
    export(repo)
    repo.git("add", "-A")
    assert [(one["rule"], one["severity"]) for one in staged(repo)] == [("anchor-missing", "error")]


@pytest.mark.slow
def test_each_branch_exports_its_own_records(repo):
    private_paper(repo).git("checkout", "-qb", "draft")
    write_paper(repo, "ash", "birch", "cedar")
    repo.write("paper.md", repo.read("paper.md").replace("freshens", "dilutes"))
    records = [
        backing("ash"),
        backing("birch", anchor={"exact": "Meltwater dilutes fjords"}),
        backing("cedar"),
    ]
    repo.ledger(PRIVATE, records, head("../paper.md"))
    export(repo)
    repo.commit()
    repo.git("checkout", "-q", "main")
    assert repo.rules("--strict") == []
    write_paper(repo, "elm", "ash", "birch")
    repo.ledger(PRIVATE, [*records, backing("elm")], head("../paper.md"))
    warnings = repo.run("export", PRIVATE, EXPORT, "--force").err
    assert "R-0003 was left out" in warnings
    assert repo.records(EXPORT)[1]["anchor"] == backing("birch")["anchor"]
    assert added(repo) == []
    repo.commit()
    assert repo.rules(clone(repo).path, "--since", "HEAD~") == []
