"""What a text file carries besides its wording, and is passed over at little cost."""

import re

_BASE64 = r"[A-Za-z0-9+/]{200,}+|(?:[A-Za-z0-9+/]{60,}+(?:\r?\n|%0A|&#10;)){3,}+"
_ENCODED = re.compile(rf"(?<![A-Za-z0-9+/])(?:{_BASE64})")
_IN_A_PAGE = re.compile(r"""<(script|style)\b(?:[^<]++|<(?!/\1))*+|["(]data:[^")<>]*+""")


def length_without_payload(text: str, is_page: bool) -> int:
    """The characters apart from embedded pictures and, in a web page, scripts and styles."""
    pattern = _IN_A_PAGE if is_page else _ENCODED
    return len(text) - sum(found.end() - found.start() for found in pattern.finditer(text))
