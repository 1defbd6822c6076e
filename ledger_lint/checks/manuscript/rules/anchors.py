"""The Manuscript rules that hold records against the text: is each claim there, and each citation backed?"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.findings import Outcome, Point, Problem, Rule, Skipped
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.formats import TEXT_FILES
from ledger_lint.text.messages import place_name

if TYPE_CHECKING:
    from ledger_lint.checks.manuscript.report import CoverageReport
    from ledger_lint.manuscript.claims.coverage import Coverage, Link
    from ledger_lint.manuscript.model import Citation

WORK_MISSING = Rule(
    "work-missing",
    "Manuscript",
    "The manuscript that a ledger names does not exist.",
    """The manuscript is the `work` setting, or else the header's `work.location`, taken from the ledger's
folder and then from the project root. A ledger with no location, or with an address or a repository's
name, is not checked against any text.

Correct the path. If the file is built or kept outside git, name its source file instead.""",
)
LEDGER_MISSING = Rule(
    "ledger-missing",
    "Manuscript",
    "A manuscript has no ledger, so nothing about it was checked.",
    """You named a manuscript that no ledger covers, or the project had a ledger that is gone.

If the manuscript is a new version of another, point the ledger at it with
`ledger-lint update --header work.location=FILE`. Bring a lost ledger back from git or with
`ledger-lint restore`. For a new paper, run `ledger-lint init FILE`.""",
)
ANCHOR_MISSING = Rule(
    "anchor-missing",
    "Manuscript",
    "A record's anchor is no longer in the manuscript.",
    """An anchor is the words by which a record finds its sentence in your paper. No sentence has
them now, and none is like the one that was remembered. It was removed, moved into a comment or
written anew. Line breaks, emphasis, punctuation and citations inside the words change nothing.

Run `ledger-lint repair` to follow the new wording, or to withdraw the record.""",
    is_open_work=True,
)
ANCHOR_AMBIGUOUS = Rule(
    "anchor-ambiguous",
    "Manuscript",
    "A record's anchor fits several places in the manuscript.",
    """An anchor is the words by which a record finds its sentence in your paper. It must fit only one
place, or nobody can tell which sentence the quote backs.

Lengthen `exact`, add a `prefix` or `suffix`, or use each `marker` once.""",
    depends_on=ANCHOR_MISSING.name,
    is_open_work=True,
)
UNCOVERED_CITATION = Rule(
    "uncovered-citation",
    "Manuscript",
    "The manuscript cites a source, and no record backs that citation.",
    """A record covers the citations of its key in the sentences that its anchor touches or, if there are
none, in the nearest sentence of that paragraph that cites the key. One source cited for two claims
needs two records. Where git has any of a work's ledgers, only those count, since CI sees no others.

`ledger-lint repair` walks you through the gaps, and `ledger-lint citations` drafts their records. To adopt
an existing paper with its gaps, run `ledger-lint --update-baseline`.

What looks like a citation but cannot be read, such as one typed by hand, is counted as not checked.""",
    is_open_work=True,
)
UNCITED_RECORD = Rule(
    "uncited-record",
    "Manuscript",
    "A record's source is not cited where its claim stands.",
    """The anchor was found, but its paragraph does not cite the record's key. Records of analysis output
and source code need no citation.

Cite the source there, correct `key`, or withdraw the record.""",
    "warning",
    depends_on=ANCHOR_MISSING.name,
)
NEWER_VERSION = Rule(
    "newer-version",
    "Manuscript",
    "A newer version of the paper lies beside the one that is checked.",
    """A file of the same kind in the same folder was saved later, and has more than half of the paper's
wording. A pass says nothing about that file. This is checked for PDFs, Word files and typed reference lists.

Run `ledger-lint init FILE` to check it from now on. The records stay, and changed sentences are reported. If
it is not the paper, move it to another folder.""",
    severity="warning",
)
RULES = (WORK_MISSING, NEWER_VERSION, ANCHOR_MISSING, ANCHOR_AMBIGUOUS, UNCOVERED_CITATION, UNCITED_RECORD)

Namer = Callable[[Path], str]
NOTHING_TO_MATCH_BY = "a citation beside the claim has no key of its own, and it or the record has no DOI"
_MOST_PLACES = 3
INCLUDE_MISSING = Rule(
    "include-missing",
    "Manuscript",
    "The manuscript names a chapter or bibliography that git had and that is gone.",
    """Nothing in a missing file can be checked, so deleting it would hide its faults. A file that git never
tracked or that git ignores is taken to be generated, and is reported as not checked.

