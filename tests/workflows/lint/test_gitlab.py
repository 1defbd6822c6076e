"""The documented GitLab command, in a shallow clone with GitLab's variables."""

import json

import pytest

from tests.papers_in_git import clone, commit_id, tracked_paper, write_ledger, write_paper

ZEROS = "0" * 40


@pytest.fixture
def job(repo, monkeypatch):
    """On a branch whose first commit deleted a record."""
    tracked_paper(repo).git("checkout", "-qb", "side")
    write_paper(repo, "ash")
    write_ledger(repo, "ash")
    repo.commit()
    repo.git("commit", "-qm", "Later", "--allow-empty")
    checkout = clone(repo, "job", "--depth=1")
    checkout.git("checkout", "-q", "--detach")
    monkeypatch.chdir(checkout.path)

    def run(**variables):
        usual = {"GITLAB_CI": "true", "CI_PROJECT_DIR": str(checkout.path), "CI_DEFAULT_BRANCH": "main"}
        for name, value in (usual | {"CI_COMMIT_BEFORE_SHA": ZEROS} | variables).items():
            monkeypatch.setenv(
                name, value.format(main=commit_id(repo, "main"), last=commit_id(repo, "side~"))
            )
        status = checkout.run("--format", "gitlab", "--output", "code-quality.json").status
        return status, [one["check_name"] for one in json.loads(checkout.read("code-quality.json"))]

    return run


@pytest.mark.parametrize(
    "variables",
    [
        {"CI_COMMIT_BEFORE_SHA": "{main}"},
        {"CI_COMMIT_BRANCH": "side"},
        {"CI_MERGE_REQUEST_DIFF_BASE_SHA": "{main}", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": ""},
        {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main"},
    ],
)
def test_a_push_or_merge_request_is_compared_with_its_base(job, variables):
    assert job(**variables) == (1, ["record-deleted"])


@pytest.mark.parametrize(
    "variables",
    [
        {"CI_COMMIT_BEFORE_SHA": "{last}"},
        {"CI_COMMIT_BRANCH": "side", "CI_PIPELINE_SOURCE": "schedule"},
        {"CI_COMMIT_BEFORE_SHA": "{main}", "CI_PROJECT_DIR": "elsewhere"},
    ],
)
def test_no_other_change_is_blamed(job, variables):
    assert job(**variables) == (0, [])


@pytest.mark.slow
def test_a_public_project_fails_on_tracked_quotes_unless_it_may_publish_them(job):
    assert job(CI_PROJECT_VISIBILITY="internal") == (0, [])
    assert job(CI_PROJECT_VISIBILITY="public") == (1, ["public-quote"])
    assert job(LEDGER_LINT_PUBLIC="false") == (0, [])
