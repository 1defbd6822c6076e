"""A review's result, for the terminal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ledger_lint.text.messages import count


def lines(result: Mapping[str, Any]) -> Iterator[str]:
    """The lines hold text from files, so print them safely."""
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
    yield from (f"Note: {note}" for note in result["notes"])
    yield result["next"]


def _verdict(result: Mapping[str, Any]) -> Iterator[str]:
    reviewer = result["reviewer"]
    model = f" ({reviewer['model']})" if "model" in reviewer else ""
    yield f"{result['ledger']}: {result['verdict']}, grade {result['grade']}"
    yield f"Review {result['round']}, on {result['date']}, by {reviewer['by']}{model}"
    if result["changed"]:
        yield f"Out of date: {' and '.join(result['changed'])} changed since."
    yield from _points(result["open"])


def _points(points: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for point in points:
        place = f"{point['record']}: " if point["record"] else ""
        yield f"  {point['verdict']:<5}  {place}{point['reason']}."
        if point["note"]:
            yield f"         {' '.join(point['note'].split())}"
