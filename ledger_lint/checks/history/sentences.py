"""Compares each backed sentence with what it was at an earlier commit."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.history.rules.sentences import SENTENCE_CHANGED, sentence_changed
from ledger_lint.checks.manuscript.coverage import coverage_of
from ledger_lint.checks.manuscript.rules.anchors import argument
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Point, Skipped
from ledger_lint.ledger.brevity import FEWEST_WORDS
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.anchors import Finder
from ledger_lint.manuscript.claims.word_changes import Change, Wording, as_written, changes_between
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.project import policy
from ledger_lint.project.change import Base
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project
from ledger_lint.review.basis import record_digest

_MOST_CHANGES_SHOWN, _MOST_WORDS_SHOWN = 3, 8


class Rewording(NamedTuple):
    old: str
    new: str
    changes: Sequence[Change]

    def described(self, unshown: str = "") -> str:
        """A manuscript may quote its source, so a passage that stands in `unshown` is only counted."""

        def shown(words: Sequence[str], text: str) -> str:
            if len(words) >= FEWEST_WORDS and normal_form("".join(words[:_MOST_WORDS_SHOWN])) in unshown:
                return f"{len(words):,} words of the quote"
            ellipsis = " …" if len(words) > _MOST_WORDS_SHOWN else ""
            return f"“{as_written(words[:_MOST_WORDS_SHOWN], text)}{ellipsis}”"

        def phrase(change: Change) -> str:
            if change.old and change.new:
                return f"{shown(change.old, self.old)} became {shown(change.new, self.new)}"
            return (
                f"{shown(change.old, self.old)} went"
                if change.old
                else f"{shown(change.new, self.new)} came in"
            )

        weightiest = sorted(self.changes, key=lambda change: change.is_slight)[:_MOST_CHANGES_SHOWN]
        more = ["and more"] if len(self.changes) > len(weightiest) else []
        return ", ".join([*map(phrase, weightiest), *more])


class EarlierVersion:
    """One work and its records, as a commit has them. Each is read only once it is asked about."""

    def __init__(self, project: Project, main: Path, commit: str) -> None:
        self._project, self._main, self._commit = project, main, commit
        self._coverage = coverage_of(project, main)

    def has(self, record: Entry) -> bool:
        """Whether the record was there as it is now, in any ledger or export."""
        return record_digest(record) in self._digests

    def may_differ(self, record: Entry) -> bool:
        """A quick test, which most sentences fail."""
        link, marked = self._coverage.link(record), self._coverage.sentences.marked
        return link.is_found and any(
            marked[number].strip() not in self._sentences for number in link.places[0]
        )

    def rewording(self, record: Entry) -> Rewording | None:
        link = self._coverage.link(record)
        if not (link.anchor and self.may_differ(record)):
            return None
        new = Wording.at(self._coverage.sentences, link.places[0])
        olds = (Wording.at(self._finder.sentences, one) for one in self._finder.find(link.anchor).places)
        choices = [Rewording(old.text, new.text, changes_between(old, new)) for old in olds]
        closest = min(choices, key=lambda one: len(one.changes), default=None)
        return closest if closest and closest.changes else None

    @cached_property
    def _finder(self) -> Finder:
        project, main = self._project, self._main
        tree = project.tree_at(self._commit)
        if not tree.exists(main):
            main = self._main_before_renaming() or main
        return Finder(read_manuscript(tree, main, [project.boundary]))

    def _main_before_renaming(self) -> Path | None:
        earlier, files = (
            self._project.at(self._commit),
            {one.file for one in self._project.ledgers_of(self._main)},
        )
        return next((earlier.works.file_of(one) for one in earlier.visible if one.file in files), None)

    @cached_property
    def _sentences(self) -> set[str]:
        return set(map(str.strip, self._finder.sentences.marked))

    @cached_property
    def _digests(self) -> set[str]:
        """A private ledger is read from disk whatever the commit, and so says nothing of the past."""
        earlier = self._project.at(self._commit)
        committed = (ledger for ledger in earlier.visible if earlier.tree.has(ledger.file))
        return {record_digest(record) for ledger in committed for record in ledger.live}


def check_sentences(project: Project, main: Path, bases: Sequence[Base]) -> Iterator[Outcome]:
    ledgers = [one for one in project.ledgers if one.version and project.works.file_of(one) == main]
    try:
        yield from _changed(project, main, sorted(ledgers, key=lambda one: one.level is not None), bases)
    except LedgerLintError as error:
        yield Skipped(SENTENCE_CHANGED, main, f"the earlier version cannot be read: {error}")


def _changed(project: Project, main: Path, ledgers: list[Ledger], bases: Sequence[Base]) -> Iterator[Outcome]:
    coverage, versions = (
        coverage_of(project, main),
        {one: EarlierVersion(project, main, one.commit) for one in bases},
    )
    by_sentence: dict[int, dict[str, tuple[Entry, Base, Rewording]]] = {}
    for record in (record for ledger in ledgers for record in ledger.live):
        if found := _since(record, versions):
            sentence = coverage.link(record).places[0].start
            by_sentence.setdefault(sentence, {}).setdefault(record_digest(record), (record, *found))
    for sentence, changed in by_sentence.items():
        place = Point(*coverage.sentences.position(sentence))
        records = [record for record, _, _ in changed.values()]
        quotes = "" if project.options.show_quotes else "".join(one.text("quote") or "" for one in records)
        problems = [
            sentence_changed(
                [record, *(one for one in records if one is not record)],
                place,
                rewording.described(normal_form(quotes)),
                base.label,
                _cure(project, record, base),
            )
            for record, base, rewording in changed.values()
        ]
        # One warning a sentence, which a waiver for just one of its records does not silence.
        yield next((one for one in problems if not policy.is_ignored(project, one)), problems[0])


def _since(record: Entry, versions: dict[Base, EarlierVersion]) -> tuple[Base, Rewording] | None:
    """In a merge, a side that already had this record with this sentence has answered for it."""
    reworded = {base: version.rewording(record) for base, version in versions.items()}
    if not any(reworded.values()):
        return None
    known = [(base, rewording) for base, rewording in reworded.items() if versions[base].has(record)]
    changed = [(base, rewording) for base, rewording in known if rewording]
    return changed[0] if changed and len(changed) == len(known) else None


def _cure(project: Project, record: Entry, base: Base) -> str:
    ledger = next(one for one in project.ledgers if one.file == record.document.file)
    original = original_name(project, ledger)
    if ledger.is_redacted and original == project.name(ledger.file):
        return (
            "If the quote still backs it, say so in `ledger-lint reanchor` on the original, and export again."
        )
    since = "" if base.label == "HEAD" else f" --since {base.commit[:12]}"
    command = f"`ledger-lint reanchor {argument(original)}{since}`"
    then = ", and export again" if ledger.is_redacted else ""
    return f"If the quote still backs it, say so in {command}{then}."
