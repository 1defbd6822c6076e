"""`ledger-lint --help` lists every command by task, and nothing else pays for that."""

import re
import subprocess
import sys

import pytest

from ledger_lint.cli import commands
from ledger_lint.cli.group import BY_TASK, command_named


def test_each_command_stands_under_one_task(folder):
    assert sorted(name for names in BY_TASK.values() for name in names) == sorted(commands.MODULES)
    sections = dict(re.findall(r"(?m)^(\w.*):\n((?:  .*\n)+)", folder.run("--help").out))
    del sections["Options"]
    assert {task: tuple(re.findall(r"(?m)^  (\S+)", text)) for task, text in sections.items()} == BY_TASK


@pytest.mark.parametrize("columns", ["50", "120"])
def test_no_summary_is_cut_short(folder, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    source = command_named("source").commands
    for arguments, listed in (([], map(command_named, commands.MODULES)), (["source"], source.values())):
        shown = "".join(folder.run(*arguments, "--help").out.split())
        summaries = [command.name + command.help.partition("\n\n")[0] for command in listed]
        assert [one for one in summaries if "".join(one.split()) not in shown] == []


def test_a_lint_loads_no_other_command_and_no_example(folder):
    folder.ledger("evidence.ledger.jsonl", [])
    code = "import sys; from ledger_lint.cli.main import main; main(['--strict']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert [name for name in loaded if ".commands." in name or "rule_examples" in name] == [
        "ledger_lint.cli.commands.check"
    ]
