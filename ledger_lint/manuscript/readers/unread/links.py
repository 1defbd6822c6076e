"""Links that stand for citations. They stay when a document is exported or converted."""

import re

_CITING = re.compile(
    r"zotero\.org/google-docs/\?|paperpile\.com/c/|(?:sciwheel|f1000)\.com/work/citation\?"
    r"|^#(?:_ENREF_\d|ref-)|^refworks:"
)


def is_citing_link(target: str) -> bool:
    return _CITING.search(target) is not None
