"""What this version offers to programs, as a set of lines, and the files that a release wrote."""

import inspect
import json
from pathlib import Path

import click
import yaml

import ledger_lint
from ledger_lint.cli import commands
from ledger_lint.cli.group import command_named
from tests.registries.stand_in import serving
from tests.server.client import connect
from tests.support import ROOT

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/offered.txt"))
LEDGER = "evidence.ledger.yaml"
_JSON_COMMANDS = {
    "check": ["--diff"],
    "citations": ["paper.md"],
    "find": [LEDGER],
    "review": [LEDGER],
    "verify": [LEDGER],
}


def unpack(release, folder):
    """The files end in `.stored`, so that a lint of this repository does not take them for its own."""
    for file in release.rglob("*.stored"):
        folder.write(file.relative_to(release).with_suffix(""), file.read_bytes())


def offered(folder):
    """`folder` holds a release's files, and is changed."""
    return {*_python(), *_flags(), *_rules(folder), *_hooks_and_action(), *_mcp(), *_json_fields(folder)}


def _python():
    for name in ledger_lint.__all__:
        yield f"python {name}"
        if inspect.isfunction(value := getattr(ledger_lint, name)):
            yield from (f"python {name}({argument})" for argument in inspect.signature(value).parameters)


def _flags():
    for name in commands.MODULES:
        yield f"command {name}"
        for option in (one for one in command_named(name).params if isinstance(one, click.Option)):
            yield from (f"command {name} {flag}" for flag in (*option.opts, *option.secondary_opts))
            choices = getattr(option.type, "choices", ())
            yield from (f"command {name} {option.opts[-1]} {choice}" for choice in choices)


def _rules(folder):
    return (f"rule {line.split()[0]}" for line in folder.run("rule").out.splitlines() if line[0] == " ")


def _hooks_and_action():
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes()):
        yield from (f"hook {hook['id']} {stage}" for stage in hook["stages"])
    action = yaml.safe_load((ROOT / "action.yml").read_bytes())
    yield from (f"action {part} {name}" for part in ("inputs", "outputs") for name in action[part])


def _mcp():
    with connect() as agent:
        for tool in agent.ask("list_tools").tools:
            yield f"mcp {tool.name}"
            yield from (f"mcp {tool.name}({name})" for name in tool.input_schema.get("properties", ()))
        yield from (f"mcp prompt {one.name}" for one in agent.ask("list_prompts").prompts)
        yield from (f"mcp resource {one.uri}" for one in agent.ask("list_resources").resources)


def _json_fields(folder):
    # The form asks only about records that have no judgement, so the log goes aside for a moment.
    log = folder.path / f"{LEDGER}.reviews"
    aside = log.rename(folder.path / "aside")
    yield from _fields("review --packet", folder.run("review", LEDGER, "--packet").json)
    aside.rename(log)
    yield from _fields("review --packet", folder.run("review", LEDGER, "--packet").json)
    # A fault, so that the report has a finding and a fix to show.
    folder.write(
        "second.ledger.json", folder.read("second.ledger.json").replace('"quote": "', '"quote": "So ')
    )
    with serving() as registries:
        registries.add(doi="10.1234/trial")
        for name, arguments in _JSON_COMMANDS.items():
            yield from _fields(name, json.loads(folder.run(name, *arguments, "--format", "json").out))


def _fields(command, value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _fields(command, item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"json {command} {path}.{key}"
            yield from _fields(command, item, f"{path}.{key}")
