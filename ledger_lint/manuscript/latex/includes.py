"""The commands that bring in other files: text, local packages and bibliographies."""

import re
from pathlib import Path

from ledger_lint import files
from ledger_lint.manuscript.latex import cites, macros, symbols, vocabulary
from ledger_lint.manuscript.latex.scanner import Call, Handler, Scanner
from ledger_lint.manuscript.latex.syntax import Span, Tex, without_comments
from ledger_lint.manuscript.model import Source, Unread
from ledger_lint.text import printable

_CHUNK = r"(?m)^[ \t]*<<[^\n]*>>=[^\n]*(?:\n(?![ \t]*@(?:\s|$))[^\n]*)*+(?:\n[ \t]*@)?"


def read_file(scanner: Scanner, source: Source) -> None:
    if source.file.suffix.lower() != ".rnw":
        scanner.read(source)
        return
    for child in re.finditer(r"(?m)^<<[^\n]*?child *= *['\"]([^'\"\n]+)", source.text):
        position = source.position(child.start())
        scanner.reading.miss(f"the child document `{child[1][:120]}` is not followed", position)
    text = re.sub(_CHUNK, lambda chunk: re.sub(r"[^\n]", " ", chunk[0]), source.text)
    scanner.read(Source(source.file, text))


def _file_name(scanner: Scanner, tex: Tex, span: Span) -> str:
    name = scanner.spelled_out(without_comments(tex[span]))
    return re.sub(r'\\(?:string|detokenize|subfix)\b *|["{}]|\\(?=_)', "", name).strip()


def _folders(scanner: Scanner, call: Call) -> list[Path]:
    """TeX looks beside the main file. People also compile from other folders, so those come next."""
    above = scanner.reading.folders_above(scanner.reading.main.parent)
    return list(dict.fromkeys([*scanner.folders, call.tex.source.file.parent, *above]))


def _follow(scanner: Scanner, call: Call, name: str, folders: list[Path]) -> None:
    if not name or "#" in name or name.endswith(vocabulary.PICTURES):
        return
    names = [name] if name.lower().endswith(".tex") else [f"{name}.tex", name]
    if not scanner.reading.find(names, folders) and _is_no_loss_of_text(scanner, call, name, folders):
        return
    source = scanner.reading.include(names, folders, call.position)
    if source and source.file.suffix == ".bbl":
        scanner.reading.bibliographies[source.file] = None
    elif source:
        outer = scanner.folders
        if call.name not in ("input", "include", "InputIfFileExists"):
            scanner.folders = [folders[0] if call.name in _IMPORTS else source.file.parent, *outer]
        read_file(scanner, source)
        scanner.folders = outer


def _is_no_loss_of_text(scanner: Scanner, call: Call, name: str, folders: list[Path]) -> bool:
    """For a file that is absent. Notes what is lost instead, if anything."""
    reading = scanner.reading
    if call.name == "InputIfFileExists" or name.removesuffix(".tex") in vocabulary.DISTRIBUTION_FILES:
        return True
    if name.endswith(".bbl"):
        reading.add_bibliography([name], folders, call.position)
        return True
    if scanner.in_preamble and not re.search(r"(?i)abstract|summary", name):
        reason = printable(f"the included file {reading.why_not_found(name, folders[0])}")
        reading.unread_preamble.append(Unread(reason, call.position))
        return True
    return False


