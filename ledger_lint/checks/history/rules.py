"""The History rules: what became of the evidence and of the checks since an earlier commit."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.findings import Place, Point, Problem, Rule, Severity
from ledger_lint.ledger import hashes
from ledger_lint.ledger.levels import CUT
from ledger_lint.ledger.model import Entry
from ledger_lint.text.messages import count

RECORD_DELETED = Rule(
    "record-deleted",
    "History",
    "A record is gone instead of withdrawn.",
    """This rule compares with an earlier commit, as the hook and the Action do through `--since`.
Records are withdrawn, never deleted, so that nobody can quietly drop the evidence against a claim. A
renamed or converted ledger, and a record that was moved or renumbered, are not deletions.
An export may leave withdrawn records out. So in a project that `init` did not set up, a record that is
missing from one is not checked unless you have its original.

Restore the record from git and run `ledger-lint withdraw`. If it truly must go, say so in the settings:
`ignore = { R-0007 = ["record-deleted"] }` under its ledger's table, or `ledger` in place of the id for a
whole ledger.""",
)
EVIDENCE_REWRITTEN = Rule(
    "evidence-rewritten",
    "History",
    "A quote, a contrary relation, contestability or a withdrawal was changed.",
    """This rule compares with an earlier commit, as the hook and the Action do through `--since`.
Reported are a changed quote (signs and punctuation count, though the hash cannot see them), a
`contrasts` relation turned into another, a claim made non-contestable, and a withdrawal undone.

If the change is a correction, there is nothing to do: the warning ends once the change is part of the
commit compared with. Otherwise restore the record, withdraw it and add a new one.""",
    "warning",
)

WHOLE_LEDGER = "ledger"
_RELATIONS = ("supports", "partially_supports", "background", "method", "contrasts")
CHECK_WEAKENED = Rule(
    "check-weakened",
    "History",
    "A change makes ledger-lint check less than it did.",
    """This rule compares with an earlier commit, as the hook and the Action do through `--since`.
Reported, each at its line, are a new `exclude` or `ignore`, a lowered rule, a baseline that grew, and
any other setting that checks less. So are a dropped header, a `work.location` that no longer leads to a
manuscript, a deleted lock file, review log or file in `.ledger-lint`, and a
ledger that was renamed without its log. Adopting a
paper with `init` is not.

If you mean it, there is nothing to do: the warning ends once the change is part of the commit compared
with. To lower this rule or turn it off takes effect only from then on, too.""",
    "warning",
    applies_settings_itself=True,
)


def relation_of(record: Entry) -> str:
    """The relation, if it is one that is safe to print."""
    relation = record.text("relation")
    return relation if relation in _RELATIONS else "unknown"


def record_deleted(old: Entry, file: Path, name: str, since: str, from_export: bool = False) -> Problem:
    """`old` was in the ledger that is now `file`, called `name` in the settings."""
    what = "This record was contrary evidence (`contrasts`), and" if _is_contrary(old) else "This record"
    if from_export:
        message = f"{what} has left the export since {since} without being withdrawn in the original."
        remedy = "Withdraw it in the original, or export again"
    elif old.withdrawn:
        message = f"{what} has been deleted since {since}; withdrawn records stay in the ledger."
        remedy = "Restore it from git"
    else:
        message = f"{what} has been deleted since {since} instead of withdrawn."
        remedy = "Restore it from git and run `ledger-lint withdraw`"
    key = None if old.id else WHOLE_LEDGER
    help = f"{remedy}. If it must go, {_waiver(name, old.id or WHOLE_LEDGER)}."
    return Problem(RECORD_DELETED, Point(file), message, help, old.id, key=key)


def ledger_deleted(lost: Sequence[Entry], file: Path, name: str, since: str) -> Problem:
    contrary = sum(map(_is_contrary, lost))
    among = f", {contrary:,} of them contrary evidence (`contrasts`)" if contrary else ""
    message = f"This whole ledger has been deleted since {since}, with {count(len(lost), 'record')}{among}."
    help = f"Restore it from git. If it is meant to go, {_waiver(name, WHOLE_LEDGER)}."
    return Problem(RECORD_DELETED, Point(file), message, help, key=WHOLE_LEDGER)


def _waiver(name: str, key: str) -> str:
    return f'set `ignore = {{ {key} = ["record-deleted"] }}` under `[ledgers."{name}"]` in ledger-lint.toml'


def _is_contrary(record: Entry) -> bool:
    return record.text("relation") == "contrasts"


def rewrites(old: Entry, new: Entry, is_redacted: bool) -> Iterator[tuple[str, str]]:
    """Each field whose change weakens the evidence, with a phrase that holds no source text."""
    if change := _masked_quote_change(old, new) if is_redacted else _quote_change(old, new):
        yield "quote", change
    if _is_contrary(old) and not _is_contrary(new):
        yield "relation", f"contrary evidence was softened from `contrasts` to `{relation_of(new)}`"
    if old.get("contestable") is not False and new.get("contestable") is False:
        yield "contestable", "the claim was made non-contestable"
    if old.withdrawn and not new.withdrawn:
        yield "withdrawn", "the withdrawal was undone"


def evidence_rewritten(record: Entry, field: str, change: str, since: str) -> Problem:
    help = "If this is a correction, go ahead. Otherwise restore the record, withdraw it and add a new one."
    return record.problem(EVIDENCE_REWRITTEN, field, f"Since {since}, {change}.", help)


def _quote_change(old: Entry, new: Entry) -> str | None:
    before, after = old.text("quote"), new.text("quote")
    if before is None or before == after:
        return None
    if after is None:
        return "the quote was removed"
    if _words(before) == _words(after):
        return None
    if hashes.normal_form(before) == hashes.normal_form(after):
        return "the quote was changed in signs, punctuation, spacing or case, which its hash cannot see"
    return "the quote was changed"


def _masked_quote_change(old: Entry, new: Entry) -> str | None:
    """Another level, budget or focus shows other words of one quote, so mostly the hash must tell."""
    before, after = old.text("quote_hash"), new.text("quote_hash")
    if before and not after:
        return "the quote was removed"
    if before != after and before and hashes.hash_version(before) == hashes.hash_version(after):
        return "the quote was changed"
    shown = [hashes.normal_form(record.text("quote") or "") for record in (old, new)]
    return _quote_change(old, new) if shown[0] and shown[0] == shown[1] and _cuts(old) == _cuts(new) else None


def _words(quote: str) -> list[str]:
    """Re-wrapping a quote, or saving its accents in another Unicode form, changes nothing."""
    return normalize("NFC", quote).split()


def _cuts(record: Entry) -> int:
    return (record.text("quote") or "").split().count(CUT)


class Waiver(NamedTuple):
    """One way in which less is checked."""

    kind: str
    path: str
    subject: str
    rule: str
    sentence: str = ""
    """What happened, to follow "Since HEAD,"."""
    place: Place | None = None

    @property
    def row(self) -> tuple[str, str, str, str]:
        """Its row in the Action's summary, which also tells it from other waivers."""
        return self.kind, self.path, self.subject, self.rule


def weakened(waiver: Waiver, since: str, severity: Severity) -> Problem:
    assert waiver.place is not None
    help = "If you mean to check less, go ahead. Otherwise undo it, and mend what it hides."
    return Problem(
        CHECK_WEAKENED, waiver.place, f"Since {since}, {waiver.sentence}.", help, severity=severity
    )
