import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger_lint.errors import Refused
from ledger_lint.project.options import Options
from ledger_lint.workflows.review.answers import submit as submit_answers
from tests.review.reviewing import (
    HARM,
    LEDGER,
    LOG,
    SOURCE,
    answers,
    looked_up,
    ready,
    review_rules,
    send,
    submit,
)
from tests.support import AGENT, QUOTE, SUFFIXES, record


def refusal(folder, review):
    result = send(folder, review)
    assert (result.status, result.out) == (1, "")
    assert not (folder.path / LOG).exists()
    return result.err


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_review_is_logged_beside_the_untouched_ledger(folder, suffix):
    name = f"my évidence.{suffix}"
    before = ready(folder, name=name).read(name)
    result = submit(folder, name)
    assert (result["verdict"], result["grade"], result["tiers"]) == ("PASS", "A", {"R-0001": "T1"})
    assert json.loads(folder.read(f"{name}.reviews"))["version"] == 3
    assert {one["id"] for one in json.loads(folder.read(f"{name}.reviews"))["records"]} == {"R-0001"}
    assert folder.read(name) == before


def test_the_whole_report(folder):
    ready(folder, [record(), record(2, key="ghost", doi="10.1234/ghost")], denied=["10.1234/ghost"])
    records = [{"id": "R-0001", "support": "misused", "note": "It studied\nsedges."}]
    result = submit(folder, records=[*records, {"id": "R-0002", "support": "faithful"}])
    assert result["tiers"] == {"R-0001": "T2", "R-0002": "T4"}
    shown = folder.run("review", LEDGER)
    assert shown.status == 1
    assert shown.out == (
        "evidence.ledger.jsonl: KILL, grade F\n"
        f"Review 1, on {result['date']}, by A reader\n"
        "  KILL   R-0002: The source is fabricated.\n"
        "  MAJOR  R-0001: The source is misused.\n"
        "         It studied sedges.\n"
        "Correct what is open, look the sources up, then review again. Rounds left: 2.\n"
    )


def test_a_review_before_the_look_up_is_refused(folder):
    review = answers(ready(folder))
    (folder.path / "ledger-lint.lock").unlink()
    assert "ledger-lint verify" in refusal(folder, review)
    assert "R-0001" in folder.run("review", LEDGER, "--packet").err


def test_sources_without_identifiers_and_withdrawn_records_need_no_look_up(folder):
    folder.write(SOURCE, QUOTE)
    folder.ledger(LEDGER, [record(doi=None, url="https://example.org/a"), record(2, withdrawn="Invented.")])
    result = submit(folder)
    assert (result["verdict"], list(result["tiers"])) == ("PASS", ["R-0001"])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda review: review["criteria"].pop("logic"), "`criteria` lacks `logic`"),
        (lambda review: review["lenses"].update(harm=" "), "`lenses.harm` is blank"),
        (lambda review: review["checklist"]["numbers_match"].update(answer="fail"), "lacks `note`"),
        (lambda review: review["criteria"]["bias"].update(rating="poor"), "`criteria.bias` lacks `note`"),
        (lambda review: review["criteria"]["bias"].update(rating="great"), "must be `excellent`"),
        (lambda review: review["records"].clear(), "`records` lacks `R-0001`"),
        (lambda review: review["records"].extend(review["records"]), "more than once"),
        (lambda review: review["records"][0].update(id="R-0009"), "Leave out `R-0009`"),
        (lambda review: review["records"][0].update(tier="T1"), "may not give `tier`"),
        (lambda review: review.update(verdict="PASS"), "may not give `verdict`"),
        (lambda review: review.update(finding=[]), "Did you mean `findings`?"),
        (lambda review: review.update(strongest_case_survives="yes"), "true or false"),
        (lambda review: review["reviewer"].update(by_type="agent"), "lacks `model`"),
        (lambda review: review.pop("fingerprint"), "lacks `fingerprint`"),
    ],
)
def test_an_incomplete_or_overreaching_review_is_refused(folder, spoil, reason):
    review = answers(ready(folder))
    spoil(review)
    assert reason in refusal(folder, review)


