"""The Publication rules about git: what it holds of private ledgers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint.checks.ledger.rules.publication import PUBLIC_QUOTE, PUBLISH_AN_EXPORT
from ledger_lint.findings import Point, Problem, Rule
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.text.messages import count, some_of

PRIVATE_TRACKED = Rule(
    "private-tracked",
    "Publication",
    "Git tracks a ledger that the settings call private, or a copy of one.",
    """Once pushed, its quotes are as public as the repository. A copy is a tracked ledger that has one of the
private ledger's claims with the same whole quote, as a backup or a `full` export does.

Run `git rm --cached FILE`, which keeps your copy, and add the file to `.gitignore`. If it was
committed before, it is still in the history.""",
)
PRIVATE_TEXT_TRACKED = Rule(
    "private-text-tracked",
    "Publication",
    "A commit adds a file that holds a private ledger's quote.",
    """Each text file that a change adds or alters is searched, whatever its name and even if it is excluded:
a backup, a full summary, a review packet, the file that you gave to `add`. It is reported if it holds a
whole quote, or 64 letters and digits of one in a row. What your manuscript quotes openly, what a masked
export shows, and a bibliography's titles and abstracts are left alone. A tracked source file is a warning.
Word files and PDFs are not searched, but one that `embed` made at the level `full` is reported.
A push is searched commit by commit, since a file that was removed again is still in the history.

Take the file out with `git rm --cached FILE`, and add it to `.gitignore`. If it is in a commit already,
that commit must be rewritten: `git reset --soft` to the commit before it, take the file out, and commit
again. If a quote may be public, list this rule under `ignore` for its record in the private ledger.""",
)
PRIVATE_MISSING = Rule(
    "private-missing",
    "Publication",
    "A private ledger that this clone had is gone, or has lost records.",
    """Git keeps no history of an ignored file, and even overwrites or deletes one whose path it once
tracked. So ledger-lint keeps recent versions inside git's own folder, whenever it writes a ledger and
whenever the hook sees that a private one has changed. A fresh clone has none, and is not reported.

Run `ledger-lint restore`. If the ledger or the records are meant to go, add `--forget`.""",
)


def warn_of_tracked_quotes(ledger: Ledger) -> Iterator[Problem]:
    quoting = [record for record in ledger.records if record.text("quote")]
    if quoting:
        message = (
            f"The repository is public, and this tracked ledger holds {count(len(quoting), 'whole quote')}."
        )
        help = f"{PUBLISH_AN_EXPORT} If you may publish them, set the Action's `public` to false."
        yield quoting[0].problem(PUBLIC_QUOTE, "quote", message, help, severity="warning")


def private_tracked(file: Path, name: str, why: str = "the settings call it private") -> Problem:
    help = f'Run `git rm --cached "{name}"`, which keeps your copy, and add it to .gitignore.'
    return Problem(PRIVATE_TRACKED, Point(file), f"Git tracks this file, but {why}.", help)


def check_private_copy(tracked: Ledger, name: str, private: Ledger) -> Iterator[Problem]:
    if shared := _quoted_claims(tracked) & _quoted_claims(private):
        why = f"it holds {count(len(shared), 'whole quote')} from the private {private.file.name}"
        yield private_tracked(tracked.file, name, why)


def _quoted_claims(ledger: Ledger) -> set[tuple[str | None, str]]:
    return {(one.text("claim"), quote) for one in ledger.records if (quote := one.text("quote"))}


def quote_in_file(place: Point, name: str, record: Entry, ledger_name: str, commit: str | None) -> Problem:
    what = f"the quote of {record.id or 'a record'} in {ledger_name}, which is private"
    message = (
        f"Commit {commit[:7]} has a version of this file with {what}."
        if commit
        else f"This file holds {what}."
    )
    help = _how_to_rewrite(name, commit) if commit else f"Delete the quote, or {_how_to_untrack(name)}"
    return Problem(PRIVATE_TEXT_TRACKED, place, message, help)


def private_ledger(file: Path, name: str, commit: str | None) -> Problem:
    if commit:
        message = (
            f"Commit {commit[:7]} holds this private ledger, and removing it later leaves it in the history."
        )
        return Problem(PRIVATE_TEXT_TRACKED, Point(file), message, _how_to_rewrite(name, commit))
    message = "This is a private ledger, though the settings in this commit do not say so."
    help = (
        f'If it is no longer private, run `ledger-lint restore "{name}" --forget`. '
        f"Otherwise {_how_to_untrack(name)}"
    )
    return Problem(PRIVATE_TEXT_TRACKED, Point(file), message, help)


def full_copy(file: Path, name: str, commit: str | None) -> Problem:
    subject = f"Commit {commit[:7]} holds" if commit else "This is"
    message = f"{subject} a copy of the paper with whole quotes in its notes."
    instead = f"Make it again with `embed --level masked --force`, or {_how_to_untrack(name)}"
    help = _how_to_rewrite(name, commit) if commit else instead
    return Problem(PRIVATE_TEXT_TRACKED, Point(file), message, help)


def source_tracked(file: Path, name: str, commit: str | None) -> Problem:
    message = f"{f'Commit {commit[:7]}' if commit else 'This change'} puts a copy of a cited work into git."
    help = _how_to_rewrite(name, commit) if commit else f"Unless you may publish it, {_how_to_untrack(name)}"
    return Problem(PRIVATE_TEXT_TRACKED, Point(file), message, help, severity="warning")


def _how_to_untrack(name: str) -> str:
    return f'run `git rm --cached "{name}"`, which keeps your copy, and add the file to .gitignore.'


def _how_to_rewrite(name: str, commit: str) -> str:
    return (
        f"To clean the history, run `git reset --soft {commit[:7]}~` on that branch, which keeps your files "
        "(for the very first commit: `git update-ref -d HEAD`). Delete the quote, or run "
        f'`git rm --cached --ignore-unmatch "{name}"`. Then commit again. If it was pushed already, push '
        "with `--force` and ask the host to purge it."
    )


def private_missing(file: Path, name: str, lost: Sequence[Entry], is_gone: bool) -> Problem:
    records, ids = count(len(lost), "record"), some_of([record.id or "no id" for record in lost])
    message = (
        f"This private ledger is gone, with {records}."
        if is_gone
        else f"This private ledger has lost {records}: {ids}."
    )
    help = f'Run `ledger-lint restore "{name}"`. If that loss is meant, add `--forget`.'
    return Problem(PRIVATE_MISSING, Point(file), message, help)
