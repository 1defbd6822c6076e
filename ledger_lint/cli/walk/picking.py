"""Lets a person pick the passage for one record: from the source, from those recorded, or by pasting it."""

from collections.abc import Mapping, Sequence

import click

from ledger_lint.cli import console, given, weak_matches
from ledger_lint.cli.walk import screen
from ledger_lint.errors import Refused
from ledger_lint.sources.search.passages import Passage
from ledger_lint.workflows.sources.browsing import Opened, open_source
from ledger_lint.workflows.sources.cited_works import CitedWorks
from ledger_lint.workflows.sources.viewing import open_at_page
from ledger_lint.workflows.work.drafts import Offer, Recorded, offers_for, way_of_reading
from ledger_lint.workflows.work.record_form import RecordForm, choices_for

_QUESTIONS = {
    "claim": "The claim",
    "type": "Kind of claim",
    "anchor": "Words of your text that make the claim",
    "key": "Citation key",
    "identifier": "DOI, ISBN or URL (or why there is none)",
    "page": "Printed page (or - if there is none)",
    "section": "Section",
    "read": "How you read the source",
    "relation": "How the passage bears on the claim",
    "why": "Why, in your own words",
    "reason": "Why the claim is common ground",
}


class Picker:
    """For one work. `pick` may be called again, and then goes on with the passages that were last shown."""

    def __init__(self, works: CitedWorks, key: str, recorded: Sequence[Recorded] = ()) -> None:
        self._recorded = recorded
        self._offers: list[Offer] = []
        self._taken: Passage | None = None
        self.source: Opened | None = None
        try:
            self.source = open_source(works, key)
            cautions = self.source.cautions
        except Refused as refusal:
            cautions = [str(refusal)]
        for caution in cautions:
            screen.show(caution, "  ")

    def search(self, query: str) -> None:
        self._offers = offers_for(self.source, query, self._recorded)
        self.show()

    def show(self, with_context: bool = False) -> None:
        console.say("")
        for number, (passage, record) in enumerate(self._offers, 1):
            marks = [
                "highlighted" if passage.is_highlighted else "",
                f"quoted in {record.id}" if record else "",
            ]
            remarks = ", ".join(filter(None, [passage.place, *marks]))
            text = (
                f"{passage.before} »{passage.text}« {passage.after}".strip() if with_context else passage.text
            )
            screen.show(f"{number}. {text}{f' ({remarks})' if remarks else ''}", "  ", "     ")
        if self._offers or self.source:
            console.say("" if self._offers else "  No passage has these words.")

    def pick(self, form: RecordForm, more: Mapping[str, str]) -> str | None:
        """Puts the evidence in the form, or else returns the key that was chosen of `more`."""
        while True:
            key = screen.choose("Your choice", {**self._choices(), **more})
            if key in more:
                return key
            if key.isdigit():
                self._take(form, self._offers[int(key) - 1])
            elif key == "p":
                self._paste(form)
            elif key == "n":
                form.waive_evidence("")
                ask(form, "reason")
            else:
                self._look(key)
                continue
            return None

    def _choices(self) -> dict[str, str]:
        numbers = dict.fromkeys(map(str, range(1, len(self._offers) + 1)), "")
        if numbers:
            numbers["1"] = f"to [{len(numbers)}] take a passage" if len(numbers) > 1 else "take the passage"
        looks = {"m": "more context", "s": "search"} if self.source else {}
        opens = {"o": "open the PDF"} if self._is_pdf else {}
        return numbers | looks | opens | {"p": "paste a quote", "n": "common ground"}

    @property
    def _is_pdf(self) -> bool:
        return self.source is not None and self.source.source.file.suffix.lower() == ".pdf"

    def _look(self, key: str) -> None:
        if key == "s":
            self.search(given.ask("Search for"))
        elif key == "m":
            self.show(with_context=True)
        else:
            pages = {str(number): one.passage.page for number, one in enumerate(self._offers, 1)}
            at = screen.choose(
                "At which passage", dict.fromkeys(pages, "") | {screen.ENTER: "the first page"}
            )
            self._open(pages.get(at))

    def _open(self, page: str | None) -> None:
        assert self.source is not None
        if not open_at_page(self.source.source.file, page):
            console.say(f"No browser could be started. The file is {self.source.source.file}.")

    def _take(self, form: RecordForm, offer: Offer) -> None:
        self._taken = passage = offer.placed
        form.set_quote(passage.text, passage.page, passage.section)
        form.answers["read"] = "pdf" if self._is_pdf else "web"
        if offer.record:
            form.take_place_of(offer.record)

    def _paste(self, form: RecordForm) -> None:
        # Text pasted from a PDF has line breaks, which must not answer the next questions.
        lines = [given.ask("Quote, word for word (end with an empty line)")]
        while line := click.prompt("", "", show_default=False, prompt_suffix=""):
            lines.append(line.strip())
        self._taken = None
        form.set_quote(" ".join(lines).strip())
        if "read" not in form.asked:
            form.answers["read"] = way_of_reading(self.source.source.file if self.source else None)
        if self.source is None:
            ask(form, "page")

    def adjustments(self) -> dict[str, str]:
        """The keys that `adjust` takes for the passage that was picked."""
        taken = self._taken
        possible = {
            "+": taken and taken.after and "add the source's next sentence",
            "-": taken and taken.before and "add its sentence before",
            "o": taken and self._is_pdf and "open the PDF here",
        }
        return {key: text for key, text in possible.items() if isinstance(text, str) and text}

    def adjust(self, form: RecordForm, key: str) -> None:
        taken = self._taken
        assert taken is not None
        if key == "o":
            self._open(taken.page)
            return
        if key == "+":
            taken = taken._replace(text=f"{taken.text} {taken.after}", after="")
        else:
            # The sentence before may start on an earlier page, so that is looked up again.
            taken = taken._replace(text=f"{taken.before} {taken.text}", before="", page=None)
        self._taken = taken
        form.set_quote(taken.text, taken.page, taken.section)
        screen.show(taken.text, "  ")


class Sources:
    """Opens each work's file, and asks once whether a weakly matched one is the cited text."""

    def __init__(self, works: CitedWorks, may_ask: bool) -> None:
        self._works, self._may_ask = works, may_ask
        self._asked_about: set[str] = set()

    def picker(self, key: str, recorded: Sequence[Recorded] = ()) -> Picker:
        if self._may_ask and key not in self._asked_about:
            self._asked_about.add(key)
            self._works = weak_matches.settled(self._works, [key])
        return Picker(self._works, key, recorded)


def ask(form: RecordForm, name: str) -> None:
    form.asked.add(name)
    answer = given.ask(_QUESTIONS[name], form.answers.get(name) or None, choices_for(name))
    form.answers[name] = "" if name == "page" and answer == "-" else answer
    if name == "page" and not (form.answers["page"] or form.answers.get("section")):
        ask(form, "section")
