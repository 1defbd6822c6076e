"""A citation, what the registries said about it, and its standing."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ledger_lint.genres import Genre

Tier = Literal["T1", "T2", "T3", "T4", "unresolved"]

NOT_SEARCHED = "no identifier to look up, and its title has not been searched for"

Fault = Literal["fabricated", "mismatch", "retracted", "not_found", "unresolved"]
"""What keeps `verify` from passing a reference."""

Likeness = Literal["same", "close", "different", "unknown"]

Kind = Literal["article", "preprint", "collection", "revised", "trial"]
"""A `collection` has parts with titles of their own. What is `revised`, such as software, has no one year."""


class Cited(NamedTuple):
    """One citation as its author wrote it."""

    identifiers: tuple[str, ...] = ()
    """Each as `doi:…`, `pmid:…`, `arxiv:…`, `nct:…` or `isbn:…`, in lower case."""
    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    context: str = ""
    """The running text that the other fields were read from, which outranks that reading."""
    guessed: frozenset[str] = frozenset()
    """Identifiers whose end we had to guess, as in a publisher's URL. Their denial proves nothing."""
    venue: str | None = None
    """The journal, conference or book that it appeared in."""
    genre: Genre = "other"
    has_all_authors: bool = False
    """Whether `authors` is meant to be the whole list, with no "et al."."""
    is_from_pdf: bool = False
    """Read from a PDF, which can garble letters and lose or add a word at a line's end."""


class Work(NamedTuple):
    """A registry's record. Its text is untrusted."""

    identifiers: tuple[str, ...]
    titles: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    """People, in order, as `Family, Given` or by family name alone. Groups are left out."""
    years: tuple[int, ...] = ()
    kind: Kind = "article"
    retracted: bool = False
    concern: str = ""
    """A notice that falls short of a retraction, in our words."""
    translated: bool = False
    partial: bool = False
    """Second-hand, or one version of several: it can confirm a citation but not refute it."""
    abstract: str = ""
    has_all_authors: bool = False
    """Whether `authors` is the whole byline, so that a name more or less in a citation is a fault."""
    venues: tuple[str, ...] = ()
    """The names of where it appeared. For a preprint, what its authors say of where it did."""
    published_as: str = ""
    """For a preprint, the identifier or the reference of its published version."""
    found_at: str = ""
    """For a search's hit, the service that gave it."""


class Answer(NamedTuple):
    """A registry's word on one identifier. With no `work`, the authority denied it."""

    registry: str
    date: str
    work: Work | None = None
    meant: str = ""
    """A registered identifier that differs from the denied one only by a copying mistake."""
    retraction_unchecked: bool = False
    """A service that might know of the work's retraction gave no answer."""


class Search(NamedTuple):
    """The works whose title is, or is close to, a cited one."""

    date: str
    works: tuple[Work, ...] = ()
    thorough: bool = False
    """Every index answered that must before an identifier is called fabricated."""
    answered: tuple[str, ...] = ()
    silent: tuple[str, ...] = ()
    """The services that were asked and gave no answer."""


class Facts(NamedTuple):
    answers: Mapping[str, Answer]
    """By identifier. One that got no answer is absent."""
    searches: Mapping[str, Search]
    """By `titles.title_key`."""


class Standing(NamedTuple):
    tier: Tier
    reason: str
    retracted: bool = False
    identifier: str | None = None
    compared: tuple[str, ...] = ()
    """The cited fields that were held against a record."""
    not_found: bool = False
    """A paper that no fitting service knows, or none as it is cited. It is T2, since no index is complete."""
    found_as: str | None = None
    """The identifier of a work that was cited without one."""
    unregistered: bool = False
    """Its registry denies the identifier, so the citation is wrong even while its tier is unresolved."""
    retraction_unchecked: bool = False
    differs: bool = False
    """It is T2 for a difference that need not be a mistake, as from another edition or an index's record."""

    @property
    def faults(self) -> tuple[Fault, ...]:
        found: dict[Fault, bool] = {
            "fabricated": self.tier == "T4",
            "mismatch": self.tier == "T3",
            "retracted": self.retracted,
            "not_found": self.not_found,
            "unresolved": self.tier == "unresolved",
        }
        return tuple(fault for fault, applies in found.items() if applies)

    @property
    def awaits_search(self) -> bool:
        return self.reason == NOT_SEARCHED


TextVersion = Literal["published", "accepted", "preprint", "unknown"]


class OpenCopy(NamedTuple):
    """Where a service says that a work's full text can be had legally. Its text is untrusted."""

    service: str
    url: str
    version: TextVersion
    licence: str | None = None
    title: str = ""
    is_xml: bool = False
    md5: str | None = None
