"""What a tool module works with: registration with hints, confined paths, refusals and warnings."""

import asyncio
import inspect
import itertools
import math
import os
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS, CallToolResult, InputRequiredResult, Tool, ToolAnnotations
from pydantic import ValidationError

from ledger_lint import files, progress
from ledger_lint.errors import LedgerLintError, Refused, describe_crash
from ledger_lint.files import absolute
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.options import Options
from ledger_lint.server import replies
from ledger_lint.server.advice import Adviser
from ledger_lint.text.messages import did_you_mean, listing

Object = Mapping[str, Any]
"""A tool that returns this sends `{"result": OBJECT}`. The SDK would send a `dict` bare."""
Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

_warnings: ContextVar[list[str]] = ContextVar("warnings")
_page: ContextVar[dict[str, int | None]] = ContextVar("page")
_client: ContextVar[str] = ContextVar("client")
_SECONDS_BETWEEN_REPORTS = 0.5
_NEEDLESS = (("additionalProperties", True), ("default", None))
_FOR_THE_CLIENT = ("wait_for_previous",)
"""Gemini CLI adds this to every tool, to order its own calls, and passes it on."""


class Server(MCPServer[Any]):
    first: Sequence[str] = ()
    """The tools that head the list, in order."""

    async def list_tools(self) -> list[Tool]:
        """Every character of the list is taken from the agent's room to work, so it says nothing twice."""
        places = {name: at for at, name in enumerate(self.first)}
        return [
            tool.model_copy(
                update={
                    "input_schema": _brief(tool.input_schema),
                    "output_schema": _brief(tool.output_schema),
                }
            )
            for tool in sorted(await super().list_tools(), key=lambda one: places.get(one.name, len(places)))
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        await self._refuse_unknown(name, arguments)
        warnings, page = list[str](), dict[str, int | None]()
        _warnings.set(warnings)
        _page.set(page)
        client = context and context.session.client_params
        _client.set(client.client_info.name if client else "")
        try:
            with progress.told_to(_reporter(context) if context else None):
                result = await super().call_tool(name, arguments, context)
        except ToolError as error:
            if isinstance(error.__cause__, ValidationError):
                raise ToolError(_explain_arguments(name, error.__cause__)) from None
            raise
        if isinstance(result, CallToolResult):
            replies.add_beside(result, name, warnings, page)
        return result

    async def _refuse_unknown(self, name: str, arguments: Iterable[str]) -> None:
        """The SDK drops unknown arguments, so a misspelt `level` would export whole quotes."""
        known = {tool.name: tool.input_schema.get("properties", {}) for tool in await self.list_tools()}
        if name not in known:
            raise MCPError(INVALID_PARAMS, f"There is no tool `{name[:40]}`.{did_you_mean(name, known)}")
        for argument in arguments:
            if argument not in (*known[name], *_FOR_THE_CLIENT):
                hint = did_you_mean(argument, known[name]) or f" It takes {listing(known[name]) or 'none'}."
                raise ToolError(f"`{name}` has no argument `{argument[:40]}`.{hint}")


def _brief(schema: Any) -> Any:
    """The schema without `additionalProperties: true`, and without null where that means "not given"."""
    if not isinstance(schema, dict):
        return schema
    kept = {name: _brief(value) for name, value in schema.items() if (name, value) not in _NEEDLESS}
    match schema:
        case {"anyOf": [only, {"type": "null"}], "default": None}:
            del kept["anyOf"]
            return {**_brief(only), **kept}
    return kept


def _reporter(context: Context[Any, Any]) -> Callable[[str], None]:
    """Sends progress from any thread. The protocol wants a number that grows, so the reports are counted."""
    loop, steps, last = asyncio.get_running_loop(), itertools.count(1), -math.inf

    def report(message: str) -> None:
        nonlocal last
        if message and time.monotonic() - last >= _SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            asyncio.run_coroutine_threadsafe(context.report_progress(next(steps), None, message), loop)

    return report


def working_folder(root: Path | None) -> Path:
    """Where relative paths start. A client may start the server in any folder."""
    here = files.resolved(Path.cwd())
    return here if root is None or here.is_relative_to(root) else root


def _explain_arguments(tool: str, error: ValidationError) -> str:
    reasons = (
        f"- `{'.'.join(map(str, one['loc']))}` "
        + ("is missing" if one["type"] == "missing" else one["msg"].removeprefix("Input "))
        for one in error.errors(include_input=False)
    )
    text = "\n".join([f"`{tool}` was not run:", *(f"{reason}." for reason in reasons)])
    return text.replace("a valid dictionary", "an object")


class Toolbox:
    def __init__(self, server: Server, options: Options, only: Collection[str] | None = None) -> None:
        """With `only`, no other tool is registered."""
        self.server = server
        """For prompts and resources."""
        self.options = options
        """Pass these to everything that opens a project."""
        self._only = only
        self._arguments: dict[str, Collection[str]] = {}

    @property
    def is_a_stand_in(self) -> bool:
        """Whether the server was started as evidence-ledger-mcp is, with all its tools and no root."""
        return self._only is None and self.options.confine_to is None

    def offers(self, name: str) -> bool:
        return self._only is None or name in self._only

    def reads(self, *, online: bool = False) -> Callable[[Function], Function]:
        """Registers a tool that changes nothing. Its docstring is its description."""
        return self._tool(read_only=True, destructive=False, idempotent=True, online=online)

    def writes(
        self, *, destructive: bool = False, idempotent: bool = False, online: bool = False
    ) -> Callable[[Function], Function]:
        """Registers a tool that adds to files or, if `destructive`, may overwrite what they hold."""
        return self._tool(False, destructive, idempotent, online)

    def _tool(
        self, read_only: bool, destructive: bool, idempotent: bool, online: bool
    ) -> Callable[[Function], Function]:
        hints = ToolAnnotations(
            read_only_hint=read_only,
            destructive_hint=destructive,
            idempotent_hint=idempotent,
            open_world_hint=online,
        )

        def register(function: Function) -> Function:
            self._arguments[function.__name__] = inspect.signature(function).parameters
            if self.offers(function.__name__):
                adviser = Adviser(self._arguments, self._only or self._arguments, function.__name__)
                self.server.add_tool(
                    _for_agents(function, adviser),
                    title=function.__name__.replace("_", " ").capitalize(),
                    description=inspect.getdoc(function),
                    annotations=hints,
                )
            return function

        return register

    def path(self, written: str) -> Path:
        """The absolute path that an argument names. Refuses one outside the server's root."""
        if not written.strip() or "\0" in written:
            raise Refused("The path is empty or holds a NUL character.")
        forward = os.path.expanduser(written.replace("\\", "/"))
        if (root := self.options.confine_to) is None:
            return absolute(Path(forward))
        base = working_folder(root)
        if files.confined(forward, base, [root]) and (path := absolute(base / forward)).is_relative_to(root):
            return path
        raise Refused(f"{written} lies outside {root}, the folder that this server is confined to.")

    def tell_of_no_ledger(self, path: Path) -> None:
        """An empty result for the wrong folder must not be taken for a pass, or for a paper to set up."""
        way_out = (
            "Ask the user to mend the server's `--root`" if self.options.confine_to else "Pass its full path"
        )
        self.warn(
            [
                f"Nothing was checked: no ledger was found in {path}. "
                f"If the user's paper is elsewhere, write nothing here. {way_out}."
            ]
        )

    def optional_path(self, written: str | None) -> Path | None:
        return None if written is None else self.path(written)

    def relating(self, related: Sequence[str] | None) -> Options:
        return self.options._replace(related=tuple(map(self.path, related or ())))

    def page_of(self, items: Sequence[Item], offset: int, limit: int | None) -> Sequence[Item]:
        """The items from `offset` on, and at most `limit` of them. Every tool pages in this way."""
        end = len(items) if limit is None else offset + limit
        if offset or limit:
            self.tell_page(len(items), end)
        return items[offset:end]

    def tell_page(self, total: int, end: int) -> None:
        """Sends `page` beside the tool's result: how many items there are, and where the next page starts."""
        _page.get().update(total=total, next_offset=end if end < total else None)

    def signature(self, provenance: Object | None = None) -> Signature:
        """Who is calling. That is an agent, whatever it says, and by default goes by its client's name."""
        return Signature.today({"by": _client.get(), **(provenance or {}), "by_type": "agent"})

    def warn(self, warnings: Iterable[str]) -> None:
        """Sends them beside the tool's result: as `warnings`, and as a text block."""
        _warnings.get().extend(warnings)


def _for_agents(function: Callable[..., Any], adviser: Adviser) -> Callable[..., Any]:
    """The tool with its result, warnings and errors reworded, so that no message needs a second wording."""

    @wraps(function)
    def advised(**arguments: Any) -> Any:
        try:
            result = function(**arguments)
        except (LedgerLintError, ToolError) as error:
            raise ToolError(adviser.reworded(str(error))) from None
        except OSError as error:
            raise ToolError(f"cannot use {error.filename or 'the file'}: {error.strerror}") from None
        except Exception as error:
            if os.environ.get("LEDGER_LINT_TRACEBACK"):
                raise
            raise ToolError(adviser.reworded(describe_crash(error))) from None
        warnings = _warnings.get()
        warnings[:] = map(adviser.reworded, warnings)
        return adviser.within(result)

    return advised
