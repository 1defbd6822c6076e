"""What a user hands in: answers at a terminal, or records and changes as JSON, JSON Lines or YAML."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ledger_lint import files, git, limits
from ledger_lint.document.model import Format, parse_text
from ledger_lint.document.syntax import Fault
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.signature import Signature
from ledger_lint.text.decoding import SAVE_AS_UTF8, decode_exactly
from ledger_lint.text.messages import printable


def at_terminal() -> bool:
    """Whether a person can be asked. Windows calls NUL a terminal, so the output must be one too."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask(question: str, default: str | None = None, choices: Sequence[str] = ()) -> str:
    label = f"{question} ({', '.join(choices)})" if choices else question
    label += f" [{printable(default)}]" if default else ""
    kind = click.Choice(choices, case_sensitive=False) if choices else None
    return str(click.prompt(label, default, type=kind, show_default=False, show_choices=False)).strip()


def provenance(by: str, model: str | None) -> dict[str, str]:
    return {"by_type": "agent", "by": by, "model": model} if model else {"by_type": "human", "by": by}


def signature(by: str | None, model: str | None) -> Signature:
    return Signature.today(provenance(by or "", model))


def git_name(near: Path) -> str | None:
    """The user's name as git knows it at this file or folder."""
    return git.user_name(near if near.is_dir() else near.parent) or os.environ.get("GIT_AUTHOR_NAME")


def own_name(near: Path) -> str:
    """The user's name as git knows it, or else as they give it."""
    if name := git_name(near) or (ask("Your name") if at_terminal() else None):
        return name
    raise click.UsageError("Say who you are: give --by NAME.")


def read_objects(file: Path | None) -> list[dict[str, Any]]:
    """One object or a list of them, from a file, or from stdin for None and `-`."""
    from ledger_lint.document.cut_values import refuse_cut_values

    if file and str(file) != "-":
        name, data = file.name, files.read_bytes(file, limits.REQUEST + 1)
    else:
        name, data = "the input", sys.stdin.buffer.read(limits.REQUEST + 1) if sys.stdin else b""
    if len(data) > limits.REQUEST:
        raise Refused(f"{name} {limits.exceeded(limits.REQUEST)}. Split it into several parts.")
    try:
        text = decode_exactly(data)
    except UnicodeDecodeError:
        raise Refused(
            f"{name} is not UTF-8, so its accented letters could be misread. {SAVE_AS_UTF8}"
        ) from None
    if not text.strip():
        raise LedgerLintError(f"{name} is empty; it should be JSON or YAML.")
    text = re.sub(r"\r\n?", "\n", text)
    document = parse_text(Path(name), text, _format_of(text))
    if document.faults:
        places = ((document.lines.position(fault.offset)[0], fault) for fault in document.faults[:10])
        reasons = [f"line {line}: {_fault_in_words(fault)}" for line, fault in places]
        raise Refused(f"{name} does not parse:", reasons)
    refuse_cut_values(document)
    objects = document.value if isinstance(document.value, list) else [document.value]
    if not objects or not all(isinstance(one, dict) for one in objects):
        raise Refused(f"{name} should hold fields with their values, such as `claim: ...`.")
    return objects


def _fault_in_words(fault: Fault) -> str:
    return f"{'A field ' if fault.kind == 'duplicate-key' else ''}{fault.message} {fault.help}"


def _format_of(text: str) -> Format:
    """The format that the text starts in. What starts like JSON is never YAML, which forgives more."""
    if not re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return "yaml"
    return "jsonl" if re.match(r"\s*\{.*\}[ \t,]*\n\s*\{", text) else "json"
