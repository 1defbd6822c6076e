"""Sets a project up around an existing manuscript. Nothing that is there already is overwritten."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files, git
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.findings import Report
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.formats import BIBLIOGRAPHIES, PLAINLY_READ, TEXT_FILES, UNREAD_FORMATS
from ledger_lint.project import baseline
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review.location import log_file
from ledger_lint.settings import config
from ledger_lint.store import git_files, write
from ledger_lint.store.baseline import excuse_gaps
from ledger_lint.store.exchange import export
from ledger_lint.store.keep import keep
from ledger_lint.store.own_folder import mark_as_set_up
from ledger_lint.store.records import adding
from ledger_lint.tree import Tree
from ledger_lint.workflows.setup import main_file, make_private, new_settings, new_version
from ledger_lint.workflows.verify.verifying import keep_earlier_answers


class Adopted(NamedTuple):
    """Names are relative to the project root."""

    root: Path
    manuscript: str
    ledger: str
    export: str | None
    is_tracked_whole: bool
    """Whether git would take the ledger, quotes and all."""
    done: list[str]
    excused: Counter[str] | None
    """The findings put in the baseline, by rule; None if it was left alone."""
    settings_to_add: str
    """TOML for a settings file that exists already."""
    report: Report


class _Plan(NamedTuple):
    main: Path
    existing: Ledger | None
    is_attached: bool
    """Whether a ledger names this manuscript already."""
    ledger: Path
    """Where the working ledger will be."""
    export: Path | None
    has_export: bool
    is_hidden: bool


def adopt(given: Path | None, public: bool, others_may_see: Callable[[], bool]) -> Adopted:
    """`others_may_see` is asked, about the repository, only if git could get a ledger that it has not yet."""
    project, main = _project_and_main(given)
    root = project.root
    baseline.read(project.tree, root)  # a damaged one stops us before anything is written
    if moved := new_version.move_ledger(project, main):
        project = Project(root, Options(), [root])
    plan = _plan(project, main, public, others_may_see)
    if plan.existing and plan.export and not plan.has_export:
        write.read(plan.existing.file, Options())  # and so does a ledger that could not be exported
    done, settings = _set_up(project, plan)
    done = [*moved, *done]
    is_adopted = plan.is_attached and os.path.lexists(root / baseline.FILE_NAME)
    awaits_settings = bool(settings and plan.existing and not plan.is_attached)
    done += keep_earlier_answers(Project(root, Options(), [root, plan.ledger]))
    adopted = Project(root, Options(), [root, plan.ledger])
    excused = None if is_adopted or awaits_settings else excuse_gaps(adopted, main)
    if plan.is_hidden and (ledger := adopted.load(plan.ledger)):
        done += filter(None, [keep(adopted, ledger, is_private=True)])
    is_tracked_whole = plan.ledger != plan.export and not (
        plan.is_hidden or git.is_ignored(root, project.name(plan.ledger))
    )
    names = project.name(main), project.name(plan.ledger), project.name(plan.export) if plan.export else None
    return Adopted(root, *names, is_tracked_whole, done, excused, settings, run.lint([root], Options()))


def keep_private(file: Path, options: Options) -> list[str]:
    """Does for a ledger that an agent has just created what `init` would, but for the baseline.

    A project whose authors let git track a whole ledger has chosen otherwise. Returns what to tell the user.
    """
    root = config.find_root(file)
    project = Project(root, options, [root, file])
    ledger = project.load(file)
    if not (project.candidates.in_git and isinstance(ledger, Ledger) and project.is_shared(ledger)):
        return []
    others = [one for one in project.visible if one.file != file]
    if any(project.is_shared(one) and not one.is_redacted for one in others):
        return []
    main, out = project.works.file_of(ledger), _export_name(file)
    is_in_reach = root.is_relative_to(options.confine_to or root) and not os.path.lexists(out)
    if not (main and is_in_reach) or make_private.safe_path(project, ledger) != file:
        return [f"Git would publish the quotes in {file.name}. `ledger-lint init` keeps them out of it."]
    _, settings = _set_up(project, _Plan(main, ledger, True, file, out, False, True))
    said = f"Git gets only {out.name}, an export without quotes. Tell the user to back {file.name} up."
    return [said, *([f"Ask the user to put this in the settings: {settings}"] if settings else [])]


def _set_up(project: Project, plan: _Plan) -> tuple[list[str], str]:
    """Returns what was done, and the settings that the user must add."""
    done = _ignore(project, plan.main, plan.ledger if plan.is_hidden else None)
    wanted, settings = _wanted_settings(project, plan), "".join(_note_on_move(project, plan))
    if not (wanted.is_empty and (project.settings.file or project.candidates.in_git)):
        if not settings and new_settings.add_settings(project, wanted):
            file = project.settings.file
            done.append(f"Added to {file.name}." if file else f"Created {config.SETTINGS_FILE}.")
        else:
            settings += new_settings.as_toml(project.settings, wanted)
    done += _let_git_see(project, plan.export)
    done += _write_ledgers(project, plan)
    mark_as_set_up(Project(project.root, Options(), [project.root, plan.ledger]), plan.main)
    return done, settings


def _plan(project: Project, main: Path, public: bool, others_may_see: Callable[[], bool]) -> _Plan:
    covering = [one for one in project.visible if project.works.file_of(one) == main]
    existing = min(covering, key=lambda one: one.is_redacted, default=None) or _unattached(project, main)
    ledger = existing.file if existing else _free_name(project, main)
    earlier = next((one.file for one in covering if one.is_redacted), None)
    is_hidden = public or (_is_undecided(project, existing, earlier) and others_may_see())
    # A folder that is not in git may be one day, so its ledger is hidden too. It needs no export until then.
    export = earlier or (
        _export_name(ledger) if public or (is_hidden and project.candidates.in_git) else None
    )
    if export and not earlier and os.path.lexists(export):
        raise Refused(
            f"{project.name(export)} already exists and is no export of this work. Nothing was written."
        )
    if is_hidden and existing:
        ledger = make_private.safe_path(project, existing)
    return _Plan(
        main, existing, bool(covering), ledger, export, earlier is not None, is_hidden and ledger != export
    )


def _is_undecided(project: Project, ledger: Ledger | None, export: Path | None) -> bool:
    """Whether git has neither the ledger nor an export in its place."""
    if ledger is None:
        return True
    return not (
        project.is_tracked(ledger) or ledger.is_redacted or (export and not project.is_shared(ledger))
    )


def _write_ledgers(project: Project, plan: _Plan) -> Iterator[str]:
    read = project.works.manuscript_at(plan.main)
    is_code = read.format == TEXT_FILES and plan.main.suffix.lower() not in PLAINLY_READ
    is_code |= plan.main.is_dir() and not project.works.is_manuscript_folder(plan.main)
    work = {
        "title": read.title or main_file.title_of(plan.main),
        "type": "software" if is_code else "manuscript",
    }
    if plan.existing is None:
        adding.create_ledger(
            plan.ledger, {**work, "location": files.relative_name(plan.main, plan.ledger.parent)}, Options()
        )
        yield f"Created {project.name(plan.ledger)}."
    elif plan.existing.file != plan.ledger:
        yield make_private.move(project, plan.existing.file, plan.ledger)
    else:
        yield f"Kept {project.name(plan.ledger)}."
    if plan.export and not plan.has_export:
        export.export_ledger(plan.ledger, plan.export, export.Extent("locator", work=work), Options())
        yield f"Created {project.name(plan.export)}, its export without quotes."


def _project_and_main(given: Path | None) -> tuple[Project, Path]:
    here = files.resolved(Path.cwd())
    if given is not None and not os.path.exists(given):
        raise LedgerLintError(f"cannot read {given}: there is no such file")
    target = files.resolved(given) if given else here
    root = config.find_root(target)
    if not (git.top_level(root) or config.settings_file(Tree(), root)) and target.is_relative_to(here):
        root = here
    project = Project(root, Options(), [root])
    if target.is_dir() and not project.works.is_manuscript_folder(target):
        known = project.works.files_of(project.visible)
        inside = [file for file in known if file.is_relative_to(target)]
        try:
            target = inside[0] if len(inside) == 1 else main_file.find_main(project, target)
        except main_file.NoManuscript:
            if given is None:
                raise
            return project, target  # a folder that was named and holds no paper is software
    if target.suffix.lower() in UNREAD_FORMATS:
        raise LedgerLintError(
            f"{target.name} is in a format that ledger-lint does not read. "
            "Name the LaTeX, Markdown, Quarto, Typst, Word or PDF file that it is made from."
        )
    manuscript = project.works.manuscript_at(target)
    if manuscript.format == TEXT_FILES and target.suffix.lower() in (*BIBLIOGRAPHIES, ".jsonl"):
        raise LedgerLintError(f"{target.name} is no manuscript. Name the file that cites the works.")
    if manuscript.unread and not manuscript.prose:
        raise LedgerLintError(f"cannot read the manuscript: {manuscript.unread[0].reason}")
    return project, target


def _unattached(project: Project, main: Path) -> Ledger | None:
    """The one ledger that was started for this manuscript without naming it."""
    found = [
        one
        for one in project.visible
        if not (one.is_redacted or project.settings_for(one).work or one.header_text("work", "location"))
        and one.header_text("work", "type") in (None, "manuscript")
        and (one.file.parent in (main.parent, project.root) or len(project.visible) == 1)
    ]
    return found[0] if len(found) == 1 else None


def _free_name(project: Project, main: Path) -> Path:
    folder = main.parent if main != project.root else main
    stems = ("evidence", main.stem, *(f"{main.stem}-{number}" for number in range(2, 100)))
    names = (folder / f"{stem}.ledger.jsonl" for stem in stems)
    return next(name for name in names if not (os.path.lexists(name) or os.path.lexists(_export_name(name))))


def _export_name(ledger: Path) -> Path:
    return ledger.with_name(f"{ledger.stem.removesuffix('.ledger').removesuffix('.private')}.public.jsonl")


def _note_on_move(project: Project, plan: _Plan) -> Iterator[str]:
    """A comment for the settings, if they name the ledger by the path that it is moved from."""
    if plan.existing and plan.existing.file != plan.ledger:
        old, tables = project.name(plan.existing.file), project.settings.ledgers
        if old in tables or any(old == one.export_of for one in tables.values()):
            old, new = map(new_settings.quoted, (old, project.name(plan.ledger)))
            yield f"# Wherever the settings say {old}, write {new}.\n"


def _wanted_settings(project: Project, plan: _Plan) -> new_settings.Wanted:
    settings, ledger, out = (
        project.settings,
        project.name(plan.ledger),
        plan.export and project.name(plan.export),
    )
    work = {"work": project.name(plan.main)} if plan.existing and not plan.is_attached else {}
    tables = {name: dict(work) for name in (ledger, out) if name}
    patterns = {}
    lists = ("private", settings.private, ledger), ("public", settings.public, out)
    for key, known, name in lists if plan.is_hidden else ():
        if name and not config.matches(known, name):
            patterns[key] = config.pattern_for(name)
    if plan.is_hidden and out and not settings.for_ledger(out).export_of:
        tables[out]["export-of"] = ledger
    return new_settings.Wanted(patterns, {name: table for name, table in tables.items() if table})


def _ignore(project: Project, main: Path, private: Path | None) -> list[str]:
    # The manuscript itself may live in a folder of that name.
    wanted = {} if "sources" in project.name(main).split("/") else {"sources/": ["sources/"]}
    if private:
        # The last two are the private pages of `relink`.
        wanted["the ledger"] = [*_private_patterns(project, private), "*.private.html", "*.private.json"]
    if private and project.candidates.in_git:
        # An older branch has its own .gitignore, but this file holds for all of them.
        (info := git.common_folder(project.root) / "info").mkdir(exist_ok=True)
        git_files.add_lines(info / "exclude", _private_patterns(project, private))
    added = [
        what for what, lines in wanted.items() if git_files.add_lines(project.root / ".gitignore", lines)
    ]
    return [f"Added {' and '.join(added)} to .gitignore."] if added else []


def _let_git_see(project: Project, export: Path | None) -> list[str]:
    """A line such as `*.jsonl` would hide the export too, and git would then carry no evidence at all."""
    name = project.name(export) if export else ""
    if not (name and git.is_ignored(project.root, name)):
        return []
    git_files.add_lines(project.root / ".gitignore", [f"!{config.pattern_for(name)}"])
    if git.is_ignored(project.root, name):
        return [f"Git ignores {name}, which it must track. `git check-ignore -v` names the line to change."]
    return [f"Excepted {name} in .gitignore, so that git tracks it."]


def _private_patterns(project: Project, ledger: Path) -> list[str]:
    """Lines for `.gitignore`: the ledger with editors' copies of it, but not its review log."""
    pattern, log = (config.pattern_for(project.name(file)) for file in (ledger, log_file(ledger)))
    folder, _, name = pattern.rpartition("/")
    return [pattern, f"{pattern}[.~]*", f"{folder}/[.#]{name}[.#]*", f"!{log}"]
