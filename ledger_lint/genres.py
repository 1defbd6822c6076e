"""What kind of work a reference cites, which decides where to look for it and whether it must be there."""

import re
from typing import Literal

Genre = Literal["article", "conference", "preprint", "book", "other"]
"""A chapter counts as a `book`. `other` is what no index need know, such as a web page or a report."""
PAPERS: tuple[Genre, ...] = ("article", "conference", "preprint")

_TYPES: dict[Genre, str] = {
    "article": "article article-journal journalarticle jour ejour",
    "conference": "inproceedings conference paper-conference conferencepaper conf cpaper",
    "preprint": "preprint",
    "book": "book mvbook inbook incollection collection chapter booksection anthos chap edbook ebook echap",
}
"""As BibTeX, CSL, Zotero, Hayagriva and RIS name them."""
_BY_TYPE = {name: genre for genre, names in _TYPES.items() for name in names.split()}
_PREPRINT_SERVER = re.compile(
    r"(?i)rxiv|^corr\b(?!\. )|\bpre-?prints?\b|\be-?prints?\b|\bssrn\b"
    r"|research square|computing research repos"
)
_NOT_OUT = re.compile(
    r"(?i)\b(?:in press|forthcoming|to appear|to be (?:publi|presen)\w+|accepted|submitted|unpublished"
    r"|(?:under|in) (?:review|revision|submission)|in ?prep(?:aration)?|inpress|personal communication"
    r"|im druck|sous presse|en prensa)\b"
)
_NO_JOURNAL = re.compile(
    r"(?i)\b(?:blog|thesis|dissertation|tech(?:nical|\.)? rep(?:ort)?|(?:white|working|discussion) paper"
    r"|github|wikipedia|press release|newsletter|url|https?|www(?=\.\w)|website|guardian|bbc|cnn"
    r"|reuters|economist|(?:new york|financial|los angeles|the) times|washington post|wall street journal)\b"
)
_MEETING = re.compile(
    r"(?i)\b(?:conf(?:erence)?|symp(?:osium)?|workshops?|congress|meeting|colloquium|neural information)\b"
)


def genre_of(entry_type: str, venue: str, remarks: str = "") -> Genre:
    """`remarks` are the entry's note and whatever else may say that it is not out yet."""
    genre = _BY_TYPE.get(entry_type.lower(), "other")
    if _NOT_OUT.search(f"{venue} {remarks}"):
        return "other"
    if genre != "book" and is_preprint_server(venue):
        return "preprint"
    if genre in PAPERS and _NO_JOURNAL.search(venue):
        return "other"
    return "conference" if genre == "article" and is_meeting(venue) else genre


def is_preprint_server(venue: str) -> bool:
    return _PREPRINT_SERVER.search(venue) is not None


def is_meeting(venue: str) -> bool:
    return _MEETING.search(venue) is not None
