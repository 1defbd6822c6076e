import pytest

from tests.checks.history.helpers import NAME, RULES, diverge, evidence, found, history
from tests.support import SUFFIXES, Folder, dump, header

ONE, TWO, CONTRARY = evidence(1), evidence(2), evidence(3, relation="contrasts")
ALL = [ONE, TWO, CONTRARY]
MASKED = header(level="masked", max_words=None)
DELETED = [("record-deleted", "error", "R-0003", None)]


@pytest.fixture
def committed(repo):
    repo.ledger(NAME, ALL)
    repo.commit()
    return repo


def masked(*records):
    return [{**one, "quote": "…"} for one in records]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_deleted_contrary_evidence_is_named_as_such(repo, suffix):
    repo.ledger(f"é v.{suffix}", ALL)
    repo.commit()
    repo.ledger(f"é v.{suffix}", [ONE])
    messages = {one["record"]: one["message"] for one in history(repo)["findings"]}
    assert {id: "contrary evidence" in text for id, text in messages.items()} == {
        "R-0002": False,
        "R-0003": True,
    }
    assert repo.run("--since", "HEAD").status == 1
    assert "record-deleted" not in repo.rules()


@pytest.mark.parametrize(
    "records",
    [
        pytest.param(ALL, id="unchanged"),
        pytest.param(ALL[::-1], id="reordered"),
        pytest.param([*ALL, evidence(4)], id="added"),
        pytest.param([ONE, TWO, {**CONTRARY, "withdrawn": "Retracted."}], id="withdrawn"),
        pytest.param(
            [ONE, TWO, evidence(3, "other"), evidence(4, "t3", relation="contrasts")], id="renumbered"
        ),
        pytest.param(
            [evidence(1, claim="New.", anchor={"exact": "new"}, key="new"), TWO, CONTRARY], id="reworded"
        ),
        pytest.param([evidence(1, quote=ONE["quote"].replace(" ", "\n")), TWO, CONTRARY], id="rewrapped"),
        pytest.param([evidence(1, relation="contrasts"), TWO, CONTRARY], id="hardened"),
    ],
)
def test_near_misses_stay_silent(committed, records):
    committed.ledger(NAME, records)
    assert found(committed) == []


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"quote": "Secret words of another kind"}, "quote"),
        ({"quote": CONTRARY["quote"].replace("<", ">")}, "quote"),
        ({"quote": None}, "quote"),
        ({"relation": "Secret"}, "relation"),
        ({"relation": "partially_supports"}, "relation"),
        ({"contestable": False, "contestable_reason": "Known."}, "contestable"),
    ],
)
def test_rewritten_evidence_warns(committed, changes, field):
    committed.ledger(NAME, [ONE, TWO, evidence(3, **{"relation": "contrasts", **changes})])
    assert found(committed) == [("evidence-rewritten", "warning", "R-0003", field)]


def test_a_withdrawn_record_may_be_neither_revived_nor_deleted(repo):
    repo.ledger(NAME, [{**ONE, "withdrawn": "Wrong."}, {**CONTRARY, "withdrawn": "Wrong."}])
    repo.commit()
    repo.ledger(NAME, [ONE])
    assert found(repo) == [*DELETED, ("evidence-rewritten", "warning", "R-0001", "withdrawn")]


def test_reusing_the_id_does_not_hide_a_deletion(committed):
    committed.ledger(NAME, [ONE, TWO, evidence(3, "friendly")])
    assert found(committed) == DELETED


def test_another_passage_of_the_same_source_does_not_hide_a_deletion(committed):
    committed.ledger(NAME, [ONE, TWO, evidence(4, "t3", quote="Secret but kinder words")])
    assert found(committed) == DELETED


@pytest.mark.parametrize("content", ["", "[]\n", dump("jsonl", [])])
def test_emptying_a_ledger_deletes_its_records(committed, content):
    committed.write(NAME, content)
    assert sorted(one[1:3] for one in found(committed)) == [
        ("error", f"R-000{number}") for number in (1, 2, 3)
    ]


@pytest.mark.parametrize("name", ["paper/other.jsonl", "evidence.yaml", "new.json"])
def test_a_renamed_or_converted_ledger_is_followed(committed, name):
    (committed.path / NAME).unlink()
    committed.ledger(name, ALL)
    assert found(committed) == []
    committed.ledger(name, [ONE, evidence(2, quote="Secret change")])
    assert found(committed, name) == [*DELETED, ("evidence-rewritten", "warning", "R-0002", "quote")]


def test_a_record_may_move_to_another_ledger(committed):
    committed.ledger("second.yaml", [evidence(1, "own")])
    committed.commit()
    committed.ledger(NAME, [ONE, TWO])
    committed.ledger("second.yaml", [evidence(1, "own"), evidence(2, "t3", relation="contrasts")])
    assert found(committed) == found(committed, NAME) == []


def test_an_export_is_no_new_home_for_a_deleted_record(committed):
    committed.ledger("public.jsonl", masked(*ALL), MASKED)
    committed.ledger(NAME, [ONE, TWO])
    assert found(committed) == DELETED


