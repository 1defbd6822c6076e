"""The format version that a new ledger gets, and raising it when a record needs a later one."""

from collections.abc import Sequence
from typing import Any

from ledger_lint.document import values
from ledger_lint.errors import Refused
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import DEFAULT_VERSION, OWN_WORK, Ledger, Record
from ledger_lint.project.model import Project
from ledger_lint.store import write
from ledger_lint.text.messages import some_of

_FIRST_WITH_OWN_WORK = "0.5.0"


def for_new_ledgers(project: Project) -> str:
    return project.options.schema_version or project.settings.schema_version or DEFAULT_VERSION


def fitted(ledger: Ledger, record: Record) -> Record:
    """A record with no `evidence_type` is a reference, and that is how version 0.4.0 has to say it."""
    if ledger.version == DEFAULT_VERSION and record.get("evidence_type") == "reference":
        return {key: value for key, value in record.items() if key != "evidence_type"}
    return record


def after_writing(ledger: Ledger, records: Sequence[Record]) -> str:
    """The version whose schema applies once these records are in the ledger."""
    has_own_work = any(record.get("evidence_type") in OWN_WORK for record in records)
    return _FIRST_WITH_OWN_WORK if has_own_work else ledger.version or DEFAULT_VERSION


def raised(project: Project, ledger: Ledger, value: Any, records: Sequence[Record]) -> Any:
    """The ledger's new value, with a later version in its header if these records need one."""
    if ledger.header is None or after_writing(ledger, records) == ledger.version:
        return value
    validator = schema.validator(_FIRST_WITH_OWN_WORK, "record")
    ids = [record.get("id") for record in records]
    others = (one for one in ledger.records if one.get("id") not in ids)
    if invalid := [one.id or "one with no id" for one in others if validator.errors(one.data)]:
        raise Refused(
            f"Nothing was written to {ledger.file.name}. Evidence from an analysis or from code needs format "
            f"{_FIRST_WITH_OWN_WORK}, in which these records are not valid: {some_of(invalid)}. "
            "Mend them, or convert the ledger with `ledger-lint upgrade` (`import_ledger` over MCP)."
        )
    version = max(for_new_ledgers(project), _FIRST_WITH_OWN_WORK)
    return values.with_values(value, [((*ledger.header.path, "schema_version"), version)])


def notice_of_raising(written: write.Written) -> list[str]:
    before, after = written.before and written.before.load(written.subject.file), written.subject
    if not (isinstance(before, Ledger) and isinstance(after, Ledger)):
        return []
    old, new = before.header_text("schema_version"), after.header_text("schema_version")
    if old == new:
        return []
    return [f"The ledger was upgraded from format {old} to {new}, which this evidence needs."]
