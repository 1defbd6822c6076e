"""A row for each sentence, claim, relation and state that a change touched."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from ledger_lint.checks.history.rules import relation_of
from ledger_lint.checks.manuscript.rules.sentences import described
from ledger_lint.ledger.model import Entry
from ledger_lint.ledger.signature import Signature
from ledger_lint.manuscript.claims import cautions, statements
from ledger_lint.manuscript.claims.comparison import WordChange, changes_between, says_the_same
from ledger_lint.manuscript.claims.drafting import claim_of, short_name
from ledger_lint.manuscript.claims.statements import Difference, Statement
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.memo import computed_once
from ledger_lint.output import change_report
from ledger_lint.output.change_report import Row
from ledger_lint.project.model import Project
from ledger_lint.project.remembered import all_remembered, matched
from ledger_lint.text.messages import place_name
from ledger_lint.workflows.lint.authors import Authors
from ledger_lint.workflows.lint.quote_filter import HIDDEN, QuoteFilter
from ledger_lint.workflows.lint.versions import Pair, Use, Version

_EVIDENCE = ("quote_hash", "contestable")
_PARTS = {"page": "p.", "section": "section", "figure": "figure", "table": "table"}


class Rows:
    """`successors` has today's version of each record that `earlier` has."""

    def __init__(
        self,
        project: Project,
        earlier: Project | None,
        successors: Mapping[Entry, Entry],
        authors: Authors,
        quotes: QuoteFilter,
    ) -> None:
        self._project, self._authors, self._shown = project, authors, quotes.shown
        self._before = {new: old for old, new in successors.items()}
        self._lines = matched(all_remembered(project), self._before)
        self._old_lines = matched(all_remembered(earlier), successors) if earlier else {}
        self._claims_shown: set[Entry] = set()
        """The records whose claim changed just as its sentence did, and so needs no row of its own."""

    def of_sentence(self, old: Version | None, new: Version, pair: Pair) -> Row | None:
        """None if it says the same, from the same evidence, and its citations have the same states."""
        was = _renamed(old, new, old.uses_in(pair.old)) if old else {}
        now = new.uses_in(pair.new)
        difference = _difference(old, new, pair) if old and pair.old and pair.new else None
        names = [name for name in {**now, **was} if not self._is_same(was.get(name), now.get(name))]
        if is_reworded := bool(difference or not (pair.old and pair.new)):
            names = list({**now, **was})
        elif not names:
            return None
        records = [record for name in names if name in now for record in now[name].records]
        texts = [
            claim_of(one.coverage, at) if one and at else "" for one, at in ((old, pair.old), (new, pair.new))
        ]
        what, warnings = _kind(pair, was, now, names), list[str]()
        if difference:
            what, warnings = self._reworded(records, difference, texts)
        elif old and (accepted := self._accepted_late(old, new, records)):
            texts[0], (what, warnings) = (
                accepted.old.sentence,
                self._wording(accepted, "Earlier change accepted"),
            )
        elif not is_reworded:
            texts[0] = ""
        signed = list(
            self._signatures(old, new, [(was.get(name), now.get(name)) for name in names], is_reworded)
        )
        warnings += (change_report.by_an_agent(act) for act, by in signed if by.by_type != "human")
        warnings += (text for name in names for text in _of_state(was.get(name), now.get(name)))
        if pair.new and not now:
            warnings.append(change_report.NO_SOURCE)
        version, place = (new, pair.new) if pair.new or not old else (old, pair.old)
        position = version.sentences.position(place.start)
        works = [
            self._work(name, _entry(new, name) or _entry(old, name), (now.get(name) or was[name]).records)
            + f": {_states(was.get(name), now.get(name))}"
            for name in names
        ]
        who = [f"{act} by {self._shown(by.who)}" for act, by in signed]
        return Row(
            place_name(self._project.name(position.file), position.line),
            what,
            self._shown(texts[0]),
            self._shown(texts[1]),
            tuple(works),
            "; ".join(dict.fromkeys(who)) or self._author(old, new, pair, is_reworded),
            tuple(dict.fromkeys(map(self._shown, warnings))),
        )

    def _is_same(self, was: Use | None, now: Use | None) -> bool:
        if not (was and now) or was.state.state != now.state.state:
            return False
        return set(was.records) == set(map(self._before.get, now.records)) and not any(
            map(self._has_other_evidence, now.records)
        )

    def _has_other_evidence(self, record: Entry) -> bool:
        old = self._before[record]
        return _locator(old) != _locator(record) or any(old.get(one) != record.get(one) for one in _EVIDENCE)

    def _wording(self, difference: Difference, what: str) -> tuple[str, list[str]]:
        texts = [" ".join(one.sentence.split()) for one in (difference.old, difference.new)]
        shown = list(map(self._shown, texts))
        # The words that differ may be pieces of a quote that are too short to be known alone.
        words = difference.words if shown == texts else changes_between(*shown)
        said = described(difference._replace(words=[WordChange(*map(self._shown, one)) for one in words]))
        return f"{what}: {said or HIDDEN}", cautions.cautions_between(*texts)

    def _reworded(
        self, records: Sequence[Entry], difference: Difference, texts: Sequence[str]
    ) -> tuple[str, list[str]]:
        """Notes the claims that followed their sentence, and warns of those that were left behind."""
        olds, news = (difference.old.sentence, texts[0]), (difference.new.sentence, texts[1])
        alike = [one for one in records if one in self._before and _is_among(self._before[one], olds)]
        kept = [one for one in alike if one.text("claim") == self._before[one].text("claim")]
        followed = [one for one in alike if one not in kept and _is_among(one, news)]
        self._claims_shown.update(followed)
        what, warnings = self._wording(
            difference, "Sentence and claim changed" if followed else "Sentence changed"
        )
        return what, [*warnings, change_report.STALE_CLAIM] if kept and warnings else warnings

    def _accepted_late(self, old: Version, new: Version, records: Sequence[Entry]) -> Difference | None:
        """What was changed before this change began, and accepted only in it."""
        settled = (
            self._before[one] for one in records if one in self._before and one not in new.report.changes
        )
        return next(
            (old.report.changes[one].difference for one in settled if one in old.report.changes), None
        )

    def _signatures(
        self,
        old: Version | None,
        new: Version,
        uses: Sequence[tuple[Use | None, Use | None]],
        is_reworded: bool,
    ) -> Iterator[tuple[str, Signature]]:
        """What was signed in the course of this change. An earlier signature says nothing about it."""
        for was, now in uses:
            if now is None:
                continue
            if not (was and was.state.state == "disputed" and not is_reworded):
                reports = filter(None, map(new.report.unsupported.get, now.citations))
                yield from (("reported", report.reported) for report in reports)
            for record in (one for one in now.records if one not in new.report.changes):
                if (before := self._before.get(record)) is None:
                    yield "recorded", Signature.of_writer(record)
                    continue
                olds = self._old_lines.get(before, [])
                for line in self._lines.get(record, []):
                    if line.accepted and all(line.statement != one.statement for one in olds):
                        yield "accepted", line.accepted
                    if line.requoted and before.get("quote_hash") != record.get("quote_hash"):
                        yield "quoted anew", line.requoted

    def _author(self, old: Version | None, new: Version, pair: Pair, is_reworded: bool) -> str:
        files = {file for one in (old, new) if one for file in one.manuscript.files}
        if not is_reworded:
            return self._authors.of([])
        version, place = (new, pair.new) if pair.new or not old else (old, pair.old)
        text = version.sentences.plain(range(place.start, place.start + 1))
        main = new.manuscript.main
        return self._authors.of(files, lambda project: (text in _sentences(project, main)) == bool(pair.new))

    def of_records(self) -> Iterator[Row]:
        """Ask for these last. The records of one claim share a row."""
        groups: dict[tuple[str, str, str, str], list[Entry]] = {}
        for new, old in self._before.items():
            was, now = old.text("claim") or "", new.text("claim") or ""
            if new.withdrawn:
                continue
            if new not in self._claims_shown and not says_the_same(was, now):
                groups.setdefault(("claim", was, now, ""), []).append(new)
            if relation_of(old) != relation_of(new):
                groups.setdefault(("relation", relation_of(old), relation_of(new), now), []).append(new)
        for (field, was, now, claim), records in groups.items():
            if field == "claim":
                difference = statements.difference_between(Statement(was), Statement(now))
                what, warnings = self._wording(difference, "Claim changed")
            else:
                what, warnings = f"Relation changed, for “{self._shown(claim)}”", _of_relation(was, now)
            yield self._of_field(records, field, Row("", what, self._shown(was), self._shown(now)), warnings)

    def _of_field(self, records: Sequence[Entry], field: str, row: Row, warnings: list[str]) -> Row:
        record, project = records[0], self._project
        file = record.document.file
        if (writer := Signature.of_writer(record)) != Signature.of_writer(self._before[record]):
            who = f"recorded by {self._shown(writer.who)}"
            warnings += [change_report.by_an_agent("recorded")] if writer.by_type != "human" else []
        else:
            who = self._authors.of([file], partial(_has_field, record, field))
        ledger = next((one for one in project.visible if one.file == file), None)
        entries = project.works.bibliography_of(ledger) if ledger else {}
        works = (self._work(key := one.text("key") or "", entries.get(key), [one]) for one in records)
        return row._replace(
            place=project.name(file), works=tuple(dict.fromkeys(works)), who=who, cautions=tuple(warnings)
        )

    def _work(self, key: str, entry: BibEntry | None, records: Iterable[Entry]) -> str:
        """As in "Ito (2020), p. 32 (R-0001)"."""
        parts = [short_name(entry) or key]
        for record in records:
            was, now = _locator(self._before.get(record, record)), _locator(record)
            place = now if was == now else f"{was or 'no page'} → {now or 'no page'}"
            parts.append(f"{place} ({record.id or 'no id'})".lstrip())
        return self._shown(", ".join(dict.fromkeys(parts)).replace(", (", " ("))


