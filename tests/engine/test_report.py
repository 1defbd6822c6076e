"""What was not checked is named, counted and can be made to fail, and the closing line adds up."""

import json
import sys

import pytest

from tests.papers_in_git import (
    BIBLIOGRAPHY,
    EXPORT,
    LEDGER,
    PRIVATE,
    QUOTES,
    SETTINGS,
    backing,
    clone,
    head,
    private_paper,
    tracked_paper,
    write_paper,
)
from tests.support import Folder


def closing_line(repo, *arguments):
    return repo.run(*arguments).out.splitlines()[-1]


@pytest.mark.slow
def test_a_ledger_and_its_export_count_once(repo):
    private_paper(repo).write("sources/ash.txt", QUOTES["ash"] + "\nMore text follows on this page." * 20)
    repo.run("reanchor")
    assert closing_line(repo, "--ignore", "wrong-page") == (
        "1 error in 1 ledger and its export (2 records); 2 citations: 1 backed, 1 open; "
        "1 of 2 quotes found in their sources; not checked: 1 record against its source (-v says why)."
    )
    assert repo.lint("--ignore", "wrong-page")["summary"]["records_not_checked"] == 1


@pytest.mark.slow
def test_a_warning_is_given_in_the_original_alone_and_in_the_export_where_that_is_absent(repo):
    private_paper(repo)
    assert repo.run("update", PRIVATE, "R-0001", "relation=contrasts").status == 0
    repo.commit()
    other = clone(repo)
    for place, name in ((repo, PRIVATE), (other, EXPORT)):
        findings = repo.lint(place.path)["findings"]
        assert [(one["rule"], one["path"]) for one in findings] == [("only-contrary-evidence", name)]


def test_a_reader_of_an_export_needs_no_manuscript(repo, tmp_path):
    reader = Folder(tmp_path / "reader")
    export = reader.write(EXPORT, private_paper(repo).read(EXPORT))
    papers = reader.write("papers/ash.txt", f"We counted birds. {QUOTES['ash']}.").parent
    report = repo.lint(export, "--sources", papers)
    assert (report["findings"], report["summary"]["quotes_found"]) == ([], 1)
    assert repo.rules(export) == ["work-missing"]


def test_without_the_original_the_line_says_what_the_export_cannot_show(repo):
    line = closing_line(repo, "-v", clone(private_paper(repo)).path)
    assert line.endswith(
        "not checked: 2 records against the private ledger, 2 records against their sources."
    )


def test_the_citation_counts_add_up(repo):
    repo.write("refs.bib", BIBLIOGRAPHY)
    write_paper(repo, "ash", more="Twice [@birch] in one [@birch]. Unknown [@oak] twice [@oak].\n\n")
    repo.ledger(LEDGER, [backing("ash", retrieved_via="memory")], head())
    repo.run("--update-baseline")
    repo.write(SETTINGS, f'[ledgers."{LEDGER}"]\nignore = {{ elm = ["uncovered-citation"] }}')
    repo.write("paper.md", repo.read("paper.md") + "Waived [@elm]. New [@cedar] twice [@cedar].")
    assert "8 citations: 8 open" in closing_line(repo)
    assert "2 findings left for later by the baseline; 1 finding ignored" in closing_line(repo)
    assert repo.lint()["summary"].items() >= {"citations_baselined": 4, "citations_ignored": 1}.items()


@pytest.mark.parametrize("rule", ["quote-not-found", "quote-altered"])
@pytest.mark.parametrize("as_setting", [True, False])
def test_a_required_rule_fails_for_each_record_that_it_could_not_check(repo, rule, as_setting):
    tracked_paper(repo).write("sources/ash.txt", QUOTES["ash"] + "\nMore text follows on this page." * 20)
    assert repo.run("--update-baseline").status == 0
    if as_setting:
        repo.write(SETTINGS, f'require = ["{rule}"]')
    (finding,) = repo.lint(*([] if as_setting else ["--require", rule]))["findings"]
    assert (finding["rule"], finding["severity"], finding["record"], finding["line"]) == (
        rule,
        "error",
        "R-0002",
        3,
    )


def test_require_leaves_other_rules_and_ignored_records_alone(repo):
    tracked_paper(repo).write(SETTINGS, f'[ledgers."{LEDGER}"]\nignore = {{ R-0001 = ["quote-not-found"] }}')
    assert repo.rules("--require", "anchor-missing,retracted-source") == []
    assert [one["record"] for one in repo.lint("--require", "quote-not-found")["findings"]] == ["R-0002"]


def unread(repo, *arguments):
    return [one["path"] for one in repo.lint(*arguments)["not_checked"] if one["rule"] == "syntax"]


def test_a_ledger_outside_a_sparse_checkout_is_named(repo):
    for name in ("a/evidence.jsonl", "b/evidence.jsonl"):
        repo.ledger(name, [backing("ash")])
    repo.write("b/data.json", "{}")
    repo.commit()
    repo.git("sparse-checkout", "set", "a")
    assert (unread(repo), unread(repo, "a"), unread(repo, "--staged")) == (["b/evidence.jsonl"], [], [])
    assert "not checked: 1 file that may hold records" in closing_line(repo)
    assert repo.rules("--require", "hash-mismatch") == ["hash-mismatch"]


@pytest.mark.slow
def test_a_ledger_in_a_submodule_is_named_unless_it_is_linted_or_excluded(repo, tmp_path):
    for name in ("paper", "theme"):
        module = Folder(tmp_path / name)
        module.git("init", "-q")
        tracked_paper(module) if name == "paper" else module.commit()
        repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", str(module.path), name)
    repo.commit()
    assert unread(repo) == unread(repo, "--staged") == [f"paper/{LEDGER}"]
    assert unread(repo, ".", "paper") == []
    assert unread(repo, clone(repo).path) == ["paper", "theme"]
    repo.write(SETTINGS, 'exclude = ["paper/"]')
    assert unread(repo) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_link_that_leads_nowhere_is_named(repo):
    (repo.path / LEDGER).symlink_to("../Dropbox/real.jsonl")
    repo.commit()
    assert unread(repo) == unread(repo, "--rev", "HEAD") == [LEDGER]
    assert closing_line(repo).startswith("No ledger was read; not checked: 1 file")


def test_records_under_a_misspelt_key_are_named_but_other_lists_are_not(repo):
    repo.write("evidence.json", json.dumps({"Records": [backing("ash")]}))
    repo.write("claims.json", json.dumps({"rows": [{"claim": "C-0001", "anchor": "top"}]}))
    assert unread(repo) == ["evidence.json"]


def test_the_summary_page_does_not_call_a_paper_with_few_records_free_of_gaps(repo):
    tracked_paper(repo).ledger(LEDGER, [], head())
    repo.run("--update-baseline")
    repo.run("summary", LEDGER, "page.html")
    page = " ".join(repo.read("page.html").split())
    assert "2 citations: 2 open." in page and page.count("no record covers it") == 2


def test_requiring_a_comparison_without_asking_for_one_fails(repo):
    assert tracked_paper(repo).rules("--require", "record-deleted") == ["record-deleted"]
    assert repo.rules("--require", "record-deleted", "--since", "HEAD") == []
