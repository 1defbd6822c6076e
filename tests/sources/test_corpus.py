from collections import Counter

import pytest

from benchmarks.sources_accuracy import falsified, outcomes, read_cases, true_and_false
from tests.support import corpus


@pytest.mark.slow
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
    assert tally["true", "found"] >= 0.97 * kinds.count("true")


@pytest.mark.slow
def test_no_falsified_sentence_passes(tmp_path):
    cases = list(falsified(read_cases(corpus("pdfs/sentences.jsonl"))))
    assert not {"found", "wrong-page"}.intersection(outcomes(cases, corpus("pdfs"), tmp_path))


@pytest.mark.slow
def test_sentences_are_confirmed_from_a_locator_export(tmp_path):
    results = outcomes(read_cases(corpus("pdfs/sentences.jsonl")), corpus("pdfs"), tmp_path, "locator")
    assert set(results) <= {"found", "not checked"}
    assert results.count("found") >= 0.9 * len(results)


@pytest.mark.slow
def test_sentences_of_many_publishers_are_found(tmp_path):
    true, _ = true_and_false(read_cases(corpus("pdfs-wide/cases.jsonl")))
    tally = Counter(outcomes(true, corpus("pdfs-wide"), tmp_path))
    assert tally["found"] >= 0.98 * len(true) > 0
    assert tally["quote-not-found"] + tally["quote-altered"] <= 0.002 * len(true)


@pytest.mark.slow
def test_no_falsified_sentence_of_many_publishers_passes(tmp_path):
    _, false = true_and_false(read_cases(corpus("pdfs-wide/cases.jsonl")))
    assert false
    assert not {"found", "wrong-page"}.intersection(outcomes(false, corpus("pdfs-wide"), tmp_path))
