"""One server in a process of its own, driven over stdio as a client of evidence-ledger-mcp 0.6.0 would."""

import os
from contextlib import ExitStack
from unittest import mock

import pytest

from tests.registries.stand_in import serving
from tests.server.client import connect

_PATHS = ("path", "to", "source", "out", "html", "link_file", "folder", "bibliography", "link_map")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    own = {"LEDGER_LINT_CACHE_DIR": str(home), "XDG_CONFIG_HOME": str(home)}
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, own))
        registries = stack.enter_context(serving())
        yield stack.enter_context(connect(stdio=True)), registries


@pytest.fixture
def web(server):
    """The stand-in that gets all of the server's downloads."""
    server[1].requests.clear()
    return server[1]


class InFolder:
    """The server outlives a test's folder, so paths are made absolute."""

    def __init__(self, agent, folder):
        self.agent, self._folder = agent, folder

    def call(self, tool, /, **arguments):
        return self.agent.call(tool, **self._placed(arguments))

    def refusal(self, tool, /, **arguments):
        """Also checks that no file changed."""
        before = self._files()
        text = self.agent.refusal(tool, **self._placed(arguments))
        assert self._files() == before
        return text

    def _files(self):
        return {file: file.read_bytes() for file in self._folder.path.rglob("*") if file.is_file()}

    def _placed(self, arguments):
        def place(name, value):
            if name == "related" and value:
                return [place("path", one) for one in value]
            is_path = name in (*_PATHS, "work") and isinstance(value, str)
            return str(self._folder.path / value) if is_path else value

        return {name: place(name, value) for name, value in arguments.items()}


@pytest.fixture
def agent(server, folder):
    return InFolder(server[0], folder)
