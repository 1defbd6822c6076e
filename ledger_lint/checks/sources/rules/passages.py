"""The Sources rules about a record's passage: is it in the source, as quoted, where the record says?"""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from ledger_lint.findings import Outcome, Problem, Rule, Skipped
from ledger_lint.ledger.model import Entry
from ledger_lint.sources.verdict import NAMED_PARTS, OTHER_WORK, SourceAnswer
from ledger_lint.text.messages import count

QUOTE_NOT_FOUND = Rule(
    "quote-not-found",
    "Sources",
    "A quote is not in its source.",
    """A hash shows that a quote has not changed since it was recorded, not that the source ever said it. When
you have the source, such as `sources/<key>.pdf`, the quote's letters and digits must stand in it as
whole words. Hyphenation, ligatures, running heads, footnotes, captions and left-out footnote marks do not
matter. A near match never passes. With a missing source, a scan or a damaged file, the quote is
`quote-unconfirmed` instead.

Copy the passage again with `ledger-lint update`, or withdraw the record. `--show-quotes` shows how the
closest passage differs.""",
)
QUOTE_UNCONFIRMED = Rule(
    "quote-unconfirmed",
    "Sources",
    "Nobody has seen a quote in its source.",
    """An invented quote looks just like a true one, so each must be confirmed once. `add` does that when you
have the source, and notes it in `.ledger-lint/` for clones that lack the file. A change to the quote, its
page or the work's identifier needs a new confirmation. A ledger is exempt only if `init` did not set its
project up, and there is no sources folder and no confirmed quote.

Put the source in `sources/`, or let `ledger-lint source fetch` get it, and run `ledger-lint source confirm`.
For a printed book or a scan, compare the quote yourself and run `ledger-lint source confirm --by-hand ID`.
To leave it for later, run `ledger-lint --update-baseline`.""",
    is_open_work=True,
)
QUOTE_ALTERED = Rule(
    "quote-altered",
    "Sources",
    "A quote differs from its source in a sign, symbol, mark or a unit's capital.",
    """`<200` and `>200`, `107.2` and `10.72`, `∈` and `∉`, `5 mM` and `5 mm` have the same hash, so only the
source can tell them apart. Other spellings of one sign, such as `<=` for `≤`, pass. A record that is
confirmed by its hash alone is not checked for signs, but the words that a masked quote shows must be in
that passage.

Copy the passage again with `ledger-lint update`, and check that it still backs the claim.""",
    depends_on=QUOTE_NOT_FOUND.name,
)
WRONG_PAGE = Rule(
    "wrong-page",
    "Sources",
    "A quote is in its source, but not where the record says.",
    """`locator.page` must name a page on which the quote starts or ends: by the number printed on it, by the
PDF's own label, or by counting from the first page. `quote_prefix` and `quote_suffix` must be the text
just before and after the quote. The quote must stand in `locator.section`, and the source must have
`locator.table` and `locator.figure`. An artifact must have the lines, cell or name in its `locator`. What
the file does not show beyond doubt is listed by `-v` as not checked.

Correct the locator with `ledger-lint update`, or copy the prefix or suffix again.""",
    "warning",
    depends_on=QUOTE_NOT_FOUND.name,
)
WRONG_SOURCE = Rule(
    "wrong-source",
    "Sources",
    "The file that is filed under a key is another work.",
    """Its first pages carry a DOI, but neither the DOI nor the title that the bibliography gives for the key.
Its quotes are then neither found nor accused, and this one finding stands for them all. In a bare ledger
it is a warning. A preprint, draft, erratum or supplement of the cited article can confirm a quote, and is
listed as not checked for this rule, since the published text may differ.

Put the right file in its place, or correct the bibliography's entry.""",
)
_SEE = " `--show-quotes` shows how it differs."


def check_passage(record: Entry, answer: SourceAnswer, show_quotes: bool) -> Iterator[Outcome]:
    verdict, name, ledger = answer.verdict, answer.name, record.document.file
    detail = f" {verdict.difference}" if show_quotes and verdict.difference else ""
    hint = _SEE if verdict.difference and not show_quotes else ""
    on_page = f" on page {verdict.page}" if verdict.page else ""
    if verdict.result == "absent":
        place = f" on line {verdict.line}" if verdict.line else on_page
        near = f" The closest passage is{place}." if place else ""
        message = f"The quote is not in {name}.{near if verdict.difference else ' Nothing there is like it.'}"
        help = f"Copy the passage from the source again, or pick one in `ledger-lint repair`.{hint}"
        yield record.problem(QUOTE_NOT_FOUND, "quote", message + detail, help)
    elif verdict.result == "altered":
        message = f"The quote differs from the passage{on_page} of {name} in {verdict.reason}."
        help = f"Pick the passage again in `ledger-lint repair`, if it still backs the claim.{hint}"
        yield record.problem(QUOTE_ALTERED, "quote", message + detail, help)
    elif verdict.result != "found":
        yield Skipped(QUOTE_NOT_FOUND, ledger, answer.why_unchecked, [record.id])
    else:
        if answer.by_hash:
            reason = "the passage was confirmed by its hash, so its signs were not checked"
            yield Skipped(QUOTE_ALTERED, ledger, reason, [record.id])
        if answer.draft:
            yield Skipped(WRONG_SOURCE, ledger, f"the quote was confirmed in {answer.draft}", [record.id])
        yield from _check_place(record, answer)
        yield from _check_parts(record, answer)


