import json
import shlex

import pytest

from tests.support import QUOTE, dump, header, record

PUBLIC = "paper/public.jsonl"
CHUNK = {"page": 4, "chunk": {"index": 1, "sha256": "a" * 64}}
SHIFTED = "They flowered eleven days earlier on the grazed land."
WAIVE_ALL = """
[rules]
copied-source-text = "off"
public-quote = "warning"
hash-mismatch = "off"
schema = "off"
[ledgers."a.jsonl"]
ignore = { R-0001 = ["copied-source-text", "quote-in-notes", "hash-mismatch"] }
[ledgers."paper/public.jsonl"]
ignore = { R-0001 = ["copied-source-text", "public-quote"] }
"""


def export(folder, *flags, out=PUBLIC):
    return folder.run("export", "a.jsonl", out, *flags)


def refusal(folder, *flags):
    result = export(folder, *flags)
    assert result.status == 1
    assert not (folder.path / "paper").exists()
    assert "eleven days" not in result.err
    return result.err


def header_of(folder, name=PUBLIC):
    return json.loads(folder.read(name).split("\n")[0])["ledger"]


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        (["--level", "full"], {"quote": QUOTE, "quote_focus": "eleven days", "quote_prefix": "Here"}),
        (["--level", "masked"], {"quote": "Marsh orchids flowered … the fenced ones"}),
        (["--level", "masked", "--max-words", "5"], {"quote": "… flowered eleven days earlier on …"}),
        (["--level", "locator"], {}),
    ],
)
def test_what_each_level_keeps(folder, flags, kept):
    full = record(1, quote_focus="eleven days", quote_prefix="Here", locator=CHUNK)
    folder.ledger("a.jsonl", [full, record(2, withdrawn="Cut.")])
    assert export(folder, *flags).status == 0
    assert folder.records(PUBLIC) == [record(1, quote=None, quote_hash=full["quote_hash"]) | kept]
    assert header_of(folder) == header(level=flags[1], max_words=5 if flags[2:] else None)


@pytest.mark.parametrize("settings", ["", WAIVE_ALL], ids=["by default", "with every waiver"])
@pytest.mark.parametrize(
    ("records", "head", "rule"),
    [
        ([record(1, note=SHIFTED)], None, "copied-source-text"),
        ([record(1)], header(description=SHIFTED), "copied-source-text"),
        ([record(1, quote="Other", note=SHIFTED), record(2, withdrawn="Cut.")], None, "copied-source-text"),
        ([record(1, quote_hash="sha256-n2:" + "0" * 64)], None, "hash-mismatch"),
        ([record(1, qoute_prefix="Text of the source that no rule knows")], None, "schema"),
    ],
    ids=["note", "header", "withdrawn quote", "wrong hash", "misspelt quote field"],
)
def test_no_setting_lets_a_leak_or_a_wrong_hash_through(folder, settings, records, head, rule):
    folder.write("ledger-lint.toml", settings)
    folder.ledger("a.jsonl", records, head)
    assert f"[{rule}]" in refusal(folder, "--level", "masked")


def test_whole_quotes_never_go_to_a_public_path(folder):
    folder.write("ledger-lint.toml", f'public = ["paper/*"]\n{WAIVE_ALL}')
    folder.ledger("a.jsonl", [record(1)])
    assert "[public-quote]" in refusal(folder, "--level", "full")


def test_a_quote_of_another_ledger_in_the_project_counts(repo):
    repo.ledger("a.jsonl", [record(1, quote="Other", note=SHIFTED)])
    repo.ledger("thesis/b.jsonl", [record(1)])
    assert "in b.jsonl" in refusal(repo, "--level", "locator")


def test_allowed_phrases_and_the_works_own_words_may_repeat_a_quote(folder):
    folder.write("ledger-lint.toml", 'allow-phrases = ["flowered eleven days earlier on the grazed"]')
    folder.write("paper.md", QUOTE)
    top = header(work={"title": "Orchids", "type": "manuscript", "location": "paper.md"})
    folder.ledger("a.jsonl", [record(1, note=SHIFTED, claim=QUOTE, anchor={"exact": QUOTE})], top)
    assert export(folder, "--level", "masked").status == 0


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"quote": "放牧された区画では湿地のランが十一日早く開花した"}, "without spaces"),
        ({"quote_focus": "flowered eleven days earlier"}, "more than the budget"),
        ({"quote_focus": "lowered"}, "`quote_focus` does not start"),
    ],
)
def test_a_budget_that_cannot_be_kept_is_refused(folder, changes, reason):
    folder.ledger("a.jsonl", [record(1, **changes)])
    assert reason in refusal(folder, "--level", "masked", "--max-words", "3")


def test_a_budget_needs_the_masked_level(folder):
    folder.ledger("a.jsonl", [record(1)])
    assert export(folder, "--max-words", "3", "--level", "full").status == 2


def test_a_headerless_ledger_needs_a_title_and_type(folder):
    folder.ledger("a.jsonl", [record(1)], head=False)
    assert "--title" in refusal(folder)
    export(folder, "--title", "Orchids", "--type", "manuscript")
    assert header_of(folder) == header(level="masked", max_words=None)


