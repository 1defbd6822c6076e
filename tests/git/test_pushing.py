"""Which refs a `git push` command sends."""

import os
import shutil

import pytest

from ledger_lint.git import pushing

BRANCHES, TAGS = ["refs/heads/main", "refs/heads/side"], ["refs/tags/v1"]


@pytest.mark.parametrize(
    ("command", "setting", "expected"),
    [
        ("", None, []),
        ("-uf origin main", None, ["main"]),
        ("origin +main:other :gone side", None, ["main", "side"]),
        ("--all origin", None, BRANCHES),
        ("origin main --tags", None, ["main", *TAGS]),
        ("", ("push.followTags", "true"), TAGS),
        ("origin main", ("push.default", "matching"), ["main"]),
        ("origin", ("push.default", "matching"), None),
        ("origin", ("remote.origin.push", "refs/heads/*"), None),
        ("origin", ("remote.origin.mirror", "true"), None),
        ("origin :", None, None),
        ("origin refs/heads/*", None, None),
        ("--al", None, None),
    ],
)
def test_what_a_command_sends(repo, command, setting, expected):
    repo.git("commit", "-qm", "Start", "--allow-empty")
    repo.git("branch", "side")
    repo.git("tag", "v1")
    if setting:
        repo.git("config", *setting)
    assert pushing.refs_sent_by(repo.path, "origin", command.split()) == expected


@pytest.mark.skipif(os.name != "posix" or not shutil.which("ps"), reason="needs ps")
def test_ps_names_the_parent_where_there_is_no_proc(monkeypatch):
    monkeypatch.setattr(os.path, "isdir", lambda _: False)
    parent, words = pushing._parent_and_words(os.getpid())
    assert parent == os.getppid() and words
