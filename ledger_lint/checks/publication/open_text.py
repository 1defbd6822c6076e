"""The source text that an author publishes on purpose, and that is therefore no leak."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger import levels
from ledger_lint.ledger.copied import RUN
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.projection import budget_of
from ledger_lint.manuscript.bibliography.read import abstracts_in, load_text
from ledger_lint.memo import computed_once
from ledger_lint.project import loading
from ledger_lint.project.model import Project
from ledger_lint.text.folding import bare_letters

# A run may go on for a few letters past the open text by chance.
_FEWEST_SECRET_LETTERS = 16


def is_open(letters: str, open_text: str) -> bool:
    if letters in open_text:
        return True
    starts = (start for start in range(len(letters) - RUN + 1) if letters[start : start + RUN] in open_text)
    shown = {index for start in starts for index in range(start, start + RUN)}
    return len(letters) - len(shown) < _FEWEST_SECRET_LETTERS


def open_text_for(project: Project, commit: str | None, file: Path, data: bytes, text: str) -> str:
    """In bare letters: what the project showed at that commit, and what this file may show by its kind."""
    own = abstracts_in(text, file)
    if export := loading.as_ledger(file, data):
        own += _masked_quotes(export)
    then = ""
    if commit:
        with suppress(LedgerLintError):
            then = _shown_by(project.at(commit))
    return " ".join([_shown_by(project), then, _joined(own)])


@computed_once
def _shown_by(project: Project) -> str:
    texts = list(project.settings.allow_phrases)
    ledgers = dict.fromkeys([*project.visible, *project.private_ledgers])
    for ledger in ledgers:
        # Every export shows claims and anchors, which are the author's own words.
        texts += (
            record.text(*path) or ""
            for record in ledger.records
            for path in (("claim",), ("anchor", "exact"))
        )
        if project.is_shared(ledger):
            texts += _masked_quotes(ledger)
        texts += (entry.title or "" for entry in project.works.bibliography_of(ledger).values())
    for main in set(filter(None, map(project.works.file_of, ledgers))):
        texts += _wording_of(project, main)
    return _joined(texts)


def _wording_of(project: Project, main: Path) -> Iterator[str]:
    """As it is printed and as it is written."""
    manuscript = project.works.manuscript_at(main)
    yield manuscript.prose
    for file in manuscript.files:
        with suppress(LedgerLintError):
            yield load_text(project.tree, file)


def _masked_quotes(export: Ledger) -> list[str]:
    quotes = (record.text("quote") or "" for record in export.records if export.level == "masked")
    return [quote for quote in quotes if levels.is_within_budget(quote, budget_of(export))]


def _joined(texts: Iterable[str]) -> str:
    return " ".join(map(bare_letters, dict.fromkeys(texts)))
