"""Finds an AI Evidence object's span in a copy of its source.

The format leaves open whether a byte range includes its end and whether paragraphs count from 0 or 1,
so each reading is tried and the hash decides.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from ledger_lint.ledger.evidence import CONTENT_HASH, EvidenceObject, content_hash, with_lf
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.html.elements import BLOCK, Sight
from ledger_lint.text.html.parser import tokens


class Resolution(NamedTuple):
    status: Literal["same", "unknown", "changed"]
    reason: str = ""


_SAME = Resolution("same")
_CHANGED = Resolution("changed", "the span there has another hash")
_TOO_SHORT = Resolution("changed", "it ends before the span")
_ABSENT = Resolution("changed", "the quoted text is not there")


class Page(NamedTuple):
    text: str
    paragraphs: list[str]


def page_of(markup: str, furthest: Sight) -> Page:
    """The text of a web page up to that sight, and of each of its `<p>` elements."""
    pieces: list[str] = []
    paragraphs: list[list[str]] = []
    in_paragraph = False
    for token in tokens(markup):
        element = token.element
        if element.sight > furthest or token.kind == "comment":
            continue
        if token.kind != "text" and element.tag in BLOCK:
            in_paragraph = element.tag == "p" and token.kind == "start"
            if in_paragraph:
                paragraphs.append([])
        pieces.append(token.text if token.kind == "text" or element.is_inline else " ")
        if in_paragraph:
            paragraphs[-1].append(pieces[-1])
    return Page(_collapsed("".join(pieces)), [_collapsed("".join(one)) for one in paragraphs])


class Copy:
    """A local copy of a source. `extract` gives what text can be had from it if it is no text file."""

    def __init__(self, data: bytes, extract: Callable[[], str]) -> None:
        self.data, self._extract = data, extract

    @cached_property
    def text(self) -> str:
        return with_lf(decode(self.data).text)

    @cached_property
    def is_text(self) -> bool:
        return not is_binary(self.data)

    @cached_property
    def layouts(self) -> list[bytes]:
        """The bytes, and what they were if an editor or git changed the encoding or the line ends."""
        plain = self.text.encode()
        return list(dict.fromkeys([self.data, plain, plain.replace(b"\n", b"\r\n")]))

    @cached_property
    def lines(self) -> list[str]:
        return re.findall(r"[^\n]*\n|[^\n]+", self.text)

    @cached_property
    def paragraphs(self) -> list[str]:
        return [part.strip("\n") for part in re.split(r"\n(?:[ \t]*+\n)++", self.text) if part.strip()]

    @cached_property
    def words(self) -> str:
        return _collapsed(self.text if self.is_text else self._extract())

    @cached_property
    def pages(self) -> list[Page]:
        """A web page as it is shown, and with the hidden text that some engines extract. Or nothing."""
        if not re.match(r"\s*<[!?A-Za-z]", self.text):
            return []
        return [page_of(self.text, sight) for sight in (Sight.FOLDED, Sight.HIDDEN)]

    def is_in_page(self, text: str) -> bool:
        """Whether a web page has the text, whatever its white space."""
        return any("".join(text.split()) in page.text.replace(" ", "") for page in self.pages)


def obstacle(evidence: EvidenceObject) -> str | None:
    """Why the selector of a valid object cannot be resolved in any copy."""
    kind = evidence.get("span", "selector_type")
    if kind not in _RESOLVERS:
        return f"selectors of the type `{kind}` are not resolved"
    if kind == "text_quote":
        return None if evidence.text("span", "selector_value") else "the `text_quote` is blank"
    return None if _range(evidence) else f"the `{kind}` is not a number or a range such as 10-20"


def resolve(evidence: EvidenceObject, copy: Copy) -> Resolution:
    """Whether the copy still has the span of a valid object that has no `obstacle`."""
    kind = evidence.get("span", "selector_type")
    if copy.is_text:
        return _RESOLVERS[kind](evidence, copy)
    texts = _quoted(evidence) if kind == "text_quote" else []
    if _has_hash(evidence, texts) and all(_collapsed(text) in copy.words for text in texts):
        return _SAME
    return Resolution(
        "unknown", "the copy is no text file, and programs differ in the text that they extract"
    )


def _quoted(evidence: EvidenceObject) -> list[str]:
    """The texts that must be there: the selector's, which may be only a part, and `exact_text`."""
    return [evidence.get("span", "selector_value"), *filter(None, [evidence.exact_text])]


def _range(evidence: EvidenceObject) -> range:
    """The selector's numbers, from the first to the last inclusive. Empty if the value is malformed."""
    value = evidence.get("span", "selector_value").strip()
    match = re.fullmatch(r"L?([0-9]{1,15})(?: ?[-–] ?L?([0-9]{1,15}))?", value)
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)


def _has_hash(evidence: EvidenceObject, spans: Iterable[str]) -> bool:
    return evidence.get(*CONTENT_HASH) in map(content_hash, spans)


def _bytes(evidence: EvidenceObject, copy: Copy) -> Resolution:
    wanted = _range(evidence)
    slices = (data[wanted.start : end] for data in copy.layouts for end in (wanted.stop - 1, wanted.stop))
    if _has_hash(evidence, (decode(one).text for one in slices)):
        return _SAME
    return _TOO_SHORT if wanted.stop - 1 > len(copy.data) else _CHANGED


def _lines(evidence: EvidenceObject, copy: Copy) -> Resolution:
    # Counting from 0 is tried only where the range says so: it would hide a line put in above the span.
    wanted = _range(evidence)
    lines = copy.lines[wanted.start - 1 : wanted.stop - 1] if wanted.start else copy.lines[: wanted.stop]
    if _has_hash(evidence, ["".join(lines)]):
        return _SAME
    return _TOO_SHORT if wanted.stop - 1 > len(copy.lines) else _CHANGED


def _paragraphs(evidence: EvidenceObject, copy: Copy) -> Resolution:
    wanted = _range(evidence)
    spans = (
        "\n\n".join(paragraphs[wanted.start - first : wanted.stop - first])
        for paragraphs in (copy.paragraphs, *(page.paragraphs for page in copy.pages))
        for first in (0, 1)
        if first <= wanted.start < len(paragraphs) + first
    )
    if _has_hash(evidence, (form for span in spans for form in (span, span.strip(), _collapsed(span)))):
        return _SAME
    if copy.is_in_page(evidence.exact_text or ""):
        return Resolution("unknown", "engines differ in how they count the paragraphs of a web page")
    return _TOO_SHORT if not copy.pages and wanted.stop - 1 > len(copy.paragraphs) else _CHANGED


def _quotation(evidence: EvidenceObject, copy: Copy) -> Resolution:
    def is_there(text: str) -> bool:
        is_written = with_lf(text).removesuffix("\n") in copy.text
        return is_written or any(_collapsed(text) in page.text for page in copy.pages)

    texts = _quoted(evidence)
    if all(map(is_there, texts)):
        return _SAME if _has_hash(evidence, texts) else _CHANGED
    if all(_collapsed(text) in copy.words or copy.is_in_page(text) for text in texts):
        return Resolution("unknown", "the copy has the quoted text, but with other white space")
    return _ABSENT


def _collapsed(text: str) -> str:
    return " ".join(text.split())


_RESOLVERS = {
    "byte_range": _bytes,
    "line_range": _lines,
    "paragraph_index": _paragraphs,
    "text_quote": _quotation,
}
