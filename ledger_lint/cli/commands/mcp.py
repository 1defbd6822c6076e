from pathlib import Path

import click


@click.command("mcp")
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Confine every path to this folder.",
)
def command(root: Path | None) -> None:
    """Serve the ledger tools to an agent, over MCP on stdin and stdout."""
    from ledger_lint.server.app import build

    build(root).run()
