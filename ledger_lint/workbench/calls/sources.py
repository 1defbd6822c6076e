"""The cited works: their files, and what the registries say of them."""

from base64 import b64decode

from ledger_lint import files
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.identifiers import doi_link
from ledger_lint.output.summary import labels
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.calls.jobs import rendered_papers
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.sources import filing, weak_matches
from ledger_lint.workflows.sources.browsing import list_sources
from ledger_lint.workflows.sources.showing import Shown
from ledger_lint.workflows.sources.standings import standing_of_work
from ledger_lint.workflows.work.drafts import work_name
from ledger_lint.workflows.work.following import Snapshot
from ledger_lint.workflows.work.settling import Stale


def works(desk: Desk, _: Asked) -> Json:
    now = desk.now()
    rows = [
        _work(now, key)
        | {"file": source.file.name if source else None, "doubt": source.doubt if source else ""}
        for key, source, _ in list_sources(now.works)
    ]
    return {"works": rows, "papers": list(rendered_papers(now.works))}


def work(desk: Desk, asked: Asked) -> Json:
    return beside(desk, desk.now(), asked.text("key"))[0]


def beside(desk: Desk, now: Snapshot, key: str) -> tuple[Json, Shown | None]:
    """A work with what the page needs to show its file, and that file."""
    try:
        shown = desk.shelf.show(now.works, key)
    except Refused as refusal:
        return _work(now, key) | {"source": None, "whyNone": str(refusal)}, None
    file = shown.source.file
    is_in_doubt = shown.source in weak_matches.weak_matches(now.works, key) if shown.source.doubt else False
    source = {
        "name": file.name,
        "version": _version_of(shown),
        "pages": shown.pages.names,
        "isPdf": shown.pages.source.is_pdf,
        "hasText": shown.opened is not None,
        "cautions": shown.cautions,
        "doubt": shown.source.doubt if is_in_doubt else "",
    }
    return _work(now, key) | {"source": source, "whyNone": ""}, shown


def _version_of(shown: Shown) -> str:
    return str(hash(files.fingerprint(shown.source.file)))


def _work(now: Snapshot, key: str) -> Json:
    paper, doi = now.work.paper, now.works.wanted(key).doi
    standing = standing_of_work(paper.project, paper.coverage.manuscript.main, key)
    tier, is_retracted = (standing.tier, standing.retracted) if standing else ("unresolved", False)
    is_remarkable = standing and (is_retracted or tier not in ("T1", "unresolved"))
    citing = {one.cites_a_work for one in paper.live if one.text("key") == key}
    is_own = citing == {False} and not paper.coverage.library.entries(key)
    verdicts = [] if is_own else [*[labels.RETRACTED] * is_retracted, labels.of_standing(standing)]
    return {
        "key": key,
        "isOwn": is_own,
        "name": work_name(paper, key),
        "link": doi and doi_link(doi),
        "verdicts": [one._asdict() for one in verdicts],
        "reason": standing.reason if standing and is_remarkable else "",
    }


def add_pdf(desk: Desk, asked: Asked) -> Json:
    try:
        data = b64decode(asked.text("data"), validate=True)
    except ValueError:
        raise LedgerLintError("`data` must be Base64.") from None
    said = filing.file_pdf(desk.now().works, asked.text("name"), data, asked.text("key") or None)
    return {"said": said, "warnings": []}


def settle_match(desk: Desk, asked: Asked) -> Json:
    """A person's word on whether the file that is shown is the cited text."""
    cited, key, shown = desk.now().works, asked.text("key"), desk.source(asked)
    if _version_of(shown) != asked.text("version") or shown.source not in weak_matches.weak_matches(
        cited, key
    ):
        raise Stale
    if asked.flag("isCited"):
        copy = weak_matches.accept(cited, key, shown.source.file)
        return {"said": f"Copied it to {cited.project.name(copy)}.", "warnings": []}
    weak_matches.pass_over(cited, key, shown.source.file)
    return {"said": f"It is no longer used for `{key}`.", "warnings": []}
