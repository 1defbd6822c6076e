"""The blocks of a Markdown file: paragraphs, fences, directives, definitions and includes."""

import re
from collections.abc import Iterator
from pathlib import Path

from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers import r_code
from ledger_lint.manuscript.readers.markdown import knitr
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument
from ledger_lint.manuscript.readers.markdown.inline import Inline
from ledger_lint.manuscript.readers.unread import IN_CODE

_ITEM = r"(?:[-+*:~]|\(?(?:\d{1,3}|\#|[a-z]|[ivx]{1,5})[.)]|\(@(?P<example>[\w-]*)\))[ \t]+"
_BLOCK = re.compile(
    rf"""
    (?P<indent>[ \t]*+) (?:>[ \t]*+)*+
    (?: (?P<blank> \n|\Z )
      | (?P<fence> `{{3,}}+(?=[^`\n]*$) | ~{{3,}}+ | :{{3,}}+ ) [ \t]* (?P<info>[^\n]*)  # ```{{r}}
      | (?P<rule> [-=*_|+][-=*_|+: \t]{{2,}}+$ | \+\+\+[^\n]* )                     # ---
      | \[\^ (?P<footnote>[^\]\s]+) \]:                                           # [^a]: A note
      | \[@ (?P<alias>[^\]\s;]+) \]: [ \t]+ (?P<target>\S+[^\s.]) [ \t]*$         # [@a]: doi:10.1/x
      | (?P<link> \[[^\]\n@]+\]: [ \t]+\S+ (?:[ \t]+["'(][^\n]*)? [ \t]*$ )       # [a]: page.html
      | \( (?P<label>[^()\s]+) \)= [ \t]*$                                        # (methods)=
      | (?P<reused> \(ref:[\w/-]+\)[ \t]+ ) (?=[^\s,.;:])                         # (ref:a) A caption
      | !include [ \t]+ (?P<include>[^\n]+)                                       # !include a.md
      | (?P<line> \#{{1,6}}[ \t]+ | (?=\|) )                                        # a heading or table row
      | (?P<item> {_ITEM} )                                                       # 1. An item
      | )                                                                         # a paragraph
    """,
    re.VERBOSE | re.MULTILINE,
)
_BREAK = r"""
      \n | \Z                                 # an empty line
    | ```+[^`\n]*$ | ~~~ | :::                # a fence
    | \#{1,6}[ ]                              # a heading
    | \[\^[^\]\s]+\]:                         # [^a]: A note
    | \[@[^\]\s]+\]:[ ]\S+$                   # [@a]: doi:10.1/x
    | [-=]{3}[-= \t]*$                        # ===
"""
"""The lines that end both a paragraph and an item of a list."""
_PARAGRAPH_END = re.compile(
    rf"""\n[ \t>]*+ (?: {_BREAK}
        | \+\+\+                              # MyST's break between blocks
        | [-+*:][ ] | 1[.)][ ]                # the first item of a list
        | \|[^\n]*\|[ \t]*$                   # | a | row |
        | \([^()\s]+\)=$ )                    # (methods)=""",
    re.VERBOSE | re.MULTILINE,
)
_ITEM_END = re.compile(rf"\n[ \t>]*+ (?: {_BREAK} | {_ITEM} )", re.VERBOSE | re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=(?:[ \t]*(?:#[^\n]*)?\n)*+[\w\"'-]+[ \t]*:)")
_OPTION = re.compile(r"[ \t]*(?::|#\| ?|//\| ?|%%\| ?)([\w.-]+)[ \t]*:[ \t]*([^\n]*)\n?|#\|[^\n]*\n?")
_LISTING_CAPTION = re.compile(r"""[\w ]*\{ *(?=[#.]|lst-cap|caption).*?\b(?:lst-cap|caption)=(["'])(.*?)\1""")
_PROSE_DIRECTIVES = frozenset(
    """
    admonition aside asis attention block block2 blockquote card caution container corollary csv-table danger
    definition deprecated div dropdown epigraph error example exercise figure figure-md glossary glue:figure
    hint iframe important lemma list-table margin note only proof proposition pull-quote rubric seealso
    sidebar solution subfigure table theorem tip toggle topic versionadded versionchanged warning
    """.split()
)
_PROSE_DIRECTIVE_STARTS = ("grid", "tab-", "prf:")
_GRID_ROW = re.compile(r"\n\+[-=:+]+\+[ \t]*(?=\n|\Z)|\n(\|[^\n]*)")
_RUN = ("r", "python", "julia", "ojs", "code-cell", "stata", "sas", "sql", "bash", "octave")
_CODE_DIRECTIVES = re.compile(r"code.*|math|raw|mermaid|literalinclude|bibliography|toctree|include")


def read_file(document: MarkdownDocument, source: FileText) -> None:
    if not document.reading.has_room(source, 0):
        return
    with document.reading.deeper():
        if source.file.suffix.lower() == ".ipynb":
            from ledger_lint.manuscript.readers.markdown import notebook

            for cell, is_text in notebook.cells_of(document, source):
                blocks = Blocks(document, cell)
                if is_text:
                    blocks.read(0, len(cell.text))
                else:
                    document.pass_over_code(cell, blocks.options(0, len(cell.text)), len(cell.text))
        else:
            Blocks(document, source).read(0, len(source.text))


class Blocks:
    def __init__(self, document: MarkdownDocument, source: FileText) -> None:
        self.document, self.prose = document, document.prose
        self.source, self.text = source, source.text
        self._in_list = False

    _last_item = 0

    def read(self, at: int, end: int) -> None:
        while at < end:
            at = self._block(at, end)
            self.prose.end_paragraph()
        self.document.open_footnote = None

    def _line_end(self, at: int, end: int) -> int:
        found = self.text.find("\n", at, end)
        return end if found < 0 else found

    def _block(self, at: int, end: int) -> int:
        block = _BLOCK.match(self.text, at, end)
        assert block
        start = block.end()
        if block["blank"] is not None:
            return max(start, at + 1)
        if not block["indent"]:
            self._in_list, self.document.open_footnote = False, None
            self._last_item = self._last_item if block["item"] else 0
        if block["fence"]:
            return self._fence(block, end)
        if block["rule"]:
            # The rows of a Pandoc table are indented to align them.
            self._in_list |= "- -" in " ".join(block["rule"].split())
            if block["rule"].startswith(("+-", "+=", "+:")):
                return self._grid_table(start, end)
            return self._front_matter(at, end) or start
        if len(block["indent"].expandtabs(4)) >= 4 and not self._in_list:
            return self._line_end(at, end) + 1
        if block["alias"]:
            self.document.aliases[block["alias"]] = (block["target"], self.source.position(at))
        elif block["label"]:
            self.document.label(block["label"], self.source, block.start("label"))
        elif block["include"]:
            self.include(block["include"].strip(), self.source, at)
        elif self.document.is_myst and self.text.startswith("%", start):
            self.prose.aside(self.text[start + 1 : self._line_end(at, end)], self.source, start + 1)
            return self._line_end(at, end)
        elif block["line"] is not None:
            return self._paragraph(start, self._line_end(start, end), end)
        elif not block["link"]:
            return self._running_text(block, end)
        return start

    def _running_text(self, block: re.Match[str], end: int) -> int:
        if block["footnote"]:
            self.document.open_footnote = block["footnote"]
            self.document.footnote_starts[self.prose.offset] = self.document.page, block["footnote"]
        if block["reused"]:
            self.prose.aside(block["reused"].strip(), self.source, block.start("reused"))
        if block["example"]:
            self.document.labels.add(block["example"].lower())
        if number := re.match(r"\(?([0-9]+|#)", block["item"] or ""):
            # A list counts on from its first number, whatever the others are.
            self._last_item = self._last_item + 1 if self._last_item else int(number[1].replace("#", "1"))
            self.prose.number_line(str(self._last_item), self.prose.offset)
        # What is indented under an HTML tag is no more code than what is indented under a list item.
        self._in_list |= bool(block["item"] or block["footnote"]) or self.text.startswith("<", block.end())
        return self._paragraph(block.end(), self._paragraph_end(block.end(), end), end)

    def _paragraph_end(self, start: int, end: int) -> int:
        found = (_ITEM_END if self._in_list else _PARAGRAPH_END).search(self.text, start, end)
        return found.start() if found else end

    def _paragraph(self, start: int, stop: int, end: int) -> int:
        while (at := self.inline(start, stop)) > stop and at < end:
            start, stop = at, self._paragraph_end(at, end)
        return max(at, stop + 1)

    def inline(self, start: int, end: int) -> int:
        return Inline(self.document, self.source, start, end, self.include).read()

    def _grid_table(self, at: int, end: int) -> int:
        for cell, row_end in _grid_cells(self.text, at, end):
            for start, stop in cell:
                self.inline(start, stop)
            self.prose.end_paragraph()
            at = row_end
        return at

    def _front_matter(self, at: int, end: int) -> int | None:
        opening = _FRONT_MATTER.match(self.text, at, end)
        if not opening or self.text[max(at - 2, 0) : at].strip():
            return None
        if at and self.text.startswith("\n", opening.end()):
            return None  # a horizontal rule
        closing = re.compile(r"\n(?:---|\.\.\.)[ \t]*$", re.MULTILINE).search(self.text, opening.end(), end)
        if not closing:
            return None
        from ledger_lint.manuscript.readers.markdown import metadata

        for start, stop in metadata.read_front_matter(
            self.document, self.source, opening.end(), closing.start()
        ):
            self.inline(start, stop)
            self.prose.end_paragraph()
        for name in metadata.appendices(self.text[at : closing.start()]):
            self.include(name, self.source, at)
        return closing.end()

    def _fence(self, block: re.Match[str], end: int) -> int:
        fence, info, start = block["fence"], block["info"], min(block.end() + 1, end)
        named = re.match(r"\{(=?[\w:-]++)(?:[ ,]++(.*))?\}[ \t]*(.*)", info)
        name, options, argument = named.groups("") if named else ("", "", "")
        is_prose = name in _PROSE_DIRECTIVES or name.startswith(_PROSE_DIRECTIVE_STARTS)
        if fence[0] == ":" and not _CODE_DIRECTIVES.fullmatch(name):
            return self._opening_line(block, name, argument, end)
        closing = re.compile(
            rf"\n[ \t>]*+{re.escape(fence[:50])}{re.escape(fence[0])}*+[ \t]*$", re.MULTILINE
        )
        closed = closing.search(self.text, block.end(), end)
        stop = closed.start() if closed else end
        is_prose |= bool(name) and self._is_citing_directive(name, start, stop)
        if is_prose and self.document.reading.has_room(self.source, start):
            with self.document.reading.deeper():
                self.read(self._opening_line(block, name, argument, stop), stop)
        elif not closed and self.text[start:end].strip():
            self.document.reading.miss("a code block is never closed", self.source.position(block.start()))
        else:
            self._listing_caption(block)
            self._code(name, options, argument, block.start(), start, stop)
        return closed.end() if closed else end

    def _listing_caption(self, block: re.Match[str]) -> None:
        if caption := _LISTING_CAPTION.match(self.text, *block.span("info")):
            self.inline(*caption.span(2))
            self.prose.end_paragraph()

    def _is_citing_directive(self, name: str, start: int, end: int) -> bool:
        """Whether an extension's own directive holds a citation role, and so text."""
        is_unknown = self.document.is_myst and not _CODE_DIRECTIVES.fullmatch(name)
        return is_unknown and self.text.find("{cite", start, end) >= 0

    def _opening_line(self, block: re.Match[str], name: str, argument: str, end: int) -> int:
        """Reads the first line of a Pandoc div or a MyST directive, whose content is read like any other."""
        if argument and name not in ("figure", "image", "iframe", "embed"):
            self.inline(block.end() - len(argument), block.end())
            self.prose.end_paragraph()
        elif not name and (label := re.search(r"#([^\s{}]+)", block["info"])):
            self.document.label(label[1], self.source, block.start("info") + label.start(1))
        self.document.pass_over_attributes(self.source, *block.span("info"))
        start = min(block.end() + 1, end)
        return self.options(start, end) if name else start

    def _code(self, name: str, options: str, argument: str, opening: int, start: int, end: int) -> None:
        if name == "include":
            self.include(argument.strip(), self.source, opening)
        elif name == "bibliography":
            for file in argument.split():
                self.document.add_bibliography(file, self.source.position(opening))
            self.document.key_prefixes.update(re.findall(r":keyprefix: *(\S+)", self.text[start:end]))
        elif name == "eval-rst" and ":cite" in self.text[start:end]:
            self.document.reading.miss("reStructuredText is not read", self.source.position(opening))
        elif name in ("=latex", "=tex", "math"):
            from ledger_lint.manuscript.readers.markdown.raw_latex import read_passage

            start = self.options(start, end)
            close = self.document.prose.open_formula(self.text[start:end])
            read_passage(self.document, self.source, start, end)
            if name == "math":
                close()
        elif name.startswith("=") or name == "raw":
            self.document.reading.pass_over(IN_CODE, self.source, start, end)
        else:
            self.options(start, end)
            if name.lower() in _RUN and not re.search(r"\beval *(?:= *F|: *false)", self.text[opening:end]):
                self._chunk(options, opening, start, end)

    def _chunk(self, options: str, opening: int, start: int, end: int) -> None:
        if label := re.match(r"([\w-]+) *(?:,|$)", options):
            self.document.labels.add(label[1].lower())
        knitr.note_working_folder(self.document, self.text[start:end])
        if (child := r_code.child_option(options)) is not None:
            self._children(child, opening)
        for name in knitr.children_in_code(self.document, self.source, start, end):
            self.include(name, self.source, opening, is_child=True)
        if re.search(r"""\bengine *= *["'](?:asis|block2?)["']""", options):
            self.document.reading.pass_over(IN_CODE, self.source, start, end)
        else:
            self.document.pass_over_code(self.source, opening, end)
        makes_table = re.search(r"\b(?:kable|kbl|apa_table)\(", self.text[start:end])
        for pieces in knitr.captions(self.source, opening, end if makes_table else start):
            for piece in pieces:
                self.inline(*piece)
            self.prose.end_paragraph()

    def _children(self, written: str, at: int) -> None:
        for name in knitr.children(self.document, written, self.source, at):
            self.include(name, self.source, at, is_child=True)

    def options(self, at: int, end: int) -> int:
        """Reads the label and caption in the option lines of a directive or cell, and returns their end."""
        while option := _OPTION.match(self.text, at, end):
            name, value, at = option[1] or "", (option[2] or "").strip(), option.end()
            start = option.start(2) + value.startswith(('"', "'"))
            if name in ("label", "name", "lst-label"):
                self.document.label(value.strip("\"'"), self.source, start)
            elif name == "child":
                self._children(value, option.start())
            elif name.endswith(("cap", "caption")) and not value.startswith("!"):
                at = self._caption(start, option.start(2) + len(value), end) or at
        return at

    def _caption(self, start: int, stop: int, end: int) -> int | None:
        """Reads a caption, which may go on over further lines of options."""
        at = None
        while True:
            line = self.text[start:stop]
            if line.strip("|>-+"):
                self.inline(start, stop - line.endswith(('"', "'")))
                self.prose.add(" ", self.source, stop)
            more = re.compile(r"[ \t]*\n#\|  +(?:- )?[\"']?([^\n]*)").match(self.text, stop, end)
            if not more:
                self.prose.end_paragraph()
                return at
            start, stop = more.span(1)
            at = stop + 1

    def include(self, name: str, source: FileText, at: int, *, is_child: bool = False) -> None:
        document = self.document
        folders: list[Path] = [document.page.parent, source.file.parent, document.root]
        if is_child:
            folders = document.code_folders(source)
        if name.startswith("/"):
            name, folders = name.lstrip("/"), [document.root, *document.reading.folders_above(folders[0])]
        if included := document.reading.include([name], folders, source.position(at)):
            self.prose.end_paragraph()
            read_file(document, included)


def _grid_cells(text: str, at: int, end: int) -> Iterator[tuple[list[tuple[int, int]], int]]:
    """The lines of each cell of a grid table, and where its row ends. `at` is the top border's end."""
    lines: list[list[tuple[int, int]]] = []
    while line := _GRID_ROW.match(text, at, end):
        at = line.end()
        if line[1]:
            lines.append(
                [cell.span() for cell in re.compile(r"(?:[^|\\]|\\.)+").finditer(text, *line.span(1))]
            )
            continue
        if not lines:
            return
        for column in range(max(map(len, lines))):
            yield [spans[column] for spans in lines if column < len(spans)], at
        lines = []
