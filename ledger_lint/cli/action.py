"""The GitHub Action. Inputs come from the environment, results go to the runner's files."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.cli import console
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError, describe_crash
from ledger_lint.output import change_report, formats, github, verification
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.registries.results import Verification
from ledger_lint.text.messages import printable
from ledger_lint.workflows.lint.changes import change_report_of
from ledger_lint.workflows.lint.fetch_base import has_pull_request, with_change_of
from ledger_lint.workflows.verify import verifying

_OUTPUTS = ("errors", "warnings", "not_checked", "ledgers", "records")
_MOST_SUMMARY_BYTES = 1_000_000
_MOST_LISTED = 50
_ONLY_THE_BASE = (
    "this checkout lacks the pull request: under `pull_request_target`, GitHub checks out the base. "
    "Run the workflow `on: pull_request` instead."
)


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _choice(name: str, choices: tuple[str, ...] = ("false", "true")) -> str:
    value = _input(name).lower() or choices[0]
    if value not in choices:
        raise LedgerLintError(f"the input `{name}` must be {' or '.join(choices)}")
    return value


def _paths() -> list[Path]:
    """The input `paths`, one a line. A line that names nothing is split at its spaces."""
    lines = filter(None, map(str.strip, _input("paths").splitlines()))
    return [Path(name) for line in lines for name in ([line] if os.path.exists(line) else line.split())]


def _event() -> dict[str, Any]:
    file = os.environ.get("GITHUB_EVENT_PATH")
    event = json.loads(files.read_bytes(Path(file)) or b"{}") if file and os.path.isfile(file) else None
    return event if isinstance(event, dict) else {}


def _ask_registries(project: Project) -> tuple[Project, Verification]:
    """The project as judged by their answers, and those answers."""
    project, found = verifying.verify_afresh(project)
    if found.is_all_silent:
        raise LedgerLintError(verifying.ALL_SILENT)
    return project, found


def _tell(found: Verification, strict: bool) -> None:
    """Says what is outstanding in the log and the job's summary, since not all of it is a lint finding."""
    lines = [*verification.outstanding_lines(found), *found.notes, *verification.ways_out(found)]
    last = f"verify: {verification.last_line(found)}"
    mark = "::error title=ledger-lint::" if found.failed(strict) else ""
    console.write(
        "".join(f"{printable(line)}\n" for line in lines) + f"{mark}{github.escape_message(last)}\n"
    )
    listed = "".join(f"- {github.escape_markdown(line)}\n" for line in lines[:_MOST_LISTED])
    _append("GITHUB_STEP_SUMMARY", f"\n### References\n\n{github.escape_markdown(last)}\n\n{listed}")


def _append(variable: str, text: str) -> None:
    if file := os.environ.get(variable):
        with open(file, "ab") as stream:
            stream.write(text.encode()[:_MOST_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n")


def _lint() -> int:
    event, public = _event(), _choice("public", ("auto", "true", "false"))
    strict = _choice("strict") == "true"
    is_public = (event.get("repository") or {}).get("private") is False
    options = Options(
        public=public == "true",
        public_repository=public == "true" or (public == "auto" and is_public),
        config=Path(_input("config")) if _input("config") else None,
        require=frozenset(_input("require").replace(",", " ").split()),
    )
    opened = run.open_projects(_paths(), options)
    if os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target" and not any(
        has_pull_request(project.root, event) for project in opened
    ):
        raise LedgerLintError(_ONLY_THE_BASE)
    projects, verifications = [], []
    for project in opened:
        project = with_change_of(project, event)
        if _choice("verify") == "true":
            project, found = _ask_registries(project)
            verifications.append(found)
        projects.append(project)
    report = run.report_on(projects)
    console.write(github.annotations(report))
    changes = "".join(change_report.markdown(change_report_of(project)) for project in projects)
    _append("GITHUB_STEP_SUMMARY", github.job_summary(report, changes))
    for found in verifications:
        _tell(found, strict)
    _append(
        "GITHUB_OUTPUT", "".join(f"{name.replace('_', '-')}={report.summary[name]}\n" for name in _OUTPUTS)
    )
    if sarif_file := _input("sarif-file"):
        formats.save(report, "sarif", Path(sarif_file))
    return int(report.failed(strict) or any(found.failed(strict) for found in verifications))


def main() -> int:
    try:
        return _lint()
    except Exception as error:
        message = str(error) if isinstance(error, LedgerLintError) else describe_crash(error)
        console.write(f"::error title=ledger-lint::{github.escape_message(message)}\n")
        return 2


if __name__ == "__main__":
    sys.exit(main())
