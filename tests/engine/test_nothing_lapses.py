"""What was wrong or unchecked stays so through edits, renames, merges and deletions."""

import json
import shutil

import pytest

from tests.backed_papers import (
    FILLING,
    LEDGER,
    QUOTES,
    back,
    edit,
    errors,
    set_up,
    states,
    succeed,
    write_paper,
)
from tests.support import record

GRAZING, VOLES = "Grazing brings flowering forward", "Cattle drive out voles"
SENTENCES = ".ledger-lint/sentences"
AS_THE_HOOK = ("check", "--staged", "--since", "HEAD")


def save(repo):
    repo.git("add", "--all")
    repo.git("commit", "--message", "Change")


def refusals(repo):
    repo.git("add", "--all")
    findings = repo.run(*AS_THE_HOOK, "--format", "json").json["findings"]
    return [one["rule"] for one in findings if one["severity"] == "error"]


@pytest.fixture
def paper(repo):
    back(set_up(repo, f"{GRAZING} by 11 days [@ash]."), GRAZING)
    save(repo)
    return repo


def test_a_report_outlasts_a_sentence_that_is_split_by_a_full_stop(folder):
    back(set_up(folder, f"Meadows vary; {GRAZING.lower()} [@ash]."), GRAZING)
    succeed(folder, "unsupported", "ash", "--note", "It is about sedges.", "--by", "Bo")
    edit(folder, "; grazing", ". Grazing")
    assert (errors(folder), states(folder)) == (["unsupported-citation"], ["disputed"])


@pytest.mark.slow
def test_the_baseline_excuses_one_wording_of_a_sentence(paper):
    edit(paper, "11", "12")
    succeed(paper, "--update-baseline")
    edit(paper, "Grazing", "However, grazing")
    assert errors(paper) == []
    edit(paper, "12", "40")
    assert errors(paper) == ["sentence-changed"]


@pytest.mark.slow
def test_accepting_a_sentence_takes_its_excuse_away(paper):
    edit(paper, "11", "12")
    succeed(paper, "--update-baseline")
    succeed(paper, "reanchor", "--by", "Bo", stdin="y\n")
    assert "sentence-changed" not in paper.read("ledger-lint.baseline.json")


def test_a_false_quote_loses_its_excuse_in_every_clone(folder):
    (set_up(folder, f"{VOLES} [@birch].").path / "sources/birch.txt").unlink()
    back(folder, VOLES, "birch")
    succeed(folder, "--update-baseline")
    file = folder.write("sources/birch.txt", FILLING)
    assert folder.run("source", "confirm").status == 1
    file.unlink()
    assert errors(folder) == ["quote-unconfirmed"]


@pytest.mark.slow
def test_a_merge_does_not_bring_back_a_confirmation_that_a_source_refuted(paper):
    name = ".ledger-lint/confirmations"
    given = paper.read(name)
    paper.write("sources/ash.txt", FILLING)
    assert paper.run("source", "confirm").status == 1
    taken_back = paper.read(name)
    paper.write(name, given + taken_back)
    shutil.rmtree(paper.path / "sources")
    assert errors(paper) == ["quote-unconfirmed"] and "the source lacked the quote" in paper.run().out
    paper.write("sources/ash.txt", f"{FILLING} {QUOTES['ash']}")
    succeed(paper, "source", "confirm")
    paper.write(name, paper.read(name) + taken_back)
    shutil.rmtree(paper.path / "sources")
    assert states(paper) == ["backed"]


def test_swapped_citations_are_seen_after_a_key_is_renamed(folder):
    back(set_up(folder, f"{GRAZING} [@ash] and cattle drive out voles [@birch]."), GRAZING)
    back(folder, GRAZING, "birch")
    edit(folder, "birch", "betula")
    edit(folder, "{birch,", "{betula,", "refs.bib")
    succeed(folder, "rename-key", "birch", "betula")
    assert errors(folder) == []
    write_paper(folder, f"{GRAZING} [@betula] and cattle drive out voles [@ash].")
    assert errors(folder) == ["sentence-changed"]


@pytest.mark.slow
def test_a_copy_in_the_abstract_does_not_hide_a_change_to_the_cited_sentence(paper):
    write_paper(paper, f"{GRAZING} by 11 days.", f"{GRAZING} by 12 days [@ash].")
    assert paper.rules() == ["sentence-changed"] and "“11” became “12”" in paper.run().out
    succeed(paper, "reanchor", "--by", "Bo", stdin="y\n")
    assert (errors(paper), states(paper)) == ([], ["backed"])


def test_nobody_can_accept_keys_that_were_swapped_between_two_sentences(folder):
    back(set_up(folder, f"{GRAZING} [@ash]. {VOLES} [@birch]."), GRAZING)
    back(folder, VOLES, "birch")
    write_paper(folder, f"{GRAZING} [@birch]. {VOLES} [@ash].")
    folder.run("reanchor", stdin="y\ny\n")
    assert (errors(folder), states(folder)) == (["uncovered-citation"] * 2, ["open", "open"])


