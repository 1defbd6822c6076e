"""Each way of settling a task, at a real terminal."""

import pytest

from tests.backed_papers import LEDGER, QUOTES, back, edit, errors, set_up, states, succeed, write_paper
from tests.cli.terminal import at_terminal

GRAZING = "Grazing brings flowering forward [@ash]."
OTHER = "Orchids on the grazed plots flowered 11 days sooner in all four years."


@pytest.fixture
def paper(folder):
    set_up(folder, GRAZING)
    folder.write("sources/ash.txt", f"{folder.read('sources/ash.txt')}\n\n## Results\n\n{OTHER}\n")
    back(folder, "Grazing brings flowering forward", claim="Grazing brings flowering forward.")
    return folder


def repair():
    return at_terminal("repair", "--by", "Bo")


def live(folder):
    return [one for one in folder.records(LEDGER) if "withdrawn" not in one]


@pytest.mark.slow
def test_a_run_of_y_cannot_accept_a_negation(paper):
    edit(paper, "brings", "never brings")
    with repair() as terminal:
        assert "take care: a negation changed" in terminal.screen
        for key in ("y", "y\n", "yyy", "\n", "\x1b[A"):
            terminal.slip(key)
        terminal.press("q")
    assert errors(paper) == ["sentence-changed"]


@pytest.mark.slow
def test_a_new_passage_takes_the_place_of_the_old(paper):
    edit(paper, "forward", "forward by 11 days")
    with repair() as terminal:
        assert "no quote holds `11`" in terminal.screen
        assert f"1. {OTHER}" in terminal.press("p")
        assert terminal.press("1", "s", "3", "\n").endswith("0 tasks left.")
    assert [(one["claim"], one["quote"]) for one in live(paper)] == [
        ("Grazing brings flowering forward by 11 days.", OTHER)
    ]
    assert paper.rules() == []


@pytest.mark.slow
def test_a_changed_sentence_is_reported_and_the_report_taken_back(paper):
    edit(paper, "forward", "to an end")
    with repair() as terminal:
        terminal.press("u")
        assert terminal.answer("It finds earlier flowers.").endswith("1 task left.")
    assert (errors(paper), states(paper)) == (["unsupported-citation"], ["disputed"])
    with repair() as terminal:
        assert "note: It finds earlier flowers." in terminal.screen
        assert "A backed sentence has changed" in terminal.press("t")


@pytest.mark.slow
def test_a_new_citation_is_offered_the_recorded_quotes_even_without_the_file(paper):
    write_paper(paper, GRAZING, "Cattle suit wet meadows [@ash].")
    (paper.path / "sources/ash.txt").unlink()
    with repair() as terminal:
        assert f"1. {QUOTES['ash']} (Results, quoted in R-0001)" in terminal.screen
        terminal.press("1", "s", "1", "\n")
    assert states(paper) == ["backed", "backed"]


@pytest.mark.slow
def test_the_next_sentence_and_a_second_passage_for_its_figure(paper):
    write_paper(
        paper, GRAZING, "Winter grazing opened the first orchid flowers early [@ash]. It took 11 days less."
    )
    with repair() as terminal:
        assert "next: It took 11 days less." in terminal.screen
        first = terminal.press("i").partition(f". {QUOTES['ash']}")[0][-1]
        assert "The claim states `11`, which no quote holds." in terminal.press(first, "s", "1")
        terminal.slip("\n")
        assert len(live(paper)) == 1, "Enter does not save past a missing figure"
        second = terminal.press("a").partition(f". {OTHER}")[0][-1]
        assert "no quote holds" not in terminal.press(second, "s", "3")
        assert "2 records added" in terminal.press("\n")
    _, one, other = live(paper)
    assert one["claim"].endswith("early. It took 11 days less.") and one["claim_id"] == other["claim_id"]
    assert paper.rules() == []


@pytest.mark.slow
def test_a_quote_from_paper_is_vouched_for(paper):
    (paper.path / "sources/birch.txt").unlink()
    write_paper(paper, GRAZING, "Voles avoid short grass [@birch].")
    back(paper, "Voles avoid short grass", "birch")
    with repair() as terminal:
        terminal.press("v")
    assert states(paper) == ["backed", "vouched"]


@pytest.mark.slow
def test_a_source_that_has_arrived_since_needs_no_answer(paper):
    source = (paper.path / "sources/birch.txt").rename(paper.path / "birch.txt")
    write_paper(paper, GRAZING, "Voles avoid short grass [@birch].")
    back(paper, "Voles avoid short grass", "birch")
    source.rename(paper.path / "sources/birch.txt")
    with repair() as terminal:
        assert terminal.screen == "Nothing is open."
    (paper.path / "sources/birch.txt").unlink()
    assert states(paper) == ["backed", "backed"]