@pytest.mark.parametrize("text", ["[{}, {}]", "{", "[1]", "a: [", "3", f"{{{QUOTE}: 1}}", f"{QUOTE}: 1"])
def test_what_is_no_review_is_refused_without_being_repeated(folder, text):
    result = ready(folder).run("review", LEDGER, "--submit", "-", stdin=text)
    assert result.status == 1 and result.err.startswith("refused:") and "orchids" not in result.err


def test_a_review_of_what_has_since_changed_is_refused(folder):
    review = answers(ready(folder))
    folder.write("paper.md", "Grazing brings flowering forward, always.\n")
    assert "`fingerprint` is not the current one" in refusal(folder, review)


def test_a_note_may_not_repeat_a_quote_even_of_a_withdrawn_record(folder):
    ready(folder, [record(quote="Sedges were unaffected"), record(2, withdrawn="Wrong species.")])
    review = answers(folder, findings=[{"kind": "hedging", "note": f"It says: {QUOTE[6:45].upper()}"}])
    reason = refusal(folder, review)
    assert "`findings.0.note` repeats the quote of R-0002" in reason and "eleven" not in reason.lower()
    folder.write("ledger-lint.toml", f'allow-phrases = ["{QUOTE[6:45]}"]')
    assert send(folder, review).status == 0


def test_the_third_failing_round_stops_the_loop_until_a_person_restarts_it(folder):
    passing = answers(ready(folder))
    assert folder.run("review", LEDGER, "--restart").status == 1
    assert [submit(folder, findings=HARM)["stop"] for _ in range(3)] == [False, False, True]
    fourth = send(folder, passing)
    assert fourth.status == 1 and "Stop" in fourth.err and "could come to harm" in fourth.err
    assert folder.run("review", LEDGER, "--restart").status == 0
    assert review_rules(folder) == ["review-failed"]
    result = submit(folder)
    assert (result["verdict"], result["round"]) == ("PASS", 4)
    assert result["notes"] == ["The review before this one failed, and nothing was changed in between."]


def test_a_pass_resets_the_count_of_rounds(folder):
    ready(folder)
    assert not any(submit(folder, findings=findings)["stop"] for findings in (HARM, HARM, [], HARM, HARM))


@pytest.mark.parametrize(("model", "is_noted"), [("vendor/Model-1", True), ("model-2", False)])
def test_it_notes_when_the_reviewer_wrote_the_record(folder, model, is_noted):
    ready(folder, [record(provenance={**AGENT, "date": "2026-01-31"}), record(2)])
    notes = submit(folder, reviewer={**AGENT, "model": model})["notes"]
    assert notes == ["Not independent: the reviewing model also wrote 1 record."] * is_noted


def test_only_the_settings_can_accept_a_retraction(folder):
    ready(folder, real=[], retracted=["10.1234/orchids"])
    assert submit(folder)["verdict"] == "MAJOR"
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nignore = {{R-0001 = ["retracted-source"]}}')
    assert submit(folder)["verdict"] == "PASS"


def test_no_setting_excuses_a_fabricated_source(folder):
    ready(folder, real=[], denied=["10.1234/orchids"])
    folder.write("ledger-lint.toml", '[rules]\nfabricated-citation = "off"')
    assert submit(folder)["verdict"] == "KILL"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_person_fills_in_the_form(folder, encoding):
    ready(folder, [record(claim="Grazing\nkey: injected\u0085 helps.")])
    form = folder.run("review", LEDGER, "--form").out
    assert "lacks `support`" in folder.run("review", LEDGER, "--submit", folder.write("a.yaml", form)).err
    entries = {"by": "Zoë", "support": "faithful", "rating": "good", "answer": "pass"}
    for key, value in (entries | {"strongest_case_survives": "true"}).items():
        form = re.sub(rf"(?m)^( *{key}):.*", rf"\1: {value}", form)
    form = re.sub(r"(?m)^(  \w+):\n(?!    )", r"\1: Nothing found.\n", form)
    file = folder.write("a.yaml", form.replace("\n", "\r\n").encode(encoding))
    result = folder.run("review", LEDGER, "--submit", file)
    assert "PASS, grade B" in result.out and "by Zoë" in result.out, result.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_appending_keeps_the_bytes_of_a_log_that_an_editor_saved(folder, encoding):
    submit(ready(folder))
    before = folder.read(LOG).replace("\n", "\r\n").encode(encoding)
    file = folder.write(LOG, before)
    assert submit(folder)["round"] == 2
    assert file.read_bytes().startswith(before) and file.read_bytes().decode(encoding).count("\r\n") == 2


