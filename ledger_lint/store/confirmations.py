"""Notes which quotes were seen in their sources, and keeps that note in step with the ledgers."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.checks.sources.quote_lookup import ask
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger import hashes
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.projection import is_exported_as
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import CONFIRMATIONS, confirmations_file
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.quotes import confirmations
from ledger_lint.sources.quotes.confirmations import Confirmation, Place, digest
from ledger_lint.sources.verdict import SourceAnswer
from ledger_lint.store.git_files import add_lines
from ledger_lint.text.decoding import decode_exactly
from ledger_lint.text.positions import line_end_of

Quote = tuple[Place, str]
"""A place, and the digest of the exact quote."""


class Confirmed(NamedTuple):
    """What became of each record that quotes a work, by id."""

    new: list[str]
    earlier: list[str]
    left: dict[str, str]
    """Why each of these could not be confirmed, as a clause."""
    refuted: list[str]
    """Those of `left` that their source speaks against."""


def confirm(project: Project, ledger: Ledger, records: Sequence[Entry]) -> Confirmed:
    """A confirmation that the source now speaks against is taken back."""
    answers = ask(project, ledger, [record for record in records if record.text("quote")])
    reasons = {record: _why_not(record, answer) for record, answer in answers.items()}
    with VerdictCache(str(ledger.file)) as cache:
        seen = {
            _quote_of(record): _confirmation(record, answer, cache.digest(answer.file))
            for record, answer in answers.items()
            if answer.file and not reasons[record]
        }
    refuted = [record for record, answer in answers.items() if _is_refuted(answer)]
    before: set[Quote] = set()

    def change(known: list[Confirmation]) -> Iterable[Confirmation]:
        by_quote = {(one.place, one.quote_sha256): one for one in known}
        before.update(by_quote)
        for quote, fresh in seen.items():
            by_quote[quote] = _renewed(by_quote.get(quote), fresh)
        taken_back = set(map(_quote_of, refuted)) - seen.keys()
        return _in_step((by_quote[one] for one in by_quote.keys() - taken_back), project, ledger, [])

    if seen or confirmations_file(project):
        _rewrite(project, change)
    done = Confirmed([], [], {}, [str(record.id) for record in refuted])
    for record, reason in reasons.items():
        if _quote_of(record) in before and record not in refuted:
            done.earlier.append(str(record.id))
        elif reason:
            done.left[str(record.id)] = reason
        else:
            done.new.append(str(record.id))
    return done


def follow(project: Project, ledger: Ledger, export: Ledger | None = None) -> None:
    """A locator export cannot show that a sign has changed, so the confirmation must go."""
    if confirmations_file(project) and not ledger.is_redacted:
        _rewrite(project, lambda known: _in_step(known, project, ledger, [export] if export else []))


def has_key(project: Project, key: str) -> bool:
    file = confirmations_file(project)
    return bool(file and any(one.key == key for one in confirmations.parse(files.read_bytes(file)).known))


def rename_key(project: Project, old: str, new: str) -> None:
    _rewrite(project, lambda known: (one._replace(key=new) if one.key == old else one for one in known))


def _quote_of(record: Entry) -> Quote:
    return Place.of(record), digest(record.text("quote") or "")


def _is_refuted(answer: SourceAnswer) -> bool:
    verdict = answer.verdict
    return verdict.result in ("absent", "altered") or (verdict.page_is == "wrong" and not answer.doubt)


def _why_not(record: Entry, answer: SourceAnswer) -> str:
    verdict, stored = answer.verdict, record.text("quote_hash")
    version = hashes.hash_version(stored)
    if verdict.result in ("absent", "altered"):
        return f"the quote is not in {answer.name} as it stands"
    if verdict.result != "found":
        return answer.why_unchecked.replace("<key>", record.text("key") or "<key>")
    if _is_refuted(answer):
        return f"the quote is on page {verdict.page} of {answer.name}, not on the cited page"
    if not version or hashes.quote_hash(record.text("quote") or "", version) != stored:
        return "its `quote_hash` is missing or wrong"
    return ""


def _confirmation(record: Entry, answer: SourceAnswer, source_sha256: str) -> Confirmation:
    place, quote_sha256 = _quote_of(record)
    return Confirmation(
        *place,
        quote_sha256,
        source_sha256,
        date.today().isoformat(),
        marks=tuple(answer.verdict.marks),
        is_page_unknown=answer.verdict.page_is in ("unknown", "wrong"),
        draft=answer.draft,
    )


def _renewed(old: Confirmation | None, fresh: Confirmation) -> Confirmation:
    """Each co-author's download of one article has its own hash, and that is no reason to change a line."""
    if old is None:
        return fresh
    is_no_better = (fresh.draft and not old.draft) or (fresh.is_page_unknown and not old.is_page_unknown)
    is_same = (old.marks, old.draft, old.is_page_unknown) == (fresh.marks, fresh.draft, fresh.is_page_unknown)
    return old if is_no_better or is_same else fresh._replace(masked_sha256=old.masked_sha256)


def _in_step(
    known: Iterable[Confirmation], project: Project, ledger: Ledger, new_exports: list[Ledger]
) -> Iterator[Confirmation]:
    """Lines about other quotes stay: they may serve another branch, or a co-author's private ledger."""
    own = {_quote_of(record): record for record in ledger.live if record.text("quote")}
    places = {place for place, _ in own}
    others = [one for one in project.visible if one.file != ledger.file]
    elsewhere = {_quote_of(record) for one in others if one.level is None for record in one.live}
    exports = [one for one in (*others, *new_exports) if one.level == "masked"]
    for one in known:
        if record := own.get(quote := (one.place, one.quote_sha256)):
            masked = {*one.masked_sha256, *map(digest, _masked_forms(record, exports))}
            yield one._replace(masked_sha256=tuple(sorted(masked - {one.quote_sha256})))
        elif one.place not in places or quote in elsewhere:
            yield one


def _masked_forms(record: Entry, exports: list[Ledger]) -> Iterator[str]:
    for export in (one for one in exports if is_exported_as(record, one)):
        yield export.by_id[str(record.id)].text("quote") or ""


def _rewrite(project: Project, change: Callable[[list[Confirmation]], Iterable[Confirmation]]) -> None:
    file = files.confined(CONFIRMATIONS, project.root, [project.boundary])
    if file is None:
        raise Refused(f"{CONFIRMATIONS} lies outside the allowed folder.")
    try:
        file.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise LedgerLintError(f"cannot write {CONFIRMATIONS}: {error.strerror}") from None
    with files.locked(file):
        old = files.read_bytes(file) if os.path.lexists(file) else b""
        known, other_lines = confirmations.parse(old)
        new = confirmations.to_bytes(change(known), other_lines, line_end_of(decode_exactly(old, "replace")))
        if new != old:
            # Git's own `union` driver needs no setting up, so it works in every clone.
            add_lines(file.with_name(".gitattributes"), [f"{file.name} merge=union"])
            files.replace_atomically(file, new)
