"""Records and changes that are handed in as YAML."""

import pytest

from tests.support import draft, dump, record

DRAFT = dump("yaml", draft(), head=False)
LINE = DRAFT.count("\n") + 1


@pytest.fixture(autouse=True)
def ledger(folder):
    folder.ledger("evidence.jsonl", [record()])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("note: It is trial #3 of five", 1),
        ("note: Trial\t#3", 1),
        ("note: It is the # of plots", 1),
        ("note: #3 is the best", 1),
        ("note: It is\n  trial #3 of five", 2),
        ("note: It is trial\n  #3 of five", 2),
        ("anchor: {\n  exact: plot #3\n}", 2),
    ],
)
def test_a_value_cut_at_a_number_sign_is_refused_with_its_line(folder, text, line):
    before = folder.read("evidence.jsonl")
    for command in (["add", "--by", "A"], ["update", "R-0001"], ["review", "--submit", "-"]):
        said = folder.run(*command, stdin=f"{text}\n").err
        assert f"line {line}: Put the whole value in double quotes" in said and "trial" not in said
    assert folder.read("evidence.jsonl") == before


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('note: "Trial #3"  # checked', "Trial #3"),
        ("# Above\nnote: In C# only\n#Below", "In C# only"),
        ("note: Read\n  # ask Ann", "Read"),
        ("note: >-  # folded\n  Trial #3", "Trial #3"),
        ("note: Read\nrelation: supports #or not\nlocator:  # where\n  page: 4 # printed", "Read"),
        ("note: Read\ncontestable: true # yes\nimportance: # later", "Read"),
    ],
)
def test_real_comments_stay_comments(folder, text, note):
    assert folder.run("update", "R-0001", stdin=f"{text}\n").status == 0
    assert folder.records("evidence.jsonl")[0]["note"] == note


@pytest.mark.parametrize("slip", ["note: Results: none", "claim: Again", 'note: "open', "\tnote: a"])
def test_a_slip_in_a_file_names_its_line(folder, slip):
    folder.write("new.yaml", f"{DRAFT}{slip}\n")
    said = folder.run("add", "new.yaml", "--by", "A").err
    assert "new.yaml does not parse" in said and f"line {LINE}:" in said


@pytest.mark.parametrize("text", [DRAFT.replace("claim:", "clam:"), "Only words", "- a\n- b", ""])
def test_a_file_that_is_no_ledger_is_never_taken_for_one(folder, text):
    folder.write("new.yaml", text)
    done = folder.run("add", "new.yaml", "--by", "A")
    assert done.status and "the input" not in done.err
