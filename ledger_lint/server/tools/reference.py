"""The format and the rules, for an agent to look up."""

import json

from mcp.server.mcpserver.exceptions import ResourceNotFoundError
from mcp.server.mcpserver.resources import TextResource

from ledger_lint import checks
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import SCHEMA_VERSIONS
from ledger_lint.output import rule_reference
from ledger_lint.project.model import Project
from ledger_lint.server.toolbox import Toolbox
from ledger_lint.store.records import versions
from ledger_lint.text.messages import did_you_mean
from ledger_lint.version import __version__


def register(tools: Toolbox) -> None:
    @tools.reads()
    def schema_info() -> dict[str, str]:
        """This server's version, and the format version that new ledgers get."""
        project = Project.of(tools.path("."), tools.options)
        return {"server_version": __version__, "schema_version": versions.for_new_ledgers(project)}

    for version in SCHEMA_VERSIONS:
        tools.server.add_resource(
            TextResource(
                uri=f"ledger-lint://schema/{version}",
                name=f"schema-{version}",
                description=f"JSON Schema of a record, version {version}. `$defs/header` is the header's.",
                mime_type="application/schema+json",
                text=json.dumps(schema.load(f"ledger-{version}"), ensure_ascii=False),
            )
        )

    @tools.server.resource("ledger-lint://rules", mime_type="text/markdown")
    def rules() -> str:
        """Every rule of the linter: what it reports, and what to do about it."""
        return rule_reference.reference()

    @tools.server.resource("ledger-lint://rules/{name}", mime_type="text/markdown")
    def rule(name: str) -> str:
        """One rule with a failing and a passing example, by the name that a finding gives."""
        known = checks.all_rules()
        if name not in known:
            raise ResourceNotFoundError(f"There is no such rule.{did_you_mean(name, known)}")
        return rule_reference.explanation(known[name])
