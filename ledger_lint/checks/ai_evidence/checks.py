"""Signatures, source drift and conformance levels of AI Evidence files."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ledger_lint.findings import Outcome, Tally
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.project.model import Project
from ledger_lint.text import count

_MOST_NAMES = 3


def check(project: Project) -> Iterator[Outcome]:
    evidence_files = [subject for subject in project.subjects if isinstance(subject, EvidenceFile)]
    if not evidence_files:
        return
    from ledger_lint.checks.ai_evidence import conformance

    levels = {}
    for evidence in evidence_files:
        sources = conformance.check_sources(project, evidence)
        signatures = conformance.check_signatures(project, evidence)
        yield from filter(None, (*sources.values(), *signatures.values()))
        levels[project.name(evidence.file)] = conformance.conformance(evidence, sources, signatures)
    yield Tally({"conformance": levels}, _phrase(levels).replace("{", "{{").replace("}", "}}"))


def _phrase(levels: Mapping[str, int]) -> str:
    groups = list(levels.items())
    if len(groups) > _MOST_NAMES:
        numbers = sorted(Counter(levels.values()).items(), reverse=True)
        groups = [(count(number, "file"), level) for level, number in numbers]
    parts = (f"{name} at level {level}" if level else f"{name} not valid" for name, level in groups)
    return f"AI Evidence: {', '.join(parts)}"
