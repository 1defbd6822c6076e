"""Syntax faults whose cause lies in how the text was pasted or saved, in any format."""

import re

from ledger_lint.document.syntax import Fault

_CAUSES = (
    (r"\A```", "The text is wrapped in a Markdown code fence.", "Delete the lines of backticks."),
    (r"\A\ufeff", "A byte order mark stands inside the file, as when two files are joined.", "Delete it."),
    (
        r"\A.?\x00",
        "This line is UTF-16 in a UTF-8 file, as PowerShell's `>>` writes it, or the file is damaged.",
        "Delete the line, and add the record with `ledger-lint add`.",
    ),
    (r"\A:?\xa0", "A no-break space stands here, as in text from a web page.", "Type an ordinary space."),
)


def with_true_cause(fault: Fault, text: str) -> Fault:
    """The fault with its true cause, if that is one of the known ones."""
    here = text[fault.offset : fault.offset + 3]
    for pattern, message, help in _CAUSES:
        if re.search(pattern, here):
            return Fault("syntax", fault.offset, message, help)
    return fault
