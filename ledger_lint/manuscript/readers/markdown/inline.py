"""The text of one Markdown paragraph."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from ledger_lint.identifiers import DOI_LINK, DOI_START, doi_of, identifier_of
from ledger_lint.manuscript.model import NOTATION_OF_TAGS, RAISED, STRUCK, FileText
from ledger_lint.manuscript.readers.markdown import knitr
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument
from ledger_lint.manuscript.readers.unread import BY_COMMAND, IN_CODE

_TOKEN = re.compile(
    r"""
    [\\`$<\[\]@{&^|*_~\n(-]             # one leading class lets the engine skip plain text at full speed
    (?: (?<=\() (?=ref:|\\\#)           # bookdown's (ref:a) and (\#eq:a)
      | (?<=\*) \**                     # **
      | (?<=_) _*                       # __
      | (?<=~) ~*                       # ~~
      | (?<=-) --?                      # a dash: ---
      | (?<=\n) [ \t]*>[ \t>]*          # the > that opens a quoted line
      | (?<![\n(-]) )                   # any other of these signs alone
    """,
    re.VERBOSE,
)
_KEY = re.compile(
    rf"""
    (?<![^\W_]) (?<![\\@]) (?<![^\W\d_]\.) @                                  # not in an e-mail address
    (?: \{{ ([^{{}}\s]{{1,500}}) \}}                                                # @{{any;key}}
      | ( (?:doi:|(?=http){DOI_LINK})? {DOI_START}                            # @doi:10.1234/a(1)2
          (?: \w | [:.#+<>/-]+(?=[\w(]) | \(\w[\w.-]{{0,20}}\)(?=[\w.<-]) )+
        | \w (?: \w | [:.#$%&+?<>~/-](?=\w) | [:/](?=/) )* ) )                # @ito:2020
    """,
    re.VERBOSE,
)
_BRACKETS = re.compile(r"\\.|`[^`\n]*`|[\[\]]")
_DESTINATION = re.compile(r"\(((?:[^()\\]|\\.|\([^()]{0,500}+\)){0,5000}+)\)|\[[^\[\]@^]{0,200}+\]")
_ATTRIBUTES = re.compile(r"""\{[ :]*+(?:[#.=-]|[\w-]++=)(?:[^{}"]|"[^"]{0,2000}+"){0,2000}+\}""")
_TEMPLATE = re.compile(r"\{\{<(.{0,500}?)>\}\}|\{\{.{0,500}?\}\}|\{%.{0,500}?%\}", re.DOTALL)
_CITING_TEMPLATE = re.compile(r"\{%-? *cite|\{\{< *cite|\{\{(?:doc:\w+|\d+) [^\W\d]")
_ROLE = re.compile(r"\{([a-z][\w:-]{0,40})\}(`+)([^`]*+)\2")
_MATH = re.compile(r"(?s)\$\$((?:[^$\\]|\\.|\$(?!\$))*+)\$\$|\$(?!\s)((?:[^$\\]|\\.)++)(?<!\s)\$(?!\d)")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*+)((?:\s[^<>]*+)?)/?>|<([\w.+-]++[:@][^\s<>]++)>")
_REFERRING_ROLES = ("ref", "numref", "eq", "doc", "prf:ref")
_COMPUTING_ROLES = ("eval", "glue", "glue:text", "sub-ref")
_CLOSED_MARKUP = re.compile(r"[^\W_](?:[$`~^]|[*_]{1,2})\Z")
"""Before the `@` of `**Recall**@10` or `Fe~3~O~4~@SiO~2~`."""
_INLINE_CODE = re.compile(r"(?:r|\{(?:r|python|julia|ojs)\}) ")

_TEXT_REFERENCE = re.compile(r"\((?:ref|\\#[a-z]+):[\w/-]+\)")
"""In its place, bookdown prints the text or the number that has this label."""


class Include(Protocol):
    def __call__(self, name: str, source: FileText, at: int, *, is_child: bool = False) -> None: ...


class Inline:
    """Each handler takes the token's bounds and returns where to go on, or None to print it as it stands."""

    def __init__(
        self, document: MarkdownDocument, source: FileText, start: int, end: int, include: Include
    ) -> None:
        self.document, self.prose, self.include = document, document.prose, include
        self.source, self.text, self.start, self.end = source, source.text, start, end
        self._link_ends: dict[int, int] = {}

    def read(self) -> int:
        """Returns where it stopped, which a long comment can put past the paragraph's end."""
        return self._read(self.start, self.end)

    def _read(self, at: int, end: int) -> int:
        text, source, add = self.text, self.source, self.prose.add
        while found := _TOKEN.search(text, at, end):
            start, stop = found.span()
            is_image = text[start] == "[" and start > at and text[start - 1] == "!"
            add(text[at : start - is_image], source, at)
            after = _HANDLERS[text[start]](self, start, stop)
            if after is None:
                add(found[0], source, start)
            at = after or stop
        add(text[at:end], source, at)
        return max(at, end)

    def _print(self, printed: str, start: int, after: int) -> int:
        self.prose.add(printed, self.source, start)
        return after

    def _print_literal(self, printed: str, start: int, after: int) -> int:
        self.prose.add_literal(printed, self.source, start)
        return after

    def _hole(self, start: int, after: int) -> int:
        self.prose.hole(self.text[start:after])
        return after

    def _refer(self, label: str, after: int) -> int:
        self.prose.refer(label)
        return after

    def _backslash(self, start: int, stop: int) -> int | None:
        following = self.text[stop : stop + 1]
        if self.text.startswith("@ref(", stop) and (end := self.text.find(")", stop, stop + 200)) > 0:
            return self._refer(self.text[stop + len("@ref(") : end], end + 1)
        if following.isascii() and following.isalpha():
            from ledger_lint.manuscript.readers.markdown.raw_latex import read_command

            return read_command(self.document, self.source, start)
        if following == "\n":
            return stop
        return None if following.isalnum() else self._print(following, stop, stop + 1)

    def _code(self, start: int, stop: int) -> int:
        while self.text.startswith("`", stop):
            stop += 1
        fence = self.text[start:stop]
        end = self.text.find(fence, stop, min(self.end, stop + 5000))
        if end < 0:
            return self._print(fence, start, stop)
        if self.text.startswith("{=", end + len(fence)):
            self.document.reading.pass_over(IN_CODE, self.source, stop, end)
            return self._hole(start, end + len(fence))
        if _INLINE_CODE.match(self.text, stop):
            self.prose.note_code(self.text[stop:end].split(maxsplit=1)[-1])
            self.document.pass_over_code(self.source, stop, end)
            for name in knitr.children_in_code(self.document, self.source, stop, end):
                self.include(name, self.source, start, is_child=True)
            return self._hole(start, end + len(fence))
        return self._print_literal(self.text[stop:end], stop, end + len(fence))

    def _math(self, start: int, stop: int) -> int | None:
        math = _MATH.match(self.text, start, min(self.end, start + 20_000))
        if not math:
            return None
        from ledger_lint.manuscript.readers.markdown.raw_latex import print_math

        print_math(self.document, self.source, start, math.end())
        label = re.compile(r" *\(([\w:-]+)\)[ \t]*(?:\n|$)").match(self.text, math.end()) if math[1] else None
        if label:
            self.document.label(label[1], self.source, label.start(1))
        return label.end(1) + 1 if label else math.end()

    def _angle(self, start: int, stop: int) -> int | None:
        text = self.text
        if text.startswith("<!--", start):
            end = self.document.find(self.source, "-->", start + 2)
            if end >= 0:
                self.prose.aside(text[start + 4 : end], self.source, start + 4)
            return end + 3 if end >= 0 else None
        tag = _TAG.match(text, start, self.end)
        if not tag or "[@" in tag[0]:
            return None
        if tag[4]:
            return self._print(tag[4], stop, tag.end())
        name = tag[2].lower()
        self._tag_attributes(tag)
        self.prose.notate(None if tag[1] else NOTATION_OF_TAGS.get(name))
        if name == "sup":
            self.prose.is_raised = not tag[1]
        if name in ("script", "style", "pre", "code") and not tag[1]:
            end = self.document.find(self.source, f"</{tag[2]}>", tag.end())
            if end >= 0:
                return self._print_literal(text[tag.end() : end] if name == "code" else "", tag.end(), end)
        if name in ("p", "li", "tr", "div", "figcaption", "caption"):
            self.prose.end_paragraph()
        return self._print(" " if name in ("br", "td", "th") else "", start, tag.end())

    def _tag_attributes(self, tag: re.Match[str]) -> None:
        if named := re.search(r"""\b(?:id|name)=["']([^"']+)""", tag[3]):
            self.document.label(named[1], self.source, tag.start())
        if cited := re.search(r"""\bdata-cite=["']([^"'\s]+)""", tag[3]):
            self.document.cite(cited[1], self.source, tag.start(3) + cited.start(1))
        if linked := re.search(r"""\bhref=["']([^"']+)""", tag[3]):
            self.prose.note_link(linked[1], self.source, tag.start())
        if "data-cites=" in tag[3] or (tag[2] == "d-cite" and not tag[1]):
            self.prose.miss_citation(BY_COMMAND, self.source, tag.start())

    @cached_property
    def _closing_brackets(self) -> dict[int, int]:
        closing, opened = {}, []
        for token in _BRACKETS.finditer(self.text, self.start, self.end):
            if token[0] == "[":
                opened.append(token.start())
            elif token[0] == "]" and opened:
                closing[opened.pop()] = token.start()
        return closing

    def _open_bracket(self, start: int, stop: int) -> int | None:
        text, end = self.text, self._closing_brackets.get(start)
        if end is None or end - start > 10_000:
            return None
        if text[stop] == "^" and " " not in text[stop:end]:
            self.document.footnote_marks[self.document.page, text[stop + 1 : end]] = (
                self.prose.mark_footnote()
            )
            return end + 1
        destination = _DESTINATION.match(text, end + 1, self.end)
        is_link = destination is not None and destination[1] is not None
        if not is_link and text[start - 1 : start] != "!" and self._bracketed_citations(stop, end):
            return end + 1
        if destination and is_link and self._is_citing_link(stop, end, destination):
            return destination.end()
        if destination or _ATTRIBUTES.match(text, end + 1, self.end):
            self._link_ends[end] = destination.end() if destination else end + 1
            return stop
        return None

    def _bracketed_citations(self, start: int, end: int) -> bool:
        """Reads `[see @a, p. 3]` with its notes, unless their markup suggests that it is no citation."""
        inner = self.text[start:end]
        if "@" not in inner or "[" in inner or "`" in inner or "<!--" in inner:
            return False
        found = [key for key in _KEY.finditer(self.text, start, end) if not self._is_in_link(key.start())]
        for key in found:
            before = self.text[start : key.start()].rpartition(";")[2]
            after = self.text[key.end() : end].partition(";")[0]
            note = _KEY.sub("", f"{before} {after}")
            self.document.cite(key[1] or key[2], self.source, key.start(), note=note)
        return bool(found)

    def _is_citing_link(self, start: int, end: int, destination: re.Match[str]) -> bool:
        target = destination[1].strip()
        if _KEY.fullmatch(self.text, start, end):
            self.document.doubtful.add((self.source, start))
        may_cite = self.document.is_myst and (start == end or target.startswith("doi:"))
        if may_cite and doi_of(identifier_of(target)):
            self.prose.add(self.text[start:end], self.source, start)
            self.document.cite(target, self.source, destination.start(1), textual=start == end)
            return True
        self.prose.note_link(target, self.source, start)
        if start == end and target.startswith("#"):
            self.prose.refer(target[1:])
        return False

    def _close_bracket(self, start: int, stop: int) -> int | None:
        return self._link_ends.get(start)

    def _is_in_link(self, at: int) -> bool:
        if self.text[at - 1 : at] not in ("/", "=", ":") or at == 0:
            return False
        word = self.text[max(at - 300, 0) : at].split()[-1].rpartition("@")[2]
        return "/" in word[:-1] or "." in word

    def _at(self, start: int, stop: int) -> int | None:
        key = _KEY.match(self.text, start, self.end)
        if not key or self._is_in_link(start):
            return None
        name = key[1] or key[2]
        if name.endswith("_") and re.search(
            r"(?<!\w)_+[^\s_][^_]*\Z", self.text[max(start - 500, self.start) : stop]
        ):
            name = name.rstrip("_") or name  # in `_@key_`, the last underscore closes the emphasis
        if name == "ref" and (target := re.compile(r"\([\w:.-]+\)").match(self.text, key.end())):
            return self._refer(target[0][1:-1], target.end())  # bookdown's, without its backslash
        is_address = self.text[start - 1 : start] in ("}", ")", "]") and "." in name
        if is_address or _CLOSED_MARKUP.search(self.text, max(start - 4, 0), start):
            self.document.doubtful.add((self.source, start))
        locator = re.compile(r"\s?\[[^\[\]@^]{1,60}\](?![(\[{])").match(self.text, key.end(), self.end)
        self.document.cite(name, self.source, start, textual=True, note=locator[0] if locator else "")
        return locator.end() if locator else key.end()

    def _brace(self, start: int, stop: int) -> int | None:
        if template := _TEMPLATE.match(self.text, start):
            words = (template[1] or "").split(None, 1)
            if len(words) == 2 and words[0] == "include":
                self.include(words[1].strip().strip("\"'"), self.source, start)
            elif _CITING_TEMPLATE.match(template[0]):
                self.prose.miss_citation(BY_COMMAND, self.source, start)
                self.prose.hole(template[0])
            elif self.text[stop] == "{":
                self.prose.hole(template[0])
            return template.end()
        if role := _ROLE.match(self.text, start, self.end):
            self._role(role)
            return role.end()
        attributes = _ATTRIBUTES.match(self.text, start, self.end)
        if attributes:
            self.document.pass_over_attributes(self.source, *attributes.span())
            for name in re.finditer(r"(?<=[{\s])#([^\s{}]+)", attributes[0]):
                self.document.label(name[1], self.source, start + name.start(1))
        return attributes.end() if attributes else None

    def _role(self, role: re.Match[str]) -> None:
        name, start = role[1], role.start(3)
        if name == "cite:empty":
            return
        if name.partition(":")[0] in ("cite", "footcite"):
            textual = bool(re.search(r":(?:c?ts?|alt|author|year)", name))
            for key in re.finditer(r"\{[^{}]*\}|([^\s,;{}]+)", role[3]):
                if key[1]:
                    self.document.cite(key[1], self.source, start + key.start(), textual=textual)
        elif name in _REFERRING_ROLES:
            self.prose.refer(role[3].rpartition("<")[2].rstrip(">"))
        elif name in _COMPUTING_ROLES:
            self.prose.hole(role[0])
        elif name == "math":
            from ledger_lint.manuscript.readers.markdown.raw_latex import print_math

            print_math(self.document, self.source, start, role.end(3))
        else:
            self.prose.add(role[3].partition(" (" if name == "abbr" else " <")[0], self.source, start)

    def _entity(self, start: int, stop: int) -> int | None:
        entity = re.compile(r"&#?\w{1,32};").match(self.text, start)
        if not entity:
            return None
        from html import unescape

        return self._print(unescape(entity[0]), start, entity.end())

    def _caret(self, start: int, stop: int) -> int | None:
        end = self._closing_brackets.get(stop) if self.text.startswith("[", stop) else None
        if end is None or self.text.startswith("^", end + 1) or self.document.reading.is_too_deep:
            return self._script(start, stop)
        with self.document.reading.deeper(), self.prose.set_apart(host=self.prose.mark_footnote()):
            return max(self._read(stop + 1, end), end + 1)

    def _script(self, start: int, stop: int) -> int | None:
        """`H~2~O` and `m^2^` lose their marks, and `~5` keeps its own."""
        mark = self.text[start]
        if stop - start == 2:
            self.prose.notate(STRUCK)
            return stop
        self.prose.notate(RAISED if mark == "^" else None)
        before = self.text[max(start - 40, 0) : start].rpartition(" ")[2]
        after = self.text[stop : stop + 40].partition(" ")[0]
        if mark == "^":
            self.prose.is_raised = mark in after and not self.prose.is_raised
        return stop if mark in before or mark in after else None

    def _emphasis(self, start: int, stop: int) -> int | None:
        before, after = self.text[start - 1 : start].strip(), self.text[stop : stop + 1].strip()
        is_inside = str.isalnum if self.text[start] == "_" else str.isdigit
        return None if not (before or after) or (is_inside(before) and is_inside(after)) else stop

    def _text_reference(self, start: int, stop: int) -> int | None:
        reference = _TEXT_REFERENCE.match(self.text, start, self.end)
        return self._hole(start, reference.end()) if reference else None

    def _dash(self, start: int, stop: int) -> int:
        return self._print("–" if stop - start == 2 else "—", start, stop)

    def _space(self, start: int, stop: int) -> int:
        return self._print(" ", start, stop)


_HANDLERS: dict[str, Callable[[Inline, int, int], int | None]] = {
    "\\": Inline._backslash,
    "`": Inline._code,
    "$": Inline._math,
    "<": Inline._angle,
    "[": Inline._open_bracket,
    "]": Inline._close_bracket,
    "@": Inline._at,
    "{": Inline._brace,
    "&": Inline._entity,
    "^": Inline._caret,
    "~": Inline._script,
    "*": Inline._emphasis,
    "_": Inline._emphasis,
    "(": Inline._text_reference,
    "-": Inline._dash,
    "|": Inline._space,
    "\n": Inline._space,
}
