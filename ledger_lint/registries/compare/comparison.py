"""Holds a citation against a record, field by field. What is in doubt is not compared."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ledger_lint.genres import is_preprint_server
from ledger_lint.identifiers import arxiv_id_of, kind_of
from ledger_lint.registries.compare import bylines, titles, venues
from ledger_lint.registries.model import Cited, Likeness, Work

_SURE_RATIO = 92
_LONGEST_TITLE = 200
_YEARS_INTO_PRINT = 2
"""A preprint is often cited under the year in which it later appeared in print."""


class Agreement(NamedTuple):
    same: tuple[str, ...]
    faults: dict[str, str]
    """By field, a clause that names the right value."""
    unknown: tuple[str, ...]
    """The fields that are cited, and could not be compared."""

    @property
    def compared(self) -> tuple[str, ...]:
        return (*self.same, *self.faults)

    def without(self, *fields: str) -> "Agreement":
        """The same agreement, with any faults in these fields counted as not compared."""
        doubted = [field for field in fields if field in self.faults]
        faults = {field: fault for field, fault in self.faults.items() if field not in doubted}
        return Agreement(self.same, faults, (*self.unknown, *doubted))

    def in_words(self, registry: str) -> str:
        if self.faults:
            return "; ".join(self.faults.values())
        doubt = f"; {in_a_row(self.unknown)} not compared" if self.unknown else ""
        same = ["main title" if one == "title" and "subtitle" in self.unknown else one for one in self.same]
        return f"the record at {registry} agrees in {in_a_row(same)}{doubt}"


Finding = tuple[Likeness, str]
_SAME: Finding = ("same", "")
_UNKNOWN: Finding = ("unknown", "")


def agreement(cited: Cited, work: Work, registry: str) -> Agreement:
    found = {
        "title": _title(cited, work, registry) if cited.title or cited.context else None,
        "subtitle": _UNKNOWN if titles.of_subtitle(cited, work) == "unknown" else None,
        "authors": _authors(cited, work, registry) if cited.authors else None,
        "year": _year(cited, work, registry) if cited.year else None,
        "venue": _venue(cited, work, registry) if is_cited_as_published(cited) else None,
    }
    findings = {field: finding for field, finding in found.items() if finding}
    return Agreement(
        tuple(field for field, (likeness, _) in findings.items() if likeness == "same"),
        {field: fault for field, (_, fault) in findings.items() if fault},
        tuple(field for field, (likeness, _) in findings.items() if likeness == "unknown"),
    )


def is_the_work(cited: Cited, work: Work) -> bool:
    return titles.likeness(cited, work) == "same" == bylines.share_a_name(cited, work)


def could_be(cited: Cited, work: Work) -> bool:
    """Whether a search hit may be the cited work. Nearly any text draws hits, so a part is not enough."""
    if titles.nearness(cited, work) >= _SURE_RATIO:
        return True
    return titles.likeness(cited, work) in ("same", "close") and bylines.share_a_name(cited, work) == "same"


def is_cited_as_published(cited: Cited) -> bool:
    return bool(cited.venue) and not is_preprint_server(cited.venue or "") and cited.genre != "preprint"


def year_fits(cited: Cited, work: Work) -> bool:
    """Whether the cited year is the record's, or could be that of another version of the work."""
    if cited.year is None or not work.years or cited.year in work.years:
        return True
    if any(str(year) in cited.context for year in work.years):
        return True
    # An index gives one year for all versions: that of the preprint, or of the online or the printed one.
    is_second_hand = work.partial and work.kind != "preprint" and bool(work.found_at)
    has_preprint = work.kind == "preprint" or (is_second_hand and any(map(arxiv_id_of, work.identifiers)))
    if not (has_preprint or is_second_hand):
        return False
    slack = 1 if is_second_hand else 0
    earliest, latest = (
        min(work.years) - slack,
        max(work.years) + (_YEARS_INTO_PRINT if has_preprint else slack),
    )
    may_be_in_press = cited.genre == "other" and bool(cited.venue)
    last_possible = date.today().year + (1 if may_be_in_press else 0)
    return earliest <= cited.year <= min(latest, last_possible)


def future_year(cited: Cited) -> str | None:
    """The fault, if the cited year comes after the next. Next year's issues are on sale already."""
    is_future = cited.year is not None and cited.year > date.today().year + 1
    return f"the year {cited.year} lies in the future" if is_future else None


def described(work: Work) -> str:
    title = work.titles[0]
    title = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}..."
    details = ", ".join(map(str, (*map(bylines.family_of, work.authors[:1]), *work.years[:1])))
    return f'"{title}" ({details})' if details else f'"{title}"'


def identifier_of(work: Work, kind: str = "doi") -> str | None:
    alike = [identifier for identifier in work.identifiers if kind_of(identifier) == kind]
    return next(iter(alike or work.identifiers), None)


def _title(cited: Cited, work: Work, registry: str) -> Finding | None:
    likeness = titles.likeness(cited, work)
    if likeness in ("close", "different"):
        return likeness, f"the title differs: {registry} has it as {described(work)}"
    return (likeness, "") if cited.title or likeness == "same" else None


def _authors(cited: Cited, work: Work, registry: str) -> Finding:
    if (paired := bylines.pairing(cited, work)) is None:
        return _UNKNOWN
    if difference := bylines.difference(cited, work, paired):
        return "different", f"{difference}: {registry} has {bylines.described(work)}"
    return _SAME if work.has_all_authors or paired.matched == len(paired.cited) else _UNKNOWN


def _year(cited: Cited, work: Work, registry: str) -> Finding:
    if not work.years:
        return ("different", fault) if (fault := future_year(cited)) else _UNKNOWN
    if not year_fits(cited, work):
        years = " or ".join(map(str, work.years[:3]))
        return "different", f"cited as {cited.year}, but {registry} has {years}"
    return _SAME if cited.year in work.years else _UNKNOWN


def _venue(cited: Cited, work: Work, registry: str) -> Finding:
    venue = cited.venue or ""
    if work.kind == "preprint":
        return _SAME if any(venues.is_named_in(venue, remark) for remark in work.venues) else _UNKNOWN
    likeness = venues.likeness(venue, work.venues)
    if likeness == "different" and cited.genre in ("article", "conference"):
        return likeness, f'the venue differs: {registry} has "{work.venues[0]}"'
    return _SAME if likeness == "same" else _UNKNOWN


def in_a_row(names: Sequence[str], last: str = "and") -> str:
    """The names as in a sentence: "title, authors and year"."""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
