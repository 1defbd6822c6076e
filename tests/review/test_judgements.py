"""Judgements that are kept record by record, and reviews of records alone."""

import json

import pytest
import yaml

from tests.review.reviewing import (
    HARM,
    HEAD,
    LEDGER,
    LOG,
    SOURCE,
    answers,
    looked_up,
    review_rules,
    send,
    submit,
)
from tests.server.client import connect
from tests.support import QUOTE, record

PAPER = (
    "Grazing brings flowering forward [@orchids2020].\n\nVoles eat fewer than 200 tubers [@orchids2020].\n"
)
SECOND_QUOTE = "voles took <200 tubers from each of the plots"
MISUSED = {"id": "R-0001", "support": "misused", "note": "It studied sedges."}
FAITHFUL = {"id": "R-0002", "support": "faithful"}


def write_ledger(folder, first=None, second=None, name=LEDGER):
    one = {"anchor": {"exact": "flowering forward"}} | (first or {})
    two = {"claim": "Voles eat tubers.", "anchor": {"exact": "Voles eat"}, "quote": SECOND_QUOTE} | (
        second or {}
    )
    folder.ledger(name, [record(1, **one), record(2, **two)], HEAD)


@pytest.fixture
def paper(repo):
    repo.write("paper.md", PAPER)
    repo.write(SOURCE, f"{QUOTE}.\n\nThe {SECOND_QUOTE}.\n")
    write_ledger(repo)
    return repo


@pytest.fixture
def reviewed(paper):
    looked_up(paper)
    assert submit(paper, records=[MISUSED, FAITHFUL])["verdict"] == "MAJOR"
    return paper


def misused(folder, name=LEDGER):
    points = folder.run("review", name, "--format", "json").json["records"]["open"]
    return [point["record"] for point in points if point["verdict"] == "MAJOR"]


def packet(folder, *flags):
    result = folder.run("review", LEDGER, "--packet", *flags)
    assert result.status == 0, result.err
    return result.json


def asked(folder, *flags):
    return [one["id"] for one in packet(folder, *flags)["form"]["records"]]


def judge(folder, *records, by="A reader"):
    form = packet(folder, "--records")["form"]
    return send(folder, form | {"reviewer": {"by_type": "human", "by": by}, "records": list(records)})


@pytest.mark.parametrize(
    "text",
    [
        PAPER + "\nWe thank our funders.\n",
        PAPER.replace("brings flowering", "*brings*\nflowering"),
        "\n\n".join(reversed(PAPER.split("\n\n"))),
        PAPER.replace("Voles eat", "Voles eat no"),
    ],
)
def test_misused_outlasts_a_change_elsewhere(reviewed, text):
    reviewed.write("paper.md", text)
    assert (review_rules(reviewed), misused(reviewed)) == (["review-failed"], ["R-0001"])
    assert reviewed.run("review", LEDGER).status == 1
    assert submit(reviewed)["verdict"] == "MAJOR"


@pytest.mark.parametrize(
    "change", [{"claim": "Something milder."}, {"justification": "Truly."}, {"anchor": {"exact": "Grazing"}}]
)
def test_misused_outlasts_new_words_in_the_record(reviewed, change):
    write_ledger(reviewed, change)
    assert (review_rules(reviewed), misused(reviewed)) == (["review-failed"], ["R-0001"])
    assert "sedges" not in reviewed.run().out


def test_misused_follows_a_renumbered_record(reviewed):
    write_ledger(reviewed, {"id": "R-0007"})
    reviewed.write("paper.md", PAPER + "\nThanks.\n")
    assert "The source is misused in R-0007." in reviewed.run().out and misused(reviewed) == ["R-0007"]


@pytest.mark.slow
def test_a_new_sentence_clears_misused_and_is_all_that_is_asked(reviewed):
    reviewed.write("paper.md", PAPER.replace("Grazing brings", "In sedges, grazing brings"))
    assert misused(reviewed) == []
    assert asked(reviewed) == ["R-0001"]
    assert [one["id"] for one in packet(reviewed)["data"]["records"]] == ["R-0001"]
    every = packet(reviewed, "--all")["data"]["records"]
    assert ["judged" not in one for one in every] == [True, False]
    assert asked(reviewed, "--all") == ["R-0001", "R-0002"]
    assert "lacks `R-0001`" in send(reviewed, answers(reviewed, records=[])).err
    result = submit(reviewed, reviewer={"by_type": "human", "by": "Another"})
    assert (result["verdict"], result["records"]["judged"], review_rules(reviewed)) == ("PASS", 2, [])
    assert "The judgement of 1 record is that of an earlier reviewer." in result["notes"]


