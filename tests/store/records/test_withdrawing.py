import pytest

from tests.backed_papers import LEDGER, back, errors, set_up, states, succeed, write_paper

SENTENCES = "Grazing brings flowering forward [@ash].", "Voles avoid short grass [@birch]."


@pytest.fixture
def paper(folder):
    set_up(folder, *SENTENCES)
    back(folder, "Grazing brings flowering forward")
    back(folder, "Voles avoid short grass", "birch")
    return folder


def test_several_records_are_withdrawn_and_brought_back(paper):
    before = paper.read(LEDGER)
    write_paper(paper, "Orchids are rare.")
    assert "R-0001, R-0002" in succeed(paper, "withdraw", "R-0001", "R-0002", "--reason", "Cut.").out
    assert errors(paper) == []

    write_paper(paper, *SENTENCES)
    succeed(paper, "withdraw", "--undo", "R-0001", "R-0002")
    assert (paper.read(LEDGER), states(paper)) == (before, ["backed", "backed"])


def test_a_record_that_comes_back_remembers_its_old_sentence(paper):
    succeed(paper, "withdraw", "R-0001", "--reason", "Cut.")
    write_paper(paper, "It is false that grazing brings flowering forward [@ash].", SENTENCES[1])
    succeed(paper, "withdraw", "--undo", "R-0001")
    assert errors(paper) == ["sentence-changed"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["R-0001", "R-0009", "--reason", "Cut."], "has no record R-0009"),
        (["--undo", "R-0001"], "R-0001 is not withdrawn"),
    ],
)
def test_all_are_changed_or_none(paper, arguments, said):
    before = paper.read(LEDGER)
    result = paper.run("withdraw", *arguments)
    assert (result.status, said in result.err, paper.read(LEDGER)) == (1, True, before)
