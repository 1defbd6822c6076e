from pathlib import Path

import click

from ledger_lint import progress
from ledger_lint.settings.config import WRITABLE_VERSIONS


@click.command("mcp")
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Confine every path to this folder.",
)
@click.option(
    "--tools",
    type=click.Choice(["all", "core"]),
    default="all",
    help="`core` offers only the tools for writing a ledger, which leaves the agent more room.",
)
@click.option("--schema-version", type=click.Choice(WRITABLE_VERSIONS), help="The format of new ledgers.")
def command(root: Path | None, tools: str, schema_version: str | None) -> None:
    """Serve the ledger tools to an agent, over MCP on stdin and stdout."""
    from ledger_lint.server.app import build

    with progress.told_to(None):
        build(root, tools == "core", schema_version).run()
