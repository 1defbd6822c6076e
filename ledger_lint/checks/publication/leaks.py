"""Searches what a change puts into git for the quotes of private ledgers."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.checks.publication import rules
from ledger_lint.checks.publication.additions import Addition, additions_of
from ledger_lint.checks.publication.rules import PRIVATE_TEXT_TRACKED
from ledger_lint.checks.registries import LOCK_NAME
from ledger_lint.findings import Outcome, Point, Problem, Skipped
from ledger_lint.ledger import hashes
from ledger_lint.ledger.copied import RUN, LongRuns, is_open
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import loading, losses
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import source_folders
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.folding import bare_letters

_MOST_BYTES = 50_000_000
_HEAD_BYTES = 8000
_BY_HASH = "without the private ledger, only whole quotes that stand by themselves were looked for"


class _Hit(NamedTuple):
    record: Entry
    letters: str
    reading: str
    """The text that it was found in, and `offset` where in that text's bare letters."""
    offset: int

    def line(self) -> int:
        ends = list(accumulate(len(bare_letters(line)) for line in self.reading.split("\n")))
        return bisect_right(ends, self.offset) + 1


def check_leaks(project: Project, reported: Collection[Path]) -> Iterator[Outcome]:
    """One finding for each file, unless it is among those `reported` by another rule."""
    additions, gap = additions_of(project)
    if gap:
        yield Skipped(PRIVATE_TEXT_TRACKED, project.root, gap)
    done = set(reported)
    for addition in additions:
        file = project.root / addition.name
        if file in done or addition.name == LOCK_NAME or file in _own_files(project):
            continue
        if file.is_relative_to(project.boundary) and (outcome := _judge(project, addition, file)):
            if isinstance(outcome, Problem):
                done.add(file)
            yield outcome


@computed_once
def _own_files(project: Project) -> set[Path]:
    """The manuscripts' files. What an author quotes there is quoted on purpose."""
    manuscripts = map(project.works.manuscript_of, [*project.visible, *project.private_ledgers])
    return {file for manuscript in manuscripts if manuscript for file in manuscript.files}


def _judge(project: Project, addition: Addition, file: Path) -> Outcome | None:
    name, commit = addition.name, addition.commit
    if (head := addition.read(project, _HEAD_BYTES)) is None:
        return Skipped(PRIVATE_TEXT_TRACKED, file, "its content cannot be read")
    if _is_named_as_a_source(project, file) and addition.is_real(project):
        return rules.source_tracked(file, name, commit)
    if is_binary(head):
        return _judge_binary(project, addition, file)
    if len(data := addition.read(project, _MOST_BYTES + 1) or b"") > _MOST_BYTES:
        return Skipped(PRIVATE_TEXT_TRACKED, file, f"it is larger than {_MOST_BYTES // 1_000_000} MB")
    if _is_linted_as_public(project, file, data):
        return None
    if name in project.candidates.private_anywhere and _has_whole_quotes(loading.as_ledger(file, data)):
        return rules.private_ledger(file, name, commit) if addition.is_real(project) else None
    if (hit := _first_secret(project, addition, file, data)) is None:
        return Skipped(PRIVATE_TEXT_TRACKED, project.root, _BY_HASH) if _absent_quotes(project) else None
    if not addition.is_real(project):
        return None
    if _may_be_a_source(project, file) and b"quote_hash" not in data:
        return rules.source_tracked(file, name, commit)
    ledger = project.name(hit.record.document.file)
    original = project.settings.for_ledger(ledger).export_of or ledger
    return rules.quote_in_file(Point(file, hit.line()), name, hit.record, original, commit)


def _judge_binary(project: Project, addition: Addition, file: Path) -> Problem | None:
    if file.suffix.lower() not in (".pdf", ".docx"):
        return None
    from ledger_lint.checks.publication import paper_copies

    is_full_copy = paper_copies.has_whole_quotes(file, addition.read(project, _MOST_BYTES) or b"")
    if is_full_copy and addition.is_real(project):
        return rules.full_copy(file, addition.name, addition.commit)
    return None


