"""What release 1b58447 wrote still opens whole, and takes effect.

Its project has a private ledger with an export. Two of three citations have a record, and the third is in
the baseline. A link map is written by its user, so that one is a map which the release accepted.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from ledger_lint.settings import user_settings
from tests.released.stored import unpack
from tests.review.reviewing import submit
from tests.support import Folder, draft

LEDGER, EXPORT = "evidence.ledger.jsonl", "evidence.public.jsonl"


@pytest.fixture
def project(repo):
    return unpack("1b58447/project", repo)


def contents(folder):
    return {file: file.read_bytes() for file in folder.path.rglob("*") if file.is_file()}


@pytest.mark.slow
def test_its_settings_and_baseline_apply_and_a_lint_changes_nothing(project):
    before = contents(project)
    report = project.lint("--strict")
    assert (report["findings"], report["notes"], contents(project)) == ([], [], before)
    expected = {"ledgers": 2, "exports": 1, "records": 3, "baselined": 1, "citations_covered": 2}
    assert report["summary"].items() >= expected.items()
    project.git("add", "--force", LEDGER)
    assert "private-tracked" in project.rules()


@pytest.mark.parametrize(("name", "number"), [(LEDGER, 3), (EXPORT, 2)])
def test_every_record_is_read(project, name, number):
    found = project.run("find", name, "--include-withdrawn", "--format", "json").json["records"]
    assert (found, len(found)) == (project.records(name), number)


@pytest.mark.slow
def test_its_ledger_takes_a_new_record_and_its_export_is_renewed(project):
    before = project.read(LEDGER)
    assert project.run("add", LEDGER, "--by", "A", stdin=json.dumps(draft())).status == 0
    assert project.run("export", LEDGER, EXPORT, "--force").status == 0
    assert project.read(LEDGER).startswith(before)
    assert [(one["id"], "quote" in one) for one in project.records(EXPORT)][-1] == ("R-0004", False)


def test_its_lock_file_is_believed(project):
    (unasked,) = (one for one in project.lint()["not_checked"] if one["rule"] == "fabricated-citation")
    assert unasked["reason"].endswith("(cedar)")  # it has no record, so that release never looked it up
    project.write("refs.bib", project.read("refs.bib").replace("year={2020}", "year={1990}"))
    assert project.rules().count("citation-mismatch") >= 2


@pytest.mark.slow
def test_its_reviews_still_apply_and_the_next_is_added_to_them(project):
    review = project.run("review", LEDGER, "--format", "json").json
    assert (review["verdict"], review["current"], review["records"]["judged"]) == ("PASS", True, 2)
    records = project.run("review", LEDGER, "--packet", "--all").json["data"]["records"]
    assert [one["judged"]["note"] for one in records][1] == "Read again."
    before = project.read(f"{LEDGER}.reviews")
    assert submit(project)["round"] == 2 and project.read(f"{LEDGER}.reviews").startswith(before)


@pytest.mark.parametrize("absent", [(), (LEDGER,)], ids=["co-author", "CI"])
def test_its_confirmations_stand_in_for_the_sources(project, absent):
    shutil.rmtree(project.path / "sources")
    for name in absent:
        (project.path / name).unlink()
    report = project.lint("--require", "quote-not-found")
    assert (report["findings"], report["summary"]["quotes_confirmed_earlier"]) == ([], 2)


@pytest.mark.slow
def test_one_step_makes_it_green_where_its_quotes_were_never_confirmed(project):
    (project.path / ".ledger-lint/confirmations").unlink()
    (project.path / "sources/birch.pdf").unlink()
    assert project.rules() == ["quote-unconfirmed"]
    assert project.run("--update-baseline").status == 0
    report = project.lint("--strict")
    assert report["findings"] == [] and "sentence-changed" not in str(report["not_checked"])
    assert (report["summary"]["citations_backed"], report["summary"]["citations_open"]) == (1, 2)


@pytest.mark.slow
def test_its_notes_on_downloads_tell_a_draft_from_the_published_text(project):
    listed = project.run("source", "list", "--format", "json").json["sources"]
    origins = [(one["origin"]["service"], one["origin"]["version"]) for one in listed if one["file"]]
    assert origins == [("PMC", "published"), ("OpenAlex", "accepted")]
    [unchecked] = (one for one in project.lint()["not_checked"] if one["rule"] == "wrong-source")
    assert unchecked["records"] == ["R-0002"] and "an accepted manuscript" in unchecked["reason"]


def test_its_summary_is_linked_by_the_link_map(project):
    assert project.run("relink", "summary.html", "--link-map", "map.private.json").status == 0
    copy = project.read("summary.private.html")
    assert 'href="sources/ash.pdf#page=2"' in copy and "items/ABCD1234?page=2" in copy


@pytest.mark.slow
def test_its_kept_versions_bring_the_ledger_back(project):
    unpack("1b58447/kept", Folder(project.path / ".git" / "ledger-lint"))
    before = project.read(LEDGER)
    (project.path / LEDGER).unlink()
    assert project.run().status == 1
    assert len(project.run("restore", "--list").out.splitlines()) == 1 + 5
    assert (project.run("restore").status, project.read(LEDGER)) == (0, before)
    assert project.run("restore", "--to", "4").status == 0
    assert [one["id"] for one in project.records(LEDGER)] == ["R-0001"]


@pytest.mark.parametrize("opened", ["one.ledger.jsonl", "two.ledger.jsonl"])
def test_its_move_of_a_record_that_was_cut_short_is_finished(folder, opened):
    unpack("1b58447/journal", folder)
    [moved] = folder.records("one.ledger.jsonl")
    assert folder.records("two.ledger.jsonl") == [moved]
    assert folder.rules(opened) == []
    assert (folder.records("one.ledger.jsonl"), folder.records("two.ledger.jsonl")) == ([], [moved])
    assert sorted(os.listdir(folder.path)) == ["one.ledger.jsonl", "two.ledger.jsonl"]


def test_its_user_settings_send_the_search_to_the_zotero_library(project):
    unpack("1b58447/user", Folder(Path(os.environ["XDG_CONFIG_HOME"])))
    assert user_settings.zotero_library() == Path("/home/author/Zotero")
    assert "cedar: none; " in (listed := project.run("source", "list").out) and "the Zotero library" in listed
