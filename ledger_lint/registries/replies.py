"""What every reader of replies needs: tolerant access to JSON and XML, and titles as plain text."""

import html
import json
import re
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

from ledger_lint.document.values import as_list, dig
from ledger_lint.registries.compare.bylines import is_group
from ledger_lint.registries.compare.titles import RETRACTED_PREFIX
from ledger_lint.registries.http.client import OddReply
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Work
from ledger_lint.text.words import YEAR

_MOST_AUTHORS, _LONGEST_TITLE, _LONGEST_NAME, _LONGEST_ABSTRACT = 50, 600, 80, 10_000
_MOST_VENUES, _LONGEST_VENUE = 8, 250
_TAG = r"</?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+=(?:\"[^\"]*\"|'[^']*'))*\s*/?>"
_NOTICE = r"""(?ix) ^(?:
      retraction (?:\ notice|\ note)? (?:\ to|\ for)? \s* (?:[:.“"—–]|-\ |--|$)    # Retraction Note to: …
    | retraction\ notice
    | notice\ of\ retraction\ to
)"""
"""The title of a retraction notice, which is not itself retracted."""


def json_in(reply: Reply, *statuses: int) -> Any:
    if reply.status not in (statuses or (200,)):
        raise OddReply
    try:
        return json.loads(reply.body)
    except (ValueError, RecursionError):
        raise OddReply from None


def xml_in(reply: Reply, *root_tags: str) -> ElementTree.Element:
    """The root element. It must be one of `root_tags`, so that an error page never reads as "no records"."""
    if reply.status != 200 or b"<!ENTITY" in reply.body or b"\0" in reply.body:
        raise OddReply
    try:
        root = ElementTree.fromstring(reply.body.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError):
        raise OddReply from None
    if root.tag not in root_tags:
        raise OddReply
    return root


def texts(element: ElementTree.Element, *paths: str) -> list[str]:
    """The whole text, nested tags included, of each element at these paths."""
    return ["".join(found.itertext()).strip() for path in paths for found in element.iterfind(path)]


def items(value: Any, *path: str | int) -> list[Any]:
    return as_list(dig(value, *path))


def required_list(value: Any, *path: str) -> list[Any]:
    found = dig(value, *path)
    if not isinstance(found, list):
        raise OddReply
    return found


def plain(marked_up: Any) -> str:
    if not isinstance(marked_up, str):
        return ""
    text = re.sub(r"&#[0-9]{9,}", "", marked_up[: 4 * _LONGEST_ABSTRACT])
    text = html.unescape(re.sub(r"&#[0-9]{9,}", "", html.unescape(text)))
    text = re.sub(_TAG, "", re.sub(r"</(?:jats:)?(?:p|title|sec)>", " ", text))
    return " ".join(text.encode("utf-8", "replace").decode().split())


def work_of(
    identifiers: Iterable[str | None],
    titles: Iterable[Any],
    authors: Iterable[Any] = (),
    years: Iterable[Any] = (),
    abstract: Any = "",
    retracted: bool = False,
    venues: Iterable[Any] = (),
    has_all_authors: bool = False,
    **more: Any,
) -> Work:
    """A record from raw values, any of which may be missing or of the wrong type."""
    written = [plain(title)[:_LONGEST_TITLE] for title in titles]
    is_marked = any(re.match(RETRACTED_PREFIX, title) and "RETRACTED" in title[:12] for title in written)
    is_notice = any(re.match(_NOTICE, title) for title in written)
    found_years = (re.search(YEAR, str(year)) for year in years)
    names = [plain(name)[:_LONGEST_NAME] for name in authors]
    people = tuple(name for name in names if name and not is_group(name))
    return Work(
        identifiers=_distinct(identifiers),
        titles=_distinct(re.sub(RETRACTED_PREFIX, "", title) for title in written),
        authors=people[:_MOST_AUTHORS],
        # Where a group signs, services differ in which of its members they list.
        has_all_authors=has_all_authors and 0 < len(names) == len(people) <= _MOST_AUTHORS,
        venues=_distinct(plain(venue)[:_LONGEST_VENUE] for venue in venues)[:_MOST_VENUES],
        years=tuple(sorted({int(year[0]) for year in found_years if year})),
        retracted=(retracted or is_marked) and not is_notice,
        abstract=plain(abstract)[:_LONGEST_ABSTRACT],
        **more,
    )


def person(family: Any, given: Any) -> str:
    """The name as `Family, Given`. Empty for a group, which has no family name."""
    return plain(family) and f"{plain(family)}, {plain(given)}".strip(", ")


def person_named(written: Any) -> str:
    """`Family, Given` from a name in one piece, less DBLP's number for a namesake, as in `Wei Li 0003`."""
    name = re.sub(r" [0-9]{4}$|,? (?:Jr|Sr|II|III)\.?$", "", plain(written))
    if "," in name:
        return name
    given, _, family = name.rpartition(" ")
    return "" if is_group(name) else person(family, given)


def _distinct(values: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))
