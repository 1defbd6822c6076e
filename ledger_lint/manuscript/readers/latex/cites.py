"""The citation commands of LaTeX, natbib, biblatex, apacite, csquotes and their kin."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Tex, without_comments

_STANDARD = re.compile(
    r"""
      cite (?:al)? [tp]?                                                    # citealp
    | cite (?:author|fullauthor|year|yearpar|num|n|title|date|url|[tp]alias|online|asnoun)
    | cite (?:a|np|field|name|list)                                         # citefield
    | (?:paren|text|auto|smart|super|foot|full|footfull|online|short) cites?  # parencites
    | cites
    | footcitetexts?
    | [pf]? notecite                                                        # pnotecite
    | (?:[pstaf]|ft)? volcites?                                             # ftvolcite
    | newcite
    | bibentry
    | (?:mask)? (?:full|short)? cite (?:a|(?:author|year)?(?:np)?)          # maskciteauthornp
    """,
    re.VERBOSE,
)
_OTHER = re.compile(r"cite(?!d$)[a-z]*|[a-z]+cite(?:s|[tp]|al[tp]|a|np|author|year)?(?:np)?")
_NOT_CITING = re.compile(
    r"""
      nocite|need|todo|missing|style|color|font                             # citeneeded
    | ^ (?:ex|re|in|add|bib|un|cal|new) cites? $                            # excite
    | ^ (?:declare|def|set|at)                                              # ateverycite
    | ^ cite (?:text|form|left|right|mid|punct|dash|reset|index.*|me|here|this|.*(?:true|false)) $
    """,
    re.VERBOSE,
)
_TEXTUAL = re.compile(r"^text|^cite(?:t|alt|a|online|asnoun|gen|poss?)$|author|year|title|name|poss|^newcite")
_QUOTING = re.compile(r"(foreign|hyphen|hybrid)?(?:text|block)cquote")
_KEY = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_NOT_IN_KEYS = re.compile(r"[\\#{}]")


class Command(NamedTuple):
    textual: bool
    is_standard: bool
    is_multiple: bool = False
    arguments_before: int = 0
    arguments_after: int = 0


@cache
def command_named(name: str) -> Command | None:
    """How a command cites, if it does. Classes bring their own, so the name's form decides for the rest."""
    name = name.lower()
    if quoting := _QUOTING.fullmatch(name):
        return Command(False, True, arguments_before=int(bool(quoting[1])))
    is_standard = bool(_STANDARD.fullmatch(name))
    if not is_standard and (not _OTHER.fullmatch(name) or _NOT_CITING.search(name)):
        return None
    return Command(
        textual=bool(_TEXTUAL.search(name)),
        is_standard=is_standard,
        is_multiple=name.endswith("cites"),
        arguments_before=int("volcite" in name),
        arguments_after=int(name in ("citefield", "citename", "citelist")),
    )


def arguments(command: Command, tex: Tex, at: int) -> list[tuple[list[Argument], Argument]]:
    """The notes and the key list of each citation in the command."""
    found: list[tuple[list[Argument], Argument]] = []
    at = tex.after_star(at)
    while True:
        notes = []
        for _ in range(2 if command.is_multiple and not found else 0):
            if note := tex.option(at, "()"):
                notes.append(note)
                at = note.after
        at = _after_apacite_note(tex, tex.after_groups(at, command.arguments_before))
        while note := tex.option(at):
            notes.append(note)
            at = note.after
        keys = tex.group(at)
        is_sure = command.is_standard and not found
        if not keys or not (is_sure or _looks_like_keys(tex[keys])):
            return found
        found.append((notes, keys))
        at = keys.after
        if not command.is_multiple:
            return found


def _after_apacite_note(tex: Tex, at: int) -> int:
    end = tex.text.find(">", at, at + 200) if tex.text.startswith("<", at) else -1
    return at if end < 0 else end + 1


def _looks_like_keys(text: str) -> bool:
    return not re.search(r"[^,\s]\s++[^,\s]|\\", without_comments(text))


def has_citation(definition: str) -> bool:
    called = re.findall(r"\\([a-zA-Z]+)\*?[\[{]", without_comments(definition))
    return any(command and command.is_standard for command in map(command_named, called))


def has_unknown_macro(keys: str) -> bool:
    """Whether a key list holds a macro, such as a loop's variable. Notes in brackets do not count."""
    if "\\" not in keys:
        return False
    return bool(re.search(r"\\[a-zA-Z]", re.sub(r"\[[^\[\]]*\]", "", without_comments(keys))))


def keys_in(text: str) -> Iterator[tuple[str, int]]:
    """Each key of a list, and its offset."""
    text = without_comments(text)
    if "[" in text:  # REVTeX puts notes inside the list: `\cite{[See ][, p. 3]a,*b}`
        text = re.sub(r"(?:^|(?<=,))[\s*]*+(?:\[[^\[\]]*+\]\s*+)+", lambda notes: " " * len(notes[0]), text)
    for found in _KEY.finditer(text):
        key = found[0].removeprefix("*").replace("\\_", "_")
        if key and len(key) < 500 and "\n" not in key and not _NOT_IN_KEYS.search(key):
            yield key, found.start()
