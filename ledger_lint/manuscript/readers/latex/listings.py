"""Code listings. Their code is no prose, but their captions are."""

import re

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Tex
from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner
from ledger_lint.manuscript.readers.unread import IN_CODE

_CAPTION = re.compile(r"%[^\n]*|\b(?:caption|title|comment)\s*=\s*|\blabel\s*=\s*(?=[^,]*\\\w*cite)")
_ESCAPES = re.compile(r"escape(?:inside|char)|commandchars|texcl|texcomments")
_VALUE_STOP = re.compile(r"[,{]|\\.")
_SHORT_SIGN = re.compile(r"\s*(?:\{\s*\\?([^\w\s])\s*\}|\\?([^\w\s{]))")
_SAME_LINE = re.compile(r"[ \t]*(?=[\[{])")


def read_environment(scanner: Scanner, tex: Tex, body: Argument) -> None:
    """Reads a listing, whose arguments start on its first line."""
    at = body.start
    while (gap := _SAME_LINE.match(tex.text, at)) and (span := tex.group(gap.end()) or tex.option(gap.end())):
        if not _read_captions(scanner, tex, span) and "cite" in tex[span] and "=" not in tex[span]:
            _print(scanner, tex, span)  # the author's own environment takes the caption by itself
        at = span.after
    if scanner.has_escapes or _ESCAPES.search(tex.text, body.start, at):
        scanner.reading.pass_over(IN_CODE, tex.source, at, body.end)


def _read_captions(scanner: Scanner, tex: Tex, settings: Argument) -> bool:
    """Reads the captions in the settings, and returns whether there was one."""
    at, has_caption = settings.start, False
    while found := _CAPTION.search(tex.text, at, settings.end):
        at = found.end()
        if not found[0].startswith("%"):
            value = tex.group(at) or _bare_value(tex, at, settings.end)
            short = tex.option(value.start)
            _print(scanner, tex, value._replace(start=short.after) if short else value)
            at, has_caption = value.after, True
    return has_caption


def _bare_value(tex: Tex, start: int, end: int) -> Argument:
    at = start
    while (stop := _VALUE_STOP.search(tex.text, at, end)) and stop[0] != ",":
        group = tex.group(stop.start())
        at = group.after if group else stop.end()
    end = stop.start() if stop else end
    return Argument(start, end, end)


def _print(scanner: Scanner, tex: Tex, caption: Argument) -> None:
    with scanner.prose.set_apart():
        scanner.scan(tex, caption)


def _command(scanner: Scanner, call: Call) -> int:
    tex, at = call.tex, call.at
    settings = tex.group(at) if call.name in _SETTINGS_IN_BRACES else tex.option(at)
    if settings:
        _read_captions(scanner, tex, settings)
        scanner.has_escapes |= call.name == "lstset" and bool(_ESCAPES.search(tex[settings]))
    return tex.after_groups(at, 2 if call.name == "inputminted" else 1)


def _short_verbatim(scanner: Scanner, call: Call) -> int:
    """`\\MakeShortVerb{\\|}` and its kin."""
    if not (named := _SHORT_SIGN.match(call.tex.text, call.tex.after_options(call.at))):
        return call.at
    sign = named[1] or named[2]
    if re.search("Delete|Undefine", call.name):
        scanner.short_verbatim.discard(sign)
    else:
        scanner.short_verbatim.add(sign)
    return named.end()


SHORT_VERBATIM: dict[str, Handler] = dict.fromkeys(
    """
    MakeShortVerb DeleteShortVerb DefineShortVerb UndefineShortVerb lstMakeShortInline lstDeleteShortInline
    """.split(),
    _short_verbatim,
)
_SETTINGS_IN_BRACES = ("lstset", "tcbinputlisting")
HANDLERS: dict[str, Handler] = SHORT_VERBATIM | dict.fromkeys(
    (*_SETTINGS_IN_BRACES, "lstinputlisting", "VerbatimInput", "inputminted"), _command
)
