"""YAML values that ` #` has cut short, as in `quote: it grew on plot #3 only`."""

import re
from collections.abc import Iterator

from ledger_lint.document.model import Document
from ledger_lint.document.syntax import Member, Node
from ledger_lint.document.yaml_scalars import resolve
from ledger_lint.errors import Refused

_MOST_NAMED = 10
_ONE_WORD_FIELDS = re.compile(
    r"""(?x) (?:.*[._])? (?: id | key | type | kind | doi | isbn | url | hash | sha256 | date | page | model )
    | relation | retrieved_via | importance | derived_from | created | schema_version
    | fingerprint | record | support | rating | answer
    """
)
_COMMENT = re.compile(r"[ \t]*#")
_NUMBER_SIGN = re.compile(r"[ \t]*#(?:\w| \d)")
_NEXT_LINE = re.compile(r"[ \t]*\r?\n( *)(#)(?:\w| \d)")
_HINT_OF_THE_FORM = re.compile(r"[ \t]+# your name[ \t]*(?:[\r\n]|\Z)")


def refuse_cut_values(document: Document, in_doubt: bool = True) -> None:
    """`plot #3` is refused, and `in_doubt` also `plot # three`, which may be meant as a comment."""
    if document.format != "yaml" or "#" not in document.text:
        return
    cuts = list(_cuts(document.text, document.root, "", _COMMENT if in_doubt else _NUMBER_SIGN))
    if cuts:
        raise Refused(
            f"{document.file.name} would lose text, because YAML takes ` #` for the start of a comment:",
            [
                f"line {document.lines.position(cut)[0]}: Put the whole value in double quotes, "
                "or if this is a comment, move it to a line of its own."
                for cut in cuts[:_MOST_NAMED]
            ],
        )


def _cuts(text: str, node: Node, field: str, sign: re.Pattern[str]) -> Iterator[int]:
    for member in node.members:
        name = member.key if isinstance(member.key, str) else field
        if member.node.style != "plain":
            yield from _cuts(text, member.node, name, sign)
        elif cut := _cut_of(text, member, name, sign):
            yield cut


def _cut_of(text: str, member: Member, field: str, sign: re.Pattern[str]) -> int | None:
    """Where the lost text starts. A number, or the one word that a field takes, is whole as it is."""
    value, end = text[member.node.start : member.node.end], member.node.end
    if _ONE_WORD_FIELDS.fullmatch(field) and " " not in value:
        return None
    if value and not isinstance(resolve(value), str):
        return None
    if (sign if value else _NUMBER_SIGN).match(text, end):
        return None if _HINT_OF_THE_FORM.match(text, end) else end
    # A wrapped value may go on with the sign at the start of its next line.
    below, column = _NEXT_LINE.match(text, end), member.start - text.rfind("\n", 0, member.start) - 1
    return below.start(2) if below and len(below[1]) > column else None
