"""A new ledger rule takes one file, and the engine does the selecting."""

import json
import sys

import pytest

from ledger_lint import checks
from ledger_lint.checks.ledger import rules
from tests.support import draft, record

NEW_RULE = """
from ledger_lint.checks import check
from ledger_lint.findings import Rule

SHOUTING = Rule("shouting", "Integrity", "A claim shouts.", "Say it quietly.", on_by_default=False)


@check(SHOUTING)
def check_shouting(given):
    for record in given.ledger.live:
        if record.text("claim").isupper():
            yield record.problem(SHOUTING, "claim", "The claim shouts.", "Say it quietly.")
"""


@pytest.fixture(autouse=True)
def new_rule(tmp_path, monkeypatch):
    def forget():
        rules.ledger_checks.cache_clear()
        checks.all_rules.cache_clear()
        for name in ("ledger_lint.checks.ledger.checks", f"{rules.__name__}.shouting"):
            sys.modules.pop(name, None)

    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "shouting.py").write_text(NEW_RULE)
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path / "rules")])
    forget()
    yield
    forget()


def test_it_is_listed_and_runs_only_when_asked_for(folder):
    folder.ledger("a.jsonl", [record(claim="LOUD")])
    assert "shouting (Integrity, off)" in folder.run("rule", "shouting").out
    assert (folder.rules(), folder.rules("--select", "shouting")) == ([], ["shouting"])
    folder.write("ledger-lint.toml", '[rules]\nshouting = "warning"')
    assert (folder.rules(), folder.rules("--ignore", "shouting")) == (["shouting"], [])


def test_the_write_path_enforces_it(folder):
    folder.ledger("a.jsonl", [])
    folder.write("ledger-lint.toml", '[rules]\nshouting = "error"')
    result = folder.run("add", "a.jsonl", "--by", "Me", stdin=json.dumps(draft(claim="LOUD")))
    assert (result.status, "[shouting]" in result.err) == (1, True)
