"""A private ledger in a public repository, as `init --public` or the manual sets it up."""

import json
import tomllib

import pytest

from ledger_lint.ledger import levels
from tests.checks.history.helpers import evidence, history
from tests.docs.test_commands import commands
from tests.docs.test_pages import blocks
from tests.review.reviewing import ready, review_rules, submit
from tests.support import QUOTE, Folder, header, record

PRIVATE, PUBLIC, BASELINE = "evidence.ledger.jsonl", "evidence.public.jsonl", "ledger-lint.baseline.json"
CONTRARY = evidence(2, relation="contrasts", claim_id="C-0001", claim=evidence(1)["claim"])


@pytest.fixture
def project(repo):
    repo.write("ledger-lint.toml", f'private = ["{PRIVATE}"]\n')
    repo.write(".gitignore", f"{PRIVATE}\nscratch/\n")
    repo.ledger(PRIVATE, [evidence(1), CONTRARY])
    assert repo.run("export", PRIVATE, PUBLIC, "--level", "locator").status == 0
    repo.commit()
    return repo


@pytest.mark.slow
def test_init_names_the_original_and_hides_its_backups_but_not_its_log(repo):
    folder = "thèse [1]"
    repo.write(f"{folder}/paper.md", "# On orchids\n\nIt helps [@doi:10.1234/ash].\n\n## Methods\n")
    assert repo.run("init", "--public").status == 0
    for name in ("{}~", "{}.bak", ".{}.swp", "#{}#", "{}.reviews"):
        repo.write(f"{folder}/{name.format(PRIVATE)}", "")
    repo.commit()
    tracked = repo.git("-C", folder, "ls-files").stdout.split()
    assert tracked == [f"{PRIVATE}.reviews", PUBLIC, "paper.md"]
    tables = tomllib.loads(repo.read("ledger-lint.toml"))["ledgers"]
    assert tables == {f"{folder}/{PUBLIC}": {"export-of": f"{folder}/{PRIVATE}"}}
    assert '"title": "On orchids"' in repo.read(f"{folder}/{PUBLIC}")
    assert "Put these in" not in repo.run("init", "--public").out
    assert repo.git("status", "--short").stdout == ""


@pytest.mark.slow
def test_after_init_a_fresh_clone_finds_the_required_review(repo):
    assert ready(repo).run("init", "paper.md", "--public").status == 0
    repo.write("ledger-lint.toml", "require-review = true\n" + repo.read("ledger-lint.toml"))
    submit(repo)
    repo.commit()
    repo.git("clone", "-q", ".", "../clone")
    assert review_rules(repo) == review_rules(repo, "../clone") == []
    (repo.path.parent / "clone" / f"{PRIVATE}.reviews").unlink()
    assert review_rules(repo, "../clone") == ["review-failed"]


@pytest.mark.slow
def test_a_write_tells_how_to_repeat_a_masked_export(repo):
    ready(repo).run("export", PRIVATE, PUBLIC, "--level", "masked", "--max-words", "5")
    repo.run("init", "--public")
    before = repo.read(PUBLIC)
    assert "--level masked --max-words 5 --force`" in repo.run("update", "R-0001", "note=Seen.").err
    assert repo.read(PUBLIC) == before


def test_init_gives_an_export_one_table(repo):
    repo.write("paper.md", "It helps [@doi:10.1234/ash].")
    repo.ledger(PRIVATE, [], header())
    assert repo.run("init", "--public").status == 0
    tables = tomllib.loads(repo.read("ledger-lint.toml"))["ledgers"]
    assert tables[PUBLIC] == {"work": "paper.md", "export-of": PRIVATE}


def test_a_tracked_copy_is_an_error_and_another_work_may_quote_the_same_passage(project):
    project.write("evidence - Copy.jsonl", project.read(PRIVATE))
    project.ledger(
        "other.jsonl", [evidence(1, claim="Another claim.")], header(work={"title": "B", "type": "other"})
    )
    assert project.rules("--select", "private-tracked") == []
    project.git("add", "-A")
    (finding,) = project.lint("--select", "private-tracked")["findings"]
    assert (finding["path"], finding["severity"]) == ("evidence - Copy.jsonl", "error")
    assert "2 whole quotes" in finding["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name", "options"),
    [
        ("export", "copy.json", ()),
        ("export", "objects.json", ("--to", "ai-evidence")),
        ("summary", "report.html", ()),
    ],
)
def test_whole_quotes_are_written_only_where_git_will_not_take_them(project, command, name, options):
    options = (*options, "--level", "full")
    refused = project.run(command, PRIVATE, name, *options)
    assert (refused.status, "git does not ignore it" in refused.err) == (1, True)
    assert not (project.path / name).exists()
    for place in ("scratch", ".."):
        (project.path / place).mkdir(exist_ok=True)
        project.run(command, PRIVATE, f"{place}/{name}", *options)
        assert "Secret" in project.read(f"{place}/{name}")


