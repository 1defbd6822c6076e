"""Typst's markup, and the code inside it as far as it holds text, citations or file names."""

import re
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from ledger_lint.manuscript.model import RAISED, STRUCK, FileText
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.manuscript.readers.typst import maths
from ledger_lint.manuscript.readers.typst.document import TypstDocument
from ledger_lint.manuscript.readers.unread import BY_COMMAND, IN_CODE

_LABEL = r"<[\w:.-]+>"
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_MARKUP = re.compile(
    rf"""
      \\ (?:u\{{[0-9a-fA-F]{{1,5}}\}}|.)                # an escape: \$
    | [`$\#\[\]*_~]                                 # one of these signs
    | {_LABEL}                                      # <methods>
    | @\w (?:[\w:.-]*[\w-])?                        # @ito2020
    | ://[^\s\[\]<>]*                               # the rest of an address, which is no comment
    | // | /\*                                      # a comment
    | ---?                                          # a dash
    | \n[ \t]*+ (?:(?=\n)|=+[ ]|[-+/][ ]|\d+\.[ ])  # an empty line, a heading or an item
    """,
    re.VERBOSE | re.DOTALL,
)
_CODE = re.compile(rf"{_STRING}|{_LABEL}|//|/\*|[`$()\[\]{{}};\n]|[^\W\d][\w-]*+", re.DOTALL)
_NAME = re.compile(r"[^\W\d](?:[\w-]*\w)?(?:\.[^\W\d](?:[\w-]*\w)?)*")
_FORMULA = re.compile(rf'\$((?:[^$\\"]++|\\.|{_STRING})*+)\$', re.DOTALL)
_DEFINITION = re.compile(r'let +([\w-]+)(?: *= *(?:"([^"\\\n]{0,200})"|\[([^\[\]#@$\\\n]{0,200})\]) *\n)?')
_IN_SENTENCE = re.compile(r"emph|strong|text|underline|highlight|smallcaps|box|super|sub|quote|raw|link")
_SHORT_CALL = re.compile(r'\((?:"([^"\\\n]{1,200})"|[^()\[\]\n]{0,200})\)')
_UNWORDED = ("figure", "table", "place", "image", "h", "v", "linebreak", "pagebreak", "ref", "label")
"""Functions that add no word to the sentence around them, or whose words are read elsewhere."""
_STATEMENTS = ("let", "set", "show", "import", "include")
_BRANCHES = ("if", "for", "while", "context")
_VARIABLE_KEY = re.compile(r"""\s*(?:label\([^"]|[^\W\d][\w.-]*+(?![:(]))(?![^\n]*form: *none)""")
_PREFIXING = ("alexandria", "bibliographyx", "load-bibliography")
_PRINTED = {"~": " ", "--": "–", "---": "—"}
_CLOSING = {"(": ")", "{": "}"}


def read(reading: Reading) -> None:
    document = TypstDocument(reading)
    if source := reading.load(reading.main):
        TypstScanner(document, source).read()
    document.finish()


