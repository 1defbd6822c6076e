"""What is asked about a record's passage, and the answer."""

from typing import Literal, NamedTuple

Result = Literal["found", "altered", "absent", "unsure", "unreadable"]


class Question(NamedTuple):
    """Has `quote`, or else `quote_hash`."""

    quote: str | None
    quote_hash: str | None = None
    page: str | None = None
    prefix: str | None = None
    suffix: str | None = None
    shown: tuple[str, ...] = ()
    """The runs of words that a masked quote leaves visible."""


class Verdict(NamedTuple):
    result: Result
    page: str | None = None
    """The printed page of the passage, or of the closest one."""
    reason: str = ""
    """What is altered, or why there is no answer. Never holds source text."""
    difference: str = ""
    """How the source differs. Holds source text."""
    page_is: Literal["right", "wrong", "unknown", "uncited"] = "uncited"
    wrong_prefix: bool = False
    wrong_suffix: bool = False
    line: int | None = None
    """Where the closest passage starts, in a text file without pages."""


class SourceAnswer(NamedTuple):
    """A verdict with the file that gave it."""

    verdict: Verdict
    name: str = ""
    """Empty if the record has no source file."""
    by_hash: bool = False
    only_confirms: str = ""
    """Why the file may not be the cited work, so that it can accuse no quote. A clause."""

    @property
    def why_unchecked(self) -> str:
        return f"{self.name} {self.verdict.reason}".strip()
