"""Puts the MCP server together."""

import pkgutil
from importlib import import_module
from pathlib import Path

from ledger_lint import files
from ledger_lint.project.options import Options
from ledger_lint.review import guide
from ledger_lint.server import tools
from ledger_lint.server.sizes import BoundedServer
from ledger_lint.server.toolbox import Server, Toolbox, working_folder
from ledger_lint.version import __version__

CORE_TOOLS = (
    "list_citations",
    "fetch_sources",
    "search_source",
    "read_source",
    "add_records",
    "report_unsupported",
    "update_records",
    "withdraw_records",
    "lint",
    "create_ledger",
    "confirm_quotes",
    "merge_ledgers",
    "find_records",
    "add_record",
    "update_record",
    "withdraw_record",
    "export_ledger",
)
"""What it takes to write a ledger, the loop first. They head the list of all tools too."""

_INSTRUCTIONS = """\
Paths start from {folder}. If the user's paper is not there, ask where it is before you write anything.

{loop}

While `page.next_offset` is not null, call again with it as `offset`. A refusal changes nothing: mend every \
reason. Act on `warnings`. The resource ledger-lint://rules/NAME explains a rule. {afterwards}"""
_WITH_ALL_TOOLS = "To review, call `verify_citations`, then `review_packet`."
_WITH_CORE_TOOLS = "Verifying and reviewing need this server without `--tools core`."


def build(root: Path | None = None, only_core: bool = False, schema_version: str | None = None) -> Server:
    """The server with its tools. With `root`, none of them reads or writes outside that folder."""
    afterwards = _WITH_CORE_TOOLS if only_core else _WITH_ALL_TOOLS
    options = Options(confine_to=root and files.resolved(root), schema_version=schema_version)
    folder = working_folder(options.confine_to)
    instructions = _INSTRUCTIONS.format(folder=folder, loop=guide.loop(), afterwards=afterwards)
    server = BoundedServer("ledger-lint", instructions=instructions, version=__version__, log_level="WARNING")
    server.first = CORE_TOOLS
    toolbox = Toolbox(server, options, CORE_TOOLS if only_core else None)
    for module in pkgutil.iter_modules(tools.__path__):
        import_module(f"{tools.__name__}.{module.name}").register(toolbox)
    return server
