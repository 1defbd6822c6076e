"""The process that runs PDFium, so that a file which hangs or crashes it costs only that file.

It reads one JSON request a line and writes one JSON reply a line. A reply's `bytes` follow its line.
"""

import faulthandler
import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pypdfium2

from ledger_lint import limits
from ledger_lint.files import fingerprint
from ledger_lint.sources.pdf.worker.glyphs import text_of, vetted_text_of
from ledger_lint.sources.pdf.worker.highlights import highlights_on
from ledger_lint.sources.pdf.worker.lines import read_sheet
from ledger_lint.sources.pdf.worker.notes import add_notes, printed_on, protection_of
from ledger_lint.sources.pdf.worker.outlines import outlines_of
from ledger_lint.sources.pdf.worker.pictures import picture_of, words_on
from ledger_lint.sources.pdf.worker.turning import textpage_of

_MOST_MEMORY = 1_400 * limits.MB
_STEPS_A_FILE = 15
_OF_ONE_PAGE = frozenset(("sheet", "vetted", "words", "picture"))


class _TooMuchText(Exception):
    pass


class _WatchedBuffer(io.BytesIO):
    """Tells of each write, so that saving a large file is not taken for a hang."""

    def __init__(self, on_write: Callable[[], None]) -> None:
        super().__init__()
        self._on_write = on_write

    def write(self, data: Any) -> int:
        self._on_write()
        return super().write(data)


class _PdfFile:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._quiet = os.open(os.devnull, os.O_WRONLY)
        self._open: tuple[str, Any] | None = None

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        self._restart_watchdog()
        try:
            if "outlines" in request:
                return {"outlines": outlines_of(request["outlines"])}
            document = self._document(request["file"], reuse=not _OF_ONE_PAGE.isdisjoint(request))
            if "vetted" in request:
                with closing(document[request["vetted"]]) as page:
                    return {"vetted": vetted_text_of(textpage_of(page)).replace("\r\n", "\n")}
            if "sheet" in request:
                return {"sheet": read_sheet(document[request["sheet"]])}
            if "words" in request:
                return {"words": words_on(document[request["words"]])}
            if "picture" in request:
                picture = picture_of(document[request["picture"]], request["width"])
                self._close()  # a reader may look for hours, and Windows cannot rename a file that is open
                return {"bytes": picture}
            if "highlights" in request:
                return {"highlights": list(self._highlights(document))}
            if "printed" in request:
                return {"printed": list(self._printed(document))}
            if "notes" in request:
                return self._copy_with_notes(document, request["notes"], request["added"])
            pages = list(self._texts(document, min(len(document), request["most"] or len(document))))
            return {"pages": pages, "labels": [_label(document, index) for index in range(len(pages))]}
        except pypdfium2.PdfiumError as error:
            locked = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
            return {"error": "is encrypted" if error.err_code in locked else "is damaged or not a PDF"}
        except _TooMuchText:
            return {"error": f"is too large to read: its text {limits.exceeded(limits.PDF_TEXT)}"}
        except (OverflowError, MemoryError):
            return {"error": "is too large to read"}
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _restart_watchdog(self) -> None:
        # This watchdog is a C thread, so it ends the process even while PDFium holds the interpreter.
        faulthandler.dump_traceback_later(self._patience, exit=True, file=self._quiet)
        self._restarted_at = time.monotonic()

    def _note_progress(self) -> None:
        if time.monotonic() - self._restarted_at > self._patience / 10:
            self._restart_watchdog()

    def _document(self, file: str, reuse: bool) -> Any:
        version = fingerprint(Path(file))
        if self._open and not (reuse and self._open[0] == version):
            self._close()
        self._open = self._open or (version, pypdfium2.PdfDocument(file))
        return self._open[1]

    def _close(self) -> None:
        if self._open:
            self._open[1].close()
            self._open = None

    def _highlights(self, document: Any) -> Iterator[tuple[int, str]]:
        for index, page in enumerate(self._pages(document, range(len(document)))):
            yield from ((index, text) for text in highlights_on(page))

    def _printed(self, document: Any) -> Iterator[tuple[str, list[str]]]:
        size = 0
        for text, authors in map(printed_on, self._pages(document, range(len(document)))):
            if (size := size + len(text)) > limits.PDF_TEXT:
                raise _TooMuchText
            yield text, authors

    def _pages(self, document: Any, indexes: Iterable[int]) -> Iterator[Any]:
        for index in indexes:
            self._restart_watchdog()
            yield (page := document[index])
            page.close()

    def _copy_with_notes(self, document: Any, notes: list[list[Any]], added: str) -> dict[str, Any]:
        by_page: dict[int, list[list[Any]]] = {}
        for index, *note in notes:
            by_page.setdefault(index, []).append(note)
        for page, own in zip(self._pages(document, by_page), by_page.values(), strict=True):
            add_notes(page, own)
        self._restart_watchdog()
        with closing(pypdfium2.PdfDocument(added.encode())) as pages:
            document.import_pages(pages)
        document.save(copy := _WatchedBuffer(self._note_progress))
        # PDFium goes on as if nothing had happened when a write fails.
        if not (data := copy.getvalue())[-20:].rstrip().endswith(b"%%EOF"):
            raise MemoryError
        return {"bytes": data, "protection": protection_of(document)}

    def _texts(self, document: Any, count: int) -> Iterator[str]:
        deadline, size = time.process_time() + _STEPS_A_FILE * self._patience, 0
        for index in range(count):
            page = document[index]
            text = text_of(textpage_of(page))
            page.close()
            size += len(text)
            if size > limits.PDF_TEXT:
                raise _TooMuchText
            if time.process_time() > deadline:
                raise OverflowError
            self._note_progress()
            yield text.replace("\r\n", "\n")


def _label(document: Any, index: int) -> str:
    try:
        return str(document.get_page_label(index))
    except ValueError:
        return ""


def serve(patience: float) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    reader = _PdfFile(patience)
    print("{}", flush=True)
    for line in sys.stdin:
        reply = reader.answer(json.loads(line))
        data = reply.pop("bytes", b"")
        sys.stdout.buffer.write(json.dumps(reply | {"size": len(data)}).encode() + b"\n")
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
