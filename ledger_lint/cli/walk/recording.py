"""Makes records at a terminal: a passage, how it bears on the claim, why, and a last look before saving."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from ledger_lint.cli import console, given
from ledger_lint.cli.walk import screen
from ledger_lint.cli.walk.picking import Picker, Sources, ask
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import IDENTIFIER_FIELDS, Entry, Ledger, Record
from ledger_lint.sources.quotes.numbers import unquoted_figures
from ledger_lint.text.messages import listing
from ledger_lint.workflows.work import actions
from ledger_lint.workflows.work.actions import Writer
from ledger_lint.workflows.work.drafts import STOCK_REASONS
from ledger_lint.workflows.work.record_form import RecordForm

_RELATIONS = {"s": "supports", "p": "partially_supports", "g": "background", "m": "method", "c": "contrasts"}
_RELATION_KEYS = {
    screen.ENTER: "or [s] supports",
    "s": "",
    "p": "partly supports",
    "g": "gives background",
    "m": "method",
    "c": "contradicts",
}
_SHORTEST_REASON = 3


class Recording:
    """The records for one work in one sentence. Each is saved at once, so that stopping loses none."""

    def __init__(
        self,
        writer: Writer,
        form: RecordForm,
        picker: Picker,
        unquoted: Callable[[str, str], Sequence[str]],
    ) -> None:
        """`unquoted` gives the figures of a claim that neither these quotes nor those recorded hold."""
        self._writer, self.form, self.picker, self._unquoted = writer, form, picker, unquoted
        self.saved: list[Record] = []

    def run(self, more: Mapping[str, str]) -> str | None:
        """None once the records are saved, or else the key of `more` that was chosen instead."""
        step = "passage"
        while step:
            if step == "passage":
                if key := self.picker.pick(self.form, {"k": "no more"} if self.saved else more):
                    return None if self.saved else key
                step = "relation" if self.form.is_contestable else "saving"
            else:
                step = {"relation": self._relation, "reason": self._reason, "saving": self._saving}[step]()
        return None

    def _relation(self) -> str:
        """Like the next two, returns the step to go on with."""
        words = {word: key for key, word in _RELATIONS.items()}
        choices = {**_RELATION_KEYS, **self.picker.adjustments(), "b": "go back"}
        key = screen.choose("How the passage bears on the claim", choices, words)
        if key == "b":
            self.picker.show()
            return "passage"
        if key not in _RELATION_KEYS:
            self.picker.adjust(self.form, key)
            return "relation"
        self.form.answers["relation"] = _RELATIONS.get(key, "supports")
        return "reason"

    def _reason(self) -> str:
        stock = {str(n): text for n, text in enumerate(STOCK_REASONS[self.form.answers["relation"]], 1)}
        answer = screen.choose("Why? Take one, or write your own", stock, takes_text=True)
        if answer not in stock and len(answer) < _SHORTEST_REASON:
            return "reason"  # a key that was meant for another question
        self.form.answers["why"] = stock.get(answer, answer)
        return "saving"

    def _saving(self) -> str:
        if not self.form.answers["anchor"] and not self.form.has_marker:
            ask(self.form, "anchor")
        console.say("")
        for label, text in self.form.shown():
            screen.show_labelled(label, text)
        key = screen.choose(*self._ways_to_save(), {name: name for name in self.form.answers})
        if key == "b":
            return "relation" if self.form.is_contestable else "passage"
        screen.move_on_if_asked(key)
        if key == "e":
            key = given.ask("Which field", choices=list(self.form.answers)).lower()
        if key in self.form.answers:
            return self._ask_again([key])
        return self._save(is_vouched=key == "v", then="passage" if key == "a" else "")

    def _ways_to_save(self) -> tuple[str, dict[str, str]]:
        answers = self.form.answers
        quotes = " ; ".join([*(one.get("quote", "") for one in self.saved), answers.get("quote", "")])
        missing = self._unquoted(answers["claim"], quotes) if answers["relation"] == "supports" else ()
        if missing:
            screen.show_labelled("take care", f"The claim states {listing(missing)}, which no quote holds.")
        choices = {"y": "save it all the same"} if missing else {screen.ENTER: "", "y": ""}
        if self.form.is_contestable:
            choices["a"] = "save it and add another passage"
            if self.picker.source is None and self._writer.by.by_type == "human":
                choices["v"] = "save it and vouch that you read it there"
        choices |= {"e": "edit a field", "b": "go back", "k": "skip"}
        return "Your choice" if missing else "Enter saves it", choices

    def _ask_again(self, names: Sequence[str]) -> str:
        for name in names:
            if name == "quote":
                self.picker.search(self.form.answers["quote"])
                screen.move_on_if_asked(self.picker.pick(self.form, {"k": "skip", "q": "quit"}) or "")
            else:
                ask(self.form, name)
        return "saving"

    def _save(self, is_vouched: bool, then: str) -> str:
        try:
            added, warnings = actions.record(self._writer, self.form.draft(), is_vouched)
        except Refused as refusal:
            for line in str(refusal).split("\n"):
                console.warn(line)
            return self._ask_again(self.form.at_fault(refusal.fields))
        self.saved.append(added)
        self.form.same_claim = added
        console.say(f"Added {added['id']}.")
        console.warn_of(warnings)
        if then:
            self.picker.show()
        return then


def blank(writer: Writer, ledger: Ledger, sources: Sources) -> None:
    """Asks for every field of one record."""
    claim, same_claim = _ask_claim(ledger)
    key = given.ask("Citation key")
    cited = next((one for one in ledger.live if one.get("key") == key), None)
    known = {field: text for field in IDENTIFIER_FIELDS if cited and (text := cited.text(field))}
    anchor = same_claim.get("anchor") if same_claim else {"exact": claim}
    form = RecordForm({"key": key, "anchor": anchor, **known}, same_claim.data if same_claim else None)
    if not known:
        form.answers["identifier"] = ""
    for name in ("identifier", "read") if same_claim else ("identifier", "read", "type", "anchor"):
        ask(form, name)
    picker = sources.picker(key)
    picker.search(form.answers["claim"])
    with suppress(screen.Skip, screen.Quit):
        Recording(writer, form, picker, unquoted_figures).run({"q": "quit"})


def _ask_claim(ledger: Ledger) -> tuple[str, Entry | None]:
    """The answer, and if that is the id of a recorded claim, a record of that claim."""
    while True:
        answer = given.ask("The claim (or the id of a recorded one, such as C-0001)")
        same_claim = next((one for one in ledger.live if one.get("claim_id") == answer.upper()), None)
        if same_claim or not re.fullmatch(r"(?i)C-[0-9]+", answer):
            return answer, same_claim
        console.say(f"The ledger has no claim {answer}.")
