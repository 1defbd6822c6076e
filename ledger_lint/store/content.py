"""A ledger's whole value with some entries changed, which is what the write path takes."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger_lint.document import values
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Entry, Ledger, Record


def with_changes(ledger: Ledger, changes: Mapping[Entry, Record | None], added: Sequence[Record] = ()) -> Any:
    """None removes a record. Changes to the entries of other ledgers are passed over."""
    own = {
        one.path: new
        for one, new in changes.items()
        if one.document is ledger.document and new is not one.data
    }
    value = values.with_values(ledger.document.value, [one for one in own.items() if one[1] is not None])
    removed = {path[-1] for path, new in own.items() if new is None}
    if not (added or removed):
        return value
    items = value.get("records") if isinstance(value, dict) else value
    if not isinstance(items, list | None):
        raise Refused(f"`records` in {ledger.file.name} is not a list; mend it first.")
    left = [item for index, item in enumerate(items or ()) if index not in removed]
    return values.with_values(value, [(ledger.records_path, [*left, *added])])
