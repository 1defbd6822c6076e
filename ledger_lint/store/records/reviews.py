"""Appending to a ledger's review log, under the lock that guards the ledger itself."""

import json
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.checks.review import log_path, review_status, rules
from ledger_lint.errors import Refused
from ledger_lint.files import absolute
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review.location import LOG_VERSION, log_file
from ledger_lint.review.log import Log
from ledger_lint.store import write
from ledger_lint.store.records import adding
from ledger_lint.text.positions import line_end_of

NOT_RECORDED = "The review was not recorded:"


def sound_log(project: Project, ledger: Ledger) -> Log:
    log = review_status.log_of(project, ledger)
    if log.is_damaged:
        findings = [policy.to_finding(project, problem) for problem in rules.check_log(log)]
        reasons = [finding.sentence_with_line() for finding in findings[:20]]
        raise Refused(f"{findings[0].path} is damaged; mend it first.", reasons)
    return log


def reviewable(file: Path, options: Options) -> tuple[Project, Ledger]:
    project, subject = write.read(file, options)
    ledger = adding.as_ledger(subject)
    is_export = ledger.is_redacted or project.settings_for(ledger).export_of or project.original_of(ledger)
    if is_export:
        raise Refused(
            f"{ledger.file.name} is an export. Review its original; the export shares that verdict."
        )
    ids = [record.id for record in ledger.live]
    if None in ids or len(set(ids)) < len(ids) or ledger.strays:
        raise Refused(
            f"Not every record of {ledger.file.name} has an id of its own. Run `ledger-lint` first."
        )
    return project, adding.editable(ledger)


def append(
    file: Path, make_entry: Callable[[Project, Ledger, Log], dict[str, Any]], options: Options
) -> None:
    """Add the entry that `make_entry` derives from the ledger and the log as they are under the lock."""
    with files.locked(log_file(absolute(file))):
        project, ledger = reviewable(file, options)
        log, target = sound_log(project, ledger), log_path(project, ledger)
        entry = {"version": LOG_VERSION, "date": date.today().isoformat(), **make_entry(project, ledger, log)}
        if copies := list(rules.copied_text(entry, project.source_text(ledger).finder(ledger))):
            advice = "The log may be published, so use your own words."
            raise Refused(NOT_RECORDED, [f"{sentence} {advice}" for _, sentence in copies])
        old = log.document.to_bytes() if log.document else None
        if not files.replace_atomically(target, _with_entry(log, entry), if_still=old):
            raise Refused(f"{target.name} changed while it was being written; try again.")


def _with_entry(log: Log, entry: dict[str, Any]) -> bytes:
    line = json.dumps(entry, ensure_ascii=False)
    try:
        if log.document is None:
            return f"{line}\n".encode()
        text = log.document.text
        end = "\r\n" if line_end_of(text) == "\r\n" else "\n"
        closing = "" if text.endswith("\n") else end
        return log.document.encoding.encode(f"{text}{closing}{line}{end}")
    except UnicodeEncodeError:
        raise Refused(NOT_RECORDED, ["It holds half a surrogate pair, which is no character."]) from None
