"""Appending to a ledger's review log, under the lock that guards the ledger itself."""

import json
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.checks.review import log_path, logs, review_status, rules
from ledger_lint.errors import Refused
from ledger_lint.files import absolute
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review.judgements import RecordJudgement
from ledger_lint.review.location import LOG_VERSION, log_file
from ledger_lint.review.log import Log
from ledger_lint.store import write
from ledger_lint.store.records import adding
from ledger_lint.text.positions import line_end_of

NOT_RECORDED = "The review was not recorded:"


def sound_log(project: Project, ledger: Ledger) -> Log:
    log = logs.log_of(project, ledger)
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


def append(file: Path, make_entry: Callable[[Project, Ledger], dict[str, Any]], options: Options) -> None:
    """Add the entry that `make_entry` derives from the project and the ledger as they are under the lock."""
    with files.locked(log_file(absolute(file))):
        project, ledger = reviewable(file, options)
        log, target = sound_log(project, ledger), log_path(project, ledger)
        entry = _stamped(project, make_entry(project, ledger))
        if copies := list(rules.copied_text(entry, project.source_text(ledger).finder(ledger))):
            advice = "The log may be published, so use your own words."
            raise Refused(NOT_RECORDED, [f"{sentence} {advice}" for _, sentence in copies])
        old = log.document.to_bytes() if log.document else None
        if not files.replace_atomically(target, _with_entry(log, entry), if_still=old):
            raise Refused(f"{target.name} changed while it was being written; try again.")


def as_if_logged(project: Project, ledger: Ledger, entry: dict[str, Any]) -> Project:
    """The project as it would be with this entry in the ledger's log. Nothing is written."""
    content = _with_entry(sound_log(project, ledger), _stamped(project, entry))
    other = project.afresh()
    other.tree = project.tree.replacing({log_path(project, ledger): content})
    return other


def log_as_misused(file: Path, id: str, judgement: RecordJudgement, options: Options) -> None:
    """Repeats in this ledger's log how a record was judged in the ledger that it came from."""

    def entry(project: Project, ledger: Ledger) -> dict[str, Any]:
        [record] = (one for one in review_status.current_basis(project, ledger).records if one.id == id)
        answer = record.to_json() | judgement.carried()
        return {"records_only": True, "reviewer": judgement.reviewer, "records": [answer], "own_records": 0}

    append(file, entry, options)


def _stamped(project: Project, entry: dict[str, Any]) -> dict[str, Any]:
    """The entry with its version, date and time. It is the latest, even if a co-author's clock runs fast."""
    latest = max((one.entry.get("time", 0) for one in logs.all_entries(project)), default=0)
    now = max(time.time_ns() // 1_000_000, latest + 1)
    return {"version": LOG_VERSION, "date": date.today().isoformat(), "time": now, **entry}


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
