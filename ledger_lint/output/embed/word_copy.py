"""A copy of a Word package with other comments. Raises ValueError."""

import io
import posixpath
import shutil
import zipfile
from pathlib import Path

from ledger_lint.manuscript.readers import office
from ledger_lint.manuscript.readers.docx.package import CONTENT_TYPES, NO_DOCUMENT, Package, relations_name
from ledger_lint.manuscript.readers.docx.xml_part import XmlPart
from ledger_lint.tree import Tree

_NO_RELATIONS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_MOST_BYTES = 2_000_000_000


def copy_of(file: Path, package: Package, document: bytes, comments: bytes) -> bytes:
    if sum(package.sizes.values()) > _MOST_BYTES:
        raise ValueError("it unpacks to more than 2 GB")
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
