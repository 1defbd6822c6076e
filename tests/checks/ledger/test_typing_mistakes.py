"""Mistakes in a hand-written ledger: each gives one finding, and no fix makes it worse."""

import json

import pytest

from tests.support import QUOTE, SUFFIXES, dump, header, record

YAML = dump("yaml", [record()])
MASKED = [record(number, quote="Marsh orchids flowered … the fenced ones") for number in (1, 2)]
MASKED = [one | {"quote_hash": record()["quote_hash"]} for one in MASKED]
LINES = dump("jsonl", MASKED, False)


def edited(old, new, text=YAML):
    assert old in text
    return text.replace(old, new, 1)


def only_finding(folder, *arguments):
    [finding] = folder.lint(*arguments)["findings"]
    return finding


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("a.yaml", dump("yaml", MASKED, header(level="Masked")), "schema"),
        ("a.json", dump("json", MASKED, header(level="maskd")), "schema"),
        ("a.jsonl", dump("jsonl", MASKED, header(levle="masked")), "schema"),
        ("a.jsonl", json.dumps(header(level="masked")) + "\n" + LINES, "schema"),
        ("a.jsonl", json.dumps({"header": header(level="masked")}) + "\n" + LINES, "schema"),
        ("a.jsonl", json.dumps({"ledger": header(level="masked")})[:-1] + "\n" + LINES, "syntax"),
        ("a.json", json.dumps({"header": header(level="masked"), "records": MASKED}), "schema"),
        ("a.json", json.dumps(header(level="masked", records=MASKED)), "schema"),
    ],
    ids=["case", "value", "key", "bare line", "other key", "cut off", "other top key", "flat"],
)
def test_an_export_with_a_faulty_header_keeps_its_hashes(folder, name, text, rule):
    folder.write(name, text)
    assert (folder.rules("--fix-hashes"), folder.read(name)) == ([rule], text)


def test_an_export_that_lost_its_header_keeps_its_hashes(folder):
    file = folder.write("a.jsonl", dump("jsonl", MASKED[:1], False))
    before = file.read_bytes()
    finding = only_finding(folder, "--fix-hashes")
    assert (finding["rule"], file.read_bytes()) == ("hash-mismatch", before)
    assert "looks masked" in finding["help"]


def test_a_quote_with_an_omission_gets_its_new_hash(folder):
    quote = "Marsh orchids flowered earlier … than in the fenced ones"
    folder.ledger("a.json", [record() | {"quote": quote}])
    assert folder.lint("--fix-hashes")["summary"]["fixed"] == 1


def test_a_placeholder_beside_the_old_hash_is_one_finding(folder):
    folder.ledger("a.json", [record() | {"quote": "…"}])
    assert only_finding(folder, "--fix-hashes")["rule"] == "missing-evidence"


def test_a_note_that_reads_like_a_level_is_none(folder):
    folder.ledger("a.json", [record()], header(notes="masked", description="locator"))
    assert folder.rules() == []


@pytest.mark.parametrize(
    ("old", "new", "rule", "advice"),
    [
        ("  key:", "  withdrawn: false\n  key:", "unquoted-value", "Say why"),
        ("  key:", "  withdrawn: no\n  key:", "unquoted-value", "Say why"),
        ("doi: 10.1234/orchids", "no_identifier_reason: true", "unquoted-value", "Say why"),
        ("0.4.0", "0.4", "unquoted-value", "three numbers"),
        ("id: R-0001", "id: 1", "unquoted-value", "R-0001"),
        ("'2026-01-31'", "2026-1-31", "unquoted-value", "2026-01-31"),
        ("relation: supports", "relation: yes", "schema", "Choose"),
    ],
)
def test_quotation_marks_are_added_only_where_they_make_the_value_right(folder, old, new, rule, advice):
    text = edited(old, new)
    folder.write("a.yaml", edited("key: orchids2020", "key: 2020", text))
    finding = only_finding(folder, "--fix")
    assert (finding["rule"], finding["fixable"], advice in finding["help"]) == (rule, False, True)
    assert folder.read("a.yaml") == edited("key: orchids2020", 'key: "2020"', text)


