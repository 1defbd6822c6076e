"""`add` at a terminal: lets a person pick the evidence for each uncovered citation, or fill in one record."""

import re
import shutil
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import click

from ledger_lint import files
from ledger_lint.cli import console, given, weak_matches
from ledger_lint.cli.record_form import RecordForm
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import IDENTIFIER_FIELDS, Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.sources.search.passages import USUAL_LIMIT, Passage
from ledger_lint.store.records.adding import Stored
from ledger_lint.text.messages import count, printable
from ledger_lint.workflows.sources import unsupported
from ledger_lint.workflows.sources.browsing import Opened, open_source
from ledger_lint.workflows.sources.citations import ListedCitation
from ledger_lint.workflows.sources.cited_works import CitedWorks

_PICK = re.compile(r"(\+?)\s*([1-9])\s*(\+?)")
_HOW_TO_PICK = "Type a passage's number; 2+ also takes the sentence after it, and +2 the one before."
_OTHER_WAYS = "p pastes a quote, n marks the claim as not contestable, k skips, q quits."
_REPORT = "u reports that the source does not say so,"


class _Skip(Exception):
    pass


class _Quit(Exception):
    pass


class Walk:
    def __init__(
        self, works: CitedWorks, ledger: Ledger, add: Callable[[dict[str, Any]], Stored], by: Signature
    ) -> None:
        self._works, self._ledger, self._add, self._by = works, ledger, add, by
        self._gap: ListedCitation | None = None
        self._records = list(ledger.live)
        self._source: Opened | None = None
        self._asked_about: set[str] = set()
        self.added = self._reported = 0

    def through(self, gaps: Sequence[ListedCitation]) -> None:
        """Asks for each gap's record, and saves it at once, so that stopping at any point loses none."""
        try:
            for number, gap in enumerate(gaps, 1):
                age = "in the baseline" if gap.baselined else "new"
                place = f"{files.display_name(gap.file)}:{gap.line}"
                console.say("")
                console.say(f"[{number} of {len(gaps)}] {gap.key} at {place} ({age})")
                _show(gap.sentence or "", "  ")
                try:
                    self._close(gap)
                except _Skip:
                    continue
        except _Quit:
            pass
        finally:
            console.say("")
            reported = f" {self._reported:,} reported as unsupported;" if self._reported else ""
            left = count(len(gaps) - self.added - self._reported, "gap")
            console.say(f"Added {count(self.added, 'record')};{reported} {left} left.")

    def _close(self, gap: ListedCitation) -> None:
        assert gap.draft is not None
        self._gap = gap
        if gap.note:
            _show(gap.note, "  ")
        anchor = gap.draft.get("anchor")
        form = RecordForm(
            gap.draft, next((one for one in self._records if anchor and one.get("anchor") == anchor), None)
        )
        self._open(gap.key)
        self._choose_evidence(form, re.sub(r"\[[^\[\]]*\]", " ", gap.sentence or ""))
        for name in ("anchor", "claim"):
            if not form.answers[name]:
                form.ask(name)
        self._save(form)

    def blank(self) -> None:
        """Asks for every field of one record."""
        claim, same_claim = self._ask_claim()
        key = given.ask("Citation key")
        cited = next((one for one in self._records if one.get("key") == key), None)
        known = {field: text for field in IDENTIFIER_FIELDS if cited and (text := cited.text(field))}
        anchor = same_claim.get("anchor") if same_claim else {"exact": claim}
        form = RecordForm({"key": key, "anchor": anchor, **known}, same_claim)
        if not known:
            form.answers["identifier"] = ""
        for name in ("identifier", "read") if same_claim else ("identifier", "read", "type", "anchor"):
            form.ask(name)
        self._open(key)
        with suppress(_Skip, _Quit):
            self._choose_evidence(form, form.answers["claim"])
            self._save(form)

    def _ask_claim(self) -> tuple[str, Entry | None]:
        """The answer, and if that is the id of a recorded claim, a record of that claim."""
        while True:
            answer = given.ask("The claim (or the id of a recorded one, such as C-0001)")
            same_claim = next((one for one in self._records if one.get("claim_id") == answer.upper()), None)
            if same_claim or not re.fullmatch(r"(?i)C-[0-9]+", answer):
                return answer, same_claim
            console.say(f"The ledger has no claim {answer}.")

    def _save(self, form: RecordForm) -> None:
        self._confirm(form)
        while not self._is_saved(form):
            pass

    def _open(self, key: str) -> None:
        if self._by.by_type == "human" and key not in self._asked_about:
            self._asked_about.add(key)
            self._works = weak_matches.settled(self._works, [key])
        try:
            self._source = open_source(self._works, key)
            cautions = self._source.cautions
        except Refused as refusal:
            self._source, cautions = None, [str(refusal)]
        for caution in cautions:
            _show(caution, "  ")

    def _choose_evidence(self, form: RecordForm, query: str) -> None:
        passages = self._search(query)
        while True:
            ways = [_HOW_TO_PICK] if passages else []
            if self._source:
                ways.append("s searches again,")
            if self._gap:
                ways.append(_REPORT)
            _show(" ".join([*ways, _OTHER_WAYS]), "")
            answer = given.ask("Your choice").lower()
            if (pick := _PICK.fullmatch(answer)) and int(pick[2]) <= len(passages):
                if self._take(form, passages[int(pick[2]) - 1], bool(pick[1]), bool(pick[3])):
                    break
            elif answer == "s" and self._source:
                passages = self._search(given.ask("Search for"))
            elif answer == "p":
                self._paste(form)
                break
            elif answer == "u" and self._gap:
                self._report_unsupported(self._gap)
            elif answer == "n":
                form.waive_evidence()
                return
            else:
                _stop_if_asked(answer)
        if not form.answers.get("why"):
            form.ask("relation")
            form.ask("why")

    def _report_unsupported(self, gap: ListedCitation) -> None:
        """Ends this citation's turn, unless the note is refused."""
        note = given.ask("What the source says instead, in your own words")
        cited = unsupported.Cited(self._ledger.file, gap.key, gap.sentence)
        try:
            unsupported.report(cited, note, self._by, self._works.project.options)
        except Refused as refusal:
            console.warn(str(refusal))
            return
        self._reported += 1
        raise _Skip

    def _search(self, query: str) -> list[Passage]:
        if self._source is None:
            return []
        passages = self._source.search(query, USUAL_LIMIT) if any(map(str.isalnum, query)) else []
        console.say("")
        for number, passage in enumerate(passages, 1):
            mark = "highlighted" if passage.is_highlighted else ""
            remarks = ", ".join(filter(None, [passage.place, mark]))
            _show(f"{number}. {passage.text}{f' ({remarks})' if remarks else ''}", "  ", "     ")
        console.say("" if passages else "  No passage has these words.")
        return passages

    def _take(self, form: RecordForm, passage: Passage, with_before: bool, with_after: bool) -> bool:
        assert self._source is not None
        if (with_before and not passage.before) or (with_after and not passage.after):
            console.say("That neighbour is no sentence that can be quoted.")
            return False
        quote = f"{passage.before} {passage.text}" if with_before else passage.text
        if with_after:
            quote += f" {passage.after}"
        # The sentence before may start on an earlier page, so that is looked up again.
        form.set_quote(quote, None if with_before else passage.page, passage.section)
        form.answers["read"] = "pdf" if self._source.source.file.suffix.lower() == ".pdf" else "web"
        if with_before or with_after:
            _show(quote, "  ")
        if not passage.place:
            form.ask("section")
        return True

    def _paste(self, form: RecordForm) -> None:
        # Text pasted from a PDF has line breaks, which must not answer the next questions.
        lines = [given.ask("Quote, word for word (end with an empty line)")]
        while line := click.prompt("", "", show_default=False, prompt_suffix=""):
            lines.append(line.strip())
        form.set_quote(" ".join(lines).strip())
        if self._source is None:
            form.ask("page")

    def _confirm(self, form: RecordForm) -> None:
        while True:
            console.say("")
            for line in form.lines():
                _show(line, "  ", " " * 14)
            answer = given.ask("Enter saves it; or name a field to change, k to skip", "").lower()
            if not answer:
                return
            _stop_if_asked(answer)
            if answer in form.answers:
                self._ask_again(form, answer)

    def _ask_again(self, form: RecordForm, name: str) -> None:
        if name == "quote":
            self._choose_evidence(form, form.answers["quote"])
        else:
            form.ask(name)

    def _is_saved(self, form: RecordForm) -> bool:
        try:
            stored = self._add(form.draft())
        except Refused as refusal:
            for line in str(refusal).split("\n"):
                console.warn(line)
            for name in (at_fault := form.at_fault(refusal.fields)):
                self._ask_again(form, name)
            if not at_fault:
                self._confirm(form)
            return False
        self.added += 1
        self._records += (Entry(self._ledger.document, (), record) for record in stored.records)
        console.say(f"Added {stored.records[0]['id']}.")
        for warning in stored.warnings:
            console.warn(f"warning: {warning}")
        return True


def _stop_if_asked(answer: str) -> None:
    if answer in ("k", "skip"):
        raise _Skip
    if answer in ("q", "quit"):
        raise _Quit


def _show(text: str, indent: str, further_indent: str | None = None) -> None:
    width = max(40, min(shutil.get_terminal_size().columns - 1, 110))
    wrapper = textwrap.TextWrapper(
        width, indent, further_indent or indent, break_long_words=False, break_on_hyphens=False
    )
    for line in wrapper.wrap(printable(text)):
        console.say(line)
