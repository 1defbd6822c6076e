"""Moves a ledger over to the next version of its paper."""

from pathlib import Path

from ledger_lint.errors import Refused
from ledger_lint.files import relative_name
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.paper_versions import is_version_of
from ledger_lint.store.records.updates import update_header


def move_ledger(project: Project, main: Path) -> list[str]:
    """What was done, which is nothing unless exactly one ledger is for another version of this paper."""
    is_covered = any(project.works.file_of(one) == main for one in project.visible)
    if is_covered or not project.works.manuscript_at(main).is_handed_around:
        return []
    earlier = [one for one in project.visible if not one.is_redacted and _is_for(project, one, main)]
    if len(earlier) != 1:
        return []
    [ledger] = earlier
    name = project.name(ledger.file)
    if project.settings_for(ledger).work:
        raise Refused(
            f"This is another version of the paper of {name}. Name it in that ledger's `work` setting."
        )
    old = Path(ledger.header_text("work", "location") or "")
    changes = {"work.location": relative_name(main, ledger.file.parent)}
    if ledger.header_text("work", "title") == old.stem:
        changes["work.title"] = main.stem
    update_header(ledger.file, changes, Options())
    return [f"This is another version of {old.name}, so {name} now checks it in that one's place."]


def _is_for(project: Project, ledger: Ledger, main: Path) -> bool:
    """If the earlier version is gone, the records' anchors have to tell."""
    work = project.works.locate(ledger)
    if work.file:
        old = project.works.manuscript_at(work.file)
        return old.is_handed_around and is_version_of(old, project.works.manuscript_at(main))
    if Path(work.missing or "").suffix.lower() != main.suffix.lower():
        return False
    anchors = list(filter(None, (Anchor.of(record.get("anchor")) for record in ledger.live)))
    found = sum(bool(project.works.finder_at(main).find(anchor).places) for anchor in anchors)
    return 2 * found >= len(anchors)
