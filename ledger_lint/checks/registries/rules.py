"""The Registries rules: what the lock file says about the works that a ledger cites."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger_lint.findings import Outcome, Rule, Skipped
from ledger_lint.ledger.model import Entry

if TYPE_CHECKING:
    from ledger_lint.registries.model import Standing

FABRICATED_CITATION = Rule(
    "fabricated-citation",
    "Registries",
    "An identifier is not registered, or belongs to another work.",
    """The identifier's own registry denies it, or gives it another title and other authors, and no work
with the cited title was found. `ledger-lint verify` calls this tier T4, and stores it in
`ledger-lint.lock`. An identifier that is not in that file is not checked.

Find the source and copy its identifier again. If there is no such source, withdraw the record. A DOI can
be printed some days before it is registered: then run `ledger-lint verify` again later.""",
)
CITATION_MISMATCH = Rule(
    "citation-mismatch",
    "Registries",
    "The work exists, but its identifier, title, authors, year or venue are cited wrongly.",
    """A registry, such as Crossref, is the public record of a published work. `ledger-lint verify`
stores what it says in `ledger-lint.lock`, and the record and its bibliography entry are compared with
that. The message names the registry's value. `verify` calls this tier T3.

Correct the record or the bibliography entry. After changing an identifier, run `ledger-lint verify`.""",
    depends_on=FABRICATED_CITATION,
)
RETRACTED_SOURCE = Rule(
    "retracted-source",
    "Registries",
    "The cited work has been retracted.",
    """Crossref, PubMed or OpenAlex listed the work as retracted when `ledger-lint verify` last asked.

Withdraw the record and rest the claim on another source. If you cite the work because it was retracted,
add the rule to the record's `ignore` list in the settings.""",
    depends_on=FABRICATED_CITATION,
)
REFERENCE_NOT_FOUND = Rule(
    "reference-not-found",
    "Registries",
    "A paper is cited with no identifier, and no index knows it.",
    """Every service that fits the entry answered when `ledger-lint verify` searched for its title, and
none had it. This is how an invented reference usually looks, but no index is complete, so this is only a
warning (tier T2). Books, web pages, reports, theses, software and work in press are not expected to be
found.

Find the paper, and add its DOI or arXiv id to the bibliography. If it has neither, list this rule under the
record's `ignore` in the settings. If there is no such paper, withdraw the record.""",
    "warning",
)
OF_IDENTIFIERS = (FABRICATED_CITATION, CITATION_MISMATCH, RETRACTED_SOURCE)
RULES = (*OF_IDENTIFIERS, REFERENCE_NOT_FOUND)
NOT_SEARCHED = "its title has no full search on file; run `ledger-lint verify`"

_BY_TIER = {
    "T4": (FABRICATED_CITATION, "Copy the identifier again from the source, or withdraw the record."),
    "T3": (CITATION_MISMATCH, "Correct the record or its bibliography entry, then run `ledger-lint verify`."),
}


def check_standing(record: Entry, field: str, standing: "Standing") -> Iterator[Outcome]:
    """`field` is the one that led to the identifier: its own, or `key` for the bibliography's."""
    name = standing.identifier or "The cited work"
    subject = f"{name} (from the bibliography)" if field == "key" and standing.identifier else name
    if standing.tier in _BY_TIER:
        rule, help = _BY_TIER[standing.tier]
        yield record.problem(rule, field, f"{subject}: {standing.reason}.", help)
    elif standing.not_found:
        help = "Find the paper and add its identifier to the bibliography, or withdraw the record."
        yield record.problem(REFERENCE_NOT_FOUND, field, f"{subject} has {standing.reason}.", help)
    elif standing.awaits_search or (standing.tier == "unresolved" and not standing.identifier):
        yield Skipped(REFERENCE_NOT_FOUND, record.document.file, NOT_SEARCHED, [record.id])
    elif standing.tier == "unresolved":
        yield from not_checked(record, "no answer from a registry is on file; run `ledger-lint verify`")
    elif standing.tier == "T2" and standing.identifier and not standing.identifier.startswith("isbn:"):
        reason = "the registry's answer leaves a doubt; `ledger-lint verify` says which"
        yield Skipped(CITATION_MISMATCH, record.document.file, reason, [record.id])
    if standing.retracted:
        help = "Withdraw the record, or ignore this rule for it if you cite the work as retracted."
        yield record.problem(RETRACTED_SOURCE, field, "The cited work has been retracted.", help)


def not_checked(record: Entry, reason: str) -> Iterator[Skipped]:
    return (Skipped(rule, record.document.file, reason, [record.id]) for rule in OF_IDENTIFIERS)