Restore the file with git, or stop naming it. If it is generated now, add it to `.gitignore`.""",
)


def work_missing(ledger: Ledger, location: str, is_setting: bool) -> Problem:
    how = (
        "the `work` setting"
        if is_setting
        else "it with `ledger-lint update LEDGER --header work.location=FILE`"
    )
    help = f"Correct {how}, or restore the file."
    message = f"The manuscript `{location[:200]}` does not exist."
    if ledger.header and not is_setting:
        return ledger.header.problem(WORK_MISSING, ("work", "location"), message, help)
    return Problem(WORK_MISSING, Point(ledger.file), message, help)


def check_anchor(record: Entry, coverage: "Coverage", name: Namer) -> Iterator[Outcome]:
    link = coverage.link(record)
    if link.anchor is None or link.is_found:
        return
    if link.places:
        yield _ambiguous(record, link, coverage, name)
    elif unread := coverage.manuscript.unread:
        reason = f"the anchor may be in a part that was not read: {unread[0].reason}"
        yield Skipped(ANCHOR_MISSING, record.document.file, reason, [record.id])
    else:
        yield _missing(record, link, coverage, name)


def _line(coverage: "Coverage", place: range, name: Namer) -> str:
    position = coverage.sentences.position(place.start)
    return place_name(name(position.file), position.line)


def _missing(record: Entry, link: "Link", coverage: "Coverage", name: Namer) -> Problem:
    work = name(coverage.manuscript.main)
    message = {
        "exact": f"The anchor's words are not in {work}.",
        "marker": f"The anchor's marker is not in {work}.",
    }.get(link.field, f"The anchor's words are in {work}, but not with its `{link.field}`.")
    help = "Run `ledger-lint repair` to follow the new wording, or to withdraw the record."
    # The manuscript may quote its source, so the sentence is named and not shown.
    if closest := coverage.closest(record):
        message += f" The closest sentence is at {_line(coverage, closest.place, name)}."
    return record.problem(ANCHOR_MISSING, ("anchor", link.field), message, help)


def _ambiguous(record: Entry, link: "Link", coverage: "Coverage", name: Namer) -> Problem:
    lines = ", ".join(dict.fromkeys(_line(coverage, place, name) for place in link.places[:_MOST_PLACES]))
    more = " and more" if len(link.places) > _MOST_PLACES else ""
    help = (
        "Use each marker once."
        if link.field == "marker"
        else "Run `ledger-lint repair`, or lengthen the anchor."
    )
    message = f"The anchor fits {len(link.places):,} places: {lines}{more}."
    return record.problem(ANCHOR_AMBIGUOUS, ("anchor", link.field), message, help)


def argument(path: str) -> str:
    """A path as it is typed in a command."""
    return f'"{path}"' if " " in path else path


def check_cited(record: Entry, coverage: "Coverage", name: Namer) -> Iterator[Outcome]:
    link, key, manuscript = coverage.link(record), record.text("key"), coverage.manuscript
    if not (key and link.is_found and record.cites_a_work) or link.citations:
        return
    if not manuscript.marks_citations:
        reason, is_code = no_citations(manuscript.main), manuscript.format == TEXT_FILES
        yield Skipped(UNCITED_RECORD, record.document.file, reason, [record.id], is_minor=is_code)
    elif coverage.undecidable(record):
        yield Skipped(UNCITED_RECORD, record.document.file, NOTHING_TO_MATCH_BY, [record.id])
    elif coverage.has_unread_citation_near(link.places[0]):
        reason = "a citation in the claim's paragraph could not be read"
        yield Skipped(UNCITED_RECORD, record.document.file, reason, [record.id])
    elif manuscript.unread and not coverage.is_cited(record):
        reason = f"the citation may be in a part that was not read: {manuscript.unread[0].reason}"
        yield Skipped(UNCITED_RECORD, record.document.file, reason, [record.id])
    else:
        part = "sentence" if coverage.covered_from(record, link.places[0]) else "paragraph"
        where = f"the {part} at {_line(coverage, link.places[0], name)}"
        message = (
            f"{shown(key)} is not cited in {where if coverage.is_cited(record) else name(manuscript.main)}."
        )
        help = "Cite it beside the claim, correct `key`, or withdraw the record in `ledger-lint repair`."
        yield record.problem(UNCITED_RECORD, "key", message, help)


def no_citations(main: Path) -> str:
    return f"citations cannot be told from other text in {main.name}"


def shown(key: str) -> str:
    """A `key` field that holds a sentence could hold source text."""
    return f"`{key}`" if len(key) <= 200 and key.count(" ") < 4 else "The key"


def place_of(citation: "Citation") -> Point:
    is_written = citation.source.text.startswith(citation.key, citation.start)
    return Point(*citation.position, len(citation.key) if is_written else 1)


def uncovered_citation(claim: Sequence[int], report: "CoverageReport", name: Namer) -> Problem:
    """`claim` are the citations that one record would cover."""
    number, manuscript = claim[0], report.coverage.manuscript
    citation = manuscript.citations[number]
    message = f"No record covers this citation of `{citation.key}`."
    help = "Run `ledger-lint repair` to pick the passage that backs it."
    if number in report.covered_privately:
        message = f"Only a ledger that git does not have covers this citation of `{citation.key}`."
        help = (
            "CI cannot see it. Commit the export too, after `ledger-lint repair` or "
            "`ledger-lint export LEDGER EXPORT --force` has renewed it."
        )
    elif record := report.undecided.get(number):
        help = f"If {record.id} is for this work, run `ledger-lint update {record.id} key={citation.key}`."
    return Problem(
        UNCOVERED_CITATION, place_of(citation), message, help, key=citation.key, citations=len(claim)
    )


def newer_version(main: Path, newer: Path, name: Namer) -> Problem:
    message = f"{name(newer)} looks like a newer version of this paper, and is not checked."
    help = f"`ledger-lint init {argument(name(newer))}` moves the ledger over to it."
    return Problem(NEWER_VERSION, Point(main), message, help, key=name(newer))


def include_missing(name: str, place: Point) -> Problem:
    help = "Restore it, or stop naming it here. If it is generated now, add it to .gitignore."
    return Problem(INCLUDE_MISSING, place, f"{name} was in git, and is gone.", help, key=name)
