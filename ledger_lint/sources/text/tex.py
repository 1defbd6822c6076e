"""Formulas in TeX: where they stand in a text, and what they show."""

import re
from collections.abc import Callable
from functools import lru_cache
from html.entities import html5
from unicodedata import normalize

from ledger_lint.sources.model import LOWERED, POWER, RAISED, UNREADABLE
from ledger_lint.text.tex_symbols import SYMBOLS

OPENS, CLOSES = "\ufde0", "\ufde1"
"""Stand around each formula in `Source.with_formulas_marked`."""

_BODY = r"(?: [^$\\\n] | \\. | \n(?![ \t]*\n) )"
_DELIMITED = re.compile(
    rf"""
      \$\$ (?P<displayed> {_BODY}{{1,2000}}+ ) \$\$
    | (?<!\\) \$ (?P<dollars> {_BODY}{{1,1000}}+ ) \$
    | \\\( (?P<inline> (?:(?!\\[()]){_BODY}){{1,1000}}+ ) \\\)
    | \\\[ (?P<bracketed> (?:(?!\\[\[\]]){_BODY}){{1,2000}}+ ) \\\]
    | \\begin\{{ (?P<name>[a-z]+\*?) \}}
      (?P<environment> (?:(?!\\(?:begin|end)\{{(?P=name)){_BODY}){{1,2000}}+ ) \\end\{{ (?P=name) \}}
    """,
    re.VERBOSE | re.DOTALL,
)
_NOTATION = re.compile(r"\\[a-zA-Z%]|[_^{]")
_WORD = re.compile(r"(?<![-+=<>*/(])\s[^\W\d_]{2}|[^\0-\u2dff]")
"""Of running text: one after a space that follows no operator, or one of East Asia."""

_TOKEN = re.compile(r"\\[a-zA-Z]+\*?|\\.|\s+|.", re.DOTALL)
_UNSHOWN = frozenset(
    """
    displaystyle textstyle scriptstyle limits nolimits nonumber notag rm it bf cal sf tt left right middle
    """.split()
)
_SIZE = re.compile(r"[bB]igg?[lmr]?")
_STYLE = re.compile(r"math[a-z]+|boldsymbol|bm|pmb|ensuremath")
_TEXT = re.compile(r"text(?:rm|it|bf|sf|tt|sc|normal)?|[mh]box|operatorname")
_MARKS = dict(
    zip(
        "hat widehat tilde widetilde bar overline dot ddot check vec not".split(),
        "\u0302\u0302\u0303\u0303\u0304\u0304\u0307\u0308\u030c\u20d7\u0338",
        strict=True,
    )
)
_SIGNS = {"-": "−", "'": "′", "~": " ", "&": " ", "\\\\": " ", "\\[": "", "\\]": "", "$": ""}
RELATIONS = frozenset("=<>≤≥≠≈≡∝≪≫∈∉")
_ONE_TERM = re.compile(rf"[\w.]*(?:{re.escape(POWER)}\w+{LOWERED})?")
_DEEPEST = 50


def formula_at(text: str, at: int) -> re.Match[str] | None:
    found = _DELIMITED.match(text, at)
    return found if found and _is_a_formula(found) else None


def split(text: str) -> list[str]:
    """Text and formulas by turns, those with their delimiters."""
    if "$" not in text and "\\" not in text:
        return [text]
    parts, done, at = [], 0, 0
    while found := _DELIMITED.search(text, at):
        at = found.start() + 1
        if _is_a_formula(found):
            parts += [text[done : found.start()], found[0]]
            done = at = found.end()
    return [*parts, text[done:]]


def replaced(text: str, spell: Callable[[str], str]) -> str:
    """The text with each formula as `spell` gives it."""
    return "".join(spell(part) if at % 2 else part for at, part in enumerate(split(text)))


