"""The Integrity rules that tie records together: ids, shared claims, their relations and `derived_from`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules import LedgerInput
from ledger_lint.findings import Outcome, Problem, Rule, Skipped
from ledger_lint.ledger.model import Entry

DUPLICATE_ID = Rule(
    "duplicate-id",
    "Integrity",
    "Two records have the same id.",
    """Markers, reviews and settings refer to a record by its id, so each must be unique in its file.

Give the later record an unused id. While a git merge is in conflict, `ledger-lint merge` renumbers
for you.""",
)
CLAIM_CONFLICT = Rule(
    "claim-conflict",
    "Integrity",
    "Records share a claim id but disagree about the claim.",
    """Records with one `claim_id` back one claim, so `claim` and `importance` must be the same in all of
them. An absent `importance` differs from every level.

Make them agree (`ledger-lint update` changes all at once), or use a new `claim_id` for another claim.""",
)
DERIVED_FROM = Rule(
    "derived-from",
    "Integrity",
    "An analysis builds on a record that is missing, withdrawn or itself.",
    """From version 0.5.0, `derived_from` must name records of the same ledger, or else of another ledger in
the project, and form no cycle. Building on a withdrawn record is a warning. An id that several other
ledgers have is not checked, nor is one that an export lacks.

Correct the id, or rest the analysis on current evidence.""",
)
ONLY_CONTRARY_EVIDENCE = Rule(
    "only-contrary-evidence",
    "Integrity",
    "All of a claim's evidence speaks against it.",
    """Withdrawn records aside, every record of the claim has the relation `contrasts`. Its citations
count as covered, but nothing backs what it says. Records with one `claim_id` or the same anchor count as
one claim.

