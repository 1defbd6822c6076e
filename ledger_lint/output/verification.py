"""What `verify` found, for a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from shlex import quote

from ledger_lint import files
from ledger_lint.checks.registries import rules
from ledger_lint.findings import Rule
from ledger_lint.output.text import Paint, painter
from ledger_lint.registries.model import Fault, Standing
from ledger_lint.registries.results import Result, Unread, Verification
from ledger_lint.registries.tiers import UNCOMPARED
from ledger_lint.text.messages import count, place_name, printable

_MATCHES, _EXISTS, _DIFFERS = "matches", "exists", "differs slightly"
_IN_DOUBT, _MISMATCH, _NOT_FOUND = "could not be fully compared", "does not match", "not found"
_ROLES = {
    **dict.fromkeys((_MATCHES, _EXISTS), "ok"),
    **dict.fromkeys((_DIFFERS, _IN_DOUBT, "unresolved"), "warning"),
    **dict.fromkeys((_MISMATCH, _NOT_FOUND), "error"),
}
"""The words for a reference's standing, from best to worst."""
_PLURALS = {_MATCHES: "match", _EXISTS: "exist", _DIFFERS: "differ slightly", _MISMATCH: "do not match"}
_LONGEST_TITLE = 50
_OUTSTANDING = {
    "fabricated": "{:,} with a false identifier",
    "mismatch": "{:,} cited wrongly",
    "retracted": "{:,} retracted",
    "not_found": "{:,} not found",
    "unresolved": "{:,} unresolved",
    "unread": "{:,} unread",
}
_WAYS_OUT: dict[Fault, str] = {
    "fabricated": "False identifier: copy it again from the source, or take the citation out",
    "mismatch": "Cited wrongly: correct the reference as its line says",
    "retracted": "Retracted: rest the claim on another source",
    "not_found": "Not found: check it, and add its DOI, or its true type if it is a report, thesis or book",
    "unresolved": "Unresolved: a service gave no answer, so run this again later",
}
_FOR_UNREAD_REFERENCES = "Unread: give each reference a title or a DOI, best in a bibliography file"
_FOR_AN_UNREAD_PART = "Unread: supply what is missing, or run `ledger-lint verify` on the bibliography file"


def verdict(standing: Standing) -> str:
    if standing.tier == "T4" or standing.not_found:
        return _NOT_FOUND
    if standing.tier == "T1":
        return _EXISTS if UNCOMPARED in standing.reason else _MATCHES
    if standing.tier == "T2":
        return _DIFFERS if standing.differs else _IN_DOUBT
    return _MISMATCH if standing.tier == "T3" else "unresolved"


def render_results(results: Iterable[Result], colour: bool = False) -> str:
    return "".join(f"{_line(result, painter(colour))}\n" for result in results)


def render_ending(verification: Verification, colour: bool = False) -> str:
    """What follows the results: the notes, the ways out and the totals."""
    paint = painter(colour)
    lines = list(map(printable, verification.notes))
    lines += (f"{paint('help:', 'dim')} {printable(one)}" for one in ways_out(verification))
    lines += [summary_line(verification), paint(last_line(verification), "bold")]
    return "\n".join(lines) + "\n"


def outstanding_lines(verification: Verification) -> list[str]:
    """The lines of the references that fail the run."""
    return [_line(result, painter(False)) for result in verification.results if result.outstanding]


def _line(result: Result, paint: Paint) -> str:
    standing, said = result.standing, verdict(result.standing)
    file = files.display_name(result.file) if result.file else result.path
    place = printable(f"{place_name(file, result.line)}:")
    label = paint(said, _ROLES[said])
    label += f", {paint('RETRACTED', 'error')}" if standing.retracted else ""
    label += " (waived)" if result.waived and not result.outstanding else ""
    return f"{paint(place, 'bold')} {label}: {printable(f'{_names(result)}: {standing.reason}')}"


def _names(result: Result) -> str:
    """What a waiver calls the reference, and its identifier or else the start of its title."""
    name, title = result.record or result.key, result.cited.title
    if identifier := result.standing.identifier:
        return f"{name} {identifier}" if name else identifier
    if title and (result.cited.context or not name):
        start = title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 3].rstrip()}..."
        return f'{name or result.name} "{start}"'
    return name or result.name


def ways_out(verification: Verification) -> Iterator[str]:
    """For each kind of thing that is outstanding, how to mend it, and how to waive its first case."""
    for fault, way_out in _WAYS_OUT.items():
        if first := next((one for one in verification.results if fault in one.outstanding), None):
            case = "you cite it as retracted" if fault == "retracted" else "you have checked it yourself"
            yield f"{way_out}. If {case}, {_waiver(first, rules.rule_of(fault, first.standing))}."
    if unread := next((one for one in verification.unread if not one.is_waived), None):
        waiver = _waiver(unread, rules.REFERENCE_NOT_FOUND)
        way_out = _FOR_UNREAD_REFERENCES if unread.references else _FOR_AN_UNREAD_PART
        yield f"{way_out}. If you have checked that yourself, {waiver}."


def _waiver(subject: Result | Unread, rule: Rule) -> str:
    if subject.ledger:
        return rules.how_to_waive(rule, subject.name, subject.ledger)
    return f"add `--waive {quote(subject.name)}`"


def last_line(verification: Verification) -> str:
    """What is outstanding, and then what passes without having been verified."""
    counts, summary = verification.outstanding, verification.summary
    parts = [words.format(counts[name]) for name, words in _OUTSTANDING.items() if counts[name]]
    if counts["unread_parts"]:
        parts.append(f"{count(counts['unread_parts'], 'unread part')} of a file")
    if counts["unparsed"]:
        parts.append(f"{count(counts['unparsed'], 'ledger')} that did not parse")
    rest = {
        "that no registry can settle, to check by hand": summary["T2"] - summary["not_found"],
        "not fully checked for retraction": summary["retraction_unchecked"],
        "waived": summary["waived"],
    }
    others = ", ".join(f"{number:,} {words}" for words, number in rest.items() if number)
    if parts:
        return f"Outstanding: {', '.join(parts)}." + (f" Also {others}." if others else "")
    if others:
        return f"Nothing is outstanding but {others}."
    return "Nothing is outstanding." if summary["citations"] else "Nothing was verified."


def summary_line(verification: Verification) -> str:
    summary = verification.summary
    if not summary["citations"]:
        return "No citation found."
    counts = Counter(verdict(result.standing) for result in verification.results)
    parts = [
        f"{counts[said]:,} {said if counts[said] == 1 else _PLURALS.get(said, said)}"
        + (f" ({UNCOMPARED})" if said == _EXISTS else "")
        for said in _ROLES
        if counts[said]
    ]
    parts += [f"{summary['retracted']:,} retracted"] if summary["retracted"] else []
    rate = summary["fabrication_rate"]
    # The rate counts identifiers alone, so beside references that have none it would mislead.
    is_of_all = rate is not None and all(result.standing.identifier for result in verification.results)
    ending = f"; fabrication rate {rate:.1%}" if is_of_all else ""
    return f"{count(summary['citations'], 'citation')}: {', '.join(parts)}{ending}."
