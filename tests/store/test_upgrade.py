import pytest

from tests.support import SUFFIXES, dump, record


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_ledger_is_upgraded_in_place_and_once(folder, suffix):
    name = f"a.{suffix}"
    folder.ledger(
        name, [record(1, evidence_kind="literature", relation="contrasts"), record(2, quote_hash=None)]
    )
    done = folder.run("upgrade")
    assert (done.status, done.out.splitlines()[0]) == (
        0,
        f"{name} has 2 records in format 0.5.2; it was 0.4.0.",
    )
    assert "Look at: R-0001." in done.out
    assert folder.records(name) == [record(1, evidence_type="reference", relation="contrasts"), record(2)]
    upgraded = folder.read(name)
    assert folder.run("upgrade").out == f"{name} has 2 records in format 0.5.2.\n"
    assert folder.read(name) == upgraded


def test_comments_stay_and_the_earlier_version_can_be_restored(repo):
    text = "# Mine\n" + dump("yaml", [record()]).replace("  key:", "  # Checked twice\n  key:")
    repo.write("a.yaml", text.replace("'2026-01-31'", "2026-01-31"))
    assert repo.run("upgrade", "a.yaml").status == 0
    assert repo.read("a.yaml").startswith("# Mine\n") and "# Checked twice" in repo.read("a.yaml")
    assert repo.rules() == []
    assert len(repo.run("restore", "a.yaml", "--list").out.splitlines()) >= 2


def test_a_bare_list_is_copied_with_a_header_and_its_faults_are_named(folder):
    before = folder.ledger("old.json", [record(relation="loves")], False).read_bytes()
    assert "--title and --type" in folder.run("upgrade", "old.json", "new.yaml").err
    done = folder.run("upgrade", "old.json", "new.yaml", "--title", "Orchids", "--type", "manuscript")
    assert done.status == 1 and "R-0001: `relation`" in done.err
    assert folder.records("new.yaml") == [record(relation="loves")]
    assert (folder.path / "old.json").read_bytes() == before


def test_a_private_ledger_is_not_copied_to_where_git_would_take_it(repo):
    repo.write("ledger-lint.toml", 'private = ["private/"]\n')
    repo.write(".gitignore", "private/\n")
    repo.ledger("private/a.jsonl", [record()])
    assert repo.run("upgrade", "private/a.jsonl", "a.jsonl").status != 0
    assert not (repo.path / "a.jsonl").exists()
    assert repo.run("upgrade", "private/a.jsonl", "private/b.jsonl").status == 0
