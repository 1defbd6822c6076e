"""The hook judges what git records. Each test runs under a plain git hook, pre-commit and prek."""

import json
import os
import subprocess
import time

import pytest

from tests.papers_in_git import (
    EXPORT,
    LEDGER,
    PRIVATE,
    QUOTES,
    add_remote,
    attempt,
    backing,
    commit_id,
    export,
    head,
    install,
    private_paper,
    sentences,
    tracked_paper,
    use_this_environment,
    write_ledger,
    write_paper,
)
from tests.support import Folder, draft

pytestmark = pytest.mark.slow
FRAMEWORKS = ["pre-commit", "prek"]


@pytest.fixture(autouse=True)
def hook_environment(monkeypatch, tmp_path):
    use_this_environment(monkeypatch, tmp_path)


@pytest.fixture(params=["plain", *FRAMEWORKS])
def runner(request):
    return request.param


@pytest.fixture
def paper(repo, runner):
    install(tracked_paper(repo), runner, "pre-commit", "pre-merge-commit")
    return repo


def commit(repo, *arguments):
    return attempt(repo, "commit", "-m", "Change", *arguments)


def commit_unchecked(repo):
    repo.git("add", "-A")
    repo.git("commit", "-qnm", "Unchecked")


def test_an_untracked_backup_hides_no_deleted_record(paper):
    paper.write("evidence - Copy.jsonl", paper.read(LEDGER))
    write_paper(paper, "ash")
    write_ledger(paper, "ash")
    passed, output = commit(paper, "-a")
    assert not passed and "error[record-deleted] R-0002" in output, output


def test_an_untracked_ledger_covers_nothing_until_it_is_added(paper):
    write_paper(paper, "ash", "birch", "cedar")
    write_ledger(paper, "cedar", name="second.jsonl")
    passed, output = commit(paper, "-a")
    assert not passed and "uncovered-citation" in output and "`git add second.jsonl`" in output, output
    paper.git("add", "second.jsonl")
    assert commit(paper, "-a")[0]


def test_only_the_staged_part_counts(paper):
    write_paper(paper, "ash", "birch", "cedar")
    write_ledger(paper, "ash", "birch", "cedar")
    passed, output = commit(paper, "paper.md")
    assert not passed and "`git add" in output, output
    paper.git("add", "paper.md", LEDGER)
    write_paper(paper, "ash", "birch", "cedar", "elm")
    passed, output = commit(paper)
    assert passed and "3 citations: " in output, output


def test_an_amendment_is_judged_too(paper):
    write_paper(paper, "ash")
    write_ledger(paper, "ash")
    assert not commit(paper, "-a", "--amend")[0]
    write_paper(paper, "birch", "ash")
    write_ledger(paper, "ash", "birch")
    assert commit(paper, "-a", "--amend")[0]


def test_a_clean_merge_is_judged_and_not_blamed_for_what_one_side_did(paper):
    paper.git("checkout", "-qb", "side")
    paper.write("ledger-lint.toml", 'exclude = ["old/"]\n')
    commit_unchecked(paper)
    paper.git("checkout", "-qb", "faulty")
    write_paper(paper, "ash", "birch", "elm")
    commit_unchecked(paper)
    paper.git("checkout", "-q", "main")
    paper.write("notes.txt", "Notes")
    commit_unchecked(paper)
    passed, output = attempt(paper, "merge", "--no-edit", "side")
    assert passed and "No errors" in output, output
    passed, output = attempt(paper, "merge", "--no-edit", "faulty")
    assert not passed and "uncovered-citation" in output, output


def test_a_commit_during_a_rebase_is_judged(paper):
    paper.git("checkout", "-qb", "side")
    write_paper(paper, "ash", "birch", more="Theirs.\n")
    commit_unchecked(paper)
    paper.git("checkout", "-q", "main")
    write_paper(paper, "ash", "birch", more="Ours.\n")
    commit_unchecked(paper)
    assert not attempt(paper, "rebase", "main", "side")[0]
    write_paper(paper, "ash", "birch", "elm")
    assert not commit(paper, "-a")[0]
    write_paper(paper, "ash", "birch", more="Both.\n")
    assert commit(paper, "-a")[0] and attempt(paper, "rebase", "--continue")[0]


def test_a_linked_worktree_has_its_own_index_and_does_not_miss_the_private_ledger(repo, runner):
    install(private_paper(repo), runner, "pre-commit")
    assert commit(repo, "--allow-empty")[0]
    repo.git("worktree", "add", "-q", "../linked")
    linked = Folder(repo.path.parent / "linked")
    write_paper(linked, "birch", "ash")
    passed, output = commit(linked, "-a")
    assert passed and "No errors" in output, output
    write_paper(linked, "birch", "ash", "elm")
    assert not commit(linked, "-a")[0]


