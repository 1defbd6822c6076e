"""What each entry of a list cites. It is cached, since loading the parser takes longer than a whole lint."""

import json
from collections.abc import Sequence
from typing import Any

from ledger_lint import cache
from ledger_lint.registries.model import Cited


def cited_by_each(
    entries: Sequence[str], is_from_pdf: bool = False, may_be_misspelled: bool = False
) -> list[tuple[Cited, ...]]:
    def parse() -> list[list[dict[str, Any]]]:
        from ledger_lint.registries.written import printed, prose

        found = map((printed if is_from_pdf else prose).citations_in_entry, entries)
        vetted = (map(printed.as_misspelled, some) if may_be_misspelled else some for some in found)
        return [[one._asdict() | {"guessed": sorted(one.guessed)} for one in some] for some in vetted]

    name = json.dumps([entries, is_from_pdf, may_be_misspelled])
    return [tuple(map(_cited, some)) for some in cache.get("typed-lists", name, parse)] if entries else []


def _cited(fields: dict[str, Any]) -> Cited:
    return Cited(**fields)._replace(
        identifiers=tuple(fields["identifiers"]),
        authors=tuple(fields["authors"]),
        guessed=frozenset(fields["guessed"]),
    )
