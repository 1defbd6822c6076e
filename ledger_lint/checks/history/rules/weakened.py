"""`check-weakened`: a change that excuses itself."""

from typing import NamedTuple

from ledger_lint.findings import Place, Problem, Rule, Severity

CHECK_WEAKENED = Rule(
    "check-weakened",
    "History",
    "A change makes ledger-lint check less than it did.",
    """This rule compares with an earlier commit, as the hook and the Action do through `--since`.
Reported, each at its line, are a new `exclude` or `ignore`, a lowered rule, a baseline that grew, and
any other setting that checks less. So are a dropped header, a `work.location` that no longer leads to a
manuscript, a deleted lock file or review log, and a ledger that was renamed without its log. Adopting a
paper with `init` is not.

If you mean it, there is nothing to do: the warning ends once the change is part of the commit compared
with. To lower this rule or turn it off takes effect only from then on, too.""",
    "warning",
    applies_settings_itself=True,
)


class Waiver(NamedTuple):
    """One way in which less is checked."""

    kind: str
    path: str
    subject: str
    rule: str
    sentence: str = ""
    """What happened, to follow "Since HEAD,"."""
    place: Place | None = None

    @property
    def row(self) -> tuple[str, str, str, str]:
        """Its row in the Action's summary, which also tells it from other waivers."""
        return self.kind, self.path, self.subject, self.rule


def weakened(waiver: Waiver, since: str, severity: Severity) -> Problem:
    assert waiver.place is not None
    help = "If you mean to check less, go ahead. Otherwise undo it, and mend what it hides."
    return Problem(
        CHECK_WEAKENED, waiver.place, f"Since {since}, {waiver.sentence}.", help, severity=severity
    )
