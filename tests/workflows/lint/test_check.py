"""`--staged` and `--rev`, and the hook's promise: its verdict is that of a fresh clone of the commit."""

import json
import random
import subprocess

import pytest

from tests.papers_in_git import (
    BASELINE,
    BIBLIOGRAPHY,
    CLAIMS,
    LEDGER,
    PRIVATE,
    QUOTES,
    SETTINGS,
    backing,
    clone,
    head,
    install,
    private_paper,
    sentences,
    staged,
    tracked_paper,
    write_ledger,
    write_paper,
)
from tests.support import COMMAND, dump


def test_each_tree_is_judged_by_itself(repo):
    tracked_paper(repo)
    write_paper(repo, "ash", "birch", "cedar")
    repo.git("add", "-A")
    write_paper(repo, "ash", "birch", "cedar", "elm")
    counts = [repo.lint(*options)["summary"]["errors"] for options in (["--rev", "main"], ["--staged"], [])]
    assert counts == [0, 1, 2]


@pytest.mark.slow
def test_a_commit_is_compared_with_an_earlier_one_whatever_is_checked_out(repo):
    tracked_paper(repo).git("checkout", "-qb", "side")
    write_paper(repo, "ash")
    write_ledger(repo, "ash")
    repo.commit()
    repo.git("checkout", "-q", "--orphan", "empty")
    repo.git("rm", "-qrf", ".")
    assert repo.rules(LEDGER, "--rev", "side", "--since", "main") == ["record-deleted"]
    assert repo.rules("--rev", "side") == []


def test_ignored_ledgers_and_sources_are_read_from_disk(repo):
    private_paper(repo).write(".git/info/exclude", "sources/\n")
    repo.write("sources/ash.txt", "Something else was found in that year, and it is all in this text. " * 9)
    for options in (["--staged"], ["--rev", "HEAD"]):
        assert (PRIVATE, "quote-not-found") in {
            (one["path"], one["rule"]) for one in repo.lint(*options)["findings"]
        }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rev", "nowhere"], "git knows no branch"),
        (["--rev=--all"], "git knows no branch"),
        (["--rev", "HEAD", "--staged"], "only one of"),
        (["--rev", "HEAD", "--fix"], "Only the working copies"),
        (["--staged", "--update-baseline"], "Only the working copies"),
        (["--require", "quote-not-fuond"], "Did you mean `quote-not-found`?"),
    ],
)
def test_a_wrong_request_names_its_cause(repo, arguments, message):
    result = tracked_paper(repo).run(*arguments)
    assert (result.status, message in result.err) == (2, True), result.err


def test_outside_git_there_is_no_index(folder):
    assert "not in a git repository" in folder.run("--staged").err


def test_a_manuscript_that_was_renamed_but_not_added(repo):
    (tracked_paper(repo).path / "paper.md").rename(repo.path / "my paper.md")
    repo.ledger(LEDGER, repo.records(LEDGER), head("my paper.md"))
    repo.write("unrelated.json", "{}")
    repo.git("add", "-u")
    (finding,) = staged(repo)
    assert finding["rule"] == "work-missing" and finding["help"].endswith('run `git add "my paper.md"`.')


def test_a_fault_that_the_working_copy_shares_gets_no_such_advice(repo):
    write_paper(tracked_paper(repo), "ash", "birch", "cedar")
    repo.git("add", "-A")
    write_paper(repo, "cedar", "ash", "birch")
    assert ["git add" in finding["help"] for finding in staged(repo)] == [False]


def test_an_untracked_chapter_or_only_ledger_is_named(repo):
    write_paper(repo, more="{{< include chapter.md >}}\n")
    repo.write("chapter.md", "Text.")
    repo.write("refs.bib", BIBLIOGRAPHY)
    write_ledger(repo)
    repo.git("add", "paper.md", "refs.bib")
    assert f"`git add chapter.md {LEDGER}`" in repo.run("--staged").out
    repo.git("add", LEDGER)
    result = repo.run("--staged")
    assert (result.status, "`git add chapter.md`" in result.out) == (0, True)


def test_inside_a_hook_another_repository_is_read_from_disk(repo, monkeypatch):
    other = clone(tracked_paper(repo))
    for folder in (repo, other):
        write_paper(folder, "ash", "birch", "elm")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert repo.run("hook").status == 0
    found = repo.run("hook", "--format", "json", ".", other.path).json["findings"]
    assert [one["rule"] for one in found] == ["uncovered-citation"]


