"""Sentences and anchors in Chinese and Japanese."""

from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims.alignment import words_in
from ledger_lint.manuscript.claims.anchors import Finder
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.statements import Memory, Statement
from tests.manuscript.support import read
from tests.support import header, record

SENTENCES = "放牧は開花を早める{}．冬は寒い．春は暖かい．夏は暑い．一方で，田鼠は増える{}．"


def citations(folder, text, *records):
    folder.write("paper.md", text)
    work = {"title": "T", "type": "manuscript", "location": "paper.md"}
    folder.ledger("evidence.ledger.jsonl", records, header(work=work))
    return folder.run("citations", "paper.md", "--format", "json").json["citations"]


def test_a_drafted_anchor_has_no_space_where_a_citation_or_line_end_was(folder):
    [first, _] = citations(folder, "这类数据在金融 [@a] 和交通\n领域的 GPU 上都很重要[@b]。\n")
    assert first["draft"]["anchor"]["exact"] == "这类数据在金融和交通领域的 GPU 上都很重要。"


def test_a_record_covers_only_its_own_sentence(folder):
    backing = record(key="sato", anchor={"exact": "放牧は開花を早める"})
    listed = citations(folder, SENTENCES.format("[@sato]", "[@sato]"), backing)
    assert [one["covered"] for one in listed] == [True, False]


def coverage_of(folder, text, *remembered):
    finder = Finder(read(folder, "paper.md", text))
    return Coverage(finder, Library([]), lambda _: Memory([Statement(one) for one in remembered]))


BACKING = Entry(None, (), record(key="sato", anchor={"exact": "冬は寒い"}))


def test_a_sentence_that_was_remembered_with_its_neighbours_still_holds(folder):
    text, remembered = SENTENCES.format("", "[@sato]"), SENTENCES.format("", " ")
    link = coverage_of(folder, text, remembered).link(BACKING)
    assert (link.is_changed, link.citations) == (False, [0])
    assert coverage_of(folder, text.replace("増える", "減る"), remembered).link(BACKING).is_changed


def test_the_words_that_a_review_is_tied_to_stay_the_same(folder):
    sentence = coverage_of(folder, "冬は寒い[@sato]と言う．夏は暑い．").sentence_backed_by(BACKING)
    assert words_in(sentence) == words_in("冬は寒い と言う．夏は暑い．")
