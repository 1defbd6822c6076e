"""What a review makes of open and disputed citations, and what the reviewer is told of each record."""

import json

import pytest
import yaml

from tests.review.reviewing import HEAD, LEDGER, LOG, SOURCE, filled, looked_up, review_rules, send, submit
from tests.server.client import connect
from tests.support import AGENT, QUOTE, draft, header, record

BACKED = "Grazing brings flowering forward [@orchids2020].\n"
TEA = "\nTea heals [@tea].\n"
MISUSED = {"id": "R-0001", "support": "misused", "note": "It studied sedges."}
FAITHFUL = {"id": "R-0001", "support": "faithful"}


@pytest.fixture
def paper(folder):
    folder.write("paper.md", BACKED)
    folder.write(SOURCE, f"{QUOTE}. Sedges were not affected at all.\n")
    folder.ledger(LEDGER, [], HEAD)
    assert folder.run("add", LEDGER, "--by", "An author", stdin=json.dumps(draft())).status == 0
    looked_up(folder)
    return folder


def shown(folder):
    return folder.run("review", LEDGER, "--format", "json").json


def packet(folder):
    return folder.run("review", LEDGER, "--packet", "--all").json


def form(folder):
    text = folder.run("review", LEDGER, "--form", "--all").out
    assert yaml.safe_load(text)["records"]
    return " ".join(text.replace("#", "").split())


def report_unsupported(folder):
    with connect(folder.path) as agent:
        cited = {"key": "orchids2020", "sentence": "Grazing brings flowering forward."}
        agent.call("report_unsupported", path=LEDGER, note="It is about sedges.", provenance=AGENT, **cited)


@pytest.mark.parametrize("is_baselined", [False, True])
def test_an_open_citation_keeps_a_review_from_pass(paper, is_baselined):
    paper.write("paper.md", BACKED + TEA)
    if is_baselined:
        assert paper.run("--update-baseline").status == 0
    result = submit(paper)
    assert (result["verdict"], result["current"], review_rules(paper)) == ("MINOR", True, [])
    assert [point["reason"] for point in result["open"]] == ["Open, as no record covers it: tea (paper.md:3)"]
    assert "`ledger-lint repair`" in result["next"]
    assert json.loads(paper.read(LOG))["verdict"] == "MINOR" and "heals" not in paper.read(LOG)
    paper.write("paper.md", BACKED)
    assert submit(paper)["verdict"] == "PASS"


@pytest.mark.parametrize(
    "unsettle",
    [
        report_unsupported,
        lambda folder: folder.write(SOURCE, "Nothing of the kind is said here."),
        lambda folder: (
            (folder.path / SOURCE).unlink() or (folder.path / ".ledger-lint/confirmations").unlink(True)
        ),
    ],
    ids=["unsupported", "false quote", "unconfirmed quote"],
)
def test_a_pass_is_not_current_once_a_citation_is_unsettled(paper, unsettle):
    assert submit(paper)["verdict"] == "PASS"
    unsettle(paper)
    assert (shown(paper)["current"], shown(paper)["changed"]) == (False, ["the state of the citations"])
    said = paper.run("review", LEDGER).out
    assert "orchids2020 (paper.md:1)" in said and "has passed" not in said
    assert submit(paper)["verdict"] == "MINOR"


@pytest.mark.slow
def test_a_pass_of_version_2_is_dated_only_by_what_must_be_new(paper):
    paper.write("paper.md", BACKED + TEA)
    submit(paper)
    entry = {name: value for name, value in json.loads(paper.read(LOG)).items() if name != "unsettled"}
    paper.write(LOG, json.dumps(entry | {"version": 2}) + "\n")
    assert (shown(paper)["verdict"], shown(paper)["current"]) == ("PASS", True)
    assert "With 1 citation open or disputed, a new review could not give PASS." in shown(paper)["notes"]
    report_unsupported(paper)
    assert not shown(paper)["current"]


@pytest.mark.parametrize("head", [HEAD, header()], ids=["cited", "no manuscript"])
def test_the_unchecked_quotes_of_a_bare_ledger_are_open(folder, head):
    folder.write("paper.md", BACKED)
    folder.ledger(LEDGER, [record()], head)
    looked_up(folder)
    result = submit(folder)
    assert result["verdict"] == "MINOR" and "nobody has confirmed the quote" in result["open"][0]["reason"]
    assert folder.run("source", "confirm", "--by-hand", "R-0001", "--by", "An author").status == 0
    assert shown(folder)["next"] == "No citation is open or disputed any longer, so review again."
    assert submit(folder)["verdict"] == "PASS"


