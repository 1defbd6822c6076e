"""Refuses a request that is too large, and keeps an error from repeating a large one."""

import json
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS

from ledger_lint import limits
from ledger_lint.server.toolbox import Server

_LONGEST_LINE = 1500
_LONGEST_ERROR = 50_000
_LONGEST_NAME = 5000


class BoundedServer(Server):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        _refuse_long_name(name)
        if _is_too_large(arguments):
            raise ToolError(f"The request {limits.exceeded(limits.REQUEST)}. Send it in several parts.")
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            lines = (_without_middle(line, _LONGEST_LINE) for line in str(error).split("\n"))
            error.args = (_without_middle("\n".join(lines), _LONGEST_ERROR),)
            raise

    async def read_resource(self, uri: Any, context: Any = None) -> Any:
        _refuse_long_name(str(uri))
        return await super().read_resource(uri, context)

    async def get_prompt(self, name: str, arguments: Any = None, context: Any = None) -> Any:
        for text in (name, *(arguments or {}), *(arguments or {}).values()):
            _refuse_long_name(text)
        return await super().get_prompt(name, arguments, context)


def _is_too_large(arguments: dict[str, Any]) -> bool:
    return len(json.dumps(arguments, ensure_ascii=False).encode(errors="replace")) > limits.REQUEST


def _refuse_long_name(name: str) -> None:
    if len(name) > _LONGEST_NAME:
        raise MCPError(INVALID_PARAMS, f"A name or an address is longer than {_LONGEST_NAME:,} characters.")


def _without_middle(text: str, longest: int) -> str:
    """The cause often follows what is repeated, so the end stays."""
    return text if len(text) <= longest else f"{text[: longest // 3]} … {text[-longest // 3 :]}"