def quote_unconfirmed(record: Entry, answer: SourceAnswer) -> Problem:
    vouch = f"run `ledger-lint source confirm --by-hand {record.id}`"
    if answer.is_weak_match and answer.file:
        from ledger_lint.sources.library.index import how_to_settle

        help = (
            "Open that file; `ledger-lint source list` says where it is. "
            f"{how_to_settle(record.text('key') or '', answer.file)} Then run `ledger-lint source confirm`."
        )
    elif answer.file:
        help = f"Compare it with the source yourself, then {vouch}."
    else:
        fetch = "`ledger-lint source fetch KEY --url URL`"
        getting = (
            f"Save the page with {fetch},"
            if record.text("url") and not record.text("doi")
            else "Add the source"
        )
        help = f"{getting} and run `ledger-lint source confirm`. If you read it on paper, {vouch}."
    help += " `ledger-lint repair` goes through all such quotes."
    field = "quote" if "quote" in record.data else "quote_hash"
    why = answer.why_unchecked_for(record.text("key"))
    return record.problem(QUOTE_UNCONFIRMED, field, f"Nobody has confirmed the quote: {why}.", help)


def check_files(answers: Mapping[Entry, SourceAnswer]) -> Iterator[Problem]:
    """A problem for each wrong file. That is one mistake, however many records quote it."""
    by_file: dict[tuple[str, str | None], list[Entry]] = {}
    for record, answer in answers.items():
        if answer.is_other_work:
            by_file.setdefault((answer.name, record.text("key")), []).append(record)
    for (name, _), records in by_file.items():
        message = f"{name} {OTHER_WORK}, so {count(len(records), 'quote')} could not be checked."
        help = (
            "Put the cited work in its place, or correct the bibliography's entry. "
            "Then run `ledger-lint source confirm`."
        )
        yield records[0].problem(WRONG_SOURCE, "key", message, help)


def _check_place(record: Entry, answer: SourceAnswer) -> Iterator[Problem | Skipped]:
    verdict, name = answer.verdict, answer.name
    is_misplaced = verdict.page_is == "wrong" or verdict.wrong_prefix or verdict.wrong_suffix
    if is_misplaced and answer.doubt:
        yield Skipped(WRONG_PAGE, record.document.file, f"{name} {answer.doubt}", [record.id])
        return
    if verdict.page_is == "unknown":
        reason = f"the cited page cannot be told in {name or 'the copy that confirmed the quote'}"
        yield Skipped(WRONG_PAGE, record.document.file, reason, [record.id])
    elif answer.confirmed_on and (record.text("quote_prefix") or record.text("quote_suffix")):
        reason = "a confirmation does not cover `quote_prefix` and `quote_suffix`"
        yield Skipped(WRONG_PAGE, record.document.file, reason, [record.id])
    elif verdict.page_is == "wrong":
        message = f"The quote is on page {verdict.page} of {name}, not on the cited page."
        yield record.problem(
            WRONG_PAGE, ("locator", "page"), message, f"Set `locator.page` to {verdict.page}."
        )
    yield from check_sides(record, name, verdict.wrong_prefix, verdict.wrong_suffix)


def check_sides(record: Entry, name: str, wrong_prefix: bool, wrong_suffix: bool) -> Iterator[Problem]:
    sides = ("quote_prefix", wrong_prefix, "before"), ("quote_suffix", wrong_suffix, "after")
    for field, is_wrong, side in sides:
        if is_wrong:
            message = f"`{field}` is not what stands {side} the quote in {name}."
            yield record.problem(WRONG_PAGE, field, message, "Copy it from the source again, or remove it.")


def _check_parts(record: Entry, answer: SourceAnswer) -> Iterator[Problem | Skipped]:
    """A heading is source text, so no finding says in which section the quote does stand."""
    cited = [part for part in NAMED_PARTS if record.text("locator", part)]
    if "references" in answer.verdict.marks:  # `quote-in-references` says where it stands
        return
    for part, fit in zip_longest(cited, answer.verdict.parts_are):
        if fit == "wrong" and not (answer.doubt or answer.draft):
            lacks = (
                "The quote stands outside the cited section of"
                if part == "section"
                else f"No such {part} is in"
            )
            help = f"Look it up in the source, and correct or remove `locator.{part}`."
            yield record.problem(WRONG_PAGE, ("locator", part), f"{lacks} {answer.name}.", help)
        elif fit != "right":
            where = f"in {answer.name}" if answer.file else "without the source"
            reason = f"the cited {part} cannot be told {where}"
            yield Skipped(WRONG_PAGE, record.document.file, reason, [record.id], is_minor=True)
