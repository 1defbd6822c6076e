"""Finds each ledger's work, and runs the Manuscript rules on the two."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.checks import check
from ledger_lint.checks.manuscript import may_lack_a_ledger
from ledger_lint.checks.manuscript.rules import anchors, keys, sentences
from ledger_lint.checks.manuscript.rules.anchors import INCLUDE_MISSING
from ledger_lint.findings import Outcome, Point, Problem, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SENTENCES, UNSUPPORTED, is_set_up, own_file, own_lines

if TYPE_CHECKING:
    from ledger_lint.own_files import OwnFormat


@check(*anchors.RULES, *keys.RULES, *sentences.RULES)
def check_works(project: Project) -> Iterator[Outcome]:
    by_work: dict[Path, list[Ledger]] = {}
    found: dict[Ledger, list[Outcome]] = {}
    for ledger in project.ledgers:
        if ledger.version is None or not (ledger.header or ledger.records or ledger.is_whole):
            continue  # another rule says why nothing in it can be checked
        if main := project.works.file_of(ledger):
            by_work.setdefault(main, []).append(ledger)
        else:
            found[ledger] = list(_check_without_work(project, ledger))
    for main, linted in by_work.items():
        from ledger_lint.checks.manuscript import changed_sentences, coverage
        from ledger_lint.checks.manuscript.report import current_records

        current = {ledger: current_records(project, ledger) for ledger in linted}
        yield from coverage.check_work(project, main)
        yield from changed_sentences.check_sentences(
            project, main, [(ledger, record) for ledger in linted for record in current[ledger]]
        )
        found |= {ledger: list(coverage.check_records(project, ledger, current[ledger])) for ledger in linted}
    private = {
        ledger.file: ledger for ledger in found if project.candidates.in_git and not project.is_shared(ledger)
    }
    for outcome in _once_for_original_and_export(project, found):
        if isinstance(outcome, Problem) and outcome.ledger is None and outcome.place.file in private:
            from ledger_lint.checks.manuscript.other_branches import without_false_blame

            yield without_false_blame(project, private[outcome.place.file], outcome)
        else:
            yield outcome


@check(anchors.LEDGER_MISSING)
def check_lost_ledgers(project: Project) -> Iterator[Outcome]:
    if may_lack_a_ledger(project):
        from ledger_lint.checks.manuscript.lost_ledgers import check_ledgers_exist

        yield from check_ledgers_exist(project)


@check(sentences.OWN_FILE_DAMAGED)
def check_own_files(project: Project) -> Iterator[Outcome]:
    """A confirmation that cannot be read needs no finding of its own, since its quote then fails."""
    if own_file(project, SENTENCES):
        from ledger_lint.project import remembered

        yield from _damaged(project, SENTENCES, remembered.FORMAT)
    if own_file(project, UNSUPPORTED):
        from ledger_lint.project import unsupported

        yield from _damaged(project, UNSUPPORTED, unsupported.FORMAT)


def _damaged(project: Project, name: str, format: "OwnFormat") -> Iterator[Problem]:
    if error := next(iter(own_lines(project, name, format).damaged.values()), None):
        help = "Undo the edit, or take the file back from git. If it is too new, upgrade ledger-lint."
        place = Point(project.root / name, error.line)
        yield Problem(sentences.OWN_FILE_DAMAGED, place, f"This line {error}.", help)


@check(INCLUDE_MISSING)
def check_includes(project: Project) -> Iterator[Outcome]:
    for main in project.works.files_of(project.ledgers):
        from ledger_lint.checks.manuscript.removed_files import check_removed

        yield from check_removed(project, main)


def _check_without_work(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    work, settings = project.works.locate(ledger), project.settings_for(ledger)
    # A reader who checks an export against their own PDFs may have only the printed paper.
    is_with_a_reader = ledger.is_redacted and project.options.sources and not is_set_up(project)
    if work.missing and not is_with_a_reader:
        yield anchors.work_missing(ledger, work.missing, is_setting=bool(settings.work))
    yield Skipped(anchors.ANCHOR_MISSING, ledger.file, work.why_not, (one.id for one in ledger.live))
    yield Skipped(anchors.UNCOVERED_CITATION, ledger.file, work.why_not)
    library = project.works.library_of(None, [ledger]) if settings.bibliography else None
    yield from (problem for _, problem in keys.check_dois(ledger.live, library, project.name))
    if library:
        for record in ledger.live:
            yield from keys.check_recorded_key(record, library, None)


def _once_for_original_and_export(project: Project, found: dict[Ledger, list[Outcome]]) -> Iterable[Outcome]:
    """A fault that both have is reported once, in the original, where it can be mended.

    CI sees only the export, so the export's `ignore` and baseline entries are the ones that apply to it.
    """
    problems: dict[tuple[object, ...], Problem] = {}
    faulty = [ledger for ledger, own in found.items() if any(isinstance(one, Problem) for one in own)]
    originals = {ledger: project.original_of(ledger) for ledger in faulty}
    for ledger in sorted(faulty, key=lambda one: originals[one] is not None):
        original = originals[ledger]
        for number, problem in enumerate(one for one in found[ledger] if isinstance(one, Problem)):
            fault = problem.rule.name, problem.record, problem.field, problem.message
            if not (original and (shared := problems.get((original, *fault)))):
                is_repeat = (ledger, *fault) in problems
                problems[(ledger, *fault, number) if is_repeat else (ledger, *fault)] = _for_export(
                    problem, ledger
                )
            elif project.is_shared(ledger) and not project.is_shared(original):
                problems[original, *fault] = shared._replace(ledger=shared.ledger or ledger.file)
    yield from problems.values()
    yield from (one for own in found.values() for one in own if not isinstance(one, Problem))


def _for_export(problem: Problem, ledger: Ledger) -> Problem:
    if not ledger.is_redacted or "`ledger-lint repair" in problem.help:
        return problem
    return problem._replace(help="This is an export: mend its original if need be, and export it again.")
