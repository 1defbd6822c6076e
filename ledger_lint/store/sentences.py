"""Remembers the sentences of a ledger's records, and who accepted a changed one or changed a quote."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ledger_lint import git
from ledger_lint.checks.ledger.rules.required import MISSING_EVIDENCE
from ledger_lint.checks.manuscript.linking import coverage_of, statements_at
from ledger_lint.checks.manuscript.rules.anchors import ANCHOR_AMBIGUOUS, ANCHOR_MISSING
from ledger_lint.checks.manuscript.rules.sentences import SENTENCE_CHANGED
from ledger_lint.checks.sources.rules.passages import QUOTE_UNCONFIRMED
from ledger_lint.ledger.copied import LongRuns
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.statements import Statement, is_unchanged
from ledger_lint.memo import computed_once
from ledger_lint.project import remembered
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SENTENCES, is_set_up
from ledger_lint.project.pairing import only_in_export
from ledger_lint.project.remembered import Identity, Remembered
from ledger_lint.store.excuses import drop_excuses
from ledger_lint.store.news import NO_NEWS, News
from ledger_lint.store.own_folder import mark_as_set_up, rewrite
from ledger_lint.text.folding import bare_letters

_MOST_VERSIONS = 20


def remember(project: Project, ledger: Ledger, news: News = NO_NEWS) -> None:
    """Bring the ledger's lines up to date. A record that has none gains its sentence, if that is known."""

    def change(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        lines = list(map(Remembered.of, entries))
        earlier = remembered.matched(lines, news.before or ledger.records, original_name(project, ledger))
        by_id = {record.id: own for record, own in earlier.items()}
        name, live = original_name(project, ledger), [record for record in ledger.live if record.id]
        live += (record for record in only_in_export(project, ledger)[1] if record.id in news.anchored)
        # A new record starts afresh, even if a withdrawn one had the same quote and anchor.
        own = {record: [] if record.id in news.added else by_id.get(record.id, []) for record in live}
        replaced = {line for old in own.values() for line in old}
        left = [one for one in lines if one not in replaced or one.ledger != name]
        yield from (one.to_json() for one in _without_source_text(left, ledger, replaced))
        for record, old in own.items():
            yield from (one.to_json() for one in _lines(project, ledger, record, old, news))

    rewrite(project, SENTENCES, remembered.FORMAT, change)
    if is_set_up(project) and (main := project.works.file_of(ledger)):
        mark_as_set_up(project, main)
    drop_excuses(project, ledger, news.anchored, [SENTENCE_CHANGED, ANCHOR_MISSING, ANCHOR_AMBIGUOUS])
    drop_excuses(project, ledger, news.requoted, [QUOTE_UNCONFIRMED, MISSING_EVIDENCE])


def _without_source_text(
    lines: list[Remembered], ledger: Ledger, in_use: set[Remembered]
) -> Iterator[Remembered]:
    """A withdrawn record's sentence may have repeated its quote, which the manuscript no longer shows."""
    quotes = LongRuns(record for record in ledger.records if record.withdrawn)
    for line in lines:
        text = f"{line.statement.sentence} {line.statement.citing}" if line.statement else ""
        if line in in_use or not (quotes and any(quotes.in_letters(bare_letters(text)))):
            yield line


def _lines(
    project: Project, ledger: Ledger, record: Entry, old: list[Remembered], news: News
) -> Iterator[Remembered]:
    blank = Remembered(original_name(project, ledger), str(record.id), Identity.of(record), None)
    # An anchor that was edited by hand keeps its old digest, so that it must still be found literally.
    lines = [
        line._replace(
            ledger=blank.ledger,
            record=blank.record,
            identity=blank.identity._replace(anchor=line.identity.anchor),
        )
        for line in old
    ] or [blank]
    if record.id in news.requoted:
        lines = [line._replace(requoted=news.by) for line in lines]
    main = project.works.file_of(ledger)
    is_fresh = record.id in news.added or record.id in news.anchored
    if main and is_fresh and (now := _present(coverage_of(project, main), record)):
        lines = [_accepted(lines, now, news.by)._replace(identity=blank.identity)]
    elif main and not any(line.statement for line in lines):
        lines = [lines[0]._replace(statement=_first_known(project, main, record), identity=blank.identity)]
    return (line for line in lines if line.statement or line.requoted)


def _present(coverage: Coverage, record: Entry) -> Statement | None:
    link = coverage.link_by_anchor(record)
    return coverage.statement_at(record, link.places[0]) if link.is_found else None


def _accepted(lines: Sequence[Remembered], now: Statement, by: Signature | None) -> Remembered:
    """A sentence that says the same stays as it is remembered, since judgements are tied to its words."""
    if same := next((one for one in lines if one.statement and is_unchanged(one.statement, now)), None):
        return same
    return lines[0]._replace(statement=now, accepted=by if lines[0].statement else None)


def _first_known(project: Project, main: Path, record: Entry) -> Statement | None:
    """The sentence at `--since`, or when git first had the record as it is now, or else as it is today."""
    if since := coverage_of(project, main).memory_of(record).statements:
        return since[0]
    first = None
    for commit in _recent_commits(project, main):
        if (statements := statements_at(project, commit, record)) is None:
            break
        first = next(iter(statements), first)
    return first or _present(coverage_of(project, main), record)


@computed_once
def _recent_commits(project: Project, main: Path) -> list[str]:
    """Those that changed the work or its ledgers, newest first. The paths may not fit on a command line."""
    if not project.candidates.in_git:
        return []
    files = (*project.works.manuscript_at(main).files, *(one.file for one in project.ledgers_of(main)))
    names = git.literal(project.name(file) for file in files if file.is_relative_to(project.root))
    request = os.fsencode("\n".join(["HEAD", "--", *names, ""]))
    listed = git.run(project.root, "rev-list", f"--max-count={_MOST_VERSIONS}", "--stdin", stdin=request)
    return (listed or b"").decode().split()
