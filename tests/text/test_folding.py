from unicodedata import normalize

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.text.folding import Folded, bare_letters, fold

TEXTS = st.text(st.characters(max_codepoint=0x17F) | st.characters() | st.sampled_from("ﬃ½×™\ufdd4\ud800"))


@pytest.mark.slow
@given(TEXTS, st.booleans())
@example("The ﬁrst 10 µM, at 37 °C?", False)
def test_the_quick_way_folds_as_one_character_at_a_time_does(text, bare):
    folded = Folded(text, bare, keep="\ufdd4")
    letters = [Folded(one, bare, keep="\ufdd4").letters for one in folded.text]
    each = [(at, letter) for at, own in enumerate(letters) for letter in own]
    assert list(zip(folded.offsets, folded.letters, strict=True)) == each


@pytest.mark.slow
@given(st.characters(exclude_characters="×∆™º˚ˆˇʼʹ"))
def test_a_character_is_folded_as_for_a_hash(character):
    if normalize("NFC", character) not in "ʹ":
        assert fold(character) == normal_form(character)


@pytest.mark.parametrize("spelling", ["Naïve 3 × 4", "Nai\u0308ve 3×4", "Na¨ıve 3 £ 4", "naˆive 34"])
def test_bare_letters_are_the_same_however_a_file_spells_an_accent(spelling):
    assert bare_letters(spelling) == "naive34"


def test_a_korean_syllable_counts_as_one_letter():
    assert bare_letters("난초 개화") == bare_letters(normalize("NFD", "난초 개화")) == "난초개화"
