"""The Shape rules about what a record must give: evidence, a reason, an identifier."""

from collections.abc import Collection

from ledger_lint.findings import Problem, Rule
from ledger_lint.ledger.hashes import quote_hash
from ledger_lint.ledger.model import IDENTIFIER_FIELDS, Entry
from ledger_lint.text.messages import listing

MISSING_EVIDENCE = Rule(
    "missing-evidence",
    "Shape",
    "A contestable claim lacks a locator, quote, hash or justification.",
    """A claim that a reader could dispute must say where the source backs it (`locator`), in which words
(`quote`, `quote_hash`) and why (`justification`). A claim is contestable unless it says
`contestable: false`. Analysis and code evidence needs no `locator`, and a locator export no `quote`.

Read the source and add what is listed; `--fix` adds the hash, and the page if you have the source. For
common ground, set `contestable: false` with a `contestable_reason`.""",
    is_open_work=True,
)
MISSING_REASON = Rule(
    "missing-reason",
    "Shape",
    "A claim is marked as not contestable, with no reason.",
    """`contestable: false` waives the evidence, so a reader should see why.

Add `contestable_reason`, such as "Textbook definition", or make the claim contestable.""",
)
MISSING_IDENTIFIER = Rule(
    "missing-identifier",
    "Shape",
    "A record does not identify its source.",
    """A citation key means nothing outside your bibliography.

Add `doi`, `isbn` or `url`; `--fix` takes it from the bibliography. If the source has none, say why in
`no_identifier_reason`.""",
)
RULES = (MISSING_EVIDENCE, MISSING_REASON, MISSING_IDENTIFIER)

CUT_BY_COMMENT = "YAML takes ` #` for a comment, so a quote that has one needs double quotes."


def lacking_evidence(record: Entry, level: str = "full") -> list[str]:
    """What a contestable claim still needs. A blank value counts as none."""
    data = record.data
    if data.get("contestable", True) is not True:
        return []
    lacking = [
        field for field in ("locator", "quote", "quote_hash", "justification") if _is_blank(data.get(field))
    ]
    if level == "full" and "quote" not in lacking and _is_placeholder(data["quote"]):
        lacking.insert(0, "quote")
    if "locator" in lacking and not _must_name_a_source(record):
        lacking.remove("locator")
    if "quote" in lacking and level == "locator" and "quote" not in data:
        lacking.remove("quote")
    return lacking


def _must_name_a_source(record: Entry) -> bool:
    """The schema of version 0.4.0 asks it of every record, whatever its `evidence_kind` says."""
    return record.cites_a_work or "evidence_type" not in record.data


def is_cut_short(record: Entry) -> bool:
    """As in `quote: see item #3`. A hash of what is left would vouch for half a quote."""
    return len(record.document.comment_after((*record.path, "quote"))) > 1


def _is_placeholder(quote: object) -> bool:
    """Such as `…`: with no letter or digit, its hash would match any other."""
    return isinstance(quote, str) and not any(map(str.isalnum, quote))


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def check_required(record: Entry, level: str, misspelt: Collection[str | None]) -> list[Problem]:
    """A field that is there under a `misspelt` key is not reported again as missing."""
    data, problems = record.data, []
    if lacking := [field for field in lacking_evidence(record, level) if field not in misspelt]:
        if "contestable" not in misspelt:
            problems.append(_missing_evidence(record, lacking, level))
    elif data.get("contestable") is False and "contestable_reason" not in (*data, *misspelt):
        message = "The claim is marked as not contestable, but `contestable_reason` is missing."
        problems.append(
            record.problem(MISSING_REASON, "contestable_reason", message, "Say why it needs no evidence.")
        )
    is_identified = not data.keys().isdisjoint(IDENTIFIER_FIELDS) or any(
        key in misspelt for key in IDENTIFIER_FIELDS
    )
    if not is_identified and _must_name_a_source(record):
        help = "Add one, or say in `no_identifier_reason` why there is none."
        problems.append(
            record.problem(MISSING_IDENTIFIER, (), "The source has no `doi`, `isbn` or `url`.", help)
        )
    return problems


def _missing_evidence(record: Entry, lacking: list[str], level: str) -> Problem:
    help = "Add that from the source, or set `contestable: false` with a `contestable_reason`."
    if "quote" in lacking and "quote_hash" in lacking:
        help += " The hash is computed for you."
    fix = None
    if lacking == ["quote_hash"] and level == "full" and (quote := record.text("quote")):
        fix, help = record.fix("quote_hash", quote_hash(quote), is_hash=True), "Add the hash of the quote."
        if is_cut_short(record):
            fix, help = None, f"{CUT_BY_COMMENT} Then run `ledger-lint --fix`."
    message = f"The claim is contestable but lacks {listing(lacking)}."
    return record.problem(MISSING_EVIDENCE, lacking[0], message, help, fix=fix, lacks=tuple(lacking))
