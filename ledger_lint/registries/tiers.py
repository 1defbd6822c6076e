"""From a citation and the facts to its tier. Pure, so that `verify` and the offline lint agree."""

import re
from collections.abc import Iterable
from typing import get_args

from ledger_lint.identifiers import is_well_formed, kind_of
from ledger_lint.registries import by_title
from ledger_lint.registries.compare import bylines, comparison, titles
from ledger_lint.registries.model import Answer, Cited, Facts, Standing, Tier, Work

NO_ANSWER = "no registry has answered for it"
_MALFORMED = "no arXiv id has this form, and arXiv gave no answer for it; check for a typo"
UNCOMPARED = "metadata not checked"


def standings_of(cited: Cited, facts: Facts) -> list[Standing]:
    """A standing for each identifier, or a single one for a citation that has none."""
    found = [_of_identifier(one, cited, facts)._replace(identifier=one) for one in cited.identifiers]
    return found or [by_title.standing(cited, facts)]


def overall(standings: Iterable[Standing]) -> Standing:
    """The worst standing. T1 outranks T2, since one identifier that matches verifies the work."""
    standings = list(standings)
    order = ("T2", "T1", "unresolved", "T3", "T4")
    worst = max(standings, key=lambda one: (order.index(one.tier), one.unregistered, one.not_found))
    return worst._replace(
        retracted=any(one.retracted for one in standings),
        retraction_unchecked=any(one.retraction_unchecked for one in standings),
    )


def totals(standings: Iterable[Standing]) -> dict[str, int]:
    tiers = [standing.tier for standing in standings]
    return {tier: tiers.count(tier) for tier in get_args(Tier)}


def is_in_doubt(cited: Cited, facts: Facts) -> bool:
    """Whether an identifier's tier depends on finding the cited title elsewhere."""
    answers = ((identifier, facts.answers.get(identifier)) for identifier in cited.identifiers)
    return _has_title(cited) and any(
        answer and _is_in_doubt(answer, cited) and not _siblings(identifier, cited, facts)
        for identifier, answer in answers
    )


def _lone_preprint(cited: Cited, facts: Facts) -> Work | None:
    """The record, if the identifiers lead to nothing but a preprint of the cited work."""
    works = _siblings("", cited, facts)
    return works[0] if works and all(work.kind == "preprint" for work in works) else None


def may_be_published_since(cited: Cited, facts: Facts) -> bool:
    """Whether a preprint is cited as one, and its record names no published version."""
    preprint = _lone_preprint(cited, facts)
    return preprint is not None and not (preprint.published_as or comparison.is_cited_as_published(cited))


def lacks_its_publication(cited: Cited, facts: Facts) -> bool:
    """Whether a paper is cited as published, and nothing yet shows that it was."""
    if cited.genre not in ("article", "conference") or not (preprint := _lone_preprint(cited, facts)):
        return False
    return "venue" in comparison.agreement(cited, preprint, "").unknown


def _is_in_doubt(answer: Answer, cited: Cited) -> bool:
    if answer.work is None:
        return not answer.meant
    can_refute = answer.work.kind not in ("trial", "collection") and not answer.work.partial
    return can_refute and titles.likeness(cited, answer.work) in ("close", "different")


def _of_identifier(identifier: str, cited: Cited, facts: Facts) -> Standing:
    if kind_of(identifier) == "isbn":
        return Standing("T2", "ISBNs are not looked up; check it in a library catalogue")
    answer = facts.answers.get(identifier)
    if answer is None:
        return Standing("unresolved", NO_ANSWER if is_well_formed(identifier) else _MALFORMED)
    if answer.work is None:
        return _denied(identifier, answer, cited, facts)
    work = answer.work
    standing = _registered(identifier, answer.registry, work, cited, facts)
    others = by_title.search_for(cited, facts).works
    reason = standing.reason + by_title.notes_on(work, cited, others)
    is_another_work = standing.tier in ("T3", "T4") and titles.likeness(cited, work) == "different"
    retracted = standing.retracted or (work.retracted and not is_another_work)
    is_unchecked = answer.retraction_unchecked and not (retracted or is_another_work)
    return standing._replace(reason=reason, retracted=retracted, retraction_unchecked=is_unchecked)


