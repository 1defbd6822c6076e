"""Runs the rules on each AI Evidence file, and reports its conformance level."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ledger_lint.checks import check
from ledger_lint.checks.ai_evidence import conformance, rules
from ledger_lint.checks.ledger.rules import file
from ledger_lint.findings import Outcome, Tally
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.project.model import Project
from ledger_lint.text.messages import count

_MOST_NAMES = 3


@check(*file.RULES, *rules.RULES, rules.BAD_SIGNATURE, rules.SOURCE_DRIFT)
def check_evidence_files(project: Project) -> Iterator[Outcome]:
    levels = {}
    for evidence in (subject for subject in project.subjects if isinstance(subject, EvidenceFile)):
        yield from check_content(project, evidence)
        sources = conformance.check_sources(project, evidence)
        signatures = conformance.check_signatures(project, evidence)
        yield from filter(None, (*sources.values(), *signatures.values()))
        levels[project.name(evidence.file)] = conformance.level_of(evidence, sources, signatures)
    yield Tally({"conformance": levels}, _phrase(levels).replace("{", "{{").replace("}", "}}"))


def check_content(project: Project, evidence: EvidenceFile) -> Iterator[Outcome]:
    yield from file.check_file(evidence.document, evidence.entry_at, rules.known_keys)
    yield from rules.check_objects(evidence)
    if project.is_public(evidence):
        yield from rules.check_public(evidence, project.source_text(evidence))


def _phrase(levels: Mapping[str, int]) -> str:
    groups = list(levels.items())
    if len(groups) > _MOST_NAMES:
        numbers = sorted(Counter(levels.values()).items(), reverse=True)
        groups = [(count(number, "file"), level) for level, number in numbers]
    parts = (f"{name} at level {level}" if level else f"{name} not valid" for name, level in groups)
    return f"AI Evidence: {', '.join(parts)}"
