"""What the settings and flags make of a rule or a problem."""

from collections.abc import Iterable

from ledger_lint.findings import Finding, Outcome, Problem, Rule, Severity
from ledger_lint.project import baseline
from ledger_lint.project.model import Project


def is_enabled(project: Project, rule: Rule) -> bool:
    """Flags outrank settings."""
    options = project.options
    if rule.name in options.ignore:
        return False
    if options.select:
        return rule.name in options.select
    chosen = project.settings.rules.get(rule.name)
    if rule.applies_settings_itself or rule.name in options.require:
        return True
    if chosen is None and rule.name in project.settings.require:
        return True
    return rule.on_by_default if chosen is None else chosen != "off"


def is_ignored(project: Project, problem: Problem) -> bool:
    if not project.settings.ledgers or problem.rule.applies_settings_itself:
        return False
    ignore = project.settings.for_ledger(project.name(problem.ledger or problem.place.file)).ignore
    return any(problem.rule.name in ignore.get(name, ()) for name in (problem.record, problem.key) if name)


def severity_of(project: Project, problem: Problem) -> Severity:
    chosen = project.settings.rules.get(problem.rule.name)
    if chosen in ("error", "warning") and not problem.rule.applies_settings_itself:
        return "error" if chosen == "error" else "warning"
    return problem.severity or problem.rule.severity


def unwaived(project: Project, outcomes: Iterable[Outcome]) -> list[Problem]:
    """The problems that no setting or flag waives."""
    problems = (outcome for outcome in outcomes if isinstance(outcome, Problem))
    return [one for one in problems if is_enabled(project, one.rule) and not is_ignored(project, one)]


def errors_among(project: Project, outcomes: Iterable[Outcome]) -> list[Problem]:
    """The problems that no setting or flag waives or turns into a warning."""
    return [one for one in unwaived(project, outcomes) if severity_of(project, one) == "error"]


def baseline_key(project: Project, problem: Problem) -> baseline.Key:
    return (
        project.name(problem.ledger or problem.place.file),
        problem.rule.name,
        " ".join(filter(None, [problem.record or problem.key, problem.wording])),
    )


def to_finding(project: Project, problem: Problem) -> Finding:
    span, file = problem.place.span(), problem.place.file
    return Finding(
        rule=problem.rule.name,
        severity=severity_of(project, problem),
        path=project.name(file),
        line=span.line,
        column=span.column,
        record=problem.record,
        field=problem.field,
        message=problem.message,
        help=problem.help,
        fixable=problem.fix is not None,
        end_line=span.end_line,
        end_column=span.end_column,
        file=file,
    )
