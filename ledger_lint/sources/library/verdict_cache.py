"""Looks passages up in source files, and caches the verdicts so that a file is read only once."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger_lint import cache, progress
from ledger_lint.files import fingerprint
from ledger_lint.sources.library.index import SourceIndex
from ledger_lint.sources.model import CitedWork, Identity, Unreadable, opening
from ledger_lint.sources.verdict import Question, Verdict

if TYPE_CHECKING:
    from ledger_lint.sources.library.reading import Reading
    from ledger_lint.sources.pdf.client import PdfReader

_SECTION = "source-answers"
_MOST_SPARE_ANSWERS = 5000


class VerdictCache:
    """Use it in a `with` block. Answers are kept together under `name`, so a later run reads one file."""

    def __init__(self, name: str, go_on: Callable[[], None] = lambda: None) -> None:
        """`go_on` is called before a file is read, and may raise to prevent that."""
        self._name, self._go_on = name, go_on
        self._stored: dict[str, Any] = cache.load(_SECTION, name) or {}
        self._used: dict[str, Any] = {}
        self._opened: Reading | None = None
        self._expects_first_pages = False
        self.unreadable: dict[Path, None] = {}
        """The PDFs that were passed over in looking for a work, in order."""

    def __enter__(self) -> "VerdictCache":
        return self

    def __exit__(self, *_: object) -> None:
        if self._opened:
            self._opened.reader.close()
        if not self._used.keys() <= self._stored.keys():
            spare = [item for item in self._stored.items() if item[0] not in self._used]
            cache.save(_SECTION, self._name, dict(spare[-_MOST_SPARE_ANSWERS:]) | self._used)

    def read_ahead(self, files: Mapping[Path, Sequence[str]], with_layout: bool) -> None:
        """Lets the other cores read the new PDFs among these, in this order, and vet the named pages."""
        if new := self._first_met(files, "layout" if with_layout else "text"):
            self._reading.expect_texts({file: files[file] for file in new}, with_layout)

    def answer(self, file: Path, questions: Sequence[Question]) -> dict[Question, Verdict]:
        version = fingerprint(file)
        keys = {question: _key(version, question) for question in questions}
        unread = {}
        if new := [question for question, key in keys.items() if self._recall(key) is None]:
            try:
                for question, verdict in zip(new, self._reading.verdicts(file, new), strict=True):
                    # A verdict with its context also answers the lint, which asks for none.
                    self._used[_key(version, question._replace(with_context=False))] = verdict._replace(
                        context=()
                    )
                    self._used[keys[question]] = verdict
            except Unreadable as passing:
                unread = dict.fromkeys(new, Verdict("unreadable", reason=str(passing)))
        return {one: unread.get(one) or Verdict(*self._used[key]) for one, key in keys.items()}

    def by_doi(self, pdfs: Sequence[Path]) -> dict[str, list[Path]]:
        """The PDFs whose first pages carry each DOI, in lower case."""
        found: dict[str, list[Path]] = {}
        self._expect_first_pages(pdfs)
        for file in progress.each(pdfs, "Looking for DOIs in PDF", lambda file: file.name):
            dois = self._once(fingerprint(file), "dois", partial(self._dois, file), False)
            if dois is False:
                self.unreadable[file] = None
            for doi in dois or ():
                found.setdefault(doi, []).append(file)
        return found

    def by_title(self, index: SourceIndex, work: CitedWork) -> list[Path]:
        """The PDFs whose first page is headed by the work's title."""
        if not (work.title and (pdfs := index.pdfs)):
            return []
        self._expect_first_pages(pdfs)
        found = self._once(index.version, work, lambda: self._reading.headed_by(pdfs, work), [])
        return [pdfs[at] for at in found]

    def text_of(self, file: Path, read: "Callable[[Path, PdfReader], list[str]]") -> str:
        """The pages that `read` takes from a PDF, joined. Empty if it cannot be read."""
        self._go_on()
        try:
            return "\n".join(read(file, self.pdf_reader()))
        except Unreadable:
            self.unreadable[file] = None
            return ""

    def identity(self, file: Path, work: CitedWork, is_in_doubt: bool = False) -> Identity:
        if not (work.doi or work.title or work.arxiv) and _is_pdf(file):
            return Identity()
        asked = work, is_in_doubt
        return Identity(
            *self._once(fingerprint(file), asked, lambda: self._reading.identity(file, *asked), ())
        )

    def runs_shared(self, file: Path, letters: str, least: int) -> list[str]:
        try:
            return self._reading.runs_shared(file, letters, least)
        except Unreadable:
            return []

    def digest(self, file: Path) -> str:
        """The file's SHA-256, or nothing if it cannot be read."""
        return str(self._once(fingerprint(file), "sha256", partial(_digest, file), ""))

    def has_highlights(self, file: Path) -> bool:
        return bool(
            self._once(fingerprint(file), "marked", lambda: bool(self.pdf_reader().highlights(file)), False)
        )

    def _once(self, version: str, topic: object, compute: Callable[[], Any], if_unreadable: Any) -> Any:
        """What `compute` gives, now or in an earlier run on this version of the files."""
        if self._recall(key := _key(version, topic)) is None:
            try:
                self._used[key] = compute()
            except Unreadable as error:
                if not error.lasting:
                    return if_unreadable
                self._used[key] = if_unreadable
        return self._used[key]

    def _first_met(self, files: Iterable[Path], topic: str) -> list[Path]:
        """The PDFs that were not yet named under this topic, in this run or an earlier one."""
        keys = {file: _key(fingerprint(file), topic) for file in files if _is_pdf(file)}
        new = [file for file, key in keys.items() if not self._recall(key)]
        self._used |= dict.fromkeys(keys.values(), True)
        return new

    def _dois(self, file: Path) -> list[str]:
        return self._reading.dois(file)

    def _expect_first_pages(self, pdfs: Sequence[Path]) -> None:
        if not self._expects_first_pages and (new := self._first_met(pdfs, "first pages")):
            self._reading.expect_first_pages(new)
        self._expects_first_pages = True

    def _recall(self, key: str) -> Any:
        if key in self._stored:
            self._used[key] = self._stored[key]
        return self._used.get(key)

    def pdf_reader(self) -> "PdfReader":
        return self._reading.reader

    @property
    def _reading(self) -> "Reading":
        from ledger_lint.sources.library.reading import Reading

        self._opened = self._opened or Reading(self._go_on)
        return self._opened


def _is_pdf(file: Path) -> bool:
    return file.suffix.lower() == ".pdf"


def _key(version: str, question: object) -> str:
    return sha256(json.dumps([version, question], default=str).encode()).hexdigest()[:32]


def _digest(file: Path) -> str:
    with opening(), open(file, "rb") as opened:
        return file_digest(opened, "sha256").hexdigest()