def test_a_backup_of_the_private_ledger_is_not_committed(repo, runner):
    install(private_paper(repo), runner, "pre-commit")
    repo.write("evidence.ledger.bak", repo.read(PRIVATE))
    assert commit(repo, "--allow-empty")[0]
    repo.git("add", "-A")
    passed, output = commit(repo)
    assert not passed and "evidence.ledger.bak:2:1: error[private-text-tracked]" in output, output


def test_a_private_ledger_that_is_deleted_stops_the_commit_and_comes_back(repo, runner):
    install(private_paper(repo), runner, "pre-commit")
    assert commit(repo, "--allow-empty")[0]
    before = repo.read(PRIVATE)
    repo.git("clean", "-qfdx")
    passed, output = commit(repo, "--allow-empty")
    assert not passed and "private-missing" in output, output
    assert (repo.run("restore").status, repo.read(PRIVATE)) == (0, before)
    assert commit(repo, "--allow-empty")[0]


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_running_on_all_files_judges_the_working_copies(paper, runner):
    write_paper(paper, "ash", "birch", "cedar")

    def run_all():
        return subprocess.run([runner, "run", "--all-files"], cwd=paper.path, capture_output=True).returncode

    assert run_all() == 1
    write_ledger(paper, "cedar", name="second.jsonl")
    assert run_all() == 0


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_a_range_is_judged_whatever_is_checked_out_and_ci_without_one_says_so(paper, runner, monkeypatch):
    def run(*arguments):
        done = subprocess.run([runner, "run", *arguments], cwd=paper.path, capture_output=True, text=True)
        return done.returncode, done.stdout

    paper.git("branch", "harmless")
    paper.git("checkout", "-qb", "deletes")
    write_paper(paper, "ash")
    write_ledger(paper, "ash")
    commit_unchecked(paper)
    assert "earlier commits" not in run("--all-files")[1]
    monkeypatch.setenv("CI", "true")
    status, output = run("--all-files")
    assert status == 0 and "against earlier commits" in output, output
    assert "error[record-deleted] R-0002" in run("--from-ref", "main", "--to-ref", "HEAD")[1]

    paper.git("checkout", "-q", "main")
    write_paper(paper, "ash", "birch", "cedar")
    write_ledger(paper, "ash", "birch", "cedar")
    commit_unchecked(paper)
    status, output = run("--from-ref", "main", "--to-ref", "deletes")
    assert status == 1 and output.count("error[record-deleted]") == 1, output
    status, output = run("--from-ref", "main", "--to-ref", "harmless")
    assert status == 0 and "earlier commits" not in output, output


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_the_fixing_hook_fixes_the_working_copy_and_judges_the_index(repo, runner):
    install(tracked_paper(repo), runner, "pre-commit", id="ledger-lint-fix-hashes")
    write_paper(repo, "ash", "birch", "cedar")
    repo.ledger(LEDGER, [backing("ash"), backing("birch"), backing("cedar", quote_hash=None)], head())
    passed, output = commit(repo, "-a")
    assert not passed and f"`git add {LEDGER}`" in output, output
    assert commit(repo, "-a")[0]


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_a_record_that_the_rollback_dropped_is_restored(paper, runner):
    def add(key):
        given = draft(claim=f"On {key}.", anchor={"exact": "Harriers leave"}, key="ash", quote=QUOTES[key])
        assert paper.run("add", LEDGER, "--by", "A", stdin=json.dumps(given)).status == 0

    config = json.loads(paper.read(".pre-commit-config.yaml"))
    waiting = "sh -c 'touch ../in; until [ -e ../go ]; do sleep 0.05; done'"
    hooks = config["repos"][0]["hooks"]
    hooks.append(hooks[0] | {"id": "wait", "entry": waiting})
    paper.write(".pre-commit-config.yaml", json.dumps(config))
    paper.run("reanchor")
    paper.git("add", "-A")
    add("cedar")
    with subprocess.Popen(["git", "commit", "-qm", "x"], cwd=paper.path, stderr=subprocess.DEVNULL) as git:
        try:
            while git.poll() is None and not (paper.path.parent / "in").exists():
                time.sleep(0.05)
            add("elm")
        finally:
            (paper.path.parent / "go").touch()
    assert "On elm" not in paper.read(LEDGER)
    assert "R-0003 (now R-0004)" in paper.run("restore").out
    assert [one["claim"] for one in paper.records(LEDGER)[2:]] == ["On cedar.", "On elm."]


