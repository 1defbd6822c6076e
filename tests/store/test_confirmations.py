"""What a clone without the sources knows of the quotes."""

import json
import shutil

import pytest

from tests.sources.support import FINDING, article, citing, entry
from tests.support import draft, symlink

LEDGER, EXPORT, FILE = "evidence.ledger.jsonl", "evidence.public.jsonl", ".ledger-lint/confirmations"
SIGNED = "Fragments were short (<200 bp) in all of the grazed plots."
OTHER = "The fences will stay in place for another ten years of observation."
REQUIRE = ("--require", "quote-not-found")


def add(folder, quote, *more, key="ash", **changes):
    fields = draft(key=key, doi=None, locator=None, quote=quote, anchor={"exact": f"in {key}"}) | changes
    result = folder.run("add", LEDGER, "-", "--by", "A", *more, stdin=json.dumps(fields))
    assert result.status == 0, result.err
    return result


def lines(folder):
    return [json.loads(line) for line in folder.read(FILE).splitlines()]


def without_sources(folder):
    shutil.rmtree(folder.path / "sources")


def edit(folder, name, old, new):
    assert old in folder.read(name)
    folder.write(name, folder.read(name).replace(old, new))


@pytest.fixture
def paper(repo):
    citing(repo, entry())
    repo.write(".gitignore", "sources/\n")
    repo.write("sources/ash.pdf", article(body=f"{FINDING} {SIGNED}"))
    return repo


def test_a_quote_that_add_found_passes_where_the_source_is_absent(paper):
    add(paper, SIGNED)
    [line] = lines(paper)
    assert (line["version"], line["key"], line["page"], len(line["source_sha256"])) == (2, "ash", "32", 64)
    assert "Fragments" not in paper.read(FILE)
    without_sources(paper)
    result = paper.run("--strict", "--require", "quote-not-found,quote-altered,wrong-page")
    assert result.status == 0 and "1 of 1 quotes confirmed earlier" in result.out


@pytest.mark.slow
def test_a_quote_that_nobody_saw_fails(paper):
    add(paper, SIGNED)
    without_sources(paper)
    add(paper, "These words were entirely invented.", locator={"page": 32})
    report = paper.lint(*REQUIRE)
    assert [(one["record"], one["severity"]) for one in report["findings"]] == [("R-0002", "error")]
    assert report["summary"]["quotes_confirmed_earlier"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"), [("<200", ">200"), ('"page": 32', '"page": 33'), ('"ash"', '"ash2"'), ("short", "long")]
)
def test_any_change_voids_it(paper, old, new):
    add(paper, SIGNED)
    without_sources(paper)
    edit(paper, LEDGER, old, new)
    assert "quote-not-found" in paper.rules(*REQUIRE)


def test_wrapping_the_quote_or_saving_the_file_on_windows_does_not(paper):
    add(paper, SIGNED)
    without_sources(paper)
    edit(paper, LEDGER, "were short", "were\\nshort")
    paper.write(FILE, paper.read(FILE).replace("\n", "\r\n").encode("utf-16"))
    assert paper.rules(*REQUIRE) == []


@pytest.mark.slow
def test_a_lint_writes_nothing_and_the_command_does(paper):
    add(paper, SIGNED, "--skip-source-check", locator={"page": 32})
    add(paper, FINDING, "--skip-source-check", locator={"page": 31})
    paper.run("--fix")
    assert not (paper.path / FILE).exists()
    result = paper.run("source", "confirm")
    assert result.status == 0 and "confirmed 2 quotes" in result.out
    edit(paper, LEDGER, '"page": 31', '"page": 32')
    assert "source confirm" in paper.run(*REQUIRE).out
    done = paper.run("source", "confirm", "--format", "json").json["ledgers"][LEDGER]
    assert done == {"new": ["R-0002"], "earlier": ["R-0001"], "left": {}, "refuted": []}
    assert "source confirm" not in paper.run(*REQUIRE).out


@pytest.mark.slow
def test_the_source_outranks_a_confirmation_and_takes_it_back(paper):
    add(paper, SIGNED)
    paper.write("sources/ash.pdf", article())
    assert paper.rules() == ["quote-not-found"]
    assert paper.run("source", "confirm").status == 1
    assert [one["is_taken_back"] for one in lines(paper)] == [True]


