"""Acronyms and terms of the glossaries, acronym and acro packages."""

import re

from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner
from ledger_lint.manuscript.readers.unread import BY_COMMAND
from ledger_lint.text import tex_symbols

_FIELD = r"(?:^|,)\s*(name|text|short|long)\s*=\s*(\{(?:[^{}]|\{[^{}]*+\})*+\}|[^,]*)"
_FIRST_USES = ("gls", "glspl", "ac", "acp")
_LONG = ("acl", "aclp", "acrlong", "acrlongpl", "glsentrylong", "glsxtrlong")
_FULL = ("acf", "acfp", "acrfull", "acrfullpl", "glsxtrfull", "glsfirst")
_SHORT = ("acs", "acsp", "acrshort", "acrshortpl", "glsentryshort", "glsxtrshort", "glstext", "glsentrytext")


def _new_acronym(scanner: Scanner, call: Call) -> int:
    tex, at = call.tex, call.at
    parts: list[str] = []
    for _ in range(3 if call.name in ("newacronym", "newabbreviation") else 2):
        short = tex.option(at) if len(parts) == 1 else None
        if part := tex.group(tex.after_options(at)):
            parts += [tex[short], tex[part]] if short else [tex[part]]
            at = part.after
    scanner.reading.pass_over(BY_COMMAND, tex.source, call.at, at)
    if len(parts) > 1:
        scanner.acronyms[parts[0]] = (tex_symbols.plain(parts[-2]), tex_symbols.plain(parts[-1]))
    return at


def _new_entry(scanner: Scanner, call: Call) -> int:
    """Reads a glossary entry. Its description is printed in the glossary, where it may cite."""
    tex = call.tex
    label = tex.group(call.at)
    settings = tex.group(label.after) if label else None
    if not label or not settings:
        return call.at
    fields = {name: tex_symbols.plain(value) for name, value in re.findall(_FIELD, tex[settings])}
    short = fields.get("short") or fields.get("text") or fields.get("name") or tex[label]
    scanner.acronyms[tex[label]] = (short, fields.get("long", ""))
    if cited := re.search(r"(?:^|,)\s*cite\s*=", tex[settings]):
        scanner.reading.suspect(BY_COMMAND, tex.source, settings.start + cited.end())
    with scanner.prose.set_apart():
        scanner.scan(tex, settings)
    return settings.after


def _use(scanner: Scanner, call: Call) -> int:
    """Prints a term. The first use spells an acronym out, and later ones do not."""
    label = call.tex.group(call.tex.after_options(call.at))
    if not label:
        return call.at
    name, key = call.name.lower(), call.tex[label]
    if key not in scanner.acronyms:
        scanner.prose.hole("" if key.isalpha() else key)
    short, long = scanner.acronyms.get(key, (key if key.isalpha() else "", ""))
    plural = "s" if short and name.endswith(("p", "pl")) else ""
    printed = short + plural
    if long and name in _LONG:
        printed = long + plural
    elif long and (name in _FULL or (key not in scanner.spelled_acronyms and name in _FIRST_USES)):
        printed = f"{long}{plural} ({printed})"
        scanner.spelled_acronyms.add(key)
    scanner.prose.add(printed, call.tex.source, call.start)
    return label.after


def _reset(scanner: Scanner, call: Call) -> int:
    scanner.spelled_acronyms.clear()
    return call.at


HANDLERS: dict[str, Handler] = {
    **{form: _use for name in (*_FIRST_USES, *_LONG, *_FULL, *_SHORT) for form in (name, name.title())},
    **dict.fromkeys(("newacronym", "newabbreviation", "acrodef", "acro", "newacro"), _new_acronym),
    **dict.fromkeys(("newglossaryentry", "DeclareAcronym"), _new_entry),
    **dict.fromkeys(("glsresetall", "acresetall"), _reset),
}