def _is_a_formula(found: re.Match[str]) -> bool:
    r"""`$5 and $7` is money, and `\[3\]` a citation whose brackets were escaped."""
    body, text = found[found.lastindex or 0], found.string
    if found["bracketed"]:
        return bool(_NOTATION.search(body)) or not RELATIONS.isdisjoint(body)
    if not found["dollars"]:
        return True
    has_space_only_at_end = body[-1].isspace() and not body[0].isspace()
    if re.match(r" ?\d", body) and (has_space_only_at_end or text[found.end() : found.end() + 1].isdigit()):
        return False
    if _NOTATION.search(body) or body.strip() in RELATIONS:
        return True
    follows_a_sum = text[found.start() - 1 : found.start()].isdigit() and any(map(str.isdigit, body))
    return body[0].isspace() == body[-1].isspace() and not (follows_a_sum or _WORD.search(body))


@lru_cache(maxsize=4096)
def shown(tex: str) -> str:
    """On one line, with `UNREADABLE` for each command that is not known. A displayed one stands apart."""
    apart = " " if tex.startswith(("$$", "\\[", "\\begin")) else ""
    return apart + " ".join(normalize("NFC", _Formula(tex).row()).split()) + apart


class _Formula:
    def __init__(self, tex: str) -> None:
        self._pending: list[str] = _TOKEN.findall(tex)[::-1]
        self._depth = 0

    def row(self, is_text: bool = False, closing: str = "") -> str:
        """TeX shows no typed space in a formula. One after a comma stays, since `1, 5` is not `1,5`."""
        parts = [""]
        while self._pending and (token := self._pending.pop()) != closing:
            if token.isspace():
                parts.append(" " if is_text or parts[-1] == "," else "")
            else:
                part = self._term(token, is_text)
                parts.append(f" {part} " if part in RELATIONS and not self._depth else part)
        return "".join(parts)

    def _next(self) -> str:
        while self._pending and self._pending[-1].isspace():
            self._pending.pop()
        return self._pending.pop() if self._pending else ""

    def _argument(self, is_text: bool = False) -> str:
        return self._term(self._next(), is_text)

    def _term(self, token: str, is_text: bool) -> str:
        if self._depth >= _DEEPEST:
            return UNREADABLE
        self._depth += 1
        term = self._shown(token, is_text)
        self._depth -= 1
        return term

    def _shown(self, token: str, is_text: bool) -> str:
        if token == "{":
            return self.row(is_text, "}")
        if token == "^":
            return _raised(self._argument().strip())
        if token == "_":
            return self._argument().strip()
        if token in _SIGNS and not (is_text and token in "-'"):
            return _SIGNS[token]
        return self._command(token[1:].rstrip("*"), is_text) if token.startswith("\\") else token

    def _command(self, name: str, is_text: bool) -> str:
        if name in _UNSHOWN or _SIZE.fullmatch(name):
            if self._pending[-1:] == ["."]:  # the bracket of `\right.`, which is not drawn
                self._pending.pop()
            return ""
        if _STYLE.fullmatch(name) or _TEXT.fullmatch(name):
            return self._argument(is_text or bool(_TEXT.fullmatch(name)))
        if name in ("label", "tag", "begin", "end", "color", "hspace"):
            self._argument()
            return " " if name == "hspace" else ""
        if name in ("frac", "dfrac", "tfrac"):
            return _set_apart(f"{_as_one(self._argument())}/{_as_one(self._argument())}")
        if name == "sqrt":
            return self._root()
        if name in _MARKS:
            return normalize("NFC", self._argument() + _MARKS[name])
        symbol = SYMBOLS.get(name, html5.get(f"{name};", UNREADABLE))
        return f" {symbol} " if symbol == name and name.isalpha() else symbol

    def _root(self) -> str:
        if (token := self._next()) != "[":
            return f"√{_as_one(self._term(token, False))}"
        return f"{_raised(self.row(closing=']'))}√{_as_one(self._argument())}"


def _raised(text: str) -> str:
    """Degrees and primes stand high already."""
    if not text.strip("°∘′*∗†"):
        return text.replace("∘", "°")
    inner = text.replace(RAISED, "").replace(LOWERED, "")
    return POWER + (inner if re.fullmatch(r"[−+]?\w*", inner) else f"({inner})") + LOWERED


def _as_one(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text.strip()})"


def _set_apart(fraction: str) -> str:
    r"""So that `1\frac{1}{2}` is not `11/2`."""
    return f" {fraction} " if fraction[0].isdigit() or fraction[-1].isdigit() else fraction
