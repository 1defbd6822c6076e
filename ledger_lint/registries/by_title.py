"""A citation's standing by what a search for its title found: where to search, and what a miss means."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger_lint.genres import PAPERS, Genre
from ledger_lint.registries.compare import bylines, comparison, titles, venues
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
ONLY_A_PREPRINT = "it is cited as published, and only a preprint is known"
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

    @property
    def is_hearsay(self) -> bool:
        """Whether it differs in a way that an index's record, or another version's, may be at fault for."""
        faults = self.agreement.faults.keys()
        if self.work.partial:
            return "venue" in faults or "authors" in faults
        return self.work.kind == "preprint" and "venue" in faults


def search_for(cited: Cited, facts: Facts) -> Search:
    return facts.searches.get(titles.title_key(cited.title or "")) or Search("")


def is_settled(cited: Cited, works: Iterable[Work]) -> bool:
    """A second-hand record that differs settles nothing, since the next index may agree with the citation."""
    return any(hit.is_sure and not hit.is_hearsay for hit in _hits(cited, works))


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
    silent = [name for name in services if name in search.silent]
    if not (silent or is_enough(cited, search)):
        return Standing("T2", NOT_SEARCHED if cited.genre in PAPERS else _BY_HAND)
    answered = [name for name in services if name in search.answered]
    missing = f"no identifier, and not found at {in_a_row(answered, 'or')}" if answered else "no identifier"
    unanswered = f"; {in_a_row(silent)} did not answer" if silent else ""
    if not is_enough(cited, search):
        return Standing("unresolved", f"{missing}{unanswered}, and may know it")
    if not is_expected(cited):
        return Standing("T2", f"{missing}, which lack many such works{unanswered}; check it by hand")
    return Standing("T2", f"{missing}{unanswered}; check that it exists", not_found=True)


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
    if not (hit.is_sure or is_enough(cited, search)):
        unanswered = f"only another version was found, and {in_a_row(search.silent)} did not answer"
        return result._replace(tier="unresolved", reason=unanswered) if search.silent else None
    # Books have editions, and a preprint's versions may have other titles and authors.
    is_of_a_version = work.kind == "preprint" and work.partial and agreement.faults.keys() == {"title"}
    if cited.genre not in PAPERS or work.kind not in ("article", "preprint") or is_of_a_version:
        return result._replace(tier="T2", differs=True)
    if not hit.is_hearsay or comparison.future_year(cited):
        return result._replace(tier="T3")
    if _is_explained(cited, hit, search):
        return result._replace(tier="T2", differs=reason != ONLY_A_PREPRINT)
    return result._replace(tier="T2", reason=f"{found}, but not as it is cited; {reason}", not_found=True)


def _is_explained(cited: Cited, hit: Hit, search: Search) -> bool:
    """Whether indexes are known to differ so from references that are right."""
    faults, paired = hit.agreement.faults, bylines.pairing(cited, hit.work)
    if "authors" in faults and not (paired and bylines.may_be_of_a_version(hit.work, paired)):
        return False
    if hit.work.kind == "preprint" and "venue" in faults:
        return bool(hit.work.published_as) or may_be_unlisted(cited, search)
    return faults.keys() <= ({"authors", "venue"} if venues.may_be_filed_elsewhere(cited) else {"authors"})


def may_be_unlisted(cited: Cited, search: Search) -> bool:
    """Whether the indexes may not list the published version: they lag by months, and skip workshops."""
    is_recent = cited.year is not None and str(cited.year + 1) >= search.date[:4]
    return venues.may_be_filed_elsewhere(cited) or (is_recent and not venues.registers_dois(cited))


def notes_on(work: Work, cited: Cited, others: Iterable[Work]) -> str:
    """What is worth saying of a work that is cited rightly, each clause after a semicolon."""
    notes = [work.concern]
    if cited.genre == "preprint" or (work.kind == "preprint" and not comparison.is_cited_as_published(cited)):
        where = work.published_as or publication_among(cited, (work, *others))
        notes.append(where and f"it has since been published: {where}")
    return "".join(f"; {note}" for note in notes if note)


def publication_among(cited: Cited, works: Iterable[Work]) -> str:
    """The venue and identifier of the published version of a preprint, if one of the works is that."""
    later = (one for one in works if one.kind == "article" and one.venues and _is_a_version(cited, one))
    return next(
        (", ".join(filter(None, [one.venues[0], comparison.identifier_of(one)])) for one in later), ""
    )


def _is_a_version(cited: Cited, work: Work) -> bool:
    paired = bylines.pairing(cited, work)
    return titles.likeness(cited, work) == "same" and paired is not None and paired.is_mostly_shared


def _hits(cited: Cited, works: Iterable[Work]) -> list[Hit]:
    hits = [Hit(work, _agreement(cited, work)) for work in works if _may_be_meant(cited, work)]
    # An index often drops the subtitle that the work's own record has.
    refuted = {one for hit in hits if "title" in hit.agreement.faults for one in hit.work.identifiers}
    return [
        hit
        for hit in hits
        if "subtitle" not in hit.agreement.unknown or refuted.isdisjoint(hit.work.identifiers)
    ]


def _may_be_meant(cited: Cited, work: Work) -> bool:
    """Whether the hit may be the cited work. A short title, or a book's, also needs the same authors."""
    paired = bylines.pairing(cited, work)
    if titles.likeness(cited, work) != "same":
        is_near = titles.nearness(cited, work) >= _NEAR_RATIO and not titles.is_translated(cited, work)
        is_near = is_near or titles.of_subtitle(cited, work) == "different"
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
    faults = agreement.faults | {"venue": ONLY_A_PREPRINT}
    return Agreement(agreement.same, faults, tuple(one for one in agreement.unknown if one != "venue"))


def _rank(hit: Hit) -> tuple[int, ...]:
    """A sort key that puts the best hit first."""
    faults = hit.agreement.faults
    is_only_a_preprint = hit.work.kind == "preprint" and "venue" in faults
    return (
        bool(faults),
        not hit.is_sure,
        "title" in faults,
        is_only_a_preprint,
        len(faults),
        hit.is_hearsay,
        -len(hit.agreement.same),
    )


def is_enough(cited: Cited, search: Search) -> bool:
    """Whether all that fit were asked, and none of the silent ones may be alone in knowing the work.

    OpenAlex and Semantic Scholar both take in Crossref, PubMed and arXiv, so either can stand in for the
    other. But only Semantic Scholar knows nearly all papers of the venues that register no DOIs.
    """
    fitting, answered = set(FITTING[cited.genre]), set(search.answered)
    if cited.genre not in PAPERS:
        return fitting <= answered
    needed = {"Crossref", "arXiv"} if cited.genre == "preprint" else {"Crossref"}
    if needs_semantic_scholar(cited):
        needed.add("Semantic Scholar")
    has_wide_index = bool(answered & {"OpenAlex", "Semantic Scholar"})
    return needed <= answered and has_wide_index and fitting <= answered.union(search.silent)


def needs_semantic_scholar(cited: Cited) -> bool:
    return cited.genre in ("article", "conference") and not venues.registers_dois(cited)


def is_expected(cited: Cited) -> bool:
    """Whether the indexes hold nearly all works like this one."""
    is_old = cited.year is not None and cited.year < _FIRST_YEAR_INDEXED
    is_foreign = not is_latin(cited.title or "") or titles.is_translated(cited, Work(()))
    return cited.genre in PAPERS and not (is_old or is_foreign)


def _index_of(work: Work) -> str:
    return work.found_at or "Crossref"
