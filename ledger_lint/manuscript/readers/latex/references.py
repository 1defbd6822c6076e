"""The commands that name bibliographies, and reference lists written in the manuscript."""

import re

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Tex
from ledger_lint.manuscript.readers.latex.includes import file_name, search_folders
from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner

LISTS = ("thebibliography", "mcitethebibliography", "biblist")


def add_bibliographies(scanner: Scanner, call: Call, span: Argument) -> None:
    reading = scanner.reading
    written, folders = file_name(scanner, call.tex, span), search_folders(scanner, call)
    for name in filter(None, map(str.strip, [written] if "add" in call.name else written.split(","))):
        if name in scanner.bibliography_labels and call.name in ("begin", "newrefsection"):
            continue
        if "*" in name and (matching := reading.matching(name, folders[0])):
            reading.bibliographies.update(dict.fromkeys(matching))
            continue
        names = [name] if name.lower().endswith(".bib") else [f"{name}.bib", name]
        is_embedded = names[0] in scanner.embedded_files
        if reading.find(names, folders) or not (is_embedded or _has_no_entries(name)):
            # A paper as it is sent to arXiv has only the list that BibTeX wrote.
            stand_in = [] if reading.find(names, folders) else [f"{(reading.root or reading.main).stem}.bbl"]
            reading.add_bibliography(names + stand_in, folders, call.position)


def _has_no_entries(name: str) -> bool:
    """Whether a bibliography comes with the TeX distribution and holds only abbreviations."""
    return bool(re.fullmatch(r"(?:IEEE(?:abrv|full)|abbrev\d|mrabbrev)(?:\.bib)?|.*#.*", name))


def _bibliography(scanner: Scanner, call: Call) -> int:
    tex, is_optional = call.tex, call.name in ("putbib", "newrefsection")
    span = tex.option(call.at) if is_optional else tex.group(tex.after_options(call.at))
    if not span:
        return tex.after_star(call.at)
    add_bibliographies(scanner, call, span)
    scanner.bibliography_labels.update(
        re.findall(r"\blabel\s*=\s*\{?([^\s,{}\]]+)", tex.text[call.at : span.start])
    )
    return span.after


def read_list(scanner: Scanner, tex: Tex, body: Argument) -> None:
    """Reads a reference list. It is scanned where another file or a macro supplies its items."""
    makers = [name for name, macro in scanner.macros.items() if "\\bibitem" in macro.body]
    if any(f"\\{name}" in tex[body] for name in ("input", "include", *makers)):
        with scanner.prose.unprinted():
            scanner.scan(tex, body)
    else:
        _add_entries(scanner, tex, body.start, body.end)


def _add_entries(scanner: Scanner, tex: Tex, start: int, end: int) -> None:
    from ledger_lint.manuscript.bibliography.entries import bibitem

    scanner.reading.entries += bibitem.entries_in(tex, start, end)


def _item(scanner: Scanner, call: Call) -> int:
    following = re.compile(r"\\bibitem|\\end\{|\n[ \t]*\n|\Z").search(call.tex.text, call.at)
    end = following.start() if following else call.at
    _add_entries(scanner, call.tex, call.start, end)
    return call.tex.after_groups(call.at, 1)


def _new_cites(scanner: Scanner, call: Call) -> int:
    """multibib makes a set of commands for each further list, such as `\\citeS` and `\\bibliographyS`."""
    if named := call.tex.group(call.at):
        for suffix in filter(None, map(str.strip, call.tex[named].split(",")[:20])):
            scanner.aliases |= {command + suffix: command for command in _PER_LIST}
    return call.tex.after_groups(call.at, 2)


_PER_LIST = ("cite", "citep", "citet", "citealp", "citealt", "nocite", "bibliography", "bibliographystyle")
_NAMING = """bibliography nobibliography addbibresource addglobalbib addsectionbib putbib defaultbibliography
    newrefsection"""
HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_NAMING.split(), _bibliography),
    "bibitem": _item,
    "newcites": _new_cites,
}