def _difference(old: Version, new: Version, pair: Pair) -> Difference | None:
    was, now = old.statement(pair.old), new.statement(pair.new)
    others: list[str] = []
    for name in new.uses_in(pair.new):
        works = [Statement("", doi=one.doi or "", title=one.title or "") for one in _entries(old, new, name)]
        others += statements.difference_between(*works).others if len(works) == 2 else []
    if statements.is_unchanged(was, now) and not others:
        return None
    difference = statements.difference_between(was, now)
    return difference._replace(others=list(dict.fromkeys([*difference.others, *others])))


def _entry(version: Version | None, name: str) -> BibEntry | None:
    return next(iter(version.coverage.library.entries(name)), None) if version else None


def _entries(old: Version, new: Version, name: str) -> list[BibEntry]:
    return list(filter(None, (_entry(old, name), _entry(new, name))))


def _renamed(old: Version, new: Version, uses: Mapping[str, Use]) -> dict[str, Use]:
    """By the keys that these works have today."""

    def key_today(name: str) -> str:
        entry = _entry(old, name)
        if not (entry and entry.title) or _entry(new, name):
            return new.coverage.name_of(name)
        keys = (key for own in new.uses.values() for key in own)
        return next((key for key in keys if (one := _entry(new, key)) and one.title == entry.title), name)

    return {key_today(name): use for name, use in uses.items()}


