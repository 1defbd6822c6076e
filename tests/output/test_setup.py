"""The snippets of `init --recipes` name the address that the package was installed from."""

import json

import pytest
import yaml

from ledger_lint.output import setup
from tests.papers_in_git import commit_id

COMMIT = "1234567890" * 4
UNKNOWN = ("https://github.com/OWNER/ledger-lint", "main", "OWNER/ledger-lint@main")


@pytest.fixture
def named(monkeypatch, tmp_path_factory):
    """The hook's address and revision, and the Action's, for what pip would have recorded."""
    site = tmp_path_factory.mktemp("site")
    (installed := site / "ledger_lint-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: ledger-lint\nVersion: 1\n")
    monkeypatch.syspath_prepend(site)

    def given(recorded):
        if recorded:
            (installed / "direct_url.json").write_text(json.dumps(recorded))
        assert "s3cret" not in str(setup.recipes())
        hook, workflow = (yaml.safe_load(snippet) for _, snippet in setup.recipes())
        [repository] = hook["repos"]
        return repository["repo"], repository["rev"], workflow["jobs"]["ledger-lint"]["steps"][-1]["uses"]

    return given


@pytest.mark.parametrize(
    ("url", "address", "is_on_github"),
    [
        ("https://github.com/ash/tool.git", "https://github.com/ash/tool.git", True),
        ("https://s3cret@github.com/ash/tool", "https://github.com/ash/tool", True),
        ("ssh://git@github.com/ash/tool.git", "ssh://git@github.com/ash/tool.git", True),
        ("https://git:s3cret@example.org:8/ash/tool?token=s3cret", "https://example.org:8/ash/tool", False),
        ("https://github.com.example.org/ash/tool", "https://github.com.example.org/ash/tool", False),
        ("file:///home/ash/tool", "file:///home/ash/tool", False),
    ],
)
def test_a_git_address_is_named_with_its_commit_and_without_secrets(named, url, address, is_on_github):
    action = f"ash/tool@{COMMIT}" if is_on_github else UNKNOWN[2]
    assert named({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}}) == (address, COMMIT, action)


@pytest.mark.parametrize("upstream", ["git@github.com:ash/tool.git", "https://a:s3cret@github.com/ash/tool"])
def test_a_local_clone_is_named_and_the_action_goes_by_its_origin(named, repo, upstream):
    repo.commit()
    recorded, commit = {"url": repo.path.as_uri(), "dir_info": {}}, commit_id(repo)
    assert named(recorded) == (repo.path.as_posix(), commit, UNKNOWN[2])
    repo.git("remote", "add", "origin", upstream)
    assert named(recorded)[2] == f"ash/tool@{commit}"


def test_an_index_a_wheel_and_a_plain_folder_name_no_repository(named, repo):
    repo.commit()
    unpacked = repo.write("unpacked/pyproject.toml", "").parent
    assert named(None) == UNKNOWN
    assert named({"url": "https://example.org/tool.whl", "archive_info": {}}) == UNKNOWN
    assert named({"url": unpacked.as_uri(), "dir_info": {}}) == UNKNOWN
