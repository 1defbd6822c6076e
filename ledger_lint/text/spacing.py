"""Chinese and Japanese have no space where a line was wrapped, or where a citation was taken out."""

import re

from ledger_lint.text.words import IDEOGRAPHS, is_written_in

_PUNCTUATION = "\u3001-\u3003\u3008-\u301f\uff01\uff08\uff09\uff0c\uff0e\uff1a\uff1b\uff1f"
_WIDE = f"{IDEOGRAPHS}\uff01-\uff60"
_STRAY = rf"""(?x)
      (?<=[{_WIDE}]) [ ] (?=[{_WIDE}“”‘’]) | (?<=[“”‘’]) [ ] (?=[{_WIDE}])
    | (?<=[{_PUNCTUATION}]) [ ] | [ ] (?=[{_PUNCTUATION}])
"""


def closed_up(text: str) -> str:
    """Of a text with single spaces. One between an ideograph and a Latin word may be meant, and stays."""
    return text if max(text, default="") < "\u2e80" else re.sub(_STRAY, "", text)


def joins_closely(line: str, below: str) -> bool:
    """Whether one line runs on into the next without a space."""
    return bool(line and below) and (is_written_in(_WIDE, line[-1]) or is_written_in(_WIDE, below[0]))
