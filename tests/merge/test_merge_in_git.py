import sys

import pytest

from ledger_lint.merge.driver import install_driver
from ledger_lint.project import baseline
from tests.checks.history.helpers import NAME, choose, diverge, evidence, found, numbering
from tests.support import Folder, dump

BASE = [evidence(1), evidence(2)]
OURS, THEIRS = evidence(3, "ours"), evidence(3, "theirs")
MERGED = [*BASE, OURS, evidence(4, "theirs")]


@pytest.fixture
def conflicted(repo):
    diverge(repo, BASE, [*BASE, OURS], [*BASE, THEIRS])
    assert repo.git("merge", "side", check=False).returncode == 1
    return repo


@pytest.mark.slow
def test_the_driver_merges_and_names_what_still_uses_an_old_id(repo):
    name = "my paper/é [1].yaml"
    assert install_driver(repo.path, [name])
    assert not install_driver(repo.path, [name])
    repo.write("ledger_lint.py", "raise SystemExit('a file of the project was run')")
    repo.write("ours.tex", "% R-0003\n")
    diverge(repo, BASE, [*BASE, OURS], [*BASE, evidence(3, "theirs", anchor={"marker": "ev:C-0003"})], name)
    repo.git("checkout", "-q", "side")
    repo.write("ours.tex", "")
    repo.write("paper.tex", "Text.\n% ev:C-0003\n% R-00031\n")
    repo.write("ledger-lint.toml", f'[ledgers."{name}"]\nignore = {{ R-0003 = ["hash-mismatch"] }}\n')
    repo.write(f"{name}.reviews", '{"records": [{"id": "R-0003"}]}\n')
    repo.ledger("unrelated.jsonl", [evidence(3)])
    repo.commit()
    repo.git("checkout", "-q", "main")
    said = repo.git("merge", "--no-edit", "side").stdout
    assert numbering(repo.records(name)) == numbering(MERGED)
    assert [line.split(": ", 1)[1].split(",")[0] for line in said.splitlines() if "still uses" in line] == [
        "the `anchor.marker` of R-0004 still uses C-0003",
        "ledger-lint.toml still uses R-0003 (line 2 of the incoming version)",
        f"{name}.reviews still uses R-0003 (line 1 of the incoming version)",
        "paper.tex still uses C-0003 (line 2 of the incoming version)",
    ]
    assert found(repo, since="side") == found(repo, since="HEAD~1") == []


@pytest.mark.slow
@pytest.mark.parametrize("has_driver", [True, False])
def test_a_rebase_of_several_commits_follows_the_renumbered_record(repo, monkeypatch, has_driver):
    monkeypatch.setenv("GIT_EDITOR", "true")
    if has_driver:
        install_driver(repo.path, [NAME])
    diverge(repo, BASE, [*BASE, OURS], [*BASE, THEIRS])
    repo.git("checkout", "-q", "side")
    edited = evidence(3, "theirs", claim="Reworded.", quote="Secret correction")
    sibling = evidence(4, "sibling", claim_id="C-0003", claim="Reworded.")
    for records in ([edited], [edited, sibling], [{**edited, "withdrawn": "Wrong."}, sibling]):
        repo.ledger(NAME, [*BASE, *records])
        repo.commit()
    step = repo.git("rebase", "main", check=has_driver)
    for _ in range(4):
        if step.returncode:
            assert repo.run("merge").status == 0
            step = repo.git("rebase", "--continue", check=False)
    assert step.returncode == 0
    assert repo.records(NAME) == [
        *BASE,
        OURS,
        {**edited, "id": "R-0004", "claim_id": "C-0004", "withdrawn": "Wrong."},
        {**sibling, "id": "R-0005", "claim_id": "C-0004"},
    ]


@pytest.mark.slow
def test_the_driver_works_in_a_linked_worktree(repo):
    diverge(repo, BASE, [*BASE, OURS], [*BASE, THEIRS])
    repo.write(".gitattributes", "*.png binary\r\n*.pdf binary")
    assert repo.run("merge", "--install").status == 0
    assert repo.read(".gitattributes").split("\r\n")[1:3] == ["*.pdf binary", f"/{NAME} merge=ledger-lint"]
    repo.commit()
    repo.git("worktree", "add", "-qb", "linked", "../linked")
    linked = Folder(repo.path.parent / "linked")
    linked.git("merge", "--no-edit", "side")
    assert linked.records(NAME) == MERGED


def test_a_driver_that_cannot_start_leaves_markers(repo, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(repo.path / "no such python"))
    install_driver(repo.path, [NAME])
    diverge(repo, BASE, [*BASE, OURS], [*BASE, THEIRS])
    assert repo.git("merge", "side", check=False).returncode == 1
    assert choose(repo.read(NAME), "theirs") == dump("jsonl", [*BASE, THEIRS])


@pytest.mark.slow
def test_a_true_conflict_stops_git_and_is_left_as_it_is(repo):
    install_driver(repo.path, [NAME])
    diverge(repo, BASE, [evidence(1, note="Ours."), OURS], [evidence(1, note="Theirs."), THEIRS])
    assert repo.git("merge", "side", check=False).returncode == 1
    marked = repo.read(NAME)
    assert marked.count("<<<<<<<") == 1
    result = repo.run("merge")
    assert (result.status, "disagree about `note`" in result.out, repo.read(NAME)) == (1, True, marked)
    assert repo.git("ls-files", "--unmerged").stdout


