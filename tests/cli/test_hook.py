"""Real commits through real pre-commit and prek."""

import json
import subprocess
import sys

import pytest

from tests.cli.support import copy_example, publish_project, replace_in
from tests.papers_in_git import HOOKS, commit_id, tracked_paper, use_this_environment, write_paper
from tests.support import ROOT, Folder, dump, record

LEDGER = "evidence.ledger.yaml"


@pytest.fixture(autouse=True)
def hook_environment(monkeypatch, tmp_path):
    use_this_environment(monkeypatch, tmp_path)


def install(repo, source, runner="pre-commit"):
    repo.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))
    subprocess.run([runner, "install"], cwd=repo.path, check=True, capture_output=True)


def install_quickly(repo, id="ledger-lint"):
    """The manifest's own hook, but run from this environment instead of a new one."""
    install(repo, {"repo": "local", "hooks": [HOOKS[id] | {"language": "system"}]})


def commit(repo):
    repo.git("add", "-A")
    done = repo.git("commit", "-m", "Change", check=False)
    return done.returncode == 0, done.stdout + done.stderr


def refuses_then_passes(repo):
    repo.ledger("a.jsonl", [record(relation="suports")])
    passed, output = commit(repo)
    assert not passed and "a.jsonl:2:" in output and "Did you mean `supports`?" in output, output
    repo.ledger("a.jsonl", [record(retrieved_via="memory")])
    passed, output = commit(repo)
    assert passed and "warning[quote-from-memory]" in output, output


@pytest.mark.slow
def test_the_manifest_is_valid():
    subprocess.run(
        [sys.executable, "-m", "pre_commit", "validate-manifest", ".pre-commit-hooks.yaml"],
        cwd=ROOT,
        check=True,
    )
    assert list(HOOKS) == ["ledger-lint", "ledger-lint-fix-hashes"]


COMMIT = {"GIT_INDEX_FILE": ".git/index"}
PUSH = {"PRE_COMMIT_REMOTE_NAME": "origin", "PRE_COMMIT_TO_REF": "HEAD"}


def inside(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("variables", [COMMIT, PUSH])
@pytest.mark.parametrize("options", [(), ("--strict",), ("--since", "main")])
def test_only_hook_looks_past_the_disk_and_check_does_not_pass_for_it(repo, monkeypatch, variables, options):
    write_paper(tracked_paper(repo), "ash", "birch", "elm")
    repo.commit()
    write_paper(repo, "ash", "birch")
    inside(monkeypatch, variables)
    assert "uncovered-citation" in repo.run("hook", *options).out
    assert repo.run("check", *options).status == 0
    as_hook = repo.run("check", *options, "--since", "HEAD")
    assert (as_hook.status, "as `ledger-lint hook` does" in as_hook.err) == (1, True)


def test_the_scripts_of_the_manual_need_no_hook_command(repo, monkeypatch):
    pushed = f"refs/heads/main {commit_id(tracked_paper(repo))} refs/heads/main {'0' * 40}"
    inside(monkeypatch, COMMIT)
    assert repo.run("check", "--staged", "--since", "HEAD").status == 0
    for name in ("check", "hook"):
        assert repo.run(name, "--pre-push", "origin", stdin=pushed).err == "refs/heads/main:\n"


def test_with_nothing_under_way_hook_says_that_it_reads_the_disk(repo, monkeypatch):
    monkeypatch.delenv("PRE_COMMIT", raising=False)
    tracked_paper(repo).ledger("evidence.jsonl", [])
    result = repo.run("hook")
    assert "record-deleted" in result.out and "--pre-push" in result.err
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert repo.run("hook").err == ""


@pytest.mark.slow
def test_a_broken_first_commit_is_refused_and_a_mended_one_passes(repo):
    install_quickly(repo)
    refuses_then_passes(repo)


@pytest.mark.parametrize("id", HOOKS)
@pytest.mark.slow
def test_in_a_linked_worktree(repo, tmp_path, id):
    install_quickly(repo, id)
    repo.write("ledger-lint.toml", 'private = ["deep/*.jsonl"]')
    assert commit(repo)[0]
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Folder(tmp_path / "linked")
    refuses_then_passes(linked)
    linked.ledger("deep/b.jsonl", [record()])
    passed, output = commit(linked)
    assert not passed and "deep/b.jsonl:1:1: error[private-tracked]" in output


@pytest.mark.slow
def test_a_commit_that_changes_only_the_manuscript_is_checked(repo):
    copy_example(repo)
    install_quickly(repo)
    passed, output = commit(repo)
    assert passed, output
    replace_in(repo, "paper.md", "on the coast.", "on the coast [@survey2021].")
    passed, output = commit(repo)
    assert not passed and "paper.md:14:" in output and "uncovered-citation" in output


@pytest.mark.slow
def test_a_deleted_record_is_refused_and_only_staged_text_counts(repo):
    install_quickly(repo)
    repo.ledger("a.jsonl", [record(), record(2, relation="contrasts")])
    assert commit(repo)[0]
    whole = repo.read("a.jsonl")
    repo.ledger("a.jsonl", [record()])
    repo.git("add", "-A")
    repo.write("a.jsonl", whole)
    done = repo.git("commit", "-m", "Drop", check=False)
    assert done.returncode == 1 and "record-deleted" in done.stdout + done.stderr


@pytest.mark.slow
def test_the_fixing_hook_stops_once_for_a_hash_in_an_ignored_ledger(repo):
    install_quickly(repo, "ledger-lint-fix-hashes")
    repo.write(".gitignore", "ledger/\n")
    repo.write("ledger-lint.toml", 'private = ["ledger/*.jsonl"]')
    repo.write("ledger/a.jsonl", dump("jsonl", [record()]).replace("eleven", "twelve"))
    passed, output = commit(repo)
    assert not passed and "R-0001 quote_hash: sha256-n2:" in output
    assert commit(repo)[0]


@pytest.mark.slow
@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_installed_from_a_git_repository(repo, tmp_path, runner):
    source, revision = publish_project(tmp_path / "ledger-lint")
    hook = {"id": "ledger-lint"}
    install(repo, {"repo": str(source), "rev": revision, "hooks": [hook]}, runner)
    refuses_then_passes(repo)
