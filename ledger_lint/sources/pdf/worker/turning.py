"""Reads a page's text in its right order, however the page is turned."""

from collections import Counter
from typing import Any

from ledger_lint.sources.pdf.worker.characters import Characters

_UPRIGHT_AT = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}
"""By the way in which lines run, the rotation that shows them upright."""
_SAMPLES = 20


def textpage_of(page: Any) -> Any:
    """PDFium sorts a line's pieces as they are shown, which jumbles them on a page that was turned."""
    textpage, rotation = page.get_textpage(), page.get_rotation()
    if not rotation or not (count := textpage.count_chars()):
        return textpage
    directions = Counter(map(Characters(textpage).direction, range(0, count, count // _SAMPLES + 1)))
    if (upright := _UPRIGHT_AT[directions.most_common(1)[0][0]]) == rotation:
        return textpage
    page.set_rotation(upright)
    textpage = page.get_textpage()
    page.set_rotation(rotation)
    return textpage
