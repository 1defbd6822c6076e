"""Long look-ups over MCP, which must answer before a client gives up."""

import time

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from ledger_lint.server.tools import registries as tool
from tests.registries.stand_in import CROSSREF, OPENALEX, SCHOLAR, Response, serving
from tests.server.client import Agent, connect
from tests.support import COMMAND, ROOT

REFERENCE = "Okafor N. Beetles of the upper Rhine valley. J Ecol. 2020;1:1-9."


def test_a_pause_beyond_the_deadline_is_an_outage_and_the_other_services_are_asked(folder):
    with serving() as registries, connect(folder.path) as agent:
        registries.add(title="Beetles of the upper Rhine valley", authors=("Okafor",), indexed_at=(SCHOLAR,))
        registries.fail(OPENALEX, response=Response(503, "", {"Retry-After": 60}))
        result = agent.call("verify_citations", text=REFERENCE)
    assert (result["finished"], result["passed"], len(registries.asked(OPENALEX))) == (True, True, 1)
    assert "`ledger-lint verify --set OPENALEX_API_KEY`" in result["notes"][0]


@pytest.mark.slow
def test_keys_reach_a_server_that_is_started_with_a_bare_environment(folder, monkeypatch, tmp_path):
    monkeypatch.delenv("XDG_CONFIG_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("OPENALEX_API_KEY", "SEMANTIC_SCHOLAR_API_KEY", "LEDGER_LINT_CONTACT"):
        folder.run("verify", "--set", name, stdin="secret")
    with serving() as registries, start_blocking_portal() as portal:
        # The SDK adds the few variables that it passes on, such as HOME and PATH.
        added = {"PYTHONPATH": str(ROOT), "LEDGER_LINT_REGISTRY_URL": registries.url}
        client = Client(StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=added))
        with portal.wrap_async_context_manager(client):
            result = Agent(portal, client).call("verify_citations", text=REFERENCE)
    assert {ask.host for ask in registries.requests if "secret" in str(ask)} == {CROSSREF, OPENALEX, SCHOLAR}
    assert "secret" not in str(result)


@pytest.mark.slow
def test_a_long_look_up_reports_progress_and_goes_on_in_the_next_call(folder, monkeypatch):
    monkeypatch.setattr(tool, "SECONDS", 2.0)
    entries = "".join(
        f"@article{{a{n}, title = {{Orchids of meadow {n}}}, author = {{Ash, A.}}}}\n" for n in range(12)
    )
    folder.write("refs.bib", entries)
    reports, results = [], []

    async def note(progress, total, message):
        reports.append(message)

    with serving() as registries, connect(folder.path) as agent:
        for number in range(12):
            registries.add(doi=f"10.1234/{number}", title=f"Orchids of meadow {number}", authors=("Ash",))
        registries.intercept = lambda request: time.sleep(0.2)
        while not (results and results[-1]["finished"]):
            reply = agent.ask("call_tool", "verify_citations", {"path": "refs.bib"}, progress_callback=note)
            results.append(reply.structured_content["result"])
            assert len(results) <= 12
    first, last = results[0], results[-1]
    assert "same call again" in first["next"] and first["summary"]["unresolved"] > 0
    assert not any(one["summary"]["not_found"] for one in results)
    assert (last["summary"]["T1"], last["next"], len(registries.asked(CROSSREF))) == (12, None, 12)
    assert any(message.startswith("Searching by title") for message in reports)
