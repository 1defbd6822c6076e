"""Searches what a change puts into git for private quotes, cited works, and our own private files."""

import re
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.publication import private_quotes, rules, source_copies, unpacking
from ledger_lint.checks.publication.additions import Addition, additions_of, messages_of, way_past
from ledger_lint.checks.publication.rules import PRIVATE_TEXT_TRACKED
from ledger_lint.checks.publication.unpacking import Part
from ledger_lint.checks.registries import LOCK_NAME
from ledger_lint.findings import Outcome, Point, Problem, Skipped
from ledger_lint.ledger import levels
from ledger_lint.ledger.addresses import ARTIFACT_PATHS
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import loading
from ledger_lint.project.model import Project
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.text.decoding import decode
from ledger_lint.text.messages import some_of

_HEAD_BYTES = 8000
_BY_HASH = "without the private ledger, only whole quotes that stand by themselves were looked for"
_MASKED_INSTEAD = "Make it again with `--level masked --force`"
_PRIVATE_MARKS = (
    (r'<[^<>]*\sid="el-own-copy"', "a private page with links to the files on your computer", ""),
    (r'"private": "Private: this file names files on', "a list of links to the files on your computer", ""),
    (r'<meta name="ledger-lint-level" content="full"', "a summary with whole quotes", _MASKED_INSTEAD),
    (r"Evidence by ledger-lint \(full\)\. Private", "a copy of the paper with whole quotes", _MASKED_INSTEAD),
    (
        r'<section id="el-evidence"[^<>]*data-level="full"',
        "a copy of the paper with whole quotes",
        _MASKED_INSTEAD,
    ),
)
_OF_A_FORM = (r"(?m)^[ \t]*support:", r"(?m)^[ \t]*# Quote: ++(?!\(There is none)", ">>>")


def check_leaks(project: Project, reported: Collection[Path]) -> Iterator[Outcome]:
    """One finding for each file, unless it is among those `reported` by another rule."""
    additions, gap = additions_of(project)
    if gap:
        yield Skipped(PRIVATE_TEXT_TRACKED, project.root, gap)
    done = {*reported, project.root / LOCK_NAME}
    binaries: dict[str, None] = {}
    with closing(PdfReader()) as pdfs:
        for addition in additions:
            file = project.root / addition.name
            if file in done or not file.is_relative_to(project.boundary):
                continue
            outcome = _judge(project, addition, pdfs)
            if isinstance(outcome, Problem) and addition.is_real(project):
                done.add(file)
                yield _with_its_branch(project, outcome, addition.commit)
            elif isinstance(outcome, Skipped) and not addition.is_old and private_quotes.are_any(project):
                if outcome.reason == unpacking.NO_TEXT:
                    binaries[addition.name] = None
                else:
                    yield outcome
    if binaries:
        yield Skipped(PRIVATE_TEXT_TRACKED, project.root, f"{unpacking.NO_TEXT}: {some_of([*binaries], 3)}")
    yield from _in_messages(project)


def _in_messages(project: Project) -> Iterator[Problem]:
    for message in messages_of(project):
        if hit := private_quotes.first_in(project, Part("", text=message.text), message.commit):
            what = _quote_of(project, hit.record)
            problem = rules.quote_in_message(project.root, what, message.commit, message.tag)
            yield _with_its_branch(project, problem, message.commit, message.tag)


def _with_its_branch(project: Project, problem: Problem, commit: str | None, tag: str = "") -> Problem:
    return problem._replace(help=way_past(project, commit, tag) + problem.help)


def _judge(project: Project, addition: Addition, pdfs: PdfReader) -> Outcome | None:
    name, commit, file = addition.name, addition.commit, project.root / addition.name
    is_own = file in _own_files(project)
    if not is_own and source_copies.is_named_as_a_source(project, file):
        return _as_a_source(project, addition)
    data, gap = _content(project, addition)
    if gap:
        return Skipped(PRIVATE_TEXT_TRACKED, file, gap)
    if _is_linted_as_public(project, file, data):
        return None
    if name in project.candidates.private_anywhere and _has_whole_quotes(loading.as_ledger(file, data)):
        return rules.private_ledger(file, name, commit)
    for part in unpacking.Unpacker(pdfs).parts(name, data):
        # The manuscript may well describe a review form, but it may also be a copy that `embed` made.
        if (kind := private_kind(part)) and (not is_own or part.note_authors):
            return rules.private_file(file, name, commit, *kind)
        # The comments in a Word manuscript are no part of what the paper says.
        is_word_comments = part.note_authors and not part.data
        if is_own and not is_word_comments:
            if part.data is data and (problem := _in_comments(project, addition, part)):
                return problem
            continue
        hit = None if addition.is_old else private_quotes.first_in(project, part, commit)
        if _is_a_source(project, file, part, has_a_quote=bool(hit)):
            if problem := _as_a_source(project, addition):
                return problem
        elif hit:
            place = Point(file, hit.line() if part.data is data and not data.startswith(b"%PDF-") else 1)
            return rules.quote_in_file(place, name, _quote_of(project, hit.record), commit)
        gap = part.gap if part.gap and (part.gap != unpacking.NO_TEXT or not gap) else gap
    if is_own or not (gap or private_quotes.are_known_by_hash(project)):
        return None
    return Skipped(PRIVATE_TEXT_TRACKED, file if gap else project.root, gap or _BY_HASH)


