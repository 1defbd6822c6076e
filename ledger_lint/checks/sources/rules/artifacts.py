"""The Sources rule about the reports and code that analysis and code evidence cite."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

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

See whether the new file still backs the claim, then set the quote and `sha256` with `ledger-lint update`.
No fix does that for you.""",
)
_QUOTED = (("analysis", "report"), ("source_code",))
_SCRIPT = ("analysis", "script")


def names_an_artifact(record: Entry) -> bool:
    return any(record.text(*path, "sha256") for path in _QUOTED)


def check_artifacts(
    record: Entry, has_whole_quote: bool, load: Callable[[str], "Artifact | str"]
) -> Iterator[Outcome]:
    """`load` gives the artifact at a path, or the reason why not."""
    from ledger_lint.sources.model import Unreadable

    for path in (*_QUOTED, _SCRIPT):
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
            elif path != _SCRIPT and (quote := record.text("quote") or record.text("quote_hash")):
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


def _changed(record: Entry, path: KeyPath, artifact: "Artifact", expected: str) -> Outcome:
    if artifact.has_hash_but_for_line_ends(expected):
        message = f"The file that `{dotted(path)}` names has other line ends than when it was recorded."
        help = (
            "Git may have converted them: mark the file `-text` in `.gitattributes` and check it out again."
        )
    else:
        message = f"The file that `{dotted(path)}` names has changed since it was recorded."
        help = f"If it still backs the claim, update the quote and set `sha256` to {artifact.sha256}."
    return record.problem(ARTIFACT_CHANGED, (*path, "sha256"), message, help)
