"""Jupyter notebooks. Positions are those of the `.ipynb` file, which is what an annotation can point at."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ledger_lint.document.values import dig
from ledger_lint.manuscript.bibliography.data import load_json, strings
from ledger_lint.manuscript.model import FileText, Position
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument

_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_CHARACTER = re.compile(r"(?is)\\ud[89ab]..\\u....|\\u....|\\.|.")


class Cell(FileText):
    def __init__(self, notebook: FileText, text: str, start: int, end: int) -> None:
        super().__init__(notebook.file, text)
        self._notebook, self._span = notebook, (start, end)
        self._origins: list[int] = []

    def position(self, index: int) -> Position:
        text = self._notebook.text
        self._origins = self._origins or [
            character.start()
            for line in _STRING.finditer(text, *self._span)
            for character in _CHARACTER.finditer(text, *line.span(1))
        ]
        return self._notebook.position(self._origins[index] if index < len(self._origins) else self._span[1])


def cells_of(document: MarkdownDocument, source: FileText) -> Iterator[tuple[Cell, bool]]:
    """Each cell, and whether it is text rather than code."""
    try:
        cells = dig(load_json(source.text), "cells")
        if not isinstance(cells, list):
            raise ValueError("it has no cells")
    except ValueError as error:
        document.reading.miss(f"cannot read {source.file.name}: {error}", source.position(0))
        return
    written = _written_sources(source.text)
    for cell in cells:
        lines = dig(cell, "source")
        if not lines:
            continue
        start, end = next((span for value, span in written if value == lines), (0, 0))
        # A space takes the place of each carriage return, so that offsets stay true.
        text = "".join(strings(lines)).replace("\r", " ")
        for label in strings(dig(cell, "metadata", "label")):
            document.label(label, source, start)
        kind = dig(cell, "cell_type")
        if not document.reading.admits(found := Cell(source, text, start, end)):
            return
        yield found, kind == "markdown" or (kind == "raw" and text.startswith("---"))


def _written_sources(text: str) -> Iterator[tuple[Any, tuple[int, int]]]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while key := re.compile(r'"source"\s*:\s*(?=["\[])').search(text, at):
        at = key.end()
        with suppress(ValueError):
            value, at = decoder.raw_decode(text, at)
            yield value, (key.end(), at)
