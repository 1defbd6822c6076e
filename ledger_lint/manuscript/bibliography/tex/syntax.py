"""Where TeX's groups, arguments and conditionals end. Each table is built once, to stay linear."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from ledger_lint.manuscript.model import FileText, Position

_GAP = re.compile(r"[ \t]*+(?:%[^\n]*+)?+(?:\n[ \t]*+(?:%[^\n]*+\n[ \t]*+)*+)?+")
_FLAT_GROUP = re.compile(r"\{[^{}\\%]*+\}")
_BRACES = re.compile(
    r"[{}]|%[^\n]*|\\(?:(?:url|nolinkurl|href|path|doi)\{[^{}\n]*+\}|verb\*?([^\w\s{}])[^\n]{0,200}?\1|[{}%\\])"
)
_ONE_TOKEN = re.compile(r"\\(?:[a-zA-Z@]+|.)|[^\s{}%]")
_OPTION_STOP = re.compile(r"[\])}{]|\\.|%[^\n]*|\n[ \t]*\n")
_CONDITIONAL = r"%[^\n]*|\\(?:newif\s*\\\w+|let\s*\\[\w@]+[ =]*\\\w+|(if[a-zA-Z@]*|else|fi)(?![a-zA-Z@])|.)"
_LONGEST_OPTION = 1500


class Argument(NamedTuple):
    """An argument's content, and where the text goes on after it."""

    start: int
    end: int
    after: int


class Expansion(FileText):
    """A macro's body with its arguments filled in. Its positions lead back to the call."""

    def __init__(self, caller: FileText, call: int, pieces: list[tuple[str, int | None]]) -> None:
        super().__init__(caller.file, "".join(text for text, _ in pieces))
        self._caller, self._call = caller, call
        self._origins = [origin for _, origin in pieces]
        self._starts = [0]
        for text, _ in pieces[:-1]:
            self._starts.append(self._starts[-1] + len(text))

    def position(self, index: int) -> Position:
        piece = bisect_right(self._starts, index) - 1
        origin = self._origins[piece]
        return self._caller.position(self._call if origin is None else origin + index - self._starts[piece])


class Tex:
    def __init__(self, source: FileText) -> None:
        self.source = source
        self.text = source.text
        self.skips: dict[int, int] = {}
        """For the `\\else` of a true conditional, where its `\\fi` ends."""
        self._unclosed: set[str] = set()

    def __getitem__(self, span: Argument) -> str:
        return self.text[span.start : span.end]

    def after_gap(self, at: int) -> int:
        """Past spaces and comments, but not past a blank line."""
        gap = _GAP.match(self.text, at)
        return gap.end() if gap else at

    def after_star(self, at: int) -> int:
        return at + self.text.startswith("*", at)

    def group(self, at: int) -> Argument | None:
        if not self.text.startswith("{", at):
            at = self.after_gap(at)
            if not self.text.startswith("{", at):
                return None
        flat = _FLAT_GROUP.match(self.text, at)
        end = flat.end() - 1 if flat else self._closing_braces.get(at)
        return None if end is None else Argument(at + 1, end, end + 1)

    def argument(self, at: int) -> Argument | None:
        """A group, or else a single token."""
        if group := self.group(at):
            return group
        token = _ONE_TOKEN.match(self.text, self.after_gap(at))
        return Argument(token.start(), token.end(), token.end()) if token else None

    def option(self, at: int, brackets: str = "[]") -> Argument | None:
        if self.text.startswith("{", at):
            return None
        start = at = self.after_gap(at)
        limit = start + _LONGEST_OPTION
        if not self.text.startswith(brackets[0], start) or self.text.find(brackets[1], start, limit) < 0:
            return None
        while stop := _OPTION_STOP.search(self.text, at, limit):
            if stop[0] == brackets[1]:
                return Argument(start + 1, stop.start(), stop.end())
            if stop[0][0] in "}\n":
                break
            group = self.group(stop.start()) if stop[0] == "{" else None
            at = group.after if group else stop.end()
        return None

    def after_options(self, at: int) -> int:
        at = self.after_star(at)
        while option := self.option(at):
            at = option.after
        return at

    def after_groups(self, at: int, number: int) -> int:
        """Past that many arguments, and the options before each."""
        for _ in range(number):
            at = self.after_options(at)
            group = self.group(at)
            if not group and self.text.startswith("\\", at) and number > 1:
                group = self.argument(at)
            if not group:
                break
            at = group.after
        return at

    def environment(self, name: str, at: int, *, verbatim: bool = False) -> Argument | None:
        """The rest of an environment whose `\\begin` ends at `at`."""
        closing = f"\\end{{{name}}}"
        end = -1 if name in self._unclosed else self.text.find(closing, at)
        while end >= 0 and not verbatim and self._is_commented(end):
            end = self.text.find(closing, end + 1)
        if end < 0:
            self._unclosed.add(name)
            return None
        return Argument(at, end, end + len(closing))

    def _is_commented(self, at: int) -> bool:
        return "%" in self.text[max(at - 200, 0) : at].rpartition("\n")[2].replace("\\%", "")

    @cached_property
    def _closing_braces(self) -> dict[int, int]:
        closing, opened = {}, []
        for token in _BRACES.finditer(self.text):
            if token[0] == "{":
                opened.append(token.start())
            elif token[0] == "}":
                if opened:
                    closing[opened.pop()] = token.start()
            elif token[0][0] == "\\" and token[0][-1] == "}" and "{" in token[0]:
                closing[token.start() + token[0].index("{")] = token.end() - 1
        return closing

    @cached_property
    def branches(self) -> dict[int, list[int]]:
        """From the end of each `\\if...` to the ends of its `\\else`, if any, and its `\\fi`."""
        branches: dict[int, list[int]] = {}
        opened: list[list[int]] = []
        for token in re.finditer(_CONDITIONAL, self.text):
            name, end = token[1], token.end()
            if name in ("else", "fi"):
                if opened:
                    opened[-1].append(end)
                    if name == "fi":
                        start, *ends = opened.pop()
                        branches[start] = ends
            elif name == "iffalse" or (name and name != "iff" and not self.text.startswith("{", end)):
                opened.append([end])
        return branches


def without_comments(text: str) -> str:
    """The same text, with its comments blanked."""
    return re.sub(r"(?<!\\)%[^\n]*", lambda comment: " " * len(comment[0]), text) if "%" in text else text
