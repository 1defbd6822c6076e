"""What looks like a citation and was not read. It is counted, so that a pass does not seem to cover it."""

import re

IN_CODE = "in code or its data"
IN_FORMULA = "in a formula"
IN_HIDDEN_TEXT = "in text that is hidden or struck out"
IN_SETTINGS = "in settings"
BY_COMMAND = "made by a command that cannot be followed"
BY_MANAGER = "in a link or field whose works cannot be told"
TYPED = "typed as text"

_CITING_LINK = r"""(?x) zotero\.org/google-docs/\?
                      | paperpile\.com/c/
                      | (?:sciwheel|f1000)\.com/work/citation\?
                      | ^\#_ENREF_\d     # EndNote's link to its reference list
                      | ^\#ref-          # Pandoc's
                      | ^refworks:"""


def is_citing_link(target: str) -> bool:
    """Whether a link stands for a citation. Such links stay when a document is exported or converted."""
    return re.search(_CITING_LINK, target) is not None
