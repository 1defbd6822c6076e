import pytest

from tests.support import ROOT


@pytest.fixture(autouse=True)
def driver_finds_this_checkout(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
