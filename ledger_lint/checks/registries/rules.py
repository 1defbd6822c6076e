"""The Registries rules: what the lock file says about the works that a ledger or its manuscript cites."""

import json
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from ledger_lint.findings import Place, Problem, Rule
from ledger_lint.ledger.model import Entry

if TYPE_CHECKING:
    from ledger_lint.registries.model import Fault, Standing

FABRICATED_CITATION = Rule(
    "fabricated-citation",
    "Registries",
    "An identifier is not registered, or belongs to another work.",
    """The identifier's own registry denies it, or gives it another title and other authors, and no work
with the cited title was found. `ledger-lint verify` shows it as "not found", and stores that in
`ledger-lint.lock`. An identifier that is not in that file is not checked. The finding stands at the work's
record, or at its first citation if it has none.

Find the source and copy its identifier again. If there is no such source, take the citation out and
withdraw its record. A DOI can be printed some days before it is registered: then run `ledger-lint verify`
again later.""",
)
CITATION_MISMATCH = Rule(
    "citation-mismatch",
    "Registries",
    "The work exists, but its identifier, title, authors, year or venue are cited wrongly.",
    """A registry, such as Crossref, is the public record of a published work. `ledger-lint verify`
stores what it says in `ledger-lint.lock`, and the record and its bibliography entry are compared with
that. The message names the registry's value. `verify` says "does not match". An identifier that its registry
denies is reported here too, for as long as an outage leaves it open whether the work exists.

Correct the record or the bibliography entry. After changing an identifier, run `ledger-lint verify`.""",
    depends_on=FABRICATED_CITATION.name,
)
RETRACTED_SOURCE = Rule(
    "retracted-source",
    "Registries",
    "The cited work has been retracted.",
    """Crossref, PubMed or OpenAlex listed the work as retracted when `ledger-lint verify` last asked.

Rest the claim on another source, and withdraw its record. If you cite the work because it was retracted,
list this rule under `ignore` in the settings, for its citation key or its record.""",
    depends_on=FABRICATED_CITATION.name,
)
REFERENCE_NOT_FOUND = Rule(
    "reference-not-found",
    "Registries",
    "No index knows a paper, or none knows it as it is cited.",
    """`ledger-lint verify` searched for the title, and the services that should know the paper answered that
they do not. Or an index has the title, but with other authors, at another venue or only as a preprint. This
is how an invented reference usually looks, but no index is complete or free of mistakes, so this is only a
warning, though `verify` fails on it. Books, web pages, reports, theses, software and work in press are not
expected to be found.

Find the paper, correct the reference, and add its DOI or arXiv id. If it has neither, list this rule under
`ignore` in the settings, for its citation key or its record. If there is no such paper, take the citation
out and withdraw its record.""",
    "warning",
)
OF_IDENTIFIERS = (FABRICATED_CITATION, CITATION_MISMATCH, RETRACTED_SOURCE)
RULES = (*OF_IDENTIFIERS, REFERENCE_NOT_FOUND)
NOT_SEARCHED = "its title has no full search on file; run `ledger-lint verify`"
_NO_ANSWER = "no answer from a registry is on file; run `ledger-lint verify`"
_BY_FAULT: "dict[Fault, Rule]" = {
    "fabricated": FABRICATED_CITATION,
    "mismatch": CITATION_MISMATCH,
    "retracted": RETRACTED_SOURCE,
    "not_found": REFERENCE_NOT_FOUND,
}

_HELP_FOR_A_RECORD = {
    FABRICATED_CITATION: "Copy the identifier again from the source, or withdraw the record.",
    CITATION_MISMATCH: "Correct the record or its bibliography entry, then run `ledger-lint verify`.",
    RETRACTED_SOURCE: "Withdraw the record, or ignore this rule for it if you cite the work as retracted.",
    REFERENCE_NOT_FOUND: "Find the paper and add its identifier to the bibliography, or withdraw the record.",
}
_HELP_FOR_A_REFERENCE = {
    FABRICATED_CITATION: "Copy the identifier from the source, or take the citation out. If it is right",
    CITATION_MISMATCH: "Correct the reference, then run `ledger-lint verify`. If it is right",
    RETRACTED_SOURCE: "Rest the claim on another source. If you cite the work as retracted",
    REFERENCE_NOT_FOUND: "Find the paper and add its identifier, or take the citation out. If it has none",
}


