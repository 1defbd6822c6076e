"""Shows wrapped text, and asks questions that one key answers."""

import os
import select
import shutil
import signal
import sys
import textwrap
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import click

from ledger_lint.cli import console
from ledger_lint.text.messages import printable

ENTER = "\n"
MOVING_ON = {"k": "skip", "b": "go back", "q": "quit"}
_PAUSE = 0.3
_typed_ahead: deque[str] = deque()


class Skip(Exception):
    pass


class Back(Exception):
    pass


class Quit(Exception):
    pass


def move_on_if_asked(key: str) -> None:
    if way := {"k": Skip, "b": Back, "q": Quit}.get(key):
        raise way


def show(text: str, indent: str = "", further_indent: str | None = None) -> None:
    width = max(40, min(shutil.get_terminal_size().columns - 1, 110))
    wrapper = textwrap.TextWrapper(
        width, indent, further_indent or indent, break_long_words=False, break_on_hyphens=False
    )
    for line in wrapper.wrap(printable(" ".join(text.split(ENTER)))):
        console.say(line)


def show_labelled(label: str, text: str | None) -> None:
    if text:
        show(f"{label + ':':<11} {text}", "  ", " " * 14)


def choose(
    question: str, choices: Mapping[str, str], words: Mapping[str, str] = {}, takes_text: bool = False
) -> str:
    """The key of a choice, or what one of `words` stands for. With `takes_text`, any other starts a line.

    A choice with no description is offered without being listed.
    """
    listed = (f"[{'Enter' if key == ENTER else key}] {text}" for key, text in choices.items() if text)
    show("  ".join(one.replace(" ", "\xa0") for one in listed))
    with _terminal_without("ECHO"):
        console.write(f"{question}: ")
        while (answer := _answer(choices, words, takes_text)) is None:
            # The rest of a word that was typed by mistake must not be taken for keys.
            while _is_waiting(_PAUSE):
                _read()
            console.write(f"\nPress one of the keys above. {question}: ")
    if takes_text and answer not in choices and not answer.endswith(ENTER):
        return _line_starting_with(answer).strip()
    console.say(answer.strip())
    return answer if answer in choices else answer.strip()


def _line_starting_with(start: str) -> str:
    if (readline := sys.modules.get("readline")) is None:
        return start + input(printable(start))
    readline.set_startup_hook(lambda: readline.insert_text(start))
    try:
        return input()
    finally:
        readline.set_startup_hook()


def _answer(choices: Mapping[str, str], words: Mapping[str, str], takes_text: bool) -> str | None:
    """None for what is no answer: an arrow key, or text that was pasted where a key is asked for."""
    typed = _typed_ahead.popleft() if _typed_ahead else _read()
    line = typed.strip().lower()
    if typed.startswith("\x1b") or not (line or typed == ENTER):
        return None
    if line in words or (line or typed) in choices:
        return words.get(line) or line or typed
    if takes_text:
        return typed if line.isprintable() and line else None
    if len(line) == 2 and line[0] in choices and line[1] in "+-":
        _typed_ahead.append(line[1])
        return line[0]
    return None


def _read() -> str:
    """One key, or all of a text that arrives at once."""
    if not sys.stdin.isatty():
        typed = sys.stdin.readline()
    elif sys.platform == "win32":
        typed = click.getchar()
        typed = "\x1b" if len(typed) > 1 else typed  # such as an arrow key
        while _is_waiting(0):
            typed += click.getchar()
    else:
        typed = os.read(sys.stdin.fileno(), 4096).decode(sys.stdin.encoding, "replace")
    if typed in ("", "\x04"):
        raise click.Abort
    return typed.replace("\r\n", ENTER).replace("\r", ENTER)


def _is_waiting(seconds: float) -> bool:
    """Whether a key is pressed within this time."""
    if not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], seconds)[0])


@contextmanager
def keyboard() -> Iterator[None]:
    """Hands over each key at once. A terminal that collects whole lines also cuts a long one short."""
    with suppress(ImportError):
        import readline  # noqa: F401  # lets `input` edit a line, now that the terminal does not

    with _terminal_without("ICANON"):
        yield


@contextmanager
def _terminal_without(flag: str) -> Iterator[None]:
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
    else:
        import termios

        before, wanted = (termios.tcgetattr(sys.stdin) for _ in range(2))
        wanted[3] &= ~getattr(termios, flag)
        wanted[6][termios.VMIN], wanted[6][termios.VTIME] = 1, 0
        termios.tcsetattr(sys.stdin, termios.TCSANOW, wanted)
        # After Ctrl-Z, the shell hands the terminal back in its own mode.
        handler = signal.signal(
            signal.SIGCONT, lambda *_: termios.tcsetattr(sys.stdin, termios.TCSANOW, wanted)
        )
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, handler)
            with suppress(termios.error):  # the window was closed
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
