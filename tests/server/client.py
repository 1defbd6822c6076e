"""The SDK's own client, with a blocking interface."""

import json
import os
from collections import Counter
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from ledger_lint.server.app import build
from tests.support import COMMAND, ROOT

ERAS = ("legacy", "auto")


class Agent:
    def __init__(self, portal, client):
        self._portal, self.client = portal, client
        self.called = set()
        self.warnings = []
        """Those of the last call."""
        self.page = None
        self.characters = Counter()
        """By tool, how long its replies were: as text or as structured content, whichever is longer."""

    def ask(self, method, *arguments, **more):
        """Any method of the SDK's client, such as `list_tools`, `read_resource` or `get_prompt`."""
        return self._portal.call(partial(getattr(self.client, method), *arguments, **more))

    def call(self, tool, /, **arguments):
        """The `result` of a call that must succeed."""
        reply = self.ask("call_tool", tool, arguments)
        assert not reply.is_error, reply.content[0].text
        assert reply.structured_content.keys() <= {"result", "warnings", "page"}
        self.called.add(tool)
        self.warnings = reply.structured_content.get("warnings", [])
        self.page = reply.structured_content.get("page")
        text = "".join(block.text for block in reply.content)
        assert all(warning in text for warning in self.warnings)
        structured = json.dumps(reply.structured_content, ensure_ascii=False, separators=(",", ":"))
        self.characters[tool] += max(len(text), len(structured))
        return reply.structured_content["result"]

    def refusal(self, tool, /, **arguments):
        """The text of a call that must fail."""
        reply = self.ask("call_tool", tool, arguments)
        assert reply.is_error, reply.structured_content
        return reply.content[0].text


@contextmanager
def connect(root=None, era="auto", stdio=False, flags=()):
    """A server that works in the current folder: in this process, or with `stdio` in one of its own."""
    if stdio:
        arguments = [*COMMAND[1:], "mcp", *(["--root", str(root)] if root else []), *flags]
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        server = StdioServerParameters(command=COMMAND[0], args=arguments, env=environment)
    else:
        server = build(root)
    client = Client(server, mode=era, read_timeout_seconds=120)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Agent(portal, client)
