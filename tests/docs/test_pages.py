"""The manual's commands run, its examples are real and its generated page is current."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest
import yaml

import ledger_lint
from ledger_lint.checks import all_rules
from ledger_lint.cli import commands
from ledger_lint.cli.group import command_named
from ledger_lint.output import setup
from ledger_lint.output.rule_reference import reference
from ledger_lint.settings import config
from tests.cli.support import copy_project, replace_in
from tests.support import ROOT, need

CLEAN_LINE = (
    "No problems in 1 ledger and its export (6 records); 5 citations: 4 backed, 1 vouched for; "
    "5 of 5 quotes found in their sources.\n"
)
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [*MANUAL, *(ROOT / folder / "README.md" for folder in (".", "schema", "benchmarks"))]


def text_of(name):
    """A page, or with `page.md#Its heading` what stands between that heading and the next."""
    file, _, heading = str(name).partition("#")
    text = (ROOT / file).read_text("utf-8")
    return re.split(r"\n##+ ", text.split(f"# {heading}\n")[1])[0] if heading else text


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(name))


def documented_commands():
    for page in PAGES:
        text = page.read_text("utf-8").replace("\\\n", " ")
        lines = [
            line
            for block in blocks(page, "(?:sh|console)")
            for line in block.replace("\\\n", " ").split("\n")
        ]
        found = [line.removeprefix("$ ") for line in lines] + re.findall(r"`(ledger-lint [^`\n]*)`", text)
        yield from ((page.name, line) for line in found if line.startswith("ledger-lint "))


def test_the_rule_reference_is_current():
    assert text_of("docs/rules.md") == reference(), "run: ledger-lint rule --markdown > docs/rules.md"


def test_every_documented_flag_exists():
    unknown, seen = [], 0
    for page, line in documented_commands():
        words = shlex.split(re.split(r" [|<>#]", line)[0])[1:]
        command = command_named(words[0] if words and words[0] in commands.MODULES else "check")
        command = getattr(command, "commands", {}).get("".join(words[1:2]), command)
        known = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
        unknown += [
            (page, line) for word in words if word.startswith("--") and word not in (*known, "--help")
        ]
        seen += 1
    assert (unknown, seen > 40) == ([], True)


@pytest.mark.parametrize("name", commands.MODULES)
def test_every_option_is_documented(name):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    command = command_named(name)
    every = [one for part in (command, *getattr(command, "commands", {}).values()) for one in part.params]
    options = [one for one in every if isinstance(one, click.Option) and not one.hidden]
    assert [one.opts[-1] for one in options if not re.search(rf"{one.opts[-1]}\b(?!-)", manual)] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "code", page.read_text("utf-8"))
    for target, fragment in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if fragment:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            assert fragment in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
    assert page not in MANUAL or f"docs/{page.name}" in text_of("README.md")


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_manual_spares_researchers_our_own_words(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    assert re.findall(r"at\s+hand|baselined|live\s+record|\bT[1-4]\b", prose) == []


def test_the_example_is_clean_and_its_export_current():
    report = ledger_lint.lint(ROOT / "examples")
    assert (report.findings, report.summary["citations_covered"], report.summary["ledgers"]) == ((), 5, 2)


def test_the_example_ends_with_a_clean_line(folder):
    assert folder.run(ROOT / "examples", "-v").out == CLEAN_LINE
    # In a clone, the project's root is the repository's. Anywhere else it is the example's own folder.
    shutil.copytree(ROOT / "examples", folder.path, dirs_exist_ok=True)
    assert folder.run("-v").out == CLEAN_LINE


def test_the_readme_shows_a_real_record_and_real_output(folder):
    shutil.copytree(ROOT / "examples", folder.path, dirs_exist_ok=True)
    record = yaml.safe_load(blocks("README.md#What it catches", "yaml")[0])
    assert record.items() <= folder.records("evidence.ledger.yaml")[2].items()
    replace_in(folder, "sources/trial2023.txt", "11 days", "4 days")
    command, _, output = blocks("README.md", "console")[0].partition("\n")
    assert folder.run(*command.split()[2:]).out.startswith(f"{output}1 error in")


def test_init_prints_the_snippets_that_the_manual_shows():
    assert blocks("docs/maintainers.md", "yaml")[:2] == [setup.HOOK, setup.WORKFLOW]


def test_the_readme_opens_with_the_same_snippets():
    hook, steps, _ = blocks("README.md", "yaml")
    whole_hook, workflow, _ = blocks("docs/maintainers.md", "yaml")
    assert hook == whole_hook
    assert yaml.safe_load(steps) == yaml.safe_load(workflow)["jobs"]["ledger-lint"]["steps"]


def test_the_configuration_pages_examples_work(folder, monkeypatch, capsys):
    settings = config.parse_settings(
        blocks("docs/configuration.md", "toml")[0].encode(), ROOT / "ledger-lint.toml"
    )
    assert set() < settings.rule_names() <= set(all_rules())
    assert list(json.loads(blocks("docs/configuration.md#JSON", "json")[0])) == list(folder.lint())
    monkeypatch.chdir(ROOT)
    exec(blocks("docs/configuration.md", "python")[0])
    assert capsys.readouterr().out.startswith("0 sha256-n2:")


def test_ci_calls_the_readmes_test_command():
    assert blocks("README.md", "sh")[1].strip() in text_of(".ci/run")


@pytest.mark.slow
def test_the_readmes_first_command_works_in_a_fresh_copy(tmp_path, monkeypatch):
    need(sys.platform != "win32", "a POSIX shell")
    shutil.copytree(ROOT / "examples", copy_project(tmp_path / "clone") / "examples")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    command = blocks("README.md", "sh")[0]
    done = subprocess.run(command, shell=True, cwd=tmp_path / "clone", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, CLEAN_LINE), done.stderr
    for arguments in (["summary", "examples/evidence.ledger.yaml", "report.html"], ["review", "--skill"]):
        subprocess.run([".venv/bin/ledger-lint", *arguments], cwd=tmp_path / "clone", check=True)
