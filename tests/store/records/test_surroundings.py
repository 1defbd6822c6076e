"""What a write learns from the source and the manuscript."""

import json

import pytest

from tests.server.client import connect
from tests.sources.support import ARTICLE
from tests.support import AGENT, QUOTE, draft, header, record

INVENTED = "Sheep were seen to prefer the orchids over every other plant in the meadow"
SOURCE = f"A study of wet meadows, over several summers and on many plots.\n\n{QUOTE}.\n" + "It rained. " * 90


@pytest.fixture
def sourced(folder):
    folder.write("library/orchids2020.txt", SOURCE)
    folder.ledger("a.jsonl", [record(1)])
    return folder


def test_the_commands_refuse_a_quote_that_the_source_lacks_unless_told_to_skip(sourced):
    add = ["add", "a.jsonl", "--by", "Me"], json.dumps(draft(quote=INVENTED))
    update = ["update", "a.jsonl", "R-0001"], json.dumps({"quote": INVENTED})
    for words, given in (add, update):
        refused = sourced.run(*words, "--sources", "library", stdin=given)
        assert refused.status == 1
        assert "[quote-not-found]" in refused.err
        assert sourced.run(*words, "--sources", "library", "--skip-source-check", stdin=given).status == 0
    assert [one["quote"] for one in sourced.records("a.jsonl")] == [INVENTED] * 2


@pytest.mark.slow
def test_an_agent_hears_of_the_source_and_the_schema_at_once(sourced):
    sourced.write("ledger-lint.toml", 'sources = ["library"]')
    with connect() as agent:
        given = {"path": "a.jsonl", "provenance": AGENT}
        text = agent.refusal("add_record", record=draft(quote=INVENTED, relation="backs"), **given)
        assert "[quote-not-found]" in text
        assert "`relation`" in text
        agent.call("add_record", record=draft(), **given)
        agent.call("add_record", record=draft(quote=INVENTED), skip_source_check=True, **given)
        assert agent.call("update_record", path="a.jsonl", id="R-0003", changes={"note": "A scan."})["note"]


@pytest.mark.parametrize(
    "changes", [{"key": 5}, {"quote": ["a"]}, {"locator": "p. 4"}, {"doi": {}}, {"source_code": "x"}]
)
def test_a_malformed_draft_is_refused_by_the_rules_not_by_a_crash(sourced, changes):
    words = ["add", "a.jsonl", "--by", "Me", "--sources", "library"]
    assert "[schema]" in sourced.run(*words, stdin=json.dumps(draft(**changes))).err


@pytest.fixture
def printed(folder):
    """A record's draft, whose quote is on the printed page 214 of a PDF in the project."""
    folder.write("sources/orchids2020.pdf", ARTICLE)
    folder.ledger("a.jsonl", [])
    return draft(quote="A third paragraph ends the article on a hopeful note.", locator=None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "stored", "warnings"),
    [
        (None, {"page": 214}, 0),
        ({"section": "End"}, {"page": 214, "section": "End"}, 0),
        ({"page": "214"}, {"page": "214"}, 0),
        ({"page": 211}, {"page": 211}, 1),
    ],
)
def test_a_missing_page_is_filled_in_and_a_wrong_one_kept_with_a_warning(
    folder, printed, given, stored, warnings
):
    with connect() as agent:
        agent.call("add_record", path="a.jsonl", record={**printed, "locator": given}, provenance=AGENT)
    assert folder.records("a.jsonl")[0]["locator"] == stored
    assert ["214" in one and "[wrong-page]" in one for one in agent.warnings] == [True] * warnings


def test_an_update_warns_of_a_wrong_page_and_no_page_is_filled_in_unchecked(folder, printed):
    add = ["add", "a.jsonl", "--by", "Me"]
    assert "`locator`" in folder.run(*add, "--skip-source-check", stdin=json.dumps(printed)).err
    folder.run(*add, stdin=json.dumps(printed))
    assert "[wrong-page]" in folder.run("update", "a.jsonl", "R-0001", "locator.page=211").err
    assert folder.run("update", "a.jsonl", "R-0001", "locator.page=214").err == ""


@pytest.mark.slow
def test_at_a_terminal_the_page_may_be_left_to_the_source(folder, printed, monkeypatch):
    monkeypatch.setattr("ledger_lint.cli.given.at_terminal", lambda: True)
    source = ["It ends well.", "orchids2020", "10.1234/orchids", "", "", ""]
    answers = "\n".join([*source, "p", printed["quote"], "", "", "Yes.", "", ""])
    assert folder.run("add", "a.jsonl", "--blank", "--by", "Me", stdin=answers).status == 0
    assert folder.records("a.jsonl")[0]["locator"] == {"page": 214}


def test_a_record_that_moves_to_another_source_is_held_against_it(sourced):
    sourced.write("library/sheep2021.txt", SOURCE.replace(QUOTE, INVENTED))
    words = ["update", "a.jsonl", "R-0001", "key=sheep2021", "--sources", "library"]
    assert "[quote-not-found]" in sourced.run(*words).err
    assert sourced.records("a.jsonl") == [record(1)]


@pytest.fixture
def paper(repo):
    repo.write("paper/main.md", "Grazing brings flowering forward [@orchids2020].\n")
    repo.write("library/orchids2020.txt", SOURCE)
    repo.write("ledger-lint.toml", 'private = ["ledger/*"]\nsources = ["library"]')
    work = {"title": "Orchids", "type": "manuscript", "location": "../paper/main.md"}
    repo.ledger("ledger/a.jsonl", [record(1)], header(work=work))
    return repo


def test_an_anchor_that_the_manuscript_lacks_is_written_with_a_warning(paper):
    with connect() as agent:
        added = agent.call(
            "add_record", path="ledger/a.jsonl", record=draft(anchor={"exact": "not yet"}), provenance=AGENT
        )
        assert ["[anchor-missing]" in warning for warning in agent.warnings] == [True]
        agent.call(
            "update_record", path="ledger/a.jsonl", id=added["id"], changes={"anchor.exact": "Grazing"}
        )
        assert agent.warnings == []


@pytest.mark.parametrize("level", ["full", "masked", "locator"])
@pytest.mark.parametrize("out", ["paper/b.jsonl", "deep/er/b.yaml", "../elsewhere/b.json"])
def test_an_export_passes_the_manuscript_and_source_rules_wherever_it_goes(paper, level, out):
    paper.write(".gitignore", "b.*\n" if level == "full" else "")
    assert paper.rules() == []
    assert paper.run("export", "ledger/a.jsonl", out, "--level", level).status == 0
    assert paper.rules(".", out) == []


def test_a_number_that_no_quote_holds_warns_for_the_new_record_only(folder):
    folder.ledger("a.jsonl", [record(1, claim="Flowering came 14 days earlier.")])
    given = json.dumps([draft(claim="It came 11 days earlier."), draft(claim="It came 25 days earlier.")])
    [warning] = folder.run("add", "a.jsonl", "--by", "Me", stdin=given).err.splitlines()
    assert warning.startswith("warning: R-0003")
    assert warning.endswith("[number-not-in-quote]")