class TypstScanner:
    """Each method takes where to start, and returns where it stopped."""

    def __init__(self, document: TypstDocument, source: FileText) -> None:
        self.document, self.reading, self.prose = document, document.reading, document.reading.prose
        self.source, self.text = source, source.text
        self._formulas_close = True
        self._evaluates = "eval(" in self.text
        """Only then can a string cite."""
        self._cited_by_variable: list[int] = []

    def read(self) -> None:
        heading = re.match(r"=+ ", self.text)
        at = self.markup(heading.end(), one_line=True) if heading else 0
        while at < len(self.text):
            self.prose.end_paragraph()
            at = self.markup(at)
        for start in self._cited_by_variable:
            self.reading.suspect(BY_COMMAND, self.source, start)

    def markup(self, at: int, *, one_line: bool = False) -> int:
        """Reads content, and returns the offset past the bracket that closes it."""
        if not self.reading.has_room(self.source, at):
            return len(self.text)
        with self.reading.deeper():
            return self._markup(at, one_line)

    def _markup(self, at: int, one_line: bool) -> int:
        text, source, add, depth = self.text, self.source, self.prose.add, 0
        end = text.find("\n", at) if one_line and text.find("\n", at) >= 0 else len(text)
        while found := _MARKUP.search(text, at, end):
            token, start = found[0], found.start()
            add(text[at:start], source, at)
            if token == "]" and depth == 0:
                return start if one_line else found.end()
            depth += (token == "[") - (token == "]")
            at = self._markup_token(token, start, found.end())
        add(text[at:end], source, at)
        return max(at, end)

    def _markup_token(self, token: str, start: int, at: int) -> int:
        first, prose = token[0], self.prose
        if first == "\n":
            prose.end_paragraph()
            if "=" in token:
                at = self.markup(at, one_line=True)
                prose.end_paragraph()
        elif first == "#":
            return self._embedded(at)
        elif first == "@":
            return self._reference(token[1:], start, at)
        elif first == "<":
            self._label(token[1:-1], start + 1)
        elif first == "\\":
            prose.add(chr(int(token[3:-1], 16)) if len(token) > 2 else token[1], self.source, start)
            return at - (token == "\\\n")
        elif first in "`$/":
            return self._shared_token(token, start, is_printed=True)
        elif first not in "*_" or (
            self.text[start - 1 : start].isalnum() and self.text[at : at + 1].isalnum()
        ):
            prose.add(_PRINTED.get(token, token), self.source, start)
        return at

    def _label(self, name: str, start: int) -> None:
        self.document.labels.add(name)
        self.prose.aside(name, self.source, start)

    def _reference(self, key: str, start: int, at: int) -> int:
        self.document.ambiguous.add((self.source, start))
        self.prose.cite(key, self.source, start)
        supplement = re.compile(r"\[[^\[\]@]{0,300}\]").match(self.text, at)
        return supplement.end() if supplement else at

    def _shared_token(self, token: str, start: int, *, is_printed: bool) -> int:
        """Reads a comment, raw text or a formula, which markup and code have in common."""
        if token[0] == "/":
            end = self._comment_end(token, start + 2)
            self.prose.aside(self.text[start + 2 : end].removesuffix("*/"), self.source, start + 2)
            return end
        if token == "`":
            return self._raw(start, is_printed)
        formula = _FORMULA.match(self.text, start) if self._formulas_close else None
        self._formulas_close = bool(formula)
        if formula and "<" in formula[1]:
            self.document.labels.update(label[1:-1] for label in re.findall(_LABEL, formula[1]))
        if formula and is_printed:
            self.prose.add_formula(maths.printed(formula[1]), formula[1], self.source, start)
        return formula.end() if formula else start + 1

    def _comment_end(self, token: str, at: int) -> int:
        if token == "//":
            end = self.text.find("\n", at)
            return len(self.text) if end < 0 else end
        depth = 1
        for mark in re.compile(r"/\*|\*/").finditer(self.text, at):
            depth += 1 if mark[0] == "/*" else -1
            if depth == 0:
                return mark.end()
        return len(self.text)

    def _raw(self, start: int, is_printed: bool) -> int:
        at = start
        while self.text.startswith("`", at):
            at += 1
        fence = self.text[start:at]
        end = at if len(fence) == 2 else self.text.find(fence, at)
        if end < 0:
            return self._never_closed("raw text", start)
        if is_printed and len(fence) == 1:
            self.prose.add_literal(self.text[at:end], self.source, at)
        return end if len(fence) == 2 else end + len(fence)

    def _never_closed(self, what: str, start: int) -> int:
        self.reading.miss(f"{what} is never closed", self.source.position(start))
        return len(self.text)

    def _embedded(self, at: int) -> int:
        """Reads the code after a `#`."""
        found = _NAME.match(self.text, at)
        name = found[0] if found else ""
        if name in _STATEMENTS or name in _BRANCHES:
            return self._statement(name, at)
        if string := re.compile(_STRING).match(self.text, at):
            self.prose.add(string[0][1:-1], self.source, at + 1)
            return string.end()
        if self.text.startswith("{", at):
            return self.code(at + 1, "}")
        end = self._call(name, found.end() if found else at)
        if end == at + len(name):
            self._print_constant(name, at)
        return end + self.text.startswith(";", end)

    def _print_constant(self, name: str, start: int) -> None:
        printed = maths.symbol(name[4:]) if name.startswith("sym.") else self.document.constants.get(name)
        if printed:
            self.prose.add(printed, self.source, start)
        else:
            self.prose.hole(f"#{name}")

    def _statement(self, keyword: str, start: int) -> int:
        with self.prose.set_apart() if keyword in ("let", "set", "show") else nullcontext():
            end = self.code(start, "block" if keyword in _BRANCHES else "\n")
        if defined := _DEFINITION.match(self.text, start):
            if constant := defined[2] or defined[3]:
                self.document.constants[defined[1]] = constant
            else:
                self.document.note_definition(defined[1], self.text[start : min(end, start + 1000)])
        if keyword == "show" or (defined and defined[1] in self.document.citing_functions):
            # These only pass on a key that is written, and read, somewhere else.
            while self._cited_by_variable and self._cited_by_variable[-1] > start:
                self._cited_by_variable.pop()
        return end

    def _call(self, name: str, at: int) -> int:
        """Reads a function's arguments, in parentheses and as content after them."""
        is_citing = name in self.document.citing_functions
        if not self.text.startswith(("(", "["), at):
            return at
        if not (is_citing or name == "footnote" or _IN_SENTENCE.fullmatch(name) or self.text[at] == "["):
            call = _SHORT_CALL.match(self.text, at)
            written = (call[1] or f"#{name}{call[0]}") if call else f"#{name}"
            self.prose.hole("" if name in _UNWORDED else written)
        self.prose.notate({"super": RAISED, "strike": STRUCK}.get(name))
        with self._placed(name):
            while self.text.startswith(("(", "["), at):
                at = self.markup(at + 1) if self.text[at] == "[" else self.code(at + 1, ")", name)
                method = re.compile(r"\.[\w-]+(?=\()").match(self.text, at)
                at = method.end() if method else at
        return at

    def _placed(self, function: str) -> AbstractContextManager[None]:
        if function == "footnote":
            return self.prose.set_apart(host=self.prose.mark_footnote())
        return (
            self.prose.set_apart() if function in ("figure", "place", "table", "heading") else nullcontext()
        )

    def code(self, at: int, until: str, function: str = "") -> int:
        """Reads code up to a closing bracket, the end of the line, or the end of a branch's last `block`."""
        if not self.reading.has_room(self.source, at):
            return len(self.text)
        with self.reading.deeper():
            end = self._code(at, until, function)
        if function and self.text.endswith(f"{function}(", 0, at):
            self._after_call(function, at, end)
        return end

    def _after_call(self, function: str, start: int, end: int) -> None:
        if function in _PREFIXING:
            files = self._files_named(start, end)
            self.document.note_prefix(self.text[start:end], files, self.source.position(start))
        elif function in self.document.citing_functions and _VARIABLE_KEY.match(self.text, start, end):
            self._cited_by_variable.append(start)

    def _files_named(self, start: int, end: int) -> list[Path]:
        names = (string[1:-1] for string in re.findall(_STRING, self.text[start:end]))
        return list(filter(None, (self.reading.find([one.lstrip("/")], self._folders(one)) for one in names)))

    def _code(self, start: int, until: str, function: str) -> int:
        at, is_statement = start, until in ("\n", "block")
        while found := _CODE.search(self.text, at):
            token, at = found[0], found.end()
            if token in (")", "}", "]") or (is_statement and token in ("\n", ";")):
                return at if token in (until, ";") and token != "\n" else found.start()
            at = self._code_token(token, found.start(), function, until)
            if until == "block" and token in ("[", "{") and not re.compile(r" *else\b").match(self.text, at):
                return at
        return len(self.text) if is_statement else self._never_closed("a bracket", start - 1)

    def _code_token(self, token: str, start: int, function: str, until: str) -> int:
        first, at = token[0], start + len(token)
        if first in _CLOSING:
            return self.code(at, _CLOSING[first], function if first == "(" else "")
        if first == "[":
            in_sentence = until == "block" or _IN_SENTENCE.fullmatch(function) or function == "footnote"
            with nullcontext() if in_sentence else self.prose.set_apart():
                return self.markup(at)
        if first in "`$/":
            return self._shared_token(token, start, is_printed=bool(_IN_SENTENCE.fullmatch(function)))
        if first in '"<':
            self._value(token, start, function)
        elif token in ("include", "import"):
            return self._include(token, start, at)
        elif token == "label" and self.text.startswith("(", at):
            return self.code(at + 1, ")", function if function in self.document.citing_functions else token)
        elif first.isalpha() and self.text.startswith(("(", "["), at):
            with self._placed(token):
                return self.markup(at + 1) if self.text[at] == "[" else self.code(at + 1, ")", token)
        elif self.text.startswith(":", at):
            self.document.labels.add(token)
        return at

    def _value(self, token: str, start: int, function: str) -> None:
        value, is_label = token[1:-1], token[0] == "<"
        is_named = self.text[max(start - 10, 0) : start].rstrip().endswith(":")
        if function in self.document.citing_functions and not is_named and (is_label or " " not in value):
            self._cite(value, start + 1, function, is_label)
        elif (function == "quote" and is_label) or (function == "ref" and is_label):
            self._reference(value, start + 1, start)
        elif function == "label":
            self._label(value, start + 1)
        elif not is_label:
            self._string(value, start, function, is_named)
        elif function != "link":
            self.document.labels.add(value)

    def _cite(self, key: str, start: int, function: str, is_label: bool) -> None:
        options = self.text[start : start + len(key) + 100].partition("\n")[0].partition("#")[0]
        if re.search(r"form: *none", options):
            return
        self.prose.cite(key, self.source, start, textual="form:" in options or function != "cite")
        if function != "cite" and not is_label:
            # The author's function may take other strings besides a key, such as a page.
            is_first = self.text[max(start - 20, 0) : start - 1].rstrip().endswith("(")
            self.reading.guesses[self.source, start] = f"{function} {'first' if is_first else 'later'}"

    def _string(self, value: str, start: int, function: str, is_named: bool) -> None:
        self.document.labels.add(value)
        names, folders = [value.lstrip("/")], self._folders(value)
        is_file = function in ("bibliography", "bibliographyx", "load-bibliography") and not is_named
        self._pass_over(value, start, function)
        if is_file or (value.endswith(".bib") and self.reading.find(names, folders)):
            self.reading.add_bibliography(names, folders, self.source.position(start))
        elif function in ("yaml", "json", "toml") and (file := self.reading.find(names, folders)):
            self.document.note_terms(file)
        elif (
            not is_named
            and function != "link"
            and (function == "footnote" or _IN_SENTENCE.fullmatch(function))
        ):
            self.prose.add(value, self.source, start + 1)
        elif is_named and self.text.endswith(("abstract:", "caption:", "title:"), 0, start - 1):
            with self.prose.set_apart():
                self.prose.add(value, self.source, start + 1)

    def _pass_over(self, value: str, start: int, function: str) -> None:
        if function == "link":
            self.prose.note_link(value, self.source, start)
        elif function in ("csv", "json", "yaml", "read") and self._evaluates:
            self.reading.pass_over_file(value.lstrip("/"), self._folders(value))
        elif self._evaluates:
            self.reading.pass_over(IN_CODE, self.source, start, start + len(value) + 2)

    def _folders(self, name: str) -> list[Path]:
        """Where to look for a file. A leading slash means the root, which only the command line names."""
        above = self.reading.folders_above(self.reading.main.parent)
        return above if name.startswith("/") and above else [self.source.file.parent]

    def _include(self, keyword: str, start: int, at: int) -> int:
        named = re.compile(r'[ (]*"([^"\n]*)"(?! *\+)').match(self.text, at)
        position = self.source.position(start)
        if not named:
            if keyword == "include" and not self.text.startswith(":", at):
                self.reading.miss("an included file is named by code", position)
        elif not named[1].startswith("@"):
            source = self.reading.include([named[1].lstrip("/")], self._folders(named[1]), position)
            if source:
                TypstScanner(self.document, source).read()
                self.prose.end_paragraph()
        return at
