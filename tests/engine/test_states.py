"""Each citation has one state, and nothing wrong or unchecked passes or lapses."""

import json
import shutil
from hashlib import sha256

import pytest

from tests.backed_papers import (
    FILLING,
    LEDGER,
    QUOTES,
    back,
    drafted,
    edit,
    errors,
    last_line,
    set_up,
    states,
    succeed,
    write_paper,
)
from tests.server.client import connect
from tests.support import AGENT, corpus, draft

GRAZING, VOLES = "Grazing brings flowering forward", "Cattle drive out voles"
INVENTED = "Llamas made the orchids flower eleven days earlier in every year."
NOT_CONTESTABLE = {"contestable": False, "contestable_reason": "Well known.", "quote": None, "locator": None}


@pytest.fixture
def paper(folder):
    """Two citations, of which the first is backed."""
    back(set_up(folder, f"{GRAZING} [@ash].", f"{VOLES} [@birch]."), GRAZING)
    return folder


@pytest.fixture
def unconfirmed(paper):
    (paper.path / "sources/birch.txt").unlink()
    back(paper, VOLES, "birch")
    return paper


def report(folder, *more):
    return folder.run("unsupported", "birch", "--note", "It is about mice.", "--by", "Ada", *more)


def test_the_last_line_and_the_summary_count_the_four_states(folder):
    sentences = [f"{GRAZING} [@ash].", f"{VOLES} [@birch].", "Fens are wet [@cedar].", "It snows [@cedar]."]
    back(set_up(folder, *sentences), GRAZING)
    back(folder, "Fens are wet", "cedar", **NOT_CONTESTABLE)
    report(folder)
    assert states(folder) == ["backed", "disputed", "vouched", "open"]
    assert "4 citations: 1 backed, 1 vouched for, 1 disputed, 1 open" in last_line(folder)
    summary = folder.lint()["summary"]
    assert [summary[f"citations_{state}"] for state in states(folder)] == [1, 1, 1, 1]


def test_no_problems_is_said_only_when_all_is_backed_or_vouched_for(paper):
    succeed(paper, "--update-baseline")
    assert paper.run().status == 0 and last_line(paper).startswith("No errors")
    back(paper, VOLES, "birch", **NOT_CONTESTABLE)
    assert last_line(paper).startswith("No problems")


def test_contrary_evidence_alone_disputes_and_only_warns(paper):
    back(paper, VOLES, "birch", relation="contrasts")
    assert (states(paper), paper.rules()) == (["backed", "disputed"], ["only-contrary-evidence"])
    assert paper.run().status == 0 and "No problems" not in last_line(paper)


def test_a_quote_that_nobody_confirmed_is_open_until_its_source_comes(unconfirmed):
    assert (errors(unconfirmed), states(unconfirmed)) == (["quote-unconfirmed"], ["backed", "open"])
    unconfirmed.write("sources/birch.txt", QUOTES["birch"])
    succeed(unconfirmed, "source", "confirm")
    shutil.rmtree(unconfirmed.path / "sources")
    assert (errors(unconfirmed), states(unconfirmed)) == ([], ["backed", "backed"])


def test_a_named_person_can_vouch_for_it_but_not_for_what_it_becomes(unconfirmed):
    succeed(unconfirmed, "source", "confirm", "--by-hand", "R-0002", "--by", "Ada")
    assert (errors(unconfirmed), states(unconfirmed)) == ([], ["backed", "vouched"])
    edit(unconfirmed, "seldom", "often", LEDGER)
    unconfirmed.run("--fix-hashes")
    assert errors(unconfirmed) == ["quote-unconfirmed"]


def test_nobody_can_vouch_against_the_source(paper):
    record = json.dumps(drafted(VOLES, "birch", quote=INVENTED))
    succeed(paper, "add", "--by", "Ada", "--skip-source-check", stdin=record)
    assert paper.run("source", "confirm", "--by-hand", "R-0002", "--by", "Ada").status != 0
    paper.run("--update-baseline")
    assert (errors(paper), states(paper)) == (["quote-not-found"], ["backed", "disputed"])


def waive(folder, rule):
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nignore = {{ R-0002 = ["{rule}"] }}\n')


def test_a_waiver_and_a_named_reader_together_overrule_a_garbled_file(paper):
    record = json.dumps(drafted(VOLES, "birch", quote=INVENTED))
    succeed(paper, "add", "--by", "Ada", "--skip-source-check", stdin=record)
    waive(paper, "quote-not-found")
    assert (errors(paper), states(paper)) == ([], ["backed", "disputed"])
    succeed(paper, "source", "confirm", "--by-hand", "R-0002", "--by", "Ada")
    succeed(paper, "source", "confirm")
    assert (errors(paper), states(paper)) == ([], ["backed", "vouched"])
    waive(paper, "wrong-page")
    assert (errors(paper), states(paper)) == (["quote-not-found"], ["backed", "disputed"])


def test_a_quote_cut_from_its_negation_is_disputed_unless_it_is_waived(paper):
    paper.write("sources/birch.txt", f"{FILLING} We found no evidence that cattle drive out the water voles.")
    record = json.dumps(drafted(VOLES, "birch", quote="cattle drive out the water voles"))
    succeed(paper, "add", "--by", "Ada", "--skip-source-check", stdin=record)
    assert (errors(paper), states(paper)) == (["quote-clipped"], ["backed", "disputed"])
    waive(paper, "quote-clipped")
    assert (errors(paper), states(paper)) == ([], ["backed", "backed"])


