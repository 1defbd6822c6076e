"""The Publication family: no more source text in public than the level allows."""

import re
from collections.abc import Iterable, Iterator

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules import LedgerInput
from ledger_lint.document.model import OffsetPlace
from ledger_lint.findings import KeyPath, Outcome, Problem, Rule, Skipped
from ledger_lint.ledger import copied, levels, schema
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger, dotted, strings_in
from ledger_lint.ledger.source_text import SourceText, Wording, claim_and_anchor
from ledger_lint.text.folding import bare_letters
from ledger_lint.text.messages import count

PUBLIC_QUOTE = Rule(
    "public-quote",
    "Publication",
    "A public file holds more source text than its level allows, an access token or a local path.",
    """Quotes are often copyrighted. A ledger is public if its header says `masked` or `locator`, the `public`
setting matches it, or `--public` is given. At `masked` it may hold only `quote`, cut to its word
budget. Otherwise it may hold no quote field. Neither level allows `locator.chunk`, a web address with a
password or token, or a full path on your computer. In a public repository, the Action and the GitLab job
also report every tracked file of records with whole quotes.

Keep the full ledger out of git, and publish `ledger-lint export LEDGER OUT --level masked`.""",
)
COPIED_SOURCE_TEXT = Rule(
    "copied-source-text",
    "Publication",
    "A public ledger repeats a quote outside the quote fields.",
    """No string or YAML comment in a public ledger may share 24 letters and digits in a row with a quote of
any full ledger in the project, withdrawn records included. `claim`, `anchor`, the work's title and a
`locator.section` that is a heading are reported only for a whole quote, or 64 letters and digits of one
in a row. The first three may repeat what the manuscript itself says. Where the private original is absent,
as in CI, only a whole pasted quote can be found, by its hash, and the rest is reported as not checked.

Say it in your own words, in the private ledger. List stock wording under `allow-phrases`.""",
)

_TITLE, _SECTION = ("work", "title"), ("locator", "section")
_MOST_WORDS_OF_A_HEADING = 16
_NOT_OWN_WORDS = frozenset((*QUOTE_FIELDS, "claim", "anchor", "quote_hash"))
PUBLISH_AN_EXPORT = (
    "Keep the full ledger out of git, and publish `ledger-lint export LEDGER OUT --level masked`."
)
_REWORD = "Say it in your own words in the private ledger, or list stock wording under `allow-phrases`."
_EXPORT_AGAIN = "Export it again from the private ledger, with `--force`."
_AS_THE_PAPER_SAYS = (
    "Word it as your manuscript does, in the private ledger; the source's words belong in `quote`. "
    "If the manuscript does quote them, save it, and see that `work.location` names it."
)


def own_words(entry: Entry) -> list[tuple[KeyPath, str]]:
    """The strings that must not share even a short run with a source, apart from those too short to."""
    found: list[tuple[KeyPath, str]] = []
    for key, value in entry.data.items():
        if type(value) is str:
            if (len(value) >= copied.RUN or not value.isascii()) and key not in _NOT_OWN_WORDS:
                found.append(((key,), value))
        elif key not in _NOT_OWN_WORDS and _may_hold_a_run(value):
            found += (one for one in strings_in(value, (key,)) if not _is_a_name(entry, *one))
    return found


def _is_a_name(entry: Entry, path: KeyPath, text: str) -> bool:
    """A title or heading names its subject in the very terms that a quote uses."""
    if path != _SECTION:
        return path == _TITLE
    quote = bare_letters(entry.text("quote") or "")
    if len(quote) >= copied.RUN and quote in bare_letters(text):
        return False
    is_an_excerpt = text.lstrip()[:1].islower() or re.search(r'["“”„«»…]|\.\.\.|(?<!\w)[\'‘]', text)
    return not is_an_excerpt and len(text.split()) <= _MOST_WORDS_OF_A_HEADING


def _may_hold_a_run(value: object) -> bool:
    if type(value) is not dict:
        return type(value) is list
    for item in value.values():
        if (len(item) >= copied.RUN or not item.isascii()) if type(item) is str else type(item) is not int:
            return True
    return False


@check(PUBLIC_QUOTE)
def check_public_quotes(given: LedgerInput) -> Iterator[Problem]:
    if given.level == "full":
        return
    ledger = given.ledger
    is_masked = ledger.level == "masked"
    budget = ledger.header.get("max_words") if ledger.header else None
    budget = min(budget, levels.MAX_FOCUS_WORDS) if type(budget) is int else None
    holder = f"a {ledger.level} export" if ledger.is_redacted else "a public ledger"
    help = _EXPORT_AGAIN if ledger.is_redacted else PUBLISH_AN_EXPORT
    for record in ledger.records:
        for field in QUOTE_FIELDS:
            if record.data.get(field) in (None, ""):
                continue
            if not (is_masked and field == "quote"):
                yield record.problem(
                    PUBLIC_QUOTE, field, f"`{field}` is source text, which {holder} may not hold.", help
                )
            elif not levels.is_within_budget(record.text("quote") or "", budget):
                most = count(budget, "word") if budget else f"three words on either side of one {levels.CUT}"
                yield record.problem(PUBLIC_QUOTE, field, f"`quote` is over its budget of {most}.", help)
        if record.get("locator", "chunk") is not None:
            message = f"`locator.chunk` is a private look-up hint, which {holder} may not hold."
            yield record.problem(PUBLIC_QUOTE, ("locator", "chunk"), message, help)


