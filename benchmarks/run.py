"""Runs the benchmarks and prints a Markdown table: `python -m benchmarks.run [NAME...]`."""

import compileall
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import ledger_lint


def main(chosen: list[str]) -> int:
    names = chosen or sorted(file.stem[6:] for file in Path(__file__).parent.glob("bench_*.py"))
    missed = 0
    # As pip does on installing; an editable install may never have been compiled.
    compileall.compile_dir(Path(ledger_lint.__file__).parent, quiet=1)
    print("| Measure | Result | Goal | From |\n|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            os.environ["LEDGER_LINT_CACHE_DIR"] = str(Path(scratch, "cache"))
            for row in import_module(f"benchmarks.bench_{name}").measure(Path(scratch).resolve()):
                goal = f"<= {row.at_most:g}" if row.at_most else ""
                missed += not row.met
                verdict = "" if row.met else ", missed"
                print(f"| {row.name} | {row.value:.2f} | {goal}{verdict} | {row.detail} |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
