"""Works out what `VerdictCache` does not know yet. A run whose answers are all cached never loads this."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from ledger_lint import progress
from ledger_lint.ledger.copied import RunIndex
from ledger_lint.sources.library.identity import dois_in, identify, is_headed_by
from ledger_lint.sources.model import CitedWork, Identity, Unreadable
from ledger_lint.sources.pdf.ahead import ReadAhead
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.text.read import first_pages, read_pdf, read_source
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Question, Verdict
from ledger_lint.text.folding import Folded


class Reading:
    """Its methods raise `Unreadable`."""

    def __init__(self, go_on: Callable[[], None]) -> None:
        self.reader, self._go_on = PdfReader(), go_on
        self._first_pages: dict[Path, Folded] = {}
        self.expect_texts({})
        self.expect_first_pages([])

    def expect_texts(self, files: Mapping[Path, Sequence[str]], with_layout: bool = False) -> None:
        """Each file comes with the printed numbers of the pages that will be needed."""

        def read(file: Path) -> None:
            source = read_pdf(file, self.reader)
            for index in (index for page in files[file] for index in source.numbering.indexes(page)[:2]):
                source.with_untrusted_glyphs_marked(index)
                if with_layout:
                    source.sheet(index)

        self._texts_ahead = ReadAhead(self.reader, read, list(files))

    def expect_first_pages(self, files: Sequence[Path]) -> None:
        self._fronts_ahead = ReadAhead(self.reader, partial(first_pages, reader=self.reader), files)

    def identity(self, file: Path, work: CitedWork, is_in_doubt: bool) -> Identity:
        return identify(self._source(file), work, is_in_doubt)

    def dois(self, file: Path) -> list[str]:
        return sorted(set(dois_in("\n".join(self._front(file)))))

    def headed_by(self, pdfs: Sequence[Path], work: CitedWork) -> list[int]:
        files = progress.each(pdfs, "Looking for a title in PDF")
        return [at for at, file in enumerate(files) if is_headed_by(self._first_page(file), work)]

    def runs_shared(self, file: Path, letters: str, least: int) -> list[str]:
        """The stretches of at least so many `bare_letters` that the source has too."""
        whole = "".join(page.unaccented for page in self._source(file).folded)
        return [run.letters for run in RunIndex([(letters, None, least)]).in_letters(whole)]

    def verdicts(self, file: Path, questions: list[Question]) -> list[Verdict]:
        """Raises only for a passing cause, so that none is kept."""
        from ledger_lint.sources.library.around_formulas import verdicts_on
        from ledger_lint.sources.locators.named_parts import with_parts

        source = None
        try:
            source = self._source(file)
            return list(with_parts(source, questions, partial(verdicts_on, source)))
        except Unreadable as cause:
            if not cause.lasting:
                raise
            if source is None or len(questions) == 1:
                return [Verdict("unreadable", reason=str(cause))] * len(questions)
        # One page is at fault, and a quote that does not need it must get the answer that it would get alone.
        return [verdict for one in questions for verdict in self.verdicts(file, [one])]

    def _source(self, file: Path) -> Source:
        self._go_on()
        self._texts_ahead.wait_for(file)
        return read_source(file, self.reader)

    def _front(self, file: Path) -> list[str]:
        self._go_on()
        self._fronts_ahead.wait_for(file)
        return first_pages(file, self.reader)

    def _first_page(self, file: Path) -> Folded:
        if file not in self._first_pages:
            try:
                self._first_pages[file] = Folded("".join(self._front(file)[:1]))
            except Unreadable as error:
                if not error.lasting:
                    raise
                self._first_pages[file] = Folded("")
        return self._first_pages[file]
