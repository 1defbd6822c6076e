"""Work and output stay in proportion to the citations, where wording repeats or never ends."""

import json

import pytest

from benchmarks.bench_growth import review_table, run_on_text
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims.anchors import Finder
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.text.matching import Follower
from tests.backed_papers import succeed
from tests.manuscript.support import read

NOT_CONTESTABLE = {
    "claim": "It is so.",
    "claim_type": "empirical",
    "relation": "background",
    "retrieved_via": "human",
    "no_identifier_reason": "It has none.",
    "contestable": False,
    "contestable_reason": "It is well known.",
}


@pytest.fixture
def tries(monkeypatch):
    """Each place at which an anchor's context was followed word by word, which is the slow way."""
    places, match = [], Follower.match
    monkeypatch.setattr(Follower, "match", lambda self, place: places.append(place) or match(self, place))
    return places


def listed(folder):
    return json.loads(succeed(folder, "citations", "paper.md", "--format", "json").out)["citations"]


def back_all(repo, text):
    repo.write("paper.md", text)
    succeed(repo, "init", "paper.md")
    drafts = [NOT_CONTESTABLE | one["draft"] for one in listed(repo)]
    succeed(repo, "add", "--by", "Ada", stdin=json.dumps(drafts))


def test_each_row_of_a_table_gets_an_anchor_without_trying_the_other_rows(folder, tries):
    finder = Finder(read(folder, "paper.md", review_table(200)))
    rows = [range(number, number + 1) for number, *_ in finder.sentences.of_citation]

    assert [finder.find(finder.anchor_for(row)).places for row in rows] == [[row] for row in rows]
    assert tries == []


@pytest.mark.slow
def test_records_follow_their_rows_when_a_table_is_sorted(repo, tries):
    lines = review_table(120).splitlines(keepends=True)
    back_all(repo, "".join(lines))
    repo.write("paper.md", "".join(lines[:2] + lines[:1:-1]))

    assert {one["state"] for one in listed(repo)} == {"vouched"}
    assert len(tries) < 20 * len(lines)


def test_a_clause_is_compared_with_the_whole_run_only_if_the_whole_was_stored(folder):
    coverage = Coverage(Finder(read(folder, "paper.md", run_on_text(100))), Library())
    clause, whole = range(5, 6), range(100)

    assert whole not in coverage.overlapping(clause, coverage.sentences.plain(clause))
    assert whole in coverage.overlapping(clause, coverage.sentences.plain(whole))


def test_a_text_with_no_full_stop_is_listed_clause_by_clause(folder):
    folder.write("paper.md", run_on_text(40))

    cited = listed(folder)[7]

    assert cited["sentence"] == "study 7 found that grazing had some effect on flowering [k7],"
    assert cited["draft"]["anchor"] == {"exact": "study 7 found that grazing had some effect on flowering,"}


@pytest.mark.parametrize("text", [run_on_text(20), "Grazing, " * 300 + run_on_text(5)], ids=["short", "few"])
def test_a_sentence_that_is_only_long_or_only_cites_much_stays_whole(folder, text):
    assert {own for own, *_ in Finder(read(folder, "paper.md", text)).sentences.of_citation} == {0}


def test_the_clauses_are_one_sentence_to_what_earlier_releases_stored(folder):
    sentences = Finder(read(folder, "paper.md", f"First. A {run_on_text(40)}. Last.")).sentences

    assert sentences.as_once_read(range(5, 6)) == range(1, 41)
