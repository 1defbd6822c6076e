import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.review import log, verdict
from tests.fuzzing import briefly
from tests.review.reviewing import HARM, HEAD, LEDGER, LOG, PAPER, looked_up, ready, review_rules, submit
from tests.support import QUOTE, record, symlink

MISUSE = [{"kind": "misuse", "record": "R-0001", "note": "Only one site is reported."}]
HEDGE = [{"kind": "hedging", "note": "Say that it may."}]


def test_without_a_log_nothing_is_said(folder):
    report = ready(folder).lint()
    assert not [one for one in report["findings"] + report["not_checked"] if one["rule"].startswith("review")]


@pytest.mark.parametrize(("findings", "fails"), [(HARM, True), (MISUSE, True), (HEDGE, False), ([], False)])
def test_kill_and_major_fail_the_lint(folder, findings, fails):
    submit(ready(folder), findings=findings)
    assert review_rules(folder) == ["review-failed"] * fails
    assert folder.run().status == fails


def test_the_finding_points_at_the_log_and_holds_no_note(folder):
    submit(ready(folder))
    submit(folder, findings=MISUSE + HEDGE)
    [finding] = folder.lint("--select", "review-failed")["findings"]
    assert (finding["path"], finding["line"]) == (LOG, 2)
    assert finding["message"] == (
        "The review gave MAJOR, grade B. Sources are used to mislead in R-0001. Also open: 1 other point."
    )


@pytest.mark.parametrize(
    "correct",
    [
        lambda folder: folder.ledger(LEDGER, [record(claim="Grazing may bring it forward.")], HEAD),
        lambda folder: folder.ledger(LEDGER, [record(quote=QUOTE.replace("eleven", "<eleven"))], HEAD),
        lambda folder: folder.ledger(LEDGER, [record(withdrawn="Misread.")], HEAD),
        lambda folder: folder.ledger(LEDGER, [record(), record(2)], HEAD),
        lambda folder: folder.write("paper.md", f"{PAPER}\nAsk before you graze.\n"),
    ],
    ids=["claim", "a sign in the quote", "withdrawal", "new record", "manuscript"],
)
@pytest.mark.parametrize("findings", [HARM, MISUSE, HEDGE], ids=["KILL", "MAJOR", "MINOR"])
def test_an_edit_dates_a_verdict_but_only_a_new_review_lifts_a_failing_one(folder, correct, findings):
    submit(ready(folder), findings=findings)
    correct(folder)
    fails = findings is not HEDGE
    assert review_rules(folder) == ["review-failed" if fails else "review-stale"]
    shown = folder.run("review", LEDGER)
    assert (shown.status, "stands until a new review" in shown.out) == (fails, fails)
    submit(folder)
    assert review_rules(folder) == []


@pytest.mark.parametrize(
    "fiddle",
    [
        lambda folder: folder.ledger(LEDGER, [dict(reversed(record().items()))], HEAD),
        lambda folder: folder.ledger(LEDGER, [record(note="Asked the author.")], HEAD),
        lambda folder: folder.ledger(LEDGER, [record(), record(2, withdrawn="Never used.")], HEAD),
        lambda folder: folder.write(
            "paper.md", "\ufeff" + PAPER.replace("s f", "s\nf").replace("\n", "\r\n")
        ),
        lambda folder: (folder.path / "ledger-lint.lock").unlink(),
        lambda folder: folder.write(LOG, folder.read(LOG).replace('"KILL"', '"PASS"')),
    ],
    ids=["key order", "note", "withdrawn record", "line ends", "no lock", "verdict edited"],
)
def test_what_corrects_nothing_leaves_the_failure_standing(folder, fiddle):
    submit(ready(folder), findings=HARM)
    fiddle(folder)
    assert review_rules(folder) == ["review-failed"]


def test_the_review_follows_a_renumbered_record(folder):
    submit(ready(folder), findings=MISUSE)
    folder.ledger(LEDGER, [record(7)], HEAD)
    assert "mislead in R-0007" in folder.lint("--select", "review-failed")["findings"][0]["message"]


def test_a_later_retraction_dates_a_pass(folder):
    submit(ready(folder))
    looked_up(folder, real=[], retracted=["10.1234/orchids"])
    assert "look-up results changed" in folder.lint("--select", "review-stale")["findings"][0]["message"]


def test_require_review_demands_a_current_pass_or_minor(folder):
    ready(folder).write("ledger-lint.toml", "require-review = true")
    assert review_rules(folder) == ["review-failed"]
    submit(folder, findings=HEDGE)
    assert review_rules(folder) == []
    folder.write("paper.md", f"{PAPER}\nMore.\n")
    assert review_rules(folder) == ["review-failed"]