@pytest.mark.parametrize(
    "change",
    [
        {"quote": SECOND_QUOTE.replace("<", ">")},
        {"quote": QUOTE},
        {"relation": "background"},
        {"doi": "10.1234/b"},
    ],
)
def test_other_evidence_is_asked_about(reviewed, change):
    write_ledger(reviewed, second=change)
    assert asked(reviewed, "--records") == ["R-0002"]


def test_what_could_not_be_checked_is_asked_again(paper):
    judge(paper, {"id": "R-0001", "support": "unchecked", "note": "Paywall."}, FAITHFUL)
    assert asked(paper, "--records") == ["R-0001"]


def test_overruling_misused_is_never_silent(reviewed):
    result = submit(reviewed, records=[{"id": "R-0001", "support": "faithful"}])
    note = "Judged misused before, with the same sentence and evidence: `R-0001`."
    assert result["verdict"] == "PASS" and note in result["notes"]
    assert note in submit(reviewed)["notes"]


def test_a_restart_does_not_clear_misused(reviewed):
    assert reviewed.run("review", LEDGER, "--restart").status == 0
    assert submit(reviewed)["verdict"] == "MAJOR"


def test_an_export_alone_keeps_misused(reviewed):
    assert reviewed.run("export", LEDGER, "public.jsonl", "--level", "locator").status == 0
    reviewed.write("ledger-lint.toml", f'[ledgers."public.jsonl"]\nexport-of = "{LEDGER}"\n')
    (reviewed.path / LEDGER).unlink()
    reviewed.write("paper.md", PAPER + "\nThanks.\n")
    assert (review_rules(reviewed), misused(reviewed, "public.jsonl")) == (["review-failed"], ["R-0001"])


def test_a_log_of_version_1_keeps_its_meaning(reviewed):
    entry = json.loads(reviewed.read(LOG)) | {"version": 1}
    del entry["time"], entry["manuscript"], entry["unsettled"]
    for answer in entry["records"]:
        del answer["tie"], answer["quote"], answer["loose_tie"]
    reviewed.write(LOG, json.dumps(entry) + "\n")
    assert reviewed.run("review", LEDGER, "--format", "json").json["verdict"] == "MAJOR"
    assert (review_rules(reviewed), asked(reviewed)) == (["review-failed"], [])
    reviewed.write("paper.md", PAPER + "\nThanks.\n")
    assert (review_rules(reviewed), asked(reviewed)) == (["review-failed"], ["R-0001", "R-0002"])


@pytest.mark.slow
def test_records_alone_need_no_look_up_and_give_no_grade(paper):
    assert "--records" in paper.run("review", LEDGER, "--form").err
    form = paper.run("review", LEDGER, "--records", "--form").out
    assert list(yaml.safe_load(form)) == ["fingerprint", "reviewer", "records"]
    form = form.replace("by:  #", "by: A reader #").replace("    support:\n", "    support: faithful\n", 1)
    paper.write("paper.md", PAPER + "\nWritten while the form was out.\n")
    result = paper.run("review", LEDGER, "--submit", paper.write("../form.yaml", form))
    assert (
        result.out
        == f"{LEDGER}: 1 of 2 records judged; no verdict on the whole text\nJudge the other 1 record.\n"
    )
    assert (result.status, review_rules(paper), asked(paper, "--records")) == (0, [], ["R-0002"])
    paper.write("ledger-lint.toml", "require-review = true\n")
    judge(paper, FAITHFUL)
    assert review_rules(paper) == ["review-failed"]
    looked_up(paper)
    assert (asked(paper), submit(paper)["verdict"], review_rules(paper)) == ([], "PASS", [])