def _is_linted_as_public(project: Project, file: Path, data: bytes) -> bool:
    """Then stricter rules look at this very content."""
    subject = next((one for one in project.subjects if one.file == file), None)
    with suppress(files.CannotRead):
        return bool(subject and project.is_public(subject)) and project.tree.read_bytes(file) == data
    return False


def _has_whole_quotes(ledger: Ledger | None) -> bool:
    return bool(ledger and not ledger.is_redacted and any(record.text("quote") for record in ledger.records))


def _may_be_a_source(project: Project, file: Path) -> bool:
    from ledger_lint.sources.library.index import SUFFIXES

    if file.suffix.lower() not in SUFFIXES:
        return False
    folders = {folder for ledger in project.visible for folder in source_folders(project, ledger)}
    # A pushed branch may have such a folder where the working copy has none.
    homes = (*(one.file for one in project.visible), *map(project.works.file_of, project.visible))
    folders.update(home.parent / "sources" for home in homes if home)
    return any(map(file.is_relative_to, folders - {project.root}))


def _is_named_as_a_source(project: Project, file: Path) -> bool:
    is_pdf, is_key = file.suffix.lower() == ".pdf", file.stem in _keys(project)
    return (is_pdf and is_key) or ((is_pdf or is_key) and _may_be_a_source(project, file))


@computed_once
def _keys(project: Project) -> set[str | None]:
    return {one.text("key") for ledger in project.visible for one in ledger.records if one.cites_a_work}


def _first_secret(project: Project, addition: Addition, file: Path, data: bytes) -> _Hit | None:
    text, open_text = decode(data).text, None
    for hit in _hits(project, text):
        from ledger_lint.project.open_text import open_text_for

        open_text = open_text or open_text_for(project, addition.commit, file, data, text)
        if not is_open(hit.letters, open_text):
            return hit
    return None


def _hits(project: Project, text: str) -> Iterator[_Hit]:
    from ledger_lint.checks.publication import escapes

    if quotes := _private_quotes(project):
        for reading in escapes.readings(text):
            for run in quotes.in_letters(bare_letters(reading)):
                yield _Hit(run.record, run.letters, reading, run.offset)
    if absent := _absent_quotes(project):
        for value, start in escapes.whole_values(text, RUN):
            for reading in escapes.readings(value):
                if record := absent.get(hashes.quote_hash(reading)):
                    yield _Hit(record, bare_letters(reading), text, len(bare_letters(text[:start])))


@computed_once
def _originals(project: Project) -> list[Ledger]:
    """A linked worktree has no private ledger of its own, so the clone's kept version stands in."""
    return [one for one in (*project.private_ledgers, *losses.absent_ledgers(project)) if not one.is_redacted]


@computed_once
def _private_quotes(project: Project) -> LongRuns:
    return LongRuns(record for ledger in _originals(project) for record in _guarded(project, ledger))


@computed_once
def _absent_quotes(project: Project) -> dict[str | None, Entry]:
    """By hash, the records of exports whose original is not here, as in CI."""
    known = {project.name(original.file) for original in _originals(project)}
    exports = (
        one
        for one in project.visible
        if one.is_redacted
        and project.original_of(one) is None
        and project.settings_for(one).export_of not in known
    )
    return {
        one.text("quote_hash"): one
        for export in exports
        for one in _guarded(project, export)
        if one.text("quote_hash")
    }


def _guarded(project: Project, ledger: Ledger) -> Iterator[Entry]:
    own = project.settings_for(ledger)
    ignore = {**project.settings.for_ledger(own.export_of or "").ignore, **own.ignore}
    return (one for one in ledger.records if PRIVATE_TEXT_TRACKED.name not in ignore.get(one.id or "", ()))
