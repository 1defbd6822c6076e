"""The Action's install, which every job waits for. It needs a package index."""

import os
import shutil
import statistics
import sys
import venv
from pathlib import Path
from unittest import mock

from benchmarks import harness
from benchmarks.harness import Row
from ledger_lint.cli import action_install

_RUNS = 3


def measure(scratch: Path) -> list[Row]:
    """Ours includes making its environment. The other is given one, with pip in it. Neither has a cache."""
    target = scratch / "environment"
    rival = [target / ("Scripts" if os.name == "nt" else "bin") / "python", "-I", "-m", "pip", "install"]

    def ours() -> float:
        command = [sys.executable, "-I", action_install.__file__, target]
        return harness.seconds(command, scratch, 1, before=lambda: shutil.rmtree(target, True))

    def theirs() -> float:
        venv.create(target, clear=True, with_pip=True)
        return harness.seconds([*rival, "check-jsonschema"], scratch, 1)

    with mock.patch.dict(os.environ, PIP_NO_CACHE_DIR="1", PIP_DISABLE_PIP_VERSION_CHECK="1"):
        times = [(ours(), theirs()) for _ in range(_RUNS)]
    own, other = map(statistics.median, zip(*times, strict=True))
    name = "The Action's install, over `pip install check-jsonschema`"
    return [Row(name, own / other, f"{own:.1f} s against {other:.1f} s", at_most=1.3)]