@check(PUBLIC_QUOTE)
def check_addresses(given: LedgerInput) -> Iterator[Problem]:
    if given.level == "full":
        return
    from ledger_lint.ledger import addresses

    ledger = given.ledger
    help = _EXPORT_AGAIN if ledger.is_redacted else "Take it out."
    for entry in (*filter(None, [ledger.header]), *ledger.records):
        for path, _ in addresses.cleaned(entry.data):
            yield at_own_words(PUBLIC_QUOTE, entry, path, addresses.complaint(entry.get(*path)), help)


@check(COPIED_SOURCE_TEXT)
def check_copied_text(given: LedgerInput) -> Iterator[Outcome]:
    if given.level == "full" or given.source_text is None:
        return
    ledger, source_text = given.ledger, given.source_text()
    quoted_record = source_text.finder(ledger)
    for entry in (*filter(None, [ledger.header]), *ledger.records):
        for path, text in own_words(entry):
            if record := quoted_record(text):
                yield at_own_words(COPIED_SOURCE_TEXT, entry, path, f"{_repeats(record, ledger)}.", _REWORD)
    yield from _passages(given, source_text)
    for offset, comment in _comments(ledger):
        if record := quoted_record(comment):
            place = OffsetPlace(ledger.document, offset)
            yield Problem(
                COPIED_SOURCE_TEXT, place, f"This comment {_repeats(record, ledger)}.", "Remove the comment."
            )
    if unseen := source_text.unseen(ledger):
        reason = "without the private original, only whole quotes were looked for, not runs of 24 characters"
        ids = [record.id for record in ledger.records if record.text("quote_hash") in unseen]
        yield Skipped(COPIED_SOURCE_TEXT, ledger.file, reason, ids)


def _repeats(record: Entry, ledger: Ledger) -> str:
    where = "" if record.document is ledger.document else f" in {record.document.file.name}"
    return f"repeats the quote of {record.id or 'a record'}{where}"


def _passages(given: LedgerInput, source_text: SourceText) -> Iterator[Outcome]:
    """In the fields that may share a short run with a quote. One finding for a record's claim and anchor."""
    ledger, passages = given.ledger, source_text.passage_finder(given.ledger)
    for entry in (*filter(None, [ledger.header]), *ledger.records):
        names = [
            (path, text)
            for path in (_TITLE, _SECTION)
            if _is_a_name(entry, path, text := entry.text(*path) or "")
        ]
        for path, text in (*claim_and_anchor(entry), *names):
            if (runs := passages(text)) and (outcome := _judge_passages(given, entry, path, runs)):
                yield outcome
                break


def _judge_passages(
    given: LedgerInput, entry: Entry, path: KeyPath, runs: list[copied.Run[Entry]]
) -> Outcome | None:
    wording = Wording(" ".join(given.allowed_phrases)) if path == _SECTION else given.wording()
    if (run := next((one for one in runs if not copied.is_open(one.letters, wording.letters)), None)) is None:
        return None
    complaint = _repeats(run.record, given.ledger)
    if path in (_SECTION, _TITLE):
        return at_own_words(COPIED_SOURCE_TEXT, entry, path, f"{complaint}.", _REWORD)
    anchor = bare_letters(entry.text("anchor", "exact") or "")
    if wording.gap and not (anchor and anchor in wording.letters):
        reason = f"a claim or anchor repeats a quote, which the manuscript may do too, but {wording.gap}"
        return Skipped(COPIED_SOURCE_TEXT, given.ledger.file, reason, [entry.id])
    complaint += ", and no manuscript here has those words."
    return at_own_words(COPIED_SOURCE_TEXT, entry, path, complaint, _AS_THE_PAPER_SAYS)


def at_own_words(rule: Rule, entry: Entry, path: KeyPath, complaint: str, help: str) -> Problem:
    """An unknown key can itself be a piece of a quote, so it is not named."""
    is_known = all(isinstance(key, int) or key in schema.known_keys("ledger-0.5.0") for key in path)
    field = dotted(path) if is_known else None
    message = f"{f'`{field}`' if field else 'This text'} {complaint}"
    return Problem(rule, entry.place(*path), message, help, entry.id, field)


def _comments(ledger: Ledger) -> Iterable[tuple[int, str]]:
    document = ledger.document
    if document.format != "yaml" or "#" not in document.text or document.value is None:
        return ()
    from ledger_lint.document.yaml_nodes import comments

    return comments(document.text, document.root)
