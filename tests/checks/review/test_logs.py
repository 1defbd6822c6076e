"""A failing verdict and a "misused" last, wherever the ledger, its log or the record goes."""

import json

import pytest

from ledger_lint.project.options import Options
from ledger_lint.store.records.move import move_record
from tests.review.reviewing import HARM, HEAD, LEDGER, LOG, PAPER, ready, review_rules, send, submit
from tests.support import Folder, header, record

FAILED = ["review-failed"]
OTHER = "other.ledger.jsonl"
ELSEWHERE = header(work={"title": "Voles", "type": "manuscript", "location": "voles.md"})
VOLES = record(claim="Voles eat tubers.", anchor={"exact": "eat tubers"}, quote="They took the tubers")


def set_up(folder):
    folder.write(".ledger-lint/set-up", '{"version": 1}\n')
    return folder


def rename(folder, old, new):
    (folder.path / new).parent.mkdir(exist_ok=True)
    (folder.path / old).rename(folder.path / new)


def judge(folder, support, name=LEDGER, id="R-0001"):
    form = folder.run("review", name, "--packet", "--records").json["form"]
    answer = {"id": id, "support": support, "note": "It studied sedges."}
    result = send(
        folder, form | {"reviewer": {"by_type": "human", "by": "A reader"}, "records": [answer]}, name
    )
    assert result.out, result.err


def misused(folder, name=LEDGER):
    points = folder.run("review", name, "--format", "json").json["records"]["open"]
    ids = [point["record"] for point in points if point["verdict"] == "MAJOR"]
    assert ("review-failed" in folder.rules(name)) == bool(ids)
    return ids


def as_version_2(folder):
    entries = [json.loads(line) for line in folder.read(LOG).splitlines()]
    for entry in entries:
        for name in ("time", "manuscript", "unsettled"):
            entry.pop(name, None)
        for answer in entry["records"]:
            del answer["loose_tie"]
    folder.write(LOG, "".join(json.dumps(entry | {"version": 2}) + "\n" for entry in entries))


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [False, True])
def test_a_kill_stays_with_a_renamed_ledger_until_its_next_review(folder, is_old):
    submit(ready(folder), findings=HARM)
    if is_old:
        as_version_2(folder)
    rename(folder, LEDGER, OTHER)
    folder.write("paper.md", f"{PAPER}\nThanks.\n")
    [finding] = folder.lint("--select", "review-failed")["findings"]
    assert finding["path"] == OTHER and f"That review is in {LOG}." in finding["message"]
    assert folder.run("review", OTHER).status == 1
    assert (submit(folder, OTHER)["round"], review_rules(folder)) == (2, [])


def test_a_kill_stays_with_its_manuscript_when_every_record_is_new_too(folder):
    submit(ready(folder), findings=HARM)
    (folder.path / LEDGER).unlink()
    folder.write("paper.md", "Voles eat tubers.\n")
    folder.ledger(OTHER, [VOLES], HEAD)
    assert review_rules(folder) == FAILED


def test_a_kill_follows_a_paper_to_another_folder(repo):
    submit(set_up(ready(repo)), findings=HARM)
    for old, new in ((LEDGER, f"a/{LEDGER}"), (LOG, f"a/{LOG}"), ("paper.md", "a/paper.md")):
        rename(repo, old, new)
    repo.commit()
    for name in (LEDGER, "paper.md"):
        rename(repo, f"a/{name}", f"b/{name}")
    repo.write("b/paper.md", f"{PAPER}\nThanks.\n")
    assert review_rules(repo) == FAILED


@pytest.mark.parametrize("gone", [(), (LEDGER,), (LEDGER, LOG)])
def test_another_papers_kill_accuses_nobody(repo, gone):
    submit(set_up(ready(repo)), findings=HARM)
    repo.write("voles.md", "Voles eat tubers.\n")
    repo.ledger(OTHER, [VOLES], ELSEWHERE)
    repo.commit()
    for name in gone:
        (repo.path / name).unlink()
    assert review_rules(repo, OTHER) == []


