"""Writes the links down: as a file of their own, or into a copy of a summary or an embedded page."""

import json
import os
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.document.model import parse_bytes, parse_text
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.bibliography.read import entries_in
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.output import links
from ledger_lint.output.summary.page import DATA_ID
from ledger_lint.output.web_page import WebPage
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.git_files import require_untracked
from ledger_lint.store.records.adding import as_ledger
from ledger_lint.workflows.share.links.link_map import require_private_name
from ledger_lint.workflows.share.links.resolve import Library, resolve

_VERSION = 1
_NOTICE = "Private: this file names files on your computer. Do not commit or share it."


def write_link_file(
    file: Path, out: Path, library: Library, include_withdrawn: bool, options: Options
) -> dict[str, Any]:
    require_private_name(out)
    earlier = _earlier(out, _is_link_file, "a link file")
    project, subject = write.read(file, options)
    ledger = as_ledger(subject)
    entries = (
        entries_in(library.bibliography) if library.bibliography else project.works.bibliography_of(ledger)
    )
    found = resolve(project, ledger, ledger.records if include_withdrawn else ledger.live, library, entries)
    places = {"ledger": ledger.file, "folder": library.folder, "link_map": library.link_map}
    content = {
        "private": _NOTICE,
        "version": _VERSION,
        **{name: str(path) for name, path in places.items() if path},
        "created": date.today().isoformat(),
        "records": {id: link.to_json() for id, link in found.links.items()},
    }
    write.write_new(out, f"{json.dumps(content, indent=2)}\n".encode(), earlier)
    return {"link_file": str(out), "notice": _NOTICE, **found.to_json()}


def relink(file: Path, library: Library, options: Options) -> dict[str, Any]:
    """Writes STEM.private.html beside the page."""
    file = files.absolute(file)
    page, out = WebPage(files.read_bytes(file), file.name), file.with_name(f"{file.stem}.private.html")
    if links.is_relinked(page):
        raise Refused(f"{file.name} is a private copy already. Name the page that it was made from.")
    ledger = _ledger_in(page, file)
    earlier = _earlier(out, lambda data: links.is_relinked(WebPage(data, out.name)), "a private copy")
    project = Project.of(file, options)
    git = project.candidates
    if ledger.level == "full" and git.in_git and git.is_ignored(project.name(file)):
        require_untracked(project, out, f"the whole quotes of {file.name}")
    entries: Mapping[str, BibEntry] = entries_in(library.bibliography) if library.bibliography else {}
    found = resolve(project, ledger, ledger.records, library, entries)
    write.write_new(out, links.with_links(page, found.links, out.parent), earlier)
    return {"path": str(out), "notice": _NOTICE, **found.to_json()}


def _earlier(out: Path, is_ours: Callable[[bytes], bool], what: str) -> bytes | None:
    if not os.path.lexists(out):
        return None
    if not is_ours(data := files.read_bytes(out)):
        raise Refused(
            f"{files.display_name(out)} exists and is not {what} from an earlier run; it was left alone."
        )
    return data


def _is_link_file(data: bytes) -> bool:
    value = parse_bytes(Path("links.json"), data).value
    return isinstance(value, dict) and value.keys() >= {"private", "ledger", "created", "records"}


def _ledger_in(page: WebPage, file: Path) -> Ledger:
    """The records that the page lists for links, as a ledger of the page's level."""
    block = page.by_id.get(DATA_ID)
    document = parse_text(file, page.content_of(block) if block else "", "json")
    data = document.value
    if document.faults or not (isinstance(data, dict) and isinstance(data.get("records"), list)):
        raise Refused(
            f"{file.name} holds no list of records. "
            "Name a page from `summary` or `embed`; make an older one again."
        )
    content = {"ledger": {"level": data.get("level")}, "records": data["records"]}
    return Ledger(parse_text(file, json.dumps(content), "json"))
