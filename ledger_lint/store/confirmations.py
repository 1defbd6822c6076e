"""Notes which quotes were seen in their sources, and keeps that note in step with the ledgers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ledger_lint.checks.sources.confirmed import confirmation_of, is_overruled
from ledger_lint.checks.sources.quote_lookup import ask, errors_in
from ledger_lint.checks.sources.rules.passages import QUOTE_UNCONFIRMED
from ledger_lint.ledger import hashes
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.projection import is_exported_as
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import CONFIRMATIONS, own_file
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.quotes.confirmations import (
    FORMAT,
    Confirmation,
    Place,
    Quote,
    digest,
    from_entries,
    work_of,
)
from ledger_lint.sources.verdict import SourceAnswer, Verdict
from ledger_lint.store.excuses import drop_excuses
from ledger_lint.store.own_folder import rewrite


class Confirmed(NamedTuple):
    """What became of each record that quotes a work, by id."""

    new: list[str]
    earlier: list[str]
    left: dict[str, str]
    """Why each of these could not be confirmed, as a clause."""
    refuted: list[str]
    """Those of `left` that their source speaks against."""


def confirm(project: Project, ledger: Ledger, records: Sequence[Entry], read_by: str = "") -> Confirmed:
    """Note the quotes that their sources hold, and take back a confirmation that a source speaks against.

    `read_by` is a person who vouches for those of which no file can tell, or whose file is overruled.
    """
    answers = ask(project, ledger, [record for record in records if record.text("quote")])
    for record, answer in answers.items():
        if is_overruled(project, ledger, record, answer) and (read_by or _is_vouched(project, record)):
            answers[record] = SourceAnswer(Verdict("unsure", reason="lacks the quote"), answer.file)
    reasons = {record: _why_not(record, answer, bool(read_by)) for record, answer in answers.items()}
    with VerdictCache(str(ledger.file)) as cache:
        seen = {
            _quote_of(record): _confirmation(record, answer, cache, read_by)
            for record, answer in answers.items()
            if not reasons[record]
        }
    refuted = [record for record, answer in answers.items() if _is_refuted(answer)]
    before: set[Quote] = set()

    def change(known: list[Confirmation]) -> Iterable[Confirmation]:
        by_quote = {one.quote: one for one in _tied_to_works(known, ledger)}
        before.update(quote for quote, one in by_quote.items() if not one.is_taken_back)
        for quote, fresh in seen.items():
            by_quote[quote] = _renewed(by_quote.get(quote), fresh)
        for quote in before.intersection(map(_quote_of, refuted)) - seen.keys():
            old = by_quote[quote]
            by_quote[quote] = old._replace(is_taken_back=True, turn=old.turn + 1)
        return _in_step(by_quote.values(), project, ledger, [])

    if seen or own_file(project, CONFIRMATIONS):
        _rewrite(project, change)
    # A false quote loses its excuse too, so that a clone without the source does not pass it.
    settled = [str(one.id) for one in reasons if one in refuted or not reasons[one]]
    drop_excuses(project, ledger, settled, [QUOTE_UNCONFIRMED])
    done = Confirmed([], [], {}, [str(record.id) for record in refuted])
    for record, reason in reasons.items():
        if _is_clipped(project, record, answers[record]):
            # It is noted all the same, with its mark, so that a clone without the source says so too.
            done.left[str(record.id)] = f"the quote leaves out a negation in {answers[record].name}"
            done.refuted.append(str(record.id))
        elif _quote_of(record) in before and record not in refuted:
            done.earlier.append(str(record.id))
        elif reason:
            done.left[str(record.id)] = reason
        else:
            done.new.append(str(record.id))
    return done


def follow(project: Project, ledger: Ledger, export: Ledger | None = None) -> None:
    """A locator export cannot show that a sign has changed, so the confirmation must go."""
    if own_file(project, CONFIRMATIONS) and not ledger.is_redacted:
        _rewrite(
            project,
            lambda known: _in_step(
                _tied_to_works(known, ledger), project, ledger, [export] if export else []
            ),
        )


def _quote_of(record: Entry) -> Quote:
    return Place.of(record), digest(record.text("quote") or ""), work_of(record)


def _tied_to_works(known: list[Confirmation], ledger: Ledger) -> Iterator[Confirmation]:
    """A line of version 1 names no work, and takes that of its record."""
    works = {_quote_of(record)[:2]: work_of(record) for record in ledger.live}
    tied = {one.quote[:2] for one in known if one.work is not None}
    for one in known:
        if one.work is not None:
            yield one
        elif (quote := one.quote[:2]) not in tied:
            yield one._replace(work=works.get(quote))


def _is_vouched(project: Project, record: Entry) -> bool:
    known = confirmation_of(project, record)
    return bool(known and known.read_by)


def _is_refuted(answer: SourceAnswer) -> bool:
    return answer.verdict.result in ("absent", "altered")


def _is_clipped(project: Project, record: Entry, answer: SourceAnswer) -> bool:
    return "negation" in answer.verdict.marks and bool(errors_in(project, record, answer))


def _why_not(record: Entry, answer: SourceAnswer, is_vouched: bool) -> str:
    stored = record.text("quote_hash")
    version = hashes.hash_version(stored)
    if _is_refuted(answer):
        return f"the quote is not in {answer.name} as it stands"
    if answer.verdict.result != "found" and not is_vouched:
        return answer.why_unchecked_for(record.text("key"))
    if not version or hashes.quote_hash(record.text("quote") or "", version) != stored:
        return "its `quote_hash` is missing or wrong"
    return ""


def _confirmation(record: Entry, answer: SourceAnswer, cache: VerdictCache, read_by: str) -> Confirmation:
    place, quote_sha256, work = _quote_of(record)
    today = date.today().isoformat()
    if not (answer.file and answer.verdict.result == "found"):
        return Confirmation(*place, quote_sha256, "", today, work=work, read_by=read_by)
    return Confirmation(
        *place,
        quote_sha256,
        cache.digest(answer.file),
        today,
        work=work,
        marks=tuple(answer.verdict.marks),
        is_page_unknown=answer.verdict.page_is in ("unknown", "wrong"),
        draft=answer.draft,
    )


def _renewed(old: Confirmation | None, fresh: Confirmation) -> Confirmation:
    """Each co-author's download of one article has its own hash, and that is no reason to change a line."""
    if old is None:
        return fresh
    fresh = fresh._replace(turn=old.turn + old.is_taken_back)
    if old.is_taken_back:
        return fresh
    if old.read_by or fresh.read_by:
        return old if fresh.read_by else fresh._replace(masked_sha256=old.masked_sha256)
    is_no_better = (fresh.draft and not old.draft) or (fresh.is_page_unknown and not old.is_page_unknown)
    is_same = (old.marks, old.draft, old.is_page_unknown) == (fresh.marks, fresh.draft, fresh.is_page_unknown)
    return old if is_no_better or is_same else fresh._replace(masked_sha256=old.masked_sha256)


