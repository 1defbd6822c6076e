"""Where the sentences of a source's running text start, whatever marks and hints it holds."""

import re
from collections.abc import Sequence

from ledger_lint.sources.model import MISDRAWN, ODD_FONT, REDRAWN
from ledger_lint.sources.text.marks import marks_in
from ledger_lint.text.sentence_ends import CITATION, sentence_starts

_HINTS = ODD_FONT + MISDRAWN + REDRAWN
_HINT = re.compile(f"[{_HINTS}]")
_UNIT = re.compile(r"(?<=[0-9])(?: ?[°◦�] ?[CF]| ?[ghmsLlM]|[a-f])(?=\. )")
"""The letter in `24 h.` or `Fig. 1b.`, which would be taken for somebody's initial."""
_IN_BRACKETS = re.compile(r"\([^()]{1,120}\)")


def starts_in(text: str) -> list[int]:
    """The offset of each sentence. None starts within brackets, or at the mark of a footnote."""
    simple = list(re.sub(r"[\0-\x1f]|[^\S ]", " ", text))
    for start, end in marks_in(text, flattened=True):
        simple[start:end] = CITATION * (end - start)
    bare = "".join(simple)
    kept: Sequence[int] = range(len(bare))
    if _HINT.search(bare):
        kept, bare = [at for at in kept if bare[at] not in _HINTS], _HINT.sub("", bare)
    bare = _UNIT.sub(lambda unit: "0" * len(unit[0]), bare)
    bare = _IN_BRACKETS.sub(lambda aside: re.sub(r"[.?!](?= )", ",", aside[0]), bare)
    starts = [kept[at] for at in sentence_starts(bare)[1:]]
    return [0, *(at - 1 if text[at - 1] in _HINTS else at for at in starts)]