Add evidence that supports the claim, or reword it. If the sentence only reports that a work disagrees,
make that the claim: the quote then `supports` it.""",
    "warning",
)
_IMPORTANCE = (None, "critical", "substantial", "supporting")

_RENUMBER = "Give this record an unused id. After a merge, `ledger-lint merge` or `ledger-lint repair` does."


@check(DUPLICATE_ID, CLAIM_CONFLICT, DERIVED_FROM, ONLY_CONTRARY_EVIDENCE)
def check_integrity(given: LedgerInput) -> Iterator[Outcome]:
    ledger = given.ledger
    if ledger.version is None:
        return
    is_export = given.is_excerpt or given.level != "full" or ledger.level is not None
    yield from duplicate_ids(ledger.records, "id")
    yield from _claim_conflicts(ledger.live)
    if ledger.is_whole and not given.is_excerpt:
        yield from _only_contrary(ledger.live)
    if ledger.version == "0.5.0":
        yield from _derivations(given, is_export)


def duplicate_ids(entries: Iterable[Entry], field: str) -> Iterator[Problem]:
    first_uses: dict[str, Entry] = {}
    for entry in entries:
        if (id := entry.text(field)) and (first := first_uses.setdefault(id, entry)) is not entry:
            message = f"This `{field}` is already used on line {first.place(field).span().line}."
            yield entry.problem(
                DUPLICATE_ID,
                field,
                message,
                _RENUMBER,
            )


def _claim_conflicts(records: Iterable[Entry]) -> Iterator[Problem]:
    first_uses: dict[str, Entry] = {}
    for record in records:
        claim_id = record.text("claim_id")
        if claim_id is None or (first := first_uses.setdefault(claim_id, record)) is record:
            continue
        claims = record.text("claim"), first.text("claim")
        if all(claims) and claims[0] != claims[1]:
            field = "claim"
        elif (levels := (record.get("importance"), first.get("importance")))[0] != levels[1]:
            if not all(level in _IMPORTANCE for level in levels):
                continue  # `schema` has it
            field = "importance"
        else:
            continue
        message = f"`{field}` differs from that of {first.id or 'a record'} with the same `claim_id`."
        help = "Make them agree, or give this record a new `claim_id` if it is another claim."
        yield record.problem(CLAIM_CONFLICT, field, message, help)


def _only_contrary(records: list[Entry]) -> Iterator[Problem]:
    contrary = [record for record in records if record.data.get("relation") == "contrasts"]
    others = (one for one in (records if contrary else ()) if one.data.get("relation") != "contrasts")
    settled = {name for record in others for name in _claim_names(record)}
    settled |= {
        name for one in contrary if not settled.isdisjoint(_claim_names(one)) for name in _claim_names(one)
    }
    for record in contrary:
        if record.get("contestable") is not False and settled.isdisjoint(names := _claim_names(record)):
            settled.update(names)
            message = "Every record of this claim contrasts with it, so nothing backs it."
            help = "Add evidence that supports the claim, or reword it."
            yield record.problem(ONLY_CONTRARY_EVIDENCE, "relation", message, help)


def _claim_names(record: Entry) -> list[tuple[str, str]]:
    names = {"id": record.text("claim_id"), "anchor": record.text("anchor", "exact")}
    return [(kind, name) for kind, name in names.items() if name]


def _derivations(given: LedgerInput, is_export: bool) -> Iterator[Outcome]:
    ledger = given.ledger
    derived = [record for record in ledger.live if record.dependencies]
    for record in derived:
        for index, id in record.dependencies.items():
            path, origins = ("derived_from", index), _origins(given, record, id)
            if len(origins) > 1:
                reason = "it names an id that several other ledgers have"
                yield Skipped(DERIVED_FROM, ledger.file, reason, [record.id])
            elif origins and origins[0].withdrawn:
                message = f"It builds on {id}, which is withdrawn."
                help = "Check that the analysis still holds."
                yield record.problem(DERIVED_FROM, path, message, help, severity="warning")
            elif not origins and (is_export or not ledger.is_whole):
                reason = "it names a record that may be withdrawn and left out, or on an unreadable line"
                yield Skipped(DERIVED_FROM, ledger.file, reason, [record.id])
            elif not origins:
                message = f"There is no record {id}."
                yield record.problem(DERIVED_FROM, path, message, "Correct the id, or remove it.")
    for cycle in _cycles(derived, partial(_live_origins, given)):
        own = [index for index, record in enumerate(cycle) if record.document is ledger.document]
        if own:
            record, origin = cycle[own[-1]], cycle[(own[-1] + 1) % len(cycle)]
            message = f"`derived_from` forms a cycle: {origin.id} builds on this record in turn."
            help = "Remove the link that runs backwards."
            yield record.problem(DERIVED_FROM, "derived_from", message, help)


def _origins(given: LedgerInput, record: Entry, id: str) -> list[Entry]:
    """The records that an id may mean. One in the record's own ledger outranks all others."""
    if record.document is given.ledger.document and id in given.ledger.by_id:
        return [given.ledger.by_id[id]]
    found = [ledger.by_id[id] for ledger in (given.ledger, *given.neighbours()) if id in ledger.by_id]
    return [one for one in found if one.document is record.document] or found


def _live_origins(given: LedgerInput, record: Entry) -> Iterator[Entry]:
    for id in record.dependencies.values():
        if len(origins := _origins(given, record, id)) == 1 and not origins[0].withdrawn:
            yield origins[0]


def _cycles(starts: list[Entry], origins_of: Callable[[Entry], Iterator[Entry]]) -> Iterator[list[Entry]]:
    """One for each link that leads back into the chain being walked."""
    seen: set[Entry] = set()
    for start in starts:
        chain = {} if start in seen else {start: origins_of(start)}
        stack = list(chain)
        seen.add(start)
        while stack:
            origin = next(chain[stack[-1]], None)
            if origin is None:
                del chain[stack.pop()]
            elif origin in chain:
                yield stack[stack.index(origin) :]
            elif origin not in seen:
                seen.add(origin)
                chain[origin] = origins_of(origin)
                stack.append(origin)
