"""A failing and a passing example of each rule, which `tests/docs/test_rule_examples.py` runs.

Each family of rules has a YAML file here. Its examples are a few steps that start from the valid project in
`project.yaml`, so they need to show only the lines that matter.
"""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ledger_lint.findings import Rule

LEDGER = "evidence.ledger.yaml"


class Step(NamedTuple):
    """A command, or some lines of a file. It has `run`, `has`, `add`, or `was` with `now`."""

    run: str = ""
    file: str = LEDGER
    has: str = ""
    """Lines that the file holds already."""
    add: str = ""
    """Lines for the end of the file, which may be new."""
    times: int = 1
    """How often they are added."""
    was: str = ""
    now: str = ""
    """What takes the place of `was`. Its further lines are indented like its first."""
    hidden: bool = False
    """The example needs this step, but its reader does not."""


class Example(NamedTuple):
    fails: tuple[Step, ...]
    passes: tuple[Step, ...]
    given: tuple[Step, ...] = ()
    """What comes before either."""
    story: str = ""
    """A sentence for what the steps do not show."""
    committed: bool = False
    """Whether the project starts as a commit in git."""
    options: str = ""
    """Those of the lint that follows the steps."""


def project() -> dict[str, str]:
    """The text of each file that the examples start from."""
    return _load("project")


def examples(family: str) -> dict[str, Example]:
    found = _load(family.lower().replace(" ", "_"))
    return {name: Example(**fields | _steps(fields)) for name, fields in found.items()}


def example_of(rule: Rule) -> Example | None:
    return examples(rule.family).get(rule.name)


def _steps(fields: dict[str, Any]) -> dict[str, tuple[Step, ...]]:
    return {
        part: tuple(Step(**step) for step in fields.get(part, ())) for part in ("given", "fails", "passes")
    }


@cache
def _load(name: str) -> dict[str, Any]:
    import yaml

    loaded: dict[str, Any] = yaml.safe_load((files(__name__) / f"{name}.yaml").read_bytes())
    return loaded
