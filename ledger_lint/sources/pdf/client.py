"""Asks worker processes for a PDF's text. A worker that died is replaced."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger_lint.sources.model import Highlight, Line, Link, Sheet, Unreadable

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

PATIENCE_SECONDS = 15.0
"""How long opening a file or reading one page may take."""

# With -P and our own path, a module in the current folder cannot stand in for one that we import.
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from ledger_lint.sources.pdf.worker.main import serve; serve(float(sys.argv[1]))"
)
_KEEP_FREED_MEMORY = {"MALLOC_TOP_PAD_": str(16 << 20)}
"""Otherwise Linux takes memory back after every page, which is a quarter of the time of reading it."""
_KILLED = (-2, -9, -15, 0xC000013A)
"""The status after SIGINT, SIGKILL, SIGTERM and Ctrl+C on Windows. None of those comes from a file."""
_STOPPED = "was not read, because the PDF reader was stopped"
_MOST_THREADS = 4
"""Bounds the memory. More would also outrun the one process that uses their answers."""


class Note(NamedTuple):
    page: int
    spans: list[tuple[int, int]]
    """The characters to highlight. With none, the note stands in the page's corner."""
    text: str
    author: str
    colour: tuple[int, int, int]


class Copy(NamedTuple):
    data: bytes
    is_signed: bool
    forbids_notes: bool


class PdfReader:
    """Threads may share it. Each question takes an idle worker, or else starts one."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._idle: dict[_Worker, int] = {}
        """Each with the thread that last used it, for whose kind of question its caches are filled."""
        self._threads: ThreadPoolExecutor | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def text(self, file: Path, most_pages: int | None = None) -> tuple[list[str], list[str]]:
        """Each page's text, and each page's embedded label."""
        reply = self._ask({"file": str(file), "most": most_pages})
        return reply["pages"], reply["labels"]

    def vetted(self, file: Path, index: int) -> str:
        """One page's text, with a mark before each character that is not trusted as it is stored."""
        return str(self._ask({"file": str(file), "vetted": index})["vetted"])

    def sheet(self, file: Path, index: int) -> Sheet:
        return as_sheet(self._ask({"file": str(file), "sheet": index})["sheet"])

    def picture(self, file: Path, index: int, width: int) -> bytes:
        """A PNG of one page, about this many pixels wide."""
        return bytes(self._ask({"file": str(file), "picture": index, "width": width})["bytes"])

    def words(self, file: Path, index: int) -> list[tuple[str, list[float]]]:
        """Each word of one page, with its box in percent of the picture."""
        return list(self._ask({"file": str(file), "words": index})["words"])

    def highlights(self, file: Path) -> list[Highlight]:
        return [Highlight(*one) for one in self._ask({"file": str(file), "highlights": True})["highlights"]]

    def printed(self, file: Path) -> tuple[list[str], list[str]]:
        """Each page's characters as a `Note` counts them, and the authors of the notes that it has."""
        pages = self._ask({"file": str(file), "printed": True})["printed"]
        return [text for text, _ in pages], [author for _, authors in pages for author in authors]

    def outlines(self, characters: str) -> dict[str, tuple[float, str]]:
        """The width and the drawing of each that a font on this computer has."""
        return dict(self._ask({"outlines": characters})["outlines"])

    def copy_with_notes(self, file: Path, notes: list[Note], added: str) -> Copy:
        """`added` is the text of a PDF whose pages go at the end.

        The copy comes through the pipe, since PDFium would not tell that a full disk had cut a file short.
        """
        reply = self._ask({"file": str(file), "notes": notes, "added": added})
        return Copy(reply["bytes"], *reply["protection"])

    @property
    def threads(self) -> "ThreadPoolExecutor":
        """For jobs that use this reader: one for each core."""
        from concurrent.futures import ThreadPoolExecutor

        self._threads = self._threads or ThreadPoolExecutor(min(_cores(), _MOST_THREADS))
        return self._threads

    def launch(self) -> None:
        """Starts a worker without waiting for it, so that it is ready by the first question."""
        with suppress(Unreadable):
            self._give_back(self._take_worker())

    def close(self) -> None:
        """Also ends the jobs of `threads`, however long their pages would take."""
        with self._lock:
            self._is_closed = True
        for worker in self._workers:
            worker.kill()
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _ask(self, request: dict[str, Any], is_second_try: bool = False) -> Any:
        """The worker's reply. One that died may have been paused or killed, so the file gets a second try."""
        worker = self._take_worker()
        try:
            reply = worker.ask(request)
        except (OSError, ValueError):
            status = worker.close()
            if not worker.has_started:
                raise _not_started() from None
            if not is_second_try:
                return self._ask(request, is_second_try=True)
            if status in _KILLED or self._is_closed:
                raise Unreadable(_STOPPED, lasting=False) from None
            raise Unreadable("hangs or crashes the PDF reader") from None
        self._give_back(worker)
        if "error" in reply:
            raise Unreadable(reply["error"])
        return reply

    def _give_back(self, worker: "_Worker") -> None:
        with self._lock:
            self._idle[worker] = threading.get_ident()

    def _take_worker(self) -> "_Worker":
        with self._lock:
            if self._is_closed:
                raise Unreadable(_STOPPED, lasting=False)
            if self._idle:
                worker = min(self._idle, key=lambda one: self._idle[one] != threading.get_ident())
                del self._idle[worker]
                return worker
            try:
                self._workers.append(worker := _Worker())
            except OSError:
                raise _not_started() from None
            return worker


class _Worker:
    def __init__(self) -> None:
        self.has_started = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(PATIENCE_SECONDS), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_KEEP_FREED_MEMORY | dict(os.environ),
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, request: dict[str, Any]) -> Any:
        """Raises `OSError` or `ValueError` if the process has died."""
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        self.has_started = self.has_started or any(line.strip() == b"{}" for line in answers)
        questions.write(json.dumps(request).encode() + b"\n")
        questions.flush()
        reply = json.loads(answers.readline())
        reply["bytes"] = answers.read(reply["size"])
        if len(reply["bytes"]) < reply["size"]:
            raise BrokenPipeError
        return reply

    def kill(self) -> None:
        with suppress(OSError):
            self._process.kill()

    def close(self) -> int | None:
        """Returns the exit status."""
        with suppress(OSError), self._process:
            self.kill()
        return self._process.returncode


def _not_started() -> Unreadable:
    return Unreadable("was not read, because the PDF reader (pypdfium2) did not start", lasting=False)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def as_sheet(stored: list[Any]) -> Sheet:
    lines, bottom, top, is_scanned, links = stored
    return Sheet([Line(*one) for one in lines], bottom, top, is_scanned, [Link(*one) for one in links])
