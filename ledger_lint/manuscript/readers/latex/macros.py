"""The author's own macros: their definitions, and what a call to one stands for."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Expansion, Tex, without_comments

_PROGRAMMING = re.compile(
    r"\\(?:[a-zA-Z]*@[a-zA-Z]|if(?!f\b)|csname|expandafter|[egx]?def\b|let\b|futurelet|[a-z]+_[a-z_]+:)"
)
_DECIDABLE = (
    r"\\if(?:toggle|bool|strempty|blank|thenelse\s*\{\s*\\(?:boolean|isempty|equal))\b|\\(if[a-zA-Z]+)"
)
_BRINGS_TEXT = re.compile(r"\\(?:[a-zA-Z]*[cC]ite|input|include(?!g)|subfile|(?:sub)?import)")
_SPECIFIER = r"[+!]?([msoO])(?:\{([^{}]*)\})?"


class Macro(NamedTuple):
    body: str
    parameters: tuple[str | None, ...] = ()
    """None for a mandatory argument, `*` for a star, and otherwise an optional argument's default."""

    @property
    def cites(self) -> bool:
        return bool(_BRINGS_TEXT.search(self.body)) and "@" not in self.body

    def is_program(self, switches: Container[str] = ()) -> bool:
        """Whether the macro computes, so that expanding it without running TeX would print its workings."""
        rest = re.sub(
            _DECIDABLE, lambda test: test[0] if test[1] and test[1] not in switches else "", self.body
        )
        return bool(_PROGRAMMING.search(rest)) and not _BRINGS_TEXT.search(self.body)


class Definition(NamedTuple):
    name: str
    macro: Macro | None
    after: int


def _name(tex: Tex, at: int) -> tuple[str, int]:
    span = tex.argument(tex.after_star(at))
    return (tex[span].strip().removeprefix("\\"), span.after) if span else ("", at)


def _with_body(name: str, parameters: tuple[str | None, ...] | None, tex: Tex, at: int) -> Definition:
    body = tex.argument(at)
    if not body:
        return Definition(name, None, at)
    text = re.sub(r"(?<!\\)%[^\n]*\n?[ \t]*", "", tex[body]) if "%" in tex[body] else tex[body]
    return Definition(name, None if parameters is None else Macro(text, parameters), body.after)


def _latex_command(tex: Tex, at: int) -> Definition:
    name, at = _name(tex, at)
    parameters: list[str | None] = []
    if number := tex.option(at):
        at = number.after
        digit = tex[number].strip()
        parameters = [None] * (int(digit) if re.fullmatch("[0-9]", digit) else 0)
        if default := tex.option(at):
            at = default.after
            parameters[:1] = [tex[default]]
    return _with_body(name, tuple(parameters), tex, at)


def _xargs_command(tex: Tex, at: int) -> Definition:
    """`\\newcommandx` numbers its optional arguments: `[2][1=default]`."""
    name, at = _name(tex, at)
    number = tex.option(at)
    listed = tex.option(number.after) if number else None
    defaults = dict(re.findall(r"(?:^|,)\s*(\d)\s*=?([^,]*)", tex[listed])) if listed else {}
    digit = tex[number].strip() if number else ""
    count = int(digit) if re.fullmatch("[0-9]", digit) else 0
    parameters = tuple(defaults.get(str(place + 1)) for place in range(count))
    return _with_body(name, parameters, tex, tex.after_options(at))


def _cite_command(tex: Tex, at: int) -> Definition:
    name, at = _name(tex, at)
    return Definition(name, Macro("\\cite"), tex.after_groups(at, 4))


def _multicite_command(tex: Tex, at: int) -> Definition:
    name, at = _name(tex, at)
    return Definition(name, Macro("\\cites"), tex.after_groups(at, 2))


def _document_command(tex: Tex, at: int) -> Definition:
    name, at = _name(tex, at)
    signature = tex.group(at)
    if not signature:
        return Definition(name, None, at)
    written = without_comments(tex[signature])
    kinds = re.findall(_SPECIFIER, written)
    parameters = tuple({"m": None, "s": "*"}.get(kind, default) for kind, default in kinds)
    understood = len(kinds) < 10 and not re.sub(_SPECIFIER, "", written).strip()
    return _with_body(name, parameters if understood else None, tex, signature.after)


def _tex_def(tex: Tex, at: int) -> Definition:
    name, at = _name(tex, at)
    brace = tex.text.find("{", at, at + 200)
    if brace < 0:
        return Definition(name, None, at)
    written = tex.text[at:brace].strip()
    parts = re.findall(r"\[#\d\]|#\d", written)
    parameters = tuple("" if part[0] == "[" else None for part in parts)
    return _with_body(name, parameters if "".join(parts) == written else None, tex, brace)


def _let(tex: Tex, at: int) -> Definition:
    name, at = _name(tex, at)
    at = tex.after_gap(at)
    return _with_body(name, (), tex, at + tex.text.startswith("=", at))


DEFINERS: dict[str, Callable[[Tex, int], Definition]] = {
    **{f"{verb}command": _latex_command for verb in ("new", "renew", "provide")},
    **dict.fromkeys(("DeclareRobustCommand", "newrobustcmd", "renewrobustcmd"), _latex_command),
    **dict.fromkeys(("newcommandx", "renewcommandx"), _xargs_command),
    "DeclareCiteCommand": _cite_command,
    "DeclareMultiCiteCommand": _multicite_command,
    "DeclareMathOperator": _latex_command,
    **{f"{verb}DocumentCommand": _document_command for verb in ("New", "Renew", "Provide", "Declare")},
    **dict.fromkeys(("def", "gdef", "edef", "xdef"), _tex_def),
    **dict.fromkeys(("let", "NewCommandCopy", "LetLtxMacro"), _let),
}


def expand(macro: Macro, tex: Tex, call: int, at: int) -> tuple[Expansion, list[Argument], int]:
    """What the call stands for, the arguments that it does not use, and where it ends."""
    given: list[Argument | str] = []
    for default in macro.parameters:
        if default == "*":
            given.append("{*}" if tex.text.startswith("*", at) else "{}")
            at = tex.after_star(at)
            continue
        span = tex.argument(at) if default is None else tex.option(at)
        given.append(span or default or "")
        at = span.after if span else at
    pieces: list[tuple[str, int | None]] = []
    for index, piece in enumerate(re.split(r"(?<![#\\])#([1-9])", macro.body) if given else [macro.body]):
        if index % 2 == 0:
            # Without the braces, `\bf#1` would run into its argument.
            ends_in_command = given and piece[-1:].isalpha() and re.search(r"\\[a-zA-Z]+$", piece[-40:])
            pieces.append((piece + "{}" if ends_in_command else piece, None))
        elif int(piece) <= len(given):
            value = given[int(piece) - 1]
            pieces.append((value, None) if isinstance(value, str) else (tex[value], value.start))
    numbered = enumerate(given, 1)
    unused = [
        span for number, span in numbered if isinstance(span, Argument) and f"#{number}" not in macro.body
    ]
    return Expansion(tex.source, call, pieces), unused, at
