"""The commands that bring in the text of other files."""

import re
from pathlib import Path

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Tex, without_comments
from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers import r_code
from ledger_lint.manuscript.readers.latex import vocabulary
from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner

_CHUNK = r"(?m)^[ \t]*<<([^\n]*)>>=[^\n]*(?:\n(?![ \t]*@(?:\s|$))[^\n]*)*+(?:\n[ \t]*@)?"
_CHUNK_MARK = "\\@R"


class SweaveText(FileText):
    """Each chunk of R code is blanked, apart from a command that marks its place."""

    def __init__(self, written: FileText) -> None:
        self.written = written
        self.chunks = {chunk.start(): chunk for chunk in re.finditer(_CHUNK, written.text)}
        super().__init__(written.file, re.sub(_CHUNK, _blanked, written.text))


def _blanked(chunk: re.Match[str]) -> str:
    return _CHUNK_MARK + re.sub(r"[^\n]", " ", chunk[0][len(_CHUNK_MARK) :])


def read_file(scanner: Scanner, source: FileText) -> None:
    scanner.read(SweaveText(source) if source.file.suffix.lower() == ".rnw" else source)


def _chunk(scanner: Scanner, call: Call) -> int:
    source = call.tex.source
    if not isinstance(source, SweaveText) or not (chunk := source.chunks.get(call.start)):
        return call.at
    if re.search(r"\beval *= *F", chunk[1]):
        return call.at
    folders = search_folders(scanner, call)
    scanner.reading.pass_over_code(source.written, *chunk.span(), folders)
    option = r_code.child_option(chunk[1])
    called = (value for value, _ in r_code.children_in_calls(chunk[0]))
    for value in [*called] if option is None else [option, *called]:
        if not (names := r_code.file_names(value)):
            scanner.reading.miss("a child document is named by code", call.position)
        for name in names:
            if child := scanner.reading.include([name], folders, call.position):
                read_file(scanner, child)
    return call.at


def file_name(scanner: Scanner, tex: Tex, span: Argument) -> str:
    name = scanner.spelled_out(without_comments(tex[span]))
    return re.sub(r'\\(?:string|detokenize|subfix)\b *|["{}]|\\(?=_)', "", name).strip()


def input_path(scanner: Scanner) -> list[Path]:
    return list(
        filter(None, (scanner.reading.confined(name, scanner.folders[-1]) for name in scanner.input_path))
    )


def search_folders(scanner: Scanner, call: Call) -> list[Path]:
    """Where to look for a file: beside the main one as TeX does, then where else people compile from."""
    above = scanner.reading.folders_above(scanner.reading.main.parent)
    return list(dict.fromkeys([*scanner.folders, *input_path(scanner), call.tex.source.file.parent, *above]))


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
    """Whether an absent file holds no sentences. Notes what is lost instead, if anything."""
    reading = scanner.reading
    if call.name == "InputIfFileExists" or name.removesuffix(".tex") in vocabulary.DISTRIBUTION_FILES:
        return True
    if name.endswith(".bbl"):
        reading.add_bibliography([name], folders, call.position)
        return True
    if scanner.in_preamble and not re.search(r"(?i)abstract|summary", name):
        unread = reading.not_found("included file", name, [f"{name}.tex", name], folders, call.position)
        reading.unread_preamble.append(unread)
        return True
    return False


def _input(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    span = tex.group(tex.after_options(call.at))
    if not span:
        bare = re.compile(r'[ \t]+("[^"\n]+"|[^\s{}%\\]+)').match(tex.text, call.at)
        if not bare:
            return call.at
        span = Argument(*bare.span(1), bare.end())
    if call.name != "input":
        scanner.prose.end_paragraph()
    _follow(scanner, call, file_name(scanner, tex, span), search_folders(scanner, call))
    return span.after


def _if_file_exists(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    named = tex.group(call.at)
    found = tex.group(named.after) if named else None
    absent = tex.group(found.after) if found else None
    if not named or not found or not absent:
        return call.at
    name = file_name(scanner, tex, named)
    scanner.scan(
        tex, found if scanner.reading.find([name, f"{name}.tex"], search_folders(scanner, call)) else absent
    )
    return absent.after


def _import(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    folder = tex.group(tex.after_star(call.at))
    file = tex.group(folder.after) if folder else None
    if not folder or not file:
        return call.at
    written, name = file_name(scanner, tex, folder), file_name(scanner, tex, file)
    bases = scanner.folders if call.name.startswith("sub") else scanner.folders[::-1]
    inside = [scanner.reading.confined(written, base) for base in bases]
    if folders := [each for each in inside if each]:
        _follow(scanner, call, name, folders)
    else:
        scanner.reading.miss(f"the imported folder `{written[:120]}` is outside the project", call.position)
    return file.after


_IMPORTS = ("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom")
_INPUTS = """input include subfile subfileinclude includestandalone InputIfFileExists SweaveInput includepaper
    loadglsentries"""
HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_INPUTS.split(), _input),
    _CHUNK_MARK[1:]: _chunk,
    "IfFileExists": _if_file_exists,
    **dict.fromkeys(_IMPORTS, _import),
}
