"""Reads a LaTeX manuscript: the handlers for the commands of running text."""

import re
from pathlib import Path

from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers.latex import (
    conditionals,
    environments,
    glossary,
    includes,
    listings,
    macros,
    packages,
    references,
    vocabulary,
)
from ledger_lint.manuscript.readers.latex.macros import Macro
from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner
from ledger_lint.manuscript.readers.reading import Reading

_NAMED_ROOT = re.compile(
    r"""^[ \t]* (?: %+ \ * ! \ * TeX \ + root \ * = \ * (.+)         # % !TeX root = main.tex
                  | %+ \ * TeX-master: \ * "(.+)"                   # %%% TeX-master: "main"
                  | \\documentclass \[ ([^\]\n]+) \] \{subfiles\} ) # \documentclass[main]{subfiles}""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_OWN_CLASS = re.compile(r"(?m)^[ \t]*\\documentclass\s*(?:\[[^\]]*\]\s*)?\{(?!subfiles|standalone)")
_EDGE = 2000


def read(reading: Reading) -> None:
    if source := reading.load(reading.main):
        scanner = scanner_for(reading)
        reading.root = _root_of(reading, source)
        if reading.root:
            _read_root(scanner, reading.root)
        includes.read_file(scanner, source)


def _root_of(reading: Reading, source: FileText) -> Path | None:
    """The main file that a chapter names. Editors look only near the start or the end of a file."""
    named = _NAMED_ROOT.search(f"{source.text[:_EDGE]}\n{source.text[-_EDGE:]}")
    if not named or _OWN_CLASS.search(source.text):
        return None
    name = (named[1] or named[2] or named[3]).strip().strip('"')
    root = reading.find([name, f"{name}.tex"], reading.folders_above(source.file.parent))
    return None if root == source.file else root


def _read_root(scanner: Scanner, root: Path) -> None:
    """Takes the macros, bibliographies and folder of the document that a chapter belongs to."""
    scanner.folders = [root.parent]
    with scanner.reading.only_definitions():
        if source := scanner.reading.load(root):
            includes.read_file(scanner, source)
    scanner.in_preamble = False


def scanner_for(reading: Reading) -> Scanner:
    return Scanner(reading, _HANDLERS)


def _heading(scanner: Scanner, call: Call) -> int:
    at = call.tex.after_options(call.at)
    scanner.prose.end_paragraph()
    if not (title := call.tex.group(at)):
        return at
    scanner.scan(call.tex, title)
    scanner.prose.end_paragraph()
    return title.after


def _break(scanner: Scanner, call: Call) -> int:
    scanner.prose.end_paragraph()
    return call.tex.after_options(call.at) if call.name == "printbibliography" else call.at


def _item(scanner: Scanner, call: Call) -> int:
    if scanner.open_inline_lists:
        scanner.prose.hole()
    else:
        scanner.prose.end_paragraph()
    if not (term := call.tex.option(call.at)):
        return call.at
    scanner.scan(call.tex, term)
    scanner.prose.add(" ", call.tex.source, term.end)
    return term.after


def _line_break(scanner: Scanner, call: Call) -> int:
    if scanner.open_tables:
        scanner.prose.end_paragraph()
    else:
        scanner.prose.add(" ", call.tex.source, call.start)
    at = call.tex.after_star(call.at)
    space = call.tex.option(at) if call.tex.text.startswith("[", at) else None
    return space.after if space and "cite" not in call.tex[space] else at


def _set_apart(scanner: Scanner, call: Call) -> int:
    at = call.tex.after_options(call.tex.after_groups(call.at, int(call.name == "captionof")))
    text = call.tex.group(at)
    if not text:
        return at
    with scanner.prose.set_apart(
        host=scanner.prose.mark_footnote() if call.name in vocabulary.FOOTNOTES else None
    ):
        scanner.scan(call.tex, text)
    return text.after


def _label(scanner: Scanner, call: Call) -> int:
    name = call.tex.group(call.tex.after_options(call.at))
    if name:
        scanner.prose.aside(call.tex[name], call.tex.source, name.start)
    return name.after if name else call.at


def _computed(scanner: Scanner, call: Call) -> int:
    after = call.tex.after_groups(call.at, vocabulary.COMPUTED[call.name])
    written = call.tex.text[call.start : after]
    if "ref" in call.name:
        scanner.prose.refer(",".join(re.findall(r"\{([^{}]*)\}", written)))
    else:
        scanner.prose.hole(written)
    if call.name in ("Sexpr", "rinline"):
        scanner.prose.note_code(call.tex.text[call.at : after].strip("{}"))
        scanner.reading.pass_over_code(call.tex.source, call.at, after, scanner.folders)
    return after


def _literal(scanner: Scanner, call: Call) -> int:
    """`\\verb` and its kin, whose text is printed as it stands."""
    tex = call.tex
    at = tex.after_star(call.at) if call.name == "verb" else tex.after_options(call.at)
    if call.name == "mintinline":
        at = tex.after_groups(at, 1)
    opening = tex.text[at : at + 1]
    closing = "}" if opening == "{" and call.name != "verb" else opening
    end = tex.text.find(closing, at + 1, at + 2000) if opening.strip() else -1
    if end < 0 or "\n" in tex.text[at:end] or (call.name in ("path", "doi", "href") and opening != "{"):
        return call.at
    if call.name == "href":
        scanner.prose.note_link(tex.text[at + 1 : end], tex.source, call.start)
    else:
        scanner.prose.add_literal(tex.text[at + 1 : end], tex.source, at + 1)
    return end + 1


def _table_from_file(scanner: Scanner, call: Call) -> int:
    after = call.tex.after_groups(call.at, 2 if call.name.startswith("DTL") else 1)
    for name in re.findall(r"\{([^{}]+\.\w{3})\}", call.tex.text[call.at : after]):
        scanner.reading.pass_over_file(name, includes.search_folders(scanner, call))
    return scanner.unknown(call)


def _built_in(scanner: Scanner, call: Call) -> int:
    number, body = vocabulary.BUILT_IN_MACROS[call.name]
    return scanner.expand(Macro(body, (None,) * number), call._replace(at=call.tex.after_options(call.at)))


def _quantity(scanner: Scanner, call: Call) -> int:
    """siunitx writes out `1e-3` and `+-`. How it prints `\\per` depends on its settings."""
    tex = call.tex
    number = tex.group(tex.after_options(call.at))
    if not number:
        return call.at
    written = re.sub(r"(?<=[\d.])[eE]\+?(?=-?\d)", "×10^", tex[number].replace("+-", "±"))
    scanner.expand(Macro(written), call)
    unit = None if call.name == "num" else tex.group(tex.after_options(number.after))
    if not unit:
        return number.after
    scanner.prose.add(" ", tex.source, number.end)
    scanner.scan(tex, unit)
    if re.search(r"\\per\b", tex[unit]):
        scanner.prose.hole()
    return unit.after


def _string(scanner: Scanner, call: Call) -> int:
    """`\\string\\cite` prints the command's name."""
    if shown := call.tex.argument(call.at):
        scanner.prose.add(call.tex[shown], call.tex.source, shown.start)
    return shown.after if shown else call.at


def _subfigure(scanner: Scanner, call: Call) -> int:
    """Reads a subfigure, whose caption is its last option."""
    at, caption = call.at, None
    while option := call.tex.option(at):
        at, caption = option.after, option
    if caption:
        with scanner.prose.set_apart():
            scanner.scan(call.tex, caption)
    return at


def _end_input(scanner: Scanner, call: Call) -> int:
    line = call.tex.text[max(call.start - 200, 0) : call.start].rpartition("\n")[2]
    return call.at if "\\if" in line or "\\else" in line else len(call.tex.text)


def _dimension(scanner: Scanner, call: Call) -> int:
    length = re.compile(r" *=? *-?[\d.]+ *(?:pt|em|ex|cm|mm|in|mu)?").match(call.tex.text, call.at)
    return length.end() if length else call.at


_HANDLERS: dict[str, Handler] = {
    **includes.HANDLERS,
    **listings.HANDLERS,
    **packages.HANDLERS,
    **references.HANDLERS,
    **glossary.HANDLERS,
    **conditionals.HANDLERS,
    **environments.HANDLERS,
    **dict.fromkeys(macros.DEFINERS, lambda scanner, call: scanner.define(call.name, call.tex, call.at)),
    **dict.fromkeys(vocabulary.HEADINGS, _heading),
    **dict.fromkeys(vocabulary.BREAKS, _break),
    **dict.fromkeys(vocabulary.FOOTNOTES | vocabulary.CAPTIONS, _set_apart),
    **dict.fromkeys(vocabulary.COMPUTED, _computed),
    **dict.fromkeys(vocabulary.BUILT_IN_MACROS, _built_in),
    **dict.fromkeys(("string", "detokenize"), _string),
    **dict.fromkeys(("subfloat", "subfigure", "subtable"), _subfigure),
    **dict.fromkeys(
        ("verb", "Verb", "lstinline", "mintinline", "url", "nolinkurl", "path", "doi", "href"), _literal
    ),
    **dict.fromkeys(("label", "hypertarget", "linelabel"), _label),
    **dict.fromkeys(("\\", "tabularnewline"), _line_break),
    **dict.fromkeys(("kern", "hskip", "vskip", "looseness", "penalty", "mkern"), _dimension),
    **dict.fromkeys(("num", "SI", "qty"), _quantity),
    **dict.fromkeys(vocabulary.TABLES_FROM_FILES, _table_from_file),
    "item": _item,
    "endinput": _end_input,
}
