import random
import sys
import unicodedata

import pytest

from ledger_lint import quote_hash
from ledger_lint.ledger import copied, hashes, levels


def defined_form(text, version):
    folded = unicodedata.normalize("NFKC", text).casefold()
    if version == "2":
        folded = unicodedata.normalize("NFKC", folded)
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LN")


@pytest.mark.slow
@pytest.mark.parametrize("version", ["1", "2"])
def test_fast_normal_form_equals_the_definition_on_every_code_point(version):
    every = [chr(code) for code in range(sys.maxunicode + 1)]
    blocks = [" ".join(every[start : start + 128]) for start in range(0, len(every), 128)]
    assert [
        block for block in blocks if hashes.normal_form(block, version) != defined_form(block, version)
    ] == []


@pytest.mark.parametrize(
    ("quote", "version", "digest"),
    [
        (
            "Straße Müller-Tests: “No”",
            "1",
            "deb80ceab0c151b45734429bb10d514218257719e4c92d0aa9270b04f7c84694",
        ),
        (
            "Straße Müller-Tests: “No”",
            "2",
            "deb80ceab0c151b45734429bb10d514218257719e4c92d0aa9270b04f7c84694",
        ),
        ("The ǰ index rose in 2025", "2", "b9cf1fe9ed917377b486d6bb934e981d80ca34036e11579fcc3e71aa678cb6e3"),
        ("The ǰ index rose in 2025", "1", "0a6d878aee0afcd2acbec920527791599e02aaa4f39d9129bb31c566856d3180"),
    ],
)
def test_published_hashes(quote, version, digest):
    assert hashes.quote_hash(quote, version) == f"sha256-n{version}:{digest}"


def test_hash_search_finds_a_passage_that_touches_punctuation():
    text = "As they put it:“the fen—once drained—never recovers” (p. 4)"
    [span] = hashes.HashSearch([quote_hash("The fen, once drained, never recovers.")]).spans(text)
    assert text[span.start : span.end] == "it:“the fen—once drained—never recovers”"


@pytest.mark.parametrize(("length", "found"), [(150, True), (151, False)])
def test_hash_search_stops_at_150_words(length, found):
    quote = " ".join(f"w{number}" for number in range(length))
    assert bool(list(hashes.HashSearch([quote_hash(quote)]).spans(f"so {quote} ends"))) is found


def test_the_index_of_probes_agrees_with_comparing_every_run():
    chance, outcomes = random.Random(1), set()
    for _ in range(600):
        quotes = ["".join(chance.choices("abc", k=chance.randint(10, 70))) for _ in range(3)]
        start = chance.randint(0, 30)
        noise = ["".join(chance.choices("abc", k=chance.randint(0, 12))) for _ in range(2)]
        text = noise[0] + quotes[0][start : start + chance.randint(20, 27)] + noise[1]
        expected = any(text[at : at + 24] in quote for at in range(len(text) - 23) for quote in quotes)
        assert (copied.RunIndex((quote, 1, 24) for quote in quotes).owner_of(text) is not None) is expected
        assert copied.share_a_run(text, " ".join(quotes)) is expected
        outcomes.add(expected)
    assert outcomes == {True, False}


@pytest.mark.parametrize("shift", range(12))
@pytest.mark.parametrize("start", range(3))
def test_a_run_is_found_once_and_whole_from_its_least_length_on(start, shift):
    quote = "".join(random.Random(1).choices("abcdefgh", k=100))
    index, run = (
        copied.RunIndex([(quote, "long", 64), (quote[40:70], "short", 30)]),
        quote[start : start + 64],
    )
    assert list(index.in_letters(f"{'x' * shift}{run}y{run}")) == [("long", run, shift)]
    assert index.owner_of(f"{'x' * shift}{run[:-1]}y") is None
    assert index.owner_of(f"{'x' * shift}{quote[35:75]}") == "short"


TEN = "a b c d e f g h i j"


@pytest.mark.parametrize(
    ("quote", "budget", "focus", "masked"),
    [
        ("a b c d e f g h", None, "c", "a b … g h"),
        ("a b c", None, None, "…"),
        (f"{TEN} {TEN}", None, None, "a b c … h i j"),
        ("a  b\nc", 3, None, "a b c"),
        ("a b c d e f", 3, None, "a b … f"),
        ("a b c d e f", 1, None, "a …"),
        (TEN, 4, "e f", "… d e f g …"),
        (TEN, 4, "e", "… d e f g …"),
        (TEN, 4, "a", "a b c d …"),
        (TEN, 4, "j", "… g h i j"),
        ("湿地の蘭は放牧された区画で早く咲いた a b c", None, None, "…"),
    ],
)
def test_masking(quote, budget, focus, masked):
    assert levels.mask(quote, budget, focus) == masked
    assert levels.is_within_budget(masked, budget)
