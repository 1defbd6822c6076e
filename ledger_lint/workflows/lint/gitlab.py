"""Makes a GitLab job judge what the Action would, from the variables that GitLab sets."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.model import Project
from ledger_lint.workflows.lint.fetch_base import with_change_of


def in_pipeline(project: Project, variables: Mapping[str, str]) -> Project:
    """The variables speak only of the job's own checkout. A commit that the user named outranks them."""
    checkout = files.resolved(Path(variables.get("CI_PROJECT_DIR") or project.root))
    if checkout != project.root or not project.candidates.in_git:
        return project
    options = project.options._replace(public_repository=_is_public(variables))
    project = project.with_options(options)
    if options.since or options.staged or options.rev:
        return project
    return with_change_of(project, _as_event(variables))


def _is_public(variables: Mapping[str, str]) -> bool:
    chosen = variables.get("LEDGER_LINT_PUBLIC", "").strip().lower() or "auto"
    if chosen not in ("auto", "true", "false"):
        raise LedgerLintError("the variable LEDGER_LINT_PUBLIC must be auto, true or false")
    return chosen == "true" or (chosen == "auto" and variables.get("CI_PROJECT_VISIBILITY") == "public")


def _as_event(variables: Mapping[str, str]) -> dict[str, Any]:
    """What GitHub would say of the same change."""
    named = variables.get
    # The first is set only where the job runs on the result of the merge.
    if base := named("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") or named("CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        return {"merge_group": {"base_sha": base}}
    if target := named("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
        return {"pull_request": {"base": {"ref": target}}}
    before = named("CI_COMMIT_BEFORE_SHA", "")
    # A scheduled or manual pipeline has zeros there, as a new branch does, but brings no change.
    if not before.strip("0") and named("CI_PIPELINE_SOURCE", "push") != "push":
        return {}
    name = named("CI_COMMIT_BRANCH") or named("CI_COMMIT_REF_NAME")
    ref = name and f"refs/{'tags' if named('CI_COMMIT_TAG') else 'heads'}/{name}"
    return {"before": before, "ref": ref, "repository": {"default_branch": named("CI_DEFAULT_BRANCH")}}
