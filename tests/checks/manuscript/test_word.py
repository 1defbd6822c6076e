import json
import zipfile
from xml.sax.saxutils import escape

from tests.checks.manuscript.papers import backing, found, head

LEDGER = "evidence.ledger.jsonl"


def paragraph(words, **item):
    data = {"title": words, "author": [{"family": "Ash"}], "issued": {"date-parts": [[2020]]}, **item}
    code = "ADDIN ZOTERO_ITEM CSL_CITATION " + json.dumps(
        {"citationItems": [{"id": words, "itemData": data}]}
    )
    begin, separate, end = (f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end"))
    field = [begin, f"<w:instrText>{escape(code)}</w:instrText>", separate, "<w:t>(Ash, 2020)</w:t>", end]
    runs = [f'<w:t xml:space="preserve">{words} </w:t>', *field, "<w:t>.</w:t>"]
    return f"<w:p>{''.join(f'<w:r>{run}</w:r>' for run in runs)}</w:p>"


def write_paper(folder):
    body = paragraph("Grazing helps", DOI="10.1234/ASH") + paragraph("Fences harm")
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(folder.path / "paper.docx", "w") as archive:
        document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)


def test_a_field_without_a_key_is_matched_by_doi(folder):
    write_paper(folder)
    folder.ledger(LEDGER, [backing(1, "Grazing helps (Ash, 2020).")], head("paper.docx"))
    assert found(folder) == [("uncovered-citation", "paper.docx", 2)]
    folder.ledger(LEDGER, [backing(1, "Grazing helps", "birch")], head("paper.docx"))
    assert folder.rules() == ["uncited-record", "uncovered-citation", "uncovered-citation"]


def test_a_field_with_neither_is_open_until_the_record_takes_its_key(folder):
    write_paper(folder)
    records = [backing(1, "Grazing helps"), backing(2, "Fences harm", "birch")]
    folder.ledger(LEDGER, records, head("paper.docx"))
    [finding] = folder.lint()["findings"]
    assert finding["rule"] == "uncovered-citation" and "update R-0002 key=" in finding["help"]
    records[1]["key"] = folder.run("citations", "paper.docx", "--format", "json").json["citations"][1]["key"]
    folder.ledger(LEDGER, records, head("paper.docx"))
    assert folder.rules() == [] and folder.lint()["summary"]["citations_covered"] == 2
