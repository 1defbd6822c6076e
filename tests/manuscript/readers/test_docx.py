import base64
import json
import shutil
import subprocess
import zlib

import pytest

from ledger_lint import limits
from tests.manuscript.support import (
    csl_citation,
    docx,
    field,
    keys,
    paragraph,
    place,
    read,
    reasons,
    run,
    wording,
    zotero,
)
from tests.support import need

ITO = {
    "DOI": "10.1234/ito",
    "title": "Orchids",
    "author": [{"family": "Ito"}],
    "issued": {"date-parts": [["2020"]]},
}
ENDNOTE = (
    "<EndNote><Cite><Author>Ito</Author><Year>2020</Year><record><electronic-resource-num>"
    "<style face='normal'>10.1234/ito</style></electronic-resource-num></record></Cite></EndNote>"
)


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def control(tag, content):
    return f'<w:sdt><w:sdtPr><w:tag w:val="{tag}"/></w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>'


ENDNOTE_DATA = (
    f'<w:r><w:fldChar w:fldCharType="begin"><w:fldData>{encoded(ENDNOTE)}</w:fldData></w:fldChar></w:r>'
    '<w:r><w:instrText> ADDIN EN.CITE.DATA </w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
)
CITAVI = {"$id": "2", "Authors": [{"LastName": "Ito"}], "Year": "2020", "Doi": "10.1234/ito"}
CITAVI_ENTRIES = json.dumps({"Entries": [{"Reference": CITAVI}, {"Reference": {"$ref": "2"}}]})
PAPERPILE = {"author": [{"last": "Ito", "first": "Ken"}], "published": {"year": "2020"}, "doi": "10.1234/ito"}


def paperpile(*items):
    data = base64.b64encode(zlib.compress(json.dumps(items).encode())).decode()
    return field(f"ADDIN paperpile_citation <clusterId>A1</clusterId><data>{data}</data> \\* MERGEFORMAT")


FIELDS = {
    "Paperpile": paperpile(PAPERPILE),
    "Citavi": control("CitaviPlaceholder#1", field(f"ADDIN CitaviPlaceholder{{{encoded(CITAVI_ENTRIES)}}}")),
    "Zotero": zotero(ITO),
    "Mendeley Desktop": field(f"ADDIN CSL_CITATION {csl_citation(ITO)}"),
    "Mendeley Cite": control(f"MENDELEY_CITATION_v3_{encoded(csl_citation(ITO))}", run("(Ito, 2020)")),
    "EndNote": field(f" ADDIN EN.CITE {ENDNOTE}"),
    "EndNote, long": field(" ADDIN EN.CITE ", inside=ENDNOTE_DATA),
}


@pytest.mark.parametrize("manager", FIELDS)
def test_a_field_without_a_key_gives_its_doi(folder, manager):
    body = paragraph(run("Title")) + paragraph() + paragraph(run("Claim "), FIELDS[manager], run("."))
    manuscript = read(folder, "a.docx", docx(body))
    (citation,) = manuscript.citations
    assert (citation.key, citation.doi, citation.keyless) == ("ito2020", "10.1234/ito", True)
    assert (wording(manuscript), place(citation.position)) == ("Title | Claim ^.", "a.docx:2:7")


def test_keys_are_used_where_given_and_namesakes_are_kept_apart(folder):
    items = [
        ITO,
        {**ITO, "DOI": "10.1234/other"},
        ITO,
        {"citation-key": "one"},
        {"note": "Citation Key: two"},
    ]
    manuscript = read(folder, "a.docx", docx(paragraph(zotero(*items))))
    assert keys(manuscript) == "ito2020 ito2020-2 ito2020 one two"
    assert [entry.key for entry in manuscript.entries] == ["ito2020", "ito2020-2", "one", "two"]


def test_paperpile_gives_its_own_key(folder):
    assert (
        keys(read(folder, "a.docx", docx(paragraph(paperpile({**PAPERPILE, "citekey": "Ito2020-ab"})))))
        == "Ito2020-ab"
    )


