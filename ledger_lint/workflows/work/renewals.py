"""Records whose report, script or code has changed, and the new hashes for those whose quote still stands."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ledger_lint.checks.sources.checks import loader
from ledger_lint.checks.sources.rules.artifacts import ARTIFACT_CHANGED, QUOTED, SCRIPT
from ledger_lint.ledger.model import Entry
from ledger_lint.project.exports import is_waived
from ledger_lint.sources.locators.artifacts import with_lines_moved
from ledger_lint.sources.model import Unreadable
from ledger_lint.workflows.work.opening import Paper

_GONE = "the quote is no longer in the file, so give the new one with `ledger-lint update`"
_UNSEEN = "the quote cannot be compared with the file here"
_SCRIPT_ALONE = "the script has changed and its report has not, so the report may be out of date"
_LINE_ENDS = "only the line ends differ, which git may convert again on another computer"


class Renewal(NamedTuple):
    record: Entry
    files: tuple[str, ...]
    changes: Mapping[str, str]
    """The update that renews it. Empty if the quote is not known to stand."""
    cautions: tuple[str, ...]


def renewals_of(paper: Paper) -> Iterator[Renewal]:
    for record, ledger in paper.live.items():
        if "evidence_type" in record.data and not is_waived(paper.project, ledger, record, ARTIFACT_CHANGED):
            with suppress(Unreadable):  # a lint lists it as not checked
                yield from filter(None, [_renewal(paper, record)])


def _renewal(paper: Paper, record: Entry) -> Renewal | None:
    load = loader(paper.project, paper.ledger_of(record))
    at_hand = ((path, load(name)) for path in (*QUOTED, SCRIPT) if (name := record.text(*path, "path")))
    changed = {
        path: artifact
        for path, artifact in at_hand
        if not isinstance(artifact, str) and record.text(*path, "sha256") not in (None, artifact.sha256)
    }
    if not changed:
        return None
    files = tuple(paper.project.name(artifact.file) for artifact in changed.values())
    changes, cautions = {}, [_SCRIPT_ALONE] if list(changed) == [SCRIPT] else []
    for path, artifact in changed.items():
        changes[".".join((*path, "sha256"))] = artifact.sha256
        if artifact.has_hash_but_for_line_ends(str(record.text(*path, "sha256"))):
            cautions = [_LINE_ENDS]
        if path != SCRIPT and record.text("quote_hash"):
            quote, locator = paper.quote_of(record), record.text(*path, "locator") or ""
            if not (quote and artifact.holds(quote)):
                return Renewal(record, files, {}, (_GONE if quote else _UNSEEN,))
            if (moved := with_lines_moved(artifact, locator, quote)) != locator:
                changes[".".join((*path, "locator"))] = moved
    return Renewal(record, files, changes, tuple(cautions))