@pytest.mark.slow
def test_misused_from_records_alone_fails_the_lint_and_uses_no_round(paper):
    for _ in range(4):
        result = judge(paper, MISUSED)
    assert (result.status, result.json["verdict"], result.json["stop"]) == (1, None, False)
    assert review_rules(paper) == ["review-failed"]
    paper.write("paper.md", PAPER.replace("Grazing", "In sedges, grazing"))
    assert review_rules(paper) == ["review-stale"]


@pytest.mark.slow
def test_records_alone_neither_lift_nor_hide_behind_a_verdict(paper):
    looked_up(paper)
    submit(paper)
    assert judge(paper, MISUSED).status == 1 and review_rules(paper) == ["review-failed"]
    assert "MAJOR  R-0001: The source is misused." in paper.run("review", LEDGER).out
    submit(paper, findings=HARM)
    assert judge(paper, MISUSED | {"support": "faithful"}).json["verdict"] == "KILL"


@pytest.mark.parametrize(
    ("records", "reason"),
    [
        ([], "No record is judged"),
        ([{"id": "R-0001", "support": "misused"}], "lacks `note`"),
        ([{"id": "R-0001", "note": "Hm."}], "lacks `support`"),
        ([FAITHFUL | {"id": "R-0009"}], "Leave out `R-0009`"),
        ([MISUSED | {"note": QUOTE}], "repeats the quote"),
    ],
)
def test_a_faulty_review_of_records_is_refused(paper, records, reason):
    assert reason in judge(paper, *records).err
    assert not (paper.path / LOG).exists()


def test_a_form_for_a_sentence_that_has_since_changed_is_refused(paper):
    form = packet(paper, "--records")["form"] | {
        "reviewer": {"by_type": "human", "by": "A"},
        "records": [FAITHFUL],
    }
    paper.write("paper.md", PAPER.replace("fewer", "more"))
    assert "`fingerprint` is not the current one" in send(paper, form).err


def test_an_agent_judges_records_alone(paper):
    with connect(paper.path) as agent:
        form = agent.call("review_packet", path=LEDGER, records_only=True)["form"]
        reviewer = {"by_type": "agent", "by": "An agent", "model": "m"}
        result = agent.call(
            "submit_review", path=LEDGER, review=form | {"reviewer": reviewer, "records": [MISUSED]}
        )
    assert (result["verdict"], result["records"]["open"][0]["record"]) == (None, "R-0001")


def test_misused_outlasts_another_spelling(paper):
    paper.write("paper.md", PAPER.replace("Grazing", "On grey moors, grazing"))
    judge(paper, MISUSED)
    paper.write("paper.md", PAPER.replace("Grazing", "On gray moors, grazing"))
    assert review_rules(paper) == ["review-failed"]


def test_the_next_reviewer_sees_what_was_said_before_the_change(reviewed):
    reviewed.write("paper.md", PAPER.replace("Grazing", "Truly, grazing"))
    assert "Before: misused: It studied sedges." in reviewed.run("review", LEDGER, "--form").out


def test_an_answer_may_be_written_as_words(paper):
    result = judge(paper, MISUSED | {"support": "Needs hedging"}).json
    assert result["records"]["open"][0]["verdict"] == "MINOR"


def test_a_note_may_not_repeat_the_sources_context(paper):
    beside = "Sedges then spread into the wetter plots during the years of heavy rainfall."
    paper.write("sources/orchids2020.txt", f"We found that {QUOTE}. {beside}")
    assert "repeats its source" in judge(paper, MISUSED | {"note": f"See: {beside}"}).err
    assert judge(paper, MISUSED | {"note": "It is about the years of heavy rainfall."}).json["records"][
        "judged"
    ]


@pytest.mark.parametrize("with_log", [False, True])
def test_renaming_a_ledger_without_its_log_is_reported(reviewed, with_log):
    reviewed.commit()
    for ending in ("", ".reviews")[: 1 + with_log]:
        reviewed.git("mv", f"{LEDGER}{ending}", f"new.ledger.jsonl{ending}")
    found = reviewed.rules("--since", "HEAD", "--select", "check-weakened,review-failed")
    assert found == ["check-weakened"] * (not with_log) + ["review-failed"]
