"""From a citation and the facts to its tier. Pure, so that `verify` and the offline lint agree."""

from collections.abc import Iterable

from ledger_lint.registries import compare
from ledger_lint.registries.identifiers import is_acm_number, kind_of
from ledger_lint.registries.model import TIER_NAMES, Answer, Cited, Facts, Search, Standing, Work

NO_ANSWER = "no registry has answered for it"
UNCOMPARED = "metadata not checked"
_LONGEST_TITLE = 120


def standings_of(cited: Cited, facts: Facts) -> list[Standing]:
    """One for each identifier, or a single one for a citation that has none."""
    found = [_of_identifier(one, cited, facts)._replace(identifier=one) for one in cited.identifiers]
    return found or [_without_identifier(cited, facts)]


def overall(standings: Iterable[Standing]) -> Standing:
    """The worst. T1 outranks T2, since one identifier that matches verifies the work."""
    standings = list(standings)
    order = ("T2", "T1", "unresolved", "T3", "T4")
    worst = max(standings, key=lambda one: order.index(one.tier))
    return worst._replace(retracted=any(one.retracted for one in standings))


def totals(standings: Iterable[Standing]) -> dict[str, int]:
    tiers = [standing.tier for standing in standings]
    return {tier: tiers.count(tier) for tier in sorted(TIER_NAMES)}


def needs_search(cited: Cited, facts: Facts) -> bool:
    """Whether the tier depends on finding the cited title elsewhere."""
    if not _has_title(cited):
        return False
    answers = ((identifier, facts.answers.get(identifier)) for identifier in cited.identifiers)
    return not cited.identifiers or any(
        answer and _is_in_doubt(answer, cited) and not _siblings(identifier, cited, facts)
        for identifier, answer in answers
    )


def _is_in_doubt(answer: Answer, cited: Cited) -> bool:
    if answer.work is None:
        return not answer.meant
    can_refute = answer.work.kind not in ("trial", "collection") and not answer.work.partial
    return can_refute and compare.titles(cited, answer.work) in ("close", "different")


def _of_identifier(identifier: str, cited: Cited, facts: Facts) -> Standing:
    if kind_of(identifier) == "isbn":
        return Standing("T2", "ISBNs are not looked up; check it in a library catalogue")
    answer = facts.answers.get(identifier)
    if answer is None:
        return Standing("unresolved", NO_ANSWER)
    if answer.work is None:
        return _denied(identifier, answer, cited, facts)
    work = answer.work
    standing = _registered(identifier, answer.registry, work, cited, facts)
    reason = f"{standing.reason}; {work.concern}" if work.concern else standing.reason
    is_another_work = standing.tier in ("T3", "T4") and compare.titles(cited, work) == "different"
    return Standing(standing.tier, reason, standing.retracted or (work.retracted and not is_another_work))


def _denied(identifier: str, answer: Answer, cited: Cited, facts: Facts) -> Standing:
    denial = f"not registered at {answer.registry}"
    if identifier in cited.guessed:
        return Standing("T2", f"{denial}, but it may have been misread from a URL or across a line break")
    if answer.meant:
        return Standing("T3", f"{denial}, but {answer.meant} is")
    if real := _elsewhere(identifier, cited, facts):
        return Standing("T3", f"{denial}; {_pointer(identifier, real, cited)}", _is_retracted(real, cited))
    if is_acm_number(identifier):
        return Standing("T2", "an ACM catalogue number, not a registered DOI; cite its URL instead")
    if not _has_title(cited):
        return Standing("T4", "not registered; check for a typo")
    if not _search_for(cited, facts).thorough:
        return Standing("unresolved", f"{denial}, and the search for the cited title has no full answer")
    return Standing("T4", f"{denial}, and no work with the cited title was found")


