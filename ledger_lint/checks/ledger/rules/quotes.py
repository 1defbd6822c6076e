"""The Integrity rules about a record's quote: its hash, its focus and where it came from."""

import re
from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules import LedgerInput
from ledger_lint.checks.ledger.rules.publication import at_own_words, own_words
from ledger_lint.checks.ledger.rules.required import CUT_BY_COMMENT, is_cut_short, lacking_evidence
from ledger_lint.findings import Fix, Outcome, Problem, Rule, Skipped
from ledger_lint.ledger import copied, hashes, levels
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry
from ledger_lint.ledger.source_text import normal_quotes

HASH_MISMATCH = Rule(
    "hash-mismatch",
    "Integrity",
    "A hash does not match the text that it stands for.",
    """A hash is a fingerprint of a quote's letters and digits, so the quote or its hash changed after
the record was written. A hash with no quote is also a fault in a full ledger. A masked or locator export
lacks the whole quote, so there the hash is not checked.

Compare the quote with the source. If it is right, `--fix-hashes` recomputes the hash. `--fix` never
does, because that would hide an altered quote. If the quote looks masked, the mismatch has no fix.""",
)
HASH_UNSUPPORTED = Rule(
    "hash-unsupported",
    "Integrity",
    "A quote hash has a version that this ledger-lint cannot compute.",
    """A hash starts with the name of the method that made it. ledger-lint knows `sha256-n2` and the
older `sha256-n1`. No fix touches a hash of another kind.

Upgrade ledger-lint. If the prefix is a typo, compare the quote with the source, delete the hash and
run `--fix`.""",
)
QUOTE_FOCUS = Rule(
    "quote-focus",
    "Integrity",
    "The focus is not one run of whole words in the quote.",
    """A masked export keeps the words around `quote_focus`, so it must occur in `quote` exactly once (case
counts), start and end at white space or the quote's edge, and have at most 25 words.

Copy it from the quote, with any punctuation that touches its first and last word.""",
)
QUOTE_FROM_MEMORY = Rule(
    "quote-from-memory",
    "Integrity",
    "A record quotes a source that was not read.",
    """`retrieved_via: memory` says that nobody looked at the source, and quotes recalled by people or models
are often wrong.

Check the quote against the source, then set `retrieved_via` to how you read it.""",
    "warning",
)
QUOTE_IN_NOTES = Rule(
    "quote-in-notes",
    "Integrity",
    "A private ledger repeats a quote outside the quote fields.",
    """Exports remove the quote fields only, so an export would be refused with `copied-source-text`. This is
the early warning: a record's field (never `claim` or `anchor`) shares 24 letters and digits in a row
with its own quote, or the header's `notes` do with any quote.

Say it in your own words. List stock wording under `allow-phrases`.""",
    "warning",
)
_BESIDE_THE_QUOTE = tuple(field for field in QUOTE_FIELDS if field != "quote")
_LOOKS_MASKED = (
    "The quote looks masked. Restore the whole quote, or in an export the header with its `level`. "
    "If this is the whole quote, delete the hash and run `ledger-lint --fix`."
)
_REWORD = "Say it in your own words, or list stock wording under `allow-phrases`; an export would be refused."


@check(HASH_MISMATCH, HASH_UNSUPPORTED, QUOTE_FOCUS, QUOTE_FROM_MEMORY)
def check_quotes(given: LedgerInput) -> Iterator[Outcome]:
    ledger, level = given.ledger, given.level
    if ledger.version is None:
        return
    unseen = []
    for record in ledger.records:
        quote = None if ledger.is_redacted else record.text("quote")
        stored = record.data.get("quote_hash")
        version = hashes.hash_version(stored)
        if version and version not in hashes.KNOWN_VERSIONS:
            message = f"`quote_hash` has version n{version[:9]}, which this ledger-lint cannot compute."
            yield record.problem(HASH_UNSUPPORTED, "quote_hash", message, "Upgrade ledger-lint.")
        elif quote is None:
            if version and level != "full":
                unseen.append(record.id)
            elif version and record.get("contestable") is False and "quote" not in record.data:
                message = "There is a `quote_hash` but no `quote`."
                yield record.problem(
                    HASH_MISMATCH, "quote_hash", message, "Restore the quote, or remove the hash."
                )
        elif version is None:
            yield from _replacement_hash(record, quote)
        else:
            normal = ledger.normal_quotes[record] if version == "2" else hashes.normal_form(quote, version)
            if stored != (actual := hashes.hash_of_normal_form(normal, version)):
                yield from _mismatch(record, quote, actual)
        if "quote_focus" in record.data or record.data.get("retrieved_via") == "memory":
            yield from _check_use(record, quote)
    if unseen:
        yield Skipped(HASH_MISMATCH, ledger.file, "a public ledger does not hold the whole quotes", unseen)