def push(repo, *arguments):
    return attempt(repo, "push", "origin", *arguments)


@pytest.fixture
def pushed(repo, runner):
    """A private ledger's paper, whose first push has passed."""
    add_remote(private_paper(repo))
    install(repo, runner, "pre-push")
    passed, output = push(repo, "main")
    assert passed and "No errors" in output, output
    return repo


def test_the_pushed_branch_is_judged_whichever_is_checked_out(pushed):
    pushed.git("checkout", "-qb", "leaky")
    pushed.write(EXPORT, pushed.read(PRIVATE))
    commit_unchecked(pushed)
    pushed.git("checkout", "-qb", "sound", "main")
    write_paper(pushed, "birch", "ash")
    commit_unchecked(pushed)
    passed, output = push(pushed, "leaky")
    assert not passed and EXPORT in output, output
    pushed.git("checkout", "-q", "leaky")
    assert push(pushed, "sound")[0] and push(pushed, ":sound")[0]


def test_a_push_is_compared_with_what_the_remote_has(repo, runner):
    add_remote(tracked_paper(repo))
    install(repo, runner, "pre-push")
    assert push(repo, "main")[0]
    write_paper(repo, "ash")
    write_ledger(repo, "ash")
    commit_unchecked(repo)
    repo.git("commit", "-qnm", "Later", "--allow-empty")
    for refspec in ("main", "main:new-branch"):
        passed, output = push(repo, refspec)
        assert not passed and "error[record-deleted] R-0002" in output, output


@pytest.mark.parametrize("is_first_push", [False, True])
def test_a_ledger_that_was_added_and_removed_is_stopped_and_the_help_cures_it(repo, runner, is_first_push):
    remote = add_remote(private_paper(repo))
    install(repo, runner, "pre-push")
    assert is_first_push or push(repo, "main")[0]
    repo.git("add", "-f", PRIVATE)
    repo.git("commit", "-qnm", "Oops")
    oops = commit_id(repo)[:7]
    repo.git("rm", "-q", "--cached", PRIVATE)
    repo.git("commit", "-qnm", "Untrack it")
    repo.git("checkout", "-qb", "elsewhere")
    passed, output = push(repo, "main")
    assert not passed and f"`git reset --soft {oops}~`" in output, output
    repo.git("reset", "--soft", f"{oops}~")
    repo.git("commit", "-qnm", "Again", "--allow-empty")
    assert push(repo, "elsewhere:main")[0]
    assert "harriers" not in remote.git("log", "-p", "main").stdout


def test_a_leak_that_only_another_remote_has_is_stopped(pushed):
    pushed.write("notes.txt", QUOTES["ash"])
    commit_unchecked(pushed)
    pushed.git("update-ref", "refs/remotes/backup/main", "HEAD")
    assert not push(pushed, "main:new")[0]


def test_a_forced_push_says_what_it_did_not_compare(pushed):
    write_paper(pushed, "birch", "ash")
    commit_unchecked(pushed)
    assert push(pushed, "main")[0]
    pushed.git("commit", "-qn", "--amend", "-m", "Reworded")
    passed, output = push(pushed, "--force", "main")
    assert passed and "against earlier commits" in output, output


def test_a_private_record_for_another_branch_blocks_neither_commit_nor_push(pushed, runner):
    install(pushed, runner, "pre-commit")
    pushed.git("checkout", "-qb", "revision")
    pushed.write("paper.md", pushed.read("paper.md") + sentences("cedar"))
    write_ledger(pushed, "ash", "birch", "cedar", name=PRIVATE)
    export(pushed)
    assert commit(pushed, "-a")[0]
    pushed.git("checkout", "-q", "main")
    assert commit(pushed, "--allow-empty")[0] and push(pushed, "main")[0] and push(pushed, "revision")[0]


def test_every_ref_of_a_push_is_searched_and_no_other(pushed):
    pushed.git("checkout", "-qb", "a-sound")
    pushed.git("commit", "-qnm", "Sound", "--allow-empty")
    pushed.git("checkout", "-qb", "b-leaky")
    pushed.write("notes.txt", QUOTES["ash"])
    commit_unchecked(pushed)
    pushed.git("tag", "-am", "Tag", "v1")
    pushed.git("tag", "-am", "Tag", "v0", "a-sound")
    pushed.git("checkout", "-q", "a-sound")
    for arguments in (["a-sound", "b-leaky"], ["v1"], ["--all"], ["--tags"], ["refs/heads/*:refs/heads/*"]):
        passed, output = push(pushed, *arguments)
        assert not passed and "notes.txt" in output, output
    assert attempt(pushed, "-c", "ledger-lint.one-branch=" + str(os.name == "nt"), "push", "origin", "HEAD")[
        0
    ]


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_a_push_that_cannot_be_told_apart_is_searched_whole_and_has_a_way_out(pushed):
    pushed.git("checkout", "-qb", "leaky")
    pushed.git("commit", "-qnm", QUOTES["ash"], "--allow-empty")
    pushed.git("checkout", "-q", "main")
    pushed.git("commit", "-qnm", "Sound", "--allow-empty")
    passed, output = push(pushed, "--ipv4", "main")
    assert not passed and "`leaky`" in output and "git -c ledger-lint.one-branch=true push" in output, output
    assert attempt(pushed, "-c", "ledger-lint.one-branch=true", "push", "--ipv4", "origin", "main")[0]


