"""Any paper gets a sound copy or a refusal that names it: `pytest -m fuzz`."""

import pytest
from hypothesis import given

from tests.fuzzing import briefly, chances, mutant, with_odd_bytes
from tests.manuscript.support import field, paragraph, run
from tests.output.embed.papers import W, anchored, paper, text_of, word_file, word_part
from tests.output.embed.test_word import BODY, commented

pytestmark = pytest.mark.fuzz
WORDS = ["wet years", "wet ", "ye", "ars", " & dry", "(Ito, 2020)", "12", "é ﬁ🌱", "\ufffc", " "]
PAGES = [
    paper("html", "So wet years & dry."),
    '<P>wet <a href="#a"><sup>1</sup>years</a> &#38; &#x110000;&amp dry<table><tr>wet<td>years',
    "<?xml?><![CDATA[wet]]><!-- a --><svg><title>A</title></svg><math/>wet <script></script>years\r\n",
]
WRAPPERS = ["p", "r", "ins", "del", "hyperlink", "sdt", "sdtContent", "rPr", "pPr", "oMath", "tc", "t"]
MARKS = [
    *(f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end")),
    *("<w:instrText>TOC a</w:instrText>", '<w:footnoteReference w:id="5"/>', "<w:tab/>", "<w:sym/>"),
    *("<w:rPrChange/>", "<w:t/>", "<w:p/>", "<w:t><![CDATA[wet years]]></w:t>", "<!-- a/> -->"),
    field("CITATION a", "wet years"),
]


def copy_of(folder, format, content):
    folder.ledger("a.jsonl", anchored("wet years & dry", "wet years", "ars", "Fences delay it"))
    folder.write(f"paper.{format}", content)
    (copy := folder.path / f"copy.{format}").unlink(missing_ok=True)
    done = folder.run("embed", f"paper.{format}", copy.name, "--level", "masked")
    assert copy.exists() if done.status == 0 else done.err.startswith(f"refused: paper.{format} ")
    return copy if done.status == 0 else None


def word_xml(chance, depth):
    parts = []
    for _ in range(chance.randint(1, 4)):
        if depth and chance.random() < 0.4:
            name = chance.choice(WRAPPERS)
            parts.append(f"<w:{name}>{word_xml(chance, depth - 1)}</w:{name}>")
        else:
            parts.append(chance.choice(MARKS) if chance.random() < 0.3 else run(chance.choice(WORDS)))
    return "".join(parts)


@briefly
@given(chances)
def test_any_page(folder, chance):
    page = mutant(chance, PAGES).encode(chance.choice(["utf-8", "utf-8", "utf-16"]))
    if copy := copy_of(folder, "html", chance.choice([page, with_odd_bytes(chance, page + b" ")])):
        assert copy.read_bytes().count(b'<mark class="el-') == copy.read_bytes().count(b"</mark>")


@briefly
@given(chances)
def test_any_word_document_keeps_its_text(folder, chance):
    note = f'<w:footnote w:id="5">{paragraph(word_xml(chance, 1))}</w:footnote>'
    body = paragraph(word_xml(chance, 3)) + paragraph(word_xml(chance, 3))
    if copy := copy_of(folder, "docx", word_file(body, footnotes=note)):
        original = word_part(folder.path / "paper.docx", "document")
        assert text_of(word_part(copy, "document")) == text_of(original)
        assert commented(copy).keys() <= {one.get(f"{W}id") for one in word_part(copy, "comments")}


@briefly
@given(chances)
def test_any_damage_to_a_word_file(folder, chance):
    copy_of(folder, "docx", with_odd_bytes(chance, word_file(BODY)))
