"""Which of a key's gaps the baseline excuses, since it only counts them."""

from collections.abc import Sequence
from pathlib import Path

from ledger_lint import git
from ledger_lint.findings import Place, Problem
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.made_up_keys import plain_part
from ledger_lint.manuscript.model import Citation, Manuscript
from ledger_lint.memo import computed_once
from ledger_lint.project import policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.change import bases_of, tips_of
from ledger_lint.project.model import Project
from ledger_lint.text.decoding import decode

_CONTEXT = 40


def recency(project: Project, coverage: Coverage, place: Place, claim: Sequence[int]) -> tuple[bool, ...]:
    """Sorts higher the more recently the words around these citations were written."""
    tip, bases = tips_of(project)[0], bases_of(project).bases if project.options.since else ()
    refs = (tip, *(base.commit for base in bases), f"{tip}~1")
    manuscript = coverage.manuscript
    if manuscript.unit != "line":
        cited = {_in_context(manuscript, manuscript.citations[number]) for number in claim}
        return tuple(cited.isdisjoint(_cited_at(project, ref, manuscript.main)) for ref in refs)
    lines, (number, column) = _lines(project, place.file), place.span()[:2]
    line = lines[number - 1] if number <= len(lines) else ""
    words = " ".join(line[max(column - _CONTEXT, 0) : column + _CONTEXT // 2].split())
    return tuple(words not in _text_at(project, ref, place.file) for ref in refs)


def _in_context(manuscript: Manuscript, citation: Citation) -> tuple[str, str]:
    before = manuscript.prose[max(citation.offset - _CONTEXT, 0) : citation.offset]
    return plain_part(citation.numbered_key or citation.key), before.rpartition("\n")[2]


@computed_once
def _cited_at(project: Project, ref: str, main: Path) -> set[tuple[str, str]]:
    from ledger_lint.manuscript.readers.read import read_manuscript

    if not (commit := project.candidates.in_git and git.commit_of(project.root, ref)):
        return set()
    earlier = read_manuscript(project.tree_at(commit), main, [project.boundary])
    return {_in_context(earlier, citation) for citation in earlier.citations}


@computed_once
def _lines(project: Project, file: Path) -> list[str]:
    return decode(project.tree.read_bytes(file)).text.replace("\r\n", "\n").split("\n")


@computed_once
def _text_at(project: Project, ref: str, file: Path) -> str:
    data = project.objects.data(f"{ref}:{project.name(file)}") if project.candidates.in_git else None
    return " ".join(decode(data or b"").text.split())


def under_known_keys(project: Project, coverage: Coverage, problems: list[Problem]) -> list[Problem]:
    """The problems, each matched to an unused baseline entry: by its current key, then by earlier ones.

    A baseline may know a Word citation by another key than it has now. A number, as in `ito2020-2`,
    may have passed to a namesake since, so any of them can use what is left.
    """
    left, filed = allowance_of(project).copy(), dict[int, Problem]()
    in_baseline: dict[str, list[str]] = {}
    for key in sorted({key for _, _, key in left}):
        in_baseline.setdefault(plain_part(key), []).append(key)
    numbered = coverage.numbered_keys
    own = {key: [key] for key in numbered}
    earlier = {key: coverage.other_keys(key) for key in numbered}
    of_namesakes = {key: in_baseline.get(plain_part(numbered[key]), []) for key in numbered}
    for choices in (own, earlier, of_namesakes):
        for number, problem in enumerate(problems):
            keys = () if number in filed else choices.get(problem.key or "", ())
            filings = (problem._replace(key=key) for key in keys)
            if filing := next((one for one in filings if left[policy.baseline_key(project, one)] > 0), None):
                left[policy.baseline_key(project, filing)] -= 1
                filed[number] = filing
    return [filed.get(number, problem) for number, problem in enumerate(problems)]
