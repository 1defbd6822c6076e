"""Makes the Action's environment in the named folder. It runs as a script, before anything is installed.

The Action installs on every run, so it takes only the libraries that a lint can import, and it runs the
package from where the runner put it, without building it.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_NEVER_NEEDED = ("jinja2", "mcp", "starlette", "uvicorn")
"""These serve the summary page, the MCP server and the workbench."""
_PIP_INSTALL = ("install", "--quiet", "--disable-pip-version-check", "--no-compile")


def requirements() -> list[str]:
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [one for one in project["dependencies"] if re.split(r"[^\w.-]", one)[0] not in _NEVER_NEEDED]


def install(folder: Path) -> int:
    borrows_pip = _has_recent_pip()
    venv.create(folder, symlinks=os.name != "nt", with_pip=not borrows_pip)
    places = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    # As a line of code, the path may hold any character.
    Path(places["purelib"], "ledger_lint.pth").write_text(f"import sys; sys.path.append({str(_ROOT)!a})\n")
    python = str(Path(places["scripts"], "python.exe" if os.name == "nt" else "python"))
    own_pip = [sys.executable if borrows_pip else python, "-I", "-m", "pip"]
    pip = [*own_pip, *(["--python", python] if borrows_pip else []), *_PIP_INSTALL]
    # Most of pip's time goes on reading each library's list of releases, so fetching uv first is quicker.
    uv = [
        python,
        "-I",
        "-m",
        "uv",
        "pip",
        "install",
        "--quiet",
        "--no-config",
        "--no-cache",
        "--python",
        python,
    ]
    if not _has_own_index(own_pip) and _succeeds([*pip, "--only-binary=uv", "uv"], [*uv, *requirements()]):
        return 0
    return subprocess.call([*pip, *requirements()])


def _has_recent_pip() -> bool:
    """From 22.3 on, pip can install into another environment, which then needs no pip of its own."""
    try:
        return [int(part) for part in re.findall(r"\d+", metadata.version("pip"))] >= [22, 3]
    except metadata.PackageNotFoundError:
        return False


def _has_own_index(pip: list[str]) -> bool:
    """uv does not read pip's settings, so it would go past a mirror that the runner's owner chose."""
    settings = subprocess.run([*pip, "config", "list"], capture_output=True).stdout
    return b".index-url=" in settings or b".no-index=" in settings


def _succeeds(*commands: list[str]) -> bool:
    return all(subprocess.run(command, capture_output=True).returncode == 0 for command in commands)


if __name__ == "__main__":
    sys.exit(install(Path(sys.argv[1])))
