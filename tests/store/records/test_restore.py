"""Kept versions, `private-missing`, `restore`, and the writes that must not destroy a private ledger."""

import json
import shutil
import sys

import pytest

from ledger_lint.project import kept
from tests.papers_in_git import (
    EXPORT,
    LEDGER,
    PRIVATE,
    QUOTES,
    SETTINGS,
    added,
    backing,
    clone,
    head,
    private_paper,
    staged,
    tracked_paper,
    write_ledger,
)
from tests.support import Folder, draft

RULE = "private-missing"


@pytest.fixture
def paper(repo):
    """The hook has seen the private ledger."""
    assert staged(private_paper(repo)) == []
    return repo


def missing(repo):
    return [finding["message"] for finding in repo.lint("--select", RULE)["findings"]]


def add(repo, number, name=PRIVATE):
    given = draft(claim=f"Claim {number}.", anchor={"exact": "Harriers"}, key="ash", quote=f"Quote {number}")
    assert repo.run("add", name, "--by", "A", stdin=json.dumps(given)).status == 0


@pytest.mark.slow
@pytest.mark.parametrize("content", [None, "", "{}", "export"])
def test_a_ledger_that_is_gone_comes_back_byte_for_byte(paper, content):
    before = paper.read(PRIVATE)
    if content is None:
        paper.git("clean", "-qfdx")
    else:
        paper.write(PRIVATE, paper.read(EXPORT) if content == "export" else content)
    staged(paper)
    assert missing(paper) == ["This private ledger is gone, with 2 records."]
    assert "with 2 records" in paper.run("restore").out
    assert (paper.read(PRIVATE), paper.rules()) == (before, [])


@pytest.mark.slow
def test_a_lost_record_stays_missed_through_many_writes_and_comes_back_beside_them(paper):
    write_ledger(paper, "ash", name=PRIVATE)
    for number in range(kept.MOST_VERSIONS + 2):
        add(paper, number)
    assert missing(paper) == ["This private ledger has lost 1 record: R-0002."]
    assert paper.run("restore", PRIVATE).out.endswith(": R-0002.\n")
    assert paper.records(PRIVATE)[-1] == backing("birch")
    assert (len(paper.records(PRIVATE)), missing(paper)) == (24, [])
    assert len(list(paper.path.glob(".git/ledger-lint/*/*.jsonl"))) <= kept.MOST_VERSIONS


@pytest.mark.slow
def test_the_size_is_bounded(paper, monkeypatch):
    monkeypatch.setattr(kept, "MOST_BYTES", 6000)
    for number in range(5):
        add(paper, number)
    sizes = [file.stat().st_size for file in paper.path.glob(".git/ledger-lint/*/*.jsonl")]
    assert 0 < sum(sizes) <= 6000


@pytest.mark.parametrize(
    "edit",
    [
        {"withdrawn": "Cut."},
        {"quote": QUOTES["elm"]},
        {"claim": "Reworded.", "quote": QUOTES["elm"]},
        {"id": "R-0009"},
    ],
)
def test_an_edit_by_hand_is_no_loss(paper, edit):
    paper.ledger(PRIVATE, [backing("ash"), backing("birch", **edit)], head("../paper.md"))
    assert missing(paper) == []
    staged(paper)
    assert (missing(paper), paper.run("restore").out[:18]) == ([], "Nothing is missing")


@pytest.mark.slow
def test_a_ledger_that_was_moved_is_no_loss_even_after_later_edits(paper):
    (paper.path / PRIVATE).rename(paper.path / "ledger/new.jsonl")
    assert missing(paper) == []
    staged(paper)
    paper.run("update", "ledger/new.jsonl", "R-0001", "claim=Other.", "quote=Other words")
    assert missing(paper) == []


@pytest.mark.slow
def test_a_typing_error_is_only_a_syntax_error_and_a_whole_version_can_be_chosen(paper):
    before = paper.read(PRIVATE)
    paper.write(PRIVATE, before[:-30])
    assert [finding["rule"] for finding in staged(paper)] == ["syntax"]
    assert "`--list` and `--to`" in paper.run("restore").err
    assert "2 records" in paper.run("restore", "--list").out.splitlines()[1]
    assert (paper.run("restore", "--to", "1").status, paper.read(PRIVATE)) == (0, before)
    assert (paper.run("restore", "--to", "2").status, paper.read(PRIVATE)) == (0, before[:-30])
    assert "no version 9" in paper.run("restore", "--to", "9").err


