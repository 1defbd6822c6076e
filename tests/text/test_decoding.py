import codecs

import pytest

from ledger_lint.text.decoding import Encoding, decode, decode_exactly, is_binary
from tests.support import QUOTE, record

TEXT = "@book{Müller, title={“Größe” – 5 µm}}\n"
FORMS = [
    *(TEXT.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
]


@pytest.mark.parametrize("data", FORMS)
def test_every_unicode_form_is_read_and_written_back_as_it_was(data):
    assert decode_exactly(data) == decode(data).text == Encoding.of(data).decode(data) == TEXT
    assert Encoding.of(data).encode(TEXT) == data


PROSE = {
    "cp1250": "Wstęp do pracy. Storczyki zakwitły wcześniej na łąkach wypasanych zimą. Koniec.",
    "cp1251": "Введение. Орхидеи зацвели раньше на лугах, где зимой пасли овец. Конец работы.",
    "cp1252": "Die Orchideen blühten früher – “überall” – wo im Winter Schafe weideten.",
    "gbk": "本文研究了冬季放牧对沼泽兰花开花时间的影响。结果表明，放牧地块的兰花开花更早。",
    "shift_jis": "冬に放牧された草地では、ランの開花が早まることがわかった。これは新しい結果である。",
}
THAI = "กล้วยไม้ออกดอกเร็วขึ้นในทุ่งหญ้าที่มีการเลี้ยงสัตว์ในฤดูหนาว"


@pytest.mark.parametrize(("codec", "text"), PROSE.items())
def test_an_undeclared_encoding_is_guessed(codec, text):
    assert decode(text.encode(codec)).text == text


@pytest.mark.parametrize("text", [r"a~{\em b~} +AGE- c", '<meta charset="koi8-r">é', "a\fb", "\x1b$B é", ""])
def test_utf_8_is_never_taken_for_something_else(text):
    assert decode(text.encode()) == (text, False)


def test_a_declaration_holds_unless_the_file_is_unicode():
    text = PROSE["cp1250"]
    assert decode(text.encode("latin2"), "latin2") == decode(text.encode(), "latin2") == (text, False)


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("windows-874", "cp874", THAI),
        ("ISO-8859-1", "cp1252", "5–10"),
        ("macintosh", "mac-roman", "Genève"),
    ],
)
def test_a_page_is_read_as_a_browser_reads_it(label, codec, text):
    page = f'<meta charset="{label}"><p>{text}'
    assert decode(page.encode(codec)) == (page, False)
    assert decode(text.encode(codec), label) == (text, False)


def quoting(folder, quote):
    folder.ledger("evidence.ledger.jsonl", [record(quote=quote, locator={"section": "1"})])
    report = folder.lint()
    return [one["rule"] for one in report["findings"]], report["summary"]["quotes_found"]


def test_a_true_quote_is_found_in_a_source_that_is_not_unicode(folder):
    folder.write("sources/orchids2020.txt", PROSE["cp1250"].encode("cp1250"))
    assert quoting(folder, "Storczyki zakwitły wcześniej na łąkach wypasanych zimą.") == ([], 1)


def test_a_guessed_encoding_accuses_no_quote(folder):
    folder.write("sources/orchids2020.txt", PROSE["cp1250"].encode("cp1250"))
    rules, found = quoting(folder, "Storczyki zakwitły później na łąkach wypasanych latem.")
    assert "quote-not-found" not in rules and not found


def test_a_declared_encoding_confirms_and_refutes(folder):
    folder.write("sources/orchids2020.html", f'<meta charset="windows-874"><p>{THAI}</p>'.encode("cp874"))
    assert quoting(folder, THAI) == ([], 1)
    assert quoting(folder, QUOTE) == (["quote-not-found"], 0)


@pytest.mark.parametrize("data", [b"%PDF-1.7\n", b"PK\3\4abc", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0"])
def test_what_is_no_text_is_told_apart(data):
    assert is_binary(data)


@pytest.mark.parametrize("data", [*FORMS, b"", b"A stray \0 in " + b"a long text. " * 100])
def test_text_is_not_taken_for_binary(data):
    assert not is_binary(data)


@pytest.mark.parametrize("codec", ["iso2022_jp", "utf-16-le"])
def test_text_that_would_pass_for_ascii_is_still_recognised(codec):
    text = PROSE["shift_jis"] if codec == "iso2022_jp" else "The orchids flowered early."
    assert text.encode(codec).isascii() and decode(text.encode(codec)).text == text