def test_export_names_a_deleted_record_whose_id_was_used_again(project):
    project.ledger(PRIVATE, [evidence(1), evidence(2, "kinder")])
    result = project.run("export", PRIVATE, PUBLIC, "--force")
    assert "Dropped from the earlier export: R-0002." in result.out
    assert "R-0002 (contrasts) was in the earlier export" in result.err
    assert [one["rule"] for one in history(project)["findings"]] == ["record-deleted"]


def test_a_withdrawal_is_exported_without_a_warning(project):
    project.ledger(PRIVATE, [evidence(1), {**CONTRARY, "withdrawn": "Cut."}])
    assert project.run("export", PRIVATE, PUBLIC, "--force").err == ""


def test_an_out_of_date_original_is_not_simply_told_to_export(project):
    project.ledger(PRIVATE, [evidence(1)])
    assert "bring the original up to date first" in project.run().out


def test_history_is_not_checked_without_a_tracked_export(project):
    assert history(project)["not_checked"] == []
    project.git("rm", "-q", PUBLIC)
    project.commit()
    unchecked = [(one["rule"], one["path"]) for one in history(project)["not_checked"]]
    assert unchecked == [("evidence-rewritten", PRIVATE), ("record-deleted", PRIVATE)]


def test_a_clone_keeps_the_baseline_entries_that_it_cannot_judge(project):
    kept = {PRIVATE: {"missing-evidence": {"R-0001": 1}}}
    closed = {PUBLIC: {"missing-evidence": {"R-0001": 1, "R-0009": 1}}}
    project.write(BASELINE, json.dumps({"version": 1, "findings": kept | closed}))
    (project.path / PRIVATE).unlink()
    assert project.run("--update-baseline").status == 0
    assert json.loads(project.read(BASELINE))["findings"] == kept


@pytest.mark.parametrize("glue", ["-", "_", "\u2014", "\u200b", ""])
def test_glued_words_do_not_beat_the_budget(folder, glue):
    glued = QUOTE.replace(" ", glue)
    folder.ledger("public.jsonl", [record(quote=glued)], header(level="masked", max_words=5))
    assert folder.rules() == ["public-quote"]
    assert levels.mask(f"{glued} and no more") == levels.CUT


@pytest.mark.parametrize(
    "word",
    [
        "α-amino-3-hydroxy-5-methyl-4-isoxazolepropionic",
        "Asp-Arg-Val-Tyr-Ile-His-Pro-Phe-His-Leu",
        "state-of-the-art—well-understood",
        "https://example.org/how-to-read-a-paper-in-ten-short-steps",
        "Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz",
        "acgt" * 30,
    ],
)
def test_a_long_word_is_one_word(word):
    assert levels.is_within_budget(word, 1)


@pytest.mark.slow
def test_the_manual_sets_up_what_a_fresh_clone_passes(repo):
    export, merge = commands("sharing.md")[0], commands("maintainers.md")[-1]
    repo.write("paper.md", "Orchids are rare.")
    repo.run("init")
    assert blocks("docs/maintainers.md", "toml")[0] in repo.read("ledger-lint.toml")
    repo.ledger("start.yaml", [evidence(1)])
    repo.ledger("theirs.yaml", [evidence(1), evidence(2, "theirs")])
    repo.ledger("evidence.ledger.yaml", [evidence(1), CONTRARY])
    assert repo.run(*merge).status == 0 and len(repo.records("evidence.ledger.yaml")) == 3
    for file in repo.path.glob("*.yaml"):
        file.unlink()
    assert repo.run(*export).status == repo.run("--strict").status == 0
    assert repo.git("check-ignore", "evidence.ledger.jsonl.reviews", check=False).returncode == 1
    repo.commit()
    repo.git("clone", "-q", ".", "../clone")
    report = Folder(repo.path.parent / "clone").lint("../clone", "--public")
    assert (report["findings"], report["summary"]["ledgers"]) == ([], 2)