def _mismatch(record: Entry, quote: str, actual: str) -> Iterator[Problem]:
    if "quote" in lacking_evidence(record):
        return
    fix: Fix | None = record.fix("quote_hash", actual, old=record.get("quote_hash"), is_hash=True, safe=False)
    help = "Compare the quote with the source; if it is right, run `ledger-lint --fix-hashes`."
    if levels.CUT in quote.split() and levels.is_within_budget(quote, None):
        fix, help = None, _LOOKS_MASKED
    elif record.document.comment_after((*record.path, "quote")):
        help = f"{CUT_BY_COMMENT} {help}"
    yield record.problem(HASH_MISMATCH, "quote_hash", "`quote_hash` does not match `quote`.", help, fix=fix)


def _replacement_hash(record: Entry, quote: str) -> Iterator[Fix]:
    """For a hash that is absent or malformed, which the Shape rules report."""
    stored = record.get("quote_hash")
    named = re.match(r"sha256-n([0-9]+):", stored) if isinstance(stored, str) else None
    version = named[1] if named else "2"
    if version in hashes.KNOWN_VERSIONS and not is_cut_short(record):
        is_absent = stored is None or not str(stored).strip()
        old = None if is_absent else "a malformed value"
        yield record.fix(
            "quote_hash", hashes.quote_hash(quote, version), old=old, is_hash=True, safe=is_absent
        )


def _check_use(record: Entry, whole_quote: str | None) -> Iterator[Problem]:
    if record.withdrawn:
        return
    if whole_quote and (focus := record.text("quote_focus")):
        try:
            levels.focus_words(whole_quote, focus)
        except ValueError as reason:
            help = "Copy up to 25 whole words that occur once in the quote, with their punctuation."
            yield record.problem(QUOTE_FOCUS, "quote_focus", f"`quote_focus` {reason}.", help)
    if record.get("retrieved_via") == "memory" and (record.text("quote") or record.text("quote_hash")):
        message = "The record has a quote, but `retrieved_via` says that the source was not read."
        help = "Check the quote against the source, then say how you read it."
        yield record.problem(QUOTE_FROM_MEMORY, "retrieved_via", message, help)


@check(QUOTE_IN_NOTES)
def check_notes(given: LedgerInput) -> Iterator[Problem]:
    ledger, allowed = given.ledger, given.allowed_phrases
    if ledger.version is None or given.level != "full":
        return
    for record in ledger.live:
        quoted = ledger.normal_quotes.get(record, "")
        for field in _BESIDE_THE_QUOTE:
            if type(text := record.data.get(field)) is str:
                quoted += f" {hashes.normal_form(text)}"
        if not quoted:
            continue
        for path, text in own_words(record):
            for part in copied.own_parts(text, allowed):
                if copied.share_a_run(part, quoted):
                    yield at_own_words(QUOTE_IN_NOTES, record, path, "repeats the quote.", _REWORD)
                    break
    if ledger.header and (parts := copied.own_parts(ledger.header.text("notes") or "", allowed)):
        notes = " ".join(parts)
        repeated = (record for text, record in normal_quotes([ledger]) if copied.share_a_run(text, notes))
        if record_quoted := next(repeated, None):
            message = f"The header's `notes` repeat the quote of {record_quoted.id or 'a record'}."
            yield ledger.header.problem(QUOTE_IN_NOTES, "notes", message, _REWORD)
