"""Reads the contents that git holds, all through one process."""

import os
import subprocess
import weakref
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger_lint import git

_MOST_BYTES_TO_SKIP = 2**22


class Content(NamedTuple):
    size: int
    data: bytes
    """Shorter than `size` if only the start was asked for."""


class ObjectReader:
    """The process starts at the first request, and ends with this object."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._process: subprocess.Popen[bytes] | None = None
        self._last: tuple[str, Content] | None = None

    def read(self, id: str, limit: int = -1) -> Content | None:
        """At least the first `limit` bytes, or None if git cannot give them. `id` may be `commit:path`."""
        if self._last and self._last[0] == id:
            return self._last[1]
        try:
            content = None if "\n" in id else self._ask(id, limit)
        except OSError:
            self._stop()
            return None
        if content and len(content.data) == content.size:
            self._last = id, content
        return content

    def data(self, id: str) -> bytes | None:
        content = self.read(id)
        return content.data if content else None

    def _ask(self, id: str, limit: int) -> Content | None:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        process.stdin.write(os.fsencode(id) + b"\n")
        process.stdin.flush()
        if not (heading := process.stdout.readline()):
            raise BrokenPipeError
        last_word = heading.rstrip().rpartition(b" ")[2]
        if not last_word.isdigit():
            return None
        size = int(last_word)
        if limit >= 0 and size - limit > _MOST_BYTES_TO_SKIP:
            start = process.stdout.read(limit)
            self._stop()  # a new process costs less than unpacking the rest
            return Content(size, start)
        data = process.stdout.read(size)
        return Content(size, data) if process.stdout.read(1) == b"\n" else None

    def _start(self) -> "subprocess.Popen[bytes]":
        # In a partial clone git would download what it lacks, which only a CI job may do.
        is_a_job = os.environ.get("GITHUB_ACTIONS") or os.environ.get("GITLAB_CI")
        offline = () if is_a_job else ("-c", "protocol.allow=never")
        self._process = subprocess.Popen(
            [*git.COMMAND, *offline, "cat-file", "--batch"],
            cwd=self.root,
            env=git.environment(self.root),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._finalizer = weakref.finalize(self, _end, self._process)
        return self._process

    def _stop(self) -> None:
        if self._process:
            self._finalizer()
        self._process = None


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Leaving the block closes the pipes, which ends git, and waits for that."""
    with suppress(OSError), process:
        pass
