"""Whether a page's extracted text is its real text. Only then can a quote be called absent."""

import re
from collections import Counter
from collections.abc import Sequence

_MOSTLY = 0.5
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_FEWEST_CHARACTERS = 40


def is_blank(page: str) -> bool:
    return len("".join(page.split())) < _FEWEST_CHARACTERS


def is_garbled(page: str) -> bool:
    """A font with no map to Unicode gives control codes, punctuation, or letters that form no words."""
    visible = re.sub(r"[\s0-9]|[.,_·-]", "", page)
    if len(visible) < _FEWEST_CHARACTERS:
        return False
    letters = re.sub(r"[\W_]", "", visible)
    latin = re.sub("[^a-zA-Z]", "", letters).lower()
    is_alphabetic = len(re.findall("[\0-\u024f]", visible)) > _MOSTLY * len(visible)
    if len(_UNMAPPED.findall(visible)) > 0.1 * len(visible):
        return True
    if not is_alphabetic:
        return False
    vowels = sum(map(latin.count, "aeiouy"))
    return len(latin) < _MOSTLY * len(visible) or (len(latin) > 100 and vowels < 0.25 * len(latin))


def repeats_one_stamp(pages: Sequence[str]) -> bool:
    """Archives print a download notice on every page of a scan, and that is then all of its text."""
    texts = Counter(re.sub(r"[\s\d]", "", page) for page in pages)
    return 2 * max(texts.values()) > len(pages)
