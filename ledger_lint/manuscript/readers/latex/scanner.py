"""Walks LaTeX text and prints it. Commands with a meaning of their own are left to handlers."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Expansion, Tex
from ledger_lint.manuscript.model import RAISED, FileText, Position
from ledger_lint.manuscript.readers.latex import cites, macros, vocabulary
from ledger_lint.manuscript.readers.latex.macros import Macro
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.manuscript.readers.unread import BY_COMMAND
from ledger_lint.text import tex_symbols

# One leading character class lets the regex engine skip ordinary text at full speed.
_TOKEN = re.compile(
    r"""
    [\\{}$~^_&%\n`'"-]                  # one leading class lets the engine skip plain text at full speed
    (?: (?<=\\) (?:[a-zA-Z@]+|.)        # \cite or \%
      | (?<=[{}$~^_&])                  # one of these signs alone
      | (?<=\n) [ \t]*\n                # an empty line
      | (?<=%) [^\n]*                   # % a comment
      | (?<=-) --?                      # a dash: ---
      | (?<=`) `?                       # an opening quotation mark: ``
      | (?<=') '                        # a closing one: ''
      | (?<=") [aouAOUs`'=~-] )         # a German shorthand: "a
    """,
    re.VERBOSE | re.DOTALL,
)
_FORMULA = re.compile(
    r"""(?xs)
      (\$\$?) ( (?: [^$\\] | \\. ){1,2000}+ ) \1
    | \\ [(\[] ( .{1,2000}? ) \\ [)\]]
    | \\begin\{ (?:equation|align|gather|multline|displaymath) \*? \} ( .{1,2000}? ) \\end\{
    """
)
_ENCLOSED = re.compile(r"(.)(.{0,2000}?)\1")
_ACCENTED = re.compile(tex_symbols.ACCENTED)
_SPACES = re.compile(r"[ \t]*(?:\n(?![ \t]*\n)[ \t]*)?")
_LAST_COMMAND = re.compile(r"\\([a-zA-Z]+)\*?\s*$")
_LIKE_A_KEY = re.compile(r"\{([^\W\d]{2,40}[:_-]?\d\d[\w:-]{0,40})[,}]")
"""A publisher's class may define a command that cites. A key without a year could be any word."""
_GERMAN = dict(zip("aouAOUs`'=~-", [*"äöüÄÖÜß„“--", ""], strict=True))
_EXPANSION_COST = 40


class Call(NamedTuple):
    tex: Tex
    name: str
    start: int
    at: int
    """Just after the command's name."""

    @property
    def position(self) -> Position:
        return self.tex.source.position(self.start)


Handler = Callable[["Scanner", Call], int]


class Scanner:
    def __init__(self, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        self.reading = reading
        self.prose = reading.prose
        self.handlers = handlers
        self.macros: dict[str, Macro] = {}
        self.aliases: dict[str, str] = {}
        self.unexpanded: set[str] = set()
        """Macros and environments whose definitions cite, but cannot be expanded."""
        self.has_escapes = False
        """Whether listings may hold LaTeX in their code."""
        self.switches = {"iffalse": False, "iftrue": True}
        self.verbatim = set(vocabulary.VERBATIM)
        self.short_verbatim: set[str] = set()
        """The characters that enclose verbatim text, as `|` does after `\\MakeShortVerb`."""
        self.acronyms: dict[str, tuple[str, str]] = {}
        self.folders = [reading.main.parent]
        """Where included files are looked for; `\\import` puts its folder first."""
        self.input_path: list[str] = []
        self.embedded_files: set[str] = set()
        self.bibliography_labels: set[str] = set()
        self.listings = set(vocabulary.LISTINGS)
        """The verbatim environments that take arguments."""
        self.spelled_acronyms: set[str] = set()
        self.open_tables = 0
        self.open_inline_lists = 0
        self.in_preamble = False
        self.is_german = False
        self._budget = 500_000
        self._cited_by_macro: set[tuple[str, Position]] = set()

    def read(self, source: FileText) -> None:
        self.read_passage(Tex(source), Argument(0, len(source.text), 0))

    def read_passage(self, tex: Tex, span: Argument) -> None:
        self._budget += 10 * (span.end - span.start)
        self.scan(tex, span)

    def scan(self, tex: Tex, span: Argument) -> None:
        if self.reading.has_room(tex.source, span.start):
            with self.reading.deeper():
                self._scan(tex, span.start, span.end)

    def _scan(self, tex: Tex, at: int, end: int) -> None:
        text, source, add, search = tex.text, tex.source, self.prose.add, _TOKEN.search
        formula_end, written_end, close_formula = 0, 0, None
        while (found := search(text, at, end)) or self.short_verbatim:
            last = found.start() if found else end - 1
            if self.short_verbatim and (code := self._short_verbatim(text, max(at, formula_end), last, end)):
                add(text[at : code.start()], source, at)
                self.prose.add_literal(code[2], source, code.start(2))
                at = code.end()
                continue
            if not found:
                break
            start, token = found.start(), found[0]
            if start > at:
                add(text[at:start], source, at)
            at = found.end()
            first = token[0]
            is_new = token in ("$", "\\(", "\\[", "\\begin") and start >= formula_end
            if is_new and (formula := _FORMULA.match(text, start, end)):
                self.prose.note_formula(formula[formula.lastindex or 0])
                formula_end = formula.end()
                if not close_formula:
                    written, written_end = self._written(formula, end)
                    close_formula = self.prose.open_formula(written)
            if first == "\\":
                at = self._command(Call(tex, token[1:], start, at))
            elif first in "{}$_":
                pass
            elif first == "^":
                self.prose.notate(RAISED)
            elif first == "\n":
                self.prose.end_paragraph()
            elif first == "%":
                self.prose.aside(token[1:], source, start + 1)
                at = self._after_spaces(text, at)
            elif first == '"':
                add(_GERMAN[token[1]] if self.is_german else token, source, start)
            else:
                add(tex_symbols.LIGATURES.get(token, " "), source, start)
            if close_formula and at >= written_end:
                close_formula()
                close_formula = None
        add(text[at:end], source, at)

    def _short_verbatim(self, text: str, at: int, last: int, end: int) -> re.Match[str] | None:
        """The first such text that opens from `at` to `last`, and closes on its line."""
        opening = min(
            (found for sign in self.short_verbatim if (found := text.find(sign, at, last + 1)) >= 0),
            default=None,
        )
        return None if opening is None else _ENCLOSED.match(text, opening, end)

    def _written(self, formula: re.Match[str], limit: int) -> tuple[str, int]:
        """A formula with the figures that macros hold, and where it ends, after any environment inside it."""
        text, group = formula.string, formula.lastindex or 0
        (start, stop), end = formula.span(group), formula.end()
        if formula[0].startswith("\\begin"):
            closing = "\\end" + text[formula.start() + len("\\begin") : start]
            stop = max(stop, text.find(closing, stop, min(limit, stop + 2000)))
            end = stop + 1

        def figure(call: re.Match[str]) -> str:
            return body if re.search(r"\d", body := self._constant(call)) else call[0]

        return re.sub(r"\\([a-zA-Z]+)", figure, text[start:stop]), end

    @staticmethod
    def _after_spaces(text: str, at: int) -> int:
        spaces = _SPACES.match(text, at)
        return spaces.end() if spaces else at

    def _command(self, call: Call) -> int:
        name = call.name
        self.prose.notate(vocabulary.NOTATION.get(name))
        if name in self.aliases:
            name = self.aliases[name]
            call = call._replace(name=name)
        elif name in self.macros:
            return self.expand(self.macros[name], call)
        if name in self.handlers:
            return self.handlers[name](self, call)
        if name in vocabulary.DECLARATIONS:
            return self._after_spaces(call.tex.text, call.at)
        if name in vocabulary.UNPRINTED_ARGUMENTS:
            after = call.tex.after_groups(call.at, vocabulary.UNPRINTED_ARGUMENTS[name])
            return self._after_spaces(call.tex.text, after) if name == "color" else after
        if name in tex_symbols.SYMBOLS:
            self.prose.add(tex_symbols.SYMBOLS[name], call.tex.source, call.start)
            return self._after_spaces(call.tex.text, call.at) if name in tex_symbols.IN_WORD else call.at
        if name in tex_symbols.ACCENTS and (letter := _ACCENTED.match(call.tex.text, call.at)):
            self.prose.add(
                tex_symbols.accented(name, letter[1] or letter[2] or ""), call.tex.source, call.start
            )
            return letter.end()
        if command := cites.command_named(name):
            return self.cite(command, call)
        if name in self.unexpanded:
            self.prose.miss_citation(BY_COMMAND, call.tex.source, call.start)
        return self._switch(call) or self.unknown(call)

    def unknown(self, call: Call) -> int:
        """Reads an unknown command: its arguments as text, and its options as settings unless they cite."""
        tex, at = call.tex, call.tex.after_star(call.at)
        if call.name in tex_symbols.UNITS:
            self.prose.add(tex_symbols.UNITS[call.name], tex.source, call.start)
            return call.at
        while tex.text.startswith("[", at) and (option := tex.option(at)) and "cite" not in tex[option]:
            at = option.after
        if not tex.text.startswith("{", at) or tex.text.startswith("{}", at):
            self.prose.hole(f"\\{call.name}")
            self.prose.notate(f"\\{call.name}")
        elif call.name not in self.unexpanded and (key := _LIKE_A_KEY.match(tex.text, at)):
            self.reading.suspect(BY_COMMAND, tex.source, call.start, key[1])
        return at

    def _switch(self, call: Call) -> int | None:
        """Follows `\\iffalse` and the author's own `\\newif` switches."""
        name, tex = call.name, call.tex
        if name in self.switches:
            ends = tex.branches.get(call.at)
            if ends and not self.switches[name]:
                return ends[0]
            if ends and len(ends) > 1:
                tex.skips[ends[0]] = ends[-1]
            return call.at
        for word, value in (("true", True), ("false", False)):
            if name.endswith(word) and (switch := "if" + name.removesuffix(word)) in self.switches:
                self.switches[switch] = value
                return call.at
        return None

    def cite(self, command: cites.Command, call: Call) -> int:
        tex, at = call.tex, call.at
        if call.name == "citelist" and (inner := tex.group(at)) and "\\cite" in tex[inner]:
            return at  # that of amsrefs wraps citations; that of biblatex takes a key
        for notes, keys in cites.arguments(command, tex, at):
            listed = self.spelled_out(tex[keys])
            if command.is_standard and cites.has_unknown_macro(listed):
                self.prose.miss_citation(BY_COMMAND, tex.source, call.start)
            said = " ".join(tex[note] for note in notes if "cite" not in tex[note])
            for key, offset in cites.keys_in(listed):
                start = min(keys.start + offset, keys.end)
                if not self._is_repeat(key, tex.source, start):
                    self.prose.cite(key, tex.source, start, textual=command.textual, note=said)
                    if not command.is_standard:
                        self.reading.guesses[tex.source, start] = call.name
            for note in notes:
                if "cite" in tex[note]:
                    with self.prose.set_apart(host=self.prose.mark_footnote()):
                        self.scan(tex, note)
            at = keys.after
        if tex.text.startswith("*{", at):  # the note of amsrefs
            return tex.after_groups(at, 1)
        return tex.after_groups(at, command.arguments_after)

    def _is_repeat(self, key: str, source: FileText, start: int) -> bool:
        """Whether this key was just cited. A macro may print one argument as author and as year."""
        if not isinstance(source, Expansion):
            return False
        cited = (key, source.position(start))
        is_repeat = cited in self._cited_by_macro
        self._cited_by_macro.add(cited)
        return is_repeat

    def spelled_out(self, text: str) -> str:
        """A file name or key list, with the macros in it replaced."""
        for _ in range(4):
            if "\\" not in text or len(text) > 5000:
                break
            text = re.sub(r"\\([a-zA-Z]+)(?:\{\}| *)", self._constant, text)
        return text

    def _constant(self, call: re.Match[str]) -> str:
        if call[1] == "jobname":
            return (self.reading.root or self.reading.main).stem
        macro = self.macros.get(call[1])
        return macro.body if macro and not macro.parameters and len(macro.body) < 1000 else call[0]

    def expand(self, macro: Macro, call: Call) -> int:
        if self._budget < 0:
            return call.at
        expansion, unused, after = macros.expand(macro, call.tex, call.start, call.at)
        for span in unused:
            self.prose.aside(call.tex[span], call.tex.source, span.start)
        self._budget -= len(expansion.text) + _EXPANSION_COST
        if self._budget < 0:
            self.reading.miss(f"the macro `\\{call.name[:60]}` expands without end", call.position)
        elif _TOKEN.search(expansion.text):
            self.scan(Tex(expansion), Argument(0, len(expansion.text), 0))
        else:
            self.prose.add(expansion.text, expansion, 0)
        return after

    def define(self, definer: str, tex: Tex, at: int) -> int:
        name, macro, after = macros.DEFINERS[definer](tex, at)
        citing = cites.command_named(name)
        is_known = name in self.macros or name in self.handlers or name in tex_symbols.SYMBOLS
        if (
            (citing and citing.is_standard)
            or name in vocabulary.KEEP_THEIR_MEANING
            or name in macros.DEFINERS
        ):
            return after
        if macro and name == "input@path":
            self.input_path = re.findall(r"\{([^{}]+)\}", macro.body)[:20]
        if citing and definer.endswith("CiteCommand"):
            return after  # its name says more about how it prints
        if is_known and definer.lower().startswith("provide"):
            return after
        self.macros.pop(name, None)
        self.aliases.pop(name, None)
        self.unexpanded.discard(name)
        if macro and macro.body in ("\\iftrue", "\\iffalse"):
            self.switches[name] = macro.body == "\\iftrue"
        elif macro and (target := self._stands_for(macro)):
            self.aliases[name] = target
        elif macro and definer == "let" and macro.body[1:] in self.macros:
            self.macros[name] = self.macros[macro.body[1:]]
        elif macro and self._can_expand(name, macro):
            self.macros[name] = macro
        elif cites.has_citation(tex.text[at:after]):
            self.unexpanded.add(name)
        return after

    def _can_expand(self, name: str, macro: Macro) -> bool:
        return not macro.is_program(self.switches) and name not in re.findall(r"\\([a-zA-Z]+)", macro.body)

    def _stands_for(self, macro: Macro) -> str | None:
        """The command that takes the macro's arguments for it, as in `\\newcommand{\\see}{\\citep}`."""
        last = None if macro.parameters else _LAST_COMMAND.search(macro.body[-60:])
        if not last or last[1] in self.macros:
            return None
        name = self.aliases.get(last[1], last[1])
        is_whole_body = last[0] == macro.body.lstrip()
        takes_arguments = name in self.handlers or vocabulary.UNPRINTED_ARGUMENTS.get(name)
        return name if (is_whole_body and takes_arguments) or cites.command_named(name) else None