@pytest.mark.slow
def test_going_back_undoes_a_withdrawal_in_bulk(paper):
    write_paper(paper, "Voles avoid short grass [@birch].")
    with repair() as terminal:
        assert "no longer in the paper" in terminal.press("y", "b")
    assert len(live(paper)) == 1


@pytest.mark.slow
def test_add_and_reanchor_are_the_same_walk_narrowed(paper):
    write_paper(paper, GRAZING.replace("brings", "moves"), "Voles avoid short grass [@birch].")
    for command, heading in (("add", "No record backs"), ("reanchor", "A backed sentence has changed")):
        with at_terminal(command, "--by", "Bo") as terminal:
            assert terminal.screen.startswith("[1 of 1]") and heading in terminal.screen


@pytest.mark.slow
def test_a_sentence_that_is_saved_again_while_it_is_shown_is_not_accepted_unseen(paper):
    edit(paper, "brings", "moves")
    with repair() as terminal:
        edit(paper, "moves", "never moves")
        assert "changed meanwhile" in terminal.press("y") and "a negation changed" in terminal.screen
    assert errors(paper) == ["sentence-changed"]


def test_without_a_terminal_it_lists_and_changes_nothing(paper):
    write_paper(paper, "Voles avoid short grass [@birch].", GRAZING.replace("brings", "never brings"))
    before = {file: file.read_bytes() for file in paper.path.rglob("*") if file.is_file()}
    listed, as_json = paper.run("repair", stdin="y\n"), paper.run("repair", "--format", "json")
    assert (listed.status, listed.out.count("paper.md:"), as_json.json["version"]) == (1, 2, 1)
    assert [(one["kind"], one["key"], one["records"]) for one in as_json.json["tasks"]] == [
        ("changed", "ash", ["R-0001"]),
        ("uncovered", "birch", []),
    ]
    assert "first flowers" not in listed.out + as_json.out
    assert {file: file.read_bytes() for file in before} == before
    write_paper(paper, GRAZING)
    assert succeed(paper, "repair").out == "Nothing is open.\n"


@pytest.mark.slow
def test_going_back_undoes_a_withdrawal_by_a_slip(paper):
    write_paper(paper, GRAZING.replace("brings", "moves"))
    with repair() as terminal:
        assert "Withdrew R-0001" in terminal.press("w")
        assert "A backed sentence has changed" in terminal.press("b")
    assert len(live(paper)) == 1


@pytest.mark.slow
def test_text_that_comes_back_a_little_changed_takes_two_answers(paper):
    write_paper(paper, "Orchids are rare.")
    with repair() as terminal:
        terminal.press("y")
    write_paper(paper, GRAZING.replace("flowering", "the flowering"))
    with repair() as terminal:
        assert terminal.press("y", "y").endswith("0 tasks left.")
    assert (len(paper.records(LEDGER)), states(paper)) == (1, ["backed"])


@pytest.mark.slow
def test_two_authors_who_reword_one_sentence_are_asked_about_the_result(paper):
    paper.git("init", "-q", "-b", "main")
    succeed(paper, "init")
    paper.commit()
    for branch, verb in (("theirs", "moves"), ("ours", "shifts")):
        paper.git("switch", "-qc", branch, "main")
        edit(paper, "brings", verb)
        succeed(paper, "reanchor", stdin="y\n")
        paper.commit()
    assert paper.git("merge", "theirs", check=False).returncode
    with repair() as terminal:
        assert "paper.md still has git's conflict markers" in terminal.screen
    write_paper(paper, GRAZING.replace("brings", "moves and shifts"))
    with repair() as terminal:
        assert terminal.press("y").endswith("0 tasks left.")
    assert (paper.rules(), live(paper)[0]["claim"]) == ([], "Grazing moves and shifts flowering forward.")


@pytest.mark.slow
def test_an_own_reason_can_be_erased_and_a_stray_key_is_none(paper):
    write_paper(paper, GRAZING, "Orchids flowered sooner [@ash].")
    with repair() as terminal:
        terminal.press("1", "\n")
        assert terminal.answer("s").endswith("write your own:")
        terminal.type("T")
        terminal.answer("\x7fIt fits.")
        terminal.press("\n")
    assert live(paper)[1]["justification"] == "It fits."