def test_refworks_tells_works_apart_by_their_ids(folder):
    codes = ["{{12 Ito,Ken 2020; doc:5f3a Ash,Ann 2019/f, p. 3}}", "{{13 Ito,K. 2020}}{{12 Ito,Ken 2020}}"]
    body = paragraph(run("Claim "), *(field(f"ADDIN RW.CITE{code}") for code in codes))
    manuscript = read(folder, "a.docx", docx(body + paragraph(field("ADDIN RW.BIB", "Ito. Orchids."))))
    assert (keys(manuscript), wording(manuscript)) == ("ito2020 ash2019 ito2020-2 ito2020", "Claim ^")


def test_words_own_citations(folder):
    sources = "<b:Source><b:Tag>Ito20</b:Tag><b:DOI>10.1234/ito</b:DOI></b:Source>"
    manuscript = read(folder, "a.docx", docx(paragraph(field(" CITATION Ito20 \\l 1033 ")), sources=sources))
    assert [(each.key, each.doi) for each in manuscript.citations] == [("Ito20", "10.1234/ito")]


def test_tracked_changes_are_read_as_accepted(folder):
    joined = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"
    deleted = f"<w:del><w:r><w:delText>not </w:delText></w:r>{zotero(ITO)}</w:del>"
    moved = f"<w:moveFrom>{run('early ')}</w:moveFrom><w:ins>{run('now ')}</w:ins>"
    body = paragraph(joined, run("It is "), deleted, moved) + paragraph(
        f"<w:moveTo>{run('early')}</w:moveTo>"
    )
    assert wording(read(folder, "a.docx", docx(body))) == "It is now early"


def test_notes_boxes_comments_and_reference_lists(folder):
    box = f"<w:txbxContent>{paragraph(run('Box'))}</w:txbxContent>"
    marks = '<w:footnoteReference w:id="2"/><w:commentReference w:id="2"/><w:bookmarkStart w:name="mark"/>'
    body = paragraph(
        run("Host"), marks, box, f"<w:Fallback>{box}</w:Fallback>", run(" in "), field(" REF x ", "Table 1")
    )
    body += paragraph(field(" ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY ", "Ito. Orchids."))
    footnotes = f'<w:footnote w:id="2">{paragraph(run("See "), zotero(ITO))}</w:footnote>'
    comments = f'<w:comment w:id="2">{paragraph(run("C-1"))}</w:comment>'
    manuscript = read(folder, "a.docx", docx(body, footnotes=footnotes, comments=comments))
    assert wording(manuscript) == "Host in Table 1 | See ^ | Box"
    assert manuscript.citations[0].host == 4
    assert [aside.text.strip() for aside in manuscript.asides] == ["C-1", "mark"]


def test_a_file_that_pandoc_wrote(folder):
    need(shutil.which("pandoc"), "pandoc")
    folder.write("a.md", "# Head\n\nA *bold* claim^[A note.] on $x$.\n\n- item")
    subprocess.run(["pandoc", "a.md", "-o", "a.docx"], check=True)
    manuscript = read(folder, "a.docx")
    assert (wording(manuscript), manuscript.marks_citations) == (
        "Head | A bold claim on x. | A note. | item",
        False,
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not a zip", "it is not a Word file"),
        (docx("<w:p>"), "its XML is damaged"),
        (docx(paragraph(field("ADDIN ZOTERO_ITEM CSL_CITATION {broken}"))), "cannot read a citation field"),
        (docx(paragraph(field("ADDIN paperpile_citation <data>AAAA</data>"))), "its data is damaged"),
        (docx(paragraph(field("ADDIN RW.CITE{{}}"))), "it names no work"),
    ],
    ids=["zip", "xml", "field", "Paperpile", "RefWorks"],
)
def test_damage_is_named(folder, content, cause):
    (reason,) = reasons(read(folder, "a.docx", content).unread)
    assert cause in reason


@pytest.mark.slow
def test_an_oversized_file_is_not_unpacked(folder):
    manuscript = read(folder, "a.docx", docx(" " * limits.WORD_XML))
    assert reasons(manuscript.unread) == ["cannot read a.docx: its text unpacks to more than 60 MB"]
