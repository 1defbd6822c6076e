"""Shows progress on one line of a terminal. It uses no escape codes, which old Windows consoles lack."""

import math
import os
import threading
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ledger_lint.text.messages import printable

QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressLine:
    """A thread draws it, so that it also appears during one long step."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal, self._lock = terminal, threading.RLock()
        self._message = self._shown = ""
        self._busy_since = self._idle_since = -math.inf
        self._is_drawing = False

    def tell(self, message: str) -> None:
        with self._lock:
            now = time.monotonic()
            if not self._message and now - self._idle_since > QUIET_SECONDS:
                self._busy_since = now
            self._message = message
            if not message:
                self._idle_since = now
                self._show("")
            elif not self._is_drawing:
                self._is_drawing = True
                threading.Thread(target=self._keep_drawing, daemon=True).start()

    @contextmanager
    def erased(self) -> Iterator[None]:
        """For other output."""
        with self._lock:
            self._show("")
            yield

    def _keep_drawing(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_DRAWS)
            with self._lock:
                if not self._message:
                    self._is_drawing = False
                    return
                if (seconds := time.monotonic() - self._busy_since) >= QUIET_SECONDS:
                    self._show(self._fitted(f"[{seconds:.0f} s] {printable(self._message)}"))

    def _fitted(self, text: str) -> str:
        """It leaves the last column free, since some terminals go to the next line when that is written."""
        columns = 0
        with suppress(OSError, ValueError):
            columns = os.get_terminal_size(self._terminal.fileno()).columns
        encoding = self._terminal.encoding
        text = text.encode(encoding, "replace").decode(encoding)
        while _width(text) >= (columns or 80):
            text = text[:-1]
        return text

    def _show(self, text: str) -> None:
        if text != self._shown:
            blanks, self._shown = " " * _width(self._shown), text
            with suppress(OSError, ValueError):
                self._terminal.write(f"\r{blanks}\r{text}")
                self._terminal.flush()


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