def _denied(identifier: str, answer: Answer, cited: Cited, facts: Facts) -> Standing:
    denial = f"not registered at {answer.registry}"
    if identifier in cited.guessed:
        doubt = f"{denial}, but it may have been misread from a URL or across a line break"
        return _by_title_alone(doubt, identifier, cited, facts)
    if _is_acm_number(identifier) and not (answer.meant or _elsewhere(identifier, cited, facts)):
        doubt = "an ACM catalogue number, not a registered DOI; cite its URL instead"
        return _by_title_alone(doubt, identifier, cited, facts)
    return _unregistered(identifier, answer, cited, facts)._replace(unregistered=True)


def _by_title_alone(doubt: str, identifier: str, cited: Cited, facts: Facts) -> Standing:
    """The standing where a denial proves nothing: T2, and not found if no index has the paper either."""
    search = by_title.search_for(cited, facts)
    if by_title.is_expected(cited) and not _elsewhere(identifier, cited, facts):
        if search.thorough:
            return Standing("T2", f"{doubt}; no work with the cited title was found", not_found=True)
        if search.silent:
            return Standing("unresolved", f"{doubt}; the search for the cited title has no full answer")
    return Standing("T2", doubt)


def _unregistered(identifier: str, answer: Answer, cited: Cited, facts: Facts) -> Standing:
    denial = f"not registered at {answer.registry}"
    if answer.meant:
        return Standing("T3", f"{denial}, but {answer.meant} is")
    if real := _elsewhere(identifier, cited, facts):
        return Standing("T3", f"{denial}; {_pointer(identifier, real, cited)}", _is_retracted(real, cited))
    if not _has_title(cited):
        return Standing("T4", "not registered; check for a typo")
    if not by_title.search_for(cited, facts).thorough:
        return Standing("unresolved", f"{denial}, and the search for the cited title has no full answer")
    return Standing("T4", f"{denial}, and no work with the cited title was found")


def _is_acm_number(identifier: str) -> bool:
    """Whether it is a number in ACM's catalogue. Those look like DOIs, but are not registered."""
    return re.fullmatch(r"doi:10\.5555/[0-9]{4,7}(?:\.[0-9]{4,7})?", identifier) is not None


def _registered(identifier: str, registry: str, work: Work, cited: Cited, facts: Facts) -> Standing:
    likeness = titles.likeness(cited, work)
    if likeness == "same" or not (_has_title(cited) or work.kind == "trial"):
        return _by_fields(identifier, registry, work, cited, facts)
    if work.kind == "trial":
        return Standing("T1", f"registered at {registry}; {UNCOMPARED}")
    authors = bylines.share_a_name(cited, work)
    if likeness == "unknown" or (titles.is_translated(cited, work) and authors != "different"):
        return Standing("T2", f"registered at {registry}, with no title that can be compared")
    if work.partial:
        return Standing("unresolved", "the title differs, but the full record could not be had")
    theirs = f"{registry} has it as {comparison.described(work)}"
    if work.kind == "collection":
        return Standing("T2", f"{theirs}, of which the cited work may be a part")
    if real := _elsewhere(identifier, cited, facts):
        return Standing(
            "T3",
            f"the title differs: {theirs}; {_pointer(identifier, real, cited)}",
            _is_retracted(real, cited),
        )
    if likeness == "close" or authors != "different":
        return Standing("T3", f"the title differs: {theirs}", compared=("title",))
    if identifier in cited.guessed:
        return Standing("T2", f"{theirs}, but it may have been misread from a URL or across a line break")
    if not by_title.search_for(cited, facts).thorough:
        return Standing("unresolved", f"{theirs}, and the search for the cited title has no full answer")
    return Standing("T4", f"it belongs to another work: {theirs}; no work with the cited title was found")


