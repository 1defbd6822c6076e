"""The source text that an author publishes on purpose, and that is therefore no leak."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger import levels
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.projection import budget_of
from ledger_lint.ledger.source_text import Wording
from ledger_lint.manuscript.bibliography.read import abstracts_in, load_text
from ledger_lint.manuscript.model import Aside
from ledger_lint.memo import computed_once
from ledger_lint.project import loading
from ledger_lint.project.model import Project
from ledger_lint.project.remembered import remembered_of
from ledger_lint.project.works import is_named_like_a_document
from ledger_lint.text.folding import bare_letters


def wording_for(project: Project, ledger: Ledger) -> Wording:
    """What the claims and anchors of a public ledger may repeat of a quote."""
    # The `work` setting may name the manuscript of the original alone.
    both = [ledger, *filter(None, [project.original_of(ledger)])]
    places = [project.works.locate(one) for one in both]
    main = next((place.file for place in places if place.file), None)
    texts = [*project.settings.allow_phrases, *_masked_quotes(ledger), *_remembered(project, ledger)]
    if main is None or project.works.is_folder_of_texts(main):
        is_named = is_named_like_a_document(Path(ledger.header_text("work", "location") or ""))
        gaps = (one.why_not for one in places if one.missing or is_named)
        return Wording(_joined(texts), next(gaps, ""))
    gap = "some of the manuscript cannot be read" if project.works.manuscript_at(main).unread else ""
    return Wording(f"{_joined(texts)} {_letters_of(project, main)}", gap)


def open_text_for(project: Project, commit: str | None, file: Path, data: bytes, text: str) -> str:
    """In bare letters: what the project showed at that commit, and what this file may show by its kind."""
    own = abstracts_in(text, file)
    if export := loading.as_ledger(file, data):
        own += _masked_quotes(export)
    then = ""
    if commit:
        with suppress(LedgerLintError):
            old = project.at(commit)
            then = " ".join([_shown_by(old), *(_letters_of(old, main) for main in _mains(project))])
    return " ".join([_shown_by(project), then, _joined(own)])


@computed_once
def _shown_by(project: Project) -> str:
    texts = list(project.settings.allow_phrases)
    ledgers = dict.fromkeys([*project.visible, *project.private_ledgers])
    for ledger in ledgers:
        texts += _remembered(project, ledger)
        if project.is_shared(ledger):
            texts += _masked_quotes(ledger)
        texts += (entry.title or "" for entry in project.works.bibliography_of(ledger).values())
    return " ".join([_joined(texts), *(_letters_of(project, main) for main in _mains(project))])


def _mains(project: Project) -> set[Path]:
    """Not a whole folder, in which a copy of a source would pass for the author's own text."""
    mains = project.works.files_of([*project.visible, *project.private_ledgers])
    return {main for main in mains if not project.works.is_folder_of_texts(main)}


def _remembered(project: Project, ledger: Ledger) -> Iterator[str]:
    """The sentences that live records stood for. That one is gone is another rule's finding."""
    for record, lines in remembered_of(project, ledger).items():
        for statement in (line.statement for line in lines if line.statement and not record.withdrawn):
            yield from (statement.sentence, statement.citing)


@computed_once
def _letters_of(project: Project, main: Path) -> str:
    return _joined(wording_of(project, main))


@computed_once
def wording_of(project: Project, main: Path) -> list[str]:
    """As it is printed and as it is written, but for its comments."""
    manuscript = project.works.manuscript_at(main)
    texts, asides = [manuscript.prose], defaultdict(list)
    for aside in manuscript.asides:
        asides[aside.source.file].append(aside)
    for file in manuscript.files:
        with suppress(LedgerLintError):
            texts.append(_without(asides[file], load_text(project.tree, file).replace("\r\n", "\n")))
    return texts


def _without(asides: list[Aside], text: str) -> str:
    kept, at = [], 0
    for aside in sorted(asides, key=lambda one: one.start):
        if text.startswith(aside.text, aside.start):
            kept.append(text[at : aside.start])
            at = max(at, aside.start + len(aside.text))
    return " ".join([*kept, text[at:]])


def _masked_quotes(export: Ledger) -> list[str]:
    quotes = (record.text("quote") or "" for record in export.records if export.level == "masked")
    return [quote for quote in quotes if levels.is_within_budget(quote, budget_of(export))]


def _joined(texts: Iterable[str]) -> str:
    return " ".join(map(bare_letters, dict.fromkeys(texts)))
