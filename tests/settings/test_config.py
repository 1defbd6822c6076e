import pytest

from tests.support import record

RECORDS = [record(doi=None), record(2, retrieved_via="memory")]
UNFINISHED = [record(1, justification=None), record(2, justification=None)]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('privat = ["a"]', "Did you mean `private`?"),
        ('[rules]\nhash-mismach = "off"', "Did you mean `hash-mismatch`?"),
        ('[rules]\nschema = "warn"', '"warning"'),
        ('[rules]\nprivate = ["a"]', "above `[rules]`"),
        ('[ledgers."a.json"]\nignore = { R-0001 = ["shema"] }', "Did you mean `schema`?"),
        ('[ledgers."a.json"]\nwrk = "a"', "Did you mean `work`?"),
        ("[ledgers.a.json]", '[ledgers."its/path.jsonl"]'),
        ("public = 3", "list of strings"),
        ('sources = ["C:\\Users"]', "forward slashes"),
        ('sources = ["docs\\new"]', "forward slashes"),
        ("public = [“a”]", "straight"),
        ("version = 2", "upgrade"),
    ],
)
def test_bad_settings_stop_the_run_with_advice(folder, settings, words):
    folder.write("ledger-lint.toml", settings)
    result = folder.run()
    assert (result.status, result.out) == (2, "")
    assert words in result.err and "ledger-lint.toml" in result.err


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "prefix"), [("ledger-lint.toml", ""), ("pyproject.toml", "tool.ledger-lint.")]
)
def test_settings_however_they_were_saved(folder, name, prefix, codec):
    folder.ledger("thèse/a.json", RECORDS)
    text = f"[{prefix}rules]\r\nquote-from-memory = 'error'\r\n[{prefix}ledgers.'thèse\\a.json']\r\n"
    folder.write(name, f"{text}ignore = {{ R-0001 = ['missing-identifier'] }}".encode(codec))
    summary = folder.lint()["summary"]
    assert (summary["errors"], summary["warnings"], summary["ignored"]) == (1, 0, 1)


def test_another_tools_broken_pyproject_is_not_our_business(folder):
    folder.write("pyproject.toml", "[tool.other\n")
    assert folder.run().status == 0


def test_flags_outrank_settings(folder):
    folder.ledger("a.json", RECORDS)
    folder.write("other.toml", '[rules]\nmissing-identifier = "off"')
    assert folder.rules("--config", "other.toml") == ["quote-from-memory"]
    assert folder.rules("--config", "other.toml", "--select", "missing-identifier") == ["missing-identifier"]
    assert folder.rules("--ignore", "missing-identifier,quote-from-memory") == []
    assert folder.run("--select", "shema").status == folder.run("--config", "absent.toml").status == 2


def test_warnings_fail_only_under_strict(folder):
    folder.ledger("a.json", RECORDS[1:])
    assert (folder.run().status, folder.run("--strict").status) == (0, 1)


def test_a_table_for_a_missing_ledger_is_noted_unless_it_is_private(folder):
    folder.write("ledger-lint.toml", 'private = ["b.json"]\n[ledgers."a.json"]\n[ledgers."b.json"]')
    assert folder.lint()["notes"] == ["The settings have a table for a.json, but there is no such file."]


def test_the_hook_says_when_ci_would_lack_the_baseline(repo):
    repo.ledger("a.json", UNFINISHED)
    repo.run("--update-baseline")
    assert "Git does not track" in repo.run("--since", "HEAD").out
    repo.commit()
    assert repo.lint("--since", "HEAD")["notes"] == []


def test_a_clone_without_the_private_ledger_is_not_told_to_shrink_the_baseline(repo):
    repo.write("ledger-lint.toml", 'private = ["a.json"]')
    ledger = repo.ledger("a.json", UNFINISHED)
    repo.run("--update-baseline")
    repo.ledger("a.json", UNFINISHED[1:])
    assert "could shrink by 1 finding" in repo.run().out
    ledger.unlink()
    assert repo.lint()["notes"] == []
