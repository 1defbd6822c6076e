"""The File family: can the file be read at all?"""

from collections.abc import Callable, Collection, Iterator

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules import LedgerInput
from ledger_lint.document.model import Document, OffsetPlace
from ledger_lint.document.syntax import Fault
from ledger_lint.findings import KeyPath, Problem, Rule
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import Entry, dotted

SYNTAX = Rule(
    "syntax",
    "File",
    "The file is not valid JSON, JSON Lines or YAML.",
    """Nothing in an unreadable file can be checked. The finding names the place and the cause: a cut-off
line, a stray comma, an empty file, an encoding other than UTF-8 or UTF-16, or a JSON array in a
`.jsonl` file. In JSON Lines the other lines are still checked.

Mend the text at that place. A byte order mark, Windows line ends and blank lines are all fine.""",
    blocks_other_rules=True,
)
MERGE_CONFLICT = Rule(
    "merge-conflict",
    "File",
    "Git's conflict markers are still in the file.",
    """Two branches changed the ledger and git could not combine them.

Run `ledger-lint merge` while the merge or rebase is under way. By hand, keep the records of both
sides, give them distinct ids and delete the marker lines.""",
    blocks_other_rules=True,
)
DUPLICATE_KEY = Rule(
    "duplicate-key",
    "File",
    "A record or header has the same field twice.",
    """A field is written twice in one record. Some programs take the first value and some the last, so
two tools could see different evidence.

Keep one of the two. In YAML, check for a missing `-` that joined two records into one.""",
)
TOO_LARGE = Rule(
    "too-large",
    "File",
    "The file exceeds a size limit.",
    """The limits are 90 MB for a file (50 MB in YAML), 1 MB for a string and 64 levels of nesting.
YAML aliases may add
1 MB plus ten times the file's own size. Reading stops after 100,000 bad lines. The limits keep a damaged
or hostile file from exhausting memory.

Split the ledger, or shorten the value: a ledger holds short quotes, not whole sources.""",
    blocks_other_rules=True,
)
RULES = (SYNTAX, MERGE_CONFLICT, DUPLICATE_KEY, TOO_LARGE)
_BY_NAME = {rule.name: rule for rule in RULES}


@check(*RULES)
def check_ledger_file(given: LedgerInput) -> Iterator[Problem]:
    return check_file(given.ledger.document, given.ledger.entry_at, _known_ledger_keys)


def _known_ledger_keys() -> frozenset[str]:
    return schema.ledger_keys() | {"ledger", "records"}


def check_file(
    document: Document, entry_at: Callable[[KeyPath], Entry | None], known_keys: Callable[[], Collection[str]]
) -> Iterator[Problem]:
    joined = _joined_records(document.faults)
    for fault in document.faults:
        message, help, record, field = fault.message, fault.help, None, None
        if fault.kind == "duplicate-key":
            entry = entry_at(fault.path)
            path = fault.path[len(entry.path) :] if entry else fault.path
            record = entry.id if entry else None
            # An unknown key can be a piece of a quote.
            field = dotted(path) if all(isinstance(key, int) or key in known_keys() for key in path) else None
            message = f"{f'`{field}`' if field else 'This key'} {message}"
            if first := joined.get(fault.path[:-1]):
                if fault.path != first:
                    continue
                start = "`- `" if document.format == "yaml" else "`{`"
                help = f"Two records have run together; start the second with its own {start}."
        yield Problem(_BY_NAME[fault.kind], OffsetPlace(document, fault.offset), message, help, record, field)


def _joined_records(faults: list[Fault]) -> dict[KeyPath, KeyPath]:
    """For each object that holds a whole second record, the first key that it repeats."""
    repeated: dict[KeyPath, list[KeyPath]] = {}
    for fault in faults:
        if fault.kind == "duplicate-key":
            repeated.setdefault(fault.path[:-1], []).append(fault.path)
    return {
        parent: paths[0]
        for parent, paths in repeated.items()
        if {"id", "claim", "key"} <= {path[-1] for path in paths}
    }
