"""Converting between ledgers and AI Evidence objects."""

from typing import Literal

from ledger_lint.ai_evidence.from_evidence import Supplement
from ledger_lint.ledger.levels import Level
from ledger_lint.server.arguments import LedgerPath, Provenance, SkipSourceCheck
from ledger_lint.server.levels import chosen_level
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store.exchange import evidence_export, evidence_import


def register(tools: Toolbox) -> None:
    @tools.writes(idempotent=True)
    def import_evidence(
        path: LedgerPath,
        file: str,
        provenance: Provenance,
        claim_type: Literal["empirical", "definition", "method", "background"] | None = None,
        justification: str | None = None,
        retrieved_via: str | None = None,
        contestable_reason: str | None = None,
        title: str | None = None,
        skip_source_check: SkipSourceCheck = False,
    ) -> Object:
        """Add the AI Evidence objects in `file` (JSON or JSON Lines) to the ledger at `path`.

        Optional arguments give what objects lack:
        `claim_type` for new claims; `justification`, in your own words, for objects with
        text; `contestable_reason` for those without; `retrieved_via` for sources that are not on the web;
        `title` to start a ledger that does not exist.
        Read `refused` in the reply, then call again: what the ledger already has is passed over.
        """
        supplement = Supplement(claim_type, justification, retrieved_via, contestable_reason)
        conversion = evidence_import.import_evidence(
            tools.path(file),
            tools.path(path),
            provenance,
            supplement,
            title,
            tools.options,
            not skip_source_check,
        )
        return conversion.to_json()

    @tools.writes()
    def export_evidence(path: LedgerPath, out: str, level: Level | None = None) -> Object:
        """Write the records that are not withdrawn to `out`, a new .json or .jsonl file of AI Evidence.

        Unless `level` is `full`, which is private, they hold hashes but no source text. The reply lists the
        records that were `refused`, with reasons, and the fields that were `left_out` or `derived`.
        """
        file = tools.path(path)
        conversion = evidence_export.export_evidence(
            file, tools.path(out), chosen_level(tools, file, level), options=tools.options
        )
        return conversion.to_json()
