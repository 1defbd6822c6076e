"""Shorthand for reading a manuscript, and a builder of Word files."""

import io
import json
import re
import zipfile
from xml.sax.saxutils import escape

from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.tree import Tree


def read(folder, name, content=None):
    if content is not None:
        folder.write(name, content)
    return read_manuscript(Tree(), folder.path / name, [folder.path])


def keys(manuscript):
    return " ".join(citation.key for citation in manuscript.citations)


def wording(manuscript):
    """The prose, with `^` at each citation, `?` at each hole and ` | ` between paragraphs."""
    marks = {citation.offset: "^" for citation in manuscript.citations} | dict.fromkeys(manuscript.holes, "?")
    text = "".join(marks.get(offset, "") + letter for offset, letter in enumerate(manuscript.prose + "\n"))
    return " | ".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


def place(position):
    return f"{position.file.name}:{position.line}:{position.column}"


def reasons(unread):
    return [each.reason for each in unread]


def run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def field(code, shown="(Ito, 2020)", inside=""):
    """As Word saves it, with the code split over runs."""
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    pieces = "".join(
        f"<w:r><w:instrText>{escape(piece)}</w:instrText></w:r>" for piece in (code[:9], code[9:])
    )
    return begin + pieces + inside + separate + run(shown) + end


def csl_citation(*items):
    return json.dumps({"citationItems": [{"id": 7, "itemData": {"id": 7, **item}} for item in items]})


def zotero(*items):
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {csl_citation(*items)} ")


def link(target, *shown):
    """`docx` moves the target to the file's list of links, as Word keeps it."""
    return f'<w:hyperlink r:id="{target}">{"".join(map(run, shown))}</w:hyperlink>'


def docx(body, **parts):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            path = "customXml/item1.xml" if name == "sources" else f"word/{name}.xml"
            targets = list(dict.fromkeys(re.findall(r'r:id="([^"]*)"', content)))
            for number, target in enumerate(targets):
                content = content.replace(f'r:id="{target}"', f'r:id="rId{number}"')
            archive.writestr(path, f"<w:{name} {namespace}>{content}</w:{name}>")
            if targets:
                listed = (
                    f'<Relationship Id="rId{n}" Target="{escape(one)}"/>' for n, one in enumerate(targets)
                )
                archive.writestr(
                    f"word/_rels/{name}.xml.rels", f"<Relationships>{''.join(listed)}</Relationships>"
                )
    return data.getvalue()
