import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from ledger_lint.output.embed.word import WordPaper
from tests.manuscript.support import field, paragraph, read, run, wording
from tests.output.embed.papers import W, anchored, embedded, text_of, word_file, word_part
from tests.support import QUOTE, need

CHANGE = 'w:author="Ito" w:date="2026-01-31T00:00:00Z"'
CITATION = field(' ADDIN ZOTERO_ITEM CSL_CITATION {"citationItems": []} ', "(Ito, 2020)")
INSERTED = f'<w:ins w:id="0" {CHANGE}>{run("flowering forward")}</w:ins>'
DELETED = f'<w:del w:id="1" {CHANGE}><w:r><w:delText>nothing </w:delText></w:r></w:del>'
BOLD = "<w:r><w:rPr><w:b/></w:rPr><w:t>Winter grazing</w:t></w:r>"
BODY = paragraph(BOLD, run(" "), CITATION, run(" brings "), DELETED, INSERTED, run(". Fences delay it. So."))
ANCHORS = ("grazing brings flowering", "Fences delay it")


def commented(file):
    """By comment id, the words between its marks."""
    words, is_open = {}, set()
    for node in word_part(file, "document").iter():
        if node.tag == f"{W}commentRangeStart":
            is_open.add(node.get(f"{W}id"))
        elif node.tag == f"{W}commentRangeEnd":
            is_open.remove(node.get(f"{W}id"))
        elif node.tag == f"{W}t":
            words |= {id: words.get(id, "") + (node.text or "") for id in is_open}
    assert not is_open
    return words


def test_fields_tracked_changes_and_formats_stay_intact(folder):
    folder.ledger("a.jsonl", anchored(*ANCHORS))
    copy = embedded(folder, "docx", word_file(BODY))
    assert commented(copy) == {"2": "grazing (Ito, 2020) brings flowering", "3": "Fences delay it"}
    before, after = word_part(folder.path / "paper.docx", "document"), word_part(copy, "document")
    assert text_of(after) == text_of(before)
    assert [text_of(one) for one in after.iter(f"{W}ins")] == ["flowering forward"]
    assert after.find(f".//{W}ins//{W}commentReference") is None
    assert (
        "".join(text_of(one) for one in after.iter(f"{W}r") if one.find(f".//{W}b") is not None)
        == "Winter grazing"
    )

    def written(xml):
        return "".join(ElementTree.tostring(one, "unicode") for one in xml.find(f".//{W}p"))

    for untouched in (CITATION, DELETED):
        assert written(
            ElementTree.fromstring(f'<a xmlns:w="{W[1:-1]}">{paragraph(untouched)}</a>')
        ) in written(after)


def test_a_comment_never_ends_inside_a_field(folder):
    folder.ledger("a.jsonl", anchored("It was shown by Ito"))
    copy = embedded(
        folder, "docx", word_file(paragraph(run("It was shown by "), field("CITATION a", "Ito (2020)")))
    )
    assert list(commented(copy).values()) == ["It was shown by Ito (2020)"]
    assert word_part(copy, "document").find(f".//{W}p")[-2].tag == f"{W}commentRangeEnd"


def test_a_coauthors_comments_stay_and_a_footnotes_claim_goes_to_its_mark(folder):
    note = '<w:r><w:footnoteReference w:id="5"/></w:r>'
    parts = {
        "comments": f'<w:comment w:id="0" {CHANGE}>{paragraph(run("Really?"))}</w:comment>',
        "footnotes": f'<w:footnote w:id="5">{paragraph(run("Fences delay it."))}</w:footnote>',
    }
    folder.ledger("a.jsonl", anchored("Fences delay it"))
    copy = embedded(folder, "docx", word_file(paragraph(run("It rose."), note), **parts))
    comments = list(word_part(copy, "comments"))
    assert [one.get(f"{W}author") for one in comments] == ["Ito", *["ledger-lint (masked)"] * 2]
    assert text_of(comments[0]) == "Really?" and comments[1].get(f"{W}id") != "0"
    *_, start, mark, _, _ = word_part(copy, "document").find(f".//{W}p")
    assert start.get(f"{W}id") == comments[1].get(f"{W}id") and mark.find(f"{W}footnoteReference") is not None


