import codecs

import pytest

from ledger_lint.text.decoding import Encoding, decode_exactly, decode_leniently

TEXT = "@book{Müller, title={“Größe” – 5 µm}}\n"
FORMS = [
    *(TEXT.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
]


@pytest.mark.parametrize("data", FORMS)
def test_every_unicode_form_is_read_and_written_back_as_it_was(data):
    assert decode_exactly(data) == decode_leniently(data) == Encoding.of(data).decode(data) == TEXT
    assert Encoding.of(data).encode(TEXT) == data


def test_a_file_that_mixes_utf_8_and_windows_1252_is_read():
    assert decode_leniently(TEXT.encode() + TEXT.encode("cp1252") + TEXT.encode()) == TEXT * 3


def test_a_cut_off_character_loses_nothing_else():
    assert decode_leniently(TEXT.encode("utf-16")[:-1]) == TEXT[:-1] + "\ufffd"
