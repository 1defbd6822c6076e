"""Puts the evidence into a Word file as comments. All other XML stays as it is written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import count
from pathlib import Path

from ledger_lint.errors import Refused
from ledger_lint.ledger.levels import author_of_notes
from ledger_lint.output.embed import notes
from ledger_lint.output.embed.letters import Span
from ledger_lint.output.embed.placing import Placement
from ledger_lint.output.embed.word_package import Package
from ledger_lint.output.embed.word_text import Character, DocumentText, NoteId
from ledger_lint.output.embed.xml_part import Node, XmlPart
from ledger_lint.output.summary.model import Checked
from ledger_lint.text.splices import Splice


class WordPaper:
    def __init__(self, file: Path) -> None:
        self._name = file.name
        with self._refusing():
            self._package = package = Package(file)
            self._document = package.part(package.main)
            self._w = w = self._document.root.prefix
            """The prefix of Word's own elements."""
            self._namespace = self._document.root.attributes.get(f"xmlns:{w[:-1]}")
            if self._document.root.name != "document" or not self._namespace:
                raise ValueError("it holds no Word document")
            empty = f'<{w}comments xmlns:{w[:-1]}="{escape(self._namespace)}"/>'.encode()
            self._comments = package.part(name) if (name := package.name_of("comments")) else XmlPart(empty)
            self._text = DocumentText(self._document.root, dict(self._notes()))
        self.printed = self._text.printed
        authors = (comment.get("author") for comment in self._comments.root.children)
        self.level = next(filter(None, map(notes.level_of, authors)), None)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except ValueError as cause:
            reason = "its XML is damaged" if isinstance(cause, UnicodeError) else cause
            raise Refused(f"{self._name} cannot be read: {reason}.") from None

    def _notes(self) -> Iterator[tuple[NoteId, Node]]:
        for name in filter(None, map(self._package.name_of, ("footnotes", "endnotes"))):
            yield from (
                ((note.name, note.get("id")), note) for note in self._package.part(name).root.children
            )

    def with_evidence(self, placement: Placement, checked: Checked) -> bytes:
        ids, marks, comments = self._free_ids(), _Marks(self._document, self._w), []
        for spot, id in zip(placement.spots, ids, strict=False):
            marks.around(id, *self._text.characters_at_ends(Span(spot.pieces[0].start, spot.pieces[-1].end)))
            comments.append(self._comment(id, notes.note_on(spot.claims, checked.level), checked))
        if placement.lost and marks.at_the_top(id := next(ids)):
            comments.append(self._comment(id, notes.note_on_lost(placement.lost, checked.level), checked))
        part = self._comments.edited([self._comments.appending(self._comments.root, "".join(comments))])
        with self._refusing():
            document = {self._package.main: self._document.edited(marks.splices())}
            return self._package.copy(document | self._package.with_comments(part))

    def _free_ids(self) -> Iterator[int]:
        """Comments, bookmarks and tracked changes draw on the same ids."""
        taken = {node.get("id") for part in (self._document, self._comments) for node in part.root.walk()}
        return (id for id in count() if str(id) not in taken)

    def _comment(self, id: int, lines: Sequence[str], checked: Checked) -> str:
        w, author = self._comments.root.prefix, author_of_notes(checked.level)
        bold = f"<{w}rPr><{w}b/></{w}rPr>"
        paragraphs = (
            f"<{w}p><{w}r>{bold if number == 0 else ''}{_text(w, line)}</{w}r></{w}p>"
            for number, line in enumerate(lines)
        )
        attributes = f'{w}id="{id}" {w}author="{author}" {w}initials="E" {w}date="{checked.date}T00:00:00Z"'
        return f"<{w}comment {attributes}>{''.join(paragraphs)}</{w}comment>"


class _Marks:
    """Where the comments start and end in the document."""

    def __init__(self, document: XmlPart, prefix: str) -> None:
        self._document, self._w = document, prefix
        self._between: list[Splice] = []
        self._cuts: dict[tuple[Node, Node], dict[int, str]] = {}
        """By run and text element, the marks to put at each offset in that text."""

    def around(self, id: int, first: Character, last: Character) -> None:
        w, insertion = self._w, last.unit.insertion
        self._put(f'<{w}commentRangeStart {w}id="{id}"/>', first, first.offset, first.unit.start)
        end = f'<{w}commentRangeEnd {w}id="{id}"/>'
        # Inside a tracked insertion, the comment would be rejected with it.
        self._put(end if insertion else end + self._reference(id), last, last.offset + 1, last.unit.end)
        if insertion:
            self._between.append(Splice.at(insertion.end, self._reference(id)))

    def at_the_top(self, id: int) -> bool:
        """False if the document has no paragraph."""
        w = self._w
        if first := next((node for node in self._document.root.walk() if node.tag == f"{w}p"), None):
            marks = (
                f'<{w}commentRangeStart {w}id="{id}"/><{w}commentRangeEnd {w}id="{id}"/>{self._reference(id)}'
            )
            content = next((child for child in first.children if child.name != "pPr"), None)
            self._between.insert(
                0, Splice.at(content.start, marks) if content else self._document.appending(first, marks)
            )
        return first is not None

    def _reference(self, id: int) -> str:
        return f'<{self._w}r><{self._w}commentReference {self._w}id="{id}"/></{self._w}r>'

    def _put(self, xml: str, beside: Character, cut: int, edge: int) -> None:
        """At the `cut` in a plain run's text. Anything else is not cut, so the mark goes to its `edge`."""
        run, node = beside.unit.run, beside.node
        if run and node.name == "t" and node in run.children and not _is_edge(run, node, cut):
            cuts = self._cuts.setdefault((run, node), {})
            cuts[cut] = cuts.get(cut, "") + xml
        else:
            self._between.append(Splice.at(edge, xml))

    def splices(self) -> Iterator[Splice]:
        yield from self._between
        for (run, node), cuts in self._cuts.items():
            first = next(child for child in run.children if child.name != "rPr")
            opening, pieces, done = self._document.written(run.start, first.start), [], 0
            for cut in sorted(cuts):
                pieces.append(f"{_text(self._w, node.text[done:cut])}</{run.tag}>{cuts[cut]}{opening}")
                done = cut
            yield Splice(node.start, node.end, "".join(pieces) + _text(self._w, node.text[done:]))


def _is_edge(run: Node, node: Node, cut: int) -> bool:
    content = [child for child in run.children if child.name != "rPr"]
    return (node is content[0] and cut == 0) or (node is content[-1] and cut >= len(node.text))


def _text(w: str, text: str) -> str:
    return f'<{w}t xml:space="preserve">{escape(text, quote=False)}</{w}t>' if text else ""