def test_a_loss_can_be_accepted(paper):
    (paper.path / PRIVATE).unlink()
    assert (paper.run("restore", "--forget").status, missing(paper)) == (0, [])
    assert (paper.run("restore", "--to", "1").status, len(paper.records(PRIVATE))) == (0, 2)


@pytest.mark.slow
def test_a_fresh_clone_is_quiet_and_restore_names_what_it_cannot_rebuild(paper):
    fresh = clone(paper)
    assert paper.rules(fresh.path, "--since", "HEAD") == []
    assert "2 records could not be rebuilt" in paper.run("restore", fresh.path / PRIVATE).out


def test_the_ledger_of_a_removed_worktree_can_be_had_from_the_main_one(paper):
    paper.git("worktree", "add", "-q", "../linked")
    linked = Folder(paper.path.parent / "linked")
    write_ledger(linked, "ash", "birch", "cedar", name=PRIVATE)
    paper.lint(linked.path, "--staged")
    paper.git("worktree", "remove", "--force", "../linked")
    assert missing(paper) == []
    assert "3 records, from the worktree linked" in paper.run("restore", "--list").out


def test_a_plain_lint_writes_nothing(repo):
    shutil.rmtree(private_paper(repo).path / ".git/ledger-lint")
    repo.lint()
    assert not (repo.path / ".git/ledger-lint").exists()


def test_a_failure_to_keep_is_said_and_stops_nothing(repo):
    shutil.rmtree(private_paper(repo).path / ".git/ledger-lint")
    repo.write(".git/ledger-lint", "in the way")
    add(repo, 1)
    assert "could be kept" in repo.lint("--staged")["notes"][-1]


@pytest.mark.slow
def test_git_overwriting_a_path_that_it_once_tracked(repo):
    write_ledger(repo, "ash", name=PRIVATE)
    repo.commit()
    repo.git("tag", "old")
    repo.git("rm", "-q", "--cached", PRIVATE)
    private_paper(repo).run("update", PRIVATE, "R-0001", "justification=Better.")
    repo.commit()
    before = repo.read(PRIVATE)
    repo.git("checkout", "-q", "old")
    repo.git("checkout", "-q", "main")
    assert missing(repo) and repo.run("restore").status == 0
    assert repo.read(PRIVATE) == before


@pytest.mark.slow
def test_a_tracked_ledger_gets_back_what_git_does_not_have_but_not_another_branchs_records(repo):
    tracked_paper(repo).git("checkout", "-qb", "side")
    add(repo, 1, LEDGER)
    repo.commit()
    repo.git("checkout", "-q", "main")
    assert repo.run("restore").out.startswith("Nothing is missing")
    add(repo, 2, LEDGER)
    repo.git("checkout", LEDGER)
    repo.run("restore")
    assert [record["claim"] for record in repo.records(LEDGER)[2:]] == ["Claim 2."]


@pytest.mark.slow
def test_init_moves_a_tracked_ledger_to_a_path_that_git_never_had(repo):
    tracked_paper(repo).write("evidence.private.ledger.jsonl", "an earlier try")
    repo.commit()
    repo.git("rm", "-q", "evidence.private.ledger.jsonl")
    repo.commit()
    before, new = repo.read(LEDGER), "evidence-2.private.ledger.jsonl"
    assert f"Moved {LEDGER} to {new}" in repo.run("init", "--public").out
    assert added(repo) == []
    repo.commit()
    assert repo.rules(clone(repo).path, "--since", "HEAD~") == []
    repo.git("checkout", "-q", "HEAD~2")
    repo.git("checkout", "-q", "main")
    assert (repo.read(new), repo.rules()) == (before, [])
    assert f"Kept {new}" in repo.run("init", "--public").out


def test_init_says_which_settings_must_follow_the_move(repo):
    tracked_paper(repo).write(SETTINGS, f'[ledgers."{LEDGER}"]\nignore = {{ R-0001 = ["wrong-page"] }}\n')
    out = repo.run("init", "--public").out
    assert f'say "{LEDGER}", write "evidence.private.ledger.jsonl"' in out


@pytest.mark.slow
def test_the_ledger_is_guarded_even_before_those_settings_are_pasted(repo):
    tracked_paper(repo).write(SETTINGS, "public = [ # none yet\n]\n[rules]\n")
    assert repo.run("init", "--public").out.endswith("such as [rules].\n")
    repo.write("notes.txt", f"They say: {QUOTES['ash']}.")
    assert ("private-text-tracked", "notes.txt") in added(repo)
    assert "do not list it under `private`" in repo.run().out
    repo.git("clean", "-qfdx")
    assert missing(repo) and "ledger-lint restore" in repo.run("add", "evidence.private.ledger.jsonl").err