def _input(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    span = tex.group(tex.after_options(call.at))
    if not span:
        bare = re.compile(r'[ \t]+("[^"\n]+"|[^\s{}%\\]+)').match(tex.text, call.at)
        if not bare:
            return call.at
        span = Span(*bare.span(1), bare.end())
    if call.name != "input":
        scanner.prose.end_paragraph()
    _follow(scanner, call, _file_name(scanner, tex, span), _folders(scanner, call))
    return span.after


def _if_file_exists(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    named = tex.group(call.at)
    found = tex.group(named.after) if named else None
    absent = tex.group(found.after) if found else None
    if not named or not found or not absent:
        return call.at
    name = _file_name(scanner, tex, named)
    scanner.scan(
        tex, found if scanner.reading.find([name, f"{name}.tex"], _folders(scanner, call)) else absent
    )
    return absent.after


def _import(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    folder = tex.group(tex.after_star(call.at))
    file = tex.group(folder.after) if folder else None
    if not folder or not file:
        return call.at
    written, name = _file_name(scanner, tex, folder), _file_name(scanner, tex, file)
    bases = scanner.folders if call.name.startswith("sub") else scanner.folders[::-1]
    inside = [files.confined(written, base, scanner.reading.allowed) for base in bases]
    if folders := [each for each in inside if each]:
        _follow(scanner, call, name, folders)
    else:
        scanner.reading.miss(f"the imported folder `{written[:120]}` is outside the project", call.position)
    return file.after


def _package(scanner: Scanner, call: Call) -> int:
    """A package kept with the paper often holds its macros, and nothing else in it concerns us."""
    tex = call.tex
    names = tex.group(tex.after_options(call.at))
    if not names:
        return call.at
    scanner.is_german |= "german" in tex.text[call.at : names.after]
    if call.name == "documentclass":
        scanner.in_preamble = "\\begin{document}" in tex.text
    suffix = ".cls" if call.name == "documentclass" else ".sty"
    for name in _file_name(scanner, tex, names).split(","):
        file = scanner.reading.find([name.strip() + suffix], scanner.folders[-1:])
        if file and (source := scanner.reading.load(file)):
            _read_definitions(scanner, Tex(source))
    return names.after


def _read_definitions(scanner: Scanner, tex: Tex) -> None:
    wanted = re.compile(rf"%[^\n]*|\\({'|'.join([*macros.DEFINERS, 'addbibresource'])})(?![a-zA-Z@])|\\.")
    at = 0
    while found := wanted.search(tex.text, at):
        at = found.end()
        if found[1] == "addbibresource":
            at = _bibliography(scanner, Call(tex, found[1], found.start(), at))
        elif found[1]:
            name, macro, after = macros.DEFINERS[found[1]](tex, at)
            if macro and (macro.cites or (_only_prints(macro) and not _has_meaning(scanner, name))):
                scanner.define(found[1], tex, at)
            at = after


def _only_prints(macro: macros.Macro) -> bool:
    """A package's definition that drops its argument may hold under just one of its options."""
    keeps_text = not macro.parameters or f"#{len(macro.parameters)}" in macro.body
    return keeps_text and not macro.is_program and "@" not in macro.body


def _has_meaning(scanner: Scanner, name: str) -> bool:
    """Classes redefine standard commands to restyle them, which changes no word."""
    is_standard = name in vocabulary.UNPRINTED_ARGUMENTS or name in symbols.SYMBOLS or name in symbols.ACCENTS
    return is_standard or name in scanner.handlers or bool(cites.command_named(name))


def _bibliography(scanner: Scanner, call: Call) -> int:
    tex, reading = call.tex, scanner.reading
    span = tex.option(call.at) if call.name == "putbib" else tex.group(tex.after_options(call.at))
    if not span:
        return call.at
    written, folders = _file_name(scanner, tex, span), _folders(scanner, call)
    for name in filter(None, map(str.strip, [written] if "add" in call.name else written.split(","))):
        names = [name] if name.lower().endswith(".bib") else [f"{name}.bib", name]
        is_embedded = names[0] in scanner.embedded_files
        if reading.find(names, folders) or not (is_embedded or _has_no_entries(name)):
            # A paper as it is sent to arXiv has only the list that BibTeX wrote.
            stand_in = [] if reading.find(names, folders) else [f"{reading.main.stem}.bbl"]
            reading.add_bibliography(names + stand_in, folders, call.position)
    return span.after


def _has_no_entries(name: str) -> bool:
    """These come with the TeX distribution and hold only abbreviations."""
    return bool(re.fullmatch(r"(?:IEEE(?:abrv|full)|abbrev\d|mrabbrev)(?:\.bib)?|.*#.*", name))


_IMPORTS = ("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom")
_INPUTS = "input include subfile subfileinclude includestandalone InputIfFileExists SweaveInput includepaper"
_BIBLIOGRAPHIES = "bibliography nobibliography addbibresource addglobalbib addsectionbib putbib"
HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_INPUTS.split(), _input),
    "IfFileExists": _if_file_exists,
    **dict.fromkeys(_IMPORTS, _import),
    **dict.fromkeys(("usepackage", "RequirePackage", "documentclass"), _package),
    **dict.fromkeys(_BIBLIOGRAPHIES.split(), _bibliography),
}
