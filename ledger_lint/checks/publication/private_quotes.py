"""Finds the quotes of private ledgers in a text: by their letters, or by hash where the ledger is absent."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from ledger_lint.checks.publication.rules import PRIVATE_TEXT_TRACKED
from ledger_lint.checks.publication.unpacking import Part
from ledger_lint.ledger import hashes
from ledger_lint.ledger.copied import RUN, LongRuns, is_open
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import losses
from ledger_lint.project.model import Project
from ledger_lint.sources.verdict import Context
from ledger_lint.text.folding import bare_letters

# Any number of backslashes, since JSON may hold JSON.
_BACKSLASHED = r"(?<!\\)\\++(?:u([0-9a-fA-F]{4})|U(00[01][0-9a-fA-F]{5})|[x']([0-9a-fA-F]{2})|[nrtfNLP])"
_TAG = r"</?[A-Za-z][^<>]*+>"
_TEX_COMMAND = r"\\[A-Za-z]+"
_VALUES = (
    r'"((?:[^"\\\n]|\\.)*+)"',
    r"(?m)^( *+)(?:- )?quote:((?:.*+)(?:\n\1 .*+)*+)",
    r"(?s)<blockquote[^<>]*+>((?:(?!</?blockquote).)*+)",
    r"(?m)^(.++)",
)


class Hit(NamedTuple):
    record: Entry
    letters: str
    reading: str
    """The text that it was found in, and `offset` where in that text's bare letters."""
    offset: int

    def line(self) -> int:
        ends = list(accumulate(len(bare_letters(line)) for line in self.reading.split("\n")))
        return bisect_right(ends, self.offset) + 1


def are_any(project: Project) -> bool:
    return bool(_private_quotes(project)) or are_known_by_hash(project)


def are_known_by_hash(project: Project) -> bool:
    return bool(_absent_quotes(project))


def first_in(project: Project, part: Part, commit: str | None, before: str = "") -> Hit | None:
    """The first that the project does not publish on purpose, now or at that commit, and `before` lacks."""
    open_text = None
    for hit in _hits(project, part.text):
        from ledger_lint.project.open_text import open_text_for

        file = project.root / part.name
        open_text = open_text or open_text_for(project, commit, file, part.data, part.text) + bare_letters(
            before
        )
        if not is_open(hit.letters, open_text):
            return hit
    return None


def _hits(project: Project, text: str) -> Iterator[Hit]:
    if quotes := _private_quotes(project):
        for reading in _readings(text):
            for run in quotes.in_letters(bare_letters(reading)):
                yield Hit(run.record, run.letters, reading, run.offset)
    if absent := _absent_quotes(project):
        for value, start in _whole_values(text, RUN):
            for reading in _readings(value):
                if record := absent.get(hashes.quote_hash(reading)):
                    yield Hit(record, bare_letters(reading), text, len(bare_letters(text[:start])))


@computed_once
def _originals(project: Project) -> list[Ledger]:
    """A linked worktree has no private ledger of its own, so the clone's kept version stands in."""
    return [one for one in (*project.private_ledgers, *losses.absent_ledgers(project)) if not one.is_redacted]


@computed_once
def _private_quotes(project: Project) -> LongRuns:
    own = (record for ledger in _originals(project) for record in _guarded(project, ledger))
    return LongRuns([*own, *_found_in_sources(project)])


def _found_in_sources(project: Project) -> Iterator[Entry]:
    """The records that only an export has, with the passages that their hashes find in the sources."""
    absent = _absent_quotes(project).values()
    for export in project.visible:
        if records := [record for record in absent if record.document is export.document]:
            from ledger_lint.checks.sources.quote_lookup import ask

            for record, answer in ask(project, export, records, with_context=True).items():
                if context := answer.verdict.context:
                    yield Entry(
                        record.document, record.path, {**record.data, "quote": Context(*context).passage}
                    )


@computed_once
def _absent_quotes(project: Project) -> dict[str | None, Entry]:
    """By hash, the records of exports whose quotes are not here: all of them in CI, or a co-author's."""
    known = {record.text("quote_hash") for original in _originals(project) for record in original.records}
    originals = {export: project.original_of(export) for export in project.visible if export.is_redacted}
    exports = (export for export, one in originals.items() if one is None or one in _originals(project))
    hashed = ((one.text("quote_hash"), one) for export in exports for one in _guarded(project, export))
    return {hash: one for hash, one in hashed if hash and hash not in known}


def _guarded(project: Project, ledger: Ledger) -> Iterator[Entry]:
    own = project.settings_for(ledger)
    ignore = {**project.settings.for_ledger(own.export_of or "").ignore, **own.ignore}
    return (one for one in ledger.records if PRIVATE_TEXT_TRACKED.name not in ignore.get(one.id or "", ()))


def _readings(text: str) -> Iterator[str]:
    """The text as it is, and with its escapes or markup undone. Each has the same number of lines."""
    unescaped = _without_backslashes(text) if "\\" in text else text
    untagged = re.sub(_TAG, lambda tag: "\n" * tag[0].count("\n"), unescaped)
    plain = (_without_entities(one) for one in dict.fromkeys((unescaped, untagged)))
    yield from dict.fromkeys((text, *plain, re.sub(_TEX_COMMAND, "", text)))


def _without_backslashes(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = int(escape[1] or escape[2] or escape[3] or "20", 16)
        return chr(code) if 0x20 <= code <= 0x10FFFF else " "

    # JSON writes a rare character as two halves, which this joins.
    return re.sub(_BACKSLASHED, character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _without_entities(text: str) -> str:
    if "&" not in text and "%" not in text:
        return text
    lines = (unquote(html.unescape(html.unescape(line))) for line in text.split("\n"))
    return "\n".join(line.replace("\n", " ") for line in lines)


def _whole_values(text: str, shortest: int) -> Iterator[tuple[str, int]]:
    """What stands by itself, each with its offset: a string, a YAML `quote`, a block quotation or a line."""
    for pattern in _VALUES:
        for found in re.finditer(pattern, text):
            if len(value := found.groups()[-1]) >= shortest:
                yield value, found.start()
