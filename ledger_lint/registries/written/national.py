"""References in the Chinese (GB/T 7714) and Russian (GOST) national styles, where a sign ends the title."""

import re

from ledger_lint.registries.written.names import byline_of
from ledger_lint.registries.written.outlets import Outlet, outlet_in
from ledger_lint.registries.written.title_ends import Title
from ledger_lint.text.words import YEAR

_CYRILLIC_NAME = r"[А-ЯЁІЇЄ][\w’-]{1,30},?[ ][А-ЯЁІЇЄ]\.(?:[ -]?[А-ЯЁІЇЄ]\.)?"  # Берг П. О.
_CHINESE_NAME = r"[\u4e00-\u9fff·]{2,30}"
_NAMES = re.compile(
    rf"""(?x)
      (?:{_CYRILLIC_NAME} (?:,[ ])?)+ (?:[ ]\[?и[ ]др\.\]?)?
    | (?:{_CHINESE_NAME} [,、][ ]?)* (?:等|{_CHINESE_NAME}) (?=[.,])
    """
)
_AFTER_NAMES = re.compile(rf"(?:, ?(?P<year>{YEAR})[a-z]?)?(?:\. ?|(?<=[.\]]) )")
_KIND = re.compile(r" ?\[(?P<kind>[JCMDRPSNGAZ]|EB|D[BS]|CP)(?:/(?:OL|CD))?\](?:\. ?|\.? ?// ?)")
"""What GB/T 7714 puts after the title: J for a journal, C for proceedings, M for a book."""
_SLASHES = re.compile(r"(?<!:) // ?(?=\S)|(?<=[^\W\d]{2})(?<!http)(?<!https)// ")
"""What GOST puts before the journal."""
_GOST_DASH = re.compile(r"\. ?[—–-] ")
_BESIDE_THE_TITLE = re.compile(r"(?: \[[^\]]{1,30}\])?(?:\. [—–-] Текст ?: \w+)?\.?(?: / .*)?\Z")
"""The medium, and the authors once more."""
_NARROW = str.maketrans("，．：；（）［］／", ",.:;()[]/")


def national_reference(text: str) -> tuple[tuple[str, ...], Title, str | None] | None:
    """The authors, the title and any year that stands between them."""
    text = text.translate(_NARROW)
    kind = _KIND.search(text)
    end = kind or _SLASHES.search(text) or (re.match(_CYRILLIC_NAME, text) and _GOST_DASH.search(text))
    if not end:
        return None
    head, rest = text[: end.start()], _GOST_DASH.sub(". ", text[end.end() :])
    names, start, year = _opening(head)
    title = _BESIDE_THE_TITLE.sub("", head[start:], count=1).replace(" : ", ": ")
    if not (names or " / " in head) or len(title) < 4:
        return None
    return names, Title(title, f" {rest}", _outlet(kind["kind"] if kind else "", rest)), year


def _opening(head: str) -> tuple[tuple[str, ...], int, str | None]:
    """The authors with which it starts, if any; where the title starts; and a year between the two."""
    names: tuple[str, ...] = ()
    end = 0
    if found := _NAMES.match(head):
        names, end = tuple(re.findall(r"(?<![\w’-])[\w’·-]{2,}(?![\w’-])(?<! др)", found[0])), found.end()
    elif (byline := byline_of(head)) and byline.is_named:
        names, end = tuple(name.title() if name.isupper() else name for name in byline.names), byline.end
    lead = _AFTER_NAMES.match(head, end) if names else None
    return (names, lead.end(), lead["year"]) if lead else ((), 0, None)


def _outlet(kind: str, rest: str) -> Outlet | None:
    if kind == "M":
        return Outlet(None, "book")
    if kind not in ("", "J", "C"):
        return Outlet(None, "other")
    return (None if kind == "C" else outlet_in(rest)) or outlet_in(f"In: {rest}")