def test_an_export_answers_for_its_absent_original(repo):
    settings = f'require-review = true\n[ledgers."public.jsonl"]\nexport-of = "{LEDGER}"'
    ready(repo).run("export", LEDGER, "public.jsonl", "--level", "locator")
    repo.write("ledger-lint.toml", settings)
    assert review_rules(repo) == ["review-failed"]
    submit(repo)
    assert review_rules(repo) == []
    (repo.path / LEDGER).unlink()
    assert review_rules(repo) == []
    repo.write(LOG, repo.read(LOG).replace("I looked, and found nothing.", QUOTE, 1))
    assert "copied-source-text" in repo.rules()
    repo.write("paper.md", f"{PAPER}\nMore.\n")
    assert review_rules(repo) == ["review-failed"]


@pytest.mark.slow
def test_a_required_review_that_a_clone_could_not_confirm_fails_here_too(repo):
    def advice():
        return " ".join(one["help"] for one in repo.lint()["findings"] if one["rule"] == "review-failed")

    repo.write(".gitignore", f"{LEDGER}*\n")
    repo.write("ledger-lint.toml", settings := f'require-review = true\nprivate = ["{LEDGER}"]\n')
    submit(ready(repo))
    repo.run("export", LEDGER, "public.jsonl", "--level", "locator")
    assert "export-of" in advice()
    repo.write("ledger-lint.toml", f'{settings}[ledgers."public.jsonl"]\nexport-of = "{LEDGER}"')
    assert "git add --force" in advice()
    repo.git("add", "--force", LOG)
    assert advice() == ""
    repo.write(LEDGER, repo.read(LEDGER).replace('"supports"', '"background"', 1))
    submit(repo)
    assert "again, so that this copy" in advice()
    repo.run("export", LEDGER, "public.jsonl", "--force")
    assert advice() == ""
    (repo.path / LEDGER).unlink()
    assert advice() == ""


def test_source_text_that_reaches_the_log_later_is_found_and_not_printed(folder):
    submit(ready(folder))
    folder.write(LOG, folder.read(LOG).replace("found nothing", QUOTE[:40], 1))
    [finding] = folder.lint("--select", "copied-source-text")["findings"]
    assert (finding["path"], finding["field"]) == (LOG, "lenses.citation_integrity")
    assert "eleven" not in folder.run().out


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        (lambda text: text + text[:90], "syntax"),
        (lambda text: f"<<<<<<< a\n{text}=======\n{text}>>>>>>> b\n", "merge-conflict"),
        (lambda text: text + "[]\n", "schema"),
        (lambda text: text.replace('"version": 3', '"version": 4'), "schema"),
    ],
)
def test_a_damaged_log_is_an_error_and_is_not_written_to(folder, damage, rule):
    submit(ready(folder), findings=HARM)
    before = folder.write(LOG, damage(folder.read(LOG))).read_bytes()
    report = folder.lint()
    assert [one["rule"] for one in report["findings"] if one["path"] == LOG] == [rule]
    assert "review-failed" in [one["rule"] for one in report["not_checked"]]
    assert "is damaged" in folder.run("review", LEDGER, "--restart").err
    assert (folder.path / LOG).read_bytes() == before


def test_an_empty_log_is_no_log(folder):
    ready(folder).write(LOG, "\r\n")
    assert review_rules(folder) == []
    assert submit(folder)["round"] == 1


def test_a_log_that_links_out_of_the_project_is_not_followed(folder, tmp_path):
    (outside := tmp_path / "elsewhere").write_text("")
    symlink(ready(folder).path / LOG, outside)
    assert review_rules(folder) == ["review-failed"]
    assert "outside the project" in folder.run("review", LEDGER, "--packet").err


def judge_all(file, data):
    read = log.parse_log(file, data)
    return read.is_damaged, [verdict.judge(one.entry).verdict for one in log.whole_reviews(read.entries)]


def test_a_mutated_log_is_damaged_or_still_fails(folder):
    submit(ready(folder), findings=HARM)
    original, chance = folder.read(LOG).encode(), random.Random(5)
    for _ in range(500):
        start = chance.randrange(len(original))
        data = (
            original[:start]
            + chance.randbytes(chance.randint(0, 2))
            + original[start + chance.randint(1, 9) :]
        )
        is_damaged, verdicts = judge_all(folder.path / LOG, data)
        assert is_damaged or verdicts == ["KILL"]


@pytest.mark.fuzz
def test_any_value_in_any_field_of_a_log_is_survived(folder):
    submit(ready(folder))
    entry = json.loads(folder.read(LOG))
    leaves = st.none() | st.booleans() | st.integers() | st.text()
    anything = st.recursive(
        leaves, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6
    )

    @briefly
    @given(st.sampled_from([*entry, "restart"]), anything)
    def check(field, value):
        is_damaged, verdicts = judge_all(folder.path / LOG, json.dumps(entry | {field: value}).encode())
        assert is_damaged or len(verdicts) == 1

    check()
