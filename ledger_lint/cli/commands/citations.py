import json
from collections import Counter
from pathlib import Path

import click

from ledger_lint import files
from ledger_lint.cli import console, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.cli.options import PATH
from ledger_lint.project.options import Options
from ledger_lint.text.messages import place_name


@click.command("citations")
@click.argument("manuscript", required=False, type=PATH)
@click.option("--key", metavar="KEY", help="Only the citations of this key.")
@click.option("--file", type=PATH, metavar="FILE", help="Only the citations in this part of the manuscript.")
@options.as_json
def command(manuscript: Path | None, key: str | None, file: Path | None, as_json: bool) -> None:
    """List a manuscript's citations with their states, and a draft record for each that has none.

    New gaps come first, then those in the baseline. Without MANUSCRIPT it is that of the ledger.
    """
    from ledger_lint.engine.states import counted
    from ledger_lint.output.json_text import to_json
    from ledger_lint.workflows.sources.citations import list_citations

    listing = list_citations(ledger_or_default(manuscript), Options(), key, file)
    if as_json:
        console.write(to_json(listing.to_json()))
        return
    for cited in sorted(listing.citations, key=lambda one: (not one.needs_work, one.covered)):
        place = place_name(files.display_name(cited.file), cited.line, cited.column)
        remark = " (left for later)" if cited.baselined else ""
        console.say(
            f"{place}: {cited.state} {cited.key}{remark}{f': {cited.reason}' if cited.reason else ''}"
        )
        draft = cited.draft and json.dumps(cited.draft, ensure_ascii=False)
        source = None
        if not cited.covered:
            source = "you have a copy" if cited.has_source else "no copy"
        sentence = cited.sentence if cited.needs_work else None
        details = {"sentence": sentence, "source": source, "draft": draft, "note": cited.note}
        for label, text in details.items():
            if text:
                console.say(f"  {label}: {text}")
    for reason in listing.not_checked:
        console.say(f"not checked: {reason}")
    console.say(f"{counted(Counter(cited.state for cited in listing.citations))}.")
