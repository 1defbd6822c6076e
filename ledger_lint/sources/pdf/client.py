"""Asks the worker process for a PDF's text. A worker that died is replaced."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.sources.model import Highlight, Line, Link, Sheet, Unreadable

PATIENCE_SECONDS = 15.0
"""How long opening a file or reading one page may take."""

# With -P and our own path, a module in the current folder cannot stand in for one that we import.
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from ledger_lint.sources.pdf.worker.main import serve; serve(float(sys.argv[1]))"
)
_KEEP_FREED_MEMORY = {"MALLOC_TOP_PAD_": str(16 << 20)}
"""Otherwise Linux takes memory back after every page, which is a quarter of the time of reading it."""
_KILLED = (-9, -15)
"""The status after SIGKILL and SIGTERM, which come from the user or the system and never from a file."""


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
    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._is_ready = False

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

    def launch(self) -> None:
        """Starts the worker without waiting for it, so that it is ready by the first question."""
        if self._worker:
            return
        self._is_ready = False
        with suppress(OSError):
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(PATIENCE_SECONDS), *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_KEEP_FREED_MEMORY | dict(os.environ),
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            with suppress(OSError), worker:
                worker.kill()

    def _ask(self, request: dict[str, Any], is_second_try: bool = False) -> Any:
        """The worker's reply. One that died may have been paused or killed, so the file gets a second try."""
        worker = self._ready_worker()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(json.dumps(request).encode() + b"\n")
            worker.stdin.flush()
            reply = json.loads(worker.stdout.readline())
            reply["bytes"] = worker.stdout.read(reply["size"])
            if len(reply["bytes"]) < reply["size"]:
                raise BrokenPipeError
        except (OSError, ValueError):
            self.close()
            if not is_second_try:
                return self._ask(request, is_second_try=True)
            if worker.returncode in _KILLED:
                raise Unreadable("was not read, because the PDF reader was stopped", lasting=False) from None
            raise Unreadable("hangs or crashes the PDF reader") from None
        if "error" in reply:
            raise Unreadable(reply["error"])
        return reply

    def _ready_worker(self) -> "subprocess.Popen[bytes]":
        self.launch()
        if (worker := self._worker) and worker.stdout:
            with suppress(OSError):
                self._is_ready = self._is_ready or any(line.strip() == b"{}" for line in worker.stdout)
            if self._is_ready:
                return worker
        self.close()
        raise Unreadable("was not read, because the PDF reader (pypdfium2) did not start", lasting=False)


def as_sheet(stored: list[Any]) -> Sheet:
    lines, bottom, top, is_scanned, links = stored
    return Sheet([Line(*one) for one in lines], bottom, top, is_scanned, [Link(*one) for one in links])
