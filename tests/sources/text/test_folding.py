from hypothesis import example, given
from hypothesis import strategies as st

from ledger_lint.sources.text.folding import _FOLDS, Folded


@given(st.text(st.characters(max_codepoint=0x17F) | st.characters() | st.sampled_from("ﬃ½×™\ufdd4\ud800")))
@example("The ﬁrst 10 µM, at 37 °C?")
def test_the_quick_way_folds_as_one_character_at_a_time_does(text):
    folded = Folded(text)
    each = [(at, letter) for at, one in enumerate(folded.text) for letter in _FOLDS[ord(one)]]
    assert list(zip(folded.offsets, folded.letters, strict=True)) == each