def test_misused_is_one_point_and_blocks_no_review_that_clears_it(paper):
    assert len(submit(paper, records=[MISUSED])["open"]) == 1
    result = submit(paper, records=[FAITHFUL])
    assert (result["verdict"], result["current"]) == ("PASS", True)


def test_the_reviewer_is_told_what_has_no_record(paper):
    paper.write("paper.md", BACKED + TEA)
    [tea] = packet(paper)["data"]["unsettled"]
    assert (tea["name"], tea["state"], tea["sentence"]) == ("tea (paper.md:3)", "open", "Tea heals [tea].")
    assert "Paper: Tea heals [tea]. State: tea (paper.md:3) is open: no record covers it." in form(paper)
    assert form(paper).count("State:") == 1 and "Edited:" not in form(paper)


def test_the_reviewer_is_told_of_a_report_on_a_citation_with_a_record(paper):
    report_unsupported(paper)
    assert packet(paper)["data"]["records"][0]["state"] == "disputed"
    assert form(paper).count("reported it as unsupported") == 1


def test_a_reworded_sentence_is_shown_and_judged_as_it_now_reads(paper):
    paper.write("paper.md", BACKED.replace("brings", "always puts"))
    [described] = packet(paper)["data"]["records"]
    assert described["sentence"] == "Grazing always puts flowering forward [orchids2020]."
    assert (described["state"], described["sentence_before"]) == ("open", "Grazing brings flowering forward.")
    assert "Open: the sentence has changed since it was backed. Was: Grazing brings" in form(paper)
    submit(paper, records=[MISUSED])
    accepted = paper.run("update", "R-0001", "anchor.exact=always puts flowering", "--by", "Zoë")
    assert accepted.status == 0, accepted.err
    assert [point["record"] for point in shown(paper)["records"]["open"]] == ["R-0001"]


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ("anchor.exact=always puts flowering", "sentence_accepted_by", "sentence was accepted by"),
        ("quote=Sedges were not affected at all", "quote_changed_by", "quote was changed by"),
    ],
)
@pytest.mark.parametrize("editor", [{"by_type": "human", "by": "Zoë"}, AGENT], ids=["person", "agent"])
def test_whoever_edited_a_record_is_named_and_is_no_independent_reviewer(paper, change, field, words, editor):
    if change.startswith("anchor"):
        paper.write("paper.md", BACKED.replace("brings", "always puts"))
    model = ["--model", editor["model"]] if "model" in editor else []
    assert paper.run("update", "R-0001", change, "--by", editor["by"], *model).status == 0
    assert packet(paper)["data"]["records"][0][field].items() >= editor.items()
    assert f"{words} {editor['by']}" in form(paper)
    assert submit(paper)["notes"] == []
    assert "also wrote 1 record" in submit(paper, reviewer=editor)["notes"][0]


@pytest.mark.slow
def test_an_agent_that_edited_under_its_clients_name_is_no_independent_reviewer(paper):
    with connect(paper.path) as agent:
        agent.call(
            "update_record", path=LEDGER, id="R-0001", changes={"quote": "Sedges were not affected at all"}
        )
        review = filled(agent.call("review_packet", path=LEDGER)["form"], reviewer=AGENT)
        assert "also wrote 1 record" in agent.call("submit_review", path=LEDGER, review=review)["notes"][0]
    assert send(paper, review).json["notes"] == []


def summary_of(folder):
    assert folder.run("summary", LEDGER, "summary.html").status == 0
    return folder.read("summary.html")


def test_the_summary_does_not_show_a_pass_as_current_once_a_quote_is_disputed(paper):
    submit(paper)
    paper.write(SOURCE, "Sedges were not affected at all by the sheep in any year. " * 20)
    assert "Out of date" in summary_of(paper)


def test_the_summary_says_that_a_failing_verdict_stands_after_an_edit(paper):
    submit(paper, records=[MISUSED])
    paper.write("paper.md", f"{BACKED}\nWe thank the warden.\n")
    assert "It stands until a new review" in summary_of(paper)
