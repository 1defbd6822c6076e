"""What `verify` found, for a terminal."""

from ledger_lint import files
from ledger_lint.output.text import Paint, painter
from ledger_lint.registries.model import TIER_NAMES
from ledger_lint.registries.results import Result, Verification
from ledger_lint.registries.tiers import UNCOMPARED
from ledger_lint.text.messages import count, printable

_ROLES = {"T1": "ok", "T2": "warning", "unresolved": "warning", "T3": "error", "T4": "error"}


def render(verification: Verification, colour: bool = False) -> str:
    paint = painter(colour)
    lines = [_line(result, paint) for result in verification.results]
    lines += map(printable, verification.notes)
    return "\n".join([*lines, paint(summary_line(verification), "bold")]) + "\n"


def _line(result: Result, paint: Paint) -> str:
    standing = result.standing
    tier, reason = standing.tier, standing.reason
    place = printable(f"{files.display_name(result.file) if result.file else result.path}:{result.line}:")
    flags = ["NOT FOUND"] if standing.not_found else []
    if standing.retracted:
        flags.append("RETRACTED")
    label = " ".join([paint(tier, _ROLES[tier]), *(paint(flag, "error") for flag in flags)])
    names = " ".join(filter(None, (result.record or result.key, standing.identifier)))
    return f"{paint(place, 'bold')} {label} {printable(f'{names}: {reason}' if names else reason)}"


def summary_line(verification: Verification) -> str:
    summary = verification.summary
    unparsed = f"; {count(summary['unparsed'], 'ledger')} did not parse" if summary["unparsed"] else ""
    if not summary["citations"]:
        return f"No citation found{unparsed}."
    names = {tier: name if tier == name else f"{name} ({tier})" for tier, name in TIER_NAMES.items()}
    labels: dict[str, str] = dict([*sorted(names.items()), ("retracted", "retracted")])
    if uncompared := sum(UNCOMPARED in one.standing.reason for one in verification.results):
        labels["T1"] = f"{TIER_NAMES['T1']} (T1; {uncompared:,} with {UNCOMPARED})"
    if summary["not_found"]:
        labels["T2"] = f"{TIER_NAMES['T2']} (T2; {summary['not_found']:,} not found)"
    labels["retraction_unchecked"] = "not fully checked for retraction"
    parts = ", ".join(f"{summary[field]:,} {label}" for field, label in labels.items() if summary[field])
    rate = summary["fabrication_rate"]
    ending = "" if rate is None else f"; fabrication rate {rate:.1%}"
    return f"{count(summary['citations'], 'citation')}: {parts}{ending}{unparsed}."