def test_a_deleted_ledger_is_one_error(committed):
    committed.git("rm", "-q", NAME)
    (finding,) = history(committed)["findings"]
    assert (finding["rule"], finding["severity"], finding["path"]) == ("record-deleted", "error", NAME)
    assert "3 records, 1 of them contrary" in finding["message"]
    committed.write("ledger-lint.toml", f'[ledgers."{NAME}"]\nignore = {{ ledger = ["record-deleted"] }}')
    assert found(committed) == []


def test_making_a_ledger_private_deletes_nothing(committed):
    committed.write(".gitignore", NAME)
    committed.git("rm", "-q", "--cached", NAME)
    assert found(committed) == []


def test_the_waiver_in_the_help_works(committed):
    committed.ledger(NAME, [ONE, TWO])
    _, _, _, setting, _, table, _ = history(committed)["findings"][0]["help"].split("`")
    committed.write("ledger-lint.toml", f"{table}\n{setting}\n")
    assert found(committed) == []
    assert history(committed)["summary"]["ignored"] == 1


def test_only_the_given_paths_are_compared(committed):
    committed.ledger("sub/own.jsonl", [evidence(1, "own")])
    committed.ledger(NAME, [ONE])
    assert found(committed, "sub") == []
    committed.write("ledger-lint.toml", f'exclude = ["{NAME}"]')
    assert found(committed) == []


def test_an_export_is_judged_by_its_original(repo):
    repo.write(".gitignore", NAME)
    repo.ledger("public.jsonl", masked(*ALL), MASKED)
    repo.commit()
    repo.ledger("public.jsonl", masked(ONE, TWO), MASKED)
    report = history(repo)
    assert report["findings"] == []
    assert [(one["rule"], one["records"]) for one in report["not_checked"]] == [
        ("record-deleted", ["R-0003"])
    ]
    repo.ledger(NAME, [ONE, TWO, {**CONTRARY, "withdrawn": "Retracted."}])
    assert found(repo) == []
    repo.ledger(NAME, [ONE, TWO])
    assert found(repo) == DELETED


def test_in_an_export_the_hash_tells_a_changed_quote_from_a_changed_mask(repo):
    repo.ledger("public.jsonl", masked(ONE, TWO), MASKED)
    repo.commit()
    changed = evidence(2, quote="Secret change")
    repo.ledger("public.jsonl", [{**ONE, "quote": "Secret …"}, *masked(changed)], {**MASKED, "max_words": 1})
    assert found(repo) == [("evidence-rewritten", "warning", "R-0002", "quote")]


@pytest.mark.parametrize("broken_before", [True, False])
def test_a_version_that_does_not_parse_is_not_checked(repo, broken_before):
    versions = [dump("json", ALL), dump("json", ALL)[:-30]]
    repo.write("evidence.json", versions[broken_before])
    repo.commit()
    repo.write("evidence.json", versions[not broken_before])
    report = history(repo)
    assert report["findings"] == []
    assert "record-deleted" in [one["rule"] for one in report["not_checked"]]


def test_a_first_commit_has_nothing_to_compare(repo):
    repo.ledger(NAME, ALL)
    repo.git("add", "-A")
    assert found(repo) == []


def test_the_merge_base_counts_and_not_the_tip(repo):
    diverge(repo, ALL, ours=[ONE, TWO], theirs=[*ALL, evidence(4)])
    assert found(repo, since="side") == DELETED


@pytest.mark.parametrize("in_worktree", [False, True])
def test_during_a_merge_both_parents_count(repo, monkeypatch, in_worktree):
    diverge(repo, ALL, ours=[*ALL, evidence(4, "ours")], theirs=[*ALL, evidence(4, "theirs")])
    if in_worktree:
        repo.git("worktree", "add", "-qb", "linked", "../linked")
        repo = Folder(repo.path.parent / "linked")
        monkeypatch.chdir(repo.path)
        monkeypatch.setenv("GIT_DIR", repo.git("rev-parse", "--absolute-git-dir").stdout.strip())
    repo.git("merge", "side", check=False)
    repo.ledger(NAME, [ONE, TWO, evidence(4, "ours")])
    assert sorted(found(repo)) == [*DELETED, ("record-deleted", "error", "R-0004", None)]
    repo.ledger(NAME, [*ALL, evidence(4, "ours"), evidence(5, "theirs")])
    assert found(repo) == []


def test_what_cannot_be_compared_is_not_checked(folder, monkeypatch):
    def unchecked(since):
        return {one["rule"] for one in history(folder, since=since)["not_checked"]}

    folder.ledger(NAME, ALL)
    assert unchecked("HEAD") == set(RULES)
    folder.git("init", "-q")
    folder.commit()
    assert unchecked("0" * 40) == unchecked("1" * 40) == set(RULES)
    monkeypatch.setenv("PATH", "")
    assert unchecked("HEAD") == unchecked("main") == set(RULES)


@pytest.mark.parametrize("ref", ["mian", "--all", ""])
def test_an_unknown_name_is_a_usage_error(committed, ref):
    result = committed.run("check", f"--since={ref}")
    assert (result.status, "git knows no branch" in result.err) == (2, True)
