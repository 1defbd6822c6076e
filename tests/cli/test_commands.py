import json

import pytest
import yaml

from tests.support import AGENT, QUOTE, draft, record

TWO = [draft(note="Größe"), draft()]


@pytest.fixture(autouse=True)
def ledger(folder):
    return folder.ledger("a.yaml", [record(1)])


@pytest.mark.parametrize(
    "given",
    [
        json.dumps(TWO, indent=2),
        "\n".join(map(json.dumps, TWO)),
        "\r".join(map(json.dumps, TWO)),
        yaml.safe_dump(TWO),
        json.dumps(TWO, ensure_ascii=False).encode("utf-16"),
        yaml.safe_dump(TWO, allow_unicode=True).replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["json", "json lines", "old line ends", "yaml", "utf-16", "windows yaml"],
)
def test_add_reads_stdin_or_a_file_however_it_was_saved(folder, given):
    result = folder.run("add", "a.yaml", "--by", "Me", stdin=given)
    assert result.out == "Added R-0002 (claim C-0002) to a.yaml.\nAdded R-0003 (claim C-0003) to a.yaml.\n"
    folder.run("add", "a.yaml", folder.write("new.txt", given), "--by", "Bot", "--model", "m")
    added = folder.records("a.yaml")[1::2]
    assert [(one["note"], one["provenance"]["by_type"]) for one in added] == [
        ("Größe", "human"),
        ("Größe", "agent"),
    ]


def test_without_a_terminal_provenance_must_be_given(repo):
    repo.git("config", "user.name", "Me")
    assert "--by" in repo.run("add", "a.yaml", stdin=json.dumps(draft())).err
    assert repo.run("add", "a.yaml", stdin=json.dumps(draft(provenance=AGENT))).status == 0


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("", "is empty"),
        ("just words", "should hold fields"),
        ("[]", "should hold fields"),
        (f'{{"quote": "{QUOTE}",', "line 1"),
        ('{"key": "a"}\n{"key": "b"}\n{"key": }', "line 3"),
        ('{"key": "a", "key": "b"}', "does not parse"),
        (
            yaml.safe_dump(draft(quote="X"), default_flow_style=True).replace("X", "Marsh, orchids"),
            "[schema]",
        ),
    ],
)
def test_bad_input_is_named_and_changes_nothing(folder, given, reason):
    result = folder.run("add", "a.yaml", "--by", "Me", stdin=given)
    assert result.status != 0
    assert reason in result.err
    assert "Marsh" not in result.err
    assert folder.records("a.yaml") == [record(1)]


def test_warnings_are_printed_and_fail_nothing(folder):
    result = folder.run("add", "a.yaml", "--by", "Me", stdin=json.dumps(draft(retrieved_via="memory")))
    assert result.status == 0
    assert "quote-from-memory" in result.err


def test_update_takes_pairs_removals_and_stdin(folder):
    folder.run("update", "a.yaml", "R-0001", "locator.page=12", "locator.section=3", "note=a=b")
    assert folder.records("a.yaml") == [record(1, locator={"page": 12, "section": "3"}, note="a=b")]
    folder.run("update", "a.yaml", "R-0001", "--remove", "locator.section")
    folder.run("update", "a.yaml", "R-0001", stdin="note: null\nlocator.page: 4")
    assert folder.records("a.yaml") == [record(1)]
    assert folder.run("update", "a.yaml", "--header", "work.title=2020").status == 0
    assert yaml.safe_load(folder.read("a.yaml"))["ledger"]["work"] == {"title": "2020", "type": "manuscript"}


@pytest.mark.parametrize(
    ("words", "status"), [(["note=x"], 2), (["R-0001", "note"], 2), (["R-0001", "key="], 1)]
)
def test_update_tells_bad_usage_from_a_refusal(folder, words, status):
    assert folder.run("update", "a.yaml", *words).status == status


def test_withdraw_then_find(folder):
    assert folder.run("find", "a.yaml", "grazing").out == (
        "R-0001  C-0001  supports  orchids2020, page 4\n"
        f"  claim: Grazing brings flowering forward.\n  quote: {QUOTE}\n\n1 record found.\n"
    )
    assert folder.run("withdraw", "a.yaml", "R-0001", "--reason", "Cut \x1b[2J").status == 0
    assert folder.run("find", "a.yaml", "--format", "json").json == {
        "version": 1,
        "records": [],
        "passages": {},
    }
    assert "withdrawn: Cut \\x1b[2J" in folder.run("find", "a.yaml", "--id", "R-0001").out


def test_find_takes_an_id_as_its_text(folder):
    folder.ledger("a.yaml", [record(1, withdrawn="Cut."), record(2, claim_id="C-0001"), record(3)])
    for text, ids in {"r-0001": ["R-0001"], "C-0001": ["R-0002"], "R-0009": []}.items():
        found = folder.run("find", "a.yaml", text, "--format", "json").json["records"]
        assert [one["id"] for one in found] == ids


def test_withdraw_asks_for_the_reason_only_at_a_terminal(folder, monkeypatch):
    assert folder.run("withdraw", "a.yaml", "R-0001", stdin="Cut.\n").status == 2
    monkeypatch.setattr("ledger_lint.cli.given.at_terminal", lambda: True)
    assert "Grazing" in folder.run("withdraw", "a.yaml", "R-0001", stdin="Cut.\n").out
    assert folder.records("a.yaml") == [record(1, withdrawn="Cut.")]


@pytest.mark.parametrize(("word", "codec"), [("Łąkowe", "cp1250"), ("Größe", "cp1252"), ("Луга", "cp1251")])
def test_text_in_a_code_page_is_refused_and_not_guessed_at(folder, word, codec):
    before = folder.read("a.yaml")
    given = yaml.safe_dump(draft(quote=f"{word} meadows flowered early"), allow_unicode=True).encode(codec)
    result = folder.run("add", "a.yaml", "--by", "Me", stdin=given)
    assert (result.status, "Save it as UTF-8" in result.err, folder.read("a.yaml")) == (1, True, before)


def test_add_takes_an_empty_ledger_that_include_names(folder):
    folder.write("ledger-lint.toml", 'include = ["notes/*.json"]')
    for name, status in (("notes/new.json", 0), ("other.json", 1)):
        folder.write(name, "[]")
        assert folder.run("add", name, "--by", "Me", stdin=json.dumps(draft())).status == status
