"""Long look-ups over MCP, which must answer before a client gives up."""

import time

from ledger_lint.server.tools import registries as tool
from tests.registries.stand_in import CROSSREF, serving
from tests.server.client import connect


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
