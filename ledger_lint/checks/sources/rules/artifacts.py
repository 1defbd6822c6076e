"""The Sources rules about the reports and code that analysis and code evidence cite."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ledger_lint.checks.sources.rules.passages import WRONG_PAGE, check_sides
from ledger_lint.findings import KeyPath, Outcome, Rule, Skipped
from ledger_lint.ledger.model import Entry, dotted

if TYPE_CHECKING:
    from ledger_lint.sources.quotes.artifacts import Artifact

ARTIFACT_CHANGED = Rule(
    "artifact-changed",
    "Sources",
    "A cited report or source file is not what the record says.",
    """From version 0.5.0, a record may cite an analysis report, its script, or source code, with the SHA-256
of the file's exact bytes. The file must still have that hash, and hold the quote exactly, signs and case
included. An artifact that is missing, outside the project or only at a URL is not checked.

See whether the new file still backs the claim. If it still holds the quote, `ledger-lint repair` then renews
the hash; otherwise give the new quote with `ledger-lint update`. No fix does that unasked.""",
)
REPORT, SCRIPT, CODE = ("analysis", "report"), ("analysis", "script"), ("source_code",)
QUOTED = (REPORT, CODE)
Load = Callable[[str], "Artifact | str"]
"""Gives the artifact at a path, or the reason why not."""


def names_an_artifact(record: Entry) -> bool:
    return any(record.text(*path, "sha256") for path in QUOTED)


def check_artifacts(record: Entry, has_whole_quote: bool, load: Load) -> Iterator[Outcome]:
    from ledger_lint.sources.model import Unreadable

    for path in (*QUOTED, SCRIPT):
        expected, written = record.text(*path, "sha256"), record.text(*path, "path")
        if not (
            expected and re.fullmatch("[0-9a-f]{64}", expected) and (written or record.text(*path, "url"))
        ):
            continue
        artifact = load(written) if written else "is at a URL, and those are never fetched"
        try:
            if isinstance(artifact, str):
                raise Unreadable(artifact)
            if artifact.sha256 != expected:
                yield _changed(record, path, artifact, expected)
            elif path != SCRIPT and (quote := record.text("quote") or record.text("quote_hash")):
                if not (has_whole_quote and record.text("quote")):
                    raise Unreadable("has the right hash, but the ledger does not hold the whole excerpt")
                if not artifact.holds(quote):
                    if artifact.file.suffix.lower() == ".pdf":
                        raise Unreadable("has the right hash, but its extracted text lacks the exact excerpt")
                    message = f"The quote is not exactly in the file that `{dotted(path)}` names."
                    help = "Copy the excerpt again, with its signs, case and spacing."
                    yield record.problem(ARTIFACT_CHANGED, "quote", message, help)
        except Unreadable as cause:
            yield Skipped(ARTIFACT_CHANGED, record.document.file, f"the artifact {cause}", [record.id])


def check_places(record: Entry, has_whole_quote: bool, load: Load) -> Iterator[Outcome]:
    """The locators, prefix and suffix. Where `check_artifacts` has spoken, that is the one finding."""
    from ledger_lint.sources.model import Unreadable

    for path in (*QUOTED, SCRIPT):
        written = record.text(*path, "path")
        artifact = load(written) if written else ""
        quote = record.text("quote") if has_whole_quote and path != SCRIPT else None
        try:
            if isinstance(artifact, str):
                if record.text(*path, "locator") and not record.text(*path, "sha256"):
                    yield _untold(record, path)
            elif record.text(*path, "sha256") in (None, artifact.sha256) and (
                not quote or artifact.holds(quote)
            ):
                yield from _check_place(record, path, artifact, quote)
        except Unreadable:
            yield _untold(record, path)


def _check_place(
    record: Entry, path: tuple[str, ...], artifact: "Artifact", quote: str | None
) -> Iterator[Outcome]:
    from ledger_lint.sources.locators.artifacts import artifact_fit

    if locator := record.text(*path, "locator"):
        fit, fault = artifact_fit(artifact, locator, quote, is_code=path != REPORT)
        field = (*path, "locator")
        if fit == "wrong":
            help = "Look it up in the file, and correct it with `ledger-lint update`."
            yield record.problem(WRONG_PAGE, field, f"`{dotted(field)}` {fault}.", help)
        elif fit == "unknown":
            yield _untold(record, path)
    prefix, suffix = (record.text(field) or "" for field in ("quote_prefix", "quote_suffix"))
    if quote and (prefix or suffix) and not artifact.holds(quote, prefix, suffix):
        if artifact.file.suffix.lower() == ".pdf":
            reason = "the artifact's extracted text lacks the exact prefix or suffix"
            yield Skipped(WRONG_PAGE, record.document.file, reason, [record.id])
            return
        has_prefix, name = artifact.holds(quote, prefix), f"the file that `{dotted(path)}` names"
        yield from check_sides(
            record, name, not has_prefix, has_prefix or not artifact.holds(quote, "", suffix)
        )


def _untold(record: Entry, path: KeyPath) -> Skipped:
    reason = f"`{dotted(path)}.locator` cannot be told in its file"
    return Skipped(WRONG_PAGE, record.document.file, reason, [record.id], is_minor=True)


def _changed(record: Entry, path: KeyPath, artifact: "Artifact", expected: str) -> Outcome:
    if artifact.has_hash_but_for_line_ends(expected):
        message = f"The file that `{dotted(path)}` names has other line ends than when it was recorded."
        help = (
            "Git may have converted them: mark the file `-text` in `.gitattributes` and check it out again."
        )
    else:
        message = f"The file that `{dotted(path)}` names has changed since it was recorded."
        help = (
            "If it still backs the claim, renew the hash in `ledger-lint repair`, "
            f"or update the quote and set `sha256` to {artifact.sha256}."
        )
    return record.problem(ARTIFACT_CHANGED, (*path, "sha256"), message, help)
