"""The snippets that `init` prints for the hook, the Action and an MCP client."""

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
MCP_CLIENT = """\
{"mcpServers": {"ledger-lint": {"command": "ledger-lint-mcp", "args": ["--tools", "core"]}}}
"""
STEPS = (
    ("To check commits and pushes, put this in .pre-commit-config.yaml and run `pre-commit install`:", HOOK),
    ("To check on GitHub, save this as .github/workflows/ledger-lint.yml:", WORKFLOW),
    ("To let an agent write records, add this to its MCP settings, such as .mcp.json:", MCP_CLIENT),
)
