"""Puts the evidence into a Word file as comments. All other XML stays as it is written."""

import io
import posixpath
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import count
from pathlib import Path

from ledger_lint import limits
from ledger_lint.errors import Refused
from ledger_lint.ledger.levels import author_of_notes
from ledger_lint.manuscript.readers import office
from ledger_lint.manuscript.readers.docx.package import CONTENT_TYPES, NO_DOCUMENT, Package, relations_name
from ledger_lint.manuscript.readers.docx.xml_part import Node, XmlPart
from ledger_lint.output.embed import notes
from ledger_lint.output.embed.placing import Placement
from ledger_lint.output.embed.word_text import Character, DocumentText
from ledger_lint.output.summary.model import Checked
from ledger_lint.text.matching import Span
from ledger_lint.text.splices import Splice
from ledger_lint.tree import Tree

_NO_RELATIONS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


class WordPaper:
    def __init__(self, file: Path) -> None:
        self._file = file
        with self._refusing():
            self._package = package = Package(Tree(), file)
            if sum(package.sizes.values()) > limits.PAPER_TO_EMBED:
                raise ValueError(f"unpacked, it {limits.exceeded(limits.PAPER_TO_EMBED)}")
            self._document, self._text = package.part(package.main), DocumentText(package)
            root = self._text.root
            declaration = f"xmlns:{root.prefix[:-1]}"
            if root.name != "document" or not (namespace := root.attributes.get(declaration)):
                raise ValueError(NO_DOCUMENT)
            empty = f'<{root.prefix}comments {declaration}="{escape(namespace)}"/>'.encode()
            name = package.notes.get("comments")
            self._comments = package.part(name) if name else XmlPart(empty)
            self._comments_root, comments = self._comments.outline()
        self.printed = self._text.printed
        is_signed = any(name.startswith("_xmlsignatures/") for name in package.sizes)
        self.warnings = [notes.broken_signature(file.name)] if is_signed else []
        if len(self.printed.text) > limits.MANUSCRIPT:
            raise Refused(f"The text of {file.name} {limits.exceeded(limits.MANUSCRIPT)}. Save it in parts.")
        self.level = next(filter(None, (notes.level_of(one.get("author")) for one in comments)), None)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except ValueError as cause:
            raise Refused(f"{self._file.name} cannot be read: {cause}.") from None

    def with_evidence(self, placement: Placement, checked: Checked) -> bytes:
        ids, marks, comments = self._free_ids(), _Marks(self._document, self._text.root.prefix), []
        for spot, id in zip(placement.spots, ids, strict=False):
            marks.around(id, *self._text.characters_at_ends(Span(spot.pieces[0].start, spot.pieces[-1].end)))
            comments.append(self._comment(id, notes.note_on(spot), checked))
        if self._text.first_paragraph:
            marks.at_start_of(self._text.first_paragraph, id := next(ids))
            comments.append(self._comment(id, notes.opening_note(placement, checked), checked))
        part = self._comments.edited([self._comments.appending(self._comments_root, "".join(comments))])
        with self._refusing():
            return copy_of(self._file, self._package, self._document.edited(marks.splices()), part)

    def _free_ids(self) -> Iterator[int]:
        """Comments, bookmarks and tracked changes draw on the same ids."""
        parts = self._document.utf8, self._comments.utf8
        taken = {id for xml in parts for id in re.findall(rb"""\bid\s*=\s*["'](\d+)""", xml)}
        return (id for id in count() if b"%d" % id not in taken)

    def _comment(self, id: int, lines: Sequence[str], checked: Checked) -> str:
        w, author = self._comments_root.prefix, author_of_notes(checked.level)
        bold = f"<{w}rPr><{w}b/></{w}rPr>"
        paragraphs = (
            f"<{w}p><{w}r>{bold if number == 0 else ''}{_text(w, line)}</{w}r></{w}p>"
            for number, line in enumerate([*lines, notes.NOTICES[checked.level]])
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
        self._put(f'<{w}commentRangeStart {w}id="{id}"/>', first, first.offset, first.unit.first.start)
        end = f'<{w}commentRangeEnd {w}id="{id}"/>'
        # Inside a tracked insertion, the comment would be rejected with it.
        self._put(end if insertion else end + self._reference(id), last, last.offset + 1, last.unit.last.end)
        if insertion:
            self._between.append(Splice.at(insertion.end, self._reference(id)))

    def at_start_of(self, paragraph: Node, id: int) -> None:
        w, content = self._w, paragraph.first_child
        marks = f'<{w}commentRangeStart {w}id="{id}"/><{w}commentRangeEnd {w}id="{id}"/>{self._reference(id)}'
        splice = Splice.at(content, marks) if content else self._document.appending(paragraph, marks)
        self._between.insert(0, splice)

    def _reference(self, id: int) -> str:
        return f'<{self._w}r><{self._w}commentReference {self._w}id="{id}"/></{self._w}r>'

    def _put(self, xml: str, beside: Character, cut: int, edge: int) -> None:
        """At the `cut` in a plain run's text. Anything else is not cut, so the mark goes to its `edge`."""
        run, node = beside.unit.first, beside.node
        # A citation manager rewrites all that is inside its field, so no mark may go there.
        if node and not beside.unit.has_field and not _is_edge(run, node, cut):
            cuts = self._cuts.setdefault((run, node), {})
            cuts[cut] = cuts.get(cut, "") + xml
        else:
            self._between.append(Splice.at(edge, xml))

    def splices(self) -> Iterator[Splice]:
        yield from self._between
        for (run, node), cuts in self._cuts.items():
            opening, pieces, done = self._document.utf8[run.start : run.first_child].decode(), [], 0
            for cut in sorted(cuts):
                pieces.append(f"{_text(self._w, node.text[done:cut])}</{run.tag}>{cuts[cut]}{opening}")
                done = cut
            yield Splice(node.start, node.end, "".join(pieces) + _text(self._w, node.text[done:]))


def _is_edge(run: Node, node: Node, cut: int) -> bool:
    return (node.start == run.first_child and cut == 0) or (
        node.start == run.last_child and cut >= len(node.text)
    )


def _text(w: str, text: str) -> str:
    return f'<{w}t xml:space="preserve">{escape(text, quote=False)}</{w}t>' if text else ""


def copy_of(file: Path, package: Package, document: bytes, comments: bytes) -> bytes:
    changed, out = {package.main: document, **_with_comments(package, comments)}, io.BytesIO()
    with office.archive_at(Tree(), file) as archive, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in dict.fromkeys([*package.sizes, *changed]):
            if name in changed:
                copy.writestr(name, changed[name])
            elif not name.endswith("/"):
                with office.open_part(archive, name) as old, copy.open(name, "w") as new:
                    shutil.copyfileobj(old, new)
    return out.getvalue()


def _with_comments(package: Package, comments: bytes) -> dict[str, bytes]:
    """The parts that change if the document has these comments."""
    if name := package.related(package.main, "comments"):
        return {name: comments}
    if not ((main := package.relation("", "officeDocument")) and CONTENT_TYPES in package.parts):
        raise ValueError(NO_DOCUMENT)
    # The names of relations start otherwise in Word's strict format.
    kind = f"{main.type.removesuffix('officeDocument')}comments"
    name, listing = (
        posixpath.join(posixpath.dirname(package.main), "comments.xml"),
        relations_name(package.main),
    )
    relations, types = XmlPart(package.parts.get(listing, _NO_RELATIONS)), package.part(CONTENT_TYPES)
    relation = f'Id="rIdEvidence" Type="{kind}" Target="comments.xml"'
    changed = {name: comments, listing: _with_child(relations, "Relationship", relation)}
    if not any(one.attributes.get("PartName") == f"/{name}" for one in types.outline()[1]):
        override = f'PartName="/{name}" ContentType="{_COMMENTS_TYPE}"'
        changed[CONTENT_TYPES] = _with_child(types, "Override", override)
    return changed


def _with_child(part: XmlPart, name: str, attributes: str) -> bytes:
    root, _ = part.outline()
    return part.edited([part.appending(root, f"<{root.prefix}{name} {attributes}/>")])
