import pytest

from ledger_lint import quote_hash
from tests.support import QUOTE, SUFFIXES, dump, header, record

MASKED, LOCATOR = header(level="masked", max_words=None), header(level="locator", max_words=None)
CHUNK = {"page": 1, "chunk": {"index": 0, "sha256": "a" * 64}}
PART = "As they say, ORCHIDS flowered eleven-days sooner."


def public(quote=None, **changes):
    return record(quote=quote, quote_hash=quote_hash(QUOTE), **changes)


def found(folder, *arguments):
    findings = folder.lint("--ignore", "stale-export", *arguments)["findings"]
    return [(finding["rule"], finding["field"]) for finding in findings]


def unchecked(folder):
    return {entry["rule"] for entry in folder.lint()["not_checked"]}


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("head", "entry", "field"),
    [
        (MASKED, public("a b c … d e f"), None),
        (MASKED, public("…"), None),
        (MASKED, public("a b c d … e"), "quote"),
        (MASKED, public("a b c"), "quote"),
        (MASKED, public("a b … c d … e f … g h"), "quote"),
        (MASKED, public("a … b", quote_focus="a"), "quote_focus"),
        (MASKED, public("a … b", locator=CHUNK), "locator.chunk"),
        (MASKED | {"max_words": 4}, public("… a b c d …"), None),
        (MASKED | {"max_words": 4}, public("a b c … d e", withdrawn="Gone"), "quote"),
        (MASKED | {"max_words": 4}, public("湿地の蘭は放牧された区画で早く咲いた"), "quote"),
        (LOCATOR, public(), None),
        (LOCATOR, public("…"), "quote"),
        (LOCATOR, public(quote_prefix="So"), "quote_prefix"),
    ],
)
def test_each_level_has_its_budget(folder, suffix, head, entry, field):
    folder.ledger(f"a.{suffix}", [entry], head)
    assert found(folder) == ([("public-quote", field)] if field else [])


def test_a_public_ledger_with_no_level_is_judged_as_locator(repo):
    repo.ledger("bare.jsonl", [public()])
    assert found(repo) == [("missing-evidence", "quote")]
    assert found(repo, "--public") == []
    repo.ledger("full.jsonl", [record()], header(level="full"))
    repo.write("ledger-lint.toml", 'public = ["*.jsonl"]')
    assert found(repo) == [("public-quote", "quote")]


def test_a_newer_version_is_still_checked_for_quotes(folder):
    folder.ledger("a.jsonl", [record()], LOCATOR | {"schema_version": "0.9.0"})
    assert folder.rules() == ["schema-version", "public-quote"]


@pytest.mark.parametrize("pattern", ['"ledger/*.jsonl"', "'ledger\\*.jsonl'", '"./ledger/"'])
def test_private_ledgers_are_passed_over_by_public_but_must_not_be_tracked(repo, pattern):
    repo.write("ledger-lint.toml", f"private = [{pattern}]")
    repo.ledger("ledger/a.jsonl", [record()])
    assert repo.rules("--public") == []
    repo.git("add", "-A")
    assert repo.rules("--public") == ["private-tracked"]


@pytest.mark.parametrize(
    ("original", "ignored", "settings", "seen"),
    [
        ("other/full.yaml", "", "", True),
        ("paper/full.yaml", "full.yaml", "", True),
        ("other/full.yaml", "other/", 'private = ["other/"]', True),
        ("other/full.yaml", "other/", '[ledgers."paper/a.jsonl"]\nexport-of = "other/full.yaml"', True),
        ("other/full.yaml", "other/", "", False),
    ],
)
def test_runs_are_compared_with_every_full_ledger_in_sight(repo, original, ignored, settings, seen):
    repo.write(".gitignore", ignored)
    repo.write("ledger-lint.toml", settings)
    repo.ledger(original, [record(withdrawn="Gone")])
    repo.ledger("paper/a.jsonl", [public(note=PART)], LOCATOR)
    assert found(repo) == found(repo, "paper/a.jsonl") == [("copied-source-text", "note")] * seen
    assert ("copied-source-text" in unchecked(repo)) is not seen


def test_the_header_claim_and_comments_count_but_short_runs_do_not(folder):
    folder.ledger("full.json", [record()])
    entry = public(claim=QUOTE, anchor={"exact": QUOTE}, note="Marsh orchids flowered ele # x")
    folder.write(
        "a.yaml",
        dump("yaml", [entry], LOCATOR | {"description": PART}) + "# orchids flowered\n# eleven days\n",
    )
    assert found(folder) == [("copied-source-text", field) for field in ("description", "claim", None)]


def test_stock_wording_is_excused_but_not_what_surrounds_it(folder):
    quote = "In this randomized controlled trial the grazed plots flowered well before all others"
    folder.write("ledger-lint.toml", 'allow-phrases = ["Randomized controlled trial"]')
    folder.ledger("full.json", [record(quote=quote, note="This randomized controlled trial, the best.")])
    folder.ledger("a.json", [public(note="In this randomized controlled trial the plots differ.")], LOCATOR)
    assert found(folder) == []
    folder.ledger("a.json", [public(note=quote)], LOCATOR)
    assert found(folder) == [("copied-source-text", "note")]


def test_without_the_original_a_whole_quote_is_still_caught(folder):
    other = record(
        2, quote=None, quote_hash=quote_hash("Reeds spread"), justification=f"Like:“{QUOTE.upper()}”, so."
    )
    folder.ledger("a.jsonl", [public(note="Reeds spread, as the other source puts it."), other], LOCATOR)
    [finding] = folder.lint()["findings"]
    assert (finding["rule"], finding["record"], "R-0001" in finding["message"]) == (
        "copied-source-text",
        "R-0002",
        True,
    )
    assert {"copied-source-text", "hash-mismatch"} <= unchecked(folder)


def test_the_baseline_never_excuses_a_leak(folder):
    folder.ledger("a.jsonl", [record()], LOCATOR)
    assert folder.rules("--update-baseline") == ["public-quote"]
    folder.write(
        "ledger-lint.baseline.json",
        '{"version": 1, "findings": {"a.jsonl": {"public-quote": {"R-0001": 1}}}}',
    )
    assert "public-quote" in folder.rules()


def test_a_private_ledger_in_the_index_is_found_even_if_excluded_or_moved_away(repo):
    repo.write("ledger-lint.toml", 'private = ["ledger/"]\nexclude = ["a.jsonl"]')
    repo.ledger("ledger/a.jsonl", [record()])
    repo.write("ledger/unrelated.json", "{}")
    moved = repo.ledger("ledger/b.jsonl", [record()])
    repo.git("add", "-A")
    moved.unlink()
    assert [one["path"] for one in repo.lint()["findings"]] == ["ledger/a.jsonl", "ledger/b.jsonl"]
