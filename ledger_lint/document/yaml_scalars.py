"""What an unquoted YAML value means, and where YAML 1.1 and 1.2 readers disagree."""

import math
import re
from typing import Any

AMBIGUOUS: Any = object()

_CONSTANTS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **{
        spelling: AMBIGUOUS
        for word in ("y", "n", "yes", "no", "on", "off", "=", "<<")
        for spelling in (word, word.title(), word.upper())
    },
}
DATE = re.compile(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt ]+[0-9]{1,2}:[0-9]{2}:[0-9]{2}[0-9.Z:+ -]*)?\Z")
_NUMBER = re.compile(
    r"""[-+]?(?: (?P<integer>0|[1-9][0-9]{0,99})
               | (?P<decimal>(?:0|[1-9][0-9]{0,99})\.[0-9]+(?:[eE][-+][0-9]+)?)
               | [0-9][0-9_]*+(?:\.[0-9_]*+)?(?:[eE][-+]?[0-9]+)?
               | \.[0-9][0-9_]*+(?:[eE][-+]?[0-9]+)?
               | 0x[0-9a-fA-F_]+ | 0o[0-7_]+ | 0b[01_]+
               | [0-9][0-9_]*+(?::[0-5]?[0-9])+(?:\.[0-9_]*)?
               | \.(?:inf|Inf|INF|nan|NaN|NAN) )\Z""",
    re.VERBOSE,
)


def resolve(text: str) -> Any:
    """The value that every reader gives this plain scalar, or `AMBIGUOUS`."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if text[0] not in "0123456789+-.":
        return text
    number = _NUMBER.match(text)
    if number is None:
        return AMBIGUOUS if DATE.match(text) else text
    if number["integer"]:
        return int(text)
    return float(text) if number["decimal"] and math.isfinite(float(text)) else AMBIGUOUS
