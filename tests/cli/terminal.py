"""The command at a real pseudo-terminal, answered one question at a time."""

import os
import re
import select
import subprocess
import time
from contextlib import contextmanager

from tests.support import COMMAND, ROOT, need

_QUESTION = re.compile(rb"(?:: |\? |\] )(?: \r)?\Z")
"""A question that fills its line exactly is followed by a space and a carriage return."""
_PROGRESS = re.compile(rb"\r *\r(?:\[\d+ s\][^\r]*)?")
"""It appears only on a busy machine, and is erased again."""


class Terminal:
    def __init__(self, keyboard):
        self._keyboard = keyboard
        self.answers = 0
        self.screen = self._read()
        """What was printed since the last answer, with white space as single spaces."""

    def answer(self, *lines):
        """Several lines are pasted at once."""
        os.write(self._keyboard, "".join(f"{line}\n" for line in lines).encode())
        self.answers += 1
        self.screen = self._read()
        return self.screen

    def type(self, keys):
        """For keys that bring no new question. They must not arrive together with the next."""
        os.write(self._keyboard, keys.encode())
        time.sleep(0.3)

    def slip(self, keys):
        """For what is no answer."""
        assert "Press one of the keys above" in self.press(keys)

    def press(self, *keys):
        """One at a time, without Enter."""
        for key in keys:
            os.write(self._keyboard, key.encode())
            self.answers += 1
            self.screen = self._read()
        return self.screen

    def _read(self):
        """Until the command waits at a question, or ends."""
        data = b""
        while select.select([self._keyboard], [], [], 0.02 if _is_asking(data) else 30)[0]:
            try:
                data += (chunk := os.read(self._keyboard, 65536))
            except OSError:
                break
            if not chunk:
                break
        return " ".join(_PROGRESS.sub(b"", data).decode().split())


def _is_asking(printed):
    return _QUESTION.search(_PROGRESS.sub(b"", printed))


@contextmanager
def at_terminal(*arguments):
    need(hasattr(os, "openpty"), "a pseudo-terminal")
    keyboard, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    with subprocess.Popen([*COMMAND, *arguments], env=environment, **streams) as process:
        os.close(terminal)
        try:
            yield Terminal(keyboard)
        finally:
            process.kill()
            os.close(keyboard)