def test_words_that_run_on_into_an_earlier_footnote_end_with_the_text(folder):
    body = paragraph(run("So."), '<w:r><w:footnoteReference w:id="5"/></w:r>', run(" Fences"))
    notes = f'<w:footnote w:id="5">{paragraph(run("delay it"))}</w:footnote>'
    folder.ledger("a.jsonl", anchored("Fences delay it"))
    assert list(commented(embedded(folder, "docx", word_file(body, footnotes=notes))).values()) == ["Fences"]


def test_no_comment_goes_into_a_reference_list_of_refworks(folder):
    folder.ledger("a.jsonl", anchored("Fences delay it"))
    body = paragraph(run("It rose.")) + paragraph(field("ADDIN RW.BIB", "Ito, K. Fences delay it. Flora."))
    assert commented(embedded(folder, "docx", word_file(body))) == {}


def test_the_lint_and_embed_read_the_same_words(folder):
    """The parts have unusual names, a paragraph's end is deleted, and the list is a content control."""
    joined = f"<w:pPr><w:rPr><w:del {CHANGE}/></w:rPr></w:pPr>"
    tag = '<w:sdtPr><w:tag w:val="MENDELEY_BIBLIOGRAPHY"/></w:sdtPr>'
    body = (
        paragraph(joined, run("Sheep gra"))
        + paragraph(run("ze "), DELETED, INSERTED, '<w:r><w:footnoteReference w:id="5"/></w:r>')
        + f"<w:sdt>{tag}<w:sdtContent>{paragraph(run('Ito. Orchids.'))}</w:sdtContent></w:sdt>"
    )
    usual = word_file(body, footnotes=f'<w:footnote w:id="5">{paragraph(run("A note"))}</w:footnote>')

    def renamed(text):
        return text.replace("document.xml", "main.xml").replace("footnotes.xml", "notes.xml")

    with zipfile.ZipFile(folder.write("usual.docx", usual)) as old, zipfile.ZipFile("a.docx", "w") as new:
        for name in old.namelist():
            new.writestr(renamed(name), renamed(old.read(name).decode()))
    assert wording(read(folder, "a.docx")) == "Sheep graze flowering forward | A note"
    assert (
        WordPaper(folder.path / "a.docx").printed.text.split()
        == "Sheep graze flowering forward A note".split()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_document_keeps_its_encoding(folder, encoding):
    usual = folder.write("usual.docx", word_file(paragraph(run("Größe: Fences delay it. So."))))
    with zipfile.ZipFile(usual) as old, zipfile.ZipFile("a.docx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).decode().encode(encoding))
    folder.ledger("a.jsonl", anchored("Fences delay it"))
    copy = embedded(folder, "docx", (folder.path / "a.docx").read_bytes())
    assert list(commented(copy).values()) == ["Fences delay it"]
    with zipfile.ZipFile(copy) as archive:
        assert archive.read("word/document.xml").startswith("<".encode(encoding))


def test_a_file_that_could_unpack_without_end_is_refused(folder):
    folder.ledger("a.jsonl", anchored(*ANCHORS))
    with zipfile.ZipFile(folder.write("paper.docx", word_file(BODY)), "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("word/media/a.png", "A picture")
    assert "compressed in a way that Word does not use" in folder.run("embed", "paper.docx", "copy.docx").err


def test_endlessly_nested_fields_are_refused(folder):
    folder.ledger("a.jsonl", anchored(*ANCHORS))
    folder.write("paper.docx", word_file(paragraph('<w:fldChar w:fldCharType="begin"/><w:t>a</w:t>' * 1000)))
    assert "fields are nested too deeply" in folder.run("embed", "paper.docx", "copy.docx").err


@pytest.mark.slow
def test_libreoffice_opens_the_copy_with_its_comments_and_changes(folder, tmp_path):
    need(shutil.which("soffice"), "soffice")
    folder.ledger("a.jsonl", anchored(*ANCHORS, "words that are gone"))
    copy = embedded(folder, "docx", word_file(BODY), "--level", "full")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "fodt", copy], check=True, timeout=300)
    opened = ElementTree.parse(copy.with_suffix(".fodt"))
    comments = ["".join(one.itertext()) for one in opened.iterfind(".//{*}annotation")]
    assert len(comments) == 3 and all(QUOTE in one for one in comments)
    assert opened.find(".//{*}insertion") is not None and opened.find(".//{*}deletion") is not None
