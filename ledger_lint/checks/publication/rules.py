"""The Publication rules about git: what it holds of private ledgers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint.checks.ledger.rules.publication import PUBLIC_QUOTE
from ledger_lint.findings import KeyPath, Point, Problem, Rule
from ledger_lint.ledger.evidence import EvidenceFile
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
    "A commit adds a private ledger's quote, a cited work, or a private page or review form.",
    """Each file that a change adds or alters is searched, whatever its name and even if it is excluded: text,
Word files, PDFs, and zip, tar and gzip archives. So is the message of each pushed commit. It is reported
if it holds a whole quote, or 64 letters and digits of one in a row. What your manuscript quotes openly,
what a masked export shows, and a bibliography's titles and abstracts are left alone. A comment in the
manuscript is not. Other binary files are not checked.
A push is searched commit by commit, since a file that was removed again is still in the history.

A cited work, a review form or packet with source text, and a private page are known without their quotes.
In a public repository, the Action and the GitLab job report those among all tracked files.

Take the file out with `git rm --cached FILE`, and add it to `.gitignore`. If it is in a commit already,
that commit must be rewritten: `git reset --soft` to the commit before it, take the file out, and commit
again. If a quote may be public, list this rule under `ignore` for its record in the private ledger. If a
cited work may be, list its exact path under `public`.""",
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


def check_tracked_quotes(subject: Ledger | EvidenceFile) -> Iterator[Problem]:
    if isinstance(subject, Ledger):
        quoting: list[tuple[Entry, KeyPath]] = [
            (record, ("quote",)) for record in subject.records if record.text("quote")
        ]
        help = "Run `ledger-lint init --public`, which keeps the ledger out of git and tracks an export."
    else:
        quoting = [(record, paths[0]) for record in subject.records if (paths := record.source_text_paths())]
        help = "Keep it out of git, or export it again with `--level locator`."
    if quoting:
        message = (
            f"The repository is public, and this tracked file holds {count(len(quoting), 'whole quote')}."
        )
        help += " If you may publish them, give the Action `public: false`"
        help += " (on GitLab, set `LEDGER_LINT_PUBLIC` to false)."
        record, path = quoting[0]
        yield record.problem(PUBLIC_QUOTE, path, message, help)


def private_tracked(file: Path, name: str, why: str = "the settings call it private") -> Problem:
    help = f'Run `git rm --cached "{name}"`, which keeps your copy, and add it to .gitignore.'
    return Problem(PRIVATE_TRACKED, Point(file), f"Git tracks this file, but {why}.", help)


def check_private_copy(tracked: Ledger, name: str, private: Ledger) -> Iterator[Problem]:
    if shared := _quoted_claims(tracked) & _quoted_claims(private):
        why = f"it holds {count(len(shared), 'whole quote')} from the private {private.file.name}"
        yield private_tracked(tracked.file, name, why)


def _quoted_claims(ledger: Ledger) -> set[tuple[str | None, str]]:
    return {(one.text("claim"), quote) for one in ledger.records if (quote := one.text("quote"))}


def quote_in_file(place: Point, name: str, what: str, commit: str | None) -> Problem:
    message = (
        f"Commit {commit[:7]} has a version of this file with {what}."
        if commit
        else f"This file holds {what}."
    )
    help = _how_to_rewrite(name, commit) if commit else f"Delete the quote, or {_how_to_untrack(name)}"
    return Problem(PRIVATE_TEXT_TRACKED, place, message, help)


def quote_in_comment(place: Point, what: str, commit: str | None) -> Problem:
    help = "Delete the quote from the comment. The ledger keeps it."
    if commit:
        help = _how_to_rewrite(None, commit)
    where = f"In commit {commit[:7]}, a" if commit else "A"
    return Problem(PRIVATE_TEXT_TRACKED, place, f"{where} comment in the manuscript holds {what}.", help)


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


def quote_in_message(root: Path, what: str, commit: str | None, tag: str) -> Problem:
    if commit:
        help = (
            "If it is the last commit, reword it with `git commit --amend`. Otherwise run "
            f"`git reset --soft {commit[:7]}~` on that branch, which keeps your files, and commit again."
        )
    else:
        help = f'Run `git tag -d "{tag}"`, and make the tag again with another message.'
    whose = f"commit {commit[:7]}" if commit else f"the tag `{tag}`"
    return Problem(PRIVATE_TEXT_TRACKED, Point(root), f"The message of {whose} holds {what}.", help)


def private_file(file: Path, name: str, commit: str | None, what: str, instead: str = "") -> Problem:
    message = f"{f'Commit {commit[:7]} holds' if commit else 'This is'} {what}."
    help = f"{f'{instead}, or' if instead else 'To keep it private,'} {_how_to_untrack(name)}"
    return Problem(
        PRIVATE_TEXT_TRACKED, Point(file), message, _how_to_rewrite(name, commit) if commit else help
    )


def source_tracked(file: Path, name: str, commit: str | None) -> Problem:
    problem = private_file(file, name, commit, "a copy of a cited work")
    way_out = f'If you may publish it, list "{name}" under `public` in ledger-lint.toml.'
    return problem._replace(help=f"{problem.help} {way_out}")


def _how_to_untrack(name: str) -> str:
    return f'run `git rm --cached "{name}"`, which keeps your copy, and add the file to .gitignore.'


def _how_to_rewrite(name: str | None, commit: str) -> str:
    """With no `name`, the file must stay in git."""
    or_untrack = f', or run `git rm --cached --ignore-unmatch "{name}"`' if name else ""
    return (
        f"To clean the history, run `git reset --soft {commit[:7]}~` on that branch, which keeps your files "
        f"(for the very first commit: `git update-ref -d HEAD`). Delete the quote{or_untrack}. "
        "Then commit again. If it was pushed already, push with `--force` and ask the host to purge it."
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
