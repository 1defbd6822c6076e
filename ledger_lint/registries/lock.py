"""`ledger-lint.lock`: the registries' facts as sorted JSON, one entry to a line, without abstracts."""

import json
from collections.abc import Mapping
from typing import Any, get_args

from ledger_lint.own_files import COUNT, FLAG, TEXT, OwnFormat, as_record, list_of, map_of, object_of
from ledger_lint.registries.model import Answer, Facts, Kind, Search, Work

_WORK = object_of(
    {"identifiers": list_of(TEXT)},
    {
        **dict.fromkeys(("titles", "authors", "venues"), list_of(TEXT)),
        **dict.fromkeys(("concern", "abstract", "published_as", "found_at"), TEXT),
        **dict.fromkeys(("retracted", "translated", "partial", "has_all_authors"), FLAG),
        "years": list_of(COUNT),
        "kind": {"enum": list(get_args(Kind))},
    },
)
_ANSWER = object_of(
    {"registry": TEXT, "date": TEXT, "work": _WORK | {"type": ["object", "null"]}},
    {"meant": TEXT, "retraction_unchecked": FLAG},
)
_SEARCH = object_of(
    {"date": TEXT, "thorough": FLAG, "works": list_of(_WORK)},
    dict.fromkeys(("answered", "silent"), list_of(TEXT)),
)
FORMAT = OwnFormat(3, {"identifiers": map_of(_ANSWER), "titles": map_of(_SEARCH)})
"""Version 2 does not say which retraction checks were incomplete.

Version 1 also has no venues, whole author lists or names of the services that were searched.
"""


def parse(data: bytes) -> Facts:
    """Raises `own_files.Damaged`."""
    stored = FORMAT.load(data)
    answers = {name: answer_from(entry) for name, entry in stored["identifiers"].items()}
    return Facts(answers, {key: search_from(entry) for key, entry in stored["titles"].items()})


def render(facts: Facts) -> bytes:
    identifiers = _section({name: answer_to(answer) for name, answer in facts.answers.items()})
    titles = _section({key: search_to(search) for key, search in facts.searches.items()})
    text = f'{{\n  "version": {FORMAT.version},\n  "identifiers": {identifiers},\n  "titles": {titles}\n}}\n'
    return text.encode("utf-8", "backslashreplace")


def _section(entries: Mapping[str, Any]) -> str:
    lines = [f"    {json.dumps({key: entries[key]}, ensure_ascii=False)[1:-1]}" for key in sorted(entries)]
    return "{\n" + ",\n".join(lines) + "\n  }" if lines else "{}"


def answer_to(answer: Answer, with_abstract: bool = False) -> dict[str, Any]:
    work = answer.work and _work_to(answer.work if with_abstract else answer.work._replace(abstract=""))
    optional = {"meant": answer.meant, "retraction_unchecked": answer.retraction_unchecked}
    given = {name: value for name, value in optional.items() if value}
    return {"registry": answer.registry, "date": answer.date, "work": work, **given}


def answer_from(entry: Any) -> Answer:
    return as_record(Answer, entry | {"work": entry["work"] and as_record(Work, entry["work"])})


def search_to(search: Search) -> dict[str, Any]:
    works = [_work_to(work._replace(abstract="")) for work in search.works]
    services = {"answered": search.answered, "silent": search.silent}
    return {"date": search.date, "thorough": search.thorough, **services, "works": works}


def search_from(entry: Any) -> Search:
    return as_record(Search, entry | {"works": [as_record(Work, work) for work in entry["works"]]})


def _work_to(work: Work) -> dict[str, Any]:
    return {name: value for name, value in work._asdict().items() if value != Work._field_defaults.get(name)}


def merged(old: Facts, new: Facts, is_complete: bool) -> Facts:
    """The new facts over the old. What an outage hid from the new ones is kept."""
    answers = dict(old.answers)
    for name, answer in new.answers.items():
        before = answers.get(name)
        if is_complete or not (before and _says_more(before, answer)):
            answers[name] = answer
    searches = dict(old.searches)
    for key, search in new.searches.items():
        earlier = searches.get(key)
        if not (earlier and search.silent and _is_wider(earlier, search)):
            searches[key] = search
    return Facts(answers, searches)


def with_retractions(new: Facts, old: Facts) -> Facts:
    """The new facts, with each retraction that the old ones know and an outage hid from the new."""
    retracted = {name for name, answer in old.answers.items() if answer.work and answer.work.retracted}
    hidden = {
        name: answer._replace(work=answer.work._replace(retracted=True), retraction_unchecked=False)
        for name, answer in new.answers.items()
        if name in retracted and answer.work and answer.retraction_unchecked
    }
    return new._replace(answers={**new.answers, **hidden})


def _is_wider(before: Search, now: Search) -> bool:
    if now.works and not before.works:
        return False
    return not set(before.answered) <= set(now.answered) or (before.thorough and not now.thorough)


def _says_more(before: Answer, now: Answer) -> bool:
    old, new = before.work, now.work
    if not (old and new):
        return False
    if old.retracted != new.retracted:
        return old.retracted
    return (
        (now.retraction_unchecked and not before.retraction_unchecked)
        or (new.partial and not old.partial)
        or set(old.years) > set(new.years)
        or set(old.venues) > set(new.venues)
    )
