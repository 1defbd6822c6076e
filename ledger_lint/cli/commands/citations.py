import json
from pathlib import Path

import click

from ledger_lint import files
from ledger_lint.cli import console
from ledger_lint.project.options import Options


@click.command("citations")
@click.argument("manuscript", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format", "format_", type=click.Choice(["text", "json"]), default="text", help="The list's form."
)
def command(manuscript: Path, format_: str) -> None:
    """List a manuscript's citations, with a draft record for each uncovered one."""
    from ledger_lint.output.json_text import to_json
    from ledger_lint.workflows.citations import list_citations

    listing = list_citations(manuscript, Options())
    if format_ == "json":
        console.write(to_json(listing.to_json()))
        return
    for cited in listing.citations:
        place = f"{files.display_name(cited.file)}:{cited.line}:{cited.column}"
        console.say(f"{place}: {'covered' if cited.covered else 'uncovered'} {cited.key}")
        draft = cited.draft and json.dumps(cited.draft, ensure_ascii=False)
        for label, text in (("sentence", cited.sentence), ("draft", draft), ("note", cited.note)):
            if text:
                console.say(f"  {label}: {text}")
    for reason in listing.not_checked:
        console.say(f"not checked: {reason}")
    covered = sum(cited.covered for cited in listing.citations)
    console.say(f"{covered:,} of {len(listing.citations):,} citations covered.")
