"""What converting between AI Evidence objects and ledger records has in common, either way."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from ledger_lint.identifiers import bare_doi, doi_link, is_storable_doi
from ledger_lint.text.messages import count, some_of

RELATION_OF_ROLE = {
    "supporting": "supports",
    "partial": "partially_supports",
    "contradicting": "contrasts",
    "background": "background",
}
_VALUED_SELECTORS = ("byte_range", "line_range", "paragraph_index", "xpath", "css")
_NO_WEB_ADDRESS = "No web address; its URI is "


class Unconvertible(Exception):
    """One object or record has no true counterpart. Each argument is a reason."""


class Refusal(NamedTuple):
    id: str
    reason: str


class Conversion(NamedTuple):
    path: str
    noun: str
    """What the target holds: `record` or `object`."""
    written: tuple[str, ...]
    already_present: tuple[str, ...] = ()
    refused: tuple[Refusal, ...] = ()
    left_out: Mapping[str, int] = {}
    """The fields that had no place in the target, with how often each occurred."""
    warnings: tuple[str, ...] = ()
    derived: Mapping[str, str] = {}
    """The fields that the target needs and the source only implies, with what each was taken from."""

    def to_json(self) -> dict[str, Any]:
        return {
            "path": self.path,
            "written": list(self.written),
            "already_present": list(self.already_present),
            "refused": [refusal._asdict() for refusal in self.refused],
            "left_out": dict(self.left_out),
            "derived": dict(self.derived),
            "warnings": list(self.warnings),
        }

    def lines(self) -> list[str]:
        lines = [f"refused {reason}" for reason in grouped(self.refused)]
        lines += [f"warning: {warning}" for warning in self.warnings]
        if self.left_out:
            fields = ", ".join(f"{field} ({number:,})" for field, number in self.left_out.items())
            lines.append(f"Left out, having no place there: {fields}.")
        if self.derived:
            fields = ", ".join(f"{field} ({origin})" for field, origin in self.derived.items())
            lines.append(f"Derived, not being recorded as such: {fields}.")
        parts = [f"Wrote {count(len(self.written), self.noun)} to {self.path}"]
        if self.already_present:
            parts.append(f"{len(self.already_present):,} already there")
        if self.refused:
            parts.append(f"{len({refusal.id for refusal in self.refused}):,} refused")
        return [*lines, "; ".join(parts) + "."]


def grouped(refusals: Collection[Refusal]) -> Iterator[str]:
    """Each reason once, behind the ids that it applies to."""
    by_reason: dict[str, list[str]] = {}
    for id, reason in refusals:
        by_reason.setdefault(reason, []).append(id)
    return (f"{some_of(ids)}: {reason}" for reason, ids in by_reason.items())


def other_fields(data: Mapping[str, Any], carried: Collection[str], parts: Collection[str]) -> Counter[str]:
    """The fields of `data` that are not `carried`. Those inside its `parts` are named one by one."""
    names = [key for key in data if key not in parts]
    names += [f"{part}.{key}" for part in parts for key in data.get(part, ())]
    return Counter(name for name in names if name not in carried)


def identifier_of(uri: str) -> tuple[str, str]:
    """The record field that identifies a source, and its value."""
    if (doi := bare_doi(uri)) and is_storable_doi(doi):
        return "doi", doi
    if match := re.fullmatch(r"(?i)urn:isbn:([0-9X-]{10,17})", uri):
        return "isbn", match[1]
    if match := re.fullmatch(r"(?i)(https?)(://.+)", uri):
        return "url", match[1].lower() + match[2]
    return "no_identifier_reason", _NO_WEB_ADDRESS + uri


def uri_of(record: Mapping[str, Any]) -> tuple[str, str] | None:
    """The field that gives a record's source a URI, and that URI."""
    if isinstance(doi := record.get("doi"), str):
        return "doi", doi_link(doi)
    if isinstance(url := record.get("url"), str):
        return "url", _as_uri(url)
    if isinstance(isbn := record.get("isbn"), str):
        return "isbn", "urn:isbn:" + isbn.replace(" ", "")
    if isinstance(reason := record.get("no_identifier_reason"), str) and reason.startswith(_NO_WEB_ADDRESS):
        return "no_identifier_reason", reason.removeprefix(_NO_WEB_ADDRESS)
    return None


def _as_uri(url: str) -> str:
    """Percent-encodes what browsers tolerate and RFC 3986 does not."""
    address, hash_sign, fragment = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", url).partition("#")
    ipv6 = re.match(r"https?://\[[0-9A-Fa-f:.]+\]", address)
    host, safe = ipv6[0] if ipv6 else "", "%/:?@!$&'()*+,;="
    return host + quote(address[len(host) :], safe) + hash_sign + quote(fragment, safe)


def key_for(uri: str) -> str:
    """A short name for a source, made of its URI alone: `https://example.org/a/orchids.html` is `orchids`."""
    field, value = identifier_of(uri)
    if field == "isbn":
        return "isbn-" + value.replace("-", "")
    segments = [unquote(segment) for segment in re.split(r"[/:]", re.split(r"[?#]", uri)[0])[1:] if segment]
    stems = (re.sub(r"(?i)^www\.|\.[a-z]{2,5}$", "", segment).lower() for segment in reversed(segments))
    words = next((re.findall(r"[^\W_]+", stem) for stem in stems if stem not in ("index", "")), [])
    # Addresses often spell out a title, and 24 of its letters in a row could count as copied text.
    while len(words) > 1 and len("".join(words)) > 20:
        words.pop()
    return "-".join(words)[:30] or "source"


def section_of(span: Mapping[str, Any]) -> str:
    """A selector as `locator.section`. The value of a `text_quote` is source text, and stays out."""
    kind = span["selector_type"]
    if kind in _VALUED_SELECTORS:
        return f"{kind}: {span['selector_value']}"
    return "text_quote" if kind == "text_quote" else "no selector"


def selector_in(section: str) -> dict[str, str] | None:
    """The selector that `section_of` wrote, if it is whole."""
    kind, colon, value = section.partition(": ")
    if colon and kind in _VALUED_SELECTORS:
        return {"selector_type": kind, "selector_value": value}
    return {"selector_type": "none"} if section == "no selector" else None
