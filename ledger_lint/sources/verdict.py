"""What is asked about a record's passage, and the answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

Result = Literal["found", "altered", "absent", "unsure", "unreadable"]
Fit = Literal["right", "wrong", "unknown", "uncited"]
"""How a part of a locator fits the source."""
NAMED_PARTS = ("section", "table", "figure")
Mark = Literal["negation", "near-negation", "qualifier", "short", "references", "second-hand"]
MARKS: dict[Mark, str] = {
    "negation": "The quote is cut off from a negation that governs it in the source.",
    "near-negation": "The quote is cut close to a negation in its sentence, which may change its meaning.",
    "qualifier": "The quote leaves out a “but”, a condition or a hedge from its sentence.",
    "short": "The quote is too short to identify a passage.",
    "references": "The quote stands only in the source's reference list.",
    "second-hand": "The quoted sentence itself cites another work.",
}
"""What may mislead about a true quote."""
OTHER_WORK = "carries another work's DOI and title"


class Question(NamedTuple):
    """Has `quote`, or else `quote_hash`."""

    quote: str | None
    quote_hash: str | None = None
    page: str | None = None
    prefix: str | None = None
    suffix: str | None = None
    shown: tuple[str, ...] = ()
    """The runs of words that a masked quote leaves visible."""
    with_context: bool = False
    parts: tuple[tuple[str, str], ...] = ()
    """Those of `NAMED_PARTS` that the locator has, each with its value."""


class Context(NamedTuple):
    """A passage as its source has it, with the text on either side. Joined, the three read as one."""

    before: str
    passage: str
    after: str


class Verdict(NamedTuple):
    result: Result
    page: str | None = None
    """The printed page of the passage, or of the closest one."""
    reason: str = ""
    """What is altered, or why there is no answer. Never holds source text."""
    difference: str = ""
    """How the source differs. Holds source text."""
    page_is: Fit = "uncited"
    wrong_prefix: bool = False
    wrong_suffix: bool = False
    line: int | None = None
    """Where the closest passage starts, in a text file without pages."""
    marks: Sequence[Mark] = ()
    context: Sequence[str] = ()
    """The fields of a `Context`, if it was asked for and the passage was found."""
    parts_are: Sequence[Fit] = ()
    """For each of the question's `parts`, if the source was asked and has the passage."""

    @property
    def speaks_against(self) -> bool:
        return self.result in ("absent", "altered") or "negation" in self.marks


class SourceAnswer(NamedTuple):
    """A verdict with the file that gave it."""

    verdict: Verdict
    file: Path | None = None
    by_hash: bool = False
    doubt: str = ""
    """Why the file may be another version, as a clause. If set, a missing quote is no error."""
    draft: str = ""
    """What the file is, if not the published text: `a preprint`, for one."""
    is_other_work: bool = False
    confirmed_on: str = ""
    """The date, where an earlier confirmation answers in the source's place."""
    read_by: str = ""
    """The person who gave that confirmation, if no file did."""
    is_weak_match: bool = False
    """The file would speak against the quote, if it were known to be the cited text."""

    @property
    def name(self) -> str:
        return self.file.name if self.file else ""

    @property
    def why_unchecked(self) -> str:
        return f"{self.name} {self.verdict.reason}".strip()

    def why_unchecked_for(self, key: str | None) -> str:
        """The same, with the file that is missing named after this key."""
        return self.why_unchecked.replace("<key>", key or "<key>")
