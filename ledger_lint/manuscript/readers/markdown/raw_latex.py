"""LaTeX inside Markdown: maths, and the commands that Pandoc passes through."""

import re

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Tex
from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers.latex import macros
from ledger_lint.manuscript.readers.latex.vocabulary import BUILT_IN_MACROS, UNPRINTED_ARGUMENTS
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument
from ledger_lint.manuscript.readers.unread import IN_FORMULA
from ledger_lint.text import tex_symbols

_COMMAND = re.compile(r"\\([a-zA-Z]+)\*?")


def print_math(document: MarkdownDocument, source: FileText, start: int, end: int) -> None:
    math = source.text[start:end]
    if "\\label" in math:
        for label in re.finditer(r"\\label\{([^{}]*)\}", math):
            document.label(label[1], source, start + label.start(1))
    document.reading.pass_over(IN_FORMULA, source, start, end)
    close = document.prose.open_formula(math)
    math = re.sub(r"\\(?:label|begin|end|tag)\{[^{}]*\}", "", math)
    math = re.sub(r"(\\[dt]?frac\{(?:[^{}]|\{[^{}]*+\})*+\})", r"\1/", math)
    for name in _COMMAND.findall(math):
        is_known = name in tex_symbols.SYMBOLS or name in UNPRINTED_ARGUMENTS or name in BUILT_IN_MACROS
        document.prose.notate(None if is_known else f"\\{name}")
    document.prose.add_formula(tex_symbols.plain(f"${math}"), math, source, start)
    close()


def read_command(document: MarkdownDocument, source: FileText, start: int) -> int:
    """Reads a command with its arguments, or a whole environment, and returns where it ends."""
    tex, command = _tex(document, source), _COMMAND.match(source.text, start)
    assert command
    end = command.end()
    if command[1] == "begin" and (name := tex.group(end)):
        body = tex.environment(tex[name], name.after, verbatim=True)
        end = body.after if body else name.after
    elif command[1] in macros.DEFINERS:
        end = macros.DEFINERS[command[1]](tex, end).after
    else:
        while source.text.startswith(("{", "["), end) and (argument := tex.group(end) or tex.option(end)):
            if source.text[end] == "[" and "@" in tex[argument]:
                break
            end = argument.after
    read_passage(document, source, start, end)
    return end


def read_passage(document: MarkdownDocument, source: FileText, start: int, end: int) -> None:
    from ledger_lint.manuscript.readers.latex import reader

    for label in re.finditer(r"\\label\{([^{}]*)\}", source.text[start:end]):
        document.labels.add(label[1].lower())
    document.tex_scanner = document.tex_scanner or reader.scanner_for(document.reading)
    document.tex_scanner.read_passage(_tex(document, source), Argument(start, end, end))


def _tex(document: MarkdownDocument, source: FileText) -> Tex:
    if source not in document.as_tex:
        document.as_tex[source] = Tex(source)
    return document.as_tex[source]
