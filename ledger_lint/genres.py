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
# Every lint imports this module, so the patterns are compiled on first use.
_PREPRINT_SERVER = r"""(?ix)
      rxiv                      # arXiv, bioRxiv
    | ^corr\b(?!\.\ )           # CoRR, but not "Corr. Sci."
    | \b(?:pre|e)-?prints?\b
    | \bssrn\b
    | research\ square
    | computing\ research\ repos
"""
_NOT_OUT = r"""(?ix) \b(?:
      in\ ?press | im\ druck | sous\ presse | en\ prensa
    | forthcoming | to\ appear | accepted | submitted | unpublished | personal\ communication
    | to\ be\ (?:publi|presen)\w+                       # to be published, to be presented
    | (?:under|in)\ (?:review|revision|submission)
    | in\ ?prep(?:aration)?
)\b"""
_NO_JOURNAL = r"""(?ix) \b(?:
      thesis | dissertation | (?:white|working|discussion)\ paper
    | tech(?:nical|\.)?\ rep(?:ort)?                    # Tech. Rep., Technical Report
    | blog | github | wikipedia | press\ release | newsletter | website | url | https? | www(?=\.\w)
    | guardian | bbc | cnn | reuters | economist | washington\ post | wall\ street\ journal
    | (?:new\ york|financial|los\ angeles|the)\ times
)\b"""
_MEETING = r"""(?ix) \b(?:
      conf | conference | symp | symposium | workshops? | congress | meeting | colloquium
    | neural\ information                               # Advances in Neural Information Processing Systems
)\b"""


def genre_of(entry_type: str, venue: str, remarks: str = "") -> Genre:
    """The kind of work. `remarks` are the entry's note and whatever else may say that it is not out yet."""
    genre = _BY_TYPE.get(entry_type.lower(), "other")
    if re.search(_NOT_OUT, f"{venue} {remarks}"):
        return "other"
    if genre != "book" and is_preprint_server(venue):
        return "preprint"
    if genre in PAPERS and re.search(_NO_JOURNAL, venue):
        return "other"
    return "conference" if genre == "article" and is_meeting(venue) else genre


def is_preprint_server(venue: str) -> bool:
    return re.search(_PREPRINT_SERVER, venue) is not None


def is_meeting(venue: str) -> bool:
    return re.search(_MEETING, venue) is not None
