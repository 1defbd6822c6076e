"""Matches a PDF that a person hands in with a cited work, and puts it in the sources folder."""

import tempfile
from pathlib import Path

from ledger_lint.errors import Refused
from ledger_lint.project.source_files import SourceFile, SourceFinder
from ledger_lint.project.source_folders import Folders
from ledger_lint.sources.library.index import SourceIndex, loose_name
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.model import CitedWork, Unreadable
from ledger_lint.sources.verdict import OTHER_WORK
from ledger_lint.store import source_folder, write
from ledger_lint.workflows.sources.cited_works import CitedWorks
from ledger_lint.workflows.sources.weak_matches import untracked


def file_pdf(works: CitedWorks, name: str, data: bytes, key: str | None = None) -> str:
    """Says what was done. With `key`, the person says which work it is. Nothing is ever overwritten."""
    if key is not None and not works.knows(key):
        raise Refused(f"`{key}` is neither cited nor in the bibliography.")
    stem = source_folder.stem_for(key or name.removesuffix(".pdf").removesuffix(".PDF")) or "source"
    matches = _matches(works, [works.wanted(key)] if key else works.cited(), stem, name, data)
    if not matches:
        raise Refused(
            f"{name} has the DOI or title of no cited work, so it was not filed. "
            "If it is one of them, add it beside that work."
        )
    work, match = min(matches, key=lambda one: (one[1].is_other_work, bool(one[1].doubt)))
    if match.is_other_work:
        raise Refused(f"{name} {OTHER_WORK}, so it was not filed for `{work.key}`.")
    if taken := file_of(works, work):
        raise Refused(f"`{work.key}` has the file {taken.name} already, so {name} was not filed.")
    # Under the key's name a file counts as the cited text, so one that is in doubt keeps its own.
    is_sure = not match.doubt or loose_name(stem) == loose_name(work.key)
    file = untracked(works, f"{source_folder.stem_for(work.key) if is_sure else stem}.pdf")
    write.write_new(file, data)
    doubt = f" It {match.doubt}." if match.doubt else ""
    return f"{name} is now {works.project.name(file)}, for `{work.key}`.{doubt}"


def file_of(works: CitedWorks, work: CitedWork) -> Path | None:
    """The file that is surely the work, or bears its key. A new one would be searched in place of that."""
    with works.finder() as finder:
        sure = [one.file for one in finder.files_of(work) if not (one.doubt or one.is_other_work)]
        return next(iter(finder.by_name(work) or sure), None)


def _matches(
    works: CitedWorks, wanted: list[CitedWork], stem: str, name: str, data: bytes
) -> list[tuple[CitedWork, SourceFile]]:
    with tempfile.TemporaryDirectory() as scratch, VerdictCache("filing") as cache:
        (file := Path(scratch, f"{stem}.pdf")).write_bytes(data)
        try:
            cache.pdf_reader().text(file, 1)
        except Unreadable as cause:
            raise Refused(f"{name} {cause}, so it was not filed.") from None
        index = SourceIndex([file.parent], [file.parent])
        finder = SourceFinder(works.project.afresh(), Folders(), cache, index)
        return [(work, one) for work in wanted for one in finder.files_of(work)]
