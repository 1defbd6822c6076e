"""Asks about many identifiers in few requests."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ledger_lint.identifiers import is_well_formed
from ledger_lint.registries.http.client import BadRequest, Client, Unanswered
from ledger_lint.registries.model import Work

Batch = Callable[[Client, Sequence[str]], list[Work]]
_LONGEST_ID_LIST = 3500
"""In bytes of URL. OpenAlex takes 4,094 in all."""
_MOST_HALVINGS = 14
"""Enough to find two bad identifiers among a hundred."""


class Gathered(NamedTuple):
    works: dict[str, Work]
    """Paired by identifier, never by position."""
    unanswered: set[str]


def ask_in_batches(client: Client, batch: Batch, wanted: Sequence[str], size: int) -> Iterator[Gathered]:
    """What each request gave. A comma or bar would split a service's filter, so no batch takes such a DOI."""
    fit = [one for one in wanted if is_well_formed(one) and "," not in one and "|" not in one]
    yield Gathered({}, set(wanted).difference(fit))
    for group in groups_of(fit, size):
        yield from _ask(client, batch, group)


def _ask(client: Client, batch: Batch, whole: list[str]) -> Iterator[Gathered]:
    """What one batch gave. It is halved if refused, since one bad identifier fails all the others."""
    waiting, halvings = [whole], 0
    while waiting:
        group = waiting.pop()
        try:
            works = batch(client, group)
        except Unanswered as error:
            if isinstance(error, BadRequest) and len(group) > 2 and halvings < _MOST_HALVINGS:
                waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
                halvings += 1
            else:
                yield Gathered({}, set(group))
        else:
            yield Gathered({one: work for work in works for one in work.identifiers if one in group}, set())


def groups_of(identifiers: list[str], size: int) -> Iterator[list[str]]:
    group: list[str] = []
    length = 0
    for identifier in identifiers:
        added = len(quote(identifier, safe=":/")) + 1
        if len(group) == size or (group and length + added > _LONGEST_ID_LIST):
            yield group
            group, length = [], 0
        group.append(identifier)
        length += added
    if group:
        yield group
