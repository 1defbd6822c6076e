"""The snippets that `init` prints for the hook, the Action and an MCP client."""

import json
from pathlib import Path

from ledger_lint import files

HOOK = """\
default_install_hook_types: [pre-commit, pre-merge-commit, pre-push]
repos:
  - repo: https://github.com/OWNER/ledger-lint
    rev: main
    hooks:
      - id: ledger-lint
"""
WORKFLOW = """\
name: ledger-lint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ledger-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/ledger-lint@main
"""
RECIPES = (
    ("To check commits and pushes, put this in .pre-commit-config.yaml and run `pre-commit install`:", HOOK),
    ("To check on GitHub, save this as .github/workflows/ledger-lint.yml:", WORKFLOW),
)


def has_hook(root: Path) -> bool:
    file = root / ".pre-commit-config.yaml"
    return file.is_file() and b"ledger-lint" in files.read_bytes(file)


def mcp_client(root: Path) -> str:
    """`--root` keeps the agent inside the project."""
    server = {"command": "ledger-lint-mcp", "args": ["--tools", "core", "--root", root.as_posix()]}
    return json.dumps({"mcpServers": {"ledger-lint": server}}, ensure_ascii=False)
