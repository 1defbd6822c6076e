"""Looks passages up in source files, and caches the verdicts so that a file is read only once."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger_lint import cache
from ledger_lint.identifiers import DOI_START
from ledger_lint.sources.index import fingerprint
from ledger_lint.sources.model import LINE_END_HYPHEN, Unreadable, plain
from ledger_lint.sources.verdict import Question, Verdict
from ledger_lint.version import __version__

if TYPE_CHECKING:
    from ledger_lint.sources.pdf import PdfReader

_SECTION = f"source-answers-v2-{__version__}"
_PAGES_WITH_A_DOI = 2
_MOST_SPARE_ANSWERS = 5000


class VerdictCache:
    """Use it in a `with` block. Answers are kept together under `name`, so a later run reads one file."""

    def __init__(self, name: str, progress: Callable[[str], None] | None = None) -> None:
        self._name, self._progress = name, progress or (lambda message: None)
        stored = cache.load(_SECTION, name)
        self._stored: dict[str, Any] = stored if isinstance(stored, dict) else {}
        self._used: dict[str, Any] = {}
        self._reader: PdfReader | None = None

    def __enter__(self) -> "VerdictCache":
        return self

    def __exit__(self, *_: object) -> None:
        if self._reader:
            self._reader.close()
        if not self._used.keys() <= self._stored.keys():
            spare = [item for item in self._stored.items() if item[0] not in self._used]
            cache.save(_SECTION, self._name, dict(spare[-_MOST_SPARE_ANSWERS:]) | self._used)

    def answer(self, asked: Mapping[Path, Sequence[Question]]) -> dict[tuple[Path, Question], Verdict]:
        verdicts = {}
        for number, (file, questions) in enumerate(asked.items(), 1):
            version = fingerprint(file)
            keys = {question: _key(version, question) for question in questions}
            new = [question for question, key in keys.items() if self._recall(key) is None]
            fresh, lasting = {}, True
            if new:
                message = f"Checking quotes against source {number} of {len(asked)}: {file.name}"
                try:
                    fresh = dict(zip(new, self._examine(file, new, message), strict=True))
                except Unreadable as error:
                    fresh, lasting = (
                        dict.fromkeys(new, Verdict("unreadable", reason=str(error))),
                        error.lasting,
                    )
            for question, key in keys.items():
                verdicts[file, question] = verdict = fresh.get(question) or Verdict(*self._used[key])
                if lasting:
                    self._used[key] = verdict
        return verdicts

    def by_doi(self, pdfs: Sequence[Path]) -> dict[str, list[Path]]:
        """The PDFs whose first pages carry each DOI, in lower case."""
        found: dict[str, list[Path]] = {}
        for number, file in enumerate(pdfs, 1):
            if (dois := self._recall(key := _key(fingerprint(file), "dois"))) is None:
                self._progress(f"Looking for DOIs in PDF {number} of {len(pdfs)}: {file.name}")
                try:
                    pages, _ = self._pdf_reader().text(file, _PAGES_WITH_A_DOI)
                except Unreadable as error:
                    if not error.lasting:
                        continue
                    pages = []
                dois = self._used[key] = sorted(set(_dois_in("\n".join(pages))))
            for doi in dois:
                found.setdefault(doi, []).append(file)
        return found

    def _recall(self, key: str) -> Any:
        if key in self._stored:
            self._used[key] = self._stored[key]
        return self._used.get(key)

    def _examine(self, file: Path, questions: list[Question], message: str) -> Iterator[Verdict]:
        from ledger_lint.sources.examine import examine
        from ledger_lint.sources.read import read_source

        self._progress(message)
        return examine(read_source(file, self._pdf_reader()), questions, lambda: self._progress(message))

    def _pdf_reader(self) -> "PdfReader":
        from ledger_lint.sources.pdf import PdfReader

        self._reader = self._reader or PdfReader()
        return self._reader


def _key(version: str, question: object) -> str:
    return sha256(json.dumps([version, question]).encode()).hexdigest()[:32]


def _dois_in(text: str) -> Iterator[str]:
    """A DOI may be broken over two lines, and end before the punctuation that follows it."""
    text = text.replace(LINE_END_HYPHEN, "-").replace("–", "-")
    for match in re.finditer(DOI_START + r"(?=\s?(\S{1,200})(?:\n(\S{1,200}))?)", plain(text).lower()):
        for ending in (match[1], match[1] + (match[2] or "")):
            yield from (match[0] + ending, match[0] + ending.rstrip(".,;:)]>"))
