"""The snippets that `init` prints for the hook, the Action and an MCP client."""

import json
import re
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit, urlunsplit

from ledger_lint import files, git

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
_LEADS = (
    "To check commits and pushes, put this in .pre-commit-config.yaml and run `pre-commit install`:",
    "To check on GitHub, save this as .github/workflows/ledger-lint.yml:",
)
_ON_GITHUB = r"(?:\w+://)?(?:git@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"


class _Origin(NamedTuple):
    """The repository that this program was installed from."""

    address: str
    commit: str
    upstream: str
    """For a clone on this computer, what it is a clone of. Otherwise the address again."""


def recipes() -> list[tuple[str, str]]:
    """What to do with each snippet, and the snippet. `OWNER` stays only where the address is unknown."""
    hook, workflow = HOOK, WORKFLOW
    if origin := _origin():
        hook = hook.replace("rev: main", f'rev: "{origin.commit}"')
        hook = hook.replace(
            "https://github.com/OWNER/ledger-lint", json.dumps(origin.address, ensure_ascii=False)
        )
        if on_github := re.fullmatch(_ON_GITHUB, origin.upstream):
            workflow = workflow.replace("OWNER/ledger-lint@main", f"{on_github[1]}@{origin.commit}")
    return list(zip(_LEADS, (hook, workflow), strict=True))


def _origin() -> _Origin | None:
    """From what the installer recorded. It records nothing for a package from an index."""
    try:
        recorded = json.loads(metadata.distribution("ledger-lint").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return None
    if recorded.get("subdirectory"):
        return None
    if recorded.get("vcs_info", {}).get("vcs") == "git":
        address = _without_secrets(recorded["url"])
        return _Origin(address, recorded["vcs_info"]["commit_id"], address)
    return _clone_at(recorded["url"]) if "dir_info" in recorded else None


def _clone_at(url: str) -> _Origin | None:
    from urllib.request import url2pathname

    folder = Path(url2pathname(urlsplit(url).path))
    if git.top_level(folder) != folder or not (commit := git.commit_of(folder, "HEAD")):
        return None
    upstream = git.answer(folder, "config", "remote.origin.url") or ""
    return _Origin(folder.as_posix(), commit, _without_secrets(upstream))


def _without_secrets(url: str) -> str:
    """A token can stand as the user's name, as the password or in the query. The user `git` is no secret."""
    parts = urlsplit(url)
    user, _, host = parts.netloc.rpartition("@")
    return urlunsplit((parts.scheme, f"git@{host}" if user == "git" else host, parts.path, "", ""))


def has_hook(root: Path) -> bool:
    file = root / ".pre-commit-config.yaml"
    return file.is_file() and b"ledger-lint" in files.read_bytes(file)


def mcp_client(root: Path) -> str:
    """`--root` keeps the agent inside the project."""
    server = {"command": "ledger-lint-mcp", "args": ["--tools", "core", "--root", root.as_posix()]}
    return json.dumps({"mcpServers": {"ledger-lint": server}}, ensure_ascii=False)
