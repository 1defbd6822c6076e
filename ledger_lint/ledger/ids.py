"""The numbers in record ids and claim ids."""

import re
from collections.abc import Iterable, Sequence

from ledger_lint.ledger.model import Entry, Record

NEW_CLAIM = "new"
"""In an update, a `claim_id` that gives the record a claim of its own."""
_NUMBERED = re.compile(r"[RC]-([0-9]{1,18})\Z")


def highest(ids: Iterable[object]) -> int:
    matches = (_NUMBERED.match(id) for id in ids if isinstance(id, str))
    return max((int(match[1]) for match in matches if match), default=0)


def with_free_ids(others: Sequence[Entry], records: Sequence[Entry]) -> list[Record]:
    """The records, with a new id or claim id wherever one of the others has taken theirs."""
    everything = [*others, *records]
    last_id, last_claim = (highest(one.get(field) for one in everything) for field in ("id", "claim_id"))
    taken = {record.text("id") for record in others}
    claims = {record.text("claim_id"): record.text("claim") for record in others}
    new_ids: dict[str | None, str] = {}
    new_claim_ids: dict[tuple[str | None, str | None], str] = {}
    renumbered = []
    for record in records:
        data, id = dict(record.data), record.text("id")
        claim_id, claim = record.text("claim_id"), record.text("claim")
        if id and id in taken:
            last_id += 1
            data["id"] = new_ids[id] = f"R-{last_id:04}"
        if claim_id and claims.setdefault(claim_id, claim) != claim:
            data["claim_id"] = new_claim_ids.setdefault(
                (claim_id, claim), f"C-{last_claim + len(new_claim_ids) + 1:04}"
            )
        if isinstance(links := data.get("derived_from"), list):
            data["derived_from"] = [
                new_ids.get(link, link) if isinstance(link, str) else link for link in links
            ]
        taken.add(id)
        renumbered.append(data)
    return renumbered
