"""A cited work's file, ready to be looked at: even a scan, which cannot be searched."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger_lint.errors import Refused
from ledger_lint.files import fingerprint
from ledger_lint.project.source_files import SourceFile
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.view.pages import Pages, pages_in
from ledger_lint.sources.view.pointing import Pointer
from ledger_lint.workflows.sources.browsing import Opened, list_sources, open_source
from ledger_lint.workflows.sources.cited_works import CitedWorks

_MOST_KEPT = 8


class Shown(NamedTuple):
    source: SourceFile
    pages: Pages
    pointer: Pointer
    opened: Opened | None
    """None if it has no text to search."""
    cautions: Sequence[str]


class Shelf:
    """Keeps the sources that were last looked at, and one PDF reader for them all."""

    def __init__(self) -> None:
        self._reader = PdfReader()
        self._reader.launch()
        self._kept: dict[tuple[str, SourceFile, str], Shown] = {}

    def show(self, works: CitedWorks, key: str) -> Shown:
        [(_, source, why_none)] = list_sources(works, [key])
        if source is None:
            raise Refused(f"{str(why_none)[0].upper()}{str(why_none)[1:]}.")
        name = key, source, fingerprint(source.file)
        shown = self._kept.pop(name, None) or self._open(works, key, source)
        self._kept = dict([*self._kept.items(), (name, shown)][-_MOST_KEPT:])
        return shown

    def close(self) -> None:
        self._reader.close()

    def _open(self, works: CitedWorks, key: str, source: SourceFile) -> Shown:
        try:
            opened = open_source(works, key)
            source, cautions = opened.source, opened.cautions
        except Refused as refusal:
            opened, cautions = None, [str(refusal)]
        try:
            pages, parts = pages_in(source.file, self._reader), opened.text.parts if opened else ()
        except Unreadable as cause:
            raise Refused(f"{source.file.name} {cause}.") from None
        return Shown(source, pages, Pointer(pages, parts), opened, cautions)