def test_a_pass_that_was_left_behind_lifts_nothing(folder):
    ready(folder).ledger(OTHER, [record()], HEAD)
    submit(folder, findings=HARM)
    submit(folder, OTHER)
    (folder.path / OTHER).unlink()
    assert review_rules(folder) == FAILED


def test_an_export_that_names_no_original_keeps_the_kill(folder):
    submit(ready(folder), findings=HARM)
    folder.run("export", LEDGER, "public.jsonl", "--level", "locator")
    assert review_rules(folder) == FAILED
    (folder.path / LEDGER).unlink()
    assert review_rules(folder) == FAILED


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    "tamper",
    [
        lambda repo: (repo.path / LOG).unlink(),
        lambda repo: repo.write(LOG, ""),
        lambda repo: repo.write(LOG, repo.read(LOG).splitlines()[0] + "\n"),
        lambda repo: ((repo.path / LOG).unlink(), rename(repo, LEDGER, OTHER)),
    ],
    ids=["deleted", "emptied", "cut back to a pass", "deleted, and the ledger renamed"],
)
def test_a_kill_outlasts_its_log(repo, tamper, is_old):
    submit(ready(repo))
    submit(repo, findings=HARM)
    if is_old:
        as_version_2(repo)
    repo.commit()
    tamper(repo)
    repo.git("add", "-A")
    [finding] = repo.lint("--staged", "--since", "HEAD", "--select", "review-failed")["findings"]
    assert f"deleted from {LOG}" in finding["message"]
    repo.commit()
    repo.commit("Later")
    assert review_rules(repo, "--since", "HEAD") == review_rules(set_up(repo)) == FAILED
    name = finding["path"]
    judge(repo, "faithful", name)
    assert review_rules(repo) == FAILED
    submit(repo, name)
    assert review_rules(repo) == []


def test_a_shallow_clone_sees_the_deletion_from_the_commit_that_it_compares_with(repo, tmp_path):
    submit(ready(repo), findings=HARM)
    repo.commit()
    repo.git("rm", "-q", LOG)
    repo.commit()
    repo.git("clone", "-q", "--depth=2", repo.path.as_uri(), str(tmp_path / "clone"))
    assert review_rules(Folder(tmp_path / "clone"), tmp_path / "clone", "--since", "HEAD~") == FAILED


def test_a_log_that_ended_in_a_pass_may_go_and_a_note_may_be_reworded(repo):
    submit(set_up(ready(repo)), findings=HARM)
    repo.commit()
    repo.write(LOG, repo.read(LOG).replace("protected site", "reserve"))
    assert submit(repo)["round"] == 2
    repo.commit()
    repo.git("rm", "-q", LOG)
    assert review_rules(repo, "--since", "HEAD") == []


def test_an_earlier_commit_knows_no_later_review(repo):
    set_up(ready(repo)).commit()
    submit(repo, findings=HARM)
    repo.commit()
    assert review_rules(repo, "--rev", "HEAD~") == []


@pytest.mark.slow
def test_deleting_the_log_gives_no_new_rounds(repo):
    for _ in range(3):
        submit(ready(repo), findings=HARM)
    repo.commit()
    (repo.path / LOG).unlink()
    assert "three rounds have failed" in repo.run("review", LEDGER, "--packet").err
    assert repo.run("review", LEDGER, "--restart").status == 0
    assert (review_rules(repo), submit(repo)["verdict"]) == (FAILED, "PASS")


def test_a_merge_that_puts_an_older_pass_last_lifts_nothing(folder):
    submit(ready(folder))
    submit(folder, findings=HARM)
    folder.write(LOG, "".join(reversed(folder.read(LOG).splitlines(keepends=True))))
    assert review_rules(folder) == FAILED


