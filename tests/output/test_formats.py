import json
import os
import subprocess
import sys

import jsonschema
import pytest

from ledger_lint.checks import all_rules
from tests.support import COMMAND, SUFFIXES, corpus, need, record

RECORDS = [record(retrieved_via="memory"), record(2, relation="suports")]


def test_the_whole_text_report(folder):
    folder.ledger("a.yaml", RECORDS, head=False)
    assert folder.run().out.splitlines()[:4] == [
        "a.yaml:16:18: warning[quote-from-memory] R-0001: The record has a quote, but `retrieved_via` says "
        "that the source was not read.",
        "  help: Check the quote against the source, then say how you read it.",
        "a.yaml:34:13: error[schema] R-0002: `relation` must be `supports`, `partially_supports`, "
        "`background`, `method` or `contrasts`.",
        "  help: Did you mean `supports`?",
    ]
    assert folder.run().out.splitlines()[4].startswith("1 error and 1 warning in 1 ledger (2 records)")


def test_a_clean_run_prints_one_line(folder):
    folder.ledger("a.json", [record()])
    result = folder.run()
    assert (result.status, result.out.count("\n"), result.err) == (0, 1, "")


@pytest.mark.parametrize(
    "arguments", [(), ("check",), ("a.json", "."), ("check", "--since", "HEAD"), ("hook",)]
)
def test_a_plain_check_that_skips_the_parser_gives_the_same_result(repo, arguments):
    repo.ledger("a.json", [*RECORDS, record(3)])
    repo.commit()
    repo.ledger("a.json", RECORDS)
    assert repo.run(*arguments) == repo.run(*arguments, "--format", "text")


def test_text_paths_start_from_the_current_folder(repo, monkeypatch):
    monkeypatch.chdir(repo.ledger("paper/a.jsonl", RECORDS).parent)
    assert repo.run().out.startswith("a.jsonl:2:")


@pytest.mark.parametrize(
    ("variables", "flag", "coloured"),
    [
        ({}, "auto", False),
        ({"FORCE_COLOR": "1"}, "auto", True),
        ({"FORCE_COLOR": "1", "NO_COLOR": "0"}, "auto", False),
        ({"NO_COLOR": "1"}, "always", True),
    ],
)
def test_colour(folder, monkeypatch, variables, flag, coloured):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in folder.run("--color", flag).out) is coloured


def test_json_has_the_promised_fields(folder):
    folder.ledger("a.json", RECORDS)
    report = folder.lint()
    assert list(report) == ["version", "findings", "not_checked", "summary", "changes", "notes"]
    assert (
        " ".join(report["findings"][0])
        == "rule severity path line column record field message help fixable end_line end_column"
    )
    assert " ".join(report["summary"]).startswith(
        "ledgers records errors warnings not_checked ignored baselined fixed"
    )


def test_sarif_validates(folder):
    folder.ledger("thèse 1/a.json", RECORDS)
    folder.write("b.ledger.json", "1")
    sarif = folder.run("--format", "sarif").json
    [run] = sarif["runs"]
    uris = {
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]
    }
    assert uris == {"th%C3%A8se%201/a.json", "b.ledger.json"}
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == list(all_rules())
    jsonschema.Draft4Validator(json.loads(corpus("sarif/sarif-schema-2.1.0.json").read_bytes())).validate(
        sarif
    )


def test_gitlab_fingerprints_are_distinct_and_survive_moved_lines(folder):
    folder.ledger("a.json", [record(id=None), record(2, id=None)])
    before = folder.run("--format", "gitlab").json
    folder.write("a.json", "\n\n" + folder.read("a.json"))
    after = folder.run("--format", "gitlab").json
    assert after[0]["location"]["lines"]["begin"] == before[0]["location"]["lines"]["begin"] + 2
    assert after[0]["fingerprint"] == before[0]["fingerprint"] != before[1]["fingerprint"]


