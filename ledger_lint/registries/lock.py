"""`ledger-lint.lock`: the registries' facts as sorted JSON, one entry to a line, without abstracts."""

import json
from collections.abc import Mapping
from typing import Any, get_args

from ledger_lint.registries.model import Answer, Facts, Kind, Search, Work

VERSION = 2
"""Version 1 has no venues, whole author lists or names of the services that were searched."""
_KINDS = get_args(Kind)
_LISTS = {"identifiers": str, "titles": str, "authors": str, "years": int, "venues": str}


class Damaged(ValueError):
    """The message completes "The lock file …"."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Conflicted(Damaged):
    pass


class TooNew(Damaged):
    pass


def parse(data: bytes) -> Facts:
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        if "\n<<<<<<<" in error.doc:
            raise Conflicted("holds a merge conflict", error.lineno) from None
        raise Damaged("is not JSON", error.lineno) from None
    except UnicodeDecodeError:
        raise Damaged("is not UTF-8") from None
    except (ValueError, RecursionError):
        raise Damaged("is not JSON") from None
    version = value.get("version") if isinstance(value, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise TooNew("was written by a newer ledger-lint")
    try:
        _typed(version, int)
        answers = {name: answer_from(entry) for name, entry in value["identifiers"].items()}
        return Facts(answers, {key: search_from(entry) for key, entry in value["titles"].items()})
    except (TypeError, KeyError, AttributeError):
        raise Damaged("does not hold what `ledger-lint verify` writes") from None


def render(facts: Facts) -> bytes:
    identifiers = _section({name: answer_to(answer) for name, answer in facts.answers.items()})
    titles = _section({key: search_to(search) for key, search in facts.searches.items()})
    text = f'{{\n  "version": {VERSION},\n  "identifiers": {identifiers},\n  "titles": {titles}\n}}\n'
    return text.encode("utf-8", "backslashreplace")


def _section(entries: Mapping[str, Any]) -> str:
    lines = [f"    {json.dumps({key: entries[key]}, ensure_ascii=False)[1:-1]}" for key in sorted(entries)]
    return "{\n" + ",\n".join(lines) + "\n  }" if lines else "{}"


def answer_to(answer: Answer, with_abstract: bool = False) -> dict[str, Any]:
    work = answer.work and _work_to(answer.work if with_abstract else answer.work._replace(abstract=""))
    meant = {"meant": answer.meant} if answer.meant else {}
    return {"registry": answer.registry, "date": answer.date, "work": work, **meant}


def answer_from(entry: Any) -> Answer:
    """Raises TypeError, KeyError or AttributeError for anything that `answer_to` does not make."""
    work = None if entry["work"] is None else _work_from(entry["work"])
    registry, date, meant = entry["registry"], entry["date"], entry.get("meant", "")
    return Answer(_typed(registry, str), _typed(date, str), work, _typed(meant, str))


def search_to(search: Search) -> dict[str, Any]:
    works = [_work_to(work._replace(abstract="")) for work in search.works]
    services = {"answered": search.answered, "silent": search.silent}
    return {"date": search.date, "thorough": search.thorough, **services, "works": works}


def search_from(entry: Any) -> Search:
    works = tuple(map(_work_from, entry["works"]))
    answered, silent = (_tuple_of(entry.get(name, []), str) for name in ("answered", "silent"))
    return Search(_typed(entry["date"], str), works, _typed(entry["thorough"], bool), answered, silent)


def _work_to(work: Work) -> dict[str, Any]:
    return {name: value for name, value in work._asdict().items() if value != Work._field_defaults.get(name)}


def _work_from(entry: Any) -> Work:
    fields: dict[str, Any] = {}
    for name, value in entry.items():
        if name in _LISTS:
            fields[name] = _tuple_of(value, _LISTS[name])
        else:
            fields[name] = _typed(value, type(Work._field_defaults[name]))
    work = Work(**fields)
    if work.kind not in _KINDS:
        raise TypeError("kind")
    return work


def _tuple_of(values: Any, wanted: type) -> tuple[Any, ...]:
    if set(map(type, _typed(values, list))) - {wanted}:
        raise TypeError(wanted.__name__)
    return tuple(values)


def _typed(value: Any, wanted: type) -> Any:
    if type(value) is not wanted:
        raise TypeError(wanted.__name__)
    return value


def merged(old: Facts, new: Facts, is_complete: bool) -> Facts:
    """The new facts over the old. What an outage hid from the new ones is kept."""
    answers = dict(old.answers)
    for name, answer in new.answers.items():
        before = answers.get(name)
        is_fuller = before and before.work and answer.work and _says_more(before.work, answer.work)
        if is_complete or not is_fuller:
            answers[name] = answer
    searches = dict(old.searches)
    for key, search in new.searches.items():
        earlier = searches.get(key)
        if earlier is None or earlier.silent or not search.silent or (search.works and not earlier.works):
            searches[key] = search
    return Facts(answers, searches)


def _says_more(old: Work, new: Work) -> bool:
    if old.retracted != new.retracted:
        return old.retracted
    return (
        (new.partial and not old.partial)
        or set(old.years) > set(new.years)
        or set(old.venues) > set(new.venues)
    )
