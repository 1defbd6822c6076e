"""Records "I looked, and this source does not say so" for one citation, and takes that back."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.report import coverage_report
from ledger_lint.checks.sources.quote_lookup import runs_from_source
from ledger_lint.errors import Refused
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.own_folder import UNSUPPORTED
from ledger_lint.project.unsupported import FORMAT, Unsupported
from ledger_lint.store import write
from ledger_lint.store.own_folder import rewrite
from ledger_lint.store.records import adding
from ledger_lint.text.messages import did_you_mean, some_of

_LONGEST_NOTE = 1000
_LETTERS_OF_A_PASSAGE = 36


class Cited(NamedTuple):
    ledger: Path
    key: str
    sentence: str | None = None
    """Some of its words. They are needed if the work is cited in several sentences."""


def report(cited: Cited, note: str, by: Signature, options: Options) -> Unsupported:
    project, ledger, main = _open(cited, options)
    coverage = coverage_report(project, main).coverage
    number = _meant(coverage, cited, _citations_of(coverage, cited.key))
    note = " ".join(note.split())
    _require_own_words(project, ledger, cited.key, note)
    new = Unsupported(coverage.manuscript.citations[number].key, coverage.sentence_of(number), note, by)
    rewrite(
        project, UNSUPPORTED, FORMAT, lambda entries: [*_left(entries, coverage, number, by), new.to_json()]
    )
    adding.shrink_baseline(project, project.afresh(), ledger)
    return new


def take_back(cited: Cited, by: Signature, options: Options) -> None:
    project, _, main = _open(cited, options)
    found = coverage_report(project, main)
    reported = [one for one in _citations_of(found.coverage, cited.key) if one in found.unsupported]
    if not reported:
        raise Refused(f"No citation of `{cited.key}` is reported as unsupported.")
    number = _meant(found.coverage, cited, reported)
    rewrite(project, UNSUPPORTED, FORMAT, lambda entries: _left(entries, found.coverage, number, by))


def _left(
    entries: list[dict[str, Any]], coverage: Coverage, number: int, by: Signature
) -> list[dict[str, Any]]:
    """The entries without those about this citation. An agent cannot remove or replace a person's report."""
    about = [one for one in entries if Unsupported.of(one).is_about(coverage, number)]
    people = [one["reported"]["by"] for one in about if one["reported"]["by_type"] == "human"]
    if people and by.by_type != "human":
        raise Refused(
            f"{people[0]} reported this citation as unsupported, and only a person can change that."
        )
    return [one for one in entries if one not in about]


def _open(cited: Cited, options: Options) -> tuple[Project, Ledger, Path]:
    project, subject = write.read(cited.ledger, options)
    ledger = adding.as_ledger(subject)
    if (work := project.works.locate(ledger)).file is None:
        raise Refused(f"There is no citation to report: {work.why_not}.")
    return project, ledger, work.file


def _citations_of(coverage: Coverage, key: str) -> list[int]:
    citations = coverage.manuscript.citations
    numbers = [at for at, one in enumerate(citations) if coverage.name_of(one.key) == coverage.name_of(key)]
    if not numbers:
        hint = did_you_mean(key, {one.key for one in citations})
        raise Refused(f"The manuscript does not cite `{key[:200]}`.{hint}")
    return numbers


def _meant(coverage: Coverage, cited: Cited, numbers: list[int]) -> int:
    """The one citation whose sentence has the given words. Those may show the citation, as `[key]`."""
    words = normal_form(re.sub(r"\[[^\[\]]*\]|\\\w*cite\w*\{[^{}]*\}", "", cited.sentence or ""))
    sentences = {coverage.sentence_of(number): number for number in reversed(numbers)}
    wordings = {normal_form(re.sub(r"\[[^\[\]]*\]", "", text)): number for text, number in sentences.items()}
    fitting = (
        [wordings[words]] if words in wordings else [one for text, one in wordings.items() if words in text]
    )
    if len(fitting) == 1:
        return fitting[0]
    lines = some_of(
        [str(coverage.manuscript.citations[one].position.line) for one in sorted(fitting or numbers)]
    )
    problem = "Several sentences that cite it fit" if fitting else "No sentence that cites it has those words"
    raise Refused(f"`{cited.key}`: {problem} (line {lines}). Give words that only the meant one has.")


def _require_own_words(project: Project, ledger: Ledger, key: str, note: str) -> None:
    if not note or len(note) > _LONGEST_NOTE:
        raise Refused(f"Say what the source has instead, in a note of at most {_LONGEST_NOTE:,} characters.")
    copied = runs_from_source(
        project, ledger, Entry(ledger.document, (), {"key": key}), note, _LETTERS_OF_A_PASSAGE
    )
    if copied or project.source_text(ledger).finder(ledger)(note):
        raise Refused(
            "The note repeats the source. It is committed and may be published, so use your own words."
        )
