"""A citation's standing by what a search for its title found: where to search, and what a miss means."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger_lint.genres import PAPERS, Genre
from ledger_lint.registries.compare import bylines, comparison, titles
from ledger_lint.registries.compare.comparison import Agreement, in_a_row
from ledger_lint.registries.compare.words import FILLERS, is_latin, words
from ledger_lint.registries.model import NOT_SEARCHED, Cited, Facts, Search, Standing, Work

FITTING: dict[Genre, tuple[str, ...]] = {
    "article": ("Crossref", "OpenAlex", "Europe PMC", "Semantic Scholar"),
    "conference": ("Crossref", "OpenAlex", "Semantic Scholar", "arXiv"),
    "preprint": ("arXiv", "Crossref", "OpenAlex", "Semantic Scholar"),
    "book": ("Crossref", "Open Library", "OpenAlex"),
    "other": ("Crossref",),
}
"""In the order of asking. OpenAlex allows few searches a day, and Semantic Scholar few a minute."""
_BY_HAND = "no identifier to look up; check it by hand"
_NEAR_RATIO = 80
_FEWEST_TELLING_WORDS = 3
_FIRST_YEAR_INDEXED = 1950


class Hit(NamedTuple):
    work: Work
    agreement: Agreement

    @property
    def is_sure(self) -> bool:
        """Whether it is the very publication that is cited, and not another version that may be wanted."""
        same, faults = self.agreement.same, self.agreement.faults
        is_placed = "venue" in same or not ({"venue", "year"} & faults.keys())
        return "title" in same and is_placed and (not faults or "authors" in same or "venue" in same)


def search_for(cited: Cited, facts: Facts) -> Search:
    return facts.searches.get(titles.title_key(cited.title or "")) or Search("")


def is_settled(cited: Cited, works: Iterable[Work]) -> bool:
    return any(hit.is_sure for hit in _hits(cited, works))


def standing(cited: Cited, facts: Facts) -> Standing:
    """The standing of a citation that has no identifier."""
    search = search_for(cited, facts)
    if (found := of_hits(cited, search.works, search)) and found.tier != "unresolved":
        return found
    if fault := comparison.future_year(cited):
        return Standing("T3", fault, compared=("year",))
    services = FITTING[cited.genre]
    if cited.genre == "other" or not titles.title_key(cited.title or ""):
        return Standing("T2", _BY_HAND)
    if silent := [name for name in services if name in search.silent]:
        return Standing(
            "unresolved", f"no identifier, and {in_a_row(silent, 'or')} did not answer the search"
        )
    if not is_complete(cited, search):
        return Standing("T2", NOT_SEARCHED if cited.genre in PAPERS else _BY_HAND)
    missing = f"no identifier, and not found at {in_a_row(services, 'or')}"
    if not is_expected(cited):
        return Standing("T2", f"{missing}, which lack many such works; check it by hand")
    return Standing("T2", f"{missing}; check that it exists", not_found=True)


def of_hits(cited: Cited, works: Iterable[Work], search: Search) -> Standing | None:
    """The standing by the best hit. None if there is none, or it is unsure and a service was not asked."""
    if (hit := min(_hits(cited, works), key=_rank, default=None)) is None:
        return None
    work, agreement = hit
    name, reason = comparison.identifier_of(work), agreement.in_words(_index_of(work))
    found = f"found by its title as {name}" if name else "found by its title"
    is_retracted = work.retracted and comparison.is_the_work(cited, work)
    result = Standing("T1", f"{found}; {reason}", is_retracted, compared=agreement.compared, found_as=name)
    if not agreement.faults:
        return result._replace(reason=result.reason + notes_on(work, cited, search.works))
    if not (hit.is_sure or is_complete(cited, search)):
        return result._replace(tier="unresolved", reason=_unanswered(search)) if search.silent else None
    # Books have editions, and a preprint's versions may have other titles and authors.
    is_of_a_version = work.kind == "preprint" and work.partial and agreement.faults.keys() == {"title"}
    is_firm = cited.genre in PAPERS and work.kind in ("article", "preprint") and not is_of_a_version
    return result._replace(tier="T3" if is_firm else "T2", reason=f"{found}; {reason}")


def notes_on(work: Work, cited: Cited, others: Iterable[Work]) -> str:
    """What is worth saying of a work that is cited rightly, each clause after a semicolon."""
    notes = [work.concern]
    if cited.genre == "preprint" or (work.kind == "preprint" and not comparison.is_cited_as_published(cited)):
        later = (one for one in (work, *others) if one.kind == "article" and _is_a_version(cited, one))
        if where := work.published_as or next(filter(None, map(_publication, later)), ""):
            notes.append(f"it has since been published: {where}")
    return "".join(f"; {note}" for note in notes if note)


def _is_a_version(cited: Cited, work: Work) -> bool:
    paired = bylines.pairing(cited, work)
    return titles.likeness(cited, work) == "same" and paired is not None and paired.is_mostly_shared


def _publication(work: Work) -> str:
    return ", ".join(filter(None, [*work.venues[:1], comparison.identifier_of(work)])) if work.venues else ""


def _hits(cited: Cited, works: Iterable[Work]) -> list[Hit]:
    return [Hit(work, _agreement(cited, work)) for work in works if _may_be_meant(cited, work)]


def _may_be_meant(cited: Cited, work: Work) -> bool:
    """Whether the hit may be the cited work. A short title, or a book's, also needs the same authors."""
    paired = bylines.pairing(cited, work)
    if titles.likeness(cited, work) != "same":
        is_near = titles.nearness(cited, work) >= _NEAR_RATIO and not titles.is_translated(cited, work)
        return is_near and cited.genre in PAPERS and paired is not None and paired.is_mostly_shared
    if paired.is_mostly_shared if paired else bylines.share_a_name(cited, work) == "same":
        return True
    telling = [word for word in words(cited.title or "") if word not in FILLERS]
    is_distinct = len(telling) >= _FEWEST_TELLING_WORDS and titles.nearness(cited, work) >= _NEAR_RATIO
    return cited.genre in PAPERS and is_distinct and (paired is not None or comparison.year_fits(cited, work))


