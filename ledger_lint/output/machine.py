"""Reports for programs: SARIF and GitLab Code Quality."""

import json
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from ledger_lint.checks import all_rules
from ledger_lint.findings import Finding, Report, Rule
from ledger_lint.output.json_text import to_json
from ledger_lint.output.text import headline, not_checked_line
from ledger_lint.version import __version__

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_SARIF_MOST_RESULTS = 25_000


def _with_fingerprints(report: Report) -> Iterator[tuple[Finding, str]]:
    """Identities that survive lines being added above a finding."""
    seen: Counter[tuple[str | None, ...]] = Counter()
    for finding in report.findings:
        identity = finding.rule, finding.path, finding.record, finding.field
        seen[identity] += 1
        yield finding, sha256(json.dumps([identity, seen[identity]]).encode()).hexdigest()


def gitlab(report: Report) -> str:
    return to_json(
        [
            {
                "description": f"{headline(finding)} {finding.help}",
                "check_name": finding.rule,
                "fingerprint": fingerprint,
                "severity": "major" if finding.severity == "error" else "minor",
                "location": {"path": finding.path, "lines": {"begin": finding.line}},
            }
            for finding, fingerprint in _with_fingerprints(report)
        ]
    )


def sarif(report: Report) -> str:
    worst_first = sorted(_with_fingerprints(report), key=lambda pair: pair[0].severity != "error")
    notes = [{"level": "note", "message": _message(not_checked_line(entry))} for entry in report.not_checked]
    rules = [_sarif_rule(rule) for rule in all_rules().values()]
    run = {
        "tool": {"driver": {"name": "ledger-lint", "semanticVersion": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_sarif_result(*pair) for pair in worst_first[:_SARIF_MOST_RESULTS]],
    }
    return to_json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(rule.manual.split("\n\n")[0].split())[:1024]},
        "help": {"text": rule.manual, "markdown": rule.manual},
        "defaultConfiguration": {"level": rule.severity, "enabled": rule.on_by_default},
        "properties": {"tags": [rule.family]},
    }


def _sarif_result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    from urllib.parse import quote

    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.end_line,
        "endColumn": finding.end_column,
    }
    location = {"artifactLocation": {"uri": quote(finding.path, errors="surrogateescape")}, "region": region}
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(f"{headline(finding)} {finding.help}"),
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"ledgerLintIdentity/v1": fingerprint},
    }


def _message(text: str) -> dict[str, str]:
    """A SARIF message. Braces would be placeholders there, and `](` would make a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}