def _kind(pair: Pair, was: Mapping[str, Use], now: Mapping[str, Use], names: Sequence[str]) -> str:
    if not (pair.old and pair.new):
        return "New sentence" if pair.new else "Sentence deleted"
    if was.keys() != now.keys():
        is_swap = was.keys() - now.keys() and now.keys() - was.keys()
        return (
            "Citation replaced"
            if is_swap
            else "Citation added"
            if len(now) > len(was)
            else "Citation removed"
        )
    has_new_state = any(was[name].state.state != now[name].state.state for name in names)
    return "State changed" if has_new_state else "Evidence changed"


def _states(was: Use | None, now: Use | None) -> str:
    return " → ".join(dict.fromkeys(use.state.state if use else "not cited" for use in (was, now)))


def _of_state(was: Use | None, now: Use | None) -> Iterator[str]:
    if now and now.state.state != "backed":
        yield f"{now.state.state}: {now.state.reason}"
    if was and was.state.state == "disputed" and not (now and now.state.state == "disputed"):
        yield change_report.WAS_DISPUTED


def _of_relation(was: str, now: str) -> list[str]:
    if was == "contrasts":
        return [change_report.SOFTENED]
    return [change_report.RAISED if now == "supports" else change_report.LOWERED]


def _locator(record: Entry) -> str:
    """The page, or else the part of the work."""
    values = ((name, record.get("locator", part)) for part, name in _PARTS.items())
    return next((f"{name} {value}" for name, value in values if isinstance(value, str | int)), "")


def _is_among(record: Entry, sentences: Iterable[str]) -> bool:
    return any(says_the_same(record.text("claim") or "", sentence) for sentence in sentences)


def _has_field(record: Entry, field: str, project: Project) -> bool:
    own = (one.by_id.get(record.id or "") for one in project.visible if one.file == record.document.file)
    return any(one and one.get(field) == record.get(field) for one in own)


@computed_once
def _sentences(project: Project, main: Path) -> set[str]:
    sentences = project.works.finder_at(main).sentences
    return {sentences.plain(range(number, number + 1)) for number in range(len(sentences.marked))}
