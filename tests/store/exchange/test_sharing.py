"""What is made for other people holds no whole quote unless that is asked for."""

import pytest

from tests.server.client import connect
from tests.support import QUOTE, record

COMMANDS = {
    "out.jsonl": ["export", "LEDGER"],
    "out.json": ["export", "--to", "ai-evidence", "LEDGER"],
    "out.html": ["summary", "LEDGER"],
    "copy.html": ["embed", "LEDGER", "paper.html"],
}
TOOLS = {
    "export_ledger": {"out": "out.jsonl"},
    "summarize_ledger": {"out": "out.html"},
    "embed_ledger": {"out": "copy.html", "work": "paper.html"},
}
FIRST_WORDS = " ".join(QUOTE.split()[:2])


@pytest.fixture(autouse=True)
def ledger(folder):
    folder.ledger("a.jsonl", [record()])
    folder.write("paper.html", f"<html><body><p>{record()['anchor']['exact']}</p></body></html>")


def make(folder, out, *flags, ledger="a.jsonl"):
    result = folder.run(*(ledger if word == "LEDGER" else word for word in COMMANDS[out]), out, *flags)
    assert result.status == 0, result.err
    return result.out


@pytest.mark.slow
@pytest.mark.parametrize("out", COMMANDS)
def test_whole_quotes_must_be_asked_for_each_time(folder, out):
    assert "give `--level full`" in make(folder, out) and QUOTE not in folder.read(out)
    assert "keep it private" in make(folder, out, "--force", "--level", "full") and QUOTE in folder.read(out)
    assert "give `--level full`" in make(folder, out, "--force") and QUOTE not in folder.read(out)
    assert "--level full" not in make(folder, out, "--force", "--level", "locator")
    make(folder, out, "--force")
    assert FIRST_WORDS not in folder.read(out)


@pytest.mark.parametrize("out", ["out.jsonl", "out.html", "copy.html"])
@pytest.mark.parametrize("level", ["masked", "locator"])
def test_an_export_is_passed_on_at_its_own_level(folder, out, level):
    assert folder.run("export", "a.jsonl", "public.jsonl", "--level", level).status == 0
    make(folder, out)
    said = make(folder, out, "--force", ledger="public.jsonl")
    assert f"at level {level}" in said and "start from the original ledger" in said


def test_our_own_tool_masks_too(folder):
    with connect() as agent:
        agent.call("export_evidence", path="a.jsonl", out="out.json")
        assert "`level: full`" in agent.warnings[0] and FIRST_WORDS not in folder.read("out.json")


@pytest.mark.slow
@pytest.mark.parametrize("tool", TOOLS)
def test_the_reference_tools_give_full_but_a_private_ledger_needs_its_level(folder, tool):
    out = folder.path / TOOLS[tool]["out"]
    with connect() as agent:
        assert agent.call(tool, path="a.jsonl", **TOOLS[tool])["level"] == "full"
        out.unlink()
        folder.write("ledger-lint.toml", 'private = ["a.jsonl"]\n')
        assert "name the `level`" in agent.refusal(tool, path="a.jsonl", **TOOLS[tool]) and not out.exists()
        assert agent.call(tool, path="a.jsonl", level="full", **TOOLS[tool])["level"] == "full"