@pytest.mark.slow
def test_another_download_of_the_article_changes_no_line(paper):
    add(paper, SIGNED)
    before = paper.read(FILE)
    paper.write("sources/ash.pdf", article(body=SIGNED, banner="Downloaded by a library"))
    assert paper.run("source", "confirm").status == 0 and paper.read(FILE) == before


@pytest.mark.slow
def test_ci_gives_the_findings_that_the_source_gave(paper):
    paper.write("sources/ash.pdf", article(body="We saw no change in the flowering time."))
    add(paper, "change in the flowering time", "--skip-source-check", locator={"page": 32})
    result = paper.run("source", "confirm")
    assert result.status == 1 and "leaves out a negation" in result.out
    without_sources(paper)
    assert paper.rules() == ["quote-clipped"] and paper.run().status == 1
    [line] = lines(paper)
    del line["work"]
    paper.write(FILE, json.dumps(line | {"version": 1}))
    assert paper.rules() == ["quote-clipped"] and paper.run().status == 0, "version 1 could not tell"


@pytest.mark.slow
@pytest.mark.parametrize("level", [["locator"], ["masked"], ["masked", "--max-words", "6"]])
def test_an_export_is_confirmed_until_a_sign_of_its_original_changes(paper, level):
    def rules_in_a_clone():
        assert paper.run("export", LEDGER, EXPORT, "--force", "--level", *level).status == 0
        (paper.path / LEDGER).rename(paper.path.parent / LEDGER)
        rules = paper.rules(*REQUIRE)
        (paper.path.parent / LEDGER).rename(paper.path / LEDGER)
        return rules

    add(paper, SIGNED)
    without_sources(paper)
    assert rules_in_a_clone() == []
    edit(paper, LEDGER, "<200", ">200")
    assert rules_in_a_clone() == ["quote-not-found"]


@pytest.mark.slow
def test_other_visible_words_in_a_masked_export_void_it(paper):
    add(paper, SIGNED)
    paper.run("export", LEDGER, EXPORT, "--level", "masked")
    without_sources(paper)
    (paper.path / LEDGER).unlink()
    edit(paper, EXPORT, "grazed plots", "fenced plots")
    assert paper.rules(*REQUIRE) == ["quote-not-found"]


@pytest.mark.slow
@pytest.mark.parametrize("is_in_base", [True, False])
def test_two_branches_merge_without_a_conflict(paper, is_in_base):
    if is_in_base:
        add(paper, OTHER)
    paper.commit()
    for branch, quote in (("one", SIGNED), ("two", FINDING)):
        paper.git("checkout", "-q", "-b", branch, "main")
        add(paper, quote)
        paper.git("checkout", LEDGER)
        paper.commit()
    paper.git("merge", "one")
    assert len(lines(paper)) == 2 + is_in_base


@pytest.mark.slow
def test_lines_that_cannot_be_read_are_kept_and_confirm_nothing(paper):
    add(paper, SIGNED)
    later = paper.read(FILE).replace('"version": 2', '"version": 3')
    paper.write(FILE, f"<<<<<<< ours\n{later}=======\n[1, 2\n>>>>>>> theirs\n")
    add(paper, FINDING)
    assert later in paper.read(FILE) and "[1, 2\n" in paper.read(FILE) and "=====" not in paper.read(FILE)
    without_sources(paper)
    assert [one["record"] for one in paper.lint(*REQUIRE)["findings"]] == ["R-0001"]


@pytest.mark.slow
def test_a_renamed_key_stays_confirmed(paper):
    add(paper, SIGNED)
    assert paper.run("rename-key", "ash", "okafor").status == 0
    assert [line["key"] for line in lines(paper)] == ["okafor"]


@pytest.mark.slow
def test_the_hook_judges_the_staged_file_and_says_when_there_is_none(paper):
    add(paper, SIGNED)
    paper.git("add", LEDGER, "paper.md", "refs.bib")
    assert "run `git add .ledger-lint`" in paper.run("--staged").out
    without_sources(paper)
    assert paper.rules("--staged", *REQUIRE) == ["quote-not-found"]
    paper.git("add", ".ledger-lint")
    assert paper.rules("--staged", *REQUIRE) == []


def test_a_link_out_of_the_project_is_not_written_through(paper):
    (outside := paper.path.parent / "outside").mkdir()
    symlink(paper.path / ".ledger-lint", outside)
    assert "not noted as confirmed" in add(paper, SIGNED).err
    assert list(outside.iterdir()) == []
