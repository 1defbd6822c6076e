"""Each rule's failing example gives that rule's finding and no other, and its passing example gives none."""

import shlex
import shutil

import pytest

from ledger_lint.checks import all_rules
from ledger_lint.output.rule_examples import example_of, examples, project
from ledger_lint.output.rule_reference import example_text


def run(folder, line):
    command, _, saved_as = line.partition(" > ")
    program, *arguments = shlex.split(command)
    if program == "git":
        folder.git(*arguments)
    elif program == "cp":
        folder.write(arguments[1], folder.read(arguments[0]))
    elif program == "rm" and arguments[0] == "-r":
        shutil.rmtree(folder.path / arguments[1])
    elif program == "rm":
        (folder.path / arguments[0]).unlink()
    else:
        result = folder.run(*arguments)
        # A command that ends with a verdict or a lint exits with 1 in a failing example.
        assert program == "ledger-lint" and result.status != 2 and "refused" not in result.err, result
        if saved_as:
            folder.write(saved_as, result.out)


def edit(folder, step):
    text = folder.read(step.file) if (folder.path / step.file).exists() else ""
    if step.has:
        assert set(step.has.split("\n")) <= {line.strip() for line in text.split("\n")}
    elif step.add:
        folder.write(step.file, text + f"{step.add}\n" * step.times)
    else:
        before, after = text.split(step.was)
        line_start = before.rpartition("\n")[2]
        indent = line_start.removesuffix(line_start.lstrip())
        folder.write(step.file, before + step.now.replace("\n", f"\n{indent}") + after)


def start(folder):
    for name, text in project().items():
        folder.write(name, text)


def report_of(folder, name, side):
    example = example_of(all_rules()[name])
    assert example, f"{name} needs an example in ledger_lint/output/rule_examples/"
    start(folder)
    if example.committed:
        folder.git("init", "-q")
        folder.write(".gitignore", "sources/\n")
        folder.commit()
    for step in example.given + getattr(example, side):
        if step.run:
            run(folder, step.run)
        else:
            edit(folder, step)
    report = folder.lint(*example.options.split())
    assert report["summary"]["ledgers"] or report["findings"]
    return report


def test_the_project_is_clean_with_nothing_left_unchecked(folder):
    start(folder)
    report = folder.lint()
    assert (report["findings"], report["not_checked"], report["summary"]["quotes_found"]) == ([], [], 1)


@pytest.mark.parametrize("name", all_rules())
def test_the_failing_example_fails(folder, name):
    report = report_of(folder, name, "fails")
    assert {finding["rule"] for finding in report["findings"]} == {name}, report


@pytest.mark.parametrize("name", all_rules())
def test_the_passing_example_passes(folder, name):
    report = report_of(folder, name, "passes")
    assert report["findings"] == []
    # It must pass because the rule looked, not because it could not.
    assert name not in [entry["rule"] for entry in report["not_checked"]], report


def test_each_example_belongs_to_a_rule_and_can_be_read_at_a_glance():
    rules = all_rules().values()
    written = [(family, name) for family in {rule.family for rule in rules} for name in examples(family)]
    assert sorted(written) == sorted((rule.family, rule.name) for rule in rules)
    shown = {rule.name: example_text(example_of(rule)).splitlines() for rule in rules}
    assert [name for name, lines in shown.items() if len(lines) > 20 or max(map(len, lines)) > 115] == []


def test_the_command_shows_both_examples_but_no_hidden_step(folder):
    assert folder.run("rule", "quote-not-found").out.endswith(
        """
Example:

    sources/ash2020.txt  | Orchids flowered 11 days earlier on the grazed plots.

This fails:

    evidence.ledger.yaml | quote: Orchids flowered 11 days earlier on all grazed plots.

This passes:

    evidence.ledger.yaml | quote: Orchids flowered 11 days earlier on the grazed plots.
"""
    )
