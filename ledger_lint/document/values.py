"""Changing and comparing JSON values without mutating them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from ledger_lint.findings import KeyPath


def same(left: Any, right: Any) -> bool:
    """Equality under which `true`, `1` and `1.0` differ."""
    return left is right or (left == right and _have_same_types(left, right))


def _have_same_types(left: Any, right: Any) -> bool:
    if type(left) is dict:
        for key, value in left.items():
            if type(value) is not str and not _have_same_types(value, right[key]):
                return False
        return True
    if type(left) is list:
        return all(
            one is other or _have_same_types(one, other) for one, other in zip(left, right, strict=True)
        )
    return type(left) is type(right)


def with_values(root: Any, changes: Iterable[tuple[KeyPath, Any]], order: Sequence[str] = ()) -> Any:
    """A copy of `root` with these values put in. Unchanged parts are shared.

    A new key goes behind the nearest one that precedes it in `order`.
    """
    by_key: dict[str | int, list[tuple[KeyPath, Any]]] = {}
    for path, value in changes:
        if not path:
            return value
        by_key.setdefault(path[0], []).append((path[1:], value))
    copy = root.copy()
    for key, inner in by_key.items():
        if isinstance(copy, dict) and key not in copy:
            copy = with_key(copy, str(key), with_values({}, inner, order), order)
        else:
            copy[key] = with_values(copy[key], inner, order)
    return copy


def with_key(entries: dict[str, Any], key: str, value: Any, order: Sequence[str]) -> dict[str, Any]:
    """A copy with `key` set; if it is new, behind the nearest key that precedes it in `order`."""
    earlier = [name for name in order[: order.index(key)] if name in entries] if key in order else []
    if key in entries or not earlier:
        return {**entries, key: value}
    pairs = list(entries.items())
    pairs.insert(list(entries).index(earlier[-1]) + 1, (key, value))
    return dict(pairs)


def aligned(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the index of the old one that it continues, in rising order; or None."""
    shortest = min(len(old), len(new))
    head = next((index for index in range(shortest) if old[index] != new[index]), shortest)
    tail = next((back for back in range(shortest - head) if old[~back] != new[~back]), shortest - head)
    old_names, new_names = ([_name(item) for item in items[head : len(items) - tail]] for items in (old, new))
    origins: list[int | None] = list(range(head))
    if old_names == new_names:
        origins += range(head, len(old) - tail)
    else:
        from difflib import SequenceMatcher

        for _, first, last, start, end in SequenceMatcher(None, old_names, new_names).get_opcodes():
            origins += [head + first + step if first + step < last else None for step in range(end - start)]
    return [*origins, *range(len(old) - tail, len(old))]


def _name(item: Any) -> str:
    return json.dumps(item["id"] if isinstance(item, dict) and "id" in item else item, sort_keys=True)


def dig(value: Any, *path: str | int) -> Any:
    """What stands at `path`, or None if the value has another shape."""
    for key in path:
        if isinstance(value, dict):
            value = value.get(key)
        else:
            value = value[int(key)] if isinstance(value, list) and key in range(len(value)) else None
    return value


def as_list(value: Any) -> list[Any]:
    """A lone value counts as a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
