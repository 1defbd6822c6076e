"""What a write did to a ledger's records, as far as the ledger itself does not show it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ledger_lint.ledger.model import Entry
from ledger_lint.ledger.signature import Signature


class News(NamedTuple):
    """Records are given by their ids."""

    by: Signature | None = None
    added: Collection[str] = ()
    anchored: Collection[str] = ()
    """Given an anchor, which accepts the sentence that it finds."""
    requoted: Collection[str] = ()
    before: Sequence[Entry] = ()
    """The records as they were, if the write changed any."""


NO_NEWS = News()
