"""Questions at a terminal."""

import re
from collections.abc import Sequence

import click

from ledger_lint.identifiers import DOI_LINK, bare_doi
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import DEFAULT_VERSION
from ledger_lint.text.messages import printable

QUOTE_QUESTION = "Quote, word for word (end with an empty line)"


def ask(question: str, default: str | None = None, choices: Sequence[str] = ()) -> str:
    label = f"{question} ({', '.join(choices)})" if choices else question
    label += f" [{printable(default)}]" if default else ""
    kind = click.Choice(choices, case_sensitive=False) if choices else None
    return str(click.prompt(label, default, type=kind, show_default=False, show_choices=False)).strip()


def choices_for(field: str) -> Sequence[str]:
    choices: list[str] = schema.load(f"ledger-{DEFAULT_VERSION}")["properties"][field]["enum"]
    return choices


def with_further_lines(first: str) -> str:
    """Text pasted from a PDF has line breaks, which must not answer the next questions."""
    lines = [first]
    while line := click.prompt("", "", show_default=False, prompt_suffix=""):
        lines.append(line.strip())
    return " ".join(lines).strip()


def identifier_field(typed: str) -> dict[str, str]:
    # A mistyped DOI goes to the `doi` field too, so that the refusal says what is wrong with it.
    if (doi := bare_doi(typed)) or re.match(rf"(?i:doi:)|10\.|{DOI_LINK}", typed):
        return {"doi": doi or typed}
    if isbn := re.fullmatch(r"(?i)(?:isbn:?\s*)?([0-9][0-9X -]+)", typed):
        return {"isbn": isbn[1]}
    return {"url" if re.match(r"https?://|www\.", typed) else "no_identifier_reason": typed}
