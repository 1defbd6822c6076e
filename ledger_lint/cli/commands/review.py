from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.cli.options import PATH_OR_STDIN
from ledger_lint.errors import Refused
from ledger_lint.ledger.signature import Signature
from ledger_lint.output.json_text import to_json
from ledger_lint.project.options import Options
from ledger_lint.review import guide, protocol, verdict
from ledger_lint.text.messages import count
from ledger_lint.workflows.review import answers, handout, status


@click.command("review")
@click.argument("ledger", type=PATH_OR_STDIN, required=False)
@click.option("--packet", is_flag=True, help="Print what a reviewer needs, quotes included, as JSON.")
@click.option("--form", is_flag=True, help="Print a blank review to fill in, as YAML.")
@click.option("--records", is_flag=True, help="Ask about the records alone: no look-up, and no verdict.")
@click.option("--all", "ask_all", is_flag=True, help="Also ask about records that were judged before.")
@click.option(
    "--submit", type=PATH_OR_STDIN, metavar="FILE", help="Record this review: JSON or YAML, - for stdin."
)
@click.option("--restart", is_flag=True, help="Allow three more rounds. For a person to decide.")
@click.option("--skill", is_flag=True, help="Print the guide for reviewers, as an Agent Skill.")
@options.sources
@options.as_json
def command(
    ledger: Path | None,
    packet: bool,
    form: bool,
    records: bool,
    ask_all: bool,
    submit: Path | None,
    restart: bool,
    skill: bool,
    sources: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Show or record a review of whether the sources back the claims.

    You or your agent judge; ledger-lint derives the verdict. Run `ledger-lint verify` first.
    Exits with 1 while a KILL, a MAJOR or a misused record stands, or if the review is refused.
    """
    if sum(map(bool, (packet, form, submit, restart, skill))) > 1:
        raise click.UsageError("Give only one of --packet, --form, --submit, --restart and --skill.")
    if (records or ask_all) and not (packet or form or submit):
        raise click.UsageError("--records and --all go with --packet or --form.")
    if skill:
        console.write(guide.skill())
        return 0
    ledger = ledger_or_default(ledger)
    chosen = Options(sources=sources)
    scope = handout.Scope(records, ask_all)
    if packet:
        console.write(to_json(handout.packet(ledger, chosen, scope)))
    elif form:
        console.write(handout.blank_form(ledger, chosen, scope))
    elif restart:
        _print(answers.restart(ledger, chosen), as_json)
    else:
        if submit:
            result = answers.submit(ledger, _read_answers(submit), chosen)
        else:
            result = status.show(ledger, chosen)
        _print(result, as_json)
        return int(status.is_failing(result))
    return 0


def _read_answers(file: Path) -> Any:
    first, *others = given.read_objects(file)
    if others:
        raise Refused("Give one review at a time.")
    return first


def _print(result: dict[str, Any], as_json: bool) -> None:
    if as_json:
        console.write(to_json(result))
    else:
        for line in _lines(result):
            console.say(line)


def _lines(result: Mapping[str, Any]) -> Iterator[str]:
    records = result["records"]
    if result["verdict"] is None and not records["judged"]:
        yield f"{result['ledger']} has not been reviewed."
        yield "Run `ledger-lint verify`, then ask your agent for a review, or fill in what `--form` prints."
        yield "To judge the records alone, with no look-up, fill in what `--records --form` prints."
        return
    judged = f"{records['judged']:,} of {count(records['total'], 'record')} judged"
    if result["verdict"] is None:
        yield f"{result['ledger']}: {judged}; no verdict on the whole text"
    else:
        yield from _verdict(result)
    if more := [point for point in records["open"] if point not in result.get("open", ())]:
        if result["verdict"] is not None:
            yield f"Judged since, record by record ({judged}):"
        yield from _points(more)
    if result["verdict"] not in protocol.FAILING:
        yield from _unsettled(result)
    yield from (f"Note: {note}" for note in result["notes"])
    yield result["next"]


def _verdict(result: Mapping[str, Any]) -> Iterator[str]:
    reviewer = result["reviewer"]
    who = Signature(date=result["date"], **reviewer).who
    yield f"{result['ledger']}: {result['verdict']}, grade {result['grade']}"
    yield f"Review {result['round']}, on {result['date']}, by {who}"
    if result["changed"]:
        yield f"Out of date: {' and '.join(result['changed'])} changed since."
    yield from _points(result["open"])


def _unsettled(result: Mapping[str, Any]) -> Iterator[str]:
    """The citations that stand in the way of a PASS, unless the review has named the same."""
    named = {point["reason"] for point in result.get("open", ())}
    reasons = (verdict.point_of_citations(alike).reason for alike in result["unsettled"])
    if new := [f"  {reason}." for reason in reasons if reason not in named]:
        yield "In the way of a PASS now:"
        yield from new


def _points(points: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for point in points:
        place = f"{point['record']}: " if point["record"] else ""
        yield f"  {point['verdict']:<5}  {place}{point['reason']}."
        if point["note"]:
            yield f"         {' '.join(point['note'].split())}"