def random_content(chance, name):
    keys = [key for key in CLAIMS if chance.random() < 0.8]
    if name.endswith(".jsonl"):
        location = chance.choice(["paper.md"] * 5 + ["main.md", "nowhere"])
        records = [backing(key, **({"quote_hash": "x"} if chance.random() < 0.04 else {})) for key in keys]
        return dump("jsonl", records, chance.random() > 0.1 and head(location))
    if name in ("paper.md", "main.md"):
        include = "{{< include chapter.md >}}\n" if chance.random() < 0.7 else ""
        return f"---\nbibliography: refs.bib\n---\n\n{sentences(*keys[:2])}{include}"
    counts = {"paper.md": {"uncovered-citation": dict.fromkeys(keys, 1)}}
    return {
        "chapter.md": sentences(*keys[2:]),
        "refs.bib": "".join(line for line in BIBLIOGRAPHY.splitlines(True) if chance.random() < 0.9),
        SETTINGS: chance.choice(["", 'exclude = ["copy*"]', '[rules]\nuncovered-citation = "warning"']),
        BASELINE: json.dumps({"version": 1, "findings": counts}),
        "notes.txt": QUOTES["ash"],
    }[name]


def act_at_random(repo, chance):
    names = [
        LEDGER,
        "copy.jsonl",
        "paper.md",
        "main.md",
        "chapter.md",
        "refs.bib",
        SETTINGS,
        BASELINE,
        "notes.txt",
    ]
    name = chance.choice(names)
    action = chance.choice(["write"] * 3 + ["write and add"] * 4 + ["delete", "add", "untrack", "announce"])
    if action.startswith("write"):
        repo.write(name, random_content(chance, name))
    elif action == "delete":
        (repo.path / name).unlink(missing_ok=True)
    command = {"untrack": ["rm", "-qf", "--cached"], "announce": ["add", "-N"]}.get(action, ["add"])
    if action not in ("write", "delete"):
        repo.git(*command, name, check=False)


def verdict(report):
    """Without `help`, in which only the hook can speak of `git add`, and without the name of the base."""
    fields = ("rule", "severity", "path", "line", "column", "record", "field")
    findings = [[finding[field] for field in fields] for finding in report["findings"]]
    return (
        findings,
        report["summary"],
        [(one["rule"], one["path"], one["records"]) for one in report["not_checked"]],
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 40))])
def test_the_hooks_verdict_is_that_of_a_fresh_clone(repo, seed):
    chance = random.Random(seed)
    tracked_paper(repo)
    install(repo, "plain", "pre-commit")
    hook = repo.read(".git/hooks/pre-commit").replace("exec ", "").replace("--staged --since HEAD", "hook")
    repo.write(".git/hooks/pre-commit", f"{hook.rstrip()} --format json > ../verdict.json\nexit 0\n")
    for round in range(4):
        for _ in range(chance.randint(2, 7)):
            act_at_random(repo, chance)
        repo.git("commit", "-qm", "Change", "--allow-empty", *chance.choice([[], [], ["-a"]]))
        of_hook = json.loads((repo.path.parent / "verdict.json").read_bytes())
        of_clone = repo.lint(clone(repo, f"clone{round}").path, "--since", "HEAD~")
        assert verdict(of_hook) == verdict(of_clone)
        assert repo.lint("--rev", "HEAD", "--since", "HEAD~") == of_clone


@pytest.mark.parametrize("name", ["paper.md", "refs.bib", SETTINGS, BASELINE, "sources/ash.txt", "link.md"])
def test_the_report_replaces_no_file_that_the_run_read(repo, name):
    tracked_paper(repo).write(SETTINGS, "")
    repo.write(BASELINE, '{"version": 1, "findings": {}}')
    repo.write("sources/ash.txt", QUOTES["ash"])
    (repo.path / "link.md").hardlink_to(repo.path / "paper.md")
    before = repo.read(name)
    assert (repo.run("--output", name).status, repo.read(name)) == (2, before)


def test_an_earlier_report_is_replaced(repo):
    write_paper(tracked_paper(repo), "ash")
    assert [repo.run("--format", "json", "--output", "report.json").status for _ in range(2)] == [1, 1]


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [[], ["--format", "json"], ["find", LEDGER], ["--output", "/dev/full"]])
def test_a_full_disk_under_the_output_is_an_error(repo, arguments):
    tracked_paper(repo)
    try:
        with open("/dev/full", "r+b") as full:
            done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    except FileNotFoundError:
        pytest.skip("needs /dev/full")
    assert (done.returncode, done.stderr.endswith("No space left on device\n")) == (2, True), done.stderr


@pytest.mark.slow
def test_a_closed_pipe_is_not(repo):
    tracked_paper(repo)
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0