@pytest.mark.parametrize(
    "settings", ['private = ["work.jsonl"]', '[ledgers."p.jsonl"]\nexport-of = "work.jsonl"', ""]
)
def test_export_never_replaces_a_working_ledger_that_was_once_converted(folder, settings):
    write_ledger(folder, "ash", name="old.json")
    assert folder.run("export", "old.json", "work.jsonl", "--level", "full").status == 0
    assert folder.run("export", "work.jsonl", "p.jsonl", "--level", "locator").status == 0
    folder.write(SETTINGS, settings)
    add(folder, 1, "work.jsonl")
    before = folder.read("work.jsonl")
    for source in ("p.jsonl", "old.json"):
        result = folder.run("export", source, "work.jsonl", "--level", "locator", "--force")
        assert (result.status, "never replaces" in result.err, folder.read("work.jsonl")) == (1, True, before)


@pytest.mark.slow
def test_a_record_added_by_hand_survives_a_restore_even_if_git_has_stashed_it(paper):
    paper.ledger(PRIVATE, [backing("ash"), backing("cedar", 2)], head("../paper.md"))
    paper.git("stash", "-aq")
    paper.git("stash", "pop", "-q")
    paper.run("restore")
    assert paper.records(PRIVATE) == [backing("ash"), backing("cedar", 3), backing("birch", 2)]


@pytest.mark.slow
@pytest.mark.parametrize("has_settings", [False, True])
def test_an_old_commit_with_the_same_records_does_not_end_the_loss(repo, has_settings):
    tracked_paper(repo).git("branch", "old")
    if has_settings:
        repo.write(SETTINGS, "")
    repo.run("init", "--public")
    repo.commit()
    repo.git("clean", "-qfdx")
    repo.lint("--rev", "old", "--since", "old")
    repo.git("checkout", "-q", "old")
    staged(repo)
    repo.git("checkout", "-q", "main")
    assert "with 2 records" in repo.run("restore", "evidence.private.ledger.jsonl").out


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_ledger_that_is_a_link_to_a_shared_folder(repo, tmp_path):
    (private_paper(repo).path / PRIVATE).rename(tmp_path / "shared.jsonl")
    (repo.path / PRIVATE).symlink_to(tmp_path / "shared.jsonl")
    staged(repo)
    write_ledger(repo, "ash", name=PRIVATE)
    assert missing(repo) and repo.run("restore").status == 0
    assert (repo.path / PRIVATE).is_symlink() and len(repo.records(PRIVATE)) == 2


def test_a_lost_record_is_seen_though_its_id_went_to_the_same_quote(repo):
    tracked_paper(repo)
    older = repo.read("evidence.jsonl")
    for claim in ("Copper corrodes.", "Salt is to blame."):
        repo.write("evidence.jsonl", older)
        new = draft(claim=claim, anchor={"exact": claim}, quote=QUOTES["cedar"])
        assert repo.run("add", "--by", "Ada", stdin=json.dumps(new)).status == 0
    assert "R-0003 (now R-0004)" in repo.run("restore").out
    assert [one["claim"] for one in repo.records("evidence.jsonl")[2:]] == [
        "Salt is to blame.",
        "Copper corrodes.",
    ]


def test_a_record_that_is_in_another_ledger_by_now_is_not_doubled(repo):
    tracked_paper(repo)
    older = repo.read("evidence.jsonl")
    repo.run("add", "--by", "Ada", stdin=json.dumps(draft(quote=QUOTES["cedar"])))
    repo.ledger("other.jsonl", repo.records("evidence.jsonl")[2:], head())
    repo.write("evidence.jsonl", older)
    assert repo.run("restore").out.startswith("Nothing is missing")


def test_a_damaged_version_is_never_installed(paper):
    paper.run("update", "R-0001", "justification=Better.")
    before = paper.read(PRIVATE)
    for file in (paper.path / ".git/ledger-lint").glob("*/*.jsonl"):
        file.write_bytes(file.read_bytes()[:50])
    result = paper.run("restore", "--to", "2")
    assert (result.status, "damaged" in result.err, paper.read(PRIVATE)) == (1, True, before)
