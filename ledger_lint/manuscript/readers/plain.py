"""Plain text. Its citations can only be typed."""

import re

from ledger_lint.manuscript.readers.reading import Reading


def read(reading: Reading) -> None:
    reading.marks_citations = False
    if source := reading.load(reading.main):
        for paragraph in re.finditer(r"\S[^\n]*+(?:\n[^\S\n]*+\S[^\n]*+)*+", source.text):
            reading.prose.add(paragraph[0], source, paragraph.start())
            reading.prose.end_paragraph()