def _in_step(
    known: Iterable[Confirmation], project: Project, ledger: Ledger, new_exports: list[Ledger]
) -> Iterator[Confirmation]:
    """Lines about other quotes stay: they may serve another branch, or a co-author's private ledger."""
    own = {_quote_of(record): record for record in ledger.live if record.text("quote")}
    known = list(known)
    # Where our own quote is confirmed, another line for its place is for a co-author's punctuation of it.
    places = {place for place, _, _ in own.keys() - {one.quote for one in known if not one.is_taken_back}}
    others = [one for one in project.visible if one.file != ledger.file]
    elsewhere = {_quote_of(record) for one in others if one.level is None for record in one.live}
    exports = [one for one in (*others, *new_exports) if one.level == "masked"]
    for one in known:
        if record := own.get(quote := one.quote):
            masked = {*one.masked_sha256, *map(digest, _masked_forms(record, exports))}
            yield one._replace(masked_sha256=tuple(sorted(masked - {one.quote_sha256})))
        elif one.place not in places or quote in elsewhere:
            yield one


def _masked_forms(record: Entry, exports: list[Ledger]) -> Iterator[str]:
    for export in (one for one in exports if is_exported_as(record, one)):
        yield export.by_id[str(record.id)].text("quote") or ""


def _rewrite(project: Project, change: Callable[[list[Confirmation]], Iterable[Confirmation]]) -> None:
    rewrite(
        project,
        CONFIRMATIONS,
        FORMAT,
        lambda entries: (one.to_json() for one in change(from_entries(entries))),
    )
