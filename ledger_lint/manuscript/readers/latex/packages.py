"""Classes and packages that are kept with the paper. Only their definitions concern us."""

import re
from collections import Counter

from ledger_lint.manuscript.bibliography.tex.syntax import Tex, without_comments
from ledger_lint.manuscript.readers.latex import cites, includes, listings, macros, references, vocabulary
from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner
from ledger_lint.text import tex_symbols

_SUFFIXES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}
_SHARED_NAME = re.compile(r"latin\d+|cp\d+|koi8-[ru]")
"""The names of encodings that TeX and Python have in common."""
_TEX_NAMES = {
    "ansinew": "cp1252",
    "cp437de": "cp437",
    "iso88595": "iso8859-5",
    "applemac": "mac-roman",
    "macce": "mac-latin2",
    "maccyr": "mac-cyrillic",
}


def _package(scanner: Scanner, call: Call) -> int:
    tex, reading = call.tex, scanner.reading
    names = tex.group(tex.after_options(call.at))
    if not names:
        return call.at
    scanner.is_german |= "german" in tex.text[call.at : names.after]
    if re.search(r"inputen[cx]|documentclass", tex[names] + call.name):
        _note_encoding(scanner, call)
    if call.name == "documentclass":
        reading.has_preamble |= tex[names] not in ("standalone", "subfiles")
        if tex[names] in ("ltxdoc", "ltxguide", "l3doc"):
            scanner.short_verbatim.add("|")
        scanner.in_preamble = "\\begin{document}" in tex.text
    folders = [scanner.folders[-1], *includes.input_path(scanner)]
    for name in includes.file_name(scanner, tex, names).split(","):
        file = reading.find([name.strip() + _SUFFIXES[call.name]], folders)
        if file and not reading.is_too_deep and (source := reading.load(file)):
            with reading.deeper():
                _read_definitions(scanner, Tex(source))
    return names.after


def _code_page_named(option: str) -> str | None:
    """Python's name for the encoding that an option of `inputenc` names. None for UTF-8 and other options."""
    name = option.strip().lower()
    return _TEX_NAMES.get(name, name if _SHARED_NAME.fullmatch(name) else None)


def _note_encoding(scanner: Scanner, call: Call) -> None:
    """Notes the last encoding among the options. Those of the class are handed to every package."""
    if options := call.tex.option(call.at):
        for name in re.findall(r"[\w-]+", without_comments(call.tex[options])):
            scanner.reading.code_page = _code_page_named(name) or scanner.reading.code_page


def _change_encoding(scanner: Scanner, call: Call) -> int:
    if not (named := call.tex.group(call.at)):
        return call.at
    reading, code_page = scanner.reading, _code_page_named(call.tex[named])
    if scanner.in_preamble:
        reading.code_page = code_page
    else:
        reading.next_code_page = code_page or "cp1252"
    return named.after


def _read_definitions(scanner: Scanner, tex: Tex) -> None:
    commands = "|".join([*macros.DEFINERS, *_SUFFIXES, *_OBEYED])
    wanted = re.compile(rf"%[^\n]*|\\({commands})(?![a-zA-Z@])|\\.")
    mentions = Counter(re.findall(r"\\([a-zA-Z@]+)", without_comments(tex.text)))
    at = 0
    while found := wanted.search(tex.text, at):
        command, at = found[1], found.end()
        if command in macros.DEFINERS:
            name, macro, after = macros.DEFINERS[command](tex, at)
            if macro and _is_wanted(scanner, name, macro, is_sole=mentions[name] == 1):
                scanner.define(command, tex, at)
            at = after
        elif command:
            handler = _package if command in _SUFFIXES else _OBEYED[command]
            at = handler(scanner, Call(tex, command, found.start(), at))


def _is_wanted(scanner: Scanner, name: str, macro: macros.Macro, *, is_sole: bool) -> bool:
    if macro.cites or name == "input@path" or re.search(r"\\(?:bibliography|addbibresource)\{", macro.body):
        return True
    # Among several definitions, one that drops its argument may hold under just one of the options.
    is_safe = is_sole or not macro.parameters or f"#{len(macro.parameters)}" in macro.body
    return is_safe and not (macro.is_program() or "@" in macro.body or _has_meaning(scanner, name))


def _has_meaning(scanner: Scanner, name: str) -> bool:
    """Whether we know the command already. Classes redefine such to restyle them, which changes no word."""
    is_standard = (
        name in vocabulary.UNPRINTED_ARGUMENTS or name in tex_symbols.SYMBOLS or name in tex_symbols.ACCENTS
    )
    return is_standard or name in scanner.handlers or bool(cites.command_named(name))


_OBEYED = {
    name: references.HANDLERS[name] for name in ("addbibresource", "newcites")
} | listings.SHORT_VERBATIM
HANDLERS: dict[str, Handler] = {**dict.fromkeys(_SUFFIXES, _package), "inputencoding": _change_encoding}