def _by_fields(identifier: str, registry: str, work: Work, cited: Cited, facts: Facts) -> Standing:
    """The standing by authors, year and venue, where the title is right or none is cited."""
    agreement = comparison.agreement(cited, work, registry)
    # A citation may give the identifiers of two versions, and the details of either.
    for other in _siblings(identifier, cited, facts):
        agreement = agreement.without(*comparison.agreement(cited, other, registry).same)
    published = _as_published(work, cited, facts) if lacks_its_publication(cited, facts) else None
    if published and (published.tier == "T1" or not agreement.faults):
        return published
    if not agreement.compared:
        return Standing("T1", f"registered at {registry}; {UNCOMPARED}")
    is_firm = work.kind in ("article", "preprint") and not work.partial
    tier: Tier = "T1"
    if agreement.faults:
        tier = "T3" if is_firm or comparison.future_year(cited) else "T2"
    return Standing(tier, agreement.in_words(registry), compared=agreement.compared, differs=tier == "T2")


def _as_published(preprint: Work, cited: Cited, facts: Facts) -> Standing | None:
    """The standing of a preprint that is cited as published. None if no search for that version was made."""
    search = by_title.search_for(cited, facts)
    published = [work for work in search.works if work.kind != "preprint"]
    if found := by_title.of_hits(cited, published, search):
        return found._replace(reason=f"it names the preprint; the paper was {found.reason}", found_as=None)
    if not by_title.is_enough(cited, search):
        unanswered = (
            f"it names a preprint, and {comparison.in_a_row(search.silent)} did not answer for the paper"
        )
        return Standing("unresolved", unanswered) if search.silent else None
    if preprint.published_as:
        return Standing(
            "T2", f"it names a preprint that was published as {preprint.published_as}; check the venue"
        )
    is_missing = not by_title.may_be_unlisted(cited, search)
    return Standing("T2", by_title.ONLY_A_PREPRINT, compared=("title", "venue"), not_found=is_missing)


def _has_title(cited: Cited) -> bool:
    return bool(titles.title_key(cited.title or ""))


def _siblings(identifier: str, cited: Cited, facts: Facts) -> list[Work]:
    """The records behind the citation's other identifiers that bear its title."""
    answers = (facts.answers.get(other) for other in cited.identifiers if other != identifier)
    return [one.work for one in answers if one and one.work and titles.likeness(cited, one.work) == "same"]


def _elsewhere(identifier: str, cited: Cited, facts: Facts) -> Work | None:
    """The cited work under another identifier, as best we can tell."""
    found = by_title.search_for(cited, facts).works
    hits = _siblings(identifier, cited, facts) + [
        work for work in found if _is_elsewhere(identifier, cited, work)
    ]
    return max(
        hits,
        key=lambda work: (
            comparison.is_the_work(cited, work),
            titles.likeness(cited, work) == "same",
            comparison.year_fits(cited, work),
            kind_of(identifier) in map(kind_of, work.identifiers),
        ),
        default=None,
    )


def _is_elsewhere(identifier: str, cited: Cited, work: Work) -> bool:
    """Whether a hit may be the cited work. The identifier's own record must have the very title."""
    if identifier in work.identifiers:
        return titles.likeness(cited, work) == "same" and not titles.of_subtitle(cited, work)
    return comparison.could_be(cited, work)


def _is_retracted(work: Work, cited: Cited) -> bool:
    return work.retracted and comparison.is_the_work(cited, work)


def _pointer(identifier: str, real: Work, cited: Cited) -> str:
    name = comparison.identifier_of(real, kind_of(identifier)) or f"listed at {real.found_at or 'an index'}"
    if identifier in real.identifiers:
        return "an index does list the cited work under it, so the registration may be at fault"
    if comparison.is_the_work(cited, real):
        return f"the cited work is {name}"
    return f"a work with {'this' if titles.likeness(cited, real) == 'same' else 'a similar'} title is {name}"
