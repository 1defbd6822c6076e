import click

from ledger_lint import checks
from ledger_lint.cli import console
from ledger_lint.output import rule_reference


@click.command("rule")
@click.argument("name", required=False)
@click.option("--markdown", is_flag=True, help="Print the whole rule reference as Markdown.")
def command(name: str | None, markdown: bool) -> None:
    """List the rules, or explain one with an example."""
    if name:
        checks.require_known([name])
        console.write(rule_reference.explanation(checks.all_rules()[name]))
    else:
        console.write(rule_reference.reference() if markdown else rule_reference.rule_list())