@pytest.mark.slow
def test_a_sentence_that_takes_over_the_citation_is_shown_to_author_and_reviewer(paper):
    edit(paper, " [@ash]", ". Orchids are extinct [@ash]")
    assert "by 11 days. Orchids are extinct." in succeed(paper, "reanchor", stdin="y\n").out
    assert "Orchids are extinct" in succeed(paper, "review", "--records", "--form").out
    succeed(paper, "summary", "page.html")
    assert "Orchids are extinct" in paper.read("page.html")


def test_whoever_accepts_a_rewording_sees_the_objection_to_the_old_one(paper):
    succeed(paper, "unsupported", "ash", "--note", "It is about sedges.", "--by", "Bo")
    edit(paper, "11", "fully 11")
    assert "Bo reported it as unsupported: It is about sedges." in paper.run("reanchor").out


@pytest.mark.slow
def test_a_changed_sentence_that_is_reported_has_one_finding(paper):
    edit(paper, "11", "40")
    succeed(paper, "unsupported", "ash", "--note", "It gives no such figure.", "--by", "Bo")
    assert errors(paper) == ["unsupported-citation"]
    succeed(paper, "unsupported", "ash", "--undo", "--by", "Bo")
    assert errors(paper) == ["sentence-changed"]


@pytest.mark.slow
def test_a_sentence_with_no_word_left_is_offered_by_its_citation(paper):
    write_paper(paper, "Cows make it bloom sooner [@ash].")
    assert "new: Cows make it bloom sooner." in succeed(paper, "reanchor", stdin="y\n").out
    assert states(paper) == ["backed"]


def test_editing_the_anchor_by_hand_accepts_nothing(paper):
    (paper.path / SENTENCES).unlink()
    save(paper)
    for name in ("paper.md", LEDGER):
        edit(paper, "Grazing brings", "Grazing never brings", name)
    assert refusals(paper) == ["sentence-changed"]


def test_a_withdrawn_record_leaves_no_copy_of_its_quote(folder):
    back(set_up(folder, f"{QUOTES['ash'][:-1]} [@ash]."), "Marsh orchids")
    assert "first flowers" in folder.read(SENTENCES)
    succeed(folder, "withdraw", "R-0001", "--reason", "It was reworded.")
    assert "first flowers" not in folder.read(SENTENCES)


@pytest.mark.slow
@pytest.mark.parametrize("has_a_record", [False, True])
def test_the_loss_of_a_second_papers_ledger_is_an_error_until_that_paper_goes_too(paper, has_a_record):
    paper.write("talk/talk.md", paper.read("paper.md").replace("refs.bib", "../refs.bib"))
    succeed(paper, "init", "talk/talk.md", "--track-quotes")
    ledger = paper.path / "talk" / LEDGER
    if has_a_record:
        paper.write(ledger, paper.read(ledger) + paper.read(LEDGER).splitlines(True)[1])
    save(paper)
    ledger.unlink()
    assert refusals(paper) == ["record-deleted" if has_a_record else "ledger-missing"]
    save(paper)
    assert errors(paper) == ["ledger-missing"]
    shutil.rmtree(paper.path / "talk")
    assert errors(paper) == []


def test_a_lost_ledger_is_an_error_without_git_too(folder):
    folder.write("paper.md", "Voles eat roots [@birch].\n")
    assert folder.run("init").status == 0
    (folder.path / "evidence.ledger.jsonl").unlink()
    [finding] = folder.lint()["findings"]
    assert (finding["rule"], "from a backup" in finding["help"]) == ("ledger-missing", True)


def test_a_ledger_that_stops_naming_its_manuscript_fails_until_it_does_again(paper):
    header, *records = paper.read(LEDGER).splitlines(True)
    header = json.loads(header)
    del header["ledger"]["work"]["location"]
    paper.write(LEDGER, "".join([json.dumps(header), "\n", *records]))
    [finding] = paper.lint()["findings"]
    assert finding["rule"] == "ledger-missing"
    succeed(paper, *finding["help"].split("`")[1].split()[1:])
    assert errors(paper) == []


def test_init_ends_the_bare_state_of_a_ledger_that_still_awaits_its_settings(folder):
    write_paper(folder, "Orchids are rare.")
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\n')
    folder.ledger(LEDGER, [record()])
    assert errors(folder) == []
    folder.run("init", "paper.md")
    assert errors(folder) == ["quote-unconfirmed"]


@pytest.mark.slow
def test_a_ledger_may_be_renamed_or_move_on_to_a_new_version_of_the_paper(paper):
    paper.write("revised.md", paper.read("paper.md"))
    (paper.path / LEDGER).rename(paper.path / "new.ledger.jsonl")
    assert errors(paper) == []
    succeed(paper, "reanchor")
    succeed(paper, "update", "--header", "work.location=revised.md")
    assert errors(paper) == []


@pytest.mark.slow
def test_a_deleted_export_is_an_error_in_a_clone_too(repo):
    set_up(repo, f"{GRAZING} [@ash].")
    succeed(repo, "init", "paper.md", "--public")
    back(repo, GRAZING)
    (repo.path / "evidence.public.jsonl").unlink()
    succeed(repo, "reanchor")
    assert "ledger-missing" in errors(repo)
    (repo.path / LEDGER).unlink()
    assert "ledger-missing" in errors(repo)
