"""What only the project can tell of AI Evidence that is given to other people."""

import re
from collections.abc import Iterator

from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT, PUBLIC_QUOTE
from ledger_lint.checks.publication import private_quotes
from ledger_lint.checks.publication.unpacking import Part
from ledger_lint.findings import Problem
from ledger_lint.ledger import addresses
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.project.model import Project


def check_evidence(project: Project, evidence: EvidenceFile) -> Iterator[Problem]:
    is_public, is_tracked = project.is_public(evidence), project.is_tracked(evidence)
    for record in evidence.records:
        is_exported = re.fullmatch(r"R-[0-9]{4,}", record.id or "") and not record.is_signed
        if is_public or (is_tracked and is_exported):
            for path, _ in addresses.cleaned({k: v for k, v in record.data.items() if k != "span"}):
                message = f"This text {addresses.complaint(record.get(*path))}"
                help = "Take it out, or export the file again with `--force`."
                yield Problem(PUBLIC_QUOTE, record.place(*path), message, help, record.id)
        claim = Part("", text=record.text("claim_text") or "")
        if is_public and private_quotes.first_in(project, claim, None):
            message = "`claim_text` repeats a private quote, and no manuscript here has those words."
            yield record.problem(
                COPIED_SOURCE_TEXT, "claim_text", message, "Word it as your manuscript does."
            )