def test_no_hash_is_added_for_a_quote_that_a_comment_cuts_short(folder):
    text = dump("yaml", [record(quote_hash=None)])
    folder.write("a.yaml", edited("the grazed plots", "plot #3", text))
    assert "double quotes" in only_finding(folder, "--fix")["help"]
    folder.write("a.yaml", edited(QUOTE, f"{QUOTE} # checked", text))
    assert folder.rules("--fix") == []


@pytest.mark.parametrize(
    ("link", "doi"),
    [("10.1002/(SICI)1>3.0.CO;2-#", "10.1002/(SICI)1>3.0.CO;2-#"), ("10.1234/a#top", "10.1234/a")],
)
def test_a_doi_keeps_its_check_character(folder, link, doi):
    folder.ledger("a.json", [record(doi=f"https://doi.org/{link}")])
    assert (folder.rules("--fix"), folder.records("a.json")[0]["doi"]) == ([], doi)


def test_a_missing_dash_is_one_finding(folder):
    text = edited("- id: R-0002", "  id: R-0002", dump("yaml", [record(), record(2)]))
    folder.write("a.yaml", text)
    finding = only_finding(folder)
    assert (text.split("\n")[finding["line"] - 1], "`- `" in finding["help"]) == ("  id: R-0002", True)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"locator": None, "page": 4}, "page"),
        ({"anchor": None, "exact": "flowering"}, "exact"),
        ({"provenance": {"by_type": "human", "by": "An author"}, "date": "2026-01-31"}, "date"),
        ({"evidence_type": "reference", "derived_from": ["R-0009"]}, "derived_from"),
    ],
)
def test_a_key_out_of_place_is_one_finding(folder, suffix, changes, field):
    folder.ledger(f"a.{suffix}", [record(**changes)], False)
    assert only_finding(folder)["field"] == field


@pytest.mark.parametrize(
    ("new", "column", "cause"),
    [
        ("'Marsh orchids", 10, "never closed"),
        ('"Marsh" orchids', 18, "follows a closing"),
        ("'Marsh's orchids", 17, "follows a closing"),
    ],
)
def test_a_stray_quotation_mark_is_found_on_its_own_line(folder, new, column, cause):
    folder.write("a.yaml", edited("Marsh orchids", new))
    finding = only_finding(folder)
    line = YAML[: YAML.index("Marsh")].count("\n") + 1
    assert (finding["line"], finding["column"], cause in finding["message"]) == (line, column, True)


def test_the_rest_of_a_quote_under_a_misspelt_key_is_not_shown(folder):
    folder.write("a.yaml", edited(f"quote: {QUOTE}", "qoute: Marsh\n  Conclusions: none"))
    assert "Conclusions" not in folder.run().out


def test_an_unreadable_file_is_no_silent_pass_when_its_rule_is_off(folder):
    folder.write("a.jsonl", dump("jsonl", [record()])[:-40])
    report = folder.lint("--select", "hash-mismatch")
    assert (report["findings"], [entry["rule"] for entry in report["not_checked"]]) == ([], ["syntax"])


def test_settings_that_are_not_read_are_named(repo):
    repo.ledger("paper/a.jsonl", [record()])
    repo.write("paper/ledger-lint.toml", 'private = ["a.jsonl"]\n')
    assert "paper/ledger-lint.toml is not read" in repo.run().out
    assert "is not read" not in repo.run("--config", "paper/ledger-lint.toml").out


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("pyproject.toml", "[tool.ledger_lint]\nprivate = []\n", "Did you mean `tool.ledger-lint`?"),
        ("ledger-lint.toml", "private = []\n[tool.ledger-lint]\n", "`private` stands outside"),
    ],
)
def test_settings_in_the_wrong_table_stop_the_run(folder, name, text, advice):
    folder.write(name, text)
    result = folder.run()
    assert (result.status, advice in result.err) == (2, True)