@pytest.mark.parametrize("before", [["status"], ["add", NAME], ["checkout", "--conflict=diff3", NAME]])
def test_with_no_arguments_a_conflict_is_mended_and_staged(conflicted, monkeypatch, before):
    conflicted.git(*before)
    monkeypatch.chdir(Folder(conflicted.path / "sub").path)
    assert conflicted.run("merge").status == 0
    conflicted.git("commit", "-q", "--no-edit")
    assert conflicted.git("show", f"HEAD:{NAME}").stdout == dump("jsonl", MERGED)
    assert conflicted.run("merge")[:2] == (0, "No ledger is in conflict.\n")


def test_mending_keeps_windows_line_ends_and_needs_no_settings(repo):
    repo.git("config", "core.autocrlf", "true")
    diverge(repo, BASE, [*BASE, OURS], [*BASE, THEIRS])
    repo.git("merge", "side", check=False)
    repo.write("ledger-lint.toml", "<<<<<<< HEAD\n")
    assert repo.run("merge").status == 0
    assert repo.read(NAME) == dump("jsonl", MERGED).replace("\n", "\r\n")


def test_a_ledger_that_git_takes_for_binary_is_mended(repo):
    diverge(repo, *(dump("jsonl", [*BASE, *more]).encode("utf-16") for more in ([], [OURS], [THEIRS])))
    repo.git("merge", "side", check=False)
    assert repo.run("merge").status == 0
    assert (repo.path / NAME).read_bytes() == dump("jsonl", MERGED).encode("utf-16")


def test_work_done_by_hand_is_not_overwritten(conflicted):
    edited = conflicted.read(NAME).replace("Claim on t1", "Typed by hand")
    conflicted.write(NAME, edited)
    result = conflicted.run("merge")
    assert (result.status, "left alone" in result.out, conflicted.read(NAME)) == (1, True, edited)


def test_a_ledger_that_one_side_deleted_is_left_to_the_user(repo):
    diverge(repo, BASE, BASE, [*BASE, THEIRS])
    repo.git("rm", "-q", NAME)
    repo.commit()
    repo.git("merge", "side", check=False)
    result = repo.run("merge")
    assert (result.status, "one side deleted" in result.out) == (1, True)


def test_markers_without_their_versions_are_not_called_clean(repo):
    repo.write(NAME, dump("jsonl", BASE) + "<<<<<<< HEAD\n=======\n>>>>>>> side\n")
    repo.commit()
    assert repo.run("merge").status == 1


@pytest.mark.parametrize("stage", ["committed", "under way", "edited"])
def test_ids_that_git_doubled_without_a_conflict_are_renumbered(repo, stage):
    diverge(repo, BASE, [BASE[0], OURS, BASE[1]], [*BASE, THEIRS])
    repo.git("merge", "--no-edit" if stage == "committed" else "--no-commit", "side")
    assert "duplicate-id" in repo.rules()
    if stage == "edited":
        edited = repo.read(NAME).replace("Claim on t1", "Typed by hand")
        repo.write(NAME, edited)
        repo.run("merge")
        assert repo.read(NAME) == edited
        return
    assert "the incoming R-0003 is now R-0004" in repo.run("merge").out
    assert numbering(repo.records(NAME)) == numbering(MERGED)
    assert repo.rules() == []
    assert repo.run("merge").out == "No ledger is in conflict.\n"


@pytest.mark.parametrize("has_driver", [True, False])
def test_baselines_merge_count_by_count(repo, has_driver):
    def counts(**by_key):
        return baseline.to_bytes({("p.tex", "uncovered-citation", key): n for key, n in by_key.items()})

    repo.write(baseline.FILE_NAME, counts())
    if has_driver:
        install_driver(repo.path, [])
    sides = counts(a=1, b=1, c=3, d=1), counts(b=1, c=2, d=1, e=1), counts(a=1, c=2, d=1)
    diverge(repo, *sides, name=baseline.FILE_NAME)
    assert repo.git("merge", "--no-edit", "side", check=False).returncode == (not has_driver)
    assert repo.run("merge").status == 0
    assert repo.read(baseline.FILE_NAME) == counts(c=2, d=1, e=1).decode()
    assert repo.git("ls-files", "--unmerged").stdout == ""


@pytest.mark.slow
def test_an_edit_never_lands_on_another_record_with_the_same_id_and_key(repo):
    one_source = {"key": "ash", "doi": "10.1234/ash", "justification": "It says so."}
    ours, theirs = (evidence(3, topic, **one_source) for topic in ("copper", "diaries"))
    diverge(repo, BASE, [*BASE, ours], [*BASE, theirs])
    repo.git("checkout", "-q", "side")
    repo.ledger(NAME, [*BASE, {**theirs, "relation": "contrasts"}])
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.run("merge", "--install")
    assert repo.git("cherry-pick", "side", check=False).returncode == 1
    for side in ("ours", "theirs"):
        repo.write("settled.jsonl", choose(repo.read(NAME), side))
        assert ours in repo.records("settled.jsonl")