def test_the_message_of_a_pushed_tag_is_searched(pushed):
    pushed.git("commit", "-qnm", "Sound", "--allow-empty")
    pushed.git("tag", "-am", QUOTES["ash"], "v1")
    passed, output = push(pushed, "main", "--follow-tags")
    assert not passed and "the tag `v1`" in output, output


def test_a_branch_from_before_the_ledger_was_private_does_not_leak_it(repo, runner):
    install(tracked_paper(repo), runner, "pre-commit")
    repo.git("branch", "old")
    repo.run("init", "--public")
    repo.git("add", "-A")
    assert commit(repo)[0]
    private = "evidence.private.ledger.jsonl"
    repo.git("checkout", "-q", "old")
    repo.write("notes.txt", "Harmless")
    repo.git("add", "-A")
    passed, output = commit(repo)
    assert passed and private not in repo.git("ls-files").stdout, output
    repo.git("add", "-f", private)
    passed, output = commit(repo)
    assert not passed and "This is a private ledger" in output, output
    repo.run("restore", private, "--forget")
    assert "private-" not in commit(repo)[1]


def test_a_linked_worktree_guards_the_quotes_of_the_main_one(repo, runner):
    install(private_paper(repo), runner, "pre-commit")
    assert commit(repo, "--allow-empty")[0]
    repo.git("worktree", "add", "-q", "../linked")
    linked = Folder(repo.path.parent / "linked")
    linked.write("notes.txt", f"I noted that {QUOTES['ash']} and so on.")
    linked.git("add", "-A")
    assert not commit(linked)[0]


def test_a_client_that_asks_git_for_literal_paths_is_checked_too(paper):
    paper.git("rm", "-q", "refs.bib")
    passed, output = attempt(paper, "--literal-pathspecs", "commit", "-m", "Change")
    assert not passed and "include-missing" in output, output


def test_a_branch_without_the_paper_can_be_pushed(pushed):
    pushed.git("checkout", "-q", "--orphan", "pages")
    pushed.git("rm", "-qr", "--cached", ".")
    pushed.git("add", str(pushed.write("index.html", "<p>Hello</p>")))
    pushed.git("commit", "-qnm", "Pages")
    pushed.git("checkout", "-qf", "main")
    passed, output = push(pushed, "pages")
    assert passed, output


def test_merging_main_does_not_make_its_changes_the_branchs_own(repo, runner):
    add_remote(tracked_paper(repo))
    install(repo, runner, "pre-push")
    repo.git("checkout", "-qb", "feature")
    repo.write("notes.txt", "Harmless")
    commit_unchecked(repo)
    repo.git("checkout", "-q", "main")
    write_paper(repo, "ash")
    write_ledger(repo, "ash")
    repo.write("ledger-lint.toml", 'exclude = ["old/"]')
    commit_unchecked(repo)
    repo.git("push", "-q", "--no-verify", "origin", "main", "feature")
    repo.git("checkout", "-q", "feature")
    repo.git("merge", "-q", "--no-edit", "main")
    repo.git("branch", "merged")
    write_paper(repo)
    write_ledger(repo)
    commit_unchecked(repo)
    passed, output = push(repo, "feature")
    assert not passed and "R-0001" in output and "R-0002" not in output, output
    passed, output = push(repo, "merged:feature")
    assert passed and "No errors" in output, output


@pytest.mark.parametrize("runner", ["plain"])
def test_a_remote_that_was_replaced_is_not_taken_to_have_the_history(pushed):
    pushed.write("notes.txt", QUOTES["ash"])
    commit_unchecked(pushed)
    pushed.git("push", "-q", "--no-verify", "origin", "main")
    pushed.git("init", "-q", "--bare", "../public.git")
    pushed.git("remote", "set-url", "origin", "../public.git")
    assert not push(pushed, "main")[0]