def rule_of(fault: "Fault", standing: "Standing") -> Rule:
    """The rule whose waiver settles the fault. For an unresolved work, that is the one left unchecked."""
    if fault != "unresolved":
        return _BY_FAULT[fault]
    if standing.unregistered:
        return CITATION_MISMATCH
    return FABRICATED_CITATION if standing.identifier else REFERENCE_NOT_FOUND


def broken_by(standing: "Standing") -> list[Rule]:
    """The rules that have a finding for a work of this standing. A lack of answers is none."""
    return [rule_of(one, standing) for one in standing.faults if one != "unresolved" or standing.unregistered]


def unchecked_by(standing: "Standing") -> Iterator[tuple[Rule, str]]:
    """The rules that cannot tell, each with the reason."""
    is_unresolved, identifier = standing.tier == "unresolved", standing.identifier
    if standing.awaits_search or (is_unresolved and not identifier):
        yield REFERENCE_NOT_FOUND, NOT_SEARCHED
    elif is_unresolved and standing.unregistered:
        yield FABRICATED_CITATION, NOT_SEARCHED
    elif is_unresolved:
        yield from ((rule, _NO_ANSWER) for rule in OF_IDENTIFIERS)
        return
    elif standing.tier == "T2" and identifier and not (standing.not_found or identifier.startswith("isbn:")):
        yield CITATION_MISMATCH, "the registry's answer leaves a doubt; `ledger-lint verify` says which"
    if standing.retraction_unchecked and not standing.retracted:
        yield RETRACTED_SOURCE, "a service that lists retractions did not answer; run `ledger-lint verify`"


def dispute(standing: "Standing", waived: Container[str]) -> str | None:
    """Why a citation of the work is disputed, if it is. A waiver says that the authors know better."""
    if standing.tier == "T4" and FABRICATED_CITATION.name not in waived:
        return "no registry knows the cited work"
    return (
        "the cited work is retracted" if standing.retracted and RETRACTED_SOURCE.name not in waived else None
    )


def in_record(rule: Rule, record: Entry, field: str, standing: "Standing") -> Problem:
    """`field` is the one that led to the identifier: its own, or `key` for the bibliography's."""
    name = standing.identifier or "The cited work"
    subject = f"{name} (from the bibliography)" if field == "key" and standing.identifier else name
    message = _message(rule, "The cited work" if rule is RETRACTED_SOURCE else subject, standing)
    return record.problem(rule, field, message, _HELP_FOR_A_RECORD[rule])


def in_manuscript(rule: Rule, place: Place, name: str, ledger: str, standing: "Standing") -> Problem:
    """`name` is what a waiver under the `ledger`'s settings calls the work."""
    is_named_twice = standing.identifier in (None, name.lower())
    subject = f"`{name}`" if is_named_twice else f"`{name}` ({standing.identifier})"
    help = f"{_HELP_FOR_A_REFERENCE[rule]}, {how_to_waive(rule, name, ledger)}."
    return Problem(rule, place, _message(rule, subject, standing), help, key=name)


def how_to_waive(rule: Rule, name: str, ledger: str) -> str:
    """The advice as a clause, with the line to write."""
    key, table = (json.dumps(text, ensure_ascii=False) for text in (name, ledger))
    return f'put `ignore = {{ {key} = ["{rule.name}"] }}` under `[ledgers.{table}]` in ledger-lint.toml'


def _message(rule: Rule, subject: str, standing: "Standing") -> str:
    if rule is RETRACTED_SOURCE:
        return f"{subject} has been retracted."
    is_a_lack = rule is REFERENCE_NOT_FOUND and standing.reason.startswith("no identifier")
    return f"{subject} has {standing.reason}." if is_a_lack else f"{subject}: {standing.reason}."
