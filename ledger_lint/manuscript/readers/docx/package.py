"""A Word file as a package of parts that name each other. Raises ValueError where it is none."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from ledger_lint import limits
from ledger_lint.manuscript.readers import office
from ledger_lint.manuscript.readers.docx.xml_part import XmlPart
from ledger_lint.tree import Tree

CONTENT_TYPES = "[Content_Types].xml"
NO_DOCUMENT = "it holds no Word document"
_FORMATS = ("styles", "numbering")
_CUSTOM_XML = r"customXml/item\d{1,2}\.xml"


class Relation(NamedTuple):
    id: str
    type: str
    target: str


class Package:
    """Only the parts that hold text are unpacked, so the size of pictures does not matter."""

    def __init__(self, tree: Tree, file: Path) -> None:
        self.parts: dict[str, bytes] = {}
        with office.archive_at(tree, file) as archive:
            self.sizes = {member.filename: member.file_size for member in archive.infolist()}
            self._unpack(archive, CONTENT_TYPES, relations_name(""))
            self.main = self.related("", "officeDocument") or "word/document.xml"
            self._unpack(archive, self.main, relations_name(self.main))
            kinds = ("footnotes", "endnotes", "comments")
            names = {kind: self.related(self.main, kind) or f"word/{kind}.xml" for kind in kinds}
            self.notes = {kind: name for kind, name in names.items() if name in self.sizes}
            """The names of its `footnotes`, `endnotes` and `comments`, if it has them."""
            self.custom = [name for name in self.sizes if re.fullmatch(_CUSTOM_XML, name)]
            self.formats = [self.related(self.main, kind) or f"word/{kind}.xml" for kind in _FORMATS]
            """The names of its styles and of its kinds of list."""
            self._unpack(archive, *self.formats)
            self._unpack(archive, *names.values(), *map(relations_name, names.values()), *self.custom)
        if self.main not in self.parts:
            raise ValueError(NO_DOCUMENT)

    def _unpack(self, archive: ZipFile, *names: str) -> None:
        for name in filter(self.sizes.__contains__, names):
            if sum(map(len, self.parts.values())) + self.sizes[name] > limits.WORD_XML:
                raise office.Unfit(f"its text unpacks to more than {limits.WORD_XML // limits.MB} MB")
            self.parts[name] = office.read_part(archive, name)

    def part(self, name: str) -> XmlPart:
        return XmlPart(self.parts[name])

    def relations(self, owner: str) -> list[Relation]:
        """What a part refers to. The package itself is the owner without a name."""
        if (name := relations_name(owner)) not in self.parts:
            return []
        listed = (node.attributes for node in self.part(name).outline()[1])
        return [Relation(one.get("Id", ""), one.get("Type", ""), one.get("Target", "")) for one in listed]

    def relation(self, owner: str, kind: str) -> Relation | None:
        return next((one for one in self.relations(owner) if one.type.endswith(f"/{kind}")), None)

    def related(self, owner: str, kind: str) -> str | None:
        """The name of the part of that kind which `owner` refers to."""
        if not (relation := self.relation(owner, kind)):
            return None
        return posixpath.normpath(posixpath.join(posixpath.dirname(owner), relation.target)).lstrip("/")


def relations_name(owner: str) -> str:
    folder, name = posixpath.split(owner)
    return posixpath.join(folder, "_rels", f"{name}.rels")
