"""Asks a person whether a file that was matched only weakly is the cited text."""

from collections.abc import Iterable

from ledger_lint import files
from ledger_lint.cli import console, given
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.source_files import SourceFile
from ledger_lint.workflows.sources import weak_matches
from ledger_lint.workflows.sources.cited_works import CitedWorks

_ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "": None}


def settled(works: CitedWorks, keys: Iterable[str]) -> CitedWorks:
    """The works as they stand once the person has answered for these keys."""
    for key in dict.fromkeys(keys):
        for source in weak_matches.weak_matches(works, key):
            if (is_cited := _ask(works, key, source)) is not None:
                _keep_answer(works, key, source, is_cited)
                works = CitedWorks(works.path, works.project.options)
            if is_cited:
                break
    return works


def _ask(works: CitedWorks, key: str, source: SourceFile) -> bool | None:
    title = works.wanted(key).title
    console.say(f"{files.display_name(source.file)} {source.doubt}.")
    console.say(f"You cite {key}{f', “{title}”' if title else ''}. Please open the file and look.")
    while True:
        answer = given.ask(
            "Is it the whole text, in the version that you cite? (y, n, or Enter for later)", ""
        )
        if answer.lower() in _ANSWERS:
            return _ANSWERS[answer.lower()]


def _keep_answer(works: CitedWorks, key: str, source: SourceFile, is_cited: bool) -> None:
    try:
        if is_cited:
            console.say(f"Copied it to {files.display_name(weak_matches.accept(works, key, source.file))}.")
        else:
            weak_matches.pass_over(works, key, source.file)
            console.say(f"It is no longer used for {key}.")
    except LedgerLintError as error:
        console.warn(f"warning: The answer was not kept: {error}")
