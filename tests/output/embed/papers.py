"""Small papers in each format, and readers of their copies that share no code with ours."""

import io
import zipfile
from html import escape, unescape
from xml.etree import ElementTree

import pypdf

from tests.manuscript.support import paragraph, run
from tests.pdfs import column, document
from tests.support import record

FORMATS = ("html", "pdf", "docx")
MARKUP = "</script></w:t>)\\<script>window.ran=1</script><img src=x onerror=ran=1>{{ 7*7 }}&amp; Größe 🌱"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MEDIA = "application/vnd.openxmlformats-"


def word_file(body, **parts):
    def relations(targets):
        listed = (f'<Relationship Id="{kind}" Type="{_KINDS}/{kind}" Target="{to}"/>' for kind, to in targets)
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(listed)}</Relationships>'

    types = f'<Default Extension="rels" ContentType="{_MEDIA}package.relationships+xml"/>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{W[1:-1]}">{content}</w:{name}>')
            kind = f"{_MEDIA}officedocument.wordprocessingml.{name.replace('document', 'document.main')}+xml"
            types += f'<Override PartName="/word/{name}.xml" ContentType="{kind}"/>'
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{_PACKAGE}/content-types">{types}</Types>')
        archive.writestr("_rels/.rels", relations([("officeDocument", "word/document.xml")]))
        archive.writestr("word/_rels/document.xml.rels", relations((name, f"{name}.xml") for name in parts))
    return data.getvalue()


def paper(format, text):
    if format == "html":
        head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>A</title>'
        return f"<!doctype html><html><head>{head}</head><body><p>{escape(text)}</p></body></html>"
    return document([column(text, width=40)]) if format == "pdf" else word_file(paragraph(run(text)))


def anchored(*anchors):
    """A record for each anchor, or for each text as an anchor."""
    return [
        record(number, anchor={"exact": one} if isinstance(one, str) else one)
        for number, one in enumerate(anchors, 1)
    ]


def embedded(folder, format, content, *options):
    """The copy of a paper, with the evidence of the folder's ledger."""
    original = folder.write(f"paper.{format}", content).read_bytes()
    done = folder.run("embed", f"paper.{format}", f"copy.{format}", *options)
    assert done.status == 0, done.err
    assert (folder.path / f"paper.{format}").read_bytes() == original
    return folder.path / f"copy.{format}"


def annotations(file):
    """Each with the number of its page."""
    pages = enumerate(pypdf.PdfReader(file, strict=True).pages, 1)
    return [(number, one.get_object()) for number, page in pages for one in page.get("/Annots", ())]


def printed_in(file):
    """The text of each of a PDF's pages, on one line."""
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(file, strict=True).pages]


def word_part(file, name):
    with zipfile.ZipFile(file) as archive:
        return ElementTree.fromstring(archive.read(f"word/{name}.xml"))


def text_of(node):
    return "".join(one.text or "" for one in node.iter(f"{W}t"))


def evidence_in(file):
    """All that a copy says besides the paper's own words. In a PDF, its notes after the short version."""
    if file.suffix == ".pdf":
        return "\n".join(one["/Contents"].split("\n", 18)[-1] for _, one in annotations(file))
    if file.suffix == ".docx":
        return "\n".join(map(text_of, word_part(file, "comments").iter(f"{W}p")))
    return unescape(file.read_text("utf-8").partition('<section id="el-evidence"')[2])
