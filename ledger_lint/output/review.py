"""A review's result, for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any


def lines(result: Mapping[str, Any]) -> Iterator[str]:
    """The lines hold text from files, so print them safely."""
    if result["verdict"] is None:
        yield f"{result['ledger']} has not been reviewed."
        yield "Run `ledger-lint verify`, then ask your agent for a review, or fill in what `--form` prints."
        return
    reviewer = result["reviewer"]
    model = f" ({reviewer['model']})" if "model" in reviewer else ""
    yield f"{result['ledger']}: {result['verdict']}, grade {result['grade']}"
    yield f"Review {result['round']}, on {result['date']}, by {reviewer['by']}{model}"
    if result["changed"]:
        yield f"Out of date: {' and '.join(result['changed'])} changed since."
    for point in result["open"]:
        place = f"{point['record']}: " if point["record"] else ""
        yield f"  {point['verdict']:<5}  {place}{point['reason']}."
        if point["note"]:
            yield f"         {' '.join(point['note'].split())}"
    yield from (f"Note: {note}" for note in result["notes"])
    yield result["next"]
