import pytest

from ledger_lint.sources.model import LINE_END_HYPHEN
from ledger_lint.sources.text.read import source_in
from ledger_lint.sources.text.sentences import sentences_of
from ledger_lint.sources.text.source import Source
from tests.pdfs import document, line


@pytest.mark.parametrize("hyphen", ["-\n", LINE_END_HYPHEN])
@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("It delayed the flow", "ering there.", "flowering"),
        ("It differed between pre", "and post-war years.", "pre- and"),
        ("They went into it, and in", "to others too.", "and into others"),
        ("It was a long-term trend, or long", "term enough.", "or long-term"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(above, below, joined, hyphen):
    [sentence] = sentences_of(Source([f"{above}{hyphen}{below}"]), range(1))
    assert joined in sentence.text


def texts(page):
    return [one.text for one in sentences_of(Source([page]), range(1))]


@pytest.mark.parametrize(
    "parted",
    [
        "開花を早めた．|田鼠は増えた．",
        "差は3．5日だった．|１２区画で測った．",
        "区画の数は12．|差は３．５日だった．",
        "Ｊ．Ｋ．Ｓｍｉｔｈが示した．|A．スミスも示した．",
        "Sato et al．はFig．3に示した．|原因はビタミンC．|次に測った．",
        "彼は「増えた．」|次に測った．",
        "概要を示す．|1．はじめに述べる．|指標はBMI．|DNAも測った．",
    ],
)
def test_a_fullwidth_point_ends_a_sentence_but_no_number_or_initial(parted):
    assert texts(parted.replace("|", "")) == parted.split("|")


@pytest.mark.parametrize(
    ("page", "sentence"),
    [
        ("不易受光照和噪\n声影响。", "不易受光照和噪声影响。"),
        ("共有\n30个样本，\n使用 SIFT 算法。", "共有30个样本，使用 SIFT 算法。"),
        ("放牧は開花\nを早めた．", "放牧は開花を早めた．"),
        ("방목은 개화를\n앞당겼다.", "방목은 개화를 앞당겼다."),
    ],
)
def test_a_wrapped_line_leaves_a_space_only_where_the_script_has_them(page, sentence):
    assert texts(page) == [sentence]


NOTE = "Cattle were taken off in 2018 because the ground had become too wet."
ROWS = [
    ("Plot", "Treatment during the three winters before the first survey"),
    ("Upper", "sheep from November, hay cut in July, no manure at any time"),
    ("Lower", "cattle from October, rushes topped twice, some lime in spring"),
]


@pytest.mark.slow
@pytest.mark.parametrize("mark", ["", "^b| ", "^2|", "* "])
def test_a_table_is_not_glued_to_the_sentence_below_it(mark):
    rows = (line(a, 72, 700 - 12 * at) + line(b, 130, 700 - 12 * at) for at, (a, b) in enumerate(ROWS))
    with source_in(document(["".join(rows) + line(mark + NOTE, 72, 664)]), ".pdf") as source:
        assert [one.text for one in sentences_of(source, range(1))][-1] == NOTE


@pytest.mark.parametrize("row", ["{:9}{}", "{}\t{}"])
def test_nor_is_one_in_a_text_file(row):
    assert texts("\n".join([*(row.format(*cells) for cells in ROWS), NOTE]))[-1] == NOTE


def test_numbered_lines_are_no_table():
    assert len(texts("1    The cattle were taken off the plots near\n2    Bergen when it was too wet.")) == 1
