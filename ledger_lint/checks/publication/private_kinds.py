"""Recognises what our own commands write for their owner's eyes only. That takes none of the quotes."""

import re

from ledger_lint.checks.publication.unpacking import Part
from ledger_lint.ledger import levels

_MASKED_INSTEAD = "Make it again with `--level masked --force`"
_MARKS = (
    (r'<[^<>]*\sid="el-own-copy"', "a private page with links to the files on your computer", ""),
    (r'"private": "Private: this file names files on', "a list of links to the files on your computer", ""),
    (r'<meta name="ledger-lint-level" content="full"', "a summary with whole quotes", _MASKED_INSTEAD),
    (r"Evidence by ledger-lint \(full\)\. Private", "a copy of the paper with whole quotes", _MASKED_INSTEAD),
    (
        r'<section id="el-evidence"[^<>]*data-level="full"',
        "a copy of the paper with whole quotes",
        _MASKED_INSTEAD,
    ),
)
_OF_A_FORM = (r"(?m)^[ \t]*support:", r"(?m)^[ \t]*# Quote: ++(?!\(There is none)", ">>>")


def private_kind(part: Part) -> tuple[str, str] | None:
    """What it is, and how to make one that may be published, if there is such a thing."""
    if levels.author_of_notes("full") in part.note_authors:
        return "a copy of the paper with whole quotes in its notes", _MASKED_INSTEAD
    for mark, what, instead in _MARKS:
        if re.search(mark, part.text):
            return what, instead
    # The form's heading proves nothing, since a reviewer may have deleted the quotes below it.
    if "# Quote: " in part.text and all(re.search(mark, part.text) for mark in _OF_A_FORM):
        return "a review form with text from the sources", ""
    if '"tier_reason":' in part.text and re.search(r'"context":\s*\{|"quote":\s*"', part.text):
        return "a review packet with text from the sources", ""
    return None
