"""Writers that race, die or run out of disk. Each is a real process."""

import os
import re
import signal
import subprocess
import sys

import pytest

from ledger_lint import files
from ledger_lint.project.options import Options
from ledger_lint.store.records.adding import add_records
from tests.support import AGENT, COMMAND, ROOT, SUFFIXES, draft, record

ADD = """
import json, sys
from pathlib import Path
from ledger_lint.project.options import Options
from ledger_lint.store.records.adding import add_records

def add(note="One more."):
    add_records(Path(sys.argv[1]), [{**DRAFT, "note": note}], AGENT, Options())
"""
MOVE = """
from ledger_lint.store.records.move import move_record

def change():
    move_record(Path(sys.argv[1]), "R-0001", Path(sys.argv[2]), Options())
"""
RACE = """
for number in range(int(sys.argv[3])):
    add(f"{sys.argv[2]}-{number}")
"""
# Forks once for each call into the operating system that a write makes, and kills the child there.
KILL_EVERYWHERE = """
import itertools, os, signal
from ledger_lint.store.write import read

files = list(map(Path, sys.argv[1:]))
old = tuple(map(Path.read_bytes, files))
change()
new = tuple(map(Path.read_bytes, files))
for step in itertools.count():
    for file, data in zip(files, old):
        file.write_bytes(data)
    if (child := os.fork()) == 0:
        calls = itertools.count()

        def die(frame, event, function):
            owner = type(getattr(function, "__self__", None)).__module__
            module = getattr(function, "__module__", None) or owner
            is_quiet = getattr(function, "__name__", None) in QUIET
            is_system_call = module in ("posix", "fcntl", "io", "_io") and not is_quiet
            if event.startswith("c_") and is_system_call and next(calls) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        QUIET = ("fspath", "stat", "lstat", "getcwd", "_path_normpath")
        sys.setprofile(die)
        change()
        sys.setprofile(None)
        os._exit(0)
    status = os.waitpid(child, 0)[1]
    read(files[step % len(files)], Options())
    print({old: "old", new: "new"}.get(tuple(map(Path.read_bytes, files)), "torn"))
    sys.stdout.flush()
    if not os.WIFSIGNALED(status):
        break
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")


def start(script, *arguments, **more):
    code = f"DRAFT, AGENT = {draft()!r}, {AGENT!r}\n{ADD}{script}"
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], env=environment(), **more)


def environment():
    return {**os.environ, "PYTHONPATH": str(ROOT)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "each"),
    [("jsonl", 8), *(pytest.param(one, 50, marks=pytest.mark.slow) for one in SUFFIXES)],
)
def test_eight_writers_beside_fix_hashes_lose_nothing(folder, suffix, each):
    name = f"a.{suffix}"
    folder.ledger(name, [record(1, quote_hash="sha256-n2:" + "0" * 64, note="old")])
    writers = [start(RACE, name, writer, each) for writer in range(8)]
    fixed = 0
    while any(writer.poll() is None for writer in writers):
        fixed += folder.lint("--fix-hashes")["summary"]["fixed"]
        spoil_first_hash(folder.path / name)
    fixed += folder.lint("--fix-hashes")["summary"]["fixed"]
    assert [writer.returncode for writer in writers] == [0] * 8
    added = folder.records(name)[1:]
    assert len(added) == len({one["id"] for one in added}) == len({one["note"] for one in added}) == 8 * each
    assert fixed > 1
    assert folder.rules() == []
    assert os.listdir(folder.path) == [name]


def spoil_first_hash(file):
    """Gives each fix run something to write."""
    with files.locked(file):
        spoilt = re.sub(rb"(?<=sha256-n2:)\w+", b"0" * 64, file.read_bytes(), count=1)
        files.replace_atomically(file, spoilt)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    ("change", "names"),
    [("change = add", ["a.jsonl"]), pytest.param(MOVE, ["a.jsonl", "b.jsonl"], marks=pytest.mark.slow)],
    ids=["one file", "two files"],
)
def test_a_writer_killed_at_any_step_leaves_all_ledgers_old_or_all_new(folder, change, names):
    for number, name in enumerate(names, 1):
        folder.ledger(name, [record(number)])
    writer = start(change + KILL_EVERYWHERE, *names, stdout=subprocess.PIPE, text=True)
    states = writer.communicate()[0].split()
    assert writer.returncode == 0
    assert set(states) == {"old", "new"}
    assert min(states.count("old"), states.count("new")) > 3
    assert sorted(set(os.listdir(folder.path)) - {".ledger-lint"}) == names


@posix_only
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_disk_that_fills_up_leaves_the_old_ledger(folder, suffix):
    import resource

    file = folder.ledger(f"a.{suffix}", [record(number) for number in range(1, 30)])
    before = file.read_bytes()

    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2,) * 2)

    command = [*COMMAND, "withdraw", file.name, "R-0001", "--reason", "Cut."]
    quiet = environment() | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, env=quiet, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert done.returncode == 2
    assert "Nothing was changed" in done.stderr
    assert file.read_bytes() == before
    assert os.listdir(folder.path) == [file.name]
    assert add_records(file, [draft()], AGENT, Options()).records[0]["id"] == "R-0030"
