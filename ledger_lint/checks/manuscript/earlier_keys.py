"""A baseline may know a Word citation by another key than it is shown under now."""

from ledger_lint.findings import Problem
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.readers.docx.made_up_keys import plain_part
from ledger_lint.project import policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.model import Project


def under_known_keys(project: Project, coverage: Coverage, problems: list[Problem]) -> list[Problem]:
    """Files each gap under a key of its work that the baseline still has room for, its own first.

    A number, as in `ito2020-2`, may have passed to a namesake since, so any of them can use what is left.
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
