"""The line of progress, at a real pseudo-terminal."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from ledger_lint import progress
from tests.support import ROOT, need

_PROGRAM = """
import sys, time
from ledger_lint import progress
from ledger_lint.cli import console, progress_line

progress_line.QUIET_SECONDS = float(sys.argv[1])
with console.showing_progress(), progress.step(sys.argv[2]):
    time.sleep(0.3)
    console.say("Half")
    time.sleep(0.3)
console.say("Done")
"""


def command(quiet_seconds=0, message="Reading a.pdf"):
    return [sys.executable, "-X", "utf8", "-c", _PROGRAM, str(quiet_seconds), message]


def printed_at_terminal(words, **variables):
    need(hasattr(os, "openpty"), "a pseudo-terminal")
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 30))
    environment = {**os.environ, "TERM": "xterm", "PRE_COMMIT": "", **variables}
    subprocess.run(words, stdout=terminal, stderr=terminal, env=environment, cwd=ROOT, check=True)
    os.close(terminal)
    data = b""
    with open(screen, "rb", buffering=0) as opened, suppress(OSError):
        while chunk := opened.read(4096):
            data += chunk
    return data.decode()


def left_on_screen(printed):
    lines = []
    for line in printed.split("\r\n"):
        shown = ""
        for part in line.split("\r"):
            shown = part + shown[len(part) :]
        lines.append(shown.rstrip())
    return lines


@pytest.mark.slow
def test_the_line_appears_during_one_long_step_and_leaves_no_trace():
    printed = printed_at_terminal(command())
    assert all("s] Reading a.pdf" in half for half in printed.split("Half"))
    assert left_on_screen(printed) == ["Half", "Done", ""]


@pytest.mark.slow
def test_the_line_fits_the_terminal_and_cannot_drive_it():
    printed = printed_at_terminal(command(message="\x1b[2J" + "蘭" * 40))
    assert "\r[0 s] \\x1b[2J" + "蘭" * 8 + "\r" in printed
    assert "\x1b" not in printed


@pytest.mark.slow
@pytest.mark.parametrize(("quiet", "variables"), [(60, {}), (0, {"TERM": "dumb"}), (0, {"PRE_COMMIT": "1"})])
def test_quick_work_and_terminals_that_cannot_redraw_show_nothing(quiet, variables):
    assert printed_at_terminal(command(quiet), **variables) == "Half\r\nDone\r\n"


@pytest.mark.slow
def test_a_pipe_gets_nothing():
    assert subprocess.run(command(), capture_output=True, cwd=ROOT, check=True).stderr == b""


def test_the_innermost_step_is_heard_and_a_failure_ends_them_all():
    heard = []
    with progress.told_to(heard.append), suppress(KeyError), progress.step("Checking"):
        for name in progress.each("abc", "Reading file", str.upper):
            {"a": 1}[name]
    assert heard == ["Checking", "Reading file 1 of 3: A", "Reading file 2 of 3: B", "Checking", ""]
