"""A Word file as a package of parts that name each other. Raises ValueError where it is none."""

import io
import posixpath
import shutil
import zipfile
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from ledger_lint.manuscript.readers import office
from ledger_lint.output.embed.xml_part import XmlPart
from ledger_lint.tree import Tree

_CONTENT_TYPES = "[Content_Types].xml"
_NO_RELATIONS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_MOST_BYTES = 2_000_000_000


class Package:
    def __init__(self, file: Path) -> None:
        self._file = file
        with self._archive() as archive:
            self._sizes = {member.filename: member.file_size for member in archive.infolist()}
        if sum(self._sizes.values()) > _MOST_BYTES:
            raise ValueError("it unpacks to more than 2 GB")
        self.main, kind = self._related("", "officeDocument")
        if self.main not in self._sizes:
            raise ValueError("it holds no Word document")
        self._kinds = kind.removesuffix("officeDocument")
        """What the names of relations start with, which differs in Word's strict format."""

    def _archive(self) -> AbstractContextManager[zipfile.ZipFile]:
        return office.archive_at(Tree(), self._file)

    def part(self, name: str) -> XmlPart:
        if self._sizes.get(name, 0) > office.MAX_XML_BYTES:
            raise ValueError(office.TOO_MUCH_TEXT)
        with self._archive() as archive:
            xml = office.read_part(archive, name)
        return XmlPart(xml)

    def name_of(self, kind: str) -> str | None:
        """Of the document's `comments`, `footnotes` or `endnotes`, if it has them."""
        name = self._related(self.main, kind)[0]
        return name if name in self._sizes else None

    def _relations(self, owner: str) -> XmlPart:
        name = _relations_name(owner)
        return self.part(name) if name in self._sizes else XmlPart(_NO_RELATIONS)

    def _related(self, owner: str, kind: str) -> tuple[str, str]:
        for relation in self._relations(owner).root.children:
            if relation.attributes.get("Type", "").endswith(f"/{kind}"):
                target = posixpath.join(posixpath.dirname(owner), relation.attributes.get("Target", ""))
                return posixpath.normpath(target).lstrip("/"), relation.attributes.get("Type", "")
        return "", ""

    def with_comments(self, comments: bytes) -> dict[str, bytes]:
        """The parts that change if the document has these comments."""
        if name := self._related(self.main, "comments")[0]:
            return {name: comments}
        name = posixpath.join(posixpath.dirname(self.main), "comments.xml")
        relations, types = self._relations(self.main), self.part(_CONTENT_TYPES)
        relation = f'Id="rIdEvidence" Type="{self._kinds}comments" Target="comments.xml"'
        media_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
        changed = {
            name: comments,
            _relations_name(self.main): _with_child(relations, "Relationship", relation),
        }
        if not any(one.attributes.get("PartName") == f"/{name}" for one in types.root.children):
            changed[_CONTENT_TYPES] = _with_child(
                types, "Override", f'PartName="/{name}" ContentType="{media_type}"'
            )
        return changed

    def copy(self, changed: Mapping[str, bytes]) -> bytes:
        out = io.BytesIO()
        with self._archive() as archive, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in dict.fromkeys([*self._sizes, *changed]):
                if name in changed:
                    copy.writestr(name, changed[name])
                elif not name.endswith("/"):
                    with office.open_part(archive, name) as old, copy.open(name, "w") as new:
                        shutil.copyfileobj(old, new)
        return out.getvalue()


def _relations_name(owner: str) -> str:
    folder, name = posixpath.split(owner)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _with_child(part: XmlPart, name: str, attributes: str) -> bytes:
    return part.edited([part.appending(part.root, f"<{part.root.prefix}{name} {attributes}/>")])