@pytest.mark.parametrize(
    ("written", "exported"),
    [
        ("paper/main.tex", "main.tex"),
        ("paper\\main.tex", "main.tex"),
        ("absent.md", "../absent.md"),
        ("https://example.org/a.pdf", "https://example.org/a.pdf"),
        ("example.org/lab/orchids", "example.org/lab/orchids"),
    ],
)
def test_the_works_location_is_rebased_if_it_is_a_path(folder, written, exported):
    folder.write("paper/main.tex", "")
    folder.ledger("a.jsonl", [], header(work={"title": "T", "type": "other", "location": written}))
    export(folder)
    assert header_of(folder)["work"]["location"] == exported


def test_artifact_paths_are_rebased(folder):
    report = {"path": "out/fit.txt", "sha256": "a" * 64, "locator": "line 1"}
    analysis = {"report": report, "script": {"path": "/lab/fit.R"}}
    own = record(1, evidence_type="analysis_output", analysis=analysis, locator=None)
    folder.ledger("a.jsonl", [own], header(schema_version="0.5.0"))
    export(folder, "--level", "locator")
    assert folder.records(PUBLIC)[0]["analysis"] == {
        "report": report | {"path": "../out/fit.txt"},
        "script": {"path": "fit.R"},
    }
    assert "stale-export" not in folder.rules()


def test_an_export_can_be_lowered_but_not_raised(folder):
    folder.ledger("a.jsonl", [record(1)])
    export(folder, "--level", "masked", "--max-words", "8")
    assert "lacks the whole quotes" in folder.run("export", PUBLIC, "b.json", "--level", "full").err
    assert folder.run("export", PUBLIC, "b.yaml", "--level", "masked").status == 0
    assert folder.records("b.yaml") == folder.records(PUBLIC)
    assert folder.run("export", PUBLIC, "c.json", "--level", "locator").status == 0
    assert folder.rules() == []


@pytest.mark.parametrize("content", [dump("json", [record(1)]), '{"level": "full"}', "text"])
def test_force_replaces_nothing_but_an_export(folder, content):
    folder.ledger("a.jsonl", [record(1)])
    folder.write("b.json", content)
    assert "not an earlier export" in export(folder, "--force", out="b.json").err
    assert folder.read("b.json") == content


def test_an_export_never_replaces_its_own_original(folder):
    folder.ledger("a.jsonl", [record(1)], header(level="full"))
    assert export(folder, "--level", "locator", "--force", out="a.jsonl").status == 1
    assert folder.records("a.jsonl") == [record(1)]


def test_force_keeps_the_level_and_names_what_it_drops(folder):
    folder.ledger("a.jsonl", [record(1), record(2)])
    export(folder, "--level", "masked", "--max-words", "4")
    folder.ledger("a.jsonl", [record(1)])
    assert "--force" in export(folder).err
    assert "Dropped from the earlier export: R-0002." in export(folder, "--force").out
    assert header_of(folder) == header(level="masked", max_words=4)


@pytest.mark.parametrize(
    ("records", "head", "difference"),
    [
        ([record(1), record(2), record(3)], None, "R-0003 not exported yet"),
        ([record(1), record(2, quote=QUOTE.replace("eleven", "ten"))], None, "R-0002 changed"),
        ([record(1), record(2, withdrawn="Cut.")], None, "R-0002 withdrawn since"),
        ([record(1)], None, "R-0002 only in the export"),
        ([record(1), record(2)], header(notes="New."), "the header changed"),
    ],
)
def test_a_stale_export_gives_the_command_that_renews_it(repo, records, head, difference):
    repo.write(".gitignore", "/a.jsonl")
    repo.write("ledger-lint.toml", 'private = ["/a.jsonl"]')
    repo.ledger("a.jsonl", [record(1), record(2)])
    export(repo, "--level", "masked", "--max-words", "4", out="my paper/b.yaml")
    repo.ledger("a.jsonl", records, head)
    [finding] = repo.lint("--fix")["findings"]
    assert (finding["rule"], finding["severity"], finding["fixable"]) == ("stale-export", "warning", False)
    assert difference in finding["message"]
    assert repo.run(*shlex.split(finding["help"].split("`")[1])[1:]).status == 0
    assert repo.rules() == []


def test_changes_that_an_export_does_not_show_leave_it_fresh(folder):
    folder.ledger("a.jsonl", [record(1), record(2)])
    export(folder, "--level", "masked")
    export(folder, out="snapshot.json")
    hidden = record(1, quote_prefix="Here", locator=CHUNK)
    folder.ledger("a.jsonl", [record(2), hidden, record(3, withdrawn="Cut.")])
    assert folder.rules() == []


def test_without_the_original_staleness_is_not_checked(folder):
    file = folder.ledger("a.jsonl", [record(1)])
    export(folder, "--level", "locator")
    file.unlink()
    report = folder.lint()
    assert report["findings"] == []
    assert "stale-export" in [entry["rule"] for entry in report["not_checked"]]
