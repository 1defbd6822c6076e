"""Starting a ledger, keeping the page current, and stopping."""

from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import Refused
from ledger_lint.project.model import Project
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.work import actions
from ledger_lint.workflows.work.following import Follower


def pulse(desk: Desk, _: Asked) -> Json:
    return {"version": desk.follower.version() if desk.follower else "", "progress": desk.progress}


def offer(desk: Desk) -> Json:
    """What a ledger could be started for."""
    found = _manuscripts(desk)
    return {
        "manuscripts": list(map(files.display_name, found)),
        "inGit": bool(git.top_level(found[0].parent)),
    }


def start(desk: Desk, asked: Asked) -> Json:
    from ledger_lint.workflows.setup.init import adopt

    if desk.follower:
        raise Refused("The ledger has been started already.")
    named = {files.display_name(file): file for file in _manuscripts(desk)}
    if (main := named.get(asked.text("manuscript"))) is None:
        raise Refused("Choose the manuscript.")
    adopted = adopt(main, False, lambda: not asked.flag("trackQuotes"))
    desk.follower = Follower(adopted.root / adopted.ledger, desk.options)
    to_add = adopted.settings_to_add and f"Put this in your settings file: {adopted.settings_to_add}"
    is_hidden = adopted.export and not adopted.is_tracked_whole
    back_up = is_hidden and f"The quotes stay on this computer: git ignores {adopted.ledger}, so back it up."
    return {"said": " ".join(adopted.done), "warnings": list(filter(None, [back_up, to_add]))}


def _manuscripts(desk: Desk) -> list[Path]:
    from ledger_lint.workflows.setup.main_file import UnclearMain, find_main

    path = files.resolved(desk.path or Path.cwd())
    project = Project.of(path, desk.options)
    if not path.is_dir() or project.works.is_manuscript_folder(path):
        return [path]
    try:
        return [find_main(project, path)]
    except UnclearMain as unclear:
        return list(unclear.choices)


def prepare(desk: Desk, _: Asked) -> Json:
    """What `repair` does before it asks anything."""
    notes = [*actions.finish_merge(desk.ledger.parent), *actions.prepare(desk.ledger, desk.options)]
    return {"said": " ".join(notes), "warnings": []}


def stop(desk: Desk, _: Asked) -> Json:
    desk.stop()
    return {}
