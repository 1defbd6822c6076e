"""Ledgers that a caller names as one family: they share their ids and their claims."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ledger_lint import files
from ledger_lint.ledger.model import Ledger, Record
from ledger_lint.project.options import Options
from ledger_lint.text.messages import some_of


def with_related(own: Sequence[Path], options: Options) -> list[Path]:
    """Each file once, however it is spelt, and `own` first."""
    distinct: dict[Path, Path] = {}
    for path in (*own, *options.related):
        distinct.setdefault(files.resolved(path), path)
    return list(distinct.values())


def problems_among(ledger: Ledger, others: Sequence[Ledger], name_of: Callable[[Path], str]) -> Iterator[str]:
    for other in others:
        name = name_of(other.file)
        yield from (f"{id}: This id is also used in {name}." for id in ledger.by_id if id in other.by_id)
        yield from disagreements([one.data for one in ledger.live], [one.data for one in other.live], name)


def disagreements(records: Iterable[Record], others: Iterable[Record], name: str) -> Iterator[str]:
    """One sentence for each claim whose text or importance is not the same in the other ledger."""
    theirs = {str(one.get("claim_id")): one for one in others if not one.get("withdrawn")}
    ours = {one["claim_id"]: one for one in records if isinstance(one.get("claim_id"), str)}
    for claim_id in (id for id in ours if id in theirs):
        for field in ("claim", "importance"):
            if ours[claim_id].get(field) != theirs[claim_id].get(field):
                yield f"{claim_id[:40]}: `{field}` differs from that of the same claim in {name}."
                break


def ambiguities(family: Sequence[Ledger], written: Iterable[Record]) -> list[str]:
    """Where two ledgers have one id, `derived_from` could come to mean the wrong record."""
    uses = Counter(id for ledger in family for id in ledger.by_id)
    twice = [id for id, number in uses.items() if number > 1]
    if not twice:
        return []
    needed = {id for ledger in family for record in ledger.live for id in record.dependencies.values()}
    if not any(one.get("derived_from") or one.get("id") in needed for one in written):
        return []
    return [f"`derived_from` is unclear while these ledgers use an id twice: {some_of(twice)}."]