def _agreement(cited: Cited, work: Work) -> Agreement:
    agreement = comparison.agreement(cited, work, _index_of(work))
    if work.kind != "preprint" or "venue" not in agreement.unknown or cited.genre not in PAPERS:
        return agreement
    faults = agreement.faults | {"venue": "it is cited as published, and only a preprint is known"}
    return Agreement(agreement.same, faults, tuple(one for one in agreement.unknown if one != "venue"))


def _rank(hit: Hit) -> tuple[bool, bool, bool, bool, int, int]:
    """A sort key that puts the best hit first."""
    faults = hit.agreement.faults
    is_only_a_preprint = hit.work.kind == "preprint" and "venue" in faults
    return (
        bool(faults),
        not hit.is_sure,
        "title" in faults,
        is_only_a_preprint,
        len(faults),
        -len(hit.agreement.same),
    )


def is_complete(cited: Cited, search: Search) -> bool:
    return set(FITTING[cited.genre]) <= set(search.answered)


def is_expected(cited: Cited) -> bool:
    """Whether the indexes hold nearly all works like this one."""
    is_old = cited.year is not None and cited.year < _FIRST_YEAR_INDEXED
    is_foreign = not is_latin(cited.title or "") or titles.is_translated(cited, Work(()))
    return cited.genre in PAPERS and not (is_old or is_foreign)


def _index_of(work: Work) -> str:
    return work.found_at or "Crossref"


def _unanswered(search: Search) -> str:
    silent = in_a_row(search.silent, "or")
    return f"only another version was found, and {silent} did not answer the search"
