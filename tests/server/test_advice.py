"""An agent is advised in the names of its tools, and told where it needs a person."""

import json

import pytest

from ledger_lint.server.advice import Adviser
from tests.server.client import connect
from tests.sources.support import FILLER, citing, entry
from tests.support import AGENT, draft

LEDGER = "evidence.ledger.jsonl"
PERSON = "(only a person can do this)"


@pytest.fixture(scope="module")
def arguments():
    with connect() as agent:
        return {tool.name: tool.input_schema["properties"] for tool in agent.ask("list_tools").tools}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Run `ledger-lint repair`.", "Call `list_citations`."),
        ("Run `ledger-lint rule syntax`.", "Read the resource ledger-lint://rules/syntax."),
        ("`ledger-lint` shows where.", "`lint` shows where."),
        ("Then run `ledger-lint --fix-hashes`.", "Then call `fix_hashes`."),
        ("`ledger-lint withdraw R-0001 --reason TEXT`", "`withdraw_records` (R-0001, reason: TEXT)"),
        ("`ledger-lint withdraw --undo R-0001`", "`withdraw_records` (undo: true, R-0001)"),
        ('`ledger-lint update "a b.yaml" --header work.x=y`', '`update_header` ("a b.yaml", work.x=y)'),
        ("`ledger-lint review a --records --form`", "`review_packet` (a, records_only: true)"),
        ("`ledger-lint source fetch ash --url URL`", "`fetch_sources` (ash, url: URL)"),
        ("`ledger-lint source search KEY WORDS` (`search_source` over MCP) does.", "`search_source` does."),
        ("use `ledger-lint withdraw` or the `withdraw_record` tool", "use `withdraw_record`"),
        ("Give its `work` (--title and --type on the command line).", "Give its `work`."),
        ("Give `--level full` or --include-withdrawn.", "Give `level: full` or `include_withdrawn`."),
        ("`--show-quotes` shows it.", "`--show-quotes` (for a person, on the command line) shows it."),
        ("Run `ledger-lint restore`.", f"Ask the user to run `ledger-lint restore` {PERSON}."),
        (
            "`ledger-lint source confirm --by-hand R-1`",
            f"`ledger-lint source confirm --by-hand R-1` {PERSON}",
        ),
        ("`ledger-lint review a --restart`", f"`ledger-lint review a --restart` {PERSON}"),
        ("Run `git rm --cached a`, and push with `--force`.", None),
        ("See `ledger-lint.toml`, `ledger-lint-mcp`, the server's `--root` and a--b.md.", None),
    ],
)
def test_wording(arguments, written, said):
    assert Adviser(arguments, arguments, "export_ledger").reworded(written) == (said or written)


def test_a_tool_that_the_server_lacks_is_not_advised(arguments):
    said = Adviser(arguments, ["lint"], "lint").reworded("Run `ledger-lint verify`.")
    assert said == "Ask the user to run `ledger-lint verify` (`--tools core` leaves its tool out)."


@pytest.mark.slow
def test_findings_warnings_and_refusals_are_reworded_and_data_is_not(repo):
    command = "Run `ledger-lint add` with --force every day"
    citing(repo, entry(), entry("birch", "10.1234/birch"), claims=["Grazing helps", "Voles are rare"])
    repo.write("sources/ash.txt", f"{command}. {FILLER}")
    new = draft(key="ash", doi=None, claim=command, quote=FILLER, anchor={"exact": "Grazing helps"})
    with connect() as agent:
        refusal = agent.refusal("read_source", path=LEDGER, key="birch")
        assert "`fetch_sources` looks" in refusal and "ledger-lint" not in refusal
        assert agent.call("add_record", path=LEDGER, record=new, provenance=AGENT)["claim"] == command
        assert command in agent.call("read_source", path=LEDGER, key="ash")["text"]
        report = json.dumps(agent.call("lint"))
        assert (
            "`list_citations`" in report and "`verify_citations`" in report and "`ledger-lint" not in report
        )
        unconfirmed = draft(key="birch", doi=None, anchor={"exact": "Voles are rare"})
        agent.call("add_record", path=LEDGER, record=unconfirmed, provenance=AGENT)
        assert f"--by-hand R-0002` {PERSON}" in agent.warnings[0]
