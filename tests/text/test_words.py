import re

import pytest

from ledger_lint.ledger import levels
from ledger_lint.ledger.brevity import is_too_short
from ledger_lint.text.words import NEGATIONS, is_negation


@pytest.mark.parametrize("negation", NEGATIONS)
def test_every_negation_is_known_from_its_folded_words(negation):
    *before, word = re.findall(r"\w+", negation)
    assert is_negation(word, *before)


@pytest.mark.parametrize(("before", "word"), [("sin", "t"), ("", "can"), ("heart", "failure"), ("due", "to")])
def test_a_part_of_a_negation_is_none(before, word):
    assert not is_negation(word, before)


@pytest.mark.parametrize(
    ("text", "is_passage"),
    [
        ("放牧使兰花提前开花了", True),
        ("བོད་ཀྱི་སྐད་ཡིག", True),
        ("「兰花」、「放牧」、「开花」。", False),
        ("방목은난초의개화를앞당긴다", False),
    ],
)
def test_only_a_script_without_spaces_makes_a_passage_of_one_word(text, is_passage):
    assert levels.has_unspaced_passage(text) is is_passage


def test_a_few_syllables_of_korean_say_as_much_as_ideographs():
    assert not is_too_short("방목은 개화를 앞당긴다")
    assert is_too_short("방목은 개화를")
