"""Writes the baseline, and takes out of it what was settled, so that an excuse cannot pass to new work."""

from collections import Counter
from collections.abc import Collection, Iterable

from ledger_lint import files
from ledger_lint.findings import Rule
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline
from ledger_lint.project.allowance import allowance_of, with_renames
from ledger_lint.project.model import Project
from ledger_lint.tree import Tree


def drop_excuses(project: Project, ledger: Ledger, ids: Collection[str], rules: Iterable[Rule]) -> None:
    name, names = project.name(ledger.file), {rule.name for rule in rules}
    excused = allowance_of(project) if ids else ()
    own = (key for key in excused if key[0] == name and key[1] in names)
    drop(project, Counter(key for key in own if baseline.id_in(key) in ids))


def drop(project: Project, settled: Counter[baseline.Key]) -> None:
    file = project.root / baseline.FILE_NAME
    if settled and file.is_file() and file.is_relative_to(project.boundary):
        with files.locked(file):
            entries = with_renames(project, baseline.read(Tree(), project.root))
            if entries & settled:
                write_baseline(project, entries - settled)


def write_baseline(project: Project, counts: Counter[baseline.Key]) -> None:
    file, data = project.root / baseline.FILE_NAME, baseline.to_bytes(counts)
    has_windows_line_ends = file.is_file() and b"\r\n" in files.read_bytes(file, 100)
    files.replace_atomically(file, data.replace(b"\n", b"\r\n") if has_windows_line_ends else data)
