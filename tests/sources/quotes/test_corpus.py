"""Real articles. Falsified sentences are slow to refute, so these tests take a sample of them.

`python -m benchmarks.sources_accuracy` tries them all.
"""

from collections import Counter

import pytest

from benchmarks.sources_accuracy import falsified, outcomes, read_cases, true_and_false
from tests.support import corpus

pytestmark = pytest.mark.slow
PASSED = {"found", "wrong-page"}


def test_true_quotes_raise_nothing_and_falsified_ones_an_error(tmp_path):
    cases = read_cases(corpus("pdfs/quotes.jsonl")) + read_cases(corpus("pdfs/sentences.jsonl"))
    kinds = [case.get("kind", "true") for case in cases]
    tally = Counter(zip(kinds, outcomes(cases, corpus("pdfs"), tmp_path), strict=True))
    assert set(tally) - {("true", "not checked")} == {
        ("true", "found"),
        ("changed-number", "quote-not-found"),
        ("dropped-not", "quote-not-found"),
        ("paraphrase", "quote-not-found"),
        ("symbol-only", "quote-altered"),
    }
    assert tally["true", "found"] >= 0.995 * kinds.count("true")


def test_no_falsified_sentence_passes(tmp_path):
    cases = list(falsified(read_cases(corpus("pdfs/sentences.jsonl"))))[::13]
    assert cases
    assert not PASSED.intersection(outcomes(cases, corpus("pdfs"), tmp_path))


def test_sentences_are_confirmed_from_a_locator_export(tmp_path):
    cases = read_cases(corpus("pdfs/sentences.jsonl"))[::13]
    results = outcomes(cases, corpus("pdfs"), tmp_path, "locator")
    assert set(results) <= {"found", "not checked"}
    assert results.count("found") >= 0.97 * len(results) > 0


def test_sentences_of_many_publishers_are_found_and_falsified_ones_are_not(tmp_path):
    true, false = true_and_false(read_cases(corpus("pdfs-wide/cases.jsonl")))
    tally = Counter(outcomes(true, corpus("pdfs-wide"), tmp_path))
    assert tally["found"] >= 0.995 * len(true) > 0
    assert tally["quote-not-found"] + tally["quote-altered"] == 0
    assert false
    assert not PASSED.intersection(outcomes(false[::19], corpus("pdfs-wide"), tmp_path))