@pytest.mark.parametrize(
    ("now", "state"), [("voles = 3", "backed"), ("voles = 4", "open"), (None, "vouched")]
)
def test_own_work_is_backed_only_by_its_unchanged_file(paper, now, state):
    file = paper.write("fit.txt", "voles = 3")
    own = {"report": {"path": "fit.txt", "sha256": sha256(b"voles = 3").hexdigest(), "locator": "line 1"}}
    back(
        paper, VOLES, "birch", quote="voles = 3", locator=None, evidence_type="analysis_output", analysis=own
    )
    file.write_text(now) if now else file.unlink()
    assert states(paper) == ["backed", state]


def test_a_confirmation_does_not_pass_to_another_work_under_the_same_key(paper):
    back(paper, VOLES, "birch")
    shutil.rmtree(paper.path / "sources")
    for name in ("refs.bib", LEDGER):
        edit(paper, "10.1234/birch", "10.1234/another", name)
    assert errors(paper) == ["quote-unconfirmed"]


def test_the_baseline_leaves_an_unconfirmed_quote_open(unconfirmed):
    succeed(unconfirmed, "--update-baseline")
    assert (errors(unconfirmed), states(unconfirmed)) == ([], ["backed", "open"])


def test_an_unsupported_citation_stands_until_the_sentence_is_corrected(paper):
    assert report(paper).status == 0
    paper.run("--update-baseline")
    edit(paper, VOLES, f"However, {VOLES.lower()}")
    assert (errors(paper), states(paper)) == (["unsupported-citation"], ["backed", "disputed"])
    edit(paper, "voles", "mice")
    assert (errors(paper), states(paper)) == (["uncovered-citation"], ["backed", "open"])


@pytest.mark.slow
def test_only_a_person_takes_back_a_persons_report(paper):
    report(paper)
    with connect() as agent:
        refusal = agent.refusal(
            "report_unsupported", path=LEDGER, key="birch", note="", provenance=AGENT, undo=True
        )
    assert "only a person" in refusal
    assert (report(paper, "--undo").status, states(paper)) == (0, ["backed", "open"])


@pytest.mark.slow
def test_a_report_over_mcp_is_an_agents_whatever_it_says(paper):
    with connect() as agent:
        as_person = {"by_type": "human", "by": "Ada"}
        agent.call("report_unsupported", path=LEDGER, key="birch", note="Mice only.", provenance=as_person)
    assert json.loads(paper.read(".ledger-lint/unsupported"))["reported"]["by_type"] == "agent"


def test_a_report_may_not_repeat_the_source(paper):
    result = paper.run("unsupported", "birch", "--note", f"It says: {QUOTES['birch']}", "--by", "Ada")
    assert result.status != 0 and "own words" in result.err
    assert states(paper) == ["backed", "open"]


@pytest.mark.parametrize("name", ["sentences", "unsupported"])
@pytest.mark.parametrize(("now", "cause"), [("1,,", "is not JSON"), ("9,", "a newer ledger-lint")])
def test_a_line_that_cannot_be_read_does_not_lift_what_it_held(paper, name, now, cause):
    report(paper)
    edit(paper, '"version": 1,', f'"version": {now}', f".ledger-lint/{name}")
    paper.run("--update-baseline")
    assert "own-file-damaged" in errors(paper) and cause in paper.run().out


def test_a_deleted_ledger_is_an_error_that_lasts(paper):
    paper.git("init", "-q")
    paper.commit()
    (paper.path / LEDGER).unlink()
    assert errors(paper, "--since", "HEAD") == ["record-deleted"]
    paper.commit()
    assert errors(paper) == errors(paper, "--since", "HEAD") == ["ledger-missing"]


def test_a_manuscript_that_no_ledger_covers_is_an_error_only_when_it_is_named(paper):
    back(paper, VOLES, "birch")
    paper.write("letter.md", "It snows [@cedar].")
    assert (errors(paper), errors(paper, "letter.md")) == ([], ["ledger-missing"])


@pytest.mark.slow
def test_an_id_is_not_given_again_after_its_record_has_left(paper):
    paper.ledger("other.jsonl", [])
    with connect() as agent:
        agent.call("move_record", path=LEDGER, id="R-0001", to="other.jsonl")
    succeed(paper, "add", LEDGER, "--by", "Ada", stdin=json.dumps(drafted(VOLES, "birch")))
    assert [(one["id"], one["claim_id"]) for one in paper.records(LEDGER)] == [("R-0002", "C-0002")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [("withdraw", "R-0001", "--reason", "Wrong."), ("update", "R-0001", "key=cedar", "--skip-source-check")],
)
def test_a_stale_export_covers_nothing_that_the_original_no_longer_does(repo, change):
    set_up(repo, "Orchids are rare.")
    succeed(repo, "init", "paper.md", "--public")
    write_paper(repo, f"{GRAZING} [@ash].")
    back(repo, GRAZING)
    succeed(repo, "export", "evidence.public.jsonl", "--force")
    repo.commit()
    assert states(repo) == ["backed"]
    export = repo.read("evidence.public.jsonl")
    succeed(repo, *change)
    repo.write("evidence.public.jsonl", export)
    assert states(repo) == ["open"] and repo.run().status == 1


def test_a_bare_ledger_passes_and_says_that_its_quotes_were_not_checked(folder):
    with connect() as agent:
        agent.call("create_ledger", path="a.jsonl", work={"title": "Orchids", "type": "manuscript"})
        agent.call("add_record", path="a.jsonl", record=draft(), provenance=AGENT)
    assert folder.run().status == 0 and "the quotes were not checked" in last_line(folder)


def test_the_formats_own_example_passes(folder):
    folder.write("example.yaml", corpus("upstream-example.yaml").read_bytes())
    assert folder.run("example.yaml").status == 0
