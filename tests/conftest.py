import compileall
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import ROOT, Folder

settings.register_profile("seeded", derandomize=True, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Many tests start the command afresh, which is slow where Python may not save byte code itself."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "ledger_lint", quiet=1)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists all earlier folders to number the next, which adds up over thousands of tests."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    """No test sees the developer's cache, settings or hook variables, or reaches a real registry."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "LEDGER_LINT_")) or name in ("FORCE_COLOR", "NO_COLOR", "CI"):
            monkeypatch.delenv(name)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("LEDGER_LINT_CACHE_DIR", f"{tmp_path}-cache")
    monkeypatch.setenv("XDG_CONFIG_HOME", f"{tmp_path}-config")
    monkeypatch.setenv("LEDGER_LINT_TRACEBACK", "1")
    monkeypatch.setenv("LEDGER_LINT_REGISTRY_URL", "http://127.0.0.1:9")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty project outside git, as the current folder."""
    project = Folder(tmp_path.resolve() / "project")
    monkeypatch.chdir(project.path)
    return project


@pytest.fixture
def repo(folder):
    """An empty git repository on branch `main`, as the current folder."""
    folder.git("init", "-q", "-b", "main")
    return folder
