"""A bibliography as every reader hands it over, whatever its format."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.genres import Genre, genre_of

if TYPE_CHECKING:
    from ledger_lint.registries.model import Cited


class Typed(NamedTuple):
    """What else is known of an entry in a typed reference list."""

    text: str
    """As printed, without its number."""
    cited: "tuple[Cited, ...]"
    """What the registries are asked. It knows which parts may have been misread, and the fields do not."""
    number: str = ""
    is_uncited: bool = False
    """Set only where it is sure that no mark was missed."""


class BibEntry(NamedTuple):
    key: str
    file: Path
    line: int = 1
    title: str | None = None
    authors: tuple[str, ...] = ()
    """Each as `Family, Given`, or the name of a body. Editors stand in where there is no author."""
    year: int | None = None
    doi: str | None = None
    """Bare, as in `10.1234/abc`."""
    url: str | None = None
    isbn: str | None = None
    pmid: str | None = None
    arxiv: str | None = None
    attachments: tuple[str, ...] = ()
    """Paths as written, not yet confined to the project."""
    aliases: tuple[str, ...] = ()
    """Other keys that cite this entry."""
    entry_type: str = ""
    """As its format names it, such as `inproceedings`."""
    venue: str = ""
    remarks: str = ""
    """Its note, and whatever else may say that it is not published yet."""
    has_all_authors: bool = False
    """False also where the format cannot tell."""
    has_pages: bool = False
    """Whether it has pages or a volume, which tell a journal's article from a web page."""
    label: str = ""
    """Tells it from other works where a Word file gives no title: its printed reference, or an id."""
    has_made_up_key: bool = False
    typed: Typed | None = None
    has_et_al: bool = False

    @property
    def all_keys(self) -> tuple[str, ...]:
        return self.key, *self.aliases

    @property
    def surname(self) -> str:
        """The last word of the first author's family name."""
        return self.authors[0].partition(",")[0].rpartition(" ")[2] if self.authors else ""

    @property
    def genre(self) -> Genre:
        genre = genre_of(self.entry_type, self.venue, self.remarks)
        has_identifier = self.doi or self.pmid or self.arxiv
        is_web_page = genre == "article" and self.url and not (self.has_pages or has_identifier)
        return "other" if is_web_page else genre


class Bibliography(NamedTuple):
    entries: tuple[BibEntry, ...] = ()
    """In the file's order; a key may come twice."""
    problem: str | None = None
    """Why entries may be missing, as a clause. While it is set, no key can be called unknown."""


def find_year(date: str) -> int | None:
    """The year in a date field. It may be from 1000 on, since a bibliography can cite a medieval book."""
    found = re.search(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", date)
    return int(found[0]) if found else None
