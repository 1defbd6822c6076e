import json
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.document.samples import damaged
from tests.fuzzing import briefly, chances, with_odd_values
from tests.support import QUOTE, SUFFIXES, dump, header, record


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


def test_a_copy_that_would_not_parse_is_not_written(folder):
    folder.ledger("old.json", [record(**{"longer than a YAML key may be" * 40: 1})])
    assert "could not be read again" in folder.run("upgrade", "old.json", "new.yaml").err
    assert not (folder.path / "new.yaml").exists()


def odd_ledger(chance, suffix):
    head = header(schema_version="0.3.0", created="2026-01-31")
    records = [record(evidence_kind="literature"), record(2, id=None, claim_id=None, quote_hash=None)]
    if chance.random() < 0.3:
        return damaged(chance, dump(suffix, records, head))
    if suffix == "jsonl":
        lines = [with_odd_values(chance, one) if chance.random() < 0.4 else one for one in records]
        return "".join(f"{json.dumps(line)}\n" for line in [{"ledger": head}, *lines])
    value = with_odd_values(chance, {"ledger": head, "records": records})
    return json.dumps(value) if suffix == "json" else yaml.safe_dump(value).replace("'", "")


@pytest.mark.fuzz
@briefly
@given(chances, st.sampled_from(SUFFIXES), st.sampled_from([None, *SUFFIXES]))
def test_any_ledger_is_upgraded_or_left_alone(folder, chance, suffix, out):
    for file in folder.path.iterdir():
        file.unlink()
    old = folder.write(f"old.{suffix}", before := odd_ledger(chance, suffix))
    done = folder.run("upgrade", old, f"new.{out}") if out else folder.run("upgrade", old)
    if done.err.startswith("refused: "):
        assert (folder.read(old.name), list(folder.path.iterdir())) == (before, [old])
    else:
        assert "in format 0.5.2" in done.out, done.err
        assert "syntax" not in folder.rules(f"new.{out}" if out else old)


def commented(head):
    text = dump("yaml", [record(evidence_kind="literature"), record(2, id=None, quote_hash=None)], head)
    text = text.replace("relation: supports", "relation: supports  # Ask Ann").replace(
        "- id", "# First\n- id"
    )
    return f"# Top\n{text}# End\n"


@pytest.mark.parametrize("out", [[], ["elsewhere/b.yaml"]])
@pytest.mark.parametrize("head", [None, False])
def test_yaml_keeps_its_comments(folder, head, out):
    before = folder.write("a.yaml", commented(head)).read_text()
    work = [] if head is None else ["--title", "A", "--type", "manuscript"]
    done = folder.run("upgrade", "a.yaml", *out, *work)
    after = folder.read(out[0] if out else "a.yaml")
    assert (done.status, "comment" in done.out, "0.5.2" in after) == (0, False, True)
    assert re.findall("#.*", after) == re.findall("#.*", before)


def test_comments_that_json_cannot_hold_are_counted(folder):
    folder.write("a.yaml", commented(None))
    assert "b.jsonl lacks 5 comments of a.yaml" in folder.run("upgrade", "a.yaml", "b.jsonl").out


def test_a_quote_that_a_number_sign_cuts_is_neither_copied_nor_hashed(folder):
    folder.write("a.yaml", dump("yaml", [record(quote_hash=None)]).replace(QUOTE, "It grew on plot #3 only"))
    assert "would lose text" in folder.run("upgrade", "a.yaml", "b.jsonl").err
    assert (folder.run("upgrade", "a.yaml").status, "quote_hash" in folder.read("a.yaml")) == (1, False)
