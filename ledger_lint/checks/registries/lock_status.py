"""What each record cites, and how that stands by the lock file. Nothing here uses the network."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ledger_lint import identifiers
from ledger_lint.checks.ledger.rules.file import MERGE_CONFLICT, SYNTAX
from ledger_lint.checks.registries import LOCK_NAME, rules, tree_with_lock
from ledger_lint.checks.registries.cited_works import waivers_of_record
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Point, Problem
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation
from ledger_lint.memo import computed_once
from ledger_lint.own_files import Conflicted, Damaged, TooNew
from ledger_lint.project.model import Project
from ledger_lint.registries import lock, tiers
from ledger_lint.registries.model import Cited, Facts, Standing

NO_FACTS = Facts({}, {})
_KINDS_OF_KEY = ("doi", "pmid", "arxiv", "nct", "isbn", "url")


class CitingRecord(NamedTuple):
    record: Entry
    cited: Cited

    def field_of(self, standing: Standing) -> str:
        """The record's field that holds the identifier, or `key` if it came from the bibliography."""
        for field in ("doi", "url", "isbn"):
            if standing.identifier in _cited_by(**{field: self.record.text(field)}).identifiers:
                return field
        return "key"


def standings(project: Project, ledger: Ledger) -> Mapping[str, Standing]:
    """By id, for each live record that cites a work. One that awaits its look-up is `unresolved`."""
    return {id: standing for citation, standing in judged(project, ledger) if (id := citation.record.id)}


@computed_once
def disputes(project: Project, ledger: Ledger) -> Mapping[Entry, str]:
    """By record, why the registries speak against its work."""
    faulty = ((one.record, standing) for one, standing in judged(project, ledger) if standing.faults)
    reasons = {
        one: rules.dispute(standing, waivers_of_record(project, ledger, one)) for one, standing in faulty
    }
    return {record: reason for record, reason in reasons.items() if reason}


@computed_once
def judged(project: Project, ledger: Ledger) -> list[tuple[CitingRecord, Standing]]:
    return [(one, standing_of(project, one.cited)) for one in citations(project, ledger)]


@computed_once
def standing_of(project: Project, cited: Cited) -> Standing:
    return tiers.overall(tiers.standings_of(cited, known(project)[0]))


@computed_once
def citations(project: Project, ledger: Ledger) -> list[CitingRecord]:
    bibliography = project.works.bibliography_of(ledger)

    @cache
    def cited(key: str | None, doi: str | None, url: str | None, isbn: str | None) -> Cited:
        return _with_entry(project, _cited_by(doi=doi, url=url, isbn=isbn), bibliography.get(key or ""))

    return [
        CitingRecord(record, cited(*map(record.text, ("key", "doi", "url", "isbn"))))
        for record in ledger.live
        if record.cites_a_work
    ]


def cited_at(project: Project, citation: Citation, entry: BibEntry | None) -> Cited:
    """What a citation in the manuscript says of its work, by its key and its entry."""
    kind, _, value = (citation.identifier or "").partition(":")
    own = _cited_by(**{kind: value}) if kind in _KINDS_OF_KEY else Cited()
    return _with_entry(project, own, entry)


def _with_entry(project: Project, own: Cited, entry: BibEntry | None) -> Cited:
    if entry is None or (own.identifiers and _is_only_text(entry)):
        return own
    listed = cited_in(project, entry)
    sure = {one for source in (own, listed) for one in source.identifiers if one not in source.guessed}
    names = tuple(dict.fromkeys(own.identifiers + listed.identifiers))
    return listed._replace(identifiers=names, guessed=frozenset(names) - sure)


def _is_only_text(entry: BibEntry) -> bool:
    return not (entry.title or entry.doi or entry.pmid or entry.arxiv or entry.url or entry.isbn)


def cited_in(project: Project, entry: BibEntry) -> Cited:
    if entry.typed:
        return next(iter(entry.typed.cited), Cited())
    if _is_only_text(entry):
        from ledger_lint.checks.registries import written

        if cited := written.in_entry(project, entry):
            return cited
    found = _cited_by(doi=entry.doi, pmid=entry.pmid, arxiv=entry.arxiv, url=entry.url, isbn=entry.isbn)
    return found._replace(
        title=entry.title,
        authors=entry.authors,
        year=entry.year,
        venue=entry.venue or None,
        genre=entry.genre,
        has_all_authors=entry.has_all_authors,
    )


def _cited_by(url: str | None = None, **fields: str | None) -> Cited:
    names = [one for kind, value in fields.items() if value and (one := identifiers.normal(kind, value))]
    linked, is_guess = identifiers.in_url(url) if url else (None, False)
    has_doi = any(identifiers.kind_of(name) == "doi" for name in names)
    if linked is None or linked in names or (is_guess and has_doi):
        return Cited(tuple(names))
    return Cited((*names, linked), guessed=frozenset([linked] if is_guess else ()))


@computed_once
def known(project: Project) -> tuple[Facts, Problem | None]:
    """The facts that the lint goes by, and what is wrong with the lock file if it cannot be read."""
    if project.fresh_facts is not None:
        return project.fresh_facts, None
    file = project.root / LOCK_NAME
    try:
        return read_lock(project), None
    except Damaged as error:
        rule = MERGE_CONFLICT if isinstance(error, Conflicted) else SYNTAX
        is_too_new = isinstance(error, TooNew)
        help = "Upgrade ledger-lint." if is_too_new else "Run `ledger-lint verify`, which writes it anew."
        return NO_FACTS, Problem(rule, Point(file, error.line), f"The lock file {error}.", help)
    except LedgerLintError as error:
        message, help = f"The lock file cannot be used: {error}.", "Delete it and run `ledger-lint verify`."
        return NO_FACTS, Problem(SYNTAX, Point(file), message, help)


def lock_file(project: Project) -> Path:
    file = project.tree.confined(LOCK_NAME, project.root, [project.root])
    if file is None:
        raise LedgerLintError(f"{LOCK_NAME} is a link to somewhere outside the project")
    return file


def read_lock(project: Project) -> Facts:
    file = lock_file(project)
    tree, is_allowed = tree_with_lock(project, file), file.is_relative_to(project.boundary)
    return lock.parse(tree.read_bytes(file)) if is_allowed and tree.has(file) else NO_FACTS