def test_a_new_review_counts_after_one_from_a_clock_that_runs_fast(folder):
    submit(ready(folder), findings=HARM)
    folder.write(LOG, json.dumps(json.loads(folder.read(LOG)) | {"time": 10**14}) + "\n")
    assert (submit(folder)["verdict"], review_rules(folder)) == ("PASS", [])


@pytest.mark.parametrize(
    ("target", "head"),
    [(OTHER, HEAD), (OTHER, header()), (OTHER, ELSEWHERE), (f"apart/{OTHER}", header())],
    ids=["same paper", "no paper", "another paper", "another project"],
)
def test_misused_follows_a_moved_record(folder, target, head):
    ready(folder, [record(claim="It comes sooner.")]).write("voles.md", "Voles eat tubers.\n")
    judge(folder, "misused")
    folder.ledger(target, [], head)
    move_record(folder.path / LEDGER, "R-0001", folder.path / target, Options())
    assert (misused(folder), misused(folder, target)) == ([], ["R-0001"])
    judge(folder, "faithful", target)
    assert misused(folder, target) == []


def test_moving_any_other_record_writes_no_log(folder):
    judge(ready(folder), "faithful")
    move_record(folder.path / LEDGER, "R-0001", folder.ledger(OTHER, [], HEAD), Options())
    assert not (folder.path / f"{OTHER}.reviews").exists()


@pytest.mark.parametrize("is_old", [False, True])
def test_misused_follows_a_record_that_was_moved_and_renumbered_by_hand(folder, is_old):
    judge(ready(folder), "misused")
    if is_old:
        as_version_2(folder)
    folder.ledger(LEDGER, [], HEAD)
    folder.ledger(OTHER, [VOLES, record(9)], HEAD)
    assert misused(folder, OTHER) == ["R-0009"]


def test_the_latest_judgement_counts_in_whichever_log_it_is(folder):
    judge(ready(folder), "faithful")
    folder.ledger(OTHER, [record()], HEAD)
    assert folder.run("review", OTHER, "--format", "json").json["records"]["judged"] == 0
    judge(folder, "misused", OTHER)
    assert misused(folder) == ["R-0001"]
    judge(folder, "faithful")
    assert misused(folder) == misused(folder, OTHER) == []


def test_misused_outlasts_a_deleted_log(repo):
    judge(set_up(ready(repo)), "misused")
    repo.commit()
    repo.git("rm", "-q", LOG)
    repo.commit()
    assert misused(repo) == ["R-0001"]


@pytest.mark.parametrize(
    "fields",
    [{}, {"doi": None}, {"doi": None, "quote": None, "contestable": False, "contestable_reason": "Known."}],
    ids=["DOI", "quote", "only a title"],
)
def test_misused_follows_a_renamed_key(folder, fields):
    ready(folder, [record(**fields)])
    for key in ("orchids2020", "ash"):
        folder.write(
            "paper.md", f"---\nbibliography: a.bib\n---\n\nGrazing brings flowering forward [@{key}].\n"
        )
        folder.write("a.bib", f"@article{{{key}, title={{Orchids under grazing}}}}")
        folder.ledger(LEDGER, [record(key=key, **fields)], HEAD)
        if key != "ash":
            judge(folder, "misused")
    assert misused(folder) == ["R-0001"]
    assert folder.lint()["summary"]["citations_disputed"] == 1


@pytest.mark.parametrize(("relation", "ids"), [("background", ["R-0001"]), ("contrasts", [])])
def test_misused_outlasts_a_new_relation_unless_that_turns_the_evidence_round(folder, relation, ids):
    judge(ready(folder, [record()]), "misused")
    folder.ledger(LEDGER, [record(relation=relation)], HEAD)
    assert misused(folder) == ids


@pytest.mark.slow
def test_misused_does_not_spread_to_another_work_with_the_same_words(folder):
    ready(folder, [record(), record(2, key="tea", doi="10.1234/tea")])
    judge(folder, "misused")
    assert misused(folder) == ["R-0001"]
