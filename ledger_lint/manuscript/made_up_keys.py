"""Keys for the works that a Word field or a typed reference list names without one."""

import re
from hashlib import sha256
from string import ascii_lowercase

from ledger_lint.manuscript.entry import BibEntry


def plain_key(entry: BibEntry) -> str:
    """The first author and the year, as in `ito2020`. Works that share it are namesakes."""
    name = entry.authors[0].partition(",")[0] if entry.authors else entry.title or "work"
    return re.sub(r"\W", "", name.lower())[:30] + str(entry.year or "")


def identity(entry: BibEntry) -> str:
    return (
        entry.key or (entry.doi or "").lower() or repr((entry.title, entry.authors, entry.year, entry.label))
    )


def lasting_keys(entry: BibEntry) -> tuple[str, str]:
    """As in `ito2020-kfqa`. They come from the work alone, so no edit to the paper changes them.

    The first comes from the title, and so outlasts a DOI that is added later.
    The second is for namesakes that share their title too.
    """
    title = re.sub(r"\W", "", (entry.title or entry.label).casefold())
    stem = plain_key(entry)
    return f"{stem}-{_letters(title)}", f"{stem}-{_letters(identity(entry._replace(key='')))}"


def _letters(text: str) -> str:
    return "".join(
        ascii_lowercase[byte % 26] for byte in sha256(text.encode("utf-8", "replace")).digest()[:4]
    )


def plain_part(key: str) -> str:
    """The key without its number: `ito2020` of `ito2020-2`."""
    return re.sub(r"-\d+\Z", "", key)
