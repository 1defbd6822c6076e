import codecs
import os

import pytest

from ledger_lint.ledger.hashes import quote_hash
from tests.support import QUOTE, SUFFIXES, dump, header, need, record

RIGHT, WRONG = quote_hash(QUOTE), quote_hash("other words")


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("bom", "codec"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_only_the_hash_changes_and_a_second_run_changes_nothing(folder, suffix, bom, codec):
    text = dump(suffix, [record(note="é😀", quote_hash=WRONG), record(2)]).replace("\n", "\r\n")
    if suffix == "yaml":
        text = "# Kept\r\n" + text.replace(WRONG, f"'{WRONG}'  # kept too")
    file = folder.write(f"a.{suffix}", bom + text.encode(codec))
    result = folder.run("--fix-hashes")
    assert (result.status, f"R-0001 quote_hash: {WRONG} -> {RIGHT}" in result.out) == (0, True)
    assert file.read_bytes() == bom + text.replace(WRONG, RIGHT).encode(codec)
    written = file.stat().st_mtime_ns
    assert folder.lint("--fix-hashes", "--fix")["summary"]["fixed"] == 0
    assert (file.stat().st_mtime_ns, os.listdir()) == (written, [file.name])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_safe_fixes_give_the_file_that_should_have_been_written(folder, suffix):
    faulty = [
        record(quote_hash=None, contestable=None, doi="https://doi.org/10.1234/orchids"),
        record(2, quote_hash=WRONG),
    ]
    folder.ledger(f"a.{suffix}", faulty)
    assert all(finding["fixable"] for finding in folder.lint()["findings"])
    assert folder.rules("--fix") == ["hash-mismatch"]
    assert folder.read(f"a.{suffix}") == dump(suffix, [record(), record(2, quote_hash=WRONG)])


def test_n1_stays_n1_and_unknown_versions_stay(folder):
    later = "sha256-n3:" + "a" * 64
    folder.ledger(
        "a.json",
        [record(quote_hash=quote_hash("x", "1")), record(2, quote_hash=later), record(3, quote_hash="TODO")],
    )
    assert folder.rules("--fix") == ["hash-mismatch", "hash-unsupported", "schema"]
    assert folder.rules("--fix-hashes") == ["hash-unsupported"]
    assert [one["quote_hash"] for one in folder.records("a.json")] == [quote_hash(QUOTE, "1"), later, RIGHT]


def test_hashes_of_an_export_are_never_touched(folder):
    records = [record(quote="a … b", quote_hash=RIGHT), record(2, quote="a … b", quote_hash=None)]
    before = folder.ledger("a.json", records, header(level="masked")).read_bytes()
    assert folder.rules("--fix", "--fix-hashes") == ["missing-evidence"]
    assert (folder.path / "a.json").read_bytes() == before


def test_diff_shows_fields_and_writes_nothing(folder):
    before = folder.ledger("a.jsonl", [record(quote_hash=WRONG, doi="doi:10.1234/x")]).read_bytes()
    result = folder.run("--diff")
    assert result.status == 1
    assert "would fix a.jsonl: R-0001 doi: doi:10.1234/x -> 10.1234/x" in result.out
    assert RIGHT in result.out and RIGHT not in folder.run("--diff", "--fix").out
    assert (folder.path / "a.jsonl").read_bytes() == before


def test_a_file_with_a_bad_line_is_not_written_and_others_still_are(folder):
    text = dump("jsonl", [record(quote_hash=WRONG)]) + "{oops\n"
    folder.write("a.jsonl", text)
    folder.ledger("b.jsonl", [record(quote_hash=WRONG)])
    result = folder.run("--fix-hashes")
    assert (result.status, "a.jsonl was not fixed" in result.out) == (1, True)
    assert (folder.read("a.jsonl"), folder.records("b.jsonl")) == (text, [record()])


def test_a_waived_finding_is_not_fixed(folder):
    folder.write("ledger-lint.toml", '[ledgers."a.json"]\nignore = { R-0001 = ["hash-mismatch"] }')
    folder.ledger("a.json", [record(quote_hash=WRONG), record(2, quote_hash=WRONG)])
    folder.run("--fix-hashes")
    assert [one["quote_hash"] for one in folder.records("a.json")] == [WRONG, RIGHT]


def test_a_shared_bare_date_is_quoted_once(folder):
    text = (
        dump("yaml", [record(provenance=None)])
        + "  provenance: &me {by_type: human, by: Me, date: 2026-01-31}\n"
    )
    text += dump("yaml", [record(2, provenance=None)], head=False) + "  provenance: *me\n"
    folder.write("a.yaml", text)
    assert folder.rules("--fix") == []
    assert folder.read("a.yaml") == text.replace("2026-01-31", '"2026-01-31"')


def test_mode_and_symlink_survive(folder):
    need(os.name == "posix", "symlinks and file modes")
    target = folder.ledger("store/real.jsonl", [record(quote_hash=WRONG)])
    target.chmod(0o640)
    (folder.path / "link.jsonl").symlink_to(target)
    assert folder.run("link.jsonl", "--fix-hashes").status == 0
    assert ((folder.path / "link.jsonl").is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)
    assert folder.records("store/real.jsonl") == [record()]


def test_a_read_only_ledger_is_linted_and_a_fix_names_the_cause(folder):
    folder.ledger("a.jsonl", [record(quote_hash=WRONG)]).chmod(0o444)
    assert folder.rules() == ["hash-mismatch"]
    result = folder.run("--fix-hashes")
    assert (result.status, "read-only" in result.out, os.listdir()) == (1, True, ["a.jsonl"])


@pytest.mark.parametrize(("stored", "status"), [(WRONG, 1), (None, 0), (RIGHT, 0)])
def test_only_an_overwritten_hash_stops_the_fixing_hook(folder, stored, status):
    folder.ledger("a.jsonl", [record(quote_hash=stored)])
    assert folder.run("--fix-hashes", "--fail-on-overwrite").status == status


def test_a_doi_link_loses_its_escapes_and_its_query(folder):
    folder.ledger("a.jsonl", [record(doi="https://dx.doi.org/10.1234/a%3Cb%3E?utm=1#top")])
    assert (folder.rules("--fix"), folder.records("a.jsonl")[0]["doi"]) == ([], "10.1234/a<b>")