def test_reviews_sent_at_once_are_counted_one_by_one(folder):
    review = answers(ready(folder), findings=HARM)

    def is_accepted(_):
        try:
            return bool(submit_answers(folder.path / LEDGER, review, Options()))
        except Refused:
            return False

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(is_accepted, range(6))) == 3
    assert folder.read(LOG).count("\n") == 3


def test_an_export_or_a_ledger_with_clashing_ids_is_not_reviewed(folder):
    ready(folder).run("export", LEDGER, "public.jsonl", "--level", "masked")
    assert "Review its original" in folder.run("review", "public.jsonl", "--packet").err
    folder.ledger(LEDGER, [record(), record()])
    looked_up(folder)
    assert "an id of its own" in folder.run("review", LEDGER, "--form").err


def test_text_from_files_cannot_fire_a_ci_command(folder):
    ready(folder, [record(claim="Orchids ##[error]x")])
    submit(folder, findings=[{"kind": "format", "note": "::error::x ##[error]x"}])
    for arguments in ([], ["--packet"], ["--form", "--all"], ["--format", "json"]):
        printed = folder.run("review", LEDGER, *arguments).out
        assert "[error]x" in printed and not re.search(r"(?m)##\[|^\s*::", printed)


def test_withdrawing_a_record_does_not_pass_a_text_that_still_cites_its_source(folder):
    ready(folder, [record(), record(2, key="tea", doi="10.1234/tea")], denied=["10.1234/tea"])
    text = "Grazing brings flowering forward [@orchids2020{}].\n"
    folder.write("paper.md", text.format("; @tea"))
    assert submit(folder)["verdict"] == "KILL"
    folder.run("withdraw", LEDGER, "R-0002", "--reason", "Invented.")
    assert "still cites `tea`" in folder.run("review", LEDGER, "--packet").err
    assert "still cites `tea`" in send(folder, {}).err
    folder.write("paper.md", text.format(""))
    assert submit(folder)["verdict"] == "PASS"


def test_a_withdrawn_record_blocks_nothing_once_it_is_replaced(folder):
    ready(folder, [record(withdrawn="Misread."), record(2)])
    folder.write("paper.md", "Grazing brings flowering forward [@orchids2020]. So it is [@orchids2020].\n")
    assert submit(folder)["notes"] == []


def test_the_reviewer_hears_what_the_lint_found_and_what_has_no_record(folder):
    ready(folder, [record(), record(2, claim="It came 25 days earlier.")])
    folder.write("paper.md", "Grazing brings flowering forward [@orchids2020]. Tea heals [@tea].\n")
    data = folder.run("review", LEDGER, "--packet").json["data"]
    assert data["cited_without_record"] == ["tea"]
    assert "lint" not in data["records"][0]
    assert "[number-not-in-quote]" in data["records"][1]["lint"][0]
    assert submit(folder)["notes"] == ["Not complete: the review leaves out 1 cited work with no record."]


def test_a_blank_form_is_refused_in_a_few_lines_that_name_every_gap(folder):
    ready(folder, [record(number) for number in range(1, 121)])
    refusal = send(folder, folder.run("review", LEDGER, "--packet").json["form"]).err
    assert len(refusal.splitlines()) < 10
    assert "`records.R-0120`" in refusal and "`checklist.sources_current`" in refusal


def test_a_form_in_a_code_page_is_refused(folder):
    given = json.dumps(answers(ready(folder), reviewer={"by_type": "human", "by": "Zoë"}), ensure_ascii=False)
    result = folder.run("review", LEDGER, "--submit", "-", stdin=given.encode("cp1252"))
    assert (result.status, "Save it as UTF-8" in result.err) == (1, True)
