"""Renames a citation key in the ledgers, the other files of ours and the sources folders."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files, identifiers
from ledger_lint.document import values
from ledger_lint.errors import LedgerLintError, Refused, describe_os_error
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.project import baseline, remembered, unsupported
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import CONFIRMATIONS, SENTENCES, UNSUPPORTED, own_lines
from ledger_lint.project.source_folders import folders_at
from ledger_lint.registries.compare.titles import title_words
from ledger_lint.settings import config
from ledger_lint.sources.library.index import SourceIndex
from ledger_lint.sources.quotes import confirmations
from ledger_lint.store import source_folder, write
from ledger_lint.store.excuses import write_baseline
from ledger_lint.store.own_folder import rewrite
from ledger_lint.store.records import adding
from ledger_lint.text.decoding import Encoding
from ledger_lint.text.messages import count, did_you_mean

_KINDS = {"doi": "DOIs", "pmid": "PubMed ids", "arxiv": "arXiv ids", "isbn": "ISBNs", "url": "addresses"}


class Step(NamedTuple):
    said: str
    run: Callable[[], object]


def rename_key(project: Project, old: str, new: str) -> Iterator[str]:
    """Says each thing once it is done. All are tried first, so a refusal changes nothing."""
    if old == new or not new.strip() or not new.isprintable():
        raise Refused("The new key must differ from the old one, and must not be blank.")
    ledgers = sorted(project.visible, key=lambda ledger: ledger.is_redacted)
    _refuse_another_work(project, ledgers, old, new)
    steps = [
        *_in_ledgers(project, ledgers, old, new),
        *_in_baseline(project, old, new),
        *_in_own_folder(project, old, new),
        *_in_settings(project, old, new),
        *_in_sources(project, old, new),
    ]
    if not steps:
        known = {key for ledger in ledgers for record in ledger.records if (key := record.text("key"))}
        raise Refused(f"No ledger, baseline, setting or source file has `{old}`.{did_you_mean(old, known)}")
    for step in steps:
        step.run()
        yield from step.said.split("\n")
    for main in project.works.files_of(ledgers):
        if cited := sum(one.key == old for one in project.works.manuscript_at(main).citations):
            yield f"{project.name(main)} still has {count(cited, 'citation')} of `{old}`; change those too."
        if project.works.library_of(main, ledgers).by_key.keys() & {old, new} == {old}:
            yield f"The bibliography of {project.name(main)} still has `{old}`; change it too."


def _refuse_another_work(project: Project, ledgers: Sequence[Ledger], old: str, new: str) -> None:
    """Each paper has keys of its own, so only those that use `old` count."""
    papers: dict[Path | None, list[Ledger]] = {}
    for ledger in ledgers:
        papers.setdefault(project.works.file_of(ledger), []).append(ledger)
    for main, own in papers.items():
        library = project.works.library_of(main, own)
        before, after = (
            KeyedWork(
                [one for ledger in own for one in ledger.live if one.get("key") == key], library.entries(key)
            )
            for key in (old, new)
        )
        if reason := _difference(before, after):
            raise Refused(
                f"`{new}` is already the key of another work than `{old}`: {reason}. Nothing was renamed. "
                "Choose a free key or, if they are one work, first give both the same identifier."
            )


def _in_ledgers(project: Project, ledgers: Sequence[Ledger], old: str, new: str) -> Iterator[Step]:
    """One step, so that an export and its original never disagree about the key."""

    def renamed(subject: Subject) -> write.Edit[str]:
        own = [one for one in adding.as_ledger(subject).records if one.get("key") == old]
        value = values.with_values(subject.document.value, [((*one.path, "key"), new) for one in own])
        said = f"Renamed the key in {count(len(own), 'record')} of {project.name(subject.file)}."
        return write.Edit(value, said)

    def change(opened: Sequence[write.Opened]) -> dict[Path, write.Edit[str]]:
        return {one.subject.file: renamed(one.subject) for one in opened}

    having = (one for one in ledgers if not one.is_whole or any(own.get("key") == old for own in one.records))
    if paths := list({files.resolved(ledger.file): ledger.file for ledger in having}.values()):
        tried = write.edit_together(paths, change, project.options, dry_run=True)
        for path in paths:
            _refuse_read_only(path)
        said = "\n".join(sentence for _, sentence in tried)
        yield Step(said, partial(write.edit_together, paths, change, project.options))


def _in_baseline(project: Project, old: str, new: str) -> Iterator[Step]:
    entries = baseline.read(project.tree, project.root)
    renamed = Counter((path, rule, new if name == old else name) for path, rule, name in entries.elements())
    if renamed != entries:
        _refuse_read_only(project.root / baseline.FILE_NAME)
        yield Step(f"Renamed it in {baseline.FILE_NAME}.", partial(write_baseline, project, renamed))


def _in_own_folder(project: Project, old: str, new: str) -> Iterator[Step]:
    def renamed(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for one in entries:
            if "order" in one:
                places = ([new if key == old else key for key in keys.split()] for keys in one["order"])
                yield one | {"order": list(map(" ".join, places))}
            else:
                yield one | {"key": new} if one.get("key") == old else one

    formats = {
        CONFIRMATIONS: confirmations.FORMAT,
        SENTENCES: remembered.FORMAT,
        UNSUPPORTED: unsupported.FORMAT,
    }
    for name, format in formats.items():
        entries = own_lines(project, name, format).entries
        if list(renamed(entries)) != entries:
            _refuse_read_only(project.root / name)
            yield Step(f"Renamed it in {name}.", partial(rewrite, project, name, format, renamed))


def _in_settings(project: Project, old: str, new: str) -> Iterator[Step]:
    """Edits the text, to keep its comments, and checks by reading it again that nothing else changed."""
    settings, file = project.settings, project.settings.file
    if file is None or not any(old in own.ignore for own in settings.ledgers.values()):
        return
    wanted = {
        name: own._replace(ignore={new if key == old else key: rules for key, rules in own.ignore.items()})
        for name, own in settings.ledgers.items()
    }
    before = files.read_bytes(file)
    written = new if re.fullmatch(r"[A-Za-z0-9_-]+", new) else json.dumps(new, ensure_ascii=False)
    try:
        encoding = Encoding.of(before)
        text = re.sub(
            rf"""(?<![\w-])(["']?){re.escape(old)}\1(?=\s*=)""", lambda _: written, encoding.decode(before)
        )
        after = encoding.encode(text)
        is_right = config.parse_settings(after, file) == settings._replace(ledgers=wanted)
    except (LedgerLintError, UnicodeError):
        is_right = False
    if not is_right:
        raise Refused(f"Rename `{old}` under `ignore` in {file.name} by hand, then run this again.")
    _refuse_read_only(file)
    yield Step(f"Renamed it in {file.name}.", partial(files.replace_atomically, file, after))


def _in_sources(project: Project, old: str, new: str) -> Iterator[Step]:
    """A library outside the project may serve other papers, so it is left alone."""
    works = project.works.files_of(project.visible)
    homes = [project.root, *(one.file.parent for one in project.visible), *(main.parent for main in works)]
    own = [folder for folder in folders_at(project, homes).usable if folder.is_relative_to(project.boundary)]
    index = SourceIndex(own, [project.boundary])
    named = index.named(old)
    if taken := [file for file in index.named(new) if named and file not in named]:
        raise Refused(
            f"{project.name(taken[0])} exists already. Remove it or {project.name(named[0])} first."
        )
    for file in named:
        if (target := file.with_name(source_folder.stem_for(new) + file.suffix)) != file:
            said = f"Renamed {project.name(file)} to {target.name}."
            yield Step(said, partial(_move, project, file, target))


def _move(project: Project, file: Path, target: Path) -> None:
    if source_folder.is_ignored(project, file):
        source_folder.keep_out_of_git(project, target)
    try:
        file.rename(target)
    except OSError as error:
        raise LedgerLintError(f"cannot rename {project.name(file)}: {describe_os_error(error)}.") from None


def _refuse_read_only(file: Path) -> None:
    if not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
        raise Refused(f"{file.name} is read-only, so nothing was renamed.")


class KeyedWork:
    """What the project says of the work that one key stands for."""

    def __init__(self, records: Sequence[Entry], entries: Sequence[BibEntry]) -> None:
        self.has_records = bool(records)
        self.titled = [entry for entry in entries if entry.title]
        written = [(kind, record.text(kind)) for record in records for kind in _KINDS]
        written += [(kind, getattr(entry, kind)) for entry in entries for kind in _KINDS]
        self.identifiers = {one for kind, value in written if value for one in _comparable(kind, value)}

    def of_kind(self, kind: str) -> set[str]:
        return {one for one in self.identifiers if identifiers.kind_of(one) == kind}


def _difference(old: KeyedWork, new: KeyedWork) -> str | None:
    """What tells the two apart, as a clause. The surest sign that both have decides."""
    for kind, plural in _KINDS.items():
        # The chapters of a book share its ISBN, and one work has many addresses.
        if kind == "isbn" and old.titled and new.titled:
            is_same = any(_is_one_work(one, other) for one in old.titled for other in new.titled)
            return None if is_same else "their titles, authors or years in the bibliography differ"
        ours, theirs = old.of_kind(kind), new.of_kind(kind)
        if ours & theirs:
            return None
        if ours and theirs and (kind != "url" or new.has_records):
            return f"their {plural} differ"
    return "they share no identifier" if new.has_records and old.identifiers and new.identifiers else None


def _comparable(kind: str, value: str) -> Iterator[str]:
    if kind == "url":
        address = value.strip().lower().partition("://")[2].removeprefix("www.").rstrip("/")
        yield identifiers.in_url(value)[0] or f"url:{address}"
    elif normal := identifiers.normal(kind, value):
        # The short and the long form of an ISBN share the nine digits before the last.
        yield f"isbn:{normal[-10:-1]}" if kind == "isbn" else normal


def _is_one_work(one: BibEntry, other: BibEntry) -> bool:
    """One of the two may leave out a subtitle, or give the year in which the work first went online."""
    if one.surname and other.surname and title_words(one.surname) != title_words(other.surname):
        return False
    if one.year and other.year and abs(one.year - other.year) > 1:
        return False
    short, long = sorted((one.title or "", other.title or ""), key=len)
    return title_words(short) in (title_words(long), title_words(long.partition(":")[0]))
