"""Looks passages up in source files, and caches the verdicts so that a file is read only once."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger_lint import cache, progress
from ledger_lint.files import fingerprint
from ledger_lint.sources.library.index import SourceIndex
from ledger_lint.sources.model import CitedWork, Identity, Unreadable
from ledger_lint.sources.verdict import Question, Verdict

if TYPE_CHECKING:
    from ledger_lint.sources.pdf.ahead import ReadAhead
    from ledger_lint.sources.pdf.client import PdfReader
    from ledger_lint.sources.text.source import Source
    from ledger_lint.text.folding import Folded

_SECTION = "source-answers"
_MOST_SPARE_ANSWERS = 5000


class VerdictCache:
    """Use it in a `with` block. Answers are kept together under `name`, so a later run reads one file."""

    def __init__(self, name: str, go_on: Callable[[], None] = lambda: None) -> None:
        """`go_on` is called before a file is read, and may raise to prevent that."""
        self._name, self._go_on = name, go_on
        self._stored: dict[str, Any] = cache.load(_SECTION, name) or {}
        self._used: dict[str, Any] = {}
        self._reader: PdfReader | None = None
        self._first_pages: dict[Path, Folded] = {}
        self._ahead: ReadAhead[Path] | None = None
        self.unreadable: dict[Path, None] = {}
        """The PDFs that were passed over in looking for a work, in order."""

    def __enter__(self) -> "VerdictCache":
        return self

    def __exit__(self, *_: object) -> None:
        if self._reader:
            self._reader.close()
        if not self._used.keys() <= self._stored.keys():
            spare = [item for item in self._stored.items() if item[0] not in self._used]
            cache.save(_SECTION, self._name, dict(spare[-_MOST_SPARE_ANSWERS:]) | self._used)

    def read_ahead(self, files: Iterable[Path]) -> None:
        """Lets the other cores extract the text of the new PDFs among these, in this order."""
        if new := self._first_met(files, "text"):
            from ledger_lint.sources.pdf.ahead import ReadAhead
            from ledger_lint.sources.text.read import read_pdf

            self._ahead = ReadAhead(self.pdf_reader(), partial(read_pdf, reader=self.pdf_reader()), new)

    def _first_met(self, files: Iterable[Path], topic: str) -> list[Path]:
        keys = {file: _key(fingerprint(file), topic) for file in files if _is_pdf(file)}
        new = [file for file, key in keys.items() if not self._recall(key)]
        self._used |= dict.fromkeys(keys.values(), True)
        return new

    def _source(self, file: Path) -> "Source":
        from ledger_lint.sources.text.read import read_source

        self._go_on()
        if self._ahead:
            self._ahead.wait_for(file)
        return read_source(file, self.pdf_reader())

    def _with_first_pages_read(self, pdfs: Sequence[Path], doing: str) -> Iterator[Path]:
        """Each of the files, once the other cores have read its first pages if it is new."""
        ahead = None
        if new := self._first_met(pdfs, "first pages"):
            from ledger_lint.sources.pdf.ahead import ReadAhead
            from ledger_lint.sources.text.read import first_pages

            ahead = ReadAhead(self.pdf_reader(), partial(first_pages, reader=self.pdf_reader()), new)
        for file in progress.each(pdfs, doing, lambda file: file.name):
            if ahead:
                ahead.wait_for(file)
            yield file

    def answer(self, file: Path, questions: Sequence[Question]) -> dict[Question, Verdict]:
        version = fingerprint(file)
        keys = {question: _key(version, question) for question in questions}
        unread = {}
        if new := [question for question, key in keys.items() if self._recall(key) is None]:
            try:
                self._used.update(zip([keys[one] for one in new], self._examine(file, new), strict=True))
            except Unreadable as passing:
                unread = dict.fromkeys(new, _unreadable(passing))
        return {one: unread.get(one) or Verdict(*self._used[key]) for one, key in keys.items()}

    def by_doi(self, pdfs: Sequence[Path]) -> dict[str, list[Path]]:
        """The PDFs whose first pages carry each DOI, in lower case."""
        found: dict[str, list[Path]] = {}
        for file in self._with_first_pages_read(pdfs, "Looking for DOIs in PDF"):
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
        return [pdfs[at] for at in self._once(index.version, work, partial(self._headed, pdfs, work), [])]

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
        compute = partial(self._identify, file, work, is_in_doubt)
        return Identity(*self._once(fingerprint(file), (work, is_in_doubt), compute, ()))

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

    def _dois(self, file: Path) -> list[str]:
        from ledger_lint.sources.library.identity import dois_in
        from ledger_lint.sources.text.read import first_pages

        self._go_on()
        return sorted(set(dois_in("\n".join(first_pages(file, self.pdf_reader())))))

    def _headed(self, pdfs: Sequence[Path], work: CitedWork) -> list[int]:
        from ledger_lint.sources.library.identity import is_headed_by

        files = pdfs if self._first_pages else self._with_first_pages_read(pdfs, "Looking for titles in PDF")
        return [at for at, file in enumerate(files) if is_headed_by(self._first_page(file), work)]

    def _first_page(self, file: Path) -> "Folded":
        from ledger_lint.sources.text.read import first_pages
        from ledger_lint.text.folding import Folded

        if file not in self._first_pages:
            self._go_on()
            try:
                self._first_pages[file] = Folded("".join(first_pages(file, self.pdf_reader())[:1]))
            except Unreadable as error:
                if not error.lasting:
                    raise
                self._first_pages[file] = Folded("")
        return self._first_pages[file]

    def _identify(self, file: Path, work: CitedWork, is_in_doubt: bool) -> Identity:
        from ledger_lint.sources.library.identity import identify

        return identify(self._source(file), work, is_in_doubt)

    def _recall(self, key: str) -> Any:
        if key in self._stored:
            self._used[key] = self._stored[key]
        return self._used.get(key)

    def _examine(self, file: Path, questions: list[Question]) -> list[Verdict]:
        """A verdict for each question. Raises `Unreadable` for a passing cause, so that none is kept."""
        from ledger_lint.sources.library.around_formulas import verdicts_on
        from ledger_lint.sources.locators.named_parts import with_parts

        source = None
        try:
            source = self._source(file)
            examine = partial(verdicts_on, source)
            return list(with_parts(source, questions, examine))
        except Unreadable as cause:
            if not cause.lasting:
                raise
            if source is None or len(questions) == 1:
                return [_unreadable(cause)] * len(questions)
        # One page is at fault, and a quote that does not need it must get the answer that it would get alone.
        return [verdict for one in questions for verdict in self._examine(file, [one])]

    def pdf_reader(self) -> "PdfReader":
        from ledger_lint.sources.pdf.client import PdfReader

        self._reader = self._reader or PdfReader()
        return self._reader


def _is_pdf(file: Path) -> bool:
    return file.suffix.lower() == ".pdf"


def _unreadable(cause: Unreadable) -> Verdict:
    return Verdict("unreadable", reason=str(cause))


def _key(version: str, question: object) -> str:
    return sha256(json.dumps([version, question], default=str).encode()).hexdigest()[:32]


def _digest(file: Path) -> str:
    try:
        with open(file, "rb") as opened:
            return file_digest(opened, "sha256").hexdigest()
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})", lasting=False) from None