@pytest.mark.parametrize("format", ["text", "github", "json", "sarif", "gitlab"])
def test_no_file_name_fires_a_workflow_command(folder, format):
    need(os.name == "posix", "file names with colons and line breaks")
    folder.ledger(" ::set-output name=a::\n::warning::b ##[error]\x1b[2J,%0A.jsonl", [record(doi=None)])
    out = folder.run("--format", format, "-v").out
    commands = [line for line in out.split("\n") if line.lstrip().startswith("::")]
    assert ("##[" in out, "\x1b" in out, len(commands)) == (False, False, format == "github")
    assert all(line.startswith("::error file=") and "%2C%250A.jsonl,line=2," in line for line in commands)


def test_a_report_never_overwrites_a_ledger(folder):
    before = folder.ledger("a.json", RECORDS).read_bytes()
    assert (folder.run("--output", "a.json").status, (folder.path / "a.json").read_bytes()) == (2, before)


@pytest.mark.parametrize("records", [[], [record()], [record(doi=None), record(2, quote_hash=None)]])
@pytest.mark.parametrize("format", ["text", "github", "json", "sarif", "gitlab"])
def test_a_report_of_any_format_is_replaced(folder, format, records):
    if records:
        folder.ledger("[draft] a.jsonl", records)
        folder.write("ledger-lint.toml", '[ledgers."gone.jsonl"]\n')
    assert folder.run("--format", format, "-v", "--diff", "--output", "out").status != 2
    folder.write("out", folder.read("out").replace("\n", "\r\n").encode("utf-16"))
    assert folder.run("--format", "json", "--output", "out").status != 2
    assert json.loads(folder.read("out"))["version"] == 1


@pytest.mark.parametrize(
    "content",
    [
        "Three weeks of work",
        "Ask Ann about this.\nNo problems in 1 ledger (1 record).\n",
        "No problems in 1 ledger (1 record).\nAsk Ann about this.\n",
        '{"version": 1, "findings": {}}',
        '{"runs": [{"tool": {"driver": {"name": "another"}}}]}',
        '[{"check_name": "E501", "fingerprint": "a"}]',
        '[{"id": "ash"}]',
        "\0\1\2",
    ],
)
def test_no_other_file_is_replaced(folder, content):
    folder.write("mine", content)
    assert "not an earlier report" in folder.run("--output", "mine").err
    assert folder.read("mine") == content


def test_an_empty_file_takes_the_report_and_a_log_behind_stdout_keeps_its_lines(folder):
    folder.write("empty", "")
    folder.run("--output", "empty")
    assert folder.read("empty").startswith("No ledger found")
    need(os.path.exists("/dev/stdout"), "/dev/stdout")
    with open(folder.write("log", "Earlier\n"), "ab") as log:
        subprocess.run([*COMMAND, "--output", "/dev/stdout"], stdout=log, check=True)
    assert folder.read("log") == "Earlier\n" + folder.read("empty")


def test_rules_are_listed_and_explained(folder):
    listed = folder.run("rule").out
    for name, rule in all_rules().items():
        assert f"  {name} " in listed and rule.manual in folder.run("rule", name).out
    assert "Did you mean `syntax`?" in folder.run("rule", "sintax").err


HEAVY = "jsonschema ruamel mcp pypdfium2 jinja2 rapidfuzz markdown_it filelock joserfc click"


@pytest.mark.slow
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_plain_lint_imports_no_heavy_library(repo, suffix):
    repo.ledger(f"a.{suffix}", [record()])
    repo.write("ledger-lint.toml", '[rules]\nbad-identifier = "off"')
    repo.commit()
    script = "import sys, ledger_lint.cli.main as m; m.main(['--since', 'HEAD']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "ledger_lint.checks.ledger.rules.shape" in modules
    assert set(modules).isdisjoint([*HEAVY.split(), "urllib.request"])
    assert sum(name.startswith("ledger_lint") for name in modules) <= 185
