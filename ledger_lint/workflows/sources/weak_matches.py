"""Files that may or may not be the cited text, and a person's lasting answer about one."""

from collections.abc import Iterable
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.sources.quote_lookup import answers_of
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.project.source_files import SourceFile
from ledger_lint.sources.library import passed_over
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.store import git_files, source_folder, write
from ledger_lint.workflows.sources.cited_works import CitedWorks


def weak_matches(works: CitedWorks, key: str) -> list[SourceFile]:
    """The key's files that only a person can judge. None if another is surely the cited text."""
    with works.finder() as finder:
        found = finder.files_of(works.wanted(key))
    return [one for one in found if one.is_weak_match] if all(one.doubt for one in found) else []


def keys_in_doubt(works: CitedWorks, ids: Iterable[str]) -> list[str]:
    """The keys of quotes that such a file would refute: among these records, or else among all."""
    named = set(ids)
    keys = (
        record.text("key")
        for ledger in works.ledgers
        if not ledger.is_redacted
        for record, answer in answers_of(works.project, ledger).items()
        if answer.is_weak_match and (not named or record.id in named)
    )
    return list(dict.fromkeys(filter(None, keys)))


def accept(works: CitedWorks, key: str, file: Path) -> Path:
    """Returns a new copy of the file under the key's name. Others may look for the file where it is."""
    copy = untracked(works, source_folder.stem_for(key) + file.suffix.lower())
    write.write_new(copy, files.read_bytes(file))
    return copy


def pass_over(works: CitedWorks, key: str, file: Path) -> None:
    """From now on, the file serves this key only under the key's own name."""
    with VerdictCache(str(file)) as cache:
        line = passed_over.line_for(key, file, cache.digest(file))
    git_files.add_lines(untracked(works, passed_over.FILE_NAME), [line])


def untracked(works: CitedWorks, name: str) -> Path:
    """The path for a new file in the project's sources folder, which git is told to ignore."""
    project, folders = works.project, [home / "sources" for home in works.homes]
    folder = next(filter(Path.is_dir, folders), folders[0])
    if not files.confined(folder.name, folder.parent, [project.boundary]):
        raise Refused(f"{project.name(folder)} leads out of the project, so nothing is saved there.")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise LedgerLintError(f"cannot write {project.name(folder)}: {error.strerror}") from None
    source_folder.keep_out_of_git(project, folder / name)
    return folder / name
