"""Reads a page's text in its right order, however the page is turned."""

from collections import Counter
from typing import Any

from ledger_lint.sources.pdf.worker.characters import Characters

_UPSIDE_DOWN_AT = {(1, 0): 180, (0, 1): 270, (0, -1): 90}
"""By the way in which lines run, the rotation that stands them on their heads."""
_SAMPLES = 20


def textpage_of(page: Any) -> Any:
    """PDFium would give the pieces of each line backwards where a page is shown upside down."""
    textpage, rotation = page.get_textpage(), page.get_rotation()
    if not rotation or not (count := textpage.count_chars()):
        return textpage
    directions = Counter(map(Characters(textpage).direction, range(0, count, count // _SAMPLES + 1)))
    if _UPSIDE_DOWN_AT.get(directions.most_common(1)[0][0]) != rotation:
        return textpage
    page.set_rotation((rotation + 180) % 360)
    textpage = page.get_textpage()
    page.set_rotation(rotation)
    return textpage