def _registered(identifier: str, registry: str, work: Work, cited: Cited, facts: Facts) -> Standing:
    titles = compare.titles(cited, work)
    if titles == "same":
        return _same_title(identifier, registry, work, cited, facts)
    if not _has_title(cited) or work.kind == "trial":
        return Standing("T1", f"registered at {registry}; {UNCOMPARED}")
    authors = compare.authors(cited, work)
    if titles == "unknown" or (compare.is_translated(cited, work) and authors != "different"):
        return Standing("T2", f"registered at {registry}, with no title that can be compared")
    if work.partial:
        return Standing("unresolved", "the title differs, but the full record could not be had")
    theirs = f"{registry} has it as {_describe(work)}"
    if work.kind == "collection":
        return Standing("T2", f"{theirs}, of which the cited work may be a part")
    if real := _elsewhere(identifier, cited, facts):
        return Standing("T3", f"{theirs}; {_pointer(identifier, real, cited)}", _is_retracted(real, cited))
    if titles == "close" or authors != "different":
        return Standing("T3", f"the title differs: {theirs}")
    if identifier in cited.guessed:
        return Standing("T2", f"{theirs}, but it may have been misread from a URL or across a line break")
    if not _search_for(cited, facts).thorough:
        return Standing("unresolved", f"{theirs}, and the search for the cited title has no full answer")
    return Standing("T4", f"it belongs to another work: {theirs}; no work with the cited title was found")


def _same_title(identifier: str, registry: str, work: Work, cited: Cited, facts: Facts) -> Standing:
    others = [work, *_siblings(identifier, cited, facts)]
    if compare.authors(cited, work) == "different":
        fault = f"the authors differ: {registry} has {', '.join(work.authors[:3])}"
    elif not any(compare.year_fits(cited, one) for one in others if one is work or one.years):
        fault = f"cited as {cited.year}, but {registry} has {' or '.join(map(str, work.years))}"
    else:
        return Standing("T1", f"matches the record at {registry}")
    is_firm = work.kind in ("article", "preprint") and not work.partial
    return Standing("T3" if is_firm else "T2", fault)


def _without_identifier(cited: Cited, facts: Facts) -> Standing:
    for work in _search_for(cited, facts).works:
        if compare.is_the_work(cited, work) and compare.year_fits(cited, work):
            return Standing("T1", f"found by its title as {_name(work)}", work.retracted)
    return Standing("T2", "no identifier to look up; check it by hand")


def _has_title(cited: Cited) -> bool:
    return bool(compare.title_key(cited.title or ""))


def _search_for(cited: Cited, facts: Facts) -> Search:
    return facts.searches.get(compare.title_key(cited.title or "")) or Search("")


def _siblings(identifier: str, cited: Cited, facts: Facts) -> list[Work]:
    """The records behind the citation's other identifiers that bear its title."""
    answers = (facts.answers.get(other) for other in cited.identifiers if other != identifier)
    return [one.work for one in answers if one and one.work and compare.titles(cited, one.work) == "same"]


def _elsewhere(identifier: str, cited: Cited, facts: Facts) -> Work | None:
    """The cited work under another identifier, as best we can tell."""
    found = _search_for(cited, facts).works
    hits = _siblings(identifier, cited, facts) + [work for work in found if compare.could_be(cited, work)]
    return max(
        hits,
        key=lambda work: (
            compare.is_the_work(cited, work),
            compare.titles(cited, work) == "same",
            compare.year_fits(cited, work),
            kind_of(identifier) in map(kind_of, work.identifiers),
        ),
        default=None,
    )


def _is_retracted(work: Work, cited: Cited) -> bool:
    return work.retracted and compare.is_the_work(cited, work)


def _pointer(identifier: str, real: Work, cited: Cited) -> str:
    name = _name(real, kind_of(identifier))
    if identifier in real.identifiers:
        return "an index does list the cited work under it, so the registration may be at fault"
    if compare.is_the_work(cited, real):
        return f"the cited work is {name}"
    return f"a work with {'this' if compare.titles(cited, real) == 'same' else 'a similar'} title is {name}"


def _name(work: Work, kind: str = "doi") -> str:
    alike = [identifier for identifier in work.identifiers if kind_of(identifier) == kind]
    return next(iter(alike or work.identifiers), "a record with no identifier")


def _describe(work: Work) -> str:
    title = work.titles[0]
    title = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}..."
    details = ", ".join(map(str, (*work.authors[:1], *work.years[:1])))
    return f'"{title}" ({details})' if details else f'"{title}"'