def _in_comments(project: Project, addition: Addition, part: Part) -> Problem | None:
    """Git publishes a manuscript's comments too. Words that the file held before are no new leak."""
    commit, file = addition.commit, project.root / addition.name
    if (
        addition.is_old
        or file not in _manuscript_files(project)
        or not private_quotes.first_in(project, part, commit)
    ):
        return None
    before = project.objects.data(addition.replaces) if addition.replaces else None
    hit = private_quotes.first_in(project, part, commit, decode(before or b"").text)
    return hit and rules.quote_in_comment(Point(file, hit.line()), _quote_of(project, hit.record), commit)


def _is_a_source(project: Project, file: Path, part: Part, has_a_quote: bool) -> bool:
    return (
        source_copies.is_named_as_a_source(project, project.root / part.name)
        or source_copies.has_confirmed_a_quote(project, part.data)
        or (
            has_a_quote
            and source_copies.is_in_a_sources_folder(project, file)
            and "quote_hash" not in part.text
        )
    )


def _as_a_source(project: Project, addition: Addition) -> Problem | None:
    if source_copies.may_be_published(project, addition.name):
        return None
    return rules.source_tracked(project.root / addition.name, addition.name, addition.commit)


def _quote_of(project: Project, record: Entry) -> str:
    ledger = project.name(record.document.file)
    original = project.settings.for_ledger(ledger).export_of or ledger
    return f"the quote of {record.id or 'a record'} in {original}, which is private"


def _content(project: Project, addition: Addition) -> tuple[bytes, str]:
    """Or else why it is not searched."""
    if (start := addition.read(project, _HEAD_BYTES)) is None:
        return b"", "its content cannot be read"
    if not unpacking.may_hold_text(start):
        return b"", unpacking.NO_TEXT
    data = addition.read(project, unpacking.MOST_BYTES + 1) or b""
    return (b"", unpacking.TOO_LARGE) if len(data) > unpacking.MOST_BYTES else (data, "")


@computed_once
def _own_files(project: Project) -> set[Path]:
    """The manuscripts' files, where a quote stands on purpose, and the authors' own results and code."""
    ledgers = [*project.visible, *project.private_ledgers]
    artifacts = (
        files.absolute(base / written.replace("\\", "/"))
        for ledger in ledgers
        for record in ledger.records
        if not record.cites_a_work
        for written in filter(None, (record.text(*path) for path in ARTIFACT_PATHS))
        for base in (ledger.file.parent, project.root)
    )
    return _manuscript_files(project).union(artifacts)


@computed_once
def _manuscript_files(project: Project) -> set[Path]:
    manuscripts = map(project.works.manuscript_of, [*project.visible, *project.private_ledgers])
    return {file for manuscript in manuscripts if manuscript for file in manuscript.files}


def _is_linted_as_public(project: Project, file: Path, data: bytes) -> bool:
    """Then stricter rules look at this very content."""
    subject = next((one for one in project.subjects if one.file == file), None)
    with suppress(files.CannotRead):
        return bool(subject and project.is_public(subject)) and project.tree.read_bytes(file) == data
    return False


def _has_whole_quotes(ledger: Ledger | None) -> bool:
    return bool(ledger and not ledger.is_redacted and any(record.text("quote") for record in ledger.records))


def private_kind(part: Part) -> tuple[str, str] | None:
    """For a file that our commands write for its owner only: what it is, and how to make a public one."""
    if levels.author_of_notes("full") in part.note_authors:
        return "a copy of the paper with whole quotes in its notes", _MASKED_INSTEAD
    for mark, what, instead in _PRIVATE_MARKS:
        if re.search(mark, part.text):
            return what, instead
    # The form's heading proves nothing, since a reviewer may have deleted the quotes below it.
    if "# Quote: " in part.text and all(re.search(mark, part.text) for mark in _OF_A_FORM):
        return "a review form with text from the sources", ""
    if '"tier_reason":' in part.text and re.search(r'"context":\s*\{|"quote":\s*"', part.text):
        return "a review packet with text from the sources", ""
    return None
