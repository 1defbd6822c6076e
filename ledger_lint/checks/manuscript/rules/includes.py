"""`include-missing`: a part of the manuscript that was in git is gone."""

from ledger_lint.findings import Point, Problem, Rule

INCLUDE_MISSING = Rule(
    "include-missing",
    "Manuscript",
    "The manuscript names a chapter or bibliography that git had and that is gone.",
    """Nothing in a missing file can be checked, so deleting it would hide its faults. A file that git never
tracked or that git ignores is taken to be generated, and is reported as not checked.

Restore the file with git, or stop naming it. If it is generated now, add it to `.gitignore`.""",
)


def include_missing(name: str, place: Point) -> Problem:
    help = "Restore it, or stop naming it here. If it is generated now, add it to .gitignore."
    return Problem(INCLUDE_MISSING, place, f"{name} was in git, and is gone.", help, key=name)
