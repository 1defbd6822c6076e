"""Loads trusted keys and copies of sources, and finds the conformance level of an AI Evidence file."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize
from urllib.parse import unquote

from ledger_lint import files
from ledger_lint.ai_evidence import conversion, selectors
from ledger_lint.checks.ai_evidence import rules as rules
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Problem, Skipped
from ledger_lint.ledger.evidence import EvidenceFile, EvidenceObject
from ledger_lint.memo import computed_once
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import folders_of
from ledger_lint.text.decoding import SAVE_AS_UTF8, decode_exactly

if TYPE_CHECKING:
    from ledger_lint.ai_evidence.signatures import Key

Doubts = dict[EvidenceObject, Problem | Skipped | None]
"""For each object that was looked at, what stands against it; None where it passed."""

_MAX_COPY_BYTES = 100 * 2**20
_ENDINGS = ("", ".txt", ".md", ".html", ".htm", ".xml", ".json", ".csv", ".pdf")


def check_signatures(project: Project, evidence: EvidenceFile) -> Doubts:
    signed = [record for record in evidence.records if record.is_signed]
    if not (signed and policy.is_enabled(project, rules.BAD_SIGNATURE)):
        return {}
    keys = _trusted_keys(project)
    return {record: rules.check_signature(record, keys) for record in signed}


@computed_once
def _trusted_keys(project: Project) -> "list[Key] | None":
    from ledger_lint.ai_evidence.signatures import parse_key_set

    if (name := project.settings.signing_keys) is None:
        return None
    if (file := project.tree.confined(name, project.root, [project.boundary])) is None:
        raise LedgerLintError(f"`signing-keys` names {name}, which lies outside the project; copy it in.")
    try:
        return parse_key_set(decode_exactly(project.tree_of(file).read_bytes(file)))
    except UnicodeDecodeError:
        raise LedgerLintError(f"`signing-keys` names {name}, which is not UTF-8. {SAVE_AS_UTF8}") from None
    except ValueError as reason:
        raise LedgerLintError(f"`signing-keys` names {name}, but {reason}.") from None
    except LedgerLintError as error:
        raise LedgerLintError(f"`signing-keys`: {error}") from None


def check_sources(project: Project, evidence: EvidenceFile) -> Doubts:
    if not policy.is_enabled(project, rules.SOURCE_DRIFT):
        return {}
    reason = "the object must first pass `schema` and `hash-mismatch`"
    doubts: Doubts = {record: rules.drift_not_checked(record, reason) for record in evidence.records}
    folders = folders_of(project, evidence).usable
    load = _copy_loader(project)
    sound = (record for record in evidence.valid if not record.contradicts_its_hash)
    for record in sorted(sound, key=_uri):
        if obstacle := selectors.obstacle(record):
            doubts[record] = rules.drift_not_checked(record, obstacle)
        else:
            doubts[record] = rules.check_drift(record, list(_readings(project, record, folders, load)))
    return doubts


def level_of(evidence: EvidenceFile, sources: Doubts, signatures: Doubts) -> int:
    """The highest level that every object was shown to reach; 0 if the file is not even valid."""

    def all_passed(doubts: Doubts) -> bool:
        return len(doubts) == len(evidence.records) and not any(doubts.values())

    if evidence.document.faults or len(evidence.valid) < len(evidence.records):
        return 0
    if not all_passed(sources):
        return 1
    return 3 if all_passed(signatures) else 2


def _uri(record: EvidenceObject) -> str:
    return (record.text("source", "uri") or "").partition("#")[0]


def _readings(
    project: Project,
    record: EvidenceObject,
    folders: Sequence[Path],
    load: Callable[[Path], selectors.Copy | None],
) -> Iterator[rules.CopyResult]:
    if not folders:
        return
    for name in _names(record):
        for file in (file for folder in folders for file in _files_named(project, folder, name)):
            project.sources_read.add(file)
            unread = selectors.Resolution("unknown", "the copy of the source is unreadable or over 100 MB")
            resolution = selectors.resolve(record, copy) if (copy := load(file)) else unread
            is_certain = len(_uris_by_name(project)[name]) == 1
            yield rules.CopyResult(project.name(file), resolution, is_certain)


def _names(record: EvidenceObject) -> list[str]:
    """What a copy of the object's source may be called, less its ending."""
    uri = _uri(record)
    address, _, query = re.sub(r"^[^:]*:/*", "", uri).partition("?")
    path = unquote(address).rstrip("/")
    # Without its query, an address such as /view?id=7 names a program and not a source.
    names = [] if query else [path, path.rpartition("/")[2], f"{path}/index", conversion.key_for(uri)]
    return list(dict.fromkeys(_folded(name) for name in [record.id, *names] if name))


@computed_once
def _uris_by_name(project: Project) -> dict[str, set[str]]:
    uris: dict[str, set[str]] = {}
    for subject in (one for one in project.subjects if isinstance(one, EvidenceFile)):
        for record in subject.valid:
            for name in _names(record):
                uris.setdefault(name, set()).add(_uri(record))
    return uris


def _files_named(project: Project, folder: Path, name: str) -> list[Path]:
    """Looks the name up among the folder's files, so that no URI is ever followed as a path."""
    index = _index(project, folder)
    found = (index[name + ending] for ending in _ENDINGS if name + ending in index)
    inside = (file for file in found if files.confined(file.name, file.parent, [folder, project.boundary]))
    # A file of evidence that is named after its own id would confirm itself.
    return [file for file in inside if not (format_of(file) and isinstance(project.load(file), EvidenceFile))]


@computed_once
def _index(project: Project, folder: Path) -> dict[str, Path]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {_folded(files.relative_name(path, folder)): path for path in paths}


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


@computed_once
def _copy_loader(project: Project) -> Callable[[Path], selectors.Copy | None]:
    """Copies can be large, so only the last few are kept."""
    return lru_cache(4)(_load_copy)


def _load_copy(file: Path) -> selectors.Copy | None:
    try:
        data = files.read_bytes(file, _MAX_COPY_BYTES + 1)
    except LedgerLintError:
        return None
    return selectors.Copy(data, lambda: _extracted_text(file)) if len(data) <= _MAX_COPY_BYTES else None


def _extracted_text(file: Path) -> str:
    from ledger_lint.sources.model import Unreadable
    from ledger_lint.sources.text.read import printed_pages

    try:
        return "\n".join(printed_pages(file))
    except Unreadable:
        return ""
