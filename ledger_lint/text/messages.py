"""The pieces of messages to users, and text that is safe to show."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """One line that cannot drive a terminal or fire a CI workflow command, wherever it is printed."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, lambda match: match[0].encode("unicode_escape").decode(), text)
    text = text.replace("##[", "## [")
    return text.replace("::", ": :", 1) if text.lstrip().startswith("::") else text


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return _closest(word[:100].strip().casefold(), tuple(choices), cutoff)


@lru_cache(maxsize=64)
def _closest(word: str, choices: tuple[str, ...], cutoff: float) -> str | None:
    """A program that writes a ledger makes the same slip in every record."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word, by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a sentence, or nothing."""
    match = closest(word, choices)
    return f" Did you mean `{match}`?" if match else ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listing(names: Iterable[str], last: str = "and") -> str:
    """Names in backticks, joined as in a sentence."""
    quoted = [f"`{name}`" for name in names]
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def some_of(names: Sequence[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def place_name(path: str, *line_and_column: int) -> str:
    """As editors take it. A PDF has no lines, so there the first number is a page."""
    if path.lower().endswith(".pdf"):
        return f"{path}, page {line_and_column[0]}"
    return ":".join([path, *map(str, line_and_column)])
