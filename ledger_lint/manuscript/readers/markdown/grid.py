"""Pandoc's grid tables, in which a cell's text goes on below it and not beside it."""

import re
from collections.abc import Iterator

_ROW = re.compile(r"\n\+[-=:+]+\+[ \t]*(?=\n|\Z)|\n(\|[^\n]*)")

Cell = list[tuple[int, int]]


def cells(text: str, at: int, end: int) -> Iterator[tuple[Cell, int]]:
    """From the end of the top border: the lines of each cell, and where its row ends."""
    lines: list[Cell] = []
    while line := _ROW.match(text, at, end):
        at = line.end()
        if line[1]:
            lines.append(
                [cell.span() for cell in re.compile(r"(?:[^|\\]|\\.)+").finditer(text, *line.span(1))]
            )
            continue
        if not lines:
            return
        for column in range(max(map(len, lines))):
            yield [spans[column] for spans in lines if column < len(spans)], at
        lines = []
