import json
import shutil

import pytest

import ledger_lint
from tests.support import ROOT, SUFFIXES, dump, header, record

BROKEN = [record(doi=None)]


def paths(report):
    return [finding["path"] for finding in report["findings"]]


@pytest.mark.parametrize("head", [None, False])
@pytest.mark.parametrize("suffix", [*SUFFIXES, "ndjson", "yml"])
def test_ledgers_are_known_by_content_even_when_cut_off(repo, suffix, head):
    text = dump(suffix, [record(quote="a: b")], head)
    repo.write(f"deep/whole.{suffix}", text)
    repo.write(f"deep/cut.{suffix}", text[: text.index("a: b") + 2])
    report = repo.lint()
    assert (paths(report), report["summary"]["ledgers"]) == ([f"deep/cut.{suffix}"], 2)


def test_other_files_are_left_alone(repo):
    repo.write(
        "ledger.json",
        json.dumps({"ledger": {"schema_version": "1.0.0"}, "records": [{"debit": 1, "work": 2}]}),
    )
    repo.write(
        "claims.jsonl", json.dumps({"id": 1, "claim_id": "C-0001", "claim_type": "auto", "claim": "Dent"})
    )
    repo.write("broken.json", '{"ledger": [1, 2,')
    repo.write("cases.jsonl", json.dumps({"valid": True, "value": record()}))
    repo.write("one-record.json", json.dumps(record()))
    repo.write("binary.json", bytes(range(256)))
    shutil.copytree(ROOT / "schema", repo.path / "schema")
    ledger = repo.ledger("a.json", BROKEN)
    for format in ("json", "sarif", "gitlab"):
        assert repo.run("--format", format, "--output", f"report-{format}.json").status == 1
    repo.run("--update-baseline")
    ledger.unlink()
    result = repo.run()
    assert (result.status, result.out.splitlines()[-1][:15]) == (0, "No ledger found")
    assert repo.run("--strict").status == 1


def test_a_name_or_the_command_line_makes_any_file_count(repo):
    for name in ("a.ledger.json", "named.json", "included.json"):
        repo.write(name, '{"total": 3}')
    assert paths(repo.lint()) == ["a.ledger.json"]
    assert paths(repo.lint("named.json")) == ["named.json"]
    repo.write("ledger-lint.toml", 'include = ["incl*"]\nexclude = ["a.*"]')
    assert paths(repo.lint()) == ["included.json"]


@pytest.mark.parametrize("has_git", [True, False])
def test_ignored_files_count_only_if_private(repo, monkeypatch, has_git):
    repo.write(".gitignore", "build/\nledger/\n")
    repo.write("ledger-lint.toml", 'private = ["ledger/*.jsonl"]')
    for name in ("build/a.jsonl", "ledger/b.jsonl", "c.jsonl"):
        repo.ledger(name, BROKEN)
    if not has_git:
        monkeypatch.setenv("PATH", "")
    report = repo.lint()
    assert paths(report) == ["c.jsonl", "ledger/b.jsonl"]
    assert ("private-tracked" in [entry["rule"] for entry in report["not_checked"]]) is not has_git


def test_an_ignored_folder_is_linted_when_named(repo):
    repo.write(".gitignore", "build/\n")
    repo.ledger("build/a.jsonl", BROKEN)
    assert paths(repo.lint("build")) == ["build/a.jsonl"]


def test_outside_git_the_folder_is_walked_but_not_environments(folder):
    folder.write("env/pyvenv.cfg", "")
    for name in ("env/lib/a.jsonl", "node_modules/a.jsonl", "paper/a.jsonl"):
        folder.ledger(name, BROKEN)
    assert paths(folder.lint()) == ["paper/a.jsonl"]


def test_a_tracked_file_that_was_deleted_is_no_crash(repo):
    file = repo.ledger("a.ledger.jsonl", BROKEN)
    repo.commit()
    file.unlink()
    assert repo.run().status == 0


def test_the_root_comes_from_the_path_not_the_current_folder(repo, monkeypatch, tmp_path):
    repo.write("ledger-lint.toml", '[rules]\nmissing-identifier = "warning"')
    file = repo.ledger("paper/a.jsonl", BROKEN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "another.git"))
    for path in (file, file.parent):
        [finding] = repo.lint(path)["findings"]
        assert (finding["path"], finding["severity"]) == ("paper/a.jsonl", "warning")


def test_a_file_named_twice_counts_once(repo):
    repo.ledger("a.jsonl", [], header())
    assert repo.lint(".", "a.jsonl", "./a.jsonl")["summary"]["ledgers"] == 1


def test_a_missing_path_or_mistyped_command_cannot_run(folder):
    assert folder.run("nowhere.jsonl").status == 2
    result = folder.run("chek")
    assert (result.status, "Did you mean `check`?" in result.err) == (2, True)


def test_the_python_api_gives_the_commands_report(repo):
    file = repo.ledger("a.yaml", BROKEN)
    assert ledger_lint.lint([file]).to_json() == ledger_lint.lint(str(file)).to_json() == repo.lint()
    assert ledger_lint.lint().findings[0].rule == "missing-identifier"
    with pytest.raises(ledger_lint.LedgerLintError, match="no such file"):
        ledger_lint.lint("nowhere")


def test_a_manubot_folder_stands_for_its_ledger(repo):
    repo.write("content/01.intro.md", "Grazing brings flowering forward [@doi:10.1234/orchids].\n")
    repo.ledger("a.jsonl", [], header(work={"title": "T", "type": "manuscript", "location": "content"}))
    assert repo.rules("content") == ["uncovered-citation"]
